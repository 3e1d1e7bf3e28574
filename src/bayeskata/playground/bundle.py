"""Our own Python and the katas, as one archive for the worker."""

import json
from collections.abc import Iterator
from pathlib import Path

from bayeskata.course import Kata
from bayeskata.course.settings import Settings
from bayeskata.handout.cache import PACKAGE, digest
from bayeskata.workspace.download import public_files, workspace_files

# Imports point down, so nothing that a student runs can need the packages above it.
ABOVE = {"authoring", "cli", "exams", "grading", "handout", "playground", "site"}


def course_files(settings: Settings) -> dict[str, bytes]:
    """A student's workspace with no solution in it, and the code that runs it."""
    ours = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in _modules()}
    workspace = workspace_files(settings.katas, [], "en", diagnosed=settings.diagnosed)
    versions = json.dumps({kata.name: tests_version(kata) for kata in settings.katas}).encode()
    return ours | workspace | {"bayeskata/playground/__init__.py": b"", "tests.json": versions}


def tests_version(kata: Kata) -> str:
    """Results are stored with it, and count for as long as it holds."""
    return digest(public_files(kata))[:12]


def _modules() -> Iterator[Path]:
    # Packages only: the folder that carries the built-in course, with its solutions, is none.
    packages = [init.parent for init in PACKAGE.glob("*/__init__.py")]
    yield from (path for path in PACKAGE.glob("*.py") if path.stem != "__main__")
    for package in (*packages, Path(__file__).with_name("inside")):
        if package.name not in ABOVE:
            yield from package.rglob("*.py")
