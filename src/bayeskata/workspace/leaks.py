"""The slips that would hand students a withheld solution, an exam's key or the class's marks."""

import ast
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import yaml

from bayeskata.course import Course, Kata, built_in_course
from bayeskata.course.kata import functions
from bayeskata.language import Refusal, Text, joined
from bayeskata.workspace.download import public_files

PRIVATE_MARK = b"bayeskata:private"  # in each page of an exam or a grading, for the build to find
CONFIGS = ("mkdocs.yml", "mkdocs.yaml")
SHORTEST_TELLING_BODY = 30  # less, such as `return a * b`, is anybody's

COPIED = Text(
    "{path} reaches students, and it holds the solution of: {steps}.",
    "{path} parvient aux étudiants, et contient le corrigé de : {steps}.",
)
WOULD_BE_PUBLISHED = Text(
    "{out} would be published with the site. Choose an --out that is not in {folder}/.",
    "{out} serait publié avec le site. Choisissez un --out qui ne soit pas dans {folder}/.",
)


def is_own(kata: Kata) -> bool:
    """Whether an instructor wrote it. The built-in solutions are no secret."""
    return all(kata.name != known.name for known in built_in_course().katas)


def site_folders(root: Path) -> dict[str, Path]:
    """The folders that a course's site is made from or written to, by their name in mkdocs.yml."""
    named = {"docs_dir": "docs", "site_dir": "site"}
    for name in reversed(CONFIGS):
        # Whatever is wrong with the file, the build will say.
        with suppress(OSError, yaml.YAMLError):
            site = yaml.load((root / name).read_bytes(), yaml.BaseLoader)
            for table in (site, site.get("theme")) if isinstance(site, dict) else ():
                for key in ("docs_dir", "site_dir", "custom_dir"):
                    if isinstance(table, dict) and table.get(key) and isinstance(table[key], str):
                        named[key] = table[key]
    return {key: root / name for key, name in named.items()}


def check_unpublished(out: Path) -> None:
    """Refuse a folder that the course around it, or the course here, would publish."""
    places = (out.absolute(), out.resolve())
    around = {folder for place in (*places, Path.cwd()) for folder in (place, *place.parents)}
    roots = (root for root in sorted(around) if any((root / name).exists() for name in CONFIGS))
    for folder in (folder for root in roots for folder in site_folders(root).values()):
        # As written too, since MkDocs follows a link that leads out of its folder.
        ways = (Path(os.path.normpath(place)) for place in places)
        if any(way.is_relative_to(top) for way in ways for top in (folder, folder.resolve())):
            raise Refusal(WOULD_BE_PUBLISHED.format(out=out, folder=folder.resolve().name))


def copies_in_kata(course: Course, kata: Kata) -> Iterator[Text]:
    """The kata's own files that repeat a step's solution, under any name."""
    bodies = _bodies(course, kata)
    for path in filter(Path.exists, [*public_files(kata), course.lesson(kata)]):
        text = _squeezed(path.read_bytes())
        telling = (name for name in bodies if len(bodies[name]) >= SHORTEST_TELLING_BODY)
        if steps := [name for name in telling if bodies[name] in text]:
            yield COPIED.format(path=path.relative_to(course.root), steps=joined(steps))


def withheld_steps(course: Course, released: Sequence[Kata]) -> list[tuple[str, bytes]]:
    """The name and the solution of each step that must stay out of the site."""
    withheld = (kata for kata in course.katas if kata not in released and is_own(kata))
    return [step for kata in withheld for step in _bodies(course, kata).items()]


def check_no_copy(steps: Sequence[tuple[str, bytes]], path: object, content: bytes) -> None:
    """Refuse a file of the site that defines one of these steps as its solution does."""
    text = _squeezed(content) if steps else b""
    if found := [name for name, body in steps if f"def{name}(".encode() in text and body in text]:
        raise Refusal(COPIED.format(path=path, steps=joined(found)))


def _bodies(course: Course, kata: Kata) -> dict[str, bytes]:
    """Each step's solution, after its docstring."""
    try:
        source = course.solution(kata).read_bytes()
        defined = functions(ast.parse(source))
    except (FileNotFoundError, SyntaxError):
        return {}
    bodies = {}
    for function in filter(None, (defined.get(step.name) for step in kata.steps)):
        if code := function.body[ast.get_docstring(function) is not None :]:
            lines = source.splitlines()[code[0].lineno - 1 : function.end_lineno]
            bodies[function.name] = _squeezed(b"\n".join(lines))
    return {name: body for name, body in bodies.items() if body != b"raiseNotImplementedError"}


def _squeezed(code: bytes) -> bytes:
    return re.sub(rb"#[^\r\n]*|\s", b"", code)
