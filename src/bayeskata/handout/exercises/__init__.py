"""The exercises that end a lesson. Python works out every variant; the script only compares."""

import json
from html import escape
from pathlib import Path
from typing import Any

from bayeskata.course import Kata
from bayeskata.course.settings import Settings
from bayeskata.document import Bullets, html
from bayeskata.document.markdown import literal
from bayeskata.document.typography import spaced
from bayeskata.exact import fraction, read, verdict
from bayeskata.exercises import Exercise, Template, templates
from bayeskata.exercises.judge import judge_choice
from bayeskata.language import Text, language, speaking
from bayeskata.views import exercise as view

VARIANTS = 30  # of each template: the first is in the page, and all are in a script beside it
HERE = Path(__file__).parent

INTRODUCTION = Text(
    "## Exercises\n\nTake a pen. Give exact values: a fraction, or a decimal that ends.",
    "## Exercices\n\nPrenez un stylo. Donnez des valeurs exactes : une fraction, ou un nombre "
    "décimal qui tombe juste.",
)
MORE = Text(
    "For endless variants: `bayeskata practice {number}`.",
    "Pour des variantes à volonté : `bayeskata practice {number}`.",
)
WORKING = Text("Working", "Correction")
WORDS = {
    "answer": Text("Your answer", "Votre réponse"),
    "check": Text("Check", "Vérifier"),
    "another": Text("Another one", "Un autre"),
    "waiting": Text(
        "The other variants have not loaded. Check your connection, then reload the page.",
        "Les autres variantes ne sont pas chargées. Vérifiez la connexion, puis rechargez la page.",
    ),
    "unfinished": Text(
        "Finish the arithmetic, then give one fraction, decimal or percentage.",
        "Terminez le calcul, puis donnez une seule fraction, un décimal ou un pourcentage.",
    ),
    "unreadable": Text(
        "I cannot read your answer. Write one number, such as 3/8, 0.375 or 37.5%.",
        "Je n’arrive pas à lire votre réponse. Écrivez un seul nombre : 3/8, 0,375 ou 37,5 %.",
    ),
    "thousands": read.THOUSANDS,
    "echo": verdict.ECHO,
    "exact": verdict.EXACT,
    "reducible": verdict.REDUCIBLE,
    "rounded": verdict.ROUNDED,
    "wrong": verdict.WRONG,
    "coarse": verdict.TOO_COARSE,
    "close": verdict.CLOSE,
    "percent": verdict.PERCENT,
}


def section(kata: Kata, settings: Settings) -> str:
    if not (found := templates(kata)):
        return ""
    words = _json({name: spaced(text) for name, text in WORDS.items()})
    loading = (
        '<div><link rel="stylesheet" href="../assets/exercises.css">'
        f'<script defer src="../assets/exercises.js" data-words="{escape(words)}"></script>'
        f'<script async src="../{_variants_path(kata)}"></script></div>'
    )
    boxes = (f"### {literal(template.title)}\n\n{_box(template)}" for template in found)
    return "\n\n".join([str(INTRODUCTION), *boxes, str(MORE.format(number=kata.number)), loading])


def files(settings: Settings) -> dict[str, bytes | Path]:
    found: dict[str, bytes | Path] = {
        f"assets/{name}": HERE / name for name in ("exercises.js", "exercises.css")
    }
    for kata in settings.katas:
        drawn = {template.name: _different(template) for template in templates(kata)}
        for lang in settings.languages if drawn else ():
            with speaking(lang):
                data = _json({name: list(map(_variant, each)) for name, each in drawn.items()})
                # A script and not JSON, since a page opened from a folder may not fetch.
                found[_variants_path(kata)] = f"window.exerciseVariants = {data};\n".encode()
    return found


def marking(exercise: Exercise) -> dict[str, Any]:
    """All that the script needs to give a verdict."""
    if exercise.options:
        judged = ((label, judge_choice(exercise, key)) for key, label in exercise.options.items())
        return {"options": [[spaced(label), j.verdict, spaced(j.message)] for label, j in judged]}
    wrong = [[fraction(value), spaced(m.message)] for m, value in exercise.wrong.items()]
    return {"answer": fraction(exercise.answer), "wrong": wrong}


def _different(template: Template) -> list[Exercise]:
    drawn = map(template.draw, range(VARIANTS))
    return list({exercise.wording: exercise for exercise in drawn}.values())


def _box(template: Template) -> str:
    first = template.draw(0)
    return (
        f'<div class="exercise" data-name="{escape(template.name)}" '
        f'data-marking="{escape(_json(marking(first)))}">'
        f'<div class="statement">{_statement(first)}</div>'
        f'<details class="answer" data-search-exclude><summary>{WORKING}</summary>'
        f'<div class="working">{html.write(view.working(first))}</div></details></div>'
    )


def _statement(exercise: Exercise) -> str:
    """With its options, for paper and for a browser with no script."""
    options = [Bullets([*exercise.options.values()], style="options")] if exercise.options else []
    return html.write([*view.blocks(exercise.statement), *options])


def _variant(exercise: Exercise) -> dict[str, Any]:
    working = html.write(view.working(exercise))
    return {"statement": _statement(exercise), "working": working, **marking(exercise)}


def _variants_path(kata: Kata) -> str:
    return f"assets/exercises/{kata.folder.name}.{language()}.js"


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
