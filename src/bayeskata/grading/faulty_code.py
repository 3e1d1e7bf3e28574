"""Where a student's code is at fault, and that passage as an example for class."""

import re
from functools import partial

from bayeskata.course import Kata
from bayeskata.document import Block, Code, Document
from bayeskata.grading.candidates import PROSE, Found
from bayeskata.grading.gradebook import Misstep
from bayeskata.language import Text, joined
from bayeskata.runner.results import Fault, StepResult
from bayeskata.runner.slips import WORDS
from bayeskata.views.results import CHECKS

LONGEST_EXAMPLE = 40  # lines
DEFINITION = re.compile(r"^\w.*(?:\n(?:[ \t)#].*)?$)*", re.MULTILINE)

UNREADABLE = Text("Python cannot read this function.", "Python ne peut pas lire cette fonction.")


def faulty_lines(file: Found, result: StepResult) -> list[int]:
    """None for a step that another of the student's files defines: its lines are not these."""
    elsewhere = any(f"def {result.name}(" in helper for helper in file.helpers.values())
    if result.status in ("passed", "todo") or elsewhere:
        return []
    lines = [s.line for s in result.suspects] or [frame.line for frame in result.chain[-1:]]
    if lines and result.fault is not Fault.SYNTAX:
        return lines
    return [result.line] if result.line else []


def misstep_of(kata: Kata, file: Found, result: StepResult) -> Misstep | None:
    """Students whose code gives one wrong result for one input have most likely made one slip."""
    if result.status in ("passed", "todo") or result.at_import or result.because:
        return None
    example = Document(partial(_example, file, result))
    for mistake in kata.mistakes if result.mistake else ():
        if (mistake.step, mistake.name) == (result.name, result.mistake):
            return Misstep(mistake.name, str(mistake.message).replace("{total}", "…"), example)
    said = result.without_inputs().message if result.fault else CHECKS.format(law=result.law)
    slips = [WORDS[suspect.slip] for suspect in result.suspects[:1] if suspect.slip]
    told = UNREADABLE if result.fault is Fault.SYNTAX else joined([said, *slips], "\n")
    likeness = repr((result.inputs, result.returned or result.message))
    return Misstep("", told, example, likeness)


def _example(file: Found, result: StepResult) -> list[Block]:
    """The function at fault, without its docstring and its comments, which may be signed."""
    faulty = faulty_lines(file, result)
    bare = PROSE.sub(lambda prose: "\n" * prose[0].count("\n"), file.source)
    for function in DEFINITION.finditer(bare) if faulty else ():
        first = bare.count("\n", 0, function.start()) + 1
        lines = dict(enumerate(function[0].split("\n"), first))
        if faulty[0] in lines:
            kept = [n for n, line in lines.items() if line.strip()][:LONGEST_EXAMPLE]
            marked = [place for place, n in enumerate(kept, 1) if n in faulty and n != first]
            return [Code("\n".join(lines[n].rstrip() for n in kept), 1, marked)]
    return []
