"""An exercise as plain text, for the terminal."""

from collections.abc import Iterable, Iterator
from shutil import get_terminal_size
from textwrap import fill

from bayeskata.exact import beside
from bayeskata.exercises import Block, Derivation, Exercise, Graph, Table, Template
from bayeskata.exercises.judge import letters
from bayeskata.exercises.stress import Stress
from bayeskata.language import Text, language
from bayeskata.views.derivation import document, explain
from bayeskata.views.derivation.spans import span
from bayeskata.views.typography import GLUE, spaced

ANSWER = Text("Answer: {answer}", "Réponse : {answer}")
MISTAKE = Text("{value} ({name}): {message}", "{value} ({name}) : {message}")
STRESS = Text(
    "{name:28} {ms:5.1f} ms  {draws:4.1f} draws  {statements:4} statements  "
    "commonest answer {share:.0%}",
    "{name:28} {ms:5.1f} ms  {draws:4.1f} tirages  {statements:4} énoncés  "
    "réponse la plus fréquente {share:.0%}",
)


def paragraph(text: object) -> str:
    width = min(get_terminal_size().columns - 3, 88)
    return fill(spaced(text), width, break_on_hyphens=False).replace(GLUE, " ")


def question(exercise: Exercise) -> str:
    marks = {option: f"{letter})" for option, letter in letters(exercise).items()}
    listed = "\n".join(f"  {marks.get(o, '-')} {label}" for o, label in exercise.options.items())
    return "\n\n".join(filter(None, [blocks(exercise.statement), listed]))


def working(exercise: Exercise) -> str:
    return blocks([*exercise.working, conclusion(exercise)])


def conclusion(exercise: Exercise) -> Text:
    answer = exercise.options[exercise.answer] if exercise.options else beside(exercise.answer)
    return ANSWER.format(answer=answer)


def variant(template: Template, seed: int | str) -> str:
    """Everything about one variant."""
    exercise = template.draw(seed)
    parts = question(exercise), working(exercise), known_mistakes(exercise)
    return "\n\n".join(filter(None, [f"== {template.title} ({template.name})", *parts])) + "\n"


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


def explained(derivation: Derivation) -> Iterator[Block]:
    """The engine's account in the language in force, in the blocks of an exercise."""
    names = derivation.french if language() == "fr" else {}
    for block in explain(derivation.result, names).blocks():
        if isinstance(block, document.Table):
            header, *rows = ([cell.text for cell in row] for row in block.spans())
            yield Table(header, rows)
        elif isinstance(block, document.Bullets):
            yield from (Text(f"– {item.text}") for item in block.items)
        elif not isinstance(block, document.Heading):
            yield Text(block.text)
        else:
            yield Text(span(block.words).text)


def _block(block: Block) -> str:
    if isinstance(block, Derivation):
        return blocks(explained(block))
    if isinstance(block, Graph):
        return "\n".join(f"  {arc}" for arc in arcs(block))
    if isinstance(block, Table):
        rows = [[str(cell) for cell in row] for row in [block.header, *block.rows]]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  " + "   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return paragraph(block)
