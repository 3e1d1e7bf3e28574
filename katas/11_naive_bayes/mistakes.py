"""Wrong computations that the tests recognise. None of them is the answer."""

from collections.abc import Callable
from decimal import Decimal
from math import exp, log, prod

from sympy import Rational

from bayeskata.course import mistake
from bayeskata.draw import weather
from bayeskata.given import normalise
from bayeskata.inference import NaiveBayes, Network, one_observation

Row = dict[str, str]
Numbers = dict[str, Rational]
Table = dict[str, Numbers]
Tables = dict[str, Table]
Words = list[str]


def _spam(prior: Rational, rates: Table, seen: dict[str, str]) -> Rational:
    belief = {"spam": prior, "legitimate": 1 - prior}
    for word, answer in seen.items():
        belief = one_observation(belief, rates[word]).query("H", given={"E": answer})
    return belief["spam"]


def _scores(prior: Numbers, tables: Tables, observed: Row) -> Numbers:
    """The engine's P(c, observations), where each feature has its observed value or has not."""
    states = {"class": tuple(prior)} | dict.fromkeys(observed, ("yes", "no"))
    rows = {
        f: {(c,): {"yes": tables[f][c][v], "no": 1 - tables[f][c][v]} for c in prior}
        for f, v in observed.items()
    }
    network = Network(states, dict.fromkeys(observed, ("class",)), {"class": {(): prior}} | rows)
    return {c: network.probability(dict.fromkeys(observed, "yes") | {"class": c}) for c in prior}


def _cells(rows: list[Row], target: str, feature: str, cell: Callable[..., Rational]) -> Table:
    """`cell(result, c)` for each class, where the engine has classified a value on its own."""
    columns = weather.by_column(rows)
    model = NaiveBayes.learn(columns, target, alpha=0)
    results = {v: model.classify({feature: v}) for v in dict.fromkeys(columns[feature])}
    return {c: {v: cell(results[v], c) for v in results} for c in model.classes}


def _learned(rows: list[Row], target: str, feature: str) -> Table:
    return _cells(rows, target, feature, lambda result, c: result.terms[feature][c].likelihood)


@mistake(
    "best_classes",
    en="This is the highest score, not the class that has it. What does the doctor announce: a "
    "number, or a disease?",
    fr="C’est le meilleur score, et non la classe qui l’obtient. Qu’annonce le médecin : un "
    "nombre, ou une maladie ?",
)
def value_for_label(scores: Numbers) -> set[Rational]:
    return {max(scores.values())}


@mistake(
    "best_classes",
    en="In a tie you keep only the first of the best classes. Is it any more probable than the "
    "others, for coming first in the dictionary?",
    fr="En cas d’égalité, vous ne gardez que la première des meilleures classes. Est-elle plus "
    "probable que les autres parce qu’elle vient en tête du dictionnaire ?",
)
def first_of_a_tie(scores: Numbers) -> set[str]:
    return {max(scores, key=scores.get)}


@mistake(
    "best_classes",
    en="You took the class whose name comes last in the alphabet. What does `max` look at in a "
    "dictionary: its keys, or its values?",
    fr="Vous prenez la classe dont le nom vient en dernier dans l’alphabet. Que regarde `max` "
    "dans un dictionnaire : ses clés, ou ses valeurs ?",
    only_if=r"max\(",
)
def highest_name(scores: Numbers) -> set[str]:
    return {max(scores)}


@mistake(
    "best_classes",
    en='Your set holds the letters of a class\'s name. What does `set("no")` give, and how do you '
    "write a set of one word?",
    fr='Votre ensemble contient les lettres du nom d’une classe. Que donne `set("no")`, et '
    "comment écrit-on un ensemble d’un seul mot ?",
)
def letters_of_the_name(scores: Numbers) -> set[str]:
    return set(*first_of_a_tie(scores))


@mistake(
    "class_scores",
    en="You multiplied the likelihoods and left the prior out. Before any observation, were the "
    "classes equally probable?",
    fr="Vous multipliez les vraisemblances sans l’a priori. Avant toute observation, les classes "
    "étaient-elles aussi probables les unes que les autres ?",
)
def prior_dropped(prior: Numbers, tables: Tables, observed: Row) -> Numbers:
    return {c: score / prior[c] for c, score in _scores(prior, tables, observed).items()}


@mistake(
    "class_scores",
    en="You added the likelihoods. Should showing two signs at once be more probable than "
    "showing one of them, or less?",
    fr="Vous additionnez les vraisemblances. Présenter deux signes à la fois doit-il être plus "
    "probable que d’en présenter un, ou moins ?",
)
def likelihoods_added(prior: Numbers, tables: Tables, observed: Row) -> Numbers:
    alone = [_scores(prior, tables, {f: v}) for f, v in observed.items()]
    return {c: sum(scores[c] for scores in alone) for c in prior}


@mistake(
    "class_scores",
    en="You multiplied the prior in once per feature. How many times does a patient catch the "
    "disease?",
    fr="Vous multipliez par l’a priori une fois par attribut. Combien de fois un patient "
    "attrape-t-il la maladie ?",
)
def prior_per_feature(prior: Numbers, tables: Tables, observed: Row) -> Numbers:
    scores = _scores(prior, tables, observed)
    extra = max(range(len(observed)))  # no answer with no feature, where versions of it differ
    return {c: scores[c] * prior[c] ** extra for c in prior}


@mistake(
    "class_scores",
    en="Only the last observed feature counts in your scores. What happens to the product so "
    "far, at each turn of your loop?",
    fr="Seul le dernier attribut observé compte dans vos scores. Que devient le produit déjà "
    "calculé, à chaque tour de votre boucle ?",
)
def last_feature_only(prior: Numbers, tables: Tables, observed: Row) -> Numbers:
    return _scores(prior, tables, dict(list(observed.items())[-1:]))


@mistake(
    "spam_probability",
    en="The absent words have no effect on your result. If most spams say “free” and this message "
    "does not, have you learned nothing?",
    fr="Les mots absents sont sans effet sur votre résultat. Si la plupart des spams disent « "
    "gratuit » et que ce message ne le dit pas, n’avez-vous rien appris ?",
    unless=r"\bin absent\b",  # a factor that both classes share cancels out too
)
def absent_words_skipped(prior: Rational, rates: Table, present: Words, absent: Words) -> Rational:
    return _spam(prior, rates, dict.fromkeys(present, "yes"))


@mistake(
    "spam_probability",
    en="You counted every word that is not in `present` as absent. Did anybody check the words "
    "that are in neither list?",
    fr="Vous comptez comme absent tout mot qui n’est pas dans `present`. Quelqu’un a-t-il "
    "cherché les mots qui ne sont dans aucune des deux listes ?",
)
def unknown_as_absent(prior: Rational, rates: Table, present: Words, absent: Words) -> Rational:
    return _spam(prior, rates, {word: "yes" if word in present else "no" for word in rates})


@mistake(
    "spam_probability",
    en="You used the same factor for an absent word as for a present one. `rates` says how often "
    "a word is there: how often is it not?",
    fr="Vous utilisez le même facteur pour un mot absent que pour un mot présent. `rates` dit "
    "avec quelle probabilité un mot est là : avec quelle probabilité n’y est-il pas ?",
)
def absent_as_present(prior: Rational, rates: Table, present: Words, absent: Words) -> Rational:
    return _spam(prior, rates, dict.fromkeys([*present, *absent], "yes"))


@mistake(
    "spam_probability",
    en="This is the score of spam, P(spam, message). Which other score must it be weighed against?",
    fr="C’est le score du spam, P(spam, message). À quel autre score faut-il le comparer ?",
)
def spam_score(prior: Rational, rates: Table, present: Words, absent: Words) -> Rational:
    tables = {w: {c: {"yes": p, "no": 1 - p} for c, p in rates[w].items()} for w in rates}
    seen = dict.fromkeys(present, "yes") | dict.fromkeys(absent, "no")
    return _scores({"spam": prior, "legitimate": 1 - prior}, tables, seen)["spam"]


@mistake(
    "spam_probability",
    en="Your result does not depend on `prior`. Before any word is read, what is the probability "
    "of each of the two classes?",
    fr="Votre résultat ne dépend pas de `prior`. Avant d’avoir lu un seul mot, quelle est la "
    "probabilité de chacune des deux classes ?",
)
def even_prior(prior: Rational, rates: Table, present: Words, absent: Words) -> Rational:
    seen = dict.fromkeys(present, "yes") | dict.fromkeys(absent, "no")
    return _spam(Rational(1, 2), rates, seen)


@mistake(
    "class_prior",
    en="These are counts, and they add up to {total}. What should a distribution add up to?",
    fr="Ce sont des effectifs, de somme {total}. Que doit valoir la somme d’une loi de "
    "probabilité ?",
)
def counts_for_shares(rows: list[Row], target: str) -> Numbers:
    classes = weather.by_column(rows)[target]
    return {c: classes.count(c) for c in classes}


@mistake(
    "class_prior",
    en="You gave every class the same prior. Do they all have the same number of rows?",
    fr="Vous donnez le même a priori à toutes les classes. Ont-elles toutes autant de lignes ?",
)
def equal_priors(rows: list[Row], target: str) -> Numbers:
    return normalise({row[target]: 1 for row in rows})


@mistake(
    "feature_table",
    en="You divided by the number of all the rows, which gives P(value, c). Once the class is "
    "given, which rows are left?",
    fr="Vous divisez par le nombre total de lignes, ce qui donne P(valeur, c). Une fois la "
    "classe connue, quelles lignes reste-t-il ?",
)
def counts_over_all_rows(rows: list[Row], target: str, feature: str) -> Table:
    return _cells(rows, target, feature, lambda result, c: result.scores[c])


@mistake(
    "feature_table",
    en="You divided by the number of rows that hold the value, which gives P(c | value). In "
    "P(value | c), which of the two is given?",
    fr="Vous divisez par le nombre de lignes qui ont la valeur, ce qui donne P(c | valeur). Dans "
    "P(valeur | c), laquelle des deux est connue ?",
)
def transposed_counts(rows: list[Row], target: str, feature: str) -> Table:
    return _cells(rows, target, feature, lambda result, c: result.posterior[c])


@mistake(
    "feature_table",
    en="Each class lists only the values seen in it. What will the classifier look up, on the "
    "day when another value turns up?",
    fr="Chaque classe ne liste que les valeurs vues chez elle. Que lira le classifieur, le jour "
    "où une autre valeur se présentera ?",
)
def zeros_left_out(rows: list[Row], target: str, feature: str) -> Table:
    table = _learned(rows, target, feature)
    return {c: {v: p for v, p in table[c].items() if p} for c in table}


@mistake(
    "feature_table",
    en="Your numbers are right, but your table reads `table[value][c]`. Which key comes first in "
    "the statement?",
    fr="Vos nombres sont justes, mais votre table se lit `table[valeur][c]`. Quelle clé vient en "
    "premier dans l’énoncé ?",
)
def keys_swapped(rows: list[Row], target: str, feature: str) -> Table:
    table = _learned(rows, target, feature)
    return {row[feature]: {c: table[c][row[feature]] for c in table} for row in rows}


@mistake(
    "classify",
    en="These are the scores, and they add up to {total}. What turns P(c, observations) into "
    "P(c | observations)?",
    fr="Ce sont les scores, de somme {total}. Comment passe-t-on de P(c, observations) à "
    "P(c | observations) ?",
)
def score_as_probability(rows: list[Row], target: str, observed: Row) -> Numbers:
    return NaiveBayes.learn(weather.by_column(rows), target, alpha=0).classify(observed).scores


@mistake(
    "classify",
    en="You treated the classes as equally probable beforehand. What else do the rows teach, "
    "besides the tables of the features?",
    fr="Vous traitez les classes comme équiprobables au départ. Qu’apprend-on d’autre dans les "
    "lignes, en plus des tables des attributs ?",
)
def prior_not_learned(rows: list[Row], target: str, observed: Row) -> Numbers:
    result = NaiveBayes.learn(weather.by_column(rows), target, alpha=0).classify(observed)
    return normalise({c: result.scores[c] / result.priors[c] for c in result.scores})


@mistake(
    "classify",
    en="You count only the rows that show all the observations together. With many features, how "
    "many such rows will there be? What does the naive assumption let you do instead?",
    fr="Vous ne comptez que les lignes qui montrent toutes les observations à la fois. Avec "
    "beaucoup d’attributs, combien en restera-t-il ? Que permet de faire l’hypothèse naïve à "
    "la place ?",
)
def whole_rows_matched(rows: list[Row], target: str, observed: Row) -> Numbers:
    alike = [row[target] for row in rows if observed.items() <= row.items()]
    return normalise({row[target]: alike.count(row[target]) for row in rows})


@mistake(
    "log_score",
    en="You added the prior itself to the logarithms of the likelihoods. Is it a different kind "
    "of factor from the others?",
    fr="Vous ajoutez l’a priori lui-même aux logarithmes des vraisemblances. Est-ce un facteur "
    "d’une autre nature que les autres ?",
)
def prior_not_logged(prior: float, likelihoods: list[float]) -> float:
    return prior + float(prod(map(Decimal, [1, *likelihoods])).ln())


@mistake(
    "log_score",
    en="You multiplied the logarithms. What does a logarithm turn a product into?",
    fr="Vous multipliez les logarithmes. En quoi un logarithme transforme-t-il un produit ?",
)
def logs_multiplied(prior: float, likelihoods: list[float]) -> float:
    return prod(map(log, [prior, *likelihoods]))


@mistake(
    "log_score",
    en="This logarithm is in base 10. Which one does `exp` undo?",
    fr="Ce logarithme est en base 10. Duquel `exp` est-elle la réciproque ?",
)
def base_ten(prior: float, likelihoods: list[float]) -> float:
    return float(prod(map(Decimal, [prior, *likelihoods])).log10())


@mistake(
    "posterior_from_logs",
    en="You normalised the logarithms, so the worst class comes out first. To what is the "
    "posterior proportional: the scores, or their logarithms?",
    fr="Vous normalisez les logarithmes, et la pire classe arrive en tête. À quoi l’a posteriori "
    "est-il proportionnel : aux scores, ou à leurs logarithmes ?",
)
def logs_normalised(log_scores: dict[str, float]) -> dict[str, float]:
    return normalise(log_scores)


@mistake(
    "posterior_from_logs",
    en="You went straight back to the scores. They do not add up to 1, and tiny ones become 0.0: "
    "what may you do to all the scores at once without changing the posterior?",
    fr="Vous revenez directement aux scores. Leur somme ne vaut pas 1, et les plus petits "
    "deviennent 0.0 : que peut-on faire à tous les scores à la fois sans changer l’a posteriori ?",
)
def back_to_scores(log_scores: dict[str, float]) -> dict[str, float]:
    return {c: exp(log_scores[c]) for c in log_scores}
