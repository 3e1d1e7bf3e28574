"""Paper exercises on odds and likelihood ratios."""

from sympy import Rational

from bayeskata.exercises import (
    Checkpoint,
    Dice,
    Exercise,
    Table,
    exact_decimal,
    percent,
    reworded,
    template,
)
from bayeskata.inference import one_observation
from bayeskata.language import Text, joined

from . import mistakes

CLUES = [
    Text(
        "Before sunrise, the probability of rain today is {p}. Then the sky turns red, which "
        "happens {ratio} times as often on rainy days as on dry ones. What is the probability of "
        "rain now?",
        "Avant l’aube, la probabilité qu’il pleuve aujourd’hui est de {p}. Puis le ciel rougit, "
        "ce qui arrive {ratio} fois plus souvent les jours de pluie que les jours secs. Quelle est "
        "maintenant la probabilité qu’il pleuve ?",
    ),
    Text(
        "At a market, {p} of the chargers are fakes. This one gets hot, which is {ratio} times as "
        "common in fakes as in real ones. What is the probability that it is a fake?",
        "Sur un marché, {p} des chargeurs sont des contrefaçons. Celui-ci chauffe, ce qui est "
        "{ratio} fois plus fréquent pour une contrefaçon que pour un vrai. Quelle est la "
        "probabilité que ce soit une contrefaçon ?",
    ),
    Text(
        "A fisherman finds a shoal at {p} of his stops. Here, birds are diving, which he sees "
        "{ratio} times as often over a shoal as elsewhere. What is the probability of a shoal?",
        "Un pêcheur trouve un banc de poissons à {p} de ses arrêts. Ici, des oiseaux plongent, ce "
        "qu’il voit {ratio} fois plus souvent au-dessus d’un banc qu’ailleurs. Quelle est la "
        "probabilité qu’il y ait un banc ?",
    ),
]
# Each setting: the story, the likelihood's heading, and the three causes.
CAUSES = [
    (
        Text(
            "A moped will not start, for exactly one of three reasons. The mechanic hears a click.",
            "Une moto ne démarre pas, pour une seule de trois raisons. On entend un clic.",
        ),
        Text("P(click | cause)", "P(clic | cause)"),
        [Text("battery", "batterie"), Text("plug", "bougie"), Text("fuel", "essence")],
    ),
    (
        Text(
            "An okra plant is wilting, for exactly one of three reasons. Its leaves are yellow.",
            "Un plant de gombo dépérit, pour une seule de trois raisons. Ses feuilles sont jaunes.",
        ),
        Text("P(yellow | cause)", "P(jaunes | cause)"),
        [Text("drought", "sécheresse"), Text("fungus", "champignon"), Text("insects", "insectes")],
    ),
    (
        Text(
            "The library's network is down, for exactly one of three reasons. A light is blinking.",
            "Le réseau de la bibliothèque est coupé, pour une seule de trois raisons. Un voyant "
            "clignote.",
        ),
        Text("P(light | cause)", "P(voyant | cause)"),
        [Text("cable", "câble"), Text("router", "routeur"), Text("provider", "opérateur")],
    ),
]

THREE_MOVES = Text(
    "The prior odds are {p} ÷ {q} = {before}. Times the ratio, {ratio}, they become {after}: "
    "{cases} for, {against} against, out of {total}.",
    "La cote a priori vaut {p} ÷ {q} = {before}. Multipliée par le rapport, {ratio}, elle devient "
    "{after} : {cases} pour, {against} contre, sur {total}.",
)
DUEL = Text(
    "What are the posterior odds of “{h}” against “{rival}”? Give one fraction.",
    "Quelle est la cote a posteriori de « {h} » contre « {rival} » ? Donnez une seule fraction.",
)
DUEL_WORKING = Text(
    "The prior odds are {prior}, and the likelihood ratio is {likelihood}. Multiply the two.",
    "La cote a priori vaut {prior}, et le rapport de vraisemblance "
    "{likelihood}. On multiplie les deux.",
)
REST = Text(
    "What is the likelihood ratio of this observation, for “{h}” against the other two causes "
    "taken together?",
    "Quel est le rapport de vraisemblance de cette observation, pour « {h} » contre les deux "
    "autres causes réunies ?",
)
REST_WORKING = Text(
    "The other two causes weigh {rest} together. Given one of them, the observation has "
    "probability ({terms}) ÷ {rest} = {otherwise}. Divide {likelihood} by that.",
    "Les deux autres causes pèsent ensemble {rest}. Sachant que c’est l’une d’elles, l’observation "
    "a pour probabilité ({terms}) ÷ {rest} = {otherwise}. On divise {likelihood} par ce nombre.",
)
PRIOR_ODDS = Text("the value of the prior odds", "la cote a priori")
POSTERIOR_ODDS = Text("the value of the posterior odds", "la cote a posteriori")
RATIO = Text("the likelihood ratio", "le rapport de vraisemblance")
OTHERWISE = Text("P(observation | not {h})", "P(observation | non {h})")

RATIO_INVERTED = reworded(
    mistakes.ratio_inverted,
    en="Your likelihood ratio is upside down. Which cause is on top in the prior odds?",
    fr="Votre rapport de vraisemblance est à l’envers. Quelle cause est au numérateur de la cote "
    "a priori ?",
)
CONVERSION_MISTAKES = (
    mistakes.odds_as_probability,
    mistakes.probability_times_ratio,
    mistakes.probability_as_prior_odds,
    mistakes.ratio_added,
)
REST_MISTAKES = (
    mistakes.likelihoods_sum_to_one,
    mistakes.rest_added,
    mistakes.rest_averaged,
    mistakes.rest_not_normalised,
)

Numbers = dict[Text, Rational]


@template(en="One clue", fr="Un indice")
def one_clue(dice: Dice) -> Exercise:
    p, ratio = dice.probability(1, 30, out_of=50), Rational(dice.randint(2, 12))
    network = one_observation({"h": p, "not h": 1 - p}, {"h": Rational(1), "not h": 1 / ratio})
    answer = network.query("H", given={"E": "yes"})["h"]
    working = THREE_MOVES.format(
        p=exact_decimal(p),
        q=exact_decimal(1 - p),
        before=p / (1 - p),
        ratio=ratio,
        after=answer / (1 - answer),
        cases=answer.p,
        against=answer.q - answer.p,
        total=answer.q,
    )
    return Exercise(
        statement=[dice.choice(CLUES).format(p=percent(p), ratio=ratio)],
        answer=answer,
        working=[
            Checkpoint(PRIOR_ODDS, p / (1 - p)),
            Checkpoint(POSTERIOR_ODDS, answer / (1 - answer)),
            working,
        ],
        wrong={m: m(p, ratio) for m in CONVERSION_MISTAKES},
    )


@template(en="A duel", fr="Un duel")
def duel(dice: Dice) -> Exercise:
    told, prior, likelihood = three_causes(dice)
    h, rival = dice.sample(list(prior), 2)
    after = one_observation(prior, likelihood).query("H", given={"E": "yes"})
    before = prior[h] / prior[rival]
    working = DUEL_WORKING.format(
        prior=quotient(prior, h, rival), likelihood=quotient(likelihood, h, rival)
    )
    wrong = {
        m: m(prior, likelihood, h, rival) for m in (mistakes.ratio_alone, mistakes.rivals_mixed)
    }
    return Exercise(
        statement=[*told, DUEL.format(h=h, rival=rival)],
        answer=after[h] / after[rival],
        working=[
            Checkpoint(PRIOR_ODDS, before),
            Checkpoint(RATIO, likelihood[h] / likelihood[rival]),
            working,
        ],
        wrong=wrong | {RATIO_INVERTED: before * RATIO_INVERTED(likelihood, h, rival)},
    )


@template(en="Against all the rest", fr="Contre tout le reste")
def against_the_rest(dice: Dice) -> Exercise:
    told, prior, likelihood = three_causes(dice)
    h, one, other = dice.sample(list(prior), 3)
    after = one_observation(prior, likelihood).query("H", given={"E": "yes"})[h]
    answer = after / (1 - after) * (1 - prior[h]) / prior[h]
    products = (joined(map(exact_decimal, (prior[k], likelihood[k])), " × ") for k in (one, other))
    working = REST_WORKING.format(
        rest=exact_decimal(1 - prior[h]),
        terms=joined(products, " + "),
        otherwise=likelihood[h] / answer,
        likelihood=exact_decimal(likelihood[h]),
    )
    return Exercise(
        statement=[*told, REST.format(h=h)],
        answer=answer,
        working=[Checkpoint(OTHERWISE.format(h=h), likelihood[h] / answer), working],
        wrong={m: m(prior, likelihood, h) for m in REST_MISTAKES},
    )


def three_causes(dice: Dice) -> tuple[list[Text | Table], Numbers, Numbers]:
    story, heading, causes = dice.choice(CAUSES)
    prior, likelihood = dice.distribution(causes), dice.probabilities(causes)
    rows = [[h, exact_decimal(prior[h]), exact_decimal(likelihood[h])] for h in causes]
    return [story, Table(["cause", Text("prior", "a priori"), heading], rows)], prior, likelihood


def quotient(numbers: Numbers, h: Text, rival: Text) -> Text:
    top, bottom = exact_decimal(numbers[h]), exact_decimal(numbers[rival])
    return joined([top, "÷", bottom, "=", numbers[h] / numbers[rival]], " ")
