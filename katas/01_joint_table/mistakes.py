"""Wrong computations that the tests recognise. None of them is the answer."""

from math import prod
from typing import Any

from sympy import Rational

from bayeskata.course import mistake
from bayeskata.given import normalise
from bayeskata.inference import Network

Distribution = dict[str, Rational]
Table = dict[tuple[str, ...], Rational]
Values = dict[int, str]


def _engine(table: Table) -> Network:
    """The table as a network: a cell is drawn, and it decides the variables "0", "1"..."""
    sides = {str(n): tuple(dict.fromkeys(side)) for n, side in enumerate(zip(*table, strict=True))}
    tables = {
        n: {(cell,): {value: int(value == cell[int(n)]) for value in side} for cell in table}
        for n, side in sides.items()
    }
    parents = dict.fromkeys(sides, ("cell",))
    return Network({"cell": tuple(table)} | sides, parents, {"cell": {(): table}} | tables)


def _chance(table: Table, values: Values) -> Rational:
    return _engine(table).probability({str(axis): value for axis, value in values.items()})


def _matches(table: Table) -> list[bool]:
    """For each cell, whether the engine finds that a tells nothing about b."""
    engine = _engine(table)
    return [
        _chance(table, {0: a}) == 0 or engine.query("1", {"0": a})[b] == engine.query("1")[b]
        for a, b in table
    ]


def _built(first: Distribution, rows: dict[str, Distribution]) -> Table:
    states = {"A": tuple(first), "B": tuple(next(iter(rows.values())))}
    tables = {"A": {(): first}, "B": {(a,): rows[a] for a in first}}
    network = Network(states, {"B": ("A",)}, tables)
    return {(a, b): network.probability({"A": a, "B": b}) for a in first for b in rows[a]}


@mistake(
    "product_rule",
    en="You added the two probabilities. Can “a and b” be more probable than a alone?",
    fr="Vous avez additionné les deux probabilités. « a et b » peut-il être plus probable que a ?",
)
def added(p_a: Rational, p_b_given_a: Rational) -> Rational:
    return p_a + p_b_given_a


@mistake(
    "product_rule",
    en="P(b | a) is a share of the cases where a happens. What share of all cases is that?",
    fr="P(b | a) est une part des cas où a se produit. Quelle part de tous les cas cela fait-il ?",
)
def conditional_for_joint(p_a: Rational, p_b_given_a: Rational) -> Rational:
    return p_b_given_a


@mistake(
    "table_from_rows",
    en="Your cells add up to {total}, not 1: they are still the P(b | a). Should the row of a "
    "rare value weigh as much as that of a common one?",
    fr="La somme de vos cases vaut {total}, et non 1 : ce sont encore les P(b | a). La ligne "
    "d’une valeur rare doit-elle peser autant que celle d’une valeur courante ?",
)
def rows_copied(first: Distribution, rows: dict[str, Distribution]) -> Table:
    return {(a, b): p for a in first for b, p in rows[a].items()}


@mistake(
    "table_from_rows",
    en="Your cells are P(a) × P(b), as if the two variables were independent. Once a is known, "
    "which probability of b applies?",
    fr="Vos cases valent P(a) × P(b), comme si les deux variables étaient indépendantes. Une fois "
    "a connu, quelle probabilité de b s’applique ?",
)
def marginals_multiplied(first: Distribution, rows: dict[str, Distribution]) -> Table:
    table = _built(first, rows)
    return {(a, b): first[a] * _chance(table, {1: b}) for a, b in table}


@mistake(
    "table_from_rows",
    en="Your result is a dictionary of dictionaries, like `rows`. What is a key of a table?",
    fr="Votre résultat est un dictionnaire de dictionnaires, comme `rows`. Quelle forme ont les "
    "clés d’une table ?",
)
def rows_nested(first: Distribution, rows: dict[str, Distribution]) -> dict[str, Distribution]:
    table = _built(first, rows)
    return {a: {b: table[a, b] for b in rows[a]} for a in first}


@mistake(
    "table_from_rows",
    en="Your numbers are right, but your keys are (b, a). Which variable comes first in the "
    "statement?",
    fr="Vos nombres sont justes, mais vos clés sont (b, a). Quelle variable vient en premier dans "
    "l’énoncé ?",
)
def keys_swapped(first: Distribution, rows: dict[str, Distribution]) -> Table:
    return {cell[::-1]: p for cell, p in _built(first, rows).items()}


@mistake(
    "table_from_rows",
    en="Your table has its first row only. What stops your code before the second?",
    fr="Votre table n’a que sa première ligne. Qu’est-ce qui arrête votre code avant la deuxième ?",
)
def first_row_only(first: Distribution, rows: dict[str, Distribution]) -> Table:
    return {cell: p for cell, p in _built(first, rows).items() if cell[0] == next(iter(first))}


@mistake(
    "table_from_counts",
    en="These are still counts: they add up to {total}. What share of the whole is each one?",
    fr="Ce sont encore des effectifs : leur somme vaut {total}. Quelle part du tout chacun "
    "représente-t-il ?",
)
def counts_kept(counts: Table) -> Table:
    return dict(counts)


@mistake(
    "table_from_counts",
    en="You divided each count by the total of its row, which gives P(b | a): your cells add up "
    "to {total}. Out of how many observations is P(a, b) counted?",
    fr="Vous divisez chaque effectif par le total de sa ligne, ce qui donne P(b | a) : la somme "
    "de vos cases vaut {total}. Sur combien d’observations compte-t-on P(a, b) ?",
)
def divided_by_row(counts: Table) -> Table:
    rows = {a: normalise({c: n for c, n in counts.items() if c[0] == a}) for a, _ in counts}
    return {cell: rows[cell[0]][cell] for cell in counts}


@mistake(
    "marginal",
    en="This is the distribution of the other variable. Does `axis` name the variable that "
    "stays, or the one that goes?",
    fr="C’est la loi de l’autre variable. `axis` désigne-t-il la variable qui reste, ou celle "
    "qui disparaît ?",
)
def other_axis(table: Table, axis: int) -> Distribution:
    return _engine(table).query(str(1 - axis))


@mistake(
    "marginal",
    en="Each value has kept only its last cell. What should happen when a value comes up again?",
    fr="Chaque valeur n’a gardé que sa dernière case. Que faire quand une valeur revient ?",
)
def last_cell_wins(table: Table, axis: int) -> Distribution:
    return {cell[axis]: p for cell, p in table.items()}


@mistake(
    "conditional",
    en="You kept the right cells, but they add up to {total}, not 1. Now that only these cases "
    "remain, what is each one a share of?",
    fr="Vous avez gardé les bonnes cases, mais leur somme vaut {total}, et non 1. Puisqu’il ne "
    "reste que ces cas, de quoi chacun est-il une part ?",
)
def joint_for_conditional(table: Table, axis: int, seen: str) -> Distribution:
    others = _engine(table).states[str(1 - axis)]
    return {value: _chance(table, {axis: seen, 1 - axis: value}) for value in others}


@mistake(
    "conditional",
    en="You divided each cell by the probability of the value that you are asked about, which "
    "conditions the wrong way round. Which variable is known?",
    fr="Vous divisez chaque case par la probabilité de la valeur cherchée, ce qui conditionne "
    "dans le mauvais sens. Quelle variable est connue ?",
)
def transposed(table: Table, axis: int, seen: str) -> Distribution:
    engine, other = _engine(table), str(1 - axis)
    return {value: engine.query(str(axis), {other: value})[seen] for value in engine.states[other]}


@mistake(
    "conditional",
    en="This is the marginal, as if nothing had been seen. Which cells does `seen` rule out?",
    fr="C’est la loi marginale, comme si rien n’avait été vu. Quelles cases `seen` exclut-il ?",
)
def ignores_evidence(table: Table, axis: int, seen: str) -> Distribution:
    return _engine(table).query(str(1 - axis))


@mistake(
    "conditional",
    en="Your numbers are right, but your keys are still pairs. The result is the distribution of "
    "one variable: what are its keys?",
    fr="Vos nombres sont justes, mais vos clés sont encore des couples. Le résultat est la loi "
    "d’une seule variable : quelles sont ses clés ?",
)
def pairs_as_keys(table: Table, axis: int, seen: str) -> Table:
    after = _engine(table).query("cell", {str(axis): seen})
    return {cell: p for cell, p in after.items() if cell[axis] == seen}


@mistake(
    "are_independent",
    en="You answer True as soon as one cell passes the test. How many must pass it?",
    fr="Vous répondez True dès qu’une case vérifie l’égalité. Combien doivent la vérifier ?",
)
def one_cell_suffices(table: Table) -> bool:
    return any(_matches(table))


@mistake(
    "are_independent",
    en="Only the first cell decides your answer. Does a `return` or a `break` end your loop too "
    "early?",
    fr="Seule la première case décide de votre réponse. Un `return` ou un `break` arrête-t-il "
    "votre boucle trop tôt ?",
)
def first_cell_only(table: Table) -> bool:
    return _matches(table)[0]


@mistake(
    "are_independent",
    en="You call the variables independent when a cell is 0. If a rules b out, does seeing a "
    "tell you nothing about b?",
    fr="Vous déclarez les variables indépendantes quand une case est nulle. Si a exclut b, "
    "observer a ne vous apprend-il rien sur b ?",
)
def exclusive_is_independent(table: Table) -> bool:
    return 0 in table.values()


@mistake(
    "are_independent",
    en="You call the variables independent only when all the cells are equal. Can a loaded coin "
    "not be independent of a fair die?",
    fr="Vous ne déclarez les variables indépendantes que si toutes les cases sont égales. Une "
    "pièce truquée ne peut-elle pas être indépendante d’un dé équilibré ?",
    unless=r"marginal|\*",
)
def all_cells_equal(table: Table) -> bool:
    return len(set(table.values())) == 1


@mistake(
    "ask_table",
    en="You put P(question) on top, with cells that contradict what is given. Can those cells "
    "still happen?",
    fr="Votre numérateur est P(question), avec des cases qui contredisent ce que l’on sait. Ces "
    "cases sont-elles encore possibles ?",
)
def marginal_over_marginal(table: Table, question: Values, given: Values) -> Rational:
    return _chance(table, question) / _chance(table, given)


@mistake(
    "ask_table",
    en="This is the probability of the question and of what is given, together, out of all the "
    "cases. Which cases are left to count among?",
    fr="C’est la probabilité d’avoir à la fois la question et ce que l’on sait, sur tous les cas. "
    "Parmi quels cas reste-t-il à compter ?",
)
def never_divided(table: Table, question: Values, given: Values) -> Rational:
    clash = any(given.get(axis, value) != value for axis, value in question.items())
    return Rational(0) if clash else _chance(table, question | given)


@mistake(
    "ask_table",
    en="You multiplied the probabilities of the parts of the question, as if they were "
    "independent. Which cells agree with all of them at once?",
    fr="Vous multipliez les probabilités des parties de la question, comme si elles étaient "
    "indépendantes. Quelles cases s’accordent avec toutes à la fois ?",
)
def parts_multiplied(table: Table, question: Values, given: Values) -> Rational:
    parts = (never_divided(table, {axis: value}, given) for axis, value in question.items())
    return prod(part / _chance(table, given) for part in parts)


@mistake(
    "ask_table",
    en="Where `question` contradicts `given`, your result follows `given` alone. Can one cell "
    "agree with both?",
    fr="Là où `question` contredit `given`, votre résultat ne tient compte que de `given`. Une "
    "même case peut-elle s’accorder avec les deux ?",
)
def question_overwritten(table: Table, question: Values, given: Values) -> Rational:
    return _chance(table, question | given) / _chance(table, given)


@mistake(
    "ask_table",
    en="You merged `given` and `question`, so a question that contradicts what is given erases it. "
    "Can one cell agree with both?",
    fr="Vous fusionnez `given` et `question` : une question qui contredit ce que l’on sait "
    "l’efface. Une même case peut-elle s’accorder avec les deux ?",
)
def given_overwritten(table: Table, question: Values, given: Values) -> Rational:
    return _chance(table, given | question) / _chance(table, given)


@mistake(
    "exact_crosstab",
    en="These are still counts: they add up to {total}. What share of the records is each one?",
    fr="Ce sont encore des effectifs : leur somme vaut {total}. Quelle part des observations "
    "chacun représente-t-il ?",
)
def records_counted(records: Any, row: str, column: str) -> Any:
    return records.value_counts([row, column]).unstack(fill_value=0)
