"""What the build publishes for the browser."""

import gzip
import io
import json
import re
import string
import zipfile

import pytest
from small_course import SECRET

from bayeskata.language import Refusal
from bayeskata.playground import words
from bayeskata.playground.workshop import WEB, Workshop

pytestmark = pytest.mark.slow


def test_the_download_is_light_and_holds_no_withheld_solution(published, course):
    site = published / "site"
    files = json.loads((site / "playground" / "edition.json").read_bytes())["files"]
    assert sum(file["size"] for file in files) < 12.5e6  # the real lessons add 1 MB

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


def test_a_plain_build_has_none_of_it(site):
    assert not (site / "playground").exists() and not (site / "service-worker.js").exists()
    assert "playground" not in (site / "en" / "02_bayes_theorem.html").read_text("utf-8")


def test_without_npm_the_build_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Refusal, match=r"needs `npm`.*Install Node\.js.*BAYESKATA_BROWSER=false"):
        Workshop(tmp_path / "cache").packages()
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

    assert all(text.fr and fields(text.en) == fields(text.fr) for text in words.PAGE.values())
