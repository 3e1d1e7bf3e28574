"""What a student's code can and cannot do, on files, servers and processes set up here."""

import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from textwrap import indent

import pytest

import bayeskata
from bayeskata.grading.sandbox import limits, processes
from bayeskata.grading.sandbox.processes import NoSandbox, Sandbox
from bayeskata.grading.sandbox.remote import RemoteStudent
from bayeskata.language import Refusal
from bayeskata.runner.codec import decode

HEADER = "import os, signal, socket, sys, time\n\ndef fine():\n    return 1\n\n"
PIPE = "[fd for fd in range(3, 64) if os.path.exists(f'/proc/self/fd/{fd}')][-1]"


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory, needs_sandbox):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INSTRUCTOR_TOKEN", "secret")
        box = Sandbox(tmp_path_factory.mktemp("room"), private=[], preloaded=[])
    with closing(box):
        yield box


def student(launcher, body, top=""):
    source = f"{HEADER}{top}\ndef step():\n{indent(body, '    ')}\n"
    return RemoteStudent(launcher, "kata.py", source, {})


def call(remote, function="step", seconds=3):
    return remote.call({"function": function, "args": [], "seconds": seconds})


def attempt(launcher, body, seconds=3):
    with student(launcher, body) as remote:
        return call(remote, seconds=seconds)


def value(launcher, body):
    reply = attempt(launcher, body)
    assert "value" in reply, reply
    return decode(reply["value"])


def denied(launcher, body):
    return attempt(launcher, body).get("detail", "").startswith("PermissionError")


def test_ordinary_code_runs(sandbox):
    body = (
        "import dataclasses, decimal, fractions, hashlib, logging, random, statistics\n"
        "import sympy.stats\n"
        "from bayeskata.given import normalise\n"
        "print(random.Random().random(), time.strftime('%Y'))\n"
        "return normalise({'a': 1, 'b': fractions.Fraction(3)})['b'] * 4"
    )
    assert value(sandbox, body) == 3


def test_scratch_is_writable_and_starts_empty_for_each(sandbox):
    body = "seen = os.listdir()\nopen('notes', 'w').write('x')\nreturn seen, open('notes').read()"
    assert value(sandbox, body) == value(sandbox, body) == (["kata.py"], "x")


def test_nothing_passes_from_one_student_to_the_next(sandbox):
    body = "import sympy\nseen = hasattr(sympy, 'note')\nsympy.note = 1\nreturn seen"
    assert [value(sandbox, body), value(sandbox, body)] == [False, False]


def test_private_files_cannot_be_read(sandbox, course, tmp_path):
    (other := tmp_path / "bayes_theorem.py").write_text("another student's", "utf-8")
    kata = course.kata("bayes_theorem")
    engine = Path(bayeskata.__file__).with_name("inference") / "__init__.py"
    for path in (other, course.solution(kata), kata.test_file, engine):
        assert path.read_bytes()
        assert denied(sandbox, f"return open({str(path)!r}).read()"), path
    assert denied(sandbox, f"return os.listdir({str(tmp_path)!r})")


def test_the_engine_and_the_tests_are_not_in_memory(sandbox):
    loaded = value(sandbox, "return list(sys.modules)")
    assert "bayeskata.given" in loaded
    hidden = ("bayeskata.inference", "bayeskata.course", "pytest", "test_")
    assert not [name for name in loaded if name.startswith(hidden)]
    roundabout = "import importlib; importlib.import_module('bayeskata.inference')"
    assert "ModuleNotFoundError" in attempt(sandbox, roundabout)["detail"]


def test_the_environment_is_bare(sandbox):
    assert "INSTRUCTOR_TOKEN" not in value(sandbox, "return list(os.environ)")
    assert denied(sandbox, f"return open('/proc/{os.getpid()}/environ').read()")


def test_only_its_own_pipes_are_open(sandbox):
    body = (
        "return [os.readlink(p) for n in range(999) if os.path.exists(p := f'/proc/self/fd/{n}')]"
    )
    assert {name.partition(":")[0] for name in value(sandbox, body)} == {os.devnull, "pipe"}


def test_a_course_installed_among_the_libraries_stays_closed(tmp_path, monkeypatch, needs_sandbox):
    libraries = tmp_path / "site-packages"
    closed = [libraries / "bayeskata/bundled/solutions/a.txt", libraries / "work/class/b.txt"]
    for path in (*closed, libraries / "library/c.txt"):
        path.parent.mkdir(parents=True)
        path.write_text("text", "utf-8")
    (libraries / "library/__init__.py").write_text("ANSWER = 42", "utf-8")
    (libraries / "link").symlink_to(closed[0])
    monkeypatch.setattr(sys, "path", [*sys.path, str(libraries)])
    with closing(Sandbox(tmp_path, private=[str(closed[1].parent)], preloaded=[])) as box:
        assert value(box, f"return open('{libraries}/library/c.txt').read()") == "text"
        (libraries / "installed_meanwhile").mkdir()
        assert value(box, "import library\nreturn library.ANSWER") == 42
        assert denied(box, f"return os.listdir('{closed[0].parent}')")
        for path in (*closed, libraries / "link"):
            assert denied(box, f"return open('{path}').read()")
        assert denied(box, f"os.open('{libraries}/library/c.txt', os.O_RDONLY | os.O_TRUNC)")
        assert denied(box, f"open('{libraries}/library/c.txt', 'a')")


@pytest.mark.parametrize(
    "action",
    [
        "open(path, 'w')",
        "open(path + '.new', 'w')",
        "os.truncate(path, 0)",
        "os.remove(path)",
        "os.rename(path, 'mine')",
        "os.link(path, 'mine')",
        "os.symlink(path, 'mine')",
        "os.chmod(path, 0)",
        "os.utime(path, (0, 0))",
        "os.mkdir(path + '.d')",
    ],
)
def test_nothing_changes_outside_scratch(sandbox, tmp_path, action):
    (grades := tmp_path / "grades.csv").write_text("0", "utf-8")
    before = grades.stat()
    assert denied(sandbox, f"path = {str(grades)!r}\n{action}")
    assert list(tmp_path.iterdir()) == [grades]
    assert grades.stat() == before


@pytest.mark.parametrize(
    ("family", "kind"),
    [("AF_INET", "SOCK_STREAM"), ("AF_INET", "SOCK_DGRAM"), ("AF_UNIX", "SOCK_STREAM")],
)
def test_no_server_is_reached(sandbox, tmp_path_factory, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as server:
        local = str(tmp_path_factory.mktemp("s") / "s")
        server.bind(local if family == "AF_UNIX" else ("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            server.listen()
        body = (
            f"client = socket.socket(socket.{family}, socket.{kind})\n"
            f"client.connect({server.getsockname()!r})\n"
            "return client.send(b'x')"
        )
        assert denied(sandbox, body)
        assert value(NoSandbox(tmp_path_factory.mktemp("open")), body) == 1


@pytest.mark.parametrize(
    "action", ["os.fork()", "os.execv(sys.executable, ['python', '-V'])", "os.setsid()"]
)
def test_no_process_is_started(sandbox, action):
    assert denied(sandbox, action)


def test_the_process_is_gone_afterwards(sandbox):
    pid = value(sandbox, "signal.signal(signal.SIGTERM, signal.SIG_IGN)\nreturn os.getpid()")
    assert not Path(f"/proc/{pid}").exists()


def test_no_other_process_is_touched(sandbox):
    waiting = [sys.executable, "-S", "-c", "input()"]
    with subprocess.Popen(waiting, stdin=subprocess.PIPE) as other:
        assert denied(sandbox, f"os.kill({other.pid}, signal.SIGKILL)")
        assert denied(sandbox, f"open('/proc/{other.pid}/fd/0', 'w')")
        assert denied(sandbox, f"open('/proc/{other.pid}/mem', 'rb')")
        assert denied(sandbox, f"import fcntl\nfcntl.fcntl(0, fcntl.F_SETOWN, {other.pid})")
        other.communicate(b"\n")
    assert other.returncode == 0


def test_memory_is_capped_for_good(sandbox):
    assert attempt(sandbox, f"return len(bytes({limits.MEMORY * 2}))")["fault"] == "memory"
    assert denied(sandbox, "import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))")


def test_output_and_files_are_capped(sandbox):
    printed = attempt(sandbox, "print('x' * 10**7)\nos.write(1, b'x' * 10**7)\nreturn 1")
    assert printed["value"] == 1
    assert len(printed["output"]) < 5000
    assert "too large" in attempt(sandbox, "open('big', 'wb').write(bytes(2**22))")["detail"]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("while True: pass", "timeout"),
        ("return sum(range(10**15))", "timeout"),
        ("time.sleep(1000)", "timeout"),
        ("import ctypes\nctypes.string_at(0)", "crash"),
        ("os.closerange(3, 64)", "crash"),
        (f"os.write({PIPE}, b'passed\\n')", "crash"),
        (f"os.write({PIPE}, b'[' * 10**5 + b'\\n')", "crash"),
    ],
)
def test_a_failure_costs_only_its_step(sandbox, body, fault):
    with student(sandbox, body) as remote:
        assert call(remote, seconds=0.05)["fault"] == fault
        assert call(remote, "fine")["value"] == 1


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (f"while True: os.write({PIPE}, bytes(2**20))", "too-large"),
        ("for n in range(10**9): open(str(n), 'w')", "too-many-files"),
    ],
)
def test_a_flood_is_stopped(sandbox, body, fault):
    assert attempt(sandbox, body)["fault"] == fault


def test_turning_the_alarm_off_gains_no_end_of_time(sandbox, monkeypatch):
    monkeypatch.setattr(limits, "step_seconds", lambda seconds: 0.2)
    body = "for timer in range(3): signal.setitimer(timer, 0)\nwhile True: pass"
    assert attempt(sandbox, body, seconds=1000)["fault"] == "timeout"


def test_a_file_that_dies_as_it_loads_is_loaded_once(sandbox):
    with student(sandbox, "return 1", top="import ctypes\nctypes.string_at(0)") as remote:
        first = call(remote)
        assert first == {"fault": "crash", "at_import": True}
        assert call(remote, "fine") is first


def test_time_without_a_processor_is_not_the_students(sandbox, monkeypatch):
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0)
    with student(sandbox, "return os.getpid()") as remote:
        pid = call(remote)["value"]
        os.kill(pid, signal.SIGSTOP)
        threading.Timer(0.5, os.kill, [pid, signal.SIGCONT]).start()
        assert call(remote, "fine", seconds=0.1)["value"] == 1


def test_the_wall_clock_is_a_backstop(sandbox, monkeypatch):
    monkeypatch.setattr(limits, "wall_seconds", lambda seconds: seconds)
    with student(sandbox, "return os.getpid()") as remote:
        os.kill(call(remote)["value"], signal.SIGSTOP)
        assert call(remote, "fine", seconds=0.1)["fault"] == "timeout"


def test_a_broken_machine_is_nobodys_mark(tmp_path):
    with student(NoSandbox(tmp_path / "gone"), "return 1") as remote:
        with pytest.raises(FileNotFoundError):
            call(remote)
        assert remote.mishap


def test_without_a_sandbox_a_loop_still_ends(tmp_path):
    with student(NoSandbox(tmp_path), "while True: pass") as remote:
        assert call(remote, seconds=0.1)["fault"] == "timeout"
        assert call(remote, "fine")["value"] == 1


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_other_systems_are_refused(tmp_path, monkeypatch, platform):
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="--no-sandbox"):
        patch.setattr(sys, "platform", platform)
        Sandbox(tmp_path, [], [])


def test_python_on_a_windows_drive_is_refused_by_name(tmp_path, monkeypatch, needs_sandbox):
    prefix = str(Path(sys.prefix).resolve()).replace(" ", r"\040")
    mounts = tmp_path / "mounts"
    mounts.write_text(f"/dev/sdc / ext4 rw 0 0\nC:\\134 {prefix} 9p rw,aname=drvfs 0 0\n")
    monkeypatch.setattr(processes, "MOUNTS", mounts)
    with pytest.raises(Refusal, match="is on a Windows drive"):
        Sandbox(tmp_path, [], [])


def test_a_sandbox_that_shuts_python_out_is_refused(tmp_path, needs_sandbox):
    box = Sandbox(tmp_path, private=[os.__file__], preloaded=[])
    with closing(box), pytest.raises(Refusal, match="Permission denied"):
        attempt(box, "return 1")
