"""The exercises that end a lesson. Python works out every variant; the script only compares."""

import json
from pathlib import Path
from typing import Any

from bayeskata.course import Kata
from bayeskata.course.settings import Settings
from bayeskata.document import Block, Bullets, Section, html
from bayeskata.document.html import Html, tag
from bayeskata.document.markdown import literal
from bayeskata.document.typography import spaced
from bayeskata.exact import read, verdict
from bayeskata.exercises import Exercise, Problem, Template, judge, templates
from bayeskata.exercises.spelling import stored
from bayeskata.language import Text, joined, language, speaking
from bayeskata.views import exercise as view
from bayeskata.workspace.download import public_files

# Of each template: the first is in the page, and all are in a script beside it.
VARIANTS = 30
FEWER_VARIANTS = 12  # for those that an exam takes by name, which are longer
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
    "step": Text("One step", "Une étape"),
    "another": Text("Another one", "Un autre"),
    "waiting": Text(
        "The other variants have not loaded. Check your connection, then try again.",
        "Les autres variantes ne sont pas chargées. Vérifiez la connexion, puis réessayez.",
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
    "unequal": joined([verdict.UNREADABLE, read.UNEQUAL], " "),
    "echo": verdict.ECHO,
    "exact": verdict.EXACT,
    "reducible": verdict.REDUCIBLE,
    "rounded": verdict.ROUNDED,
    "wrong": verdict.WRONG,
    "coarse": verdict.TOO_COARSE,
    "close": verdict.CLOSE,
    "percent": verdict.PERCENT,
    "odds": verdict.ODDS,
    "allWrong": judge.WRONG,
    "lookAgain": judge.LOOK_AGAIN,
    **{f"all-{name}": said for name, said in judge.PRECISIONS.items()},
}


def section(kata: Kata, settings: Settings) -> str:
    if not (found := templates(kata)):
        return ""
    script = tag(
        "script",
        defer=True,
        src="../assets/exercises.js",
        data_kata=kata.folder.name,
        data_language=language(),
        data_words=_json({name: spaced(text) for name, text in WORDS.items()}),
    )
    loading = tag("div", Html('<link rel="stylesheet" href="../assets/exercises.css">'), script)
    boxes = (f"### {literal(template.title)}\n\n{_box(template)}" for template in found)
    shipped = kata.folder / "exercises.py" in public_files(kata, kata in settings.diagnosed)
    more = [str(MORE.format(number=kata.number))] * shipped
    return "\n\n".join([str(INTRODUCTION), *boxes, *more, loading])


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
            script = f"window.exerciseVariants = {data};\n"
            found[f"assets/exercises/{kata.folder.name}.{lang}.js"] = script.encode()
    return found


def marking(part: Exercise) -> dict[str, Any]:
    """All that the script needs to give a verdict."""
    return {
        "kind": part.kind,
        "options": list(map(spaced, part.options.values())),
        "answer": stored(part, part.answer),
        "wrong": [[stored(part, v), spaced(m.message)] for m, v in judge.recognised(part).items()],
    }


def _different(template: Template) -> list[Problem]:
    """The first, then the others with like beside like, which compresses better."""
    count = FEWER_VARIANTS if template.by_name else VARIANTS
    first, *others = {p.wording: p for p in map(template.draw, range(count))}.values()
    return [first, *sorted(others, key=lambda problem: problem.wording)]


def _box(template: Template) -> Html:
    return tag("div", _variant(template.draw(0)), style="exercise", data_name=template.name)


def _variant(problem: Problem) -> Html:
    story = (
        [tag("div", html.write(view.blocks(problem.story)), style="statement")]
        if problem.story
        else []
    )
    return tag("div", *story, *(_part(*pair) for pair in problem.lettered.items()), style="variant")


def _part(letter: str, part: Exercise) -> Html:
    """Its options are listed for paper, and for a browser with no script."""
    options = [Bullets([*part.options.values()], style="options")] if part.options else []
    steps = (
        Section([*map(_check, step.checks), *step.blocks], "working-step")
        for step in view.steps(part)
    )
    working = tag("div", html.write(steps), style="working")
    return tag(
        "div",
        tag("div", html.write([*view.asked(letter, part), *options]), style="statement"),
        tag("details", tag("summary", WORKING), working, style="answer", data_search_exclude=True),
        style="part",
        data_marking=_json(marking(part)),
    )


def _check(check: Exercise) -> Block:
    asked = html.write(view.asked("", check))
    return tag("div", asked, style="checkpoint", hidden=True, data_marking=_json(marking(check)))


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
