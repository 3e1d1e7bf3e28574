"""The end of a lesson, from the kata's own files: its steps, its tests and its solution."""

import ast
import re
from functools import cache
from pathlib import Path
from textwrap import dedent

from bayeskata.course import Course, Kata, Step
from bayeskata.course.translation import translated
from bayeskata.document import Section, markdown
from bayeskata.document.markdown import fenced, literal
from bayeskata.document.spans import Markup
from bayeskata.exact.write import exact_decimal
from bayeskata.handout.source import read_cells
from bayeskata.language import Refusal, Text, language

PYTHON_PAGE = "98_python.py"
SECTION = re.compile(r"^#+ (?P<title>.*?) \{#(?P<anchor>[^}]+)\}$", re.MULTILINE)

TITLE = Text("Your turn: the kata", "À vous : le kata")
INTRODUCTION = Text(
    """\
In your workspace, open `katas/{folder}/{file}` and write its functions, in order. This command
runs the tests each time you save, and says what went wrong:

```sh
bayeskata watch {number}
```

{hint}The tests are plain pytest, so `pytest katas/{folder}` runs them too.""",
    """\
Dans votre espace de travail, ouvrez `katas/{folder}/{file}` et écrivez ses fonctions, dans
l’ordre. Cette commande lance les tests à chaque enregistrement et vous dit ce qui ne va pas :

```sh
bayeskata watch {number}
```

{hint}Ce sont de simples tests pytest : `pytest katas/{folder}` les lance aussi.""",
)
HINT = Text(
    "If you are stuck, `bayeskata hint {number}` gives one hint at a time. ",
    "Si vous bloquez, `bayeskata hint {number}` donne un indice à la fois. ",
)
POINTS = Text("{n} points", "{n} points")
POINT = Text("{n} point", "{n} point")
DIFFICULTIES = {
    1: Text("●○○ easy", "●○○ facile"),
    2: Text("●●○ medium", "●●○ de difficulté moyenne"),
    3: Text("●●● hard", "●●● difficile"),
}
NEEDS = Text("Python: {sections}", "Python : {sections}")
OPTIONAL = Text("optional", "facultative")
WITH_PANDAS = Text("with pandas", "avec pandas")
NO_STATEMENT = Text(
    "the step `{step}` needs a statement in each language: its docstring, and `fr` in kata.toml",
    "l’étape `{step}` doit avoir un énoncé par langue : sa docstring, et `fr` dans kata.toml",
)
SOLUTION = Text("The solution", "Le corrigé")
WITHHELD = Text(
    "The solution of this kata has not been released yet.",
    "Le corrigé de ce kata n’est pas encore publié.",
)


def statements(kata: Kata, languages: tuple[str, ...], workbench: str = "") -> str:
    """A kata wholly in one language is shown as it is. One that is half translated is refused."""
    texts = {step.name: kata.statement(step) for step in kata.steps}
    used = [lang for lang in languages if any(getattr(text, lang) for text in texts.values())]
    for name, text in texts.items():
        if not all(getattr(text, lang) for lang in used):
            raise Refusal(NO_STATEMENT.format(step=name))
    names = {"folder": kata.folder.name, "file": kata.file.name, "number": kata.number}
    names["hint"] = HINT.format(**names) if any(step.hints for step in kata.steps) else ""
    steps = (_step(kata, step, n) for n, step in enumerate(kata.steps, 1))
    opening = [f"## {TITLE} {{#kata}}", workbench, str(INTRODUCTION.format(**names))]
    return "\n\n".join(filter(None, [*opening, conventions(kata), *steps]))


def conventions(kata: Kata) -> str:
    """What the stub says before its first step, less the paragraph that repeats the title."""
    opening = Text(ast.get_docstring(ast.parse(kata.stub.read_bytes())) or "", kata.manifest.fr)
    return "\n\n".join(_paragraphs(opening)[1:])


def step_statement(kata: Kata, step: Step) -> str:
    """What the step asks, then its difficulty and links to the Python that it needs."""
    page = kata.folder.parents[1] / "docs" / "lessons" / PYTHON_PAGE
    titles = _sections(page, page.stat().st_mtime_ns, language()) if page.exists() else {}
    links = [f"[{titles[name]}]({PYTHON_PAGE}#{name})" for name in step.python if name in titles]
    needs = NEEDS.format(sections=", ".join(links)) if links else None
    notes = " · ".join(str(note) for note in (DIFFICULTIES.get(step.difficulty), needs) if note)
    footer = [f"{notes}\n{{: .needs}}"] if notes else []
    return "\n\n".join([*_paragraphs(kata.statement(step)), *footer])


def solution(course: Course, kata: Kata, released: bool) -> str:
    if not released:
        return f"*{WITHHELD}*\n{{: .screen-only}}"
    code = fenced(translated(kata, course.solution(kata), language()), "python")
    return markdown.write([Section([Markup(code)], "success answer", SOLUTION)])


def _step(kata: Kata, step: Step, rank: int) -> str:
    call = f"{step.name}({', '.join(kata.parameters(step))})"
    plural = step.points >= 2 if language() == "fr" else step.points != 1
    points = (POINTS if plural else POINT).format(n=exact_decimal(step.points))
    tags = {points: step.points, OPTIONAL: step.optional, WITH_PANDAS: step.pandas}
    notes = " · ".join(str(tag) for tag, applies in tags.items() if applies)
    statement = step_statement(kata, step)
    heading = f"### {rank}. `{call}` <small>{notes}</small> {{#step-{step.name}}}"
    return "\n\n".join(['<div class="step" markdown="1">', heading, statement, "</div>"])


@cache
def _sections(page: Path, _version: int, lang: str) -> dict[str, str]:
    """The title of each section of the Python page, by its anchor."""
    prose = "\n".join(cell.text for cell in read_cells(page, (lang,)) if cell.kind == "prose")
    return {found["anchor"]: found["title"] for found in SECTION.finditer(prose)}


def _paragraphs(docstring: Text) -> list[str]:
    return [_paragraph(text) for text in re.split(r"\n\s*\n", str(docstring))]


def _paragraph(text: str) -> str:
    """A docstring is plain text, apart from its `code` and its indented examples."""
    if text.startswith((" ", ">>>")):
        return fenced(dedent(text), "text")
    parts = re.split(r"(`[^`]+`)", text)
    return "".join(part if n % 2 else literal(part) for n, part in enumerate(parts))
