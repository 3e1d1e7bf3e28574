"""A plain Bayes problem: the table of each observation, with the odds beside it."""

from collections.abc import Iterator

from bayeskata.document import Block, Document, Heading, Table
from bayeskata.document.formulas import equals, probability, word
from bayeskata.document.spans import Math, say
from bayeskata.exact import beside, brief, fraction
from bayeskata.exact.write import Exact, is_short
from bayeskata.inference.factor import ratio
from bayeskata.inference.updates import Update, Updates, odds
from bayeskata.language import Text
from bayeskata.views.derivation import answers
from bayeskata.views.derivation.naming import AS_THEY_ARE, Naming

OBSERVATION = Text("Observation {n}")
HYPOTHESIS, PRIOR = Text("hypothesis", "hypothèse"), Text("prior", "a priori")
LIKELIHOOD, PRODUCT = Text("likelihood", "vraisemblance"), Text("product", "produit")
POSTERIOR, ODDS = Text("posterior", "a posteriori"), Text("odds", "cote")
AFTER = Text("after {seen}", "après {seen}")
RULE = Text(
    "Multiply each prior by its likelihood. The products add up to the evidence: divide each one "
    "by it.",
    "On multiplie chaque a priori par sa vraisemblance. La somme des produits est l’évidence : on "
    "divise chacun par elle.",
)
IN_TURN = Text(
    "Each posterior is the next prior. The observations are taken as independent, given the "
    "hypothesis.",
    "Chaque a posteriori devient l’a priori suivant. On suppose les observations indépendantes "
    "sachant l’hypothèse.",
)
ODDS_FORM = Text(
    "The odds on {hypothesis} were {before}. The likelihood ratio is {ratio}, so they become "
    "{after}.",
    "La cote de {hypothesis} était de {before}. Le rapport de vraisemblance vaut {ratio} : elle "
    "devient {after}.",
)


def outcome(result: Updates) -> Document:
    """The hypothesis asked about after each observation, then every hypothesis at the end."""
    h, steps = result.hypothesis, result.steps
    turns = [(AFTER.format(seen=f"E{n}"), step.posterior[h]) for n, step in enumerate(steps, 1)]
    rows = [[when, _value(p), _odds(p)] for when, p in [(PRIOR, steps[0].prior[h]), *turns]]
    last = [[each, beside(p), _odds(p)] for each, p in steps[-1].posterior.items()]
    return Document(
        lambda: [
            Heading(_asked(result, AS_THEY_ARE), 0),
            Table([h, answers.PROBABILITY, ODDS], rows),
            Table([HYPOTHESIS, POSTERIOR, ODDS], last),
            *answers.solutions(result.answer),
        ]
    )


def working(result: Updates, name: Naming) -> Iterator[Block]:
    yield Heading(_asked(result, name), 0)
    yield from [RULE] + [IN_TURN] * bool(result.steps[1:])
    for n, step in enumerate(result.steps, 1):
        yield Heading(say(OBSERVATION, n=n))
        columns = step.prior, step.likelihood, step.product
        rows: list[list[object]] = [
            [name(h), *(brief(column[h]) for column in columns), _value(p)]
            for h, p in step.posterior.items()
        ]
        total = ["total", 1, "", brief(step.evidence), 1]
        yield Table([HYPOTHESIS, PRIOR, LIKELIHOOD, PRODUCT, POSTERIOR], [*rows, total])
        h = result.hypothesis
        if (factor := _likelihood_ratio(step, h)) is not None:
            before, after = _odds(step.prior[h]), _odds(step.posterior[h])
            yield say(
                ODDS_FORM, hypothesis=name(h), before=before, ratio=brief(factor), after=after
            )
    yield Heading(answers.RESULT)
    yield _asked(result, name) + equals(result.answer.probability)
    yield from answers.solutions(result.answer, titled=True)


def as_data(result: Updates) -> dict[str, object]:
    def written(step: Update) -> dict[str, object]:
        return {
            "evidence": fraction(step.evidence),
            "posterior": {h: fraction(p) for h, p in step.posterior.items()},
            "odds": {h: ":".join(map(_term, odds(p))) for h, p in step.posterior.items()},
        }

    steps = list(map(written, result.steps))
    about = {"hypothesis": result.hypothesis, "odds": steps[-1]["odds"], "steps": steps}
    return answers.as_data(result.answer) | about


def _asked(result: Updates, name: Naming) -> Math:
    seen = [f"E{n}" for n in range(1, len(result.steps) + 1)]
    return probability([word(name(result.hypothesis))], name.words(seen))


def _likelihood_ratio(step: Update, h: str) -> Exact | None:
    """Against all the other hypotheses together, unless that divides by 0."""
    if not (others := ratio(step.evidence - step.product[h])):
        return None
    return ratio(step.likelihood[h] * (1 - step.prior[h]), others)


def _value(p: Exact) -> Text:
    return beside(p) if is_short(p) else brief(p)


def _odds(p: Exact) -> object:
    if is_short(p):
        return " : ".join(map(_term, odds(p)))
    return Text("{ratio} : 1").format(ratio=brief(p / (1 - p)))


def _term(x: Exact) -> str:
    return f"({fraction(x)})" if " " in fraction(x) else fraction(x)
