"""Recalling answers that passed changes no verdict."""

from dataclasses import replace

from bayeskata.grading.passed_before import PassedBefore
from bayeskata.runner.session import in_session
from bayeskata.runner.student import LocalStudent

CHANGES = [
    "",
    "posterior = joint",
    "def joint(p, l): return {h: p[h] * l[h] for h in reversed(p)}",
    "right = screening\ndef screening(*rates): return right(*rates) == 1 or right(*rates)",
    "right = evidence\ndef evidence(p, l): return right(p, l) + ('a' in p)",
    "def posterior(p, l): return {h: v / evidence(p, l) for h, v in joint(p, l).items()}",
    "raise ValueError",
    "print('right, and talkative')",
]


class Counted(LocalStudent):
    calls = 0

    def call(self, request):
        self.calls += 1
        return super().call(request)


def test_the_verdicts_and_the_calls_are_those_of_the_tests(kata, solution):
    def compare(judge):
        passed_before = PassedBefore(judge, seed=7)
        passed = []
        for change in CHANGES:
            source = f"{solution}\n{change}\n".encode()
            direct, recalled = (Counted(kata.file, source=source) for _ in range(2))
            verdicts = [passed_before.verdict(kata, step, recalled) for step in kata.steps]
            tested = [next(judge.run(kata, direct, 7, [step.name])) for step in kata.steps]
            assert verdicts == [
                replace(v, output="") if v.passed and not w.output else v
                for v, w in zip(tested, verdicts, strict=True)
            ], change
            assert recalled.calls == direct.calls, change
            passed.append(all(verdict.passed for verdict in verdicts))
        return passed

    assert in_session([kata], compare) == [True, False, True, False, False, False, False, True]


def test_answers_that_passed_need_no_second_trial(kata, solution):
    def twice(judge):
        passed_before, step = PassedBefore(judge, seed=7), kata.step("posterior")
        passed_before.verdict(kata, step, LocalStudent(kata.file, source=solution.encode()))
        judge.run = None
        return passed_before.verdict(kata, step, LocalStudent(kata.file, source=solution.encode()))

    assert in_session([kata], twice).passed
