"""Wrong computations that the tests recognise. None of them is the answer."""

from sympy import Rational

from bayeskata.course import mistake
from bayeskata.given import normalise
from bayeskata.inference import one_observation

Table = dict[str, Rational]


def _share(weight: Rational, against: Rational) -> Rational:
    return normalise({"for": weight, "against": against})["for"]


def _duel(prior: Table, likelihood: Table, h: str, rival: str) -> Rational:
    after = one_observation(prior, likelihood).query("H", {"E": "yes"})
    return after[h] / after[rival]


@mistake(
    "to_odds",
    en="These are the odds against the event. Should a likelier event get larger odds, or smaller?",
    fr="C’est la cote contre l’événement. Un événement plus probable doit-il avoir une cote plus "
    "grande, ou plus petite ?",
)
def odds_against(probability: Rational) -> Rational:
    return (1 - probability) / probability


@mistake(
    "to_odds",
    en="This formula goes from odds to a probability. Which way are you asked to go?",
    fr="Cette formule passe d’une cote à une probabilité. Dans quel sens faut-il aller ?",
)
def converted_backwards(probability: Rational) -> Rational:
    return _share(probability, 1)


@mistake(
    "to_odds",
    en="Your result is always 0. How does Python read `a / 1 - a`?",
    fr="Votre résultat vaut toujours 0. Comment Python lit-il `a / 1 - a` ?",
    only_if=r"/ 1 -",
)
def brackets_missing(probability: Rational) -> Rational:
    return Rational(0)


@mistake(
    "to_probability",
    en="This is the probability that the event does not happen. At odds of 3 to 1, how many of "
    "the 4 cases are in its favour?",
    fr="C’est la probabilité que l’événement ne se produise pas. À 3 contre 1, combien des 4 cas "
    "lui sont favorables ?",
)
def wrong_back_conversion(odds: Rational) -> Rational:
    return _share(1, odds)


@mistake(
    "to_probability",
    en="This formula goes from a probability to odds. Which way are you asked to go?",
    fr="Cette formule passe d’une probabilité à une cote. Dans quel sens faut-il aller ?",
)
def converted_again(odds: Rational) -> Rational:
    return 1 / odds_against(odds)


@mistake(
    "to_probability",
    en="Your result is twice the odds. How does Python read `a / 1 + a`?",
    fr="Votre résultat est le double de la cote. Comment Python lit-il `a / 1 + a` ?",
    only_if=r"/ 1 \+",
)
def odds_doubled(odds: Rational) -> Rational:
    return 2 * odds


@mistake(
    "likelihood_ratio",
    en="Your ratio is upside down. If the observation speaks for `h`, should the ratio be above "
    "1, or below?",
    fr="Votre rapport est à l’envers. Si l’observation plaide pour `h`, doit-il être supérieur "
    "à 1, ou inférieur ?",
)
def ratio_inverted(likelihood: Table, h: str, rival: str) -> Rational:
    return _duel(normalise(dict.fromkeys(likelihood, 1)), likelihood, rival, h)


@mistake(
    "likelihood_ratio",
    en="You compared P(e | h) with P(not e | h). The observation is settled: which two things "
    "are competing?",
    fr="Vous comparez P(e | h) à P(non e | h). L’observation est acquise : qu’est-ce qui est en "
    "concurrence ?",
)
def odds_of_the_observation(likelihood: Table, h: str, rival: str) -> Rational:
    return 1 / odds_against(likelihood[h])


@mistake(
    "posterior_odds",
    en="This is the likelihood ratio alone. What were the odds before the observation?",
    fr="C’est le rapport de vraisemblance seul. Que valait la cote avant l’observation ?",
)
def ratio_alone(prior: Table, likelihood: Table, h: str, rival: str) -> Rational:
    return _duel(normalise(dict.fromkeys(prior, 1)), likelihood, h, rival)


@mistake(
    "posterior_odds",
    en="Your prior odds set the hypothesis against all the others, but your ratio sets it against "
    "one rival. Against whom are the odds asked?",
    fr="Votre cote a priori oppose l’hypothèse à toutes les autres, mais votre rapport l’oppose à "
    "une seule rivale. Contre qui demande-t-on la cote ?",
)
def rivals_mixed(prior: Table, likelihood: Table, h: str, rival: str) -> Rational:
    return _duel(prior, likelihood, h, rival) * prior[rival] / (1 - prior[h])


@mistake(
    "posterior_odds",
    en="You multiplied the ratio by the probability of `h`. What were the odds of `h` against "
    "`rival`, before the observation?",
    fr="Vous multipliez le rapport par la probabilité de `h`. Que valait la cote de `h` contre "
    "`rival`, avant l’observation ?",
)
def prior_for_prior_odds(prior: Table, likelihood: Table, h: str, rival: str) -> Rational:
    return prior[h] * ratio_alone(prior, likelihood, h, rival)


@mistake(
    "posterior_odds",
    en="The rival's likelihood multiplies your result instead of dividing it. How does Python read "
    "`a / b * c`?",
    fr="La vraisemblance de la rivale multiplie votre résultat au lieu de le diviser. Comment "
    "Python lit-il `a / b * c` ?",
    only_if=r"(?m)/ \S+ \* \S+$",
)
def rival_multiplied(prior: Table, likelihood: Table, h: str, rival: str) -> Rational:
    return _duel(prior, likelihood, h, rival) * likelihood[rival] ** 2


@mistake(
    "ratio_against_rest",
    en="You took 1 − P(e | h) for P(e | not h). That is P(not e | h), still about the cases where "
    "h holds. Which hypotheses make up “not h”?",
    fr="Vous prenez 1 − P(e | h) pour P(e | non h). Or c’est P(non e | h), qui parle encore des "
    "cas où h est vraie. Quelles hypothèses composent « non h » ?",
)
def likelihoods_sum_to_one(prior: Table, likelihood: Table, h: str) -> Rational:
    return 1 / odds_against(likelihood[h])


@mistake(
    "ratio_against_rest",
    en="You added the other likelihoods as they are. In “not h”, how much should a rare "
    "hypothesis count, next to a common one?",
    fr="Vous additionnez telles quelles les autres vraisemblances. Dans « non h », quel poids "
    "donner à une hypothèse rare, face à une hypothèse courante ?",
)
def rest_added(prior: Table, likelihood: Table, h: str) -> Rational:
    return likelihood[h] / (sum(likelihood.values()) - likelihood[h])


@mistake(
    "ratio_against_rest",
    en="You took the plain average of the other likelihoods. Are the other hypotheses all equally "
    "probable?",
    fr="Vous faites la moyenne simple des autres vraisemblances. Les autres hypothèses sont-elles "
    "toutes aussi probables ?",
)
def rest_averaged(prior: Table, likelihood: Table, h: str) -> Rational:
    return rest_added(prior, likelihood, h) * (len(prior) - 1)


@mistake(
    "ratio_against_rest",
    en="Your denominator is P(e, not h), not P(e | not h). Do the weights that you gave to the "
    "other hypotheses add up to 1?",
    fr="Votre dénominateur est P(e, non h), et non P(e | non h). La somme des poids donnés aux "
    "autres hypothèses vaut-elle 1 ?",
)
def rest_not_normalised(prior: Table, likelihood: Table, h: str) -> Rational:
    network = one_observation(prior, likelihood | {h: Rational(0)})
    return likelihood[h] / network.probability({"E": "yes"})


@mistake(
    "update_by_ratio",
    en="These are the posterior odds, which can exceed 1. What is left to do to get a probability?",
    fr="C’est la cote a posteriori, qui peut dépasser 1. Que reste-t-il à faire pour obtenir une "
    "probabilité ?",
)
def odds_as_probability(probability: Rational, ratio: Rational) -> Rational:
    return ratio / odds_against(probability)


@mistake(
    "update_by_ratio",
    en="You multiplied the probability by the ratio, which could take it past 1. What does a "
    "likelihood ratio multiply?",
    fr="Vous multipliez la probabilité par le rapport, ce qui peut lui faire dépasser 1. Que "
    "multiplie un rapport de vraisemblance ?",
    unless=r"/",  # a denominator that comes to 1 by a slip gives the same results
)
def probability_times_ratio(probability: Rational, ratio: Rational) -> Rational:
    return probability * ratio


@mistake(
    "update_by_ratio",
    en="This is the probability times the ratio, cut off at 1. Can a single observation make you "
    "certain? What does a likelihood ratio multiply?",
    fr="C’est la probabilité multipliée par le rapport, plafonnée à 1. Une seule observation "
    "peut-elle vous rendre certain ? Que multiplie un rapport de vraisemblance ?",
)
def cut_off_at_one(probability: Rational, ratio: Rational) -> Rational:
    return min(probability * ratio, Rational(1))


@mistake(
    "update_by_ratio",
    en="You converted back at the end, but started from the prior probability as if it were odds. "
    "Is a probability of 1/2 the same as odds of 1/2?",
    fr="Vous reconvertissez bien à la fin, mais vous partez de la probabilité a priori comme "
    "d’une cote. Une probabilité de 1/2, est-ce une cote de 1/2 ?",
)
def probability_as_prior_odds(probability: Rational, ratio: Rational) -> Rational:
    return _share(probability * ratio, 1)


@mistake(
    "update_by_ratio",
    en="You added the ratio to the odds. A ratio of 1 should change nothing: which operation "
    "does that?",
    fr="Vous ajoutez le rapport à la cote. Un rapport de 1 ne doit rien changer : quelle "
    "opération a cette propriété ?",
)
def ratio_added(probability: Rational, ratio: Rational) -> Rational:
    return _share(probability + ratio * (1 - probability), 1 - probability)


@mistake(
    "distribution_from_odds",
    en="You converted each duel as if its two hypotheses were the only ones. What is left for the "
    "hypotheses outside that duel?",
    fr="Vous convertissez chaque duel comme si ses deux hypothèses étaient les seules. Que "
    "reste-t-il pour celles qui n’y figurent pas ?",
)
def duels_in_isolation(duels: dict[tuple[str, str], Rational]) -> Table:
    shares = [normalise({a: odds, b: 1}) for (a, b), odds in duels.items()]
    return {h: p for share in shares for h, p in share.items()}
