"""A template is a function from dice to an exercise. It is called until the exercise is good."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from sympy import Rational

from bayeskata.course import Course, Kata
from bayeskata.exact.write import exact_decimal, exact_percent
from bayeskata.exercises.dice import Dice
from bayeskata.exercises.exercise import Exercise
from bayeskata.language import Refusal, Text

Propose = Callable[[Dice], Exercise | None]

MOST_DRAWS = 2000
NEVER_GOOD = Text(
    "The exercise {name} gave nothing usable in {draws} draws from seed {seed}. Most often: {why}.",
    "L’exercice {name} n’a rien donné d’utilisable en {draws} tirages avec la graine {seed}. "
    "Le plus souvent : {why}.",
)
NO_EXERCISES = Text("{kata} has no paper exercises.", "{kata} n’a pas d’exercices sur papier.")
THIS_COURSE = Text("This course", "Ce cours")
UNKNOWN = Text(
    "{kata} has no exercise {name!r}. Its exercises are: {known}.",
    "{kata} n’a pas d’exercice {name!r}. Ses exercices sont : {known}.",
)
CRASHED = Text(
    "The exercise {name} raised {error}\nTry: bayeskata verify",
    "L’exercice {name} a levé {error}\nEssayez : bayeskata verify",
)
DECLINED = Text("the template returned None", "le modèle a renvoyé None")
NOT_EXACT = Text("{name} is not an exact number", "{name} n’est pas un nombre exact")
TOO_HARD = Text("the denominator is too large", "le dénominateur est trop grand")
ALIKE = Text("{a} and {b} are too close", "{a} et {b} sont trop proches")
SHOWN = Text("the answer is in the statement", "la réponse figure dans l’énoncé")
NO_OPTION = Text("the answer is not among the options", "la réponse n’est pas parmi les choix")
OUT_OF_TURN = Text("another option was due to be right", "un autre choix devait être le bon")


@dataclass(frozen=True)
class Template:
    name: str
    title: Text
    propose: Propose
    denominator_below: int

    def draw(self, seed: int | str) -> Exercise:
        """The variant that this seed fixes."""
        try:
            return self.search(seed)[0]
        except Refusal:
            raise
        except Exception as error:  # an author's template may fail in any way
            cause = f"{type(error).__name__}: {error}"
            raise Refusal(CRASHED.format(name=self.name, error=cause)) from error

    def search(self, seed: int | str) -> tuple[Exercise, list[Text]]:
        """The variant, and the flaw of each draw that was thrown away before it."""
        dice = Dice(f"{self.name}/{seed}")
        # Which option is right is settled first, so that each is right equally often.
        turn = dice.random()
        flaws: list[Text] = []
        while len(flaws) < MOST_DRAWS:
            exercise = self.propose(dice)
            if exercise is None:
                flaws.append(DECLINED)
            elif flaw := self._flaw(exercise, turn):
                flaws.append(flaw)
            else:
                return _tidied(exercise), flaws
        why = max(dict.fromkeys(flaws), key=flaws.count)
        raise Refusal(NEVER_GOOD.format(name=self.name, draws=MOST_DRAWS, seed=seed, why=why))

    def _flaw(self, exercise: Exercise, turn: float) -> Text | None:
        if options := list(exercise.options):
            if exercise.answer not in options:
                return NO_OPTION
            return None if exercise.answer == options[int(turn * len(options))] else OUT_OF_TURN
        values = [(exercise.answer, "answer"), *((v, m.name) for m, v in exercise.wrong.items())]
        for value, name in values:
            if not isinstance(value, int | Rational) or isinstance(value, bool):
                return NOT_EXACT.format(name=name)
        if exercise.answer.denominator >= self.denominator_below:
            return TOO_HARD
        values.sort(key=lambda pair: pair[0].numerator / pair[0].denominator)
        close = (ALIKE.format(a=m, b=n) for (a, m), (b, n) in pairwise(values) if _alike(a, b))
        return next(close, None) or (SHOWN if _is_shown(exercise) else None)


def template(
    *, en: str = "", fr: str = "", denominator_below: int = 1000
) -> Callable[[Propose], Template]:
    """Declare a template under its title. It may return None to ask for another draw."""

    def declare(propose: Propose) -> Template:
        name = propose.__name__.replace("_", "-")
        return Template(name, Text(en, fr), propose, denominator_below)

    return declare


def templates(kata: Kata) -> tuple[Template, ...]:
    """A kata's templates, in the order of its exercises.py: from easy to hard."""
    if not (kata.folder / "exercises.py").exists():
        return ()
    found = vars(kata.load("exercises")).values()
    return tuple(value for value in found if isinstance(value, Template))


def with_exercises(katas: Iterable[Kata]) -> list[str]:
    """The names of those katas that have exercises. There must be some."""
    if names := [kata.folder.name for kata in katas if templates(kata)]:
        return names
    raise Refusal(NO_EXERCISES.format(kata=THIS_COURSE))


def chosen_templates(course: Course, choice: str) -> tuple[Kata, tuple[Template, ...]]:
    """All the templates of KATA, or the one that KATA:EXERCISE gives by its name or its rank."""
    kata_name, _, name = choice.partition(":")
    kata = course.kata(kata_name)
    if not (found := templates(kata)):
        raise Refusal(NO_EXERCISES.format(kata=kata.folder.name))
    wanted = name.lower().replace("_", "-")
    chosen = tuple(t for rank, t in enumerate(found, 1) if wanted in ("", t.name, str(rank)))
    if not chosen:
        known = ", ".join(t.name for t in found)
        raise Refusal(UNKNOWN.format(kata=kata.folder.name, name=name, known=known))
    return kata, chosen


def _alike(a: Rational, b: Rational) -> bool:
    """Whether two values are equal, or could be taken for each other once rounded (1% apart)."""
    if a.denominator == b.denominator == 1:
        return a == b
    left, right = a.numerator * b.denominator, b.numerator * a.denominator
    return 100 * abs(left - right) <= max(abs(left), abs(right))


def _is_shown(exercise: Exercise) -> bool:
    """Whether a fraction could be copied from the statement. Whole numbers recur by nature."""
    answer = Fraction(exercise.answer.numerator, exercise.answer.denominator)
    spellings = {str(answer), exact_decimal(answer).en, exact_percent(answer).en}
    shown = re.findall(r"[-−]?\d+(?:[./]\d+)?%?", " ".join(exercise.wording))
    return answer.denominator > 1 and not spellings.isdisjoint(shown)


def _tidied(exercise: Exercise) -> Exercise:
    """Numbers become Rationals; a wrong option keeps the first mistake that leads to it."""
    if not exercise.options:
        wrong = {mistake: Rational(value) for mistake, value in exercise.wrong.items()}
        return replace(exercise, answer=Rational(exercise.answer), wrong=wrong)
    first: dict[Any, Any] = {}
    for mistake, option in exercise.wrong.items():
        if option != exercise.answer and option in exercise.options:
            first.setdefault(option, mistake)
    return replace(exercise, wrong={mistake: option for option, mistake in first.items()})
