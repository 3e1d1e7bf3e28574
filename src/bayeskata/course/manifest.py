"""Reading kata.toml."""

import re
import tomllib
from dataclasses import dataclass, field
from fractions import Fraction
from inspect import cleandoc
from pathlib import Path
from typing import Any, Literal

from bayeskata.language import LANGUAGES, Refusal, Text, located
from bayeskata.shapes import Key, check

DEFAULT_SECONDS = 3


@dataclass(frozen=True)
class Step:
    """One function to write."""

    name: str
    points: Fraction = Fraction(1)
    seconds: float = DEFAULT_SECONDS
    allow: tuple[str, ...] = ()  # "bool", "float": what the result may hold besides exact numbers
    pandas: bool = False
    optional: bool = False
    difficulty: int = 0  # from 1 to 3, if it is given
    python: tuple[str, ...] = ()  # the sections of the Python page that it needs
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


_POINTS = re.compile(r"\d{1,6}(\.\d{1,6}|/[1-9]\d{0,5})?")
_TEXT = dict[Literal["en", "fr"], str]
_KATA_KEYS = {
    "title": Key(_TEXT, 'title.en = "Dice"', required=True),
    "requires": Key(list[str | int], 'requires = ["odds_form"]'),
    "fr": Key(str, 'fr = "…"'),
    "given": Key(dict[str, str], 'given.helper = "…"'),
    "comments": Key(dict[str, str], 'comments."…" = "…"'),
    "step": Key(list[dict], "[[step]]", bool, required=True),  # type: ignore[type-arg]
}
_STEP_KEYS = {
    "name": Key(str, 'name = "posterior"', str.isidentifier, required=True),
    "points": Key(
        int | float | str,
        'points = 2, points = 0.5 or points = "1/3"',
        lambda n: _POINTS.fullmatch(str(n)),
    ),
    "seconds": Key(int | float, "seconds = 10", lambda seconds: 0 < seconds <= 3600),
    "allow": Key(list[Literal["bool", "float"]], 'allow = ["bool"]'),
    "pandas": Key(bool, "pandas = true"),
    "optional": Key(bool, "optional = true"),
    "difficulty": Key(Literal[1, 2, 3], "difficulty = 2"),
    "python": Key(list[str], 'python = ["recursion"]'),
    "fr": Key(str, 'fr = "…"'),
    "hints": Key(list[_TEXT], '[[step.hints]], then en = "…" and fr = "…"'),
    "laws": Key(dict[str, str], 'laws.adds_up = "…"'),
}

NOT_TOML = Text("this is not TOML in UTF-8 ({error})", "ce n’est pas du TOML en UTF-8 ({error})")
SAME_NAME = Text(
    "each [[step]] needs a name of its own", "chaque [[step]] doit avoir un nom (name) distinct"
)


def read_manifest(path: Path) -> Manifest:
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise Refusal(located(path, NOT_TOML.format(error=error))) from None
    check(table, _KATA_KEYS, path)
    steps = tuple(_step(step, f"{path}: step {n}") for n, step in enumerate(table["step"], 1))
    if len({step.name for step in steps}) < len(steps):
        raise Refusal(located(path, SAME_NAME))
    requires = tuple(map(str, table.get("requires", [])))
    given, comments = (
        {key: cleandoc(fr) for key, fr in table.get(part, {}).items()}
        for part in ("given", "comments")
    )
    title = _text(table["title"])
    return Manifest(title, requires, cleandoc(table.get("fr", "")), given, comments, steps)


def _step(table: dict[str, Any], place: str) -> Step:
    check(table, _STEP_KEYS, place)
    graded = not (table.get("pandas") or table.get("optional"))
    read: dict[str, Any] = {
        "points": Fraction(str(table.get("points", int(graded)))),
        "allow": tuple(table.get("allow", [])),
        "python": tuple(table.get("python", [])),
        "fr": cleandoc(table.get("fr", "")),
        "hints": tuple(map(_text, table.get("hints", []))),
    }
    return Step(**table | read)


def _text(sides: dict[str, str]) -> Text:
    return Text(*(cleandoc(sides.get(lang, "")) for lang in LANGUAGES))
