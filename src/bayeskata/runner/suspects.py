"""Which lines of a student's code are at fault."""

from collections.abc import Callable

from bayeskata.runner.attempt import Attempt
from bayeskata.runner.results import StepResult

SEARCH_SECONDS = 2


def locate(
    attempt: Attempt,
    verdict: StepResult,
    seconds: float = SEARCH_SECONDS,
    cancelled: Callable[[], bool] = lambda: False,
) -> StepResult:
    return verdict
