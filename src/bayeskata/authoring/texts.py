"""Whether a kata has its statements, and its translation is whole."""

import ast
import tokenize
from collections.abc import Iterator
from pathlib import Path

from bayeskata.course import Course, Kata, built_in_course
from bayeskata.course.kata import functions
from bayeskata.language import Text

UNWRITTEN = Text("Not written in {lang}: {what}.", "Texte absent en {lang} : {what}.")
NO_STATEMENT = Text(
    "`{step}` has no docstring: that is its statement.",
    "`{step}` n’a pas de docstring : c’est pourtant son énoncé.",
)
STRAY_LAW = Text(
    "kata.toml translates the law of {test}, but there is no such test.",
    "kata.toml traduit la règle de {test}, mais ce test n’existe pas.",
)
UNKNOWN_PREREQUISITE = Text(
    "kata.toml requires {name!r}, which is not the name of an earlier kata.",
    "kata.toml requiert {name!r}, qui n’est pas le nom d’un kata précédent.",
)


def text_problems(course: Course, kata: Kata, languages: tuple[str, ...]) -> Iterator[Text]:
    files = [kata.test_file, *kata.private_tests]
    tests = {n: test for f in files for n, test in functions(ast.parse(f.read_bytes())).items()}
    # A kata may be in one language only. Once a statement is translated, all the rest must be.
    if len(languages) > 1 and any(step.fr for step in kata.steps):
        for what, text in _texts(kata, tests):
            if bool(text.en) != bool(text.fr):
                yield UNWRITTEN.format(lang="fr" if text.en else "en", what=what)

    for step in kata.steps:
        if not str(kata.statement(step)):
            yield NO_STATEMENT.format(step=step.name)
        laws = (f"test_{step.name}_{law}" for law in step.laws)
        yield from (STRAY_LAW.format(test=test) for test in laws if test not in tests)

    earlier = [other.name for other in course.katas[: course.katas.index(kata)]]
    dropped = {k.name for k in built_in_course().katas} - {k.name for k in course.katas}
    for name in kata.manifest.requires:
        if name not in (*earlier, *dropped):
            yield UNKNOWN_PREREQUISITE.format(name=name)


def _texts(kata: Kata, tests: dict[str, ast.FunctionDef]) -> Iterator[tuple[str, Text]]:
    """Each text that a student may read, after the place where it is written."""
    manifest = kata.manifest
    yield "title", kata.title
    for step in kata.steps:
        yield f"{step.name} (docstring, fr)", kata.statement(step)
        yield from ((f"{step.name}, hints[{n}]", hint) for n, hint in enumerate(step.hints, 1))
    for name, test in tests.items():
        if owner := kata.step_of(name):
            yield f"{name} (docstring, laws)", owner.law(name, ast.get_docstring(test) or "")
    for mistake in kata.mistakes:
        yield f"mistakes.py, {mistake.name}", mistake.message

    stub = ast.parse(kata.file.read_bytes())
    if docstring := ast.get_docstring(stub):
        yield f"{kata.file.name} (docstring, fr)", Text(docstring, manifest.fr)
    steps = {step.name for step in kata.steps}
    for name, function in functions(stub).items():
        if name not in steps and (docstring := ast.get_docstring(function)):
            yield f"[given] {name}", Text(docstring, manifest.given.get(name, ""))
    for comment in _comments(kata.file):
        yield f"[comments] {comment!r}", Text(comment, manifest.comments.get(comment, ""))


def _comments(path: Path) -> list[str]:
    with path.open("rb") as file:
        tokens = [t.string for t in tokenize.tokenize(file.readline) if t.type == tokenize.COMMENT]
    return [
        text.rpartition("# ")[2] for text in tokens if not text.startswith(("# noqa", "# type"))
    ]
