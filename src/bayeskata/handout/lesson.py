"""All that a lesson imports to compute and show its results."""

from pathlib import Path
from types import ModuleType

from bayeskata.course import Course, built_in_course, find_course
from bayeskata.course.catalogue import MISSING_SOLUTION
from bayeskata.handout.context import context
from bayeskata.handout.display import figure, show, turn
from bayeskata.handout.live import choices, live, slider
from bayeskata.handout.numbers import dec, frac, number, pct, terms
from bayeskata.handout.tables import label, labelled, table, translate
from bayeskata.language import Refusal, Text
from bayeskata.workspace import Workspace

__all__ = [
    "Text",
    "choices",
    "dec",
    "figure",
    "frac",
    "label",
    "labelled",
    "live",
    "number",
    "pct",
    "show",
    "slider",
    "solved",
    "table",
    "terms",
    "translate",
    "turn",
]

NO_SOLUTION = Text(
    "The kata {name!r} is not here. Put this notebook in your workspace, beside katas/.",
    "Le kata {name!r} est introuvable. Placez ce notebook dans votre espace de travail, "
    "à côté de katas/.",
)


def solved(name: str) -> ModuleType:
    """A kata's solution, to call without showing it."""
    course = context().course
    path = _for_a_lesson(course, name) if course else _for_a_notebook(name)
    # Not imported, so that `mkdocs serve` never holds on to an old version.
    module = ModuleType(name)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def _for_a_lesson(course: Course, name: str) -> Path:
    """The course's solution, or else the built-in one of a kata that the course has dropped."""
    own, built_in = (each.root / "solutions" / f"{name}.py" for each in (course, built_in_course()))
    if own.exists():
        return own
    if built_in.exists() and all(kata.name != name for kata in course.katas):
        return built_in
    raise Refusal(MISSING_SOLUTION.format(name=name))


def _for_a_notebook(name: str) -> Path:
    """The solution released here, or else the built-in one, or else the student's own file."""
    course = find_course(or_built_in=True)
    katas = [kata for kata in course.katas if kata.name == name]
    built_in = built_in_course().root / "solutions" / f"{name}.py"
    paths = [*map(Workspace(course).solution, katas), built_in, *(kata.file for kata in katas)]
    for path in paths:
        if path and path.exists():
            return path
    raise Refusal(NO_SOLUTION.format(name=name))
