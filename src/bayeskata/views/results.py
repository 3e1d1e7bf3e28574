"""A step's verdict as blocks: the one diagnosis that every screen and page shows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from bayeskata.course import Kata, Step
from bayeskata.document import Block, Code, Section, Table
from bayeskata.document.spans import prose, styled
from bayeskata.language import Text, joined
from bayeskata.runner.results import (
    NOT_EXPECTED,
    WRONG_MARK,
    Fault,
    KataResult,
    Row,
    Status,
    StepResult,
    Suspect,
)
from bayeskata.runner.slips import WORDS

STATUS: dict[Status, Text] = {
    "passed": Text("passed", "réussi"),
    "todo": Text("to do", "à faire"),
    "inexact": Text("inexact", "inexact"),
    "wrong": Text("wrong", "faux"),
    "error": Text("error", "erreur"),
    "timeout": Text("timeout", "temps dépassé"),
}
STEPS_DONE = Text("{done} of {total} steps", "étapes : {done} sur {total}")
SOLVED = Text("✓ {title}: solved.", "✓ {title} : résolu.")
OPTIONAL = Text("optional", "facultatif")
HINT = Text("Hint {number} of {total}", "Indice {number} sur {total}")
LINE = Text("line {line}", "ligne {line}")

# These have the status "inexact", which would make a student look for a float.
NO_VALUE: dict[Fault | None, Text] = {
    Fault.NAN: Text("not a number", "pas un nombre"),
    Fault.ZOO: Text("division by 0", "division par 0"),
    Fault.BOOL: Text("not a number", "pas un nombre"),
}
KNOWN_MISTAKE = Text("a known mistake", "erreur classique")
WAITS_FOR = Text("calls {step}", "appelle {step}")
NOT_RUN = Text("not run", "non exécuté")
YOU_GAVE = Text("you gave", "votre résultat")
EXPECTED = Text("expected", "attendu")
YOURS = Text("yours", "le vôtre")
YOU_PRINTED = Text("Your code printed:", "Votre code a affiché :")
CHECKS = Text("The rule being tested: {law}", "La règle testée : {law}")
BECAUSE = Text(
    "This step calls `{step}`, which does not pass yet: mend that one first.",
    "Cette étape appelle `{step}`, qui ne réussit pas encore : corrigez d’abord celle-là.",
)
ONLY_BECAUSE = Text(
    "This fails only because `{step}` does: mend that step first.",
    "Cet échec vient seulement de `{step}` : corrigez d’abord cette étape-là.",
)
IN_FUNCTION = Text("In `{function}`:", "Dans `{function}` :")
WHICH_LEADS_TO = Text("which leads to `{function}`:", "qui mène à `{function}` :")
# By what a small change mends, then for one line and for two.
LEADS = {
    "all": (
        Text(
            "One small change to this line would pass every test:",
            "Un petit changement à cette ligne ferait réussir tous les tests :",
        ),
        Text(
            "One small change to either of these lines would pass every test:",
            "Un petit changement à l’une de ces lignes ferait réussir tous les tests :",
        ),
    ),
    "together": (
        Text(
            "Two small changes to this line would pass every test:",
            "Deux petits changements à cette ligne feraient réussir tous les tests :",
        ),
        Text(
            "A small change to each of these lines would pass every test:",
            "Un petit changement à chacune de ces lignes ferait réussir tous les tests :",
        ),
    ),
    "some": (
        Text(
            "One small change to this line would bring your results closer:",
            "Un petit changement à cette ligne rapprocherait vos résultats des bons :",
        ),
    ),
    "": (
        Text("Look at this line:", "Regardez cette ligne :"),
        Text("Look at these lines:", "Regardez ces lignes :"),
    ),
}
SPOT = Text("Look at this part of line {line}:", "Regardez cette partie de la ligne {line} :")
WORKING = Text("This case, worked out:", "Ce cas, calculé pas à pas :")

MOST_PRINTED_LINES = 12


def explained(
    kata: Kata, result: StepResult, *, expected: bool = True, inputs: bool = True
) -> list[Block]:
    """The failing call, what is wrong with it, and where to look.

    `expected=False` withholds the right answer; `inputs=False` hides a private test's case.
    """
    result = result if expected else result.without_expected()
    result = result if inputs else result.without_inputs()
    blocks: list[Block] = []
    if result.status == "todo":
        blocks += _paragraphs(_unwrapped(kata.statement(kata.step(result.name))), "statement")
    if result.because:
        words = ONLY_BECAUSE if result.only_because else BECAUSE
        blocks += _paragraphs(words.format(step=result.because), "message")
    return [
        *blocks,
        *_call(result),
        *_message(result),
        *_chain(result),
        *_printed(result),
        *_suspects(result),
    ]


def hints(step: Step, result: StepResult | None = None) -> list[list[Block]]:
    """In the order to give them: those about this very failure, then the step's own."""
    own = [_paragraphs(hint, "hint") for hint in step.hints]
    if result is None or result.private:
        return own
    spots = [block for suspect in result.suspects for block in _spot(suspect)]
    return [*filter(None, [spots, _working(result)]), *own]


def note(result: StepResult) -> Text:
    """A few words for a list of steps."""
    if result.at_import:
        return NOT_RUN
    waits = result.because and WAITS_FOR.format(step=result.because)
    status = NO_VALUE.get(result.fault, STATUS[result.status])
    return joined(filter(None, [status, result.mistake and KNOWN_MISTAKE, waits]))


def as_json(results: Iterable[KataResult]) -> dict[str, Any]:
    return {"katas": [{"name": r.name, "steps": list(map(_step_json, r.steps))} for r in results]}


def _step_json(step: StepResult) -> dict[str, Any]:
    return {
        "name": step.name,
        "status": step.status,
        "mistake": step.mistake,
        "message": str(step.message),
        "line": step.line,
        "output": step.output,
        "suspects": [suspect.line for suspect in step.suspects],
    }


def _call(result: StepResult) -> list[Block]:
    rows = [
        *_rows("", result.inputs),
        *_rows(YOU_GAVE, result.returned),
        *_rows(EXPECTED, result.expected),
    ]
    if result.clues:
        clues = styled("aside", joined(result.clues, str(Text("; ", " ; "))))
        if len(result.returned) == len(result.returned[0][1]) == 1:
            rows[len(result.inputs)].append(clues)
        else:
            rows.append([str(YOURS), clues])
    return [Table((), rows, style="call")] if rows else []


def _rows(name: object, rows: list[Row]) -> list[list[object]]:
    return [
        [f"{name}{label}", *(styled("wrong", c) if WRONG_MARK in c else c for c in cells)]
        for label, cells in rows
    ]


def _message(result: StepResult) -> list[Block]:
    lines = [str(result.message)]
    if result.message == NOT_EXPECTED and result.expected:  # the table has said so
        return []
    if result.message == NOT_EXPECTED or (result.private and str(result.law) not in lines[0]):
        lines.append(str(CHECKS.format(law=result.law)))
    return _paragraphs("\n".join(lines), "message")


def _chain(result: StepResult) -> list[Block]:
    blocks: list[Block] = []
    for n, frame in enumerate(result.chain):
        if len(result.chain) > 1 or frame.function not in (result.name, "<module>"):
            blocks.append(
                prose((WHICH_LEADS_TO if n else IN_FUNCTION).format(function=frame.function))
            )
        blocks.append(Code(frame.source, frame.line, [frame.line]))
    if result.chain:
        outermost = len(result.chain) == 1  # then the arguments are in sight already
        shown = {label.partition("[")[0] for label, _ in result.inputs} if outermost else set()
        values = [row for row in result.chain[-1].values if row[0] not in shown]
        blocks += [Table((), _rows("", values), style="call values")] * bool(values)
    return [Section(blocks, "tight chain")] if blocks else []


def _suspects(result: StepResult) -> list[Block]:
    suspects = result.suspects
    quoted = [frame.line for frame in result.chain]
    if not suspects or ([s.line for s in suspects] == quoted and not suspects[0].mends):
        return []
    blocks: list[Block] = [LEADS[suspects[0].mends][len(suspects) > 1]]
    for suspect in suspects:
        blocks.append(Code(suspect.source, suspect.line, [suspect.line]))
        if suspect.slip and result.fault is not Fault.SYNTAX:
            blocks.append(replace(prose(WORDS[suspect.slip]), style="slip"))
    return [Section(blocks, "tight suspects")]


def _printed(result: StepResult) -> list[Block]:
    lines = result.output.splitlines()
    if len(lines) > MOST_PRINTED_LINES:
        lines[MOST_PRINTED_LINES:] = ["…"]
    return [Section([Code("\n".join(lines))], "tight printed", YOU_PRINTED)] if lines else []


def _spot(suspect: Suspect) -> Iterator[Block]:
    if suspect.span:
        start, end = suspect.span
        before = suspect.source[:start].lstrip().expandtabs(4)
        pointer = " " * len(before) + "^" * max(1, len(suspect.source[start:end]))
        code = Code(f"{before}{suspect.source[start:]}\n{pointer}", style="spot")
        yield Section([SPOT.format(line=suspect.line), code], "tight")


def _working(result: StepResult) -> list[Block]:
    if not result.working:
        return []
    from bayeskata.views.results_working import working  # and sympy with it

    blocks = working(result.working)
    return [WORKING, *blocks] if blocks else []


def _paragraphs(words: object, style: str) -> list[Block]:
    """An indented line is an example, and stays as it is."""
    sections: list[Block] = []
    for part in filter(None, str(words).split("\n\n")):
        lines = [Code(line) if line.startswith("  ") else prose(line) for line in part.split("\n")]
        sections.append(Section([Code(part)] if part.startswith("  ") else lines, f"tight {style}"))
    return sections


def _unwrapped(statement: Text) -> str:
    """A docstring's prose was wrapped for an editor; its lists and examples keep their lines."""
    return re.sub(r"(?m)^(\S.*)(\n[^\s>-].*)+", lambda m: m[0].replace("\n", " "), str(statement))
