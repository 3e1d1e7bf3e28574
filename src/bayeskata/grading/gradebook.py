"""The marks of a class, as data: students by items. An item is a kata's step or a question."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Literal

from bayeskata.document import Document
from bayeskata.exact.write import rounded
from bayeskata.language import Text, joined, numeral
from bayeskata.runner.results import Status

# "carried": right but for an earlier error. "partial": part of the points.
Outcome = Status | Literal["carried", "partial"]

STEP = Text("step", "étape")
OWN_COLUMNS = ("student", "total", "max", "note")

LATE = Text("days late: {days}", "jours de retard : {days}")
PENALTY = Text("penalty: {points}", "pénalité : {points}")
SET = Text("{item} set by the instructor", "{item} : points fixés par l’enseignant")
TOTAL_SET = Text("total set by the instructor", "total fixé par l’enseignant")


@dataclass(frozen=True)
class Item:
    name: str
    points: Fraction
    group: str = ""  # a kata's name: `group.name` tells two items of one name apart
    heading: Text | str = ""  # the group's, for a reader


@dataclass(frozen=True, slots=True)
class Misstep:
    """Why an answer is wrong: a named mistake, or a slip known only by its `likeness`."""

    name: str = ""
    told: Text | str = ""
    example: Document | None = None  # this student's answer, without their name
    likeness: str = ""


@dataclass(frozen=True, slots=True)
class Score:
    outcome: Outcome = "todo"
    points: Fraction = Fraction(0)
    misstep: Misstep | None = None
    reason: str | None = None  # the instructor's, if they set the points


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that the instructor should know of, other than a wrong answer.

    The report opens with those to `check`, lists those `mended`, and leaves `routine` ones to
    problems.csv.
    """

    student: str
    kind: str
    detail: Text
    kata: str = ""
    weight: Literal["check", "mended", "routine"] = "check"


@dataclass(frozen=True, slots=True)
class Mark:
    student: str
    scores: tuple[Score, ...]  # item by item
    aliases: tuple[str, ...] = ()  # what else adjustments.csv may call them, such as an id
    page: str = ""  # their feedback, from the output folder
    problems: tuple[Notice, ...] = ()
    days_late: int = 0
    penalty: Fraction = Fraction(0)  # a share of the maximum
    ruling: tuple[Fraction, str] | None = None  # a share of the maximum, and the reason for it

    @property
    def points(self) -> Fraction:
        return sum((score.points for score in self.scores if score.points), Fraction(0))


@dataclass(frozen=True)
class Gradebook:
    title: Text | str
    items: Sequence[Item]
    marks: Sequence[Mark]
    out_of: Fraction | None = None
    remarks: Sequence[Notice] = ()  # on the class as a whole
    noun: Text = STEP  # what an item is called: feminine in French, with its plural in -s

    @cached_property
    def points(self) -> Fraction:
        return sum((item.points for item in self.items), Fraction(0))

    @property
    def maximum(self) -> Fraction:
        return self.out_of or self.points

    def total(self, mark: Mark) -> Fraction:
        """Out of `maximum`."""
        if mark.ruling:
            return mark.ruling[0] * self.maximum
        return max(Fraction(0), mark.points / self.points - mark.penalty) * self.maximum

    def notes(self, mark: Mark) -> list[Text]:
        """All that sets a total apart from the sum of what was earned."""
        notes = [LATE.format(days=mark.days_late)] if mark.days_late else []
        if mark.penalty and not mark.ruling:
            notes.append(PENALTY.format(points=shown(mark.penalty * self.maximum)))
        for column, score in zip(self.columns, mark.scores, strict=True):
            if score.reason is not None:
                notes.append(_because(SET.format(item=column), score.reason))
        return [*notes, _because(TOTAL_SET, mark.ruling[1])] if mark.ruling else notes

    def note(self, mark: Mark) -> Text:
        return joined(self.notes(mark), str(Text("; ", " ; ")))

    @cached_property
    def columns(self) -> list[str]:
        """An item's name, after its group's if that is needed to tell it from another column."""
        names = Counter([*OWN_COLUMNS, *(item.name for item in self.items)])
        return [i.name if names[i.name] == 1 else f"{i.group}.{i.name}" for i in self.items]

    @property
    def problems(self) -> list[Notice]:
        return [*self.remarks, *(problem for mark in self.marks for problem in mark.problems)]

    @property
    def pressing(self) -> list[Notice]:
        """The problems that may hide real work, the rarest first."""
        found = [problem for problem in self.problems if problem.weight == "check"]
        alike = Counter(problem.detail for problem in found)
        return sorted(found, key=lambda p: (bool(p.student), alike[p.detail], p.kind))


def figure(points: Fraction) -> Decimal:
    """Points as a spreadsheet takes them: to two decimals, with no idle zero."""
    return Decimal(f"{rounded(points, 2).normalize():f}")


def shown(points: Fraction, maximum: Fraction | None = None) -> Text:
    """13.33, or 13.33 / 20."""
    parts = (numeral(str(figure(x))) for x in (points, maximum) if x is not None)
    return joined(parts, " / ")


def _because(what: Text, reason: str) -> Text:
    return joined([what, f"({reason})"], " ") if reason else what
