"""`kata` is your file. A test that asks for `rng` runs several times, on random numbers."""

import pytest
from sympy import Rational

from bayeskata import draw
from bayeskata.inference import several_observations

AUGUST = {"malaria": Rational(2, 5), "flu": Rational(7, 20), "other": Rational(1, 4)}
CHILLS = {"malaria": Rational(4, 5), "flu": Rational(3, 10), "other": Rational(1, 10)}
VERY_HIGH = {"malaria": Rational(7, 10), "flu": Rational(1, 5), "other": Rational(1, 20)}
POSITIVE = {"malaria": Rational(19, 20), "flu": Rational(1, 10), "other": Rational(1, 10)}
SIGNS = {"chills": CHILLS, "very high": VERY_HIGH, "test": POSITIVE}

ONLY_MALARIA = {"malaria": Rational(1), "flu": Rational(0), "other": Rational(0)}
NEVER_MALARIA = {"malaria": Rational(0), "flu": Rational(1, 2), "other": Rational(1)}

EVEN = {"a": Rational(1, 2), "b": Rational(1, 2)}
CLUE = {"a": Rational(1, 2), "b": Rational(1, 4)}


def random_case(rng):
    """A prior, three likelihoods, and the same problem as a network H -> E1, E2, E3."""
    prior = draw.distribution(rng, "abc")
    likelihoods = [draw.probabilities(rng, "cba") for _ in range(3)]
    return prior, likelihoods, several_observations(prior, likelihoods)


def test_likelihood_of_absence_of_a_positive_test(kata):
    """Under each hypothesis, the test is either positive or negative."""
    negative = {"malaria": Rational(1, 20), "flu": Rational(9, 10), "other": Rational(9, 10)}
    assert kata.likelihood_of_absence(POSITIVE) == negative


def test_likelihood_of_absence_of_certainties(kata):
    """A sign that never shows is surely absent, and one that always shows never is."""
    expected = {"malaria": 1, "flu": Rational(1, 2), "other": 0}
    assert kata.likelihood_of_absence(NEVER_MALARIA) == expected


def test_likelihood_of_absence_of_random_cases(kata, rng):
    """Under each hypothesis, finding a sign and not finding it add up to 1."""
    likelihood = {h: draw.probability(rng) for h in "abc"}
    network = several_observations(draw.distribution(rng, "abc"), [likelihood])
    absence = {h: row["no"] for (h,), row in network.tables["E1"].items()}
    assert kata.likelihood_of_absence(likelihood) == absence


def test_bicycle_by_hand_names_the_faults(kata):
    """The keys of the result are "chain", "brake" and "spoke"."""
    assert set(kata.bicycle_by_hand()) == {"chain", "brake", "spoke"}


def test_bicycle_by_hand_after_both_noises(kata):
    """The belief after the first noise is the prior for the second, and nothing is rounded."""
    prior = {"chain": Rational(1, 2), "brake": Rational(3, 10), "spoke": Rational(1, 5)}
    pedalling = {"chain": Rational(9, 10), "brake": Rational(1, 5), "spoke": Rational(3, 5)}
    braking = {"chain": Rational(1, 10), "brake": Rational(4, 5), "spoke": Rational(1, 2)}
    network = several_observations(prior, [pedalling, braking])
    assert kata.bicycle_by_hand() == network.query("H", given={"E1": "yes", "E2": "yes"})


def test_belief_history_for_fatou(kata):
    """The history starts with the prior, and each belief builds on the one before."""
    history = kata.belief_history(AUGUST, [CHILLS, VERY_HIGH, POSITIVE])
    assert [belief["malaria"] for belief in history] == [
        Rational(2, 5),
        Rational(32, 45),
        Rational(896, 985),
        Rational(8512, 8601),
    ]


def test_belief_history_of_nothing(kata):
    """With no observation, the history holds only the prior."""
    assert list(kata.belief_history(AUGUST, [])) == [AUGUST]


def test_belief_history_in_another_order(kata):
    """The order of the observations does not change the last belief."""
    history = kata.belief_history(AUGUST, [POSITIVE, CHILLS, VERY_HIGH])
    assert history[-1]["malaria"] == Rational(8512, 8601)


def test_belief_history_with_repeats(kata):
    """Each observation adds a belief, even if it comes again or teaches nothing."""
    once = {"a": Rational(2, 3), "b": Rational(1, 3)}
    twice = {"a": Rational(4, 5), "b": Rational(1, 5)}
    assert list(kata.belief_history(EVEN, [CLUE, CLUE, EVEN])) == [EVEN, once, twice, twice]


def test_belief_history_after_a_zero(kata):
    """A hypothesis that is ruled out stays in the belief, at 0, whatever comes next."""
    assert kata.belief_history(AUGUST, [NEVER_MALARIA, POSITIVE])[-1]["malaria"] == 0


def test_belief_history_of_the_impossible(kata):
    """Observations that no hypothesis can produce together raise ValueError."""
    with pytest.raises(ValueError):
        kata.belief_history(AUGUST, [ONLY_MALARIA, NEVER_MALARIA])


def test_belief_history_of_random_cases(kata, rng):
    """Each belief is the posterior given all the observations so far."""
    prior, likelihoods, network = random_case(rng)
    assert list(kata.belief_history(prior, likelihoods[:2])) == [
        prior,
        network.query("H", given={"E1": "yes"}),
        network.query("H", given={"E1": "yes", "E2": "yes"}),
    ]


def test_combined_likelihood_for_fatou(kata):
    """The result is the share of each disease's patients who show all the signs."""
    combined = {"malaria": Rational(14, 25), "flu": Rational(3, 50), "other": Rational(1, 200)}
    assert kata.combined_likelihood([CHILLS, VERY_HIGH]) == combined


def test_combined_likelihood_of_one(kata):
    """A single observation keeps its likelihood."""
    assert kata.combined_likelihood([CHILLS]) == CHILLS


def test_combined_likelihood_with_repeats(kata):
    """Every factor counts, even a 0 or a repeat, and hypotheses are matched by name."""
    backwards = dict(reversed(CHILLS.items()))
    expected = {"malaria": 0, "flu": Rational(9, 200), "other": Rational(1, 100)}
    assert kata.combined_likelihood([CHILLS, NEVER_MALARIA, backwards]) == expected


def test_combined_likelihood_of_random_cases(kata, rng):
    """Given the hypothesis, the observations are independent."""
    prior, likelihoods, network = random_case(rng)
    seen = {"E1": "yes", "E2": "yes", "E3": "yes"}
    expected = {h: network.probability(seen | {"H": h}) / prior[h] for h in prior}
    assert kata.combined_likelihood(likelihoods) == expected


def test_after_findings_with_a_negative_test(kata):
    """A sign that was looked for and not found is an observation too."""
    findings = [("chills", "yes"), ("very high", "yes"), ("test", "no")]
    assert kata.after_findings(AUGUST, SIGNS, findings)["malaria"] == Rational(448, 1249)


def test_after_findings_with_signs_left_out(kata):
    """A sign that nobody looked for changes nothing."""
    assert kata.after_findings(AUGUST, SIGNS, [("chills", "yes")])["malaria"] == Rational(32, 45)
    assert kata.after_findings(AUGUST, SIGNS, []) == AUGUST


def test_after_findings_with_a_repeated_test(kata):
    """Each run of a test counts, even when it gives the same result again."""
    prior = {"ill": Rational(1, 10), "healthy": Rational(9, 10)}
    signs = {"test": {"ill": Rational(4, 5), "healthy": Rational(3, 10)}}
    findings = [("test", found) for found in ("yes", "no", "yes", "yes", "no")]
    assert kata.after_findings(prior, signs, findings)["ill"] == Rational(2048, 13955)


def test_after_findings_that_rule_out(kata):
    """A hypothesis that a finding rules out stays in the belief, at 0."""
    expected = {"malaria": 0, "flu": Rational(7, 12), "other": Rational(5, 12)}
    assert kata.after_findings(AUGUST, {"smear": ONLY_MALARIA}, [("smear", "no")]) == expected


def test_after_findings_that_are_impossible(kata):
    """Findings that no hypothesis can produce together raise ValueError."""
    with pytest.raises(ValueError):
        kata.after_findings(AUGUST, {"smear": ONLY_MALARIA}, [("smear", "yes"), ("smear", "no")])


def test_after_findings_of_random_cases(kata, rng):
    """The result is the posterior given all the findings, in whatever order they come."""
    prior, likelihoods, network = random_case(rng)
    signs = dict(zip(["E1", "E2", "E3"], likelihoods, strict=True))
    findings = list(zip(rng.sample(list(signs), 3), ["no", "yes", "no"], strict=True))
    assert kata.after_findings(prior, signs, findings) == network.query("H", given=dict(findings))


def test_chance_of_next_for_fatou(kata):
    """Chills point to malaria, and so make a positive test more probable."""
    assert kata.chance_of_next(AUGUST, [CHILLS], POSITIVE) == Rational(317, 450)


def test_chance_of_next_after_two_signs(kata):
    """All the observations already made count, not only the last."""
    assert kata.chance_of_next(AUGUST, [CHILLS, VERY_HIGH], POSITIVE) == Rational(8601, 9850)


def test_chance_of_next_at_the_start(kata):
    """With nothing seen yet, the result is the evidence P(e)."""
    assert kata.chance_of_next(AUGUST, [], CHILLS) == Rational(9, 20)
    assert kata.chance_of_next(AUGUST, [], NEVER_MALARIA) == Rational(17, 40)
    assert kata.chance_of_next(EVEN, [], EVEN) == Rational(1, 2)


def test_chance_of_next_with_repeats(kata):
    """Each run of a test is a new observation, even if it has the same likelihood."""
    assert kata.chance_of_next(EVEN, [CLUE, CLUE], CLUE) == Rational(9, 20)


def test_chance_of_next_that_is_impossible(kata):
    """An observation that the earlier ones rule out has probability 0: it is not an error."""
    assert kata.chance_of_next(AUGUST, [ONLY_MALARIA], NEVER_MALARIA) == 0


def test_chance_of_next_of_random_cases(kata, rng):
    """The next observation follows the law of total probability, under the current belief."""
    prior, likelihoods, network = random_case(rng)
    expected = network.query("E3", given={"E1": "yes", "E2": "yes"})["yes"]
    assert kata.chance_of_next(prior, likelihoods[:2], likelihoods[2]) == expected


def test_chance_to_convince_with_one_test(kata):
    """If one positive result is enough, the answer is the probability of that result."""
    chance = kata.chance_to_convince(AUGUST, POSITIVE, "malaria", Rational(4, 5), 1)
    assert chance == Rational(11, 25)


def test_chance_to_convince_with_no_test(kata):
    """Only the prior counts before the first test, and a belief equal to the target reaches it."""
    assert kata.chance_to_convince(AUGUST, POSITIVE, "malaria", Rational(1, 2), 0) == 0
    assert kata.chance_to_convince(AUGUST, POSITIVE, "malaria", Rational(2, 5), 2) == 1


def test_chance_to_convince_with_no_try_left(kata):
    """A belief that has reached the target counts, even when no try is left."""
    assert kata.chance_to_convince(EVEN, EVEN, "a", Rational(1, 3), 0) == 1


def test_chance_to_convince_after_a_setback(kata):
    """Every series of results that reaches the target counts, up to the first time that it does."""
    network = several_observations(AUGUST, [POSITIVE] * 3)
    at_once = network.probability({"E1": "yes"})
    late = network.probability({"E1": "no", "E2": "yes", "E3": "yes"})
    chance = kata.chance_to_convince(AUGUST, POSITIVE, "malaria", Rational(3, 4), 3)
    assert chance == at_once + late
    # Yes-yes; or one of each, in either order, and then yes-yes.
    sign = {"a": Rational(2, 3), "b": Rational(1, 3)}
    assert kata.chance_to_convince(EVEN, sign, "a", Rational(4, 5), 4) == Rational(65, 162)


def test_chance_to_convince_with_a_perfect_test(kata):
    """A result of probability 0 adds nothing, and raises no error."""
    assert kata.chance_to_convince(AUGUST, ONLY_MALARIA, "malaria", Rational(1), 2) == Rational(
        2, 5
    )
    assert kata.chance_to_convince(AUGUST, ONLY_MALARIA, "flu", Rational(1, 2), 2) == Rational(3, 5)


def test_chance_to_convince_in_random_cases(kata, rng):
    """Every series of results that reaches the target counts, even if only on the last try."""
    prior = draw.distribution(rng, "ab")
    positive = draw.probabilities(rng, "ab")
    network = several_observations(prior, [positive] * 2)
    twice = dict.fromkeys(["E1", "E2"], "yes" if positive["a"] > positive["b"] else "no")
    target = network.query("H", given=twice)["a"]
    assert kata.chance_to_convince(prior, positive, "a", target, 2) == network.probability(twice)
