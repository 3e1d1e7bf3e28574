"""What an instructor chooses for the term: `extra.bayeskata` in mkdocs.yml, and BAYESKATA_*."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import yaml

from bayeskata.course.catalogue import Course, built_in_course
from bayeskata.course.kata import Kata
from bayeskata.language import LANGUAGES, Refusal, Text
from bayeskata.shapes import Key, check

TITLE = Text("Reasoning with Bayes", "Raisonner avec Bayes")
SWITCH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
DEFAULTS: dict[str, Any] = {
    "title": {},
    "instructor": "",
    "languages": list(LANGUAGES),
    "katas": "all",
    "solutions": "built-in",
    "mistakes": "built-in",
    "browser": "false",
}
_WORDS = str | list[str]
_KEYS = {
    "title": Key(str | dict[Literal["en", "fr"], str], "{en: Probability, fr: Probabilités}"),
    "instructor": Key(str, "Awa Diop"),
    "languages": Key(_WORDS, "[en, fr]", lambda v: set() < set(_languages(v)) <= set(LANGUAGES)),
    "katas": Key(_WORDS, "[1, 2, odds_form]"),
    "solutions": Key(_WORDS, "[built-in, my_kata]"),
    "mistakes": Key(_WORDS, "[built-in, my_kata]"),
    "browser": Key(str, "true", lambda switch: switch.lower() in SWITCH),
}

NOT_YAML = Text(
    "{path} is not YAML in UTF-8: {error}", "{path} n’est pas du YAML en UTF-8 : {error}"
)
MISPLACED = Text(
    "mkdocs.yml: {key!r} must be indented under `extra:`, then `bayeskata:`.",
    "mkdocs.yml : {key!r} doit être indenté sous `extra:`, puis `bayeskata:`.",
)
IN_SETTING = Text("In the setting {key}: {cause}", "Dans le réglage {key} : {cause}")


@dataclass(frozen=True)
class Settings:
    title: Text
    instructor: str
    languages: tuple[str, ...]
    katas: tuple[Kata, ...]  # in the instructor's order
    released: tuple[Kata, ...]  # those of `katas` whose solution students may see
    diagnosed: tuple[Kata, ...]  # those whose mistakes.py students get
    browser: bool
    site_url: str  # with no final slash; empty if unknown


def read_settings(course: Course, path: Path | None = None) -> Settings:
    """The settings in `path`, by default the course's mkdocs.yml, which may be missing."""
    site = _read(path or course.root / "mkdocs.yml")
    chosen = DEFAULTS | _chosen(site)
    for key in ("solutions", "browser"):
        chosen[key] = _variable(key) or chosen[key]

    check(chosen, _KEYS, "mkdocs.yml")

    katas = _katas(course, chosen, "katas")
    solutions, mistakes = (_katas(course, chosen, key) for key in ("solutions", "mistakes"))
    return Settings(
        title=_title(site, chosen["title"]),
        instructor=chosen["instructor"],
        languages=_languages(chosen["languages"]),
        katas=katas,
        released=tuple(kata for kata in katas if kata in solutions),
        diagnosed=tuple(kata for kata in katas if kata in solutions or kata in mistakes),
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
    extra = Key(dict | Literal[""], "{bayeskata: {solutions: none}}")
    check(site, {"site_name": Key(Any), "extra": extra}, path.name, others=True)
    return site


def _chosen(site: dict[str, Any]) -> dict[str, Any]:
    extra = site.get("extra") or {}
    ours = Key(dict | Literal[""], "{solutions: none}")
    check(extra, {"bayeskata": ours}, "mkdocs.yml", others=True)
    # A `solutions: none` that slipped out of its block must not publish the solutions.
    for key in ("bayeskata", "katas", "solutions", "mistakes"):
        if key in site or (key in extra and key != "bayeskata"):
            raise Refusal(MISPLACED.format(key=key))
    return extra.get("bayeskata") or {}


def _title(site: dict[str, Any], title: str | dict[str, str]) -> Text:
    titles = dict.fromkeys(LANGUAGES, title) if isinstance(title, str) else title
    name = _string(site, "site_name")
    return Text(*(titles.get(lang) or name or TITLE[lang] for lang in LANGUAGES))


def _katas(course: Course, chosen: dict[str, Any], key: str) -> tuple[Kata, ...]:
    """In the order in which they are named."""
    built_in = {kata.name for kata in built_in_course().katas}
    groups = {
        "all": course.katas,
        "none": (),
        "built-in": tuple(kata for kata in course.katas if kata.name in built_in),
    }
    wanted: list[Kata] = []
    for word in _words(chosen[key]):
        try:
            wanted += groups[word.lower()] if word.lower() in groups else [course.kata(word)]
        except Refusal as refusal:
            raise Refusal(IN_SETTING.format(key=key, cause=refusal.text)) from None
    return tuple(dict.fromkeys(wanted))


def _languages(value: str | list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word.lower() for word in _words(value)))


def _words(value: str | list[str]) -> list[str]:
    """A YAML list, or one string of words between commas or spaces."""
    return " ".join(value if isinstance(value, list) else [value]).replace(",", " ").split()


def _string(site: dict[str, Any], key: str) -> str:
    value = site.get(key)
    return value if isinstance(value, str) else ""


def _variable(key: str) -> str:
    return os.environ.get(f"BAYESKATA_{key.upper()}", "").strip()
