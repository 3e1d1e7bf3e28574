"""An answer as a student writes it, and the way back: options, sets of them, distributions."""

import re
import unicodedata
from string import ascii_lowercase
from typing import Any

from bayeskata.exact import fraction
from bayeskata.exact.read import is_named
from bayeskata.exercises.exercise import Exercise
from bayeskata.language import LANGUAGES, Refusal, Text, joined

NONE = Text("none", "aucune")
NOTHING = {"none", "aucun", "aucune", "rien", "vide", "∅", "ø", ""}

NO_CHOICE = Text("Choose one of: {options}.", "Choisissez parmi : {options}.")
NO_SET = Text(
    "List those that fit, or write “none”. Choose among: {options}.",
    "Donnez la liste, ou écrivez « aucune ». Choisissez parmi : {options}.",
)
NO_DISTRIBUTION = Text(
    "Give {count} numbers, separated by semicolons, in this order: {options}.",
    "Donnez {count} nombres, séparés par des points-virgules, dans cet ordre : {options}.",
)


def written(exercise: Exercise, value: Any) -> str:
    """An answer, right or wrong, as a student would write it."""
    match exercise.kind:
        case "choice":
            return str(exercise.options[value])
        case "set":
            labels = [label for key, label in exercise.options.items() if key in value]
            return str(joined(labels) if labels else NONE)
        case "distribution":
            return " ; ".join(fraction(value[key]) for key in exercise.options)
    return fraction(value)


def stored(exercise: Exercise, value: Any) -> str | int | list[int] | list[str]:
    """The same as JSON holds it, an option being its rank."""
    match exercise.kind:
        case "choice":
            return list(exercise.options).index(value)
        case "set":
            return [rank for rank, key in enumerate(exercise.options) if key in value]
        case "distribution":
            return [fraction(value[key]) for key in exercise.options]
    return fraction(value)


def letters(exercise: Exercise) -> dict[Any, str]:
    """A letter for each option of a choice, unless some option could be taken for a letter."""
    if exercise.kind != "choice" or any(len(str(o)) == 1 for o in exercise.options.values()):
        return {}
    return dict(zip(exercise.options, ascii_lowercase, strict=False))


def how_to_answer(exercise: Exercise) -> Text:
    said = {"set": NO_SET, "distribution": NO_DISTRIBUTION}.get(exercise.kind, NO_CHOICE)
    return said.format(count=len(exercise.options), options=joined(exercise.options.values()))


def read_option(exercise: Exercise, typed: str) -> Any:
    if len(found := _matching(exercise, typed)) != 1:
        raise Refusal(how_to_answer(exercise))
    return found[0]


def read_set(exercise: Exercise, typed: str) -> frozenset[Any]:
    typed = typed.strip().strip("{}").strip()
    if _plain(typed) in NOTHING and not _named(exercise, typed):
        return frozenset()
    # The first cut that gives only known names: a name may hold spaces, or a comma in brackets.
    for separator in (r";", r"[;,](?![^()]*\))", r"(?:[;,\s]|\b(?:and|et)\b)+(?![^()]*\))"):
        found = [_matching(exercise, name) for name in re.split(separator, typed) if name.strip()]
        if found and all(len(keys) == 1 for keys in found):
            return frozenset(keys[0] for keys in found)
    raise Refusal(how_to_answer(exercise))


def split_distribution(exercise: Exercise, typed: str) -> dict[Any, str]:
    """The text of each option's number. They come in order, or each as NAME = NUMBER."""
    typed = typed.strip().rstrip(";")
    if re.fullmatch(r"\([^()]*\)|\[.*\]|\{[^{}]*\}", typed):
        typed = typed[1:-1]
    cuts = (re.split(separator, typed.strip()) for separator in (";", r",\s+", r"\s+"))
    pieces = next((cut for cut in cuts if len(cut) > 1), [typed])
    named = [found for piece in pieces if (found := _assigned(exercise, piece))]
    if len(named) == len(pieces):
        numbers = dict(named)
    elif any(is_named(piece) and "=" in piece for piece in pieces):
        raise Refusal(how_to_answer(exercise))  # read in order, it could go to the wrong option
    else:
        numbers = dict(zip(exercise.options, pieces, strict=False))
    if not len(pieces) == len(numbers) == len(exercise.options):
        raise Refusal(how_to_answer(exercise))
    return {key: numbers[key] for key in exercise.options}


def _assigned(exercise: Exercise, piece: str) -> tuple[Any, str] | None:
    """The option and the number in flu = 1/4, or in P(flu | E) = 1/4 = 0.25."""
    for sign in reversed(list(re.finditer("[=≈]", piece))):
        name = piece[: sign.start()].strip()
        within = re.fullmatch(r"[Pp] ?\((?:[^|=]*=)?([^|]*)(?:\|.*)?\)", name)
        found = _matching(exercise, name) or (within and _matching(exercise, within[1]))
        if found and len(found) == 1:
            return found[0], piece[sign.end() :]
    return None


def _matching(exercise: Exercise, typed: str) -> list[Any]:
    """The options with this name, or else with this letter, or else whose name starts so."""
    plain = _plain(typed)
    return (
        _named(exercise, typed)
        or [key for key, letter in letters(exercise).items() if letter == plain]
        or [k for k, o in exercise.options.items() if plain and _plain(o).startswith(plain)]
    )


def _named(exercise: Exercise, typed: str) -> list[Any]:
    """Spelt just so, or else whatever the case and the accents, or else in the other language."""
    options, plain = exercise.options.items(), _plain(typed)
    return (
        [key for key, label in options if str(label) == typed.strip()]
        or [key for key, label in options if _plain(label) == plain]
        or [key for key, label in options if plain in (_plain(label[lang]) for lang in LANGUAGES)]
    )


def _plain(label: object) -> str:
    decomposed = unicodedata.normalize("NFKD", str(label).casefold()).replace("’", "'")
    return re.sub(r"[\s()\u0300-\u036f]", "", decomposed).rstrip(".")
