"""Which of a kata's known mistakes gives a student's results, if just one does."""

from collections.abc import Callable, Iterable
from typing import Any

from sympy import Expr, Rational

from bayeskata.course import Mistake, Step
from bayeskata.language import Text
from bayeskata.runner.gate import Call, Trial
from bayeskata.runner.values import inexact, leaves, same, written

# Of inputs that fit a screen, the first is shown: it is the lesson's, which the student knows.
SMALL_INPUT = 400
FEW_RESULTS, SMALL_DENOMINATOR = 3, 12  # 3/4 can come of many a computation


def recognise(
    step: Step, trials: list[Trial], mistakes: Iterable[Mistake], more: Callable[[], list[Call]]
) -> tuple[Mistake, Call] | None:
    """The mistake, and a call to show. `more` makes further calls, on new random cases."""
    answerable = [trial for trial in trials if not trial.wanted_a_refusal]
    calls = {str(call.args): call for trial in answerable for call in trial.calls}
    wrong = [t.calls[-1] for t in answerable if t.error and t.calls and not t.calls[-1].fault]
    found = []
    for mistake in mistakes if wrong else ():
        if mistake.step == step.name:
            shared = _shared_results(mistake, step, calls.values()) or set()
            witnesses = (call for call in wrong if str(call.args) in shared)
            witness = min(witnesses, key=lambda c: max(SMALL_INPUT, len(str(c.args))), default=None)
            if witness and 2 * len(shared) > len(calls):
                found.append((mistake, witness))
    if found and not _are_telling([call.value for call in calls.values() if not call.fault]):
        others = more()
        found = [pair for pair in found if _shared_results(pair[0], step, others) is not None]
    return found[0] if len(found) == 1 else None


def _are_telling(values: list[Any]) -> bool:
    """Names, counts and truths agree by chance; many different fractions do not."""
    numbers = (leaf for value in values for leaf in leaves(value) if isinstance(leaf, Expr | float))
    fractions = {n for n in numbers if not isinstance(n, Rational) or n.q > SMALL_DENOMINATOR}
    return len(fractions) > FEW_RESULTS


def _shared_results(mistake: Mistake, step: Step, calls: Iterable[Call]) -> set[str] | None:
    """The inputs on which both give a result, or None if they differ on any."""
    shared = set()
    for call in calls:
        if call.fault:
            continue
        try:
            value = mistake(*call.arguments())
        except Exception:  # a wrong computation need not cope with the edge cases
            continue
        if same(value, call.value):
            shared.add(str(call.args))
        elif not inexact(value, step.allow):
            return None
    return shared


def with_total(message: Text, value: Any) -> Text:
    if "{total}" not in message.en + message.fr:
        return message
    total = written(sum(leaves(value)))
    return Text(message.en.replace("{total}", total), message.fr.replace("{total}", total))
