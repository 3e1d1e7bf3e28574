"""The student's loop against cold `pytest`, on every kata, with its last step still to write."""

import ast
import json
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from harness import Row, cold_pytest, process, report, side_by_side

from bayeskata.course import Course, built_in_course
from bayeskata.course.kata import functions
from bayeskata.workspace.install import install

BAYESKATA = [sys.executable, "-m", "bayeskata"]


def nearly_solved(course, kata):
    """The most that a save can ask for without the loop moving on to the next kata."""
    module = ast.parse(course.solution(kata).read_bytes())
    last = [step for step in kata.steps if not step.optional][-1]
    functions(module)[last.name].body = ast.parse("raise NotImplementedError").body
    return ast.unparse(module)


def times(root, kata, source):
    kata.file.write_text(source, "utf-8")
    command = [*BAYESKATA, "watch", kata.name, "--json"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=root, **pipes) as watch:
        watch.stdout.readline()

        def save():
            kata.file.write_text(source, "utf-8")
            assert json.loads(watch.stdout.readline())["katas"][0]["name"] == kata.name

        try:
            return side_by_side(
                save,
                process(*BAYESKATA, "check", kata.name, cwd=root, status=[1]),
                cold_pytest(kata.folder, cwd=root, status=[1]),
                repeat=3,
            )
        finally:
            watch.terminate()


def summary(work, pairs, goal):
    means = [geometric_mean(column) for column in zip(*pairs.values(), strict=True)]
    worst = max(pairs, key=lambda name: pairs[name][0] / pairs[name][1])
    return [
        Row(f"{work}, geometric mean of {len(pairs)} katas", means[0], "pytest", means[1], goal),
        Row(f"{work}, worst kata ({worst})", pairs[worst][0], "pytest", pairs[worst][1], goal),
    ]


def measure():
    course = built_in_course()
    with TemporaryDirectory() as folder:
        root = Path(folder)
        install(root, course, "en")
        light = ["--help", "list", "hint"]
        starts = side_by_side(*(process(*BAYESKATA, word, cwd=root) for word in light))
        found = {k.name: times(root, k, nearly_solved(course, k)) for k in Course(root).katas}
    return [
        *summary("save to verdict", {name: (t[0], t[2]) for name, t in found.items()}, 1 / 4),
        *summary("`check KATA`", {name: (t[1], t[2]) for name, t in found.items()}, 1.2),
        *(Row(f"`bayeskata {word}`", time) for word, time in zip(light, starts, strict=True)),
    ]


if __name__ == "__main__":
    report(measure())
