"""An exercise as blocks, for the terminal, the handout, an exam and Moodle."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from bayeskata.document import Block, Bullets, Figure, Heading
from bayeskata.document.spans import Span, say, styled
from bayeskata.exact import beside
from bayeskata.exercises import Derivation, Exercise, Graph, Template, statement
from bayeskata.exercises.judge import letters
from bayeskata.exercises.stress import Stress
from bayeskata.language import Text, joined, language
from bayeskata.views.derivation import explain
from bayeskata.views.pictures.canvas import Picture
from bayeskata.views.pictures.graph import graph

ANSWER = Text("Answer: {answer}", "Réponse : {answer}")
MISTAKE = Text("{value} ({name}): {message}", "{value} ({name}) : {message}")
STRESS = Text(
    "{name:28} {ms:5.1f} ms  {draws:4.1f} draws  {statements:4} statements  "
    "commonest answer {share:.0%}",
    "{name:28} {ms:5.1f} ms  {draws:4.1f} tirages  {statements:4} énoncés  "
    "réponse la plus fréquente {share:.0%}",
)


def blocks(written: Iterable[statement.Block]) -> Iterator[Block]:
    """What an author wrote, with its graphs drawn and its derivations worked out."""
    for block in written:
        if isinstance(block, Derivation):
            names = block.french if language() == "fr" else {}
            for part in explain(block.result, names).blocks():
                yield Span((part.words,)) if isinstance(part, Heading) else part
        elif isinstance(block, Graph):
            arcs = [
                *(f"{parent} → {child}" for parent, child in block.arcs),
                *map(str, block.alone),
            ]
            drawing = _drawing(tuple(map(tuple, block.arcs)), tuple(block.alone))
            yield Figure(drawing, stand_in="\n".join(arcs), style="graph")
        else:
            yield block


def question(exercise: Exercise) -> list[Block]:
    marks = {option: f"{letter}) " for option, letter in letters(exercise).items()}
    options = [f"{marks.get(option, '')}{label}" for option, label in exercise.options.items()]
    return [*blocks(exercise.statement), Bullets(options)]


def working(exercise: Exercise) -> list[Block]:
    answer = exercise.options[exercise.answer] if exercise.options else beside(exercise.answer)
    return [*blocks(exercise.working), styled("strong", ANSWER.format(answer=answer))]


def variant(template: Template, seed: int | str) -> list[Block]:
    """Everything about one variant."""
    exercise = template.draw(seed)
    known = [
        say(MISTAKE, value=written(exercise, value), name=mistake.name, message=mistake.message)
        for mistake, value in exercise.wrong.items()
    ]
    title = f"== {template.title} ({template.name})"
    return [title, *question(exercise), *working(exercise), Bullets(known)]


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


@lru_cache(maxsize=256)  # a class's sheets draw the same few graphs again and again
def _drawing(arcs: tuple[tuple[Text | str, ...], ...], alone: tuple[Text | str]) -> Picture:
    names = {joined([node]).en: node for nodes in (*arcs, alone) for node in nodes}
    parents = {name: [joined([p]).en for p, c in arcs if c == node] for name, node in names.items()}
    return graph(parents, names=names)
