"""Stopping code that takes too long or too much memory, from inside its own process."""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

# An alarm arranges for `ring` to handle a signal in so many seconds; 0 calls it off.
Alarm = Callable[[float], None]
Handler = Callable[[int, FrameType | None], None]
Ticker = Callable[[Handler | None], None]  # has a signal handled at every tick; None calls it off

RING_AGAIN_SECONDS = 0.1  # for code that manages to swallow a TimeUp
TICK_SECONDS = 0.02
IMPORT_SECONDS = 120


class TimeUp(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class MemoryUp(BaseException):
    """The same, for memory."""


def limited(action: Callable[[], Any], seconds: float, alarm: Alarm) -> Any:
    """Run `action`, or raise TimeUp."""
    tracer = sys.gettrace()
    try:
        alarm(seconds)
        return _interruptible(action)
    finally:
        alarm(0)
        if sys.gettrace() is not tracer:
            sys.settrace(tracer)


def _interruptible(action: Callable[[], Any]) -> Any:
    return action()


def ring(_signal: int, frame: FrameType | None) -> None:
    _interrupt(frame, TimeUp)


def _interrupt(frame: FrameType | None, cause: type[BaseException]) -> None:
    running = _running(frame)
    if running is None:  # the action ended just in time
        return

    # A bare `except:` swallows the first one, so the line after it raises another.
    def again(_frame: FrameType, event: str, _arg: object) -> Any:
        if event == "line":
            raise cause
        return again

    for frame in running:
        frame.f_trace = again
    sys.settrace(lambda *_: None)
    raise cause


def _running(frame: FrameType | None) -> list[FrameType] | None:
    frames = []
    while frame and frame.f_code is not _interruptible.__code__:
        frames.append(frame)
        frame = frame.f_back
    return frames if frame else None


class Watch:
    """An alarm that looks in many times a second, at the clock and at the memory.

    `backstop` is a second alarm, which is wound for as long as this one.
    """

    def __init__(self, ticker: Ticker, backstop: Alarm = lambda _: None) -> None:
        from bayeskata.runner.memory import Allowance  # a browser has no psutil

        self._ticker, self._backstop, self._memory = ticker, backstop, Allowance()
        self._seconds = self._deadline = self._last_chance = 0.0

    def __call__(self, seconds: float) -> None:
        if seconds:
            self._seconds, self._deadline = seconds, time.monotonic() + seconds
            self._last_chance = self._deadline + IMPORT_SECONDS
            # numpy, as it loads, sets aside far more memory than it uses.
            self._memory.open(enforced=seconds != IMPORT_SECONDS)
        else:
            self._memory.close()
        self._backstop(seconds)
        self._ticker(self._look if seconds else None)

    def _look(self, _signal: int, frame: FrameType | None) -> None:
        now = time.monotonic()
        loading = any(
            f.f_code.co_filename.startswith("<frozen importlib") for f in _running(frame) or ()
        )
        if loading and now < self._last_chance:  # sympy loads its parts late, and disks are slow
            self._deadline = now + self._seconds
            self._backstop(self._seconds)
        if self._memory.exceeded:
            _interrupt(frame, MemoryUp)
        elif now > self._deadline:
            _interrupt(frame, TimeUp)


def signal_ticker(handler: Handler | None) -> None:
    if handler:
        signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS if handler else 0, TICK_SECONDS)


class ThreadTicker:
    """For Windows, which has no interval timer."""

    def __init__(self) -> None:
        self._called_off = threading.Event()

    def __call__(self, handler: Handler | None) -> None:
        self._called_off.set()
        if handler:
            self._called_off = threading.Event()
            signal.signal(signal.SIGABRT, handler)
            threading.Thread(target=self._tick, args=(self._called_off,)).start()

    @staticmethod
    def _tick(called_off: threading.Event) -> None:
        while not called_off.wait(TICK_SECONDS):
            _thread.interrupt_main(signal.SIGABRT)


def wall_alarm(backstop: Alarm = lambda _: None) -> Alarm:
    return Watch(signal_ticker if hasattr(signal, "setitimer") else ThreadTicker(), backstop)
