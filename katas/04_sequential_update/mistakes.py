"""Wrong computations that the tests recognise. None of them is the answer."""

from itertools import product

from sympy import Rational

from bayeskata.course import mistake
from bayeskata.given import normalise
from bayeskata.inference import several_observations

Table = dict[str, Rational]
Signs = dict[str, Table]
Findings = list[tuple[str, str]]

BICYCLE = {"chain": Rational(1, 2), "brake": Rational(3, 10), "spoke": Rational(1, 5)}
PEDALLING = {"chain": Rational(9, 10), "brake": Rational(1, 5), "spoke": Rational(3, 5)}
BRAKING = {"chain": Rational(1, 10), "brake": Rational(4, 5), "spoke": Rational(1, 2)}


def _found(results: list[str]) -> dict[str, str]:
    return {f"E{n}": result for n, result in enumerate(results, 1)}


def _after(prior: Table, likelihoods: list[Table], results: list[str] | None = None) -> Table:
    seen = _found(results or ["yes"] * len(likelihoods))
    return several_observations(prior, likelihoods).query("H", seen)


def _chance(prior: Table, likelihoods: list[Table], results: list[str] | None = None) -> Rational:
    seen = _found(results or ["yes"] * len(likelihoods))
    return several_observations(prior, likelihoods).probability(seen)


def _given(prior: Table, signs: Signs, findings: Findings) -> Table:
    return _after(prior, [signs[name] for name, _ in findings], [found for _, found in findings])


@mistake(
    "likelihood_of_absence",
    en="You took the inverse, which goes past 1. If 4 patients in 5 have chills, how many do not?",
    fr="Vous prenez l’inverse, qui dépasse 1. Si 4 patients sur 5 ont des frissons, combien n’en "
    "ont pas ?",
)
def inverse_for_complement(likelihood: Table) -> Table:
    return {h: 1 / p for h, p in likelihood.items()}


@mistake(
    "likelihood_of_absence",
    en="You normalised the result. Each of its numbers is about a different group of patients: "
    "why would they add up to 1?",
    fr="Vous avez normalisé le résultat. Chacun de ses nombres porte sur un groupe de patients "
    "différent : pourquoi leur somme vaudrait-elle 1 ?",
)
def absence_normalised(likelihood: Table) -> Table:
    return _after(normalise(dict.fromkeys(likelihood, 1)), [likelihood], ["no"])


@mistake(
    "bicycle_by_hand",
    en="This is the belief after the first noise only. What does the noise when braking add?",
    fr="C’est la croyance après le premier bruit seulement. Qu’apporte le bruit au freinage ?",
)
def first_only() -> Table:
    return _after(BICYCLE, [PEDALLING])


@mistake(
    "bicycle_by_hand",
    en="You went back to the first prior for the second noise, so the first is forgotten. What "
    "did Cheikh believe just before he braked?",
    fr="Vous repartez du premier a priori pour le second bruit : le premier est donc oublié. Que "
    "croyait Cheikh juste avant de freiner ?",
)
def last_only() -> Table:
    return _after(BICYCLE, [BRAKING])


@mistake(
    "bicycle_by_hand",
    en="These products add up to {total}, not 1. Which move is left?",
    fr="La somme de ces produits vaut {total}, et non 1. Quel geste reste-t-il à faire ?",
)
def products_only() -> Table:
    return never_normalised(BICYCLE, [PEDALLING, BRAKING])[-1]


@mistake(
    "bicycle_by_hand",
    en="You left the prior out. Before any noise, are the three faults equally common?",
    fr="Vous avez oublié l’a priori. Avant tout bruit, les trois pannes sont-elles aussi "
    "courantes ?",
)
def prior_forgotten() -> Table:
    return likelihood_normalised([PEDALLING, BRAKING])


@mistake(
    "belief_history",
    en="You start again from the first prior at each observation, so the earlier ones are "
    "forgotten. What does the doctor believe just before the second observation?",
    fr="Vous repartez du premier a priori à chaque observation : les précédentes sont oubliées. "
    "Que croit le médecin juste avant la deuxième observation ?",
)
def prior_reused(prior: Table, likelihoods: list[Table]) -> list[Table]:
    return [prior, *(_after(prior, [likelihood]) for likelihood in likelihoods)]


@mistake(
    "belief_history",
    en="Your beliefs are right, but the list starts after the first observation. What was "
    "believed before it?",
    fr="Vos croyances sont justes, mais la liste commence après la première observation. Que "
    "croyait-on avant ?",
)
def prior_left_out(prior: Table, likelihoods: list[Table]) -> list[Table]:
    return [_after(prior, likelihoods[: n + 1]) for n in range(len(likelihoods))]


@mistake(
    "belief_history",
    en="Your beliefs shrink at each observation: they are joint probabilities. What must a belief "
    "add up to?",
    fr="Vos croyances rétrécissent à chaque observation : ce sont des probabilités jointes. Que "
    "doit valoir la somme d’une croyance ?",
)
def never_normalised(prior: Table, likelihoods: list[Table]) -> list[Table]:
    network = several_observations(prior, likelihoods)
    stages = [_found(["yes"] * n) for n in range(len(likelihoods) + 1)]
    return [{h: network.probability(seen | {"H": h}) for h in prior} for seen in stages]


@mistake(
    "belief_history",
    en="Every belief after the prior is the last one. If you change a dictionary that is already "
    "in the list, what does the list show?",
    fr="Après l’a priori, toutes vos croyances sont égales à la dernière. Si vous modifiez un "
    "dictionnaire qui est déjà dans la liste, que montre la liste ?",
)
def one_dictionary(prior: Table, likelihoods: list[Table]) -> list[Table]:
    return [prior] + [_after(prior, likelihoods)] * len(likelihoods)


@mistake(
    "combined_likelihood",
    en="You added the likelihoods. Can showing all the signs be more probable than showing one?",
    fr="Vous additionnez les vraisemblances. Présenter tous les signes peut-il être plus probable "
    "que d’en présenter un ?",
)
def likelihoods_added(likelihoods: list[Table]) -> Table:
    return {h: sum(likelihood[h] for likelihood in likelihoods) for h in likelihoods[0]}


@mistake(
    "combined_likelihood",
    en="You normalised the result. Each of its numbers is about a different group of patients: "
    "why would they add up to 1?",
    fr="Vous avez normalisé le résultat. Chacun de ses nombres porte sur un groupe de patients "
    "différent : pourquoi leur somme vaudrait-elle 1 ?",
)
def likelihood_normalised(likelihoods: list[Table]) -> Table:
    return _after(normalise(dict.fromkeys(likelihoods[0], 1)), likelihoods)


@mistake(
    "combined_likelihood",
    en="The first observation counts twice. If you start from it, where should your loop begin?",
    fr="La première observation compte deux fois. Si vous partez d’elle, où votre boucle "
    "doit-elle commencer ?",
)
def first_counted_twice(likelihoods: list[Table]) -> Table:
    twice = [likelihoods[0], *likelihoods]
    return {h: _chance({h: 1}, [{h: row[h]} for row in twice]) for h in likelihoods[0]}


@mistake(
    "combined_likelihood",
    en="All your results are 0. A sum starts from 0: what does a product start from?",
    fr="Tous vos résultats sont nuls. Une somme part de 0 : de quoi part un produit ?",
    only_if=r"(?<!\[)\b0\b|\(int\)",
)
def product_from_zero(likelihoods: list[Table]) -> Table:
    return dict.fromkeys(likelihoods[0], 0)


@mistake(
    "after_findings",
    en="The signs that were not found have no effect on your result. Is a negative result equally "
    "probable under every hypothesis?",
    fr="Les signes qui n’ont pas été trouvés sont sans effet sur votre résultat. Un résultat "
    "négatif est-il aussi probable sous toutes les hypothèses ?",
)
def negative_ignored(prior: Table, signs: Signs, findings: Findings) -> Table:
    return _given(prior, signs, [(name, found) for name, found in findings if found == "yes"])


@mistake(
    "after_findings",
    en="Every finding counts as a “yes” in your result. How does your code tell a “no”, and what "
    "is the likelihood of one?",
    fr="Chaque résultat compte comme un « yes » dans votre calcul. Comment votre code reconnaît-"
    "il un « no », et quelle en est la vraisemblance ?",
)
def negative_as_positive(prior: Table, signs: Signs, findings: Findings) -> Table:
    return _given(prior, signs, [(name, "yes") for name, _ in findings])


@mistake(
    "after_findings",
    en="A result that comes twice counts only once for you, as it would in a set. Is a second run "
    "of a test not a new observation?",
    fr="Un résultat obtenu deux fois ne compte qu’une fois chez vous, comme dans un ensemble. "
    "Refaire un test, n’est-ce pas une nouvelle observation ?",
)
def duplicates_dropped(prior: Table, signs: Signs, findings: Findings) -> Table:
    return _given(prior, signs, list(dict.fromkeys(map(tuple, findings))))


@mistake(
    "after_findings",
    en="Only the last result of each sign counts for you, as it would in a dictionary. Is a "
    "second run of a test not a new observation?",
    fr="Seul le dernier résultat de chaque signe compte pour vous, comme dans un dictionnaire. "
    "Refaire un test, n’est-ce pas une nouvelle observation ?",
)
def one_result_per_sign(prior: Table, signs: Signs, findings: Findings) -> Table:
    return _given(prior, signs, list(dict(findings).items()))


@mistake(
    "after_findings",
    en="Only the last finding counts in your result. From which belief should each update start?",
    fr="Seul le dernier constat compte dans votre résultat. De quelle croyance chaque mise à jour "
    "doit-elle partir ?",
)
def earlier_findings_forgotten(prior: Table, signs: Signs, findings: Findings) -> Table:
    return _given(prior, signs, findings[-1:])


@mistake(
    "chance_of_next",
    en="This is the chance under the prior, as if the observations were independent outright. "
    "They are so only given the hypothesis: what have the first ones taught you about it?",
    fr="C’est la probabilité sous l’a priori, comme si les observations étaient indépendantes "
    "tout court. Elles ne le sont que sachant l’hypothèse : que vous ont appris les premières "
    "à son sujet ?",
)
def marginal_independence(prior: Table, seen: list[Table], coming: Table) -> Rational:
    return _chance(prior, [coming])


@mistake(
    "chance_of_next",
    en="This is the probability of all the observations together. The first ones have already "
    "happened: among which cases should you count?",
    fr="C’est la probabilité de toutes les observations ensemble. Les premières ont déjà eu "
    "lieu : parmi quels cas faut-il compter ?",
)
def whole_series(prior: Table, seen: list[Table], coming: Table) -> Rational:
    return _chance(prior, [*seen, coming])


@mistake(
    "chance_to_convince",
    en="You look at the belief only after the last test. Would a doctor who is already convinced "
    "go on testing?",
    fr="Vous ne regardez la croyance qu’après le dernier test. Un médecin déjà convaincu "
    "continuerait-il à tester ?",
)
def never_stops_early(prior: Table, test: Table, h: str, target: Rational, tries: int) -> Rational:
    tests, series = [test] * tries, map(list, product(["yes", "no"], repeat=tries))
    possible = [(results, p) for results in series if (p := _chance(prior, tests, results))]
    return sum(p for results, p in possible if _after(prior, tests, results)[h] >= target)


@mistake(
    "chance_to_convince",
    en="You follow only an unbroken run of positive results. After a negative one, is all lost?",
    fr="Vous ne suivez qu’une suite ininterrompue de résultats positifs. Après un résultat "
    "négatif, tout est-il perdu ?",
    unless=r"absence|\b1 - ",
)
def positives_only(prior: Table, test: Table, h: str, target: Rational, tries: int) -> Rational:
    runs = ([test] * n for n in range(tries + 1))
    return next((_chance(prior, run) for run in runs if _after(prior, run)[h] >= target), 0)


@mistake(
    "chance_to_convince",
    en="You weigh each result by its probability if `h` is true. Does the doctor know that it is? "
    "Which other hypotheses can give that result?",
    fr="Vous pondérez chaque résultat par sa probabilité si `h` est vraie. Le médecin sait-il "
    "qu’elle l’est ? Quelles autres hypothèses peuvent donner ce résultat ?",
)
def assumed_true(prior: Table, test: Table, h: str, target: Rational, tries: int) -> Rational:
    def convinces(results: list[str]) -> bool:
        stages = (results[:n] for n in range(tries + 1))
        return any(_after(prior, [test] * len(seen), seen)[h] >= target for seen in stages)

    series = map(list, product(["yes", "no"], repeat=tries))
    chances = ((s, _chance({h: 1}, [{h: test[h]}] * tries, s)) for s in series)
    return sum(p for results, p in chances if p and convinces(results))
