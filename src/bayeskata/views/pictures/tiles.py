"""Probability as surface: a joint table, a crowd of people, a grid of cells."""

import math
from collections.abc import Callable, Collection, Mapping
from typing import Any

from bayeskata.exact.write import significant as number
from bayeskata.language import joined
from bayeskata.views.pictures.canvas import (
    GREY,
    INK,
    LINE,
    WIDTH,
    Label,
    Picture,
    colour,
    outline,
    width_of,
)

Cell = tuple[int, int]


def areas(
    joint: Mapping[tuple[Any, Any], Any],
    *,
    alt: Label,
    keep: Any = None,
    show: Callable[[Any], object] = number,
    names: Mapping[Any, Label] | None = None,
) -> Picture:
    """`{(a, b): P(a, b)}` as a mosaic: a column for each a, cut into a tile for each b.

    With `keep`, the tiles of every other b are left empty, as conditioning leaves them.
    """
    names = names or {}
    firsts, seconds = (list(dict.fromkeys(key[side] for key in joint)) for side in (0, 1))
    total, depth, top = float(sum(joint.values())), 190, 2 * LINE + 6
    shades = {b: 0.55 - 0.43 * n / max(len(seconds) - 1, 1) for n, b in enumerate(seconds)}
    if keep is not None:
        shades = {b: 0.55 if b == keep else 0.0 for b in seconds}
    picture, x = Picture(alt, top + depth + 4), 2.0
    for rank, a in enumerate(firsts):
        column = {b: joint.get((a, b), 0) for b in seconds}
        weight = sum(column.values())
        if not weight:
            continue
        width, y = (WIDTH - 4) * float(weight) / total, float(top)
        picture.text(x + width / 2, LINE / 2 + 1, names.get(a, a), font_weight="bold")
        picture.text(x + width / 2, 1.5 * LINE + 1, show(weight))
        for b, p in column.items():
            height = depth * float(p) / float(weight)
            style = {"fill": colour(rank), "fill_opacity": shades[b], "stroke": colour(rank)}
            picture.rect(x + 1.5, y, max(width - 3, 0.5), height, **style)
            if height >= LINE - 2 and width >= width_of(show(p)):
                picture.text(x + width / 2, y + height / 2, show(p))
            y += height
        x += width
    for b in seconds:
        picture.legend(names.get(b, b), fill=GREY, fill_opacity=1.6 * shades[b], stroke=GREY)
    return picture


def crowd(groups: Mapping[Any, Any], *, alt: Label, columns: int | None = None) -> Picture:
    """A dot for each person of `{label: count}`. The last group is the faint background."""
    total = int(sum(groups.values()))
    columns = columns or math.ceil(math.sqrt(1.5625 * total)) or 1
    pitch = min(math.floor(10 * (WIDTH - 4) / columns) / 10, 20)
    left = (WIDTH - pitch * (columns - 1)) / 2
    picture, start = Picture(alt, pitch * math.ceil(total / columns) + 6), 0
    for rank, (label, count) in enumerate(groups.items()):
        end, rows = start + int(count), []
        while start < end:
            row, column = divmod(start, columns)
            run = min(end - start, columns - column)
            first = (left + column * pitch, 2 + (row + 0.5) * pitch)
            rows.append(f"{outline([first])}h{(run - 0.5) * pitch:.1f}")
            start += run
        faint = rank == len(groups) - 1 and rank > 0
        paint, opacity = (GREY, 0.45) if faint else (colour(rank), None)
        # Dashes of length 0 with round ends are dots: a row of people costs a few bytes.
        picture.add(
            "path",
            d="".join(rows),
            stroke=paint,
            opacity=opacity,
            stroke_width=pitch * (0.7 if faint else 0.9),
            stroke_linecap="round",
            stroke_dasharray=f"0 {pitch:g}",
        )
        picture.legend(joined([number(count), label], " "), fill=paint, opacity=opacity, rx=6)
    return picture


def grid(
    cells: Mapping[Cell, Any],
    *,
    alt: Label,
    notes: Mapping[Cell, Label] | None = None,
    outlined: Collection[Cell] = (),
    show: Callable[[Any], object] = number,
    maximum: Any = None,
) -> Picture:
    """`{(x, y): value}` as a heat map, with x running to the right and y upwards.

    `maximum` is the value of the deepest shade: fix it to compare several grids.
    """
    notes = notes or {}
    xs, ys = (range(min(side), max(side) + 1) for side in zip(*cells, *notes, strict=True))
    width = min(76, (WIDTH - 28) / len(xs))
    height, left = min(width, 52), (WIDTH + 20 - width * len(xs)) / 2
    full = float(maximum or max(cells.values())) or 1
    picture = Picture(alt, height * len(ys) + LINE + 8)
    for column, x in enumerate(xs):
        picture.text(left + (column + 0.5) * width, picture.height - LINE / 2 - 1, x)
    for row, y in enumerate(reversed(ys)):
        middle = 2 + (row + 0.5) * height
        picture.text(left - 12, middle, y)
        for column, x in enumerate(xs):
            centre, ringed = left + (column + 0.5) * width, (x, y) in outlined
            place = centre - width / 2 + 1.5, middle - height / 2 + 1.5, width - 3, height - 3
            picture.places[x, y] = place
            picture.rect(
                *place,
                rx=3,
                fill=colour(1),
                # The square root keeps small probabilities apart from 0.
                fill_opacity=0.7 * math.sqrt(min(float(cells.get((x, y), 0)) / full, 1)),
                stroke=INK if ringed else GREY,
                stroke_width=2.5 if ringed else 0.5,
            )
            lines = [show(cells[x, y])] if (x, y) in cells else []
            lines += [notes[x, y]] if (x, y) in notes else []
            for n, line in enumerate(lines):
                picture.text(centre, middle + LINE * (n - (len(lines) - 1) / 2), line)
    return picture
