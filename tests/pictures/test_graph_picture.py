import re
from itertools import combinations, pairwise
from random import Random
from xml.etree import ElementTree

import pytest

from bayeskata.inference import cheikh, fatou, random_network, separation
from bayeskata.language import Refusal, Text, speaking
from bayeskata.views.pictures.canvas import WIDTH, colour
from bayeskata.views.pictures.graph import graph

FATOU = fatou().parents


def elements(picture, tag):
    return ElementTree.fromstring(picture.svg()).findall(f"{{*}}{tag}")


def boxes(picture):
    """Left, top, right and bottom of each node with a one-line name."""
    found = {}
    for rect, text in zip(elements(picture, "rect"), elements(picture, "text"), strict=True):
        x, y, width, height = (float(rect.get(key)) for key in ("x", "y", "width", "height"))
        found[text.text] = (x, y, x + width, y + height)
    return found


def lines(picture):
    for path in elements(picture, "path"):
        if path.get("fill") == "none":
            pairs = re.findall(r"([-\d.]+),([-\d.]+)", path.get("d"))
            yield path, [(float(x), float(y)) for x, y in pairs]


def near(point, box, margin):
    (x, y), (left, top, right, bottom) = point, box
    return left - margin < x < right + margin and top - margin < y < bottom + margin


@pytest.mark.parametrize("seed", range(20))
def test_every_arrow_joins_its_nodes_downwards_and_crosses_no_box(seed):
    rng = Random(seed)
    short = random_network(rng, rng.randint(1, 16), max_parents=3).parents
    name = {v: v * rng.randint(1, 12) for v in short}
    parents = {name[v]: [name[p] for p in short[v]] for v in rng.sample(list(short), len(short))}
    picture = graph(parents)
    at = boxes(picture)
    assert at.keys() == parents.keys()
    for left, top, right, bottom in at.values():
        assert 0 <= left < right <= picture.width and 0 <= top < bottom <= picture.height
    for a, b in combinations(at.values(), 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]
    drawn = []
    for _, points in lines(picture):
        (parent,) = (v for v in at if near(points[0], at[v], 1))
        (child,) = (v for v in at if near(points[-1], at[v], 9) and at[v][1] > points[-1][1])
        drawn.append((parent, child))
        for (x0, y0), (x1, y1) in pairwise(points):
            assert y0 < y1
            assert not any(near(((x0 + x1) / 2, (y0 + y1) / 2), box, 0) for box in at.values())
    assert sorted(drawn) == sorted((p, v) for v in parents for p in parents[v])


def test_a_root_stands_just_above_its_child():
    at = boxes(graph(cheikh().parents))
    assert at["Puncture"][1] == at["Jam"][1] > at["Rain"][1]


def test_arrows_that_need_not_cross_do_not():
    at = boxes(graph({"A": (), "B": (), "b": ("B",), "a": ("A",)}))
    assert (at["A"][0] < at["B"][0]) == (at["a"][0] < at["b"][0])


def test_a_wide_family_wraps_to_stay_readable_on_a_phone():
    picture = graph({"Disease": ()} | {f"Symptom {n}": ("Disease",) for n in range(10)})
    assert picture.width < 1.15 * WIDTH
    assert len(picture.svg()) < 5000


def test_paths_are_drawn_open_or_blocked_where_they_are():
    def drawn(*given):
        paths = separation(FATOU, "Season", "Net", given).paths
        picture = graph(FATOU, observed=given, paths=paths)
        heads = [path.get("fill") for path in elements(picture, "path")]
        return heads.count(colour(2)), heads.count(colour(1)), len(elements(picture, "circle"))

    assert drawn() == (0, 2, 1)
    assert drawn("Chills") == (2, 0, 0)


def test_observed_and_highlighted_nodes_stand_out():
    picture = graph(FATOU, observed="Chills", highlighted=["Net"])
    rects = dict(zip(FATOU, elements(picture, "rect"), strict=False))
    assert [v for v in rects if rects[v].get("fill") != "none"] == ["Chills"]
    assert [v for v in rects if rects[v].get("stroke") == colour(0)] == ["Net"]


def test_names_notes_and_alt_text_follow_the_language():
    parents = {"Rain": (), "Jam": ("Rain",)}
    picture = graph(parents, names={"Rain": Text("Rain", "Pluie")}, notes={"Jam": "2 × 1"})
    with speaking("fr"):
        assert [text.text for text in elements(picture, "text")] == ["Pluie", "Jam", "2 × 1"]
        assert "Un graphe orienté : Pluie · Pluie → Jam." in picture.svg()


def test_the_alt_text_says_what_is_observed_and_blocked():
    paths = separation(FATOU, "Chills", "Test", "Disease").paths
    alt = str(graph(FATOU, observed="Disease", paths=paths).alt)
    assert alt.endswith("Disease (observed) · Chills – Disease – Test (blocked path).")


def test_a_name_stays_text():
    assert list(boxes(graph({'<b>&"{x}': ()}))) == ['<b>&"{x}']


@pytest.mark.parametrize(
    ("parents", "options", "cause"),
    [
        ({}, {}, "no variable"),
        ({"A": ("B",), "B": ("A",)}, {}, "cycle"),
        ({"A": ("Ghost",)}, {}, "Ghost"),
        (FATOU, {"observed": ["Chill"]}, "Chills"),
        ({f"V{n}": () for n in range(151)}, {}, "limit is 150"),
        ({f"V{n}": [f"V{m}" for m in range(n)] for n in range(26)}, {}, "limit is 300"),
    ],
)
def test_bad_graphs_are_refused_with_the_cause(parents, options, cause):
    with pytest.raises(Refusal, match=cause):
        graph(parents, **options)
