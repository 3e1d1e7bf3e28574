"""One kata: its files, its steps and their texts."""

import ast
import sys
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from zlib import crc32

from bayeskata.course.manifest import Manifest, Step, read_manifest
from bayeskata.course.mistakes import Mistake
from bayeskata.language import Text

__all__ = ["Kata", "Step", "docstrings"]


@dataclass(frozen=True)
class Kata:
    folder: Path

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
    def test_file(self) -> Path:
        return self.folder / f"test_{self.name}.py"

    @cached_property
    def manifest(self) -> Manifest:
        return read_manifest(self.folder / "kata.toml")

    @property
    def title(self) -> Text:
        return self.manifest.title

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.manifest.steps

    def step_of(self, test: str) -> Step | None:
        """The step that a test belongs to: the longest name that follows `test_`."""
        steps = (step for step in self.steps if f"{test}_".startswith(f"test_{step.name}_"))
        return max(steps, key=lambda step: len(step.name), default=None)

    def statement(self, step: Step) -> Text:
        """What the step asks: its docstring in English, its entry in kata.toml in French."""
        return Text(docstrings(self.file).get(step.name, ""), step.fr)

    @cached_property
    def mistakes(self) -> tuple[Mistake, ...]:
        if not (self.folder / "mistakes.py").exists():
            return ()
        found = vars(self.load("mistakes")).values()
        return tuple(dict.fromkeys(value for value in found if isinstance(value, Mistake)))

    def load(self, module: str) -> ModuleType:
        """Import `mistakes` or `exercises`, as a package in which `from . import` works."""
        package = f"_kata_{self.name}_{crc32(bytes(self.folder)):x}"
        sys.modules.setdefault(package, ModuleType(package)).__path__ = [str(self.folder)]
        return import_module(f"{package}.{module}")


def docstrings(path: Path) -> dict[str, str]:
    """The docstring of each top-level function of a file."""
    functions = (n for n in ast.parse(path.read_bytes()).body if isinstance(n, ast.FunctionDef))
    return {function.name: ast.get_docstring(function) or "" for function in functions}
