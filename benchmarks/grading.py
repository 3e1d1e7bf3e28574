"""`bayeskata grade`, sandbox on, against one cold pytest per submission in turn.

The peer's time is linear by construction, so it runs on a sample of the class and is scaled up;
with --full it runs on all of it. Everything is on: errors carried forward, the search for the
faulty line, feedback pages and copies.
"""

import csv
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from harness import Row, cold_pytest, process, report, seconds

from bayeskata.course import built_in_course
from bayeskata.grading.copies import find_copies
from bayeskata.runner.edits import Program
from bayeskata.runner.rules import MUTATIONS

COURSE = built_in_course()
BAYESKATA = (sys.executable, "-m", "bayeskata")
UNWRITTEN = "def {step}(*args):\n    raise NotImplementedError\n"


@cache
def slips(kata):
    """Those that cannot loop forever, or both sides would mostly be waiting for a time-out."""
    source = COURSE.solution(kata).read_text("utf-8")
    loops = [f for f in source.split("\ndef ") if "while " in f]
    edits = Program(source).edits(MUTATIONS)
    return [e for e in edits if not any(f.startswith(f"{e.function}(") for f in loops)]


def attempt(kata, n):
    """Half are right, a quarter have a slip and a quarter an unwritten step. No two are alike."""
    rng, kind = Random(f"{n} {kata.name}"), (n + kata.number) % 4
    source = COURSE.solution(kata).read_text("utf-8")
    if kind == 2:
        source = rng.choice(slips(kata)).applied()
    elif kind == 3:
        source += UNWRITTEN.format(step=rng.choice(kata.steps).name)
    return f"{source}\nAUTHOR = {n}\n"


def write_class(folder, katas, size):
    for n in range(size):
        (student := folder / f"student{n:04}").mkdir(parents=True)
        for kata in katas:
            (student / kata.file.name).write_text(attempt(kata, n), "utf-8")
    return folder


def copies(kata, size):
    sources = {f"student{n}": attempt(kata, n) for n in range(size)}
    stub, solution = (path.read_text("utf-8") for path in (kata.stub, COURSE.solution(kata)))
    return seconds(lambda: find_copies(sources, stub, solution))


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
    assert sum(float(row["total"]) for row in rows) > len(rows) * float(rows[0]["max"]) / 2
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
        for name, katas, size, sample, goal in (
            ("one kata", one, 100, 12, 1 / 10),
            ("the whole course", COURSE.katas, 40, 3, 1 / 4),
        ):
            folder = write_class(Path(scratch, name), katas, size)
            sample = size if full else sample
            theirs = pytest_in_turn(workspace, folder, katas, sample)
            runs.append(grade(folder, katas))
            peer = f"a cold pytest each (timed on {sample})"
            rows.append(Row(f"grade {size} submissions, {name}", runs[-1][0], peer, theirs, goal))
        took, peak = grade(write_class(Path(scratch, "many"), one, 1000), one)
    took_by_100, peak_by_100 = runs[0]
    work = f"grade 1,000 submissions, one kata (peak memory {peak:.0f} MB)"
    peer = f"10 × the run of 100 (peak memory {peak_by_100:.0f} MB)"
    rows.append(Row(work, took, peer, 10 * took_by_100, 1.1))
    return [*rows, Row("look for copies among 1,000 files", copies(one[0], 1000))]


if __name__ == "__main__":
    report(measure(full="--full" in sys.argv))
