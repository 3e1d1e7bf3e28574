"""Fourteen days of weather, and whether tennis was played.

From J. R. Quinlan, "Induction of Decision Trees" (1986), with the numeric temperature and
humidity of the version shipped with Weka.
"""

from random import Random
from typing import Any

FEATURES = ("outlook", "temperature", "humidity", "windy")
MEASURES = ("fahrenheit", "humidity_percent")
COLUMNS = (*FEATURES, "play", *MEASURES)

_DAYS = (
    ("sunny", "hot", "high", "no", "no", 85, 85),
    ("sunny", "hot", "high", "yes", "no", 80, 90),
    ("overcast", "hot", "high", "no", "yes", 83, 86),
    ("rainy", "mild", "high", "no", "yes", 70, 96),
    ("rainy", "cool", "normal", "no", "yes", 68, 80),
    ("rainy", "cool", "normal", "yes", "no", 65, 70),
    ("overcast", "cool", "normal", "yes", "yes", 64, 65),
    ("sunny", "mild", "high", "no", "no", 72, 95),
    ("sunny", "cool", "normal", "no", "yes", 69, 70),
    ("rainy", "mild", "normal", "no", "yes", 75, 80),
    ("sunny", "mild", "normal", "yes", "yes", 75, 70),
    ("overcast", "mild", "high", "yes", "yes", 72, 90),
    ("overcast", "hot", "normal", "no", "yes", 81, 75),
    ("rainy", "mild", "high", "yes", "no", 71, 91),
)


def days(*columns: str) -> list[dict[str, Any]]:
    """One dictionary per day, holding these columns, or all of them."""
    rows = (dict(zip(COLUMNS, day, strict=True)) for day in _DAYS)
    return [{name: row[name] for name in columns or COLUMNS} for row in rows]


def column(name: str, **where: str) -> list[Any]:
    """One column, on the days that match: `column("fahrenheit", play="yes")`."""
    return [day[name] for day in days() if where.items() <= day.items()]


def random_days(rng: Random, *columns: str) -> list[dict[str, Any]]:
    """Nine made-up days: `sky`, `wind`, `degrees`, and the class, `travel`.

    The three classes differ in size, and `sky` has four values and `wind` two, so that no count
    can be taken for another. No temperature comes twice.
    """
    ways = rng.sample(["bike", "bus", "walk"], 3)
    table: dict[str, list[Any]] = {
        "sky": _each_at_least_once(rng, ["clear", "haze", "rain", "storm"]),
        "wind": _each_at_least_once(rng, ["calm", "strong"]),
        "degrees": rng.sample(range(20, 36), 9),
        "travel": rng.sample(ways, 9, counts=[2, 3, 4]),
    }
    return [{name: table[name][i] for name in columns or table} for i in range(9)]


def by_column(rows: list[dict[str, Any]]) -> dict[str, list[Any]]:
    """The same table with a list per column, as the engine's naive Bayes takes it."""
    return {name: [row[name] for row in rows] for name in rows[0]}


def _each_at_least_once(rng: Random, values: list[str]) -> list[str]:
    return rng.sample(values + rng.choices(values, k=9 - len(values)), 9)
