"""Timing two things side by side, and printing the ratio."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from statistics import median


@dataclass
class Row:
    """One measurement in seconds. `goal` is the largest acceptable ours / theirs."""

    work: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    goal: float | None = None

    @property
    def missed(self):
        return self.goal is not None and self.ours / self.theirs > self.goal


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def side_by_side(*actions, repeat=5):
    """The median time of each action. They take turns, so that load weighs on all alike."""
    rounds = [[seconds(action) for action in actions] for _ in range(repeat)]
    return [median(times) for times in zip(*rounds, strict=True)]


def process(*command, status=(0,), **options):
    """An action that runs a whole process, and fails if it ends with another exit status."""

    def run():
        done = subprocess.run(list(map(str, command)), capture_output=True, **options)
        assert done.returncode in status, (done.stdout + done.stderr).decode(errors="replace")

    return run


def cold_pytest(*args, **options):
    """pytest at its best, as a student has it: with none of a developer's plugins."""
    environment = os.environ | {
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTHONDONTWRITEBYTECODE": "",
    }
    command = [sys.executable, "-m", "pytest", "-p", "bayeskata.plugin", *args]
    return process(*command, env=environment, **options)


def report(rows):
    print("| work | ours | peer | its time | ratio | goal |\n|---|---|---|---|---|---|")
    for row in rows:
        theirs = f"{row.theirs:.3g} s | {row.ours / row.theirs:.2g}" if row.theirs else " | "
        goal = f"{row.goal:.2g}{' (missed)' * row.missed}" if row.goal else ""
        print(f"| {row.work} | {row.ours:.3g} s | {row.peer} | {theirs} | {goal} |")
