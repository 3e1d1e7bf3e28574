"""A template is a function from dice to a problem. It is called until the problem is good."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sympy import Rational

from bayeskata.exercises.dice import Dice
from bayeskata.exercises.exercise import Exercise, Problem
from bayeskata.exercises.flaws import BLEMISHES, DECLINED, OUT_OF_TURN, flaw, in_turn
from bayeskata.language import Refusal, Text, located

Propose = Callable[[Dice], Problem | Exercise | None]

MOST_DRAWS = 2000
PATIENCE = 50  # draws, before asking whether the template ever does better
PROBES = 500  # draws that settle it
DENOMINATORS, DENOMINATORS_IN_PARTS = 1000, 100_000

NEVER_GOOD = Text(
    "The exercise {name} gave nothing usable in {draws} draws from seed {seed}. Most often: {why}.",
    "L’exercice {name} n’a rien donné d’utilisable en {draws} tirages avec la graine {seed}. "
    "Le plus souvent : {why}.",
)
CRASHED = Text("The exercise {name} raised {error}", "L’exercice {name} a levé {error}")
NOT_A_PROBLEM = Text(
    "A template returns an Exercise, a Problem or None.",
    "Un modèle renvoie un Exercise, un Problem ou None.",
)
DOES_NOT_FOLLOW = Text(
    "In part ({letter}), `follows` gives {found} from the right answers, and not {answer}.",
    "Dans la partie ({letter}), `follows` donne {found} à partir des bonnes réponses, et non "
    "{answer}.",
)


@dataclass(frozen=True)
class Template:
    name: str
    title: Text
    propose: Propose
    denominator_below: int | None = None
    by_name: bool = False  # an exam's seed never picks it

    def draw(self, seed: int | str) -> Problem:
        """The variant that this seed fixes."""
        try:
            return self.search(seed)[0]
        except Refusal:
            raise
        except Exception as error:  # an author's template may fail in any way
            cause = f"{type(error).__name__}: {error}"
            raise Refusal(CRASHED.format(name=self.name, error=cause)) from error

    def search(self, seed: int | str) -> tuple[Problem, list[Text]]:
        """The variant, and the flaw of each draw that was thrown away before it."""
        dice = Dice(f"{self.name}/{seed}")
        # Which option is right is settled first, so that each is right equally often.
        turn = dice.random()
        flaws: list[Text] = []
        spare = None
        while len(flaws) < MOST_DRAWS:
            problem, found = self._proposal(dice)
            if problem and not found and in_turn(problem, turn):
                return self._finished(problem), flaws
            flaws.append(found or OUT_OF_TURN)
            if flaws[-1] in BLEMISHES:
                spare = spare or problem
            if len(flaws) == PATIENCE and spare and not any(in_turn(p, turn) for p in self._good):
                break  # such as a fixed question, whose answer is always yes
        if spare:
            return self._finished(spare), flaws
        why = max(dict.fromkeys(flaws), key=flaws.count)
        raise Refusal(NEVER_GOOD.format(name=self.name, draws=MOST_DRAWS, seed=seed, why=why))

    @cached_property
    def _good(self) -> list[Problem]:
        """A sample of its draws that have no flaw."""
        dice = Dice(self.name)
        proposals = (self._proposal(dice) for _ in range(PROBES))
        return [problem for problem, found in proposals if problem and not found]

    def _proposal(self, dice: Dice) -> tuple[Problem | None, Text | None]:
        try:
            problem = self.propose(dice)
        except Refusal as refusal:
            raise Refusal(located(self.name, refusal.text)) from refusal
        if problem is None:
            return None, DECLINED
        if isinstance(problem, Exercise):
            problem = Problem([], [problem])
        if not isinstance(problem, Problem):
            raise Refusal(located(self.name, NOT_A_PROBLEM))
        usual = DENOMINATORS_IN_PARTS if len(problem.parts) > 1 else DENOMINATORS
        return problem, flaw(problem, self.denominator_below or usual)

    def _finished(self, problem: Problem) -> Problem:
        problem = replace(problem, parts=[_tidied(part) for part in problem.parts])
        parts = problem.lettered
        for letter, part in parts.items():
            earlier = [parts[used].answer for used in part.uses]
            if part.follows and (found := part.follows(*earlier)) != part.answer:
                said = DOES_NOT_FOLLOW.format(letter=letter, found=found, answer=part.answer)
                raise Refusal(located(self.name, said))
        return problem


def template(
    *, en: str = "", fr: str = "", denominator_below: int | None = None, by_name: bool = False
) -> Callable[[Propose], Template]:
    """Declare a template under its title. It may return None to ask for another draw."""

    def declare(propose: Propose) -> Template:
        name = propose.__name__.replace("_", "-")
        return Template(name, Text(en, fr), propose, denominator_below, by_name)

    return declare


def _tidied(part: Exercise) -> Exercise:
    """Numbers become Rationals, and a wrong answer keeps the first mistake that leads to it."""

    def tidy(value: Any) -> Any:
        if part.kind == "distribution":
            return {key: Rational(value[key]) for key in part.options}
        return Rational(value) if part.kind == "number" else value

    answer, wrong = tidy(part.answer), dict[Any, Any]()
    for mistake, value in part.wrong.items():
        offered = part.kind != "choice" or value in list(part.options)
        if offered and tidy(value) not in [answer, *wrong.values()]:
            wrong[mistake] = tidy(value)
    return replace(part, answer=answer, wrong=wrong)
