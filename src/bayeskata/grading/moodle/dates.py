"""The dates and delays that Moodle writes out in words, in English or in French."""

import re
from math import ceil

from anyascii import anyascii

DAY = 24 * 3600
MONTHS = "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre"
FRENCH_DATE = re.compile(rf"(\d\d?) ({MONTHS.replace(' ', '|')}) (\d{{4}}),? (\d\d?):(\d\d)$")
UNITS = {
    "year|an": 365 * DAY,
    "week|semaine": 7 * DAY,
    "day|jour": DAY,
    "hour|heure|h": 3600,
    "minute|min": 60,
    "seconde|second|sec|s": 1,
}


def for_import(date: str) -> str:
    """The same moment, as Moodle's importer can read it. A French date is 1970 to it."""
    if not (found := FRENCH_DATE.search(anyascii(date).lower())):
        return date
    day, month, year, hour, minute = found.groups()
    return f"{year}-{MONTHS.split().index(month) + 1:02}-{day:0>2} {hour:0>2}:{minute}"


def days_late(status: str) -> int:
    """From "Submitted for grading - 1 day 2 hours late - Graded": a day begun counts whole."""
    for part in anyascii(status).lower().split(" - "):
        # "Assignment is overdue by", « Le devoir est en retard de », says that nothing came.
        if re.search(r"\b(late|retard)\b", part) and "devoir est" not in part:
            seconds = sum(
                int(count) * length
                for names, length in UNITS.items()
                for count in re.findall(rf"(\d{{1,6}}) ?(?:{names})s?\b", part)
            )
            return ceil(seconds / DAY)
    return 0
