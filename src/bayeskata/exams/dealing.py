"""Who gets which paper. A student who already has one keeps it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from string import ascii_uppercase

from anyascii import anyascii

from bayeskata.exams.exam import Exam, Paper
from bayeskata.exams.record import Record
from bayeskata.exercises import Dice
from bayeskata.inference.limits import Limit
from bayeskata.language import Refusal, Text
from bayeskata.readers.roster import Person

Candidate = Person | int  # a number stands for whoever gets that sheet

SHEETS = Limit(5_000, Text("sheets", "sujets"))
EXERCISES = Limit(75_000, Text("exercises in all", "exercices en tout"))
VERSIONS = Limit(len(ascii_uppercase), Text("versions", "versions"))
MOST_ATTEMPTS = 200
PLAIN_LETTERS = "ACEFHJKMNPRTUVWXY"  # none can be taken for a digit

NUMBERED = Text("Sheet {number}", "Sujet {number}")
VERSION = Text("Version {letter}")
TOO_FEW_VARIANTS = Text(
    "These exercises have too few variants for {count} different sheets. Add an exercise, or ask "
    "for a few --versions.",
    "Ces exercices ont trop peu de variantes pour {count} sujets différents. Ajoutez un exercice, "
    "ou demandez un petit nombre de --versions.",
)


@dataclass(frozen=True)
class Sheet:
    student: Candidate | None  # None: a version, to be photocopied
    paper: Paper
    alias: str = ""  # an anonymous code, which is shown in place of the name
    redrawn: bool = False  # its first draw was the same as an earlier sheet

    @property
    def name(self) -> str:
        return str(self.student) if isinstance(self.student, Person) else ""

    @property
    def label(self) -> str:
        if self.student is None:
            return str(VERSION.format(letter=self.paper.version))
        return self.alias or self.name or str(NUMBERED.format(number=self.student))


def slug(label: str) -> str:
    """Fit for the name of a file."""
    return "-".join(re.findall("[a-z0-9]+", anyascii(label).lower()))[:60] or "sheet"


def identity(student: Candidate) -> str:
    return str(student) if isinstance(student, int) else student.identity


def versions(exam: Exam, number: int) -> list[Paper]:
    VERSIONS.check(number)
    pile = _Pile(exam, number)
    return [pile.fresh(f"version/{letter}", letter) for letter in ascii_uppercase[:number]]


def deal(
    exam: Exam,
    students: Sequence[Candidate],
    papers: Sequence[Paper],
    earlier: Record,
    anonymous: bool,
) -> Iterator[Sheet]:
    """The `papers` in turn or, if there are none, a draw that depends on that student alone."""
    SHEETS.check(len(students))
    EXERCISES.check(0 if papers else len(students) * len(exam.questions))
    kept = list(_earlier_draws(students, earlier))
    by_draw, shares = {paper.draw: paper for paper in papers}, Counter(kept)
    pile = _Pile(exam, len(students), [earlier.code(draw) for draw in kept if draw])
    aliases = _aliases(exam.seed)
    for student, draw in zip(students, kept, strict=True):
        redrawn = False
        if papers:
            paper = by_draw.get(draw) or min(papers, key=lambda paper: shares[paper.draw])
            shares[paper.draw] += paper.draw != draw
        elif draw:
            paper = exam.paper(draw)
        else:
            paper = pile.fresh(f"sheet/{_known_as(exam, student, earlier)}")
            redrawn = not paper.draw.endswith("/0")
        yield Sheet(student, paper, aliases(student) if anonymous else "", redrawn)


class _Pile:
    """Draws papers that all differ, unless the exercises have only one."""

    def __init__(self, exam: Exam, size: int, codes: Sequence[str] = ()) -> None:
        self.exam, self.size = exam, size
        self.dealt_before, self.taken, self.fixed = set(codes), set[str](), False

    def fresh(self, purpose: str, version: str = "") -> Paper:
        seen = set()
        for attempt in range(MOST_ATTEMPTS):
            paper = self.exam.paper(f"{purpose}/{attempt}", version)
            is_new = paper.fingerprint not in self.taken and paper.code not in self.dealt_before
            if is_new or self.fixed:
                self.taken.add(paper.fingerprint)
                return paper
            seen.add(paper.fingerprint)
        if len(seen) > 1:
            raise Refusal(TOO_FEW_VARIANTS.format(count=self.size))
        self.fixed = True
        return self.fresh(purpose, version)


def _earlier_draws(students: Sequence[Candidate], earlier: Record) -> Iterator[str]:
    """Each student's, or nothing for a newcomer. Namesakes take theirs in order."""
    draws = defaultdict(list)
    for entry in earlier.students:
        draws[entry.identity].append(entry.draw)
    for student in students:
        own = draws[identity(student)]
        yield own.pop(0) if own else ""


def _known_as(exam: Exam, student: Candidate, earlier: Record) -> str:
    """A record that lists only codes may have known the student by their name, or by its end."""
    if isinstance(student, int) or earlier.papers or not earlier.sheets:
        return identity(student)
    words = student.name.casefold().split()
    names = [student.identity, *(" ".join(words[n:]) for n in range(len(words)))]
    printed = (name for name in names if exam.paper(f"sheet/{name}/0").code in earlier.codes)
    return next(printed, student.identity)


def _aliases(seed: str) -> Callable[[Candidate], str]:
    taken = set()

    def alias(student: Candidate) -> str:
        dice = Dice(f"{seed}/anonymous/{identity(student)}")
        codes = (
            f"{''.join(dice.sample(PLAIN_LETTERS, 2))}-{dice.randint(1000, 9999)}" for _ in count()
        )
        taken.add(code := next(code for code in codes if code not in taken))
        return code

    return alias
