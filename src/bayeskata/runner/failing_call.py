"""The failing call, as every verdict shows it."""

from dataclasses import replace

from bayeskata.language import Text
from bayeskata.runner import differences
from bayeskata.runner.attempt import Attempt
from bayeskata.runner.gate import Call, Trial, line_number
from bayeskata.runner.kinds import another_kind
from bayeskata.runner.results import StepResult
from bayeskata.runner.values import rows

BREAKS = Text("Your result breaks this rule: {law}", "Votre résultat enfreint cette règle : {law}")


def showing(attempt: Attempt, trial: Trial, call: Call, verdict: StepResult) -> StepResult:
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


def origin(attempt: Attempt, call: Call) -> int | None:
    return line_number(attempt.traced(call).get("origin"))
