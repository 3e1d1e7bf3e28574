"""Whatever a user reads exists in English and in French."""

import locale
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

LANGUAGES = ("en", "fr")
THIN_SPACE = "\N{NARROW NO-BREAK SPACE}"

_chosen: str | None = None


def language(default: str | None = None) -> str:
    """The language in force: the one chosen, or else `default`, or else the locale's."""
    if lang := _chosen or default:
        return lang
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "fr" if name.lower().startswith("fr") else "en"


def set_language(lang: str | None) -> None:
    """Speak `lang` from now on; None goes back to the locale."""
    global _chosen
    if lang is not None and lang not in LANGUAGES:
        unknown = Text(
            "Unknown language {lang!r}: choose en or fr.",
            "Langue {lang!r} inconnue : choisissez en ou fr.",
        )
        raise Refusal(unknown.format(lang=lang))
    _chosen = lang


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Speak `lang` for the length of a block."""
    before = _chosen
    set_language(lang)
    try:
        yield
    finally:
        set_language(before)


@dataclass(frozen=True)
class Text:
    """The same words in both languages. `str()` and f-strings give the language in force."""

    en: str = ""
    fr: str = ""

    def __getitem__(self, lang: str) -> str:
        # A one-language course leaves the other side empty.
        return (self.fr or self.en) if lang == "fr" else (self.en or self.fr)

    __iter__ = None  # or Python would iterate through __getitem__, forever

    def __str__(self) -> str:
        return self[language()]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def format(self, **fields: object) -> "Text":
        """Fill in the {fields} on both sides; a field that is a Text follows the side."""

        def side(lang: str) -> str:
            return self[lang].format(**{name: _side(v, lang) for name, v in fields.items()})

        return Text(side("en"), side("fr"))


def joined(parts: Iterable[object], separator: str = ", ") -> Text:
    """`separator.join`, for parts that may be Texts."""
    parts = list(parts)
    return Text(*(separator.join(str(_side(p, lang)) for p in parts) for lang in LANGUAGES))


def located(place: object, problem: object) -> Text:
    return Text("{place}: {problem}", "{place} : {problem}").format(place=place, problem=problem)


def numeral(english: str) -> Text:
    """A number with each language's marks: 1,200.5 and 1 200,5; 71% and 71 %."""
    marks = {",": THIN_SPACE, ".": ",", "%": f"{THIN_SPACE}%"}
    return Text(english, "".join(marks.get(character, character) for character in english))


def _side(value: object, lang: str) -> object:
    return value[lang] if isinstance(value, Text) else value


class Refusal(ValueError):
    """Bad input, with the cause in words meant for the user. The command line exits with 2."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text
