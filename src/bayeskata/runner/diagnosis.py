"""From the record of a step's tests to its verdict: the failure to show, and what to say of it."""

from collections.abc import Iterable
from dataclasses import replace

from bayeskata.course import Mistake, Step
from bayeskata.language import Text, joined
from bayeskata.runner import by_hand, differences, errors
from bayeskata.runner.attempt import ENDLESS, OF_THE_CODE, SPREADING, Attempt, hopeless
from bayeskata.runner.expected import Expectation, expectation, expects_a_refusal
from bayeskata.runner.faults import cut_short
from bayeskata.runner.gate import Call, Stopped, Trial, line_number
from bayeskata.runner.kinds import another_kind
from bayeskata.runner.recognition import recognise, with_total
from bayeskata.runner.results import NOT_EXPECTED, Fault, StepResult
from bayeskata.runner.slips import Slip
from bayeskata.runner.values import leaves, plain, rows, was_a_float, written

MOST_TESTS_ASKED = 4  # for an expected value
MOST_CALLS_SHOWN = 4

BREAKS = Text("Your result breaks this rule: {law}", "Votre résultat enfreint cette règle : {law}")
ONLY_RULE = Text(
    "Only one test fails. It checks this rule: {law}",
    "Un seul test échoue. Il vérifie cette règle : {law}",
)
NOT_TO_REFUSE = Text(
    "This case has an answer. What leads your code to refuse it?",
    "Ce cas a une réponse. Qu’est-ce qui amène votre code à le refuser ?",
)
ONE_ENTRY = Text("this test looks at one entry", "ce test ne regarde qu’une valeur")
LACKS_KEY = Text("Your result has no key {key}.", "Votre résultat n’a pas la clé {key}.")
OTHER_SHAPE = Text(
    "Your result does not have the shape that the statement asks for.",
    "Votre résultat n’a pas la forme que demande l’énoncé.",
)
AT_IMPORT = Text(
    "This happens as your file loads, so no step can run.",
    "Cela se produit au chargement de votre fichier : aucune étape ne peut s’exécuter.",
)
NO_TEST = Text("none was found in {file}", "aucun n’a été trouvé dans {file}")

_RAISED = (Fault.EXCEPTION, Fault.REFUSED)
_UNDECIDED = "truth value of Relational"  # `<` on a Symbol, which the statement itself hands in
_UNREADABLE = (Fault.SYNTAX, Fault.ENCODING, Fault.NO_FILE)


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
        return _explain_fault(attempt, trial)
    because = attempt.failing_step_called
    # Through a step that is wrong, right code can give the very results of a mistake.
    named = None if because or call.fault in (*ENDLESS, Fault.FLOAT) else _named(attempt, mistakes)
    if named:
        verdict = named
    elif isinstance(trial.error, Stopped):
        verdict = _explain_fault(attempt, trial)
    else:
        verdict = _explain_result(attempt, candidates)
    if verdict.output and verdict.arguments == []:
        verdict = _with_prints_checked(attempt, verdict)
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


def _is_the_only_rule_broken(attempt: Attempt, trial: Trial) -> bool:
    """If other cases fail too, the result may well obey the rule that this one is about."""
    return {failure.test for failure in attempt.failed} == {trial.test} != {attempt.trials[0].test}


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
    return _showing(
        attempt, trial, call, StepResult(attempt.step.name, "wrong", message, mistake.name)
    )


def _shows_its_slip(attempt: Attempt) -> bool:
    """Code that throws a result away looks as if it left a step out. Its line tells more."""
    return any(slip in (Slip.LOST_RESULT, Slip.SPENT) for slip, _ in attempt.recognised)


def _explain_fault(attempt: Attempt, trial: Trial) -> StepResult:
    kata, step, call = attempt.kata, attempt.step, trial.calls[-1]
    fault, detail, line = call.fault or Fault.CRASH, call.detail, call.line
    chain = [] if fault is Fault.TODO else call.chain
    if fault is Fault.MUTATED:
        detail = {str(n): name for n, name in enumerate(kata.parameters(step))}.get(detail, detail)
    elif fault is Fault.MISSING and detail in (other.name for other in kata.steps):
        line = None
    elif fault is Fault.MISSING and detail:
        fault = Fault.RENAMED
    elif fault is Fault.TODO and call.at_import:
        fault = Fault.EXCEPTION
    if fault in SPREADING:
        line = _origin(attempt, call) or line
    elif fault in (Fault.TIMEOUT, Fault.MEMORY):  # a sound function only happened to be running
        chain = [frame for frame in chain if not _is_sound(attempt, frame.function)] or chain
        line = chain[-1].line if chain else line
    elif fault in _RAISED and _UNDECIDED not in detail:
        # A step that passes its tests was called with the wrong things.
        line = next(
            (f.line for f in reversed(call.chain) if not _is_sound(attempt, f.function)), line
        )

    # What happens inside sound functions matters only at the end.
    own = [frame for frame in chain[:-1] if not _is_sound(attempt, frame.function)]
    chain = [*own, *chain[-1:]][-MOST_CALLS_SHOWN:]

    verdict = cut_short(step, fault, line, detail)
    notes = [errors.explained(detail) if fault in (*_RAISED, Fault.SYNTAX) else None]
    if fault is Fault.SYNTAX:
        notes = [notes[0] or errors.OTHER_SYNTAX]
    if call.at_import and fault not in _UNREADABLE:
        notes.append(AT_IMPORT)
    elif call.fault not in OF_THE_CODE and not call.at_import and expects_a_refusal(trial):
        notes.append(BREAKS.format(law=trial.law))
    elif fault is Fault.REFUSED and errors.is_deliberate(chain, detail):
        notes.append(NOT_TO_REFUSE)
    message = joined([verdict.message, *filter(None, notes)], "\n")
    verdict = replace(verdict, message=message, chain=chain, at_import=call.at_import)
    if call.at_import and line and fault is not Fault.ENCODING:
        verdict = replace(verdict, suspects=[attempt.listing.suspect(line)])
    if call.at_import or call.fault in OF_THE_CODE:
        return replace(verdict, output="" if trial.private else call.output)
    return _showing(attempt, trial, call, verdict)


def _is_sound(attempt: Attempt, function: str) -> bool:
    """Whether this function is known to be right: it was given, or a step that passes uses it."""
    return function in attempt.listing.definitions.keys() - attempt.own_definitions


def _origin(attempt: Attempt, call: Call) -> int | None:
    return line_number(attempt.traced(call).get("origin"))


def _explain_result(attempt: Attempt, candidates: list[Trial]) -> StepResult:
    """The call gave an exact result, which a test turned down."""
    step, trial, call = attempt.step, candidates[0], candidates[0].calls[-1]
    annotation = attempt.kata.returns(step)
    if disguised := next(filter(was_a_float, leaves(call.value)), None):
        verdict = cut_short(step, Fault.FLOAT_INSIDE, _origin(attempt, call), written(disguised))
        return _showing(attempt, trial, call, verdict)

    if not call.args:
        return _by_hand(attempt, trial)
    trial, expected = _with_an_expected_value(attempt, candidates) or (trial, None)
    if expected is None:
        message = another_kind(annotation, call.value) or _broken_law(trial)
        return _showing(attempt, trial, call, StepResult(step.name, "wrong", message))
    message = another_kind(annotation, expected.call.value) or NOT_EXPECTED
    if message is NOT_EXPECTED and _is_the_only_rule_broken(attempt, trial):
        message = ONLY_RULE.format(law=trial.law)
    verdict = _showing(attempt, trial, expected.call, StepResult(step.name, "wrong", message))
    return _compared(attempt, verdict, expected)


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
        verdict = _showing(attempt, trial, call, StepResult(step.name, "wrong", message))
        return replace(verdict, returned=returned)
    other_kind = another_kind(attempt.kata.returns(step), call.value)
    message = other_kind or (NOT_EXPECTED if found else _broken_law(trial))
    return _showing(attempt, trial, call, StepResult(step.name, "wrong", message))


def _with_prints_checked(attempt: Attempt, verdict: StepResult) -> StepResult:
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


def _showing(attempt: Attempt, trial: Trial, call: Call, verdict: StepResult) -> StepResult:
    names = dict(enumerate(attempt.kata.parameters(attempt.step)))
    return replace(
        verdict,
        line=verdict.line or call.line,
        arguments=call.args,
        inputs=[row for n, a in enumerate(call.arguments()) for row in rows(names.get(n, "?"), a)],
        returned=[] if call.value is None else rows("", differences.readable(call.value)),
        output=call.output,
        other_kind=bool(another_kind(attempt.kata.returns(attempt.step), call.value)),
        law=trial.law,
        private=trial.private,
    )
