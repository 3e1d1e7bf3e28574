"""Reading kata.toml."""

import tomllib
from dataclasses import dataclass, field
from difflib import get_close_matches
from inspect import cleandoc
from pathlib import Path
from typing import Any

from bayeskata.language import LANGUAGES, Refusal, Text, located

DEFAULT_SECONDS = 3


@dataclass(frozen=True)
class Step:
    """One function to write."""

    name: str
    points: int = 1
    seconds: float = DEFAULT_SECONDS
    allow: tuple[str, ...] = ()  # "bool", "float": what the result may hold besides exact numbers
    pandas: bool = False
    optional: bool = False
    fr: str = ""
    hints: tuple[Text, ...] = ()
    laws: dict[str, str] = field(default_factory=dict, hash=False)  # test name's end -> French

    def law(self, test: str, docstring: str) -> Text:
        """What one of the step's tests checks."""
        return Text(docstring, self.laws.get(test.removeprefix(f"test_{self.name}_"), ""))


@dataclass(frozen=True)
class Manifest:
    title: Text
    requires: tuple[str, ...]
    fr: str  # the stub's module docstring
    given: dict[str, str]  # the French docstrings of the helpers that the stub provides
    comments: dict[str, str]  # English -> French, for the comments of the stub and the solution
    steps: tuple[Step, ...]


_KATA_KEYS = {
    "title": dict,
    "requires": list,
    "fr": str,
    "given": dict,
    "comments": dict,
    "step": list,
}
_STEP_KEYS: dict[str, Any] = {
    "name": str,
    "points": int,
    "seconds": (int, float),
    "allow": list,
    "pandas": bool,
    "optional": bool,
    "fr": str,
    "hints": list,
    "laws": dict,
}
_EXAMPLES = {
    "title": 'title.en = "Dice"',
    "requires": 'requires = ["odds_form"]',
    "step": "[[step]]",
    "name": 'name = "posterior"',
    "points": "points = 2",
    "seconds": "seconds = 10",
    "allow": 'allow = ["bool"]',
    "pandas": "pandas = true",
    "optional": "optional = true",
    "hints": "[[step.hints]]",
    "laws": 'laws.adds_up = "…"',
    "given": 'given.helper = "…"',
    "comments": 'comments."…" = "…"',
}

NOT_TOML = Text("this is not TOML in UTF-8 ({error})", "ce n’est pas du TOML en UTF-8 ({error})")
NOT_A_TABLE = Text(
    "{place} must be a table, with keys among: {known}",
    "{place} doit être une table, dont les clés sont parmi : {known}",
)
UNKNOWN_KEY = Text(
    "{place} has an unknown key {key!r}; did you mean {near!r}?",
    "{place} a une clé inconnue, {key!r} ; vouliez-vous dire {near!r} ?",
)
BAD_VALUE = Text(
    "{place}: {key} cannot be {value!r}. For example: {example}",
    "{place} : {key} ne peut pas valoir {value!r}. Par exemple : {example}",
)
NO_STEPS = Text(
    "it needs a title and at least one [[step]], each with a name of its own",
    "il faut un titre (title) et au moins un [[step]], chacun avec un nom (name) distinct",
)


def read_manifest(path: Path) -> Manifest:
    try:
        return _manifest(tomllib.loads(path.read_text("utf-8-sig")))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        cause = NOT_TOML.format(error=error)
    except Refusal as refusal:
        cause = refusal.text
    raise Refusal(located(path, cause))


def _manifest(table: dict[str, Any]) -> Manifest:
    _check(table, _KATA_KEYS, "kata")
    steps = tuple(_step(step, f"step {n}") for n, step in enumerate(table.get("step", []), 1))
    if "title" not in table or not steps or len({step.name for step in steps}) < len(steps):
        raise Refusal(NO_STEPS)
    requires = tuple(map(str, table.get("requires", [])))
    given, comments = (
        {key: cleandoc(str(fr)) for key, fr in table.get(part, {}).items()}
        for part in ("given", "comments")
    )
    title = _text(table["title"], "title")
    return Manifest(title, requires, cleandoc(table.get("fr", "")), given, comments, steps)


def _step(table: Any, place: str) -> Step:
    _check(table, _STEP_KEYS, place)
    graded = not (table.get("pandas") or table.get("optional"))
    values = {"name": "", "points": int(graded)} | table
    values["allow"] = tuple(table.get("allow", []))
    values["fr"] = cleandoc(table.get("fr", ""))
    values["hints"] = tuple(_text(hint, f"{place}, hints") for hint in table.get("hints", []))
    step = Step(**values)
    sound = {
        "name": step.name.isidentifier(),
        "points": step.points >= 0,
        "seconds": 0 < step.seconds <= 3600,
        "allow": all(kind in ("bool", "float") for kind in step.allow),
        "laws": all(isinstance(law, str) for law in step.laws.values()),
    }
    for key in sound:
        if not sound[key]:
            raise _bad_value(place, key, table.get(key, ""))
    return step


def _text(table: Any, place: str) -> Text:
    _check(table, dict.fromkeys(LANGUAGES, str), place)
    return Text(*(cleandoc(table.get(lang, "")) for lang in LANGUAGES))


def _check(table: Any, types: dict[str, Any], place: str) -> None:
    if not isinstance(table, dict):
        raise Refusal(NOT_A_TABLE.format(place=place, known=", ".join(types)))
    for key, value in table.items():
        if key not in types:
            near = get_close_matches(key.lower(), types, n=1, cutoff=0)[0]
            raise Refusal(UNKNOWN_KEY.format(place=place, key=key, near=near))
        if not isinstance(value, types[key]):
            raise _bad_value(place, key, value)


def _bad_value(place: str, key: str, value: object) -> Refusal:
    example = _EXAMPLES.get(key, f'{key} = "…"')
    return Refusal(BAD_VALUE.format(place=place, key=key, value=value, example=example))
