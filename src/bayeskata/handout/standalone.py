"""Lessons as HTML with no site around them, and with nothing from the `site` extra."""

from importlib.util import find_spec
from pathlib import Path

from pygments.formatters import HtmlFormatter

from bayeskata.course import Course, built_in_course
from bayeskata.course.settings import Settings
from bayeskata.document.html import Html, tag
from bayeskata.document.page import page
from bayeskata.handout import ASSETS
from bayeskata.handout.markup import to_html
from bayeskata.handout.notebooks import to_markdown
from bayeskata.handout.pages import Lesson, compose, run_lesson, writing

FONT = "math.woff2"


def math_font() -> Path | None:
    """STIX Two Math, which the `site` extra brings, and so does the package that a site offers."""
    if (package := find_spec("ziamath")) and package.origin:
        return Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"
    return path if (path := built_in_course().root / FONT).exists() else None


def lesson_html(lesson: Lesson, course: Course, settings: Settings) -> dict[str, str]:
    """The lesson in each language, with its links as they were written."""
    pages = {}
    for lang, executed in run_lesson(lesson, course, settings).items():
        with writing(lesson.path, lang):
            pages[lang] = to_html(compose(lesson, to_markdown(executed), course, settings))
    return pages


def asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")


def document(title: str, body: str, font: str | None, style: str = "") -> bytes:
    """A whole page. `font` is the address of the math font; without it, the system's serves."""
    sheets = [
        f'@font-face {{ font-family: "Lesson Math"; src: url("{font}") }}' * bool(font),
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
