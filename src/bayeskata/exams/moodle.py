"""An exam as a question bank in Moodle XML: a category for each question, holding its variants.

Moodle's numerical type reads no fraction, so a number is a short answer. Moodle tries the answers
in order and takes the first that matches; in them, * stands for any text. Whatever needs more than
one box or one choice is a question of embedded answers.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import lcm
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from bayeskata.course import Mistake
from bayeskata.document import Block, Figure, Table, html
from bayeskata.document.html import Html, tag
from bayeskata.exact.write import as_fraction, rounded
from bayeskata.exams import spellings
from bayeskata.exams.exam import Exam
from bayeskata.exercises import Exercise, Problem
from bayeskata.exercises.judge import RIGHT, judge_options
from bayeskata.exercises.spelling import NONE
from bayeskata.inference.limits import Limit
from bayeskata.language import Text
from bayeskata.views import exercise as view
from bayeskata.workspace.leaks import PRIVATE_MARK

Answers = dict[str, tuple[bool, Text | str]]  # whether each earns the mark, and its feedback

VARIANTS = Limit(500, Text("variants", "variantes"))
EMBEDDED = {"choice": "MULTICHOICE_V", "set": "MULTIRESPONSE"}

INSTRUCTIONS = Text(
    "Give exact values. Write a fraction as a/b, in lowest terms.",
    "Donnez des valeurs exactes. Écrivez une fraction sous la forme a/b, irréductible.",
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
    for number, question in enumerate(exam.questions, 1):
        name = f"{number:02} {question.template.title}"
        # A slash separates categories, and a double slash is a slash.
        path = " / ".join(["top", *(part.replace("/", "//") for part in (title, name))])
        _text(SubElement(quiz, "question", type="category"), "category", path)
        for n in range(variants):
            quiz.append(
                _question(question.variant(exam.seed, f"moodle/{n}"), f"{name} ({n + 1:02})")
            )
    indent(quiz)
    written = tostring(quiz, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- {PRIVATE_MARK.decode()} -->\n{written}\n'


def _question(problem: Problem, name: str) -> Element:
    first, *others = problem.parts
    kind = None if others else {"number": "shortanswer", "choice": "multichoice"}.get(first.kind)
    question = Element("question", type=kind or "multianswer")
    statement, working = [*view.blocks(problem.story)], list[Block]()
    # Embedded answers have whole weights.
    unit = lcm(*((part.points / _box_count(part)).denominator for part in problem.parts))
    for letter, part in problem.lettered.items():
        statement += view.asked(letter, part)
        statement += [] if kind else _embedded(part, int(unit * part.points / _box_count(part)))
        working += view.labelled(letter and f"({letter})", view.working(part))
    if any(part.kind not in EMBEDDED for part in problem.parts):
        statement.append(INSTRUCTIONS)
    _text(question, "name", name)
    _illustrated(question, "questiontext", statement)
    _illustrated(question, "generalfeedback", working)
    if not kind:
        return question
    SubElement(question, "defaultgrade").text = f"{rounded(first.points, 7).normalize():f}"
    settings = {"single": "true", "shuffleanswers": "false"} if first.options else {"usecase": "0"}
    for setting, value in settings.items():
        SubElement(question, setting).text = value
    answers = _options(first) if first.options else _numbers(first.answer, first.wrong)
    for answer, (right, feedback) in answers.items():
        format = {"format": "html"} if first.options else {}
        element = _text(question, "answer", answer, fraction="100" if right else "0", **format)
        _text(element, "feedback", feedback and tag("p", feedback), format="html")
    return question


class _Box(Html):
    """An embedded answer: the only place where a brace may stand."""


def _box_count(part: Exercise) -> int:
    return len(part.options) if part.kind == "distribution" else 1


def _embedded(part: Exercise, weight: int) -> Iterator[Block]:
    if part.kind in EMBEDDED:
        yield _box(weight, EMBEDDED[part.kind], _options(part))
    elif part.kind == "number":
        yield _box(weight, "SHORTANSWER", _numbers(part.answer, part.wrong))
    else:
        for key, label in part.options.items():
            wrong = {mistake: numbers[key] for mistake, numbers in part.wrong.items()}
            yield _box(weight, "SHORTANSWER", _numbers(part.answer[key], wrong), label)


def _box(weight: int, kind: str, answers: Answers, label: Text | str = "") -> _Box:
    def coded(markup: str) -> str:
        """Moodle decodes entities once it has cut the answers apart."""
        return re.sub(r'[&{}~#\\"]|^[=%]', lambda sign: f"&#{ord(sign[0])};", markup)

    listed = "~".join(
        "=" * right + coded(answer) + (f"#{coded(html.inline(said))}" if said else "")
        for answer, (right, said) in answers.items()
    )
    return _Box(
        tag("p", Html(_braceless(html.inline(label))), " ", Html(f"{{{weight}:{kind}:{listed}}}"))
    )


def _options(part: Exercise) -> Answers:
    if part.kind == "set":
        ticks: Answers = {html.inline(o): (k in part.answer, "") for k, o in part.options.items()}
        return ticks | {html.inline(NONE): (not part.answer, "")}
    return {
        html.inline(label): (key == part.answer, judge_options(part, key).message)
        for key, label in part.options.items()
    }


def _numbers(answer: Any, wrong: Mapping[Mistake, Any]) -> Answers:
    """Exact values come first."""
    truth = as_fraction(answer)
    known: dict[Fraction, Text] = {as_fraction(v): m.message for m, v in wrong.items()}
    answers: Answers = dict.fromkeys(spellings.exactly(truth), (True, ""))
    answers[next(iter(answers))] = True, RIGHT
    for value, said in known.items():
        answers |= {
            typed: (False, said) for typed in spellings.plainly(value) if typed not in answers
        }
    for value, said in [(truth, ROUNDED), *known.items()]:
        answers |= {
            typed: (False, said) for typed in spellings.roughly(value) if typed not in answers
        }
    return answers | {"*": (False, OTHERWISE)}


def _illustrated(question: Element, name: str, blocks: Iterable[Block]) -> None:
    """Moodle's editors drop inline SVG, so each drawing is a file of the text."""
    drawings, written = list[str](), []
    for block in blocks:
        if isinstance(block, Figure) and not isinstance(block.content, Table):
            drawings.append(block.content.svg())
            address = f"@@PLUGINFILE@@/graph-{len(drawings)}.svg"
            block = tag("p", tag("img", src=address, alt=repr(block.content), style="img-fluid"))
        written.append(block if isinstance(block, _Box) else _braceless(html.write([block])))
    element = _text(question, name, "".join(written), format="html")
    for number, svg in enumerate(drawings, 1):
        file = SubElement(element, "file", name=f"graph-{number}.svg", path="/", encoding="base64")
        file.text = b64encode(svg.encode()).decode()


def _braceless(markup: str) -> str:
    return markup.replace("{", "&#123;")


def _text(parent: Element, name: str, content: Text | str, **attributes: str) -> Element:
    element = SubElement(parent, name, attributes)
    SubElement(element, "text").text = str(content)
    return element
