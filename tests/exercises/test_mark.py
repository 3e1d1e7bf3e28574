import csv
import json
from fractions import Fraction

import pytest
from exam_fixtures import edit, rows_of
from openpyxl import load_workbook
from sympy import Rational

from bayeskata.cli import main
from bayeskata.exams.marking import mark_problem
from bayeskata.exercises import Exercise, templates
from bayeskata.exercises.judge import judge
from bayeskata.exercises.spelling import written
from bayeskata.language import Text, speaking

CLASS = "name,id\nAwa Diop,7\nIbou Fall,8\n"


@pytest.fixture
def mark(tmp_path):
    """Run `mark` on these rows, or on a file, and return the grades by student."""

    def run(rows, *options):
        path = rows
        if isinstance(rows, list):
            with (path := tmp_path / "typed.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
        command = ["mark", tmp_path / "exam", path, "--out", tmp_path / "marks", "--lang", "en"]
        if status := main([*map(str, command), *options]):
            return status
        return {row.pop("student"): row for row in rows_of(tmp_path / "marks/grades.csv")}

    return run


@pytest.fixture
def key(own_course, exam, tmp_path):
    """The right answers of two students to a problem of 1 + 2 + 1 points."""
    exam("exam", roster=CLASS, katas=["midterm"])
    return rows_of(tmp_path / "exam/key.csv")


def awa(grades):
    return [grades["Awa Diop (7)"][column] for column in ("1a", "1b", "1c", "total")]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_key_earns_full_marks_whatever_the_kind_of_answer(course, exam, mark, tmp_path, lang):
    names = [f"{k.number}:{t.name}" for k in course.katas for t in templates(k) if t.by_name]
    exam("exam", "--count", "2", "--lang", lang, katas=[*names, "10:1", "13:3"])
    grades = mark(tmp_path / "exam/key.csv", "--out-of", "20")
    assert [row["total"] for row in grades.values()] == ["20", "20"]


def test_an_error_costs_only_where_it_is_made(key, mark, tmp_path):
    def typing(*answers):
        return awa(mark([key[0] | dict(zip(("1a", "1b", "1c"), answers, strict=True))]))

    assert typing("30", "60", "yes") == ["0", "2", "1", "3"]
    assert "follows from your answer to 1a" in next(tmp_path.glob("marks/feedback/*")).read_text()
    assert typing("30", "61", "yes") == ["0", "0", "1", "1"]
    assert typing("30", key[0]["1b"], "no") == ["0", "2", "1", "3"]
    assert typing("", "60", "") == typing("0", "0", "-") == ["0", "0", "0", "0"]
    assert typing(key[0]["1a"], key[0]["1b"], "yes") == ["1", "2", "0", "3"]


def test_each_built_in_problem_carries_its_known_errors(course):
    problems = [t.draw(n) for k in course.katas for t in templates(k) for n in (0, 1) if t.by_name]
    carried = 0
    for problem in problems:
        parts = problem.lettered
        for erring, value in ((n, v) for n, part in parts.items() for v in part.wrong.values()):
            own = {}
            for letter, part in parts.items():
                following = part.follows(*map(own.get, part.uses)) if part.uses else part.answer
                own[letter] = value if letter == erring else following
            if any(answer in (0, 1, None) and type(answer) is not bool for answer in own.values()):
                continue
            typed = [written(parts[letter], own[letter]) for letter in parts]
            marks = mark_problem(problem, typed, Fraction(0), lambda p=problem: p)
            assert [m.share for m in marks] == [letter != erring for letter in parts], typed
            carried += any(m.follows for m in marks)
    assert carried > 40


def test_a_rounded_answer_is_credited_on_request(key, mark, capsys):
    rows = [key[0] | {"1b": f"{float(Fraction(key[0]['1b'])):.2f}"}]
    assert awa(mark(rows))[1] == "0"
    assert "add --rounded" in capsys.readouterr().out
    assert awa(mark(rows, "--rounded"))[1] == "2"
    assert awa(mark(rows, "--rounded", "1/4"))[1] == "0.5"


def test_known_mistakes_are_named_in_the_report(key, mark, tmp_path):
    mark([row | {"1a": 700 * Fraction(row["1a"])} for row in key])
    assert "halved (1a) · 2" in (tmp_path / "marks/report.html").read_text("utf-8")


def test_marks_survive_an_edit_of_the_problem(key, mark, own_course, capsys):
    rows = [key[0] | {"1a": "30", "1b": "60"}, key[1]]
    edit(own_course / "exams/midterm.py", "A secret story", "A tale")
    assert [row["total"] for row in mark(rows).values()] == ["3", "4"]
    edit(own_course / "exams/midterm.py", "randint(11, 99)", "randint(101, 150)")
    assert [row["total"] for row in mark(rows).values()] == ["1", "4"]
    assert "not carried forward in exercise 1" in capsys.readouterr().out


def test_the_prepared_workbook_keeps_fractions_as_text(key, mark, tmp_path):
    book = load_workbook(path := tmp_path / "exam/answers.xlsx")
    assert book.active.column_dimensions["C"].number_format == "@"
    book.active["C2"] = key[0]["1a"]
    book.save(path)
    assert awa(grades := mark(path)) == ["1", "0", "0", "1"]
    assert list(grades) == ["Awa Diop (7)"]
    assert "Ibou Fall" in (tmp_path / "marks/problems.csv").read_text("utf-8")


def test_anonymous_scripts_get_their_names_back_and_any_version(exam, mark, tmp_path):
    exam("exam", "--anonymous", "--versions", "2", roster=CLASS)
    code = rows_of(tmp_path / "exam/names.csv")[0]["anonymous code"]
    second = rows_of(tmp_path / "exam/key.csv")[1]
    assert mark([second | {"student": code.lower()}])["Awa Diop (7)"]["total"] == "3"


def test_the_instructor_has_the_last_word(key, mark, tmp_path):
    mark(key)
    (tmp_path / "marks/adjustments.csv").write_text(
        "student,step,points,reason\n7,1b,0.5,no working"
    )
    assert awa(mark(key)) == ["1", "0.5", "1", "2.5"]


def test_what_may_be_a_typing_slip_is_listed(key, mark, capsys):
    mark([key[0] | {"1a": "3//4"}, key[1] | {"student": "Ibou Fal"}])
    said = capsys.readouterr().out
    assert 'Line 2, question 1a: "3//4"' in said
    assert "Line 3: this name is not on" in said


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        *(({"1a": d}, "into the date") for d in ("03-août", "3-Aug", "03/08/2027", "Mar-45")),
        ({"sheet": "#000000"}, "not a sheet of this exam"),
        ({"student": "Omar", "sheet": ""}, "which sheet Omar had"),
        ({"student": ""}, "no student"),
        ({"student": "8"}, "already has a row"),
        ({"2": "1/2"}, "not questions of this exam: 2"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(key, mark, tmp_path, capsys, change, cause):
    assert mark([key[0] | change, key[1]]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "marks").exists()


def test_a_record_of_the_wrong_shape_is_refused(key, mark, tmp_path):
    path = tmp_path / "exam/exam.json"
    record = json.loads(path.read_bytes())
    draw, paper = next(iter(record["papers"].items()))
    parts = [paper["key"][0][2] | bad for bad in ({"answer": 5}, {"answer": "x"}, {"points": 1})]
    keys = [[], [[]], *([[part] * 3] for part in parts)]
    papers = [{}, {draw: {}}, *(record["papers"] | {draw: paper | {"key": k}} for k in keys)]
    for bad in ([], {"students": [[]]}, {"titles": []}, *({"papers": each} for each in papers)):
        path.write_text(json.dumps(bad and record | bad))
        assert mark(key) == 2, bad


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("1/3 = 0,333; 2/3 ≈ 0,67", "exact"),
        ("flu = 2/3 = 0,667; cold = 1/3", "exact"),
        ("P(flu | E) = 2/3; P(D=cold | E=yes) = 1/3", "exact"),
        ("P(flu) = 1/3; P(cold) = 2/3", "wrong"),
        ("P(x) = 1/3; P(y) = 2/3", "unreadable"),
    ],
)
def test_a_distribution_may_be_written_with_equalities(typed, verdict):
    answer = {"cold": Rational(1, 3), "flu": Rational(2, 3)}
    part = Exercise([], answer, [], options={name: Text(name) for name in answer})
    with speaking("fr"):
        assert judge(part, typed).verdict == verdict


def test_a_carried_distribution_that_does_not_sum_to_1_is_remarked_on(course, exam, mark, tmp_path):
    name = next(
        t.name for t in templates(course.kata(2)) if t.by_name and t.draw(0).parts[2].options
    )
    exam("exam", roster=CLASS, katas=[f"2:{name}"])
    row = rows_of(tmp_path / "exam/key.csv")[0]
    slipped = " ; ".join(str(Fraction(p) * Fraction(19, 20)) for p in row["1c"].split(";"))
    grades = mark([row | {"1b": Fraction(row["1b"]) * Fraction(20, 19), "1c": slipped}])
    assert awa(grades)[1:3] == ["0", "2"]
    assert "sum to 19/20" in (tmp_path / "marks/feedback/Awa_Diop.html").read_text("utf-8")
    assert "sums to 19/20" in (tmp_path / "marks/report.html").read_text("utf-8")


def test_exam_names_the_problems_in_parts_that_it_left(course, exam, capsys):
    name = next(t.name for t in templates(course.kata(2)) if t.by_name)
    exam("plain", "--count", "1", katas=["2"])
    assert f"--kata bayes_theorem:{name}" in capsys.readouterr().out
    exam("named", "--count", "1", katas=[f"2:{name}"])
    assert "--kata" not in capsys.readouterr().out
