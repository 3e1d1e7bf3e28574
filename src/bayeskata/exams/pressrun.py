"""The pages and rows of an exam, gathered sheet by sheet: a large class's draws are not kept."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from bayeskata.document import Block, Heading, Section, html
from bayeskata.document.html import Html
from bayeskata.exams import pages, tables
from bayeskata.exams.dealing import Sheet, identity, slug
from bayeskata.exams.exam import Exam, Paper, numbered
from bayeskata.exams.record import Entry, Record
from bayeskata.exercises.spelling import written
from bayeskata.language import Refusal, Text
from bayeskata.readers.roster import Person

UNEVEN = Text(
    "Question {part} is not on every sheet with the same points: its template must always give "
    "the same parts.",
    "La question {part} n’est pas sur tous les sujets avec les mêmes points : son modèle doit "
    "toujours donner les mêmes parties.",
)


class Printed(NamedTuple):
    label: str
    reference: str  # its version, or its code behind a #, which a spreadsheet leaves as text
    code: str
    foot: str
    html: Html


class Solved(NamedTuple):
    label: str
    reference: str
    code: str
    answers: list[str]
    working: Html


Row = TypeVar("Row", Printed, Solved)


class PressRun:
    """It fills in `record` as it goes."""

    def __init__(
        self, exam: Exam, front: pages.Front, record: Record, versions: Sequence[Paper]
    ) -> None:
        self.exam, self.front, self.record, self.versions = exam, front, record, versions
        record.titles = [str(question.template.title) for question in exam.questions]
        self.redrawn: list[str] = []
        self._first: Paper | None = None
        self._printed: list[Printed] = []
        self._solved: dict[str, Solved] = {}
        self._statements = {p.draw: html.write([pages.statements(p, front)]) for p in versions}
        self._masters = [self._print(Sheet(None, paper)) for paper in versions]

    def add(self, sheet: Sheet) -> None:
        assert sheet.student is not None
        self._printed.append(self._print(sheet))
        number = sheet.student.id if isinstance(sheet.student, Person) else ""
        entry = Entry(sheet.label, sheet.name, number, identity(sheet.student), sheet.paper.draw)
        self.record.students.append(entry)
        if sheet.redrawn and sheet.name:
            self.redrawn.append(sheet.name)

    @property
    def header(self) -> list[str]:
        return [tables.STUDENT, tables.SHEET, *_scale(self._first)]

    @property
    def blank_rows(self) -> list[list[str]]:
        blanks = [""] * len(_scale(self._first))
        return [[sheet.label, sheet.reference, *blanks] for sheet in self._ordered(self._printed)]

    def singles(self) -> dict[str, bytes]:
        """Each sheet as a page of its own, by the name of its file."""
        return {f"{slug(s.label)}-{s.code}.html": self._page([s]) for s in self._sheets}

    def files(self) -> dict[str, bytes]:
        rows = [[s.label, s.reference, *s.answers] for s in self._ordered(self._solved.values())]
        files = {
            "sheets.html": self._page(self._sheets),
            "key.html": self.key(folded=True),
            "key.csv": tables.as_csv(self.header, rows),
        }
        if names := [
            [e.label, e.name] for e in self.record.students if e.name not in ("", e.label)
        ]:
            files["names.csv"] = tables.as_csv(["anonymous code", tables.STUDENT], names)
        return files

    def key(self, folded: bool) -> bytes:
        """All the answers, and the working of each version or of one sheet. `folded`: of all."""
        assert self._first
        solved = self._ordered(self._solved.values())
        shown = len(self.versions) or 1
        title = pages.KEY.format(title=self.front.title)
        header = [str(pages.SHEET), "", *self.header[2:]]
        rows = [[s.label, f"#{s.code}", *s.answers] for s in solved]
        blocks: list[Block] = pages.key_head(self.exam, self._first, self.front.title)
        blocks += pages.key_tables(header, rows)
        for each in solved[:shown]:
            blocks += [Heading(pages.KEY.format(title=each.label)), each.working]
        blocks += [pages.FOLDED] * (len(solved) > shown)
        for each in solved[shown:] if folded else ():
            blocks.append(Section([each.working], summary=f"{each.label} · {each.reference}"))
        return pages.booklets(title, [(str(title), Section(blocks, "key"))])

    @property
    def _sheets(self) -> list[Printed]:
        return self._ordered(self._printed) or self._masters

    def _ordered(self, rows: Iterable[Row]) -> list[Row]:
        """Anonymous sheets in the roster's order would tell whose they are."""
        hidden = any(entry.name not in ("", entry.label) for entry in self.record.students[:1])
        return sorted(rows) if hidden else list(rows)

    def _page(self, sheets: Sequence[Printed]) -> bytes:
        return pages.booklets(self.front.title, [(sheet.foot, sheet.html) for sheet in sheets])

    def _print(self, sheet: Sheet) -> Printed:
        paper = sheet.paper
        reference = paper.version or f"#{paper.code}"
        if paper.draw not in self._solved:
            self._solve(sheet, reference)
        body = self._statements.get(paper.draw) or pages.statements(paper, self.front)
        content = html.write([*pages.sheet_head(sheet, self.front), body])
        return Printed(sheet.label, reference, paper.code, pages.foot(sheet), content)

    def _solve(self, sheet: Sheet, reference: str) -> None:
        paper = sheet.paper
        self._first = self._first or paper
        if odd := set(_scale(paper).items()) ^ set(_scale(self._first).items()):
            raise Refusal(UNEVEN.format(part=min(odd)[0]))
        self.record.add(paper)
        parts = [part for _, part in numbered(paper.problems)]
        answers = [written(part, part.answer) for part in parts]
        working = html.write([pages.worked(paper)])
        self._solved[paper.draw] = Solved(sheet.label, reference, paper.code, answers, working)


def _scale(paper: Paper | None) -> dict[str, Fraction]:
    return {name: part.points for name, part in numbered(paper.problems if paper else ())}
