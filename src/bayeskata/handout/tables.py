"""pandas tables, with exact numbers and labels in the reader's language."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from bayeskata.document import Figure, Table
from bayeskata.document.spans import Markup
from bayeskata.handout.context import Output, context, output, translated
from bayeskata.handout.numbers import Number, frac, is_number, number
from bayeskata.language import Text, joined


def translate(**labels: Text) -> None:
    """Give this lesson's own names their labels."""
    for text in labels.values():
        translated(text)
    context().labels.update(labels)


def label(name: object) -> Text:
    """A state, variable or column, as the reader sees it. An unknown name stays as it is."""
    if isinstance(name, Text):
        return name
    if isinstance(name, tuple) and not all(map(is_number, name)):
        return joined(map(label, name))
    if isinstance(name, bool):
        return label("yes" if name else "no")
    if is_number(name):
        return frac(name)
    return context().labels.get(str(name)) or Text(str(name), str(name))


def labelled(values: Mapping[Any, Any]) -> dict[Text, Any]:
    return {label(name): value for name, value in values.items()}


def table(
    data: Any,
    caption: Text | str | None = None,
    corner: object = None,
    cell: Callable[[Any], Text] | None = None,
    header: Sequence[object] | None = None,
) -> Output:
    """A DataFrame, a Series, a dictionary, a dictionary of columns, or rows under a `header`."""
    frame = _frame(data, header)
    # A frame that merely numbers its rows has no index worth showing.
    indexed = not isinstance(frame.index, pd.RangeIndex) or frame.index.name or corner
    names = ([corner] if corner else list(frame.index.names)) if indexed else []
    rows = [
        [*map(label, _keys(key, len(names))), *(_cell(value, cell or number) for value in values)]
        for key, values in zip(frame.index, frame.to_numpy(dtype=object), strict=True)
    ]
    headings = [label("" if name is None else name) for name in (*names, *frame.columns)]
    numeric = [
        column
        for column, (_, values) in enumerate(frame.items(), len(names))
        if any(map(is_number, values))
    ]
    content = Table([*map(Markup, headings)], [[*map(Markup, row)] for row in rows], numeric)
    return output(Figure(content, Markup(translated(caption or ""))))


def _frame(data: Any, header: Sequence[object] | None) -> pd.DataFrame:
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, pd.Series):
        return data.to_frame("" if data.name is None else data.name)
    if not isinstance(data, Mapping):
        return pd.DataFrame(list(data), columns=_index(header) if header else None, dtype=object)
    if not all(isinstance(column, Mapping | pd.Series) for column in data.values()):
        if all(isinstance(column, list) for column in data.values()):
            return pd.DataFrame(dict(data), dtype=object)
        data = {header[-1] if header else "": data}
    # Built row by row, since pandas would sort the keys, split the tuples and make ints floats.
    keys = list(dict.fromkeys(key for column in data.values() for key, _ in column.items()))
    rows = [[column.get(key) for column in data.values()] for key in keys]
    return pd.DataFrame(rows, _index(keys), _index(data), dtype=object)


def _index(keys: Iterable[object]) -> "pd.Index[Any]":
    return pd.Index(list(keys), dtype=object, tupleize_cols=False)


def _keys(key: Any, columns: int) -> Sequence[object]:
    return key if columns > 1 else [key] * columns


def _cell(value: Any, write: Callable[[Any], Text]) -> Text:
    if value is None or value is pd.NA or value != value:
        return Text("")
    text = write(value) if is_number(value) else label(value)
    if not isinstance(text, Number):
        return text
    return Text(*(re.sub(r" ([≈=]\xa0.*)", r" <small>\1</small>", s) for s in (text.en, text.fr)))
