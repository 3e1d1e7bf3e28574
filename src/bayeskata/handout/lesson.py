"""All that a lesson imports to compute and show its results."""

from types import ModuleType

from bayeskata.course import built_in_course, find_course
from bayeskata.handout.display import figure, show, turn
from bayeskata.handout.numbers import dec, frac, number, pct, terms
from bayeskata.handout.stage import stage
from bayeskata.handout.tables import french, label, labelled, table, translate
from bayeskata.language import Refusal, Text

__all__ = [
    "Text",
    "dec",
    "figure",
    "frac",
    "french",
    "label",
    "labelled",
    "number",
    "pct",
    "show",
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
    """A kata's functions, to call without showing them.

    They are the course's solution. A downloaded notebook falls back on the built-in one, and for
    an instructor's kata that is still withheld, on the student's own file.
    """
    course = stage().course or find_course(or_built_in=True)
    katas = [kata for kata in course.katas if kata.name == name]
    paths = [course.root / "solutions" / f"{name}.py"]
    if not stage().course:
        paths += [built_in_course().root / "solutions" / f"{name}.py", *(k.file for k in katas)]
    path = next((path for path in paths if path.exists()), None)
    if path is None:
        if stage().course:
            raise FileNotFoundError(paths[0])
        raise Refusal(NO_SOLUTION.format(name=name))
    # Not imported, so that `mkdocs serve` never holds on to an old version.
    module = ModuleType(name)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module
