"""The one check of what a file of settings or a record holds, once it is parsed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from bayeskata.language import Refusal, Text, located

NOT_A_TABLE = Text(
    "it must be a table, with keys among: {known}",
    "il faut une table, dont les clés sont parmi : {known}",
)
UNKNOWN_KEY = Text(
    "unknown key {key!r}; did you mean {near!r}? The keys are: {known}.",
    "clé inconnue, {key!r} ; vouliez-vous dire {near!r} ? Les clés sont : {known}.",
)
MISSING = Text("{key} is missing.", "{key} manque.")
BAD_VALUE = Text("{key} cannot be {value}.", "{key} ne peut pas valoir {value}.")
EXAMPLE = Text("{problem} For example: {example}", "{problem} Par exemple : {example}")
LONGEST_VALUE = 60


@dataclass(frozen=True)
class Key:
    shape: Any  # an annotation, such as list[str] | None
    example: str = ""
    sound: Callable[[Any], object] = lambda _: True  # asked only of a value of that shape
    required: bool = False


def check(table: Any, keys: Mapping[str, Key], place: object, *, others: bool = False) -> None:
    """Refuse a table that does not hold these keys, naming `place`. `others` lets more in."""
    if problem := _problem(table, keys, others):
        raise Refusal(located(place, problem))


def fits(value: object, shape: Any) -> bool:
    origin, parts = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        return any(fits(value, part) for part in parts)
    if origin is Literal:
        return any(type(value) is type(part) and value == part for part in parts)
    if origin is list:
        return isinstance(value, list) and all(fits(item, parts[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict) and all(
            fits(key, parts[0]) and fits(item, parts[1]) for key, item in value.items()
        )
    return shape is Any or type(value) is shape  # not isinstance: True is no number here


def _problem(table: Any, keys: Mapping[str, Key], others: bool) -> Text | None:
    known = ", ".join(keys)
    if not isinstance(table, dict):
        return NOT_A_TABLE.format(known=known)
    if not others and (unknown := [name for name in table if name not in keys]):
        from difflib import get_close_matches

        near = get_close_matches(str(unknown[0]).lower(), keys, n=1, cutoff=0)[0]
        return UNKNOWN_KEY.format(key=str(unknown[0])[:LONGEST_VALUE], near=near, known=known)
    for name, key in keys.items():
        if name not in table:
            problem = MISSING.format(key=name) if key.required else None
        elif fits(table[name], key.shape) and key.sound(table[name]):
            problem = None
        else:
            problem = BAD_VALUE.format(key=name, value=repr(table[name])[:LONGEST_VALUE])
        if problem:
            return EXAMPLE.format(problem=problem, example=key.example) if key.example else problem
    return None
