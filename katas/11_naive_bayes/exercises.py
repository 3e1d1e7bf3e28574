"""Paper exercises on counting tables and on the naive Bayes product."""

from sympy import Rational

from bayeskata.draw import weather
from bayeskata.exercises import (
    Checkpoint,
    Dice,
    Exercise,
    Table,
    exact_decimal,
    reworded,
    slip,
    template,
)
from bayeskata.inference import NaiveBayes, Network
from bayeskata.language import Text, joined

from . import mistakes

# Each setting: the story, the two classes, and the three values of the feature.
RECORDS = [
    (
        Text(
            "A fisherman noted the sea and his catch at each outing. The table counts the outings.",
            "Un pêcheur a noté l’état de la mer et sa pêche à chaque sortie. Le tableau compte les "
            "sorties.",
        ),
        [Text("good catch", "bonne pêche"), Text("poor catch", "maigre pêche")],
        [Text("calm", "calme"), Text("choppy", "agitée"), Text("rough", "forte")],
    ),
    (
        Text(
            "A teacher noted where each student sat, and who passed. The table counts them.",
            "Un enseignant a noté la place de chaque étudiant et son résultat. Le tableau compte "
            "les étudiants.",
        ),
        [Text("passed", "reçu"), Text("failed", "ajourné")],
        [Text("front", "devant"), Text("middle", "milieu"), Text("back", "fond")],
    ),
    (
        Text(
            "A seller noted the colour of her mangoes, then tasted them. The table counts them.",
            "Une vendeuse a noté la couleur de ses mangues, puis les a goûtées. Le tableau les "
            "compte.",
        ),
        [Text("sweet", "sucrée"), Text("sour", "acide")],
        [Text("green", "verte"), Text("yellow", "jaune"), Text("red", "rouge")],
    ),
]
# Each setting: the story, three classes (the first two may stand alone), and three yes/no signs.
SIGNS = [
    (
        Text(
            "A filter sorts text messages by the words that they contain.",
            "Un filtre trie les SMS d’après les mots qu’ils contiennent.",
        ),
        [Text("scam", "arnaque"), Text("personal", "personnel"), Text("advert", "publicité")],
        [Text("“won”", "« gagné »"), Text("“urgent”", "« urgent »"), Text("“code”", "« code »")],
    ),
    (
        Text(
            "A farmer works out what ails a tomato plant from the signs that it shows.",
            "Une maraîchère cherche de quoi souffre un pied de tomate, d’après ses symptômes.",
        ),
        [Text("blight", "mildiou"), Text("insects", "insectes"), Text("drought", "soif")],
        [
            Text("spots", "taches"),
            Text("wilting", "feuilles molles"),
            Text("yellowing", "feuilles jaunes"),
        ],
    ),
    (
        Text(
            "A repairer works out which part of a phone is faulty from the signs that it shows.",
            "Un réparateur cherche la pièce en panne dans un téléphone, d’après ses symptômes.",
        ),
        [Text("battery", "batterie"), Text("board", "carte mère"), Text("socket", "connecteur")],
        [
            Text("heat", "surchauffe"),
            Text("restarts", "redémarrages"),
            Text("flicker", "clignotement"),
        ],
    ),
]

ESTIMATE = Text(
    "Estimate P({value} | {c}) by counting, without smoothing.",
    "Estimez P({value} | {c}) par comptage, sans lissage.",
)
COUNTED = Text(
    "The class is given, so keep only the row “{c}”. It totals {size}, of which {count} in the "
    "column “{value}”: {count}/{size}.",
    "La classe est connue : on ne garde que la ligne « {c} ». Son total est {size}, dont {count} "
    "dans la colonne « {value} » : {count}/{size}.",
)
NAIVE = Text(
    "The table gives the prior of each class, then the probability of each sign in that class. "
    "The signs are independent given the class.",
    "Le tableau donne l’a priori de chaque classe, puis la probabilité de chaque signe dans cette "
    "classe. Les signes sont indépendants sachant la classe.",
)
WHICH = Text(
    "Both signs are present. Which class does the MAP rule choose?",
    "Les deux signes sont présents. Quelle classe la règle MAP choisit-elle ?",
)
PARTLY_SEEN = Text(
    "Present: {present}. Absent: {absent}. Not checked: {unknown}. What is the posterior "
    "probability of the class “{c}”?",
    "Signe présent : {present}. Signe absent : {absent}. Signe non vérifié : {unknown}. Quelle est "
    "la probabilité a posteriori de la classe « {c} » ?",
)
HIGHEST = Text(
    "Multiply each prior by its two likelihoods. The highest score wins: no need to normalise.",
    "On multiplie chaque a priori par ses deux vraisemblances. Le meilleur score l’emporte, sans "
    "qu’il faille normaliser.",
)
FACTORS = Text(
    "The present sign brings its probability, the absent one brings 1 minus its probability, and "
    "the unchecked one brings no factor.",
    "Le signe présent apporte sa probabilité, le signe absent 1 moins sa probabilité, et le signe "
    "non vérifié n’apporte aucun facteur.",
)
NORMALISE = Text("Normalise: {own} / {total} = {p}.", "On normalise : {own} / {total} = {p}.")
SIZE = Text("the number of cases of the class “{c}”", "l’effectif de la classe « {c} »")
SCORE_OF = Text("the score of “{c}”", "le score de « {c} »")

OVER_ALL_ROWS = reworded(
    mistakes.counts_over_all_rows,
    en="You divided by the total of the table. Once the class is given, which cases are left?",
    fr="Vous avez divisé par le total de tout le tableau. Une fois la classe connue, quels cas "
    "reste-t-il ?",
)
TRANSPOSED = reworded(
    mistakes.transposed_counts,
    en="You divided by the total of the column, which gives P(class | value). Which of the two is "
    "given here?",
    fr="Vous avez divisé par le total de la colonne, ce qui donne P(classe | valeur). Laquelle "
    "des deux est connue ici ?",
)
ALL_CLASSES = slip(
    "classes-mixed",
    en="This is P(value), both classes together. Which class does the question give?",
    fr="C’est P(valeur), les deux classes confondues. Quelle classe la question impose-t-elle ?",
)
PRIOR_ONLY = slip(
    "prior-only",
    en="This class has the highest prior. What do the signs change?",
    fr="Cette classe a le plus fort a priori. Que changent les signes observés ?",
)
ABSENT_SKIPPED = reworded(
    mistakes.absent_words_skipped,
    en="You skipped the absent sign. If a class usually shows it, does its absence teach nothing?",
    fr="Vous avez ignoré le signe absent. Si une classe le présente d’habitude, son absence "
    "n’apprend-elle rien ?",
)
UNKNOWN_AS_ABSENT = reworded(
    mistakes.unknown_as_absent,
    en="You counted the unchecked sign as absent. What is known of it?",
    fr="Vous avez compté le signe non vérifié comme absent. Qu’en sait-on ?",
)
ABSENT_AS_PRESENT = reworded(
    mistakes.absent_as_present,
    en="You used the table's figure for the absent sign. That is how often it is there: how often "
    "is it not?",
    fr="Vous avez pris le nombre du tableau pour le signe absent. C’est la probabilité qu’il soit "
    "là : quelle est celle qu’il n’y soit pas ?",
)
SCORE = reworded(
    mistakes.score_as_probability,
    en="This is the score of the class, P(class, observations). What turns it into a posterior?",
    fr="C’est le score de la classe, P(classe, observations). Comment en faire un a posteriori ?",
)

Numbers = dict[Text, Rational]
Rates = dict[Text, Numbers]  # by sign, then by class


@template(en="A likelihood by counting", fr="Une vraisemblance par comptage")
def counted_likelihood(dice: Dice) -> Exercise:
    story, classes, values = dice.choice(RECORDS)
    counts = {c: {value: dice.randint(1, 9) for value in values} for c in classes}
    c, value = dice.choice(classes), dice.choice(values)
    rows = [{"c": k, "x": v} for k in classes for v in values for _ in range(counts[k][v])]
    term = (
        NaiveBayes.learn(weather.by_column(rows), "c", alpha=0).classify({"x": value}).terms["x"][c]
    )
    in_column = sum(counts[k][value] for k in classes)
    return Exercise(
        statement=[
            story,
            Table(["", *values], [[k, *counts[k].values()] for k in classes]),
            ESTIMATE.format(value=value, c=c),
        ],
        answer=term.likelihood,
        working=[
            Checkpoint(SIZE.format(c=c), term.rows),
            COUNTED.format(c=c, value=value, count=term.count, size=term.rows),
        ],
        wrong={
            OVER_ALL_ROWS: Rational(term.count, len(rows)),
            TRANSPOSED: Rational(term.count, in_column),
            ALL_CLASSES: Rational(in_column, len(rows)),
        },
    )


@template(en="The MAP rule", fr="La règle MAP")
def most_probable_class(dice: Dice) -> Exercise | None:
    story, classes, signs = dice.choice(SIGNS)
    prior = dice.distribution(classes)
    rates = {sign: dice.probabilities(classes) for sign in dice.sample(signs, 2)}
    seen = dict.fromkeys(rates, "yes")
    scores = scored(prior, rates, seen)
    if (answer := winner(scores)) is None:
        return None
    tables = {sign: {c: {"yes": rates[sign][c]} for c in classes} for sign in rates}
    shortcuts = {
        m: m(prior, tables, seen) for m in (mistakes.prior_dropped, mistakes.prior_per_feature)
    }
    return Exercise(
        statement=[story, NAIVE, given(prior, rates), WHICH],
        answer=answer.en,
        options={c.en: c for c in classes},
        working=[
            HIGHEST,
            Checkpoint(SCORE_OF.format(c=classes[0]), scores[classes[0]]),
            products(prior, rates, seen, scores),
        ],
        wrong={
            m: best.en
            for m, values in ({PRIOR_ONLY: prior} | shortcuts).items()
            if (best := winner(values))
        },
    )


@template(en="Present, absent or unknown", fr="Présent, absent ou inconnu")
def partly_observed(dice: Dice) -> Exercise:
    story, (c, other, _), signs = dice.choice(SIGNS)
    prior = dice.distribution([c, other])
    rates = {sign: dice.probabilities(prior) for sign in signs}
    present, absent, unknown = dice.sample(signs, 3)
    seen = {present: "yes", absent: "no"}
    scores = scored(prior, rates, seen)
    total = sum(scores.values())
    readings = {
        ABSENT_SKIPPED: {present: "yes"},
        UNKNOWN_AS_ABSENT: seen | {unknown: "no"},
        ABSENT_AS_PRESENT: seen | {absent: "yes"},
    }
    network = naive_network(prior, rates)
    answer, *slips = (network.query("class", named(r))[c] for r in (seen, *readings.values()))
    question = PARTLY_SEEN.format(present=present, absent=absent, unknown=unknown, c=c)
    division = NORMALISE.format(own=exact_decimal(scores[c]), total=exact_decimal(total), p=answer)
    return Exercise(
        statement=[story, NAIVE, given(prior, rates), question],
        answer=answer,
        working=[
            FACTORS,
            Checkpoint(SCORE_OF.format(c=c), scores[c]),
            products(prior, rates, seen, scores),
            division,
        ],
        wrong=dict(zip(readings, slips, strict=True)) | {SCORE: scores[c]},
    )


def naive_network(prior: Numbers, rates: Rates) -> Network:
    tables = {
        sign.en: {(c,): {"yes": p, "no": 1 - p} for c, p in rates[sign].items()} for sign in rates
    }
    states = {"class": tuple(prior)} | dict.fromkeys(tables, ("yes", "no"))
    return Network(states, dict.fromkeys(tables, ("class",)), {"class": {(): prior}} | tables)


def named(seen: dict[Text, str]) -> dict[str, str]:
    return {sign.en: state for sign, state in seen.items()}


def scored(prior: Numbers, rates: Rates, seen: dict[Text, str]) -> Numbers:
    network = naive_network(prior, rates)
    return {c: network.probability({"class": c} | named(seen)) for c in prior}


def winner(scores: Numbers) -> Text | None:
    second, first = sorted(scores, key=scores.get)[-2:]
    return None if scores[first] == scores[second] else first


def given(prior: Numbers, rates: Rates) -> Table:
    lines = {Text("prior", "a priori"): prior} | rates
    rows = [[name, *map(exact_decimal, line.values())] for name, line in lines.items()]
    return Table(["", *prior], rows)


def products(prior: Numbers, rates: Rates, seen: dict[Text, str], scores: Numbers) -> Table:
    rows = []
    for c in prior:
        factors = [rates[s][c] if state == "yes" else 1 - rates[s][c] for s, state in seen.items()]
        written = joined(map(exact_decimal, [prior[c], *factors]), " × ")
        rows.append([c, written, exact_decimal(scores[c])])
    return Table(["", Text("product", "produit"), "score"], rows)
