"""The files under docs/: which page each becomes, and what it brings along."""

import posixpath
from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from bayeskata.course import Course
from bayeskata.course.settings import Settings
from bayeskata.handout.links import page_name
from bayeskata.handout.notebooks import named_files, unnumbered
from bayeskata.handout.pages import LESSONS, Lesson, find_lessons
from bayeskata.language import Refusal

TWIN_NOTEBOOK = "-notebook"  # ends the name of its page, if a lesson or a text has the same


class Sources:
    def __init__(
        self, course: Course, settings: Settings, config: MkDocsConfig, files: Files
    ) -> None:
        self.course, self.settings, self.docs = course, settings, Path(config.docs_dir)
        kept = [file for file in files if file.src_dir == config.docs_dir and is_kept(file)]
        self.files = [file.src_uri for file in kept]
        self.texts = [file.src_uri for file in kept if file.is_documentation_page()]
        plugin = config.plugins.get("mkdocs-jupyter")
        self.jupyter: dict[str, Any] = dict(plugin.config) if plugin else {}

    @cached_property
    def notebooks(self) -> dict[str, list[str]]:
        """The instructor's notebooks, each with its translation, by the name of their page."""
        taken = {page_name(source) for source in self.files if source.endswith((".md", ".py"))}
        left_out = {kata.name for kata in self.course.katas if kata not in self.settings.katas}
        found: dict[str, list[str]] = {}
        for source in self.files:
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

    def published(self) -> Iterator[Path]:
        """All that the pages are made from, and that their notebooks carry."""
        yield from (self.docs / source for source in self.texts)
        notebooks = (self.docs / source for twins in self.notebooks.values() for source in twins)
        for path in filter(Path.exists, {*notebooks, *(lesson.path for lesson in self.lessons)}):
            yield from (path, *self.carried(path).values())

    def page_of(self, target: str) -> str | None:
        """The name of the page that a link to this file under docs/ leads to."""
        if target in self._names:
            return self._names[target]
        kata = self.kata_of(target)
        return next(
            (k.folder.name for k in self.settings.katas if k.name == kata), page_name(target)
        )

    def translations(self) -> Iterator[tuple[str, str]]:
        """The file for each page and language. One with no translation serves for both."""
        for name in dict.fromkeys(map(page_name, self.texts)):
            twins = [source for source in self.texts if page_name(source) == name]
            for lang in self.settings.languages:
                yield in_language(twins, lang) or twins[0], lang

    @cached_property
    def _names(self) -> dict[str, str]:
        """The pages that may not be named after their source."""
        lessons = {self.uri(lesson.path): lesson.name for lesson in self.lessons}
        return {
            source: lessons.get(twins[0], name)
            for name, twins in self.notebooks.items()
            for source in twins
        } | lessons

    def kata_of(self, target: str) -> str | None:
        in_lessons = posixpath.dirname(target) == LESSONS and target.endswith((".py", ".ipynb"))
        return unnumbered(page_name(target) or "") if in_lessons else None

    def uri(self, path: Path) -> str:
        return path.relative_to(self.docs).as_posix()

    def named(self, path: Path) -> dict[str, Path]:
        """The files that a lesson or a notebook names."""
        code = path.read_text("utf-8", "replace").replace('\\"', '"') if path.exists() else ""
        return named_files(code, path.parent, *[self.course.root] * (path.suffix == ".py"))

    def carried(self, path: Path) -> dict[str, Path]:
        """Of those, its download takes the networks, and what lies under docs/ for all to see."""
        public = {(self.docs / name).resolve() for name in self.files if not page_name(name)}
        return {
            written: file
            for written, file in self.named(path).items()
            if file.resolve() in public or _is_network(file)
        }


def is_kept(file: File) -> bool:
    return file.inclusion not in (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)


def in_language(sources: Collection[str], lang: str) -> str | None:
    is_french = lang == "fr"
    return next((s for s in sources if s.endswith((".fr.md", ".fr.ipynb")) == is_french), None)


def _is_network(path: Path) -> bool:
    """By reading it: any other TOML file that a notebook opens may hold a password."""
    from bayeskata.readers.network import load_network  # sympy: not for a cached build

    try:
        load_network(path)
    except Refusal:
        return False
    return True
