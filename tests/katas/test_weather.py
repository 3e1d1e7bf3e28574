from collections import Counter
from random import Random

from bayeskata import weather


def test_nine_days_of_tennis_and_five_without():
    assert Counter(weather.column("play")) == {"yes": 9, "no": 5}
    assert weather.column("fahrenheit", play="no", windy="yes") == [80, 65, 71]


def test_the_categories_are_the_measures_in_bins():
    for day in weather.days():
        assert (day["humidity"] == "high") == (day["humidity_percent"] > 80)
        assert day["temperature"] == ["cool", "mild", "hot"][day["fahrenheit"] // 10 - 6]


def test_changing_a_day_changes_nobody_elses():
    weather.days()[0]["play"] = "maybe"
    assert weather.days("play")[0] == {"play": "no"}


def test_random_days_keep_their_counts_apart():
    for seed in range(200):
        table = weather.by_column(weather.random_days(Random(seed)))
        assert sorted(Counter(table["travel"]).values()) == [2, 3, 4]
        assert [len(set(table[name])) for name in ("sky", "wind", "degrees")] == [4, 2, 9]
