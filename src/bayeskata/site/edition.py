"""Every page of one edition of the course, in each of its languages, built or from the cache."""

import posixpath
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from os.path import isfile
from pathlib import Path
from typing import Any
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.utils.meta import get_data

from bayeskata.course import Course, built_in_course
from bayeskata.course.settings import Settings
from bayeskata.document.markdown import literal
from bayeskata.handout import markup
from bayeskata.handout.beside import collecting
from bayeskata.handout.cache import Cache, decoded, encoded, files_in
from bayeskata.handout.links import anchors, page_name, relink
from bayeskata.handout.notebooks import named_files, packed, to_download, to_markdown, unnumbered
from bayeskata.handout.pages import (
    LESSONS,
    Lesson,
    compose,
    find_lessons,
    link_row,
    run_lesson,
    title_of,
    writing,
)
from bayeskata.handout.source import read_text
from bayeskata.language import Refusal, Text, joined
from bayeskata.site.home import fill_home

CACHE = ".cache/bayeskata"
LAST = 60
TWIN_NOTEBOOK = "-notebook"  # ends the name of its page, if a lesson or a text has the same
NETWORKS = {".toml", ".bif", ".bifxml", ".xmlbif", ".net", ".xdsl"}
CONTENT = "<div>notebook</div>"
HOW_TO_OPEN = "manual/notebooks"

NOTEBOOK = Text("Download the notebook", "Télécharger le notebook")
HOW = Text("how to open it", "comment l’ouvrir")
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

    @property
    def url(self) -> str:
        return f"{self.lang}/{self.name}.html"


Built = tuple[list[Page], dict[str, bytes]]  # with the notebooks to download


class Edition:
    def __init__(
        self, course: Course, settings: Settings, config: MkDocsConfig, files: Files, cache: Path
    ) -> None:
        self.course, self.settings, self.docs = course, settings, Path(config.docs_dir)
        extensions = [name for name in config.markdown_extensions if name != "fenced_code"]
        self.render = partial(markup.render, extensions=extensions, options=config.mdx_configs)
        self.cache = Cache(cache, self.render.keywords)
        plugin = config.plugins.get("mkdocs-jupyter")
        self.jupyter: dict[str, Any] = dict(plugin.config) if plugin else {}
        self.sources = [f.src_uri for f in files if f.src_dir == config.docs_dir and is_kept(f)]
        self.texts = [f.src_uri for f in files.documentation_pages() if f.src_uri in self.sources]
        self.beside: dict[str, bytes | Path] = {}  # what the pages built so far need published

    @cached_property
    def notebooks(self) -> dict[str, list[str]]:
        """The instructor's notebooks, each with its translation, by the name of their page."""
        taken = {page_name(source) for source in self.sources if source.endswith((".md", ".py"))}
        left_out = {kata.name for kata in self.course.katas if kata not in self.settings.katas}
        found: dict[str, list[str]] = {}
        for source in self.sources:
            name, path = page_name(source) or "", self.docs / source
            if path.suffix != ".ipynb" or any(map(path.match, self.jupyter.get("ignore", []))):
                continue
            if not (path.parent == self.docs / LESSONS and unnumbered(name) in left_out):
                found.setdefault(name + TWIN_NOTEBOOK * (name in taken), []).append(source)
        return found

    @cached_property
    def lessons(self) -> list[Lesson]:
        paths = {name: self.docs / sources[0] for name, sources in self.notebooks.items()}
        among = {name: path for name, path in paths.items() if path.parent == self.docs / LESSONS}
        return find_lessons(self.docs, self.course, self.settings, among)

    def published_sources(self) -> Iterator[Path]:
        """All that the pages are made from, and that their notebooks carry."""
        yield from (self.docs / source for source in self.texts)
        notebooks = (self.docs / source for twins in self.notebooks.values() for source in twins)
        for path in filter(Path.exists, {*notebooks, *(lesson.path for lesson in self.lessons)}):
            yield from (path, *self._carried(path).values())

    def pages(self, *aside: str) -> list[Page]:
        """The lessons, then the other pages but those in the folders set `aside`."""
        # Under `mkdocs serve`, an earlier build has imported each kata's mistakes and exercises.
        for module in [name for name in sys.modules if name.startswith("_kata_")]:
            del sys.modules[module]
        lessons = [page for lesson in self.lessons for page in self._lesson(lesson)]
        texts = [(s, lang) for s, lang in self._translations() if not s.startswith(aside)]
        others = [self._text(source, lang, lessons) for source, lang in texts]
        for name, twins in self.notebooks.items():
            if not name.startswith(aside) and all(page.source not in twins for page in lessons):
                others += self._notebook(name, twins, None)
        # By name, not title, so that both languages have the same order.
        return lessons + sorted(others, key=lambda page: (page.order, page.name))

    def page_of(self, target: str) -> str | None:
        """The name of the page that a link to this file under docs/ leads to."""
        if target in self._names:
            return self._names[target]
        kata = self._kata_of(target)
        return next(
            (k.folder.name for k in self.settings.katas if k.name == kata), page_name(target)
        )

    def linked(self, pages: list[Page], files: Collection[str]) -> list[Page]:
        """The pages with addresses that work on the site. Refuses any that leads nowhere."""
        targets = {(page.lang, page.name): anchors(page.html) for page in pages}
        katas = {kata.name for kata in self.course.katas}
        built_in = built_in_course().root / "docs"
        dead: list[Text] = []

        def resolve(page: Page, target: str, anchor: str) -> str | None:
            name = self.page_of(target)
            found = targets.get((page.lang, name or ""))
            is_missing = name and found is None and target not in files
            # A kata that is left out, or a page that came with the course and was deleted.
            if is_missing and (self._kata_of(target) in katas or isfile(built_in / target)):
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
    def _names(self) -> dict[str, str]:
        """The pages that may not be named after their source."""
        lessons = {self._source(lesson.path): lesson.name for lesson in self.lessons}
        return {
            source: lessons.get(twins[0], name)
            for name, twins in self.notebooks.items()
            for source in twins
        } | lessons

    def _kata_of(self, target: str) -> str | None:
        in_lessons = posixpath.dirname(target) == LESSONS and target.endswith((".py", ".ipynb"))
        return unnumbered(page_name(target) or "") if in_lessons else None

    def _source(self, path: Path) -> str:
        return path.relative_to(self.docs).as_posix()

    def _named(self, path: Path) -> dict[str, Path]:
        """The files that a lesson or a notebook names."""
        code = path.read_text("utf-8", "replace").replace('\\"', '"') if path.exists() else ""
        return named_files(code, path.parent, *[self.course.root] * (path.suffix == ".py"))

    def _carried(self, path: Path) -> dict[str, Path]:
        """Of those, its download takes the networks, and what lies under docs/ for all to see."""
        public = {(self.docs / name).resolve() for name in self.sources if not page_name(name)}
        return {
            written: file
            for written, file in self._named(path).items()
            if file.resolve() in public or NETWORKS.intersection(file.suffixes)
        }

    @cached_property
    def _shared(self) -> str:
        """All that any lesson may read: solutions, katas' titles, data files beside it."""
        lessons = {lesson.path for lesson in self.lessons}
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
        # Releasing a solution changes its own lesson alone.
        settings = replace(self.settings, released=(), diagnosed=())
        inputs += [*(files_in(kata.folder) if kata else ()), kata in self.settings.released]
        inputs += [lesson, settings, self._shared, self._help, [x.name for x in self.lessons]]
        pages, files = self.cache.get(f"pages/{name}", inputs, stored)
        self.beside |= decoded(files)
        return [Page(**page) for page in pages]

    def _lesson(self, lesson: Lesson) -> list[Page]:
        source = self._source(lesson.path)
        if twins := next((twins for twins in self.notebooks.values() if source in twins), None):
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

        carried = self._carried(lesson.path)
        read = [*filter(Path.exists, [lesson.path]), *self._named(lesson.path).values(), carried]
        return self._cached(lesson.name, lesson, read, build)

    def _notebook(self, name: str, twins: list[str], lesson: Lesson | None) -> list[Page]:
        """One that has no translation is shown as it is in both languages, and run once."""
        from bayeskata.site import jupyter

        sources = {lang: _twin(twins, lang) or twins[0] for lang in self.settings.languages}

        def build() -> Built:
            pages, notebooks, done = [], {}, {}
            for lang, source in sources.items():
                path, root = self.docs / source, "../" * source.count("/")
                with writing(path, lang):
                    notebook, uri = jupyter.read_notebook(path), _notebook_uri(name, lang)
                    if source not in done:
                        done[source] = jupyter.convert(path, notebook, self.jupyter, root)
                    if not jupyter.hides_something(self.jupyter):
                        notebooks[uri] = packed(notebook, self._carried(path))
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
        # It may read any file around it, of which some are too large to read at each build.
        around = (path for path in files_in(self.docs) if path.suffix not in (".md", ".ipynb"))
        scripts = {x.path for x in self.lessons}
        dates = [(path, path.stat().st_mtime_ns) for path in around if path not in scripts]
        named = [file for path in paths for file in self._named(path).values()]
        carried = list(map(self._carried, paths))
        return self._cached(name, lesson, [*paths, *named, carried, dates, self.jupyter], build)

    def _compose(self, lesson: Lesson, body: str, links: list[str]) -> str:
        from bayeskata import playground

        in_browser = self.settings.browser and lesson.kata
        workbench = playground.section(in_browser, self.settings) if in_browser else ""
        return compose(lesson, body, self.course, self.settings, links, workbench)

    @cached_property
    def _help(self) -> str | None:
        return next((source for source in self.sources if page_name(source) == HOW_TO_OPEN), None)

    def _offer(self, uri: str, root: str) -> str:
        download = f"[{NOTEBOOK}]({root}{quote(uri)}){{download=''}}"
        return (
            f"{download} ([{HOW}]({root}{self._help}))"
            if self._help and HOW_TO_OPEN not in uri
            else download
        )

    def _translations(self) -> Iterator[tuple[str, str]]:
        """The file for each page and language. A one-language course takes what it finds."""
        for name in dict.fromkeys(map(page_name, self.texts)):
            twins = [source for source in self.texts if page_name(source) == name]
            for lang in self.settings.languages:
                if not (source := _twin(twins, lang)) and len(self.settings.languages) > 1:
                    twin = f"{name}.fr.md" if lang == "fr" else f"{name}.md"
                    raise Refusal(NO_TWIN.format(path=self.docs / twins[0], twin=twin))
                yield source or twins[0], lang

    def _text(self, source: str, lang: str, lessons: list[Page]) -> Page:
        name = page_name(source) or source
        markdown, meta = get_data(read_text(self.docs / source))
        with writing(self.docs / source, lang):
            if name == "index":
                titles = {page.name: page.title for page in lessons if page.lang == lang}
                markdown = fill_home(markdown, self.settings, self.lessons, titles)
            html, toc = self.cache.get(f"{lang}/{name}", [markdown], partial(self.render, markdown))
            return Page(source, name, lang, title_of(html), html, toc, _order(meta))


def is_kept(file: File) -> bool:
    return file.inclusion not in (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)


def _order(meta: Mapping[str, Any]) -> int:
    if not isinstance(order := meta.get("order", LAST), int):
        raise Refusal(BAD_ORDER)
    return order


def _twin(sources: Collection[str], lang: str) -> str | None:
    is_french = lang == "fr"
    return next((s for s in sources if s.endswith((".fr.md", ".fr.ipynb")) == is_french), None)


def _notebook_uri(name: str, lang: str) -> str:
    return f"downloads/{name}.{lang}.ipynb"
