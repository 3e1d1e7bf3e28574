"""The working of a query: the factors, each elimination with its cost, and the normalisation."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from bayeskata.document import Block, Heading, Table
from bayeskata.document.formulas import (
    BESIDE,
    EQUALS,
    called,
    equals,
    exactly,
    probability,
    product_of,
    word,
)
from bayeskata.document.spans import Math, say
from bayeskata.exact import beside, brief, count, decimal, fraction
from bayeskata.exact.write import Exact, is_formula, is_short
from bayeskata.inference.factor import Factor, ratio
from bayeskata.language import Text
from bayeskata.views.derivation.naming import Naming

if TYPE_CHECKING:
    from bayeskata.inference.tracing import Elimination, SumOut

# Past these, the tables would bury the reasoning.
MAX_VARIABLES = 16
MAX_CELLS = 600
MAX_ROWS = 36
MAX_WORKING = 60  # characters of arithmetic in a cell
MAX_STEPS = 10

FACTORS = Text("The factors", "Les facteurs")
START = Text(
    "The joint distribution is the product of the network’s tables. With the observations fixed, "
    "each table is a factor. Factors: {factors}. Cells in all: {cells}.",
    "La loi jointe est le produit des tables du réseau. Une fois les observations fixées, "
    "chaque table est un facteur. Facteurs : {factors}. Cases en tout : {cells}.",
)
ELIMINATE = Text("Eliminate {variable}", "Éliminer {variable}")
MULTIPLY_AND_SUM = Text(
    "Multiply the {k} factors that mention {variable}, then sum over its states.",
    "On multiplie les {k} facteurs où figure {variable}, puis on somme sur ses états.",
)
SUM = Text(
    "Only one factor mentions {variable}: sum it over its states.",
    "{variable} ne figure que dans un facteur : on le somme sur ses états.",
)
COST = Text(
    "Multiplications: (factors − 1) × cells = ({k} − 1) × {cells} = {cost}.",
    "Multiplications : (facteurs − 1) × cases = ({k} − 1) × {cells} = {cost}.",
)
REMAINING = Text("Multiply what remains", "Multiplier ce qui reste")
NORMALISE = Text("Normalise", "Normaliser")
EVIDENCE = Text(
    "These joint probabilities add up to the evidence. Divide each one by it.",
    "La somme de ces probabilités jointes est l’évidence. On divise chacune par elle.",
)
NOTHING_OBSERVED = Text(
    "Nothing is observed, so these already add up to 1.",
    "Rien n’est observé : leur somme vaut déjà 1.",
)
TOTAL = Text("Cost", "Coût")
COMPARISON = Text(
    "Elimination takes {cost} multiplications. Enumeration takes {enumeration}: "
    "{terms} terms × {each}.",
    "L’élimination demande {cost} multiplications. L’énumération en demande {enumeration} : "
    "{terms} termes × {each}.",
)
OBSERVED = Text(
    "{variable} is itself observed, so there is nothing to eliminate.",
    "{variable} est elle-même observée : il n’y a rien à éliminer.",
)
SUMMARY = Text("Summary", "Résumé")
TOO_MANY = Text(
    "The tables are too many to print. Variables to eliminate: {steps}. Cells in the largest "
    "product: {cells}. The costliest steps, in their order:",
    "Les tables sont trop nombreuses pour être affichées. Variables à éliminer : {steps}. Cases "
    "du plus grand produit : {cells}. Les étapes les plus coûteuses, dans l’ordre :",
)
STEP_COLUMNS = [
    Text("step", "étape"),
    Text("variable"),
    Text("factors", "facteurs"),
    Text("cells", "cases"),
    Text("multiplications"),
]
LONG_TABLE = Text("Its {cells} cells are not shown.", "Ses {cells} cases ne sont pas affichées.")
WORKING = Text("working", "calcul")
JOINT = Text("joint", "loi jointe")
POSTERIOR = Text("posterior", "a posteriori")
FORMULA = Text("formula", "formule")
EXACT, DECIMAL = Text("fraction"), Text("decimal", "décimal")


def blocks(trace: "Elimination", name: Naming) -> Iterator[Block]:
    yield Heading(probability(name.words(trace.kept), name.events(trace.given)), 0)
    if all(variable in trace.given for variable in trace.kept):
        yield say(OBSERVED, variable=", ".join(map(name, trace.kept)))
        yield table_of(trace.kept, trace.distribution.fractions, name)
        return
    yield from steps(trace, name)
    yield from _normalisation(trace, name)
    yield Heading(TOTAL)
    yield say(
        COMPARISON,
        cost=count(trace.cost),
        enumeration=count(trace.enumeration_cost),
        terms=count(trace.enumeration_terms),
        each=count(len(trace.factors) - 1),
    )


def steps(trace: "Elimination", name: Naming) -> Iterator[Block]:
    """From the network's tables to the joint probabilities of what is kept and observed."""
    cells = sum(len(factor.cells) for factor in trace.factors)
    yield Heading(FACTORS)
    yield say(START, factors=count(len(trace.factors)), cells=count(cells))
    if len(trace.factors) > MAX_VARIABLES or sum(b.cells for b in trace.buckets) > MAX_CELLS:
        yield from _summary(trace, name)
    else:
        yield from _Working(trace, name).blocks()


def question(variable: str, given: Mapping[str, Any], name: Naming) -> Heading:
    return Heading(probability(name.words([variable]), name.events(given)), 0)


def distribution(variable: str, posterior: Mapping[Any, Exact], name: Naming) -> Table:
    return table_of([variable], {(state,): p for state, p in posterior.items()}, name)


def table_of(
    variables: Sequence[str], rows: Mapping[tuple[Any, ...], Exact], name: Naming
) -> Table:
    """With every digit, however many."""
    letters = any(map(is_formula, rows.values()))
    cells = [
        [*map(name, key, variables), *([exactly(p)] if letters else [decimal(p), fraction(p)])]
        for key, p in rows.items()
    ]
    return Table([*map(name, variables), *([FORMULA] if letters else [DECIMAL, EXACT])], cells)


class _Working:
    def __init__(self, trace: "Elimination", name: Naming) -> None:
        self.trace, self.name = trace, name
        factors = [*trace.factors, *(step.result for step in [*trace.steps, trace.last])]
        self.numbers: dict[Factor, int] = {}
        for number, factor in enumerate(factors, 1):
            self.numbers.setdefault(factor, number)

    def blocks(self) -> Iterator[Block]:
        for variable, factor in zip(self.trace.network.states, self.trace.factors, strict=True):
            causes = map(self.fixed, self.trace.network.parents[variable])
            yield from self.shown(factor, probability([self.fixed(variable)], causes))
        for step in self.trace.steps:
            variable = self.name(step.variable)
            yield Heading(say(ELIMINATE, variable=variable))
            k = len(step.inputs)
            yield say(MULTIPLY_AND_SUM if k > 1 else SUM, k=k, variable=variable)
            yield from self.step(step, [Math(f"Σ_{variable}", rf"\sum_{{{word(variable).tex}}}")])
        if len(self.trace.last.inputs) > 1:
            yield Heading(REMAINING)
            yield from self.step(self.trace.last, [])

    def step(self, step: "SumOut", sign: list[Math]) -> Iterator[Block]:
        formula = BESIDE.join([*sign, *map(self.applied, step.inputs)])
        yield from self.shown(step.result, formula, _arithmetic(step))
        yield say(COST, k=len(step.inputs), cells=len(step.product.cells), cost=count(step.cost))

    def shown(self, factor: Factor, formula: Math, working: list[str] | None = None) -> list[Block]:
        definition = self.applied(factor) + EQUALS + formula
        if len(factor.cells) > MAX_ROWS:
            return [definition, say(LONG_TABLE, cells=len(factor.cells))]
        if not factor.scope and not working:
            return [definition + equals(factor.fractions[()])]
        header: list[object] = [*map(self.name, factor.scope), self.symbol(factor)]
        rows = [
            [*map(self.name, key, factor.scope), brief(p)] for key, p in factor.fractions.items()
        ]
        if working:
            header.insert(-1, WORKING)
            rows = [[*row[:-1], sums, row[-1]] for row, sums in zip(rows, working, strict=True)]
        return [definition, Table(header, rows)]

    def symbol(self, factor: Factor) -> Math:
        return Math(f"f{self.numbers[factor]}", f"f_{{{self.numbers[factor]}}}")

    def applied(self, factor: Factor) -> Math:
        symbol = self.symbol(factor)
        return called(symbol, self.name.words(factor.scope)) if factor.scope else symbol

    def fixed(self, variable: str) -> Math:
        given = self.trace.given
        if variable in given:
            return self.name.events({variable: given[variable]})[0]
        return word(self.name(variable))


def _arithmetic(step: "SumOut") -> list[str] | None:
    """For each cell of the result, its sum of products written out, if they are all short."""
    tables = [(factor.scope, factor.fractions) for factor in step.inputs]
    terms: dict[tuple[str, ...], list[str]] = {key: [] for key in step.result.fractions}
    for key in step.product.fractions:
        world = dict(zip(step.product.scope, key, strict=True))
        values = (table[tuple(world[v] for v in scope)] for scope, table in tables)
        terms[tuple(world[v] for v in step.result.scope)].append(product_of(values))
    sums = [" + ".join(products) for products in terms.values()]
    return sums if max(map(len, sums)) <= MAX_WORKING else None


def _summary(trace: "Elimination", name: Naming) -> Iterator[Block]:
    steps = list(enumerate(trace.buckets, 1))
    costliest = sorted(sorted(steps, key=lambda step: -step[1].cost)[:MAX_STEPS])
    largest = max(bucket.cells for bucket in trace.buckets)
    yield Heading(SUMMARY)
    yield say(TOO_MANY, steps=count(len(trace.order)), cells=count(largest))
    rows = [
        [n, name(b.variable) if b.variable else "-", len(b.inputs), count(b.cells), count(b.cost)]
        for n, b in costliest
    ]
    yield Table(STEP_COLUMNS, rows)


def _normalisation(trace: "Elimination", name: Naming) -> Iterator[Block]:
    yield Heading(NORMALISE)
    posterior = trace.distribution.fractions
    if not trace.given:
        yield say(NOTHING_OBSERVED)
        yield table_of(trace.kept, posterior, name)
        return
    evidence = trace.network.chance(trace.given)
    yield say(EVIDENCE)
    yield probability(name.events(trace.given)) + equals(evidence)
    rows = [
        [
            *map(name, key, trace.kept),
            brief(ratio(p * evidence)),
            beside(p) if is_short(p) else brief(p),
        ]
        for key, p in posterior.items()
    ]
    yield Table([*map(name, trace.kept), JOINT, POSTERIOR], rows)
    if not all(map(is_short, posterior.values())):
        yield table_of(trace.kept, posterior, name)
