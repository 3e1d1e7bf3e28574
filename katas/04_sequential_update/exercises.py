"""Paper exercises on several observations."""

from sympy import Rational

from bayeskata.exercises import (
    Block,
    Checkpoint,
    Dice,
    Exercise,
    Problem,
    Table,
    bayes_table,
    exact_decimal,
    percent,
    reworded,
    slip,
    template,
)
from bayeskata.inference import several_observations
from bayeskata.language import Text, joined

from . import mistakes

# Each setting: the story, the two hypotheses, and the two signs.
SIGNS = [
    (
        Text(
            "A bicycle has one fault: its chain or its brake. It may squeak, and it may drag.",
            "Un vélo a une seule panne : la chaîne ou le frein. Il peut grincer, et forcer.",
        ),
        [Text("chain", "chaîne"), Text("brake", "frein")],
        [Text("squeaks", "grince"), Text("drags", "force")],
    ),
    (
        Text(
            "A watermelon is ripe or green. It may sound hollow, and it may have a yellow spot.",
            "Une pastèque est mûre ou verte. Elle peut sonner creux, et porter une tache jaune.",
        ),
        [Text("ripe", "mûre"), Text("green", "verte")],
        [Text("hollow", "creux"), Text("spot", "tache")],
    ),
    (
        Text(
            "A text message is a scam or honest. It may hold a link, and it may promise a prize.",
            "Un SMS est une arnaque ou un message honnête. Il peut contenir un lien, et promettre "
            "un lot.",
        ),
        [Text("scam", "arnaque"), Text("honest", "honnête")],
        [Text("link", "lien"), Text("prize", "lot")],
    ),
]
# Each setting: the story, and the two hypotheses.
TESTS = [
    (
        Text(
            "In a village, {rate} of the wells are polluted. A test is positive for {detection} of "
            "polluted wells, and for {alarm} of clean ones. One well is tested three times.",
            "Dans un village, {rate} des puits sont pollués. Un test est positif pour {detection} "
            "des puits pollués, et pour {alarm} des puits sains. On teste trois fois un puits.",
        ),
        [Text("polluted", "pollué"), Text("clean", "sain")],
    ),
    (
        Text(
            "In a store, {rate} of the sacks of groundnuts are mouldy. A test is positive for "
            "{detection} of mouldy sacks, and for {alarm} of sound ones. One sack is tested three "
            "times.",
            "Dans un entrepôt, {rate} des sacs d’arachides sont moisis. Un test est positif pour "
            "{detection} des sacs moisis, et pour {alarm} des sacs sains. On teste trois fois un "
            "même sac.",
        ),
        [Text("mouldy", "moisi"), Text("sound", "sain")],
    ),
    (
        Text(
            "On a building site, {rate} of the pipes are cracked. A test is positive for "
            "{detection} of cracked pipes, and for {alarm} of sound ones. One pipe is tested three "
            "times.",
            "Sur un chantier, {rate} des tuyaux sont fissurés. Un test est positif pour "
            "{detection} des tuyaux fissurés, et pour {alarm} des tuyaux intacts. On teste trois "
            "fois un même tuyau.",
        ),
        [Text("cracked", "fissuré"), Text("sound", "intact")],
    ),
]

INDEPENDENT_SIGNS = Text(
    "The table gives the probability of each sign under each hypothesis. Given the hypothesis, "
    "the signs are independent.",
    "Le tableau donne la probabilité de chaque signe sous chaque hypothèse. Sachant l’hypothèse, "
    "les signes sont indépendants.",
)
BOTH = Text(
    "Both signs are observed. What is the probability of “{h}”?",
    "On observe les deux signes. Quelle est la probabilité de « {h} » ?",
)
NEXT = Text(
    "The sign “{first}” is observed. What is the probability of also observing “{second}”?",
    "On observe le signe « {first} ». Quelle est la probabilité d’observer aussi « {second} » ?",
)
SERIES = Text(
    "Given its true state, the results are independent. They are: {results}. What is the "
    "probability that it is {h}?",
    "Sachant son état réel, les résultats sont indépendants. Les voici : {results}. Quelle est la "
    "probabilité qu’il soit {h} ?",
)
RESULTS = {"yes": Text("positive", "positif"), "no": Text("negative", "négatif")}
MULTIPLY = Text(
    "Under “{h}”, the observations together have the likelihood {factors}.",
    "Sous « {h} », l’ensemble des observations a pour vraisemblance {factors}.",
)
DIVIDE = Text(
    "Divide the product for “{h}” by the total.", "On divise le produit de « {h} » par le total."
)
PREDICT = Text(
    "After the first sign, the belief is {belief}. By total probability, the second has "
    "probability {terms}.",
    "Après le premier signe, la croyance est de {belief}. D’après les probabilités totales, le "
    "second a pour probabilité {terms}.",
)
TOGETHER = Text("P(observations | {h})")
EVIDENCE = Text("the total of the products", "le total des produits")
BELIEF = Text("P({h} | {sign})")
INDEPENDENT_RESULTS = Text(
    "Given its true state, the results are independent.",
    "Sachant son état réel, les résultats sont indépendants.",
)
ODDS_BEFORE = Text(
    "Before any test, what are the odds that it is {h}?",
    "Avant tout test, quelle est la cote de l’hypothèse « {h} » ?",
)
RATIO = Text(
    "What is the likelihood ratio of one positive result?",
    "Quel est le rapport de vraisemblance d’un résultat positif ?",
)
ODDS_AFTER = Text(
    "The first two results are positive. What are the odds now?",
    "Les deux premiers résultats sont positifs. Que devient la cote ?",
)
AT_LAST = Text(
    "The third is negative. What is the probability that it is {h}?",
    "Le troisième est négatif. Quelle est la probabilité qu’il soit {h} ?",
)
QUOTIENT = Text(
    "Divide the figure for “{h}” by the one for “{rival}”: {top} ÷ {bottom}.",
    "On divise le nombre de « {h} » par celui de « {rival} » : {top} ÷ {bottom}.",
)
TWICE = Text(
    "Each positive result multiplies the odds by the ratio: {odds} × {ratio} × {ratio}.",
    "Chaque résultat positif multiplie la cote par le rapport : {odds} × {ratio} × {ratio}.",
)
NEGATIVE_RATIO = Text("the ratio of a negative result", "le rapport d’un résultat négatif")
BACK = Text(
    "A negative result has the ratio {top} ÷ {bottom}. The odds become o = {odds}, and the "
    "probability is o / (1 + o).",
    "Un résultat négatif a pour rapport {top} ÷ {bottom}. La cote devient x = {odds}, et la "
    "probabilité vaut x / (1 + x).",
)

FIRST_ONLY = reworded(
    mistakes.first_only,
    en="This is the belief after the first sign only. What does the second add?",
    fr="C’est la croyance après le premier signe seulement. Qu’apporte le second ?",
)
PRIOR_REUSED = reworded(
    mistakes.prior_reused,
    en="Only the second sign counts in this result. What do you believe just before seeing it?",
    fr="Seul le second signe compte dans ce résultat. Que croyez-vous juste avant de le voir ?",
)
NEVER_NORMALISED = reworded(
    mistakes.never_normalised,
    en="This is the probability of the hypothesis and the signs together. What is left to do?",
    fr="C’est la probabilité de l’hypothèse et des signes à la fois. Que reste-t-il à faire ?",
)
UPSIDE_DOWN = slip(
    "upside-down",
    en="Your fraction is upside down. Which hypothesis goes on top?",
    fr="Votre fraction est à l’envers. Quelle hypothèse va au numérateur ?",
)
PROBABILITY_FOR_ODDS = slip(
    "probability-for-odds",
    en="This is a probability. What do odds compare it with?",
    fr="C’est une probabilité. À quoi une cote la compare-t-elle ?",
)
ODDS_FOR_PROBABILITY = slip(
    "odds-as-probability",
    en="These are the odds. Out of how many cases, for and against together?",
    fr="C’est la cote. Sur combien de cas, pour et contre réunis ?",
)
SERIES_MISTAKES = (
    reworded(
        mistakes.negative_ignored,
        en="You skipped the negative result. Is it equally probable under both hypotheses?",
        fr="Vous sautez le résultat négatif. Est-il aussi probable sous les deux hypothèses ?",
    ),
    reworded(
        mistakes.negative_as_positive,
        en="You counted three positive results. What is the likelihood of a negative one?",
        fr="Vous comptez trois résultats positifs. Quelle est la vraisemblance d’un négatif ?",
    ),
    reworded(
        mistakes.duplicates_dropped,
        en="You counted the two positive results as one. Is the second not a new observation?",
        fr="Vous comptez les deux résultats positifs pour un seul. Le second n’est-il pas une "
        "nouvelle observation ?",
    ),
    mistakes.earlier_findings_forgotten,
)
NEGATIVE_IGNORED, _, TWO_AS_ONE, _ = SERIES_MISTAKES

Numbers = dict[Text, Rational]


@template(en="Two signs", fr="Deux signes")
def two_signs(dice: Dice) -> Exercise:
    told, prior, signs = two_hypotheses(dice)
    h, seen = dice.choice(list(prior)), list(signs.values())
    network = several_observations(prior, seen)
    return Exercise(
        statement=[*told, BOTH.format(h=h)],
        answer=network.query("H", given={"E1": "yes", "E2": "yes"})[h],
        working=at_once(prior, seen, h),
        wrong={m: m(prior, seen)[-1][h] for m in (PRIOR_REUSED, NEVER_NORMALISED)}
        | {FIRST_ONLY: network.query("H", given={"E1": "yes"})[h]},
    )


@template(en="A test, three times", fr="Un test, trois fois")
def repeated_test(dice: Dice) -> Exercise:
    story, (h, rival) = dice.choice(TESTS)
    rate = dice.probability(1, 12, out_of=20)
    detection, alarm = dice.probability(6, 9), dice.probability(1, 4)
    prior, positive = {h: rate, rival: 1 - rate}, {h: detection, rival: alarm}
    results = dice.sample(["yes", "yes", "no"], 3)
    seen = [{k: p if found == "yes" else 1 - p for k, p in positive.items()} for found in results]
    findings = [("test", found) for found in results]
    return Exercise(
        statement=[
            story.format(rate=percent(rate), detection=percent(detection), alarm=percent(alarm)),
            SERIES.format(results=joined(RESULTS[found] for found in results), h=h),
        ],
        answer=several_observations(prior, seen).query("H", {f"E{n}": "yes" for n in "123"})[h],
        working=at_once(prior, seen, h),
        wrong={m: m(prior, {"test": positive}, findings)[h] for m in SERIES_MISTAKES},
    )


@template(en="What comes next?", fr="Et ensuite ?")
def next_sign(dice: Dice) -> Exercise:
    told, prior, signs = two_hypotheses(dice)
    (first, seen), (second, coming) = signs.items()
    network = several_observations(prior, [seen, coming])
    belief = network.query("H", given={"E1": "yes"})
    prediction = PREDICT.format(
        belief=joined(joined([p, " (", h, ")"], "") for h, p in belief.items()),
        terms=joined(
            (joined([p, exact_decimal(coming[h])], " × ") for h, p in belief.items()), " + "
        ),
    )
    h = next(iter(prior))
    updated = Checkpoint(BELIEF.format(h=h, sign=first), belief[h])
    slips = mistakes.marginal_independence, mistakes.whole_series
    return Exercise(
        statement=[*told, NEXT.format(first=first, second=second)],
        answer=network.query("E2", given={"E1": "yes"})["yes"],
        working=[updated, bayes_table(prior, seen, {h: h for h in prior}), prediction],
        wrong={m: m(prior, [seen], coming) for m in slips},
    )


@template(en="Problem: result by result", fr="Problème : résultat par résultat", by_name=True)
def result_by_result(dice: Dice) -> Problem:
    story, (h, rival) = dice.choice(TESTS)
    rate = dice.probability(1, 9, out_of=20)
    detection, alarm = dice.probability(12, 19, out_of=20), dice.probability(1, 4)
    positive, negative = {h: detection, rival: alarm}, {h: 1 - detection, rival: 1 - alarm}
    network = several_observations({h: rate, rival: 1 - rate}, [positive] * 3)
    after_two = network.query("H", {"E1": "yes", "E2": "yes"})[h]
    at_last = network.query("H", {"E1": "yes", "E2": "yes", "E3": "no"})[h]
    odds, ratio, setback = rate / (1 - rate), detection / alarm, negative[h] / negative[rival]

    def quotient(top: Rational, bottom: Rational) -> dict[str, Text]:
        return {"h": h, "rival": rival, "top": exact_decimal(top), "bottom": exact_decimal(bottom)}

    told = story.format(rate=percent(rate), detection=percent(detection), alarm=percent(alarm))
    return Problem(
        [joined([told, INDEPENDENT_RESULTS], " ")],
        [
            Exercise(
                [ODDS_BEFORE.format(h=h)],
                odds,
                [QUOTIENT.format(**quotient(rate, 1 - rate))],
                {PROBABILITY_FOR_ODDS: rate, UPSIDE_DOWN: 1 / odds},
            ),
            Exercise(
                [RATIO],
                ratio,
                [QUOTIENT.format(**quotient(detection, alarm))],
                {UPSIDE_DOWN: 1 / ratio},
            ),
            Exercise(
                [ODDS_AFTER],
                after_two / (1 - after_two),
                [TWICE.format(odds=odds, ratio=ratio)],
                {PROBABILITY_FOR_ODDS: after_two, TWO_AS_ONE: odds * ratio},
                follows=lambda a, b: a * b * b,
            ),
            Exercise(
                [AT_LAST.format(h=h)],
                at_last,
                [
                    Checkpoint(NEGATIVE_RATIO, setback),
                    BACK.format(odds=at_last / (1 - at_last), **quotient(*negative.values())),
                ],
                {NEGATIVE_IGNORED: after_two, ODDS_FOR_PROBABILITY: at_last / (1 - at_last)},
                points=2,
                follows=lambda c: c * setback / (1 + c * setback),
            ),
        ],
    )


def two_hypotheses(dice: Dice) -> tuple[list[Text | Table], Numbers, dict[Text, Numbers]]:
    story, hypotheses, names = dice.choice(SIGNS)
    prior, signs = dice.distribution(hypotheses), {}
    for name in names:
        # Both signs speak for the first hypothesis, as the stories suggest.
        falling = sorted(dice.probabilities(hypotheses).values(), reverse=True)
        signs[name] = dict(zip(hypotheses, falling, strict=True))
    rows = [[h, *(exact_decimal(column[h]) for column in (prior, *signs.values()))] for h in prior]
    table = Table(["", Text("prior", "a priori"), *names], rows)
    return [story, INDEPENDENT_SIGNS, table], prior, signs


def at_once(prior: Numbers, seen: list[Numbers], h: Text) -> list[Block]:
    """The working: all the observations taken as one."""
    network = several_observations(prior, seen)
    found = {name: "yes" for name in network.states if name != "H"}
    combined = {k: network.probability(found | {"H": k}) / prior[k] for k in prior}
    products = [
        MULTIPLY.format(h=k, factors=joined((exact_decimal(row[k]) for row in seen), " × "))
        for k in prior
    ]
    return [
        Checkpoint(TOGETHER.format(h=h), combined[h]),
        *products,
        Checkpoint(EVIDENCE, network.probability(found)),
        bayes_table(prior, combined, {k: k for k in prior}),
        DIVIDE.format(h=h),
    ]
