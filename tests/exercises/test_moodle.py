"""The question bank, marked by Moodle's rules."""

import re
from base64 import b64decode
from html import unescape
from xml.etree import ElementTree

import pytest
from sympy import Rational

from bayeskata.document.html import inline
from bayeskata.exact import check_answer
from bayeskata.exams.exam import Exam, Task, set_exam
from bayeskata.exams.moodle import question_bank
from bayeskata.exercises import Exercise, Problem, slip, template, templates
from bayeskata.exercises.spelling import written

NBSP = "\N{NO-BREAK SPACE}"


def boxes(question):
    """Each box of a question as its weight and its answers: text, whether it is right, feedback."""
    if question.get("type") != "multianswer":
        answers = question.findall("answer")
        listed = [(a[0].text, a.get("fraction") == "100", a[1][0].text or "") for a in answers]
        return [(1, listed)]
    found = []
    for weight, inside in re.findall(
        r"\{(\d+):\w+:(.*?)\}", question.findtext("questiontext/text")
    ):
        answers = (
            re.fullmatch(r"(=?)(.+?)(?:(?<!&)#(.*))?", a).groups("") for a in inside.split("~")
        )
        found.append((int(weight), [(unescape(a), bool(r), unescape(f)) for r, a, f in answers]))
    return found


def marks(answers, typed):
    """The first answer that matches, where * stands for any text."""
    for text, right, feedback in answers:
        if re.fullmatch(".*".join(map(re.escape, text.split("*"))), typed):
            return right, feedback
    return None


def bank(problem):
    exam = Exam("s", (Task("fixed", template()(lambda dice: problem)),))
    return ElementTree.fromstring(question_bank(exam, "Exam", 1).encode())[1]


def test_the_bank_marks_each_exact_answer_and_names_each_mistake(course):
    names = [f"{kata.name}:{each.name}" for kata in course.katas for each in templates(kata)]
    exam = set_exam(course, names, "s")
    quiz = ElementTree.fromstring(question_bank(exam, "A/B", 1).encode())
    problems = exam.paper("moodle/0").problems
    for category, question, problem in zip(quiz[::2], quiz[1::2], problems, strict=True):
        assert category.findtext("category/text").startswith("top / A//B / ")
        assert question.findtext("generalfeedback/text").count("Answer:") == len(problem.parts)
        left, shares = boxes(question), set()
        for part in problem.parts:
            numbers = list(part.answer.values()) if part.kind == "distribution" else [None]
            own = [left.pop(0) for _ in numbers]
            shares.add(sum(weight for weight, _ in own) / part.points)
            answers = own[0][1]
            if part.kind == "distribution":
                assert all(marks(a, str(n))[0] for (_, a), n in zip(own, numbers, strict=True))
            elif part.kind == "set":
                ticked = ", ".join(text for text, right, _ in answers if right)
                assert ticked == inline(written(part, part.answer))
            else:
                assert marks(answers, inline(written(part, part.answer)))[0]
                for mistake, value in part.wrong.items():
                    right, feedback = marks(answers, inline(written(part, value)))
                    assert (right, inline(mistake.message) in feedback) == (False, True)
        assert (left, len(shares)) == ([], 1)


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("32/45", ["32/45", "32 / 45", "32:45"], ["0.711", "0,71", "32/450", "132/45"]),
        ("7/8", ["0,875", ".875", "0.8750", "87,5 %", "87.50%", "= 7/8"], ["0.88", "0.8751"]),
        ("1/7", ["1 /7", "1/ 7", f"1{NBSP}/{NBSP}7"], ["11/27"]),
        ("3/4", [f"75{NBSP}%", "75\N{NARROW NO-BREAK SPACE}%", "75.0%", ",75"], ["75"]),
        ("1/200", ["0.005", "0.5%", ".5%"], ["0.01", "0"]),
        ("17", ["17/1", "17.0", "17,00", "17."], ["170", "17/3"]),
        ("1023", ["1 023", "1,023"], ["1.023"]),
        ("1", ["1", "100%", "1.0"], ["10"]),
        ("-19", ["-19", "−19"], ["19"]),
    ],
)
def test_an_exact_answer_earns_the_mark_however_it_is_typed(answer, right, wrong):
    part = Exercise([], Rational(answer), [])
    for question in (bank(part), bank(Problem([], [part, part]))):
        answers = boxes(question)[0][1]
        assert [marks(answers, typed)[0] for typed in right] == [True] * len(right)
        assert [marks(answers, typed)[0] for typed in wrong] == [False] * len(wrong)
        for text, earns, _ in answers:
            if part.answer != 1023:  # a box of ours reads no group of digits
                assert (check_answer(text.replace(",", "."), answer).verdict == "exact") == earns


def test_a_graph_is_a_picture(course):
    quiz = ElementTree.fromstring(question_bank(set_exam(course, ["8:6"], "s"), "Exam", 1).encode())
    text, file = quiz[1].find("questiontext")
    assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in text.text
    assert ElementTree.fromstring(b64decode(file.text)).tag.endswith("svg")


def test_an_authors_signs_do_not_break_an_embedded_answer():
    signs = "=a~b#c}d {1:SA:=x} &"
    first = Exercise(signs, 1, [], {slip("odd", en=signs): 2})
    second = Exercise("?", "x", [], options={"x": "%5%", "y": signs})
    [(_, numbers), (_, options)] = boxes(bank(Problem(signs, [first, second])))
    assert marks(numbers, "2") == (False, inline(signs))
    assert [(text, right) for text, right, _ in options] == [("%5%", True), (inline(signs), False)]
