"""`kata` is your file. A test that asks for `rng` runs several times, on random numbers."""

import pytest
from sympy import Rational, Symbol, expand

from bayeskata.draw import weather
from bayeskata.inference import NaiveBayes

TENNIS = weather.days(*weather.FEATURES, "play")
OVERCAST_DAY = {"outlook": "overcast", "temperature": "cool", "humidity": "high", "windy": "yes"}
ONE = Rational(1)
# Nine days to learn from and three to judge, then alpha.
CLOSE_CALLS = [
    (
        "rain calm bike, clear strong bus, haze calm bus, clear strong walk, rain calm bike,"
        "clear calm bike, haze calm walk, clear calm walk, storm calm bike,"
        "clear calm bike, clear calm bus, rain calm bike",
        Rational(1, 2),
    ),
    (
        "storm calm walk, rain calm bike, haze calm bus, clear calm walk, rain calm bike,"
        "storm strong bus, haze calm bus, clear strong bus, rain calm walk,"
        "rain strong bus, haze calm bus, storm calm walk",
        Rational(3),
    ),
]


def trips(*pairs):
    """Rows from pairs such as "rain bus"."""
    return [dict(zip(["sky", "travel"], pair.split(), strict=True)) for pair in pairs]


def random_alpha(rng):
    """Never 1, which hides two mistakes."""
    return Rational(rng.choice([1, 3, 4, 5, 6]), 2)


def engine(rows, alpha):
    return NaiveBayes.learn(weather.by_column(rows), "travel", alpha=alpha)


def engine_table(rows, alpha):
    model = engine(rows, alpha)
    by_sky = {sky: model.classify({"sky": sky}) for sky in weather.by_column(rows)["sky"]}
    return {
        c: {sky: result.terms["sky"][c].likelihood for sky, result in by_sky.items()}
        for c in ("bike", "bus", "walk")
    }


def engine_is_right(model, row):
    day = {"sky": row["sky"], "wind": row["wind"]}
    return model.classify(day).best == [row["travel"]]


def test_smoothed_zero_count(kata):
    """A value never seen in the class gets its share of the imaginary rows."""
    assert kata.smoothed(0, 5, 3, ONE) == Rational(1, 8)


def test_smoothed_other_counts(kata):
    """Every count is smoothed, not only the zeros."""
    assert kata.smoothed(2, 9, 3, ONE) == Rational(1, 4)
    assert kata.smoothed(1, 5, 2, ONE) == Rational(2, 7)


def test_smoothed_with_alpha_zero(kata):
    """With no imaginary row, the estimate is the plain frequency."""
    assert kata.smoothed(2, 9, 3, Rational(0)) == Rational(2, 9)


def test_smoothed_as_a_formula(kata):
    """With a Symbol as alpha, the result is a formula in that symbol."""
    alpha = Symbol("alpha")
    top, bottom = kata.smoothed(0, 5, 3, alpha).as_numer_denom()
    assert expand(top * (5 + 3 * alpha) - bottom * alpha) == 0


def test_smoothed_with_no_rows(kata):
    """A class with no real row has only its imaginary ones."""
    assert kata.smoothed(0, 0, 4, ONE) == Rational(1, 4)


def test_smoothed_adds_up_to_one(kata, rng):
    """Whatever alpha is, the estimates of all the values of a feature add up to 1."""
    counts, alpha = rng.sample(range(9), rng.randint(2, 4)), random_alpha(rng)
    assert sum(kata.smoothed(count, sum(counts), len(counts), alpha) for count in counts) == 1


def test_smoothed_random_cases(kata, rng):
    """The estimate is a plain frequency, once the imaginary rows are added to the real ones."""
    counts, alpha = rng.sample(range(9), 4), rng.randint(2, 5)
    rows = [value for value in range(4) for _ in range(counts[value] + alpha)]
    result = kata.smoothed(counts[0], sum(counts), 4, Rational(alpha))
    assert result == Rational(rows.count(0), len(rows))


def test_smoothing_limits_of_a_zero_count(kata):
    """As alpha tends to 0 only the real rows count; as it grows, only the imaginary ones."""
    assert tuple(kata.smoothing_limits(0, 5, 3)) == (0, Rational(1, 3))
    assert tuple(kata.smoothing_limits(2, 9, 4)) == (Rational(2, 9), Rational(1, 4))
    assert tuple(kata.smoothing_limits(4, 4, 2)) == (1, Rational(1, 2))


def test_smoothing_limits_with_no_rows(kata):
    """With no real row at all, the estimate does not depend on alpha."""
    assert tuple(kata.smoothing_limits(0, 0, 4)) == (Rational(1, 4), Rational(1, 4))


def test_smoothing_limits_of_random_cases(kata, rng):
    """The first limit depends only on the data, the second only on the number of values."""
    count, n_values, size = sorted(rng.sample(range(1, 20), 3))
    expected = Rational(count, size), Rational(1, n_values)
    assert tuple(kata.smoothing_limits(count, size, n_values)) == expected


def test_smoothed_table_for_tennis(kata):
    """Each class lists every value of the feature, and its row adds up to 1."""
    assert kata.smoothed_table(weather.days("outlook", "play"), "play", "outlook", ONE) == {
        "yes": {"sunny": Rational(1, 4), "overcast": Rational(5, 12), "rainy": Rational(1, 3)},
        "no": {"sunny": Rational(1, 2), "overcast": Rational(1, 8), "rainy": Rational(3, 8)},
    }


def test_smoothed_table_with_alpha_zero(kata):
    """With alpha = 0 the table holds plain frequencies, zeros included."""
    table = kata.smoothed_table(weather.days("outlook", "play"), "play", "outlook", Rational(0))
    assert table["no"] == {"sunny": Rational(3, 5), "overcast": 0, "rainy": Rational(2, 5)}


def test_smoothed_table_of_rare_values(kata):
    """A value or a class that is in a single row, the first or the last, is in the table too."""
    rows = trips("haze walk", "rain bus", "clear bus", "dust bus", "rain bus", "storm bike")
    alpha = Rational(3, 2)
    assert kata.smoothed_table(rows, "travel", "sky", alpha) == engine_table(rows, alpha)


def test_smoothed_table_reads_two_columns_only(kata):
    """The class is read under `target` and the value under `feature`, even if they look alike."""
    assert kata.smoothed_table(weather.days("play", "windy", "outlook"), "play", "windy", ONE) == {
        "yes": {"yes": Rational(4, 11), "no": Rational(7, 11)},
        "no": {"yes": Rational(4, 7), "no": Rational(3, 7)},
    }


def test_smoothed_table_of_random_cases(kata, rng):
    """In each class, every value of the feature gets alpha imaginary rows."""
    rows, alpha = weather.random_days(rng, "sky", "travel"), random_alpha(rng)
    assert kata.smoothed_table(rows, "travel", "sky", alpha) == engine_table(rows, alpha)


def test_smoothed_posterior_of_an_overcast_day(kata):
    """The tables are smoothed and the prior is not; the posterior adds up to 1."""
    assert kata.smoothed_posterior(TENNIS, "play", OVERCAST_DAY, ONE) == {
        "yes": Rational(1568, 2173),
        "no": Rational(605, 2173),
    }


def test_smoothed_posterior_of_a_new_value(kata):
    """A feature whose observed value is in no row is left out, and the others still count."""
    rows = [row | {"wind": "calm"} for row in trips("rain bus", "rain bus", "clear bike")]
    for wind in ("sandstorm", "clear"):  # the second is known, but of another feature
        assert kata.smoothed_posterior(rows, "travel", {"wind": wind, "sky": "rain"}, ONE) == {
            "bus": Rational(9, 11),
            "bike": Rational(2, 11),
        }


def test_smoothed_posterior_of_the_impossible(kata):
    """If alpha is 0 and every class scores 0, the function raises ValueError."""
    rows = [
        {"sky": "clear", "wind": "calm", "travel": "bike"},
        {"sky": "storm", "wind": "strong", "travel": "bus"},
    ]
    with pytest.raises(ValueError):
        kata.smoothed_posterior(rows, "travel", {"sky": "clear", "wind": "strong"}, Rational(0))


def test_smoothed_posterior_with_another_alpha(kata):
    """Alpha need not be 1, and a value or a class may be in a single row."""
    rows, alpha = trips("haze walk", "rain bus", "clear bus", "storm bike"), Rational(3, 2)
    expected = engine(rows, alpha).classify({"sky": "storm"}).posterior
    assert kata.smoothed_posterior(rows, "travel", {"sky": "storm"}, alpha) == expected


def test_smoothed_posterior_with_alpha_zero(kata):
    """With alpha = 0, a class never seen with an observed value stays in the result, at 0."""
    rows, day = trips("clear bike", "rain bus"), {"sky": "rain"}
    assert kata.smoothed_posterior(rows, "travel", day, Rational(0)) == {"bike": 0, "bus": 1}


def test_smoothed_posterior_of_random_cases(kata, rng):
    """The posterior follows Bayes' theorem, with a counted prior and smoothed tables."""
    rows, alpha = weather.random_days(rng, "sky", "wind", "travel"), random_alpha(rng)
    day = {"wind": rng.choice(rows)["wind"], "sky": rng.choice(rows)["sky"]}
    expected = engine(rows, alpha).classify(day).posterior
    assert kata.smoothed_posterior(rows, "travel", day, alpha) == expected


def test_rows_right_on_the_training_days(kata):
    """Each row is classified from its features alone: the classifier never sees its class."""
    assert kata.rows_right(TENNIS, TENNIS, "play", ONE) == 13


def test_rows_right_in_a_tie(kata):
    """A row whose true class only ties for the first place is not right."""
    training = trips("rain bus", "rain walk", "clear bike")
    assert kata.rows_right(training, training, "travel", ONE) == 1


def test_rows_right_with_a_new_class(kata):
    """A row whose class is missing from the training rows is not right."""
    testing = trips("rain taxi", "clear bike", "clear bike")
    assert kata.rows_right(trips("rain bus", "clear bike"), testing, "travel", ONE) == 2


def test_rows_right_depends_on_alpha(kata):
    """With a large alpha, the prior outweighs a value seen once."""
    training = trips("rain bus", "clear bike", "clear bike", "clear bike")
    assert kata.rows_right(training, trips("rain bus"), "travel", Rational(1, 2)) == 1
    assert kata.rows_right(training, trips("rain bus"), "travel", Rational(5)) == 0


def test_rows_right_with_the_target_first(kata):
    """Every column but the target is observed, whatever its name and its place."""
    rows = [{"route taken": "coast", "route": "coast"}, {"route taken": "hills", "route": "river"}]
    assert kata.rows_right(rows, rows, "route taken", ONE) == 2


def test_rows_right_in_a_close_call(kata):
    """All the feature's values get imaginary rows in every class, and that can tip a decision."""
    training = trips("rain bus", "clear bike", "haze bike", "storm bike")
    assert kata.rows_right(training, trips("rain bus"), "travel", ONE) == 0
    for text, alpha in CLOSE_CALLS:
        columns = ["sky", "wind", "travel"]
        rows = [dict(zip(columns, day.split(), strict=True)) for day in text.split(",")]
        training, testing = rows[:9], rows[9:]
        expected = sum(engine_is_right(engine(training, alpha), row) for row in testing)
        assert kata.rows_right(training, testing, "travel", alpha) == expected


def test_rows_right_of_random_cases(kata, rng):
    """The classifier is learned from `training` alone, and judged on `testing` alone."""
    training, testing = (weather.random_days(rng, "sky", "wind", "travel") for _ in range(2))
    testing, alpha = testing[:2] + training[:1], random_alpha(rng)
    model = engine(training, alpha)
    expected = sum(engine_is_right(model, row) for row in testing)
    assert kata.rows_right(training, testing, "travel", alpha) == expected


def test_leave_one_out_for_tennis(kata):
    """Each row is judged by a classifier that has never seen it."""
    assert kata.leave_one_out(TENNIS, "play", ONE) == Rational(1, 2)


def test_leave_one_out_with_equal_rows(kata):
    """The result is a share of the rows. When one is left out, those equal to it stay in."""
    rows = trips("rain bus", "rain bus", "rain bus", "clear walk", "clear walk", "rain walk")
    assert kata.leave_one_out(rows, "travel", Rational(1, 2)) == Rational(5, 6)
    assert kata.leave_one_out(rows[::-1], "travel", Rational(1, 2)) == Rational(5, 6)


def test_leave_one_out_depends_on_alpha(kata):
    """With a large alpha, the prior of the other rows decides."""
    rows = trips("rain bus", "rain bus", "clear bike", "clear bike")
    assert kata.leave_one_out(rows, "travel", Rational(9)) == 0


def test_leave_one_out_in_a_tie(kata):
    """A row whose true class only ties for the first place is not right."""
    assert kata.leave_one_out(trips("rain bus", "rain bus", "rain walk"), "travel", ONE) == 0
    assert kata.leave_one_out(trips("rain bus", "rain walk", "rain walk"), "travel", ONE) == 0


def test_leave_one_out_of_random_cases(kata, rng):
    """The result is the share of the rows, not their number, that the other rows get right."""
    rainy, clear = rng.randint(2, 3), rng.randint(2, 4)
    rows = trips(*["rain bus"] * rainy, *["clear bike"] * clear, "haze walk")
    rng.shuffle(rows)
    assert kata.leave_one_out(rows, "travel", Rational(1, 10)) == 1 - Rational(1, len(rows))


def test_smoothed_frame_for_tennis(kata):
    """The frame has a row per class and a column per value, and no cell is 0."""
    import pandas as pd

    frame = kata.smoothed_frame(pd.DataFrame(TENNIS), "play", "outlook", ONE)
    assert frame.to_dict("index").get("no") == {
        "sunny": Rational(1, 2),
        "overcast": Rational(1, 8),
        "rainy": Rational(3, 8),
    }


def test_smoothed_frame_of_random_cases(kata, rng):
    """The frame has a row per class and a column per value, and its cells are smoothed."""
    import pandas as pd

    rows, alpha = weather.random_days(rng, "sky", "travel"), random_alpha(rng)
    frame = kata.smoothed_frame(pd.DataFrame(rows), "travel", "sky", alpha)
    assert frame.to_dict("index") == engine_table(rows, alpha)
