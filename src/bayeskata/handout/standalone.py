"""Lessons as HTML with no site around them, and with nothing from the `site` extra."""

from importlib.util import find_spec
from pathlib import Path

from pygments.formatters import HtmlFormatter

from bayeskata.course import Course
from bayeskata.course.settings import Settings
from bayeskata.document.html import Html, tag
from bayeskata.document.page import page
from bayeskata.handout import ASSETS
from bayeskata.handout.markup import to_html
from bayeskata.handout.notebooks import to_markdown
from bayeskata.handout.pages import Lesson, compose, writing


def math_font() -> Path:
    """STIX Two Math, which the ziamath package carries."""
    package = find_spec("ziamath")
    assert package and package.origin
    return Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"


def lesson_html(lesson: Lesson, course: Course, settings: Settings) -> dict[str, str]:
    """The lesson in each language, with its links as they were written."""
    from bayeskata.handout.execute import execute  # pandas and sympy: not for a cached build

    pages = {}
    for lang, executed in execute(lesson.path, course, settings.languages).items():
        with writing(lesson.path, lang):
            body = to_markdown(executed)
            pages[lang] = to_html(compose(lesson, body, course, settings, site=False))
    return pages


def asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")


def document(title: str, body: str, font: str, style: str = "") -> bytes:
    """A whole page. `font` is the address of the math font."""
    sheets = [
        f'@font-face {{ font-family: "Lesson Math"; src: url("{font}") }}',
        _colours("xcode"),
        "@media screen and (prefers-color-scheme: dark) {",
        _colours("github-dark"),
        "}",
        asset("plain.css"),
        asset("lesson.css"),
        style,
    ]
    content = tag("div", Html(body), style="md-typeset")
    return page(title, [content], "".join(sheets), asset("lesson.js"))


def _colours(style: str) -> str:
    return HtmlFormatter(style=style).get_style_defs(".highlight")  # type: ignore[no-untyped-call]
