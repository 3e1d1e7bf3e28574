"""`classify` on 100,000 rows by 20 columns against pandas with scikit-learn, whole process."""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import Row, process, report, side_by_side

ROWS = 100_000
COLUMNS = [f"column{n}" for n in range(19)]
WORDS = ["low", "medium", "high", "very high", "unknown", "élevé"]

# Each predicts the class of the table's first row.
CATEGORICAL = """
import sys, pandas
from sklearn.naive_bayes import CategoricalNB
table = pandas.read_csv(sys.argv[1], dtype="category")
target = table.pop("class")
codes = table.apply(lambda column: column.cat.codes)
print(CategoricalNB().fit(codes, target).predict_proba(codes[:1]))
"""
GAUSSIAN = """
import sys, pandas
from sklearn.naive_bayes import GaussianNB
table = pandas.read_csv(sys.argv[1])
target = table.pop("class")
print(GaussianNB(var_smoothing=0).fit(table, target).predict_proba(table[:1]))
"""


def compare(work, cell, script, *options):
    rows = [[*(cell() for _ in COLUMNS), random.choice(["a", "b", "c"])] for _ in range(ROWS)]
    given = [f"--given={name}={value}" for name, value in zip(COLUMNS, rows[0], strict=False)]
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        path.write_text("\n".join(map(",".join, [[*COLUMNS, "class"], *rows])), "utf-8")
        command = ["-m", "bayeskata", "classify", path, "--target=class", *given, *options]
        ours, theirs = side_by_side(
            process(sys.executable, *command), process(sys.executable, "-c", script, path)
        )
    return Row(
        f"classify 100,000 rows × 20 columns, {work}", ours, "pandas, scikit-learn", theirs, 1
    )


def measure():
    return [
        compare("all categories", lambda: random.choice(WORDS), CATEGORICAL),
        compare(
            "all Gaussian",
            lambda: f"{random.gauss(50, 15):.3f}",
            GAUSSIAN,
            f"--gaussian={','.join(COLUMNS)}",
        ),
    ]


if __name__ == "__main__":
    report(measure())
