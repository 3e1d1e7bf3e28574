"""An exam: the same questions for the whole class, with other numbers for each student."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from math import ceil

from bayeskata.course import Course, Kata
from bayeskata.exercises.dice import Dice
from bayeskata.exercises.exercise import Exercise
from bayeskata.exercises.template import Template, chosen_templates
from bayeskata.inference.limits import Limit
from bayeskata.language import Refusal, Text
from bayeskata.readers.roster import Person

SHEETS = Limit(5_000, Text("sheets", "sujets"))
EXERCISES = Limit(75_000, Text("exercises in all", "exercices en tout"))
# With three exercises, two students almost never draw the same sheet.
USUAL_LENGTH = 3
MOST_ATTEMPTS = 200

NUMBERED = Text("Sheet {number}", "Sujet {number}")
NO_SEED = Text(
    "The seed is empty, and anyone could guess it.",
    "La graine est vide : n’importe qui pourrait la deviner.",
)
TOO_FEW_VARIANTS = Text(
    "These exercises have too few variants for {count} different sheets. Add an exercise.",
    "Ces exercices ont trop peu de variantes pour {count} sujets différents. Ajoutez un exercice.",
)


@dataclass(frozen=True)
class Question:
    kata: Kata
    template: Template

    @property
    def name(self) -> str:
        return f"{self.kata.name}:{self.template.name}"


@dataclass(frozen=True)
class Sheet:
    """`student` is a number if the sheet is for whoever gets it."""

    student: Person | int
    exercises: tuple[Exercise, ...]
    code: str  # a fingerprint of the statements: it pairs a sheet with its key
    redrawn: bool  # its first draw was the same as an earlier sheet

    @property
    def label(self) -> str:
        numbered = isinstance(self.student, int)
        return str(NUMBERED.format(number=self.student) if numbered else self.student)


@dataclass(frozen=True)
class Exam:
    seed: str
    questions: tuple[Question, ...]

    def sheets(self, students: Sequence[Person | int]) -> Iterator[Sheet]:
        """A sheet depends on the seed and on its student, not on who else is in the class."""
        SHEETS.check(len(students))
        EXERCISES.check(len(students) * len(self.questions))
        taken: set[str] = set()
        for student in students:
            identity = student if isinstance(student, int) else student.identity
            for attempt in range(MOST_ATTEMPTS):
                exercises = self.variants(f"sheet/{identity}/{attempt}")
                if (fingerprint := _fingerprint(exercises)) not in taken:
                    break
            else:
                raise Refusal(TOO_FEW_VARIANTS.format(count=len(students)))
            taken.add(fingerprint)
            yield Sheet(student, exercises, fingerprint[:6].upper(), redrawn=attempt > 0)

    def variants(self, purpose: str) -> tuple[Exercise, ...]:
        """One variant of each question."""
        return tuple(q.template.draw(f"{self.seed}/{purpose}") for q in self.questions)


def set_exam(course: Course, wanted: Iterable[str], seed: str, per_kata: int | None = None) -> Exam:
    """`wanted` holds KATA, for `per_kata` exercises that the seed picks, or KATA:EXERCISE."""
    if not seed.strip():
        raise Refusal(NO_SEED)
    choices = [chosen_templates(course, name) for name in wanted]
    per_kata = per_kata or ceil(USUAL_LENGTH / len({kata for kata, _ in choices}))
    questions = []
    for kata, templates in choices:
        picked = Dice(f"{seed}/{kata.name}").sample(templates, min(per_kata, len(templates)))
        questions += [Question(kata, template) for template in templates if template in picked]
    return Exam(seed, tuple(dict.fromkeys(questions)))


def _fingerprint(exercises: Iterable[Exercise]) -> str:
    return sha256(ascii([exercise.wording for exercise in exercises]).encode()).hexdigest()
