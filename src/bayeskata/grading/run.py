"""Grading a class, from its submissions to the files in the output folder."""

import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, Literal

from bayeskata.course import Course, Kata, built_in_course
from bayeskata.course.settings import Settings, read_settings
from bayeskata.document.spans import prose, styled
from bayeskata.grading import copies_page, outputs
from bayeskata.grading.adjustments import adjusted
from bayeskata.grading.feedback import Feedback
from bayeskata.grading.gradebook import Gradebook, Mark, Notice, Score
from bayeskata.grading.ledger import Ledger
from bayeskata.grading.marker import Marker
from bayeskata.grading.marks import Work, items_of
from bayeskata.grading.moodle.upload import Upload
from bayeskata.grading.moodle.worksheet import Worksheet
from bayeskata.grading.pool import OnProgress, Pool, open_pool, quiet, usual_jobs
from bayeskata.grading.submissions import Class, Submission, open_class
from bayeskata.language import Refusal, Text, joined
from bayeskata.workspace import folder
from bayeskata.workspace.leaks import is_own

COURSE_IN_SUBMISSIONS = Text(
    "The tests in {course} lie among the submissions. Run this command from your course’s folder.",
    "Les tests de {course} se trouvent parmi les rendus. Lancez cette commande depuis le dossier "
    "de votre cours.",
)
OUT_IS_SUBMISSIONS = Text(
    "--out needs a folder of its own, not that of the submissions.",
    "--out demande un dossier à part, autre que celui des rendus.",
)
NO_POINTS = Text(
    "The katas to grade carry no points.", "Les katas à corriger ne rapportent aucun point."
)
NO_ROSTER = Text(
    "--late-penalty needs --roster: lateness is read in Moodle’s grading worksheet.",
    "--late-penalty demande --roster : le retard se lit dans le formulaire d’évaluation de Moodle.",
)
SOLUTION_FAILS = Text(
    "Nobody was graded: the course’s own solution of {kata} fails the step {step}, with seed "
    "{seed}.\n{message}\nTry: bayeskata verify {kata}",
    "Personne n’a été noté : le corrigé de {kata} échoue lui-même à l’étape {step}, avec la graine "
    "{seed}.\n{message}\nEssayez : bayeskata verify {kata}",
)
UNSET = Text(
    "These katas count in the maximum, but nobody worked on them: {katas}. To leave them out, name "
    "the others with --kata.",
    "Ces katas comptent dans le maximum, mais personne ne les a traités : {katas}. Pour les "
    "écarter, nommez les autres avec --kata.",
)
WRAPPED = Text(
    "{path} was read as the whole class. Students in it: {count}.",
    "{path} a été lu comme la classe entière. Étudiants : {count}.",
)
DROPPED = Text(
    "The last run in this folder had {options}, and this one has not.",
    "La correction précédente dans ce dossier avait {options}, et pas celle-ci.",
)
UNPUNISHED = Text(
    "Late submissions lose nothing, unless you add --late-penalty.",
    "Les rendus en retard ne perdent rien, sauf si vous ajoutez --late-penalty.",
)
LATE = Text("Days late: {days}.", "Jours de retard : {days}.")
REPEAT = Text(
    "To repeat this run in another folder, add `--seed {seed}`.",
    "Pour reproduire cette correction dans un autre dossier, ajoutez `--seed {seed}`.",
)


@dataclass(frozen=True)
class Options:
    katas: Sequence[str] = ()  # by default, those that the course's settings include
    roster: Path | None = None
    seed: int | Literal["new"] | None = None  # by default, that of the folder's last run
    jobs: int | None = None
    sandbox: bool = True
    out_of: Fraction | None = None
    edge_credit: Fraction = Fraction(0)  # a share of a step's points
    late_penalty: Fraction = Fraction(0)  # a share of the maximum, for each day begun
    overwrite: bool = False

    @property
    def scheme(self) -> dict[str, str]:
        """The options in force that change a mark."""
        given = {"--out-of": self.out_of, "--edge-credit": self.edge_credit}
        return {k: str(v) for k, v in (given | {"--late-penalty": self.late_penalty}).items() if v}


def grade(
    course: Course, submissions: Path, out: Path, options: Options, progress: OnProgress = quiet
) -> tuple[Gradebook, int]:
    """The marks, and the seed that they were drawn with."""
    settings = read_settings(course)
    named = set(map(course.kata, options.katas))
    katas = [kata for kata in course.katas if kata in (named or settings.katas)]
    _check(course, katas, submissions, out, options)
    before = outputs.earlier_run(out)
    seed = before.get("seed") if options.seed is None else options.seed
    seed = seed if isinstance(seed, int) else secrets.randbelow(10**9)
    sheet = Worksheet(options.roster) if options.roster else None

    def ours(path: Path) -> bool:
        return path.resolve() in (out.resolve(), options.roster and options.roster.resolve())

    with open_class(submissions, course.katas, ignored=ours) as handed_in:
        students = handed_in.submissions
        upload = Upload(sheet, students, out, options.overwrite) if sheet else None
        run = _Run(course, settings, katas, out, options, seed, handed_in, upload)
        adjusted(run.book(run.blank_marks()), out)  # a slip in that file is refused at once
        jobs = min(options.jobs or usual_jobs(), len(students))
        private = [course.root, submissions, out]
        with open_pool(katas, settings.released, seed, jobs, options.sandbox, private) as pool:
            progress(0, len(students))
            pool.map(partial(_try_solution, course, pool, seed), katas)
            facts = {"seed": seed, "katas": [kata.name for kata in katas]}
            with outputs.writing(
                out, facts | {"sandbox": options.sandbox, "scheme": options.scheme}
            ):
                ledger = Ledger(out, course, katas, settings.released, seed, options.sandbox)
                marker = Marker(course, katas, pool, ledger, options.edge_credit)
                marked = pool.map(
                    marker.mark, zip(students, run.blank_marks(), strict=True), progress
                )
                pool.close()
                return run.publish(marked, before), seed


@dataclass(frozen=True)
class _Run:
    course: Course
    settings: Settings
    katas: Sequence[Kata]
    out: Path
    options: Options
    seed: int
    handed_in: Class
    upload: Upload | None

    def blank_marks(self) -> list[Mark]:
        return list(map(self._blank, self.handed_in.submissions))

    def book(self, marks: Sequence[Mark]) -> Gradebook:
        return Gradebook(self.settings.title, items_of(self.katas), marks, self.options.out_of)

    def publish(
        self, marked: Sequence[tuple[Mark, list[Work]]], before: dict[str, Any]
    ) -> Gradebook:
        book = adjusted(self.book([mark for mark, _ in marked]), self.out)
        works = {mark.student: works for mark, works in marked}
        public = [kata for kata in self.katas if kata in self.settings.released or not is_own(kata)]
        alike = copies_page.files_alike(self.course, works, public)
        remarks = [*self._remarks(book, before), *copies_page.remarks(alike)]
        book = replace(book, remarks=remarks)

        feedback = Feedback(book, self.settings.released)
        (self.out / outputs.FEEDBACK).mkdir(exist_ok=True)
        for mark in book.marks:
            (self.out / mark.page).write_bytes(feedback.page(mark, works[mark.student]))
        if alike:
            folder.replace(self.out / outputs.COPIES, copies_page.copies_page(book, alike))
        footer = styled("aside", prose(REPEAT.format(seed=self.seed)))
        outputs.write_class(self.out, book, *copies_page.listed(alike), footer=footer)
        if self.upload:
            self.upload.write(book)
        return book

    def _blank(self, who: Submission) -> Mark:
        days = self.upload.days_late(who) if self.upload else 0
        aliases = [who.name, who.slug, who.number, *(self.upload.names(who) if self.upload else ())]
        return Mark(
            who.label,
            (Score(),) * sum(len(kata.steps) for kata in self.katas),
            tuple(filter(None, aliases)),
            f"{outputs.FEEDBACK}/{who.slug}.html",
            days_late=days,
            penalty=min(Fraction(1), days * self.options.late_penalty),
        )

    def _remarks(self, book: Gradebook, before: dict[str, Any]) -> Iterator[Notice]:
        if wrapper := self.handed_in.wrapper:
            detail = WRAPPED.format(path=wrapper, count=len(book.marks))
            yield Notice("", "wrapped", detail, weight="mended")
        yield from (Notice("", "stray", stray) for stray in self.handed_in.strays)
        undone = Counter(p.kata for p in book.problems if p.kind in ("missing", "untouched"))
        unset = [k.name for k in self.katas if undone[k.name] + undone[""] == len(book.marks)]
        if 0 < len(unset) < len(self.katas):
            yield Notice("", "unset", UNSET.format(katas=joined(unset)))
        if dropped := [
            name for name in before.get("scheme", ()) if name not in self.options.scheme
        ]:
            yield Notice("", "options", DROPPED.format(options=joined(dropped)))
        late = [mark for mark in book.marks if mark.days_late]
        if late and not self.options.late_penalty:
            yield Notice("", "no-penalty", UNPUNISHED)
        for mark in late:
            yield Notice(mark.student, "late", LATE.format(days=mark.days_late), weight="routine")
        if self.upload:
            yield from self.upload.problems(book)


def _check(
    course: Course, katas: Sequence[Kata], submissions: Path, out: Path, options: Options
) -> None:
    if not any(step.points for kata in katas for step in kata.steps):
        raise Refusal(NO_POINTS)
    if submissions.resolve() in course.root.parents and course != built_in_course():
        raise Refusal(COURSE_IN_SUBMISSIONS.format(course=course.root))
    if out.resolve() == submissions.resolve():
        raise Refusal(OUT_IS_SUBMISSIONS)
    if options.late_penalty and not options.roster:
        raise Refusal(NO_ROSTER)


def _try_solution(course: Course, pool: Pool, seed: int, kata: Kata) -> None:
    """A broken test or sandbox would otherwise give the whole class a zero."""
    if not (solution := course.solution(kata)).exists():
        return
    verdicts = pool.judge(kata, solution.read_text("utf-8-sig"), {}).verdicts
    if failed := next((v.result for v in verdicts if not v.result.passed), None):
        where = {"kata": kata.name, "step": failed.name, "seed": seed}
        raise Refusal(SOLUTION_FAILS.format(message=failed.message, **where))
