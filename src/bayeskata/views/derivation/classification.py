"""The working of naive Bayes: each count, each product, and the normalisation."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from sympy import Rational

from bayeskata.document import Block, Heading, Table
from bayeskata.document.formulas import probability
from bayeskata.document.spans import Math, Span, say, strung
from bayeskata.exact import beside, brief, count, decimal
from bayeskata.exact.write import exact_decimal, is_short
from bayeskata.inference import Classification
from bayeskata.inference.naive_bayes import Count, Counted, Measured
from bayeskata.language import Text
from bayeskata.views.derivation import elimination
from bayeskata.views.derivation.naming import Naming

MAX_CLASSES = 12
MAX_COLUMNS = 20
MAX_PRODUCT = 8  # terms written out in a score

PRIORS = Text("The priors", "Les probabilités a priori")
COUNT_ROWS = Text(
    "Count the rows of each class, out of {rows}.",
    "On compte les lignes de chaque classe, sur {rows}.",
)
SMOOTHED = Text(
    "The column has V = {values} values. With α = {alpha}, the likelihood is "
    "(count + α) / (rows + α × V).",
    "La colonne a V = {values} valeurs. Avec α = {alpha}, la vraisemblance vaut "
    "(effectif + α) / (lignes + α × V).",
)
UNSMOOTHED = Text(
    "With no smoothing, the likelihood is count / rows.",
    "Sans lissage, la vraisemblance vaut effectif / lignes.",
)
EMPTY_CELLS = Text(
    "Rows where this column is empty are left out.",
    "Les lignes où cette colonne est vide sont écartées.",
)
GAUSSIAN = Text(
    "The likelihood is a normal density, with the mean and the variance of the class. "
    "The variance divides by the number of rows.",
    "La vraisemblance est une densité normale, de même moyenne et de même variance que la classe. "
    "La variance se divise par le nombre de lignes.",
)
DENSITY = Math(
    "exp(−(x − μ)² / (2σ²)) / √(2πσ²)",
    r"\frac{1}{\sqrt{2\pi\sigma^2}} \exp\left(-\frac{(x-\mu)^2}{2\sigma^2}\right)",
)
SCORES = Text("The scores", "Les scores")
MULTIPLY = Text(
    "The columns are taken as independent within a class, so a score is the prior times the "
    "likelihoods.",
    "On suppose les colonnes indépendantes au sein d’une classe : un score est donc le produit de "
    "l’a priori et des vraisemblances.",
)
DIVIDE = Text(
    "The scores add up to {total}. Divide each one by that.",
    "La somme des scores vaut {total}. On divise chacun par cette somme.",
)
BEST = Text("The most probable class is {label}.", "La classe la plus probable est {label}.")
TIE = Text("It is a tie between: {label}.", "Il y a égalité entre : {label}.")
APPROXIMATE = Text(
    "These values are approximate: a Gaussian density is not a fraction.",
    "Ces valeurs sont approchées : une densité gaussienne n’est pas une fraction.",
)
SOME_CLASSES = Text(
    "Only the {shown} most probable of the {all} classes are worked out.",
    "Seules les {shown} plus probables des {all} classes sont détaillées.",
)
SOME_COLUMNS = Text(
    "Only the first {shown} of the {all} columns are worked out. The scores use them all.",
    "Seules les {shown} premières des {all} colonnes sont détaillées. Toutes entrent dans les "
    "scores.",
)
PRIOR, LIKELIHOOD = Text("prior", "a priori"), Text("likelihood", "vraisemblance")
ROWS, SCORE = Text("rows", "lignes"), Text("score")
MOMENTS = [ROWS, Text("mean μ", "moyenne μ"), Text("variance σ²"), Text("density", "densité")]


def blocks(result: Classification, name: Naming) -> Iterator[Block]:
    model = result.model
    likeliest = sorted(model.classes, key=lambda c: -result.posterior[c])[:MAX_CLASSES]
    labels = {c: name(c, model.target) for c in model.classes if c in likeliest}

    def table(header: list[Any], cells: dict[Any, list[Any]]) -> Table:
        return Table([name(model.target), *header], [[labels[c], *cells[c]] for c in labels])

    yield question(result, name)
    if len(labels) < len(model.classes):
        yield say(SOME_CLASSES, shown=len(labels), all=count(len(model.classes)))
    if len(result.terms) > MAX_COLUMNS:
        yield say(SOME_COLUMNS, shown=MAX_COLUMNS, all=count(len(result.terms)))
    yield Heading(PRIORS)
    yield say(COUNT_ROWS, rows=_rows(sum(model.classes.values())))
    yield table(
        [ROWS, PRIOR], {c: [_rows(model.classes[c]), brief(result.priors[c])] for c in labels}
    )

    for column, terms in list(result.terms.items())[:MAX_COLUMNS]:
        event = name.events({column: _observed(result)[column]})
        yield Heading(probability(event, name.words([model.target])))
        first = terms[likeliest[0]]
        if any(term.rows < model.classes[c] for c, term in terms.items()):
            yield say(EMPTY_CELLS)
        cells = {c: _cells(terms[c]) for c in labels}
        if isinstance(first, Measured):
            yield say(GAUSSIAN)
            yield DENSITY
            yield table(MOMENTS, cells)
        else:
            rule = SMOOTHED if model.alpha else UNSMOOTHED
            yield say(rule, values=first.values, alpha=brief(model.alpha))
            yield table([elimination.WORKING, LIKELIHOOD], cells)

    yield Heading(SCORES)
    yield say(MULTIPLY)
    scores = {c: [_product(result, c), _value(result.scores[c])] for c in labels}
    yield table([elimination.WORKING, SCORE], scores)
    yield Heading(elimination.NORMALISE)
    yield say(DIVIDE, total=_value(sum(result.scores.values())))
    yield from answer(result, name)


def question(result: Classification, name: Naming) -> Heading:
    return elimination.question(result.model.target, _observed(result), name)


def answer(result: Classification, name: Naming) -> Iterator[Block]:
    target = result.model.target
    if result.exact:
        yield elimination.distribution(target, result.posterior, name)
    else:
        rows = [[name(c, target), f"≈ {decimal(Fraction(p))}"] for c, p in result.posterior.items()]
        yield Table([name(target), elimination.POSTERIOR], rows)
        yield say(APPROXIMATE)
    best = [name(label, target) for label in result.best]
    yield say(BEST if len(best) == 1 else TIE, label=strung(best))


def _observed(result: Classification) -> dict[str, Any]:
    """A measurement is shown as it was read."""
    given = dict(result.given)
    for column in result.model.moments.keys() & given.keys():
        term = next(iter(result.terms[column].values()))
        assert isinstance(term, Measured)
        given[column] = str(beside(term.x, 8) if is_short(term.x) else brief(term.x)).split("= ")[
            -1
        ]
    return given


def _cells(term: Counted | Measured) -> list[object]:
    if isinstance(term, Measured):
        return [
            _rows(term.rows),
            _moment(term.mean),
            _moment(term.variance),
            _value(term.likelihood),
        ]
    seen, rows, alpha = _rows(term.count), _rows(term.rows), brief(term.alpha)
    working = f"{seen} / {rows}"
    if term.alpha:
        working = f"({seen} + {alpha}) / ({rows} + {alpha} × {term.values})"
    return [working, brief(term.likelihood)]


def _rows(n: Count) -> Text:
    return count(int(n)) if n == int(n) else exact_decimal(n)


def _moment(x: Rational) -> object:
    return brief(x) if x.q < 10**6 else f"≈ {decimal(x, 4)}"


def _product(result: Classification, label: object) -> Span:
    values = [result.priors[label], *(terms[label].likelihood for terms in result.terms.values())]
    written = [_value(value).removeprefix("≈ ") for value in values[:MAX_PRODUCT]]
    return strung(written + ["…"] * (len(values) > MAX_PRODUCT), " × ")


def _value(x: Rational | Decimal) -> str:
    if not isinstance(x, Decimal):
        return str(brief(x))
    text = f"≈ {x:.4g}" if x else "≈ 0"
    return str(Text(text, text.replace(".", ",")))
