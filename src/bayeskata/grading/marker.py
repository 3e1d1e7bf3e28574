"""Marking one submission: find its files, have each judged once, and keep the best."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bayeskata.course import Course, Kata
from bayeskata.grading.candidates import Finder, Found, NotFound
from bayeskata.grading.faulty_code import misstep_of
from bayeskata.grading.gradebook import Mark, Score
from bayeskata.grading.ledger import Ledger
from bayeskata.grading.marks import MOST_VERSIONS, Work, problems_of, score_of
from bayeskata.grading.pool import Pool
from bayeskata.grading.submissions import Submission
from bayeskata.grading.verdicts import Findings


@dataclass(frozen=True)
class Marker:
    course: Course
    katas: Sequence[Kata]
    pool: Pool
    ledger: Ledger
    edge_credit: Fraction

    def mark(self, task: tuple[Submission, Mark]) -> tuple[Mark, list[Work]]:
        """Fill in a student's blank row."""
        submission, blank = task
        contents = submission.read()
        finder = Finder(self.course, contents)
        works = [self._best(kata, finder.versions(kata)) for kata in self.katas]
        graded = any(work.code for work in works)
        faults = contents.faults + ([] if graded else contents.unread)
        scores = tuple(score for work in works for score in work.scores)
        problems = tuple(problems_of(blank.student, works, faults))
        return replace(blank, scores=scores, problems=problems), works

    def _best(self, kata: Kata, files: list[Found] | NotFound) -> Work:
        if isinstance(files, NotFound):
            return Work(kata, files, Findings(()), (Score(),) * len(kata.steps))
        works = [self._work(kata, file) for file in files[:MOST_VERSIONS]]
        best = max(works, key=lambda w: (w.points, sum(s.outcome != "todo" for s in w.scores)))
        if len(files) == 1:
            return best
        versions = tuple((file.path, work.points) for file, work in zip(files, works, strict=False))
        return replace(best, versions=versions, unmarked=len(files) - len(works))

    def _work(self, kata: Kata, file: Found) -> Work:
        if not (findings := self.ledger.recall(kata, file)):
            findings = self.pool.judge(kata, file.source, file.helpers)
            self.ledger.keep(kata, file, findings)
        scores = tuple(
            replace(
                score_of(step, verdict, self.edge_credit),
                misstep=misstep_of(kata, file, verdict.result),
            )
            for step, verdict in zip(kata.steps, findings.verdicts, strict=True)
        )
        return Work(kata, file, findings, scores)
