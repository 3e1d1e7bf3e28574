"""Refusing a name that does not exist, with the nearest one that does."""

from collections.abc import Iterable
from unicodedata import combining, normalize

from bayeskata.exact.write import excerpt as excerpt
from bayeskata.language import Refusal, Text, joined

LISTED = 12

NO_COLUMN = Text('There is no column "{name}".', "Il n’y a pas de colonne « {name} ».")


def unknown(problem: Text, name: object, known: Iterable[object], owner: object = "") -> Refusal:
    """`problem`, with its {name} and {owner} filled in, then a suggestion or the choices."""
    said = problem.format(name=excerpt(name), owner=excerpt(owner))
    return Refusal(joined([said, advice(name, known)], " "))


def advice(name: object, known: Iterable[object]) -> Text:
    from difflib import get_close_matches

    spellings = {excerpt(choice).casefold(): excerpt(choice) for choice in known}
    for nearest in get_close_matches(excerpt(name).casefold(), list(spellings)[:2000], n=1):
        if spellings[nearest] != name:
            guess = Text('Did you mean "{name}"?', "Vouliez-vous dire « {name} » ?")
            return guess.format(name=spellings[nearest])
    return Text("Choose from: {names}.", "Au choix : {names}.").format(
        names=listing(spellings.values())
    )


def folded(name: object) -> str:
    """As it is typed in a hurry: très_élevée and Tres elevee are the same."""
    letters = (c for c in normalize("NFD", str(name)) if not combining(c))
    return "".join(letters).lower().replace("_", " ")


def listing(names: Iterable[object]) -> str:
    """The first few names, for a message."""
    shown = [excerpt(name) for name in names]
    return ", ".join(shown[:LISTED] + ["…"] * (len(shown) > LISTED))


def unknown_variable(name: object, known: Iterable[object]) -> Refusal:
    problem = Text('There is no variable "{name}".', "Il n’y a pas de variable « {name} ».")
    return unknown(problem, name, known)


def unknown_state(variable: str, name: object, known: Iterable[object]) -> Refusal:
    problem = Text('{owner} has no state "{name}".', "{owner} n’a pas d’état « {name} ».")
    return unknown(problem, name, known, variable)


def assignment(pairs: Iterable[tuple[object, object]]) -> str:
    """Season = rainy, Net = yes"""
    return listing(f"{excerpt(name, 28)} = {excerpt(state, 28)}" for name, state in pairs)
