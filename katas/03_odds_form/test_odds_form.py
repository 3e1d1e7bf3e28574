"""`kata` is your file. A test that asks for `rng` runs several times, on random numbers."""

from itertools import pairwise

import pytest
from sympy import Rational

from bayeskata import draw
from bayeskata.inference import one_observation

AUGUST = {"malaria": Rational(2, 5), "flu": Rational(7, 20), "other": Rational(1, 4)}
CHILLS = {"malaria": Rational(4, 5), "flu": Rational(3, 10), "other": Rational(1, 10)}

NO_MALARIA = {"malaria": Rational(0), "flu": Rational(3, 5), "other": Rational(2, 5)}
SURELY_MALARIA = {"malaria": Rational(1), "flu": Rational(0), "other": Rational(0)}
ONLY_WITH_MALARIA = {"malaria": Rational(9, 10), "flu": Rational(0), "other": Rational(0)}


def random_case(rng):
    """A prior, a likelihood, and the posterior that the exact engine finds for them."""
    prior = draw.distribution(rng, "abcd")
    likelihood = draw.probabilities(rng, "dcba")
    return prior, likelihood, one_observation(prior, likelihood).query("H", given={"E": "yes"})


def test_to_odds_of_malaria(kata):
    """Odds compare the cases for an event with the cases against it."""
    assert kata.to_odds(Rational(2, 5)) == Rational(2, 3)
    assert kata.to_odds(Rational(32, 45)) == Rational(32, 13)


def test_to_odds_of_the_impossible(kata):
    """An impossible event has no case in its favour."""
    assert kata.to_odds(Rational(0)) == 0


def test_to_odds_of_the_certain(kata):
    """A probability of 1 raises ValueError."""
    with pytest.raises(ValueError):
        kata.to_odds(Rational(1))


def test_to_odds_of_random_cases(kata, rng):
    """With w ways to win and l ways to lose, all equally probable, the odds are w to l."""
    win, lose = rng.sample(range(1, 50), 2)
    assert kata.to_odds(Rational(win, win + lose)) == Rational(win, lose)


def test_to_probability_of_malaria(kata):
    """A probability compares the cases for an event with all the cases."""
    assert kata.to_probability(Rational(32, 13)) == Rational(32, 45)


def test_to_probability_of_landmarks(kata):
    """Odds of 0 mean impossible, and odds of 1 mean as likely as not."""
    assert kata.to_probability(Rational(0)) == 0
    assert kata.to_probability(Rational(1)) == Rational(1, 2)


def test_to_probability_of_random_cases(kata, rng):
    """Odds of w to l mean w ways to win for every l ways to lose."""
    win, lose = rng.sample(range(1, 50), 2)
    assert kata.to_probability(Rational(win, lose)) == Rational(win, win + lose)


def test_likelihood_ratio_of_chills(kata):
    """The ratio is above 1 when the observation is more probable under h than under its rival."""
    assert kata.likelihood_ratio(CHILLS, "malaria", "flu") == Rational(8, 3)
    assert kata.likelihood_ratio(CHILLS, "other", "flu") == Rational(1, 3)


def test_likelihood_ratio_that_rules_out(kata):
    """An observation that is impossible under h has a ratio of 0."""
    assert kata.likelihood_ratio(ONLY_WITH_MALARIA, "flu", "malaria") == 0


def test_likelihood_ratio_with_no_rival(kata):
    """An observation that is impossible under the rival raises ValueError."""
    with pytest.raises(ValueError):
        kata.likelihood_ratio(ONLY_WITH_MALARIA, "malaria", "flu")
    with pytest.raises(ValueError):
        kata.likelihood_ratio(ONLY_WITH_MALARIA, "other", "flu")


def test_likelihood_ratio_of_random_cases(kata, rng):
    """The ratio is what the observation multiplies the odds by, whatever the prior."""
    prior, likelihood, after = random_case(rng)
    growth = (after["c"] / after["b"]) / (prior["c"] / prior["b"])
    assert kata.likelihood_ratio(likelihood, "c", "b") == growth


def test_posterior_odds_for_fatou(kata):
    """The odds count the patients with chills who have h, for each one who has the rival."""
    assert kata.posterior_odds(AUGUST, CHILLS, "malaria", "flu") == Rational(64, 21)


def test_posterior_odds_of_a_zero_prior(kata):
    """No ratio can lift odds of 0."""
    assert kata.posterior_odds(NO_MALARIA, CHILLS, "malaria", "flu") == 0


def test_posterior_odds_that_rule_out(kata):
    """An observation that is impossible under h brings its odds to 0."""
    assert kata.posterior_odds(AUGUST, ONLY_WITH_MALARIA, "flu", "malaria") == 0


def test_posterior_odds_with_no_rival(kata):
    """A rival that is ruled out, by its prior or by the observation, raises ValueError."""
    with pytest.raises(ValueError):
        kata.posterior_odds(NO_MALARIA, CHILLS, "flu", "malaria")
    with pytest.raises(ValueError):
        kata.posterior_odds(AUGUST, ONLY_WITH_MALARIA, "malaria", "flu")
    with pytest.raises(ValueError):
        kata.posterior_odds(SURELY_MALARIA, CHILLS, "other", "flu")
    with pytest.raises(ValueError):
        kata.posterior_odds(AUGUST, ONLY_WITH_MALARIA, "other", "flu")


def test_posterior_odds_of_random_cases(kata, rng):
    """The odds agree with the two posterior probabilities that Bayes' theorem gives."""
    prior, likelihood, after = random_case(rng)
    h, rival = rng.sample("abcd", 2)
    assert kata.posterior_odds(prior, likelihood, h, rival) == after[h] / after[rival]


def test_ratio_against_rest_for_fatou(kata):
    """P(e | not h) is the share who show the symptom among all the patients who do not have h."""
    assert kata.ratio_against_rest(AUGUST, CHILLS, "malaria") == Rational(48, 13)


def test_ratio_against_rest_of_any_hypothesis(kata):
    """The rest is every other hypothesis, whatever its name and wherever it stands."""
    prior = {"flu": Rational(1, 2), "bird flu": Rational(1, 6), "cold": Rational(1, 3)}
    likelihood = {"cold": Rational(1, 10), "bird flu": Rational(9, 10), "flu": Rational(3, 5)}
    assert kata.ratio_against_rest(prior, likelihood, "bird flu") == Rational(9, 4)
    assert kata.ratio_against_rest(prior, likelihood, "cold") == Rational(4, 27)


def test_ratio_against_rest_with_equal_numbers(kata):
    """The rest includes a hypothesis with the same numbers as h, or with a likelihood of 0."""
    prior = dict.fromkeys("abcd", Rational(1, 4))
    likelihood = dict.fromkeys("abcd", Rational(3, 5)) | {"a": Rational(0)}
    assert kata.ratio_against_rest(prior, likelihood, "b") == Rational(3, 2)
    assert kata.ratio_against_rest(prior, likelihood, "a") == 0
    prior = {"a": Rational(1, 4), "b": Rational(1, 2), "c": Rational(1, 4)}
    assert kata.ratio_against_rest(prior, {h: likelihood[h] for h in prior}, "c") == Rational(3, 2)


def test_ratio_against_rest_of_a_zero_prior(kata):
    """The ratio exists even if the prior of h is 0."""
    assert kata.ratio_against_rest(NO_MALARIA, CHILLS, "malaria") == Rational(40, 11)


def test_ratio_against_rest_with_no_rival(kata):
    """If every other hypothesis is ruled out, the function raises ValueError."""
    with pytest.raises(ValueError):
        kata.ratio_against_rest(SURELY_MALARIA, CHILLS, "malaria")
    with pytest.raises(ValueError):
        kata.ratio_against_rest(AUGUST, ONLY_WITH_MALARIA, "malaria")
    with pytest.raises(ValueError):
        kata.ratio_against_rest(NO_MALARIA, ONLY_WITH_MALARIA, "flu")


def test_ratio_against_rest_of_random_cases(kata, rng):
    """The ratio turns the prior odds of h against "not h" into its posterior odds."""
    prior, likelihood, after = random_case(rng)
    h = rng.choice("abcd")
    growth = (after[h] / (1 - after[h])) / (prior[h] / (1 - prior[h]))
    assert kata.ratio_against_rest(prior, likelihood, h) == growth


def test_update_by_ratio_for_fatou(kata):
    """The odds form gives the same posterior probability as Bayes' theorem."""
    assert kata.update_by_ratio(Rational(2, 5), Rational(48, 13)) == Rational(32, 45)


def test_update_by_ratio_of_one(kata):
    """A ratio of 1 changes nothing."""
    assert kata.update_by_ratio(Rational(1, 10), Rational(1)) == Rational(1, 10)


def test_update_by_ratio_of_zeros(kata):
    """A prior of 0 never recovers, and a ratio of 0 rules the hypothesis out."""
    assert kata.update_by_ratio(Rational(0), Rational(1000)) == 0
    assert kata.update_by_ratio(Rational(9, 10), Rational(0)) == 0


def test_update_by_ratio_of_random_cases(kata, rng):
    """The result is the probability that Bayes' theorem gives for likelihoods in this ratio."""
    p, detection, false_alarm = draw.fractions(rng, 3)
    network = one_observation({"h": p, "not h": 1 - p}, {"h": detection, "not h": false_alarm})
    expected = network.query("H", given={"E": "yes"})["h"]
    assert kata.update_by_ratio(p, detection / false_alarm) == expected


def test_distribution_from_odds_for_fatou(kata):
    """The probabilities respect every duel, and add up to 1."""
    duels = {("malaria", "flu"): Rational(64, 21), ("other", "flu"): Rational(5, 21)}
    assert kata.distribution_from_odds(duels) == {
        "malaria": Rational(32, 45),
        "flu": Rational(7, 30),
        "other": Rational(1, 18),
    }


def test_distribution_from_odds_of_one_duel(kata):
    """With only two hypotheses, one duel settles both probabilities."""
    duels = {("ill", "healthy"): Rational(2, 3)}
    assert kata.distribution_from_odds(duels) == {"ill": Rational(2, 5), "healthy": Rational(3, 5)}


def test_distribution_from_odds_with_a_spare_duel(kata):
    """A duel that follows from the others changes nothing."""
    duels = {("a", "b"): Rational(2), ("b", "c"): Rational(3), ("a", "c"): Rational(6)}
    expected = {"a": Rational(6, 10), "b": Rational(3, 10), "c": Rational(1, 10)}
    assert kata.distribution_from_odds(duels) == expected


def test_distribution_from_odds_that_are_even(kata):
    """Odds of 1 link two hypotheses like any others, and make them equally probable."""
    duels = {("a", "b"): Rational(1), ("c", "b"): Rational(2), ("c", "d"): Rational(2)}
    expected = dict.fromkeys("abd", Rational(1, 5)) | {"c": Rational(2, 5)}
    assert kata.distribution_from_odds(duels) == expected


def test_distribution_from_odds_of_a_long_chain(kata):
    """A duel may be of no use until others, listed after it, have been used."""
    truth = {h: Rational(n, 28) for h, n in zip("abcdef", (2, 7, 1, 5, 9, 4), strict=True)}
    for chain in ("ab ef ed cd cb", "ef ab cb dc de", "dc ab fe bc ed", "fe ed dc cb ba"):
        duels = {(a, b): truth[a] / truth[b] for a, b in chain.split()}
        assert kata.distribution_from_odds(duels) == truth


def test_distribution_from_odds_of_separate_groups(kata):
    """Two groups of hypotheses with no duel between them raise ValueError."""
    with pytest.raises(ValueError):
        kata.distribution_from_odds({("a", "b"): Rational(2), ("c", "d"): Rational(3)})
    duels = {("a", "b"): Rational(2), ("b", "a"): Rational(1, 2), ("c", "d"): Rational(3)}
    with pytest.raises(ValueError):
        kata.distribution_from_odds(duels)


def test_distribution_from_odds_of_a_shuffled_chain(kata, rng):
    """Duels link hypotheses by way of others, in any order and either way round."""
    truth = draw.distribution(rng, rng.sample("abcdef", 6))
    chain = [rng.sample(pair, 2) for pair in pairwise(truth)]
    duels = {(a, b): truth[a] / truth[b] for a, b in (chain[n] for n in (0, 4, 3, 2, 1))}
    assert kata.distribution_from_odds(duels) == truth
