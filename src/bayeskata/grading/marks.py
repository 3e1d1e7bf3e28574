"""One student's marks, and those of the class, as data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bayeskata.course import Kata
from bayeskata.grading.candidates import Found, NotFound
from bayeskata.grading.gradebook import Item, Mark, Misstep, Problem, Score
from bayeskata.grading.submissions import Submission
from bayeskata.language import LANGUAGES, Text, joined
from bayeskata.runner.results import KataResult

OUT_OF_REACH = re.compile(r"(ModuleNotFound|Import|Permission|FileNotFound)Error.*")

DENIED = Text(
    "{file} uses something that is not available during grading ({error}).",
    "{file} utilise quelque chose qui n’est pas disponible pendant la correction ({error}).",
)
UNLOADABLE = Text(
    "No step of {file} could be run. {message}",
    "Aucune étape de {file} n’a pu être exécutée. {message}",
)
NOTHING = Text("No kata’s file was found.", "Aucun fichier de kata n’a été trouvé.")


@dataclass(frozen=True)
class Work:
    """What a student handed in for one kata, and the verdict on it if it could be run."""

    kata: Kata
    file: Found | NotFound
    result: KataResult | None = None


def items_of(katas: Sequence[Kata]) -> list[Item]:
    return [
        Item(step.name, step.points, kata.name, heading(kata))
        for kata in katas
        for step in kata.steps
    ]


def heading(kata: Kata) -> Text:
    return joined([f"{kata.number:02}", kata.title], " ")


def mark_of(submission: Submission, works: Sequence[Work], faults: Sequence[Text]) -> Mark:
    scores, problems = [], []
    for work in works:
        for step in work.kata.steps:
            verdict = work.result.step(step.name) if work.result else None
            misstep = (
                Misstep(verdict.mistake, verdict.message) if verdict and verdict.mistake else None
            )
            scores.append(
                Score(verdict.status, step.points * verdict.passed, misstep) if verdict else Score()
            )
        if isinstance(lack := work.file, NotFound):
            weight = "check" if lack.kind == "ambiguous" else "routine"
            problems.append(
                Problem(submission.label, lack.kind, lack.reason, work.kata.name, weight)
            )
        elif denial := _denial(work):
            problems.append(Problem(submission.label, "denied", denial, work.kata.name))
        elif failure := _load_failure(work):
            problems.append(Problem(submission.label, "unloadable", failure, work.kata.name))
    problems += [Problem(submission.label, "unreadable", fault) for fault in faults]
    page = f"feedback/{submission.slug}.html"
    return Mark(submission.label, tuple(scores), (submission.slug,), page, tuple(problems))


def _denial(work: Work) -> Text | None:
    """A failure that the student may never have seen on their own machine."""
    for verdict in work.result.steps if work.result else ():
        found = OUT_OF_REACH.search(verdict.message.en)
        if found and work.kata.step(verdict.name).points:
            return DENIED.format(file=work.kata.file.name, error=_excerpt(found[0], 120))
    return None


def _load_failure(work: Work) -> Text | None:
    """One slip that costs the whole kata: every step fails alike, before it gets an input."""
    verdicts = work.result.steps if work.result else ()
    failures = {(verdict.message, verdict.line) for verdict in verdicts}
    if len(failures) != 1 or any(
        v.inputs or v.status not in ("error", "timeout") for v in verdicts
    ):
        return None
    message = Text(*(_excerpt(verdicts[0].message[lang], 300) for lang in LANGUAGES))
    return UNLOADABLE.format(file=work.kata.file.name, message=message)


def _excerpt(words: str, length: int) -> str:
    """The start of a text that a student's code had a hand in, fit for a terminal."""
    return "".join(filter(str.isprintable, " ".join(words.partition("\n")[0][:length].split())))
