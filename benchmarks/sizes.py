"""Each command at a usual size and at ten times that: time and peak memory, whole process."""

import csv
import os
import random
import subprocess
import sys
import time
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import Row, report


def network(path, size):
    """Binary variables, each with up to two parents among the eight before it."""
    lines = []
    for n in range(size):
        parents = random.sample(range(max(0, n - 8), n), min(n, 2))
        lines += [f"[V{n}]", f"parents = {[f'V{parent}' for parent in parents]}"]
        for row in [[""], [".yes", ".no"], [".yes.yes", ".yes.no", ".no.yes", ".no.no"]][
            len(parents)
        ]:
            p = random.randint(1, 99)
            lines.append(f'table{row} = ["{p}%", "{100 - p}%"]')
    path.write_text("\n".join(lines), "utf-8")
    return path


def table(path, size, columns=20):
    rows = ([random.choice(["low", "medium", "high"]) for _ in range(columns)] for _ in range(size))
    # Row by row: a child's peak memory is never reported below this process's.
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(chain([[f"c{n}" for n in range(columns)]], rows))
    return path


def commands(folder, times):
    net, last = network(folder / "net.toml", 40 * times), f"V{40 * times - 1}"
    data = table(folder / "table.csv", 20_000 * times)
    given = [f"--given=c{n}=low" for n in range(1, 20)]
    event = " or ".join(f"V{n}=yes" for n in range(0, 10 * times, 2))
    everything = ",".join(f"V{n}" for n in range(40 * times - 1))
    seen = ["--likelihood=ill=0.9,well=0.2"] * 10 * times
    joint = table(folder / "joint.csv", 5_000 * times, columns=6)
    return {
        "an event, an “or” of 5 variables in 40": ["query", net, event, f"--given={last}=yes"],
        "`--most-probable`, 40 variables": ["query", net, everything, "--most-probable"],
        "`query` on a table of 5,000 cases": ["query", joint, "c0", "--given=c1=low", "--weight=1"],
        "`bayes --explain`, 10 observations": ["bayes", "--prior=ill=1%", *seen, "--explain"],
        "`query --explain`, 40 variables": ["query", net, "V0", f"--given={last}=yes", "--explain"],
        "`separated --explain`, 40 variables": ["separated", net, "V0", last, "--explain"],
        "`inspect`, 40 variables": ["inspect", net],
        "`classify`, 20,000 × 20": ["classify", data, "--target=c0", *given],
        "`exam`, 300 sheets": ["exam", f"--count={300 * times}", "--seed=s", "--kata=2",
                               f"--out={folder / str(times)}"],
    }  # fmt: skip


def cost(arguments):
    start = time.perf_counter()
    command = [sys.executable, "-m", "bayeskata", *arguments]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss // 1024


def measure():
    with TemporaryDirectory() as folder:
        usual, large = (
            {work: cost(arguments) for work, arguments in commands(Path(folder), times).items()}
            for times in (1, 10)
        )
    return [
        Row(
            f"ten times {work} ({memory} MB)",
            seconds,
            f"once ({usual[work][1]} MB)",
            usual[work][0],
        )
        for work, (seconds, memory) in large.items()
    ]


if __name__ == "__main__":
    report(measure())
