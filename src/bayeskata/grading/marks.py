"""One student's marks, and those of the class, as data."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bayeskata.course import Kata, Step
from bayeskata.grading.candidates import Found, NotFound
from bayeskata.grading.submissions import Submission
from bayeskata.language import LANGUAGES, Text
from bayeskata.runner.results import KataResult

OUT_OF_REACH = re.compile(r"(ModuleNotFound|Import|Permission|FileNotFound)Error.*")

DENIED = Text(
    "{file} uses something that is not available during grading ({error}).",
    "{file} utilise quelque chose qui n’est pas disponible pendant la correction ({error}).",
)
UNLOADABLE = Text(
    "No step of {file} could be run. {message}",
    "Aucune étape de {file} n’a pu être exécutée. {message}",
)
NOTHING = Text("No kata’s file was found.", "Aucun fichier de kata n’a été trouvé.")


@dataclass(frozen=True)
class Work:
    """What a student handed in for one kata, and the verdict on it if it could be run."""

    kata: Kata
    file: Found | NotFound
    result: KataResult | None = None


@dataclass(frozen=True, slots=True)
class Problem:
    """Something that the instructor should know of, other than a wrong answer."""

    student: str
    kind: str
    detail: Text
    kata: str = ""


@dataclass(frozen=True, slots=True)
class Mark:
    """The little that is kept of a student once their feedback is written."""

    submission: Submission
    statuses: tuple[str, ...]  # step by step; "todo" where there was no file to run
    points: tuple[int, ...]
    mistakes: tuple[tuple[str, str, str], ...]  # kata, step, mistake
    problems: tuple[Problem, ...]

    @property
    def total(self) -> int:
        return sum(self.points)


def mark_of(submission: Submission, works: Sequence[Work], faults: Sequence[Text]) -> Mark:
    statuses, points, mistakes, problems = [], [], [], []
    for work in works:
        for step in work.kata.steps:
            verdict = work.result.step(step.name) if work.result else None
            statuses.append(sys.intern(verdict.status) if verdict else "todo")
            points.append(int(step.points) if verdict and verdict.passed else 0)
            if verdict and verdict.mistake:
                mistakes.append((work.kata.name, step.name, verdict.mistake))
        if isinstance(lack := work.file, NotFound):
            problems.append(Problem(submission.label, lack.kind, lack.reason, work.kata.name))
        elif denial := _denial(work):
            problems.append(Problem(submission.label, "denied", denial, work.kata.name))
        elif failure := _load_failure(work):
            problems.append(Problem(submission.label, "unloadable", failure, work.kata.name))
    problems += [Problem(submission.label, "unreadable", fault) for fault in faults]
    return Mark(submission, tuple(statuses), tuple(points), tuple(mistakes), tuple(problems))


def _denial(work: Work) -> Text | None:
    """A failure that the student may never have seen on their own machine."""
    for verdict in work.result.steps if work.result else ():
        found = OUT_OF_REACH.search(verdict.message.en)
        if found and work.kata.step(verdict.name).points:
            return DENIED.format(file=work.kata.file.name, error=_excerpt(found[0], 120))
    return None


def _load_failure(work: Work) -> Text | None:
    """One slip that costs the whole kata: every step fails alike, before it gets an input."""
    verdicts = work.result.steps if work.result else ()
    failures = {(verdict.message, verdict.line) for verdict in verdicts}
    if len(failures) != 1 or any(
        v.inputs or v.status not in ("error", "timeout") for v in verdicts
    ):
        return None
    message = Text(*(_excerpt(verdicts[0].message[lang], 300) for lang in LANGUAGES))
    return UNLOADABLE.format(file=work.kata.file.name, message=message)


def _excerpt(words: str, length: int) -> str:
    """The start of a text that a student's code had a hand in, fit for a terminal."""
    return "".join(filter(str.isprintable, " ".join(words.partition("\n")[0][:length].split())))


@dataclass(frozen=True)
class Gradebook:
    title: Text
    katas: Sequence[Kata]
    seed: int
    marks: list[Mark]
    remarks: list[Problem]  # on the class as a whole

    @cached_property
    def steps(self) -> list[tuple[Kata, Step]]:
        return [(kata, step) for kata in self.katas for step in kata.steps]

    @property
    def maximum(self) -> int:
        return sum(int(step.points) for _, step in self.steps)

    @property
    def columns(self) -> list[str]:
        """A step's name, after its kata's if that is needed to tell it from another column."""
        names = Counter(["student", "total", "max", *(step.name for _, step in self.steps)])
        return [s.name if names[s.name] == 1 else f"{k.name}.{s.name}" for k, s in self.steps]

    @property
    def problems(self) -> list[Problem]:
        return [*self.remarks, *(problem for mark in self.marks for problem in mark.problems)]

    @property
    def pressing(self) -> list[Problem]:
        """The problems that may hide real work. A kata left undone is no such thing."""
        found = [remark for remark in self.remarks if remark.kind != "absent"]
        for mark in self.marks:
            missing = [problem for problem in mark.problems if problem.kind == "missing"]
            others = [p for p in mark.problems if p.kind not in ("missing", "untouched")]
            if len(missing) == len(self.katas) and not others:
                detail = missing[0].detail if len(missing) == 1 else NOTHING
                others = [Problem(mark.submission.label, "missing", detail)]
            found += others
        return sorted(found, key=lambda problem: (problem not in self.remarks, problem.kind))

    @property
    def unset(self) -> list[Kata]:
        """The katas that nobody worked on: most likely, they were not set."""
        undone = Counter(p.kata for p in self.problems if p.kind in ("missing", "untouched"))
        return [kata for kata in self.katas if undone[kata.name] == len(self.marks)]
