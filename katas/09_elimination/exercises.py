"""Paper exercises on factors, elimination and its cost."""

from sympy import Rational

from bayeskata.exercises import (
    Checkpoint,
    Dice,
    Exercise,
    Graph,
    Problem,
    Table,
    exact_decimal,
    reworded,
    slip,
    template,
)
from bayeskata.given import normalise
from bayeskata.inference import Factor, Network, random_network, trace
from bayeskata.language import Text, joined

from . import mistakes

YES_NO = {"yes": Text("yes", "oui"), "no": Text("no", "non")}
CHAINS = [
    Text(
        "A storm (A) may bring a power cut (B), which may stop the bakery from opening (C).",
        "Un orage (A) peut causer une coupure de courant (B), qui peut empêcher la boulangerie "
        "d’ouvrir (C).",
    ),
    Text(
        "A heavy swell (A) may keep the fishing boats ashore (B), which may raise the price of "
        "fish (C).",
        "Une forte houle (A) peut retenir les pirogues à terre (B), ce qui peut faire monter le "
        "prix du poisson (C).",
    ),
    Text(
        "A late match (A) may make Ibou oversleep (B), which may make him miss his bus (C).",
        "Un match tardif (A) peut causer une panne de réveil à Ibou (B), qui peut alors manquer "
        "son bus (C).",
    ),
]
CHAIN = Text(
    "The network is A → B → C, and each variable is yes or no.",
    "Le réseau est A → B → C, et chaque variable vaut oui ou non.",
)
WHICH_CELL = Text(
    "Nothing is observed. Eliminating B leaves a factor g(A, C). What is g({a}, {c})?",
    "Rien n’est observé. L’élimination de B laisse un facteur g(A, C). Que vaut g({a}, {c}) ?",
)
WHICH_CAUSE = Text(
    "You observe C = {c}. By eliminating B, find P(A = {a} | C = {c}).",
    "On observe C = {c}. En éliminant B, calculez P(A = {a} | C = {c}).",
)
HOLD_B = Text(
    "Two factors hold B: P(B | A) and P(C | B). Multiply them, and add over the states of B.",
    "Deux facteurs contiennent B : P(B | A) et P(C | B). On les multiplie, puis on somme sur les "
    "états de B.",
)
CELL = Text("g({a}, {c}) = {terms} = {value}")
LAST_PRODUCT = Text(
    "Multiply by P(A), which gives {yes} for yes and {no} for no. Then normalise: {own} / {total}.",
    "On multiplie par P(A), ce qui donne {yes} pour oui et {no} pour non. Puis on normalise : "
    "{own} / {total}.",
)
MODELS = [
    Text(
        "A garage models the faults of a scooter with five variables.",
        "Un garage modélise les pannes d’un scooter avec cinq variables.",
    ),
    Text(
        "A cooperative forecasts its onion harvest with five variables.",
        "Une coopérative prévoit sa récolte d’oignons avec cinq variables.",
    ),
    Text(
        "A ferry company explains its delays with five variables.",
        "Une compagnie de ferries explique ses retards avec cinq variables.",
    ),
]
WHICH_COST = Text(
    "In this network, {sizes}. To compute P({variable} | {seen}), where {seen} is observed, you "
    "eliminate {order}, in that order, then multiply the factors that remain. Multiplying k "
    "factors into one of n cells costs (k − 1) × n, and no factor is skipped. What is the total "
    "cost?",
    "Dans ce réseau, {sizes}. Pour calculer P({variable} | {seen}), où {seen} est observée, on "
    "élimine {order}, dans cet ordre, puis on multiplie les facteurs restants. Multiplier k "
    "facteurs en un facteur de n cases coûte (k − 1) × n, et aucun facteur n’est omis. Quel est le "
    "coût total ?",
)
SIZES = Text(
    "the variables have two states, except {wide} (three states)",
    "les variables ont deux états, sauf {wide} (trois états)",
)
SCOPES = Text(
    "Once {seen} is fixed, the factors are over {scopes}. Each elimination replaces the factors "
    "that hold its variable with one new factor.",
    "Une fois {seen} fixée, les facteurs portent sur {scopes}. Chaque élimination remplace ceux "
    "qui contiennent sa variable par un nouveau facteur.",
)
NO_VARIABLE = Text("no variable", "aucune variable")
COST_HEADER = [
    Text("turn", "tour"),
    Text("product over", "produit sur"),
    "k",
    "n",
    Text("cost", "coût"),
]
FIRST_TERM = Text("the term for B = yes", "le terme de B = oui")
FIRST_COST = Text("the cost of eliminating {v}", "le coût de l’élimination de {v}")
WITHOUT_A = Text(
    "Eliminate A. Give the factor f(B) that it leaves.",
    "Éliminez A. Donnez le facteur f(B) qui en résulte.",
)
HOLD_A = Text(
    "Two factors hold A: P(A) and P(B | A). So f(yes) = {terms}, and f(no) is 1 minus that.",
    "Deux facteurs contiennent A : P(A) et P(B | A). Donc f(oui) = {terms}, et f(non) est son "
    "complément à 1.",
)
WITHOUT_B = Text(
    "Now eliminate B. What is P(C = {c})?", "Éliminez ensuite B. Que vaut P(C = {c}) ?"
)
F_TIMES_C = Text(
    "Multiply f(B) by P(C = {c} | B), and add over the states of B: {terms}.",
    "On multiplie f(B) par P(C = {c} | B), puis on somme sur les états de B : {terms}.",
)
BACK_TO_B = Text("What is P(B = {b} | C = {c})?", "Que vaut P(B = {b} | C = {c}) ?")
ONE_TERM = Text(
    "Divide the term of (b) for B = {b} by the whole sum: {own} / {total}.",
    "On divise le terme du (b) où B = {b} par toute la somme : {own} / {total}.",
)

SUM_FIRST = reworded(
    mistakes.sum_before_multiply,
    en="You summed B out of each factor, then multiplied. Is ab + cd equal to (a + c)(b + d)?",
    fr="Vous avez sommé sur B dans chaque facteur, puis multiplié. A-t-on "
    "ab + cd = (a + c)(b + d) ?",
)
HIDDEN_FIXED = slip(
    "hidden-fixed",
    en="You kept only the case B = yes. Is B observed?",
    fr="Vous n’avez gardé que le cas B = oui. B est-elle observée ?",
)
PRIOR_TOO_EARLY = reworded(
    mistakes.everything_multiplied,
    en="You multiplied by P(A) as well. Does that factor hold B?",
    fr="Vous avez aussi multiplié par P(A). Ce facteur contient-il B ?",
)
PRIOR_DROPPED = reworded(
    mistakes.other_factors_lost,
    en="You normalised the factor that B left, alone. Which factor has not been used yet?",
    fr="Vous avez normalisé le seul facteur laissé par B. Quel facteur n’a pas encore servi ?",
)
NOT_NORMALISED = reworded(
    mistakes.not_normalised,
    en="This is a cell of the last product, P(A, C). What is left to do?",
    fr="C’est une case du dernier produit, P(A, C). Que reste-t-il à faire ?",
)
EVIDENCE_IGNORED = reworded(
    mistakes.evidence_ignored,
    en="This is the prior of A. Where does the observation of C come in?",
    fr="C’est l’a priori de A. Où l’observation de C intervient-elle ?",
)
ONE_ROW = slip(
    "parent-fixed",
    en="You read one row of the table, as if the parent were yes. Is it observed?",
    fr="Vous avez lu une seule ligne de la table, comme si le parent valait oui. Est-il observé ?",
)
TERM_ONLY = reworded(
    mistakes.not_normalised,
    en="This is P(B, C), one term of the sum. What is left to do?",
    fr="C’est P(B, C), un terme de la somme. Que reste-t-il à faire ?",
)


def draw_chain(dice: Dice) -> tuple[Network, list[Text | Table]]:
    """A → B → C, and the statement of it."""
    parents = {"A": (), "B": ("A",), "C": ("B",)}
    chances = {"A": {(): dice.probability()}}
    for variable in "BC":
        high, low = sorted(dice.probabilities(YES_NO).values(), reverse=True)
        chances[variable] = {("yes",): high, ("no",): low}
    tables = {v: {k: {"yes": p, "no": 1 - p} for k, p in chances[v].items()} for v in chances}
    rows = [
        [
            v,
            Text("{v} = {s}").format(v=parents[v][0], s=YES_NO[key[0]]) if key else "",
            exact_decimal(p),
        ]
        for v in chances
        for key, p in chances[v].items()
    ]
    header = ["variable", Text("given", "sachant"), Text("P(yes)", "P(oui)")]
    statement = [joined([dice.choice(CHAINS), CHAIN], " "), Table(header, rows)]
    return Network(dict.fromkeys(parents, tuple(YES_NO)), parents, tables), statement


def pairs(network: Network, a: str, c: str) -> list[tuple[Rational, Rational]]:
    """P(b | a) and P(c | b), for each state b."""
    return [(network.tables["B"][a,][b], network.tables["C"][b,][c]) for b in YES_NO]


def added(products: list[tuple[Rational, Rational]]) -> Text:
    return joined((joined(map(exact_decimal, pair), " × ") for pair in products), " + ")


def cell_working(network: Network, a: str, c: str) -> Text:
    terms = added(pairs(network, a, c))
    value = exact_decimal(network.query("C", {"A": a})[c])
    return CELL.format(a=YES_NO[a], c=YES_NO[c], terms=terms, value=value)


def scope(factor: Factor) -> Text:
    return Text("({names})").format(
        names=joined(sorted(factor.scope)) if factor.scope else NO_VARIABLE
    )


@template(en="One cell of a new factor", fr="Une case d’un nouveau facteur")
def one_cell(dice: Dice) -> Exercise:
    network, statement = draw_chain(dice)
    a, c = dice.choice(list(YES_NO)), dice.choice(list(YES_NO))
    answer, ((p, q), (r, s)) = network.query("C", {"A": a})[c], pairs(network, a, c)
    return Exercise(
        [*statement, WHICH_CELL.format(a=YES_NO[a], c=YES_NO[c])],
        answer,
        working=[HOLD_B, Checkpoint(FIRST_TERM, p * q), cell_working(network, a, c)],
        wrong={
            SUM_FIRST: (p + r) * (q + s),
            HIDDEN_FIXED: p * q,
            PRIOR_TOO_EARLY: network.probability({"A": a, "C": c}),
        },
    )


@template(en="Back up a chain", fr="Remonter une chaîne")
def back_up_a_chain(dice: Dice) -> Exercise:
    network, statement = draw_chain(dice)
    a, c = dice.choice(list(YES_NO)), dice.choice(list(YES_NO))
    joint = {state: network.probability({"A": state, "C": c}) for state in YES_NO}
    prior = network.query("A")
    fixed = {state: network.probability({"A": state, "B": "yes", "C": c}) for state in YES_NO}
    shown = {state: exact_decimal(p) for state, p in joint.items()}
    last = LAST_PRODUCT.format(**shown, own=shown[a], total=exact_decimal(sum(joint.values())))
    return Exercise(
        [*statement, WHICH_CAUSE.format(a=YES_NO[a], c=YES_NO[c])],
        answer=network.query("A", {"C": c})[a],
        working=[
            HOLD_B,
            Checkpoint(Text("g({a}, {c})").format(a=YES_NO[a], c=YES_NO[c]), joint[a] / prior[a]),
            *(cell_working(network, state, c) for state in YES_NO),
            Checkpoint(Text("P(C = {c})").format(c=YES_NO[c]), sum(joint.values())),
            last,
        ],
        wrong={
            NOT_NORMALISED: joint[a],
            EVIDENCE_IGNORED: prior[a],
            PRIOR_DROPPED: normalise({state: joint[state] / prior[state] for state in YES_NO})[a],
            HIDDEN_FIXED: normalise(fixed)[a],
        },
    )


@template(en="The cost of an order", fr="Le coût d’un ordre")
def cost_of_an_order(dice: Dice) -> Exercise:
    network = random_network(dice, 5)
    variable, seen, *order = dice.sample(list(network.states), 5)
    given = {seen: network.states[seen][0]}
    working = trace(network, variable, given, order)
    arcs = [(parent, v) for v, parents in network.parents.items() for parent in parents]
    wide = joined(v for v, states in network.states.items() if len(states) == 3)
    asked = WHICH_COST.format(
        sizes=SIZES.format(wide=wide), variable=variable, seen=seen, order=joined(order)
    )
    rows = [
        [b.variable or Text("last", "fin"), joined(sorted(b.scope)), len(b.inputs), b.cells, b.cost]
        for b in working.buckets
    ]
    slips = (
        mistakes.k_for_k_minus_one,
        mistakes.cells_after_the_sum,
        mistakes.last_product_forgotten,
    )
    return Exercise(
        [dice.choice(MODELS), Graph(arcs), asked],
        answer=working.cost,
        working=[
            SCOPES.format(seen=seen, scopes=joined(map(scope, working.factors))),
            Checkpoint(FIRST_COST.format(v=order[0]), working.buckets[0].cost),
            Table(COST_HEADER, rows),
        ],
        wrong={m: m(variable, given, order, network.parents, network.states) for m in slips},
    )


@template(
    en="Problem: down a chain, and back", fr="Problème : une chaîne, aller et retour", by_name=True
)
def down_and_back(dice: Dice) -> Problem:
    network, statement = draw_chain(dice)
    asked, c = dice.choice(list(YES_NO)), dice.choice(list(YES_NO))
    tables, f, evidence = network.tables, network.query("B"), network.probability({"C": c})
    seen = {state: tables["C"][state,][c] for state in YES_NO}
    first = added([(tables["A"][()][a], tables["B"][a,]["yes"]) for a in YES_NO])
    second = added([(f[state], seen[state]) for state in YES_NO])
    term, named = f[asked] * seen[asked], {"b": YES_NO[asked], "c": YES_NO[c]}
    return Problem(
        statement,
        [
            Exercise(
                [WITHOUT_A],
                dict(f),
                [HOLD_A.format(terms=first)],
                {ONE_ROW: tables["B"]["yes",]},
                options=YES_NO,
            ),
            Exercise(
                [WITHOUT_B.format(**named)],
                evidence,
                [
                    Checkpoint(FIRST_TERM, f["yes"] * seen["yes"]),
                    F_TIMES_C.format(terms=second, **named),
                ],
                {ONE_ROW: seen["yes"], SUM_FIRST: sum(seen.values())},
                follows=lambda a: sum(a[state] * seen[state] for state in YES_NO),
            ),
            Exercise(
                [BACK_TO_B.format(**named)],
                network.query("B", {"C": c})[asked],
                [ONE_TERM.format(own=exact_decimal(term), total=exact_decimal(evidence), **named)],
                {TERM_ONLY: term},
                points=2,
                follows=lambda a, b: a[asked] * seen[asked] / b,
            ),
        ],
    )
