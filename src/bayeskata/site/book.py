"""An edition as one document to print: the instructor's own pages, then the lessons."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import get_files
from pypdf import PdfReader

from bayeskata.course import Course, built_in_course
from bayeskata.course.settings import Settings
from bayeskata.document.html import Html, tag
from bayeskata.handout import exercises, standalone
from bayeskata.handout.links import relink
from bayeskata.handout.markup import to_html
from bayeskata.handout.source import read_text
from bayeskata.language import Refusal, Text, language, located, speaking
from bayeskata.site import font
from bayeskata.site.edition import CACHE, Edition, Page
from bayeskata.site.navigation import MANUAL_FOLDER
from bayeskata.site.private import check_published
from bayeskata.views.pdf import print_page

CONTENTS = Text("Contents", "Sommaire")
WITH_ANSWERS = Text("With the answers", "Avec les corrigés")

SOURCES = re.compile(r"(?ms)^## Sources\n.*?(?=^## |\Z)")
STYLE = Path(__file__).with_name("print.css")


def write_pdfs(
    course: Course,
    settings: Settings,
    languages: Sequence[str],
    out: Path,
    answers: bool,
    browser: str,
) -> Iterator[Path]:
    """A PDF per language. Even with `answers`, a withheld solution stays out."""
    with TemporaryDirectory() as scratch:
        # The built-in course may lie where nothing can be written.
        installed = course == built_in_course() and not Path.cwd().is_relative_to(course.root)
        edition = _edition(course, settings, Path(scratch) if installed else course.root / CACHE)
        check_published(course, settings, edition.sources.published())
        pages = [page for page in edition.pages(MANUAL_FOLDER) if page.name != "index"]
    lessons = {lesson.name for lesson in edition.sources.lessons}
    pages.sort(key=lambda page: page.name in lessons)
    out.mkdir(parents=True, exist_ok=True)
    for lang in languages:
        book = Book([page for page in pages if page.lang == lang], edition, answers)
        pdf = out / f"handout-{lang}{'-answers' * answers}.pdf"
        with speaking(lang):
            chapters = book.chapters()
            # Only printing tells on which page each chapter starts.
            print_page(browser, book.html(chapters, {}), book.files, pdf)
            print_page(browser, book.html(chapters, _page_numbers(pdf)), book.files, pdf)
        yield pdf


def _edition(course: Course, settings: Settings, cache: Path) -> Edition:
    """As MkDocs sees it, so that a page kept out of the site is kept out of the PDF."""
    path = course.root / "mkdocs.yml"
    written = io.BytesIO(path.read_bytes() if path.exists() else b"site_name: bayeskata")
    try:
        config = load_config(written, config_file_path=str(path))
    except MkDocsException as error:
        raise Refusal(located(path, error)) from None
    return Edition(course, settings, config, get_files(config), cache)


def _page_numbers(pdf: Path) -> dict[str, int]:
    reader = PdfReader(pdf)
    return {
        name.lstrip("/"): 1 + (reader.get_destination_page_number(place) or 0)
        for name, place in reader.named_destinations.items()
    }


@dataclass
class Book:
    pages: list[Page]
    edition: Edition
    answers: bool
    files: dict[str, bytes | Path] = field(default_factory=lambda: {"math.ttf": font.whole()})

    def chapters(self) -> list[Html]:
        """It adds to `files` those that they refer to."""
        return [tag("article", self._content(page), id=self._id(page.name)) for page in self.pages]

    def html(self, chapters: Sequence[Html], page_numbers: Mapping[str, int]) -> bytes:
        """The document in the language in force."""
        style = STYLE.read_text("utf-8") + "".join(map(self._footer, self.pages))
        body = self._cover(page_numbers) + "".join(chapters)
        return standalone.document(str(self.edition.settings.title), body, "math.ttf", style)

    def _id(self, name: str | None) -> str | None:
        names = [page.name for page in self.pages]
        return f"chapter{names.index(name)}" if name in names else None

    def _content(self, page: Page) -> Html:
        content = BeautifulSoup(page.html, "html.parser")
        hidden = ", details.answer" * (not self.answers)
        for element in content.select(f"script, .screen-only{hidden}"):
            element.extract()
        for details in content.find_all("details"):
            details["open"] = ""
            if not self.answers and "question" in details.get_attribute_list("class"):
                summary = details.find_all("summary", limit=1)
                details.clear()
                details.extend(summary)
        for element in content.select("[id]:not(svg *)"):
            element["id"] = f"{self._id(page.name)}-{element['id']}"
        return Html(relink(str(content), page.source, self._resolve))

    def _resolve(self, target: str, anchor: str) -> str | None:
        if name := self.edition.sources.page_of(target):
            chapter = self._id(name)
            return chapter and "#" + "-".join(filter(None, [chapter, anchor]))
        provided = exercises.files(replace(self.edition.settings, katas=())) | self.edition.beside
        if target not in provided and target not in self.edition.sources.files:
            return None
        address = f"{len(self.files)}{Path(target).suffix}"
        self.files[address] = provided.get(target, self.edition.docs / target)
        return address

    def _footer(self, page: Page) -> str:
        name = self._id(page.name)
        title = "".join(f"\\{ord(letter):x} " for letter in page.title)
        return (
            f'#{name} {{ page: {name} }} @page {name} {{ @bottom-left {{ content: "{title}" }} }}'
        )

    def _cover(self, page_numbers: Mapping[str, int]) -> Html:
        settings, docs = self.edition.settings, self.edition.docs
        numbers = {kata.folder.name: kata.number for kata in settings.katas}
        rows = (
            tag(
                "li",
                tag("b", numbers.get(page.name, "")),
                tag("a", page.title, href=f"#{self._id(page.name)}"),
                tag("span", page_numbers.get(self._id(page.name) or "", "")),
            )
            for page in self.pages
        )
        homes = [docs / f"index.{language()}.md", docs / "index.md"]
        home = next((read_text(path) for path in homes if path.exists()), "")
        lines = [settings.instructor, self.answers and WITH_ANSWERS, settings.site_url]
        return tag(
            "article",
            tag("h1", settings.title),
            *(tag("p", line) for line in lines if line),
            tag("h2", CONTENTS),
            tag("ol", *rows),
            tag("footer", Html(to_html("".join(SOURCES.findall(home))))),
            style="cover",
        )
