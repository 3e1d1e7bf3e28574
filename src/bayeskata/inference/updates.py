"""A plain Bayes problem: a prior, updated by one observation after another."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bayeskata.exact.write import Exact
from bayeskata.inference.answers import Answer, Question, answer
from bayeskata.inference.events import Event, Is
from bayeskata.inference.examples import several_observations
from bayeskata.inference.factor import ratio
from bayeskata.inference.limits import Limit
from bayeskata.inference.model import Impossible
from bayeskata.inference.names import listing
from bayeskata.language import Text

OBSERVATIONS = Limit(100, Text("observations"))
HYPOTHESES = Limit(100, Text("hypotheses", "hypothèses"))

IMPOSSIBLE = Text(
    "Observation {n} is impossible: its likelihood is 0 under each hypothesis that is left.",
    "L’observation {n} est impossible : sa vraisemblance est nulle sous chaque hypothèse restante.",
)

ByHypothesis = Mapping[str, Exact]


class Update(NamedTuple):
    prior: ByHypothesis
    likelihood: ByHypothesis
    product: ByHypothesis
    evidence: Exact
    posterior: ByHypothesis


class Updates(NamedTuple):
    """Each step, and the `answer` about one hypothesis as a question on the network H → E1, E2…"""

    hypothesis: str
    steps: list[Update]
    answer: Answer


def update(
    prior: ByHypothesis,
    likelihoods: Sequence[ByHypothesis],
    hypothesis: str,
    target: Fraction | None = None,
) -> Updates:
    """The observations are independent given the hypothesis."""
    OBSERVATIONS.check(len(likelihoods))
    HYPOTHESES.check(len(prior))
    network = several_observations(prior, likelihoods)
    seen = tuple(Is(name, "yes") for name in list(network.states)[1:])
    network.chance(dict(seen))  # refuses a problem that is too large, before the steps
    steps = []
    for n, likelihood in enumerate(likelihoods, 1):
        product = {h: ratio(p * likelihood[h]) for h, p in prior.items()}
        if not (evidence := ratio(sum(product.values()))):
            raise Impossible(IMPOSSIBLE.format(n=n))
        posterior = {h: ratio(p, evidence) for h, p in product.items()}
        steps.append(Update(prior, likelihood, product, evidence, posterior))
        prior = posterior
    question = Question(("H",), Is("H", hypothesis), seen, target=target)
    return Updates(hypothesis, steps, answer(network, question))


def in_plain_words(events: Sequence[Event]) -> Text:
    """As the tables name them: ill for H = ill, and E1 for E1 = yes."""
    seen = (event for event in events if isinstance(event, Is))
    return Text(listing(each.state if each.variable == "H" else each.variable for each in seen))


def odds(p: Exact) -> tuple[Exact, Exact]:
    """For and against, with no common factor: 1/6 is 1 to 5."""
    top, bottom = p.as_integer_ratio() if isinstance(p, Fraction) else p.as_numer_denom()
    return ratio(top), ratio(bottom - top)
