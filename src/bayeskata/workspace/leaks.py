"""The slips that would hand students a withheld solution, an exam's key or the class's marks."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bayeskata.course import Course, Kata, built_in_course
from bayeskata.course.kata import functions
from bayeskata.language import Refusal, Text, joined
from bayeskata.workspace.download import public_files

PUBLISHED_FOLDERS = ("docs", "site")
SHORTEST_TELLING_BODY = 30  # less, such as `return a * b`, is anybody's
LARGEST_TEXT = 5_000_000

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


def check_unpublished(out: Path) -> None:
    for folder in (out.resolve(), *out.resolve().parents):
        if folder.name in PUBLISHED_FOLDERS and (folder.parent / "mkdocs.yml").exists():
            raise Refusal(WOULD_BE_PUBLISHED.format(out=out, folder=folder.name))


def copies_in_kata(course: Course, kata: Kata) -> Iterator[Text]:
    """The kata's own files that repeat a step's solution, under any name."""
    bodies = _bodies(course, kata)
    for path in filter(Path.exists, [*public_files(kata), course.lesson(kata)]):
        text = _squeezed(path.read_bytes())
        telling = (name for name in bodies if len(bodies[name]) >= SHORTEST_TELLING_BODY)
        if steps := [name for name in telling if bodies[name] in text]:
            yield COPIED.format(path=path.relative_to(course.root), steps=joined(steps))


def check_pages(course: Course, withheld: Sequence[Kata], paths: Iterable[Path]) -> None:
    """Refuse a file of the site that defines a step as its withheld solution does."""
    secrets = [pair for kata in filter(is_own, withheld) for pair in _bodies(course, kata).items()]
    for path in paths if secrets else ():
        text = _squeezed(path.read_bytes()) if path.stat().st_size <= LARGEST_TEXT else b""
        if steps := [n for n, body in secrets if f"def{n}(".encode() in text and body in text]:
            raise Refusal(COPIED.format(path=path, steps=joined(steps)))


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
