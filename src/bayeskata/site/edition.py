"""Every page of one edition of the course, in each of its languages, built or from the cache."""

import posixpath
import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from mkdocs.utils.meta import get_data

from bayeskata.course import Course
from bayeskata.course.settings import Settings
from bayeskata.handout.beside import collecting
from bayeskata.handout.cache import Cache, digest, files_in
from bayeskata.handout.links import anchors, page_name, relink
from bayeskata.handout.notebooks import to_download
from bayeskata.handout.pages import LESSONS, Lesson, compose, title_of, writing
from bayeskata.handout.source import read_text
from bayeskata.language import Refusal, Text, joined
from bayeskata.site import jupyter
from bayeskata.site.home import fill_home

LAST = 60

NO_TWIN = Text(
    "{path} has no translation: write {twin}.", "{path} n’est pas traduit : écrivez {twin}."
)
BAD_ORDER = Text("`order` must be a whole number", "`order` doit être un nombre entier")
DEAD_LINK = Text(
    "{path} ({lang}): dead link to {target}", "{path} ({lang}) : lien mort vers {target}"
)


@dataclass(frozen=True)
class Page:
    source: str  # under docs/
    name: str
    lang: str
    title: str
    html: str
    toc: list[Any]
    order: int = LAST
    notebook: str = ""

    @property
    def url(self) -> str:
        return f"{self.lang}/{self.name}.html"


@dataclass
class Edition:
    course: Course
    settings: Settings
    docs: Path
    lessons: list[Lesson]
    texts: list[str]  # the Markdown files under docs/
    cache: Cache
    render: Callable[[str], tuple[str, list[Any]]]
    beside: dict[str, bytes] = field(default_factory=dict)

    def pages(self) -> list[Page]:
        # Under `mkdocs serve`, an earlier build has imported each kata's mistakes and exercises.
        for module in [name for name in sys.modules if name.startswith("_kata_")]:
            del sys.modules[module]
        lessons = [page for lesson in self.lessons for page in self._lesson(lesson)]
        others = [self._text(source, lang, lessons) for source, lang in self._translations()]
        # By name, not title, so that both languages have the same order.
        return lessons + sorted(others, key=lambda page: (page.order, page.name))

    def linked(self, pages: list[Page], files: Collection[str]) -> list[Page]:
        """The pages with addresses that work on the site. Refuses any that leads nowhere."""
        targets = {(page.lang, page.name): anchors(page.html) for page in pages}
        left_out = {
            kata.folder.name for kata in self.course.katas if kata not in self.settings.katas
        }
        dead: list[Text] = []

        def resolve(page: Page, target: str, anchor: str) -> str | None:
            name = page_name(target)
            if name in left_out:
                return None
            found = targets.get((page.lang, name or ""))
            fragment = f"#{quote(anchor)}" * bool(anchor)
            if target not in files and (found is None or (anchor and anchor not in found)):
                place = {"path": self.docs / page.source, "lang": page.lang}
                dead.append(DEAD_LINK.format(**place, target=target + fragment))
            if name == page.name and anchor:
                return fragment
            url = target if target in files else f"{page.lang}/{name}.html"
            return quote(posixpath.relpath(url, posixpath.dirname(page.url))) + fragment

        pages = [replace(p, html=relink(p.html, p.source, partial(resolve, p))) for p in pages]
        if dead:
            raise Refusal(joined(dead, "\n"))
        return pages

    @cached_property
    def _shared(self) -> str:
        """All that any lesson may read: solutions, katas' titles, data files beside it."""
        lessons = {lesson.path for lesson in self.lessons}
        data = [path for path in files_in(self.docs / LESSONS) if path not in lessons]
        manifests = [kata.folder / "kata.toml" for kata in self.course.katas]
        return digest([*files_in(self.course.root / "solutions"), *manifests, *data])

    def _lesson(self, lesson: Lesson) -> list[Page]:
        own = files_in(lesson.kata.folder) if lesson.kata else []
        settings = replace(self.settings, released=())
        inputs = [lesson.path, *own, self._shared, settings, lesson.kata in self.settings.released]

        def build() -> list[Any]:
            with collecting() as files:
                pages = self._build_lesson(lesson)
            return [pages, {uri: data.decode("latin-1") for uri, data in files.items()}]

        pages, files = self.cache.get(f"lessons/{lesson.name}", inputs, build)
        self.beside |= {uri: text.encode("latin-1") for uri, text in files.items()}
        return [Page(**page) for page in pages]

    def _build_lesson(self, lesson: Lesson) -> list[dict[str, Any]]:
        from bayeskata import playground
        from bayeskata.handout.execute import execute  # pandas and sympy: not for a cached build

        source, pages = f"{LESSONS}/{lesson.path.name}", []
        for lang, executed in execute(lesson.path, self.course, self.settings.languages).items():
            with writing(lesson.path, lang):
                body = jupyter.convert(executed)
                in_browser = self.settings.browser and lesson.kata
                workbench = playground.section(in_browser, self.settings) if in_browser else ""
                markdown = compose(lesson, body, self.course, self.settings, True, workbench)
                html, toc = self.render(markdown)
                page = Page(source, lesson.name, lang, title_of(html), html, toc)
                pages.append(asdict(replace(page, notebook=to_download(executed, lang).decode())))
        return pages

    def _translations(self) -> Iterator[tuple[str, str]]:
        """The file for each page and language. A one-language course takes what it finds."""
        for name in dict.fromkeys(map(page_name, self.texts)):
            twins = {"en": f"{name}.md", "fr": f"{name}.fr.md"}
            present = [source for source in twins.values() if source in self.texts]
            for lang in self.settings.languages:
                if twins[lang] in present:
                    yield twins[lang], lang
                elif len(self.settings.languages) == 1:
                    yield present[0], lang
                else:
                    raise Refusal(NO_TWIN.format(path=self.docs / present[0], twin=twins[lang]))

    def _text(self, source: str, lang: str, lessons: list[Page]) -> Page:
        name = page_name(source) or source
        markdown, meta = get_data(read_text(self.docs / source))
        with writing(self.docs / source, lang):
            if name == "index":
                titles = {page.name: page.title for page in lessons if page.lang == lang}
                markdown = fill_home(markdown, self.settings, self.lessons, titles)
            if not isinstance(order := meta.get("order", LAST), int):
                raise Refusal(BAD_ORDER)
            html, toc = self.cache.get(f"{lang}/{name}", [markdown], partial(self.render, markdown))
            return Page(source, name, lang, title_of(html), html, toc, order)
