"""The classic wrong answers to one query, each with the question that leads out of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import prod

from bayeskata.exact import WrongAnswer
from bayeskata.exact.write import Exact
from bayeskata.inference import events, graph
from bayeskata.inference.answers import Question, answer, chance
from bayeskata.inference.events import Compound, Event, Is, written
from bayeskata.inference.factor import ratio
from bayeskata.inference.limits import TooLarge
from bayeskata.inference.model import Given, Model
from bayeskata.inference.network import Network
from bayeskata.language import Text, joined

# Each observation costs a few more queries.
MAX_OBSERVATIONS = 50

Wording = Callable[[Sequence[Event]], Text]

SAID = {
    "inverse-fallacy": Text(
        "That is P({e} | {h}): the condition is the wrong way round. "
        "What was observed, and what is asked?",
        "C’est P({e} | {h}) : le conditionnement est à l’envers. "
        "Qu’a-t-on observé, et que demande-t-on ?",
    ),
    "not-normalised": Text(
        "That is the joint probability P({h}, {e}{context}). "
        "By which number must you still divide?",
        "C’est la probabilité jointe P({h}, {e}{context}). Par quel nombre reste-t-il à diviser ?",
    ),
    "prior-only": Text(
        "That is the prior P({h}{context}). What does observing {e} change?",
        "C’est la probabilité a priori P({h}{context}). Que change l’observation de {e} ?",
    ),
    "base-rate-neglect": Text(
        "That ignores the prior, as if the hypotheses were equally likely at the start. "
        "How likely was {h} before you observed {e}?",
        "Cela ignore l’a priori, comme si les hypothèses étaient équiprobables au départ. "
        "Quelle était la probabilité de {h} avant d’observer {e} ?",
    ),
    "evidence-only": Text(
        "That is the evidence P({e}{context}), the denominator. What goes above it?",
        "C’est l’évidence P({e}{context}), le dénominateur. Quel est le numérateur ?",
    ),
    "complement": Text(
        "That is the complement, 1 minus the answer. Which event is asked about?",
        "C’est le complémentaire, 1 moins la réponse. Sur quel événement porte la question ?",
    ),
    "observation-dropped": Text(
        "That is the answer without the observation {e}. Where does it enter your computation?",
        "C’est la réponse sans l’observation {e}. Où intervient-elle dans votre calcul ?",
    ),
    "likelihood-dropped": Text(
        "That is the answer without the likelihoods. Where do they enter your computation?",
        "C’est la réponse sans les vraisemblances. Où interviennent-elles dans votre calcul ?",
    ),
    "overlap-counted-twice": Text(
        "That is the sum of the probabilities. Can these events happen together?",
        "C’est la somme des probabilités. Ces événements peuvent-ils se produire ensemble ?",
    ),
    "independence-assumed": Text(
        "That is the product of the probabilities. Are these events independent?",
        "C’est le produit des probabilités. Ces événements sont-ils indépendants ?",
    ),
    "and-for-or": Text(
        'That is the answer with "and" and "or" exchanged. Must they all hold, or is one enough?',
        "C’est la réponse en échangeant « et » et « ou ». Les faut-il tous, ou un seul suffit-il ?",
    ),
}


def classic_errors(
    network: Model, variable: str, state: str, given: Given
) -> Iterator[WrongAnswer]:
    """Those of P(variable = state | given)."""
    seen = tuple(map(Is._make, given.items()))
    return errors(network, Question((variable,), Is(variable, state), seen))


def errors(model: Model, question: Question, write: Wording = written) -> Iterator[WrongAnswer]:
    """The likeliest first. Each is computed when reached, so a caller may stop early."""
    with suppress(TooLarge):
        yield from _errors(model, question, write)


def _errors(model: Model, question: Question, write: Wording) -> Iterator[WrongAnswer]:
    event, given = question.event, list(events.conjuncts(question.given))
    assert event

    def p(asked: Event, conditions: Sequence[Event], weighed: bool = True) -> Exact:
        variables, likelihoods = tuple(events.variables([asked])), question.likelihoods * weighed
        return answer(model, Question(variables, asked, tuple(conditions), likelihoods)).probability

    def mistake(
        name: str, value: Exact, seen: Sequence[Event] = (), context: Sequence[Event] = ()
    ) -> WrongAnswer:
        h = write([event, *context] if name == "inverse-fallacy" else [event])
        also = joined([" | ", write(context)], "") if context else ""
        return WrongAnswer(name, ratio(value), SAID[name].format(h=h, e=write(seen), context=also))

    rivals = [event, events.opposite(event)]
    if isinstance(event, Is):
        rivals = [Is(event.variable, state) for state in model.states[event.variable]]
    for seen, context in () if question.likelihoods else _readings(model, event, given):
        base = chance(model, context)
        prior = {rival: chance(model, [rival, *context]) / base for rival in rivals}
        joint = {rival: chance(model, [rival, *given]) / base for rival in rivals}
        likelihood = {rival: joint[rival] / prior[rival] for rival in rivals if prior[rival]}
        if event in likelihood:
            yield mistake("inverse-fallacy", likelihood[event], seen, context)
        yield mistake("not-normalised", joint[event], seen, context)
        yield mistake("prior-only", prior[event], seen, context)
        if event in likelihood:
            neglect = likelihood[event] / sum(likelihood.values())
            yield mistake("base-rate-neglect", neglect, seen, context)
        yield mistake("evidence-only", sum(joint.values()), seen, context)
    if question.likelihoods:
        yield mistake("likelihood-dropped", p(event, given, weighed=False))
    if isinstance(event, Compound) and 1 < len(event.parts) <= MAX_OBSERVATIONS:
        each = [p(part, given) for part in event.parts]
        if event.word == "or":
            yield mistake("overlap-counted-twice", sum(each))
        else:
            yield mistake("independence-assumed", prod(each))
        other = Compound("and" if event.word == "or" else "or", event.parts)
        yield mistake("and-for-or", p(other, given))
    yield mistake("complement", 1 - p(event, given))
    if 1 < len(given) <= MAX_OBSERVATIONS and not _observed(event, given):
        for dropped in given:
            rest = [other for other in given if other != dropped]
            yield mistake("observation-dropped", p(event, rest), [dropped])
        if chance(model, [event]):
            for one in given:
                yield mistake("inverse-fallacy", p(one, [event], weighed=False), [one])


def _observed(event: Event, given: list[Event]) -> bool:
    return isinstance(event, Is) and event.variable in events.split(given)[0]


def _readings(
    model: Model, event: Event, given: list[Event]
) -> Iterator[tuple[list[Event], list[Event]]]:
    """Ways to split the observations into E and a context that conditions everything.

    Asked for the disease given chills in the rainy season, people take the season as the setting.
    """
    if not given or _observed(event, given):
        return
    if isinstance(model, Network):
        effects = graph.reachable(graph.children(model.parents), events.variables([event]))
        symptoms = [seen for seen in given if effects.intersection(events.variables([seen]))]
        if 0 < len(symptoms) < len(given):
            yield symptoms, [seen for seen in given if seen not in symptoms]
    yield given, []
