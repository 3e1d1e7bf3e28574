"""Every page of one edition of the course, in each of its languages, built or from the cache."""

import posixpath
import sys
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.utils.meta import get_data

from bayeskata.course import Course, built_in_course
from bayeskata.course.settings import Settings
from bayeskata.document.markdown import literal
from bayeskata.handout import markup
from bayeskata.handout.beside import collecting
from bayeskata.handout.cache import Cache, decoded, encoded, files_in
from bayeskata.handout.kata_section import PYTHON_PAGE
from bayeskata.handout.links import anchors, page_name, relink
from bayeskata.handout.notebooks import packed, to_download, to_markdown
from bayeskata.handout.pages import (
    LESSONS,
    Lesson,
    compose,
    link_row,
    run_lesson,
    title_of,
    writing,
)
from bayeskata.handout.source import read_text
from bayeskata.language import Refusal, Text, joined
from bayeskata.site.home import fill_home
from bayeskata.site.sources import Sources, in_language

CACHE = ".cache/bayeskata"
LAST = 60
LARGE = 1_000_000
CONTENT = "<div>notebook</div>"
HOW_TO_OPEN = "manual/notebooks"

NOTEBOOK = Text("Download the notebook", "Télécharger le notebook")
HOW = Text("how to open it", "comment l’ouvrir")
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

    @property
    def url(self) -> str:
        return f"{self.lang}/{self.name}.html"


Built = tuple[list[Page], dict[str, bytes]]  # with the notebooks to download


class Edition:
    def __init__(
        self, course: Course, settings: Settings, config: MkDocsConfig, files: Files, cache: Path
    ) -> None:
        self.course, self.settings, self.docs = course, settings, Path(config.docs_dir)
        self.sources = Sources(course, settings, config, files)
        extensions = [name for name in config.markdown_extensions if name != "fenced_code"]
        self.render = partial(markup.render, extensions=extensions, options=config.mdx_configs)
        self.cache = Cache(cache, self.render.keywords)
        self.beside: dict[str, bytes | Path] = {}  # what the pages built so far need published

    def pages(self, *aside: str) -> list[Page]:
        """The lessons, then the other pages but those in the folders set `aside`."""
        # Under `mkdocs serve`, an earlier build has imported each kata's mistakes and exercises.
        for module in [name for name in sys.modules if name.startswith("_kata_")]:
            del sys.modules[module]
        lessons = [page for lesson in self.sources.lessons for page in self._lesson(lesson)]
        texts = [(s, lang) for s, lang in self.sources.translations() if not s.startswith(aside)]
        others = [self._text(source, lang, lessons) for source, lang in texts]
        for name, twins in self.sources.notebooks.items():
            if not name.startswith(aside) and all(page.source not in twins for page in lessons):
                others += self._notebook(name, twins, None)
        # By name, not title, so that both languages have the same order.
        return lessons + sorted(others, key=lambda page: (page.order, page.name))

    def linked(self, pages: list[Page], files: Collection[str]) -> list[Page]:
        """The pages with addresses that work on the site. Refuses any that leads nowhere."""
        targets = {(page.lang, page.name): anchors(page.html) for page in pages}
        katas = {kata.name for kata in self.course.katas}
        original = built_in_course().root / "docs"
        built_in = {path.relative_to(original).as_posix() for path in files_in(original)}
        dead: list[Text] = []

        def resolve(page: Page, target: str, anchor: str) -> str | None:
            name = self.sources.page_of(target)
            found = targets.get((page.lang, name or ""))
            is_missing = name and found is None and target not in files
            # A kata that is left out, or a page that came with the course and was deleted.
            if is_missing and (self.sources.kata_of(target) in katas or target in built_in):
                return None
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
        """All that any lesson may read: solutions, titles, the Python page, files beside it."""
        lessons = {x.path for x in self.sources.lessons if x.path.name != PYTHON_PAGE}
        beside = files_in(self.docs / LESSONS)
        data = [path for path in beside if path not in lessons and path.suffix != ".ipynb"]
        titles = [(kata, kata.manifest) for kata in self.course.katas]
        return self.cache.key([*files_in(self.course.root / "solutions"), *titles, *data])

    def _cached(
        self, name: str, lesson: Lesson | None, inputs: list[object], build: Callable[[], Built]
    ) -> list[Page]:
        def stored() -> list[Any]:
            with collecting() as files:
                pages, notebooks = build()
            return [list(map(asdict, pages)), encoded(files | notebooks)]

        kata = lesson.kata if lesson else None
        # Releasing a solution, or a kata's mistakes, changes its own lesson alone.
        settings = replace(self.settings, released=(), diagnosed=())
        inputs += [*(files_in(kata.folder) if kata else ()), kata in self.settings.released]
        inputs += [kata in self.settings.diagnosed]
        names = [each.name for each in self.sources.lessons]
        inputs += [lesson, names, settings, self._shared, self._help]
        pages, files = self.cache.get(f"pages/{name}", inputs, stored)
        self.beside |= decoded(files)
        return [Page(**page) for page in pages]

    def _lesson(self, lesson: Lesson) -> list[Page]:
        source = self.sources.uri(lesson.path)
        for twins in self.sources.notebooks.values():
            if source in twins:
                return self._notebook(lesson.name, twins, lesson)

        def build() -> Built:
            pages, notebooks = [], {}
            for lang, executed in run_lesson(lesson, self.course, self.settings).items():
                with writing(lesson.path, lang):
                    uri = _notebook_uri(lesson.name, lang)
                    if lesson.path.exists():
                        notebooks[uri] = to_download(executed, lang, carried)
                    links = [self._offer(uri, "../")] * (uri in notebooks)
                    html, toc = self.render(self._compose(lesson, to_markdown(executed), links))
                    pages.append(Page(source, lesson.name, lang, title_of(html), html, toc))
            return pages, notebooks

        carried = self.sources.carried(lesson.path)
        read = filter(Path.exists, [lesson.path, *self.sources.named(lesson.path).values()])
        return self._cached(lesson.name, lesson, [*read, carried], build)

    def _notebook(self, name: str, twins: list[str], lesson: Lesson | None) -> list[Page]:
        """One that has no translation is shown as it is in both languages, and run once."""
        from bayeskata.site import jupyter

        sources = {lang: in_language(twins, lang) or twins[0] for lang in self.settings.languages}

        def build() -> Built:
            pages, notebooks, done = [], {}, {}
            for lang, source in sources.items():
                path, root = self.docs / source, "../" * source.count("/")
                with writing(path, lang):
                    notebook, uri = jupyter.read_notebook(path), _notebook_uri(name, lang)
                    if source not in done:
                        done[source] = jupyter.convert(path, notebook, self.sources.jupyter, root)
                    if not jupyter.hides_something(self.sources.jupyter):
                        notebooks[uri] = packed(notebook, self.sources.carried(path))
                    links = [self._offer(uri, root)] * (uri in notebooks)
                    title = f"# {literal(done[source].title)}"
                    html, toc = self.render(
                        self._compose(lesson, f"{title}\n\n{CONTENT}", links)
                        if lesson
                        else "\n\n".join([title, link_row(links), CONTENT])
                    )
                    toc[0]["children"][:0] = done[source].toc
                    html = html.replace(CONTENT, done[source].html, 1)
                    order = _order(notebook["metadata"])
                    pages.append(Page(source, name, lang, title_of(html), html, toc, order))
            return pages, notebooks

        paths = [self.docs / source for source in twins]
        named = [file for path in paths for file in self.sources.named(path).values()]
        carried = list(map(self.sources.carried, paths))
        inputs = [*paths, *named, carried, self._data, self.sources.jupyter]
        return self._cached(name, lesson, inputs, build)

    @cached_property
    def _data(self) -> str:
        """All that a notebook may read under docs/. A large file counts by its date."""
        lessons = {lesson.path for lesson in self.sources.lessons}
        paths = (path for path in files_in(self.docs) if path.suffix not in (".md", ".ipynb"))
        stats = {path: path.stat() for path in paths if path not in lessons}
        return self.cache.key(p if s.st_size < LARGE else s.st_mtime for p, s in stats.items())

    def _compose(self, lesson: Lesson, body: str, links: list[str]) -> str:
        from bayeskata import playground

        in_browser = self.settings.browser and lesson.kata
        workbench = playground.section(in_browser, self.settings) if in_browser else ""
        return compose(lesson, body, self.course, self.settings, links, workbench)

    @cached_property
    def _help(self) -> str | None:
        return next(
            (source for source in self.sources.files if page_name(source) == HOW_TO_OPEN), None
        )

    def _offer(self, uri: str, root: str) -> str:
        download = f"[{NOTEBOOK}]({root}{quote(uri)}){{download=''}}"
        return (
            f"{download} ([{HOW}]({root}{self._help}))"
            if self._help and HOW_TO_OPEN not in uri
            else download
        )

    def _text(self, source: str, lang: str, lessons: list[Page]) -> Page:
        name = page_name(source) or source
        markdown, meta = get_data(read_text(self.docs / source))
        with writing(self.docs / source, lang):
            if name == "index":
                titles = {page.name: page.title for page in lessons if page.lang == lang}
                markdown = fill_home(markdown, self.settings, self.sources.lessons, titles)
            html, toc = self.cache.get(f"{lang}/{name}", [markdown], partial(self.render, markdown))
            return Page(source, name, lang, title_of(html), html, toc, _order(meta))


def _order(meta: Mapping[str, Any]) -> int:
    if not isinstance(order := meta.get("order", LAST), int):
        raise Refusal(BAD_ORDER)
    return order


def _notebook_uri(name: str, lang: str) -> str:
    return f"downloads/{name}.{lang}.ipynb"
