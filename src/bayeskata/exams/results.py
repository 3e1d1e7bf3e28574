"""A class's scripts as a gradebook, with a page for each student."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from pathlib import Path

from bayeskata.course import Course
from bayeskata.document import Block, Document, Heading, Table
from bayeskata.document.spans import styled
from bayeskata.exact import beside, verdict
from bayeskata.exact.write import excerpt
from bayeskata.exams.exam import Task, numbered
from bayeskata.exams.marking import Marked, mark_problem
from bayeskata.exams.record import RECORD, Entry, Record
from bayeskata.exams.scripts import Script, read_scripts
from bayeskata.exercises import Exercise, Problem
from bayeskata.exercises.catalogue import select
from bayeskata.exercises.spelling import stored, written
from bayeskata.grading import gradebook, outputs
from bayeskata.grading.adjustments import adjusted
from bayeskata.grading.gradebook import Gradebook, Item, Mark, Misstep, Outcome, Score, shown
from bayeskata.grading.naming import file_stem
from bayeskata.grading.page import page
from bayeskata.language import Refusal, Text, joined, speaking
from bayeskata.workspace.folder import replace

QUESTION = Text("question", "question")
HEADER = [QUESTION, Text("your answer", "votre réponse"), "points", ""]

NO_EXAM = Text(
    "{folder} is not the folder of an exam: it has no {record}.",
    "{folder} n’est pas le dossier d’un examen : il n’a pas de fichier {record}.",
)
NO_KEY = Text(
    "{folder} has no table of answers yet. Run the same `bayeskata exam` command again: the "
    "questions stay as they are.",
    "{folder} n’a pas encore de tableau des réponses. Relancez la même commande `bayeskata exam` : "
    "les questions restent les mêmes.",
)
UNREADABLE = Text(
    'Line {line}, question {part}: "{cell}" earned nothing. {why}',
    "Ligne {line}, question {part} : « {cell} » n’a rien rapporté. {why}",
)
STRANGER = Text(
    "Line {line}: this name is not on the exam’s roster.",
    "Ligne {line} : ce nom n’est pas sur la liste de l’examen.",
)
OTHER_SHEET = Text(
    "Line {line}: marked on the sheet of that row, which was printed for somebody else.",
    "Ligne {line} : corrigé d’après le sujet de cette ligne, imprimé pour quelqu’un d’autre.",
)
ABSENT = Text(
    "No answer was typed, so there is no mark. For a blank script, type - in any cell.",
    "Aucune réponse n’est saisie : il n’y a pas de note. Pour une copie blanche, tapez - dans une "
    "cellule.",
)
NOT_CARRIED = Text(
    "Errors were not carried forward in exercise {number}: {name} has changed since the exam, or "
    "is not in this course. Run this in the course that set it, or check these scripts by hand: "
    "{students}.",
    "Les erreurs n’ont pas été reportées dans l’exercice {number} : {name} a changé depuis "
    "l’examen, ou n’est pas dans ce cours. Relancez dans le cours d’origine, ou vérifiez ces "
    "copies à la main : {students}.",
)
ROUNDED = Text(
    "Answers that are correctly rounded, and earned nothing: {count}. To credit them, add "
    "--rounded, or --rounded 1/2.",
    "Réponses bien arrondies qui n’ont rien rapporté : {count}. Pour les compter, ajoutez "
    "--rounded, ou --rounded 1/2.",
)
FOLLOWS = Text(
    "It follows from your answer to {parts}.", "Elle découle de votre réponse à {parts}."
)
ODD_SUM = Text(
    "But its probabilities sum to {total}, not 1: that check would have shown you the error.",
    "Mais la somme de ses probabilités vaut {total}, et non 1 : cette vérification vous aurait "
    "révélé l’erreur.",
)
CREDITED = Text(
    "Line {line}, question {part}: credited, as it follows from an earlier error, though it sums "
    "to {total}. To take points off, use adjustments.csv.",
    "Ligne {line}, question {part} : comptée, car elle découle d’une erreur précédente, bien que "
    "sa somme vaille {total}. Pour retirer des points, utilisez adjustments.csv.",
)
NO_ANSWER = Text("No answer.", "Pas de réponse.")
EXAMPLE = Text("On one sheet, {typed} for {answer}.", "Sur un sujet, {typed} au lieu de {answer}.")


def mark_exam(
    course: Course,
    folder: Path,
    answers: Path,
    out: Path,
    rounded: Fraction,
    out_of: Fraction | None,
) -> Gradebook:
    """Mark the table of answers against the key in `folder`, and write the marks in `out`."""
    outputs.earlier_run(out)
    record = read_exam(folder)
    key = record.key(next(iter(record.papers)))
    scripts, notes = read_scripts(answers, record, [name for name, _ in numbered(key)])
    marker = _Marker(course, record, rounded)
    marked = [marker.mark(s, name) for s, name in zip(scripts, _names(scripts), strict=True)]
    items = [
        Item(f"{n}{letter}", part.points, heading=f"{n}. {title}" if letter else "")
        for n, (title, problem) in enumerate(zip(record.titles, key, strict=True), 1)
        for letter, part in problem.lettered.items()
    ]
    remarks = [*marker.remarks(scripts), *(gradebook.Notice("", "skipped", n) for n in notes)]
    marks = [mark for mark, _ in marked]
    book = adjusted(Gradebook(record.title, items, marks, out_of, remarks, QUESTION), out)
    with outputs.writing(out, {"exam": record.title, "rounded": str(rounded)}):
        for mark, (_, comments) in zip(book.marks, marked, strict=True):
            replace(out / mark.page, _feedback(book, mark, comments))
        outputs.write_class(out, book)
    return book


def read_exam(folder: Path) -> Record:
    record = Record.read(folder) if folder.is_dir() else Record()
    if not record.papers:
        raise Refusal((NO_KEY if record.seed else NO_EXAM).format(folder=folder, record=RECORD))
    return record


@dataclass
class _Marker:
    course: Course
    record: Record
    rounded: Fraction
    uncredited: int = 0
    uncarried: dict[int, list[str]] = field(default_factory=dict)
    _keys: dict[str, list[Problem]] = field(default_factory=dict)
    _questions: dict[int, Task] = field(default_factory=dict)
    _pages: set[str] = field(default_factory=set)

    def mark(self, script: Script, student: str) -> tuple[Mark, list[tuple[str, Text]]]:
        """With each answer as it was typed, and what to tell the student of it."""
        if script.draw not in self._keys:
            self._keys[script.draw] = self.record.key(script.draw)
        answers, scores, comments = iter(script.answers), [], []
        problems = [gradebook.Notice(student, *doubt) for doubt in self._doubts(script)]
        for number, key in enumerate(self._keys[script.draw], 1):
            typed = [next(answers) for _ in key.parts]
            redraw = partial(self._redraw, number, script.draw, key, student)
            with speaking(self.record.language):  # that of the sheets, for 21,714 and for names
                marks = mark_problem(key, typed, self.rounded, redraw)
            for (letter, part), marked in zip(key.lettered.items(), marks, strict=True):
                scores.append(_score(part, marked))
                comments.append((marked.typed, _comment(number, marked)))
                self.uncredited += scores[-1].outcome == "inexact" and _verdict(marked) == "rounded"
                place = {"line": script.line, "part": f"{number}{letter}"}
                if marked.share and marked.odd_sum is not None:
                    said = CREDITED.format(total=beside(marked.odd_sum), **place)
                    problems.append(gradebook.Notice(student, "sum", said))
                if _verdict(marked) == "unreadable":
                    said = UNREADABLE.format(
                        cell=excerpt(marked.typed), why=comments[-1][1], **place
                    )
                    problems.append(gradebook.Notice(student, "unreadable", said))
        link = f"{outputs.FEEDBACK}/{file_stem(self._short(script, student), self._pages)}.html"
        aliases = (script.typed_as, *([script.entry.id] if script.entry else []))
        return Mark(
            student, tuple(scores), tuple(filter(None, aliases)), link, tuple(problems)
        ), comments

    def remarks(self, scripts: Sequence[Script]) -> Iterator[gradebook.Notice]:
        for number, students in self.uncarried.items():
            name = self.record.exercises[number - 1]
            said = NOT_CARRIED.format(number=number, name=name, students=joined(students))
            yield gradebook.Notice("", "changed", said)
        if self.uncredited:
            yield gradebook.Notice("", "rounded", ROUNDED.format(count=self.uncredited))
        for entry in Counter(self.record.students) - Counter(s.entry for s in scripts if s.entry):
            if entry.name:
                yield gradebook.Notice(entry.name, "absent", ABSENT)

    def _short(self, script: Script, student: str) -> str:
        """Without the id, unless it tells namesakes apart."""
        name = _without_id(script.entry) if script.entry else ""
        return name if name and self._namesakes[name] == 1 else student

    @cached_property
    def _namesakes(self) -> Counter[str]:
        return Counter(map(_without_id, self.record.students))

    def _doubts(self, script: Script) -> Iterator[tuple[str, Text]]:
        entry, students = script.entry, self.record.students
        if not entry and students and students[0].name:
            yield "unknown", STRANGER.format(line=script.line)
        if entry and entry.draw != script.draw and not self.record.versions:
            yield "sheet", OTHER_SHEET.format(line=script.line)

    def _redraw(self, number: int, draw: str, key: Problem, student: str) -> Problem | None:
        """The problem as the course gives it today, if it still has the answers of its key."""
        try:
            if number not in self._questions:
                found = select(self.course, self.record.exercises[number - 1])
                self._questions[number] = Task(found.source, found.templates[0])
            problem = self._questions[number].variant(self.record.seed, draw)
        except Refusal:
            problem = None
        if problem and _answers(problem) == _answers(key):
            return problem
        self.uncarried.setdefault(number, []).append(student)
        return None


def _without_id(entry: Entry) -> str:
    return entry.name.removesuffix(f" ({entry.id})")


def _answers(problem: Problem) -> list[object]:
    return [(stored(p, p.answer), list(map(str, p.options.values()))) for p in problem.parts]


def _names(scripts: Sequence[Script]) -> list[str]:
    """Namesakes are told apart by their line."""
    counts = Counter(script.student for script in scripts)
    return [s.student + f" ({s.line})" * (counts[s.student] > 1) for s in scripts]


def _verdict(marked: Marked) -> str:
    return marked.judgement.verdict if marked.judgement else ""


def _score(part: Exercise, marked: Marked) -> Score:
    if not marked.judgement:
        return Score()
    outcome: Outcome = "inexact" if _verdict(marked) in ("rounded", "coarse") else "wrong"
    if marked.share:
        outcome = "carried" if marked.follows else "passed" if marked.share == 1 else "partial"
    told = {mistake.name: mistake.message for mistake in part.wrong}
    if (name := marked.judgement.mistake) not in told:
        return Score(outcome, marked.share * part.points)
    example = EXAMPLE.format(typed=excerpt(marked.typed), answer=written(part, part.answer))
    return Score(outcome, misstep=Misstep(str(name), told[str(name)], Document(lambda: [example])))


def _comment(number: int, marked: Marked) -> Text:
    if not marked.judgement:
        return NO_ANSWER
    if not marked.follows:
        return marked.judgement.message
    said = FOLLOWS.format(parts=joined(f"{number}{letter}" for letter in marked.follows))
    notes = [verdict.ROUNDED] * (_verdict(marked) == "rounded")
    if marked.odd_sum is not None:
        notes.append(ODD_SUM.format(total=beside(marked.odd_sum)))
    return joined([said, *notes], " ")


def _feedback(book: Gradebook, mark: Mark, comments: Sequence[tuple[str, Text]]) -> bytes:
    """It never gives the right answers, since the exam may be set again."""
    rows = [
        [item.name, excerpt(typed), styled("number", shown(score.points, item.points)), comment]
        for item, score, (typed, comment) in zip(book.items, mark.scores, comments, strict=True)
    ]
    blocks: list[Block] = [
        styled("aside", book.title),
        Heading(mark.student, 0),
        styled("score", shown(book.total(mark), book.maximum)),
        *book.notes(mark),
        Table(HEADER, rows),
    ]
    return page(f"{mark.student} · {book.title}", blocks)
