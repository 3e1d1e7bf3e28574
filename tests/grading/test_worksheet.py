"""Moodle's grading worksheet, read and filled in."""

import csv
import io

import pytest

from bayeskata.grading.marks import Gradebook, Mark
from bayeskata.grading.spreadsheet import csv_bytes
from bayeskata.grading.submissions import Submission
from bayeskata.grading.worksheet import Worksheet
from bayeskata.language import Refusal, Text

HEADER = (
    'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",'
    '"Last modified (submission)","Last modified (grade)","Feedback comments"\n'
)


def row(number, name, grade="", comment=""):
    submitted = '"Friday, 1 January 2027, 9:00 AM"'
    cells = f'"{name}",{number}@example.org,Submitted,{grade},20.00,Yes,{submitted},-,"{comment}"'
    return f'"Participant {number}",{cells}\n'


@pytest.fixture
def fill(tmp_path, kata):
    """The rows filled in and the problems, from the totals out of 6 by name and number."""

    def run(text, totals, encoding="utf-8-sig"):
        (tmp_path / "sheet.csv").write_text(text, encoding)
        students = [Submission(name, number, label=name + number) for name, number in totals]
        marks = [Mark(s, (), (totals[s.name, s.number],), (), ()) for s in students]
        worksheet = Worksheet(tmp_path / "sheet.csv")
        problems = [(p.student, p.kind) for p in worksheet.match(students)]
        rows = worksheet.filled(Gradebook(Text(""), [kata], 0, marks, []))
        return [dict(zip(worksheet.header, cells, strict=True)) for cells in rows], problems

    return run


def grades(rows):
    return [cells["Grade"] for cells in rows]


def test_grades_are_scaled_and_the_rest_is_kept(fill):
    text = HEADER + row(11, "Awa Diop") + row(12, "Awa Diop") + row(13, "Ben Sy", "7.00", "Oral")
    rows, problems = fill(text, {("Awa Diop", "12"): 6, ("Awa Diop", "11"): 4})
    expected = list(csv.DictReader(io.StringIO(text)))
    expected[0] |= {"Grade": "13.33", "Feedback comments": "bayeskata: 4/6 points."}
    expected[1] |= {"Grade": "20.00", "Feedback comments": "bayeskata: 6/6 points."}
    assert rows == expected
    assert problems == [("Ben Sy (13)", "absent")]


def test_an_instructors_comment_is_kept_and_ours_is_renewed(fill):
    text = HEADER + row(1, "A", comment="See me") + row(2, "B", comment="bayeskata: 0/6 points.")
    rows, _ = fill(text, {("A", "1"): 1, ("B", "2"): 2})
    assert [r["Feedback comments"] for r in rows] == ["See me", "bayeskata: 2/6 points."]


def test_a_french_worksheet_saved_again_by_a_spreadsheet(fill):
    text = (
        "Identifiant;Nom complet;Statut;Note;Note maximale;Dernière modification (note)\r\n"
        "Participant7;Aïssatou N'Diaye;Remis;;20,00;-\r\n"
    )
    rows, _ = fill(text, {("Aïssatou NDiaye", "7"): 3})
    assert (rows[0]["Identifiant"], rows[0]["Note"]) == ("Participant7", "10.00")


def test_blind_marking_has_no_names(fill):
    rows, _ = fill("Identifier,Grade,Maximum grade\nParticipant 5,,6\n", {("Participant", "5"): 2})
    assert grades(rows) == ["2.00"]


def test_a_groups_number_is_not_taken_for_a_participants(fill):
    text = "Identifier,Full name,Group,Grade,Maximum grade\n"
    text += "Participant 1,Awa,Team B,,6\nParticipant 2,Ben,Team A,,6\nParticipant 3,Cy,Team A,,6\n"
    rows, _ = fill(text, {("Team A", "1"): 5, ("Team B", "2"): 3})
    assert grades(rows) == ["3.00", "5.00", "5.00"]


def test_plain_folders_match_by_name_unless_it_is_shared(fill):
    text = HEADER + row(1, "Awa Diop") + row(2, "Awa Diop") + row(3, "Éva Sy") + row(4, "Ben Ba")
    rows, problems = fill(text, {("awa_diop", ""): 6, ("SY Eva", ""): 3, ("4@example.org", ""): 0})
    assert grades(rows) == ["", "", "10.00", "0.00"]
    assert ("awa_diop", "unmatched") in problems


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
