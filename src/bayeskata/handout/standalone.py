"""Lessons as one HTML file that needs no site around it."""

from html import escape
from importlib.util import find_spec
from pathlib import Path

from pygments.formatters import HtmlFormatter

from bayeskata.handout import THEME
from bayeskata.language import language


def math_font() -> Path:
    """STIX Two Math, which the ziamath package carries."""
    package = find_spec("ziamath")
    assert package and package.origin
    return Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"


def font_face(url: str) -> str:
    return f'@font-face {{ font-family: "Lesson Math"; src: url("{url}"); font-display: swap }}\n'


def document(title: str, body: str, style: str = "", script: bool = True) -> str:
    sheets = [
        font_face(math_font().as_uri()),
        HtmlFormatter(style="xcode").get_style_defs(".highlight"),
        "@media screen and (prefers-color-scheme: dark) {",
        HtmlFormatter(style="github-dark").get_style_defs(".highlight"),
        "}",
        *((THEME / "assets" / name).read_text("utf-8") for name in ("plain.css", "lesson.css")),
        style,
    ]
    code = (THEME / "assets" / "lesson.js").read_text("utf-8") if script else ""
    return (
        f'<!doctype html>\n<html lang="{language()}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width,initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{''.join(sheets)}</style>\n"
        f'<main class="md-typeset">\n{body}\n</main>\n<script>{code}</script>\n</html>\n'
    )
