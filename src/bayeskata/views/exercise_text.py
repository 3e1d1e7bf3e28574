"""An exercise as plain text, for the terminal."""

from collections.abc import Iterable
from shutil import get_terminal_size
from string import ascii_lowercase
from textwrap import fill

from bayeskata.exercises import Block, Derivation, Exercise, Graph, Table
from bayeskata.exercises.stress import Stress
from bayeskata.language import Text, language

ANSWER = Text("Answer: {answer}", "Réponse : {answer}")
MISTAKE = Text("{value} ({name}): {message}", "{value} ({name}) : {message}")
STRESS = Text(
    "{name:28} {ms:5.1f} ms  {draws:4.1f} draws  {statements:4} statements  "
    "commonest answer {share:.0%}",
    "{name:28} {ms:5.1f} ms  {draws:4.1f} tirages  {statements:4} énoncés  "
    "réponse la plus fréquente {share:.0%}",
)


def paragraph(text: object) -> str:
    return fill(str(text), min(get_terminal_size().columns - 1, 88), break_on_hyphens=False)


def question(exercise: Exercise) -> str:
    options = zip(ascii_lowercase, exercise.options.values(), strict=False)
    listed = "\n".join(f"  {letter}) {option}" for letter, option in options)
    return "\n\n".join(filter(None, [blocks(exercise.statement), listed]))


def working(exercise: Exercise) -> str:
    return blocks([*exercise.working, ANSWER.format(answer=written(exercise, exercise.answer))])


def known_mistakes(exercise: Exercise) -> str:
    return "\n".join(
        paragraph(MISTAKE.format(value=written(exercise, value), name=m.name, message=m.message))
        for m, value in exercise.wrong.items()
    )


def written(exercise: Exercise, value: object) -> str:
    """An answer, right or wrong, as a student would write it."""
    return str(exercise.options.get(value, value))


def stress_line(result: Stress) -> str:
    if result.crash:
        return result.template.name
    line = STRESS.format(
        name=result.template.name,
        ms=1000 * result.seconds / result.seeds,
        draws=result.mean_draws,
        statements=result.statements,
        share=result.commonest_answer[1] / result.seeds,
    )
    return str(line)


def blocks(parts: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, parts))


def arcs(graph: Graph) -> list[str]:
    return [*(f"{parent} → {child}" for parent, child in graph.arcs), *map(str, graph.alone)]


def _block(block: Block) -> str:
    if isinstance(block, Derivation):
        from bayeskata.views.derivation import explain

        return explain(block.result, names=block.french if language() == "fr" else {}).text()
    if isinstance(block, Graph):
        return "\n".join(f"  {arc}" for arc in arcs(block))
    if isinstance(block, Table):
        rows = [[str(cell) for cell in row] for row in [block.header, *block.rows]]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  " + "   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return paragraph(block)
