"""Wrong computations that the tests recognise. None of them is the answer."""

from collections import Counter
from collections.abc import Callable

from sympy import Rational

from bayeskata.course import mistake
from bayeskata.draw import weather
from bayeskata.given import normalise
from bayeskata.inference import Classification, NaiveBayes

Row = dict[str, str]
Rows = list[Row]
Numbers = dict[str, Rational]
Table = dict[str, Numbers]


def _table(
    rows: Rows, target: str, feature: str, cell: Callable[[int, Counter], Rational]
) -> Table:
    """Each cell from its count and from the counts of its class."""
    seen = {r[target]: Counter(s[feature] for s in rows if s[target] == r[target]) for r in rows}
    return {c: {r[feature]: cell(seen[c][r[feature]], seen[c]) for r in rows} for c in seen}


def _classified(rows: Rows, target: str, observed: Row, alpha: Rational) -> Classification:
    columns = weather.by_column(rows)
    known = {f: v for f, v in observed.items() if f != target and v in columns[f]}
    return NaiveBayes.learn(columns, target, alpha=alpha).classify(known)


@mistake(
    "smoothed",
    en="You added alpha to the count and left the size as it was. Do your estimates for all the "
    "values still add up to 1?",
    fr="Vous ajoutez alpha à l’effectif sans changer la taille de la classe. La somme de vos "
    "estimations sur toutes les valeurs vaut-elle encore 1 ?",
)
def numerator_only(count: int, size: int, n_values: int, alpha: Rational) -> Rational:
    return (count + alpha) / size


@mistake(
    "smoothed",
    en="You added alpha to the size only once. How many values get imaginary rows?",
    fr="Vous n’ajoutez alpha qu’une fois à la taille de la classe. Combien de valeurs reçoivent "
    "des lignes fictives ?",
)
def adds_alpha_once(count: int, size: int, n_values: int, alpha: Rational) -> Rational:
    return (count + alpha) / (size + alpha)


@mistake(
    "smoothed",
    en="Your denominator grows by one row per value, whatever alpha is. How many imaginary rows "
    "does each value get?",
    fr="Votre dénominateur gagne une ligne par valeur, quel que soit alpha. Combien de lignes "
    "fictives chaque valeur reçoit-elle ?",
)
def values_without_alpha(count: int, size: int, n_values: int, alpha: Rational) -> Rational:
    return (count + alpha) / (size + n_values)


@mistake(
    "smoothed",
    en="You always add one imaginary row per value. Where does `alpha` come in?",
    fr="Vous ajoutez toujours une seule ligne fictive par valeur. Où intervient `alpha` ?",
)
def alpha_fixed_at_one(count: int, size: int, n_values: int, alpha: Rational) -> Rational:
    return Rational(count + 1, size + n_values)


@mistake(
    "smoothed",
    en="You smoothed the zeros alone. They gain some probability: where must it come from, for "
    "the total to stay at 1?",
    fr="Vous ne lissez que les zéros. Ils gagnent un peu de probabilité : où faut-il la prendre, "
    "pour que le total reste 1 ?",
)
def only_zeros_smoothed(count: int, size: int, n_values: int, alpha: Rational) -> Rational:
    return Rational(count, size) if count else alpha / (size + alpha * n_values)


@mistake(
    "smoothed",
    en="Python divides before it adds. Are your numerator and your denominator each in brackets?",
    fr="Python divise avant d’additionner. Votre numérateur et votre dénominateur sont-ils "
    "chacun entre parenthèses ?",
)
def no_brackets(count: int, size: int, n_values: int, alpha: Rational) -> Rational:
    return count + alpha / size + alpha * n_values


@mistake(
    "smoothing_limits",
    en="You found 1 at infinity. Can every value of the feature have a probability of 1? Which "
    "grows faster, the top or the bottom, and by how much?",
    fr="Vous trouvez 1 à l’infini. Toutes les valeurs de l’attribut peuvent-elles avoir une "
    "probabilité de 1 ? Du haut et du bas, lequel croît le plus vite, et de combien ?",
)
def one_at_infinity(count: int, size: int, n_values: int) -> tuple[Rational, Rational]:
    return Rational(count, size), Rational(1)


@mistake(
    "smoothing_limits",
    en="You found 0 at infinity. The denominator grows without end, but what of the numerator?",
    fr="Vous trouvez 0 à l’infini. Le dénominateur grandit sans fin, mais le numérateur ?",
)
def zero_at_infinity(count: int, size: int, n_values: int) -> tuple[Rational, Rational]:
    return Rational(count, size), Rational(0)


@mistake(
    "smoothed_table",
    en="You counted the classes where the number of values is due. In one class, what gets the "
    "imaginary rows?",
    fr="Vous comptez les classes là où il faut le nombre de valeurs. Dans une classe donnée, "
    "qu’est-ce qui reçoit les lignes fictives ?",
)
def classes_for_values(rows: Rows, target: str, feature: str, alpha: Rational) -> Table:
    added = alpha * len({row[target] for row in rows})
    return _table(rows, target, feature, lambda n, seen: (n + alpha) / (seen.total() + added))


@mistake(
    "smoothed_table",
    en="You counted only the values seen in the class. For which values was smoothing invented?",
    fr="Vous ne comptez que les valeurs vues dans la classe. Pour quelles valeurs a-t-on inventé "
    "le lissage ?",
)
def values_seen_in_class(rows: Rows, target: str, feature: str, alpha: Rational) -> Table:
    return _table(
        rows, target, feature, lambda n, seen: (n + alpha) / (seen.total() + alpha * len(seen))
    )


@mistake(
    "smoothed_table",
    en="You used the number of all the rows as the size. Once the class is given, which rows are "
    "left?",
    fr="Vous prenez pour taille le nombre total de lignes. Une fois la classe connue, quelles "
    "lignes reste-t-il ?",
)
def all_rows(rows: Rows, target: str, feature: str, alpha: Rational) -> Table:
    size = len(rows) + alpha * len({row[feature] for row in rows})
    return _table(rows, target, feature, lambda n, seen: (n + alpha) / size)


@mistake(
    "smoothed_table",
    en="Each class lists only the values seen in it, so the zeros are missing instead of "
    "smoothed. In which rows should you look for the possible values?",
    fr="Chaque classe ne liste que les valeurs qu’elle a vues : les zéros manquent au lieu "
    "d’être lissés. Dans quelles lignes faut-il chercher les valeurs possibles ?",
)
def unseen_values_missing(rows: Rows, target: str, feature: str, alpha: Rational) -> Table:
    table = values_seen_in_class(rows, target, feature, alpha)
    seen = {(row[target], row[feature]) for row in rows}
    return {c: {v: p for v, p in table[c].items() if (c, v) in seen} for c in table}


@mistake(
    "smoothed_table",
    en="You counted a value once for each row that holds it. How many different values does the "
    "feature have?",
    fr="Vous comptez une valeur autant de fois qu’elle figure dans les lignes. Combien de "
    "valeurs différentes l’attribut a-t-il ?",
)
def values_repeated(rows: Rows, target: str, feature: str, alpha: Rational) -> Table:
    added = alpha * len(rows)
    return _table(rows, target, feature, lambda n, seen: (n + alpha) / (seen.total() + added))


@mistake(
    "smoothed_posterior",
    en="You smoothed the prior too. Every class has at least one row: is there any zero to "
    "repair there?",
    fr="Vous lissez aussi l’a priori. Chaque classe a au moins une ligne : y a-t-il là un zéro à "
    "réparer ?",
)
def prior_smoothed(rows: Rows, target: str, observed: Row, alpha: Rational) -> Numbers:
    scores, sizes = (
        _classified(rows, target, observed, alpha).scores,
        weather.by_column(rows)[target],
    )
    return normalise({c: scores[c] * (1 + alpha / sizes.count(c)) for c in scores})


@mistake(
    "smoothed_posterior",
    en="Your tables are not smoothed, so a single zero count still rules out a class. Where does "
    "`alpha` come in?",
    fr="Vos tables ne sont pas lissées : un seul effectif nul suffit encore à exclure une "
    "classe. Où intervient `alpha` ?",
)
def zero_veto(rows: Rows, target: str, observed: Row, alpha: Rational) -> Numbers:
    return _classified(rows, target, observed, Rational(0)).posterior


@mistake(
    "smoothed_posterior",
    en="These are the scores, and they add up to {total}. What is the classifier's last step?",
    fr="Ce sont les scores, de somme {total}. Quelle est la dernière opération du classifieur ?",
)
def not_normalised(rows: Rows, target: str, observed: Row, alpha: Rational) -> Numbers:
    return _classified(rows, target, observed, alpha).scores


@mistake(
    "smoothed_posterior",
    en="The prior has no effect on your result. It is not smoothed, but does it not count?",
    fr="L’a priori est sans effet sur votre résultat. Il n’est pas lissé, mais ne compte-t-il pas "
    "pour autant ?",
)
def prior_dropped(rows: Rows, target: str, observed: Row, alpha: Rational) -> Numbers:
    scores, sizes = (
        _classified(rows, target, observed, alpha).scores,
        weather.by_column(rows)[target],
    )
    return normalise({c: scores[c] / sizes.count(c) for c in scores})


@mistake(
    "rows_right",
    en="You counted a tie for the first place as a success. If the classifier hesitates between "
    "two classes, has it found the right one?",
    fr="Vous comptez une première place ex æquo comme un succès. Si le classifieur hésite entre "
    "deux classes, a-t-il trouvé la bonne ?",
)
def tie_is_right(training: Rows, testing: Rows, target: str, alpha: Rational) -> int:
    return sum(row[target] in _classified(training, target, row, alpha).best for row in testing)


@mistake(
    "rows_right",
    en="You count a row as right only if its class gets more than half. With three classes, can "
    "the most probable one not have less?",
    fr="Vous ne comptez une ligne comme juste que si sa classe dépasse un demi. Avec trois "
    "classes, la plus probable ne peut-elle pas avoir moins ?",
    only_if=r"1, 2|1 / 2|0\.5|Half|2 \*|\* 2",
)
def above_one_half(training: Rows, testing: Rows, target: str, alpha: Rational) -> int:
    beliefs = ((row, _classified(training, target, row, alpha).posterior) for row in testing)
    return sum(bool(2 * belief.get(row[target], 0) > 1) for row, belief in beliefs)


@mistake(
    "rows_right",
    en="In a tie you pick one of the best classes, and are sometimes lucky. What does the "
    "statement say of a tie?",
    fr="En cas d’égalité, vous choisissez l’une des meilleures classes, et la chance vous "
    "sourit parfois. Que dit l’énoncé d’une égalité ?",
)
def tie_goes_to_the_first(training: Rows, testing: Rows, target: str, alpha: Rational) -> int:
    classes = weather.by_column(training)[target]
    bests = (_classified(training, target, row, alpha).best for row in testing)
    guesses = (min(best, key=classes.index) for best in bests)
    return sum(guess == row[target] for guess, row in zip(guesses, testing, strict=True))


@mistake(
    "rows_right",
    en="Your classifier observes the whole row, its class included. Which column must it not see?",
    fr="Votre classifieur observe toute la ligne, y compris sa classe. Quelle colonne ne doit-il "
    "pas voir ?",
    unless=r"[!=]= target|pop\(|del ",
)
def class_observed(training: Rows, testing: Rows, target: str, alpha: Rational) -> int:
    known, asked = ([row | {"seen": row[target]} for row in rows] for rows in (training, testing))
    return tie_goes_to_the_first(known, asked, target, alpha)


@mistake(
    "leave_one_out",
    en="Each row is still among the training rows when you classify it. Is it a fair exam, if "
    "the answers were in the lesson?",
    fr="Chaque ligne fait encore partie de l’apprentissage quand vous la classez. L’examen "
    "est-il honnête, si le corrigé était dans le cours ?",
)
def nothing_left_out(rows: Rows, target: str, alpha: Rational) -> Rational:
    right = (_classified(rows, target, row, alpha).best == [row[target]] for row in rows)
    return Rational(sum(right), len(rows))


@mistake(
    "leave_one_out",
    en="You left out every row equal to the one being tested. Two days may look alike and still "
    "be two days: what else tells rows apart, besides their values?",
    fr="Vous retirez toutes les lignes égales à la ligne testée. Deux jours peuvent se ressembler "
    "et rester deux jours : qu’est-ce qui distingue des lignes, à part leurs valeurs ?",
    only_if=r"[!=]=",
)
def equal_rows_left_out(rows: Rows, target: str, alpha: Rational) -> Rational:
    results = ((r, _classified([s for s in rows if s != r], target, r, alpha)) for r in rows)
    return Rational(sum(result.best == [r[target]] for r, result in results), len(rows))
