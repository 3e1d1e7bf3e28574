"""Questions as they are typed: what is asked, what is given, and lists of names."""

import re
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from math import lcm
from typing import Any
from unicodedata import normalize

from bayeskata.exact import beside
from bayeskata.inference import events
from bayeskata.inference.answers import Question
from bayeskata.inference.events import Is
from bayeskata.inference.factor import Factor
from bayeskata.inference.model import Model
from bayeskata.inference.names import excerpt, listing
from bayeskata.inference.tables import number
from bayeskata.language import Refusal, Text
from bayeskata.readers.events import NO_VALUE, read_asked, read_event

Typed = str | Iterable[str] | Mapping[str, Any]  # one text, several, or a dict by variable

CONTRADICTION = Text(
    "The observations contradict each other: {name} cannot be both {one} and {other}.",
    "Les observations se contredisent : {name} ne peut pas valoir à la fois {one} et {other}.",
)
NO_QUESTION = Text(
    "Ask about a variable, or an event such as {example}.",
    "Demandez une variable, ou un événement tel que {example}.",
)
BAD_WEIGHTS = Text(
    "A likelihood of {name} needs a weight for each of its states ({states}), none of them "
    "negative and not all 0, as in {name}={example}.",
    "Une vraisemblance de {name} demande un poids par état ({states}), aucun négatif et pas tous "
    "nuls, comme {name}={example}.",
)
NEEDS_VARIABLES = Text(
    "The most probable states are asked of variables, as in A,B, and not of an event.",
    "Les états les plus probables se demandent pour des variables, comme A,B, et non pour un "
    "événement.",
)
NEEDS_EVENT = Text(
    "To solve, ask about one event, such as {example}.",
    "Pour résoudre, demandez un seul événement, tel que {example}.",
)
BAD_TARGET = Text(
    "The target is {value}, and a probability is between 0 and 1.",
    "La cible vaut {value}, or une probabilité est entre 0 et 1.",
)
EACH_STATE = Text(
    "Give one state for each of: {names}.", "Donnez un état pour chacune de : {names}."
)


def read_question(
    model: Model,
    typed: str,
    given: Typed = (),
    likelihoods: Typed = (),
    most_probable: bool = False,
    target: object = None,
) -> tuple[Model, Question]:
    """The question, and the model under the names of the language that it is asked in."""
    typed, given, likelihoods = normalize("NFC", typed).strip(), _each(given), _each(likelihoods)
    model = model.worded_like(re.findall(r"\w+", f"{typed} {given} {likelihoods}"))
    if not typed:
        raise Refusal(NO_QUESTION.format(example=_example(model, next(iter(model.states)))))
    asked, conditions = read_asked(model, typed)
    for seen in given:
        if isinstance(seen, str):
            conditions.append(read_event(model, seen))
        else:
            conditions += map(Is._make, model.observations(dict([seen])).items())
    conditions = list(dict.fromkeys(conditions))
    consistent(seen for seen in events.conjuncts(conditions) if isinstance(seen, Is))
    variables, event = (
        (asked, None) if isinstance(asked, list) else (events.variables([asked]), asked)
    )
    goal = read_target(target)
    if most_probable and event:
        raise Refusal(NEEDS_VARIABLES)
    if goal is not None and not event:
        raise Refusal(NEEDS_EVENT.format(example=_example(model, variables[0])))
    weights = tuple(_likelihood(model, likelihood) for likelihood in likelihoods)
    return model, Question(tuple(variables), event, tuple(conditions), weights, most_probable, goal)


def read_target(typed: object) -> Fraction | None:
    if typed is None or typed == "":
        return None
    if not 0 <= (target := number(typed)) <= 1:
        raise Refusal(BAD_TARGET.format(value=beside(target)))
    return target


def read_states(model: Model, variables: Collection[str], typed: object) -> dict[str, Any] | None:
    """A state for each variable: a dict, A=x,B=y or just x,y. None if the text is a number."""
    if isinstance(typed, Mapping):
        states = model.observations(typed)
    else:
        text = normalize("NFC", str(typed)).strip()
        bare = [text] if len(variables) == 1 else [part.strip() for part in text.split(",")]
        pairs = list(zip(variables, bare, strict=False))
        if len(bare) == len(variables) and all(s in model.states[v] for v, s in pairs):
            return dict(pairs)
        if re.match(r"P ?\(|[\d.,]+ ?[/%]|\d+[.,]\d", text) and re.search("[=≈]", text):
            return None  # P(…) = 1/4, or 1/4 = 0.25
        if "=" in text[1:]:
            states, others = events.split([read_event(model, text)])
            states = {} if others else states
        elif re.search(r"[^\W\d_]{2}", text) and "\\" not in text:
            states = model.observations(dict(pairs)) if len(bare) == len(variables) else {}
        else:
            return None
    if states.keys() != set(variables):
        raise Refusal(EACH_STATE.format(names=listing(variables)))
    return {name: states[name] for name in variables}


def _each(typed: Any) -> list[Any]:
    """Texts, and pairs of a variable with its value."""
    parts = (
        typed.items()
        if isinstance(typed, Mapping)
        else [typed]
        if isinstance(typed, str)
        else typed
    )
    return [normalize("NFC", p) if isinstance(p, str) else p for p in parts] if typed else []


def _example(model: Model, variable: str) -> str:
    return f"{excerpt(variable)}={excerpt(model.states[variable][0])}"


def _likelihood(model: Model, typed: str | tuple[str, Any]) -> Factor:
    name, weights = split(typed, model.states) if isinstance(typed, str) else typed
    variable = model.variable(name)
    states = model.states[variable]
    if isinstance(weights, Mapping):
        by_state = {model.state(variable, state): weight for state, weight in weights.items()}
        weights = [by_state[state] for state in states if state in by_state]
    weights = weights.split(":") if isinstance(weights, str) else weights
    values = list(map(number, weights)) if isinstance(weights, Iterable) else []
    if len(values) != len(states) or min(values) < 0 or not any(values):
        example = excerpt(":".join(["0.8", *["0.3"] * (len(states) - 1)]))
        said = BAD_WEIGHTS.format(name=excerpt(variable), states=listing(states), example=example)
        raise Refusal(said)
    one = lcm(*(value.denominator for value in values))
    return Factor({variable: states}, [int(value * one) for value in values], one)


def split(typed: str, known: Collection[str] = ()) -> tuple[str, str | None]:
    """A name and its value, if any. Either may hold an equals sign, as in Age=>=13."""
    typed = normalize("NFC", typed).strip()
    if typed in known or "=" not in typed:
        return typed, None
    cuts = [(typed[: m.start()].strip(), typed[m.end() :].strip()) for m in re.finditer("=", typed)]
    return next((cut for cut in cuts if cut[0] in known), cuts[0])


def pairs(typed: Iterable[str], known: Collection[str] = ()) -> list[tuple[str, str]]:
    found = []
    for text in typed:
        name, value = split(text, known)
        if not name or not value:
            raise Refusal(NO_VALUE.format(typed=excerpt(text)))
        found.append((name, value))
    return found


def consistent(observations: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for name, state in observations:
        if given.setdefault(name, state) != state:
            one, other = excerpt(given[name]), excerpt(state)
            raise Refusal(CONTRADICTION.format(name=excerpt(name), one=one, other=other))
    return given


def names(typed: Iterable[str], known: Collection[str] = ()) -> list[str]:
    """Names given one by one, or several at once between commas."""
    texts = [normalize("NFC", text) for text in typed]
    parts = (part for text in texts for part in ([text] if text in known else text.split(",")))
    return [part.strip() for part in parts if part.strip()]
