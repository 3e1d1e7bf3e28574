"""Paper exercises on forward sampling, rejection and likelihood weighting."""

from itertools import product

from sympy import Rational

from bayeskata.exercises import Dice, Exercise, Table, exact_decimal, reworded, slip, template
from bayeskata.inference import one_observation
from bayeskata.language import Text, joined

from . import mistakes

YES_NO = {"yes": Text("yes", "oui"), "no": Text("no", "non")}
HALF = Rational(1, 2)
STATES = dict.fromkeys("ABC", tuple(YES_NO))
STORIES = [
    Text(
        "A worn battery (A) may make a phone run hot (B) and switch off (C).",
        "Une batterie usée (A) peut faire chauffer un téléphone (B) et le faire s’éteindre (C).",
    ),
    Text(
        "A fungus (A) may spot a groundnut plant's leaves (B) and stunt its pods (C).",
        "Un champignon (A) peut tacher les feuilles d’un plant d’arachide (B) et atrophier ses "
        "gousses (C).",
    ),
    Text(
        "A strike (A) may empty the bus stops (B) and fill the taxis (C).",
        "Une grève (A) peut vider les arrêts de bus (B) et remplir les taxis (C).",
    ),
]
FORK = Text(
    "The network is B ← A → C, and each variable is yes or no.",
    "Le réseau est B ← A → C, et chaque variable vaut oui ou non.",
)
WHICH_SAMPLE = Text(
    "P(A = yes) is {prior}. You draw A with the number {a}, B with {b} and C with {c}. On [0, 1), "
    "yes comes first, then no. Which states do B and C take?",
    "P(A = oui) vaut {prior}. On tire A avec le nombre {a}, B avec {b} et C avec {c}. Sur [0 ; 1[, "
    "oui vient en premier, puis non. Quels états prennent B et C ?",
)
PICK = Text(
    "For {v}, yes covers [0, {p}), so {u} gives {state}.",
    "Pour {v}, oui occupe [0 ; {p}[ : {u} donne donc {state}.",
)
SIGNS = {
    (b, c): Text("B = {b}, C = {c}").format(b=YES_NO[b], c=YES_NO[c])
    for b, c in product(YES_NO, repeat=2)
}
COUNTED = Text(
    "Forward sampling gave these numbers of samples. By rejection, estimate P(A = {a} | {signs}).",
    "L’échantillonnage direct a donné ces effectifs. Estimez par rejet P(A = {a} | {signs}).",
)
KEPT = Text(
    "Only the row {signs} is kept: {yes} + {no} = {kept} samples. Of those, {own} have A = {a}.",
    "Seule la ligne {signs} est gardée : {yes} + {no} = {kept} échantillons. Parmi eux, {own} ont "
    "A = {a}.",
)
WEIGHED = Text(
    "You observe {signs}. Likelihood weighting draws {count} samples: A comes out yes in {yes} of "
    "them, and no in {no}. What is its estimate of P(A = {a} | {signs})?",
    "On observe {signs}. La pondération par la vraisemblance tire {count} échantillons : A vaut "
    "oui dans {yes} d’entre eux, et non dans {no}. Quelle est son estimation de "
    "P(A = {a} | {signs}) ?",
)
WEIGHTS = Text(
    "A sample weighs the probability of the two observations, given its state of A.",
    "Le poids d’un échantillon est la probabilité des deux observations, sachant son état de A.",
)
SHARE = Text(
    "The estimate is a share of the total weight: {own} / {total}.",
    "L’estimation est une part du poids total : {own} / {total}.",
)

WRONG_ROW = reworded(
    mistakes.parents_ignored,
    en="You read the wrong row of the table. Which state did A take?",
    fr="Vous avez lu la mauvaise ligne de la table. Quel état A a-t-elle pris ?",
)
LIKELIEST = reworded(
    mistakes.always_the_likeliest,
    en="You took the most probable states. What are the random numbers for?",
    fr="Vous avez pris les états les plus probables. À quoi servent les nombres tirés ?",
)
DIVIDES_BY_COUNT = reworded(
    mistakes.divides_by_count,
    en="You divided by the number of samples. Which total would make the estimates for yes and "
    "no add up to 1?",
    fr="Vous avez divisé par le nombre d’échantillons. Par quel total diviser pour que les "
    "estimations de oui et de non aient pour somme 1 ?",
)
COUNTS_IGNORED = reworded(
    mistakes.weights_overwritten,
    en="You counted each weight once. How many samples carry it?",
    fr="Vous n’avez compté chaque poids qu’une fois. Combien d’échantillons le portent ?",
)
REJECTS_ON_QUERY = slip(
    "rejects-on-query",
    en="You kept the samples by their state of A, which estimates the reverse probability. Which "
    "variables are observed?",
    fr="Vous avez gardé les échantillons selon leur état de A, ce qui estime la probabilité "
    "inverse. Quelles variables sont observées ?",
)


def story(dice: Dice) -> Text:
    return joined([dice.choice(STORIES), FORK], " ")


def draw_signs(dice: Dice) -> tuple[dict[str, dict[str, Rational]], Table]:
    """P(sign = yes | A) for the signs B and C, and its table."""
    chances = {}
    for sign in "BC":
        rates = sorted(dice.probabilities(YES_NO).values(), reverse=True)
        chances[sign] = dict(zip(YES_NO, rates, strict=True))
    header = ["A", *(Text("P({v} = yes | A)", "P({v} = oui | A)").format(v=v) for v in chances)]
    rows = [[YES_NO[a], *(exact_decimal(chances[v][a]) for v in chances)] for a in YES_NO]
    return chances, Table(header, rows)


@template(en="Draw one sample", fr="Tirer un échantillon")
def one_sample(dice: Dice) -> Exercise | None:
    prior, (chances, table) = dice.probability(), draw_signs(dice)
    # Odd hundredths never fall on a boundary.
    numbers = {v: Rational(dice.randrange(1, 100, 2), 100) for v in "ABC"}
    a, other = YES_NO if numbers["A"] < prior else reversed(YES_NO)

    def signs(row: str, u: dict[str, Rational]) -> tuple[str, ...]:
        return tuple("yes" if u[v] < chances[v][row] else "no" for v in chances)

    answer = signs(a, numbers)
    if answer == signs(other, numbers) or any(chances[v][a] == HALF for v in chances):
        return None
    u = {v: exact_decimal(n) for v, n in numbers.items()}
    ends = [prior, *(chances[v][a] for v in chances)]
    asked = WHICH_SAMPLE.format(prior=exact_decimal(prior), a=u["A"], b=u["B"], c=u["C"])
    return Exercise(
        [story(dice), table, asked],
        answer,
        working=[
            PICK.format(v=v, p=exact_decimal(p), u=u[v], state=YES_NO[state])
            for v, p, state in zip("ABC", ends, (a, *answer), strict=True)
        ],
        wrong={
            WRONG_ROW: signs(other, numbers),
            LIKELIEST: signs(a, dict.fromkeys(chances, HALF)),
        },
        options=SIGNS,
    )


@template(en="Reject and count", fr="Rejeter et compter")
def reject_and_count(dice: Dice) -> Exercise:
    counts = {signs: {a: dice.randint(2, 19) for a in YES_NO} for signs in SIGNS}
    a, signs = dice.choice(list(YES_NO)), dice.choice(list(SIGNS))
    row, given = counts[signs], dict(zip("BC", signs, strict=True))
    samples = [
        {"A": state, "B": b, "C": c}
        for (b, c), line in counts.items()
        for state in line
        for _ in range(line[state])
    ]
    header = ["", *(Text("A = {a}").format(a=word) for word in YES_NO.values())]
    slips = mistakes.divides_by_all, mistakes.never_rejects, mistakes.any_evidence
    wrong = {m: m("A", given, samples, STATES)[a] for m in slips}
    wrong[REJECTS_ON_QUERY] = Rational(row[a], sum(line[a] for line in counts.values()))
    named = {"a": YES_NO[a], "signs": SIGNS[signs]}
    return Exercise(
        [
            story(dice),
            COUNTED.format(**named),
            Table(header, [[SIGNS[key], *line.values()] for key, line in counts.items()]),
        ],
        answer=Rational(row[a], sum(row.values())),
        working=[KEPT.format(**named, **row, kept=sum(row.values()), own=row[a])],
        wrong=wrong,
    )


@template(en="Weigh the samples", fr="Pondérer les échantillons")
def weigh_the_samples(dice: Dice) -> Exercise:
    chances, table = draw_signs(dice)
    a, signs = dice.choice(list(YES_NO)), dice.choice(list(SIGNS))
    counts = {state: dice.randint(2, 8) for state in YES_NO}
    count, seen = sum(counts.values()), dict(zip("BC", signs, strict=True))
    parts = {
        state: [chances[v][state] if seen[v] == "yes" else 1 - chances[v][state] for v in seen]
        for state in YES_NO
    }
    weights = {state: b * c for state, (b, c) in parts.items()}
    weighted = [({"A": state}, weights[state]) for state in YES_NO for _ in range(counts[state])]
    network = one_observation({s: Rational(n, count) for s, n in counts.items()}, weights)
    totals = {state: counts[state] * weights[state] for state in YES_NO}
    header = ["A", Text("weight", "poids"), Text("samples", "effectif"), "total"]
    rows = [
        [
            YES_NO[s],
            joined(map(exact_decimal, parts[s]), " × "),
            counts[s],
            exact_decimal(totals[s]),
        ]
        for s in YES_NO
    ]
    share = SHARE.format(own=exact_decimal(totals[a]), total=exact_decimal(sum(totals.values())))
    slips = mistakes.weights_ignored, DIVIDES_BY_COUNT, COUNTS_IGNORED
    return Exercise(
        [
            story(dice),
            table,
            WEIGHED.format(signs=SIGNS[signs], count=count, a=YES_NO[a], **counts),
        ],
        answer=network.query("H", {"E": "yes"})[a],
        working=[WEIGHTS, Table(header, rows), share],
        wrong={m: m("A", weighted, STATES)[a] for m in slips},
    )
