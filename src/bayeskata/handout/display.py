"""Any value that a cell shows, as Markdown."""

from collections.abc import Mapping
from pprint import pformat
from typing import Any

import pandas as pd

from bayeskata.handout.markup import fenced
from bayeskata.handout.numbers import Number, is_number, number
from bayeskata.handout.stage import Block, block, stage, translated
from bayeskata.handout.tables import figcaption, table
from bayeskata.language import Text
from bayeskata.views.pictures.canvas import Picture

PHONE_COLUMNS = 44


def show(*values: object) -> None:
    """Show each value, as if it ended a cell."""
    blocks = [as_block(value) for value in values if value is not None]
    if stage().course:
        stage().shown.extend(blocks)
    else:
        from IPython.display import display

        display(*blocks)  # type: ignore[no-untyped-call]


def figure(picture: Picture, *, caption: Text | str) -> Block:
    """A picture over its caption."""
    translated(picture.alt)

    def write() -> str:
        drawing = f'<div class="drawing">{picture.svg()}</div>'
        return f'<figure markdown="1">\n{drawing}\n{figcaption(caption)}</figure>'

    return block(write)


def turn(title: Text | str) -> Block:
    """The heading that starts a turn of a worked example."""
    return block(lambda: f"### {translated(title)} {{.turn}}")


def printed(text: str) -> Block:
    return Block(fenced(text, "{.text .output}"))


def as_block(value: Any) -> Block:
    if isinstance(value, Block):
        return value
    if is_number(value) or isinstance(value, Number):
        tex = (value if isinstance(value, Number) else number(value)).tex
        return block(lambda: f'<div class="output" markdown="1">\n\n$${tex}$$\n\n</div>')
    if isinstance(value, Text):
        return block(lambda: str(translated(value)))
    if isinstance(value, Picture):
        return figure(value, caption="")
    if isinstance(value, pd.DataFrame | pd.Series) or _is_table(value):
        return table(value)
    if callable(getattr(value, "markdown", None)):
        return block(value.markdown)
    return printed(pformat(value, width=PHONE_COLUMNS, compact=True, sort_dicts=False))


def _is_table(value: Any) -> bool:
    return isinstance(value, Mapping) and bool(value) and all(map(is_number, value.values()))
