"""Grading a class, from its submissions to the files in the output folder."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar
from zipfile import ZipFile

from bayeskata.course import Course, Kata, built_in_course
from bayeskata.course.settings import read_settings
from bayeskata.grading import outputs
from bayeskata.grading.candidates import NotFound, find_file
from bayeskata.grading.feedback import feedback_page
from bayeskata.grading.files import Contents
from bayeskata.grading.gradebook import Gradebook, Mark, Problem
from bayeskata.grading.ledger import Ledger
from bayeskata.grading.marks import Work, items_of, mark_of
from bayeskata.grading.pool import Pool, open_pool, usual_jobs
from bayeskata.grading.spreadsheet import csv_bytes
from bayeskata.grading.submissions import Submission, open_class
from bayeskata.grading.worksheet import Worksheet
from bayeskata.language import Refusal, Text
from bayeskata.workspace.folder import replace

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")
OnProgress = Callable[[int, int], None]  # told how many are done, and of how many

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
SOLUTION_FAILS = Text(
    "Nobody was graded: the course’s own solution of {kata} fails the step {step}, with seed "
    "{seed}.\n{message}\nTry: bayeskata verify {kata}",
    "Personne n’a été noté : le corrigé de {kata} échoue lui-même à l’étape {step}, avec la graine "
    "{seed}.\n{message}\nEssayez : bayeskata verify {kata}",
)


@dataclass(frozen=True)
class Options:
    katas: Sequence[str] = ()  # by default, those that the course's settings include
    roster: Path | None = None
    seed: int | None = None
    jobs: int | None = None
    sandbox: bool = True


def _quiet(_done: int, _total: int) -> None:
    pass


def grade(
    course: Course,
    submissions: Path,
    out: Path,
    options: Options,
    progress: OnProgress = _quiet,
) -> Gradebook:
    settings = read_settings(course)
    named = set(map(course.kata, options.katas))
    katas = [kata for kata in course.katas if kata in (named or settings.katas)]
    _check(course, katas, submissions, out)
    before = outputs.earlier_run(out)
    seed = before.get("seed", secrets.randbelow(10**9)) if options.seed is None else options.seed
    worksheet = Worksheet(options.roster) if options.roster else None

    def ours(path: Path) -> bool:
        return path.resolve() in (out.resolve(), options.roster and options.roster.resolve())

    with open_class(submissions, ignored=ours) as handed_in:
        students = handed_in.submissions
        remarks = [Problem("", "stray", stray) for stray in handed_in.strays]
        remarks += worksheet.match(students) if worksheet else []
        jobs = min(options.jobs or usual_jobs(), len(students))
        private = [course.root, submissions, out]
        with open_pool(katas, seed, jobs, options.sandbox, private) as pool:
            progress(0, len(students))
            _in_parallel(pool, partial(_try_solution, course, pool, seed), katas)
            facts = {"seed": seed, "katas": [k.name for k in katas], "sandbox": options.sandbox}
            with outputs.writing(out, facts):
                ledger = Ledger(out, katas, seed, options.sandbox)
                (out / outputs.FEEDBACK).mkdir(exist_ok=True)
                marker = _Marker(settings.title, katas, pool, ledger, out)
                marks = _in_parallel(pool, marker.mark, students, progress)
                book = Gradebook(settings.title, items_of(katas), marks, None, remarks)
                outputs.write_class(out, book)
                if worksheet:
                    replace(
                        out / outputs.WORKSHEET, csv_bytes(worksheet.header, worksheet.filled(book))
                    )
                    with ZipFile(out / outputs.FEEDBACK_ZIP, "w") as archive:
                        for number, who in worksheet.authors.items():
                            name = f"{who.slug.replace('_', ' ')}_{number}_assignsubmission_file_"
                            archive.write(out / f"feedback/{who.slug}.html", f"{name}feedback.html")
    return book


def _check(course: Course, katas: Sequence[Kata], submissions: Path, out: Path) -> None:
    if not any(step.points for kata in katas for step in kata.steps):
        raise Refusal(NO_POINTS)
    if submissions.resolve() in course.root.parents and course != built_in_course():
        raise Refusal(COURSE_IN_SUBMISSIONS.format(course=course.root))
    if out.resolve() == submissions.resolve():
        raise Refusal(OUT_IS_SUBMISSIONS)


def _try_solution(course: Course, pool: Pool, seed: int, kata: Kata) -> None:
    """A broken test or sandbox would otherwise give the whole class a zero."""
    solution = course.solution(kata)
    for verdict in pool.judge(kata, solution.read_bytes()).steps if solution.exists() else ():
        if not verdict.passed:
            where = {"kata": kata.name, "step": verdict.name, "seed": seed}
            raise Refusal(SOLUTION_FAILS.format(message=verdict.message, **where))


@dataclass(frozen=True)
class _Marker:
    title: Text
    katas: Sequence[Kata]
    pool: Pool
    ledger: Ledger
    out: Path

    def mark(self, submission: Submission) -> Mark:
        contents = submission.read()
        works = [self._work(kata, contents) for kata in self.katas]
        graded = any(work.result for work in works)
        mark = mark_of(submission, works, contents.faults + ([] if graded else contents.unread))
        page = feedback_page(self.title, mark, works)
        (self.out / mark.page).write_bytes(page)
        return mark

    def _work(self, kata: Kata, contents: Contents) -> Work:
        file = find_file(kata, contents)
        if isinstance(file, NotFound):
            return Work(kata, file)
        result = self.ledger.recall(kata, file.source)
        if not result:
            result = self.pool.judge(kata, file.source)
            self.ledger.keep(kata, file.source, result)
        return Work(kata, file, result)


def _in_parallel(
    pool: Pool,
    work: Callable[[Task], Outcome],
    tasks: Iterable[Task],
    progress: OnProgress = _quiet,
) -> list[Outcome]:
    """The threads mostly wait, each on one of the pool's processes."""
    with ThreadPoolExecutor(pool.jobs) as threads:
        try:
            futures = [threads.submit(work, task) for task in tasks]
            for done, future in enumerate(as_completed(futures), 1):
                future.result()
                progress(done, len(futures))
        except BaseException:
            threads.shutdown(wait=False, cancel_futures=True)
            pool.dismiss()
            raise
    return [future.result() for future in futures]
