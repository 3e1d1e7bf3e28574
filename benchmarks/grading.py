"""`bayeskata grade`, sandbox on, against one cold pytest per submission in turn.

The peer's time is linear by construction, so it runs on a sample of the class and is scaled up;
with --full it runs on all 100.
"""

import csv
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from harness import Row, cold_pytest, process, report, seconds

from bayeskata.course import built_in_course

COURSE = built_in_course()
BAYESKATA = (sys.executable, "-m", "bayeskata")
# Of each kata's files, half are right, a quarter have a wrong step and a quarter an unwritten one.
ENDINGS = [
    "",
    "",
    "def {step}(*args):\n    return 7\n",
    "def {step}(*args):\n    raise NotImplementedError\n",
]


def write_class(folder, katas, size):
    """No two files are alike, so that none is spared."""
    for n in range(size):
        (student := folder / f"student{n:04}").mkdir(parents=True)
        for kata in katas:
            step = Random(f"{n} {kata.name}").choice(kata.steps).name
            ending = ENDINGS[(n + kata.number) % len(ENDINGS)].format(step=step)
            source = f"{COURSE.solution(kata).read_text('utf-8')}\nAUTHOR = {n}\n{ending}"
            (student / kata.file.name).write_text(source, "utf-8")
    return folder


def grade(folder, katas):
    """Its seconds, and the peak of the memory that all its processes hold, in MB."""
    out = folder.with_suffix(".out")
    chosen = [f"--kata={kata.name}" for kata in katas]
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(
        [*BAYESKATA, "grade", folder, "--out", out, *chosen],
        cwd=folder.parent,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    ) as grader:
        while grader.poll() is None:
            peak = max(peak, memory(grader.pid))
            time.sleep(0.2)
        took = time.perf_counter() - start
        assert grader.returncode == 0, grader.stderr.read()
    with (out / "grades.csv").open(encoding="utf-8-sig") as grades:
        rows = list(csv.DictReader(grades))
    assert len(rows) == len(list(folder.iterdir()))
    assert sum(int(row["total"]) for row in rows) > len(rows) * int(rows[0]["max"]) / 2
    return took, peak / 1024


def memory(pid):
    """The proportional set size of a process and its descendants, in kB."""
    try:
        rollup = Path(f"/proc/{pid}/smaps_rollup").read_text("ascii")
        tasks = Path(f"/proc/{pid}/task").glob("*/children")
        children = [child for task in tasks for child in task.read_text("ascii").split()]
        return int(rollup.split("Pss:")[1].split()[0]) + sum(map(memory, children))
    except (OSError, IndexError):  # it has just ended
        return 0


def pytest_in_turn(workspace, folder, katas, sample):
    students = sorted(folder.iterdir())
    places = [workspace / "katas" / kata.folder.name for kata in katas]
    run = cold_pytest("-q", *places, status=(0, 1), cwd=workspace)
    total = 0
    for n, student in enumerate([students[0], *students[:sample]]):
        for kata, place in zip(katas, places, strict=True):
            (place / kata.file.name).write_bytes((student / kata.file.name).read_bytes())
        took = seconds(run)
        total += took if n else 0  # the first run writes the bytecode
    return total * len(students) / sample


def measure(full=False):
    one = [COURSE.kata("bayes_theorem")]
    rows, runs = [], []
    with TemporaryDirectory() as scratch:
        workspace = Path(scratch, "workspace")
        process(*BAYESKATA, "init", workspace)()
        for name, katas, sample, goal in (
            ("one kata", one, 16, 1 / 4),
            ("the whole course", COURSE.katas, 8, 1 / 2),
        ):
            folder = write_class(Path(scratch, name), katas, 100)
            sample = 100 if full else sample
            theirs = pytest_in_turn(workspace, folder, katas, sample)
            runs.append(grade(folder, katas))
            peer = f"a cold pytest each (timed on {sample})"
            rows.append(Row(f"grade 100 submissions, {name}", runs[-1][0], peer, theirs, goal))
        took, peak = grade(write_class(Path(scratch, "many"), one, 1000), one)
    took_by_100, peak_by_100 = runs[0]
    work = f"grade 1,000 submissions, one kata (peak memory {peak:.0f} MB)"
    peer = f"10 × the run of 100 (peak memory {peak_by_100:.0f} MB)"
    return [*rows, Row(work, took, peer, 10 * took_by_100, 1.1)]


if __name__ == "__main__":
    report(measure(full="--full" in sys.argv))
