"""A new kata that works as it comes, for an author to turn into their own."""

import keyword
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from anyascii import anyascii
from jinja2 import Environment, PackageLoader, StrictUndefined

from bayeskata.course import Course, Kata
from bayeskata.course.settings import read_settings
from bayeskata.language import Refusal, Text
from bayeskata.workspace.folder import create

BAD_NAME = Text(
    "{name!r} cannot name a kata: it must start with a letter, and be neither a Python keyword "
    "nor the name of a module. For example: monty_hall",
    "{name!r} ne peut pas nommer un kata : il faut commencer par une lettre, et éviter les "
    "mots-clés de Python et les noms de modules. Par exemple : monty_hall",
)
TAKEN = Text("{path} already exists.", "{path} existe déjà.")
LEFT_OUT = Text(
    "Students will get it once you add {name} to `katas` in mkdocs.yml.",
    "Les étudiants le recevront quand vous aurez ajouté {name} à `katas` dans mkdocs.yml.",
)
RELEASED = Text(
    "Its solution will be published with it. To withhold it, write `solutions: built-in` in "
    "mkdocs.yml.",
    "Son corrigé sera publié avec lui. Pour le garder secret, écrivez `solutions: built-in` dans "
    "mkdocs.yml.",
)


def scaffold(course: Course, title: str, languages: tuple[str, ...]) -> list[Path]:
    """Write the files of a kata called `title`, numbered after the last one, and list them."""
    name = "_".join(re.findall("[a-z0-9]+", anyascii(title).lower()))
    reserved = (*keyword.kwlist, *sys.stdlib_module_names, "mistakes", "exercises")
    if not name.isidentifier() or name in reserved or find_spec(name):
        raise Refusal(BAD_NAME.format(name=title))
    kata = Kata(course.root / "katas" / f"{course.katas[-1].number + 1:02}_{name}")
    templates = {
        course.solution(kata): "solution.py",
        kata.file: "solution.py",
        kata.test_file: "test.py",
        kata.folder / "mistakes.py": "mistakes.py",
        kata.folder / "exercises.py": "exercises.py",
        course.lesson(kata): "lesson.py",
        kata.folder / "kata.toml": "kata.toml",
    }
    if taken := next((path for path in templates if path.exists()), None):
        raise Refusal(TAKEN.format(path=taken.relative_to(course.root)))

    jinja = Environment(
        loader=PackageLoader(__package__, "template"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    heading = " ".join(re.findall(r"[^\W_]+", title))
    fields = {"name": name, "title": heading[0].upper() + heading[1:], "languages": languages}
    for path, template in templates.items():
        text = jinja.get_template(f"{template}.jinja").render(fields, stub=path == kata.file)
        create(path, text.encode())
    return list(templates)


def standing(root: Path) -> list[Text]:
    """What the settings will do with the course's last kata, if it is not what one expects."""
    course = Course(root)
    kata, settings = course.katas[-1], read_settings(course)
    if kata not in settings.katas:
        return [LEFT_OUT.format(name=kata.name)]
    return [RELEASED] if kata in settings.released else []
