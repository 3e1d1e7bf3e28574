"""From the record of a step's tests to its verdict: which failure to show, and under what name."""

from collections.abc import Iterable
from dataclasses import replace

from bayeskata.course import Mistake, Step
from bayeskata.language import Text
from bayeskata.runner.attempt import ENDLESS, Attempt, hopeless
from bayeskata.runner.failing_call import showing
from bayeskata.runner.faults import cut_short
from bayeskata.runner.gate import Stopped, Trial
from bayeskata.runner.no_result import explain_fault
from bayeskata.runner.recognition import recognise, with_total
from bayeskata.runner.results import Fault, StepResult
from bayeskata.runner.slips import Slip
from bayeskata.runner.wrong_result import explain_result, with_prints_checked

NO_TEST = Text("none was found in {file}", "aucun n’a été trouvé dans {file}")


def broken_tests(step: Step, cause: object) -> StepResult:
    return cut_short(step, Fault.BROKEN_TESTS, detail=cause)


def diagnose(attempt: Attempt, mistakes: Iterable[Mistake]) -> StepResult:
    step, trials = attempt.step, attempt.trials
    raised = [trial.error for trial in trials if trial.error]
    if not raised and any(trial.calls for trial in trials):
        output = next(call.output for trial in trials for call in trial.calls)
        public = not trials[0].private
        return StepResult(step.name, "passed", output=output if public else "")
    if not attempt.failed:
        nothing = NO_TEST.format(file=attempt.kata.test_file.name)
        return broken_tests(step, repr(raised[0]) if raised else nothing)
    if any(isinstance(error, MemoryError) for error in raised):  # the test's, not the student's
        return cut_short(step, Fault.UNJUDGED)

    candidates = _worth_showing(attempt)
    trial, call = candidates[0], candidates[0].calls[-1]
    if call.at_import or (call.fault is Fault.TODO and len(call.chain) < 2):
        return explain_fault(attempt, trial)
    because = attempt.failing_step_called
    # Through a step that is wrong, right code can give the very results of a mistake.
    named = None if because or call.fault in (*ENDLESS, Fault.FLOAT) else _named(attempt, mistakes)
    if named:
        verdict = named
    elif isinstance(trial.error, Stopped):
        verdict = explain_fault(attempt, trial)
    else:
        verdict = explain_result(attempt, candidates)
    if verdict.output and verdict.arguments == []:
        verdict = with_prints_checked(attempt, verdict)
    only_because = any(frame.function == because for frame in verdict.chain) and (
        attempt.earlier[because or ""].fault is verdict.fault
    )
    return replace(
        verdict,
        calls=attempt.calls,
        because=because,
        only_because=only_because,
        edge_only=_edge_only(attempt),
    )


def _worth_showing(attempt: Attempt) -> list[Trial]:
    """The failures that best show what is wrong, the smallest input first."""

    def fault(trial: Trial) -> Fault | None:
        return trial.calls[-1].fault

    def is_endless(trial: Trial) -> bool:
        return fault(trial) in ENDLESS

    def is_public(trial: Trial) -> bool:
        return not trial.private

    def holds_a_float(trial: Trial) -> bool:
        return fault(trial) is Fault.FLOAT

    def has_an_answer(trial: Trial) -> bool:
        return not trial.wanted_a_refusal and fault(trial) not in (Fault.NAN, Fault.ZOO)

    failed = attempt.failed
    for preferred in (is_endless, is_public, holds_a_float, has_an_answer):
        failed = list(filter(preferred, failed)) or failed
    lesson = attempt.trials[0]
    return sorted(failed, key=lambda t: 0 if t is lesson else len(str(t.calls[-1].args)))


def _edge_only(attempt: Attempt) -> bool:
    lesson = attempt.trials[0]
    ordinary = any(trial.error for trial in attempt.trials if trial.drawn or trial is lesson)
    return not ordinary and not hopeless(attempt.trials)


def _named(attempt: Attempt, mistakes: Iterable[Mistake]) -> StepResult | None:
    if _shows_its_slip(attempt):
        return None
    code = attempt.listing.code(attempt.own_definitions)
    possible = [m for m in mistakes if not code or m.fits(code)]  # a prompt keeps no source
    match = recognise(attempt.step, list(attempt.trials), possible, attempt.calls_on_other_seeds)
    if not match:
        return None
    mistake, call = match
    trial = next(trial for trial in attempt.failed if trial.calls[-1] is call)
    message = with_total(mistake.message, call.value)
    return showing(
        attempt, trial, call, StepResult(attempt.step.name, "wrong", message, mistake.name)
    )


def _shows_its_slip(attempt: Attempt) -> bool:
    """Code that throws a result away looks as if it left a step out. Its line tells more."""
    return any(slip in (Slip.LOST_RESULT, Slip.SPENT) for slip, _ in attempt.recognised)
