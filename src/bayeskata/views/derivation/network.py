"""A network described: its variables, their parameters and blankets, its arrows and its tables."""

from collections.abc import Collection, Iterator
from math import prod

from bayeskata.document import Block, Heading, Table
from bayeskata.document.formulas import probability
from bayeskata.document.spans import printable, say
from bayeskata.document.text import WIDTH
from bayeskata.exact import brief, count
from bayeskata.inference import graph
from bayeskata.inference.joint import JointTable
from bayeskata.inference.names import listing
from bayeskata.inference.network import Graph, Network
from bayeskata.inference.tables import as_table
from bayeskata.language import Text
from bayeskata.views.derivation.answers import COUNT, PROBABILITY
from bayeskata.views.derivation.naming import Naming

MAX_VARIABLES = 40
MAX_ENTRIES = 400

SIZE = Text(
    "Variables: {variables}. Arrows: {arrows}. Free parameters: {free}, against {joint} for the "
    "full joint table.",
    "Variables : {variables}. Arcs : {arrows}. Paramètres libres : {free}, contre {joint} pour la "
    "loi jointe complète.",
)
TWO_STATES = Text(
    "The graph has no tables. Its parameters are counted with two states for each variable.",
    "Le graphe n’a pas de tables. Ses paramètres sont comptés avec deux états par variable.",
)
JOINT_SIZE = Text(
    "A joint table, with no arrows. Variables: {variables}. Free parameters: {free}.",
    "Une loi jointe, sans arcs. Variables : {variables}. Paramètres libres : {free}.",
)
COLUMNS = [Text("variable"), Text("states", "états"), Text("free parameters", "paramètres libres")]
BLANKETS = [Text("variable"), Text("Markov blanket", "couverture de Markov")]
SOME = Text(
    "Only the first {shown} variables are shown. inspect --json has them all.",
    "Seules les {shown} premières variables sont affichées. inspect --json les donne toutes.",
)
NO_TABLES = Text(
    "The tables hold {entries} entries, too many to print.",
    "Les tables comptent {entries} valeurs, trop pour être affichées.",
)


def blanket(network: Graph, variable: str) -> list[str]:
    members = network.blanket(variable)
    return [name for name in network.states if name in members]


def as_data(network: Graph | JointTable) -> dict[str, object]:
    if isinstance(network, JointTable):
        states = {variable: {"states": own} for variable, own in network.states.items()}
        return {"free_parameters": len(network.factor.cells) - 1, "variables": states}
    variables = {
        variable: {
            "states": states,
            "parents": network.parents[variable],
            "free_parameters": network.parameters(variable),
            "blanket": blanket(network, variable),
        }
        for variable, states in network.states.items()
    }
    return {"free_parameters": network.free_parameters, "variables": variables}


def blocks(network: Graph | JointTable, name: Naming) -> Iterator[Block]:
    if isinstance(network, JointTable):
        yield from _joint(network, name)
        return
    yield from overview(network, name)
    yield from tables(network, name) if isinstance(network, Network) else [TWO_STATES]


def _joint(table: JointTable, name: Naming) -> Iterator[Block]:
    entries = len(table.factor.cells)
    yield say(JOINT_SIZE, variables=count(len(table.states)), free=count(entries - 1))
    states = [[name(v), listing(name(s, v) for s in own)] for v, own in table.states.items()]
    yield Table(COLUMNS[:2], states)
    if entries > MAX_ENTRIES:
        yield say(NO_TABLES, entries=count(entries))
        return
    cells = zip(table.factor.fractions.items(), table.factor.cells, strict=True)
    rows = [
        [*map(name, key, table.states), *[cell] * table.counted, brief(p)]
        for (key, p), cell in cells
    ]
    yield Table([*map(name, table.states), *[COUNT] * table.counted, PROBABILITY], rows)


def overview(network: Graph, name: Naming) -> Iterator[Block]:
    yield say(
        SIZE,
        variables=count(len(network.states)),
        arrows=count(sum(map(len, network.parents.values()))),
        free=count(network.free_parameters),
        joint=count(prod(map(len, network.states.values())) - 1),
    )
    shown = list(network.states)[:MAX_VARIABLES]
    if len(shown) < len(network.states):
        yield say(SOME, shown=len(shown))
    states = {v: listing(name(state, v) for state in network.states[v]) for v in shown}
    yield Table(COLUMNS, [[name(v), states[v], count(network.parameters(v))] for v in shown])
    yield Table(
        BLANKETS, [[name(v), listing(map(name, blanket(network, v))) or "-"] for v in shown]
    )


def tables(network: Network, name: Naming) -> Iterator[Block]:
    if (entries := sum(len(f.cells) for f in network.factors.values())) > MAX_ENTRIES:
        yield say(NO_TABLES, entries=count(entries))
        return
    for variable, factor in network.factors.items():
        causes, table = network.parents[variable], as_table(factor.fractions)
        yield Heading(probability(name.words([variable]), name.words(causes)))
        header = [*map(name, causes), *(name(s, variable) for s in network.states[variable])]
        rows = [[*map(name, key, causes), *map(brief, row.values())] for key, row in table.items()]
        yield Table(header, rows)


def drawing(parents: graph.Parents, observed: Collection[str] = ()) -> str:
    """The graph in text: a line runs down from each variable, and turns into its children.

    The observed variables stand in square brackets.
    """
    order = graph.topological(parents)[:MAX_VARIABLES]
    effects = graph.children({variable: parents[variable] for variable in order})
    label = {name: printable(f"[{name}]" if name in observed else name) for name in order}
    lanes: list[str | None] = []  # the variable whose line is in each column
    rows = []
    for variable in order:
        row, turning = "", False
        for place, cause in enumerate(lanes):
            if cause and cause in parents[variable]:
                ends = effects[cause][-1] == variable
                row += ("├┼", "└┴")[ends][turning]
                lanes[place], turning = None if ends else cause, True
            else:
                row += "│" if cause else "─" if turning else " "
            row += "─" if turning else " "
        rows.append(row + "> " * turning + label[variable])
        if effects[variable]:
            lanes += [None] * turning + [variable]
        while lanes and lanes[-1] is None:
            lanes.pop()
    if max(map(len, rows)) > WIDTH:  # too tangled: each variable after its parents
        families = ((", ".join(label[p] for p in parents[v]), label[v]) for v in order)
        rows = [" → ".join(filter(None, family)) for family in families]
    return "\n".join(rows)
