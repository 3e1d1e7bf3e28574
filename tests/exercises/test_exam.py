import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from sympy import Rational

from bayeskata.cli import main
from bayeskata.document.html import inline as text
from bayeskata.exact import check_answer, decimal
from bayeskata.exams import pages
from bayeskata.exams.exam import Exam, Question, set_exam
from bayeskata.exams.moodle import question_bank
from bayeskata.exercises import Exercise, template
from bayeskata.language import Refusal, Text
from bayeskata.readers.roster import Person, read_roster


@pytest.fixture
def write(tmp_path):
    """Run the command, and return its status with the files that are then in the folder."""

    def run(out, *options, roster=None, seed="s"):
        if roster:
            (tmp_path / "roster.csv").write_text(roster, "utf-8")
            options += ("--roster", str(tmp_path / "roster.csv"))
        fixed = ["--kata", "2", "--variants", "2", "--lang", "en", "--seed", seed]
        status = main(["exam", *fixed, "--out", str(tmp_path / out), *options])
        paths = (tmp_path / out).rglob("*.*")
        return status, {path.name: path.read_text("utf-8") for path in paths}

    return run


def sheets(files):
    return {name: page for name, page in files.items() if re.search(r"-\w{6}\.html", name)}


def test_the_seed_fixes_every_file(write):
    first, again = write("a", "--count", "3"), write("b", "--count", "3")
    other = write("c", "--count", "3", seed="t")
    assert first == again
    assert len(sheets(first[1])) == 3
    assert not sheets(first[1]).keys() & sheets(other[1]).keys()


def test_adding_a_student_changes_no_other_sheet(write):
    _, before = write("exam", roster="name\nAwa Diop\nIbou Fall\n")
    _, after = write("exam", roster="name\nZeynab Ba\nIbou Fall\nAwa Diop\nAwa Diop\n")
    assert len(sheets(before)) == 2
    assert len(sheets(after)) == 4
    assert sheets(before).items() < sheets(after).items()


def test_a_sheet_holds_nothing_but_statements(course):
    exam = set_exam(course, [kata.name for kata in course.katas], "secret", per_kata=3)
    [sheet] = exam.sheets([1])
    blanked = tuple(replace(e, answer=None, working=[], wrong={}) for e in sheet.exercises)
    page = pages.sheet(sheet, "Exam")
    assert page == pages.sheet(replace(sheet, exercises=blanked), "Exam")
    assert "secret" not in page


def test_the_key_has_each_answer_with_its_working(course, write):
    _, files = write("exam", "--count", "2")
    for sheet in set_exam(course, ["2"], "s").sheets([1, 2]):
        cells = "".join(f"<td>{exercise.answer}</td>" for exercise in sheet.exercises)
        assert f"<td>{sheet.code}</td>{cells}" in files["key.html"]
        assert all(text(e.working[-1]) in files["key.html"] for e in sheet.exercises[1:])


def test_sheets_differ_even_when_variants_are_few(course):
    few = template()(lambda dice: Exercise([Text(str(dice.randrange(12)))], 1, []))
    exam = Exam("s", (Question(course.kata(2), few),))
    ten = [sheet.code for sheet in exam.sheets(range(10))]
    assert len(set(ten)) == 10
    assert [sheet.code for sheet in exam.sheets(range(11))][:10] == ten
    with pytest.raises(Refusal, match="too few variants"):
        list(exam.sheets(range(13)))


def test_exercises_are_chosen_by_kata_name_or_rank(course):
    def names(*wanted, **options):
        return [q.name for q in set_exam(course, wanted, "s", **options).questions]

    assert len(names("2")) == 3
    assert len(names("2", per_kata=1)) == 1
    assert [name.partition(":")[0] for name in names("3", "1", "2")] == [
        course.kata(number).name for number in (3, 1, 2)
    ]
    assert names("2:3", "2:false_alarm", "2:1") == [
        "bayes_theorem:false-alarm",
        "bayes_theorem:total-probability",
    ]


def test_names_stay_text(write, tmp_path):
    _, files = write("exam", "--title", "<i>", roster="name\n<script>x</script>\n../../up\nNA\n")
    assert not any("<script" in page or "<i>" in page for page in files.values())
    assert "&lt;script&gt;" in files["sheets.html"]
    assert "<h2>NA</h2>" in files["sheets.html"]
    assert len(list((tmp_path / "exam/sheets").iterdir())) == 3


def test_another_exam_is_not_overwritten(write, tmp_path):
    _, first = write("exam", "--count", "2")
    assert write("exam", "--count", "2", seed="t") == (2, first)
    (tmp_path / "exam/exam.json").unlink()
    assert write("exam", "--count", "2")[0] == 2


def test_the_same_exam_drops_its_stale_sheets_and_nothing_else(write, tmp_path):
    write("exam", "--count", "3")
    (tmp_path / "exam/sheets/notes.txt").write_text("mine", "utf-8")
    _, files = write("exam", "--count", "1")
    assert (len(sheets(files)), files["notes.txt"]) == (1, "mine")


@pytest.mark.parametrize("out", ["docs/exam", "site"])
def test_a_key_is_never_written_where_the_site_would_publish_it(write, tmp_path, out):
    (tmp_path / "mkdocs.yml").touch()
    assert write(out, "--count", "1") == (2, {})


def test_too_many_sheets_or_an_empty_seed_are_refused_before_any_is_written(write):
    assert write("exam", "--count", "1", seed="") == (2, {})
    assert write("exam", "--count", "5001") == (2, {})


@pytest.mark.parametrize(
    ("content", "students"),
    [
        ("name\nAwa Diop\nAwa Diop\n", [Person("Awa Diop")] * 2),
        ("Licence 2\n\nNom;Prénom;Matricule\nDiop;Awa;007\n", [Person("Awa Diop", "007")]),
        ('Identifier,Full name,Grade\n"P 1","Diop, Awa",\n', [Person("Diop, Awa", "P 1")]),
        ("first_name,last_name\n Awa , Diop\n", [Person("Awa Diop")]),
        ("N° étudiant;NOM;Prénom(s)\n7;Diop;Awa\n", [Person("Awa Diop", "7")]),
        ("Code Apogée;Nom & Prénom(s)\n7;Diop Awa\n", [Person("Diop Awa", "7")]),
        ("num_etudiant;NOMS ET PRENOMS\n7;Diop Awa\n", [Person("Diop Awa", "7")]),
        ("N°;Nom de l'étudiant(e)\n1;Diop Awa\n", [Person("Diop Awa")]),
        ("id\n12\n", [Person("", "12")]),
    ],
)
def test_rosters(tmp_path, content, students):
    (tmp_path / "r.csv").write_text(content, "cp1252")
    assert read_roster(tmp_path / "r.csv") == students


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Awa Diop\nIbou Fall\n", "must be a heading"),
        ("nom;matricule\nAwa;2,02401E+11\n", "line 2: The spreadsheet has rounded"),
        ("name\n", "no student"),
        ("name\nAwa\n---\n", "line 3: This row has no name"),
        ("name,id\nAwa,1\nIbou,1\n", "line 3: The id 1 is already on line 2"),
        ("name,group\nAwa,A\n,B\n", "line 3: This row has no name"),
    ],
)
def test_bad_rosters(tmp_path, content, cause):
    (tmp_path / "r.csv").write_text(content, "utf-8")
    with pytest.raises(Refusal, match=cause):
        read_roster(tmp_path / "r.csv")


def moodle_marks(question, typed):
    """As Moodle grades: the first answer that matches, where * stands for any text."""
    for answer in question.findall("answer"):
        pattern = ".*".join(map(re.escape, answer.findtext("text").split("*")))
        if re.fullmatch(pattern, typed):
            return answer.get("fraction"), answer.findtext("feedback/text")
    return None


def test_the_moodle_bank_marks_the_exact_answer_and_names_each_mistake(course):
    exam = set_exam(course, [kata.name for kata in course.katas], "s", per_kata=3)
    quiz = ElementTree.fromstring(question_bank(exam, "A/B", 1).encode())
    assert quiz.tag == "quiz"
    for category, question, exercise in zip(
        quiz[::2], quiz[1::2], exam.variants("moodle/0"), strict=True
    ):
        assert category.get("type") == "category"
        assert category.findtext("category/text").startswith("top / A//B / ")
        assert question.get("type") == ("multichoice" if exercise.options else "shortanswer")
        assert question.findtext("name/text")
        assert question.findtext("questiontext[@format='html']/text")
        assert "Answer" in question.findtext("generalfeedback/text")
        assert (
            moodle_marks(question, text(exercise.options.get(exercise.answer, exercise.answer)))[0]
            == "100"
        )
        for mistake, value in exercise.wrong.items():
            mark, feedback = moodle_marks(question, text(exercise.options.get(value, value)))
            assert mark == "0"
            assert text(mistake.message) in feedback
        for answer in question.findall("answer") if not exercise.options else ():
            verdict = check_answer(
                answer.findtext("text").replace(",", "."), exercise.answer
            ).verdict
            assert (verdict == "exact") == (answer.get("fraction") == "100")


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (Rational(32, 45), ["32/45", "32 / 45"], ["0.711", "0,71", "32/450", "132/45"]),
        (Rational(7, 8), ["7/8", "0.875", "0,875", "87,5 %"], ["0.88", "0.8751"]),
        (Rational(1, 200), ["0.005", "0.5%"], ["0.01", "0"]),
        (Rational(-19), ["-19"], ["19"]),
    ],
)
def test_moodle_gives_a_rounded_answer_no_mark(course, answer, right, wrong):
    fixed = template()(lambda dice: Exercise([], answer, []))
    exam = Exam("s", (Question(course.kata(2), fixed),))
    question = ElementTree.fromstring(question_bank(exam, "Exam", 1).encode())[1]
    assert {moodle_marks(question, typed)[0] for typed in right} == {"100"}
    assert {moodle_marks(question, typed)[0] for typed in wrong} == {"0"}
    if answer.q == 45:
        assert "rounded" in moodle_marks(question, str(decimal(answer)))[1]
