import re
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest
from IPython.core.formatters import DisplayFormatter

from bayeskata.api import Network, ask, bayes, classify, read_network
from bayeskata.handout.markup import to_html
from bayeskata.inference import random_network, separation, trace
from bayeskata.language import LANGUAGES, speaking
from bayeskata.views.derivation import explain
from bayeskata.views.derivation.network import drawing
from bayeskata.views.labels import LABELS

WEATHER = Path(__file__).parent / "cases/weather.csv"
FATOU = read_network("fatou")
POSTERIOR = FATOU.query("Disease", {"Chills": "yes", "Test": "positive"})
ODD = ["<script>a</script>", r"\input{x}$_^~", "a|b & 5% #1", "[x](y) *z* `c`"]


def documents():
    a, b, *states = ODD
    rows = {(states[0],): [0.2, 0.8], (states[1],): [0.7, 0.3]}
    odd = Network({a: states, b: states}, {b: [a]}, {a: {(): [0.4, 0.6]}, b: rows})
    day = {"outlook": "sunny", "fahrenheit": "73.5"}
    return [
        POSTERIOR.explain(),
        FATOU.query("Test", {"Season": "dry", "Chills": "no"}).explain(),
        FATOU.query("Net").explain(),
        FATOU.query("Net", {"Net": "no"}).explain(),
        FATOU.explain_separation("Season", ["Net", "Test"], "Chills"),
        classify(WEATHER, "play", day, gaussian="fahrenheit").explain(),
        explain(trace(random_network(Random(0), 60), "A", {"Z": "z0", "AA": "aa1"})),
        ask(FATOU, "Net=no or not (Test=positive, Net=yes)", likelihood="Chills=2:1").explain(),
        ask(FATOU, "Season,Net", "Disease!=flu", most_probable=True).explain(),
        bayes({a: "p_1"}, {a: 0.9, b: "p_1^2"}, solve=0.9).explain(),
        explain(odd),
        odd.query(a, {b: states[0]}).explain(),
        odd.query(b).explain(),
        odd.explain_separation(a, b),
    ]


def test_elimination_shows_each_table_its_cost_and_the_normalisation():
    text = POSTERIOR.explain(["Temperature", "Net", "Season"]).text()
    assert re.findall(r"Eliminate (\w+)", text) == ["Temperature", "Net", "Season"]
    assert re.findall(r"\) × \d+ = (\d+)\.", text) == ["0", "12", "6", "9"]
    assert re.search(r"malaria +1/2 × 2/5 \+ 1/2 × 1/10 +1/4", text)
    assert re.search(r"malaria +19/100 +380/411 ≈ 0\.925", text)
    assert "411/2000" in text
    assert "27 multiplications. Enumeration takes 120" in text


def test_any_networks_query_explains_itself():
    posterior = random_network(Random(0), 3).query("A", {"C": "c0"})
    assert "Eliminate B" in explain(posterior).text() == posterior.explain().text()


def test_one_document_speaks_either_language_with_its_names():
    document = POSTERIOR.explain(names=LABELS)
    with speaking("fr"):
        assert re.search("paludisme +19/100 +380/411 ≈ 0,925", document.text())
    assert "paludisme" not in document.text()


def test_a_path_names_the_node_that_blocks_or_opens_it():
    opened = FATOU.explain_separation("Season", "Net", "Chills").text()
    assert "Season → Disease ← Net" in opened
    assert "descendant Chills is observed" in opened
    assert "blocked at Disease" in FATOU.explain_separation("Chills", "Test", "Disease").text()


def test_naive_bayes_shows_each_count_and_product():
    day = {"outlook": "overcast", "temperature": "cool", "humidity": "high", "windy": "yes"}
    text = classify(WEATHER, "play", day).explain().text()
    assert re.search(r"no +\(0 \+ 1\) / \(5 \+ 1 × 3\) +1/8", text)
    assert re.search("no +5/14 × 1/8 × 1/4 × 5/7 × 4/7 +25/5488", text)


def test_a_large_problem_is_summarised():
    network = random_network(Random(0), 300, max_parents=3)
    text = explain(trace(network, "A", {"Z": "z0"})).text()
    assert "too many to print" in text
    assert len(text.splitlines()) < 60
    dense = {str(n): [str(m) for m in range(n)] for n in range(30)}
    text = explain(separation(dense, "0", "29", ["5"])).text()
    assert "too many to list" in text
    assert "Path 1: open" in text
    assert len(text.splitlines()) < 150


@pytest.mark.parametrize("lang", LANGUAGES)
def test_markdown_renders_and_names_stay_text(lang):
    with speaking(lang):
        html = "".join(to_html(document.markdown()) for document in documents())
    assert "<math" in html
    assert not re.search("<(script|a |em|code)", html)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles(tmp_path):
    parts = [r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{amsmath}\begin{document}"]
    for lang in LANGUAGES:
        with speaking(lang):
            parts += [document.latex() for document in documents()]
    (tmp_path / "all.tex").write_text("\n\n".join([*parts, r"\end{document}"]), "utf-8")
    command = ["pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout[-1000:]


def test_latex_escapes_names():
    latex = documents()[-3].latex()
    assert r"\input" not in latex
    assert not re.search(r"(?<!\\)[%#]", latex)


def test_a_notebook_shows_tables_and_math():
    formatter = DisplayFormatter()
    for shown in (POSTERIOR, POSTERIOR.explain(), classify(WEATHER, "play", {"windy": "no"})):
        markdown = formatter.format(shown)[0]["text/markdown"]
        assert "| --- |" in markdown
        assert "$P (" in markdown
    assert formatter.format(FATOU.draw())[0]["image/svg+xml"].startswith("<svg")


def test_the_text_drawing():
    assert drawing(read_network("cheikh").parents).splitlines() == [
        "Rain",
        "└─> Jam",
        "    │ Puncture",
        "    └─┴─> Late",
        "          └─> Complaint",
    ]
