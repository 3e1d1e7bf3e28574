"""Horizontal bars: on a narrow screen, they leave room for their labels."""

from collections.abc import Callable, Mapping
from typing import Any

from bayeskata.exact.write import significant as number
from bayeskata.views.pictures.canvas import (
    INK,
    LINE,
    WIDTH,
    Label,
    Picture,
    colour,
    width_of,
    wrapped,
)

BAR = 15
GAP = 9
WIDEST_MARGIN = 120


def bars(
    data: Mapping[Any, Any],
    *,
    alt: Label,
    show: Callable[[Any], object] = number,
    maximum: Any = None,
    names: Mapping[Any, Label] | None = None,
) -> Picture:
    """A bar for each of `{label: value}`, or a colour for each of `{series: {label: value}}`.

    `show` writes a value, `maximum` is the value of a full bar, and `names` renames the keys.
    """
    names = names or {}
    grouped = any(isinstance(value, Mapping) for value in data.values())
    series = data if grouped else {"": data}
    labels = list(dict.fromkeys(label for row in series.values() for label in row))
    values = [value for row in series.values() for value in row.values()]
    if any(value < 0 for value in values):
        raise ValueError("a bar cannot be negative")
    full = float(max([*values, maximum or 0])) or 1
    margin = max((width_of(names.get(label, label)) for label in labels), default=0)
    beside = margin <= WIDEST_MARGIN  # longer labels go above their bars
    left = margin + 10 if beside else 2
    room = WIDTH - left - 8 - max((width_of(show(value)) for value in values), default=0)

    picture = Picture(alt, height=GAP)
    for label in labels:
        rows = [(rank, row[label]) for rank, row in enumerate(series.values()) if label in row]
        name, depth = names.get(label, label), len(rows) * (BAR + 2) - 2
        if beside:
            picture.text(left - 6, picture.height + depth / 2, name, "end")
        else:
            for line in wrapped(name, WIDTH - left):
                picture.text(left, picture.height + LINE / 2 - 2, line, "start")
                picture.height += LINE
        top = picture.height
        for n, (rank, value) in enumerate(rows):
            y, length = top + n * (BAR + 2), room * float(value) / full
            picture.rect(left, y, length, BAR, fill=colour(rank))
            picture.text(left + length + 5, y + BAR / 2, show(value), "start")
        picture.line([(left, top - 2), (left, top + depth + 2)], stroke=INK, opacity=0.5)
        picture.height += depth + GAP
    if grouped:
        for rank, name in enumerate(series):
            picture.legend(names.get(name, name), fill=colour(rank))
    return picture
