"""The verdict on a call that gave no exact result: what stopped it, and where."""

from dataclasses import replace

from bayeskata.language import Text, joined
from bayeskata.runner import errors
from bayeskata.runner.attempt import OF_THE_CODE, RAISED, SPREADING, Attempt
from bayeskata.runner.expected import expects_a_refusal
from bayeskata.runner.failing_call import BREAKS, origin, showing
from bayeskata.runner.faults import cut_short
from bayeskata.runner.gate import Trial
from bayeskata.runner.results import Fault, Frame, StepResult

MOST_CALLS_SHOWN = 4

NOT_TO_REFUSE = Text(
    "This case has an answer. What leads your code to refuse it?",
    "Ce cas a une réponse. Qu’est-ce qui amène votre code à le refuser ?",
)
AT_IMPORT = Text(
    "This happens as your file loads, so no step can run.",
    "Cela se produit au chargement de votre fichier : aucune étape ne peut s’exécuter.",
)

_UNDECIDED = "truth value of Relational"  # `<` on a Symbol, which the statement itself hands in
_UNREADABLE = (Fault.SYNTAX, Fault.ENCODING, Fault.NO_FILE)


def explain_fault(attempt: Attempt, trial: Trial) -> StepResult:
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
        line = origin(attempt, call) or line
    elif fault in (Fault.TIMEOUT, Fault.MEMORY):  # a sound function only happened to be running
        chain = _unsound(attempt, chain) or chain
        line = chain[-1].line if chain else line
    elif fault in RAISED and _UNDECIDED not in detail:
        # A step that passes its tests was called with the wrong things.
        line = next((frame.line for frame in reversed(_unsound(attempt, call.chain))), line)

    # What happens inside sound functions matters only at the end.
    chain = [*_unsound(attempt, chain[:-1]), *chain[-1:]][-MOST_CALLS_SHOWN:]

    verdict = cut_short(step, fault, line, detail)
    notes = [errors.explained(detail) if fault in (*RAISED, Fault.SYNTAX) else None]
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
    return showing(attempt, trial, call, verdict)


def _unsound(attempt: Attempt, frames: list[Frame]) -> list[Frame]:
    """A function is known to be right if it was given, or if a step that passes uses it."""
    sound = attempt.listing.definitions.keys() - attempt.own_definitions
    return [frame for frame in frames if frame.function not in sound]
