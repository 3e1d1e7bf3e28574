"""Moodle's grading worksheet, read and filled in. The cases are exports of Moodle 4.5."""

import csv
import io
from fractions import Fraction
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import pytest

from bayeskata.grading.gradebook import Gradebook, Item, Mark, Score
from bayeskata.grading.moodle import comments, dates
from bayeskata.grading.moodle.upload import Upload
from bayeskata.grading.moodle.worksheet import COMMENTS, Worksheet
from bayeskata.grading.spreadsheet import csv_bytes
from bayeskata.grading.submissions import Submission, open_class
from bayeskata.language import Refusal, Text, speaking

CASES = Path(__file__).with_name("cases")
HEADER = (
    'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",'
    '"Last modified (submission)","Last modified (grade)","Feedback comments"\n'
)


def row(number, name, grade="", comment="", submitted="Friday, 1 January 2027, 9:00 AM"):
    cells = f'"{name}",{number}@example.org,Submitted,{grade},20.00,Yes,"{submitted}",-,"{comment}"'
    return f'"Participant {number}",{cells}\n'


def send(path, students, totals, out, overwrite=False):
    """What goes back to Moodle, from the totals out of 6."""
    sheet = Worksheet(path)
    upload = Upload(sheet, students, out, overwrite)
    marks = [Mark(s.label, (Score("passed", n),)) for s, n in zip(students, totals, strict=True)]
    book = Gradebook("", [Item("all", Fraction(6))], marks)
    return SimpleNamespace(
        rows=[dict(zip(sheet.header, cells, strict=True)) for cells in upload.filled(book)],
        problems=[(p.student, p.kind) for p in upload.problems(book)],
        pages={s.name: name.split("_")[1] for s in students if (name := upload.page_name(s))},
    )


@pytest.fixture
def fill(tmp_path):
    def run(text, totals, **options):
        (tmp_path / "sheet.csv").write_text(text, "utf-8-sig")
        students = [Submission(name, number, label=name + number) for name, number in totals]
        return send(tmp_path / "sheet.csv", students, totals.values(), tmp_path, **options)

    return run


@pytest.fixture
def export(tmp_path, course):
    """Everyone in one of Moodle's exports gets 3 out of 6."""

    def run(name, **options):
        [archive] = CASES.glob(f"{name}-submissions*.zip")
        with open_class(archive, course.katas) as found:
            students, sheet = found.submissions, CASES / f"{name}-worksheet.csv"
            return send(sheet, students, [3] * len(students), tmp_path, **options)

    return run


def grades(sent):
    return [cells["Grade"] for cells in sent.rows]


def test_grades_are_scaled_and_the_rest_is_kept(fill):
    text = HEADER + row(11, "Awa Diop") + row(12, "Awa Diop") + row(13, "Ben Sy")
    sent = fill(text, {("Awa Diop", "12"): 6, ("Awa Diop", "11"): 4})
    expected = list(csv.DictReader(io.StringIO(text)))
    expected[0] |= {"Grade": "13.33", "Feedback comments": "bayeskata: 4/6 points."}
    expected[1] |= {"Grade": "20.00", "Feedback comments": "bayeskata: 6/6 points."}
    assert sent.rows == expected
    assert sent.problems == [("Ben Sy (13)", "absent")]


def test_rows_graded_by_hand_are_not_sent_and_ours_are_replaced(export):
    sent = export("plain-fr-second")
    by_hand = ["Seán O’Brien", "محمد الأمين"]
    assert sorted(sent.problems) == [(name, "by-hand") for name in by_hand]
    assert [cells["Note"] for cells in sent.rows] == ["10.00"] * 7
    assert not {*by_hand} & {*sent.pages, *(cells["Nom complet"] for cells in sent.rows)}
    assert {r["Dernière modification (note)"] for r in sent.rows} == {"2027-01-02 13:47", "-"}


def test_overwriting_keeps_the_teachers_words(export):
    sent = export("plain-fr-second", overwrite=True)
    assert [cells["Note"] for cells in sent.rows] == ["10.00"] * 9
    assert (
        sent.rows[7]["Feedback par commentaires"]
        == "bayeskata: 3/6 points. - good start   - see me"
    )


@pytest.mark.parametrize(
    ("grade", "comment", "ours"),
    [
        ("6.67", "bayeskata: 2/6 points.", True),
        ("13.33", "bayeskata : 13,33/20 points.", True),
        ("", "bayeskata: 2/6 points.", True),
        ("7.00", "bayeskata: 2/6 points.", False),
        ("6.67", "bayeskata: 2/6 points. See me.", False),
        ("6.67", "bayeskata is too harsh", False),
        ("0.00", "", False),
        ("", "See me", False),
    ],
)
def test_a_row_is_ours_until_a_person_touches_it(fill, grade, comment, ours):
    sent = fill(HEADER + row(1, "A", grade, comment), {("A", "1"): 6})
    assert (grades(sent), sent.problems) == ((["20.00"], []) if ours else ([], [("A1", "by-hand")]))


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_comment_with_reasons_is_known_again_unless_it_is_edited(lang):
    with speaking(lang):
        written = comments.comment(Fraction(1, 3), Fraction(6), [Text("a <b> & 'c'  is damaged.")])
    for form in (written, unescape(written)):
        assert comments.is_ours(form, Fraction("1.11"), Fraction(20))
        assert not comments.is_ours(form.replace("damaged", "fine"), Fraction("1.11"), Fraction(20))
        assert not comments.is_ours(f"{form} See me.", Fraction("1.11"), Fraction(20))


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_comments_of_the_first_release_are_ours(lang):
    rows = Worksheet(CASES / f"released-{lang}-worksheet.csv").rows.values()
    assert len(rows) == 13
    for found in rows:
        assert comments.is_ours(found[COMMENTS], found.grade, found.maximum), found[COMMENTS]
        edited = f"{found[COMMENTS].rstrip('.')}. Come and see me."
        assert not comments.is_ours(edited, found.grade, found.maximum), edited


def test_with_no_comments_our_grades_are_those_that_we_sent(fill, tmp_path):
    header = "Identifier,Full name,Grade,Maximum grade\n"
    earlier = header + "Participant 1,A,2.00,6\nParticipant 2,B,2.00,6\n"
    (tmp_path / "moodle-worksheet.csv").write_text(earlier)
    sent = fill(earlier.replace("B,2", "B,3"), {("A", "1"): 6, ("B", "2"): 6})
    assert (grades(sent), sent.problems) == (["6.00"], [("B2", "by-hand")])


def test_each_group_gets_its_grade_and_one_page_under_its_own_number(export):
    sent = export("group-en")
    assert grades(sent) == ["10.00"] * 9
    assert sent.pages == {"Groupe A": "1", "Léquipe B": "2", "TD 1 amp; co": "3", "Groupe D": "4"}
    assert sent.problems == [("Default group", "no-page")]


def test_groups_are_not_mixed_up(fill):
    text = "Identifier,Full name,Group,Grade,Maximum grade\n"
    text += "Participant 1,Awa,G 1-2,,6\nParticipant 2,Ben G,G 2-1,,6\nParticipant 3,Cy,R&D,,6\n"
    sent = fill(text, {("G 1-2", "3"): 5, ("Ramp;D", "1"): 3, ("G 9", "2"): 1})
    assert (grades(sent), sent.pages) == (["5.00", "", "3.00"], {"G 1-2": "3", "Ramp;D": "1"})


@pytest.mark.parametrize("name", ["blind-fr", "flat-en"])
def test_anonymous_and_flat_downloads_are_matched(export, name):
    sent = export(name)
    assert [kind for _, kind in sent.problems] == ["absent"]
    assert sum("10.00" in cells.values() for cells in sent.rows) == 8


def test_a_french_worksheet_saved_again_by_a_spreadsheet(fill):
    text = (
        "Identifiant;Nom complet;Statut;Note;Note maximale;Dernière modification (note)\r\n"
        "Participant7;Aïssatou N'Diaye;Remis;;20,00;-\r\n"
    )
    [cells] = fill(text, {("Aïssatou NDiaye", "7"): 3}).rows
    assert (cells["Identifiant"], cells["Note"]) == ("Participant7", "10.00")


def test_plain_folders_match_by_name_unless_it_is_shared(fill):
    text = HEADER + row(1, "Awa Diop") + row(2, "Awa Diop") + row(3, "Éva Sy") + row(4, "Ben Ba")
    sent = fill(text, {("awa_diop", ""): 6, ("SY Eva", ""): 3, ("4@example.org", ""): 0})
    assert grades(sent) == ["", "", "10.00", "0.00"]
    assert ("awa_diop", "unmatched") in sent.problems


def test_a_worksheet_older_than_a_submission_is_pointed_out(fill):
    sent = fill(HEADER + row(1, "A", submitted="-"), {("A", "1"): 6})
    assert sent.problems == [("A1", "old-worksheet")]


@pytest.mark.parametrize(
    ("status", "days"),
    [
        ("Submitted for grading -  - ", 0),
        ("Submitted for grading - 5 mins 2 secs late -  - ", 1),
        ("Submitted for grading - 1 day late - Graded - ", 1),
        ("Submitted for grading - 2 days 3 hours late", 3),
        ("Draft (not submitted) - Assignment is overdue by: 9 days 1 hour", 0),
        ("Submitted for grading - Extension granted until: Monday, 4 January 2027, 9:00 AM", 0),
        ("Remis pour évaluation - En retard de 1 jour 4 heures - Noté", 2),
        ("Remis pour évaluation - 12 min 3 s en retard", 1),
        ("Brouillon (non remis) - Le devoir est en retard de : 3 jours", 0),
    ],
)
def test_lateness_is_read_in_days_begun(status, days):
    assert dates.days_late(status) == days


def test_only_a_french_date_is_rewritten():
    english = "Saturday, 2 January 2027, 1:45 PM"
    assert dates.for_import(english) == english
    assert dates.for_import("lundi 9 août 2027, 08:05") == "2027-08-09 08:05"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name\nAwa\n", "no column “Identifier”"),
        (HEADER.replace("Maximum Grade", "Scale") + row(1, "Awa"), "not on a scale"),
        (HEADER + row(1, "Awa") + row(1, "Awa"), "line 3.*two rows"),
        (HEADER + row(1, "Awa").replace("20.00", "A+"), "line 2.*'A\\+'"),
        (HEADER + row(1, "Someone Else"), "another assignment"),
    ],
)
def test_a_wrong_worksheet_is_refused(fill, text, cause):
    with pytest.raises(Refusal, match=cause):
        fill(text, {("Awa", "1"): 6})


def test_text_stays_text_in_a_spreadsheet():
    cells = ["=1+1", " @A1", "-2+3", "\t+1", 'a;"=1', "-", 3]
    text = csv_bytes(["student"], [cells]).decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text)))[1] == [
        *("'=1+1", "' @A1", "'-2+3", "'\t+1", 'a;"=1', "-", "3")
    ]
