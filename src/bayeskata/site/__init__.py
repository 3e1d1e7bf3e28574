"""The MkDocs site. No other package imports MkDocs, or needs the `site` extra."""

from pathlib import Path

THEME = Path(__file__).parent / "theme"
