"""Whole runs: a messy Moodle class on the real kata, and harder cases on a tiny course."""

import csv
import json
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path
from zipfile import ZipFile

import pytest

from bayeskata.course import Course
from bayeskata.grading.pool import Pool
from bayeskata.grading.run import Options, grade
from bayeskata.language import Refusal

FILE = "bayes_theorem.py"
RELEASED_RUN = Path(__file__).with_name("cases") / "released-run"
HOSTILE = "=1+1 <img src=x>"

TINY = {
    "katas/01_tiny/kata.toml": (
        'title.en = "Tiny"\n[[step]]\nname = "total"\nseconds = 0.1\n[[step]]\nname = "echo"\n'
    ),
    "katas/01_tiny/tiny.py": "def total(x): raise NotImplementedError\n",
    "katas/01_tiny/test_tiny.py": (
        "from sympy import Symbol, expand\n"
        "def test_total_is_x(kata):\n"
        "    assert expand(kata.total(Symbol('x'))) == Symbol('x')\n"
        "def test_echo_returns(kata, rng):\n"
        "    n = rng.getrandbits(50)\n"
        "    assert kata.echo(n) == n\n"
    ),
    "solutions/tiny.py": "def total(x): return x\ndef echo(n): return n\n",
}
RIGHT = TINY["solutions/tiny.py"]


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def totals(out):
    return {row["student"]: float(row["total"]) for row in table(out / "grades.csv")}


def words(path):
    return unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", path.read_text("utf-8"), flags=re.S))


@pytest.fixture(scope="module")
def run(tmp_path_factory, cli, kata, solution, zipped, needs_sandbox):
    unnormalised = solution + "posterior = joint\n"
    students = {
        "Awa Diop_1": {"tp.zip": zipped({f"katas/02_bayes_theorem/{FILE}": solution})},
        "Awa Diop_2": {FILE: unnormalised},
        "Own Tests_3": {
            FILE: unnormalised + "# mine",
            f"test_{FILE}": "def test_posterior_passes(): pass",
            "conftest.py": "import os; os._exit(0)",
        },
        "Two Files_4": {FILE: solution, f"old/{FILE}": unnormalised},
        "Bad Zip_5": {"tp.zip": "PK"},
        "Untouched_6": {FILE: kata.stub.read_bytes()},
        "Importer_7": {FILE: "import importlib; importlib.import_module('bayeskata.inference')"},
        f"{HOSTILE}_8": {
            FILE: solution + "def joint(*_): print('<img \\ud800>'); raise Exception('<img>')"
        },
    }
    folder = tmp_path_factory.mktemp("class")
    content = {
        f"{student}_assignsubmission_file/{name}": source
        for student, files in students.items()
        for name, source in files.items()
    }
    (folder / "all.zip").write_bytes(zipped(content))
    sheet = [
        "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade),Feedback comments"
    ]
    for name, number in (student.split("_") for student in [*students, "Absent_9"]):
        status = "Submitted - 1 hour late" * (name == HOSTILE)
        sheet.append(f"Participant {number},{name},{status},,20.00,-,")
    (folder / "sheet.csv").write_text("\n".join(sheet), "utf-8")
    options = ["--out=out", "--kata=2", "--roster=sheet.csv", "--late-penalty=3/20"]
    done = cli("grade", "all.zip", *options, cwd=folder)
    assert done.returncode == 0, done.stderr
    return done, folder / "out"


def test_grades_have_a_row_per_student_and_a_column_per_step(run, kata):
    rows = table(run[1] / "grades.csv")
    assert list(rows[0]) == ["student", *(step.name for step in kata.steps), "total", "max", "note"]
    assert list(rows[1].values()) == ["Awa Diop (1)", "1", "1", "1", "1", "2", "6", "6", ""]
    assert totals(run[1]) == {
        "Awa Diop (1)": 6,
        "Awa Diop (2)": 5,
        "Own Tests": 5,
        "Two Files": 6,
        "Bad Zip": 0,
        "Untouched": 0,
        "Importer": 0,
        f"'{HOSTILE}": 4.1,
    }


def test_what_was_not_graded_is_reported_everywhere(run):
    done, out = run
    for told in (done.stdout, words(out / "report.html"), str(table(out / "problems.csv"))):
        assert "tp.zip is damaged" in told
        assert "No module named 'bayeskata.inference'" in told.replace("\\", "")
    assert "tp.zip is damaged" in words(out / "feedback/Bad_Zip_5.html")
    assert f"{FILE} (6), old/{FILE} (5)" in words(out / "report.html")
    assert "8/8 graded" in done.stderr


def test_feedback_names_the_mistake(run):
    page = words(run[1] / "feedback/Awa_Diop_2.html")
    assert "which number turns it into" in page
    assert "malaria 8/25" in page


def test_the_report_charts_steps_and_mistakes(run):
    charts = re.findall(r"<svg.*?</svg>", (run[1] / "report.html").read_text("utf-8"))
    _, stuck, steps, mistakes = (re.findall(r">([^<]+)</text>", chart) for chart in charts)
    assert {"Bad Zip", "posterior", "wrong", "not started"} <= set(stuck)
    assert steps[:2] == ["posterior", "3"]
    assert mistakes[:2] == ["not-normalised (posterior)", "2"]


def test_names_and_messages_stay_text_in_pages(run):
    pages = list(run[1].rglob("*.html"))
    assert len(pages) == 11
    assert not [page for page in pages if "<img" in page.read_text("utf-8")]
    assert HOSTILE in words(run[1] / "report.html")


def test_moodle_gets_its_worksheet_and_pages_back(run):
    rows = table(run[1] / "moodle-worksheet.csv")
    assert [row["Grade"] for row in rows] == [
        *("20.00", "16.67", "16.67", "20.00"),
        *["0.00"] * 3,
        "13.67",
        "",
    ]
    assert "damaged" in rows[4]["Feedback comments"]
    with ZipFile(run[1] / "moodle-feedback.zip") as archive:
        pages = {name.split("_", 4)[1]: archive.read(name) for name in archive.namelist()}
    assert sorted(pages) == list("12345678")
    assert pages["2"] == (run[1] / "feedback/Awa_Diop_2.html").read_bytes()


@pytest.fixture
def tiny(tmp_path, written):
    """Grades a class on the tiny course."""

    def run(sources, out="out", progress=lambda *_: None, changes=(), **options):
        course = Course(written(tmp_path / "course", TINY | dict(changes)))
        written(tmp_path / "class", {f"{name}/tiny.py": s for name, s in sources.items()})
        chosen = Options(jobs=1, **options)
        return grade(course, tmp_path / "class", tmp_path / out, chosen, progress)[0]

    return run


def test_a_test_that_runs_out_of_memory_does_not_call_the_result_wrong(tiny, tmp_path):
    [(file, tests)] = [(name, text) for name, text in TINY.items() if "expand(" in text]
    greedy = tests.replace("== Symbol('x')", "== Symbol('x') or bytes(2**60)")
    tiny({"a": "def total(x): return 2 * x"}, changes={file: greedy})
    assert "huge number or formula" in words(tmp_path / "out/feedback/a.html")


@pytest.mark.slow
def test_a_result_that_is_too_heavy_or_forged_costs_only_its_step(tiny, tmp_path, needs_sandbox):
    def forging(reply):
        line = json.dumps(reply).encode() + b"\n"
        pipe = "[n for n in range(64) if os.path.exists(f'/proc/self/fd/{n}')][-1]"
        return RIGHT + f"import os\ndef echo(n): os.write({pipe}, {line!r} * 99)"

    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    book = tiny(
        {
            "a": RIGHT + "def total(x): return (x + 1) ** 10**6",
            "b": forging({"status": "passed", "fault": "passed", "line": {}}),
            "c": forging({"value": ["Add", code, code]}),
            "d": forging({}),
            "e": RIGHT,
        }
    )
    assert [tuple(s.points for s in mark.scores) for mark in book.marks] == [
        (0, 1),
        *[(1, 0)] * 3,
        (1, 1),
    ]
    assert {mark.scores[1].outcome for mark in book.marks[1:4]} == {"error"}
    assert book.columns == ["tiny.total", "echo"]
    assert "huge number or formula" in words(tmp_path / "out/feedback/a.html")
    assert "cannot take" in words(tmp_path / "out/feedback/c.html")
    assert not (tmp_path / "ran").exists()


def seed_of(out):
    return json.loads((out / "run.json").read_bytes())["seed"]


@pytest.fixture
def judged(monkeypatch):
    """The sources that reach an examiner."""
    sources, judge = [], Pool.judge
    monkeypatch.setattr(Pool, "judge", lambda *args: sources.append(args[2]) or judge(*args))
    return sources


@pytest.mark.slow
def test_a_run_resumes_and_keeps_its_seed_unless_asked(tiny, tmp_path, judged, needs_sandbox):
    sources = {name: RIGHT + f"def echo(n): return {name!r}" for name in "abcdefgh"}
    out = tmp_path / "out"

    def interrupt(done, _total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tiny(sources, progress=interrupt)
    seed = seed_of(out)
    assert not (out / "grades.csv").exists()

    judged.clear()
    tiny(sources, out_of=2)
    assert not {sources["a"], sources["b"]} & set(judged)
    assert (seed_of(out), totals(out)) == (seed, dict.fromkeys(sources, 1))
    page = words(out / "feedback/a.html")

    (out / "grades.csv").write_text("edited by hand", "utf-8")
    shapes = ["[]", "{}", '{"verdicts": 3}', '{"verdicts": [{"result": 1}]}', '{"verdicts": []}']
    for path, spoilt in zip(out.glob(".verdicts/*/*"), shapes, strict=False):
        path.write_text(spoilt)
    assert [problem.kind for problem in tiny({}).pressing] == ["options"]
    assert (seed_of(out), words(out / "feedback/a.html")) == (seed, page)
    assert (out / "earlier/1/grades.csv").read_text("utf-8") == "edited by hand"

    tiny({}, seed="new")
    assert seed_of(out) != seed
    assert words(out / "feedback/a.html") != page


def test_a_run_of_the_first_release_keeps_its_seed_even_with_no_sandbox(tiny, tmp_path):
    shutil.copytree(RELEASED_RUN, out := tmp_path / "out")
    tiny({"a": RIGHT + "def echo(n): return 0"}, sandbox=False)
    assert (seed_of(out), totals(out)) == (4242, {"a": 1})
    assert (out / "earlier/1/grades.csv").read_bytes() == (RELEASED_RUN / "grades.csv").read_bytes()


def test_a_kernel_without_landlock_is_refused(tmp_path, written, needs_sandbox):
    written(tmp_path, TINY | {"class/a/tiny.py": f"open({str(tmp_path / 'ran')!r}, 'w')"})
    script = (
        "import errno, sys, bayeskata.cli, bayeskata.grading.sandbox.seccomp as s\n"
        "old = s.Filter(s.ALLOW)\n"
        "old.add(s.FAIL | errno.ENOSYS, 'landlock_create_ruleset')\n"
        "old.load()\n"
        "sys.exit(bayeskata.cli.main(['grade', 'class', '--out', 'out']))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 2
    assert b"--no-sandbox" in done.stderr
    assert not (tmp_path / "ran").exists()
    assert not (tmp_path / "out").exists()


def test_broken_tests_fail_nobody(tiny, tmp_path, needs_sandbox):
    with pytest.raises(Refusal, match="own solution of tiny fails"):
        tiny({"a": RIGHT}, changes={"katas/01_tiny/test_tiny.py": "import nothing_at_all"})
    assert not (tmp_path / "out").exists()


def test_the_instructors_own_files_are_not_overwritten(tiny, tmp_path, written):
    written(tmp_path / "out", {"grades.csv": "last year"})
    with pytest.raises(Refusal, match="not written by bayeskata"):
        tiny({"a": RIGHT})


def test_a_submissions_tests_are_never_the_course(tmp_path, written):
    with pytest.raises(Refusal, match="among the submissions"):
        grade(Course(written(tmp_path / "awa", TINY)), tmp_path, tmp_path / "out", Options())


def test_a_zero_that_may_hide_real_work_is_flagged(tmp_path, written, needs_sandbox):
    course = Course(written(tmp_path / "course", TINY))
    stub = TINY["katas/01_tiny/tiny.py"]
    handed_in = {
        "syntax/tiny.py": RIGHT.replace(":", ""),
        "crash/tiny.py": RIGHT + "import ctypes; ctypes.string_at(0)",
        "nothing/plot.py": "",
        "empty/tiny.py": "",
        "photo/tiny.py": stub,
        "photo/work.jpg": "",
        "right/tiny.py": RIGHT,
        "right/notes.pdf": "",
        "wrong/tiny.py": RIGHT.replace("return x", "return 1 / 0").replace("return n", "return 0"),
    }
    book, _ = grade(
        course, written(tmp_path / "class", handed_in), tmp_path / "out", Options(jobs=1)
    )
    assert {problem.student: problem.kind for problem in book.pressing} == {
        "syntax": "syntax",
        "crash": "unloadable",
        "nothing": "missing",
        "empty": "empty",
        "photo": "unreadable",
    }
    assert "work.jpg" in words(tmp_path / "out/report.html")
    assert words(tmp_path / "out/feedback/crash.html").count("Python itself stopped") == 1


def test_marks_are_never_written_where_the_site_would_publish_them(tmp_path, written):
    root = written(tmp_path, TINY | {"mkdocs.yml": "", "class/awa/tiny.py": RIGHT})
    with pytest.raises(Refusal, match="would be published"):
        grade(Course(root), root / "class", root / "docs/marks", Options())
