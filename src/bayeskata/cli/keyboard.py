"""Single keys, read without Enter and without blocking."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Waits up to so many seconds for a key, and returns it, or "" if none came.
Keyboard = Callable[[float], str]


def no_keyboard(seconds: float) -> str:
    time.sleep(seconds)
    return ""


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def keyboard() -> Iterator[Keyboard]:
        yield lambda seconds: msvcrt.getwch() if msvcrt.kbhit() else no_keyboard(seconds)

else:
    import select
    import termios
    import tty

    def _read_key(seconds: float) -> str:
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return ""
        return os.read(sys.stdin.fileno(), 1).decode(errors="replace") or "q"  # a closed terminal

    @contextmanager
    def keyboard() -> Iterator[Keyboard]:
        if not sys.stdin.isatty():
            yield no_keyboard
            return
        settings = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin)
            yield _read_key
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, settings)
