"""The verdict on a user's own answer, for each kind of question."""

import re
from collections.abc import Iterable

from bayeskata.exact.read import is_named
from bayeskata.exact.verdict import (
    ECHO,
    EXACT,
    UNREADABLE,
    WRONG,
    Judgement,
    WrongAnswer,
    check_answer,
)
from bayeskata.exact.write import Exact, approximately, excerpt, is_formula
from bayeskata.inference.answers import Answer, Question, answer
from bayeskata.inference.errors import Wording, errors
from bayeskata.inference.events import Compound, Event, Is, written
from bayeskata.inference.factor import ratio
from bayeskata.inference.names import assignment, folded
from bayeskata.inference.tables import number_or_formula
from bayeskata.language import Refusal, Text, joined, located

NEEDS_STATE = Text(
    "To check one number, ask about one event, such as {example}. "
    "To check the whole table, give its {rows} numbers in order, between semicolons.",
    "Pour vérifier un seul nombre, demandez un événement, comme {example}. "
    "Pour vérifier toute la table, donnez ses {rows} nombres dans l’ordre, entre points-virgules.",
)
NO_SOLUTION = Text("No value is a solution.", "Aucune valeur n’est solution.")
TIED = Text("Others are as probable.", "D’autres sont aussi probables.")
ONE_BY_ONE = Text(
    "It takes the most probable state of each variable apart. Are they the most probable together?",
    "Elle prend l’état le plus probable de chaque variable à part. Le sont-ils aussi ensemble ?",
)


def judge(result: Answer, typed: object, write: Wording = written) -> Judgement:
    """On a probability, on each one of a table, or on the value of a letter."""
    question = result.question
    if question.target is not None:
        return _solution(result, typed)
    if result.probability is not None:
        known = errors(result.model, question, write) if question.event else ()
        return _probability(typed, result.probability, known)
    assert result.distribution
    table = result.distribution.fractions
    parts = list(typed) if isinstance(typed, list | tuple) else re.split(";", str(typed))
    if len(parts) != len(table) or any(map(_names_another, parts, table)):
        first = zip(question.variables, next(iter(table)), strict=True)
        example = assignment(first).replace(" = ", "=")
        raise Refusal(NEEDS_STATE.format(example=example, rows=len(table)))
    verdicts = []
    for (states, truth), part in zip(table.items(), parts, strict=True):
        row = _together(dict(zip(question.variables, states, strict=True)))
        judged = _probability(part, truth, errors(result.model, question._replace(event=row)))
        verdicts.append((judged, located(written([row]), judged.message)))
    worst = max((judged for judged, _ in verdicts), key=_distance)
    message = joined((said for _, said in verdicts), "\n")
    lowest_terms = all(judged.lowest_terms for judged, _ in verdicts)
    return Judgement(worst.verdict, None, message, worst.mistake, lowest_terms)


def judge_states(result: Answer, states: dict[str, str]) -> Judgement:
    """On the most probable states."""
    model, question = result.model, result.question
    echo = ECHO.format(value=assignment(states.items()))
    plain = Question(question.variables, _together(states), question.given, question.likelihoods)
    if answer(model, plain).probability == result.probability:
        return Judgement("exact", None, joined([echo, EXACT, *[TIED] * bool(result.best[1:])], " "))
    apart = (answer(model, question._replace(variables=(name,))).best for name in states)
    if all({name: states[name]} in best for name, best in zip(states, apart, strict=True)):
        return Judgement("wrong", None, joined([echo, WRONG, ONE_BY_ONE], " "), "one-by-one")
    return Judgement("wrong", None, joined([echo, WRONG], " "))


def _names_another(typed: object, states: Iterable[object]) -> bool:
    """Whether it is P(…) = 1/4 with other states than those of its row."""
    name = folded(str(typed).rpartition("=")[0].partition("|")[0])
    own = (re.search(rf"(?<!\w){re.escape(folded(state))}(?!\w)", name) for state in states)
    return is_named(name) and not all(own)


def _together(states: dict[str, str]) -> Event:
    parts = tuple(map(Is._make, states.items()))
    return Compound("and", parts) if parts[1:] else parts[0]


def _distance(judged: Judgement) -> int:
    return {"exact": 0, "rounded": 1, "wrong": 3, "unreadable": 4}.get(judged.verdict, 2)


def _probability(typed: object, truth: Exact, known: Iterable[WrongAnswer]) -> Judgement:
    if not is_formula(truth):
        return check_answer(typed, truth, (e for e in known if not is_formula(e.value)))
    if isinstance(typed, str):
        typed = re.sub(r"^\s*P ?\([^()]*\)\s*=", "", typed)
    if single := "".join(letter.name for letter in truth.free_symbols if len(letter.name) == 1):
        product = rf"(?<![^\W\d])[{single}]{{2,}}\b"  # pq, as on paper
        typed = re.sub(product, lambda letters: "*".join(letters[0]), str(typed))
    try:
        value = number_or_formula(typed)
    except Refusal as refusal:
        return Judgement("unreadable", None, joined([UNREADABLE, refusal.text], " "))
    echo = ECHO.format(value=excerpt(value, 200))
    if not ratio(value - truth):
        return Judgement("exact", value, joined([echo, EXACT], " "))
    if made := next((error for error in known if not ratio(value - error.value)), None):
        return Judgement("wrong", value, joined([echo, WRONG, made.message], " "), made.name)
    return Judgement("wrong", value, joined([echo, WRONG], " "))


def _solution(result: Answer, typed: object) -> Judgement:
    """Any one of the solutions will do. An irrational one can only be well rounded."""
    if isinstance(typed, str):
        typed = re.sub(r"^\s*\w+\s*=", "", typed)
    values = [approximately(x) if is_formula(x) else x for x in result.solutions]
    if values:
        return min((check_answer(typed, value) for value in values), key=_distance)
    judged = check_answer(typed, 0)
    if judged.verdict == "unreadable":
        return judged
    return Judgement("wrong", judged.read, joined([WRONG, NO_SOLUTION], " "))
