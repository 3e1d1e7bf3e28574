"""No exam, no marks and no private file reaches a site, whatever it is called or packed in."""

import gzip
import io
import json
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest
from mkdocs.exceptions import Abort
from small_course import append, build, holding, read, write_small_course

from bayeskata.cli import main
from bayeskata.course import Course
from bayeskata.course.settings import read_settings
from bayeskata.language import Refusal
from bayeskata.site.private import check_published
from bayeskata.views.pdf import print_page
from bayeskata.workspace.leaks import check_unpublished

PROBLEM = "# A private problem, which no student may see before the exam.\nANSWER = 42\n"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """An exam and a grading, as version 0.1 wrote them."""
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(Path(__file__).with_name("private_by_0.1.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture
def small(course, tmp_path):
    write_small_course(tmp_path / "course", course)
    return tmp_path / "course"


@pytest.fixture
def refused(small, tmp_path):
    def check(content, name="notes.dat"):
        (tmp_path / name).write_bytes(content)
        try:
            check_published(Course(small), read_settings(Course(small)), [tmp_path / name])
        except Refusal:
            return True
        return False

    return check


def zipped(content, name="a.txt"):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


def tarred(content):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("a")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def missed(refused, folder):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.stat().st_size]
    assert len(paths) > 4
    return [path.name for path in paths if not refused(path.read_bytes())]


@pytest.mark.parametrize(
    "pack", [bytes, zipped, tarred, gzip.compress, lambda c: zipped(zipped(c))]
)
def test_each_released_file_is_known_alone_renamed_and_packed(released, refused, pack):
    assert missed(lambda content: refused(pack(content)), released) == []


def test_each_file_of_an_exam_and_of_its_marking_is_known(refused, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_text("name\nAwa\nModou\n", "utf-8")
    options = "--kata 2 --roster class.csv --anonymous --variants 1 --seed 1 --out out/exam"
    assert main(["exam", *options.split()]) == 0
    header, row, *_ = Path("out/exam/answers.csv").read_text("utf-8-sig").splitlines()
    answered = ",".join([*row.split(",")[:2], "1/2"])
    Path("answers.csv").write_text(f"{header}\n{answered}\n", "utf-8")
    assert main(["mark", "out/exam", "answers.csv", "--out", "out/marks"]) == 0
    assert missed(refused, tmp_path / "out") == []


@pytest.mark.slow
def test_each_file_of_a_grading_is_known(refused, cli, course, tmp_path):
    (tmp_path / "class/awa").mkdir(parents=True)
    shutil.copy(course.solution(course.kata(2)), tmp_path / "class/awa")
    assert cli("grade", "class", "--kata", "2", "--out", "out", cwd=tmp_path).returncode == 0
    assert missed(refused, tmp_path / "out") == []


@pytest.mark.slow
def test_a_printed_key_is_known(released, refused, browser_path, tmp_path):
    pages = [(released / "ex/key.html").read_bytes(), b"<!-- bayeskata:private -->a", b"Seed: 1"]
    for page, private in zip(pages, (True, True, False), strict=True):
        print_page(browser_path, page, {}, tmp_path / "page.pdf")
        assert refused((tmp_path / "page.pdf").read_bytes()) == private


def test_marks_saved_again_by_a_spreadsheet_are_known(refused):
    saved = '"student";"joint";"total";"max"\r\n"Aïssatou";1;1;6\r\n'
    assert all(refused(saved.encode(encoding)) for encoding in ("cp1252", "utf-8-sig", "utf-16"))


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"student,height\nAwa,170\n",
        b'{"seed": 1}',
        b"# Exams\n\nThe build looks for bayeskata:private.",
        b"PK\x03\x04 cut short",
        b"\x1f\x8b cut short",
        b"%PDF-1.4 cut short",
        bytes(1024),
    ],
)
def test_an_ordinary_or_damaged_file_passes(refused, content):
    assert not refused(content)


def test_a_withheld_solution_is_found_in_a_notebook_and_in_a_zip(small, refused):
    source = read(small / "solutions/halves.py")
    notebook = json.dumps({"cells": [{"source": source.splitlines(keepends=True)}]}).encode()
    assert refused(notebook, "draft.ipynb")
    assert refused(zipped(source))
    assert refused(zipped(notebook, "draft.ipynb"))


def test_the_build_refuses_a_copied_key_whatever_docs_dir_is(root, released, caplog):
    (root / "docs").rename(root / "pages")
    append(root / "mkdocs.yml", "docs_dir: pages\n")
    shutil.copy(released / "ex/key.html", root / "pages/week3.html")
    with pytest.raises(Abort):
        build(root)
    assert "week3.html would be published, and it belongs to an exam" in caplog.text
    assert not list((root / "site").glob("*"))


def test_private_problems_stay_out_and_a_link_to_them_stops_the_build(root, caplog):
    (root / "exams").mkdir()
    (root / "exams/final.py").write_text(PROBLEM, "utf-8")
    assert holding(build(root), "ANSWER = 42") == []
    (root / "docs/past").symlink_to(root / "exams")
    with pytest.raises(Abort):
        build(root)
    assert "the same as exams/final.py" in caplog.text


@pytest.mark.parametrize(
    ("settings", "out", "published"),
    [
        ("", "docs/a", True),
        ("", "site", True),
        ("", "exams/a", False),
        ("", "docs/../a", False),
        ("", "docs/link/a", True),
        ("docs_dir: pages", "pages/a/b", True),
        ("docs_dir: pages", "docs/a", False),
        ("docs_dir: ../pages", "../pages/a", True),
        ("site_dir: public", "public/a", True),
        ("theme: {custom_dir: skin}", "skin/a", True),
        ("\t:", "docs/a", True),
    ],
)
def test_an_out_that_would_be_published_is_refused(tmp_path, monkeypatch, settings, out, published):
    (tmp_path / "course/docs").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "course")
    Path("mkdocs.yml").write_text(settings, "utf-8")
    Path("docs/link").symlink_to(tmp_path)
    if published:
        with pytest.raises(Refusal, match="would be published"):
            check_unpublished(Path(out))
    else:
        assert check_unpublished(Path(out)) is None
