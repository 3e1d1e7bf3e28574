"""How much memory one call of a student's code may take."""

import sys
import time
from contextlib import suppress

import psutil

MOST_BYTES = 512 * 2**20
FRESH_SECONDS = 0.02

if sys.platform != "win32":
    import resource


class Allowance:
    """Counted from what the process holds when the call starts."""

    def __init__(self) -> None:
        self._process = psutil.Process()
        self._held, self._stale_at = self._process.memory_info(), 0.0
        self._usual_limits: tuple[int, int] | None = None

    def open(self, enforced: bool) -> None:
        """If `enforced`, the system refuses even a single huge request, where it can do that."""
        self.close()
        # Asking takes longer than most calls, so a recent answer will do.
        if not enforced or time.monotonic() > self._stale_at:
            self._held = self._process.memory_info()
            self._stale_at = time.monotonic() + FRESH_SECONDS if enforced else 0
        if enforced and sys.platform != "win32":
            usual = resource.getrlimit(resource.RLIMIT_AS)
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_AS, (self._held.vms + MOST_BYTES, usual[1]))
                self._usual_limits = usual

    def close(self) -> None:
        if self._usual_limits and sys.platform != "win32":
            resource.setrlimit(resource.RLIMIT_AS, self._usual_limits)
        self._usual_limits = None

    @property
    def exceeded(self) -> bool:
        return self._process.memory_info().rss - self._held.rss > MOST_BYTES
