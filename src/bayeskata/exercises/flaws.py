"""What makes one draw of a problem unfit to be asked."""

import re
from collections.abc import Iterator, Mapping, Set
from fractions import Fraction
from itertools import pairwise
from typing import Any

from sympy import Rational

from bayeskata.exact.write import exact_decimal, exact_percent
from bayeskata.exercises.exercise import Exercise, Problem
from bayeskata.language import Text

DECLINED = Text("the template returned None", "le modèle a renvoyé None")
NOT_EXACT = Text("{name} is not an exact number", "{name} n’est pas un nombre exact")
ALIKE = Text("{a} and {b} are too close", "{a} et {b} sont trop proches")
NO_OPTION = Text("the answer is not among the options", "la réponse n’est pas parmi les choix")
TOO_HARD = Text("the denominator is too large", "le dénominateur est trop grand")
SHOWN = Text("the answer is in the statement", "la réponse figure dans l’énoncé")
OUT_OF_TURN = Text("another option was due to be right", "un autre choix devait être le bon")
# A draw with no worse flaw than these can be asked, if its template gives nothing better.
BLEMISHES = (TOO_HARD, SHOWN, OUT_OF_TURN)


def flaw(problem: Problem, denominator_below: int) -> Text | None:
    """The worst one, if there is any."""
    if unsound := next(filter(None, map(unsoundness, problem.parts)), None):
        return unsound
    numbers = [number for part in problem.parts for number in _numbers(part)]
    if any(number.denominator >= denominator_below for number in numbers):
        return TOO_HARD
    lone = (part.answer for part in problem.parts if part.kind == "number")
    return SHOWN if any(_is_shown(answer, problem) for answer in lone) else None


def in_turn(problem: Problem, turn: float) -> bool:
    """Whether a lone choice has its right option at the place that `turn`, in [0, 1), gives."""
    part, *others = problem.parts
    if others or part.kind != "choice":
        return True
    return bool(part.answer == list(part.options)[int(turn * len(part.options))])


def alike(a: Rational, b: Rational) -> bool:
    """Whether two values are equal, or could be taken for each other once rounded (1% apart)."""
    if a.denominator == b.denominator == 1:
        return bool(a == b)
    left, right = a.numerator * b.denominator, b.numerator * a.denominator
    return bool(100 * abs(left - right) <= max(abs(left), abs(right)))


def unsoundness(part: Exercise) -> Text | None:
    values = [(part.answer, "answer"), *((v, m.name) for m, v in part.wrong.items())]
    match part.kind:
        case "choice":
            return None if part.answer in list(part.options) else NO_OPTION
        case "set":
            sets = (isinstance(v, Set) and v <= part.options.keys() for v, _ in values)
            return None if all(sets) else NO_OPTION
        case "distribution":
            keys = part.options.keys()
            if not all(isinstance(v, Mapping) and v.keys() == keys for v, _ in values):
                return NO_OPTION
            return _inexact([(number, name) for v, name in values for number in v.values()])
    if inexact := _inexact(values):
        return inexact
    values.sort(key=lambda pair: pair[0].numerator / pair[0].denominator)
    close = (ALIKE.format(a=m, b=n) for (a, m), (b, n) in pairwise(values) if alike(a, b))
    return next(close, None)


def _inexact(values: list[tuple[Any, str]]) -> Text | None:
    names = (n for v, n in values if not isinstance(v, int | Rational) or isinstance(v, bool))
    return next((NOT_EXACT.format(name=name) for name in names), None)


def _numbers(part: Exercise) -> Iterator[Rational]:
    if part.kind == "number":
        yield part.answer
    elif part.kind == "distribution":
        yield from part.answer.values()


def _is_shown(number: Rational, problem: Problem) -> bool:
    """Whether a fraction could be copied from the statement. Whole numbers recur by nature."""
    answer = Fraction(number.numerator, number.denominator)
    spellings = {str(answer), exact_decimal(answer).en, exact_percent(answer).en}
    shown = re.findall(r"[-−]?\d+(?:[./]\d+)?%?", " ".join(problem.wording))
    return answer.denominator > 1 and not spellings.isdisjoint(shown)
