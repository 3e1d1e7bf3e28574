"""The canvas under every picture: a few shapes, bilingual text and a legend.

A picture has no background, no style sheet and no ids. It takes the colour of the text around it,
so it reads in light and dark, and any number of them can share a page.
"""

import re
import textwrap
from collections.abc import Iterable
from html import escape

from bayeskata.language import LANGUAGES, Text, joined

Label = str | Text
Point = tuple[float, float]

WIDTH = 360  # a phone's: what reads at this scale reads everywhere
FONT = 13
LINE = 16
INK = "currentColor"
GREY = "#8a8f98"
# Okabe and Ito's colour-blind-safe hues, at a lightness that stands out from white and from black.
COLOURS = ("#2b83c6", "#d55e00", "#009e73", "#b8679f", "#b08800", GREY)

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def colour(rank: int) -> str:
    return COLOURS[rank % len(COLOURS)]


def width_of(label: object, size: float = FONT) -> float:
    """Room enough for the label in either language, so that both share one layout."""
    text = joined([label])
    return 0.57 * size * max(len(text[lang]) for lang in LANGUAGES)


def wrapped(label: object, width: float, size: float = FONT) -> list[Text]:
    """The label cut into lines that fit `width`."""
    text, columns = joined([label]), max(1, int(width / width_of("x", size) + 1e-9))
    en, fr = (textwrap.wrap(text[lang], columns) for lang in LANGUAGES)
    count = max(len(en), len(fr), 1)
    # A space, since an empty side of a Text would fall back on the other language.
    en, fr = (lines + [" "] * (count - len(lines)) for lines in (en, fr))
    return [Text(*sides) for sides in zip(en, fr, strict=True)]


class Picture:
    """A drawing, with y running downwards. Keywords are SVG attributes: `stroke_width=2`."""

    def __init__(self, alt: Label, height: float, width: float = WIDTH) -> None:
        if not str(alt).strip():
            raise ValueError("a picture needs alt text: say what it shows")
        self.alt, self.width, self.height = alt, width, height
        # Where a reader may tap each thing that is drawn: left, top, width and height.
        self.places: dict[object, tuple[float, float, float, float]] = {}
        self._parts: list[Label] = []
        self._legend_end: float | None = None

    def add(self, tag: str, content: object = "", **attributes: object) -> None:
        """Any SVG element. Its content and its attributes are escaped."""
        written = "".join(
            f' {name.replace("_", "-")}="{_written(value)}"'
            for name, value in attributes.items()
            if value is not None
        )
        if content == "":
            self._parts.append(f"<{tag}{written}/>")
        else:
            text = joined([content])
            self._parts.append(
                Text(*(f"<{tag}{written}>{_written(text[lang])}</{tag}>" for lang in LANGUAGES))
            )

    def rect(self, x: float, y: float, width: float, height: float, **style: object) -> None:
        self.add("rect", x=x, y=y, width=width, height=height, **style)

    def circle(self, x: float, y: float, radius: float, **style: object) -> None:
        self.add("circle", cx=x, cy=y, r=radius, **style)

    def line(self, points: Iterable[Point], **style: object) -> None:
        self.add("path", d=outline(points), **{"fill": "none", "stroke": INK} | style)

    def polygon(self, points: Iterable[Point], **style: object) -> None:
        self.add("path", d=outline(points) + "z", **style)

    def text(
        self, x: float, y: float, label: object, anchor: str = "middle", **style: object
    ) -> None:
        """One line of text, centred on the height `y`. `anchor` is start, middle or end."""
        self.add("text", label, x=x, y=y, dy=".35em", text_anchor=anchor, **style)

    def legend(self, label: object, *, line: bool = False, **style: object) -> None:
        """One more entry under the picture, which grows: a square, or with `line` a stroke."""
        lines = wrapped(label, self.width - 28)
        needed = 24 + max(map(width_of, lines))
        x = self._legend_end
        if x is None or x + needed > self.width:
            x = 2
            self.height += LINE + 4
        y = self.height - LINE / 2
        if line:
            self.line([(x, y), (x + 18, y)], **{"stroke": style.pop("fill", INK)} | style)
        else:
            self.rect(x + 6, y - 6, 12, 12, **style)
        for n, words in enumerate(lines):
            self.text(x + 23, y + n * LINE, words, "start")
        self.height += LINE * (len(lines) - 1)
        self._legend_end = x + needed + 6 if len(lines) == 1 else None

    def svg(self) -> str:
        """The picture on one line, in the language in force."""
        width, height = _written(self.width), _written(self.height)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="picture" role="img" '
            f'aria-label="{_written(self.alt)}" viewBox="0 0 {width} {height}" '
            f'width="{self.width * 1.25:.0f}" height="{self.height * 1.25:.0f}" '
            f'style="max-width:100%;height:auto" font-family="system-ui,sans-serif" '
            f'font-size="{FONT}" fill="{INK}">{"".join(map(str, self._parts))}</svg>'
        )

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return str(self.alt)


def outline(points: Iterable[Point]) -> str:
    """The `d` of a path through the points."""
    return "M" + " ".join(f"{_written(float(x))},{_written(float(y))}" for x, y in points)


def _written(value: object) -> str:
    if isinstance(value, float):
        # Opacities need two decimals; a tenth of a unit is finer than a screen shows.
        return f"{round(value, 2 if abs(value) < 10 else 1):g}"
    return escape(_NOT_XML.sub(" ", str(value)))
