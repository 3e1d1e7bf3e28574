"""The pictures, read back from their SVG."""

import math
import re
from random import Random
from xml.etree import ElementTree

import pytest
from pytest import approx
from sympy import Rational

from bayeskata import draw
from bayeskata.language import Text, speaking
from bayeskata.views.pictures import (
    COLOURS,
    Axis,
    Picture,
    Plot,
    areas,
    bars,
    crowd,
    curves,
    grid,
    number,
    percent,
    sampled,
)
from bayeskata.views.pictures.canvas import WIDTH, width_of

HALF = Rational(1, 2)
KINDS = {
    "bars": lambda name: bars({name: HALF}, alt=name),
    "grouped": lambda name: bars({name: {"a": HALF}, "other": {"a": 1}}, alt=name),
    "areas": lambda name: areas({("a", name): HALF, ("b", name): HALF}, alt=name),
    "crowd": lambda name: crowd({name: 3, "rest": 7}, alt=name),
    "grid": lambda name: grid({(1, 1): HALF}, notes={(1, 1): name}, alt=name),
    "curves": lambda name: curves({name: [(0, 0), (1, 1)]}, x=name, y=name, alt=name),
}


def shapes(picture, tag):
    return ElementTree.fromstring(picture.svg()).findall(f"{{*}}{tag}")


def words(picture):
    return [text.text for text in shapes(picture, "text")]


def size(shape, *names):
    return math.prod(float(shape.get(name)) for name in names)


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_users_text_stays_text(kind):
    name = '</text><b a="&">{x}'
    picture = kind(name)
    root = ElementTree.fromstring(picture.svg())
    assert root.get("aria-label") == name
    assert {shape.tag.partition("}")[2] for shape in root.iter()} <= {"svg", "rect", "path", "text"}
    assert any(name in word for word in words(picture))


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_control_characters_leave_one_line_of_xml(kind):
    svg = kind("a\x00b\nc\ud800").svg()
    assert "\n" not in svg
    assert ElementTree.fromstring(svg.encode()).get("aria-label") == "a b c "


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_one_picture_speaks_both_languages(kind):
    picture = kind(Text("flu", "grippe"))
    assert "flu" in picture.svg() and "grippe" not in picture.svg()
    with speaking("fr"):
        assert "grippe" in picture._repr_svg_() and "flu" not in picture.svg()
        assert not any("." in word for word in words(picture))


def test_alt_text_is_required():
    with pytest.raises(ValueError, match="alt text"):
        Picture(" ", 100)


@pytest.mark.parametrize(
    ("value", "english", "french"),
    [
        (Rational(32, 45), "0.711", "0,711"),
        (Rational(1, 10**5), "0.00001", "0,00001"),
        (9405, "9,405", "9\u202f405"),
        (Rational(2055, 10000), "0.206", "0,206"),
        (99.96, "100", "100"),
        (-0.0, "0", "0"),
        (-1.5, "−1.5", "−1,5"),
    ],
)
def test_numbers_are_short(value, english, french):
    assert number(value) == Text(english, french)


def test_percentages_follow_the_language():
    assert percent(Rational(1, 8)) == Text("12.5%", "12,5\u202f%")


@pytest.mark.parametrize("seed", range(10))
def test_bars_are_in_proportion_and_fit(seed):
    rng = Random(seed)
    data = draw.distribution(rng, [f"{n} " + "word " * rng.randint(0, 3 * seed) for n in range(4)])
    picture = bars(data, alt="bars")
    lengths = [size(bar, "width") for bar in shapes(picture, "rect")]
    assert [n / sum(lengths) for n in lengths] == approx(list(map(float, data.values())), abs=1e-3)
    for text in shapes(picture, "text"):
        left = size(text, "x") - width_of(text.text) * (text.get("text-anchor") == "end")
        assert 0 <= left <= WIDTH - width_of(text.text)
        assert size(text, "y") < picture.height


def test_bars_may_be_empty_but_not_negative():
    assert shapes(bars({}, alt="none"), "rect") == []
    assert size(shapes(bars({"a": 0}, alt="zero"), "rect")[0], "width") == 0
    with pytest.raises(ValueError, match="negative"):
        bars({"a": -1}, alt="negative")


@pytest.mark.parametrize("seed", range(5))
def test_a_tile_is_as_large_as_its_probability(seed):
    joint = draw.distribution(Random(seed), [(a, b) for a in "abc" for b in "xy"])
    tiles = shapes(areas(joint, alt="tiles", keep="x"), "rect")[:6]
    surfaces = [size(tile, "width", "height") for tile in tiles]
    expected = list(map(float, joint.values()))
    assert [s / sum(surfaces) for s in surfaces] == approx(expected, abs=0.005)
    assert [size(tile, "fill-opacity") > 0 for tile in tiles] == [True, False] * 3


@pytest.mark.parametrize("counts", [(99, 495, 1, 9405), (0, 1, 2), (125, 125), (7,)])
def test_a_crowd_has_a_dot_per_person_in_few_bytes(counts):
    picture = crowd({f"group {n}": count for n, count in enumerate(counts)}, alt="crowd")
    for path, count in zip(shapes(picture, "path"), counts, strict=True):
        pitch = float(path.get("stroke-dasharray").split()[1])
        runs = re.findall(r"h([\d.]+)", path.get("d"))
        assert sum(math.ceil(float(run) / pitch) for run in runs) == count
    assert len(picture.svg()) < 3000


def test_a_grid_runs_right_and_up_and_darkens_with_the_value():
    cells = {(x, y): Rational(x + 3 * y, 10) for x in (1, 2, 3) for y in (1, 2)}
    tiles = sorted(shapes(grid(cells, alt="grid"), "rect"), key=lambda t: size(t, "fill-opacity"))
    places = [(-size(tile, "y"), size(tile, "x")) for tile in tiles]
    assert len(set(places)) == 6 and places == sorted(places)


def test_a_log_axis_spaces_powers_evenly():
    plot = curves({"": [(0, 1), (2, 10**30)]}, y=Axis(log=True), alt="growth")
    assert plot.at(1, 10**15) == approx(
        ((plot.left + plot.right) / 2, (plot.top + plot.bottom) / 2)
    )
    assert "10³⁰" in words(plot)


@pytest.mark.parametrize("decades", range(1, 14))
def test_a_log_axis_has_whole_exponents(decades):
    marks = Axis(low=100, high=100 * 10**decades, log=True).marks()
    assert len(marks) >= 2
    assert all(re.fullmatch("[10,]+|10[⁰¹²³⁴⁵⁶⁷⁸⁹]+", str(mark)) for mark in marks.values())


@pytest.mark.parametrize("seed", range(20))
def test_an_axis_has_a_few_ticks_that_read_differently(seed):
    rng = Random(seed)
    span = 10 ** rng.uniform(-4, 4)
    low = span * rng.uniform(-1, 1) * 10 ** rng.randint(0, 3)
    marks = Axis(low=low, high=low + span).marks()
    assert 2 <= len(marks) == len(set(map(str, marks.values()))) <= 7
    assert all(low <= tick <= low + span for tick in marks)


def test_a_curve_stops_at_the_edge_of_the_plot():
    plot = Plot("steep", Axis(low=0, high=1), Axis(low=0, high=1)).curve([(0, -1), (1, 3)])
    (path,) = (p for p in shapes(plot, "path") if p.get("stroke") == COLOURS[0])
    drawn = list(map(float, re.findall(r"[\d.]+", path.get("d"))))
    assert drawn == approx([*plot.at(0.25, 0), *plot.at(0.5, 1)], abs=0.1)


def test_a_flat_curve_and_a_zero_on_a_log_axis_can_be_drawn():
    assert "nan" not in curves({"": [(1, 0)]}, alt="one point").svg()
    svg = curves({"": [(0, 0), (1, 1), (2, 10)]}, y=Axis(log=True), alt="from zero").svg()
    assert "nan" not in svg and "inf" not in svg and COLOURS[0] in svg


def test_samples_are_evenly_spaced():
    assert sampled(lambda x: x * x, 0, 2, count=2) == [(0, 0), (1, 1), (2, 4)]
    assert [x for x, _ in sampled(abs, 1, 100, count=2, log=True)] == approx([1, 10, 100])


def test_a_square_dot_has_some_length_since_a_pdf_drops_those_with_none():
    plot = curves({"": [(0, 0), (1, 1)]}, x=Axis("x"), y=Axis("y"), alt="A line.")
    shapes = ElementTree.fromstring(plot.points([(0.5, 0.5)], rank=1).svg()).iter()
    (dot,) = (shape for shape in shapes if shape.get("stroke-linecap") == "square")
    assert float(dot.get("d").rpartition("h")[2]) > 0
