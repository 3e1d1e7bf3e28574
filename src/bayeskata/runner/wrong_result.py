"""The verdict on an exact result that a test turned down: what was due, and how it differs."""

from dataclasses import replace

from bayeskata.language import Text, joined
from bayeskata.runner import by_hand, differences
from bayeskata.runner.attempt import Attempt
from bayeskata.runner.expected import Expectation, expectation
from bayeskata.runner.failing_call import BREAKS, origin, showing
from bayeskata.runner.faults import cut_short
from bayeskata.runner.gate import Call, Trial
from bayeskata.runner.kinds import another_kind
from bayeskata.runner.results import NOT_EXPECTED, Fault, StepResult
from bayeskata.runner.values import leaves, plain, rows, was_a_float, written

MOST_TESTS_ASKED = 4  # for an expected value

ONLY_RULE = Text(
    "Only one test fails. It checks this rule: {law}",
    "Un seul test échoue. Il vérifie cette règle : {law}",
)
ONE_ENTRY = Text("this test looks at one entry", "ce test ne regarde qu’une valeur")
LACKS_KEY = Text("Your result has no key {key}.", "Votre résultat n’a pas la clé {key}.")
OTHER_SHAPE = Text(
    "Your result does not have the shape that the statement asks for.",
    "Votre résultat n’a pas la forme que demande l’énoncé.",
)


def explain_result(attempt: Attempt, candidates: list[Trial]) -> StepResult:
    step, trial, call = attempt.step, candidates[0], candidates[0].calls[-1]
    annotation = attempt.kata.returns(step)
    if disguised := next(filter(was_a_float, leaves(call.value)), None):
        verdict = cut_short(step, Fault.FLOAT_INSIDE, origin(attempt, call), written(disguised))
        return showing(attempt, trial, call, verdict)

    if not call.args:
        return _by_hand(attempt, trial)
    trial, expected = _with_an_expected_value(attempt, candidates) or (trial, None)
    if expected is None:
        message = another_kind(annotation, call.value) or _broken_law(trial)
        return showing(attempt, trial, call, StepResult(step.name, "wrong", message))
    message = another_kind(annotation, expected.call.value) or NOT_EXPECTED
    if message is NOT_EXPECTED and _is_the_only_rule_broken(attempt, trial):
        message = ONLY_RULE.format(law=trial.law)
    verdict = showing(attempt, trial, expected.call, StepResult(step.name, "wrong", message))
    return _compared(attempt, verdict, expected)


def _is_the_only_rule_broken(attempt: Attempt, trial: Trial) -> bool:
    """If other cases fail too, the result may well obey the rule that this one is about."""
    return {failure.test for failure in attempt.failed} == {trial.test} != {attempt.trials[0].test}


def _with_an_expected_value(
    attempt: Attempt, candidates: list[Trial]
) -> tuple[Trial, Expectation] | None:
    """The lesson's case, else the smallest that the engine can work out, else the smallest."""
    found = []
    for trial in candidates[:MOST_TESTS_ASKED]:
        if expected := _expected_by(attempt, trial):
            if expected.working or trial is attempt.trials[0]:
                return trial, expected
            found.append((trial, expected))
    return next(iter(found), None)


def _compared(attempt: Attempt, verdict: StepResult, expected: Expectation) -> StepResult:
    given, due = expected.sides()
    in_part = expected.key is not None and len(plain(expected.call.value)) > 1
    right = [call.value for trial in attempt.trials if not trial.error for call in trial.calls]
    probability = differences.are_probabilities([due, *right]) and _speaks_of_probability(attempt)
    clues = list(differences.clues(given, due, expected.ordered, probability))
    if not {differences.SCALED, differences.MIXED_UP} & set(clues):
        clues += _relation(attempt, expected, probability)
    lined_up = expected.ordered or isinstance(due, dict)
    return replace(
        verdict,
        returned=rows("", differences.marked(given, due if lined_up else None)),
        expected=rows("", differences.in_step(due, given if lined_up else None)),
        clues=[*clues, *[ONE_ENTRY] * in_part],
        working=expected.working,
    )


def _relation(attempt: Attempt, shown: Expectation, probability: bool) -> list[Text]:
    """Twice the right value on one case may be chance, so a random case must say the same."""
    if not (found := differences.relation(*shown.sides(), probability)):
        return []
    drawn = [trial for trial in attempt.failed if trial.drawn and shown.call not in trial.calls]
    others = filter(None, (_expected_by(attempt, trial) for trial in drawn[:1]))
    return [found] * all(differences.relation(*e.sides(), probability) == found for e in others)


def _speaks_of_probability(attempt: Attempt) -> bool:
    """Odds, a density or a cost may be under 1 by chance, so the statement's opening decides."""
    opening = attempt.kata.statement(attempt.step).en.partition("\n")[0].lower()
    words = ("p(", "probab", "chance", "share", "belief", "posterior", "distribution")
    others = ("odds", "ratio", "density", "cost", "number of")
    return any(word in opening for word in words) and not any(word in opening for word in others)


def _by_hand(attempt: Attempt, trial: Trial) -> StepResult:
    call, step = trial.calls[-1], attempt.step
    found = list(filter(None, (_expected_by(attempt, failure) for failure in attempt.failed)))
    if found and isinstance(call.value, dict):
        message, returned = by_hand.checked(call.value, found)
        verdict = showing(attempt, trial, call, StepResult(step.name, "wrong", message))
        return replace(verdict, returned=returned)
    other_kind = another_kind(attempt.kata.returns(step), call.value)
    message = other_kind or (NOT_EXPECTED if found else _broken_law(trial))
    return showing(attempt, trial, call, StepResult(step.name, "wrong", message))


def with_prints_checked(attempt: Attempt, verdict: StepResult) -> StepResult:
    blank = (replace(trial, calls=[Call([], {})], error=None) for trial in attempt.trials)
    found = list(filter(None, (_expected_by(attempt, trial) for trial in blank)))
    notes = by_hand.on_the_way(verdict.output, found)
    return replace(verdict, message=joined([verdict.message, *notes], "\n"))


def _expected_by(attempt: Attempt, trial: Trial) -> Expectation | None:
    annotation = attempt.kata.returns(attempt.step)
    return expectation(trial, lambda value: not another_kind(annotation, value))


def _broken_law(trial: Trial) -> Text:
    if isinstance(trial.error, AssertionError) or trial.wanted_a_refusal:
        return BREAKS.format(law=trial.law)
    return LACKS_KEY.format(key=trial.error) if isinstance(trial.error, KeyError) else OTHER_SHAPE
