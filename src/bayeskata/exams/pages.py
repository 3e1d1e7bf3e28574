"""An exam's sheets and its key, as pages to print. A page needs no other file."""

from collections.abc import Iterable, Sequence
from importlib.resources import files

from bayeskata.document import html
from bayeskata.document.html import Html
from bayeskata.document.html import inline as text
from bayeskata.document.page import page as whole_page
from bayeskata.exams.exam import Exam, Sheet
from bayeskata.exercises import Exercise, Table
from bayeskata.language import Text
from bayeskata.views.exercise import blocks, working, written

STYLE = files(__package__).joinpath("exam.css").read_text("utf-8")

KEY = Text("{title}: key", "{title} : corrigé")
NAME = Text("Name:", "Prénom et nom :")
INSTRUCTIONS = Text(
    "Show your working. Give exact values, with fractions in lowest terms.",
    "Justifiez vos réponses. Donnez des valeurs exactes, et des fractions irréductibles.",
)
EXERCISE = Text("Exercise {number}", "Exercice {number}")
ANSWER = Text("Answer:", "Réponse :")
SEED = Text("Seed: {seed}", "Graine : {seed}")
SHEET = Text("Sheet", "Sujet")
MISTAKES = Text("Known wrong answers", "Erreurs connues")


def page(title: object, body: Iterable[str]) -> bytes:
    return whole_page(title, map(Html, body), STYLE)


def sheet(content: Sheet, title: str) -> str:
    """Statements only. Each bears the student's name, since pages get separated."""
    name = f'<p class="blank">{text(NAME)}</p>' if isinstance(content.student, int) else ""
    exercises = "".join(
        f"<section>{_heading(content, EXERCISE.format(number=number))}"
        f"{html.write(blocks(exercise.statement))}{_answer_box(exercise)}</section>\n"
        for number, exercise in enumerate(content.exercises, 1)
    )
    return (
        f"<article><header><h1>{text(title)}</h1><h2>{text(content.label)}</h2>{name}"
        f"<p>{text(INSTRUCTIONS)}</p></header>\n{exercises}</article>\n"
    )


def answers(content: Sheet) -> list[str]:
    """A sheet's row in the table that opens the key."""
    return [content.label, content.code, *(written(e, e.answer) for e in content.exercises)]


def summary(exam: Exam, title: str, rows: Sequence[Sequence[str]]) -> str:
    """The page to mark with: every answer of every sheet."""
    questions = "".join(
        f"<li>{text(q.template.title)} <small>{text(q.name)}</small></li>" for q in exam.questions
    )
    numbers = range(1, len(exam.questions) + 1)
    # Seven answers a row fit across a page.
    tables = "".join(
        html.write(
            [
                Table(
                    [SHEET, "Code", *numbers[start : start + 7]],
                    [[*row[:2], *row[2 + start : 9 + start]] for row in rows],
                )
            ]
        )
        for start in range(0, len(numbers), 7)
    )
    return (
        f'<article class="key"><h1>{text(KEY.format(title=title))}</h1>'
        f"<p>{text(SEED.format(seed=exam.seed))}</p><ol>{questions}</ol>{tables}</article>\n"
    )


def key(content: Sheet) -> str:
    exercises = "".join(
        f"<section>{_heading(content, EXERCISE.format(number=number))}"
        f"{html.write(blocks(exercise.statement))}"
        f'<div class="working">{html.write(working(exercise))}'
        f"{_mistakes(exercise)}</div></section>\n"
        for number, exercise in enumerate(content.exercises, 1)
    )
    heading = text(KEY.format(title=content.label))
    return f'<article class="key"><h2>{heading}</h2>\n{exercises}</article>\n'


def _heading(content: Sheet, title: Text) -> str:
    return f"<h3>{text(title)} <small>{text(content.label)} · {content.code}</small></h3>"


def _answer_box(exercise: Exercise) -> str:
    options = (f'<span class="option">{text(label)}</span>' for label in exercise.options.values())
    box = "".join(options) or '<span class="box"></span>'
    return f'<p class="answer">{text(ANSWER)}{box}</p>'


def _mistakes(exercise: Exercise) -> str:
    known = "".join(
        f"<li><b>{text(written(exercise, value))}</b> {text(mistake.message)}</li>"
        for mistake, value in exercise.wrong.items()
    )
    return f"<h4>{text(MISTAKES)}</h4><ul>{known}</ul>" if known else ""
