"""Under one seed the tests ask everyone the same, so answers that passed once will pass again.

A right answer is exact, and so mostly the same to the letter: comparing it is far quicker than
running the tests. Only the tests can fail a step, or pass an answer not seen before.
"""

import json
from collections.abc import Sequence

from bayeskata.course import Kata, Step
from bayeskata.runner.codec import Json
from bayeskata.runner.results import StepResult
from bayeskata.runner.session import Judge
from bayeskata.runner.student import Reply, Student

LONGEST_PRECEDENT = 200_000  # characters

Request = dict[str, Json]
Exchange = tuple[Request, Reply]


class PassedBefore:
    def __init__(self, judge: Judge, seed: int) -> None:
        self._judge, self._seed = judge, seed
        self._passed: dict[tuple[Kata, str], list[tuple[Request, str]]] = {}

    def verdict(
        self, kata: Kata, step: Step, student: Student, earlier: Sequence[StepResult] = ()
    ) -> StepResult:
        if any(verdict.status == "timeout" for verdict in earlier):  # the tests may hurry it
            return next(self._judge.run(kata, student, self._seed, [step.name], earlier))
        heard: list[Exchange] = []
        if self.repeats(kata, step, student, heard):
            return StepResult(step.name, "passed")
        recording = _Recording(student, heard)
        [verdict] = self._judge.run(kata, recording, self._seed, [step.name], earlier)
        if (
            verdict.passed
            and sum(len(answer) for _, answer in recording.record) < LONGEST_PRECEDENT
        ):
            self._passed.setdefault((kata, step.name), recording.record)
        return verdict

    def passes(self, kata: Kata, step: Step, student: Student) -> bool:
        """The verdict alone, with no diagnosis."""
        heard: list[Exchange] = []
        return self.repeats(kata, step, student, heard) or self._judge.passes(
            kata, _Recording(student, heard), step, self._seed
        )

    def repeats(self, kata: Kata, step: Step, student: Student, heard: list[Exchange]) -> bool:
        """Whether the student gives answers that passed before. `heard` gets those they give."""
        precedent = self._passed.get((kata, step.name), [])
        for request, answer in precedent:
            heard.append((request, student.call(request)))
            if _answer(heard[-1][1]) != answer:
                return False
        return bool(precedent)


class _Recording:
    """Records a student's answers, and does not ask again for those just heard."""

    def __init__(self, student: Student, heard: list[Exchange]) -> None:
        self._student, self._heard = student, heard
        self.record: list[tuple[Request, str]] = []

    def call(self, request: Request, /) -> Reply:
        again = next((n for n, (asked, _) in enumerate(self._heard) if asked == request), None)
        reply = self._student.call(request) if again is None else self._heard.pop(again)[1]
        self.record.append((request, _answer(reply)))
        return reply


def _answer(reply: Reply) -> str:
    """What a test can see of a reply. As text, since to Python True equals 1."""
    return json.dumps({key: reply[key] for key in ("value", "fault", "at_import") if key in reply})
