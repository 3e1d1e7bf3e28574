"""An exam as a question bank in Moodle XML: a category for each question, holding its variants.

Moodle's numerical type reads no fraction, so a number is a short answer. Moodle tries the answers
in order and takes the first that matches; in them, * stands for any text.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sympy import Rational

from bayeskata.document import Block, Bullets, Figure, html
from bayeskata.exact import fraction
from bayeskata.exact.write import rounded
from bayeskata.exams.exam import Exam
from bayeskata.exercises import Exercise
from bayeskata.exercises.judge import RIGHT_CHOICE, judge_choice
from bayeskata.inference.limits import Limit
from bayeskata.language import Text
from bayeskata.views import exercise as view

VARIANTS = Limit(500, Text("variants", "variantes"))

INSTRUCTIONS = Text(
    "Give the exact value. Write a fraction as a/b, in lowest terms.",
    "Donnez la valeur exacte. Écrivez une fraction sous la forme a/b, irréductible.",
)
ROUNDED = Text(
    "This is correctly rounded, but not exact: give the fraction.",
    "C’est bien arrondi, mais pas exact : donnez la fraction.",
)
OTHERWISE = Text(
    "This is not the exact value, or not in lowest terms.",
    "Ce n’est pas la valeur exacte, ou la fraction n’est pas irréductible.",
)


def question_bank(exam: Exam, title: str, variants: int) -> str:
    """These variants are drawn apart from those of the sheets."""
    VARIANTS.check(variants)
    quiz = Element("quiz")
    drawn = zip(*(exam.variants(f"moodle/{n}") for n in range(variants)), strict=True)
    for number, (question, exercises) in enumerate(zip(exam.questions, drawn, strict=True), 1):
        name = f"{number:02} {question.template.title}"
        # A slash separates categories, and a double slash is a slash.
        path = " / ".join(["top", *(part.replace("/", "//") for part in (title, name))])
        _text(SubElement(quiz, "question", type="category"), "category", path)
        for variant, exercise in enumerate(exercises, 1):
            quiz.append(_question(exercise, f"{name} ({variant:02})"))
    indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(quiz, encoding="unicode")}\n'


def _question(exercise: Exercise, name: str) -> Element:
    question = Element("question", type="multichoice" if exercise.options else "shortanswer")
    statement = _html(view.blocks([*exercise.statement, *[INSTRUCTIONS] * (not exercise.options)]))
    _text(question, "name", name)
    _text(question, "questiontext", statement, format="html")
    _text(question, "generalfeedback", _html(view.working(exercise)), format="html")
    SubElement(question, "defaultgrade").text = "1"
    if exercise.options:
        SubElement(question, "single").text = "true"
        SubElement(question, "shuffleanswers").text = "false"
        for option, label in exercise.options.items():
            said = judge_choice(exercise, option).message
            _answer(question, html.inline(label), option == exercise.answer, said, format="html")
        return question
    SubElement(question, "usecase").text = "0"
    for typed, (right, feedback) in _short_answers(exercise).items():
        _answer(question, typed, right, feedback)
    return question


def _html(blocks: Iterable[Block]) -> str:
    """Moodle's editors drop inline SVG, so a graph is given as its arcs."""
    return html.write(
        Bullets(b.stand_in.split("\n")) if isinstance(b, Figure) else b for b in blocks
    )


def _short_answers(exercise: Exercise) -> dict[str, tuple[bool, Text]]:
    """Each spelling, with whether it earns the mark and its feedback. Exact values come first."""
    known = {exercise.answer: (True, RIGHT_CHOICE)}
    known |= {value: (False, mistake.message) for mistake, value in exercise.wrong.items()}
    answers = {typed: said for value, said in known.items() for typed in _exactly(value)}
    for value, said in (known | {exercise.answer: (False, ROUNDED)}).items():
        for typed in _in_decimals(value, (2, 3)):
            answers.setdefault(typed, said)
    return answers | {"*": (False, OTHERWISE)}


def _exactly(value: Rational) -> Iterator[str]:
    yield from (fraction(value), fraction(value).replace("/", " / "))
    places = next((n for n in range(12) if 10**n % value.q == 0), None)
    if places:
        yield from _with_either_mark(rounded(Fraction(value.p, value.q), places))
        yield from _in_decimals(value, range(places, 4))
    if places and 0 < value < 1:
        for percent in _with_either_mark(
            rounded(Fraction(100 * value.p, value.q), max(places - 2, 0))
        ):
            yield from (f"{percent}%", f"{percent} %")


def _in_decimals(value: Rational, places: Iterable[int]) -> Iterator[str]:
    for written in (rounded(Fraction(value.p, value.q), n) for n in places):
        if value.q > 1 and len(written.as_tuple().digits) > 1:
            yield from _with_either_mark(written)


def _with_either_mark(number: Decimal) -> tuple[str, str]:
    return f"{number:f}", f"{number:f}".replace(".", ",")


def _answer(question: Element, answer: str, right: bool, feedback: Text, **format: str) -> None:
    element = _text(question, "answer", answer, fraction="100" if right else "0", **format)
    _text(element, "feedback", f"<p>{html.inline(feedback)}</p>", format="html")


def _text(parent: Element, tag: str, content: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = content
    return element
