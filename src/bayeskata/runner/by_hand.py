"""A step worked on paper. The expected value is the whole answer: only right or wrong is told."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from sympy import Rational

from bayeskata.inference import Network
from bayeskata.language import Text, joined
from bayeskata.runner.codec import Json, decode
from bayeskata.runner.differences import marked
from bayeskata.runner.expected import Expectation
from bayeskata.runner.results import WRONG_MARK, Row
from bayeskata.runner.values import leaves, rows, written

MOST_NUMBERS = 6

SOME_WRONG = Text(
    "The entries marked ✗ are wrong, and the others are right. To check a number on the way, "
    "print it: `print(Rational(a, b))`.",
    "Les valeurs marquées ✗ sont fausses, et les autres sont justes. Pour vérifier un nombre "
    "intermédiaire, affichez-le : `print(Rational(a, b))`.",
)
RIGHT_SO_FAR = Text("What you have typed is right so far.", "Ce qui est saisi est juste jusqu’ici.")
NOT_TYPED = Text("Still to type: {keys}.", "Il reste à saisir : {keys}.")
MET = Text("✓ {number} comes up on the way.", "✓ {number} apparaît bien en cours de calcul.")
NOT_MET = Text(
    "✗ {number} does not come up in the usual working.",
    "✗ {number} n’apparaît pas dans le calcul habituel.",
)


def checked(given: dict[Any, Any], expectations: list[Expectation]) -> tuple[Text, list[Row]]:
    """What to say, and the student's entries with the wrong ones marked."""
    due = given
    for expected in expectations:
        due = expected.value if expected.key is None else due | {expected.key: expected.value}
    shown = rows("", marked(given, due))
    notes = [SOME_WRONG if WRONG_MARK in str(shown) else RIGHT_SO_FAR]
    if lacking := [key for key in due if key not in given or _is_unfinished(given[key], due[key])]:
        notes.append(NOT_TYPED.format(keys=", ".join(map(written, lacking))))
    return joined(notes, "\n"), shown


def on_the_way(output: str, expectations: list[Expectation]) -> Iterator[Text]:
    """For each fraction that the student printed, whether the working goes through it."""
    printed = list(dict.fromkeys(re.findall(r"\b(\d{1,30})/([1-9]\d{0,30})\b", output)))
    met = (
        {n for e in expectations for n in (*leaves(e.value), *_milestones(e.working))}
        if printed
        else ()
    )
    for top, bottom in printed[:MOST_NUMBERS] if met else ():
        yield (MET if Rational(int(top), int(bottom)) in met else NOT_MET).format(
            number=f"{top}/{bottom}"
        )


def _is_unfinished(given: Any, due: Any) -> bool:
    return isinstance(given, dict) and isinstance(due, dict) and bool(due.keys() - given.keys())


def _milestones(working: Json) -> Iterator[Rational]:
    """The priors, likelihoods, joints, evidence and posteriors, for any part of what was seen."""
    if not working:
        return
    tables, question = decode(working)
    network, variable, seen = Network(*tables), question[0], dict(*question[1:])
    whole = network.probability(seen)
    for part in (dict(c) for n in range(len(seen) + 1) for c in combinations(seen.items(), n)):
        evidence = network.probability(part)
        yield from (evidence, whole / evidence)
        for state in network.states[variable]:
            prior, joint, last = (
                network.probability({variable: state} | s) for s in ({}, part, seen)
            )
            yield from (joint, joint / evidence, last / evidence, joint / prior if prior else 0)
