"""A network described: its variables, their parameters and blankets, its arrows and its tables."""

from collections.abc import Iterator
from math import prod

from bayeskata.document import Block, Heading, Table
from bayeskata.document.formulas import probability
from bayeskata.document.spans import printable, say
from bayeskata.document.text import WIDTH
from bayeskata.exact import brief, count
from bayeskata.inference import Network, graph
from bayeskata.inference.names import listing
from bayeskata.language import Text
from bayeskata.views.derivation.naming import Naming

MAX_VARIABLES = 40
MAX_ENTRIES = 400

SIZE = Text(
    "Variables: {variables}. Arrows: {arrows}. Free parameters: {free}, against {joint} for the "
    "full joint table.",
    "Variables : {variables}. Arcs : {arrows}. Paramètres libres : {free}, contre {joint} pour la "
    "loi jointe complète.",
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


def blanket(network: Network, variable: str) -> list[str]:
    members = network.blanket(variable)
    return [name for name in network.states if name in members]


def as_data(network: Network) -> dict[str, object]:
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


def overview(network: Network, name: Naming) -> Iterator[Block]:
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
    for variable, table in network.tables.items():
        causes = network.parents[variable]
        yield Heading(probability(name.words([variable]), name.words(causes)))
        header = [*map(name, causes), *(name(s, variable) for s in network.states[variable])]
        rows = [[*map(name, key, causes), *map(brief, row.values())] for key, row in table.items()]
        yield Table(header, rows)


def drawing(network: Network) -> str:
    """The graph in text: a line runs down from each variable, and turns into its children."""
    order = list(network.states)[:MAX_VARIABLES]
    effects = graph.children({variable: network.parents[variable] for variable in order})
    lanes: list[str | None] = []  # the variable whose line is in each column
    rows = []
    for variable in order:
        row, turning = "", False
        for place, cause in enumerate(lanes):
            if cause and cause in network.parents[variable]:
                ends = effects[cause][-1] == variable
                row += ("├┼", "└┴")[ends][turning]
                lanes[place], turning = None if ends else cause, True
            else:
                row += "│" if cause else "─" if turning else " "
            row += "─" if turning else " "
        rows.append(row + "> " * turning + printable(variable))
        if effects[variable]:
            lanes += [None] * turning + [variable]
        while lanes and lanes[-1] is None:
            lanes.pop()
    if max(map(len, rows)) > WIDTH:  # too tangled: each variable after its parents
        families = ((", ".join(network.parents[v]), v) for v in order)
        rows = [printable(" → ".join(filter(None, family))) for family in families]
    return "\n".join(rows)
