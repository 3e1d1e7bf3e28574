"""The answer to a question, short or with its working, and as JSON."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from bayeskata.document import Block, Document, Heading, Table
from bayeskata.document.formulas import (
    ABOUT,
    EQUALS,
    equals,
    exactly,
    figures,
    over,
    probability,
    word,
)
from bayeskata.document.spans import Math, say
from bayeskata.exact import brief, count, decimal, fraction
from bayeskata.exact.write import Exact, approximately, is_formula, rounded
from bayeskata.inference import events
from bayeskata.inference.answers import MAX_TIES, Answer, Question, chance
from bayeskata.inference.events import Is
from bayeskata.inference.factor import Factor, ratio
from bayeskata.inference.joint import JointTable
from bayeskata.inference.network import Network
from bayeskata.language import Text
from bayeskata.views.derivation import elimination
from bayeskata.views.derivation.naming import AS_THEY_ARE, Naming

MAX_CASES = 64

BEST = Text("The most probable:", "Le plus probable :")
TIE = Text("It is a tie between these {count}:", "Il y a égalité entre ces {count} cas :")
LONG_TIE = Text(
    "It is a tie between more than {count}. Here are some:",
    "Il y a égalité entre plus de {count} cas. En voici une partie :",
)
CASES = Text("The cases", "Les cas")
LISTED = Text(
    "Each row is a case of the variables in the question, with its probability.",
    "Chaque ligne est un cas des variables de la question, avec sa probabilité.",
)
COUNTED = Text(
    "Each row is a case of the variables in the question, with its count out of {total}.",
    "Chaque ligne est un cas des variables de la question, avec son effectif sur {total}.",
)
RULED_OUT = Text("A case that is not as given weighs 0.", "Un cas exclu par la condition pèse 0.")
WEIGHED = Text(
    "Uncertain evidence multiplies each case by its likelihood, L.",
    "Une observation incertaine multiplie chaque cas par sa vraisemblance, L.",
)
MANY_CASES = Text(
    "The variables in the question have {cases} cases, too many to list. They are added up by "
    "elimination, with each condition as one more factor.",
    "Les variables de la question ont {cases} cas, trop pour les énumérer. On les additionne par "
    "élimination, chaque condition étant un facteur de plus.",
)
BY_MAXIMUM = Text(
    "Each variable asked about is then eliminated with a maximum in place of the sum, which leaves "
    "the heaviest case.",
    "Chaque variable demandée est ensuite éliminée par un maximum au lieu d’une somme : il reste "
    "le cas le plus lourd.",
)
DIVIDE = Text(
    "Add up the weights of the cases asked about, and divide by the weight of them all.",
    "On additionne les poids des cas demandés, puis on divise par le poids de tous les cas.",
)
TOTAL = Text("All the cases weigh {total}.", "Le poids de tous les cas vaut {total}.")
RESULT = Text("Result", "Résultat")
SOLVE = Text("Solve", "Résoudre")
NO_SOLUTION = Text(
    "No value of {letter} gives {target}, among those that keep each entry between 0 and 1.",
    "Aucune valeur de {letter} ne donne {target}, parmi celles qui gardent chaque probabilité "
    "entre 0 et 1.",
)
REACHED = Text("It equals {target} at:", "Elle vaut {target} pour :")
COUNT, PROBABILITY = Text("count", "effectif"), Text("probability", "probabilité")
LIKELIHOOD, WEIGHT = Text("L"), Text("weight", "poids")
CASE, ASKED = Text("case", "cas"), Text("asked about", "demandé")


def outcome(result: Answer) -> Document:
    """The question and its answer, with no working."""

    def blocks() -> Iterator[Block]:
        yield Heading(_asked(result.question, AS_THEY_ARE), 0)
        yield from _result(result, AS_THEY_ARE)
        yield from solutions(result)

    return Document(blocks)


def working(result: Answer, name: Naming, order: Sequence[str] = ()) -> Iterator[Block]:
    from bayeskata.inference.tracing import trace

    model, question = result.model, result.question
    given, conditions = events.split(question.given)
    network = isinstance(model, Network)
    plain = network and not (conditions or question.likelihoods or question.most_probable)
    if plain and result.distribution and _is_simple(question):
        assert isinstance(model, Network)
        yield from elimination.blocks(trace(model, question.variables, given, order), name)
    else:
        yield Heading(_asked(question, name), 0)
        # In a network, the plain observations are fixed in its factors before any case is listed.
        fixed = {v: s for v, s in given.items() if network and v not in question.variables}
        weighed = [variable for factor in question.likelihoods for variable in factor.scope]
        involved = [*question.variables, *events.variables(question.given), *weighed]
        kept = [variable for variable in dict.fromkeys(involved) if variable not in fixed]
        if (cases := prod(len(model.states[variable]) for variable in kept)) > MAX_CASES:
            yield say(MANY_CASES, cases=count(cases))
            yield from [BY_MAXIMUM] * question.most_probable
        else:
            if isinstance(model, Network):
                yield from elimination.steps(trace(model, kept, fixed, order), name)
            yield from _cases(result, kept, fixed, name)
        yield from _division(result, name)
    yield from solutions(result, titled=True)


def as_data(result: Answer) -> dict[str, object]:
    data: dict[str, Any] = {}
    if result.distribution:
        for (*firsts, last), p in result.distribution.fractions.items():
            branch = data.setdefault("posterior", {})
            for state in firsts:
                branch = branch.setdefault(state, {})
            branch[last] = fraction(p)
    if result.best:
        data |= {"most_probable": result.best[0], "ties": list(result.best[1:MAX_TIES])}
        data["more_ties"] = len(result.best) > MAX_TIES
    if result.probability is not None:
        data["probability"] = fraction(result.probability)
    if result.question.target is not None:
        values = [
            fraction(x) if _is_written(x) else str(rounded(approximately(x), 20))
            for x in result.solutions
        ]
        data |= {"letter": _letter(result).text, "solutions": values}
        data["approximate"] = not all(map(_is_written, result.solutions))
    return data


def solutions(result: Answer, titled: bool = False) -> Iterator[Block]:
    if (target := result.question.target) is None:
        return
    letter = _letter(result)
    if titled:
        yield Heading(SOLVE)
        yield exactly(result.probability) + EQUALS + exactly(target)
    yield say(REACHED if result.solutions else NO_SOLUTION, letter=letter, target=brief(target))
    for value in result.solutions:
        if not is_formula(value):
            yield letter + equals(value)
        else:
            exact = letter + EQUALS + exactly(value) if _is_written(value) else letter
            yield exact + ABOUT + figures(decimal(approximately(value), 6))


def _is_written(root: Exact) -> bool:
    """Whether it is a fraction or has radicals, as opposed to being a decimal."""
    return not (is_formula(root) and root.is_Float)


def _letter(result: Answer) -> Math:
    formula: Exact = result.probability
    return exactly(*formula.free_symbols)


def _is_simple(question: Question) -> bool:
    """Whether the answer is a table, or one of its rows."""
    return question.event is None or isinstance(question.event, Is)


def _asked(question: Question, name: Naming, as_event: bool = False) -> Math:
    asked = name.words(question.variables)
    if question.event and (as_event or not _is_simple(question)):
        asked = name.conditions([question.event])
    return probability(asked, _given(question, name))


def _given(question: Question, name: Naming) -> list[Math]:
    likelihoods = [name.likelihood(factor) for factor in question.likelihoods]
    return name.conditions(question.given) + likelihoods


def _result(result: Answer, name: Naming) -> Iterator[Block]:
    question = result.question
    if result.best:
        ties = len(result.best)
        said = BEST if ties == 1 else TIE if ties <= MAX_TIES else LONG_TIE
        yield say(said, count=min(ties, MAX_TIES))
        rows = {tuple(world.values()): result.probability for world in result.best[:MAX_TIES]}
        yield elimination.table_of(question.variables, rows, name)
    elif result.distribution and _is_simple(question):
        rows = result.distribution.fractions
        if isinstance(question.event, Is):
            rows = {(question.event.state,): result.probability}
        yield elimination.table_of(question.variables, rows, name)
    else:
        yield elimination.table_of((), {(): result.probability}, name)


def _cases(result: Answer, kept: list[str], fixed: dict[str, Any], name: Naming) -> Iterator[Block]:
    """The joint table of the variables involved, as it would be marked up on paper."""
    model, question = result.model, result.question
    joint = model.summed(model.joint(kept, fixed, ()), kept)
    counted = isinstance(model, JointTable) and model.counted
    conditions = [c for c in events.conjuncts(question.given) if c not in list(fixed.items())]
    measure: object = COUNT if counted else PROBABILITY
    if fixed:
        measure = probability([word(CASE), *name.events(fixed)])
    reweighed = bool(conditions or question.likelihoods)
    header = [*map(name, kept), measure, *[LIKELIHOOD] * bool(question.likelihoods)]
    header += [WEIGHT] * reweighed + [ASKED] * bool(question.event)
    rows = []
    for key, cell in zip(product(*joint.scope.values()), joint.cells, strict=True):
        world = fixed | dict(zip(kept, key, strict=True))
        p = ratio(cell, 1 if counted else joint.denominator)
        likelihood = prod(_weight(factor, world) for factor in question.likelihoods)
        possible = all(events.holds(condition, world) for condition in conditions)
        row = [*map(name, key, kept), brief(p), *[brief(likelihood)] * bool(question.likelihoods)]
        row += [brief(ratio(p * likelihood * int(possible)))] * reweighed
        if question.event:
            row.append("←" if possible and events.holds(question.event, world) else "")
        rows.append(row)
    yield Heading(CASES)
    yield say(COUNTED if counted else LISTED, total=count(joint.denominator))
    yield from [RULED_OUT] * bool(conditions) + [WEIGHED] * bool(question.likelihoods)
    yield Table(header, rows)


def _weight(likelihood: Factor, world: dict[str, Any]) -> Exact:
    return likelihood.restrict(world).fractions[()]


def _division(result: Answer, name: Naming) -> Iterator[Block]:
    model, question = result.model, result.question
    total = chance(model, question.given, question.likelihoods)
    if isinstance(model, JointTable) and model.counted:
        total *= model.factor.denominator
    yield Heading(RESULT)
    yield DIVIDE
    if question.event:
        asked = _asked(question, name, as_event=True)
        shares = EQUALS + over(ratio(result.probability * total), total)
        yield asked + (Math("", "") if total == 1 else shares) + equals(result.probability)
    else:
        yield say(TOTAL, total=brief(total))
        yield from _result(result, name)
