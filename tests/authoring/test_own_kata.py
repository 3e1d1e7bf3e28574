"""An instructor's own kata: `new` makes it, `verify` finds what is wrong with it."""

import re
import shutil
from random import Random

import pytest

from bayeskata.authoring.mutants import mutants, score
from bayeskata.authoring.scaffold import scaffold, standing
from bayeskata.authoring.verify import problems
from bayeskata.cli import main
from bayeskata.course import Course
from bayeskata.course.manifest import read_manifest
from bayeskata.handout.execute import execute
from bayeskata.language import LANGUAGES, Refusal

STUB, TESTS = "katas/03_de_mere/de_mere.py", "katas/03_de_mere/test_de_mere.py"
TOML, MISTAKES = "katas/03_de_mere/kata.toml", "katas/03_de_mere/mistakes.py"
SOLUTION, LESSON = "solutions/de_mere.py", "docs/lessons/03_de_mere.py"
EXERCISES = "katas/03_de_mere/exercises.py"


@pytest.fixture
def root(course, tmp_path):
    shutil.copytree(course.kata(2).folder, tmp_path / "katas/02_bayes_theorem")
    return tmp_path


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def found(root, languages=LANGUAGES):
    return " ".join(map(str, problems(Course(root), Course(root).kata(3), languages, execute)))


@pytest.mark.parametrize("languages", [("en",), ("fr",), LANGUAGES])
def test_a_new_kata_works_as_it_comes(root, languages):
    scaffold(Course(root), "De Méré", languages)
    assert found(root, languages) == ""
    (root / LESSON).unlink()
    assert found(root) == ""  # in a course that has both languages


@pytest.mark.parametrize("name", ["2 dice", "random", "class", "sympy", "?", "de-mere"])
def test_a_name_that_cannot_work_is_refused(root, name):
    scaffold(Course(root), "de_mere", LANGUAGES)
    with pytest.raises(Refusal):
        scaffold(Course(root), name, LANGUAGES)
    assert len(Course(root).katas) == 2


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        (STUB, "raise NotImplementedError", "return 1 - (1 - p) ** tries", "is passed"),
        (STUB, "tries: int", "n: int", "another signature"),
        (STUB, "def de_mere", "def other", "no function `de_mere`"),
        (SOLUTION, "1 - (1 - p)", "(1 - p)", "The solution fails"),
        (SOLUTION, "from sympy", "from bayeskata import draw\nfrom sympy", "bayeskata.draw"),
        (MISTAKES, "tries * p", "1 - (1 - p) ** tries", "added passes"),
        (MISTAKES, "tries * p", "p**tries", "is not recognised"),
        (MISTAKES, '"de_mere"', '"typo"', "not a step"),
        (MISTAKES, "import Rational", "import nothing", "cannot be loaded"),
        (TESTS, "test_de_mere_with_dice", "test_dice", "belongs to no step"),
        (TESTS, "kata.de_mere(Rational(1, 6)", "True or (1", "never calls"),
        (TESTS, "from sympy", "from de_mere import *\nfrom sympy", "takes the argument `kata`"),
        (TESTS, "6), 4)", "6), tries=4)", "without naming the arguments"),
        (TESTS, "kata.de_mere(R", "kata.other(R", "may call only kata.de_mere"),
        (TESTS, "def test_de_mere", "def check_de_mere", "`de_mere` has no visible test"),
        (TOML, "with_dice =", "with_die =", "Not written in fr"),
        (TESTS, "inference import", "inference.network import", "inference.network.Network, which"),
        (MISTAKES, "import mistake", "import mistake, manifest", "bayeskata.course.manifest"),
        (LESSON, "from sympy", "import bayeskata.runner\nfrom sympy", "imports bayeskata.runner"),
        (EXERCISES, "import Text", "import Text, dataclass", "bayeskata.language.dataclass"),
        (SOLUTION, "from sympy", "import numpy\nfrom sympy", "imports numpy"),
        (TOML, "points = 1", "points = -1", "For example: points = 2"),
        (TOML, "points", "pionts", "did you mean 'points'"),
        (TOML, "requires = []", "requires = ['nothing']", "earlier kata"),
        (SOLUTION, "1 - (1 - p) ** tries", "p > 0", 'allow = ["bool"]'),
        (LESSON, "kata.de_mere(", "kata.renamed(", "no attribute 'renamed'"),
        (EXERCISES, "working=[", "working=[p, ", "made of texts, tables and graphs"),
    ],
)
def test_verify_names_what_is_wrong(root, file, old, new, words):
    scaffold(Course(root), "de_mere", LANGUAGES)
    edit(root / file, old, new)
    assert words in found(root)


@pytest.fixture
def homework(root):
    """A stub, a solution and one test, with no docstring: nothing else."""
    (root / "katas/03_de_mere").mkdir()
    (root / "solutions").mkdir()
    head = 'def de_mere(p, tries):\n    """At least one success."""\n'
    (root / STUB).write_text(head + "    raise NotImplementedError\n")
    (root / SOLUTION).write_text(head + "    return 1 - (1 - p) ** tries\n")
    (root / TESTS).write_text("def test_de_mere_once(kata):\n    assert kata.de_mere(3, 1) == 3\n")
    return root


def test_a_marked_step_needs_more_than_the_visible_constants(homework):
    assert "can be passed by returning the answers of the visible tests" in found(homework)
    private = homework / "katas/03_de_mere/test_marking.py"
    private.write_text("def test_de_mere_twice(kata):\n    assert kata.de_mere(4, 2) == -8\n")
    assert found(homework) == ""
    edit(private, "== -8", "== 8")
    assert "The solution fails" in found(homework)
    edit(private, "test_de_mere_twice", "test_twice")
    assert "belongs to no step" in found(homework)


def test_a_step_with_no_points_may_have_fixed_tests_only(homework):
    (homework / TOML).write_text('title.en = "Dice"\n[[step]]\nname = "de_mere"\npoints = 0\n')
    assert found(homework) == ""


def scored(root):
    course = Course(root)
    return score(course, course.kata(3), mutants(course, course.kata(3)))


def test_mutants_show_a_weak_test(root):
    scaffold(Course(root), "de_mere", LANGUAGES)
    assert (scored(root).enough, scored(root).survivors) == (True, {})
    edit(root / SOLUTION, "    return 1", "    if tries > 99:\n        return 0\n    return 1")
    weak = scored(root)
    assert not weak.enough
    assert weak.survivors["de_mere: 99 -> 100, line 1"] == 20


def test_a_mutant_that_only_a_lucky_draw_kills_survives(homework):
    test = "def test_de_mere_drawn(kata, rng):\n    n = 1 + (rng.random() < 0.1)\n"
    (homework / TESTS).write_text(test + "    assert kata.de_mere(3, n) == [3, -3][n - 1]\n")
    weak = scored(homework)
    assert 0 < weak.survivors["de_mere: (1 - p) ** tries -> 1 - p, line 1"] < 20
    assert not weak.enough


def test_kata_toml_reads_the_same_from_windows(course, tmp_path):
    original, path = course.kata(2).folder / "kata.toml", tmp_path / "kata.toml"
    path.write_bytes(original.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_manifest(path) == read_manifest(original)


def test_a_damaged_kata_toml_gives_a_value_or_a_refusal(course, tmp_path):
    lines = (course.kata(2).folder / "kata.toml").read_text("utf-8").splitlines()
    values = ["1", "-1", "true", "[]", "[1]", "[[]]", "{}", "{a = 1}", "'x'", "nan", "[{}]"]
    keys = ["name", "points", "seconds", "allow", "hints", "laws", "title", "step", "given", "en"]
    rng, path, outcomes = Random(0), tmp_path / "kata.toml", set()
    for _ in range(300):
        damaged = list(lines)
        damaged[rng.randrange(len(lines))] = f"{rng.choice(keys)} = {rng.choice(values)}"
        path.write_text("\n".join(damaged), "utf-8")
        try:
            outcomes.add(bool(read_manifest(path).steps))
        except Refusal as refusal:
            outcomes.add(str(refusal).partition(": ")[0])
    assert outcomes == {True, str(path)}


@pytest.mark.parametrize("file", [TESTS, MISTAKES, EXERCISES, LESSON])
def test_verify_finds_the_solution_in_a_file_that_students_get(root, file):
    scaffold(Course(root), "de_mere", LANGUAGES)
    body = "misses = (1 - p) ** tries\n    return 1 - misses"
    edit(root / SOLUTION, "return 1 - (1 - p) ** tries", body)
    assert found(root) == ""
    with (root / file).open("a", encoding="utf-8") as opened:
        opened.write(f"\ndef expected(p, tries):\n    {body}  # to compare\n")
    assert "it holds the solution of: de_mere" in found(root)


def test_an_exercise_may_be_written_in_plain_strings(root, cli):
    scaffold(Course(root), "de_mere", LANGUAGES)
    edit(root / EXERCISES, "[QUESTION.format(p=p)]", 'f"Deux essais à {p} ?"')
    edit(root / EXERCISES, "[WORKING.format(p=p, both=p * p)]", '["On ajoute."]')
    assert found(root) == ""
    assert "On ajoute." in cli("practice", 3, "--print", 1, cwd=root).stdout
    edit(root / EXERCISES, "answer=p", "answer=q")
    done = cli("practice", 3, "--print", 1, cwd=root)
    assert (done.returncode, "raised NameError" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("setting", "words"),
    [("katas: [2]", "add de_mere to `katas`"), ("solutions: all", "will be published")],
)
def test_new_says_when_the_settings_hide_the_kata_or_release_its_solution(root, setting, words):
    scaffold(Course(root), "de_mere", LANGUAGES)
    assert standing(root) == []
    (root / "mkdocs.yml").write_text(f"extra: {{bayeskata: {{{setting}}}}}")
    assert words in str(*standing(root))


def test_a_kata_may_require_a_built_in_one_that_the_course_has_dropped(root):
    scaffold(Course(root), "de_mere", LANGUAGES)
    edit(root / "katas/03_de_mere/kata.toml", "[]", '["gaussian_bayes", "gone"]')
    said = found(root)
    assert "'gone'" in said
    assert "gaussian_bayes" not in said


def test_a_french_author_gets_a_french_kata(root, monkeypatch):
    (root / "solutions").mkdir()
    (root / "mkdocs.yml").write_text("extra: {bayeskata: {languages: [fr, en]}}", "utf-8")
    monkeypatch.chdir(root)
    assert main(["new", "de_mere", "--lang", "fr"]) == 0
    for path in root.glob("katas/03_de_mere/*.*"):
        assert not re.search(r"\b(the|of|is)\b", path.read_text("utf-8")), path
