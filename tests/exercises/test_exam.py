import json
import re
import shutil
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from exam_fixtures import edit, rows_of
from pypdf import PdfReader

from bayeskata.cli import main
from bayeskata.document import html
from bayeskata.exams import pages
from bayeskata.exams.dealing import deal
from bayeskata.exams.exam import Exam, Task, set_exam
from bayeskata.exams.record import Record
from bayeskata.exercises import Exercise, Problem, template, templates
from bayeskata.language import Refusal
from bayeskata.workspace.leaks import PRIVATE_MARK

RELEASED = Path(__file__).with_name("released")
CLASS = "name\nAwa Diop\nIbou Fall\nZeynab Ba\nOmar Sy\nLéa Sow\n"
FIXED = """
from bayeskata.exercises import YES_NO, Exercise, template

@template(en="Always")
def always(dice):
    return Exercise("Is a prior a probability?", True, "It is.", options=YES_NO)

@template(en="Never")
def never(dice):
    return Exercise("Is a density a probability?", False, "It is not.", options=YES_NO)
"""


def sheets(files):
    return {name: page for name, page in files.items() if name.startswith("sheets/")}


def test_the_seed_fixes_every_file(exam):
    first, again = exam("a", "--count", "3"), exam("b", "--count", "3")
    other = exam("c", "--count", "3", seed="t")
    assert first == again == exam("a", "--count", "3")
    assert len(sheets(first[1])) == 3
    assert not sheets(first[1]).keys() & sheets(other[1]).keys()


@pytest.mark.parametrize("options", [(), ("--versions", "2")])
def test_adding_a_student_changes_no_other_sheet(exam, options):
    _, before = exam("exam", *options, roster="name\nAwa Diop\nIbou Fall\n")
    _, after = exam("exam", *options, roster="name\nZeynab Ba\nIbou Fall\nAwa Diop\nAwa Diop\n")
    assert (len(sheets(before)), after["answers.csv"].count("\n")) == (2, 5)
    assert sheets(before).items() < sheets(after).items()
    assert not any(name.startswith("earlier") for name in after)


def test_a_sheet_holds_nothing_but_statements(course):
    names = [f"{kata.name}:{each.name}" for kata in course.katas for each in templates(kata)]
    paper, front = set_exam(course, names, "secret").paper("1"), pages.Front("Exam")

    def blanked(part):
        answer = {"distribution": dict.fromkeys(part.options, 0), "set": set()}.get(part.kind)
        return replace(part, answer=answer, working=[], wrong={})

    problems = tuple(Problem(p.story, list(map(blanked, p.parts))) for p in paper.problems)
    page = html.write([pages.statements(paper, front)])
    assert page == html.write([pages.statements(replace(paper, problems=problems), front)])
    assert "secret" not in page


def test_the_key_has_each_answer_and_folds_all_workings_but_one(course, exam, tmp_path):
    _, files = exam("exam", "--count", "3")
    dealt = deal(set_exam(course, ["2"], "s"), [1, 2, 3], [], Record(), False)
    for sheet, row in zip(dealt, rows_of(tmp_path / "exam/key.csv"), strict=True):
        parts = [problem.parts[0] for problem in sheet.paper.problems]
        cells = "".join(f"<td>{part.answer}</td>" for part in parts)
        assert f"<td>#{sheet.paper.code}</td>{cells}" in files["key.html"]
        assert list(row.values())[2:] == [str(part.answer) for part in parts]
        assert all(html.inline(part.working[-1]) in files["key.html"] for part in parts[1:])
    assert files["key.html"].count("<details") == 2
    assert all(PRIVATE_MARK.decode() in files[name][:1000] for name in files if name.endswith("ml"))


def test_sheets_differ_even_when_variants_are_few():
    few = template()(lambda dice: Exercise(str(dice.randrange(12)), 1, []))
    exam = Exam("s", (Task("few", few),))

    def codes(count):
        return [sheet.paper.code for sheet in deal(exam, range(count), [], Record(), False)]

    assert len(set(codes(10))) == 10
    assert codes(11)[:10] == codes(10)
    with pytest.raises(Refusal, match="too few variants"):
        codes(13)


def test_fixed_questions_make_an_exam(own_course, exam, tmp_path, capsys):
    (own_course / "exams/fixed.py").write_text(FIXED, "utf-8")
    assert exam("exam", "--count", "6", katas=["fixed"])[0] == 0
    assert {(r["1"], r["2"]) for r in rows_of(tmp_path / "exam/key.csv")} == {("yes", "no")}
    assert "all the sheets are the same" in capsys.readouterr().out


def test_exercises_are_chosen_by_kata_name_or_rank(course):
    def names(*wanted, **options):
        return [q.name for q in set_exam(course, wanted, "s", **options).questions]

    assert len(names("2")) == len(names("2", per_kata=9)) == 3
    assert len(names("2", per_kata=1)) == 1
    assert [name.partition(":")[0] for name in names("3", "1", "2")] == [
        course.kata(number).name for number in (3, 1, 2)
    ]
    assert names("2:3", "2:false_alarm", "2:4") == [
        "bayes_theorem:false-alarm",
        "bayes_theorem:three-sources",
    ]


def test_versions_are_dealt_in_turn_with_a_key_for_each(exam, tmp_path):
    _, files = exam("exam", "--versions", "4", roster=CLASS)
    assert [row["sheet"] for row in rows_of(tmp_path / "exam/answers.csv")] == list("ABCDA")
    assert [row["sheet"] for row in rows_of(tmp_path / "exam/key.csv")] == list("ABCD")
    assert (len(sheets(files)), files["key.html"].count("<details")) == (5, 0)
    assert len(sheets(exam("masters", "--versions", "4")[1])) == 4
    assert exam("masters", "--versions", "3")[0] == 2


def test_the_sheet_has_the_instructions_the_duration_and_the_points(own_course, exam):
    (own_course / "rules.txt").write_text("No phone.\n\nNo notes.\n", "utf-8")
    options = "--count", "1", "--duration", "2 hours", "--instructions", "rules.txt"
    _, files = exam("exam", *options, "--points", "12", "0.5", katas=["exams/midterm.py", "2:1"])
    shown = files["sheets.html"].replace("\N{NO-BREAK SPACE}", " ")
    for words in ("<p>No notes.</p>", "Duration: 2 hours", "12.5 points", "1b (6 points)"):
        assert words in shown
    assert exam("other", "--count", "1", "--points", "1") == (2, {})


def test_anonymous_sheets_and_tables_name_nobody(exam, tmp_path):
    _, files = exam("exam", "--anonymous", roster=CLASS)
    named = [name for name in files if re.search("(?i)diop|zeynab", name + files[name])]
    assert sorted(named) == ["exam.json", "names.csv"]
    codes = [row["anonymous code"] for row in rows_of(tmp_path / "exam/names.csv")]
    assert [row["student"] for row in rows_of(tmp_path / "exam/answers.csv")] == sorted(set(codes))
    assert all(code in files["sheets.html"] for code in codes)


def test_names_stay_text(exam):
    roster = "name\n<script>x</script>\n../../up\nNA\n=1+1\n"
    _, files = exam("exam", "--title", "</style><i>", roster=roster)
    pages = [page for name, page in files.items() if name.endswith("ml")]
    assert not any("<script" in page or "<i>" in page for page in pages)
    assert "&lt;script&gt;" in files["sheets.html"]
    assert "<h2>NA</h2>" in files["sheets.html"]
    assert "'=1+1" in files["answers.csv"]
    assert len(sheets(files)) == 4


def test_another_exam_is_not_overwritten(exam, tmp_path):
    _, first = exam("exam", "--count", "2")
    assert exam("exam", "--count", "2", seed="t") == (2, first)
    (tmp_path / "exam/exam.json").unlink()
    assert exam("exam", "--count", "2")[0] == 2


def test_an_edited_statement_never_replaces_the_key(own_course, exam, capsys):
    _, printed = exam("exam", "--count", "2", katas=["midterm"])
    edit(own_course / "exams/midterm.py", "randint(11, 99)", "randint(101, 150)")
    assert exam("exam", "--count", "2", katas=["midterm"]) == (2, printed)
    assert "key would be lost" in capsys.readouterr().err


def test_a_corrected_answer_or_a_dropped_sheet_keeps_the_former_key(own_course, exam, tmp_path):
    _, first = exam("exam", "--count", "3", katas=["midterm"])
    (tmp_path / "exam/sheets/notes.txt").write_text("mine", "utf-8")
    _, second = exam("exam", "--count", "1", katas=["midterm"])
    assert (len(sheets(second)), second["sheets/notes.txt"]) == (2, "mine")
    edit(own_course / "exams/midterm.py", ", 7)", ", 9)")
    _, third = exam("exam", "--count", "1", katas=["midterm"])
    assert (third["earlier/1/key.html"], third["earlier/2/key.csv"]) == (
        first["key.html"],
        second["key.csv"],
    )
    assert third["key.csv"] != second["key.csv"]


def test_typed_answers_are_never_overwritten(exam, tmp_path):
    exam("exam", "--count", "1")
    edit(tmp_path / "exam/answers.csv", '""', "3/8")
    for count in "23":
        assert "3/8" in exam("exam", "--count", count)[1]["answers.csv"]


@pytest.mark.parametrize(("name", "options"), [("picked", []), ("all", ["--per-kata", "9"])])
def test_a_seed_gives_the_sheets_that_it_gave_in_the_first_release(tmp_path, name, options):
    then = json.loads((RELEASED / f"{name}.json").read_bytes())
    options += ["--count", str(len(then["sheets"])), "--seed", then["seed"], "--variants", "1"]
    assert main(["exam", *options, "--lang", "en", "--out", str(tmp_path)]) == 0
    assert then.items() <= json.loads((tmp_path / "exam.json").read_bytes()).items()


def test_a_released_folder_keeps_its_questions_and_its_key(tmp_path):
    out = shutil.copytree(RELEASED / "midterm", tmp_path / "midterm")
    codes = Record.read(out).codes
    options = ["--roster", RELEASED / "roster.csv", "--seed", "baobab", "--kata", "2", "8"]
    for _ in range(2):
        assert main(["exam", *map(str, options), "--lang", "fr", "--out", str(out)]) == 0
        assert Record.read(out).codes == codes
    assert [path.name for path in (out / "earlier").iterdir()] == ["1"]
    assert (out / "earlier/1/key.html").read_bytes() == (RELEASED / "midterm/key.html").read_bytes()


def test_a_released_folder_whose_exercises_have_changed_is_left_alone(exam, tmp_path):
    record = json.loads(exam("exam", "--count", "1")[1]["exam.json"])
    then = {key: record[key] for key in json.loads((RELEASED / "all.json").read_bytes())}
    (tmp_path / "exam/exam.json").write_text(json.dumps(then | {"sheets": ["sheet-1-ABCDEF.html"]}))
    assert exam("exam", "--count", "1")[0] == 2


@pytest.mark.parametrize("out", ["docs/exam", "site"])
def test_a_key_is_never_written_where_the_site_would_publish_it(exam, tmp_path, out):
    (tmp_path / "mkdocs.yml").touch()
    assert exam(out, "--count", "1") == (2, {})


@pytest.mark.parametrize(
    "options", [["--count", "5001"], ["--versions", "27"], ["--seed", " "], []]
)
def test_what_is_too_large_or_left_out_is_refused_before_anything_is_written(exam, options):
    assert exam("exam", *options) == (2, {})


def test_a_tutorial_sheet_has_its_answers_apart_and_no_mark_of_an_exam(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: None)

    def written(*options):
        assert main(["sheet", "2", "4", "--lang", "en", "--out", str(tmp_path), *options]) == 0
        return {path.name: path.read_text("utf-8") for path in tmp_path.glob("*.*")}

    files = written()
    sheet, answers = files["sheet-2-4-en.html"], files["sheet-2-4-en-answers.html"]
    assert (len(files), sheet.count("<h3>"), answers.count("<h3>")) == (2, 8, 8)
    assert (sheet.count("Answer:"), answers.count("Answer:")) == (0, 14)
    assert PRIVATE_MARK.decode() not in sheet + answers
    assert written() == files != written("--seed", "2")
    assert (tmp_path / "earlier/1/sheet-2-4-en-answers.html").read_text("utf-8") == answers


def test_a_private_problem_is_not_published_as_a_tutorial_sheet(own_course):
    (own_course / "mkdocs.yml").touch()
    assert main(["sheet", "2", "midterm", "--out", "docs"]) == 2
    assert not (own_course / "docs").exists()


@pytest.mark.slow
def test_each_printed_sheet_counts_its_own_pages(exam, tmp_path, browser_path):
    exam("exam", "--count", "3", "--versions", "2", "--pdf", "--room", katas=["2", "7:4"])
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "exam/sheets.pdf").pages)
    feet = re.findall(r"Sheet (\d) · Version \w · #\w{6} · page (\d)", text)
    lengths = Counter(sheet for sheet, _ in feet)
    assert feet == [(s, str(n + 1)) for s in "123" for n in range(lengths[s])]
    assert min(lengths.values()) > 1


@pytest.mark.slow
def test_a_tutorial_sheet_takes_two_pages_at_most(tmp_path, browser_path):
    assert main(["sheet", "5", "7", "8", "--lang", "fr", "--out", str(tmp_path)]) == 0
    assert len(PdfReader(tmp_path / "sheet-5-7-8-fr.pdf").pages) <= 2


@pytest.mark.parametrize(
    ("page", "name", "words"),
    [
        ("exams.md", "ferry", "Wind high Late yes"),
        ("exams.fr.md", "chaloupe", "Vent fort Retard oui"),
    ],
)
def test_the_manuals_own_problem(course, own_course, exam, tmp_path, page, name, words):
    manual = (course.root / "docs/manual" / page).read_text("utf-8")
    source = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    (own_course / "exams/own.py").write_text(source, "utf-8")
    wind, high, late, yes = words.split()
    (own_course / f"exams/{name}.toml").write_text(
        f'[{wind}]\nstates = ["{high}", "b"]\ntable = [0.3, 0.7]\n'
        f'[{late}]\nstates = ["{yes}", "b"]\nparents = ["{wind}"]\n'
        f"table.{high} = [0.6, 0.4]\ntable.b = [0.2, 0.8]\n"
    )
    assert "<svg" in exam("exam", "--versions", "4", katas=["exams/own"])[1]["sheets.html"]
    for row in rows_of(tmp_path / "exam/key.csv"):
        assert Fraction(row["1c"]) == Fraction(row["1b"]) / Fraction(row["1a"])


@pytest.mark.slow
def test_no_exercise_is_split_between_columns(exam, page, tmp_path):
    exam("exam", "--count", "3", katas=["2", "4", "7"])
    page.set_viewport_size({"width": 800, "height": 1100})
    page.goto((tmp_path / "exam/sheets.html").as_uri())
    pieces = page.locator(".exercise").evaluate_all(
        "all => all.map(e => e.getClientRects().length)"
    )
    assert set(pieces) == {1}
