"""The classic wrong answers to one query, each with the question that leads out of it."""

from collections.abc import Iterator
from contextlib import suppress

from bayeskata.exact import WrongAnswer
from bayeskata.inference import graph
from bayeskata.inference.limits import TooLarge
from bayeskata.inference.names import assignment
from bayeskata.inference.network import Given, Network
from bayeskata.language import Text

# Each observation costs a few more queries.
MAX_OBSERVATIONS = 50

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
}


def classic_errors(
    network: Network, variable: str, state: str, given: Given
) -> Iterator[WrongAnswer]:
    """The likeliest first. Each is computed when reached, so a caller may stop early."""
    with suppress(TooLarge):
        yield from _errors(network, variable, state, given)


def _errors(network: Network, variable: str, state: str, given: Given) -> Iterator[WrongAnswer]:
    def mistake(name: str, value: object, seen: Given, context: Given) -> WrongAnswer:
        h, e = assignment([(variable, state)]), assignment(seen.items())
        also = assignment(context.items())
        if name == "inverse-fallacy" and also:
            h = f"{h}, {also}"
        return WrongAnswer(name, value, SAID[name].format(h=h, e=e, context=also and f" | {also}"))

    for seen, context in _readings(network, variable, given):
        prior = network.query(variable, context)
        base = network.probability(context)
        joint = {s: network.probability({**given, variable: s}) / base for s in prior}
        likelihood = {s: joint[s] / prior[s] for s in prior if prior[s]}
        if state in likelihood:
            yield mistake("inverse-fallacy", likelihood[state], seen, context)
        yield mistake("not-normalised", joint[state], seen, context)
        yield mistake("prior-only", prior[state], seen, context)
        if state in likelihood:
            neglect = likelihood[state] / sum(likelihood.values())
            yield mistake("base-rate-neglect", neglect, seen, context)
        yield mistake("evidence-only", sum(joint.values()), seen, context)
    yield mistake("complement", 1 - network.query(variable, given)[state], {}, {})
    if 1 < len(given) <= MAX_OBSERVATIONS and variable not in given:
        for name in given:
            rest = {other: given[other] for other in given if other != name}
            without = network.query(variable, rest)[state]
            yield mistake("observation-dropped", without, {name: given[name]}, {})
        if network.probability({variable: state}):
            for name, seen_state in given.items():
                backwards = network.query(name, {variable: state})[seen_state]
                yield mistake("inverse-fallacy", backwards, {name: seen_state}, {})


def _readings(network: Network, variable: str, given: Given) -> Iterator[tuple[Given, Given]]:
    """Ways to split the observations into E and a context that conditions everything.

    Asked for the disease given chills in the rainy season, people take the season as the setting.
    """
    if not given or variable in given:
        return
    effects = graph.reachable(graph.children(network.parents), [variable])
    symptoms = {name: state for name, state in given.items() if name in effects}
    if 0 < len(symptoms) < len(given):
        yield symptoms, {name: state for name, state in given.items() if name not in effects}
    yield given, {}
