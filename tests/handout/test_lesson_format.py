import json
import sys
from fractions import Fraction
from random import Random

import jupytext
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from sympy import Rational, Symbol, exp

from bayeskata.document.markdown import literal
from bayeskata.handout.display import as_output
from bayeskata.handout.execute import execute, fill
from bayeskata.handout.lesson import Text, dec, frac, number, pct, table, terms
from bayeskata.handout.markup import to_html
from bayeskata.handout.notebooks import to_download, to_markdown
from bayeskata.handout.source import read_cells
from bayeskata.language import LANGUAGES, Refusal, speaking


@pytest.fixture
def run(course, tmp_path):
    def lesson(source, languages=LANGUAGES):
        path = tmp_path / "lesson.py"
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        return execute(path, course, languages)

    return lesson


def plain(text):
    return text.replace("\xa0", " ").replace("\u202f", " ")


@pytest.mark.parametrize(
    ("shown", "en", "fr"),
    [
        (number(Rational(32, 45)), "32/45 ≈ 0.711", "32/45 ≈ 0,711"),
        (number(Fraction(9, 20)), "9/20 = 0.45", "9/20 = 0,45"),
        (number(Rational(1, 1000)), "1/1000 = 0.001", "1/1000 = 0,001"),
        (number(10_000), "10,000", "10 000"),
        (number(exp(-1)), "$e^{-1}$ ≈ 0.368", "$e^{-1}$ ≈ 0,368"),
        (dec(4.2e-9), "4.2 × 10⁻⁹", "4,2 × 10⁻⁹"),
        (pct(Rational(32, 45)), "71%", "71 %"),
        (pct(Rational(9999, 10000)), "99.99%", "99,99 %"),
        (terms([Rational(1, 2), 3], "×"), "1/2 × 3", "1/2 × 3"),
    ],
)
def test_numbers(shown, en, fr):
    assert (plain(shown.en), plain(shown.fr)) == (en, fr)


def test_an_equals_sign_is_exact_and_every_number_is_good_tex():
    rng = Random(0)
    for _ in range(100):
        x = Fraction(rng.randrange(-50, 5000), rng.choice([8, 16, 7, 625, 2000, 32, 3 * 10**12]))
        written = plain(number(x).en).split(" ", 2)
        if len(written) == 3 and written[1] == "=":
            assert Fraction(written[2]) == x
        assert "<math" in to_html(f"${number(x).tex.fr}$")


def test_a_value_follows_its_context():
    with speaking("fr"):
        filled = fill(r"`$` \$ <<x>>, $<<x>>$, <<frac(x)>>", {"x": Rational(1, 3)})
    assert plain(filled) == r"`$` \$ 1/3 ≈ 0,333, $\frac{1}{3} \approx 0{,}333$, 1/3"


def test_tables_keep_their_order_and_translate_their_labels():
    columns = {"prior": {"malaria": Rational(2, 5), "flu": 1}, Text("a | b"): {"flu": 2}}
    pairs = pd.Series({("rainy", "yes"): 3}).rename_axis(["Season", "Net"])
    with speaking("fr"):
        by_column, by_pair = table(columns, cell=frac).markdown(), table(pairs).markdown()
    assert "|  | a priori | a &#124; b |\n| --- | --: | --: |\n" in by_column
    assert "| paludisme | 2/5 |  |\n| grippe | 1 | 2 |" in by_column
    assert "| Saison | Moustiquaire |  |" in by_pair
    assert "| pluies | oui | 3 |" in by_pair


def test_values_are_shown_by_type():
    assert r"\frac{p}{2}" in as_output(Symbol("p") / 2).markdown()
    assert "&lt;b&gt;```" in to_html(as_output("<b>```").markdown())


def test_code_runs_once_for_both_languages(run):
    pages = run('# %% hidden\nseen = []\n# %%\nseen.append(1)\n# %% [markdown]\n"<<len(seen)>>"')
    for executed in pages.values():
        assert to_markdown(executed).split() == ["```python", "seen.append(1)", "```", "1"]


def test_one_language_is_enough_for_a_course_in_that_language(run):
    source = '# %% [markdown] fr\n"Un"\n# %% [markdown] fr\n"Deux"'
    assert to_markdown(run(source, ("fr",))["fr"]).split() == ["Un", "Deux"]
    assert to_markdown(run(source)["en"]).split() == ["Un", "Deux"]
    with pytest.raises(Refusal, match="line 5: this prose has no `en` cell"):
        run(f'# %% [markdown] en\n"One"\n{source}')


def test_a_lesson_saved_on_windows(run):
    source = '# %% [markdown] fr\r\n"""\r\nÉté\r\n"""\r\n'
    assert to_markdown(run(source.encode("utf-8-sig"), ("fr",))["fr"]) == "Été"
    with pytest.raises(Refusal, match="UTF-8"):
        run(source.encode("cp1252"), ("fr",))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1\n# %%\nx", "line 1: a cell starts with"),
        ("# %%\n1\n# %% hiden\n2", "line 3: a cell starts with"),
        ("# %% [markdown]\nx = 1", "holds one string"),
        ('# %% [markdown]\n"$\\frac{1}{2}$"', 'holds one string, between r"""'),
        ("# %%\n1\n(", "line 3: SyntaxError"),
        ("# %%\nraise SystemExit", "line 2: SystemExit"),
        ('# %% [markdown]\n"<<nothing>>"', "(?s)NameError.*<<nothing>>"),
        ("# %%\nfrom bayeskata.handout.lesson import *\nturn(Text('One'))", "no `fr` translation"),
    ],
)
def test_a_faulty_lesson_names_its_line(run, source, cause):
    with pytest.raises(Refusal, match=cause):
        run(source)


@pytest.mark.parametrize("text", [r"$\frac{1}$", "$ x $", "Then\n$$x$$\nso", r"A \frac{1}{2}"])
def test_bad_tex_is_refused(text):
    with pytest.raises(Refusal):
        to_html(text)


def test_signs_that_html_escapes_reach_the_formula():
    html = to_html("$$\n\\begin{aligned} a &< b \\\\ c &> d \\end{aligned}\n$$")
    assert "<mo>&lt;</mo>" in html
    assert html.count("<mi>") == 4


def test_literal_text_stays_text():
    html = to_html(literal("<b>*a*</b> $x$ [c](d) `e`"))
    assert html.count("<") == 2  # the paragraph's own tags


def test_the_download_is_plain_markdown(run):
    prose = '### Add {.turn}\n\n??? question "Why?"\n\n    See [odds](03_odds_form.py).\n\nEnd'
    download = json.loads(to_download(run(f"# %% [markdown]\n{prose!r}")["en"], "en"))
    assert download["cells"][1]["source"] == "### Add\n\n> **Why?**\n> \n> See odds.\n\nEnd"


def test_the_built_in_lessons_read_the_same_without_jupytext(course, monkeypatch):
    paths = sorted(course.root.glob("docs/lessons/[0-9]*.py"))
    cells = [read_cells(path, LANGUAGES) for path in paths]
    monkeypatch.setitem(sys.modules, "jupytext", None)
    assert [read_cells(path, LANGUAGES) for path in paths] == cells


def test_a_lesson_as_jupyter_saves_it(run):
    cells = [
        new_markdown_cell("# Title\n\n$\\frac12$", metadata={"title": "en", "tags": ["a"]}),
        new_code_cell('text = """\n# %% not a cell\n"""\nlen(text)'),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    source = jupytext.writes(
        new_notebook(cells=cells, metadata={"kernelspec": kernel}), "py:percent"
    )
    assert [cell["source"] for cell in run(source)["en"]["cells"]] == [c.source for c in cells]
    with pytest.raises(Refusal, match=f"line {source.count(chr(10)) + 2}: ZeroDivision"):
        run(source + "# %%\n1 / 0")
