"""The one page that stands alone: a report, a sheet to print, a lesson on disk."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from jinja2 import Template

from bayeskata.document import Block, html
from bayeskata.language import language


def page(title: object, blocks: Iterable[Block], style: str, script: str | None = None) -> bytes:
    """With no `script`, it may run none and fetch nothing: it can then hold a stranger's words."""
    fields = {"title": title, "body": html.write(blocks), "style": style, "script": script}
    return _template().render(fields, lang=language()).encode(errors="replace")


@cache
def _template() -> Template:
    source = Path(__file__).with_name("page.html.jinja").read_text("utf-8")
    return Template(source, autoescape=True, trim_blocks=True, keep_trailing_newline=True)
