"""A table with more in it than data gives the clean table's result, or names its line."""

import io
from random import Random

import openpyxl
import pytest
from sympy import Rational

from bayeskata.api import classify
from bayeskata.cli import main
from bayeskata.language import Refusal
from bayeskata.readers import columns
from bayeskata.readers.roster import Person, load_roster

HEADER = "play,sky / "
DAYS = "yes,sun / yes,sun / yes,rain / no,rain / no,rain / no,sun / yes,sun"
COUNTS = "Meteo;Retard;n / pluie;oui;36 / pluie;non;24 / sec;oui;14 / sec;non;126"
THOUSANDS = "c;x / a;950 / a;1.200 / a;1.100 / b;2.500 / b;2.700 / b;3.100"


@pytest.fixture
def save(tmp_path):
    def saved(text):
        path = tmp_path / "table.csv"
        path.write_text(text.replace(" / ", "\n"), "utf-8")
        return path

    return saved


def notes(prediction):
    return " ".join(note.en for note in prediction.result.notes)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (HEADER + DAYS, ""),
        (HEADER + DAYS + " /  / Source: Quinlan 1986", "Skipped line 10 (a note)."),
        (HEADER + "# by hand, / " + DAYS, "Skipped line 2 (a note)."),
        (HEADER + DAYS + " / Total,7", "Skipped line 9 (totals)."),
        (HEADER + DAYS + " / ?,sun / ,fog", "Skipped lines 9, 10 (no class)."),
        (HEADER + DAYS + " /  Play ,SKY", "Skipped line 9 (the header again)."),
        ("Tennis / " + HEADER + DAYS, "Skipped line 1 (above the header)."),
        (HEADER + DAYS.replace("no", "No", 1), "Merged in play: No = no."),
    ],
)
def test_what_is_skipped_or_merged_is_said(save, text, said):
    prediction = classify(save(text), "play", {"sky": "sun"})
    assert (prediction["yes"], notes(prediction)) == (Rational(20, 29), said)


@pytest.mark.parametrize("header", [HEADER, '"play","sky" / '])
def test_files_joined_end_to_end(save, header):
    table = save(2 * f"\ufeff{header}{DAYS} / Source: a book / ")
    assert classify(table, "play", {"sky": "sun"})["yes"] == Rational(112, 157)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (HEADER + "(yes or no),(type) / " + DAYS, 2),
        (HEADER + DAYS + " / Source: Quinlan,1986", 9),
        (HEADER + DAYS + " / Quinlan", 9),
        (HEADER + DAYS + " / total,3", 9),
        (HEADER + DAYS + " / sky,play", 9),
    ],
)
def test_a_row_that_could_be_a_class_or_not_is_refused(save, text, line):
    question = save(text), "play", {"sky": "sun"}
    with pytest.raises(Refusal, match=f"line {line}: .*--skip-line {line}.*--keep-line {line}"):
        classify(*question)
    assert classify(*question, skip_lines=[line])["yes"] == Rational(20, 29)
    assert len(classify(*question, keep_lines=[line])) == 3


def test_a_rare_class_and_one_called_total_are_classes(save):
    assert "maybe" in classify(save(HEADER + DAYS + " / maybe,sun"), "play", {"sky": "sun"})
    table = save("loss,cars / partial,1 / total,1 / partial,2 / total,4")
    assert classify(table, "loss") == {"partial": Rational(1, 2), "total": Rational(1, 2)}


def test_versions_are_not_numbers(save):
    table = save("ok,python" + 5 * " / yes,3.10 / no,3.1" + " / yes,3.9 / no,3.9")
    assert classify(table, "ok", {"python": "3.10"}, categorical="python")["yes"] == Rational(6, 7)
    table = save("y;x / a;2,50 / a;2.5 / b;2.0 / b;2")
    assert classify(table, "y", {"x": 2})["b"] == Rational(3, 4)


def test_a_question_mark_is_an_empty_cell_unless_told_otherwise(save):
    votes = "party,v1 / d,y / d,y / d,? / r,n / r,? / r,?"
    prediction = classify(save(votes), "party", {"v1": "y"})
    assert prediction["d"] == Rational(9, 13)
    assert notes(prediction) == 'Read as an empty cell in v1: "?".'
    assert classify(save(votes), "party", {"v1": "?"}, missing=[""])["d"] == Rational(2, 5)
    question = save(votes.replace("?", "NA")), "party", {"v1": "y"}
    assert "--missing=NA" in notes(classify(*question))
    assert classify(*question, missing="NA") == prediction


@pytest.mark.parametrize(("cell", "missing"), [("?", ()), ("#N/A", ()), ("-999", "-999")])
def test_a_gaussian_column_may_have_holes(save, cell, missing):
    table = save(f"y,x / a,1 / a,{cell} / a,3")
    result = classify(table, "y", {"x": 2}, gaussian="x", missing=missing).result
    assert result.terms["x"]["a"].mean == 2


def test_the_given_value_is_read_like_its_column(save):
    def asked(x, **options):
        return classify(save(THOUSANDS), "c", {"x": x}, gaussian="x", **options)

    assert asked("2.600", decimal=",") == asked("2600", decimal=",") == asked(2600.0, decimal=",")
    with pytest.raises(Refusal, match=r"line 3: .*1\.200.*--decimal"):
        asked("2600")


def test_a_workbook_s_percentages_are_percentages(tmp_path):
    book = openpyxl.Workbook()
    for row in (["y", "x"], ["a", 0.57], ["a", 0.73]):
        book.active.append(row)
    book.active["B2"].number_format = book.active["B3"].number_format = "0%"
    book.save(file := io.BytesIO())
    (path := tmp_path / "table.xlsx").write_bytes(file.getvalue())
    assert classify(path, "y", {"x": "65%"}, gaussian="x").result.terms["x"]["a"].exponent == 0
    with pytest.raises(Refusal, match="as in 57%"):
        classify(path, "y", {"x": 65}, gaussian="x")


def test_a_table_of_counts(save, capsys):
    command = ["classify", str(save(COUNTS)), "--target=Meteo", "--given=Retard=oui", "--alpha=0"]
    assert main([*command, "--weight=n", "--explain"]) == 0
    assert "18/25" in capsys.readouterr().out
    assert main(command) == 2
    assert "--weight n" in capsys.readouterr().err
    assert main([*command, "--weight=1"]) == 0
    assert "1/2" in capsys.readouterr().out
    other_name = save(COUNTS.replace(";n ", ";livraisons "))
    assert "--weight livraisons" in notes(classify(other_name, "Meteo", {"Retard": "oui"}))


def test_weights_may_be_probabilities(save):
    table = save("d,chills,p / malaria,yes,0.32 / malaria,no,0.08 / not,yes,0.13 / not,no,0.47")
    prediction = classify(table, "d", {"chills": "yes"}, alpha=0, weight="p")
    assert prediction["malaria"] == Rational(32, 45)
    assert "0.32 / 0.4" in prediction.explain().text()


@pytest.mark.parametrize("seed", range(3))
def test_a_weight_is_so_many_copies_of_the_row(save, seed):
    rng = Random(seed)
    rows = [(f"{'ab'[n % 2]},{rng.choice('pq')},{n}.5", rng.randint(0, 4)) for n in range(20)]
    question = {"target": "y", "given": {"c": "p", "x": 7}, "gaussian": "x"}
    copies = classify(save("y,c,x" + "".join(n * f" / {row}" for row, n in rows)), **question)
    counts = save("y,c,x,w" + "".join(f" / {row},{n}" for row, n in rows))
    assert classify(counts, **question, weight="w") == copies


@pytest.mark.parametrize("exact_rows", [0, 100])
@pytest.mark.parametrize("power", [-200, 200, 307])
def test_the_unit_of_a_gaussian_column_does_not_matter(save, monkeypatch, exact_rows, power):
    monkeypatch.setattr(columns, "EXACT_ROWS", exact_rows)

    def asked(unit):
        rows = (f" / a,{x}{unit} / b,-{y}{unit}" for x, y in ((9, 8), (7, 9), (4, 3)))
        return classify(save("y,x" + "".join(rows)), "y", {"x": f"1{unit}"}, gaussian="x")

    assert asked(f"e{power}") == pytest.approx(asked(""))
    assert asked(f"e{power}").explain().text()


AWA, IBOU = Person("Awa Diop"), Person("Ibou Fall")


@pytest.mark.parametrize(
    ("text", "students", "skipped"),
    [
        ("Surname,Forename / Diop,Awa", [AWA], 0),
        ("Name,Surname / Awa,Diop", [AWA], 0),
        ("Name,Surname / Awa Diop,Diop", [AWA], 0),
        ("name / Awa Diop / Ibou Fall /  / Total: 2 students", [AWA, IBOU], 1),
        ("nom;groupe / Awa Diop;A / Total;1 / Imprimé le 03/01/2027;", [AWA], 2),
        ("id,name / 7,Awa Diop / 1 student,", [Person("Awa Diop", "7")], 1),
        ("name,E-mail / Awa Diop,awa@ucad.sn", [Person("Awa Diop", "awa@ucad.sn")], 0),
        ("id,Adresse de courriel / 7,a@b.sn / ,c@b.sn", [Person("", "7"), Person("", "c@b.sn")], 0),
    ],
)
def test_a_roster_holds_its_students_and_nobody_else(save, text, students, skipped):
    found, said = load_roster(save(text))
    assert (found, bool(said)) == (students, bool(skipped))


def test_a_name_set_apart_under_a_roster_is_refused(save):
    with pytest.raises(Refusal, match='line 5: "Dr Ndoye" stands apart'):
        load_roster(save("name / Awa Diop / Ibou Fall /  / Dr Ndoye"))
