"""The points that a script earns on one problem. An error costs only where it is made."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Any

from bayeskata.exact import Judgement
from bayeskata.exact.read import read
from bayeskata.exercises import Exercise, Problem
from bayeskata.exercises.flaws import unsoundness
from bayeskata.exercises.judge import judge

NO_ANSWER = {"", "-", "–", "—", "?"}
MOST_USED = 6  # wrong answers that one part may follow from, each tried both ways


@dataclass(frozen=True)
class Marked:
    typed: str
    judgement: Judgement | None  # None: there is no answer
    share: Fraction = Fraction(0)  # of the part's points
    follows: tuple[str, ...] = ()  # the letters of the student's own answers that make it right
    odd_sum: Fraction | None = None  # of a distribution that follows from them, if it is not 1


def mark_problem(
    key: Problem, typed: list[str], rounded: Fraction, redraw: Callable[[], Problem | None]
) -> list[Marked]:
    """`rounded` is the share for a rounded answer. `redraw` gives the whole problem."""
    shares = {"exact": Fraction(1), "rounded": rounded}
    marks = [_marked(part, answer, shares) for part, answer in zip(key.parts, typed, strict=True)]
    imperfect = [
        m for m in marks if m.judgement and m.judgement.verdict not in ("exact", "unreadable")
    ]
    if len(imperfect) < 2 or not (problem := redraw()):
        return marks
    parts, own = problem.lettered, dict[str, Any]()
    for place, (letter, part) in enumerate(parts.items()):
        if marks[place] not in imperfect:
            continue
        for used, answer in _consequences(part, parts, own):
            carried = _marked(answer, typed[place], shares)
            if _rank(carried) > _rank(marks[place]):
                marks[place] = replace(carried, follows=used, odd_sum=_odd_sum(part, answer))
        own[letter] = judge(part, typed[place]).value
    return marks


def _marked(part: Exercise, typed: str, shares: Mapping[str, Fraction]) -> Marked:
    if typed in NO_ANSWER:
        return Marked(typed, None)
    judgement = judge(part, typed)
    return Marked(typed, judgement, shares.get(judgement.verdict, Fraction(0)))


def _odd_sum(part: Exercise, changed: Exercise) -> Fraction | None:
    if part.kind != "distribution" or sum(part.answer.values()) != 1:
        return None
    total = read(sum(changed.answer.values())).value
    return None if total == 1 else total


def _rank(marked: Marked) -> tuple[Fraction, bool]:
    return marked.share, bool(marked.judgement and marked.judgement.verdict in ("exact", "rounded"))


def _consequences(
    part: Exercise, parts: Mapping[str, Exercise], own: Mapping[str, Any]
) -> Iterator[tuple[tuple[str, ...], Exercise]]:
    """The part as it would be, given some of the student's answers: others may have been redone."""
    erring = [letter for letter in part.uses if letter in own][:MOST_USED]
    for kept in product([True, False], repeat=len(erring)):
        used = tuple(letter for letter, keep in zip(erring, kept, strict=True) if keep)
        if not (used and part.follows):
            continue
        try:
            answer = part.follows(*(own[n] if n in used else parts[n].answer for n in part.uses))
        except (ArithmeticError, LookupError, TypeError, ValueError):
            continue  # nothing follows from that answer, such as a division by 0
        changed = Exercise([], answer, [], options=part.options)
        if changed.kind == part.kind and not unsoundness(changed) and not _is_trivial(changed):
            yield used, changed


def _is_trivial(part: Exercise) -> bool:
    """Whoever writes 0 or 1 everywhere is consistent, and has done no work."""
    if part.kind == "distribution":
        return all(number in (0, 1) for number in part.answer.values())
    return part.kind == "number" and part.answer in (0, 1)
