"""The supervisor that the student's worker and the grader's examiners share."""

import subprocess
import sys
import threading

import pytest

from bayeskata.language import Refusal
from bayeskata.runner.process import Child

ECHO = """
import os, sys, time
from bayeskata.language import Refusal, Text
from bayeskata.runner.process import serve

def work(parent):
    while message := parent.receive():
        print("noise", flush=True)
        if "die" in message:
            print("alas", file=sys.stderr, flush=True)
            os._exit(3)
        if "refuse" in message:
            raise Refusal(Text("No.", "Non."))
        while "toil" in message and not parent.has_spoken:
            time.sleep(0.01)
        parent.send(message | {"pid": os.getpid()})

serve(work)
"""


@pytest.fixture
def child(tmp_path):
    (tmp_path / "echo.py").write_text(ECHO)
    child = Child("echo", env={"PYTHONPATH": str(tmp_path)})
    yield child
    child.stop()


def test_a_child_that_dies_leaves_its_last_words_and_starts_again(child):
    child.send({"die": True})
    assert (child.receive(), child.receive()) == (None, None)
    ending = child.stop()
    assert (ending.status, ending.last_words) == (3, "alas\n")
    child.send({"n": 1})
    assert child.receive()["n"] == 1
    assert child.stop(patience=60).status == 0


def test_long_work_gives_way_to_the_next_message_in_the_same_process(child):
    child.send({"toil": True})
    with pytest.raises(TimeoutError):
        child.receive(0.05)
    child.send({"n": 2})
    assert child.receive()["pid"] == child.receive()["pid"]


def test_another_thread_can_cancel(child):
    child.send({"toil": True})
    threading.Timer(0.05, child.cancel).start()
    assert child.receive() is None


def test_a_refusal_crosses_the_pipe(child):
    child.send({"refuse": True})
    with pytest.raises(Refusal, match="No"):
        child.receive()


def test_it_imports_neither_pytest_nor_sympy():
    code = "import sys, bayeskata.runner.process; print({'pytest', 'sympy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
