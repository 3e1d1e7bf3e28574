"""A short path through the commands on Windows Python, in a folder with spaces and accents.

Elsewhere than on Windows, WINDOWS_PYTHON names the `python` that .ci/wine installs.
"""

import csv
import json
import os
import shutil
import subprocess
import sys
from subprocess import PIPE
from threading import Timer

import pytest
from small_course import write_small_course

pytestmark = pytest.mark.slow

PYTHON = sys.executable if sys.platform == "win32" else os.environ.get("WINDOWS_PYTHON")
PATIENCE = 240


@pytest.fixture
def home(tmp_path):
    if not PYTHON:
        pytest.skip("there is no Windows Python: see .ci/wine")
    (folder := tmp_path / "Année 2 [L2] d'été").mkdir()
    return folder


def run(*args, cwd, module="bayeskata", status=0):
    command = [PYTHON, "-m", module, *args]
    done = subprocess.run(command, cwd=cwd, input=b"", capture_output=True, timeout=PATIENCE)
    said = done.stdout.decode("cp1252", "replace")  # what a pipe carries there
    assert done.returncode == status, said + done.stderr.decode(errors="replace")
    return said


def statuses(line):
    return [step["status"] for step in json.loads(line)["katas"][0]["steps"]]


def test_a_student_goes_from_red_to_green(home, solution):
    assert 'cd "mes katas été"' in run("init", "mes katas été", "--lang", "fr", cwd=home)
    root = home / "mes katas été"
    work = root / "katas/02_bayes_theorem/bayes_theorem.py"
    assert set(statuses(run("check", "2", "--json", cwd=root, status=1))) == {"todo"}

    work.write_bytes(
        solution() + b"\ndef joint(prior, likelihood):\n    while True:\n        pass\n"
    )
    assert statuses(run("check", "2", "--json", cwd=root, status=1))[0] == "timeout"

    work.write_bytes(solution() + b"\ndef posterior(prior, likelihood):\n    return prior\n")
    command = [PYTHON, "-m", "bayeskata", "watch", "2", "--json"]
    with subprocess.Popen(command, cwd=root, stdin=PIPE, stdout=PIPE, stderr=PIPE) as watch:
        (deadline := Timer(PATIENCE, watch.kill)).start()
        try:
            assert "wrong" in statuses(watch.stdout.readline())
            work.write_bytes(solution().replace(b"\n", b"\r\n"))
            assert any(set(statuses(line)) == {"passed"} for line in watch.stdout)
        finally:
            deadline.cancel()
            watch.kill()
    assert set(statuses(run("check", "2", "--json", cwd=root))) == {"passed"}


def test_a_query_is_exact(home):
    given = ["--given", "Saison=pluies", "--given", "Frissons=oui"]
    assert "32/45" in run("query", "fatou", "Maladie=paludisme", *given, "--explain", cwd=home)


def test_an_instructor_sets_an_exam_and_grades(home, solution):
    (home / "élèves.csv").write_text("Nom;Prénom\nDiop;Aïssatou\nSèye;Modou\n", "cp1252")
    run(
        "exam",
        "--roster",
        "élèves.csv",
        "--kata",
        "2",
        "--seed",
        "s",
        "--out",
        "examen é",
        cwd=home,
    )
    assert "Aïssatou" in (home / "examen é/sheets.html").read_text("utf-8")

    (home / "rendus/Aïssatou Diop").mkdir(parents=True)
    (home / "rendus/Aïssatou Diop/bayes_theorem.py").write_bytes(solution())
    run("grade", "rendus", "--kata", "2", "--out", "notes é", "--no-sandbox", cwd=home)
    with (home / "notes é/grades.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert (row["student"], row["total"]) == ("Aïssatou Diop", "6")


def test_the_site_builds(home, course):
    write_small_course(home, course)
    shutil.copy(course.lesson(course.kata(2)), home / "docs/lessons")
    for name in ("01_joint_table", "03_odds_form", "04_sequential_update"):  # it links to them
        (home / f"docs/lessons/{name}.py").write_text(f'# %% [markdown]\n"""# {name}"""\n')
    run("build", "--strict", module="mkdocs", cwd=home)
    assert "<math" in (home / "site/fr/02_bayes_theorem.html").read_text("utf-8")
