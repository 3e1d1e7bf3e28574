import pytest
from small_course import append, write_small_course

from bayeskata.course import Course
from bayeskata.course.settings import read_settings
from bayeskata.language import Refusal, Text


@pytest.fixture
def settings(course, tmp_path, monkeypatch):
    write_small_course(tmp_path, course)
    monkeypatch.delenv("BAYESKATA_SOLUTIONS", raising=False)

    def read(lines=""):
        append(tmp_path / "mkdocs.yml", lines)
        return read_settings(Course(tmp_path))

    return read


def numbers(katas):
    return [kata.number for kata in katas]


def test_by_default_only_built_in_solutions_are_released(settings):
    assert (numbers(settings().katas), numbers(settings().released)) == ([2, 20], [2])


def test_a_course_with_no_mkdocs_yml_has_the_defaults(settings, tmp_path):
    (tmp_path / "mkdocs.yml").unlink()
    assert numbers(read_settings(Course(tmp_path)).released) == [2]


@pytest.mark.parametrize(
    ("written", "released"),
    [
        ("all", [2, 20]),
        ("None", []),
        ("", []),
        ("[]", []),
        ("020", [20]),
        ("[20_halves, built-in]", [2, 20]),
        ("halves, 02", [2, 20]),
    ],
)
def test_solutions(settings, written, released):
    assert numbers(settings(f"    solutions: {written}\n").released) == released


def test_the_environment_has_the_last_word_unless_it_is_empty(settings, monkeypatch):
    monkeypatch.setenv("BAYESKATA_SOLUTIONS", "")
    assert settings("    solutions: none\n").released == ()
    monkeypatch.setenv("BAYESKATA_SOLUTIONS", "2 halves")
    assert numbers(settings().released) == [2, 20]


def test_a_kata_left_out_is_not_released(settings):
    assert numbers(settings("    katas: [2]\n    solutions: all\n").released) == [2]


def test_the_title_is_the_site_name_unless_translated(settings):
    assert settings("    title: {fr: Hasard}\n").title == Text("Chance", "Hasard")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("    solution: none\n", "unknown key 'solution'"),
        ("  solutions: none\n", "must be indented"),
        ("solutions: none\n", "must be indented"),
        ("    solutions: [3]\n", "solutions: There is no kata '3'"),
        ("    solutions: {a: b}\n", "solutions cannot be"),
        ("    languages: [wo]\n", "languages cannot be"),
        ("    browser: maybe\n", "browser cannot be"),
        ("    title: [a]\n", "title cannot be"),
        ("\tsolutions: none\n", "is not YAML"),
    ],
)
def test_a_slip_is_refused(settings, lines, cause):
    with pytest.raises(Refusal, match=cause):
        settings(lines)
