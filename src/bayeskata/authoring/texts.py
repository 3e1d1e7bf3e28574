"""Whether a kata has all its words, in each of the course's languages."""

import ast
import tokenize
from collections.abc import Iterator
from pathlib import Path

from bayeskata.course import Course, Kata
from bayeskata.course.kata import functions
from bayeskata.language import Text

HINTS = 3

UNWRITTEN = Text("Not written in {lang}: {what}.", "Texte absent en {lang} : {what}.")
HINT_COUNT = Text(
    "`{step}` needs {wanted} hints in kata.toml, and has {count}.",
    "Il faut {wanted} indices à `{step}` dans kata.toml, et non {count}.",
)
STRAY_LAW = Text(
    "kata.toml translates the law of {test}, but there is no such test.",
    "kata.toml traduit la règle de {test}, mais ce test n’existe pas.",
)
UNKNOWN_PREREQUISITE = Text(
    "kata.toml requires {name!r}, which is not the name of an earlier kata.",
    "kata.toml requiert {name!r}, qui n’est pas le nom d’un kata précédent.",
)
NO_LESSON = Text("The lesson {file} is missing.", "La leçon {file} est absente.")


def text_problems(course: Course, kata: Kata, languages: tuple[str, ...]) -> Iterator[Text]:
    tests = functions(ast.parse(kata.test_file.read_bytes()))
    for what, text in _texts(kata, tests):
        # With one language, a docstring may be written in it directly.
        sides = {"en": text.en, "fr": text.fr} if len(languages) > 1 else {languages[0]: str(text)}
        yield from (UNWRITTEN.format(lang=lang, what=what) for lang in sides if not sides[lang])

    for step in kata.steps:
        if len(step.hints) != HINTS:
            yield HINT_COUNT.format(step=step.name, count=len(step.hints), wanted=HINTS)
        laws = (f"test_{step.name}_{law}" for law in step.laws)
        yield from (STRAY_LAW.format(test=test) for test in laws if test not in tests)

    earlier = [other.name for other in course.katas[: course.katas.index(kata)]]
    for name in kata.manifest.requires:
        if name not in earlier:
            yield UNKNOWN_PREREQUISITE.format(name=name)
    if not course.lesson(kata).exists():
        yield NO_LESSON.format(file=course.lesson(kata).relative_to(course.root))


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
