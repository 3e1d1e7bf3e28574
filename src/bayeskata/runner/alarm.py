"""Stopping code that runs for too long, from inside its own process."""

import _thread
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any

# An alarm arranges for `ring` to handle a signal in so many seconds; 0 calls it off.
Alarm = Callable[[float], None]

RING_AGAIN_SECONDS = 0.1  # for code that manages to swallow a TimeUp


class TimeUp(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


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
    running = []
    while frame and frame.f_code is not _interruptible.__code__:
        running.append(frame)
        frame = frame.f_back
    if frame is None:  # the action ended just in time
        return
    # A bare `except:` swallows the first TimeUp, so the line after it raises another.
    for frame in running:
        frame.f_trace = _raise_on_next_line
    sys.settrace(lambda *_: None)
    raise TimeUp


def _raise_on_next_line(_frame: FrameType, event: str, _arg: object) -> Any:
    if event == "line":
        raise TimeUp
    return _raise_on_next_line


def signal_alarm(seconds: float) -> None:
    if seconds:
        signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds, RING_AGAIN_SECONDS)


class ThreadAlarm:
    """For Windows, which has no interval timer."""

    def __init__(self) -> None:
        self._called_off = threading.Event()

    def __call__(self, seconds: float) -> None:
        self._called_off.set()
        if seconds:
            self._called_off = threading.Event()
            signal.signal(signal.SIGABRT, ring)
            threading.Thread(target=self._wait, args=(seconds, self._called_off)).start()

    @staticmethod
    def _wait(seconds: float, called_off: threading.Event) -> None:
        while not called_off.wait(seconds):
            _thread.interrupt_main(signal.SIGABRT)
            seconds = RING_AGAIN_SECONDS


def wall_alarm() -> Alarm:
    return signal_alarm if hasattr(signal, "setitimer") else ThreadAlarm()
