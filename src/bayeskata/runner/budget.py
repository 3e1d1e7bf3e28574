"""How long the search for a faulty line may go on."""

import time
from collections.abc import Callable

SEARCH_SECONDS = 0.9


class OutOfTime(Exception):
    pass


class Budget:
    """In processor time by default, so that a busy machine finds the same lines."""

    def __init__(
        self,
        seconds: float = SEARCH_SECONDS,
        cancelled: Callable[[], bool] = lambda: False,
        clock: Callable[[], float] = time.process_time,
    ) -> None:
        self.seconds, self.cancelled, self._clock = seconds, cancelled, clock
        self._deadline = clock() + seconds

    def allow(self, share: float) -> None:
        """That share of the whole, from now on."""
        self._deadline = self._clock() + share * self.seconds

    def allow_at_most(self, share: float) -> None:
        self._deadline = min(self._deadline, self._clock() + share * self.seconds)

    def check(self) -> None:
        if self._clock() > self._deadline or self.cancelled():
            raise OutOfTime
