"""A problem on a network file: the engine writes its story, its answers and their working."""

from collections.abc import Mapping
from functools import cache
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from sympy import Rational

from bayeskata.course import Mistake
from bayeskata.document import Table
from bayeskata.exact import read_number
from bayeskata.exact.write import exact_decimal
from bayeskata.exercises.dice import Dice
from bayeskata.exercises.exercise import YES_NO, Exercise, slip
from bayeskata.exercises.flaws import alike
from bayeskata.exercises.statement import Block, Checkpoint, Derivation, Graph
from bayeskata.inference import Network, classic_errors, graph, separation, trace
from bayeskata.inference.limits import Limit
from bayeskata.language import Text, joined
from bayeskata.readers.network import load_network

Event = Mapping[str, Any]

NOTHING: Event = {}
ENTRIES = Limit(400, Text("numbers to print on a sheet", "nombres à imprimer sur un sujet"))
MOST_WORLDS = 12  # past that, the working is an elimination

ASKED = Text("What is {p}?", "Que vaut {p} ?")
DISTRIBUTION = Text("Give the distribution {p}.", "Donnez la loi {p}.")
BLANKET = Text(
    "Which variables make up the Markov blanket of {x}?",
    "Quelles variables forment la couverture de Markov de {x} ?",
)
FAMILY = Text(
    "Take the parents of {x}, its children, and the other parents of its children.",
    "On prend les parents de {x}, ses enfants, et les autres parents de ses enfants.",
)
SEPARATED = Text(
    "Are {x} and {y} d-separated? Observed variables: {given}.",
    "Les variables {x} et {y} sont-elles d-séparées ? Variables observées : {given}.",
)
PARAMETERS = Text(
    "How many free parameters does the network have?",
    "Combien de paramètres libres compte le réseau ?",
)
EACH_TABLE = Text(
    "A table has rows × (states − 1) of them: {terms}.",
    "Une table en a lignes × (états − 1) : {terms}.",
)
WORLDS = Text(
    "Multiply one entry of each table that matters, for each case that agrees with {event}:",
    "On multiplie une case de chaque table utile, pour chaque cas compatible avec {event} :",
)
SUM = Text("The cases with {event} add up to {p}.", "Les cas où {event} totalisent {p}.")
DIVIDE = Text(
    "Divide by their total, {p} = {evidence}.", "On divise par le total, {p} = {evidence}."
)
NOT_NORMALISED = slip(
    "not-normalised",
    en="These are joint probabilities. What should a distribution add up to?",
    fr="Ce sont des probabilités jointes. Que doit valoir la somme d’une loi ?",
)
PRIOR_ONLY = slip(
    "prior-only",
    en="This is the prior. What do the observations change?",
    fr="C’est l’a priori. Que changent les observations ?",
)
NO_CO_PARENTS = slip(
    "no-co-parents",
    en="You took the parents and the children. Once a child is known, what else matters?",
    fr="Vous avez pris les parents et les enfants. Une fois un enfant connu, qui compte encore ?",
)
EVERY_ENTRY = slip(
    "every-entry",
    en="You counted every number in the tables. What does each row add up to?",
    fr="Vous avez compté tous les nombres des tables. Que vaut la somme de chaque ligne ?",
)


class NetworkCase:
    """With `dice`, each row of the tables moves a little. Questions take `points` and `follows`."""

    def __init__(self, source: Network | Path | str, dice: Dice | None = None) -> None:
        network = source if isinstance(source, Network) else _loaded(source)
        ENTRIES.check(sum(len(factor.cells) for factor in network.factors.values()))
        self.network = _varied(network, dice) if dice else network

    @property
    def statement(self) -> list[Block]:
        """The graph and the tables."""
        parents = self.network.parents
        arcs = [(parent, child) for child in parents for parent in parents[child]]
        alone = [v for v in parents if not any(v in arc for arc in arcs)]
        return [Graph(arcs, alone), *map(self._table, parents)]

    def probability(self, event: Event, given: Event = NOTHING, **options: Any) -> Exercise:
        network = self.network
        *others, variable = event
        network.query(variable, given)  # it refuses impossible observations
        agree = all(given.get(v, state) == state for v, state in event.items())
        joint = network.probability({**event, **given}) if agree else Rational(0)
        answer = joint / network.probability(given)
        wrong: dict[Mistake, Rational] = {}
        for error in () if others else classic_errors(network, variable, event[variable], given):
            value, said = read_number(error.value), error.message
            if said and not any(alike(value, other) for other in (answer, *wrong.values())):
                wrong.setdefault(slip(error.name, en=said.en, fr=said.fr), value)
        working = self._working([event], given)
        return Exercise(
            [ASKED.format(p=_p(_spelt(event), given))], answer, working, wrong, **options
        )

    def posterior(self, variable: str, given: Event = NOTHING, **options: Any) -> Exercise:
        network = self.network
        answer, evidence = dict(network.query(variable, given)), network.probability(given)
        return Exercise(
            [DISTRIBUTION.format(p=_p(variable, given))],
            answer,
            self._working([{variable: state} for state in answer], given),
            {
                NOT_NORMALISED: {state: p * evidence for state, p in answer.items()},
                PRIOR_ONLY: dict(network.query(variable)),
            },
            **options,
        )

    def blanket(self, variable: str, **options: Any) -> Exercise:
        parents, answer = self.network.parents, self.network.blanket(variable)
        return Exercise(
            [BLANKET.format(x=variable)],
            answer,
            [FAMILY.format(x=variable)],
            {NO_CO_PARENTS: {*parents[variable], *graph.children(parents)[variable]}},
            {other: Text(other) for other in parents if other != variable},
            **options,
        )

    def separated(self, x: str, y: str, given: graph.Names = (), **options: Any) -> Exercise:
        result = separation(self.network.parents, x, y, given)
        seen = joined(result.given) if result.given else Text("none", "aucune")
        asked = SEPARATED.format(x=x, y=y, given=seen)
        return Exercise([asked], result.separated, [Derivation(result)], {}, YES_NO, **options)

    def parameters(self, **options: Any) -> Exercise:
        network = self.network
        terms = joined((f"{network.parameters(v)} ({v})" for v in network.states), " + ")
        entries = sum(len(factor.cells) for factor in network.factors.values())
        working = [EACH_TABLE.format(terms=terms)]
        wrong = {EVERY_ENTRY: entries}
        return Exercise([PARAMETERS], network.free_parameters, working, wrong, **options)

    def _table(self, variable: str) -> Table:
        causes, table = self.network.parents[variable], self.network.tables[variable]
        title = f"P({' | '.join(filter(None, [variable, ', '.join(causes)]))})"
        rows = [[joined(key), *map(exact_decimal, row.values())] for key, row in table.items()]
        return Table([title, *self.network.states[variable]], rows)

    def _working(self, events: list[Event], given: Event) -> list[Block]:
        """The probability of each event with the observations, then that of the observations."""
        network = self.network
        fixed = {**events[0], **given} if len(events) == 1 and not given else given
        needed = graph.reachable(network.parents, [*events[0], *given])
        states = {v: [fixed[v]] if v in fixed else own for v, own in network.states.items()}
        states = {v: own for v, own in states.items() if v in needed}
        if prod(map(len, states.values())) > MOST_WORLDS:
            *others, variable = events[0]
            known = {other: events[0][other] for other in others}
            opening: list[Block] = [Derivation(trace(network, variable, {**known, **given}))]
        else:
            worlds = [dict(zip(states, w, strict=True)) for w in product(*states.values())]
            header = [joined(states), Text("product", "produit"), "P"]
            rows = [self._world(world) for world in worlds]
            opening = [WORLDS.format(event=_spelt(fixed) or joined(states)), Table(header, rows)]
        sums = [
            SUM.format(event=_spelt(e), p=exact_decimal(network.probability({**e, **given})))
            for e in events
        ]
        if not given:
            return [*opening, joined(sums, " ")]
        evidence, name = network.probability(given), _p(_spelt(given), {})
        division = DIVIDE.format(p=name, evidence=exact_decimal(evidence))
        return [*opening, joined(sums, " "), Checkpoint(name, evidence), division]

    def _world(self, world: Event) -> list[Text]:
        parents, tables = self.network.parents, self.network.tables
        entries = [tables[v][tuple(world[p] for p in parents[v])][world[v]] for v in world]
        factors = joined(map(exact_decimal, entries), " × ")
        return [joined(world.values()), factors, exact_decimal(prod(entries))]


@cache
def _loaded(source: Path | str) -> Network:
    return load_network(source)[0]


def _varied(network: Network, dice: Dice) -> Network:
    """In each row, up to 0.1 passes from a state to another. What was 0 stays 0, and only that."""

    def moved(row: Mapping[Any, Rational]) -> dict[Any, Rational]:
        if len(possible := [state for state in row if row[state]]) < 2:
            return dict(row)
        giver, taker = dice.sample(possible, 2)
        # A rare state stays rare: it moves by hundredths, and by half of itself at most.
        least = min(row[giver], row[taker])
        step = Rational(1, 20 if least >= Rational(1, 10) else 100)
        shift = step * dice.randint(0, min(2, int(least / step / 2)))
        return {**row, giver: row[giver] - shift, taker: row[taker] + shift}

    tables = {v: {k: moved(row) for k, row in rows.items()} for v, rows in network.tables.items()}
    return Network(network.states, network.parents, tables)


def _spelt(event: Event) -> str:
    return ", ".join(f"{variable} = {state}" for variable, state in event.items())


def _p(asked: str, given: Event) -> str:
    return f"P({asked} | {_spelt(given)})" if given else f"P({asked})"
