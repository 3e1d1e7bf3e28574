"""Loading a file as a careful marker would: what fails outside the steps is passed over."""

import __future__

import ast
import sys
import traceback
from collections.abc import Iterator
from copy import copy
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from bayeskata.grading.sandbox.mending import BROKEN, mended
from bayeskata.grading.sandbox.stand_ins import StandIn
from bayeskata.runner.alarm import Alarm, TimeUp, limited
from bayeskata.runner.results import Fault
from bayeskata.runner.student import Halt, LocalStudent

IMPORT_FAILED = "__import_failed__"
# A type hint may name what failed to be imported, or was never defined.
LAZY_ANNOTATIONS = __future__.annotations.compiler_flag


class TolerantStudent(LocalStudent):
    def __init__(
        self, path: Path, alarm: Alarm, helpers: dict[str, str], stand_ins: list[StandIn]
    ) -> None:
        source, errors = mended(path.read_text("utf-8"))
        super().__init__(path, alarm, source.encode())
        self.mends = [["syntax", error.lineno or 1, error.msg] for error in errors]
        self._helpers, self._stand_ins = helpers, stand_ins
        self._modules = {"": ModuleType("student"), path.stem: self._module}
        self._patience = 1.0  # the share of a call's time that a statement may take

    def _execute(self, tree: ast.Module) -> None:
        names = self._functions["__builtins__"]
        names["display"] = lambda *values, **_: print(*values)
        names[BROKEN], names[IMPORT_FAILED] = _broken, self._import_failed
        later = list(_imported_in_functions(tree))
        self._run_each(tree, self._source, str(self._path), self._functions)
        self.mends += [
            ["import", line, f"ModuleNotFoundError: No module named {name!r}"]
            for line, name in later
            if not (self._is_helper(name) or name in sys.modules or find_spec(name))
        ]

    def _run_each(
        self, tree: ast.Module, source: str, filename: str, namespace: dict[str, Any]
    ) -> None:
        own = namespace is self._functions
        keyboard = _keyboard_names(tree) if "input" in source else set()
        lines = source.split("\n")
        for statement in tree.body:
            if (
                keyboard
                and _names(statement) & keyboard
                and not isinstance(statement, ast.FunctionDef | ast.ClassDef)
            ):
                self.mends += [["input", statement.lineno, ""]] * (own and not _is_main(statement))
                continue
            alone = ast.Module([statement], [])
            if any(
                "import " in line for line in lines[statement.lineno - 1 : statement.end_lineno]
            ):
                alone = ast.fix_missing_locations(_Imports().visit(alone))
            code = compile(alone, filename, "exec", LAZY_ANNOTATIONS, dont_inherit=True)
            try:
                limited(partial(exec, code, namespace), self._seconds * self._patience, self._alarm)
            except BaseException as error:
                if isinstance(error, TimeUp):
                    self._patience = 0.1
                self.mends += [["top-level", statement.lineno, _words(error)]] * own
            for stand_in in self._stand_ins:
                stand_in.install(namespace, even_if_undefined=own)

    def _import_failed(self) -> None:
        error, caller = sys.exception(), sys._getframe(1)
        if isinstance(error, TimeUp):
            raise error
        if self.loading and caller.f_locals is self._functions:
            self.mends.append(["import", caller.f_lineno, _words(error)])

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """A relative import is taken as absolute: a student's file is in no package."""
        top = name.partition(".")[0]
        if not self._is_helper(top):
            return super()._import(name, globals, locals, fromlist, 0)
        for full in (f"{name}.{part}".lstrip(".") for part in fromlist or ()):
            if full in self._helpers:
                self._helper(full)
        module = self._helper(name)
        return module if fromlist else self._helper(top)

    def _is_helper(self, top: str) -> bool:
        return top in self._modules or any(top == name.partition(".")[0] for name in self._helpers)

    def _helper(self, name: str) -> ModuleType:
        if name not in self._modules:
            module = self._modules[name] = ModuleType(f"student_{name}")
            sys.modules[module.__name__] = module  # dataclasses look it up
            package, _, last = name.rpartition(".")
            setattr(self._helper(package), last, module)
            vars(module)["__builtins__"] = self._functions["__builtins__"]
            source, _ = mended(self._helpers.get(name, ""))
            self._run_each(ast.parse(source), source, f"{name}.py", vars(module))
            self._alarm(self._seconds)
        return self._modules[name]


class _Imports(ast.NodeTransformer):
    """Lets each name of each import fail alone, unless the student has a `try` around it."""

    def visit_Try(self, node: ast.Try) -> ast.Try:
        return node

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> list[ast.stmt]:
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            return [node]
        return [self._guarded(node, alias) for alias in node.names]

    visit_ImportFrom = visit_Import

    def _guarded(self, node: ast.Import | ast.ImportFrom, alias: ast.alias) -> ast.stmt:
        single = copy(node)
        single.names = [alias]
        told = ast.Expr(ast.Call(ast.Name(IMPORT_FAILED, ast.Load()), [], []))
        return ast.copy_location(
            ast.Try([single], [ast.ExceptHandler(None, None, [told])], [], []), node
        )


def _imported_in_functions(tree: ast.Module) -> Iterator[tuple[int, str]]:
    for function in tree.body:
        for node in function.body if isinstance(function, ast.FunctionDef) else ():
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = (getattr(node, "module", None) or alias.name for alias in node.names)
                yield from {(node.lineno, name.partition(".")[0]) for name in names} - {
                    (node.lineno, "*")
                }


def _broken(message: str, line: int) -> NoReturn:
    raise Halt(Fault.SYNTAX, message, line)


def _words(error: BaseException | None) -> str:
    if isinstance(error, Halt):
        return f"{error.fault} {error.detail}".strip()
    return (
        traceback.format_exception_only(error)[-1].strip().removeprefix("bayeskata.runner.alarm.")
    )


def _keyboard_names(tree: ast.Module) -> set[str]:
    """`input`, and the functions that lead to it. A loop around it might never end."""
    functions = {node.name: _names(node) for node in tree.body if isinstance(node, ast.FunctionDef)}
    found = {"input"}
    while more := {name for name, used in functions.items() if used & found} - found:
        found |= more
    return found


def _names(node: ast.AST) -> set[str]:
    """Those that it calls."""
    calls = (part.func for part in ast.walk(node) if isinstance(part, ast.Call))
    return {function.id for function in calls if isinstance(function, ast.Name)}


def _is_main(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test)
