"""Refusing a name that does not exist, with the nearest one that does."""

from collections.abc import Iterable
from difflib import get_close_matches

from bayeskata.language import Refusal, Text, joined

LISTED = 12


def unknown(problem: Text, name: object, known: Iterable[object]) -> Refusal:
    """`problem`, whose {name} is filled in, followed by a suggestion or by the choices."""
    return Refusal(joined([problem.format(name=excerpt(name)), advice(name, known)], " "))


def advice(name: object, known: Iterable[object]) -> Text:
    spellings = {excerpt(choice).casefold(): excerpt(choice) for choice in known}
    for nearest in get_close_matches(excerpt(name).casefold(), list(spellings)[:2000], n=1):
        if spellings[nearest] != name:
            guess = Text('Did you mean "{name}"?', "Vouliez-vous dire « {name} » ?")
            return guess.format(name=spellings[nearest])
    return Text("Choose from: {names}.", "Au choix : {names}.").format(
        names=listing(spellings.values())
    )


def listing(names: Iterable[object]) -> str:
    """The first few names, for a message."""
    shown = [excerpt(name) for name in names]
    return ", ".join(shown[:LISTED] + ["…"] * (len(shown) > LISTED))


def excerpt(value: object, length: int = 60) -> str:
    """A user's text, made fit for one line of a message."""
    text = str(value)
    text = text if len(text) <= length else text[:length] + "…"
    return "".join(c if c.isprintable() or c in "\u00a0\u202f" else repr(c)[1:-1] for c in text)


def unknown_variable(name: object, known: Iterable[object]) -> Refusal:
    problem = Text('There is no variable "{name}".', "Il n’y a pas de variable « {name} ».")
    return unknown(problem, name, known)


def unknown_state(variable: str, name: object, known: Iterable[object]) -> Refusal:
    problem = Text('{variable} has no state "{name}".', "{variable} n’a pas d’état « {name} ».")
    said = problem.format(variable=excerpt(variable), name=excerpt(name))
    return Refusal(joined([said, advice(name, known)], " "))
