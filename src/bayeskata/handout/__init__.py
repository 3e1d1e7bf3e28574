"""Lessons into pages: the site, the PDF, and the page that `bayeskata lesson` opens.

Only `plugin`, `jupyter` and `font` need the `site` extra.
"""

from pathlib import Path

THEME = Path(__file__).parent / "theme"
