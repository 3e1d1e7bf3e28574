import io

import pytest

from bayeskata.cli import main
from bayeskata.exact import decimal
from bayeskata.exercises import Checkpoint, templates
from bayeskata.exercises.spelling import written


@pytest.fixture
def practise(monkeypatch, capsys):
    def run(*typed, options=(), wanted="2:false-alarm"):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        status = main(["practice", wanted, "--seed", "t", "--lang", "en", *options])
        return status, " ".join(capsys.readouterr().out.split())

    return run


@pytest.fixture
def exercise(course):
    return templates(course.kata(2))[2].draw("t/1").parts[0]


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


def test_the_working_comes_a_step_at_a_time_and_checks_a_value_on_the_way(practise, exercise):
    [evidence] = (block.value for block in exercise.working if isinstance(block, Checkpoint))
    status, shown = practise("2", "+", "+", "+", "2", evidence, exercise.answer)
    said = ["Type +", "Multiply each prior", "what is P(E)?", "It is exact"]
    assert (status, "Answer:" in shown, "1 of 1" in shown) == (0, False, True)
    assert sorted(said, key=shown.index) == said
    assert f"Answer: {exercise.answer}" in practise("+", "+", "+", "", "+")[1]


def test_a_value_on_the_way_is_told_from_a_wrong_one(practise, course):
    part = templates(course.kata(1))[1].draw("t/1").parts[0]
    assert "a right value on the way" in practise(part.working[0].value, wanted="1:2")[1]


def test_a_problem_is_asked_part_by_part_with_its_graph_drawn(practise, course):
    parts = templates(course.kata(8))[-1].draw("t/1").parts
    answers = [written(part, part.answer) for part in parts]
    status, shown = practise(*answers, wanted="8:along-a-path")
    assert (status, shown.count("That is right."), "─>" in shown) == (0, len(parts), True)
    status, shown = practise("?", *answers[1:], wanted="8:along-a-path")
    assert (status, shown.count("That is right.")) == (1, len(parts) - 1)


def test_a_kata_whose_mistakes_are_withheld_is_passed_over(own_course, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("q\n"))
    (own_course / "katas/02_bayes_theorem/mistakes.py").unlink()
    assert main(["practice", "--lang", "en"]) == 0
    said = capsys.readouterr()
    assert "The Markov blanket" in said.out
    assert "02_bayes_theorem" in said.err
    (own_course / "katas/02_bayes_theorem/exercises.py").unlink()
    assert main(["practice", "2", "--lang", "en"]) == 2
    assert "its lesson" in capsys.readouterr().err
