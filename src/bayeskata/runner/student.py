"""The student's side of the gate: run their function, and turn whatever happens into JSON.

request  {"function": name, "args": [encoded, ...], "seconds": limit}
reply    {"value": encoded} or {"fault": kind, "detail": text, "chain": [...]}, "line", "output"

To find a faulty line, a request may also hold:
"read"   run nothing, and reply {"source": text, "harmless": bool}
"trace"  the most lines to run; the reply has "ran", "origin" and "sorts"
"patch"  definitions that stand in for the student's own, for this call alone, with "passes":
         the most calls and passes of loops that they may make; the reply has their "count"
"""

import ast
import builtins
import inspect
import io
import linecache
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Protocol

from bayeskata.runner.alarm import IMPORT_SECONDS, Alarm, MemoryUp, TimeUp, limited, wall_alarm
from bayeskata.runner.codec import Json, NotData, decode, encode
from bayeskata.runner.inspection import Trace, chain, functions_and_imports, harmless
from bayeskata.runner.patch import Patch
from bayeskata.runner.results import Fault
from bayeskata.runner.values import inexact, leaves, was_a_float

Reply = dict[str, Json]

LONGEST_OUTPUT = 2000

_FAULTS = {
    TimeUp: Fault.TIMEOUT,
    MemoryUp: Fault.MEMORY,
    MemoryError: Fault.MEMORY,
    NotImplementedError: Fault.TODO,
    SystemExit: Fault.EXIT,
    RecursionError: Fault.RECURSION,
    ValueError: Fault.REFUSED,
}
_NOT_DATA = {"ellipsis": Fault.DOTS, "ValueError": Fault.RETURNED_ERROR}


class Student(Protocol):
    def call(self, request: dict[str, Json], /) -> Reply: ...


class Halt(BaseException):
    """Ends the student's code, whatever it catches."""

    def __init__(self, fault: Fault, detail: str = "", line: int | None = None) -> None:
        self.fault, self.detail, self.line = fault, detail, line


class _Output(io.StringIO):
    """Keeps the start of what is printed, so that endless printing fills no memory."""

    def write(self, text: str) -> int:
        room = LONGEST_OUTPUT - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + "…")
        return len(text)

    def close(self) -> None:
        """It is read after the student's code is done with it."""


class FunctionStudent:
    """Functions that already exist in this process, as in a notebook."""

    def __init__(self, functions: dict[str, Any], alarm: Alarm | None = None) -> None:
        self._functions = functions
        self._alarm = alarm or wall_alarm()

    def call(self, request: dict[str, Json], /) -> Reply:
        function = self._functions[request["function"]]
        code = getattr(inspect.unwrap(function), "__code__", None)
        file = code.co_filename if code else ""
        if request.get("read"):
            return self._read(function, file)
        sent, seconds = request["args"], request["seconds"]
        args = [decode(arg) for arg in sent]
        if "patch" in request:
            patch = Patch(function, request["patch"], request["passes"])
            reply = self._run(lambda: patch.run(partial(_apply, args, sent)), seconds, None)
            return reply | {"count": patch.count}
        action = partial(_apply, args, sent, function)
        if "trace" in request:
            trace = Trace(file, request["trace"], partial(_spoilt, args, sent))
            reply = self._run(lambda: trace.run(action), seconds, file)
            reply |= {"ran": sorted(trace.lines), "origin": trace.origin, "sorts": trace.sorts}
        else:
            reply = self._run(action, seconds, file)
        return reply | {"line": reply.get("line") or (code.co_firstlineno if code else None)}

    def _text(self, file: str) -> str:
        linecache.checkcache(file)
        return "".join(linecache.getlines(file))

    def _read(self, function: Any, file: str) -> Reply:
        source = self._text(file)
        names, imports = functions_and_imports(source)  # an edit may call any function of the file
        scope = getattr(inspect.unwrap(function), "__globals__", {})
        functions = [function, *(scope[name] for name in names if name in scope)]
        return {"source": source, "harmless": harmless(functions, imports)}

    def _run(self, action: Callable[[], Json], seconds: float, file: str | None) -> Reply:
        """With no `file`, a fault comes with no detail."""
        output = _Output()
        try:
            with _no_terminal(output):
                reply = {"value": limited(action, seconds, self._alarm)}
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            reply = {"fault": _kind(error)}
            if file is not None:
                reply |= _circumstances(error, file, self._text(file))
        return reply | {"output": output.getvalue()}


class LocalStudent(FunctionStudent):
    """A student's file, run once, when the first call comes. `source` stands in for its bytes."""

    def __init__(self, path: Path, alarm: Alarm | None = None, source: bytes | None = None) -> None:
        self._module = ModuleType(f"student_{path.stem}")
        super().__init__(vars(self._module), alarm)
        self._path, self._content, self._source = path, source, ""
        self._loaded: Reply | None = None
        self._imported: set[str] = set()
        self._seconds = 0.0

    @property
    def loading(self) -> bool:
        return self._loaded is None

    def call(self, request: dict[str, Json], /) -> Reply:
        name, self._seconds = request["function"], request["seconds"]
        if self._loaded is None:
            self._loaded = self._run(self._load, self._seconds, str(self._path))
        if "fault" in self._loaded:
            return self._loaded | {"at_import": True, "source": self._source}
        reply = super().call(request) if callable(self._functions.get(name)) else self._lacks(name)
        return reply | {"output": self._loaded["output"] + reply.get("output", "")}

    def _text(self, file: str) -> str:
        return self._source if file == str(self._path) else ""

    def _load(self) -> None:
        try:
            content = self._path.read_bytes() if self._content is None else self._content
            self._source = io.StringIO(content.decode("utf-8-sig"), newline=None).read()
            tree = ast.parse(self._source, str(self._path))
            compile(tree, str(self._path), "exec", dont_inherit=True)  # `return` outside a def
        except OSError as error:
            raise Halt(Fault.NO_FILE, self._path.name) from error
        except UnicodeDecodeError as error:
            raise Halt(Fault.ENCODING, line=content.count(b"\n", 0, error.start) + 1) from error
        except SyntaxError as error:
            raise Halt(Fault.SYNTAX, error.msg, error.lineno) from error
        self._functions["__file__"] = str(self._path)
        self._functions["__builtins__"] = vars(builtins) | {"__import__": self._import}
        sys.modules[self._module.__name__] = self._module  # dataclasses look it up
        self._execute(tree)

    def _execute(self, tree: ast.Module) -> None:
        exec(compile(tree, str(self._path), "exec", dont_inherit=True), self._functions)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        load = partial(__import__, name, globals, locals, fromlist, level)
        # Grading would not find the engine: say so before the deadline.
        given = name == "bayeskata.given" or (name, fromlist) == ("bayeskata", ("given",))
        if name.partition(".")[0] == "bayeskata" and not given:
            raise Halt(Fault.ENGINE, name)
        if name in sys.modules or name in self._imported:
            return load()
        self._imported.add(name)
        self._alarm(IMPORT_SECONDS)  # loading pandas on an old laptop is not the student's time
        try:
            return load()
        finally:
            self._alarm(self._seconds)

    def _lacks(self, name: str) -> Reply:
        lines = {
            key: value.__code__.co_firstlineno
            for key, value in self._functions.items()
            if isinstance(value, FunctionType) and value.__globals__ is self._functions
        }
        near = next(iter(get_close_matches(name, lines, n=1)), "")
        fault = {"fault": Fault.MISSING, "detail": near, "line": lines.get(near)}
        return fault | {"source": self._source}


def _apply(args: list[Any], sent: list[Json], function: Callable[..., Any]) -> Json:
    try:
        result = function(*args)
    except TypeError as error:
        if error.__traceback__ and not error.__traceback__.tb_next:  # the body never started
            raise Halt(Fault.SIGNATURE, str(len(args))) from error
        raise
    value = encode(result if args else _filled_in(result))
    if (position := _changed(args, sent)) is not None:
        raise Halt(Fault.MUTATED, str(position))
    return value


def _filled_in(value: Any) -> Any:
    """A step with no argument is worked by hand, and is checked as far as it has got."""
    if not isinstance(value, dict):
        return value
    return {key: _filled_in(item) for key, item in value.items() if item is not ...}


def _changed(args: list[Any], sent: list[Json]) -> int | None:
    return next((n for n, arg in enumerate(args) if encode(arg) != sent[n]), None)


def _spoilt(args: list[Any], sent: list[Json], values: list[Any]) -> bool:
    """Whether an argument has been changed, or one of these values is no longer exact."""
    with suppress(NotData, RecursionError):
        lost = inexact(values, ("bool",)) or any(map(was_a_float, leaves(values)))
        return bool(lost) or _changed(args, sent) is not None
    return False


def _kind(error: BaseException) -> Fault:
    if isinstance(error, Halt):
        return error.fault
    if isinstance(error, OverflowError) and re.search("index-sized|ssize_t", str(error)):
        return Fault.MEMORY  # a length that no machine could hold
    if isinstance(error, NotData):
        return _NOT_DATA.get(str(error), Fault.NOT_DATA)
    return next((_FAULTS[cls] for cls in _FAULTS if isinstance(error, cls)), Fault.EXCEPTION)


def _circumstances(error: BaseException, file: str, source: str) -> Reply:
    if isinstance(error, TimeUp | MemoryUp) and type(error.__context__) is type(error):
        error = error.__context__  # the first one was raised in the loop itself
    links = chain(error, file, source)
    line = links[-1][1] if links else None
    if isinstance(error, Halt):
        detail, line = error.detail, error.line or line
    elif isinstance(error, NotData):
        detail = str(error)
    else:
        last_lines = traceback.TracebackException(type(error), error, None).format_exception_only()
        detail = "".join(last_lines).strip()[:300]
    return {"detail": detail, "line": line, "chain": links}


@contextmanager
def _no_terminal(output: _Output) -> Iterator[None]:
    """Nobody is there to type, and the process has other steps to run."""

    def stop(fault: Fault, *_: object, **__: object) -> None:
        raise Halt(fault)

    swaps: list[tuple[ModuleType, str, object]] = [
        (sys, "stdout", output),
        (sys, "stderr", output),
        (sys, "stdin", io.StringIO()),
        (sys, "breakpointhook", partial(stop, Fault.INPUT)),
        (builtins, "input", partial(stop, Fault.INPUT)),
        (os, "_exit", partial(stop, Fault.EXIT)),
    ]
    originals = [(module, name, getattr(module, name)) for module, name, _ in swaps]
    try:
        for swap in swaps:
            setattr(*swap)
        yield
    finally:
        for original in originals:
            setattr(*original)
