"""A warm child process that speaks JSON, a message per line: both ends of its pipes.

It needs no fork and no signal but the one that kills, and imports neither pytest nor sympy.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from math import inf
from queue import Empty, SimpleQueue
from tempfile import TemporaryFile
from typing import IO, Any, NoReturn

from bayeskata.language import Refusal, Text

Message = dict[str, Any]

GLANCE_SECONDS = 0.2  # on Windows, Ctrl-C does not end a wait


@dataclass(frozen=True)
class Ending:
    status: int  # minus the signal, if one ended it
    last_words: str  # all that it wrote to its standard error


class Child:
    """Runs `python -m module arguments`. Once stopped, it starts again at the next `send`."""

    def __init__(self, module: str, *arguments: str, env: Mapping[str, str] | None = None) -> None:
        self._command, self._env = python(module, *arguments), env or {}
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def start(self) -> None:
        """Let it warm up, unless it is running already. This does not wait."""
        if self.running:
            return
        self.stop()
        self._last_words = TemporaryFile()  # noqa: SIM115 (closed by `stop`)
        self._process = start_group(self._command, self._env, stderr=self._last_words)
        assert self._process.stdout
        self._inbox = _Inbox(self._process.stdout)

    def send(self, message: Message) -> None:
        self.start()
        assert self._process and self._process.stdin
        with suppress(OSError):  # `receive` will find that it is gone
            _write(self._process.stdin, message)

    def receive(self, seconds: float = inf) -> Message | None:
        """Its next message, or None if it has ended. A refusal of its own is raised here.

        After `seconds` of silence this raises TimeoutError, and leaves the child at work.
        """
        message = self._inbox.take(seconds) if self._process else None
        if message and "refusal" in message:
            raise Refusal(Text(**message["refusal"]))
        return message

    def cancel(self) -> None:
        """Kill it, from any thread: whoever waits in `receive` gets None."""
        if process := self._process:
            kill_group(process.pid)

    def stop(self, patience: float = 0) -> Ending:
        """End it and all that it started. It has `patience` seconds to leave by itself."""
        process, self._process = self._process, None
        if not process:
            return Ending(0, "")
        assert process.stdin
        if not patience:
            kill_group(process.pid)  # first: closing a full pipe would wait for its reader
        with suppress(OSError):
            process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            process.wait(patience)
        kill_group(process.pid)
        status = process.wait()
        with self._last_words as words:
            words.seek(0)
            return Ending(status, words.read().decode(errors="replace").replace("\r", ""))


class Parent:
    """The child's end. The pipes move out of the way of whatever its code reads or prints."""

    def __init__(self) -> None:
        self._inbox = _Inbox(os.fdopen(os.dup(0), "rb"))
        self._outbox = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)

    def send(self, message: Message) -> None:
        _write(self._outbox, message)

    def receive(self) -> Message | None:
        """The next message, or None once the parent has stopped this process or is gone."""
        return self._inbox.take(inf)

    @property
    def has_spoken(self) -> bool:
        """Whether `receive` would answer at once: long work can give way, and stay warm."""
        return self._inbox.has_news


def serve(work: Callable[[Parent], object]) -> NoReturn:
    """The whole life of a child: what its module runs as `__main__`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends this one
    parent = Parent()
    with suppress(BrokenPipeError):  # the parent was killed
        try:
            work(parent)
        except Refusal as refusal:
            parent.send({"refusal": asdict(refusal.text)})
    os._exit(0)  # taking sympy apart would only keep the parent waiting


def python(module: str, *arguments: str) -> list[str]:
    # -P: a student's random.py in the current folder must not stand in for Python's.
    return [sys.executable, "-P", "-m", module, *arguments]


def start_group(
    command: list[str], env: Mapping[str, str], **options: Any
) -> "subprocess.Popen[bytes]":
    """A process at the head of its own group, with pipes to and from it, and its asserts on."""
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, **env, "PYTHONOPTIMIZE": ""},
        start_new_session=True,
        **options,
    )


def kill_group(leader: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


class _Inbox:
    """A thread reads the pipe, since Windows cannot wait on one for a limited time."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._fill, args=(pipe,), daemon=True).start()

    @property
    def has_news(self) -> bool:
        return not self._lines.empty()

    def take(self, seconds: float) -> Message | None:
        line = self._next_line(time.monotonic() + seconds)
        if line.endswith(b"\n"):
            return dict(json.loads(line))
        self._lines.put(b"")  # the end, for whoever asks again
        return None

    def _next_line(self, deadline: float) -> bytes:
        while True:
            left = max(0, deadline - time.monotonic())
            with suppress(Empty):
                return self._lines.get(timeout=min(left, GLANCE_SECONDS))
            if left <= GLANCE_SECONDS:
                raise TimeoutError

    def _fill(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for line in pipe:
                self._lines.put(line)
        self._lines.put(b"")


def _write(pipe: IO[bytes], message: Message) -> None:
    pipe.write(json.dumps(message).encode() + b"\n")
    pipe.flush()
