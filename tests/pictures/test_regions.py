import re
from math import hypot

from pytest import approx

from bayeskata.views.pictures import Axis, Plot
from bayeskata.views.pictures.regions import region


def drawn(margin):
    """The hatches and the edge, each as segments (x1, y1, x2, y2) in the data's units."""
    plot = region(Plot("a region", Axis("x", -2, 2), Axis("y", -2, 2)), margin)
    (x0, y0), (x1, y1) = plot.at(0, 0), plot.at(1, 1)

    def segment(text):
        a, b, c, d = map(float, re.split("[ ,]", text))
        return (
            (a - x0) / (x1 - x0),
            (b - y0) / (y1 - y0),
            (c - x0) / (x1 - x0),
            (d - y0) / (y1 - y0),
        )

    paths = re.findall(r'<path d="(.*?)"', plot.svg())[-2:]
    return [list(map(segment, path.split("M")[1:])) for path in paths]


def test_the_edge_of_a_disc_is_its_whole_circle():
    _, edge = drawn(lambda x, y: 1.1 - hypot(x, y))
    assert [hypot(x, y) for x, y, _, _ in edge] == approx([1.1] * len(edge), abs=0.01)
    assert sum(hypot(c - a, d - b) for a, b, c, d in edge) == approx(2.2 * 3.1416, rel=0.01)


def test_only_the_winning_side_is_hatched():
    for side in (1, -1):
        hatches, _ = drawn(lambda x, y, side=side: side * (hypot(x, y) - 1.1))
        assert hatches
        assert all(side * (hypot((a + c) / 2, y) - 1.1) > 0 for a, y, c, _ in hatches)


def test_a_class_that_wins_nowhere_draws_nothing():
    assert drawn(lambda x, y: -1) == [[], []]
