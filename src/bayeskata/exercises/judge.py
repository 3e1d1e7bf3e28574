"""The verdict on what a student typed, for a number or for a choice."""

from string import ascii_lowercase
from typing import Any

from bayeskata.exact import Judgement, WrongAnswer, check_answer
from bayeskata.exercises.exercise import Exercise
from bayeskata.language import Text, joined

RIGHT_CHOICE = Text("That is right.", "C’est juste.")
WRONG_CHOICE = Text("That is wrong.", "C’est faux.")
NO_CHOICE = Text("Choose one of: {options}.", "Choisissez parmi : {options}.")


def judge(exercise: Exercise, typed: str) -> Judgement:
    if not exercise.options:
        known = [WrongAnswer(m.name, value, m.message) for m, value in exercise.wrong.items()]
        return check_answer(typed, exercise.answer, known)
    chosen = _matching(exercise, typed.strip().rstrip(").").casefold())
    if len(chosen) != 1:
        options = joined(exercise.options.values())
        return Judgement("unreadable", None, NO_CHOICE.format(options=options))
    return judge_choice(exercise, chosen[0])


def judge_choice(exercise: Exercise, option: Any) -> Judgement:
    if option == exercise.answer:
        return Judgement("exact", None, RIGHT_CHOICE)
    for mistake, leads_to in exercise.wrong.items():
        if leads_to == option:
            said = joined([WRONG_CHOICE, mistake.message], " ")
            return Judgement("wrong", None, said, mistake.name)
    return Judgement("wrong", None, WRONG_CHOICE)


def letters(exercise: Exercise) -> dict[Any, str]:
    """A letter for each option, unless some option could itself be taken for a letter."""
    if any(len(str(label)) == 1 for label in exercise.options.values()):
        return {}
    return dict(zip(exercise.options, ascii_lowercase, strict=False))


def _matching(exercise: Exercise, typed: str) -> list[Any]:
    """The options with this name, or else with this letter, or else whose name starts so."""
    names = {key: str(label).casefold() for key, label in exercise.options.items()}
    return (
        [key for key, name in names.items() if name.rstrip(").") == typed]
        or [key for key, letter in letters(exercise).items() if letter == typed]
        or [key for key, name in names.items() if typed and name.startswith(typed)]
    )
