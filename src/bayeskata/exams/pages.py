"""Statements and workings as pages to print. A page needs no other file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from importlib.resources import files

from bayeskata.document import Block, Heading, Section, Table
from bayeskata.document.page import page
from bayeskata.document.spans import Span, say, strung, styled
from bayeskata.exams.dealing import VERSION, Sheet
from bayeskata.exams.exam import Exam, Paper
from bayeskata.exercises import Exercise, Problem
from bayeskata.exercises.spelling import NONE
from bayeskata.language import Text, joined
from bayeskata.views import exercise as view
from bayeskata.workspace.leaks import PRIVATE_MARK

STYLE = files(__package__).joinpath("exam.css").read_text("utf-8")
KEY_WIDTH = 125  # characters across a page of the key

KEY = Text("Key · {title}", "Corrigé · {title}")
NAME = Text("Name:", "Prénom et nom :")
ANONYMOUS = Text("Anonymous code: {code}", "Code d’anonymat : {code}")
NO_NAME = Text(
    "Write this code on all that you hand in, and never your name.",
    "Reportez ce code sur tout ce que vous rendez, et jamais votre nom.",
)
TEAR_OFF = Text(
    "Fill in this strip, tear it off and hand it in apart.",
    "Remplissez ce talon, détachez-le et rendez-le à part.",
)
INSTRUCTIONS = Text(
    "Write your answers on this sheet, and hand in your working. Give exact values, with fractions "
    "in lowest terms.",
    "Reportez vos réponses sur ce sujet, et rendez le détail de vos calculs. Donnez des valeurs "
    "exactes, et des fractions irréductibles.",
)
DURATION = Text("Duration: {duration}", "Durée : {duration}")
EXERCISE = Text("Exercise {number}", "Exercice {number}")
PROMPTS = {
    "choice": Text("Tick one:", "Une seule case :"),
    "set": Text("Tick all that fit:", "Une ou plusieurs cases :"),
}
ANSWER = Text("Answer:", "Réponse :")
END = Text("End of the paper", "Fin du sujet")
SEED = Text("Seed: {seed}", "Graine : {seed}")
SHEET = Text("Sheet", "Sujet")
FOLDED = Text(
    "The working of the other sheets is folded in key.html: unfold those to be printed.",
    "La correction des autres sujets est repliée dans key.html : dépliez celles à imprimer.",
)
FOLLOWS = Text(
    "Also right if it follows from the student’s own {parts}.",
    "Juste aussi si elle découle de la réponse de l’étudiant à {parts}.",
)


@dataclass(frozen=True)
class Front:
    """What the instructor puts on every sheet."""

    title: str
    duration: str = ""
    instructions: str = ""
    room: bool = False  # to work on the sheet itself


def booklets(title: object, content: Sequence[tuple[str, Block]], private: bool = True) -> bytes:
    """Each booklet starts a page and counts its own pages, with its words at the foot of each."""
    rules = [f"/* {PRIVATE_MARK.decode()} */" * private, STYLE]
    for n, (foot, _) in enumerate(content):
        words = "".join(f"\\{ord(character):x} " for character in f"{foot} · page ")
        rules.append(
            f".b{n} {{ page: b{n} }} @page b{n} {{ counter-increment: b{n}; "
            f'@bottom-center {{ content: "{words}" counter(b{n}) }} }}'
        )
    blocks = (Section([block], f"booklet b{n}") for n, (_, block) in enumerate(content))
    return page(title, blocks, "\n".join(rules))


def foot(sheet: Sheet) -> str:
    """Pages get separated, so each says whose it is."""
    version = sheet.paper.version and str(VERSION.format(letter=sheet.paper.version))
    return " · ".join(dict.fromkeys(filter(None, [sheet.label, version, f"#{sheet.paper.code}"])))


def sheet_head(sheet: Sheet, front: Front) -> Iterator[Block]:
    blank, code = styled("blank", NAME), ANONYMOUS.format(code=sheet.alias)
    if sheet.alias and not sheet.name:
        yield Section([strung([styled("strong", sheet.alias), TEAR_OFF], " · "), blank], "strip")
    total = view.points(sum((problem.points for problem in sheet.paper.problems), Fraction(0)))
    duration = front.duration and DURATION.format(duration=front.duration)
    version = sheet.paper.version and VERSION.format(letter=sheet.paper.version)
    facts = [version if sheet.student is not None else "", duration, total]
    yield Section([Heading(front.title, 0), Heading(code if sheet.alias else sheet.label)], "line")
    yield strung(filter(None, facts), " · ")
    if sheet.alias or not sheet.name:
        yield NO_NAME if sheet.alias else blank
    said = (
        filter(str.strip, front.instructions.splitlines()) if front.instructions else [INSTRUCTIONS]
    )
    yield Section(list(said), "instructions")


def statements(paper: Paper, front: Front) -> Section:
    """With the points and a place for each answer, and nothing of the key."""
    exercises: list[Block] = []
    for number, problem in enumerate(paper.problems, 1):
        parts = [
            [*_asked(number, letter, part, points=bool(letter)), _answer_line(part)]
            for letter, part in problem.lettered.items()
        ]
        # The code again, for the browsers that print no foot.
        heading = [EXERCISE.format(number=number), f"#{paper.code} · {view.points(problem.points)}"]
        exercises.append(_exercise(heading, problem, parts))
    return Section([*exercises, styled("end", END)], "roomy" if front.room else "columns")


def tutorial(exam: Exam, paper: Paper, answers: bool) -> Section:
    exercises = []
    for number, (question, problem) in enumerate(
        zip(exam.questions, paper.problems, strict=True), 1
    ):
        parts = []
        for letter, part in problem.lettered.items():
            after = [Section(view.working(part), "working")] if answers else _options(part)
            parts.append([*_asked(number, letter, part, points=False), *after])
        exercises.append(_exercise([f"{number}. {question.template.title}"], problem, parts))
    return Section(exercises, "columns")


def key_tables(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[Table]:
    """The answers to mark with, in as many tables as the width of a page demands."""
    widths = [min(30, max(map(len, column))) + 3 for column in zip(header, *rows, strict=True)]
    groups: list[list[int]] = [[0, 1]]
    for column in range(2, len(header)):
        if len(groups[-1]) > 2 and sum(widths[c] for c in (*groups[-1], column)) > KEY_WIDTH:
            groups.append([0, 1])
        groups[-1].append(column)
    for group in groups:
        yield Table([header[c] for c in group], [[row[c] for c in group] for row in rows])


def key_head(exam: Exam, paper: Paper, title: str) -> list[Block]:
    rows = []
    for number, (question, problem) in enumerate(
        zip(exam.questions, paper.problems, strict=True), 1
    ):
        shares = joined((view.points(part.points) for part in problem.parts), " + ")
        rows.append([number, question.template.title, question.name, shares])
    return [Heading(KEY.format(title=title), 0), SEED.format(seed=exam.seed), Table([], rows)]


def worked(paper: Paper) -> Section:
    """Each statement with its working and its known wrong answers."""
    exercises = []
    for number, problem in enumerate(paper.problems, 1):
        parts = []
        for letter, part in problem.lettered.items():
            earlier = joined(f"{number}{used}" for used in part.uses)
            notes: list[Block] = [say(FOLLOWS, parts=earlier)] * bool(part.uses)
            working = Section([*view.working(part), *notes, view.mistakes(part)], "working")
            parts.append([*_asked(number, letter, part, points=bool(letter)), working])
        heading = [EXERCISE.format(number=number), view.points(problem.points)]
        exercises.append(_exercise(heading, problem, parts))
    return Section(exercises, "columns")


def _exercise(heading: Sequence[object], problem: Problem, parts: Iterable[list[Block]]) -> Section:
    """The heading and the story stay with the first part."""
    title, *aside = heading
    opening = [Heading(Span((title, styled("small", *aside))), 2), *view.blocks(problem.story)]
    first, *others = parts
    return Section([Section(part, "part") for part in ([*opening, *first], *others)], "exercise")


def _asked(number: int, letter: str, part: Exercise, points: bool) -> list[Block]:
    label = f"{number}{letter}" + (f" ({view.points(part.points)})" if points else ".")
    return view.labelled(letter and label, view.blocks(part.statement))


def _options(part: Exercise) -> list[Block]:
    return [styled("small", strung(view.options(part), " · "))] if part.kind == "choice" else []


def _answer_line(part: Exercise) -> Span:
    box = styled("box")
    if part.kind == "number":
        return styled("answer", ANSWER, box)
    if part.kind == "distribution":
        return styled("answer", *(styled("field", label, box) for label in view.options(part)))
    labels = [*view.options(part), *[NONE] * (part.kind == "set")]
    return styled("answer ticks", PROMPTS[part.kind], *(styled("option", o) for o in labels))
