"""Events made with and, or and not, and the small factors of 0s and 1s that stand for them.

An event is not tested in each world of the joint table. It joins the network's own factors, so
that one elimination adds up the worlds where it holds.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from math import prod
from typing import Any, Literal, NamedTuple

from bayeskata.inference.factor import Factor, Scope
from bayeskata.inference.names import excerpt
from bayeskata.language import Text, joined

# An event over more cells than this is cut into pieces, each with a true-or-false variable.
ONE_FACTOR = 128

WORDS = {"and": Text(" and ", " et "), "or": Text(" or ", " ou "), "not": Text("not ", "non ")}


class Is(NamedTuple):
    variable: str
    state: Any


class Compound(NamedTuple):
    word: Literal["and", "or", "not"]
    parts: tuple["Event", ...]


Event = Is | Compound


def opposite(event: Event) -> Event:
    negated = isinstance(event, Compound) and event.word == "not"
    return event[1][0] if negated else Compound("not", (event,))


def variables(events: Iterable[Event]) -> list[str]:
    """Each one once, in the order in which they appear."""
    names = ([e.variable] if isinstance(e, Is) else variables(e.parts) for e in events)
    return list(dict.fromkeys(name for group in names for name in group))


def holds(event: Event, world: Mapping[str, Any]) -> bool:
    if isinstance(event, Is):
        return bool(world[event.variable] == event.state)
    truths = (holds(part, world) for part in event.parts)
    return any(truths) if event.word == "or" else all(truths) == (event.word == "and")


def conjuncts(events: Iterable[Event]) -> Iterator[Event]:
    """The smallest events that must all hold for these to hold."""
    for event in events:
        match event:
            case Compound("and", parts):
                yield from conjuncts(parts)
            case Compound("not", (Compound("or" | "not", parts),)):
                yield from conjuncts(map(opposite, parts) if parts[1:] else parts)
            case _:
                yield event


def split(events: Iterable[Event]) -> tuple[dict[str, Any], list[Event]]:
    """The plain observations among them, and the other conditions."""
    given: dict[str, Any] = {}
    others = []
    for event in conjuncts(events):
        if not isinstance(event, Is) or given.setdefault(*event) != event.state:
            others.append(event)
    return given, others


def indicators(events: Iterable[Event], states: Scope) -> list[Factor]:
    """Factors whose product, summed over their own variables, is 1 if the events hold, or 0."""
    states, factors = dict(states), []
    places = {name: place for place, name in enumerate(states)}

    def require(event: Event) -> None:
        scope = {name: states[name] for name in variables([event])}
        worlds = (dict(zip(scope, key, strict=True)) for key in product(*scope.values()))
        factors.append(Factor(scope, [int(holds(event, world)) for world in worlds]))

    def named(event: Event) -> Is:
        """A new variable, which says whether the event holds."""
        event = shortened(event)
        name = f"\0{len(factors)}"  # no file can hold this name
        states[name] = ("true", "false")
        true, false = (Is(name, state) for state in states[name])
        cases = (Compound("and", (true, event)), Compound("and", (false, opposite(event))))
        require(Compound("or", cases))
        return true

    def shortened(event: Event) -> Event:
        sizes = [len(states[name]) for name in variables([event])]
        if isinstance(event, Is) or len(sizes) == 1 or prod(sizes) <= ONE_FACTOR:
            return event
        # In the network's order, so that the chain of new variables follows its arrows.
        parts = sorted(
            event.parts, key=lambda part: max(map(places.__getitem__, variables([part])))
        )
        chain, *others = map(named, parts)
        for other in others:
            chain = named(Compound(event.word, (chain, other)))
        return opposite(chain) if event.word == "not" else chain

    for event in events:
        require(shortened(event))
    return factors


def pieces(event: Event, nested: bool = False) -> Iterator[Text | tuple[str, str, Any]]:
    """The event as it is read: words and brackets, and (variable, = or ≠, state)."""
    match event:
        case Is(variable, state):
            yield variable, "=", state
        case Compound("not", (Is(variable, state),)):
            yield variable, "≠", state
        case Compound("not", (part,)):
            yield WORDS["not"]
            yield from pieces(part, nested=True)
        case Compound(word, parts):
            yield from [Text("(")] * nested
            for place, part in enumerate(parts):
                yield from [WORDS[word]] * bool(place)
                yield from pieces(part, nested=True)
            yield from [Text(")")] * nested


def written(events: Iterable[Event]) -> Text:
    """For a message."""
    parts = [
        piece if isinstance(piece, Text) else " ".join(excerpt(word, 28) for word in piece)
        for event in events
        for piece in [Text(", "), *pieces(event)]
    ][1:]
    return joined(parts[:23] + ["…"] * (len(parts) > 23), "")
