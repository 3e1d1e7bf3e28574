"""Who handed in what, and which file is the kata's."""

import json
import os
import sys
from pathlib import Path
from random import Random
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipFile

import pytest

from bayeskata.course import built_in_course
from bayeskata.course.translation import translated
from bayeskata.grading import files
from bayeskata.grading.candidates import Finder
from bayeskata.grading.submissions import open_class as open_submissions
from bayeskata.language import Refusal

FILE = "bayes_theorem.py"
COURSE = built_in_course()
WORK = "def joint(prior, likelihood): pass"
CASES = Path(__file__).with_name("cases")


def open_class(path):
    return open_submissions(path, COURSE.katas)


def versions(kata, contents):
    return Finder(COURSE, contents).versions(kata)


def find_file(kata, contents):
    found = versions(kata, contents)
    [only] = found if isinstance(found, list) else [found]
    return only


@pytest.fixture(params=["folder", "zip"])
def handed_in(request, tmp_path, written, zipped):
    """The contents of one student's submission, as a folder and as a zip."""

    def hand_in(content):
        if request.param == "zip":
            written(tmp_path, {"awa.zip": zipped(content)})
        else:
            written(tmp_path / "awa", content)
        written(tmp_path, {"ben.py": ""})
        with open_class(tmp_path) as found:
            return found.submissions[0].read()

    return hand_in


def place(path):
    return str(path).replace("awa.zip/", "")


def roll(path):
    with open_class(path) as found:
        return {s.label: [str(p) for p in s.read().sources] for s in found.submissions}


@pytest.mark.parametrize(
    "path",
    [
        FILE,
        f"my katas/katas/02_bayes_theorem/{FILE}",
        f"solutions/{FILE}",
        "Bayes-Theorem (1).PY",
        "02_bayes_theorem_awa.py",
        f"{FILE}.txt",
        "tp2.py",
    ],
)
def test_the_file_is_found_wherever_it_is(handed_in, kata, solution, path):
    found = find_file(kata, handed_in({path: solution, "notes.pdf": "x", "plot.py": "x = 1"}))
    assert (place(found.path), found.source) == (path, solution)


def test_clutter_stubs_and_copies_are_no_candidates(handed_in, kata, solution):
    other, french = solution + "\nx = 1", translated(kata, kata.stub, "fr")
    content = {
        f"work/{FILE}": solution,
        f"z copy/{FILE}": "\ufeff" + solution.replace("\n", "\r\n") + "\r\n",
        f"stub/{FILE}": kata.stub.read_bytes(),
        f"french/{FILE}": "\ufeff" + french.replace("\n", "\r\n"),
        f".bayeskata/backups/{FILE}": other,
        f"__MACOSX/work/{FILE}": other,
        f"work/._{FILE}": other,
        "myenv/pyvenv.cfg": "",
        f"myenv/lib/{FILE}": other,
        "conda/conda-meta/history": "",
        f"conda/lib/{FILE}": other,
        f"lib/site-packages/bayeskata/bundled/solutions/{FILE}": other,
        f"work/test_{FILE}": other,
        "work/conftest.py": other,
        "work/plot_bayes_theorem.py": "from bayes_theorem import screening",
    }
    assert place(find_file(kata, handed_in(content)).path) == f"work/{FILE}"


def test_a_workspace_that_is_its_own_environment_is_kept(handed_in, kata, solution):
    content = {"w/pyvenv.cfg": "", f"w/katas/02_bayes_theorem/{FILE}": solution}
    assert find_file(kata, handed_in(content)).source == solution


def test_every_stub_counts_as_untouched_and_no_solution_does(course, handed_in):
    stubs = {f"fr/{k.file.name}": translated(k, k.stub, "fr") for k in course.katas}
    contents = handed_in(stubs)
    assert {find_file(kata, contents).kind for kata in course.katas} == {"untouched"}
    contents = handed_in(
        stubs | {k.file.name: course.solution(k).read_bytes() for k in course.katas}
    )
    for kata in course.katas:
        assert place(find_file(kata, contents).path) == kata.file.name


def test_every_version_is_found(handed_in, kata, solution):
    content = {"a final.py": WORK, FILE: solution, "bayes_theorem (1).py": solution + "x = 1"}
    found = [place(version.path) for version in versions(kata, handed_in(content))]
    assert found == [FILE, "a final.py", "bayes_theorem (1).py"]


@pytest.mark.parametrize("own", [None, WORK])
def test_a_clones_solutions_are_not_the_students(handed_in, kata, solution, own):
    stub, elder = kata.stub.read_bytes(), solution + "x = 1"
    clone = {
        "mkdocs.yml": "",
        f"katas/02_bayes_theorem/{FILE}": stub,
        f"solutions/{FILE}": elder,
        "docs/lessons/02_bayes_theorem.py": elder,
        f"tests/cases/{FILE}": elder,
        "tests/cases/damaged.zip": "PK",
        f"my-katas/katas/02_bayes_theorem/{FILE}": own or stub,
        f"my-katas/solutions/{FILE}": solution,
    }
    contents = handed_in({f"bayeskata/{path}": content for path, content in clone.items()})
    found = find_file(kata, contents)
    assert (found.source if own else found.kind) == (own or "untouched")
    assert not contents.faults


def test_another_katas_file_is_not_this_ones(handed_in, kata, solution):
    assert find_file(kata, handed_in({"odds_form.py": solution})).kind == "missing"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_file_is_read_as_it_was_saved(handed_in, kata, encoding):
    source = f"# déjà vu\n{WORK}\n"
    found = find_file(kata, handed_in({FILE: source.replace("\n", "\r\n").encode(encoding)}))
    assert (found.source, found.recoded) == (source, encoding != "utf-8-sig")


def test_a_notebook_is_its_code_cells(handed_in, kata):
    cells = [("markdown", "def no()"), ("code", ["x = 1\n", WORK]), ("code", "%%bash\nls")]
    notebook = {"cells": [{"cell_type": kind, "source": source} for kind, source in cells]}
    spoilt = {f"{n}.ipynb": text for n, text in enumerate(["", "[]", '{"cells": [1]}', "[" * 9999])}
    contents = handed_in({"Untitled.ipynb": json.dumps(notebook)} | spoilt)
    assert find_file(kata, contents).source == f"x = 1\n{WORK}\n"
    assert len(contents.faults) == len(spoilt)


def test_the_modules_that_a_file_imports_go_with_it(handed_in, kata, solution):
    imports = "import random, tools as t\nfrom lib import (\n maths)\nimport solutions.a\n"
    modules = ["random", "tools", "far/tools", "lib/maths", "unused", "solutions/a"]
    content = {f"{name}.py": f"import more  # {name}" for name in modules}
    found = find_file(kata, handed_in(content | {FILE: imports, "more.py": solution}))
    assert sorted(found.helpers) == ["lib.maths", "more", "tools"]
    assert found.helpers["tools"].endswith("# tools")


def test_no_file_is_reported(handed_in, kata):
    assert find_file(kata, handed_in({"essay.docx": "x"})).kind == "missing"


def test_zips_within_zips_are_opened_up_to_a_depth(handed_in, zipped, solution):
    deep = zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({"deep.py": ""})})})})
    contents = handed_in({"in.zip": zipped({f"a\\{FILE}": solution}), "a.zip": deep})
    assert [place(path) for path in contents.sources] == [f"in.zip/a/{FILE}"]
    assert "nested" in str(contents.faults[0])


def test_a_bad_archive_gives_its_reason_and_spares_the_rest(handed_in, zipped, solution):
    locked = bytearray(zipped({FILE: solution}, ZIP_STORED))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    bad = {
        "a.zip": zipped({FILE: solution})[:200],
        "b.zip": bytes(locked),
        "c.zip": zipped({FILE: solution}, ZIP_BZIP2),
        "d.rar": "Rar!",
        "e.zip": zipped({FILE: "#" * 3 * files.MEGABYTE}),
    }
    contents = handed_in(bad | {FILE: solution})
    reasons = ["damaged", "password", "ordinary zip", "ordinary zip", "larger than 1 MB"]
    assert all(r in str(fault) for r, fault in zip(reasons, contents.faults, strict=True))
    assert list(contents.sources.values()) == [solution.encode()]


@pytest.mark.parametrize(("limit", "most"), [("MAX_UNPACKED", 50_000), ("MAX_FILES", 50)])
def test_unpacking_is_capped(handed_in, zipped, monkeypatch, limit, most):
    monkeypatch.setattr(files, limit, most)
    contents = handed_in({"bomb.zip": zipped({f"{n}.py": "#" * 5000 for n in range(100)})})
    assert contents.faults == [files.TOO_MUCH]
    assert len(contents.sources) <= 10


def test_a_damaged_zip_never_raises(tmp_path, zipped, solution):
    rng, intact = Random(0), zipped({f"a/{FILE}": solution[:99], "b.zip": zipped({"é.py": "x"})})
    faults = 0
    for _ in range(250):
        damaged = bytearray(intact)
        for _ in range(3):
            damaged[rng.randrange(len(damaged))] = rng.choice([0, 255, rng.randrange(256)])
        (tmp_path / "awa.zip").write_bytes(damaged)
        with open_class(tmp_path) as found:
            faults += bool(found.submissions[0].read().faults)
    assert faults > 100


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and named pipes")
def test_links_and_pipes_are_not_followed(tmp_path, course, kata):
    (awa := tmp_path / "awa").mkdir()
    (awa / FILE).symlink_to(course.solution(kata))
    (awa / "folder").symlink_to(course.solution(kata).parent)
    (tmp_path / "ben").symlink_to(course.solution(kata).parent)
    os.mkfifo(awa / "pipe.py")
    assert roll(tmp_path) == {"awa": []}


def test_moodles_layouts_and_namesakes(tmp_path, zipped):
    content = {
        f"Awa Diop_11_assignsubmission_file/{FILE}": "",
        "Awa Diop_11_assignsubmission_onlinetext/onlinetext.html": "",
        "Awa Diop_12_assignsubmission_file_/tp.zip": zipped({FILE: ""}),
        f"Aïssatou Bâ_13_assignsubmission_file_{FILE}": "",
        "Aïssatou Bâ_13_assignsubmission_file_odds_form.py": "",
    }
    expected = {
        "Aïssatou Bâ": [FILE, "odds_form.py"],
        "Awa Diop (11)": [FILE],
        "Awa Diop (12)": [f"tp.zip/{FILE}"],
    }
    (tmp_path / "all.zip").write_bytes(zipped(content))
    assert roll(tmp_path / "all.zip") == expected
    (tmp_path / "all.zip").write_bytes(zipped({f"TP 1/{k}": v for k, v in content.items()}))
    assert roll(tmp_path / "all.zip") == expected


@pytest.mark.parametrize(
    ("names", "students"),
    [
        ([f"class/awa/{FILE}", f"class/ben/{FILE}"], ["awa", "ben"]),
        ([f"L2/class/awa/{FILE}", "L2/class/ben.ipynb.py", "L2/list.csv"], ["awa", "ben.ipynb"]),
        ([f"awa/v1/{FILE}", f"awa/final version/{FILE}"], ["awa"]),
        ([f"awa/{FILE}", "awa/bayes_theorem (1).py"], ["awa"]),
        ([f"class/2201/{FILE}", f"class/2202/{FILE}"], ["2201", "2202"]),
        ([f"awa/{FILE}", "awa/odds_form.py"], ["awa"]),
        ([f"awa/katas/02_bayes_theorem/{FILE}", "awa/README.md"], ["awa"]),
        (["awa/" + "a/" * 20_000 + FILE], ["awa"]),
    ],
)
def test_a_zip_of_one_folder_is_a_class_or_a_student(tmp_path, zipped, names, students):
    (tmp_path / "all.zip").write_bytes(zipped(dict.fromkeys(names, WORK)))
    assert list(roll(tmp_path / "all.zip")) == students


def test_one_students_download_is_not_a_class(tmp_path, zipped):
    work = {f"katas/02_bayes_theorem/{FILE}": "", "katas/03_odds_form/odds_form.py": ""}
    (tmp_path / "work.zip").write_bytes(zipped(work))
    with pytest.raises(Refusal, match="one workspace"):
        roll(tmp_path / "work.zip")


def test_namesakes_get_their_own_rows_and_pages(tmp_path, zipped):
    names = ["awa/a.py", "awa.zip", "Awa/a.py", "Àwa/a.py", "A\u0300wa/a.py", "../a.py", "!/a.py"]
    (tmp_path / "all.zip").write_bytes(zipped(dict.fromkeys([*names, "notes.txt"], "")))
    with open_class(tmp_path / "all.zip") as found:
        assert len({s.label.casefold() for s in found.submissions}) == len(names)
        assert len({s.slug.casefold() for s in found.submissions}) == len(names)
        assert all(s.slug.replace("-", "").isalnum() or "_" in s.slug for s in found.submissions)
        assert "notes.txt" in str(found.strays[0])


@pytest.mark.parametrize(
    ("content", "path", "cause"),
    [
        ({"notes.txt": ""}, ".", "no submissions"),
        ({f"katas/02_bayes_theorem/{FILE}": ""}, ".", "one workspace"),
        ({"all.zip": "not a zip"}, "all.zip", "neither a folder nor a zip"),
        ({}, "absent", "No such file"),
    ],
)
def test_what_is_no_class_is_refused(tmp_path, written, content, path, cause):
    with pytest.raises(Refusal, match=cause):
        roll(written(tmp_path, content) / path)


def test_a_class_is_found_inside_one_more_folder(tmp_path):
    with ZipFile(CASES / "class-in-a-folder.zip") as archive:
        archive.extractall(tmp_path / "unzipped")
    (tmp_path / "zipped").mkdir()
    (tmp_path / "zipped/all.zip").write_bytes((CASES / "class-in-a-folder.zip").read_bytes())
    for path in (CASES / "class-in-a-folder.zip", tmp_path / "unzipped", tmp_path / "zipped"):
        assert roll(path) == {"ali": [FILE], "awa": [FILE], "bo": ["bo.py"]}


def test_names_from_plain_zip_keep_their_accents():
    assert list(roll(CASES / "unflagged-utf8.zip")) == ["Aïssatou Ndèye", "Awa Diop"]
