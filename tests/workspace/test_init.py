import ast
import io
import shutil
import zipfile
from pathlib import Path

import pytest

from bayeskata.course import Course
from bayeskata.course.kata import functions
from bayeskata.language import Refusal
from bayeskata.workspace import Workspace
from bayeskata.workspace.download import workspace_files, workspace_zip
from bayeskata.workspace.folder import create
from bayeskata.workspace.install import install, update
from bayeskata.workspace.instructor import copy_course


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


@pytest.fixture
def download(course, tmp_path):
    def publish(katas, released=()):
        path = tmp_path / "download.zip"
        solutions = [course.solution(course.kata(name)) for name in released]
        katas = [course.kata(name) for name in katas]
        path.write_bytes(workspace_zip(katas, solutions, "fr", "https://example.org/bayes/"))
        return path

    return publish


def test_french_stubs_differ_only_in_their_words(course, tmp_path):
    install(tmp_path, course, "fr")
    for ours, theirs in zip(course.katas, Course(tmp_path).katas, strict=True):
        english, french = (functions(ast.parse(k.file.read_bytes())) for k in (ours, theirs))
        assert english.keys() == french.keys()
        for step in ours.steps:
            assert ast.get_docstring(french[step.name]) == step.fr
            assert ast.unparse(french[step.name].body[1:]) == "raise NotImplementedError"


@pytest.mark.parametrize("make", [lambda root, c: install(root, c, "fr"), copy_course])
def test_init_never_overwrites_a_file(course, tmp_path, make):
    make(tmp_path, course)
    for path in tmp_path.rglob("*.py"):
        path.write_text("mine = 1")
    before = contents(tmp_path)
    make(tmp_path, course)
    assert contents(tmp_path) == before


def test_an_update_adds_katas_and_refreshes_tests_but_keeps_the_work(download, tmp_path):
    root = tmp_path / "mine"
    update(root, download([2]), None)
    bayes = Course(root).kata(2)
    tests = bayes.test_file.read_bytes()
    bayes.file.write_text("mine = 1")
    bayes.test_file.write_text("old = 1")
    assert Workspace(Course(root)).solution(bayes) is None

    installed = update(root, download([2, 3], released=[2]), None)
    workspace = Workspace(Course(root))
    assert [kata.name for kata in installed.new_katas] == ["odds_form"]
    assert (bayes.file.read_text(), bayes.test_file.read_bytes()) == ("mine = 1", tests)
    assert b"old = 1" in contents(root / ".bayeskata/backups").values()
    assert [bool(workspace.solution(kata)) for kata in workspace.course.katas] == [True, False]
    assert workspace.lesson_url(bayes) == "https://example.org/bayes/en/02_bayes_theorem.html"


def test_unzipping_again_never_reaches_a_student_s_file(cli, download, tmp_path):
    def unzip(path):
        with zipfile.ZipFile(path) as archive:
            archive.extractall(tmp_path / "Downloads")

    unzip(download([2]))
    (root,) = (tmp_path / "Downloads").iterdir()
    assert "0 sur 5" in cli("list", cwd=root).stdout
    Course(root).kata(2).file.write_text("mine = 1")
    before = contents(root)
    unzip(download([2]))
    unzip(download([2, 3]))
    assert contents(root) == before

    (newer,) = set((tmp_path / "Downloads").iterdir()) - {root}
    assert len(update(root, newer, None).new_katas) == 1


def test_a_french_download_is_installed_in_french(cli, download, tmp_path):
    assert "est prêt" in cli("init", "mine", "--from", download([2]), cwd=tmp_path).stdout


def test_a_download_writes_only_the_course_s_files(download, tmp_path):
    path, root = download([2]), tmp_path / "a" / "mine"
    with zipfile.ZipFile(path, "a") as archive:
        top = archive.namelist()[0].partition("/")[0]
        for name in ("../stray.py", "conftest.py", "katas/02_bayes_theorem/bayes_theorem.py"):
            archive.writestr(f"{top}/{name}", "stray = 1")
    update(root, path, None)
    assert b"stray = 1" not in contents(tmp_path / "a").values()


def test_a_bad_download_is_refused_and_changes_nothing(download, tmp_path):
    whole, other = download([2]).read_bytes(), io.BytesIO()
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("notes.txt", "")
    for content, cause in ((whole[:5000], "Download it again"), (other.getvalue(), "not a work")):
        (tmp_path / "bad.zip").write_bytes(content)
        with pytest.raises(Refusal, match=cause):
            update(tmp_path / "mine", tmp_path / "bad.zip", None)
    assert not (tmp_path / "mine").exists()


def test_a_workspace_from_a_newer_release_is_refused(cli, workspace):
    (workspace.root / "bayeskata.toml").write_text("format = 2")
    done = cli("list", cwd=workspace.root)
    assert (done.returncode, "newer bayeskata" in done.stderr) == (2, True)


def test_init_alone_adds_no_kata_to_those_an_instructor_chose(course, download, tmp_path):
    update(tmp_path / "mine", download([2]), None)
    before = contents(tmp_path / "mine")
    install(tmp_path / "mine", course, "fr")
    assert contents(tmp_path / "mine") == before


def test_an_update_tells_of_a_released_solution_and_a_changed_stub(cli, download, tmp_path):
    root = tmp_path / "mine"
    update(root, download([2, 3]), None)
    Course(root).kata(3).stub.write_text("older = 1")
    Course(root).kata(3).file.write_text("mine = 1")
    told = cli("init", ".", "--from", download([2, 3], released=[2]), cwd=root).stdout
    assert told.startswith("corrigé publié : bayes_theorem\nLe fichier de départ de odds_form a")
    assert told.endswith("mine est prêt (nouveaux katas : 0). Ensuite :\n\n  bayeskata\n")


@pytest.mark.parametrize("make", [lambda root, c: install(root, c, "fr"), copy_course])
@pytest.mark.parametrize("room", [0, 3, 40])
def test_init_on_a_full_disk_can_be_taken_up_again(course, tmp_path, monkeypatch, make, room):
    make(tmp_path / "whole", course)
    write, written = Path.write_bytes, []

    def until_full(path, content):
        written.append(path)
        write(path, content if len(written) <= room else content[:10])
        if len(written) > room:
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "write_bytes", until_full)
        make(tmp_path / "cut", course)
    make(tmp_path / "cut", course)
    assert sorted(contents(tmp_path / "cut").values()) == sorted(
        contents(tmp_path / "whole").values()
    )


def test_init_completes_a_test_file_that_was_cut_short(course, tmp_path):
    install(tmp_path, course, "en")
    tests = Course(tmp_path).kata(2).test_file
    tests.write_bytes(tests.read_bytes()[:100])
    install(tmp_path, course, "en")
    assert tests.read_bytes() == course.kata(2).test_file.read_bytes()


@pytest.mark.parametrize("blank_twin", [False, True])
def test_the_work_follows_a_renumbered_kata(course, download, tmp_path, blank_twin):
    root = tmp_path / "mine"
    update(root, download([2, 3]), None)
    new = Course(root).kata(2).folder
    old = shutil.copytree(new, new.with_name("09_bayes_theorem"))
    (old / "bayes_theorem.py").write_text("mine = 1")
    if not blank_twin:
        shutil.rmtree(new)
    installed = update(root, download([2, 3]), None)
    assert [kata.folder.name for kata in Course(root).katas] == ["02_bayes_theorem", "03_odds_form"]
    assert Course(root).kata(2).file.read_text() == "mine = 1"
    assert installed.moved == {old / "bayes_theorem.py": new / "bayes_theorem.py"}


def test_a_workspace_keeps_the_instructors_order(cli, download, tmp_path):
    update(tmp_path / "mine", download([1, 11, 6]), None)
    listed = cli("list", cwd=tmp_path / "mine").stdout
    assert listed.index("01 ") < listed.index("11 ") < listed.index("06 ")


def test_private_tests_and_withheld_mistakes_stay_with_the_instructor(course, tmp_path):
    shutil.copytree(course.kata(2).folder, tmp_path / "katas/02_bayes_theorem")
    (kata,) = Course(tmp_path).katas
    (kata.folder / "test_private.py").write_text("secret = 1")

    def shipped(solutions=(), **options):
        files = workspace_files([kata], solutions, "en", **options)
        return {Path(name).name for name in files if name.startswith("katas/")}

    public = {"kata.toml", "test_bayes_theorem.py"}
    assert shipped() == public
    everything = public | {"mistakes.py", "exercises.py"}
    assert shipped(diagnosed=[kata]) == shipped([course.solution(kata)]) == everything


def test_a_misnamed_kata_is_named_and_help_still_works(cli, workspace):
    shutil.copytree(workspace.course.kata(2).folder, workspace.root / "katas/02b_x")
    assert cli("--help", cwd=workspace.root).returncode == 0
    listed = cli("list", cwd=workspace.root)
    assert (listed.returncode, "02b_x: a kata's folder is named" in listed.stderr) == (2, True)


@pytest.mark.parametrize("record", ["[]", "3", '{"format": "1"}', '{"released": 3}'])
def test_a_record_of_the_wrong_shape_is_refused_by_name(workspace, record):
    (workspace.root / ".bayeskata/release.json").write_text(record)
    with pytest.raises(Refusal, match=r"release\.json"):
        Workspace(workspace.course).solution(workspace.course.kata(2))


def test_a_stub_tests_and_a_solution_make_a_kata(tmp_path):
    stub = (
        b'"""Two dice."""\ndef given(): return 1\ndef chance(n):\n    raise NotImplementedError\n'
    )
    create(tmp_path / "katas/20_dice/dice.py", stub)
    create(tmp_path / "katas/20_dice/test_dice.py", b"")
    assert Course(tmp_path).katas == ()
    create(tmp_path / "solutions/dice.py", b"")
    (kata,) = Course(tmp_path).katas
    assert (str(kata.title), [step.name for step in kata.steps]) == ("Two dice", ["chance"])
