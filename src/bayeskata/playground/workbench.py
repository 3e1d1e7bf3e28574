"""The workbench's page, and all that it shows of the katas before Python has run."""

import json
from typing import Any

from bayeskata.course import Kata, Step
from bayeskata.course.settings import Settings
from bayeskata.course.translation import translated
from bayeskata.document import Section, html
from bayeskata.document.html import Html, tag
from bayeskata.handout import kata_section
from bayeskata.handout.cache import digest
from bayeskata.handout.links import page_name, relink
from bayeskata.handout.markup import to_html
from bayeskata.handout.pages import LESSONS
from bayeskata.language import Text, language
from bayeskata.playground import words
from bayeskata.playground.bundle import tests_version
from bayeskata.playground.frame import button, framed, header
from bayeskata.playground.inside.report import progress, step_view

TITLE = Text("Workbench", "Atelier")
KATA = Text("Kata", "Kata")
LESSON = Text("Lesson", "Leçon")
MY_WORK = Text("My work", "Mon travail")
STEPS = Text("Steps", "Étapes")
STATEMENT = Text("Statement", "Énoncé")
RESULT = Text("Result", "Résultat")
CONVENTIONS = Text("For the whole kata", "Pour tout le kata")
RUN, THE_TESTS = Text("Run", "Lancer"), Text(" the tests", " les tests")
STOP = Text("Stop", "Arrêter")
SHORTCUTS = Text(
    "Ctrl+Enter runs the tests. Esc then Tab leaves the editor.",
    "Ctrl+Entrée lance les tests. Échap puis Tab quitte l’éditeur.",
)
SAVED = Text("Saved in this browser.", "Enregistré dans ce navigateur.")
UNSAVED = Text(
    "This browser cannot store your work. Download it from “My work” before you leave.",
    "Ce navigateur ne peut pas enregistrer votre travail. Téléchargez-le depuis « Mon travail » "
    "avant de partir.",
)
CHANGED = Text(
    "The code or its tests have changed since this result.",
    "Le code ou ses tests ont changé depuis ce résultat.",
)
NEW_STUB = Text(
    "The starting file has changed since you began: see the new one",
    "Le fichier de départ a changé depuis vos débuts : voir le nouveau",
)
CLOSE = Text("Close", "Fermer")
DOWNLOAD = Text("Download my work", "Télécharger mon travail")
LOAD = Text("Load a zip or a file", "Charger un zip ou un fichier")
RESET = Text("Reset this kata", "Réinitialiser ce kata")
VERSIONS = Text("Earlier versions", "Versions précédentes")
ALL_KATAS = Text("All my katas", "Tous mes katas")
TEST_ALL = Text("Test those that are untested", "Tester ceux qui sont à tester")
ERASE = Text("Erase my work from this browser", "Effacer mon travail de ce navigateur")

COMMANDS = {
    "indent": ("⇥", Text("Indent", "Indenter")),
    "dedent": ("⇤", Text("Unindent", "Désindenter")),
    "undo": ("↶", Text("Undo typing", "Annuler la frappe")),
    "redo": ("↷", Text("Redo typing", "Rétablir la frappe")),
}
SYMBOLS = "()[]{}:_=*/+"  # a phone's keyboard hides them two screens away


def page(settings: Settings) -> bytes:
    top = header(
        "workbench",
        settings,
        tag("h1", tag("select", id="kata", aria_label=KATA)),
        tag("span", id="standing"),
        button("read", LESSON, id="read"),
        button("work", MY_WORK),
    )
    parts = [
        top,
        tag("p", UNSAVED, id="unsaved", role="alert", hidden=True),
        tag("nav", id="steps", aria_label=STEPS),
        tag("section", id="statement", aria_label=STATEMENT, tabindex=0),
        tag("div", id="lesson"),
        tag("div", id="code"),
        tag("div", *_keys(), id="keys"),
        button("run", RUN, tag("span", THE_TESTS, style="wide"), id="run", style="primary"),
        button("stop", STOP, id="stop", hidden=True),
        tag("p", id="status", role="status"),
        _result(),
        tag("p", id="network"),
        tag("p", SHORTCUTS, " ", tag("span", SAVED, id="saved"), id="shortcuts"),
        _my_work(),
    ]
    return framed("workbench", TITLE, parts, words.WORKBENCH)


def course_data(settings: Settings) -> bytes:
    katas = [_kata(kata) for kata in settings.katas]
    return json.dumps({"katas": katas}, ensure_ascii=False).encode()


def _keys() -> list[Html]:
    commands = (
        button("command", sign, data_name=name, aria_label=label, tabindex=-1)
        for name, (sign, label) in COMMANDS.items()
    )
    return [*commands, *(button("type", sign, data_symbol=sign, tabindex=-1) for sign in SYMBOLS)]


def _result() -> Html:
    return tag(
        "section",
        tag("details", tag("summary", NEW_STUB), tag("pre"), id="new-stub", hidden=True),
        tag("h2", id="verdict", aria_live="polite"),
        tag("p", CHANGED, id="changed", hidden=True),
        tag("div", id="diagnosis"),
        tag("div", id="hints"),
        tag("p", id="actions"),
        id="result",
        aria_label=RESULT,
        tabindex=0,
    )


def _my_work() -> Html:
    def row(*parts: Html) -> Html:
        return tag("div", *parts, style="row")

    return tag(
        "dialog",
        row(tag("h2", MY_WORK), button("close", CLOSE)),
        row(button("download", DOWNLOAD), button("load", LOAD), button("reset", RESET)),
        tag("input", id="picker", type="file", accept=".zip,.py", hidden=True),
        tag("p", id="notice", role="status"),
        *(tag("p", words.PYTHON[state], style=state) for state in ("copying", "offline")),
        tag("details", tag("summary", VERSIONS), tag("ul", id="versions")),
        tag("h3", ALL_KATAS),
        tag("ul", id="katas"),
        row(button("testAll", TEST_ALL, id="test-all"), button("erase", ERASE)),
        id="work",
        aria_label=MY_WORK,
    )


def _kata(kata: Kata) -> dict[str, Any]:
    steps = [
        {"name": step.name, "statement": _statement(kata, step), **step_view(kata, step, None)}
        for step in kata.steps
    ]
    return {
        "name": kata.name,
        "title": f"{kata.number:02} {kata.title}",
        "page": f"{kata.folder.name}.html",
        "path": f"katas/{kata.folder.name}/{kata.file.name}",
        "source": translated(kata, kata.stub, language()),
        "stub": digest([kata.stub])[:12],
        "tests": tests_version(kata),
        "progress": progress(kata, {}),
        "steps": steps,
    }


def _statement(kata: Kata, step: Step) -> str:
    call = tag("h2", tag("code", f"{step.name}({', '.join(kata.parameters(step))})"))
    own, shared = kata_section.step_statement(kata, step), kata_section.conventions(kata)
    folded = [Section([Html(to_html(shared))], summary=CONVENTIONS)] if shared else []
    written = html.write([call, Html(to_html(own)), *folded])
    # Its links are written for the lesson, whose page lies beside this one.
    return relink(written, f"{LESSONS}/", lambda file, anchor: f"{page_name(file)}.html#{anchor}")
