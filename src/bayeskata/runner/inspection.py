"""Looking into a student's code as it runs: the lines it takes, and the values it holds."""

import ast
import inspect
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from types import CodeType, FrameType, FunctionType, ModuleType, TracebackType
from typing import Any

from bayeskata.runner.alarm import TimeUp
from bayeskata.runner.codec import Json
from bayeskata.runner.sorts import note
from bayeskata.runner.values import written

MOST_FRAMES = 10
MOST_VALUES = 5
MOST_LINES_EXAMINED = 100  # of each function

_HARMLESS_MODULES = """abc bayeskata bisect builtins collections copy dataclasses decimal enum
fractions functools heapq itertools math mpmath numbers numpy operator pandas pprint queue random
re statistics string sympy typing"""
_REACHES_OUT = re.compile(
    r"open|exec|eval|compile|getattr|globals|__(import|builtins|globals|subclasses)__|preview"
    r"|plot\w*|read_\w+|save\w*|load\w*|dump|tofile|fromfile|memmap|ExcelWriter|HDFStore"
    r"|to_(?!dict|list|numpy|frame|numeric|odds|prob)\w+"
)


class Trace:
    """Follows one file's lines, and stops after `most_lines`: a limit that no load can move.

    `origin` is the first line that left values for which `spoilt` is true.
    """

    def __init__(self, file: str, most_lines: int, spoilt: Callable[[list[Any]], bool]) -> None:
        self._file, self._most_lines, self._spoilt = file, most_lines, spoilt
        self._previous: dict[FrameType, int] = {}
        self._examined = Counter[CodeType]()
        self.lines: set[int] = set()
        self._count = 0
        self.origin: int | None = None
        self.sorts: dict[str, dict[str, str]] = {}  # of each function's variables

    def run(self, action: Callable[[], Json]) -> Json:
        before = sys.gettrace()
        sys.settrace(self._enter)
        try:
            return action()
        finally:
            sys.settrace(before)

    def _enter(self, frame: FrameType, _event: str, _arg: object) -> Any:
        return self._step if frame.f_code.co_filename == self._file else None

    def _step(self, frame: FrameType, event: str, returned: object) -> Any:
        if self._examined[frame.f_code] < MOST_LINES_EXAMINED:
            self._examined[frame.f_code] += 1
            self._examine(frame, returned if event == "return" else None)
        if event == "line":
            self.lines.add(frame.f_lineno)
            self._count += 1
            if self._count > self._most_lines:
                raise TimeUp
        return self._step

    def _examine(self, frame: FrameType, returned: object) -> None:
        variables, function = frame.f_locals, frame.f_code.co_qualname.partition(".")[0]
        if not self.origin and self._spoilt([*variables.values(), returned]):
            caller = frame.f_back.f_lineno if frame.f_back in self._previous else None
            self.origin = self._previous.get(frame, caller)
        self._previous[frame] = frame.f_lineno
        for name, value in variables.items():
            note(self.sorts.setdefault(function, {}), name, value)
        if returned is not None:
            note(self.sorts.setdefault("", {}), f"{frame.f_code.co_name}()", returned)


def chain(error: BaseException, file: str, source: str) -> list[Json]:
    """The calls through the student's functions that led to an error, outermost first."""
    lines = source.split("\n")
    links: dict[tuple[str, int], Any] = {}  # a recursion passes here many times
    function, variables = "", dict[str, Any]()
    for frame, line, columns in _calls(error.__traceback__):
        if frame.f_code.co_filename == file and line:
            if frame.f_code.co_name.startswith("<") and links:  # a comprehension or a lambda
                links.popitem()
            else:
                function, variables = frame.f_code.co_name, {}
            variables = variables | dict(frame.f_locals)
            links.pop((function, line), None)
            links[function, line] = variables, columns
    found = []
    for (function, line), (variables, columns) in list(links.items())[-MOST_FRAMES:]:
        text = lines[line - 1] if line <= len(lines) else ""
        span = columns and [len(text.encode()[:n].decode(errors="ignore")) for n in columns]
        found.append([function, line, text, _values(text, variables), span])
    return found


def _calls(link: TracebackType | None) -> Iterator[tuple[FrameType, int, list[Any] | None]]:
    """Each with the bytes of its line that were being run, unless they go on to another line."""
    while link:
        positions = islice(link.tb_frame.f_code.co_positions(), max(0, link.tb_lasti) // 2, None)
        first, last, *span = next(positions)
        yield link.tb_frame, link.tb_lineno, span if first == last and None not in span else None
        link = link.tb_next


def _values(line: str, variables: dict[str, Any]) -> list[list[str]]:
    names = dict.fromkeys(re.findall(r"(?<![.\w'\"])[^\W\d]\w*", line.partition("#")[0]))
    data = (name for name in names if name in variables and not inspect.isroutine(variables[name]))
    return [[name, written(variables[name], quoted=True)] for name in data][:MOST_VALUES]


@lru_cache(1)
def functions_and_imports(source: str) -> tuple[list[str], list[str]]:
    """A file's functions, and the modules that they import as they run."""
    try:
        defined = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    except (SyntaxError, ValueError):  # a cell with commands of the notebook's own
        return [], []
    nodes = (node for function in defined for node in ast.walk(function))
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    modules = [getattr(node, "module", None) or a.name for node in imports for a in node.names]
    return [function.name for function in defined], modules


def harmless(functions: Sequence[Any], imports: Iterable[str]) -> bool:
    """Whether these functions only compute. Edited, code that writes a file might write any."""
    own = [f for f in map(inspect.unwrap, functions) if isinstance(f, FunctionType)]
    modules, allowed = set(imports), _HARMLESS_MODULES.split()
    for function in own:  # which grows
        for name in _names(function.__code__):
            value = function.__globals__.get(name)
            if value is None and _REACHES_OUT.fullmatch(name):
                return False
            value = inspect.unwrap(value) if callable(value) else value
            if isinstance(value, FunctionType) and value.__globals__ is function.__globals__:
                own += [value] * (value not in own)
            elif _REACHES_OUT.fullmatch(name):
                return False
            elif isinstance(value, ModuleType):
                modules.add(value.__name__)
            else:
                modules.add(getattr(value, "__module__", None) or type(value).__module__)
    return all(module.partition(".")[0].lstrip("_") in allowed for module in modules)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
