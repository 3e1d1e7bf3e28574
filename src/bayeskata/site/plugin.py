"""The MkDocs plugin: it trades the sources under docs/ for finished pages in each language."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from html import escape
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.structure.toc import get_toc

from bayeskata.course import Course
from bayeskata.course.catalogue import MISSING_SOLUTION
from bayeskata.course.settings import read_settings
from bayeskata.handout import ASSETS
from bayeskata.handout.cache import Cache, files_in
from bayeskata.handout.pages import LESSONS, edition_name, order_warnings
from bayeskata.language import Refusal, Text, speaking
from bayeskata.site import downloads, font, navigation, package, theming
from bayeskata.site.edition import CACHE, Edition, Page
from bayeskata.site.home import SITE_ZIP
from bayeskata.site.private import check_published
from bayeskata.site.search import search_index
from bayeskata.site.sources import is_kept
from bayeskata.site.stubs import check_stubs
from bayeskata.workspace.download import public_files

log = get_plugin_logger("bayeskata")

NO_HOME = Text("The site needs a home page: {path}.", "Il faut une page d’accueil : {path}.")
NAV_UNUSED = Text(
    "`nav` is not used: lessons go by their number, and other pages by their `order`.",
    "`nav` est ignoré : les leçons suivent leur numéro, et les autres pages leur `order`.",
)


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except (Refusal, OSError) as error:
        raise PluginError(str(error)) from None


class SitePlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        path = Path(config.config_file_path).resolve()
        self.course = Course(path.parent)
        with _refusals():
            settings = read_settings(self.course, path)
        site_url = settings.site_url or (config.site_url or "").rstrip("/")
        self.settings = replace(settings, site_url=site_url)
        if config.nav:
            log.warning(NAV_UNUSED)
        folders = (self.course.root / name for name in ("katas", "solutions"))
        config.watch += [str(folder) for folder in folders if folder.is_dir()]
        theming.configure(config, self.settings)

    @event_priority(50)  # before mkdocs-jupyter, which would publish each source as it stands
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        with _refusals():
            edition = Edition(self.course, self.settings, config, files, self.course.root / CACHE)
            if not {"index.md", "index.fr.md"} & set(edition.sources.texts):
                raise Refusal(NO_HOME.format(path=edition.docs / "index.md"))
            static = [file for file in files if _is_static(file, edition)]
            self._check(edition, static, config)
            pages = edition.pages()
            made = self._files(pages, edition.cache) | edition.beside
            pages = edition.linked(pages, {*made, *(file.src_uri for file in static), SITE_ZIP})
        for lang in self.settings.languages:
            found = ((page.url, page.title, page.html) for page in pages if page.lang == lang)
            made[f"assets/search-{lang}.js"] = search_index(found)

        self.pages = {navigation.source_uri(page): page for page in pages}
        outlines = {
            lang: navigation.outline(pages, edition.sources.lessons, lang)
            for lang in self.settings.languages
        }
        config.nav = [{lang: outline} for lang, outline in outlines.items()]
        made |= dict.fromkeys(self.pages, b"")
        self.files = Files([*static, *(_generated(config, *item) for item in made.items())])
        return self.files

    def _check(self, edition: Edition, static: list[File], config: MkDocsConfig) -> None:
        theirs = (config.docs_dir, config.theme.custom_dir)
        paths = [Path(file.abs_src_path or "") for file in static if file.src_dir in theirs]
        if lacking := [k for k in self.settings.released if not self.course.solution(k).exists()]:
            raise Refusal(MISSING_SOLUTION.format(name=lacking[0].name))
        for kata in self.settings.katas:
            paths += [kata.stub, *public_files(kata, kata in self.settings.diagnosed)]
        check_stubs(self.settings.katas, edition.cache)
        check_published(self.course, self.settings, [*paths, *edition.sources.published()])

    def _files(self, pages: list[Page], cache: Cache) -> dict[str, bytes | Path]:
        used = font.characters(page.html for page in pages)
        made = cache.files("font", [used], lambda: {"assets/math.woff2": font.subset(used)})
        made |= downloads.workspaces(self.course, self.settings)
        made[package.package_uri()] = package.wheel(self.settings, made)
        made |= {f"assets/{name}": ASSETS / name for name in ("lesson.css", "lesson.js")}
        made["index.html"] = theming.front_door(self.settings)
        inputs = [
            *files_in(*(kata.folder for kata in self.settings.katas)),
            self.settings.languages,
        ]
        made |= cache.files(
            "exercises", inputs, lambda: _loaded("handout.exercises").files(self.settings)
        )
        if self.settings.browser:
            made |= _loaded("playground").files(self.settings)
        return made

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.navigations = navigation.split(nav)

    def on_page_content(self, html: str, /, *, page: MkDocsPage, **_: Any) -> str:
        ours = self.pages.get(page.file.src_uri)
        if not ours:  # another plugin's
            return html
        page.toc = get_toc(ours.toc)
        page.meta.update(lang=ours.lang, name=ours.name)
        return ours.html

    def on_page_context(self, context: Any, /, *, page: MkDocsPage, **_: Any) -> None:
        self._speak(context, page.meta.get("lang", self.settings.languages[0]))

    def on_template_context(self, context: Any, /, **_: Any) -> None:
        self._speak(context, self.settings.languages[0])

    def _speak(self, context: Any, lang: str) -> None:
        context["config"].theme["language"] = lang
        context["config"].site_name = escape(self.settings.title[lang])
        context["nav"] = self.navigations[lang]
        context["languages"] = self.settings.languages
        with speaking(lang):
            tools = _loaded("playground").menu() if self.settings.browser else {}
        context["tools"] = {uri: escape(title[lang]) for uri, title in tools.items()}

    def on_post_page(self, output: str, /, *, page: MkDocsPage, **_: Any) -> str:
        # A third of the theme's HTML is indentation.
        before, content, after = output.partition(page.content or "</html>")
        return re.sub(r"\n\s+", "\n", before) + content + re.sub(r"\n\s+", "\n", after)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site, built = Path(config.site_dir), [file.dest_uri for file in self.files]
        if self.settings.browser:
            _loaded("playground").finish(site, built)
        downloads.zip_site(site, built)
        for warning in order_warnings(self.course, self.settings):
            log.info(warning)  # as a warning of MkDocs', it would fail a strict build
        log.info(edition_name(self.settings))


def _loaded(module: str) -> ModuleType:
    """Only when needed: it brings sympy, which a cached build has no use for."""
    return import_module(f"bayeskata.{module}")


def _is_static(file: File, edition: Edition) -> bool:
    """Whether the file is copied as it is. A lesson's source, or its backup, never is."""
    if file.src_dir != str(edition.docs):
        return is_kept(file) and not theming.UNUSED.search(file.src_uri)
    source = file.src_uri.startswith(f"{LESSONS}/") and re.search(r"\.(i?py|bak)|~$", file.src_uri)
    notebook = any(file.src_uri in twins for twins in edition.sources.notebooks.values())
    return is_kept(file) and not (source or notebook or file.is_documentation_page())


def _generated(config: MkDocsConfig, uri: str, content: bytes | Path) -> File:
    if isinstance(content, Path):
        return File.generated(config, uri, abs_src_path=str(content))
    return File.generated(config, uri, content=content)
