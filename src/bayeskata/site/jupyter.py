"""mkdocs-jupyter converts each executed lesson, through a template that emits plain Markdown.

Its own template weighs 600 KB a page and bypasses MkDocs' Markdown. Version 0.26 has no option
for another, so this module, alone in the package, touches its internals.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from mkdocs_jupyter import nbconvert2  # type: ignore[import-untyped]

from bayeskata.handout.notebooks import TEMPLATES, Notebook, unwrapped


def convert(executed: Notebook) -> str:
    with (
        TemporaryDirectory() as folder,
        patch.object(nbconvert2.settings, "templates_dir", str(TEMPLATES)),
        patch.object(nbconvert2.logger, "disabled", True),  # it would name the temporary file
    ):
        path = Path(folder) / "lesson.ipynb"
        path.write_text(json.dumps(executed), "utf-8")
        return unwrapped(nbconvert2.nb2html(str(path)))
