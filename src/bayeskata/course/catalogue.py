"""A course is a folder with `katas/` in it: this repository, an instructor's, or a workspace."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bayeskata.course.kata import ORDER, Kata
from bayeskata.language import Refusal, Text

UNKNOWN_KATA = Text(
    "There is no kata {name!r}. The katas are: {known}.",
    "Il n’y a pas de kata {name!r}. Les katas sont : {known}.",
)
MISNAMED = Text(
    "{path}: a kata's folder is named with a whole number, then words, as in 15_two_dice. "
    "Rename it, or move it out of katas/.",
    "{path} : le nom du dossier d’un kata est un nombre entier, puis des mots, comme 15_deux_des. "
    "Renommez-le, ou sortez-le de katas/.",
)
MISSING_SOLUTION = Text(
    "solutions/{name}.py is missing. Put it back, or remove that kata and what calls it.",
    "solutions/{name}.py est absent. Remettez-le, ou retirez ce kata et ce qui l’appelle.",
)
NO_COURSE = Text(
    "There are no katas here. Go to your workspace, or make one with: bayeskata init my-katas",
    "Il n’y a pas de katas ici. Allez dans votre espace de travail, ou créez-en un avec : "
    "bayeskata init mes-katas",
)


@dataclass(frozen=True)
class Course:
    root: Path

    @cached_property
    def katas(self) -> tuple[Kata, ...]:
        """By number; in a workspace, in the order that the instructor chose."""
        katas = _found(self.root)
        if misnamed := [k.folder for k in katas if not re.fullmatch(r"[0-9]+_\w+", k.folder.name)]:
            raise Refusal(MISNAMED.format(path=misnamed[0]))
        order = self.root / ORDER
        chosen = order.read_text("utf-8", "replace").split() if order.exists() else []
        ranks = {name: rank for rank, name in enumerate(chosen)}
        return tuple(sorted(katas, key=lambda k: (ranks.get(k.name, len(ranks)), k.number, k.name)))

    def kata(self, name: str | int) -> Kata:
        """The kata called `bayes_theorem`, `02_bayes_theorem` or `2`, or at that path."""
        path = Path(str(name).strip())
        wanted = path.name.lower().replace("-", "_").removesuffix(".py")
        for kata in self.katas:
            if wanted.lstrip("0") == str(kata.number) or wanted in (kata.name, kata.folder.name):
                return kata
        known = ", ".join(kata.folder.name for kata in self.katas)
        raise Refusal(UNKNOWN_KATA.format(name=str(name), known=known))

    def solution(self, kata: Kata) -> Path:
        return self.root / "solutions" / kata.file.name

    def lesson(self, kata: Kata) -> Path:
        return self.root / "docs" / "lessons" / f"{kata.folder.name}.py"


def built_in_course() -> Course:
    """The course that ships in the wheel, or that of the checkout in an editable install."""
    package = Path(__file__).resolve().parents[1]
    bundled = package / "bundled"
    return Course(bundled if bundled.is_dir() else package.parents[1])


def find_course(start: Path | None = None, *, or_built_in: bool = False) -> Course:
    """The course at or above `start`, which defaults to the current folder."""
    start = (start or Path.cwd()).resolve()
    for folder in (start, *start.parents):
        if _found(folder):
            return Course(folder)
    if or_built_in:
        return built_in_course()
    raise Refusal(NO_COURSE)


def _found(root: Path) -> list[Kata]:
    return [kata for kata in map(Kata, root.glob("katas/[0-9]*_*")) if kata.exists()]
