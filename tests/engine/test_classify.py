import csv
import io
from pathlib import Path
from random import Random

import openpyxl
import pandas as pd
import pytest
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sympy import Rational

from bayeskata.api import classify
from bayeskata.language import Refusal
from bayeskata.readers import columns
from bayeskata.readers.table import DataTable, read_table

CASES = Path(__file__).parent / "cases"
WEATHER = (CASES / "weather.csv").read_text("utf-8")
OVERCAST = {"outlook": "overcast", "temperature": "cool", "humidity": "high", "windy": "yes"}


@pytest.fixture
def save(tmp_path):
    def saved(content):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return saved


def lines(text):
    return text.replace(" / ", "\n")


def workbook(text):
    book = openpyxl.Workbook()
    book.active.append(["Notes", "on the data"])
    sheet = book.create_sheet("Days")
    for row in [["Tennis"], [], *csv.reader(io.StringIO(text))]:
        sheet.append([None, *(float(cell) if cell.isdigit() else cell for cell in row)])
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_the_courses_figures(save):
    table = save(WEATHER)
    assert classify(table, "play", OVERCAST)["yes"] == Rational(1568, 2173)
    assert classify(table, "play", OVERCAST | {"outlook": "sunny"}, alpha=0)["no"] == Rational(
        486, 611
    )
    day = {"outlook": "sunny", "windy": "yes", "fahrenheit": 73, "humidity_percent": 81}
    mixed = classify(table, "play", day, gaussian=["fahrenheit", "humidity_percent"])
    assert mixed.approximate
    assert mixed["no"] == pytest.approx(0.569, abs=5e-4)


def test_a_french_excel_export():
    given = {"ciel": "ensoleillé", "vent": "fort"}
    assert classify(CASES / "excel-fr.csv", "jouer", given)["non"] == Rational(3, 5)


SAVED = {
    "semicolons": WEATHER.replace(",", ";"),
    "tabs in UTF-16": WEATHER.replace(",", "\t").encode("utf-16"),
    "BOM and CRLF": WEATHER.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": WEATHER.replace("\n", "\r"),
    "title": "Tennis, by day\nplay\n\n" + WEATHER,
    "sep line": "sep=;\n" + WEATHER.replace(",", ";"),
    "empty rows": WEATHER.replace("\n", "\n,,,\n\n"),
    "spaces": WEATHER.replace(",", " ,\u00a0"),
    "case": WEATHER.replace("overcast", "OVERCAST", 1)
    .replace("no,", "No,", 3)
    .replace("play", "Play"),
    "pasted twice": WEATHER.replace("rainy", WEATHER.split("\n")[0] + "\nrainy", 1),
    "total": WEATHER + "Total,,,,14,1030,1143\n",
    "no class": WEATHER + "foggy,hot,high,no,,n/a,85\n",
    "decimal commas": WEATHER.replace(",", ";").replace(";85;", ";85,0;"),
    "dirt in an unused column": WEATHER.replace(",96", ",#N/A"),
    "xlsx": workbook(WEATHER),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_as_people_save_it_gives_the_clean_result(save, name):
    question = {
        "target": "play",
        "given": OVERCAST | {"fahrenheit": "70,5"},
        "gaussian": "fahrenheit",
    }
    assert classify(save(SAVED[name]), **question) == classify(save(WEATHER), **question)


def test_a_merged_cell_holds_for_all_its_rows(save):
    book = openpyxl.Workbook()
    for row in (["Title"], ["y", "x"], ["a", "p"], [None, "q"], ["b", "p"], [None, "p"]):
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("A3:A4")
    book.save(file := io.BytesIO())
    assert read_table(save(file.getvalue())).column("y") == ["a", "a", "b", ""]


def test_a_dataframe_gives_the_files_result():
    frame = pd.read_csv(CASES / "weather.csv")
    assert classify(frame, "play", OVERCAST)["yes"] == Rational(1568, 2173)


def test_the_header_is_found_with_no_hint(save):
    sheet = read_table(save(lines("Class list;; /  / Name;Id;Group / Awa ; 007;a / ;; / Modou;8")))
    assert sheet.header == ["Name", "Id", "Group"]
    assert (sheet.rows, sheet.lines) == ([["Awa", "007", "a"], ["Modou", "8", ""]], [4, 6])


def test_none_and_na_are_categories_and_an_empty_cell_is_left_out(save):
    table = save(lines("x,y / None,a / NA,a / ,a / None,b / None,b"))
    # 3/5 × (1 + 1)/(2 + 2) against 2/5 × (2 + 1)/(2 + 2)
    assert classify(table, "y", {"x": "None"}) == {"a": Rational(1, 2), "b": Rational(1, 2)}
    assert classify(table, "y", {"x": "None"}).best == ["a", "b"]


@pytest.mark.parametrize(
    ("text", "value", "options", "said"),
    [
        ("AA,a / Aa,b", "AA", {}, "differ only in case"),
        ("AaBb,a / AABB,b", "AABB", {}, "differ only in case"),
        ("AA,a / BB,b", "aa", {}, '"aa" never occurs'),
        ("sunny,a / rainy,b", "suny", {}, 'Did you mean "sunny"'),
        ("36.6,a / 37.2,b / 39.1,a / 38,b", "38", {}, "looks like a measurement"),
        ("1,a / 1,a / 2,b / 3,b", "2", {"gaussian": "x"}, "zero variance in the class a"),
        (",a / ,a / 2,b / 3,b", "2", {"gaussian": "x"}, "no value for the class a"),
        (",a / p,b", "p", {"alpha": 0}, "no value for the class a"),
        ("1,a / NA,a", "2", {"gaussian": "x"}, 'line 3: .*"NA" is not a number.*--missing="NA"'),
        ("3.1,a / 3.10,b", "3.1", {}, '"3.1" and "3.10".*--categorical x'),
        ("3.1,a / 3.9,b", "3.10", {}, '"3.10" never occurs'),
        ("60%,a / 70%,a", "65", {"gaussian": "x"}, "in percentages, and 65 is not.*60%"),
        ("60,a / 70,a", "65%", {"gaussian": "x"}, "without the % sign"),
        ("60%,a / 70,a", "65%", {"gaussian": "x"}, 'line 3: .*"70" is not one'),
        ('"1,5",a / 2,a', "2.600", {"gaussian": "x"}, "decimals or thousands"),
        ("1,a / -1,b", "1", {"weight": "x"}, "line 3: A weight"),
        ("1,a / ,b", "1", {"weight": "x"}, "line 3: A weight"),
        ('"1,234",a / 2,a', "2", {"gaussian": "x"}, "line 2: .*decimals or thousands"),
        ("1,5,a / 2,a / 3,a", "2", {}, "line 2: This row has 3 cells"),
        ('p,a / "q,a / r,b', "p", {}, "line 3: A quotation mark"),
        ("p,a", "p", {"alpha": "-1"}, "negative"),
        ("p,a", "p", {"gaussian": "z"}, 'no column "z"'),
        ("p,", "p", {}, "Column y has no value"),
    ],
)
def test_what_cannot_be_answered_is_named(save, text, value, options, said):
    with pytest.raises(Refusal, match=said):
        classify(save(lines(f"x,y / {text}")), "y", {"x": value}, **options)


def test_each_ambiguity_has_its_option(save):
    codes = classify(save(lines("x,y / AA,a / Aa,b")), "y", {"x": "Aa"}, keep_case=True)
    assert codes["b"] == Rational(2, 3)
    counted = classify(save(WEATHER), "play", {"fahrenheit": 75}, alpha=0, categorical="fahrenheit")
    assert counted["yes"] == 1
    table = save(lines("x;y / 1,000;a / 3,000;a"))
    for mark, mean in ((",", 2), (".", 2000)):
        result = classify(table, "y", {"x": 1}, gaussian="x", decimal=mark).result
        assert result.terms["x"]["a"].mean == mean


def test_a_point_far_from_every_mean_does_not_underflow(save):
    table = save(lines("x,y / 1,a / 2,a / 3,b / 4,b"))
    assert classify(table, "y", {"x": "1e30"}, gaussian="x") == {"a": 0, "b": 1}


@pytest.mark.parametrize("seed", range(6))
def test_results_equal_scikit_learns(save, monkeypatch, seed):
    rng = Random(seed)
    monkeypatch.setattr(columns, "EXACT_ROWS", 50 if seed % 2 else 100)
    labels = [rng.choice("aabc") for _ in range(80)]
    codes = pd.DataFrame({f"c{n}": [rng.randrange(n) for _ in labels] for n in (2, 3, 5)})
    reals = pd.DataFrame({f"r{n}": [round(rng.gauss(n, n), 2) for _ in labels] for n in (1, 9)})
    table = save(codes.join(reals).assign(y=labels).to_csv(sep=";", decimal=".,"[seed > 2]))
    alpha = rng.choice([0.5, 1, 2])
    for frame, peer, options in (
        (codes, CategoricalNB(alpha=alpha), {"alpha": alpha}),
        (reals, GaussianNB(var_smoothing=0), {"gaussian": list(reals)}),
    ):
        ours = classify(table, "y", frame.iloc[0].to_dict(), **options)
        [theirs] = peer.fit(frame, labels).predict_proba(frame[:1])
        assert list(map(float, ours.values())) == pytest.approx(theirs, rel=1e-9)


def test_a_very_long_cell_is_a_category_like_any_other(save):
    table = save(lines(f"x,y / {'1' * 100_000}{'z' * 20},a / 1,b"))
    assert classify(table, "y", {"x": "1"})["b"] == Rational(2, 3)


def test_size_limits(save):
    with pytest.raises(Refusal, match="cells, and the limit is 5,000,000"):
        read_table(save(("a," * 99 + "a\n") * 51_000))


@pytest.mark.parametrize("data", [WEATHER.encode(), SAVED["xlsx"]], ids=["csv", "xlsx"])
def test_a_damaged_table_gives_a_posterior_or_a_refusal(save, data):
    rng, refused = Random(0), 0
    for _ in range(100):
        start = rng.randrange(len(data))
        patch = rng.choice([b'"', b",", b";", b"\n", b"\xe9", b"\0", b"", b"1e99"])
        table = save(data[:start] + patch + data[start + rng.randint(0, 30) :])
        try:
            posterior = classify(
                table, "play", {"windy": "no", "fahrenheit": 70}, gaussian="fahrenheit"
            )
        except Refusal:
            refused += 1
        else:
            assert sum(posterior.values()) == pytest.approx(1)
    assert refused


def test_a_formula_with_no_saved_result_is_not_taken_for_an_empty_cell(tmp_path):
    path = tmp_path / "table.xlsx"
    path.write_bytes(workbook("sky,wind,play\nsun,low,yes\nrain,=B2,no\nsun,low,no"))
    assert classify(path, "play", {"sky": "sun"})["yes"] == Rational(2, 5)
    with pytest.raises(Refusal, match='"wind" has formulas with no saved result'):
        classify(path, "play", {"wind": "low"})


@pytest.mark.parametrize("cell", ["nan", "inf", "1e999", "n/a"])
def test_a_large_gaussian_column_still_refuses_what_is_not_a_number(cell):
    cells = ["1.5"] * columns.EXACT_ROWS + [cell]
    with pytest.raises(Refusal, match="is not a number"):
        columns.Numbers(DataTable(["x"], [cells], list(range(len(cells)))), "x", None)


def test_a_table_wider_than_any_spreadsheet_is_refused(save):
    with pytest.raises(Refusal, match="columns"):
        read_table(save(",".join(map(str, range(900_000)))))
