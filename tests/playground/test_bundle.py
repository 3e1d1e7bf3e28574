"""What the build publishes for the browser."""

import gzip
import io
import json
import re
import string
import zipfile

import pytest
from small_course import SECRET, write_small_course

from bayeskata.course import Course
from bayeskata.course.settings import read_settings
from bayeskata.language import Refusal
from bayeskata.playground import words
from bayeskata.playground.bundle import course_files
from bayeskata.playground.toolchain import WEB, Toolchain


@pytest.mark.slow
def test_the_download_is_light_and_holds_no_withheld_solution(published, course):
    site = published / "site"
    files = json.loads((site / "playground" / "edition.json").read_bytes())["files"]
    assert sum(file["size"] for file in files) < 11e6  # the real lessons and manual add 1.5 MB

    def whole(name):
        return gzip.decompress(
            b"".join((site / f["uri"]).read_bytes() for f in files if f.get("part") == name)
        )

    contents = [whole(name) for name in {file["part"] for file in files if "part" in file}]
    contents += [(site / file["uri"]).read_bytes() for file in files]
    assert not any(SECRET.encode() in content for content in contents)
    archive = zipfile.ZipFile(io.BytesIO(whole("course")))
    assert "katas/20_halves/test_halves.py" in archive.namelist()
    shipped = set(map(archive.read, archive.namelist()))
    assert shipped.isdisjoint(course.solution(kata).read_bytes() for kata in course.katas)


@pytest.mark.slow
def test_a_plain_build_has_none_of_it(site):
    assert not (site / "playground").exists() and not (site / "service-worker.js").exists()
    assert "playground" not in (site / "en" / "02_bayes_theorem.html").read_text("utf-8")


def test_without_npm_the_build_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Refusal, match=r"needs `npm`.*Install Node\.js.*BAYESKATA_BROWSER=false"):
        Toolchain(tmp_path / "cache").packages()
    assert not list((tmp_path / "cache").iterdir())


def test_packages_are_pinned_and_name_no_host():
    lock = (WEB / "package-lock.json").read_text("utf-8")
    assert "://" not in lock
    ours, *theirs = json.loads(lock)["packages"].values()
    assert ours["dependencies"] == json.loads((WEB / "package.json").read_bytes())["dependencies"]
    assert all(re.fullmatch(r"[\d.]+", pin) for pin in ours["dependencies"].values())
    assert all(package["integrity"] for package in theirs)


def test_both_languages_have_the_same_fields():
    def fields(words):
        return {field for _, field, _, _ in string.Formatter().parse(words)} - {None}

    for said in (words.PYTHON, words.PROGRESS, words.WORKBENCH, words.CALCULATOR):
        assert all(text.fr and fields(text.en) == fields(text.fr) for text in said.values())


def test_the_bundle_holds_nothing_private(course, tmp_path):
    write_small_course(tmp_path, course)
    for name in ("test_halves_private.py", "mistakes.py", "draft.py"):
        (tmp_path / "katas" / "20_halves" / name).write_text(f"# {SECRET}\n", "utf-8")
    files = course_files(read_settings(Course(tmp_path)))
    assert not [name for name, content in files.items() if SECRET.encode() in content]
    assert {"katas/20_halves/test_halves.py", "katas/02_bayes_theorem/mistakes.py"} < set(files)
    assert set(files.values()).isdisjoint(course.solution(k).read_bytes() for k in course.katas)


def test_the_bundle_holds_every_module_of_ours_that_it_imports(course):
    files = course_files(read_settings(course))
    sources = b"\n".join(content for name, content in files.items() if name.endswith(".py"))
    imported = set(re.findall(r"(?m)^ *(?:from|import) (bayeskata[\w.]*)", sources.decode()))
    held = {re.sub(r"(/__init__)?\.py$", "", name).replace("/", ".") for name in files}
    assert "bayeskata.runner.session" in imported
    assert imported - held == set()
