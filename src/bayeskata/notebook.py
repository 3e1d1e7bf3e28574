"""The diagnosis, for a function written in a notebook."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from bayeskata.course import Kata, find_course
from bayeskata.language import Refusal, Text, joined, language, speaking
from bayeskata.runner.results import Status, StepResult
from bayeskata.runner.session import run_kata
from bayeskata.runner.student import FunctionStudent
from bayeskata.views.results import STATUS
from bayeskata.views.results_terminal import Terminal
from bayeskata.workspace import workspace_language

NO_SUCH_STEP = Text(
    "No kata has a step named {name!r}. Give your function the name that it has in the stub.",
    "Aucun kata n’a d’étape {name!r}. Donnez à votre fonction le nom qu’elle a dans l’énoncé.",
)
DID_YOU_MEAN = Text("Did you mean `{name}`?", "Vouliez-vous dire `{name}` ?")
WHICH_KATA = Text(
    "Several katas have a step named {name!r}. Say which: diagnose({name}, kata={number}).",
    "Plusieurs katas ont une étape {name!r}. Précisez : diagnose({name}, kata={number}).",
)


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """Shows as the terminal would; true if the step passes."""

    status: Status
    mistake: str | None
    message: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return self.status == "passed"


def diagnose(
    function: Callable[..., Any], kata: str | int | None = None, lang: str | None = None
) -> Diagnosis:
    """Run the tests of the step that has this function's name, and explain what fails."""
    name = getattr(function, "__name__", repr(function))
    with speaking(lang or language(workspace_language())):
        home = _home(name, kata)
        student = FunctionStudent({name: function})
        (result,) = run_kata(home, student, steps=[name], search=True).steps
        text = _text(home, result, function)
        if not _shows_results():
            print(text)
        return Diagnosis(result.status, result.mistake, str(result.message), text)


def _shows_results() -> bool:
    """A notebook and Python's prompt show what a call returns; a script does not."""
    ipython = sys.modules.get("IPython")
    return hasattr(sys, "ps1") or bool(ipython and ipython.get_ipython())


def _home(name: str, kata: str | int | None) -> Kata:
    course = find_course(or_built_in=True)
    katas = course.katas if kata is None else [course.kata(kata)]
    homes = [kata for kata in katas if any(step.name == name for step in kata.steps)]
    if not homes:
        near = get_close_matches(name, [step.name for kata in katas for step in kata.steps], n=1)
        guesses = (DID_YOU_MEAN.format(name=guess) for guess in near)
        raise Refusal(joined([NO_SUCH_STEP.format(name=name), *guesses], " "))
    if len(homes) > 1:
        raise Refusal(WHICH_KATA.format(name=name, number=homes[0].number))
    return homes[0]


def _text(kata: Kata, result: StepResult, function: Callable[..., Any]) -> str:
    if result.passed and not result.output:
        return f"✓ {result.name}  {STATUS['passed']}"
    script = getattr(function, "__globals__", {}).get("__file__")
    place = Path(script).name if script else str(Text("your cell", "votre cellule"))
    return Terminal().verdict(kata, result, file=place)
