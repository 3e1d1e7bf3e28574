"""Paper exercises on forward sampling, rejection and likelihood weighting."""

from itertools import product

from sympy import Rational

from bayeskata.exercises import (
    Checkpoint,
    Dice,
    Exercise,
    Problem,
    Table,
    exact_decimal,
    reworded,
    slip,
    template,
)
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
NUMBER_KEPT = Text("the number of samples kept", "le nombre d’échantillons gardés")
WEIGHT = Text(
    "the weight of a sample with A = {a}", "le poids d’un échantillon dans lequel A = {a}"
)
PLAN = Text(
    "P(A = yes) is {prior}. You observe {signs}, and you can afford {count} samples.",
    "P(A = oui) vaut {prior}. On observe {signs}, et l’on peut tirer {count} échantillons.",
)
BOTH_WEIGHTS = Text(
    "In likelihood weighting, what does a sample weigh, for each state of A?",
    "Dans la pondération par la vraisemblance, que pèse un échantillon, pour chaque état de A ?",
)
ACCEPTED = Text(
    "In rejection sampling, what is the probability that a sample is kept?",
    "Dans l’échantillonnage par rejet, quelle est la probabilité de garder un échantillon ?",
)
AVERAGE_WEIGHT = Text(
    "It is the probability of the observations, that is the average weight: {terms}.",
    "C’est la probabilité des observations, c’est-à-dire le poids moyen : {terms}.",
)
WASTED = Text(
    "How many samples does rejection throw away, on average?",
    "Combien d’échantillons le rejet écarte-t-il, en moyenne ?",
)
THE_REST = Text(
    "All those that are not kept: {count} × (1 − {kept}).",
    "Tous ceux qui ne sont pas gardés : {count} × (1 − {kept}).",
)
LIMIT = Text(
    "Which value do both estimates of P(A = yes | {signs}) tend to?",
    "Vers quelle valeur tendent les deux estimations de P(A = oui | {signs}) ?",
)
EXACT = Text(
    "To the exact posterior: the term of (b) for A = yes, over the whole sum, {own} / {total}.",
    "Vers l’a posteriori exact : le terme du (b) où A = oui, sur toute la somme, {own} / {total}.",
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
LIKELIHOODS_ADDED = reworded(
    mistakes.likelihoods_added,
    en="You added the two likelihoods. Must one of the observations happen, or both?",
    fr="Vous avez additionné les deux vraisemblances. Faut-il l’une des observations, ou les "
    "deux ?",
)
KEPT_FOR_WASTED = slip(
    "kept-for-wasted",
    en="These are the samples that are kept. What becomes of the others?",
    fr="Ce sont les échantillons gardés. Que deviennent les autres ?",
)
PRIOR_FORGOTTEN = slip(
    "prior-dropped",
    en="You gave both states of A the same share. How often is each one drawn?",
    fr="Vous avez donné la même part aux deux états de A. À quelle fréquence tire-t-on chacun ?",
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


def likelihoods(
    chances: dict[str, dict[str, Rational]], signs: tuple[str, str]
) -> dict[str, list[Rational]]:
    """For each state of A, the probability of each of the two signs."""
    seen = dict(zip("BC", signs, strict=True))
    return {
        state: [chances[v][state] if seen[v] == "yes" else 1 - chances[v][state] for v in seen]
        for state in YES_NO
    }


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
        working=[
            Checkpoint(NUMBER_KEPT, sum(row.values())),
            KEPT.format(**named, **row, kept=sum(row.values()), own=row[a]),
        ],
        wrong=wrong,
    )


@template(en="Weigh the samples", fr="Pondérer les échantillons")
def weigh_the_samples(dice: Dice) -> Exercise:
    chances, table = draw_signs(dice)
    a, signs = dice.choice(list(YES_NO)), dice.choice(list(SIGNS))
    counts = {state: dice.randint(2, 8) for state in YES_NO}
    count, parts = sum(counts.values()), likelihoods(chances, signs)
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
        working=[
            WEIGHTS,
            Checkpoint(WEIGHT.format(a=YES_NO[a]), weights[a]),
            Table(header, rows),
            share,
        ],
        wrong={m: m("A", weighted, STATES)[a] for m in slips},
    )


@template(en="Problem: reject, or weigh?", fr="Problème : rejeter, ou pondérer ?", by_name=True)
def reject_or_weigh(dice: Dice) -> Problem:
    prior, (chances, table) = dice.distribution(YES_NO), draw_signs(dice)
    signs, count = dice.choice(list(SIGNS)), 1000 * dice.randint(1, 5)
    parts = likelihoods(chances, signs)
    weights = {state: b * c for state, (b, c) in parts.items()}
    network = one_observation(prior, weights)
    kept, own = network.probability({"E": "yes"}), prior["yes"] * weights["yes"]
    rows = [[YES_NO[state], joined(map(exact_decimal, parts[state]), " × ")] for state in YES_NO]
    terms = (joined(map(exact_decimal, (prior[s], weights[s])), " × ") for s in YES_NO)
    plan = PLAN.format(prior=exact_decimal(prior["yes"]), signs=SIGNS[signs], count=count)
    return Problem(
        [story(dice), table, plan],
        [
            Exercise(
                [BOTH_WEIGHTS],
                weights,
                [WEIGHTS, Table(["A", Text("weight", "poids")], rows)],
                {LIKELIHOODS_ADDED: {state: sum(parts[state]) for state in YES_NO}},
                options=YES_NO,
            ),
            Exercise(
                [ACCEPTED],
                kept,
                [AVERAGE_WEIGHT.format(terms=joined(terms, " + "))],
                {PRIOR_FORGOTTEN: sum(weights.values()) / 2},
                follows=lambda a: sum(prior[state] * a[state] for state in YES_NO),
            ),
            Exercise(
                [WASTED],
                count * (1 - kept),
                [THE_REST.format(count=count, kept=exact_decimal(kept))],
                {KEPT_FOR_WASTED: count * kept},
                follows=lambda b: count * (1 - b),
            ),
            Exercise(
                [LIMIT.format(signs=SIGNS[signs])],
                network.query("H", {"E": "yes"})["yes"],
                [EXACT.format(own=exact_decimal(own), total=exact_decimal(kept))],
                {PRIOR_FORGOTTEN: weights["yes"] / sum(weights.values())},
                points=2,
                follows=lambda a, b: prior["yes"] * a["yes"] / b,
            ),
        ],
    )
