"""The part of a plane where one class wins."""

from collections.abc import Callable, Iterator
from itertools import pairwise, product

from bayeskata.views.pictures.canvas import INK, Point, colour, outline
from bayeskata.views.pictures.plots import Plot

Margin = Callable[[float, float], float]

CELLS = 44


def region(plot: Plot, margin: Margin, *, rank: int = 0) -> Plot:
    """Hatch the area where `margin(x, y)` is above 0, and draw its edge."""
    xs, ys = (
        [axis.low + (axis.high - axis.low) * n / CELLS for n in range(CELLS + 1)]
        for axis in (plot.x, plot.y)
    )
    heights = {(x, y): margin(x, y) for x, y in product(xs, ys)}

    hatches = []
    for y in ys:
        row = [(x, y) for x in xs]
        ends = sorted([row[0], *_crossings(row, heights), row[-1]])
        starts_outside = heights[row[0]] <= 0
        hatches += list(pairwise(ends))[starts_outside::2]

    edges: list[tuple[Point, Point]] = []
    for (left, right), (low, high) in product(pairwise(xs), pairwise(ys)):
        around = [(left, low), (right, low), (right, high), (left, high), (left, low)]
        crossings = list(_crossings(around, heights))
        edges += zip(crossings[::2], crossings[1::2], strict=True)

    hatch, edge = (
        "".join(outline([plot.at(*start), plot.at(*end)]) for start, end in segments)
        for segments in (hatches, edges)
    )
    plot.add("path", d=hatch, stroke=colour(rank), opacity=0.45)
    plot.add("path", d=edge, stroke=INK, stroke_width=1.5, stroke_linecap="round")
    return plot


def _crossings(path: list[Point], heights: dict[Point, float]) -> Iterator[Point]:
    """Where the margin changes sign along a path, by linear interpolation."""
    for start, end in pairwise(path):
        before, after = heights[start], heights[end]
        if (before > 0) != (after > 0):
            share = before / (before - after)
            yield start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
