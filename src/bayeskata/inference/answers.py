"""A question as data, and its answer as data."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from bayeskata.exact.write import Exact
from bayeskata.inference import events, limits
from bayeskata.inference.elimination import eliminate, maximise
from bayeskata.inference.events import Compound, Event, Is
from bayeskata.inference.factor import Factor, ratio
from bayeskata.inference.model import Impossible, Model, impossible
from bayeskata.inference.names import listing
from bayeskata.language import Refusal, Text

MAX_TIES = 100

ONE_LETTER = Text(
    "Solving needs exactly one letter, and this probability depends on: {letters}.",
    "Pour résoudre, il faut une seule lettre, or cette probabilité dépend de : {letters}.",
)
CONSTANT = Text(
    "This probability depends on no letter, so there is nothing to solve for.",
    "Cette probabilité ne dépend d’aucune lettre : il n’y a rien à résoudre.",
)
UNDECIDED = Text(
    "The most probable states depend on the value of: {letters}. Ask for the table instead.",
    "Les états les plus probables dépendent de la valeur de : {letters}. Demandez plutôt la table.",
)
RULED_OUT = Text(
    "The observations are impossible: with these likelihoods, every case has a weight of 0.",
    "Les observations sont impossibles : avec ces vraisemblances, chaque cas a un poids nul.",
)


class Question(NamedTuple):
    """The probability of the `event`, if there is one; or else the distribution of `variables`."""

    variables: tuple[str, ...]
    event: Event | None = None
    given: tuple[Event, ...] = ()
    likelihoods: tuple[Factor, ...] = ()  # each weighs the states of one variable
    most_probable: bool = False
    target: Fraction | None = None  # the probability to reach, by the value of a letter


class Answer(NamedTuple):
    """Its numbers are Fractions, or formulas."""

    model: Model
    question: Question
    distribution: Factor | None = None  # also there for an event about a single variable
    probability: Exact | None = None  # of the event, or of each of the `best`
    best: Sequence[dict[str, Any]] = ()  # one more than MAX_TIES means that there are others
    solutions: Sequence[Exact] = ()


def answer(model: Model, question: Question) -> Answer:
    try:
        if question.most_probable:
            return _most_probable(model, question)
        result = _probabilities(model, question)
    except Impossible:
        if question.likelihoods and chance(model, question.given):
            raise Impossible(RULED_OUT) from None
        raise impossible(question.given) from None
    return result if question.target is None else result._replace(solutions=_solutions(result))


def chance(model: Model, conditions: Iterable[Event], likelihoods: Sequence[Factor] = ()) -> Exact:
    """The probability that they all hold, with each world weighed by the likelihoods."""
    given, others = events.split(conditions)

    def together(*more: Event) -> Exact:
        seen, rest = events.split([*map(Is._make, given.items()), *more])
        return model.chance(seen, [*events.indicators(rest, model.states), *likelihoods])

    match others:
        case [Compound("or", _) | Compound("not", (Compound("and", _),)) as loose]:
            # Its opposite falls apart into conditions that tie fewer variables together.
            return ratio(together() - together(events.opposite(loose)))
    return together(*others)


def _evidence(model: Model, question: Question) -> tuple[dict[str, Any], list[Factor]]:
    given, others = events.split(question.given)
    return given, [*events.indicators(others, model.states), *question.likelihoods]


def _probabilities(model: Model, question: Question) -> Answer:
    variables, event, given, likelihoods, *_ = question
    if event and len(variables) > 1:
        if not (evidence := chance(model, given, likelihoods)):
            raise impossible(given)
        both = chance(model, [*given, event], likelihoods)
        return Answer(model, question, probability=ratio(both, evidence))
    limits.ROWS.check(prod(len(model.states[name]) for name in variables))
    table = model.distribution(variables, *_evidence(model, question))
    if not event:
        return Answer(model, question, table)
    [(name, states)] = table.scope.items()
    cells = zip(states, table.cells, strict=True)
    inside = sum(cell for state, cell in cells if events.holds(event, {name: state}))
    return Answer(model, question, table, ratio(inside, table.denominator))


def _most_probable(model: Model, question: Question) -> Answer:
    given, extra = _evidence(model, question)
    free = [name for name in question.variables if name not in given]
    factors = model.deciding(free, given, extra)
    if model.letters and any(set(map(type, factor.cells)) != {int} for factor in factors):
        raise Refusal(UNDECIDED.format(letters=listing(model.letters)))
    if not (total := eliminate(factors).cells[0]):
        raise impossible(question.given)
    largest, worlds = maximise(factors, free, MAX_TIES + 1)
    best = [{name: (given | world)[name] for name in question.variables} for world in worlds]
    best.sort(key=lambda world: [model.states[name].index(world[name]) for name in world])
    return Answer(model, question, probability=Fraction(largest, total), best=best)


def _solutions(result: Answer) -> list[Exact]:
    """Only those that leave every entry a probability, and the observations possible."""
    from bayeskata.exact.letters import roots

    model, question = result.model, result.question
    formula: Exact = result.probability
    if isinstance(formula, Fraction):
        raise Refusal(CONSTANT)
    evidence = chance(model, question.given, question.likelihoods)
    letters = formula.free_symbols
    if len(letters) > 1:
        raise Refusal(ONE_LETTER.format(letters=listing(sorted(map(str, letters)))))
    if getattr(evidence, "free_symbols", letters) != letters:  # another letter, which cancels out
        evidence = formula.as_numer_denom()[1] ** 2
    tables = model.covering(model.states)
    cells = {(c, f.denominator) for f in tables for c in f.cells if type(c) is not int}
    entries = [p for cell in cells if (p := ratio(*cell)).free_symbols == letters]
    return roots(ratio(formula - question.target), evidence, entries + [1 - p for p in entries])
