"""An instructor's course with two katas and a private problem, and the commands run in it."""

import csv
import shutil
import sys

import pytest

from bayeskata.cli import main

PRIVATE = """
from sympy import Rational

from bayeskata.exercises import YES_NO, Exercise, Problem, slip, template

HALVED = slip("halved", en="You halved it.")


@template(en="Doubling")
def doubling(dice):
    n = dice.randint(11, 99)
    return Problem(f"A secret story about {n}.", [
        Exercise(f"What is {n} / 7?", Rational(n, 7), "Divide.", {HALVED: n * 100}),
        Exercise("Double it.", Rational(2 * n, 7), "Add.", points=2, follows=lambda a: 2 * a),
        Exercise("Is that over 50?", False, "Compare.", options=YES_NO, follows=lambda b: b > 50),
    ])
"""


@pytest.fixture
def own_course(course, tmp_path, monkeypatch):
    root = tmp_path / "course"
    for kata in map(course.kata, (2, 8)):
        unused = shutil.ignore_patterns("__pycache__")
        shutil.copytree(kata.folder, root / "katas" / kata.folder.name, ignore=unused)
    (root / "exams").mkdir()
    (root / "exams/midterm.py").write_text(PRIVATE, "utf-8")
    monkeypatch.chdir(root)
    return root


@pytest.fixture
def exam(tmp_path):
    """Run `exam`, and return its status with the files that are then in the folder."""

    def run(out, *options, roster=None, seed="s", katas=("2",)):
        if roster:
            (tmp_path / "roster.csv").write_text(roster, "utf-8")
            options += ("--roster", str(tmp_path / "roster.csv"))
        fixed = ["--kata", *katas, "--variants", "1", "--lang", "en", "--seed", seed]
        status = main(["exam", *fixed, "--out", str(tmp_path / out), *options])
        paths = (path for path in (tmp_path / out).rglob("*") if path.is_file())
        names = {path.relative_to(tmp_path / out).as_posix(): path for path in paths}
        return status, {name: p.read_bytes().decode(errors="replace") for name, p in names.items()}

    return run


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [{k: cell.strip() for k, cell in row.items()} for row in csv.DictReader(file)]


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")
    # A user's next command is a new process.
    for name in [name for name in sys.modules if name.endswith(f".{path.stem}")]:
        if getattr(sys.modules[name], "__file__", None) == str(path):
            del sys.modules[name]
