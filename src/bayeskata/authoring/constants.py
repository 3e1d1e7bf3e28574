"""Whether a step's marks can be had by copying the answers of the tests that students see."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from bayeskata.course import Kata, Step
from bayeskata.runner.session import Judge
from bayeskata.runner.student import Reply, Student

STUDENTS_SEED, GRADING_SEEDS = 0, (1, 2, 3)
BETS = 2  # the commonest answers, tried on the questions that the visible tests do not ask


@dataclass
class _Copier:
    """Notes what the solution answers."""

    solution: Student
    answers: dict[str, Reply] = field(default_factory=dict)  # by arguments

    def call(self, request: dict[str, Any], /) -> Reply:
        reply = self.answers[str(request["args"])] = self.solution.call(request)
        return reply


@dataclass
class _Parrot:
    """Gives the answers that it knows, and one of them to every other question."""

    answers: dict[str, Reply]
    otherwise: Reply

    def call(self, request: dict[str, Any], /) -> Reply:
        return self.answers.get(str(request["args"]), self.otherwise)


def visible_answers(judge: Judge, kata: Kata, step: Step, solution: Student) -> dict[str, Reply]:
    """`judge` holds the visible tests only."""
    copier = _Copier(solution)
    judge.passes(kata, copier, step, STUDENTS_SEED)
    return copier.answers


def constants_pass(judge: Judge, kata: Kata, step: Step, answers: dict[str, Reply]) -> bool:
    """`judge` holds the private tests too."""
    replies = {str(reply.get("value")): reply for reply in answers.values()}
    counts = Counter(str(reply.get("value")) for reply in answers.values())
    parrots = [_Parrot(answers, replies[value]) for value, _ in counts.most_common(BETS)]
    return any(judge.passes(kata, p, step, seed) for p in parrots for seed in GRADING_SEEDS)
