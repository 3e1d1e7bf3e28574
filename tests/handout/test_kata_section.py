"""The steps at the end of a lesson, and what a cell's last line shows."""

import re

import pytest

from bayeskata.course import Course
from bayeskata.handout import kata_section
from bayeskata.handout.display import as_output
from bayeskata.inference import cheikh
from bayeskata.language import LANGUAGES, Refusal, speaking

STUB = 'def a():\n    """First."""\n\ndef b():\n    """Second."""\n'
PYTHON = '# %% [markdown]\nr"""\n# Python\n\n## Loops {#loops}\n"""\n'


@pytest.fixture
def section(tmp_path):
    def write(first, second="", lang="en"):
        folder = tmp_path / "katas" / "20_own"
        folder.mkdir(parents=True, exist_ok=True)
        steps = f'[[step]]\nname = "a"\n{first}\n[[step]]\nname = "b"\n{second}\n'
        (folder / "kata.toml").write_text(f'title = {{en = "Own"}}\n{steps}', "utf-8")
        (folder / "own.py").write_text(STUB, "utf-8")
        with speaking(lang):
            return kata_section.statements(Course(tmp_path).kata("own"), LANGUAGES)

    return write


@pytest.mark.parametrize(
    ("points", "en", "fr"),
    [
        (1, "1 point", "1 point"),
        (0.5, "0.5 points", "0,5 point"),
        (1.5, "1.5 points", "1,5 point"),
        (2, "2 points", "2 points"),
    ],
)
def test_points(section, points, en, fr):
    pages = (section(f"points = {points}", lang=lang) for lang in LANGUAGES)
    assert [re.findall("<small>(.*?)</small>", page)[0] for page in pages] == [en, fr]


def test_a_step_links_only_to_the_python_that_the_course_has(section, tmp_path):
    step = 'difficulty = 3\npython = ["loops", "recursion"]'
    assert "●●● hard\n{: .needs}" in section(step)
    page = tmp_path / "docs" / "lessons" / kata_section.PYTHON_PAGE
    page.parent.mkdir(parents=True)
    page.write_text(PYTHON, "utf-8")
    assert "●●● hard · Python: [Loops](98_python.py#loops)\n{: .needs}" in section(step)
    assert section(step).count(".needs") == 1


def test_a_kata_may_be_in_one_language_but_not_half_translated(section):
    assert "First." in section("", lang="fr")
    with pytest.raises(Refusal, match="`b`"):
        section('fr = "Première."')


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_built_in_step_finds_the_python_that_it_names(course, lang):
    for kata in course.katas:
        for step in kata.steps:
            with speaking(lang):
                written = kata_section.step_statement(kata, step)
            assert re.findall(r"98_python\.py#([\w-]+)", written) == list(step.python)


def test_a_network_is_drawn():
    with speaking("fr"):
        assert re.search("<svg.*>Crevaison</text>", as_output(cheikh()).markdown())


def test_hints_are_offered_only_if_there_are_some(section):
    assert "bayeskata hint" not in section("")
    assert "bayeskata hint 20" in section('hints = [{en = "Think."}]')
