"""A directed graph: causes above effects, with what is observed and which paths are open."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import dist, sqrt

from bayeskata.inference.graph import Names, Parents, several
from bayeskata.inference.limits import Limit
from bayeskata.inference.names import unknown_variable
from bayeskata.inference.paths import Path
from bayeskata.language import Refusal, Text, joined
from bayeskata.views.pictures.canvas import (
    GREY,
    INK,
    LINE,
    WIDTH,
    Label,
    Picture,
    Point,
    colour,
    width_of,
    wrapped,
)
from bayeskata.views.pictures.layers import Arrow, Layout, Stop, layout

NODES = Limit(150, Text("nodes in one drawing", "nœuds dans un même dessin"))
ARROWS = Limit(300, Text("arrows in one drawing", "flèches dans un même dessin"))

LABEL_WIDTH = 104  # a longer label wraps: three boxes of ordinary words then share a row
LONGEST_WORD = 150
PADDING = 7
MARGIN = 9
ROW_GAP = 30
HEAD = 8

Style = dict[str, object]
PLAIN: Style = {"fill": "none", "stroke": INK, "stroke_width": 1.2}
OBSERVED: Style = {"fill": GREY, "fill_opacity": 0.45}
HIGHLIGHTED: Style = {"stroke": colour(0), "stroke_width": 3}
ARROW: Style = {"stroke": INK, "stroke_width": 1.2}
OPEN: Style = {"stroke": colour(2), "stroke_width": 3}
BLOCKED: Style = {"stroke": colour(1), "stroke_width": 2, "stroke_dasharray": "5 3"}

EMPTY = Text("There is no variable to draw.", "Il n’y a aucune variable à dessiner.")
DESCRIPTION = Text("A directed graph: {parts}.", "Un graphe orienté : {parts}.")
OBSERVED_KEY = Text("observed", "observée")
OPEN_KEY = Text("open path", "chemin ouvert")
BLOCKED_PATH = Text("blocked path", "chemin bloqué")
BLOCKED_KEY = Text("path blocked at ×", "chemin bloqué en ×")


@dataclass(frozen=True)
class Box:
    name: list[Text]
    note: list[Text]

    @property
    def width(self) -> float:
        return max(20, *map(width_of, self.name + self.note)) + 2 * PADDING

    @property
    def height(self) -> float:
        return LINE * len(self.name + self.note) + 2 * PADDING


def graph(
    parents: Parents,
    *,
    alt: Label | None = None,
    names: Mapping[str, Label] | None = None,
    notes: Mapping[str, Label] | None = None,
    observed: Names = (),
    highlighted: Names = (),
    paths: Iterable[Path] = (),
) -> Picture:
    """Draw `{variable: its parents}`. Without `alt`, the alt text says what is drawn.

    `names` renames variables and `notes` writes under their names. `observed` ones are shaded,
    `highlighted` ones outlined. `paths` come from `separation`; where two share an arrow, the
    open one shows.
    """
    names, notes, paths = names or {}, notes or {}, list(paths)
    observed, highlighted = several(observed), several(highlighted)
    _check(parents, [*notes, *observed, *highlighted, *(v for path in paths for v in path.nodes)])
    labels = {v: names.get(v, v) for v in parents}
    boxes = {v: Box(_lines(labels[v]), _lines(notes[v]) if v in notes else []) for v in parents}
    # Past two dozen nodes no drawing suits a phone, so a larger graph widens as it deepens.
    width = max(WIDTH, WIDTH * sqrt(len(parents) / 12) if len(parents) > 24 else 0)
    plan = layout(parents, {v: box.width for v, box in boxes.items()}, width)
    spans = _spans(plan, boxes)
    depth = max(bottom for _, bottom in spans.values())
    alt = alt or _description(parents, labels, observed, paths)
    picture = Picture(alt, depth + MARGIN, plan.width)

    styles = {
        frozenset(ends): OPEN if path.open else BLOCKED
        for path in sorted(paths, key=lambda path: path.open)
        for ends in pairwise(path.nodes)
    }
    for arrow, points in _arrows(plan, boxes, spans).items():
        _draw_arrow(picture, points, styles.get(frozenset(arrow), ARROW))
    blocking = {j.node for path in paths for j in path.junctions if not j.open}
    for v, box in boxes.items():
        top, bottom = spans[v]
        style = PLAIN | (OBSERVED if v in observed else {})
        style |= HIGHLIGHTED if v in highlighted else {}
        _draw_box(picture, box, plan.x[v], spans[v], style)
        picture.places[v] = plan.x[v] - box.width / 2, top, box.width, bottom - top
        if v in blocking:
            edge = min(plan.x[v] + box.width / 2 + 4, plan.width - MARGIN)
            _draw_cross(picture, edge, sum(spans[v]) / 2)

    if observed:
        picture.legend(OBSERVED_KEY, line=False, **PLAIN | OBSERVED)
    if any(path.open for path in paths):
        picture.legend(OPEN_KEY, line=True, **OPEN)
    if blocking:
        picture.legend(BLOCKED_KEY, line=True, **BLOCKED)
    return picture


def _check(parents: Parents, mentioned: list[str]) -> None:
    if not parents:
        raise Refusal(EMPTY)
    NODES.check(len(parents))
    ARROWS.check(sum(map(len, parents.values())))
    for name in [*mentioned, *(parent for causes in parents.values() for parent in causes)]:
        if name not in parents:
            raise unknown_variable(name, parents)


def _description(
    parents: Parents, labels: Mapping[str, Label], observed: Iterable[str], paths: list[Path]
) -> Text:
    families = (
        joined([joined(labels[p] for p in causes), labels[v]] if causes else [labels[v]], " → ")
        for v, causes in parents.items()
    )
    marks = [(labels[v], OBSERVED_KEY) for v in observed] + [
        (joined((labels[v] for v in path.nodes), " – "), OPEN_KEY if path.open else BLOCKED_PATH)
        for path in paths
    ]
    said = (Text("{what} ({how})").format(what=what, how=how) for what, how in marks)
    return DESCRIPTION.format(parts=joined([*families, *said], " · "))


def _lines(label: Label) -> list[Text]:
    text = joined([label])
    word = max(map(width_of, f"{text.en} {text.fr}".split(" ")), default=0)
    return wrapped(label, max(LABEL_WIDTH, min(word, LONGEST_WORD)))


def _spans(plan: Layout, boxes: Mapping[str, Box]) -> dict[Stop, Point]:
    """The top and the bottom of each stop. Rows joined by slanted arrows stand further apart."""
    slant: dict[Stop, float] = defaultdict(float)
    for route in plan.routes.values():
        for upper, lower in pairwise(route):
            slant[upper] = max(slant[upper], abs(plan.x[upper] - plan.x[lower]))
    spans: dict[Stop, Point] = {}
    top: float = MARGIN
    for row in plan.rows:
        height = max((boxes[stop].height for stop in row if isinstance(stop, str)), default=0)
        spans |= dict.fromkeys(row, (top, top + height))
        top += height + max([ROW_GAP, *(slant[stop] / 3.5 for stop in row)])
    return spans


def _arrows(
    plan: Layout, boxes: Mapping[str, Box], spans: Mapping[Stop, Point]
) -> dict[Arrow, list[Point]]:
    """The points of each arrow. Those that share a side of a box are spread along it."""

    def ports(end: int, next_stop: int) -> dict[Arrow, float]:
        sides: dict[str, list[Arrow]] = defaultdict(list)
        for arrow in sorted(plan.routes, key=lambda a: plan.x[plan.routes[a][next_stop]]):
            sides[arrow[end]].append(arrow)
        return {
            arrow: plan.x[v] + (boxes[v].width - PADDING) * ((n + 0.5) / len(side) - 0.5)
            for v, side in sides.items()
            for n, arrow in enumerate(side)
        }

    exits, entries = ports(0, 1), ports(-1, -2)
    return {
        arrow: [
            (exits[arrow], spans[route[0]][1]),
            *((plan.x[lane], y) for lane in route[1:-1] for y in spans[lane]),
            (entries[arrow], spans[route[-1]][0] - 1),
        ]
        for arrow, route in plan.routes.items()
    }


def _draw_arrow(picture: Picture, points: list[Point], style: Style) -> None:
    (x0, y0), (x, y) = points[-2:]
    scale = (HEAD if style is ARROW else 1.3 * HEAD) / dist((x0, y0), (x, y))
    dx, dy = (x - x0) * scale, (y - y0) * scale
    picture.line([*points[:-1], (x - 0.9 * dx, y - 0.9 * dy)], **style)
    barbs = [(x - dx + side * dy, y - dy - side * dx) for side in (0.45, -0.45)]
    picture.polygon([(x, y), *barbs], fill=style["stroke"])


def _draw_box(picture: Picture, box: Box, x: float, span: Point, style: Style) -> None:
    top, bottom = span
    picture.rect(x - box.width / 2, top, box.width, bottom - top, rx=8, **style)
    y = (top + bottom - box.height + LINE) / 2 + PADDING
    for n, line in enumerate(box.name + box.note):
        italic = "italic" if n >= len(box.name) else None
        picture.text(x, y + n * LINE, line, font_style=italic)


def _draw_cross(picture: Picture, x: float, y: float) -> None:
    picture.circle(x, y, 7.5, fill=BLOCKED["stroke"])
    for side in (3, -3):
        picture.line([(x - 3, y - side), (x + 3, y + side)], stroke="#fff", stroke_width=2)
