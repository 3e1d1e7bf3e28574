"""An exam is a list of questions. A paper is one draw of their numbers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import sha256
from math import ceil

from bayeskata.course import Course
from bayeskata.exercises import Dice, Exercise, Problem, Template
from bayeskata.exercises.catalogue import Selection, select
from bayeskata.language import Refusal, Text, joined

# With three exercises, two students almost never draw the same sheet.
USUAL_LENGTH = 3

NO_SEED = Text(
    "The seed is empty, and anyone could guess it.",
    "La graine est vide : n’importe qui pourrait la deviner.",
)
POINTS_FOR_EACH = Text(
    "--points needs {count} numbers, one for each of: {names}.",
    "Il faut à --points {count} nombres, un pour chacun de ces exercices : {names}.",
)


@dataclass(frozen=True)
class Task:
    source: str
    template: Template
    points: Fraction | None = None  # in place of its own

    @property
    def name(self) -> str:
        return f"{self.source}:{self.template.name}"

    def variant(self, seed: str, draw: str) -> Problem:
        problem = self.template.draw(f"{seed}/{draw}")
        return problem.worth(self.points) if self.points else problem


@dataclass(frozen=True)
class Paper:
    draw: str  # with the seed, it fixes the numbers
    problems: tuple[Problem, ...]
    fingerprint: str  # of the statements
    version: str = ""

    @property
    def code(self) -> str:
        """It pairs a sheet with its key."""
        return self.fingerprint[:6].upper()


@dataclass(frozen=True)
class Exam:
    seed: str
    questions: tuple[Task, ...]

    def paper(self, draw: str, version: str = "") -> Paper:
        problems = tuple(question.variant(self.seed, draw) for question in self.questions)
        wording = ascii([problem.wording for problem in problems])
        return Paper(draw, problems, sha256(wording.encode()).hexdigest(), version)

    def worth(self, points: Sequence[Fraction]) -> "Exam":
        if len(points) != len(self.questions):
            names = joined(question.name for question in self.questions)
            raise Refusal(POINTS_FOR_EACH.format(count=len(self.questions), names=names))
        pairs = zip(self.questions, points, strict=True)
        return replace(self, questions=tuple(replace(q, points=p) for q, p in pairs))


def set_exam(course: Course, wanted: Iterable[str], seed: str, per_kata: int | None = None) -> Exam:
    """Of a kata, the seed picks `per_kata` exercises. What is named or private is all taken."""
    if not seed.strip():
        raise Refusal(NO_SEED)
    selections = [select(course, name) for name in wanted]
    per_kata = per_kata or ceil(USUAL_LENGTH / len({each.source for each in selections}))
    questions = (
        Task(each.source, template)
        for each in selections
        for template in _picked(each, seed, per_kata)
    )
    return Exam(seed, tuple({question.name: question for question in questions}.values()))


def left_to_name(course: Course, wanted: Iterable[str], exam: Exam) -> list[str]:
    """The chosen katas' problems that no seed picks, and that the exam does not have."""
    selections = (select(course, name) for name in wanted)
    offered = (Task(s.source, t).name for s in selections for t in s.templates if t.by_name)
    taken = {question.name for question in exam.questions}
    return [name for name in dict.fromkeys(offered) if name not in taken]


def numbered(problems: Iterable[Problem]) -> Iterator[tuple[str, Exercise]]:
    """Each part under its name on a sheet: 1, 2a, 2b."""
    for number, problem in enumerate(problems, 1):
        yield from ((f"{number}{letter}", part) for letter, part in problem.lettered.items())


def _picked(selection: Selection, seed: str, count: int) -> Sequence[Template]:
    pool = [template for template in selection.templates if not template.by_name]
    if selection.settled or not pool:
        return selection.templates
    picked = Dice(f"{seed}/{selection.source}").sample(pool, min(count, len(pool)))
    return [template for template in pool if template in picked]
