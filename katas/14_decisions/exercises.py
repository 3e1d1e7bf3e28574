"""Paper exercises on expectation, the Bayes error and the worth of a test."""

from sympy import Rational

from bayeskata.exercises import (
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
from bayeskata.inference import one_observation
from bayeskata.language import Text, joined

from . import mistakes

# Each setting: the story with its question, the value's heading, and the three cases.
QUANTITIES = [
    (
        Text(
            "A trip to campus depends on the traffic. What is its expected length, in minutes?",
            "La durée d’un trajet vers le campus dépend de la circulation. Quelle est son "
            "espérance, en minutes ?",
        ),
        Text("minutes"),
        [Text("light", "fluide"), Text("heavy", "dense"), Text("jammed", "bloquée")],
    ),
    (
        Text(
            "A field's harvest depends on the season. What is the expected number of sacks?",
            "La récolte d’un champ dépend de la saison. Quelle est l’espérance du nombre de sacs ?",
        ),
        Text("sacks", "sacs"),
        [Text("dry", "sèche"), Text("average", "moyenne"), Text("wet", "humide")],
    ),
    (
        Text(
            "A stall's sales of juice depend on the day. What is the expected number of glasses?",
            "Les ventes de jus d’un étal dépendent de la journée. Quelle est l’espérance du nombre "
            "de verres vendus ?",
        ),
        Text("glasses", "verres"),
        [Text("cool", "fraîche"), Text("mild", "douce"), Text("hot", "chaude")],
    ),
]
# Each setting: the story, the two classes, and the three readings.
SORTERS = [
    (
        Text(
            "A machine guesses from its colour whether a mango is ripe.",
            "Une machine devine d’après sa couleur si une mangue est mûre.",
        ),
        [Text("ripe", "mûre"), Text("unripe", "pas mûre")],
        [Text("green", "verte"), Text("yellow", "jaune"), Text("red", "rouge")],
    ),
    (
        Text(
            "A filter guesses from its length whether a message is spam.",
            "Un filtre devine d’après sa longueur si un message est un spam.",
        ),
        [Text("spam"), Text("honest", "légitime")],
        [Text("short", "court"), Text("medium", "moyen"), Text("long")],
    ),
    (
        Text(
            "A mechanic guesses from its noise whether an engine is worn.",
            "Un mécanicien devine d’après son bruit si un moteur est usé.",
        ),
        [Text("worn", "usé"), Text("sound", "sain")],
        [Text("hum", "ronron"), Text("rattle", "cliquetis"), Text("whistle", "sifflement")],
    ),
]
RISKS = [
    Text(
        "A goat is ill with probability {p}. Treating it needlessly costs {needless}, and leaving "
        "it ill costs {missed}. A test is positive for {detection} of ill goats, and for {alarm} "
        "of healthy ones.",
        "Une chèvre est malade avec une probabilité de {p}. La traiter pour rien coûte {needless}, "
        "et la laisser malade coûte {missed}. Un test est positif pour {detection} des chèvres "
        "malades, et pour {alarm} des chèvres saines.",
    ),
    Text(
        "A pump is worn with probability {p}. Replacing it needlessly costs {needless}, and "
        "keeping a worn one costs {missed}. A test is positive for {detection} of worn pumps, and "
        "for {alarm} of sound ones.",
        "Une pompe est usée avec une probabilité de {p}. La remplacer pour rien coûte {needless}, "
        "et la garder usée coûte {missed}. Un test est positif pour {detection} des pompes usées, "
        "et pour {alarm} des pompes en bon état.",
    ),
    Text(
        "A field is infested with probability {p}. Spraying it needlessly costs {needless}, and "
        "leaving it infested costs {missed}. A test is positive for {detection} of infested "
        "fields, and for {alarm} of clean ones.",
        "Un champ est infesté avec une probabilité de {p}. Le traiter pour rien coûte {needless}, "
        "et le laisser infesté coûte {missed}. Un test est positif pour {detection} des champs "
        "infestés, et pour {alarm} des champs sains.",
    ),
]

WEIGHT = Text(
    "Weight each value by its probability: {terms}.",
    "On pondère chaque valeur par sa probabilité : {terms}.",
)
LOWEST_ERROR = Text(
    "The prior of “{h}” is {p}, and the table gives P(observation | class). What is the lowest "
    "probability of error that any rule can reach?",
    "L’a priori de « {h} » vaut {p}, et le tableau donne P(observation | classe). Quelle est la "
    "plus petite probabilité d’erreur qu’une règle puisse atteindre ?",
)
SMALLER_CELLS = Text(
    "Multiply each column by its prior. In each row MAP picks the larger cell, so the errors are "
    "the smaller ones: {terms}.",
    "On multiplie chaque colonne par son a priori. Sur chaque ligne, le MAP choisit la plus grande "
    "case ; les erreurs sont donc les plus petites : {terms}.",
)
WORTH = Text(
    "The right action costs nothing. By how much does one free test lower the expected cost, if "
    "you act as well as you can with it and without it?",
    "La bonne action ne coûte rien. De combien un test gratuit fait-il baisser le coût espéré, si "
    "l’on agit au mieux avec comme sans lui ?",
)
BILLS = Text(
    "Each cell is the cost of an error, times the joint probability of the result and of the "
    "state in which that action is an error.",
    "Chaque case est le coût d’une erreur, multiplié par la probabilité jointe du résultat et de "
    "l’état dans lequel cette action est une erreur.",
)
SAVING = Text(
    "With no test, take the smaller total: {blind}. With it, take the smaller cell for each "
    "result: {terms} = {informed}. Subtract.",
    "Sans test, on prend le plus petit total : {blind}. Avec le test, la plus petite case pour "
    "chaque résultat : {terms} = {informed}. On fait la différence.",
)
ACTIONS = [Text("act", "intervenir"), Text("do nothing", "ne rien faire")]
TERM = Text("the term for “{case}”", "le terme de « {case} »")
ERROR_WITH = Text(
    "the probability of observing “{reading}” and being wrong",
    "la probabilité d’observer « {reading} » et de se tromper",
)
BLIND = Text("the lowest expected cost with no test", "le plus petit coût espéré sans test")
INFORMED = Text("the lowest expected cost with the test", "le plus petit coût espéré avec le test")
FREE_IF_RIGHT = Text("The right action costs nothing.", "La bonne action ne coûte rien.")
RESULTS = {"yes": Text("positive", "positif"), "no": Text("negative", "négatif")}
STATES = {"bad": Text("needed", "nécessaire"), "good": Text("needless", "inutile")}
NEEDED = Text(
    "The test is {result}. What is the probability that action is needed?",
    "Le test est {result}. Quelle est la probabilité qu’une intervention soit nécessaire ?",
)
BY_BAYES = Text(
    "Divide the first product by the total.", "On divise le premier produit par le total."
)
BOTH_COSTS = Text(
    "What is then the expected cost of each action?",
    "Quel est alors le coût espéré de chaque action ?",
)
ONLY_ERRORS = Text(
    "Acting costs only if it is needless: {needless} × (1 − {p}). Doing nothing costs only if "
    "action is needed: {missed} × {p}.",
    "Intervenir ne coûte que si c’est inutile : {needless} × (1 − {p}). Ne rien faire ne coûte que "
    "s’il fallait intervenir : {missed} × {p}.",
)
WHICH_ACTION = Text("Which action should be taken?", "Quelle action faut-il choisir ?")
CHEAPER = Text(
    "Take the one whose expected cost is the lower.",
    "On prend celle dont le coût espéré est le plus faible.",
)
THRESHOLD = Text(
    "For which probability in (a) would both actions cost the same?",
    "Pour quelle probabilité au (a) les deux actions coûteraient-elles autant ?",
)
BREAK_EVEN = Text(
    "Solve {needless} × (1 − p) = {missed} × p.", "On résout {needless} × (1 − p) = {missed} × p."
)

ERROR_MISTAKES = (
    mistakes.accuracy,
    reworded(
        mistakes.prior_error,
        en="This is the error of always guessing the same class. Can the observation do better?",
        fr="C’est l’erreur de qui répond toujours la même classe. L’observation permet-elle de "
        "faire mieux ?",
    ),
    mistakes.error_of_ml,
)
COST_FOR_SAVING = slip(
    "cost-for-saving",
    en="This is the expected cost with the test. What would it have been without?",
    fr="C’est le coût espéré avec le test. Qu’aurait-il valu sans lui ?",
)
PERFECT_TEST = slip(
    "perfect-test",
    en="This is the whole cost without a test, which only a perfect test would save. Can this one "
    "be wrong?",
    fr="C’est tout le coût sans test, que seul un test parfait économiserait. Celui-ci peut-il se "
    "tromper ?",
)
WORSE_BASELINE = slip(
    "worse-baseline",
    en="You compared with the dearer action. With no test, which of the two would you take?",
    fr="Vous comparez à l’action la plus chère. Sans test, laquelle des deux choisiriez-vous ?",
)
TEST_IGNORED = slip(
    "test-ignored",
    en="You used the probability from before the test. What has the result changed?",
    fr="Vous avez pris la probabilité d’avant le test. Qu’a changé le résultat ?",
)


@template(en="On average", fr="En moyenne")
def on_average(dice: Dice) -> Exercise:
    story, heading, cases = dice.choice(QUANTITIES)
    belief = dice.distribution(cases)
    values = dict(zip(cases, map(Rational, sorted(dice.sample(range(10, 65, 5), 3))), strict=True))
    rows = [[case, exact_decimal(belief[case]), values[case]] for case in cases]
    slips = mistakes.plain_average, mistakes.mode, mistakes.divides_again
    return Exercise(
        statement=[story, Table(["", Text("probability", "probabilité"), heading], rows)],
        answer=sum(belief[case] * values[case] for case in cases),
        working=[
            Checkpoint(TERM.format(case=cases[0]), belief[cases[0]] * values[cases[0]]),
            WEIGHT.format(terms=joined((joined(row[1:], " × ") for row in rows), " + ")),
        ],
        wrong={m: m(belief, values) for m in slips},
    )


@template(en="The error that remains", fr="L’erreur qui reste")
def remaining_error(dice: Dice) -> Exercise | None:
    story, classes, readings = dice.choice(SORTERS)
    p = dice.probability(2, 4)
    prior = dict(zip(dice.sample(classes, 2), (p, 1 - p), strict=True))
    # The last reading speaks for the first class, as a red skin does for a ripe mango.
    rising, falling = (sorted(dice.distribution(readings, out_of=20).values()) for _ in classes)
    sensor = {
        r: dict(zip(classes, (rising[n], falling[-1 - n]), strict=True))
        for n, r in enumerate(readings)
    }
    if any(len(set(row.values())) == 1 for row in sensor.values()):
        return None  # maximum likelihood would hesitate
    joint = {r: [prior[c] * sensor[r][c] for c in classes] for r in readings}
    errors = [min(cells) for cells in joint.values()]
    if sum(errors) == p:
        return None  # the observation would never change the guess
    if all(
        (joint[r][0] - joint[r][1]) * (rising[n] - falling[-1 - n]) >= 0
        for n, r in enumerate(readings)
    ):
        return None  # the prior would make no difference
    return Exercise(
        statement=[
            story,
            laid_out(classes, {r: list(row.values()) for r, row in sensor.items()}),
            LOWEST_ERROR.format(h=classes[0], p=exact_decimal(prior[classes[0]])),
        ],
        answer=sum(errors),
        working=[
            Checkpoint(ERROR_WITH.format(reading=readings[0]), errors[0]),
            SMALLER_CELLS.format(terms=added(errors)),
            laid_out(classes, joint),
        ],
        wrong={m: m(prior, sensor) for m in ERROR_MISTAKES},
    )


@template(en="What is a test worth?", fr="Que vaut un test ?")
def worth_of_a_test(dice: Dice) -> Exercise | None:
    p, detection, alarm = dice.probability(1, 5), dice.probability(7, 9), dice.probability(1, 3)
    needless, missed = 10 * dice.randint(1, 4), 10 * dice.randint(5, 10)
    network = one_observation({"bad": p, "good": 1 - p}, {"bad": detection, "good": alarm})
    bills = {
        result: [
            cost * network.probability({"H": state, "E": seen})
            for state, cost in (("good", needless), ("bad", missed))
        ]
        for seen, result in RESULTS.items()
    }
    totals, chosen = [needless * (1 - p), missed * p], [min(row) for row in bills.values()]
    blind, informed = min(totals), sum(chosen)
    if informed == blind:
        return None
    rates = {"p": percent(p), "detection": percent(detection), "alarm": percent(alarm)}
    saving = SAVING.format(blind=blind, terms=added(chosen), informed=exact_decimal(informed))
    return Exercise(
        statement=[dice.choice(RISKS).format(needless=needless, missed=missed, **rates), WORTH],
        answer=blind - informed,
        working=[
            BILLS,
            laid_out(ACTIONS, bills | {Text("total"): totals}),
            Checkpoint(BLIND, blind),
            Checkpoint(INFORMED, informed),
            saving,
        ],
        wrong={
            COST_FOR_SAVING: informed,
            PERFECT_TEST: blind,
            WORSE_BASELINE: max(totals) - informed,
        },
    )


@template(en="Problem: act, or not?", fr="Problème : intervenir, ou non ?", by_name=True)
def act_or_not(dice: Dice) -> Problem | None:
    p, detection, alarm = dice.probability(1, 5), dice.probability(7, 9), dice.probability(1, 3)
    needless, missed = 10 * dice.randint(1, 4), 10 * dice.randint(5, 10)
    prior, seen = {"bad": p, "good": 1 - p}, dice.choice(list(RESULTS))
    network = one_observation(prior, {"bad": detection, "good": alarm})
    likelihood = {state: network.tables["E"][state,][seen] for state in prior}
    belief = network.query("H", {"E": seen})["bad"]

    def costs(chance: Rational) -> dict[Text, Rational]:
        return dict(zip(ACTIONS, (needless * (1 - chance), missed * chance), strict=True))

    if len(set(costs(belief).values())) == 1:
        return None
    rates = {"p": percent(p), "detection": percent(detection), "alarm": percent(alarm)}
    prices = {"needless": needless, "missed": missed}
    return Problem(
        [joined([dice.choice(RISKS).format(**prices, **rates), FREE_IF_RIGHT], " ")],
        [
            Exercise(
                [NEEDED.format(result=RESULTS[seen])],
                belief,
                [
                    Checkpoint(
                        joined(["P(", RESULTS[seen], ")"], ""), network.probability({"E": seen})
                    ),
                    bayes_table(prior, likelihood, STATES),
                    BY_BAYES,
                ],
                {TEST_IGNORED: p},
            ),
            Exercise(
                [BOTH_COSTS],
                costs(belief),
                [ONLY_ERRORS.format(p=belief, **prices)],
                {TEST_IGNORED: costs(p)},
                points=2,
                follows=lambda a: costs(a),
            ),
            Exercise(
                [WHICH_ACTION],
                min(ACTIONS, key=costs(belief).get),
                [CHEAPER],
                options={action: action for action in ACTIONS},
                follows=lambda b: min(b, key=b.get),
            ),
            Exercise(
                [THRESHOLD],
                Rational(needless, needless + missed),
                [BREAK_EVEN.format(**prices)],
                {
                    m: m(Rational(needless), Rational(missed))
                    for m in (mistakes.costs_swapped, mistakes.threshold_in_odds)
                },
            ),
        ],
    )


def laid_out(columns: list[Text], rows: dict[Text, list[Rational]]) -> Table:
    return Table(["", *columns], [[name, *map(exact_decimal, row)] for name, row in rows.items()])


def added(terms: list[Rational]) -> Text:
    return joined(map(exact_decimal, terms), " + ")
