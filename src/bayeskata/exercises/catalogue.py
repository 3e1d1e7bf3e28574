"""Where templates are: in a kata's exercises.py, or in the instructor's private `exams/`."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from bayeskata.course import Course, Kata
from bayeskata.course.kata import load_module
from bayeskata.exercises.template import Template
from bayeskata.language import Refusal, Text, joined

PRIVATE = "exams"

NO_EXERCISES = Text("{kata} has no paper exercises.", "{kata} n’a pas d’exercices sur papier.")
NOT_HERE = Text(
    "{kata} has no paper exercises here. If it has some, they end its lesson.",
    "{kata} n’a pas d’exercices sur papier ici. S’il en a, ils sont à la fin de sa leçon.",
)
THIS_COURSE = Text("This course", "Ce cours")
UNKNOWN = Text(
    "{kata} has no exercise {name!r}. Its exercises are: {known}.",
    "{kata} n’a pas d’exercice {name!r}. Ses exercices sont : {known}.",
)
ALSO_PRIVATE = Text(
    "{problem} Your own problems are in: {known}.",
    "{problem} Vos propres problèmes sont dans : {known}.",
)


@dataclass(frozen=True)
class Selection:
    """Templates of one kata, or of one private file such as `exams/midterm`."""

    source: str
    templates: tuple[Template, ...]
    settled: bool  # they are all wanted, and none is left for a seed to pick


def templates(kata: Kata) -> tuple[Template, ...]:
    """A kata's templates, in the order of its exercises.py: from easy to hard."""
    return _declared(kata.load("exercises")) if (kata.folder / "exercises.py").exists() else ()


def with_exercises(katas: Iterable[Kata]) -> list[str]:
    """The names of those katas that have exercises. There must be some."""
    if names := [kata.folder.name for kata in katas if templates(kata)]:
        return names
    raise Refusal(NO_EXERCISES.format(kata=THIS_COURSE))


def select(course: Course, wanted: str) -> Selection:
    """All of a kata or of a private file; after a colon, one exercise by its name or its rank."""
    place, _, name = wanted.partition(":")
    origin = _origin(course, place)
    if isinstance(origin, Kata):
        source, shown, found = origin.name, origin.folder.name, templates(origin)
    else:
        source = shown = f"{PRIVATE}/{origin.stem}"
        found = _declared(load_module(origin.parent, origin.stem))
    if not found:
        raise Refusal((NOT_HERE if isinstance(origin, Kata) else NO_EXERCISES).format(kata=shown))
    plain = name.lower().replace("_", "-")
    chosen = tuple(t for rank, t in enumerate(found, 1) if plain in ("", t.name.lower(), str(rank)))
    if not chosen:
        raise Refusal(UNKNOWN.format(kata=shown, name=name, known=joined(t.name for t in found)))
    return Selection(source, chosen, settled=bool(name) or isinstance(origin, Path))


def _origin(course: Course, place: str) -> Kata | Path:
    """A kata hides a private file of the same name, unless `exams/` is spelt out."""
    private = {path.stem: path for path in sorted(course.root.glob(f"{PRIVATE}/*.py"))}
    own = private.get(Path(place).name.removesuffix(".py"))
    if own and Path(place).parent.name == PRIVATE:
        return own
    try:
        return course.kata(place)
    except Refusal as refusal:
        if own:
            return own
        if not private:
            raise
        known = joined(f"{PRIVATE}/{name}" for name in private)
        raise Refusal(ALSO_PRIVATE.format(problem=refusal.text, known=known)) from None


def _declared(module: ModuleType) -> tuple[Template, ...]:
    return tuple(value for value in vars(module).values() if isinstance(value, Template))
