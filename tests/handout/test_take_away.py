"""The notebooks, the PDF, and `bayeskata lesson`."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import nbformat
import pytest
from nbclient import NotebookClient
from pypdf import PdfReader
from small_course import SECRET, append, write_small_course

from bayeskata.course import Course
from bayeskata.handout.lesson import solved
from bayeskata.language import Refusal
from bayeskata.workspace.download import workspace_files, workspace_zip
from bayeskata.workspace.folder import create

ON_THE_CORE_INSTALL = """
import sys, webbrowser
extra = "mkdocs material mkdocs_jupyter nbconvert nbformat jupytext IPython fontTools"
extra += " pypdf ziamath bs4"
sys.modules.update(dict.fromkeys(extra.split()))
webbrowser.open = print
from bayeskata.cli import main
sys.exit(main(sys.argv[1:]))
"""


def lesson(folder, *args):
    """The address that `bayeskata lesson` opens."""
    command = [sys.executable, "-c", ON_THE_CORE_INSTALL, "lesson", *args]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    printed, opened = done.stdout.splitlines()
    assert printed == opened
    return opened


@pytest.fixture
def workspace(course, cli, tmp_path):
    """One that came from a site, with no solution released."""
    katas = [course.kata("bayes_theorem")]
    (tmp_path / "k.zip").write_bytes(workspace_zip(katas, [], "fr", "https://example.org/bayes"))
    assert cli("init", "mine", "--from", "k.zip", cwd=tmp_path).returncode == 0
    return tmp_path / "mine"


def test_lesson_opens_the_site_that_the_workspace_came_from(workspace):
    assert lesson(workspace) == "https://example.org/bayes/fr/02_bayes_theorem.html"


def test_lesson_runs_on_the_core_install_and_withholds_what_the_workspace_does(workspace):
    page = Path(url2pathname(urlsplit(lesson(workspace, "--offline")).path))
    html = page.read_text("utf-8")
    assert page == workspace.resolve() / "lessons/fr/02_bayes_theorem.html"
    assert all(
        part in html for part in ("32/45 <small>≈\xa00,711", "<svg", "<math", "pas encore publié")
    )
    assert "likelihood[h] / total" not in html


def test_the_opening_lesson_reads_in_a_browser(workspace, page):
    page.goto(lesson(workspace, "0"))
    assert page.locator("svg.picture").count()


@pytest.mark.slow
def test_every_notebook_runs(site, tmp_path):
    """In one kernel, wiped between them: a kernel each would take a minute."""
    paths = sorted(site.glob("downloads/*.fr.ipynb"))
    whole = nbformat.v4.new_notebook()
    for path in paths:
        notebook = nbformat.read(path, 4)
        nbformat.validate(notebook)
        whole.cells += [nbformat.v4.new_code_cell("%reset -f"), *notebook.cells]
    NotebookClient(whole, kernel_name="python3").execute(cwd=tmp_path)
    shown = [
        output.get("data", {}).get("text/html", "")
        for c in whole.cells
        for output in c.get("outputs", [])
    ]
    assert sum("<svg" in html for html in shown) >= len(paths) > 0
    assert any("paludisme" in html and "0,711" in html for html in shown)


@pytest.mark.parametrize("released", [True, False])
def test_the_notebook_of_an_instructors_kata_runs_in_a_workspace(
    course, tmp_path, monkeypatch, released
):
    write_small_course(tmp_path / "course", course)
    theirs = Course(tmp_path / "course")
    kata = theirs.kata("halves")
    files = workspace_files([kata], [theirs.solution(kata)] * released, "en")
    for name, content in (files | {"katas/20_halves/halves.py": b"halve = str"}).items():
        create(tmp_path / "mine" / name, content)
    monkeypatch.chdir(tmp_path / "mine")
    assert solved("halves").halve(4) == (2 if released else "4")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Refusal, match="Put this notebook in your workspace"):
        solved("halves")


@pytest.mark.slow
def test_the_pdf_with_and_without_answers(course, cli, tmp_path, browser_path):
    write_small_course(tmp_path, course)
    question = '??? question "Why?"\n\n    Because.'
    append(tmp_path / "docs/lessons/20_halves.py", f"# %% [markdown]\n{question!r}")

    for name in ("syllabus", "draft", "manual/tool"):
        (tmp_path / "docs/manual").mkdir(exist_ok=True)
        append(tmp_path / f"docs/{name}.md", f"# The {name}\n\nWeek one.")
        append(tmp_path / f"docs/{name}.fr.md", f"# Le {name}")
    append(tmp_path / "mkdocs.yml", "    katas: [20, 2]\nexclude_docs: draft*\n")

    def text(name):
        return "".join(page.extract_text() for page in PdfReader(tmp_path / name).pages)

    assert cli("pdf", cwd=tmp_path).returncode == 0
    assert all(part in text("handout-en.pdf") for part in ("Contents", "7/2", "3.5", "Why?"))
    assert all(part in text("handout-fr.pdf") for part in ("Sommaire", "Moitiés", "3,5"))
    pages = [page.extract_text() for page in PdfReader(tmp_path / "handout-en.pdf").pages]
    start = int(re.search(r"Halves\s*(\d+)", pages[0])[1])
    assert "See Bayes" in pages[start - 1]
    assert re.findall(r"syllabus|draft|tool|Halves|Bayes", pages[0]) == [
        "syllabus",
        "Halves",
        "Bayes",
    ]
    assert "Week one" in pages[1]
    assert not any(part in text("handout-en.pdf") for part in ("raise ValueError", "Because"))

    assert cli("pdf", "--answers", "--lang", "en", "--out", "key", cwd=tmp_path).returncode == 0
    assert [path.name for path in (tmp_path / "key").iterdir()] == ["handout-en-answers.pdf"]
    answers = text("key/handout-en-answers.pdf")
    assert all(part in answers for part in ("raise ValueError", "Because"))
    assert SECRET not in answers


def test_the_pdf_needs_a_browser(cli, tmp_path):
    refused = cli("pdf", "--browser", "nowhere", cwd=tmp_path)
    assert (refused.returncode, refused.stderr) == (2, "nowhere is not a program.\n")


def test_the_pdf_names_the_extra_that_it_needs(tmp_path):
    command = [sys.executable, "-c", ON_THE_CORE_INSTALL, "pdf", "--browser", sys.executable]
    refused = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (refused.returncode, 'install "bayeskata[site]"' in refused.stderr) == (2, True)
