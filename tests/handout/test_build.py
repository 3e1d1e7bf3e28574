"""`mkdocs build` in an instructor's course. In one process, as under `mkdocs serve`."""

import io
import json
import logging
import re
import shutil
import sys

import pytest
from mkdocs.exceptions import Abort
from small_course import SECRET, append, build, contents, holding, read

from bayeskata.course.settings import read_settings
from bayeskata.handout import execute
from bayeskata.handout.cache import Cache
from bayeskata.handout.pages import find_lessons

COIN = '[Coin]\nstates = ["{}", "edge"]\ntable = [1, 0]'
LESSON = "docs/lessons/20_halves.py"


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


def test_only_the_edited_lesson_is_run_again(root, monkeypatch):
    build(root)
    ran, run = [], execute.execute
    monkeypatch.setattr(
        execute, "execute", lambda path, *rest: ran.append(path) or run(path, *rest)
    )
    append(root / LESSON, "# %%\nprint('fresh')\n")
    assert "fresh" in read(build(root) / "fr/20_halves.html")
    assert ran == [root / LESSON]


@pytest.mark.slow
def test_a_renumbered_kata_keeps_its_lesson_its_links_and_its_exercises(root, course):
    shutil.copy(course.kata(2).folder / "exercises.py", root / "katas/02_bayes_theorem")
    build(root)
    (root / "katas/02_bayes_theorem").rename(root / "katas/30_bayes_theorem")
    site = build(root)
    assert 'href="30_bayes_theorem.html">Bayes</a>' in read(site / "en/20_halves.html")
    assert {path.name[:2] for path in site.rglob("*_bayes_theorem*")} == {"30"}
    assert (site / "assets/exercises/30_bayes_theorem.fr.js").exists()


@pytest.mark.parametrize("damage", [b"[]", b"\xff", b'SEAL\n{"a": [1]}', b"SEAL", b""])
def test_a_damaged_cache_is_as_good_as_none(tmp_path, damage):
    cache, path = Cache(tmp_path), tmp_path / "work.json"
    assert cache.get("work", [1], lambda: [1]) == cache.get("work", [1], lambda: [2]) == [1]
    path.write_bytes(damage.replace(b"SEAL", path.read_bytes().split()[0]))
    assert cache.get("work", [1], lambda: [3]) == [3]


def test_the_instructors_order_holds_and_no_lesson_announces_a_false_next(root, caplog):
    caplog.set_level(logging.INFO)
    for name in ("00_first", "05_aside", "99_last"):
        append(root / f"docs/lessons/{name}.py", f'# %% [markdown]\n"# {name}"')
    said = (
        "Kept.\n\nSoon: the [next\nlesson](20_halves.py).\n\nLa [leçon suivante](03_odds_form.py)."
    )
    append(root / "docs/lessons/02_bayes_theorem.py", f"# %% [markdown]\n{said!r}")
    (root / "docs/lessons/05_aside.py").rename(root / "docs/05.txt")
    page = read(build(root) / "en/02_bayes_theorem.html")
    assert ("Kept" in page, "Soon" in page, "suivante" in page) == (True, True, False)
    assert "Warning" not in caplog.text

    (root / "docs/05.txt").rename(root / "docs/lessons/05_aside.py")
    append(root / "mkdocs.yml", "    katas: [20, 2]\n")
    site = build(root)
    assert holding(site, "Soon: the") == []
    order = ["00", "20", "02", "05", "99"]
    home = read(site / "en/index.html")
    for part in (home.partition('id="menu"')[2], home.partition('class="map"')[2]):
        assert re.findall(r'href="(\d\d)_', part)[:5] == order
    assert "20_halves comes before 02_bayes_theorem" in caplog.text


def test_a_kata_needs_no_lesson_and_no_second_language(root):
    (root / "katas/20_halves/kata.toml").unlink()
    (root / LESSON).write_text('# %% [markdown] en\n"# In English only"', "utf-8")
    assert "In English only" in read(build(root) / "fr/20_halves.html")
    (root / LESSON).unlink()
    site = build(root)
    page = read(site / "fr/20_halves.html")
    assert "Halves</h1>" in page
    assert "Half of <code>x</code>" in page
    assert not list(site.glob("downloads/20_halves*"))


@pytest.mark.parametrize(
    ("place", "written"),
    [("docs/lessons/coin.toml", "coin.toml"), ("networks/coin.toml", "networks/coin.toml")],
)
def test_a_network_travels_with_the_notebook(root, tmp_path, monkeypatch, place, written):
    (root / place).parent.mkdir(exist_ok=True)
    (root / place).write_text(COIN.format("pile"), "utf-8")
    (root / "marks.toml").write_text("modou_sarr = 12", "utf-8")
    code = f'from pathlib import Path\nprint(Path("{written}").read_text("utf-8"), "marks.toml")'
    append(root / "docs/lessons/02_bayes_theorem.py", f"# %%\n{code}")
    build(root)
    (root / place).write_text(COIN.format("face é"), "utf-8")
    site = build(root)
    assert "face é" in read(site / "en/02_bayes_theorem.html")
    assert holding(site, "modou_sarr") == []

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bayeskata.set_language", lambda lang: None)
    monkeypatch.setattr(sys, "stdout", printed := io.StringIO())
    for cell in json.loads(read(site / "downloads/02_bayes_theorem.fr.ipynb"))["cells"]:
        if cell["cell_type"] == "code":
            exec(cell["source"], {})
    assert printed.getvalue() == COIN.format("face é") + " marks.toml\n"


@pytest.mark.parametrize(
    ("file", "added", "message"),
    [
        (LESSON, "# %%\nx = 1\n1 / 0\n", "20_halves.py, line 16: ZeroDivisionError"),
        (LESSON, '# %% [markdown]\n"[a](03_gone.py)"', "dead link to lessons/03_gone.py"),
        (LESSON, '# %% [markdown]\n"[a](#nowhere)"', "dead link to lessons/20_halves.py#nowhere"),
        (LESSON, '# %% [markdown]\n"![a](gone.png)"', "dead link to lessons/gone.png"),
        (LESSON, '# %% [markdown]\nr"$\\frak{$"', "20_halves.py (en): bad TeX"),
        (LESSON, '# %% [markdown] en\n"Alone."', "line 14: this prose has no `fr` cell"),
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
    append(root / LESSON, '\n# %% [markdown] fr\n"Et [ceci](99_choosing_a_method.py)."')
    site = build(root)
    assert sorted(path.name for path in site.glob("??/*")) == ["20_halves.html", "index.html"]
    assert "<p>Voir Bayes.</p>" in read(site / "fr/20_halves.html")
    assert "<p>Et ceci.</p>" in read(site / "fr/20_halves.html")
    assert not re.search("<b>Awa|<em>Co", read(site / "fr/index.html"))
    files = contents("k.zip", (site / "downloads/katas-fr.zip").read_bytes())
    assert not any("bayes_theorem" in name for name in files)
    release = next(data for name, data in files.items() if name.endswith("release.json"))
    assert json.loads(release)["site_url"] == "https://example.org/bayes"


def test_a_statement_is_plain_text(built):
    assert "<code>x</code>, if 0 &#60; x and x&#42;y &#62; 0." in read(
        built / "site/en/20_halves.html"
    )


def test_a_page_in_one_language_shows_in_both(root):
    (root / "docs/programme.fr.md").write_text("# Programme\n\nDouze semaines.", "utf-8")
    site = build(root)
    assert all("Douze semaines" in read(site / f"{lang}/programme.html") for lang in ("en", "fr"))


def test_a_lesson_may_call_a_built_in_kata_that_the_course_has_dropped(root):
    append(root / LESSON, "# %%\nprint(solved('gaussian_bayes').__name__.upper())\n")
    assert "GAUSSIAN_BAYES" in read(build(root) / "en/20_halves.html")


@pytest.mark.parametrize("name", ["halves", "bayes_theorem"])
def test_a_missing_solution_is_named(root, caplog, name):
    (root / f"solutions/{name}.py").unlink()
    with pytest.raises(Abort):
        build(root)
    assert f"solutions/{name}.py is missing" in caplog.text


def test_the_python_page_comes_before_the_first_kata_and_is_nobodys_next(course):
    first, python, kata, *_ = find_lessons(course.root / "docs", course, read_settings(course))
    assert (first.following, python.name, kata.kata) == ("joint_table", "98_python", course.kata(1))


def test_giving_out_a_katas_mistakes_runs_its_lesson_again(root, monkeypatch):
    build(root)
    ran, run = [], execute.execute
    monkeypatch.setattr(execute, "execute", lambda p, *rest: ran.append(p) or run(p, *rest))
    append(root / "mkdocs.yml", "    mistakes: all\n")
    build(root)
    assert ran == [root / LESSON]
