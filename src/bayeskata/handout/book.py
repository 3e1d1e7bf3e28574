"""The lessons of an edition as one document to print."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from pathlib import Path

from bayeskata.course import Course
from bayeskata.course.settings import Settings
from bayeskata.handout import chrome, standalone
from bayeskata.handout.links import page_name, relink
from bayeskata.handout.markup import to_html
from bayeskata.handout.pages import LESSONS, Lesson, addition, find_lessons, title_of
from bayeskata.handout.source import read_text
from bayeskata.language import Text, language, speaking

CONTENTS = Text("Contents", "Sommaire")
WITH_ANSWERS = Text("With the answers", "Avec les corrigés")
# The credits close the home page. No answer holds a folded block of its own.
SOURCES = re.compile(r"^## Sources\n.*?(?=^## |\Z)", re.DOTALL | re.MULTILINE)
ANSWER = re.compile(r'<details class="[^"]*\banswer\b.*?</details>', re.DOTALL)
QUESTION = re.compile(
    r'(<details class="question"[^>]*>\s*<summary>.*?</summary>).*?(?=</details>)', re.DOTALL
)
SCRIPT = re.compile(r"<script\b.*?</script>", re.DOTALL)


def write_pdfs(
    course: Course, settings: Settings, out: Path, answers: bool, browser: str
) -> Iterator[Path]:
    """A PDF per language. Even with `answers`, a withheld solution stays out."""
    docs = course.root / "docs"
    lessons = find_lessons(docs, course, settings)
    pages = {lesson: standalone.lesson_html(lesson, course, settings) for lesson in lessons}
    out.mkdir(parents=True, exist_ok=True)
    for lang in settings.languages:
        with speaking(lang):
            html, files = book(
                {lesson: pages[lesson][lang] for lesson in lessons}, docs, settings, answers
            )
        pdf = out / f"handout-{lang}{'-answers' * answers}.pdf"
        chrome.print_page(browser, html, files, pdf)
        yield pdf


def book(
    pages: dict[Lesson, str], docs: Path, settings: Settings, answers: bool
) -> tuple[str, dict[str, Path]]:
    """The document in the language in force, and the files that it refers to."""
    names = {lesson.name for lesson in pages}
    files = {"math.ttf": standalone.math_font()}
    provided = addition("exercises").files(replace(settings, katas=()))

    def resolve(target: str, anchor: str) -> str | None:
        if name := page_name(target):
            return f"#{name}{f'-{anchor}' * bool(anchor)}" if name in names else None
        path = provided.get(target, docs / target)
        if not (isinstance(path, Path) and path.is_file()):
            return None
        files[address := target.replace("/", "-")] = path
        return address

    chapters = [_cover(pages, docs, settings, answers)]
    for lesson, html in pages.items():
        html = SCRIPT.sub("", html if answers else QUESTION.sub(r"\1", ANSWER.sub("", html)))
        html = re.sub(r'(<\w[^<>]* id=")', rf"\g<1>{lesson.name}-", html).replace(
            "<details", "<details open"
        )
        html = relink(html, f"{LESSONS}/{lesson.path.name}", resolve)
        chapters.append(f'<article id="{lesson.name}">{html}</article>')
    style = standalone.asset("print.css")
    return standalone.document(str(settings.title), "".join(chapters), "math.ttf", style), files


def _cover(pages: dict[Lesson, str], docs: Path, settings: Settings, answers: bool) -> str:
    rows = "".join(
        f"<li><b>{lesson.kata.number if lesson.kata else ''}</b>"
        f'<a href="#{lesson.name}">{escape(title_of(html))}</a></li>'
        for lesson, html in pages.items()
    )
    homes = [docs / f"index.{language()}.md", docs / "index.md"]
    home = next((read_text(path) for path in homes if path.exists()), "")
    lines = filter(None, [settings.instructor, WITH_ANSWERS if answers else "", settings.site_url])
    return (
        f'<article class="cover"><h1>{escape(str(settings.title))}</h1>'
        f"{''.join(f'<p>{escape(str(line))}</p>' for line in lines)}"
        f"<h2>{CONTENTS}</h2><ol>{rows}</ol>"
        f"<footer>{to_html(''.join(SOURCES.findall(home)))}</footer></article>"
    )
