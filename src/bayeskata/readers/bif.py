"""A network from BIF, the format in which most programs exchange them."""

from itertools import product

from bayeskata.inference import Network, tables
from bayeskata.inference.factor import Scope
from bayeskata.inference.network import check_entries, checked_graph
from bayeskata.inference.tables import Key, Row
from bayeskata.language import Refusal, Text, located
from bayeskata.readers.bif_syntax import Parser, Statement
from bayeskata.readers.files import line

# Exported files print 1/3 as 0.3333, so their rows may miss 1 by one part in this many.
SLACK = 10_000

TABLE_SIZE = Text(
    "There are {found} numbers where {wanted} are needed.",
    "Il y a {found} nombres alors qu’il en faut {wanted}.",
)
RESCALED = Text(
    "{count} row(s) summed to within 0.0001 of 1, and each was divided by its sum.",
    "{count} ligne(s) avaient une somme à 0,0001 près de 1 : chacune a été divisée par sa somme.",
)


def read_bif(text: str) -> tuple[Network, list[Text]]:
    """The network, and what its user should be told about it."""
    parser = Parser(text)
    parser.parse()
    states, parents = checked_graph(parser.states, parser.parents)
    check_entries(states, parents)
    rows, rescaled = {}, 0
    for name, statements in parser.statements.items():
        table = _Table(name, states[name], {cause: states[cause] for cause in parents[name]})
        for statement in statements:
            try:
                table.read(statement)
            except Refusal as refusal:
                raise type(refusal)(located(line(statement.line), refusal.text)) from None
        rows[name], rescaled = table.complete(), rescaled + table.rescaled
    return Network(states, parents, rows), [RESCALED.format(count=rescaled)] if rescaled else []


class _Table:
    def __init__(self, variable: str, states: Key, causes: Scope) -> None:
        self.variable, self.states, self.causes = variable, states, causes
        self.rows: dict[Key | None, Row] = {}  # the default row is under None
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
            # In a flat table the variable itself varies slowest, and its last parent fastest.
            for start, key in enumerate(self.keys):
                self.add(key, numbers[start::count])

    def add(self, key: Key | None, numbers: list[str]) -> None:
        try:
            if key in self.rows:
                raise Refusal(tables.REPEATED_ROW)
            self.rows[key], exact = tables.weigh(numbers, self.states, SLACK)
        except Refusal as refusal:
            raise tables.at(self.variable, self.causes, key or (), refusal.text) from None
        self.rescaled += not exact

    def complete(self) -> dict[Key, Row | None]:
        default = self.rows.get(None)
        return {key: self.rows.get(key, default) for key in self.keys}
