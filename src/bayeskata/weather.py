"""Fourteen days of weather, and whether tennis was played.

From J. R. Quinlan, "Induction of Decision Trees" (1986), with the numeric temperature and
humidity of the version shipped with Weka.
"""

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
