"""A warm Python that forks a confined copy of itself for each student's file.

It starts afresh, with a bare environment, and never loads a test, the engine or a submission:
a copy inherits nothing worth finding. Its standard input is a socket to `processes.Sandbox`.
"""

import gc
import json
import os
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import sympy

import bayeskata.given
from bayeskata.grading.sandbox.inside import answer_calls, cpu_alarm

if TYPE_CHECKING:
    from bayeskata.grading.sandbox.confinement import Confinement


def main(control: socket.socket, private: list[Path], preloaded: list[str]) -> None:
    try:
        confinement = _prepare(private)
    except (OSError, ImportError) as error:
        control.send(json.dumps(str(error)).encode())
        return
    _warm_up(preloaded)
    control.send(b"null")
    while True:
        name, pipes, *_ = socket.recv_fds(control, 1024, 2)
        if not name:
            return
        # A copy may not list the folders that hold the libraries: let it inherit the listings.
        PathFinder.find_spec("no_such_module")
        child = os.fork()
        if child == 0:
            _become_student(confinement, Path(os.fsdecode(name)).absolute(), *pipes)
        for pipe in pipes:
            os.close(pipe)
        try:
            control.send(b"%d" % child)
            control.recv(1)  # until the judge has finished with it, or is gone
        finally:
            os.kill(child, signal.SIGKILL)
            _, status = os.waitpid(child, 0)
        control.send(b"%d" % os.waitstatus_to_exitcode(status))


def _prepare(private: list[Path]) -> "Confinement":
    from bayeskata.grading.sandbox.confinement import Confinement

    libraries = [str(Path(os.__file__).parent), str(Path(sympy.__file__).parents[1])]
    libraries += [path for path in sys.path if path.endswith(("lib-dynload", "-packages"))]
    package = Path(bayeskata.__file__).parent
    confinement = Confinement(map(Path, libraries), [package, *private], scratch=Path.cwd())
    # What cannot be read should be reported as missing, as it would be anywhere else.
    sys.path = [path for path in sys.path if path in libraries]
    for name, module in sys.modules.items():
        if name.partition(".")[0] == "bayeskata" and hasattr(module, "__path__"):
            module.__path__ = []
    _try_out(confinement)
    return confinement


def _try_out(confinement: "Confinement") -> None:
    """A sandbox that cannot be entered, or that shuts Python out, must cost nobody a mark."""
    if (child := os.fork()) == 0:
        try:
            confinement.enter()
            for module in (os, sympy):
                Path(str(module.__file__)).read_bytes()
            list(Path().iterdir())
        except OSError as error:
            os._exit(error.errno or 1)
        os._exit(0)
    if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
        raise OSError(status, os.strerror(status))


def _warm_up(preloaded: list[str]) -> None:
    """sympy loads much of itself on first use: let that happen once, not in every copy."""
    for name in ("collections", "fractions", "itertools", "statistics", *preloaded):
        import_module(name)
    x = sympy.Symbol("x")
    sympy.solve(x / (2 * x + 1) - sympy.Rational(1, 3), x)
    sympy.simplify(sympy.exp(-(x**2) / 2) / sympy.sqrt(2 * sympy.pi) + sympy.log(x))
    gc.freeze()  # a sweep would make each copy duplicate every page


def _become_student(confinement: "Confinement", file: Path, *pipes: int) -> NoReturn:
    try:
        confinement.enter()
        answer_calls(file, cpu_alarm, *pipes)
    finally:
        os._exit(1)


if __name__ == "__main__":
    orders = json.loads(sys.argv[1])
    with suppress(ConnectionError):  # the examiner is gone
        main(socket.socket(fileno=0), list(map(Path, orders["private"])), orders["preloaded"])
    os._exit(0)
