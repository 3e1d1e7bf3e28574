"""An instructor's ordinary notebook, as a page."""

import json
import re

import nbformat
import pytest
from mkdocs.exceptions import Abort
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from small_course import build, holding, read

from bayeskata.language import Refusal
from bayeskata.site import jupyter

PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAA"
    "DUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
SAVED = {"execute_ignore": ["*"]}
PROSE = r"""# Week 3

See [below](#Two-coins) and [Bayes](../lessons/02_bayes_theorem.py):
- it costs 5\$ or 6\$, and `$HOME$` is code
- $ a_1 < b_2 $, so $$\frac{1}{2}$$

## Two coins

| what | value |
|---|---|
| $P(A|B)$ | 1 |

\begin{align} a &= b \\ c &= d \end{align}
"""


def write(path, *cells):
    kernel = {"name": "conda-env-mine-py", "display_name": "Mine", "language": "python"}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells), metadata={"kernelspec": kernel}), path)
    return path


def showing(data, **metadata):
    return new_code_cell("draw()", outputs=[new_output("display_data", data)], metadata=metadata)


def converted(tmp_path, *cells, **options):
    path = write(tmp_path / "week 3.ipynb", *cells)
    return jupyter.convert(path, jupyter.read_notebook(path), SAVED | options, "")


def with_options(root, options):
    config = root / "mkdocs.yml"
    config.write_text(read(config).replace("{include:", f"{{{options}, include:"), "utf-8")


def test_a_notebook_is_run_where_it_lies_into_a_light_offline_page(root):
    code = f"""\
import sys, base64
from IPython.display import Image, Math, display
print(open("rolls.csv").read(), "$1 <b> $2")
print("a warning", file=sys.stderr)
display(Image(base64.b64decode("{PIXEL}")), Math(r"\\displaystyle \\sqrt{{7}}"))"""
    write(root / "docs/labs/week 3.ipynb", new_markdown_cell(PROSE), new_code_cell(code))
    (root / "docs/labs/rolls.csv").write_text("six and five", "utf-8")
    site = build(root)
    page = read(site / "fr/labs/week 3.html")
    assert len(page.encode()) < 30_000
    assert "six and five $1 &lt;b&gt; $2" in page
    assert "<msqrt><mn>7</mn></msqrt>" in page
    assert page.count("a warning") == 1  # in the code
    assert not re.search(r'(src|href)="(https?:)?//|jp-', page)
    (picture,) = re.findall(r'<img [^>]*src="([^"]*)"', page)
    assert (site / "fr/labs" / picture).read_bytes().startswith(b"\x89PNG")
    assert 'href="../02_bayes_theorem.html"' in page
    assert "labs/week%203.html" in read(site / "en/index.html")
    assert "Two coins" in read(site / "assets/search-en.js")
    download = nbformat.read(site / "downloads/labs/week 3.en.ipynb", 4)
    nbformat.validate(download)
    assert "six and five" in download.cells[0].source


@pytest.mark.slow
def test_a_failing_cell_stops_the_build(root, caplog):
    write(root / "docs/lessons/demo.ipynb", new_code_cell("1 / 0"))
    with pytest.raises(Abort):
        build(root)
    assert re.search(r"(?s)demo\.ipynb \(en\): a cell fails.*1 / 0.*ZeroDivision", caplog.text)


def test_prose_is_read_as_jupyter_reads_it(tmp_path):
    page = converted(tmp_path, new_markdown_cell(PROSE))
    assert (page.title, [entry["id"] for entry in page.toc]) == ("Week 3", ["two-coins"])
    assert page.html.count("<math") == 4
    for part in ('href="#two-coins"', "5$ or 6$", "<code>$HOME$</code>", "<td>1</td>", "<li>"):
        assert part in page.html


def test_macros_last_and_mathjaxs_older_words_are_known(tmp_path):
    first = r"$\newcommand{\E}{\mathbb{E}} \DeclareMathOperator{\Var}{Var}$"
    then = r"\begin{eqnarray*} \E X &=& \Var X \mbox{ or so} \end{eqnarray*}"
    html = converted(tmp_path, new_markdown_cell(first), new_markdown_cell(then)).html
    assert all(part in html for part in ("𝔼", ">Var<", "<mtable", "<mtext>"))


def test_a_plot_that_needs_a_script_is_refused(tmp_path):
    with pytest.raises(Refusal, match="JavaScript"):
        converted(tmp_path, showing({"text/html": '<script src="plot.js"></script>'}))


@pytest.mark.parametrize("content", ["", "[]", "{}", '{"nbformat": 4, "cells": [1]}', "<html>"])
def test_what_is_no_notebook_is_refused(tmp_path, content):
    (tmp_path / "a.ipynb").write_text(content, "utf-8")
    with pytest.raises(Refusal, match="not a notebook"):
        jupyter.read_notebook(tmp_path / "a.ipynb")


def test_a_notebook_of_an_older_jupyter_with_no_title(tmp_path):
    cell = {"cell_type": "markdown", "metadata": {}, "source": ["Un", " été"]}
    old = {"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": [cell]}
    (path := tmp_path / "été.ipynb").write_text(json.dumps(old), "utf-8-sig")
    page = jupyter.convert(path, jupyter.read_notebook(path), SAVED, "")
    assert (page.title, "Un été" in page.html) == ("été", True)


@pytest.mark.slow
def test_notebooks_among_the_lessons_and_a_hidden_cell(root):
    with_options(root, 'execute_ignore: ["*"], remove_tag_config: {remove_cell_tags: [key]}')
    (root / "docs/lessons/20_halves.py").unlink()
    hidden = showing({"text/plain": "the hidden answer"}, tags=["key"])
    for name in ("20_halves", "20_halves.fr", "02_bayes_theorem", "07_demo"):
        write(root / f"docs/lessons/{name}.ipynb", new_markdown_cell(f"# N{name}"), hidden)
    site = build(root)
    order = re.findall(
        r'href="(\d\d_.*?)\.html', read(site / "fr/index.html").partition('id="menu"')[2]
    )[:4]
    assert order == ["02_bayes_theorem", "02_bayes_theorem-notebook", "07_demo", "20_halves"]
    assert re.search("(?s)N20_halves.fr</h1>.*La moitié", read(site / "fr/20_halves.html"))
    assert holding(site, "the hidden answer") == holding(site, '"draw()"') == []
