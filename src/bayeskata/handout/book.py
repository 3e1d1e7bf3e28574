"""The lessons of an edition as one document to print."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path

from pypdf import PdfReader

from bayeskata.course import Course
from bayeskata.course.settings import Settings
from bayeskata.handout import exercises, standalone
from bayeskata.handout.links import page_name, relink
from bayeskata.handout.markup import to_html
from bayeskata.handout.pages import LESSONS, Lesson, find_lessons, title_of
from bayeskata.handout.source import read_text
from bayeskata.language import Text, language, speaking
from bayeskata.views.pdf import print_page

CONTENTS = Text("Contents", "Sommaire")
WITH_ANSWERS = Text("With the answers", "Avec les corrigés")

SOURCES = re.compile(r"(?ms)^## Sources\n.*?(?=^## |\Z)")
SCRIPT = re.compile(r"(?s)<script\b.*?</script>")
ANSWER = re.compile(r'(?s)<details class="[^"]*\banswer\b.*?</details>')
QUESTION = re.compile(r'(?s)(<details class="question".*?</summary>).*?(?=</details>)')


def write_pdfs(
    course: Course, settings: Settings, out: Path, answers: bool, browser: str
) -> Iterator[Path]:
    """A PDF per language. Even with `answers`, a withheld solution stays out."""
    docs = course.root / "docs"
    lessons = find_lessons(docs, course, settings)
    pages = {lesson: standalone.lesson_html(lesson, course, settings) for lesson in lessons}
    out.mkdir(parents=True, exist_ok=True)
    for lang in settings.languages:
        book = Book({lesson: pages[lesson][lang] for lesson in lessons}, docs, settings, answers)
        pdf = out / f"handout-{lang}{'-answers' * answers}.pdf"
        with speaking(lang):
            # Only printing tells on which page each lesson starts.
            print_page(browser, book.html({}), book.files, pdf)
            print_page(browser, book.html(_page_numbers(pdf)), book.files, pdf)
        yield pdf


def _page_numbers(pdf: Path) -> dict[str, int]:
    reader = PdfReader(pdf)
    return {
        name.lstrip("/"): 1 + (reader.get_destination_page_number(place) or 0)
        for name, place in reader.named_destinations.items()
    }


@dataclass
class Book:
    pages: dict[Lesson, str]
    docs: Path
    settings: Settings
    answers: bool
    files: dict[str, Path] = field(default_factory=lambda: {"math.ttf": standalone.math_font()})

    def html(self, page_numbers: Mapping[str, int]) -> bytes:
        """The document in the language in force. It adds to `files` those that it refers to."""
        body = self._cover(page_numbers) + "".join(map(self._chapter, self.pages))
        return standalone.document(
            str(self.settings.title), body, "math.ttf", standalone.asset("print.css")
        )

    def _chapter(self, lesson: Lesson) -> str:
        html = SCRIPT.sub("", self.pages[lesson])
        if not self.answers:
            html = QUESTION.sub(r"\1", ANSWER.sub("", html))
        html = html.replace("<details", "<details open")
        html = re.sub(r'<\w[^<>]* id="', lambda start: f"{start[0]}{lesson.name}-", html)
        html = relink(html, f"{LESSONS}/{lesson.path.name}", self._resolve)
        name = f"lesson{list(self.pages).index(lesson)}"
        title = "".join(f"\\{ord(letter):x} " for letter in title_of(html))
        footer = f'<style>@page {name} {{ @bottom-left {{ content: "{title}" }} }}</style>'
        return f'<article id="{lesson.name}" style="page: {name}">{footer}{html}</article>'

    def _resolve(self, target: str, anchor: str) -> str | None:
        if name := page_name(target):
            here = any(name == lesson.name for lesson in self.pages)
            return "#" + "-".join(filter(None, [name, anchor])) if here else None
        provided = exercises.files(replace(self.settings, katas=()))
        path = provided.get(target, self.docs / target)
        if not (isinstance(path, Path) and path.is_file()):
            return None
        self.files[address := target.replace("/", "-")] = path
        return address

    def _cover(self, page_numbers: Mapping[str, int]) -> str:
        rows = "".join(
            f"<li><b>{lesson.kata.number if lesson.kata else ''}</b>"
            f'<a href="#{lesson.name}">{escape(title_of(html))}</a>'
            f"<span>{page_numbers.get(lesson.name, '')}</span></li>"
            for lesson, html in self.pages.items()
        )
        homes = [self.docs / f"index.{language()}.md", self.docs / "index.md"]
        home = next((read_text(path) for path in homes if path.exists()), "")
        lines = [self.settings.instructor, self.answers and WITH_ANSWERS, self.settings.site_url]
        return (
            f'<article class="cover"><h1>{escape(str(self.settings.title))}</h1>'
            f"{''.join(f'<p>{escape(str(line))}</p>' for line in lines if line)}"
            f"<h2>{CONTENTS}</h2><ol>{rows}</ol>"
            f"<footer>{to_html(''.join(SOURCES.findall(home)))}</footer></article>"
        )
