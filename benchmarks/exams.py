"""`bayeskata exam` and `mark`, as whole processes, without printing to PDF."""

import csv
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import Row, process, report, seconds


def bayeskata(*arguments):
    return seconds(process(sys.executable, "-m", "bayeskata", *arguments))


def exam(out, count, *options):
    return bayeskata("exam", "--count", count, "--seed", "benchmark", "--out", out, *options)


def mark(folder):
    """Every student has the answers of the one before: nearly all are wrong, and none is free."""
    with (folder / "key.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    with (folder / "typed.csv").open("w", encoding="utf-8", newline="") as file:
        copied = (row[:2] + rows[n - 1][2:] for n, row in enumerate(rows))
        csv.writer(file).writerows([header, *copied])
    return bayeskata("mark", folder, folder / "typed.csv", "--out", folder / "marks")


def measure():
    katas, problems = ["--kata", 2, 4, 7, 8, 11], ["--kata", "2:4", "4:4", "9:4"]
    with TemporaryDirectory() as name:
        out = Path(name)
        one, class_, year = (exam(out / str(count), count, *katas) for count in (1, 300, 3000))
        # What one sheet takes is start-up and the Moodle bank: left in, it would flatter the ratio.
        at_300, at_3000 = (class_ - one) / 299, (year - one) / 2999
        return [
            Row("300 sheets of 5 exercises, with their key", class_),
            Row("300 sheets of one exercise per kata, with their key", exam(out / "all", 300)),
            Row("one more sheet, at 3,000", at_3000, "at 300", at_300, goal=1.2),
            Row(
                "3,000 sheets in 4 versions", exam(out / "versions", 3000, "--versions", 4, *katas)
            ),
            Row("300 sheets of 3 problems in parts", exam(out / "parts", 300, *problems)),
            Row("`mark` on those 300, carrying errors forward", mark(out / "parts")),
            Row("`mark`, 3,000 scripts of 5 exercises", mark(out / "3000")),
        ]


if __name__ == "__main__":
    report(measure())
