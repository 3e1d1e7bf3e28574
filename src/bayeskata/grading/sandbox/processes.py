"""Starting a student's process, in the sandbox or out of it, and watching it from outside."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import IO, Protocol

from bayeskata.grading.sandbox.drives import on_windows_drive
from bayeskata.language import Refusal, Text
from bayeskata.runner.process import kill_group, python, start_group

NO_SANDBOX = Text(
    "Student code cannot be sandboxed on this machine ({cause}). The sandbox needs Linux 5.13 or "
    "newer with Landlock and libseccomp, as in Ubuntu 22.04, Debian 12 or WSL 2. If you trust "
    "every submission with all your files, add --no-sandbox.",
    "Le code des étudiants ne peut pas être isolé sur cette machine ({cause}). Le bac à sable "
    "demande Linux 5.13 ou plus récent, avec Landlock et libseccomp : Ubuntu 22.04, Debian 12 ou "
    "WSL 2, par exemple. Si vous faites entièrement confiance à chaque rendu, ajoutez "
    "--no-sandbox.",
)
WINDOWS_DRIVE = Text(
    "Nobody was graded: {path} is on a Windows drive (a 9P mount), which the sandbox cannot read "
    "reliably. Keep Python, its virtual environment and TMPDIR on Linux’s own disk, for example "
    "with `python3 -m venv ~/bayeskata`. The course and the submissions may stay where they are.",
    "Personne n’a été noté : {path} est sur un disque Windows (un montage 9P), que le bac à sable "
    "ne lit pas de façon fiable. Placez Python, son environnement virtuel et TMPDIR sur le disque "
    "de Linux, par exemple avec `python3 -m venv ~/bayeskata`. Le cours et les rendus peuvent "
    "rester où ils sont.",
)
MOUNTS = Path("/proc/self/mounts")

# The same order in every set, so that a seed repeats a run; no threads, which are forbidden.
STEADY = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


@dataclass
class Process:
    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    scratch: Path
    confined: bool
    out_of_time: bool = False  # known once it has ended
    _cpu_ticks: int = 0

    def kill(self) -> None:
        if not self.confined:
            kill_group(self.pid)
            return
        with suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGKILL)  # it is not reaped yet, so the number is its own

    def activity(self) -> tuple[float, bool]:
        """Its seconds of CPU since last asked, and whether it is asleep, not waiting its turn."""
        fields = Path(f"/proc/{self.pid}/stat").read_bytes().rpartition(b")")[2].split()
        before, self._cpu_ticks = self._cpu_ticks, int(fields[11]) + int(fields[12])
        return (self._cpu_ticks - before) / os.sysconf("SC_CLK_TCK"), fields[0] == b"S"


class Launcher(Protocol):
    def launch(self, name: str, source: bytes) -> AbstractContextManager[Process]:
        """A process that runs `source`, alone in its scratch folder, until the block ends."""

    def close(self) -> None: ...


class Sandbox:
    """Forks from a `fork_server`, one at a time."""

    def __init__(self, room: Path, private: Sequence[str], preloaded: Sequence[str]) -> None:
        if sys.platform != "linux":
            raise Refusal(NO_SANDBOX.format(cause=sys.platform))
        needed = [Path(sys.prefix), Path(os.__file__).parent, room]
        if path := on_windows_drive(needed, MOUNTS.read_text("utf-8", "surrogateescape")):
            raise Refusal(WINDOWS_DRIVE.format(path=path))
        self._scratch = Path(mkdtemp(dir=room))
        self._ready = False
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        places = {"HOME": str(self._scratch), "TMPDIR": str(self._scratch)}
        paths = {"PYTHONPATH": os.pathsep.join(sys.path)}
        paths |= {name: os.environ[name] for name in os.environ.keys() & {"LD_LIBRARY_PATH"}}
        with theirs:
            self._server = subprocess.Popen(
                python(
                    f"{__package__}.fork_server",
                    json.dumps({"private": private, "preloaded": preloaded}),
                ),
                stdin=theirs.fileno(),
                cwd=self._scratch,
                env=STEADY | places | paths | {"PYTHONUTF8": "1", "PATH": os.defpath},
            )

    def close(self) -> None:
        self._control.close()
        self._server.wait()

    def _wait_until_ready(self) -> None:
        if not self._ready and (cause := json.loads(self._control.recv(4096))):
            raise Refusal(NO_SANDBOX.format(cause=cause))
        self._ready = True

    @contextmanager
    def launch(self, name: str, source: bytes) -> Iterator[Process]:
        self._wait_until_ready()
        (self._scratch / name).write_bytes(source)
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        socket.send_fds(self._control, [os.fsencode(name)], [their_requests, their_replies])
        os.close(their_requests)
        os.close(their_replies)
        pipes = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        process = Process(int(self._control.recv(64)), *pipes, self._scratch, confined=True)
        try:
            yield process
        finally:
            self._control.send(b".")
            process.out_of_time = int(self._control.recv(64)) == -signal.SIGVTALRM
            _close(process)
            for path in self._scratch.iterdir():
                path.unlink()


@dataclass
class NoSandbox:
    """A plain process with the instructor's own rights: it only keeps accidents apart."""

    room: Path

    def close(self) -> None:
        """Nothing is kept warm."""

    @contextmanager
    def launch(self, name: str, source: bytes) -> Iterator[Process]:
        scratch = Path(mkdtemp(dir=self.room))
        (scratch / name).write_bytes(source)
        child = start_group(
            python(f"{__package__}.inside", str(scratch / name)), STEADY, cwd=scratch
        )
        assert child.stdin and child.stdout
        process = Process(child.pid, child.stdin, child.stdout, scratch, confined=False)
        try:
            yield process
        finally:
            process.kill()
            child.wait()
            _close(process)
            shutil.rmtree(scratch, ignore_errors=True)


def _close(process: Process) -> None:
    process.replies.close()
    with suppress(OSError):  # a request may be left unsent
        process.requests.close()
