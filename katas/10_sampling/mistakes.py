"""Wrong computations that the tests recognise. None of them is the answer.

Results are compared exactly, so a mistake that draws takes its numbers as `uniform_numbers` does.
"""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from math import prod
from random import Random

from sympy import Rational, S, nan

from bayeskata.course import mistake
from bayeskata.given import normalise

Event = dict[str, str]
Samples = list[Event]
Row = dict[str, Rational]
Names = dict[str, tuple[str, ...]]
Tables = dict[str, dict[tuple[str, ...], Row]]
Weighted = list[tuple[Event, Rational]]


def _misses(sample: Event, event: Event) -> int:
    return len(event.items() - sample.items())


def _counts(variable: str, samples: Samples, states: Names) -> dict[str, int]:
    return dict.fromkeys(states[variable], 0) | Counter(sample[variable] for sample in samples)


def _entry(variable: str, sample: Event, parents: Names, tables: Tables) -> Rational:
    return tables[variable][tuple(map(sample.get, parents[variable]))][sample[variable]]


def _just_past(row: Row, u: Rational) -> str:
    return boundary_on_the_left(row, u + Rational(1, 10**15))


@mistake(
    "sample_share",
    en="This is a number of samples. What turns it into a share, between 0 and 1?",
    fr="C’est un nombre d’échantillons. Comment en faire une proportion, entre 0 et 1 ?",
)
def count_for_share(samples: Samples, event: Event) -> int:
    return [_misses(sample, event) for sample in samples].count(0)


@mistake(
    "sample_share",
    en="You count a sample as soon as it agrees on one variable. Is the event “chills and a "
    "positive test”, or “chills or a positive test”?",
    fr="Vous comptez un échantillon dès qu’il s’accorde sur une variable. L’événement est-il "
    "« frissons et test positif » ou « frissons ou test positif » ?",
)
def any_for_all(samples: Samples, event: Event) -> Rational:
    return Rational(sum(_misses(sample, event) < len(event) for sample in samples), len(samples))


@mistake(
    "sample_share",
    en="A sample counts once for each variable on which it agrees. When does a sample show the "
    "event, and how many times does it then count?",
    fr="Un échantillon compte une fois par variable sur laquelle il s’accorde. Quand un "
    "échantillon montre-t-il l’événement, et combien de fois compte-t-il alors ?",
)
def each_match_counted(samples: Samples, event: Event) -> Rational:
    hits = [len(event) - _misses(sample, event) for sample in samples]
    return Rational(sum(hits), len(samples)) if event else nan  # versions of this mistake differ


@mistake(
    "sample_share",
    en="You count the samples that are equal to the event. May a sample have variables that the "
    "event does not mention?",
    fr="Vous comptez les échantillons égaux à l’événement. Un échantillon peut-il avoir des "
    "variables dont l’événement ne parle pas ?",
)
def equal_for_agrees(samples: Samples, event: Event) -> Rational:
    return Rational(samples.count(event), len(samples))


@mistake(
    "pick_state",
    en="When u is exactly on a boundary, you pick the state on its left. With u = 0, what would "
    "you pick if the first state had probability 0?",
    fr="Quand u tombe pile sur une borne, vous choisissez l’état de gauche. Avec u = 0, que "
    "choisiriez-vous si le premier état avait une probabilité nulle ?",
)
def boundary_on_the_left(distribution: Row, u: Rational) -> str:
    return list(distribution)[bisect_left(list(accumulate(distribution.values())), u)]


@mistake(
    "pick_state",
    en="You compare u with each probability alone, as if every interval began at 0. Where does "
    "the second interval begin, and where does it end?",
    fr="Vous comparez u à chaque probabilité isolément, comme si tous les intervalles partaient "
    "de 0. Où commence le deuxième intervalle, et où finit-il ?",
)
def not_cumulative(distribution: Row, u: Rational) -> str:
    return next((state for state, p in distribution.items() if u < p), list(distribution)[-1])


@mistake(
    "pick_state",
    en="You always pick the most probable state. How often should the others come out?",
    fr="Vous choisissez toujours l’état le plus probable. À quelle fréquence les autres "
    "devraient-ils sortir ?",
)
def always_the_likeliest(distribution: Row, u: Rational) -> str:
    return max(distribution, key=distribution.get)


@mistake(
    "forward_sample",
    en="You always draw from the first row of a table. Which row applies, once the parents have "
    "been drawn?",
    fr="Vous tirez toujours dans la première ligne de la table. Quelle ligne s’applique, une fois "
    "les parents tirés ?",
)
def parents_ignored(numbers: Row, parents: Names, tables: Tables) -> Event:
    return {v: _just_past(next(iter(tables[v].values())), numbers[v]) for v in parents}


@mistake(
    "forward_sample",
    en="You hand out the numbers by position, and `numbers` is in no particular order. Which "
    "number belongs to which variable?",
    fr="Vous distribuez les nombres selon leur rang, or `numbers` est dans un ordre quelconque. "
    "Quel nombre revient à quelle variable ?",
)
def numbers_by_position(numbers: Row, parents: Names, tables: Tables) -> Event:
    sample: Event = {}
    for v, u in zip(parents, numbers.values(), strict=True):
        sample[v] = _just_past(tables[v][tuple(map(sample.get, parents[v]))], u)
    return sample


@mistake(
    "rejection_estimate",
    en="You divide by all the samples, the rejected ones included, which estimates a joint "
    "probability. Among which samples are you counting?",
    fr="Vous divisez par tous les échantillons, y compris les rejetés, ce qui estime une "
    "probabilité jointe. Parmi quels échantillons comptez-vous ?",
)
def divides_by_all(variable: str, given: Event, samples: Samples, states: Names) -> Row:
    counts = {s: count_for_share(samples, given | {variable: s}) for s in states[variable]}
    return {state: Rational(n, len(samples)) for state, n in counts.items()}


@mistake(
    "rejection_estimate",
    en="You keep every sample, so you estimate the prior. What should become of a sample that "
    "contradicts the observations?",
    fr="Vous gardez tous les échantillons : vous estimez donc l’a priori. Que faire d’un "
    "échantillon qui contredit les observations ?",
)
def never_rejects(variable: str, given: Event, samples: Samples, states: Names) -> Row:
    return normalise(_counts(variable, samples, states))


@mistake(
    "rejection_estimate",
    en="You count among the samples that contradict the observations. Which side should you keep?",
    fr="Vous comptez parmi les échantillons qui contredisent les observations. Lesquels faut-il "
    "garder ?",
)
def keeps_rejected(variable: str, given: Event, samples: Samples, states: Names) -> Row:
    return normalise(_counts(variable, [s for s in samples if _misses(s, given)], states))


@mistake(
    "rejection_estimate",
    en="You keep a sample as soon as it agrees with one observation. How many of them must it "
    "agree with?",
    fr="Vous gardez un échantillon dès qu’il s’accorde avec une observation. Avec combien d’entre "
    "elles doit-il s’accorder ?",
)
def any_evidence(variable: str, given: Event, samples: Samples, states: Names) -> Row:
    kept = [sample for sample in samples if _misses(sample, given) < len(given)]
    return normalise(_counts(variable, kept, states))


@mistake(
    "rejection_estimate",
    en="A state that no kept sample shows is missing from your result. Which argument lists all "
    "the states?",
    fr="Un état qu’aucun échantillon gardé ne présente manque à votre résultat. Quel argument "
    "donne tous les états ?",
    unless=r"states\[",
)
def unseen_state_missing(variable: str, given: Event, samples: Samples, states: Names) -> Row:
    shares = divides_by_all(variable, given, samples, states)
    return normalise({state: share for state, share in shares.items() if share})


@mistake(
    "sample_weight",
    en="You multiply the entries of all the variables. Those that were drawn have already paid "
    "for their probability, by coming out more or less often: which ones have not?",
    fr="Vous multipliez les probabilités de toutes les variables. Celles qui sont tirées au sort "
    "en tiennent déjà compte, en sortant plus ou moins souvent : lesquelles ne le font pas ?",
)
def whole_joint(sample: Event, given: Event, parents: Names, tables: Tables) -> Rational:
    return prod(_entry(v, sample, parents, tables) for v in parents)


@mistake(
    "sample_weight",
    en="You add the probabilities of the observations. They must all happen together: which "
    "operation gives the probability of that?",
    fr="Vous additionnez les probabilités des observations. Elles doivent se produire toutes "
    "ensemble : quelle opération en donne la probabilité ?",
)
def likelihoods_added(sample: Event, given: Event, parents: Names, tables: Tables) -> Rational:
    return sum(_entry(v, sample, parents, tables) for v in given)


@mistake(
    "sample_weight",
    en="You multiply the entries of the variables that were drawn. The weight makes up for what "
    "was forced: which variables are those?",
    fr="Vous multipliez les probabilités des variables tirées au sort. Le poids compense ce qui a "
    "été imposé : de quelles variables s’agit-il ?",
)
def drawn_variables(sample: Event, given: Event, parents: Names, tables: Tables) -> Rational:
    return prod(_entry(v, sample, parents, tables) for v in parents if v not in given)


@mistake(
    "weighted_estimate",
    en="You count the samples and leave their weights out. Should a sample that hardly explains "
    "the observations count as much as one that explains them well?",
    fr="Vous comptez les échantillons sans tenir compte de leur poids. Celui qui explique mal les "
    "observations doit-il compter autant que celui qui les explique bien ?",
)
def weights_ignored(variable: str, weighted: Weighted, states: Names) -> Row:
    return normalise(_counts(variable, [sample for sample, _ in weighted], states))


@mistake(
    "weighted_estimate",
    en="You divide by the number of samples, so your results add up to {total}. Which total "
    "would make them add up to 1?",
    fr="Vous divisez par le nombre d’échantillons, si bien que la somme vaut {total}. Par quel "
    "total diviser pour qu’elle vaille 1 ?",
)
def divides_by_count(variable: str, weighted: Weighted, states: Names) -> Row:
    shares = dict.fromkeys(states[variable], 0)
    for sample, weight in weighted:
        shares[sample[variable]] += weight / len(weighted)
    return shares


@mistake(
    "weighted_estimate",
    en="Each state keeps only the weight of its last sample. What should happen when a state "
    "comes up again?",
    fr="Chaque état ne garde que le poids de son dernier échantillon. Que doit-il se passer quand "
    "un état ressort ?",
)
def weights_overwritten(variable: str, weighted: Weighted, states: Names) -> Row:
    last = {sample[variable]: weight for sample, weight in weighted}
    return normalise(dict.fromkeys(states[variable], 0) | last)


@mistake(
    "weighted_estimate",
    en="A state that no sample shows is missing from your result. Which argument lists all the "
    "states?",
    fr="Un état qu’aucun échantillon ne présente manque à votre résultat. Quel argument donne "
    "tous les états ?",
    unless=r"states\[",
)
def weightless_state_missing(variable: str, weighted: Weighted, states: Names) -> Row:
    shares = divides_by_count(variable, weighted, states)
    return normalise({state: share for state, share in shares.items() if share})


@mistake(
    "likelihood_weighting",
    en="Your other variables are drawn as if nothing had been observed. Which state of an "
    "observed variable do its children see?",
    fr="Vos autres variables sont tirées comme si rien n’avait été observé. Quel état d’une "
    "variable observée ses enfants voient-ils ?",
)
def observed_too_late(variable: str, given: Event, count: int, seed: int, *network: dict) -> Row:
    (parents, states, tables), rng, weighted = network, Random(seed), []
    for _ in range(count):
        numbers = {v: Rational(rng.randrange(10**12), 10**12) for v in parents}
        sample = numbers_by_position(numbers, parents, tables) | given
        weighted.append((sample, prod(_entry(v, sample, parents, tables) for v in given) * S.One))
    return normalise(divides_by_count(variable, weighted, states))
