"""The end of a lesson, from the kata's own files: its steps, its tests and its solution."""

import ast
import re
from textwrap import dedent

from bayeskata.course import Course, Kata, Step
from bayeskata.course.translation import translated
from bayeskata.document.markdown import fenced, literal
from bayeskata.language import Refusal, Text, language

INTRODUCTION = Text(
    """\
## Your turn: the kata {{#kata}}

In your workspace, open `katas/{folder}/{file}` and write its functions, in order. This command
runs the tests each time you save, and says what went wrong:

```sh
bayeskata watch {number}
```

If you are stuck, `bayeskata hint {number}` gives one hint at a time. The tests are plain pytest,
so `pytest katas/{folder}` runs them too.""",
    """\
## À vous : le kata {{#kata}}

Dans votre espace de travail, ouvrez `katas/{folder}/{file}` et écrivez ses fonctions, dans
l’ordre. Cette commande lance les tests à chaque enregistrement et vous dit ce qui ne va pas :

```sh
bayeskata watch {number}
```

Si vous bloquez, `bayeskata hint {number}` donne un indice à la fois. Ce sont de simples tests
pytest : `pytest katas/{folder}` les lance aussi.""",
)
POINTS = Text("{n} point{s}", "{n} point{s}")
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


def statements(kata: Kata, languages: tuple[str, ...]) -> str:
    for step in kata.steps:
        statement = kata.statement(step)
        if bool(statement.en) + bool(statement.fr) < len(languages):
            raise Refusal(NO_STATEMENT.format(step=step.name))
    names = {"folder": kata.folder.name, "file": kata.file.name, "number": kata.number}
    steps = (_step(kata, step, n) for n, step in enumerate(kata.steps, 1))
    opening = Text(ast.get_docstring(ast.parse(kata.stub.read_bytes())) or "", kata.manifest.fr)
    conventions = _paragraphs(opening)[1:]  # the first only repeats the title
    return "\n\n".join([str(INTRODUCTION.format(**names)), *conventions, *steps])


def solution(course: Course, kata: Kata, released: bool) -> str:
    if not released:
        return f"*{WITHHELD}*\n{{: .screen-only}}"
    code = fenced(translated(kata, course.solution(kata), language()), "python")
    return (
        f'<details class="success answer" markdown="1">\n<summary>{SOLUTION}</summary>\n\n'
        f"{code}\n\n</details>"
    )


def _step(kata: Kata, step: Step, rank: int) -> str:
    call = f"{step.name}({', '.join(kata.parameters(step))})"
    points = POINTS.format(n=step.points, s="s" * (step.points > 1))
    tags = {points: step.points, OPTIONAL: step.optional, WITH_PANDAS: step.pandas}
    notes = " · ".join(str(tag) for tag, applies in tags.items() if applies)
    paragraphs = _paragraphs(kata.statement(step))
    heading = f"### {rank}. `{call}` <small>{notes}</small> {{#step-{step.name}}}"
    return "\n\n".join(['<div class="step" markdown="1">', heading, *paragraphs, "</div>"])


def _paragraphs(docstring: Text) -> list[str]:
    return [_paragraph(text) for text in re.split(r"\n\s*\n", str(docstring))]


def _paragraph(text: str) -> str:
    """A docstring is plain text, apart from its `code` and its indented examples."""
    if text.startswith((" ", ">>>")):
        return fenced(dedent(text), "text")
    parts = re.split(r"(`[^`]+`)", text)
    return "".join(part if n % 2 else literal(part) for n, part in enumerate(parts))
