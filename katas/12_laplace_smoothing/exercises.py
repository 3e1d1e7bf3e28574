"""Paper exercises on smoothed estimates and the smoothed classifier."""

from dataclasses import replace

from sympy import Rational

from bayeskata.exercises import Checkpoint, Dice, Exercise, Problem, Table, reworded, slip, template
from bayeskata.given import normalise
from bayeskata.inference import Classification, NaiveBayes
from bayeskata.language import Text, joined

from . import mistakes

# Each setting: the story, the two classes, and the values of two features.
RECORDS = [
    (
        Text(
            "A tailor noted, for each order, whether it was ready on time.",
            "Un tailleur a noté, pour chaque commande, si elle était prête à temps.",
        ),
        [Text("on time", "à temps"), Text("late", "en retard")],
        [
            Text("shirt", "chemise"),
            Text("dress", "robe"),
            Text("boubou"),
            Text("suit", "costume"),
        ],
        [Text("wax"), Text("bazin")],
    ),
    (
        Text(
            "A librarian noted, for each loan, whether the book came back in time.",
            "Une bibliothécaire a noté, pour chaque prêt, si le livre était rendu à temps.",
        ),
        [Text("returned", "rendu"), Text("overdue", "non rendu")],
        [
            Text("novel", "roman"),
            Text("comic", "BD"),
            Text("textbook", "manuel"),
            Text("poetry", "poésie"),
        ],
        [Text("thin", "mince"), Text("thick", "épais")],
    ),
    (
        Text(
            "A taxi driver noted, for each ride, whether he got a tip.",
            "Un chauffeur de taxi a noté, pour chaque course, s’il avait eu un pourboire.",
        ),
        [Text("tip", "pourboire"), Text("no tip", "rien")],
        [
            Text("airport", "aéroport"),
            Text("market", "marché"),
            Text("beach", "plage"),
            Text("campus"),
        ],
        [Text("day", "jour"), Text("night", "nuit")],
    ),
]

ALL_VALUES = Text(
    "The counts are below; no other value is possible.",
    "Voici les effectifs ; aucune autre valeur n’est possible.",
)
ESTIMATE = Text(
    "Estimate P({value} | {c}) with Laplace smoothing and α = {alpha}.",
    "Estimez P({value} | {c}) avec le lissage de Laplace et α = {alpha}.",
)
SIZES = Text(
    "The class “{c}” has n = {t.rows} cases, {t.count} of them with the value “{value}”. The "
    "feature has V = {t.values} possible values.",
    "La classe « {c} » compte n = {t.rows} cas, dont {t.count} de valeur « {value} ». L’attribut a "
    "V = {t.values} valeurs possibles.",
)
FORMULA = Text(
    "(count + α) / (n + α × V) = ({t.count} + {t.alpha}) / ({t.rows} + {t.alpha} × {t.values}).",
    "(effectif + α) / (n + α × V) = ({t.count} + {t.alpha}) / ({t.rows} + {t.alpha} × {t.values}).",
)
POSTERIOR = Text(
    "Use naive Bayes, with α = 1 for the likelihoods and no smoothing of the prior. What is "
    "P({c} | {values})?",
    "Utilisez le classifieur naïf, avec α = 1 pour les vraisemblances et sans lisser l’a priori. "
    "Que vaut P({c} | {values}) ?",
)
SCORES = Text(
    "Each score is the prior times (count + 1) / (n + V) for each feature, with V = 3, then 2.",
    "Chaque score est l’a priori multiplié par (effectif + 1) / (n + V) pour chaque attribut, avec "
    "V = 3, puis 2.",
)
NORMALISE = Text(
    "Divide the score of “{c}” by the sum of the two, {total}.",
    "On divise le score de « {c} » par la somme des deux, {total}.",
)
WHICH_ALPHA = Text(
    "With Laplace smoothing, a program estimates P({value} | {c}) = {p}. Which α does it use?",
    "Avec le lissage de Laplace, un programme estime P({value} | {c}) = {p}. Quel α utilise-t-il ?",
)
EQUATION = Text(
    "So ({t.count} + α) / ({t.rows} + {t.values}α) = {p}, that is {p.q} × ({t.count} + α) = "
    "{p.p} × ({t.rows} + {t.values}α). Solve for α.",
    "Donc ({t.count} + α) / ({t.rows} + {t.values}α) = {p}, soit {p.q} × ({t.count} + α) = "
    "{p.p} × ({t.rows} + {t.values}α). On résout en α.",
)
SIZE = Text("n, the number of cases of “{c}”", "n, l’effectif de « {c} »")
DENOMINATOR = Text("the denominator, n + α × V", "le dénominateur, n + α × V")
SCORE_OF = Text("the score of “{c}”", "le score de « {c} »")
NEW_CASE = Text(
    "Naive Bayes is to classify a new case: {values}. It smooths the likelihoods with α = 1, and "
    "not the prior.",
    "Le classifieur naïf doit classer un nouveau cas : {values}. Il lisse les vraisemblances avec "
    "α = 1, mais pas l’a priori.",
)
SMOOTHED_COLUMN = Text(
    "Give the smoothed distribution of the first feature in the class “{c}”.",
    "Donnez la loi lissée du premier attribut dans la classe « {c} ».",
)
ADD_ONE = Text(
    "Add 1 to each of the three counts, and divide by n + 3 = {total}.",
    "On ajoute 1 à chacun des trois effectifs, et on divise par n + 3 = {total}.",
)
BOTH_SCORES = Text(
    "Give the score of each class, that is prior × likelihoods.",
    "Donnez le score de chaque classe, c’est-à-dire a priori × vraisemblances.",
)
WHICH_POSTERIOR = Text("What is P({c} | {values})?", "Que vaut P({c} | {values}) ?")
WHICH_CLASS = Text(
    "Which class does the MAP rule choose?", "Quelle classe la règle MAP choisit-elle ?"
)
ABOVE_HALF = Text(
    "Of two classes, it chooses the one whose posterior is above 1/2.",
    "Entre deux classes, elle choisit celle dont l’a posteriori dépasse 1/2.",
)

NOT_SMOOTHED = slip(
    "not-smoothed",
    en="This comes from the plain frequencies. Where are the imaginary cases?",
    fr="Ce résultat vient des simples fréquences. Où sont les cas fictifs ?",
)
ALL_ROWS = reworded(
    mistakes.all_rows,
    en="You took the total of the whole table as n. Once the class is given, which cases are left?",
    fr="Vous avez pris pour n le total de tout le tableau. Une fois la classe connue, quels cas "
    "reste-t-il ?",
)
SCORE = reworded(
    mistakes.not_normalised,
    en="This is the score of the class. What is the classifier's last step?",
    fr="C’est le score de la classe. Quelle est la dernière opération du classifieur ?",
)
PRIOR_DROPPED = slip(
    "prior-dropped",
    en="You compared the likelihoods alone. Do both classes have the same number of cases?",
    fr="Vous avez comparé les seules vraisemblances. Les deux classes ont-elles autant de cas ?",
)

Counts = dict[Text, dict[Text, int]]  # by class, then by value


@template(en="A smoothed estimate", fr="Une estimation lissée")
def smoothed_estimate(dice: Dice) -> Exercise:
    story, counts, c, value = one_feature(dice)
    alpha = dice.choice([Rational(1, 2), Rational(1), Rational(2), Rational(3)])
    term = classified({"x": counts}, {"x": value}, alpha).terms["x"][c]
    numbers = term.count, term.rows, term.values, alpha
    everyone = sum(sum(row.values()) for row in counts.values())
    on_paper = mistakes.numerator_only, mistakes.adds_alpha_once
    return Exercise(
        statement=[story, counted(counts), ESTIMATE.format(value=value, c=c, alpha=alpha)],
        answer=term.likelihood,
        working=[
            SIZES.format(c=c, value=value, t=term),
            Checkpoint(DENOMINATOR, term.rows + alpha * term.values),
            FORMULA.format(t=term),
        ],
        wrong={m: m(*numbers) for m in on_paper}
        | {
            NOT_SMOOTHED: Rational(term.count, term.rows),
            mistakes.classes_for_values: replace(term, values=2).likelihood,
            mistakes.values_seen_in_class: replace(term, values=3).likelihood,
            ALL_ROWS: replace(term, rows=everyone).likelihood,
        },
    )


@template(en="Find α", fr="Retrouver α")
def find_alpha(dice: Dice) -> Exercise | None:
    story, counts, c, value = one_feature(dice)
    alpha = Rational(dice.randint(1, 10), 2)
    term = classified({"x": counts}, {"x": value}, alpha).terms["x"][c]
    p = term.likelihood
    if p * term.values == 1:  # every α gives it
        return None
    numbers_of_values = {
        mistakes.numerator_only: 0,
        mistakes.adds_alpha_once: 1,
        mistakes.classes_for_values: 2,
        mistakes.values_seen_in_class: 3,
    }
    solved = {
        m: (p * term.rows - term.count) / (1 - p * v)
        for m, v in numbers_of_values.items()
        if p * v != 1
    }
    return Exercise(
        statement=[story, counted(counts), WHICH_ALPHA.format(value=value, c=c, p=p)],
        answer=alpha,
        working=[
            Checkpoint(SIZE.format(c=c), term.rows),
            SIZES.format(c=c, value=value, t=term),
            EQUATION.format(t=term, p=p),
        ],
        wrong={m: other for m, other in solved.items() if other > 0},
    )


@template(en="A zero count", fr="Un effectif nul")
def rescued_class(dice: Dice) -> Exercise:
    told, counts, seen, unlucky, c = two_features(dice)
    sizes = {k: sum(row.values()) for k, row in counts["first"].items()}
    result = classified(counts, seen, Rational(1))
    scores = result.scores
    question = POSTERIOR.format(c=c, values=joined(seen.values()))
    return Exercise(
        statement=[*told, question],
        answer=result.posterior[c],
        working=[
            SCORES,
            Checkpoint(SCORE_OF.format(c=c), scores[c]),
            products(result, list(sizes)),
            NORMALISE.format(c=c, total=sum(scores.values())),
        ],
        wrong={
            NOT_SMOOTHED: int(c != unlucky),
            SCORE: scores[c],
            PRIOR_DROPPED: normalise({k: scores[k] / sizes[k] for k in sizes})[c],
            mistakes.prior_smoothed: normalise(
                {k: scores[k] * (sizes[k] + 1) / sizes[k] for k in sizes}
            )[c],
        },
    )


@template(
    en="Problem: a classifier by hand", fr="Problème : un classifieur à la main", by_name=True
)
def classifier_by_hand(dice: Dice) -> Problem | None:
    told, counts, seen, asked, _ = two_features(dice)
    result, column = classified(counts, seen, Rational(1)), counts["first"][asked]
    [rival], n = counts["first"].keys() - {asked}, sum(column.values())
    scores = {k: result.scores[k] for k in counts["first"]}
    if scores[asked] == scores[rival]:
        return None
    smoothed = {value: Rational(count + 1, n + 3) for value, count in column.items()}
    values, new = joined(seen.values()), seen["first"]
    return Problem(
        [*told, NEW_CASE.format(values=values)],
        [
            Exercise(
                [SMOOTHED_COLUMN.format(c=asked)],
                smoothed,
                [Checkpoint(SIZE.format(c=asked), n), ADD_ONE.format(total=n + 3)],
                {
                    NOT_SMOOTHED: {value: Rational(count, n) for value, count in column.items()},
                    **{
                        m: {value: m(count, n, 3, Rational(1)) for value, count in column.items()}
                        for m in (mistakes.numerator_only, mistakes.adds_alpha_once)
                    },
                },
            ),
            Exercise(
                [BOTH_SCORES],
                scores,
                [SCORES, products(result, list(scores))],
                points=2,
                follows=lambda a: scores | {asked: scores[asked] / smoothed[new] * a[new]},
            ),
            Exercise(
                [WHICH_POSTERIOR.format(c=asked, values=values)],
                result.posterior[asked],
                [NORMALISE.format(c=asked, total=sum(scores.values()))],
                {SCORE: scores[asked], NOT_SMOOTHED: 0},
                follows=lambda b: b[asked] / sum(b.values()),
            ),
            Exercise(
                [WHICH_CLASS],
                max(scores, key=scores.get),
                [ABOVE_HALF],
                options={k: k for k in scores},
                follows=lambda c: asked if 2 * c > 1 else rival,
            ),
        ],
    )


def one_feature(dice: Dice) -> tuple[Text, Counts, Text, Text]:
    """A story, its counts, a class that lacks one of the four values, and a value to ask about."""
    story, classes, values, _ = dice.choice(RECORDS)
    c, missing = dice.choice(classes), dice.choice(values)
    counts = {
        k: spread(dice, dice.randint(5, 16), values, missing if k == c else None) for k in classes
    }
    return joined([story, ALL_VALUES], " "), counts, c, dice.choice([missing, *values])


def two_features(
    dice: Dice,
) -> tuple[list[Text | Table], dict[str, Counts], dict[str, Text], Text, Text]:
    """The statement, its counts, a new case, the class that never saw it, and one to ask about."""
    story, classes, many, two = dice.choice(RECORDS)
    sizes = dict(zip(classes, dice.sample(range(3, 9), 2), strict=True))
    unlucky, c = dice.choice(classes), dice.choice(classes)
    three = dice.sample(many, 3)
    missing = three[0]
    counts = {
        "first": {
            k: spread(dice, sizes[k], three, missing if k == unlucky else None) for k in sizes
        },
        "second": {k: spread(dice, sizes[k], two, None) for k in sizes},
    }
    seen = {"first": missing, "second": dice.choice(two)}
    told = [joined([story, ALL_VALUES], " "), *map(counted, counts.values())]
    return told, counts, seen, unlucky, c


def spread(dice: Dice, size: int, values: list[Text], missing: Text | None) -> dict[Text, int]:
    """`size` cases, at least one for each value but `missing`."""
    shares = dice.distribution([value for value in values if value != missing], out_of=size)
    return {value: int(shares.get(value, 0) * size) for value in values}


def classified(counts: dict[str, Counts], seen: dict[str, Text], alpha: Rational) -> Classification:
    """Naive Bayes reads each column by itself, so any rows that have these counts will do."""
    columns = {}
    for name, table in counts.items():
        cases = [(c, value) for c in table for value, n in table[c].items() for _ in range(n)]
        columns["class"], columns[name] = zip(*cases, strict=True)
    return NaiveBayes.learn(columns, "class", alpha).classify(seen)


def counted(counts: Counts) -> Table:
    values = next(iter(counts.values()))
    return Table(["", *counts], [[v, *(row[v] for row in counts.values())] for v in values])


def products(result: Classification, classes: list[Text]) -> Table:
    everyone = sum(result.model.classes.values())
    rows = []
    for c in classes:
        terms = [terms[c] for terms in result.terms.values()]
        factors = [f"{t.count + 1}/{t.rows + t.values}" for t in terms]
        rows.append([c, " × ".join([f"{terms[0].rows}/{everyone}", *factors]), result.scores[c]])
    return Table(["", Text("product", "produit"), "score"], rows)
