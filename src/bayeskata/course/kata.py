"""One kata: its files, its steps and their texts."""

import ast
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from types import ModuleType
from zlib import crc32

from bayeskata.course.manifest import Manifest, Step, read_manifest
from bayeskata.course.mistakes import Mistake
from bayeskata.language import Refusal, Text

STUBS = ".bayeskata/stubs"
ORDER = ".bayeskata/order.txt"

CANNOT_LOAD = Text("{path} cannot be loaded: {error!r}", "{path} ne se charge pas : {error!r}")
NO_STEP = Text(
    "{path} has no step: end each function to write with `raise NotImplementedError`.",
    "{path} n’a aucune étape : terminez chaque fonction à écrire par `raise NotImplementedError`.",
)


@dataclass(frozen=True)
class Kata:
    folder: Path

    def exists(self) -> bool:
        """It has a kata.toml, or else tests, and a solution or a hidden stub in its place."""
        root = self.folder.parents[1]
        kept = (root / place / self.file.name for place in ("solutions", STUBS))
        return (self.folder / "kata.toml").exists() or (
            self.test_file.exists() and any(path.exists() for path in kept)
        )

    @property
    def number(self) -> int:
        return int(self.folder.name.partition("_")[0])

    @property
    def name(self) -> str:
        return self.folder.name.partition("_")[2]

    @property
    def file(self) -> Path:
        """The file that a student edits; in a course, the stub."""
        return self.folder / f"{self.name}.py"

    @property
    def stub(self) -> Path:
        """The stub as it was written: a workspace keeps a hidden copy."""
        copy = self.folder.parents[1] / STUBS / self.file.name
        return copy if copy.exists() else self.file

    @property
    def test_file(self) -> Path:
        return self.folder / f"test_{self.name}.py"

    @property
    def private_tests(self) -> list[Path]:
        """Those that `grade` and `verify` run too, and that students never get."""
        return sorted(path for path in self.folder.glob("test_*.py") if path != self.test_file)

    @cached_property
    def manifest(self) -> Manifest:
        if (path := self.folder / "kata.toml").exists():
            return read_manifest(path)
        # With no kata.toml, the stub says it all: a step is a function left to write.
        unwritten = [
            n
            for n, f in self._functions.items()
            if "NotImplementedError" in ast.unparse(f.body[-1])
        ]
        if not unwritten:
            raise Refusal(NO_STEP.format(path=self.stub))
        opening = (ast.get_docstring(self._module) or "").partition("\n")[0].rstrip(".")
        title = Text(opening or self.name.replace("_", " ").capitalize())
        return Manifest(title, (), "", {}, {}, tuple(map(Step, unwritten)))

    @property
    def title(self) -> Text:
        return self.manifest.title

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.manifest.steps

    def step(self, name: str) -> Step:
        return next(step for step in self.steps if step.name == name)

    def step_of(self, test: str) -> Step | None:
        """The step that a test belongs to: the longest name that follows `test_`."""
        steps = (step for step in self.steps if f"{test}_".startswith(f"test_{step.name}_"))
        return max(steps, key=lambda step: len(step.name), default=None)

    def statement(self, step: Step) -> Text:
        """What the step asks: its docstring in English, its entry in kata.toml in French."""
        function = self._functions.get(step.name)
        return Text(ast.get_docstring(function) or "" if function else "", step.fr)

    def parameters(self, step: Step) -> list[str]:
        function = self._functions.get(step.name)
        return [argument.arg for argument in function.args.args] if function else []

    def returns(self, step: Step) -> str:
        """The step's return annotation, with an alias such as `Distribution` spelt out."""
        function = self._functions.get(step.name)
        written = ast.unparse(function.returns) if function and function.returns else ""
        aliases = (node for node in self._module.body if isinstance(node, ast.Assign))
        return {ast.unparse(a.targets[0]): ast.unparse(a.value) for a in aliases}.get(
            written, written
        )

    @property
    def _functions(self) -> dict[str, ast.FunctionDef]:
        return functions(self._module)

    @cached_property
    def _module(self) -> ast.Module:
        try:
            return ast.parse(self.stub.read_bytes())
        except (OSError, SyntaxError):  # the stub is being edited, and the runner will say so
            return ast.parse("")

    @cached_property
    def mistakes(self) -> tuple[Mistake, ...]:
        if not (self.folder / "mistakes.py").exists():
            return ()
        found = vars(self.load("mistakes")).values()
        return tuple(dict.fromkeys(value for value in found if isinstance(value, Mistake)))

    def forget_bytecode(self) -> None:
        forget_bytecode(self.folder)

    def load(self, module: str) -> ModuleType:
        """Import `mistakes` or `exercises`."""
        return load_module(self.folder, module)


def load_module(folder: Path, module: str) -> ModuleType:
    """Import an author's file, as part of a package in which `from . import` works."""
    package = f"_kata_{crc32(bytes(folder)):x}"
    sys.modules.setdefault(package, ModuleType(package)).__path__ = [str(folder)]
    forget_bytecode(folder)
    try:
        return import_module(f"{package}.{module}")
    except Exception as error:
        raise Refusal(CANNOT_LOAD.format(path=folder / f"{module}.py", error=error)) from error


def forget_bytecode(folder: Path) -> None:
    """Python would miss an edit that keeps a file's size and comes within the same second."""
    for source in folder.glob("*.py"):
        with suppress(OSError):
            Path(cache_from_source(str(source))).unlink()


def functions(module: ast.Module) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}
