"""One navigation per language, in a build that holds them all."""

from collections.abc import Sequence
from html import escape
from typing import Any

from mkdocs.structure.nav import Navigation, Section

from bayeskata.handout.pages import Lesson
from bayeskata.language import Text
from bayeskata.site.edition import Page

MANUAL_FOLDER = "manual/"

HOME = Text("Home", "Accueil")
LESSONS = Text("Lessons", "Leçons")
MANUAL = Text("Manual", "Manuel")


def source_uri(page: Page) -> str:
    return f"{page.lang}/{page.name}.md"


def outline(pages: Sequence[Page], lessons: Sequence[Lesson], lang: str) -> list[Any]:
    """MkDocs' `nav` setting for one language."""
    numbers = {lesson.name: f"{lesson.kata.number}. " if lesson.kata else "" for lesson in lessons}
    top: list[Any] = []
    sections: dict[Text, list[Any]] = {LESSONS: [], MANUAL: []}
    for page in (page for page in pages if page.lang == lang):
        entry = {numbers.get(page.name, "") + escape(page.title): source_uri(page)}
        if page.name == "index":
            top.insert(0, {HOME[lang]: source_uri(page)})
        elif page.name in numbers:
            sections[LESSONS].append(entry)
        else:
            (sections[MANUAL] if page.name.startswith(MANUAL_FOLDER) else top).append(entry)
    return top + [{title[lang]: entries} for title, entries in sections.items() if entries]


def split(whole: Navigation) -> dict[str, Navigation]:
    """The navigation of each language, from one whose sections are the languages."""
    parts = {}
    for section in whole.items:
        assert isinstance(section, Section)
        pages = [page for page in whole.pages if page.url.startswith(f"{section.title}/")]
        pages[0].previous_page = pages[-1].next_page = None
        for item in section.children:
            item.parent = None
        parts[section.title] = Navigation(section.children, pages)
        parts[section.title].homepage = pages[0]
    return parts
