"""From the record of a step's tests to its verdict: which mistake, or else which law."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import pytest
from sympy import Expr

from bayeskata.course import Kata, Mistake, Step
from bayeskata.language import Text, joined
from bayeskata.runner import faults
from bayeskata.runner.codec import decode
from bayeskata.runner.gate import Call, Stopped, Trial
from bayeskata.runner.results import Status, StepResult
from bayeskata.runner.values import inexact, leaves, rows, same, was_a_float, written

# Of inputs that fit a screen, the first is shown: it is the lesson's, which the student knows.
SMALL_INPUT = 400

BREAKS = Text("Your result breaks this rule: {law}", "Votre résultat enfreint cette règle : {law}")
CHECKS = Text("The rule being tested: {law}", "La règle testée : {law}")
LACKS_KEY = Text("Your result has no key {key}.", "Votre résultat n’a pas la clé {key}.")
OTHER_SHAPE = Text(
    "Your result does not have the shape that the statement asks for.",
    "Votre résultat n’a pas la forme que demande l’énoncé.",
)
OTHER_KIND = Text(
    "Your result is {found}, and the statement asks for {due}: `{annotation}`.",
    "Votre résultat est {found}, et l’énoncé demande {due} : `{annotation}`.",
)
_KINDS = {
    Text("a number", "un nombre"): ("int", "float", "Rational", "Expr"),
    Text("True or False", "True ou False"): ("bool",),
    Text("a string", "une chaîne"): ("str",),
    Text("a dictionary", "un dictionnaire"): ("dict",),
    Text("a list", "une liste"): ("list",),
    Text("a tuple", "un tuple"): ("tuple",),
    Text("a set", "un ensemble"): ("set", "frozenset"),
    Text("a DataFrame", "un DataFrame"): ("DataFrame",),
    Text("a Series", "une Series"): ("Series",),
}
_COLLECTIONS = {"list", "tuple", "set", "frozenset"}  # tests often take one for another
AT_IMPORT = Text(
    "This happens as your file loads, outside the tests' calls.",
    "Cela se produit au chargement de votre fichier, en dehors des appels des tests.",
)
BROKEN_TEST = Text(
    "The tests of this step cannot run ({cause}). Was {file} changed?",
    "Les tests de cette étape ne peuvent pas s’exécuter ({cause}). {file} a-t-il été modifié ?",
)
NO_TEST = Text("none was found", "aucun n’a été trouvé")

# These depend on the input, so it helps to know what the test was after.
_OF_THE_INPUT = ("exception", "refused", "nan", "zoo", "no-return", "recursion", "timeout")
# These would be the same on any input.
_OF_THE_CODE = ("todo", "missing", "signature", "input", "exit")


def hopeless(trials: list[Trial]) -> bool:
    """Whether running the step's other tests would only repeat the last failure."""
    call = trials[-1].calls[-1] if trials and trials[-1].calls else None
    return bool(call and (call.at_import or call.fault in ("timeout", "crash", *_OF_THE_CODE)))


def broken_tests(kata: Kata, step: Step, cause: object) -> StepResult:
    return StepResult(step.name, "error", BROKEN_TEST.format(cause=cause, file=kata.test_file.name))


def diagnose(
    kata: Kata, step: Step, trials: list[Trial], mistakes: Iterable[Mistake]
) -> StepResult:
    failed = [trial for trial in trials if trial.error]
    if not failed:
        passed = any(trial.calls for trial in trials)
        return StepResult(step.name, "passed") if passed else broken_tests(kata, step, NO_TEST)
    if not any(trial.calls for trial in failed):
        return broken_tests(kata, step, repr(failed[0].error))

    failed = [trial for trial in failed if trial.calls]
    # Code that is wrong nearly everywhere fails the edge cases too, but their laws are not why.
    everywhere = 2 * len(failed) > len(trials)
    first = min(failed, key=lambda t: _urgency(t, everywhere and (t.drawn or t is trials[0])))
    call = first.calls[-1]
    if call.fault not in ("timeout", "float") and (match := _match(step, trials, failed, mistakes)):
        mistake, call = match
        verdict = _showing(kata, step, call, "wrong", _with_total(mistake.message, call.value))
        return replace(verdict, mistake=mistake.name)
    if isinstance(first.error, Stopped):
        return _explain_fault(kata, step, first)
    if disguised := next(filter(was_a_float, leaves(call.value)), None):
        status, message = faults.explain("float-inside", step.name, written(disguised), 0)
        return _showing(kata, step, call, status, message)
    message = _other_kind(kata.returns(step), call.value) or _broken_law(first)
    return _showing(kata, step, call, "wrong", message)


def _urgency(trial: Trial, ordinary: bool) -> tuple[bool, bool, bool, bool, int]:
    """A time-out, then a float, then the smallest input that has an answer."""
    call = trial.calls[-1]
    unanswerable = _wanted_a_refusal(trial) or call.fault in ("nan", "zoo")
    size = len(str(call.args))
    return call.fault != "timeout", call.fault != "float", not ordinary, unanswerable, size


def _wanted_a_refusal(trial: Trial) -> bool:
    return isinstance(trial.error, pytest.fail.Exception)


def _match(
    step: Step, trials: list[Trial], failed: list[Trial], mistakes: Iterable[Mistake]
) -> tuple[Mistake, Call] | None:
    """The known mistake that gives the student's results, if just one does, and a call to show."""
    calls = {str(c.args): c for t in trials if not _wanted_a_refusal(t) for c in t.calls}
    wrong = [t.calls[-1] for t in failed if not (_wanted_a_refusal(t) or t.calls[-1].fault)]
    found = []
    for mistake in mistakes if wrong else ():
        if mistake.step == step.name:
            shared = _shared_results(mistake, step, calls)
            witnesses = (call for call in wrong if str(call.args) in shared)
            witness = min(witnesses, key=lambda c: max(SMALL_INPUT, len(str(c.args))), default=None)
            if witness and 2 * len(shared) > len(calls):
                found.append((mistake, witness))
    return found[0] if len(found) == 1 else None


def _shared_results(mistake: Mistake, step: Step, calls: dict[str, Call]) -> set[str]:
    """The inputs on which both give a result, or none if they differ on any."""
    shared = set()
    for key, call in calls.items():
        if call.fault:
            continue
        try:
            value = mistake(*map(decode, call.args))
        except Exception:  # a wrong computation need not cope with the edge cases
            continue
        if same(value, call.value):
            shared.add(key)
        elif not inexact(value, step.allow):
            return set()
    return shared


def _with_total(message: Text, value: Any) -> Text:
    if "{total}" not in message.en + message.fr:
        return message
    total = written(sum(leaves(value)))
    return Text(message.en.replace("{total}", total), message.fr.replace("{total}", total))


def _other_kind(annotation: str, value: Any) -> Text | None:
    """A list where a dictionary is due breaks every law, and none of them is the cause."""
    given = "Expr" if isinstance(value, Expr) else type(value).__name__
    wanted = annotation.strip("'").partition("[")[0].removeprefix("pd.")
    found, due = (next((k for k in _KINDS if name in _KINDS[k]), None) for name in (given, wanted))
    if found and due and found != due and "|" not in annotation and {given, wanted} - _COLLECTIONS:
        return OTHER_KIND.format(found=found, due=due, annotation=annotation)
    return None


def _broken_law(trial: Trial) -> Text:
    if isinstance(trial.error, AssertionError) or _wanted_a_refusal(trial):
        return BREAKS.format(law=trial.law)
    shape = OTHER_SHAPE
    if isinstance(trial.error, KeyError):
        shape = LACKS_KEY.format(key=trial.error)
    return joined([shape, CHECKS.format(law=trial.law)], "\n")


def _explain_fault(kata: Kata, step: Step, trial: Trial) -> StepResult:
    call = trial.calls[-1]
    fault, detail = call.fault or "crash", call.detail
    if fault == "mutated":
        detail = {str(n): name for n, name in enumerate(kata.parameters(step))}.get(detail, detail)
    elif fault == "missing" and detail:
        if detail in (other.name for other in kata.steps):
            call = replace(call, line=None)
        else:
            fault = "renamed"
    elif fault == "not-data":
        fault = {"ellipsis": "dots", "ValueError": "returned-error"}.get(detail, fault)
    elif fault == "todo" and call.at_import:
        fault = "exception"
    status, message = faults.explain(fault, step.name, detail, step.seconds)
    if advice := next((faults.ADVICE[words] for words in faults.ADVICE if words in detail), None):
        message = joined([message, advice], "\n")
    if call.at_import and fault not in ("syntax", "encoding", "no-file"):
        message = joined([message, AT_IMPORT], "\n")
    elif fault in _OF_THE_INPUT and not call.at_import:
        message = joined([message, CHECKS.format(law=trial.law)], "\n")
    if call.at_import or call.fault in _OF_THE_CODE:
        call = replace(call, args=[])
    return _showing(kata, step, call, status, message)


def _showing(kata: Kata, step: Step, call: Call, status: Status, message: Text) -> StepResult:
    names = dict(enumerate(kata.parameters(step)))
    inputs = [row for n, a in enumerate(call.args) for row in rows(names.get(n, "?"), decode(a))]
    returned = [] if call.value is None else rows("", call.value)
    return StepResult(step.name, status, message, None, call.line, inputs, returned, call.output)
