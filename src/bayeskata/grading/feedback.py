"""A student's page: their marks, why each step failed, and their own code with its faulty lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bayeskata.course import Kata, Step
from bayeskata.document import Block, Code, Heading, Section
from bayeskata.document.spans import Span, prose, styled
from bayeskata.grading.candidates import Found, NotFound
from bayeskata.grading.faulty_code import UNREADABLE, faulty_lines
from bayeskata.grading.gradebook import Gradebook, Mark, Score, shown
from bayeskata.grading.marks import Work, heading
from bayeskata.grading.page import LONGEST_LISTING, page
from bayeskata.grading.report import OUTCOMES
from bayeskata.grading.verdicts import Verdict
from bayeskata.language import LANGUAGES, Text, joined
from bayeskata.runner.listing import LONGEST_QUOTE
from bayeskata.runner.results import NOT_EXPECTED, Fault, StepResult, Suspect
from bayeskata.views.results import LINE, explained

GRADED_FILE = Text("File graded: {path}", "Fichier corrigé : {path}")
YOUR_CODE = Text("Your code", "Votre code")
MARKED_CODE = Text("Your code, with the lines to look at", "Votre code, et les lignes à revoir")
NO_POINTS = Text("not graded", "non noté")
EARNED = Text("The steps add up to {score}.", "Les étapes totalisent {score}.")
LATE = Text("Days late: {days}.", "Jours de retard : {days}.")
PENALTY = Text("Penalty: {points}.", "Pénalité : {points}.")
TOTAL_SET = Text("Your instructor set this total.", "Votre enseignant a fixé ce total.")
POINTS_SET = Text("Your instructor set these points.", "Votre enseignant a fixé ces points.")
CARRIED = Text(
    "This step passes once it gets right values from {steps}. An error costs only once, so it "
    "earns its points.",
    "Cette étape réussit dès qu’elle reçoit des valeurs justes de {steps}. Une erreur ne coûte "
    "qu’une fois : elle obtient donc ses points.",
)
STILL_FAILS = Text(
    "This step was given right values from {steps}, and has a fault of its own.",
    "Cette étape a reçu des valeurs justes de {steps} : elle a sa propre erreur.",
)
EDGES = Text(
    "Only edge cases fail, so it earns part of its points.",
    "Seuls des cas limites échouent : elle obtient une partie de ses points.",
)
NO_RESULT = Text(
    "Your code gave no usable result.", "Votre code n’a pas donné de résultat utilisable."
)
NEXT = Text(
    "To work on a step again, run `bayeskata check` in your workspace.",
    "Pour retravailler une étape, lancez `bayeskata check` dans votre espace de travail.",
)
HINTS = Text("`bayeskata hint` gives hints.", "`bayeskata hint` donne des indices.")
WORDLESS = (Fault.TIMEOUT, Fault.MEMORY, Fault.NO_RETURN, Fault.RECURSION)  # they quote no value
SIGNS = {"passed": "✓", "carried": "✓", "todo": "·"}


@dataclass(frozen=True)
class Feedback:
    book: Gradebook
    released: Sequence[Kata]  # no right value of another kata is shown

    def page(self, mark: Mark, works: Sequence[Work]) -> bytes:
        book, scores = self.book, iter(mark.scores)
        blocks: list[Block] = [
            styled("aside", book.title),
            Heading(mark.student, 0),
            styled("score", shown(book.total(mark), book.maximum)),
            *self._about_the_total(mark),
            *(Section([prose(p.detail)], "why") for p in mark.problems if not p.kata),
        ]
        for work in works:
            blocks += self._kata(mark, work, [next(scores) for _ in work.kata.steps])
        if mark.points < book.points:
            hints = any(step.hints for work in works for step in work.kata.steps)
            blocks.append(styled("aside", prose(joined([NEXT, *[HINTS] * hints], " "))))
        return page(f"{mark.student} · {book.title}", blocks)

    def _about_the_total(self, mark: Mark) -> Iterator[Block]:
        book, said = self.book, []
        if book.total(mark) != mark.points or book.maximum != book.points:
            said.append(EARNED.format(score=shown(mark.points, book.points)))
        if mark.days_late:
            said.append(LATE.format(days=mark.days_late))
        if mark.penalty and not mark.ruling:
            said.append(PENALTY.format(points=shown(mark.penalty * book.maximum, book.maximum)))
        if said:
            yield joined(said, " ")
        if mark.ruling:
            yield _ruling(TOTAL_SET, mark.ruling[1])

    def _kata(self, mark: Mark, work: Work, scores: Sequence[Score]) -> Iterator[Block]:
        kata = work.kata
        earned = sum((score.points for score in scores), Fraction(0))
        points = shown(earned, sum((step.points for step in kata.steps), Fraction(0)))
        yield Heading(Span((styled("points", points), heading(kata))))
        if isinstance(work.file, NotFound):
            yield work.file.reason
            for step, score in zip(kata.steps, scores, strict=True):
                if score.reason is not None:
                    yield from (_title(step, score, None), _ruling(POINTS_SET, score.reason))
            return
        mended = [p.detail for p in mark.problems if p.kata == kata.name and p.kind != "unloadable"]
        yield styled("aside", joined([GRADED_FILE.format(path=work.file.path), *mended], "\n"))
        marked: set[int] = set()
        for step, verdict, score in zip(kata.steps, work.findings.verdicts, scores, strict=True):
            lines = faulty_lines(work.file, verdict.result)
            yield _title(step, score, next(iter(lines), None))
            if score.reason is not None:
                yield _ruling(POINTS_SET, score.reason)
            # A file that does not load fails every step alike: once is enough.
            if not (verdict.result.at_import and step != kata.steps[0]):
                yield from self._why(kata, work.file, verdict, score)
            marked.update(lines)
        marked.update(line for kind, line, _ in work.findings.mends if kind == "syntax")
        listing = Code(work.file.source[:LONGEST_LISTING], 1, marked)
        yield (
            Section([Heading(MARKED_CODE, 2), listing])
            if marked
            else Section([listing], summary=YOUR_CODE)
        )

    def _why(self, kata: Kata, file: Found, verdict: Verdict, score: Score) -> Iterator[Block]:
        result, steps = verdict.result, joined(f"`{name}`" for name in verdict.helped)
        if score.outcome == "carried":
            yield Section([prose(CARRIED.format(steps=steps))], "remark")
        if result.status in ("passed", "todo"):
            return
        blocks: list[Block] = [prose(STILL_FAILS.format(steps=steps))] if verdict.helped else []
        if verdict.helped and kata not in self.released:
            result = _without_values(result)
        blocks += explained(
            kata, _requoted(result, file), expected=kata in self.released, inputs=False
        )
        yield Section([*blocks, *[EDGES] * (score.outcome == "partial")], "why")


def _requoted(result: StepResult, file: Found) -> StepResult:
    """With the lines as they were handed in: the sandbox ran them mended."""
    lines = dict(enumerate(file.source.split("\n"), 1))
    if result.fault is Fault.SYNTAX and not result.at_import:
        # The message opens by saying that no step can run, which holds only in a workspace.
        advice = Text(*(result.message[lang].partition("\n")[2] for lang in LANGUAGES))
        suspects = [Suspect(line, "") for line in faulty_lines(file, result)]
        message = joined([UNREADABLE, advice], "\n")
        result = replace(result, message=message, suspects=suspects, inputs=[], chain=[])
    suspects = [replace(s, source=lines.get(s.line, "")[:LONGEST_QUOTE]) for s in result.suspects]
    return replace(result, suspects=suspects)


def _without_values(result: StepResult) -> StepResult:
    """What was computed from a withheld solution's values would give them away."""
    if not (result.mistake or result.fault in WORDLESS):
        result = replace(result, message=NOT_EXPECTED if result.status == "wrong" else NO_RESULT)
    chain = [replace(frame, values=[]) for frame in result.chain]
    return replace(result.without_expected(), returned=[], output="", chain=chain)


def _title(step: Step, score: Score, line: int | None) -> Heading:
    sign = SIGNS.get(score.outcome, "✗")
    style = {"✓": "passed", "✗": "failed"}.get(sign, "")
    note = joined([OUTCOMES[score.outcome], *[LINE.format(line=line)] * bool(line)])
    points = shown(score.points, step.points) if step.points else NO_POINTS
    name = styled(style, f"{sign} ", styled("code", step.name))
    return Heading(Span((styled("points aside", points), name, " ", styled("aside", note))), 2)


def _ruling(what: Text, reason: str) -> Section:
    return Section([Span((styled("strong", what), " ", reason))], "remark")
