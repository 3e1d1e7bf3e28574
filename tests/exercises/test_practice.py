import io

import pytest

from bayeskata.cli import main
from bayeskata.exact import decimal
from bayeskata.exercises import templates


@pytest.fixture
def practise(monkeypatch, capsys):
    def run(*typed, options=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        status = main(["practice", "2:false-alarm", "--seed", "t", "--lang", "en", *options])
        return status, " ".join(capsys.readouterr().out.split())

    return run


@pytest.fixture
def exercise(course):
    return templates(course.kata(2))[2].draw("t/1")


def test_a_mistake_is_named_and_the_student_tries_again(practise, exercise):
    mistake, value = next(iter(exercise.wrong.items()))
    status, shown = practise(value, "half", decimal(exercise.answer, 5), exercise.answer, "q")
    said = [str(mistake.message), "cannot read", "rounded, but not exact", "It is exact.", "1 of 1"]
    assert status == 0
    assert sorted(said, key=shown.index) == said


def test_the_working_comes_only_on_request(practise, exercise):
    status, shown = practise("2", "q")
    assert status == 1
    assert str(exercise.answer) not in shown
    assert f"Answer: {exercise.answer}" in practise("?")[1]
    assert f"Answer: {exercise.answer}" in practise(exercise.answer, "?")[1]


def test_an_answer_copied_from_the_working_is_not_solved(practise, exercise):
    status, shown = practise("?", exercise.answer)
    assert (status, "2. A false alarm?" in shown, "0 of 1" in shown) == (1, True, True)


def test_it_ends_with_its_input_or_after_a_count(practise, exercise):
    assert practise()[0] == 0
    assert "2. A false" not in practise(exercise.answer, "", "", options=["--count", "1"])[1]


def test_an_unknown_exercise_is_refused_with_the_known_ones(capsys):
    assert main(["practice", "2:nope"]) == 2
    assert "false-alarm" in capsys.readouterr().err
