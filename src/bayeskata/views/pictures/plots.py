"""Curves, shaded areas and points on a pair of axes."""

import math
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import Any, Self

from bayeskata.language import Text
from bayeskata.views.pictures.axes import Axis
from bayeskata.views.pictures.canvas import (
    INK,
    LINE,
    WIDTH,
    Label,
    Picture,
    Point,
    colour,
    outline,
    width_of,
    wrapped,
)

Points = Iterable[tuple[Any, Any]]

SMALL = 12
DASHES = (None, "7 3", "2 3", "9 3 2 3")  # lines stay apart in black and white


class Plot(Picture):
    """Axes to draw on, in the data's own units. What falls outside them is left out."""

    def __init__(self, alt: Label, x: Axis, y: Axis, height: float = 180) -> None:
        self.x, self.y = x, y
        across, up = x.marks(), y.marks()
        self.left = 8 + max((width_of(mark, SMALL) for mark in up.values()), default=0)
        overhang = max((width_of(mark, SMALL) / 2 for mark in across.values()), default=0)
        self.right = WIDTH - min(max(overhang, 8), 30)
        heading = wrapped(y.label, WIDTH) if y.label else []
        self.top = 12 + LINE * len(heading)
        self.bottom = self.top + height
        super().__init__(alt, self.bottom + 8)
        self._drawn = 0

        for n, line in enumerate(heading):
            self.text(2, LINE * (n + 0.5), line, "start")
        for value, mark in up.items():
            _, level = self.at(x.low, value)
            self.line([(self.left, level), (self.right, level)], opacity=0.15)
            self.text(self.left - 5, level, mark, "end", font_size=SMALL)
        room = max((self.right - self.left) / max(len(across), 1), 60)
        for value, mark in across.items():
            place, _ = self.at(value, y.low)
            self.line([(place, self.bottom), (place, self.bottom + 4)], opacity=0.6)
            for n, line in enumerate(wrapped(mark, room, SMALL), 1):
                self.text(place, self.bottom + 14 * n, line, font_size=SMALL)
                self.height = max(self.height, self.bottom + 14 * n + 9)
        corner = (self.left, self.bottom)
        self.line([(self.left, self.top), corner, (self.right, self.bottom)], opacity=0.6)
        for line in wrapped(x.label, self.right - self.left) if x.label else []:
            self.text((self.left + self.right) / 2, self.height + LINE / 2, line)
            self.height += LINE + 2

    def at(self, x: Any, y: Any) -> Point:
        """Where a data point falls on the canvas."""
        return (
            self.left + self.x.share(x) * (self.right - self.left),
            self.bottom - self.y.share(y) * (self.bottom - self.top),
        )

    def curve(
        self, points: Points, label: Label = "", *, rank: int | None = None, dots: bool = False
    ) -> Self:
        """A line. `rank` picks its colour and dashes; by default, the next ones."""
        rank, self._drawn = self._drawn if rank is None else rank, self._drawn + 1
        style = {"stroke_width": 2, "stroke_dasharray": DASHES[rank % len(DASHES)]}
        points = list(points)
        runs: list[list[Point]] = []
        for start, end in pairwise(self.at(*point) for point in points):
            if part := self._clipped(start, end):
                if runs and math.dist(runs[-1][-1], part[0]) < 0.01:
                    runs[-1].append(part[1])
                else:
                    runs.append(part)
        for run in runs:
            self.line(run, stroke=colour(rank), **style)
        if dots:
            self.points(points, rank=rank)
        if label:
            self.legend(label, line=True, fill=colour(rank), **style)
        return self

    def shade(
        self, points: Points, label: Label = "", *, rank: int = 0, under: bool = True
    ) -> Self:
        """The area under the points or, with `under=False`, the polygon that they enclose."""
        corners = [
            (min(max(x, self.left), self.right), min(max(y, self.top), self.bottom))
            for x, y in (self.at(*point) for point in points)
        ]
        if under and corners:
            corners += [(corners[-1][0], self.bottom), (corners[0][0], self.bottom)]
        self.polygon(corners, fill=colour(rank), opacity=0.35)
        if label:
            self.legend(label, fill=colour(rank), opacity=0.35)
        return self

    def points(self, points: Points, label: Label = "", *, rank: int = 0, size: float = 7) -> Self:
        """Dots: round for even ranks, square for odd ones."""
        # Not quite of length 0, or a PDF would leave the square ones out.
        dots = "".join(outline([self.at(*p)]) + "h.1" for p in points if self._holds(p))
        cap = "square" if rank % 2 else "round"
        self.add("path", d=dots, stroke=colour(rank), stroke_width=size, stroke_linecap=cap)
        if label:
            self.legend(label, fill=colour(rank), rx=0 if rank % 2 else 6)
        return self

    def mark(self, x: Any, y: Any, label: object, *, below: bool = False) -> Self:
        """A point with its name beside it."""
        across, down = self.at(x, y)
        self.circle(across, down, 3.5)
        half = width_of(label) / 2
        across = min(max(across, self.left + half + 3), WIDTH - half)
        self.text(across, down + (14 if below or down < 22 else -13), label)
        return self

    def rule(self, label: object = "", *, x: Any = None, y: Any = None) -> Self:
        """A dotted line right across the plot, at this `x` or at this `y`."""
        style = {"stroke": INK, "stroke_dasharray": "3 3", "opacity": 0.7}
        if y is not None:
            _, level = self.at(self.x.low, y)
            self.line([(self.left, level), (self.right, level)], **style)
            self.text(self.right - 2, level - 9, label, "end", font_size=SMALL)
        if x is not None:
            place, _ = self.at(x, self.y.low)
            self.line([(place, self.top), (place, self.bottom)], **style)
            fits = place + 4 + width_of(label, SMALL) <= WIDTH
            side, anchor = (4, "start") if fits else (-4, "end")
            self.text(place + side, self.top + 7, label, anchor, font_size=SMALL)
        return self

    def _clipped(self, start: Point, end: Point) -> list[Point]:
        """The ends of the part of a segment that lies inside the axes, if any."""
        if not all(map(math.isfinite, (*start, *end))):
            return []
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        enter, leave = 0.0, 1.0
        for at, move, low, high in ((x, dx, self.left, self.right), (y, dy, self.top, self.bottom)):
            if move:
                near, far = sorted(((low - at) / move, (high - at) / move))
                enter, leave = max(enter, near), min(leave, far)
            elif not low <= at <= high:
                return []
        return [(x + t * dx, y + t * dy) for t in (enter, leave)] if enter <= leave else []

    def _holds(self, point: tuple[Any, Any]) -> bool:
        shares = self.x.share(point[0]), self.y.share(point[1])
        return all(-1e-9 <= share <= 1 + 1e-9 for share in shares)


def curves(
    lines: Mapping[Any, Points],
    *,
    alt: Label,
    x: Axis | Label = "",
    y: Axis | Label = "",
    dots: bool = False,
    height: float = 180,
) -> Plot:
    """A line for each of `{label: points}`, on axes that hold them all."""
    drawn = {label: list(points) for label, points in lines.items()}
    xs, ys = zip(*(point for points in drawn.values() for point in points), strict=True)
    x, y = (Axis(axis) if isinstance(axis, str | Text) else axis for axis in (x, y))
    plot = Plot(alt, x.around(xs), y.around(ys if y.log else (0, *ys)), height)
    for label, points in drawn.items():
        plot.curve(points, label, dots=dots)
    return plot


def sampled(
    function: Callable[[float], Any], low: Any, high: Any, count: int = 60, *, log: bool = False
) -> list[Point]:
    """Points of a function's graph, evenly spaced on a plain axis or on a log one."""
    low, high = float(low), float(high)
    shares = [n / count for n in range(count + 1)]
    xs = [low * (high / low) ** s if log else low + (high - low) * s for s in shares]
    return [(x, float(function(x))) for x in xs]
