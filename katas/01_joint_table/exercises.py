"""Paper exercises on reading a joint table."""

from itertools import product

from sympy import Rational

from bayeskata.exercises import (
    YES_NO,
    Checkpoint,
    Dice,
    Exercise,
    Table,
    exact_decimal,
    reworded,
    slip,
    template,
)
from bayeskata.language import Text

from . import mistakes

# Each setting: the story, the values of the first variable, and those of the second.
SURVEYS = [
    (
        Text(
            "The table sorts a courier's deliveries by weather and by arrival.",
            "Le tableau classe les livraisons d’un coursier selon la météo et l’arrivée.",
        ),
        [Text("rain", "pluie"), Text("wind", "vent"), Text("sun", "soleil")],
        [Text("late", "en retard"), Text("on time", "à l’heure")],
    ),
    (
        Text(
            "The table sorts a canteen's orders by dish and by drink.",
            "Le tableau classe les commandes d’une cantine selon le plat et la boisson.",
        ),
        [Text("yassa"), Text("mafé"), Text("couscous")],
        [Text("bissap"), Text("water", "eau")],
    ),
    (
        Text(
            "The table sorts a shop's sales by item and by means of payment.",
            "Le tableau classe les ventes d’une boutique selon l’article et le mode de paiement.",
        ),
        [Text("rice", "riz"), Text("oil", "huile"), Text("soap", "savon")],
        [Text("cash", "espèces"), Text("mobile")],
    ),
]

EITHER = Text(
    "One of them is picked at random. What is P({a} or {b}), the probability of at least one of "
    "the two?",
    "On en tire une au hasard. Que vaut P({a} ou {b}), la probabilité d’au moins l’un des deux ?",
)
EITHER_WORKING = Text(
    "The row holds {row} and the column {column}, with {both} in common. So {row} + {column} − "
    "{both} = {either}, out of {total}.",
    "La ligne en compte {row} et la colonne {column}, dont {both} en commun. D’où {row} + "
    "{column} − {both} = {either}, sur {total}.",
)
GIVEN = Text(
    "One of them is picked at random. What is P({a} | {b})?",
    "On en tire une au hasard. Que vaut P({a} | {b}) ?",
)
GIVEN_WORKING = Text(
    "Keep only the column “{b}”, which holds {column}. Of these, {both} are in the row “{a}”.",
    "On ne garde que la colonne « {b} », qui en compte {column}, dont {both} dans la ligne "
    "« {a} ».",
)
INDEPENDENT = Text(
    "It gives joint probabilities. Are the two variables independent?",
    "Il donne la loi jointe. Les deux variables sont-elles indépendantes ?",
)
COMPARE = Text(
    "Add up each row and each column. Under independence, each cell is the total of its row times "
    "that of its column:",
    "On fait le total de chaque ligne et de chaque colonne. Sous l’indépendance, chaque case est "
    "le total de sa ligne fois celui de sa colonne :",
)
TOTAL = Text("total")
VERDICTS = {
    True: Text("Every cell agrees with the table.", "Chaque case s’accorde avec le tableau."),
    False: Text("Some cells differ from the table.", "Certaines cases diffèrent du tableau."),
}
EITHER_COUNT = Text(
    "the number of cases in the row or in the column",
    "le nombre de cas dans la ligne ou dans la colonne",
)
TOTAL_OF = Text("the total for “{value}”", "le total pour « {value} »")

DOUBLE_COUNT = slip(
    "union-double-count",
    en="You added the row and the column as they are. Is any cell in both?",
    fr="Vous avez additionné telles quelles la ligne et la colonne. Une case est-elle dans les "
    "deux ?",
)
AND_FOR_OR = slip(
    "and-for-or",
    en="This is the probability of both at once. Which cells have at least one of the two?",
    fr="C’est la probabilité des deux à la fois. Quelles cases ont au moins l’un des deux ?",
)
EXACTLY_ONE = slip(
    "exactly-one",
    en="You left out the cell where both happen. Does it have at least one of the two?",
    fr="Vous écartez la case où les deux se produisent. A-t-elle au moins l’un des deux ?",
)
JOINT = reworded(
    mistakes.joint_for_conditional,
    en="This is the cell's share of the whole table. Among which cases should you count?",
    fr="C’est la part de la case dans tout le tableau. Parmi quels cas faut-il compter ?",
)
TRANSPOSED = reworded(
    mistakes.transposed,
    en="You divided by the total of the row. Which of the two is known: the row or the column?",
    fr="Vous avez divisé par le total de la ligne. Que connaît-on : la ligne, ou la colonne ?",
)
MARGINAL = reworded(
    mistakes.ignores_evidence,
    en="This is the row's share of the whole table. Which cells does the condition rule out?",
    fr="C’est la part de la ligne dans tout le tableau. Quelles cases la condition exclut-elle ?",
)
ONE_CELL = reworded(
    mistakes.one_cell_suffices,
    en="The product of the margins is right in some cells. Have you checked them all?",
    fr="Le produit des marges convient dans certaines cases. Les avez-vous toutes vérifiées ?",
)
UNEQUAL_ROWS = slip(
    "unequal-rows",
    en="The rows differ, but independence does not ask for equal rows. Are they in proportion?",
    fr="Les lignes diffèrent, mais l’indépendance ne les veut pas égales. Sont-elles "
    "proportionnelles ?",
)

Cells = dict[tuple[Text, Text], Rational]


@template(en="One or the other", fr="L’un ou l’autre")
def one_or_the_other(dice: Dice) -> Exercise:
    story, counts, a, b = survey(dice)
    (row, column), both, total = margins(counts, a, b), counts[a, b], sum(counts.values())
    either = row + column - both
    working = EITHER_WORKING.format(row=row, column=column, both=both, either=either, total=total)
    slips = {DOUBLE_COUNT: row + column, AND_FOR_OR: both, EXACTLY_ONE: either - both}
    return Exercise(
        statement=[story, laid_out(counts), EITHER.format(a=a, b=b)],
        answer=either / total,
        working=[Checkpoint(EITHER_COUNT, either), working],
        wrong={m: count / total for m, count in slips.items()},
    )


@template(en="Among whom?", fr="Parmi qui ?")
def among_whom(dice: Dice) -> Exercise:
    story, counts, a, b = survey(dice)
    (row, column), both, total = margins(counts, a, b), counts[a, b], sum(counts.values())
    return Exercise(
        statement=[story, laid_out(counts), GIVEN.format(a=a, b=b)],
        answer=both / column,
        working=[
            Checkpoint(TOTAL_OF.format(value=b), column),
            GIVEN_WORKING.format(a=a, b=b, column=column, both=both),
        ],
        wrong={JOINT: both / total, TRANSPOSED: both / row, MARGINAL: row / total},
    )


@template(en="Independent?", fr="Indépendantes ?")
def independent(dice: Dice) -> Exercise | None:
    story, firsts, seconds = dice.choice(SURVEYS)
    rows, columns = dice.distribution(firsts), dice.distribution(seconds)
    products = {(a, b): rows[a] * columns[b] for a in rows for b in columns}
    # Moving probability round a rectangle keeps the margins, and leaves one row as it was.
    shift, table = Rational(dice.choice([0, 0, 1, 2]), 100), dict(products)
    corners = product(dice.sample(firsts, 2), seconds)
    for cell, sign in zip(corners, (1, -1, -1, 1), strict=True):
        table[cell] += sign * shift
    if min(table.values()) <= 0:
        return None
    answer = table == products
    totals = {(a, TOTAL): p for a, p in rows.items()} | {(TOTAL, b): p for b, p in columns.items()}
    totals[TOTAL, TOTAL] = Rational(1)
    return Exercise(
        statement=[story, laid_out(table), INDEPENDENT],
        options=YES_NO,
        answer=answer,
        working=[
            COMPARE,
            Checkpoint(TOTAL_OF.format(value=firsts[0]), rows[firsts[0]]),
            laid_out(products | totals),
            VERDICTS[answer],
        ],
        wrong={ONE_CELL: True, UNEQUAL_ROWS: False},
    )


def survey(dice: Dice) -> tuple[Text, Cells, Text, Text]:
    """A story, its counts, and the row and the column to ask about."""
    story, firsts, seconds = dice.choice(SURVEYS)
    counts = {cell: Rational(dice.randint(2, 30)) for cell in product(firsts, seconds)}
    return story, counts, dice.choice(firsts), dice.choice(seconds)


def margins(cells: Cells, a: Text, b: Text) -> tuple[Rational, Rational]:
    return sum(n for c, n in cells.items() if a in c), sum(n for c, n in cells.items() if b in c)


def laid_out(cells: Cells) -> Table:
    firsts, seconds = (list(dict.fromkeys(side)) for side in zip(*cells, strict=True))
    rows = [[a, *(exact_decimal(cells[a, b]) for b in seconds)] for a in firsts]
    return Table(["", *seconds], rows)
