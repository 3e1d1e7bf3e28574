"""Paper exercises on bells, with numbers chosen so that no exponential has to be computed."""

from dataclasses import replace

from sympy import Rational

from bayeskata.exercises import (
    Checkpoint,
    Dice,
    Exercise,
    Problem,
    Table,
    bayes_table,
    exact_decimal,
    reworded,
    slip,
    template,
)
from bayeskata.inference import NaiveBayes, one_observation
from bayeskata.language import Text, joined

from . import mistakes

# Each setting: the story, the class with smaller values and the other, and a typical small value.
MEASURES = [
    (
        Text(
            "At the fish market, two species are told apart by their length x, in cm.",
            "Au marché aux poissons, on distingue deux espèces par leur longueur x, en cm.",
        ),
        {"low": Text("sardinella", "sardinelle"), "high": Text("mackerel", "maquereau")},
        22,
    ),
    (
        Text(
            "Awa guesses whether her brother came by taxi or by bus from the time x that his "
            "journey took, in minutes.",
            "Awa devine si son frère est venu en taxi ou en bus d’après la durée x de son trajet, "
            "en minutes.",
        ),
        {"low": Text("taxi"), "high": Text("bus")},
        30,
    ),
    (
        Text(
            "A farm tells the eggs of two breeds of hen apart by their mass x, in grams.",
            "Une ferme distingue les œufs de deux races de poules par leur masse x, en grammes.",
        ),
        {"low": Text("local", "locale"), "high": Text("imported", "importée")},
        45,
    ),
]

VARIANCE = Text(
    "Gaussian naive Bayes is learned from these measurements. Which variance does it find for the "
    "class “{c}”? Divide by the number of values n.",
    "On apprend un classifieur naïf gaussien sur ces mesures. Quelle variance trouve-t-il pour la "
    "classe « {c} » ? Divisez par le nombre n de valeurs.",
)
SQUARES = Text(
    "The mean of this class is {mean}. The squared distances from it are {squares}. Their sum is "
    "{total}, to be divided by n = {n}.",
    "La moyenne de cette classe est {mean}. Les carrés des écarts sont {squares}. Leur somme vaut "
    "{total}, à diviser par n = {n}.",
)
NORMAL = Text(
    "In each class, x follows a normal distribution.", "Dans chaque classe, x suit une loi normale."
)
POSTERIOR = Text(
    "What is P({c} | x = {x})? You need no calculator: compare the exponents first.",
    "Que vaut P({c} | x = {x}) ? La calculatrice est inutile : comparez d’abord les exposants.",
)
SAME_EXPONENT = Text(
    "The standard deviations σ are {low} and {high}. In both classes |x − μ| / σ = {z}, so the "
    "exponentials are equal and cancel, as does √(2π). Only 1/σ is left of each likelihood.",
    "Les écarts types σ sont {low} et {high}. Dans les deux classes, |x − μ| / σ = {z} : les "
    "exponentielles sont égales et se simplifient, de même que √(2π). Il ne reste de chaque "
    "vraisemblance que 1/σ.",
)
NORMALISE = Text(
    "Divide the product for “{c}” by the total.", "On divise le produit de « {c} » par le total."
)
BOUNDARY = Text(
    "The priors are such that ln(P({low}) / P({high})) = {odds}. At which value of x are the two "
    "classes equally probable?",
    "Les a priori sont tels que ln(P({low}) / P({high})) = {odds}. Pour quelle valeur de x les "
    "deux classes sont-elles équiprobables ?",
)
EQUAL_SCORES = Text(
    "The variances are equal, so the factors in front of the exponentials cancel. The logarithm of "
    "the ratio of the scores must be 0: {odds} + ((x − {m2})² − (x − {m1})²) / {twice} = 0.",
    "Les variances sont égales, donc les facteurs devant les exponentielles se simplifient. Le "
    "logarithme du rapport des scores doit être nul : {odds} + ((x − {m2})² − (x − {m1})²) / "
    "{twice} = 0.",
)
LINEAR = Text(
    "The x² cancel, which leaves {gap} × (x − {middle}) / {v} = {odds}. The boundary moves from "
    "the midpoint towards the rarer class.",
    "Les x² se simplifient, et il reste {gap} × (x − {middle}) / {v} = {odds}. La frontière se "
    "déplace du milieu vers la classe la plus rare.",
)
MEAN = Text("the mean of the class", "la moyenne de la classe")
DISTANCE = Text("|x − μ| / σ, in either class", "|x − μ| / σ, dans l’une ou l’autre classe")
MIDPOINT = Text("the midpoint of the two means", "le milieu des deux moyennes")
TWO_BELLS = Text(
    "The class “{low}” is learned from these measurements: {values}. The class “{high}” has the "
    "mean {m2}, and the same variance.",
    "On apprend la classe « {low} » sur ces mesures : {values}. La classe « {high} » a pour "
    "moyenne {m2}, et la même variance.",
)
WHICH_MEAN = Text(
    "What is the mean of the class “{low}”?", "Quelle est la moyenne de la classe « {low} » ?"
)
AVERAGE = Text(
    "The {n} values add up to {total}: divide by {n}.",
    "La somme des {n} valeurs est {total} : on la divise par {n}.",
)
ITS_VARIANCE = Text(
    "What is its variance? Divide by the number of values n.",
    "Quelle est sa variance ? Divisez par le nombre n de valeurs.",
)
WHICH_CLASS = Text(
    "Which class does the MAP rule choose for x = {x}?",
    "Quelle classe la règle MAP choisit-elle pour x = {x} ?",
)
SIDES = Text(
    "Below the boundary of (c), “{low}” is the more probable; above it, “{high}”.",
    "En dessous de la frontière du (c), « {low} » l’emporte ; au-dessus, c’est « {high} ».",
)

N_MINUS_ONE = reworded(
    mistakes.n_minus_one,
    en="You divided by n − 1. Both conventions exist: which one does the question ask for?",
    fr="Vous avez divisé par n − 1. Les deux conventions existent : laquelle demande-t-on ici ?",
)
POOLED = reworded(
    mistakes.pooled,
    en="This is the variance of all the measurements together. How many bells does the classifier "
    "learn?",
    fr="C’est la variance de toutes les mesures réunies. Combien de cloches le classifieur "
    "apprend-il ?",
)
NORMALISER_DROPPED = reworded(
    mistakes.normaliser_dropped,
    en="This is the prior: you took the two densities to be equal. Their exponentials are, but is "
    "a wide bell as tall as a narrow one?",
    fr="C’est l’a priori : vous avez cru les deux densités égales. Leurs exponentielles le sont, "
    "mais une cloche large est-elle aussi haute qu’une cloche étroite ?",
)
VARIANCE_AS_DEVIATION = reworded(
    mistakes.variance_as_deviation,
    en="You divided each density by the variance. What stands under the square root in front of "
    "the exponential?",
    fr="Vous avez divisé chaque densité par la variance. Qu’y a-t-il sous la racine carrée, devant "
    "l’exponentielle ?",
)
PRIOR_DROPPED = reworded(
    mistakes.prior_dropped,
    en="You compared the densities alone. Were the classes equally probable beforehand?",
    fr="Vous avez comparé les seules densités. Les classes étaient-elles aussi probables l’une que "
    "l’autre avant la mesure ?",
)
VARIANCE_SQUARED = slip(
    "variance-squared",
    en="You squared the variance in the exponent. Does the table give σ, or σ²?",
    fr="Vous avez élevé la variance au carré dans l’exposant. Le tableau donne-t-il σ, ou σ² ?",
)
HALFWAY = reworded(
    mistakes.halfway,
    en="This is halfway between the means, where the densities are equal. Are the priors?",
    fr="C’est le milieu des deux moyennes, où les densités sont égales. Les a priori le sont-ils ?",
)
WRONG_SIDE = slip(
    "wrong-side",
    en="You moved the boundary towards the more common class. Should that class win on a wider "
    "range of values, or a narrower one?",
    fr="Vous avez déplacé la frontière vers la classe la plus fréquente. Cette classe doit-elle "
    "l’emporter sur une plage plus large, ou plus étroite ?",
)
HEADER = ["", Text("mean", "moyenne"), "variance"]


@template(en="Fit a bell", fr="Ajuster une cloche")
def class_variance(dice: Dice) -> Exercise | None:
    story, names, typical = dice.choice(MEASURES)
    starts = {"low": typical - 4, "high": typical + 3}
    values = {k: dice.sample(range(s, s + 10), dice.randint(3, 5)) for k, s in starts.items()}
    c = dice.choice(list(names))
    own, everyone = values[c], values["low"] + values["high"]
    if sum(own) % len(own):  # a whole mean keeps the squares easy
        return None
    n, mean, variance = fitted(own)
    squares = joined((value - mean) ** 2 for value in own)
    on_paper = N_MINUS_ONE, mistakes.no_division, mistakes.mean_not_subtracted
    return Exercise(
        statement=[
            story,
            Table(["", "x"], [[names[k], joined(values[k])] for k in names]),
            VARIANCE.format(c=names[c]),
        ],
        answer=variance,
        working=[
            Checkpoint(MEAN, mean),
            SQUARES.format(mean=mean, squares=squares, total=n * variance, n=n),
        ],
        wrong={m: m(own) for m in (*on_paper, mistakes.absolute_deviation)}
        | {POOLED: fitted(everyone)[2]},
    )


@template(en="A wide bell and a narrow one", fr="Une cloche large et une étroite")
def equally_far(dice: Dice) -> Exercise:
    story, names, typical = dice.choice(MEASURES)
    sigmas = dict(zip(names, dice.sample(range(1, 6), 2), strict=True))
    z, c, prior = dice.randint(1, 2), dice.choice(list(names)), dice.distribution(names)
    means = {"low": typical + dice.randint(-2, 2)}
    x = means["low"] + z * sigmas["low"]
    means["high"] = x + z * sigmas["high"]
    heights = {k: Rational(1, sigmas[k]) for k in names}

    def posterior(prior: dict[str, Rational], likelihood: dict[str, Rational]) -> Rational:
        return one_observation(prior, likelihood).query("H", given={"E": "yes"})[c]

    rows = [[names[k], means[k], sigmas[k] ** 2, exact_decimal(prior[k])] for k in names]
    return Exercise(
        statement=[
            joined([story, NORMAL], " "),
            Table([*HEADER, Text("prior", "a priori")], rows),
            POSTERIOR.format(c=names[c], x=x),
        ],
        answer=posterior(prior, heights),
        working=[
            Checkpoint(DISTANCE, z),
            SAME_EXPONENT.format(**sigmas, z=z),
            bayes_table(prior, heights, names),
            NORMALISE.format(c=names[c]),
        ],
        wrong={
            NORMALISER_DROPPED: prior[c],
            VARIANCE_AS_DEVIATION: posterior(prior, {k: heights[k] ** 2 for k in names}),
            PRIOR_DROPPED: posterior(dict.fromkeys(names, Rational(1, 2)), heights),
        },
    )


@template(en="Where the decision changes", fr="Là où la décision change")
def linear_boundary(dice: Dice) -> Exercise:
    story, names, typical = dice.choice(MEASURES)
    m1, gap, v = typical + dice.randint(-3, 3), dice.randint(3, 10), dice.randint(4, 16)
    odds = Rational(dice.choice([-4, -3, -2, -1, 1, 2, 3, 4]), 2)
    table = Table(HEADER, [[names["low"], m1, v], [names["high"], m1 + gap, v]])
    return boundary([joined([story, NORMAL], " "), table], names, m1, gap, v, odds)


@template(
    en="Problem: from measurements to a class",
    fr="Problème : des mesures à la classe",
    by_name=True,
)
def measure_and_decide(dice: Dice) -> Problem | None:
    story, names, typical = dice.choice(MEASURES)
    values = dice.sample(range(typical - 4, typical + 6), dice.randint(4, 5))
    if sum(values) % len(values):
        return None
    (n, mean, v), gap = fitted(values), dice.randint(4, 10)
    odds = Rational(dice.choice([-4, -3, -2, -1, 1, 2, 3, 4]), 2)
    third = boundary([], names, mean, gap, v, odds)
    x, m2 = round(third.answer) + dice.choice([-1, 1]), mean + gap
    squares = joined((value - mean) ** 2 for value in values)
    told = TWO_BELLS.format(**names, values=joined(values), m2=m2)
    return Problem(
        [joined([story, NORMAL, told], " ")],
        [
            Exercise([WHICH_MEAN.format(**names)], mean, [AVERAGE.format(n=n, total=sum(values))]),
            Exercise(
                [ITS_VARIANCE],
                v,
                [SQUARES.format(mean=mean, squares=squares, total=n * v, n=n)],
                {m: m(values) for m in (N_MINUS_ONE, mistakes.no_division)},
                follows=lambda a: sum((value - a) ** 2 for value in values) / n,
            ),
            replace(third, points=2, follows=lambda a, b: (a + m2) / 2 + odds * b / (m2 - a)),
            Exercise(
                [WHICH_CLASS.format(x=x)],
                "low" if x < third.answer else "high",
                [SIDES.format(**names)],
                options=names,
                follows=lambda c: "low" if x < c else "high",
            ),
        ],
    )


def boundary(
    told: list[Text | Table], names: dict[str, Text], m1: int, gap: int, v: Rational, odds: Rational
) -> Exercise:
    middle, shift = m1 + Rational(gap, 2), odds * v / gap
    numbers = {
        "m1": m1,
        "m2": m1 + gap,
        "gap": gap,
        "v": exact_decimal(v),
        "twice": exact_decimal(2 * v),
    }
    numbers |= {"odds": exact_decimal(odds), "middle": exact_decimal(middle)}
    return Exercise(
        statement=[*told, BOUNDARY.format(**names, **numbers)],
        answer=middle + shift,
        working=[
            EQUAL_SCORES.format(**numbers),
            Checkpoint(MIDPOINT, middle),
            LINEAR.format(**numbers),
        ],
        wrong={
            HALFWAY: middle,
            WRONG_SIDE: middle - shift,
            mistakes.half_dropped: middle + shift / 2,
            VARIANCE_SQUARED: middle + shift * v,
        },
    )


def fitted(values: list[int]) -> tuple[int, Rational, Rational]:
    """The number of values, their mean and their variance."""
    columns = {"class": ["all"] * len(values), "x": values}
    return NaiveBayes.learn(columns, "class", gaussian=["x"]).moments["x"]["all"]
