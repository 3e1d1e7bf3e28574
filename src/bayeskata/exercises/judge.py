"""The verdict on what a student typed, whatever the kind of answer."""

from typing import Any

from sympy import Rational

from bayeskata.course import Mistake
from bayeskata.exact import Judgement, WrongAnswer, check_answer
from bayeskata.exact.verdict import ROUNDED, TOO_COARSE, Verdict
from bayeskata.exercises.exercise import Exercise, slip
from bayeskata.exercises.spelling import read_option, read_set, split_distribution
from bayeskata.exercises.statement import Checkpoint
from bayeskata.language import Refusal, Text, joined, located

RIGHT = Text("That is right.", "C’est juste.")
WRONG = Text("That is wrong.", "C’est faux.")
READ = Text("I have read your answer.", "J’ai lu votre réponse.")
LOOK_AGAIN = Text("Look again at: {options}.", "À revoir : {options}.")
ON_THE_WAY = Text(
    "But it is {name}, a right value on the way: go on from there.",
    "Mais c’est {name}, une valeur juste en chemin : continuez à partir de là.",
)
# What is said of a distribution with no wrong number, by its least precise one.
PRECISIONS: dict[Verdict, Text] = {
    "coarse": joined([READ, TOO_COARSE], " "),
    "rounded": joined([READ, ROUNDED], " "),
    "exact": RIGHT,
}


def judge(exercise: Exercise, typed: str) -> Judgement:
    """Its `value` is of the answer's kind."""
    try:
        match exercise.kind:
            case "choice":
                return judge_options(exercise, read_option(exercise, typed))
            case "set":
                return judge_options(exercise, read_set(exercise, typed))
            case "distribution":
                return _judge_distribution(exercise, split_distribution(exercise, typed))
    except Refusal as refusal:
        return Judgement("unreadable", None, refusal.text)
    known = (WrongAnswer(m.name, value, m.message) for m, value in recognised(exercise).items())
    return check_answer(typed, exercise.answer, known)


def judge_options(exercise: Exercise, chosen: Any) -> Judgement:
    """`chosen` is the key of an option, or a set of them."""
    if chosen == exercise.answer:
        return Judgement("exact", chosen, RIGHT)
    made = next((mistake for mistake, value in exercise.wrong.items() if value == chosen), None)
    return _wrong(chosen, made)


def recognised(exercise: Exercise) -> dict[Mistake, Any]:
    """The known wrong answers, then the values at which a student may have stopped too soon."""
    stops = {}
    for block in exercise.working if exercise.kind == "number" else ():
        if isinstance(block, Checkpoint):
            said = ON_THE_WAY.format(name=block.name)
            stops[slip("unfinished", en=said.en, fr=said.fr)] = Rational(block.value)
    return {**exercise.wrong, **stops}


def _judge_distribution(exercise: Exercise, typed: dict[Any, str]) -> Judgement:
    each = {key: check_answer(typed[key], exercise.answer[key]) for key in typed}
    if unread := [key for key in each if each[key].verdict == "unreadable"]:
        raise Refusal(located(exercise.options[unread[0]], each[unread[0]].message))
    values = {key: judged.value for key, judged in each.items()}
    verdicts = {judged.verdict for judged in each.values()}
    if "wrong" not in verdicts:
        verdict = next(verdict for verdict in PRECISIONS if verdict in verdicts)
        return Judgement(verdict, values, PRECISIONS[verdict])
    for mistake, numbers in exercise.wrong.items():
        if all(check_answer(typed[k], numbers[k]).verdict in ("exact", "rounded") for k in typed):
            return _wrong(values, mistake)
    wrong = joined(exercise.options[key] for key in each if each[key].verdict == "wrong")
    return Judgement("wrong", values, joined([WRONG, LOOK_AGAIN.format(options=wrong)], " "))


def _wrong(value: Any, made: Mistake | None) -> Judgement:
    if made is None:
        return Judgement("wrong", value, WRONG)
    return Judgement("wrong", value, joined([WRONG, made.message], " "), made.name)
