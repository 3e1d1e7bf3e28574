"""The three naive Bayes katas against scikit-learn, and their lessons against the course."""

from random import Random

import pytest
from pytest import approx
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB
from sklearn.preprocessing import OrdinalEncoder
from sympy import Rational

from bayeskata import weather
from bayeskata.handout.execute import execute
from bayeskata.handout.lesson import solved
from bayeskata.handout.notebooks import to_markdown
from bayeskata.language import speaking
from bayeskata.runner.session import run_kata
from bayeskata.runner.student import LocalStudent

TABLES = [(weather.days(), "play", weather.FEATURES, weather.MEASURES)] + [
    (weather.random_days(Random(seed)), "travel", ("sky", "wind"), ("degrees",))
    for seed in range(5)
]


def split(rows, target, features):
    return [[row[f] for f in features] for row in rows], [row[target] for row in rows]


def assert_same_posteriors(ours, model, encoded):
    for posterior, theirs in zip(ours, model.predict_proba(encoded), strict=True):
        assert [float(posterior[c]) for c in model.classes_] == approx(theirs, abs=1e-9)


@pytest.mark.parametrize("alpha", [Rational(1), Rational(1, 2), Rational(3)], ids=str)
def test_smoothing_equals_categorical_nb(alpha):
    kata = solved("laplace_smoothing")
    for rows, target, features, _ in TABLES:
        cells, classes = split(rows, target, features)
        encoded = OrdinalEncoder().fit_transform(cells)
        model = CategoricalNB(alpha=float(alpha)).fit(encoded, classes)
        days = ({f: row[f] for f in features} for row in rows)
        ours = [kata.smoothed_posterior(rows, target, day, alpha) for day in days]
        assert_same_posteriors(ours, model, encoded)


def test_bells_equal_gaussian_nb():
    kata = solved("gaussian_bayes")
    for rows, target, _, measures in TABLES:
        cells, classes = split(rows, target, measures)
        model = GaussianNB(var_smoothing=0).fit(cells, classes)
        days = ({m: row[m] for m in measures} for row in rows[:4])
        ours = [kata.gaussian_posterior(rows, target, day) for day in days]
        assert_same_posteriors(ours, model, cells[:4])


def test_absent_words_count_as_in_bernoulli_nb():
    messages = [[1, 1], [1, 0], [0, 1], [0, 0], [0, 0], [1, 0], [0, 1]]
    model = BernoulliNB(alpha=0).fit(messages, ["spam"] * 3 + ["legitimate"] * 4)
    rates = {word: {"spam": Rational(2, 3), "legitimate": Rational(1, 4)} for word in "ab"}
    ours = solved("naive_bayes").spam_probability(Rational(3, 7), rates, ["a"], ["b"])
    assert float(ours) == approx(model.predict_proba([[1, 0]])[0][1])


FIGURES = {
    "naive_bayes": "8512/8601 35/4 360/361 18/25 540/3599 147/1250 149/196 1/189 18/875 486/611",
    "laplace_smoothing": "2/189 1/8 2/9 1/4 1/5 2/7 10/847 25/5488 1568/2173 $$13$$ 9/14",
    "gaussian_bayes": "373/5 1246/25 304/9 431/5 1894/25 712/9 7514/81 "
    "0.1098 0.0766 0.1366 0.0811 0.672 0.6715 0.657 0.569 0.296",
}


@pytest.mark.parametrize("name", FIGURES)
def test_the_lesson_computes_the_figures_of_the_course(course, name):
    path = course.lesson(course.kata(name))
    for lang, notebook in execute(path, course, ("en", "fr")).items():
        with speaking(lang):
            page = to_markdown(notebook)
        for figure in FIGURES[name].split():
            written = figure.replace(".", ",") if lang == "fr" else figure
            in_tex = r"\frac{" + figure.replace("/", "}{") + "}"
            assert written in page or in_tex in page, (lang, figure)


OTHER_RIGHT_ANSWERS = {
    "naive_bayes": """
from fractions import Fraction
import sympy

def best_classes(scores):
    return [c for c in reversed(scores) if all(scores[c] >= s for s in scores.values())]

def class_prior(rows, target):
    classes = [row[target] for row in rows]
    return {c: Fraction(classes.count(c), len(rows)) for c in classes}

def log_score(prior, likelihoods):
    return sum(sympy.log(p) for p in [prior, *likelihoods])

def posterior_from_logs(logs):
    total = sum(sympy.exp(value) for value in logs.values())
    return {c: sympy.exp(logs[c]) / total for c in logs}
""",
    "laplace_smoothing": """
from sympy import Symbol, limit, oo

def smoothed(count, size, n_values, alpha):
    return count / (size + n_values * alpha) + alpha / (size + n_values * alpha)

def smoothing_limits(count, size, n_values):
    a = Symbol("a")
    return [limit(smoothed(count, size, n_values, a), a, end) for end in (0, oo)]
""",
    "gaussian_bayes": """
from sympy import Symbol, expand, solve

def normal_area(low, high, mean, variance):
    below = lambda x: (1 + erf((x - mean) / sqrt(variance) / sqrt(2))) / 2
    return below(high) - below(low)

def log_odds_curve(prior, first, second):
    x = Symbol("x", real=True)
    ratio = prior * normal_density(x, *first) / ((1 - prior) * normal_density(x, *second))
    return [expand(log(ratio)).coeff(x, n) for n in (2, 1, 0)]
""",
}


@pytest.mark.parametrize("name", OTHER_RIGHT_ANSWERS)
def test_a_right_answer_written_another_way_passes(course, name):
    kata = course.kata(name)
    source = course.solution(kata).read_bytes() + OTHER_RIGHT_ANSWERS[name].encode()
    result = run_kata(kata, LocalStudent(kata.file, source=source))
    assert [step for step in result.steps if step.status != "passed"] == []


@pytest.mark.parametrize(
    ("name", "step", "right", "wrong", "mistake"),
    [
        ("naive_bayes", "log_score", "log(prior) +", "prior +", "prior-not-logged"),
        ("naive_bayes", "spam_probability", "1 - rates", "rates", "absent-as-present"),
        ("laplace_smoothing", "smoothed_table", "len(values)", "len(sizes)", "classes-for-values"),
        (
            "laplace_smoothing",
            "leave_one_out",
            "rows[:i] + rows[i + 1 :]",
            "rows",
            "nothing-left-out",
        ),
        (
            "gaussian_bayes",
            "normal_density",
            "/ (2 * variance)",
            "/ 2 * variance",
            "brackets-missing",
        ),
        ("gaussian_bayes", "gaussian_posterior", "normalise(scores)", "scores", "not-normalised"),
        (
            "gaussian_bayes",
            "gaussian_posterior",
            "normalise(sizes)",
            "dict.fromkeys(sizes, 1)",
            "prior-dropped",
        ),
        ("gaussian_bayes", "log_odds_curve", " + log(v2 / v1)", "", "heights-ignored"),
    ],
)
def test_a_slip_in_the_solution_is_named(course, name, step, right, wrong, mistake):
    kata = course.kata(name)
    source = course.solution(kata).read_text("utf-8").replace(right, wrong)
    result = run_kata(kata, LocalStudent(kata.file, source=source.encode()), steps=[step])
    assert result.steps[0].mistake == mistake
