"""What the formats of other programs have in common: variables, and tables of rounded numbers."""

from itertools import product
from typing import NamedTuple

from bayeskata.inference import limits, tables
from bayeskata.inference.factor import Scope
from bayeskata.inference.names import excerpt
from bayeskata.inference.network import Network, check_entries, checked_graph
from bayeskata.inference.tables import Key, WeightedRow
from bayeskata.language import Refusal, Text
from bayeskata.readers.files import line, naming

# Exported files print 1/3 as 0.3333, so their rows may miss 1 by one part in this many.
SLACK = 10_000

DECLARED_TWICE = Text("{name} is declared twice.", "{name} est déclarée deux fois.")
TWO_TABLES = Text("{name} has two tables.", "{name} a deux tables.")
TABLE_SIZE = Text(
    "There are {found} numbers where {wanted} are needed.",
    "Il y a {found} nombres alors qu’il en faut {wanted}.",
)
RESCALED = Text(
    "{count} row(s) summed to within 0.0001 of 1, and each was divided by its sum.",
    "{count} ligne(s) avaient une somme à 0,0001 près de 1 : chacune a été divisée par sa somme.",
)
NOT_MODELLED = Text(
    "{name} is {kind}. Only discrete chance variables with plain tables are supported.",
    "{name} est {kind}. Seules les variables aléatoires discrètes, avec leur table, sont prises "
    "en charge.",
)
KINDS = {
    "decision": Text("a decision node", "un nœud de décision"),
    "utility": Text("a utility node", "un nœud d’utilité"),
    "mau": Text("a utility node", "un nœud d’utilité"),
    "continuous": Text("a continuous variable", "une variable continue"),
    "equation": Text("an equation node", "un nœud défini par une équation"),
    "function": Text("a function node", "un nœud défini par une fonction"),
    "expression": Text("given by an expression", "définie par une expression"),
    "noisymax": Text("a noisy-MAX node", "un nœud noisy-MAX"),
    "noisyadder": Text("a noisy-adder node", "un nœud noisy-adder"),
    "instance": Text("an instance of another network", "une instance d’un autre réseau"),
    "temporal": Text("a node of a dynamic network", "un nœud d’un réseau dynamique"),
}
OTHER_KIND = Text('a node of type "{kind}"', "un nœud de type « {kind} »")


class Statement(NamedTuple):
    """Numbers of a table. In both flat layouts, the last parent varies fastest among the parents.

    `label` is the parents' states for one row, "default" for the rows that are not given, "rows"
    for one row after another, or "table" for one column after another.
    """

    line: int
    label: str | tuple[str, ...]
    numbers: list[str]


def not_modelled(name: str, kind: str) -> Refusal:
    words = KINDS.get(kind, OTHER_KIND.format(kind=excerpt(kind)))
    return Refusal(NOT_MODELLED.format(name=excerpt(name), kind=words))


class Declarations:
    """What a file has said so far."""

    def __init__(self) -> None:
        self.states: dict[str, list[str]] = {}
        self.parents: dict[str, list[str]] = {}
        self.statements: dict[str, list[Statement]] = {}

    def variable(self, name: str) -> list[str]:
        """Its list of states, to be filled."""
        if name in self.states:
            raise Refusal(DECLARED_TWICE.format(name=excerpt(name)))
        limits.VARIABLES.check(len(self.states) + 1)
        return self.states.setdefault(name, [])

    def table(self, name: str, parents: list[str]) -> list[Statement]:
        """Its list of statements, to be filled."""
        if name in self.parents:
            raise Refusal(TWO_TABLES.format(name=excerpt(name)))
        self.parents[name] = parents
        return self.statements.setdefault(name, [])

    def network(self) -> tuple[Network, list[Text]]:
        """The network, and what its user should be told about it."""
        states, parents = checked_graph(self.states, self.parents)
        check_entries(states, parents)
        rows, rescaled = {}, 0
        for name, statements in self.statements.items():
            table = _Table(name, states[name], {cause: states[cause] for cause in parents[name]})
            for statement in statements:
                try:
                    table.read(statement)
                except Refusal:
                    with naming(line(statement.line)):
                        raise
            rows[name], rescaled = table.complete(), rescaled + table.rescaled
        return Network(states, parents, rows), [RESCALED.format(count=rescaled)] if rescaled else []


class _Table:
    def __init__(self, variable: str, states: Key, causes: Scope) -> None:
        self.variable, self.states, self.causes = variable, states, causes
        self.rows: dict[Key | None, WeightedRow] = {}  # the default row is under None
        self.keys = dict.fromkeys(product(*causes.values()))
        self.rescaled = 0

    def read(self, statement: Statement) -> None:
        label, numbers = statement.label, statement.numbers
        if isinstance(label, tuple):
            key = (" ".join(label),) if len(self.causes) == 1 else label
            if key not in self.keys:
                tables.check_key(self.variable, self.causes, key)
            self.add(key, numbers)
        elif label == "default":
            self.add(None, numbers)
        else:
            count = len(self.keys)
            if len(numbers) != (wanted := count * len(self.states)):
                problem = TABLE_SIZE.format(found=len(numbers), wanted=wanted)
                raise tables.at(self.variable, {}, (), problem)
            width = len(self.states)
            for n, key in enumerate(self.keys):
                row = (
                    slice(n * width, (n + 1) * width) if label == "rows" else slice(n, None, count)
                )
                self.add(key, numbers[row])

    def add(self, key: Key | None, numbers: list[str]) -> None:
        try:
            if key in self.rows:
                raise Refusal(tables.REPEATED_ROW)
            self.rows[key], exact = tables.weigh(numbers, self.states, SLACK)
        except Refusal as refusal:
            raise tables.at(self.variable, self.causes, key or (), refusal.text) from None
        self.rescaled += not exact

    def complete(self) -> dict[Key, WeightedRow | None]:
        default = self.rows.get(None)
        return {key: self.rows.get(key, default) for key in self.keys}
