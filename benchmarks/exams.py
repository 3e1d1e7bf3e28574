"""`bayeskata exam`, as a whole process: sheets, key and Moodle bank, without printing to PDF."""

import sys
from tempfile import TemporaryDirectory

from harness import Row, process, report, seconds


def exam(count, *katas):
    with TemporaryDirectory() as out:
        options = ["--count", count, "--seed", "benchmark", "--out", out, *katas]
        return seconds(process(sys.executable, "-m", "bayeskata", "exam", *options))


def measure():
    katas = ["--kata", 2, 4, 7, 8, 11]
    one, class_, year = (exam(count, *katas) for count in (1, 300, 3000))
    # What one sheet takes is start-up and the Moodle bank: left in, it would flatter the ratio.
    at_300, at_3000 = (class_ - one) / 299, (year - one) / 2999
    return [
        Row("300 sheets of 5 exercises, with their key", class_),
        Row("300 sheets of one exercise per kata, with their key", exam(300)),
        Row("one more sheet, at 3,000", at_3000, "at 300", at_300, goal=1.2),
    ]


if __name__ == "__main__":
    report(measure())
