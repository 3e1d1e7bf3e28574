"""The gradebook, its adjustments and its folder, with no kata in sight."""

import csv
import json
import re
from dataclasses import replace
from fractions import Fraction

import pytest

from bayeskata.document import Document
from bayeskata.grading import outputs
from bayeskata.grading.adjustments import adjusted
from bayeskata.grading.console import outcome
from bayeskata.grading.gradebook import Gradebook, Item, Mark, Misstep, Notice, Score
from bayeskata.language import Refusal, Text

ITEMS = [Item("q1", Fraction(1, 3)), Item("q2", Fraction(4))]
RIGHT = Score("passed", Fraction(1, 3))


def wrong(answer):
    return Score("wrong", misstep=Misstep("inverted", "Look again.", Document(lambda: [answer])))


def book(out_of=None):
    marks = [
        Mark("Awa Diop (1)", (RIGHT, wrong("diop = 4/5")), aliases=("Awa Diop", "A1")),
        Mark("Awa Diop (2)", (RIGHT, Score()), aliases=("Awa Diop",)),
        Mark("=Éva", (Score(), wrong("p = 4/5"))),
    ]
    return Gradebook("Exam", ITEMS, marks, out_of, noun=Text("question", "question"))


@pytest.fixture
def adjust(tmp_path):
    def run(rows, out_of=None, header="student,step,points,reason\n", encoding="utf-8"):
        (tmp_path / "adjustments.csv").write_text(header + rows, encoding)
        found = adjusted(book(out_of), tmp_path)
        return [found.total(mark) for mark in found.marks]

    return run


def test_a_class_is_written_with_its_adjustments_and_its_scale(tmp_path):
    (tmp_path / "adjustments.csv").write_text("student,step,points,reason\nA1,q2,2,Good method\n")
    with outputs.writing(tmp_path, {"seed": 1}):
        outputs.write_class(tmp_path, adjusted(book(Fraction(20)), tmp_path))
    rows = list(csv.reader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines()))
    assert rows[:3] == [
        ["student", "q1", "q2", "total", "max", "note"],
        ["Awa Diop (1)", "0.33", "2", "10.77", "20", "q2 set by the instructor (Good method)"],
        ["Awa Diop (2)", "0.33", "0", "1.54", "20", ""],
    ]
    assert json.loads((tmp_path / "run.json").read_bytes())["finished"] is True
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "Every question" in report
    assert re.search(r"inverted \(q2\).*Awa Diop \(1\), =Éva", report)


def test_the_example_for_class_names_nobody(tmp_path):
    outputs.write_class(tmp_path, book())
    page = (tmp_path / "examples.html").read_text("utf-8")
    assert "p = 4/5" in page
    assert not re.search("diop|Éva", page, re.IGNORECASE)


@pytest.mark.parametrize(
    ("row", "total"),
    [
        ("'=éva,q2,3/4,", 3),
        ("=Eva,q2,1/2,", Fraction(1, 2)),
        ('=Éva,q2,"2,5",', Fraction(5, 2)),
        ("=Éva,q2,50%,", 2),
        ("=Éva,,4,", 4),
        ("=Éva,,15/20,", Fraction(13, 4)),
    ],
)
def test_points_are_read_as_a_teacher_writes_them(adjust, row, total):
    assert adjust(row)[2] == total


def test_a_french_spreadsheet_is_read(adjust):
    header = "Student;Step;Points;Reason\r\n"
    assert adjust("=Éva;;12,5;Oral réussi\r\n", 20, header, "cp1252")[2] == Fraction(25, 2)


def test_a_total_keeps_its_worth_on_another_scale(adjust):
    assert adjust("A1,,5,", Fraction(10))[0] == 5
    assert adjust("A1,,5,", Fraction(20))[0] == 10
    assert adjust("A1,,6,", Fraction(20))[0] == 6


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Awa Diop,q1,0,", r"line 2.*Awa Diop \(1\), Awa Diop \(2\)"),
        ("=Evan,q1,0,", 'Did you mean "=Éva"'),
        (",q1,0,", "No student"),
        ("A1,q3,0,", "No question"),
        ("A1,q2,5,", "from 0 to 4"),
        ("A1,q2,-1,", "from 0 to 4"),
        ("A1,,,oral", "must be a number"),
        ("A1,q2,1,\nAwa Diop (1),q2,2,", "line 3.*Line 2"),
    ],
)
def test_a_doubtful_adjustment_is_refused(adjust, rows, cause):
    with pytest.raises(Refusal, match=cause):
        adjust(rows)


def test_the_terminal_gives_one_line_to_a_problem_that_many_share(tmp_path):
    common = [Notice(f"s{n}", "absent", Text("No script.")) for n in range(20)]
    found = replace(book(), remarks=[*common, Notice("Awa", "unreadable", Text("Damaged."))])
    outputs.write_class(tmp_path, found)
    assert "  Awa: Damaged.\n  s0, s1, s2, s3 and 16 more: No script.\n" in outcome(found, tmp_path)


def test_two_runs_cannot_share_a_folder(tmp_path):
    with outputs.writing(tmp_path, {"seed": 1}):
        with pytest.raises(Refusal, match="Another run"), outputs.writing(tmp_path, {"seed": 2}):
            pass
        assert outputs.earlier_run(tmp_path)["seed"] == 1
    with outputs.writing(tmp_path, {"seed": 2}):
        assert outputs.earlier_run(tmp_path)["seed"] == 2


@pytest.mark.parametrize("record", ["[]", "3", '{"seed": "1", "finished": true}', '{"a": 1}'])
def test_a_record_of_the_wrong_shape_is_refused(tmp_path, record):
    (tmp_path / "run.json").write_text(record)
    with pytest.raises(Refusal, match=r"run\.json"):
        outputs.earlier_run(tmp_path)
