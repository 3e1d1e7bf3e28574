"""Questions as they are typed on a command line: VAR=STATE, and lists of names."""

import re
from collections.abc import Collection, Iterable
from typing import Any
from unicodedata import normalize

from bayeskata.inference.names import excerpt
from bayeskata.language import Refusal, Text

NO_VALUE = Text(
    'An observation is written NAME=VALUE, and not "{typed}".',
    "Une observation s’écrit NOM=VALEUR, et non « {typed} ».",
)
CONTRADICTION = Text(
    "The observations contradict each other: {name} cannot be both {one} and {other}.",
    "Les observations se contredisent : {name} ne peut pas valoir à la fois {one} et {other}.",
)


def split(typed: str, known: Collection[str] = ()) -> tuple[str, str | None]:
    """A name and its value, if any. Either may hold an equals sign, as in Age=>=13."""
    typed = normalize("NFC", typed).strip()
    if typed in known or "=" not in typed:
        return typed, None
    cuts = [(typed[: m.start()].strip(), typed[m.end() :].strip()) for m in re.finditer("=", typed)]
    return next((cut for cut in cuts if cut[0] in known), cuts[0])


def pairs(typed: Iterable[str], known: Collection[str] = ()) -> list[tuple[str, str]]:
    found = []
    for text in typed:
        name, value = split(text, known)
        if not name or not value:
            raise Refusal(NO_VALUE.format(typed=excerpt(text)))
        found.append((name, value))
    return found


def consistent(observations: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for name, state in observations:
        if given.setdefault(name, state) != state:
            one, other = excerpt(given[name]), excerpt(state)
            raise Refusal(CONTRADICTION.format(name=excerpt(name), one=one, other=other))
    return given


def names(typed: Iterable[str], known: Collection[str] = ()) -> list[str]:
    """Names given one by one, or several at once between commas."""
    texts = [normalize("NFC", text) for text in typed]
    parts = (part for text in texts for part in ([text] if text in known else text.split(",")))
    return [part.strip() for part in parts if part.strip()]
