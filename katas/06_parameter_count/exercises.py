"""Paper exercises on counting the free parameters of a table and of a network."""

from dataclasses import replace
from itertools import product
from math import prod

from sympy import Rational

from bayeskata.exercises import (
    Block,
    Checkpoint,
    Dice,
    Exercise,
    Graph,
    Problem,
    Table,
    reworded,
    slip,
    template,
)
from bayeskata.inference import Network
from bayeskata.language import Text, joined

from . import mistakes

Parents = States = dict[str, tuple[str, ...]]

# Each setting: the story, then the names of the variables A to E.
SETTINGS = [
    (
        Text(
            "A cooperative models its groundnut fields with a Bayesian network.",
            "Une coopérative modélise ses champs d’arachide par un réseau bayésien.",
        ),
        Text("Soil Rain Weeds Yield Price", "Sol Pluie Herbes Rendement Prix"),
    ),
    (
        Text(
            "A bus company models its journeys with a Bayesian network.",
            "Une compagnie de bus modélise ses trajets par un réseau bayésien.",
        ),
        Text("Hour Weather Traffic Delay Mood", "Heure Météo Trafic Retard Humeur"),
    ),
    (
        Text(
            "A shop models its second-hand phones with a Bayesian network.",
            "Une boutique modélise ses téléphones d’occasion par un réseau bayésien.",
        ),
        Text("Age Usage Heat Battery Price", "Âge Usage Chaleur Batterie Prix"),
    ),
]
ALWAYS, SOMETIMES = ["AD", "BC", "CD", "DE"], ["AC", "BD", "BE"]

VARIABLE, STATES = Text("variable", "variable"), Text("states", "états")
FREE = Text("parameters", "paramètres")
ONE_TABLE = Text(
    "In it, {child} has {k} states and two parents: {first}, with {m} states, and {second}, with "
    "{n}. How many free parameters does the table of {child} have?",
    "La variable {child} y a {k} états et deux parents : {first}, à {m} états, et {second}, à {n} "
    "états. Combien de paramètres libres compte la table de la variable {child} ?",
)
ROWS_BY_FREE = Text(
    "The table has {m} × {n} = {rows} rows. Each adds up to 1, so {k} − 1 of its numbers are "
    "free: {rows} × {free} = {answer}.",
    "La table a {m} × {n} = {rows} lignes. Chacune a pour somme 1, donc {k} − 1 de ses nombres "
    "sont libres : {rows} × {free} = {answer}.",
)
WHOLE = Text(
    "How many free parameters does the whole network have?",
    "Combien de paramètres libres compte le réseau tout entier ?",
)
EACH_TABLE = Text(
    "Each variable has a table, with a row for each combination of its parents' states. In a "
    "row, all the numbers but one are free.",
    "Chaque variable a une table, avec une ligne par combinaison d’états de ses parents. Dans une "
    "ligne, tous les nombres sauf un sont libres.",
)
NEW_ARROW = Text(
    "An arrow {tail} → {head} is added. By how much does the number of free parameters grow?",
    "On ajoute une flèche {tail} → {head}. De combien le nombre de paramètres libres "
    "augmente-t-il ?",
)
ONE_TABLE_GROWS = Text(
    "Only the table of {head} changes. It had {before} free parameters; each of its rows now "
    "becomes {n} rows, one for each state of {tail}. That makes {after}, and "
    "{after} − {before} = {answer}.",
    "Seule la table de la variable {head} change. Elle avait {before} paramètres libres ; chacune "
    "de ses lignes en donne maintenant {n}, une par état de la variable {tail}. Cela fait {after}, "
    "et {after} − {before} = {answer}.",
)
ROWS = Text("the number of rows of the table", "le nombre de lignes de la table")
OWN = Text(
    "the number of free parameters of {v}", "le nombre de paramètres libres de la variable {v}"
)
OWN_BEFORE = Text("{own}, before the new arrow", "{own}, avant la nouvelle flèche")
THIS_TABLE = Text(
    "How many free parameters does the table of {v} have?",
    "Combien de paramètres libres compte la table de la variable {v} ?",
)
ROWS_TIMES = Text(
    "It has {rows} rows, one for each combination of the parents' states, and {free} free in each.",
    "Elle a {rows} lignes, une par combinaison d’états des parents, avec chacune "
    "{free} de ces paramètres.",
)
JOINT = Text(
    "How many would the full joint table of the five variables have?",
    "Combien en compterait la table jointe complète des cinq variables ?",
)
ALL_CELLS = Text(
    "It has {sizes} cells, which add up to 1: all but one are free.",
    "Elle a {sizes} cases, de somme 1 : toutes sont libres, sauf une.",
)
SHARE = Text(
    "What fraction of that number does the network need?",
    "De quelle fraction de ce nombre le réseau a-t-il besoin ?",
)
DIVIDE = Text("Divide (b) by (c): {b} / {c}.", "On divise (b) par (c) : {b} / {c}.")

TABLE_MISTAKES = (
    mistakes.k_not_k_minus_1,
    mistakes.minus_one_per_table,
    mistakes.parents_minus_one,
    mistakes.parents_added,
    mistakes.rows_only,
)
FULL_JOINT = reworded(
    mistakes.full_joint,
    en="This is the count for the full joint table. Which tables does the graph ask for instead?",
    fr="C’est le compte de la table jointe complète. Quelles tables le graphe demande-t-il à la "
    "place ?",
)
NEW_TABLE = slip(
    "new-table",
    en="This is the size of the new table. Were none of its parameters there before?",
    fr="C’est la taille de la nouvelle table. Aucun de ses paramètres n’existait-il avant ?",
)
NEW_TOTAL = slip(
    "new-total",
    en="This is the count for the whole new network. How much of it is new?",
    fr="C’est le compte de tout le nouveau réseau. Quelle part en est nouvelle ?",
)
NEW_ENTRIES = slip(
    "new-entries",
    en="You counted every number in the new rows. What does each row add up to?",
    fr="Vous avez compté tous les nombres des nouvelles lignes. Que vaut la somme de chacune ?",
)


@template(en="One table", fr="Une table")
def one_table(dice: Dice) -> Exercise:
    story, names = setting(dice)
    m, n, k = dice.randint(2, 8), dice.randint(2, 8), dice.randint(3, 7)
    parents = {"A": (), "C": (), "D": ("A", "C")}
    states = {"A": levels(m), "C": levels(n), "D": levels(k)}
    asked = ONE_TABLE.format(child=names["D"], first=names["A"], second=names["C"], k=k, m=m, n=n)
    answer = free_parameters(parents, states) - free_parameters({"A": (), "C": ()}, states)
    return Exercise(
        [story, asked],
        answer,
        working=[
            Checkpoint(ROWS, m * n),
            ROWS_BY_FREE.format(m=m, n=n, k=k, rows=m * n, free=k - 1, answer=answer),
        ],
        wrong={mistake: mistake("D", parents, states) for mistake in TABLE_MISTAKES},
    )


@template(en="A whole network", fr="Un réseau entier")
def whole_network(dice: Dice) -> Exercise:
    story, names = setting(dice)
    parents, states = random_shape(dice, dice.sample(SOMETIMES, dice.randint(0, 2)))
    return whole([story, *described(parents, states, names)], parents, states, names)


@template(en="The price of an arrow", fr="Le prix d’une flèche")
def price_of_an_arrow(dice: Dice) -> Exercise:
    story, names = setting(dice)
    (tail, head), *kept = dice.sample(SOMETIMES, dice.randint(1, 3))
    parents, states = random_shape(dice, kept, most_states=5)
    grown = parents | {head: (*parents[head], tail)}
    total = free_parameters(grown, states)
    answer = total - free_parameters(parents, states)
    before = rows(head, parents, states) * (len(states[head]) - 1)
    fields = {"tail": names[tail], "head": names[head], "n": len(states[tail])}
    new_rows = rows(head, grown, states) - rows(head, parents, states)
    return Exercise(
        [story, *described(parents, states, names), NEW_ARROW.format(**fields)],
        answer,
        [
            Checkpoint(OWN_BEFORE.format(own=OWN.format(v=names[head])), before),
            ONE_TABLE_GROWS.format(before=before, after=before + answer, answer=answer, **fields),
        ],
        {NEW_TABLE: before + answer, NEW_TOTAL: total, NEW_ENTRIES: new_rows * len(states[head])},
    )


@template(
    en="Problem: what the graph saves", fr="Problème : ce que le graphe économise", by_name=True
)
def what_is_saved(dice: Dice) -> Problem:
    story, names = setting(dice)
    parents, states = random_shape(dice, dice.sample(SOMETIMES, dice.randint(0, 2)))
    lines, free = rows("D", parents, states), len(states["D"]) - 1
    total, joint = free_parameters(parents, states), prod(map(len, states.values())) - 1
    table_mistakes = mistakes.k_not_k_minus_1, mistakes.minus_one_per_table
    return Problem(
        [story, *described(parents, states, names)],
        [
            Exercise(
                [THIS_TABLE.format(v=names["D"])],
                lines * free,
                [Checkpoint(ROWS, lines), ROWS_TIMES.format(rows=lines, free=free)],
                {mistake: mistake("D", parents, states) for mistake in table_mistakes},
            ),
            replace(
                whole([], parents, states, names),
                points=2,
                follows=lambda a: total - lines * free + a,
            ),
            Exercise(
                [JOINT],
                joint,
                [ALL_CELLS.format(sizes=joined(map(len, states.values()), " × "))],
                {m: m(states) for m in (mistakes.every_cell, mistakes.all_independent)},
            ),
            Exercise(
                [SHARE],
                Rational(total, joint),
                [DIVIDE.format(b=total, c=joint)],
                follows=lambda b, c: b / c,
            ),
        ],
    )


def setting(dice: Dice) -> tuple[Text, dict[str, Text]]:
    story, names = dice.choice(SETTINGS)
    return story, dict(zip("ABCDE", map(Text, names.en.split(), names.fr.split()), strict=True))


def levels(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(count)))


def random_shape(dice: Dice, extra: list[str], most_states: int = 4) -> tuple[Parents, States]:
    parents = {v: tuple(tail for tail, head in ALWAYS + extra if head == v) for v in "ABCDE"}
    return parents, {v: levels(dice.randint(2, most_states)) for v in parents}


def rows(variable: str, parents: Parents, states: States) -> int:
    return prod(len(states[parent]) for parent in parents[variable])


def free_parameters(parents: Parents, states: States) -> int:
    """The engine's count, on a network of this shape with uniform tables."""
    tables = {
        v: dict.fromkeys(
            product(*(states[parent] for parent in parents[v])),
            dict.fromkeys(states[v], Rational(1, len(states[v]))),
        )
        for v in parents
    }
    return Network({v: states[v] for v in parents}, parents, tables).free_parameters


def described(parents: Parents, states: States, names: dict[str, Text]) -> list[Graph | Table]:
    return [
        Graph([(names[parent], names[v]) for v in parents for parent in parents[v]]),
        Table([VARIABLE, STATES], [[names[v], len(states[v])] for v in states]),
    ]


def whole(told: list[Block], parents: Parents, states: States, names: dict[str, Text]) -> Exercise:
    counts = {v: (rows(v, parents, states), len(states[v]) - 1) for v in parents}
    header = [VARIABLE, Text("rows", "lignes"), Text("free per row", "libres par ligne"), FREE]
    answer = free_parameters(parents, states)
    total = joined([joined((r * f for r, f in counts.values()), " + "), answer], " = ")
    known = mistakes.every_entry, mistakes.roots_omitted, FULL_JOINT
    return Exercise(
        [*told, WHOLE],
        answer,
        [
            EACH_TABLE,
            Checkpoint(OWN.format(v=names["E"]), prod(counts["E"])),
            Table(header, [[names[v], r, f, r * f] for v, (r, f) in counts.items()]),
            total,
        ],
        wrong={mistake: mistake(parents, states) for mistake in known},
    )
