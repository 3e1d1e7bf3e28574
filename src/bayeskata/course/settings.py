"""What an instructor chooses for the term: `extra.bayeskata` in mkdocs.yml, and BAYESKATA_*."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from bayeskata.course.catalogue import Course, built_in_course
from bayeskata.course.kata import Kata
from bayeskata.language import LANGUAGES, Refusal, Text

DEFAULTS: dict[str, Any] = {
    "title": {},
    "instructor": "",
    "languages": list(LANGUAGES),
    "katas": "all",
    "solutions": "built-in",
    "browser": "false",
}
TITLE = Text("Reasoning with Bayes", "Raisonner avec Bayes")
SWITCH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}

NOT_YAML = Text(
    "{path} is not YAML in UTF-8: {error}", "{path} n’est pas du YAML en UTF-8 : {error}"
)
UNKNOWN = Text(
    "mkdocs.yml: there is no setting {key!r}. The settings are: {known}.",
    "mkdocs.yml : le réglage {key!r} n’existe pas. Les réglages sont : {known}.",
)
MISPLACED = Text(
    "mkdocs.yml: {key!r} must be indented under `extra:`, then `bayeskata:`.",
    "mkdocs.yml : {key!r} doit être indenté sous `extra:`, puis `bayeskata:`.",
)
BAD_VALUE = Text(
    "The setting {key} cannot be {value!r}. For example: {example}",
    "Le réglage {key} ne peut pas valoir {value!r}. Par exemple : {example}",
)
IN_SETTING = Text("In the setting {key}: {cause}", "Dans le réglage {key} : {cause}")


@dataclass(frozen=True)
class Settings:
    title: Text
    instructor: str
    languages: tuple[str, ...]
    katas: tuple[Kata, ...]
    released: tuple[Kata, ...]  # those of `katas` whose solution students may see
    browser: bool
    site_url: str  # with no final slash; empty if unknown


def read_settings(course: Course, path: Path | None = None) -> Settings:
    """The settings in `path`, by default the course's mkdocs.yml, which may be missing."""
    site = _read(path or course.root / "mkdocs.yml")
    chosen = DEFAULTS | _chosen(site)
    for key in ("solutions", "browser"):
        chosen[key] = _variable(key) or chosen[key]

    languages = tuple(dict.fromkeys(word.lower() for word in _words(chosen, "languages")))
    _expect(languages and set(languages) <= set(LANGUAGES), chosen, "languages", "[en, fr]")
    _expect(str(chosen["browser"]).lower() in SWITCH, chosen, "browser", "true")
    _expect(isinstance(chosen["instructor"], str), chosen, "instructor", "Awa Diop")
    katas = _katas(course, chosen, "katas")
    return Settings(
        title=_title(site, chosen),
        instructor=chosen["instructor"],
        languages=languages,
        katas=katas,
        released=tuple(kata for kata in _katas(course, chosen, "solutions") if kata in katas),
        browser=SWITCH[chosen["browser"].lower()],
        site_url=(_variable("site_url") or _string(site, "site_url")).rstrip("/"),
    )


def _read(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    try:
        # BaseLoader leaves every value a string: kata 010 is not octal, and MkDocs' tags pass.
        site = yaml.load(path.read_bytes(), yaml.BaseLoader) or {}
    except yaml.YAMLError as error:
        raise Refusal(NOT_YAML.format(path=path, error=error)) from None
    _expect(isinstance(site, dict), {path.name: site}, path.name, "site_name: Bayes")
    return site


def _chosen(site: dict[str, Any]) -> dict[str, Any]:
    extra = site.get("extra") or {}
    _expect(isinstance(extra, dict), site, "extra", "{bayeskata: {solutions: none}}")
    chosen = extra.get("bayeskata") or {}
    _expect(isinstance(chosen, dict), extra, "bayeskata", "{solutions: none}")
    # A `solutions: none` that slipped out of its block must not publish the solutions.
    for key in ("bayeskata", "katas", "solutions"):
        if key in site or (key in extra and key != "bayeskata"):
            raise Refusal(MISPLACED.format(key=key))
    for key in chosen:
        if key not in DEFAULTS:
            raise Refusal(UNKNOWN.format(key=key, known=", ".join(DEFAULTS)))
    return chosen


def _title(site: dict[str, Any], chosen: dict[str, Any]) -> Text:
    title = chosen["title"]
    titles = dict.fromkeys(LANGUAGES, title) if isinstance(title, str) else title
    sound = isinstance(titles, dict) and all(
        lang in LANGUAGES and isinstance(words, str) for lang, words in titles.items()
    )
    _expect(sound, chosen, "title", "{en: Probability, fr: Probabilités}")
    name = _string(site, "site_name")
    return Text(*(titles.get(lang) or name or TITLE[lang] for lang in LANGUAGES))


def _katas(course: Course, chosen: dict[str, Any], key: str) -> tuple[Kata, ...]:
    built_in = {kata.name for kata in built_in_course().katas}
    groups = {
        "all": course.katas,
        "none": (),
        "built-in": tuple(kata for kata in course.katas if kata.name in built_in),
    }
    wanted: set[Kata] = set()
    for word in _words(chosen, key):
        try:
            wanted.update(groups[word.lower()] if word.lower() in groups else [course.kata(word)])
        except Refusal as refusal:
            raise Refusal(IN_SETTING.format(key=key, cause=refusal.text)) from None
    return tuple(kata for kata in course.katas if kata in wanted)


def _words(chosen: dict[str, Any], key: str) -> list[str]:
    """A YAML list, or one string of words between commas or spaces."""
    items = chosen[key] if isinstance(chosen[key], list) else [chosen[key]]
    _expect(all(isinstance(item, str) for item in items), chosen, key, "[a, b]")
    return " ".join(items).replace(",", " ").split()


def _string(site: dict[str, Any], key: str) -> str:
    value = site.get(key)
    return value if isinstance(value, str) else ""


def _variable(key: str) -> str:
    return os.environ.get(f"BAYESKATA_{key.upper()}", "").strip()


def _expect(sound: object, table: dict[str, Any], key: str, example: str) -> None:
    if not sound:
        raise Refusal(BAD_VALUE.format(key=key, value=table[key], example=example))
