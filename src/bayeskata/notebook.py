"""The diagnosis, for a function written in a notebook."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bayeskata.course import Kata, find_course
from bayeskata.language import Refusal, Text, language, speaking
from bayeskata.runner.results import Status, StepResult
from bayeskata.runner.session import run_kata
from bayeskata.runner.student import FunctionStudent
from bayeskata.views.results import STATUS, Terminal
from bayeskata.workspace import workspace_language

NO_SUCH_STEP = Text(
    "No kata has a step named {name!r}. Give your function the name that it has in the stub.",
    "Aucun kata n’a d’étape {name!r}. Donnez à votre fonction le nom qu’elle a dans l’énoncé.",
)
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
        (result,) = run_kata(home, FunctionStudent({name: function}), steps=[name]).steps
        return Diagnosis(result.status, result.mistake, str(result.message), _text(home, result))


def _home(name: str, kata: str | int | None) -> Kata:
    course = find_course(or_built_in=True)
    katas = course.katas if kata is None else [course.kata(kata)]
    homes = [kata for kata in katas if any(step.name == name for step in kata.steps)]
    if not homes:
        raise Refusal(NO_SUCH_STEP.format(name=name))
    if len(homes) > 1:
        raise Refusal(WHICH_KATA.format(name=name, number=homes[0].number))
    return homes[0]


def _text(kata: Kata, result: StepResult) -> str:
    if result.passed:
        return f"✓ {result.name}  {STATUS['passed']}"
    return Terminal().failure(kata, result, file=str(Text("your cell", "votre cellule")))
