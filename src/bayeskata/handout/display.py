"""Any value that a cell shows, as blocks."""

from collections.abc import Mapping
from pprint import pformat
from typing import Any

import pandas as pd

from bayeskata.document import Code, Document, Figure, Heading, Section
from bayeskata.document.spans import Markup, Math
from bayeskata.handout.context import Output, context, output, translated
from bayeskata.handout.numbers import Number, is_number, number
from bayeskata.handout.tables import label, table
from bayeskata.inference import Network
from bayeskata.language import Text
from bayeskata.views.pictures import Picture, graph

PHONE_COLUMNS = 44


def show(*values: object) -> None:
    """Show each value, as if it ended a cell."""
    outputs = [as_output(value) for value in values if value is not None]
    if context().course:
        context().shown.extend(outputs)
    else:
        from IPython.display import display

        display(*outputs)  # type: ignore[no-untyped-call]


def figure(picture: Picture, *, caption: Text | str) -> Output:
    """A picture over its caption."""
    translated(picture.alt)
    return output(Figure(picture, Markup(translated(caption))))


def turn(title: Text | str) -> Output:
    """The heading that starts a turn of a worked example."""
    return output(Heading(Markup(translated(title)), depth=0, style="turn"))


def printed(text: str) -> Output:
    return output(Code(text, style="output"))


def as_output(value: Any) -> Output:
    if isinstance(value, Document):
        return Output(value.blocks)
    if is_number(value) or isinstance(value, Number):
        shown = value if isinstance(value, Number) else number(value)
        return Output(lambda: [Section([Math(str(shown), str(shown.tex))], "output")])
    if isinstance(value, Text):
        return output(Markup(translated(value)))
    if isinstance(value, Network):
        value = graph(value.parents, names={name: label(name) for name in value.parents})
    if isinstance(value, Picture):
        return figure(value, caption="")
    if isinstance(value, pd.DataFrame | pd.Series) or _is_table(value):
        return table(value)
    return printed(pformat(value, width=PHONE_COLUMNS, compact=True, sort_dicts=False))


def _is_table(value: Any) -> bool:
    return isinstance(value, Mapping) and bool(value) and all(map(is_number, value.values()))
