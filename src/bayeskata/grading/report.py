"""The instructor's page: where the class stumbles, and what to look at before releasing marks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from math import ceil
from statistics import mean, median

from bayeskata.document import Block, Figure, Heading, Section, Table
from bayeskata.document.spans import Span, link, prose, strung, styled
from bayeskata.grading.gradebook import Gradebook, Mark, Notice, Outcome, shown
from bayeskata.grading.missteps import EXAMPLES, MOST, Common, explained
from bayeskata.grading.page import page
from bayeskata.grading.progress_picture import (
    NOT_STARTED,
    PASSED,
    WRONG,
    kinds,
    progress_picture,
)
from bayeskata.language import Text, joined, located
from bayeskata.views.pictures import bars
from bayeskata.views.results import STATUS

BANDS = 10
MOST_UNFOLDED = 12

OUTCOMES: dict[Outcome, Text] = {
    **STATUS,  # type: ignore[dict-item]
    "todo": NOT_STARTED,
    "carried": Text("error carried forward", "erreur reportée"),
    "partial": Text("right in part", "juste en partie"),
}
TITLE = Text("Class report", "Bilan de la classe")
SUMMARY = Text(
    "Submissions: {count}. Mean: {mean}. Median: {median}.",
    "Rendus : {count}. Moyenne : {mean}. Médiane : {median}.",
)
TO_CHECK = Text("To check before you release the marks", "À vérifier avant de publier les notes")
MENDED = Text("Marked in spite of their packaging", "Corrigés malgré leur forme")
LINES = Text("Show the {count} lines", "Voir les {count} lignes")
TOTALS = Text("Students by total", "Étudiants par total")
STUCK = Text("Who is stuck", "Qui bloque, et où")
ROWS = Text(
    "A row per student, from the highest total to the lowest.",
    "Une ligne par étudiant, du total le plus haut au plus bas.",
)
HARDEST = Text("{Noun}s most often tried and failed", "{Noun}s le plus souvent tentées sans succès")
MISTAKES = Text("Most common mistakes", "Erreurs les plus fréquentes")
FOR_CLASS = Text("These examples with no names, to project", "Ces exemples sans noms, à projeter")
EVERY_ITEM = Text("Every {noun}", "Toutes les {noun}s")
STUDENTS = Text("Students", "Étudiants")
STUDENT, PROBLEM = Text("student", "étudiant"), Text("problem", "problème")
TOTAL, OTHERS = Text("total", "total"), Text("others", "autres")
STUCK_AT, NOTE = Text("stuck at", "bloque à"), Text("note", "remarque")


def class_report(
    book: Gradebook, common: Sequence[Common], more: Sequence[Block], footer: Block
) -> bytes:
    mended = [problem for problem in book.problems if problem.weight == "mended"]
    alt = joined([STUCK, ROWS], ". ")
    blocks: list[Block] = [
        styled("aside", book.title),
        Heading(TITLE, 0),
        summary(book),
        *_problems(book, TO_CHECK, book.pressing),
        *_totals(book),
        Heading(STUCK),
        Figure(progress_picture(book, alt), ROWS, style="wide"),
        *_hardest(book),
        *_missteps(common),
        *_problems(book, MENDED, mended, MOST_UNFOLDED),
        *more,
        *_items(book),
        *_students(book),
        footer,
    ]
    return page(f"{TITLE} · {book.title}", blocks)


def summary(book: Gradebook) -> Text:
    totals = [book.total(mark) for mark in book.marks]
    figures = {"mean": shown(mean(totals), book.maximum), "median": shown(median(totals))}
    return SUMMARY.format(count=len(totals), **figures)


def named(mark: Mark) -> Span:
    return link(mark.page, mark.student)


def _problems(
    book: Gradebook, title: Text, problems: Sequence[Notice], fold_over: int | None = None
) -> Iterator[Block]:
    pages = {mark.student: mark.page for mark in book.marks}
    rows = [
        (link(pages.get(p.student, ""), p.student), prose(p.detail)) for p in problems if p.student
    ]
    if problems:
        yield Heading(title)
    yield from (Section([prose(p.detail)], "why") for p in problems if not p.student)
    if rows:
        folded = LINES.format(count=len(rows)) if fold_over and len(rows) > fold_over else ""
        yield Section([Table([STUDENT, PROBLEM], rows, style="ruled")], summary=folded)


def _totals(book: Gradebook) -> list[Block]:
    """A band holds the totals from its own figure up to the next one."""
    width = Fraction(ceil(book.maximum / BANDS))
    counts = Counter(book.total(mark) // width for mark in book.marks)
    whole = all(book.total(mark).denominator == 1 for mark in book.marks)
    bands = {}
    for band in range(book.maximum // width, -1, -1):
        low, high = band * width, (band + 1) * width
        alone = low == book.maximum or (whole and width == 1)
        end = joined(
            ["<", shown(high)] if high <= book.maximum else ["≤", shown(book.maximum)], " "
        )
        bands[shown(low) if alone else joined([shown(low), end], " ≤ … ")] = counts[band]
    return [Heading(TOTALS), Figure(bars(bands, alt=TOTALS, show=str))]


def _hardest(book: Gradebook) -> list[Block]:
    failed = Counter(
        column
        for mark in book.marks
        for column, kind in zip(book.columns, kinds(mark), strict=True)
        if kind is WRONG
    )
    title = HARDEST.format(Noun=str(book.noun).capitalize())
    worst = dict(failed.most_common(MOST))
    return [Heading(title), Figure(bars(worst, alt=title, show=str))] if worst else []


def _missteps(common: Sequence[Common]) -> Iterator[Block]:
    if not common:
        return
    yield Heading(MISTAKES)
    yield Figure(bars({c.label: len(c.marks) for c in common}, alt=MISTAKES, show=str))
    for misstep in common:
        blocks = [*explained(misstep), strung(map(named, misstep.marks))]
        yield Section(blocks, summary=f"{misstep.label} · {len(misstep.marks)}")
    if any(misstep.example for misstep in common):
        yield link(EXAMPLES, FOR_CLASS)


def _items(book: Gradebook) -> Iterator[Block]:
    yield Heading(EVERY_ITEM.format(noun=book.noun))
    for heading, items in groupby(enumerate(book.items), lambda pair: pair[1].heading):
        rows = []
        for place, item in items:
            counts = Counter(mark.scores[place].outcome for mark in book.marks)
            passed, todo = counts.pop("passed", 0), counts.pop("todo", 0)
            others = joined(located(word, counts[o]) for o, word in OUTCOMES.items() if o in counts)
            rows.append([styled("code", item.name), passed, todo, str(others) or 0])
        if heading:
            yield Heading(heading, 2)
        yield Table([book.noun, PASSED, NOT_STARTED, OTHERS], rows, style="ruled")


def _students(book: Gradebook) -> list[Block]:
    rows = []
    for mark in book.marks:
        steps = zip(book.columns, book.items, kinds(mark), strict=True)
        wrong = (c for c, item, kind in steps if item.points and kind in (WRONG, NOT_STARTED))
        total = styled("number", shown(book.total(mark), book.maximum))
        notes = book.note(mark)
        rows.append([named(mark), total, styled("code", next(wrong, "")), notes])
    width = 4 if any(str(row[3]) for row in rows) else 3
    header = [STUDENT, TOTAL, STUCK_AT, NOTE][:width]
    return [Heading(STUDENTS), Table(header, [row[:width] for row in rows], style="ruled")]
