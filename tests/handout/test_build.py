"""`mkdocs build` in an instructor's course. In one process, as under `mkdocs serve`."""

import io
import json
import logging
import re
import shutil
import zipfile

import pytest
from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from mkdocs_jupyter import nbconvert2
from small_course import SECRET, append, write_small_course

from bayeskata.handout import notebooks
from bayeskata.site import jupyter

LESSON = "docs/lessons/20_halves.py"


def build(root):
    mkdocs_build(load_config(str(root / "mkdocs.yml"), strict=True))
    return root / "site"


def read(path):
    return path.read_text("utf-8")


def contents(name, data):
    """The file, or all that it holds if it is a zip."""
    if not name.endswith(".zip"):
        return {name: data}
    archive = zipfile.ZipFile(io.BytesIO(data))
    inner = (contents(f"{name}/{n}", archive.read(n)) for n in archive.namelist())
    return {name: data for files in inner for name, data in files.items()}


def holding(site, words):
    files = (contents(path.name, path.read_bytes()) for path in site.rglob("*.*"))
    return [name for each in files for name, data in each.items() if words.encode() in data]


@pytest.fixture(scope="module")
def built(course, tmp_path_factory):
    root = tmp_path_factory.mktemp("built")
    write_small_course(root, course)
    build(root)
    return root


@pytest.fixture
def root(built, tmp_path):
    return shutil.copytree(built, tmp_path / "course", ignore=shutil.ignore_patterns("site"))


def test_an_instructors_solution_is_withheld_but_its_results_show(built):
    assert holding(built / "site", SECRET) == []
    assert "7/2 <small>=\xa03.5" in read(built / "site/en/20_halves.html")
    assert "7/2 <small>=\xa03,5" in read(built / "site/fr/20_halves.html")
    assert holding(built / "site", "likelihood[h] / total")


def test_each_edition_replaces_the_last(root, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    monkeypatch.setenv("BAYESKATA_SOLUTIONS", "halves")
    places = holding(build(root), SECRET)
    assert "20_halves.html" in places
    assert any(re.match(r"site\.zip/.*katas-fr\.zip/.*halves\.py", place) for place in places)
    assert "Solutions released: 20_halves." in caplog.text

    monkeypatch.setenv("BAYESKATA_SOLUTIONS", "none")
    shutil.copy(root / "solutions/halves.py", root / "docs/lessons/draft.py")
    site = build(root)
    assert holding(site, SECRET) == holding(site, "likelihood[h] / total") == []
    assert "Solutions released: none." in caplog.text


@pytest.mark.parametrize("name", ["lessons/draft.txt", "halves.py", "notes.md"])
def test_a_copy_of_a_withheld_solution_stops_the_build(root, name, caplog):
    shutil.copy(root / "solutions/halves.py", root / "docs" / name)
    with pytest.raises(Abort):
        build(root)
    assert "holds the solution of: halve" in caplog.text


def test_an_edited_solution_is_never_stale(root):
    build(root)
    solution = root / "solutions/halves.py"
    solution.write_text(read(solution).replace("(1, 2)", "(1, 3)"), "utf-8")
    assert "7/3" in read(build(root) / "en/20_halves.html")


def test_only_the_edited_lesson_is_converted_again_and_by_mkdocs_jupyter(root, monkeypatch):
    build(root)
    converted, nb2html = [], nbconvert2.nb2html
    monkeypatch.setattr(nbconvert2, "nb2html", lambda path: converted.append(path) or nb2html(path))
    append(root / LESSON, "# %%\nprint('fresh')\n")
    assert "fresh" in read(build(root) / "fr/20_halves.html")
    assert len(converted) == 2  # one per language


def test_the_template_gives_the_same_markdown_with_and_without_jupyter():
    tricky = "a < b & </pre> &amp; {{ x }}\n\n    é"
    cells = [notebooks.prose_cell(tricky), notebooks.code_cell("1 < 2", False, [tricky])]
    executed = notebooks.notebook(cells)
    assert jupyter.convert(executed) == notebooks.to_markdown(executed)
    assert jupyter.convert(executed).count(tricky) == 2


@pytest.mark.parametrize(
    ("file", "added", "message"),
    [
        (LESSON, "# %%\nx = 1\n1 / 0\n", "20_halves.py, line 16: ZeroDivisionError"),
        (LESSON, '# %% [markdown]\n"[a](03_gone.py)"', "dead link to lessons/03_gone.py"),
        (LESSON, '# %% [markdown]\n"[a](#nowhere)"', "dead link to lessons/20_halves.py#nowhere"),
        (LESSON, '# %% [markdown]\n"![a](gone.png)"', "dead link to lessons/gone.png"),
        (LESSON, '# %% [markdown]\nr"$\\frak{$"', "20_halves.py (en): bad TeX"),
        (LESSON, '# %% [markdown] en\n"Alone."', "line 14: this prose has no `fr` cell"),
        ("docs/syllabus.md", "# Syllabus", "has no translation: write syllabus.fr.md"),
        ("katas/20_halves/kata.toml", '[[step]]\nname = "third"', "`third` needs a statement"),
        ("katas/20_halves/halves.py", "halve = lambda x: x // 2", "already passes: halve"),
    ],
)
def test_a_fault_fails_the_build(root, caplog, file, added, message):
    append(root / file, added)
    with pytest.raises(Abort):
        build(root)
    assert message in caplog.text


def test_a_course_in_one_language_with_some_of_the_katas(root):
    settings = "    languages: [fr]\n    katas: [20]\n    instructor: <b>Awa</b> & *Co*\n"
    append(root / "mkdocs.yml", settings + "site_url: https://example.org/bayes/\n")
    (root / "docs/index.fr.md").unlink()
    append(root / LESSON, '# %% [markdown] fr\n"Voir [Bayes](02_bayes_theorem.py)."')
    site = build(root)
    assert sorted(path.name for path in site.glob("??/*")) == ["20_halves.html", "index.html"]
    assert "<p>Voir Bayes.</p>" in read(site / "fr/20_halves.html")
    assert not re.search("<b>Awa|<em>Co", read(site / "fr/index.html"))
    files = contents("k.zip", (site / "downloads/katas-fr.zip").read_bytes())
    assert not any("bayes_theorem" in name for name in files)
    release = next(data for name, data in files.items() if name.endswith("release.json"))
    assert json.loads(release)["site_url"] == "https://example.org/bayes"


def test_a_statement_is_plain_text(built):
    assert "<code>x</code>, if 0 &#60; x and x&#42;y &#62; 0." in read(
        built / "site/en/20_halves.html"
    )
