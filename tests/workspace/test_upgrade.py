"""The archive holds a course and a workspace that version 0.1 made; 13 of its katas are solved."""

import json
import shutil
import tarfile
from pathlib import Path

import pytest

from bayeskata.course import Course
from bayeskata.workspace.folder import create
from bayeskata.workspace.instructor import ORIGIN, copy_course, course_files, requirement
from bayeskata.workspace.upgrade import plan_upgrade

LESSON = "docs/lessons/02_bayes_theorem.py"


@pytest.fixture
def released(tmp_path):
    with tarfile.open(Path(__file__).with_name("made_by_0.1.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


@pytest.fixture
def pair(tmp_path):
    """A tiny course as it comes with bayeskata, and an instructor's copy of it."""
    files = {
        "mkdocs.yml": "site_name: Bayes\n",
        "katas/01_a/kata.toml": "one\ntwo\nthree\nfour\nfive\nsix\nseven\n",
        "katas/02_b/kata.toml": "b\n",
        "docs/lessons/01_a.py": "see 02_b.py\n",
        "docs/lessons/02_b.py": "b\n",
    }
    for name, text in files.items():
        create(tmp_path / "ours" / name, text.encode())
    copy_course(tmp_path / "theirs", Course(tmp_path / "ours"))
    return tmp_path / "ours", tmp_path / "theirs"


def plan(ours, theirs):
    return plan_upgrade(Course(theirs), Course(ours))


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_an_untouched_course_becomes_the_new_one(course, released):
    root = released / "course"
    plan(course.root, root).apply()
    assert course_files(Course(root)) == course_files(course)
    assert (root / "requirements.txt").read_text() == f"{requirement()}\n"
    assert not plan(course.root, root)


def test_edits_and_deletions_outlast_an_upgrade(cli, course, released):
    root = released / "course"
    shutil.rmtree(root / "katas/05_bouki")
    shutil.rmtree(root / "docs/manual")
    with (root / LESSON).open("a") as lesson:
        lesson.write("# mine\n")
    before = contents(root)

    tried = cli("upgrade", "--dry-run", cwd=root)
    assert (tried.returncode, contents(root)) == (0, before)
    assert f"=== {LESSON}" in tried.stdout
    assert "mine" not in tried.stdout.replace("determine", "")

    assert cli("upgrade", cwd=root).returncode == 0
    assert cli("init", ".", "--instructor", cwd=root).stdout.endswith("bayeskata upgrade\n")
    assert (root / LESSON).read_bytes() == before[root / LESSON]
    assert not (root / "katas/05_bouki").exists()
    assert not (root / "docs/manual").exists()
    assert set(before.values()) <= set(contents(root).values())
    (offered,) = root.glob(f".bayeskata/backups/upgrade-*/new/{LESSON}")
    assert offered.read_bytes() == (course.root / LESSON).read_bytes()
    assert cli("upgrade", cwd=root).stdout == "Everything is up to date.\n"


def test_only_what_changed_upstream_is_shown(pair):
    ours, theirs = (root / "katas/01_a/kata.toml" for root in pair)
    ours.write_text(ours.read_text().replace("two", "deux"))
    theirs.write_text(theirs.read_text().replace("seven", "sept"))
    (changes,) = plan(*pair).changes.values()
    assert changes == "=== katas/01_a/kata.toml\n@@ 1\n one\n-two\n+deux\n three\n four\n"


def test_windows_line_endings_are_no_edit(pair):
    ours, theirs = (root / "katas/02_b/kata.toml" for root in pair)
    ours.write_bytes(b"new\n")
    theirs.write_bytes(b"b\r\n")
    assert plan(*pair).replaced == {"katas/02_b/kata.toml": b"new\n"}


def test_a_renumbered_kata_is_upgraded_in_its_place(pair):
    ours, theirs = pair
    (theirs / "katas/02_b").rename(theirs / "katas/07_b")
    (theirs / "docs/lessons/02_b.py").rename(theirs / "docs/lessons/07_b.py")
    (theirs / "docs/lessons/01_a.py").write_text("see 07_b.py\n")
    (ours / "docs/lessons/01_a.py").write_text("read 02_b.py\n")
    (ours / "katas/02_b/mistakes.py").write_text("")
    upgrade = plan(ours, theirs)
    assert upgrade.replaced == {"docs/lessons/01_a.py": b"read 07_b.py\n"}
    assert list(upgrade.added) == ["katas/07_b/mistakes.py"]


def test_a_file_that_bayeskata_dropped_goes_only_if_it_was_never_edited(pair):
    ours, theirs = pair
    shutil.rmtree(ours / "docs")
    (theirs / "docs/lessons/01_a.py").write_text("mine\n")
    assert plan(ours, theirs).removed == ["docs/lessons/02_b.py"]


def test_a_record_cannot_remove_a_file_outside_the_course(pair):
    ours, theirs = pair
    (theirs.parent / "empty").write_text("")
    (theirs / ORIGIN).write_text(json.dumps({"files": {"../empty": ""}}))
    assert plan(ours, theirs).removed == []


def statuses(cli, root):
    katas = json.loads(cli("check", "--json", cwd=root).stdout)["katas"]
    return [{step["status"] for step in kata["steps"]} for kata in katas]


def test_an_old_workspace_opens_whole_and_stays_solved(cli, course, released):
    root = released / "workspace"
    work = {kata.file: kata.file.read_bytes() for kata in Course(root).katas[:13]}
    solved = [{"passed"}] * 13 + [{"todo"}]
    assert statuses(cli, root) == solved
    assert "Indice 2" in cli("hint", "14", cwd=root).stdout

    assert cli("upgrade", cwd=root).returncode == 0
    assert Course(root).kata(11).test_file.read_bytes() == course.kata(11).test_file.read_bytes()
    assert {path: path.read_bytes() for path in work} == work
    assert statuses(cli, root) == solved


@pytest.mark.slow
def test_an_old_course_builds_as_it_is(released):
    from site_fixtures import mkdocs_build

    built = mkdocs_build(released / "course")
    assert built.returncode == 0, built.stdout
