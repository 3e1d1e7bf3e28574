"""`kata` is your file. A test that asks for `rng` runs several times, on random numbers."""

import pytest
from sympy import Rational, Symbol, cancel

from bayeskata import draw
from bayeskata.inference import one_observation

AUGUST = {"malaria": Rational(2, 5), "flu": Rational(7, 20), "other": Rational(1, 4)}
PARIS = {"malaria": Rational(1, 1000), "flu": Rational(7, 10), "other": Rational(299, 1000)}
CHILLS = {"malaria": Rational(4, 5), "flu": Rational(3, 10), "other": Rational(1, 10)}
CHILLS_BACKWARDS = dict(reversed(CHILLS.items()))

NO_MALARIA = {"malaria": Rational(0), "flu": Rational(3, 5), "other": Rational(2, 5)}
ONLY_WITH_MALARIA = {"malaria": Rational(9, 10), "flu": Rational(0), "other": Rational(0)}
EQUAL_TERMS = (
    {"a": Rational(1, 3), "b": Rational(2, 3)},
    {"b": Rational(3, 10), "a": Rational(3, 5)},
)
WITH_ZEROS = (
    {"a": Rational(0), "b": Rational(1, 4), "c": Rational(1, 4), "d": Rational(1, 2)},
    {"a": Rational(1, 2), "b": Rational(0), "c": Rational(3, 5), "d": Rational(3, 5)},
)


def random_case(rng):
    """A prior, a likelihood, and the same problem as a network for the exact engine."""
    hypotheses = ["a", "b", "c", "d"][: rng.randint(2, 4)]
    prior = draw.distribution(rng, hypotheses)
    likelihood = {h: draw.probability(rng) for h in reversed(hypotheses)}
    return prior, likelihood, one_observation(prior, likelihood)


def engine_screening(prevalence, detection, false_alarm):
    prior = {"ill": prevalence, "healthy": 1 - prevalence}
    network = one_observation(prior, {"ill": detection, "healthy": false_alarm})
    return network.query("H", given={"E": "yes"})["ill"]


def test_joint_for_fatou(kata):
    """P(h, e) is the share of all patients who have both the disease and the symptom."""
    assert kata.joint(AUGUST, CHILLS) == {
        "malaria": Rational(8, 25),
        "flu": Rational(21, 200),
        "other": Rational(1, 40),
    }


def test_joint_in_another_order(kata):
    """Hypotheses are matched by name, not by position."""
    assert kata.joint(AUGUST, CHILLS_BACKWARDS)["malaria"] == Rational(8, 25)


def test_joint_with_zeros(kata):
    """Every hypothesis has its entry, even at 0, and even if another has the same numbers."""
    assert kata.joint(*WITH_ZEROS) == {"a": 0, "b": 0, "c": Rational(3, 20), "d": Rational(3, 10)}
    assert kata.joint(NO_MALARIA, NO_MALARIA)["flu"] == Rational(9, 25)


def test_joint_of_random_cases(kata, rng):
    """P(h, e) follows the product rule, with hypotheses matched by name, not by position."""
    prior, likelihood, network = random_case(rng)
    assert kata.joint(prior, likelihood) == {
        h: network.probability({"H": h, "E": "yes"}) for h in prior
    }


def test_evidence_of_chills(kata):
    """P(e) counts the patients who have the symptom, whatever their disease."""
    assert kata.evidence(AUGUST, CHILLS) == Rational(9, 20)
    assert kata.evidence(PARIS, CHILLS) == Rational(2407, 10000)


def test_evidence_of_the_impossible(kata):
    """An observation that no possible hypothesis can produce has probability 0."""
    assert kata.evidence(NO_MALARIA, ONLY_WITH_MALARIA) == 0


def test_evidence_in_another_order(kata):
    """Hypotheses are matched by name, not by position."""
    assert kata.evidence(AUGUST, CHILLS_BACKWARDS) == Rational(9, 20)


def test_evidence_with_equal_terms(kata):
    """Two hypotheses that bring the same share both count."""
    assert kata.evidence(*EQUAL_TERMS) == Rational(2, 5)
    assert kata.evidence(dict.fromkeys(CHILLS, Rational(1, 3)), CHILLS) == Rational(2, 5)


def test_evidence_with_zeros(kata):
    """A hypothesis that is ruled out adds nothing, and the others still count."""
    assert kata.evidence(*WITH_ZEROS) == Rational(9, 20)


def test_evidence_of_random_cases(kata, rng):
    """P(e) follows the law of total probability."""
    prior, likelihood, network = random_case(rng)
    assert kata.evidence(prior, likelihood) == network.probability({"E": "yes"})


def test_posterior_for_fatou(kata):
    """P(h | e) is the share of each disease among the patients who have the symptom."""
    assert kata.posterior(AUGUST, CHILLS) == {
        "malaria": Rational(32, 45),
        "flu": Rational(7, 30),
        "other": Rational(1, 18),
    }


def test_posterior_in_paris(kata):
    """The same symptom under another prior gives another posterior."""
    assert kata.posterior(PARIS, CHILLS) == {
        "malaria": Rational(8, 2407),
        "flu": Rational(2100, 2407),
        "other": Rational(299, 2407),
    }


def test_posterior_adds_up_to_one(kata):
    """A posterior is a distribution: it adds up to 1."""
    prior = {"ill": Rational(1, 10), "healthy": Rational(9, 10)}
    likelihood = {"ill": Rational(4, 5), "healthy": Rational(3, 10)}
    assert sum(kata.posterior(prior, likelihood).values()) == 1


def test_posterior_of_a_zero_prior(kata):
    """A hypothesis whose prior is 0 stays in the result, at 0, whatever is observed."""
    assert kata.posterior(NO_MALARIA, CHILLS)["malaria"] == 0


def test_posterior_that_rules_out(kata):
    """A hypothesis that the observation rules out stays in the result, at 0."""
    assert kata.posterior(*WITH_ZEROS) == {"a": 0, "b": 0, "c": Rational(1, 3), "d": Rational(2, 3)}


def test_posterior_of_a_single_hypothesis(kata):
    """If there is only one hypothesis, it remains certain."""
    assert kata.posterior({"flu": Rational(1)}, {"flu": Rational(3, 10)}) == {"flu": 1}
    assert kata.posterior({"flu": Rational(1)}, {"flu": Rational(1)}) == {"flu": 1}


def test_posterior_of_the_impossible(kata):
    """An observation of probability 0 raises ValueError."""
    with pytest.raises(ValueError):
        kata.posterior(NO_MALARIA, ONLY_WITH_MALARIA)


def test_posterior_of_a_tie(kata):
    """Hypotheses are matched by name, and two that bring the same share end up equal."""
    assert kata.posterior(*EQUAL_TERMS) == {"a": Rational(1, 2), "b": Rational(1, 2)}


def test_posterior_of_random_cases(kata, rng):
    """P(h | e) follows Bayes' theorem, with hypotheses matched by name, not by position."""
    prior, likelihood, network = random_case(rng)
    assert kata.posterior(prior, likelihood) == network.query("H", given={"E": "yes"})


def test_screening_of_a_rare_disease(kata):
    """The result is the share of ill people among all those who test positive."""
    assert kata.screening(Rational(1, 100), Rational(99, 100), Rational(5, 100)) == Rational(1, 6)


def test_screening_with_no_false_alarm(kata):
    """If healthy people never test positive, a positive test is a proof."""
    assert kata.screening(Rational(1, 100), Rational(9, 10), Rational(0)) == 1


def test_screening_with_only_false_alarms(kata):
    """If only healthy people test positive, the result is 0: it is not an error."""
    assert kata.screening(Rational(0), Rational(9, 10), Rational(1, 20)) == 0
    assert kata.screening(Rational(1, 100), Rational(0), Rational(1, 20)) == 0


def test_screening_as_a_formula(kata):
    """With a Symbol as the prevalence, the result is a formula in that symbol."""
    p = Symbol("p")
    curve = kata.screening(p, Rational(99, 100), Rational(5, 100))
    assert cancel(curve - 99 * p / (94 * p + 5)) == 0


def test_screening_of_the_impossible(kata):
    """If nobody can test positive, the function raises ValueError."""
    with pytest.raises(ValueError):
        kata.screening(Rational(0), Rational(9, 10), Rational(0))
    with pytest.raises(ValueError):
        kata.screening(Rational(1), Rational(0), Rational(1, 20))


def test_screening_of_random_cases(kata, rng):
    """P(ill | positive) follows Bayes' theorem, with two hypotheses: ill and healthy."""
    rates = draw.fractions(rng, 3)
    assert kata.screening(*rates) == engine_screening(*rates)


def test_prevalence_needed_for_even_chances(kata):
    """At a target of 1/2, true positives and false alarms are equally many."""
    needed = kata.prevalence_needed(Rational(1, 2), Rational(99, 100), Rational(5, 100))
    assert needed == Rational(5, 104)


def test_prevalence_needed_by_a_useless_test(kata):
    """If ill and healthy people test positive equally often, the prevalence is the target."""
    assert kata.prevalence_needed(Rational(2, 3), Rational(1, 4), Rational(1, 4)) == Rational(2, 3)


def test_prevalence_needed_in_random_cases(kata, rng):
    """Screening at the prevalence that you found gives the target back."""
    prevalence, detection, false_alarm = draw.fractions(rng, 3)
    target = engine_screening(prevalence, detection, false_alarm)
    assert kata.prevalence_needed(target, detection, false_alarm) == prevalence
