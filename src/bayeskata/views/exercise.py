"""A problem as blocks, for the terminal, the handout, an exam and Moodle."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from bayeskata.document import Block, Bullets, Figure, Heading, text
from bayeskata.document.spans import Span, say, styled
from bayeskata.exact import beside
from bayeskata.exact.write import exact_decimal, significant
from bayeskata.exercises import (
    Checkpoint,
    Derivation,
    Exercise,
    Graph,
    Template,
    statement,
)
from bayeskata.exercises.spelling import letters, written
from bayeskata.exercises.stress import Stress
from bayeskata.language import Text, joined, language
from bayeskata.views.derivation import explain
from bayeskata.views.derivation.network import drawing
from bayeskata.views.pictures.graph import graph

Nodes = tuple[Text | str, ...]

ANSWER = Text("Answer: {answer}", "Réponse : {answer}")
ON_THE_WAY = Text("On the way, what is {name}?", "En chemin : que vaut {name} ?")
MISTAKE = Text("{value} ({name}): {message}", "{value} ({name}) : {message}")
STRESS = Text(
    "{name:28} {ms:5.1f} ms  {draws:4.1f} draws  {statements:4} statements  "
    "commonest answer {share:.0%}",
    "{name:28} {ms:5.1f} ms  {draws:4.1f} tirages  {statements:4} énoncés  "
    "réponse la plus fréquente {share:.0%}",
)
# A full stop before a capital, unless it ends a title such as M. or Dr.
_SENTENCE_END = re.compile(r"(?<=\.)(?<!\bM\.)(?<!\b[DMP]r\.)(?<!\bMrs\.) (?=[A-ZÀÉ])")


@dataclass
class WorkingStep:
    """A little of a working, and the values that a student may be asked for before seeing it."""

    checks: list[Exercise] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)


def blocks(written: Iterable[statement.Block]) -> Iterator[Block]:
    """What an author wrote, with its graphs drawn and its derivations worked out."""
    for block in written:
        if isinstance(block, Derivation):
            for piece in _derived(block):
                yield from piece
        elif isinstance(block, Graph):
            arcs = tuple(map(tuple, block.arcs))
            yield _figure(arcs, tuple(block.alone), tuple(block.observed), language())
        elif not isinstance(block, Checkpoint):
            yield block


def labelled(label: object, content: Iterable[Block]) -> list[Block]:
    """The blocks behind a label such as (a), which joins them if they start with words."""
    content = list(content)
    if not label:
        return content
    if content and isinstance(content[0], Text | Span | str):
        return [Span((styled("strong", label), " ", content[0])), *content[1:]]
    return [styled("strong", label), *content]


def asked(letter: str, part: Exercise) -> list[Block]:
    return labelled(letter and f"({letter})", blocks(part.statement))


def options(part: Exercise) -> list[str]:
    marks = {option: f"{letter}) " for option, letter in letters(part).items()}
    return [f"{marks.get(option, '')}{label}" for option, label in part.options.items()]


def working(part: Exercise) -> list[Block]:
    return [*blocks(part.working), _answer(part)]


def steps(part: Exercise) -> list[WorkingStep]:
    """The working a sentence or a table at a time. The last step ends with the answer."""
    found, checks = list[WorkingStep](), list[Exercise]()
    for block in part.working:
        if isinstance(block, Checkpoint):
            checks.append(Exercise([ON_THE_WAY.format(name=block.name)], block.value, []))
            continue
        for piece in _pieces(block):
            announced = found and str(found[-1].blocks[-1]).endswith(":") and not checks
            if not announced:
                found.append(WorkingStep(checks))
            found[-1].blocks += piece
            checks = []
    if checks or not (found and _gives_away(part, found[-1])):
        found.append(WorkingStep(checks))
    found[-1].blocks.append(_answer(part))
    return found


def mistakes(part: Exercise) -> Bullets:
    return Bullets(
        [
            say(MISTAKE, value=styled("strong", written(part, v)), name=m.name, message=m.message)
            for m, v in part.wrong.items()
        ],
        style="mistakes",
    )


def variant(template: Template, seed: int | str) -> Iterator[Block]:
    """Everything about one variant."""
    problem = template.draw(seed)
    yield f"== {template.title} ({template.name})"
    yield from blocks(problem.story)
    for letter, part in problem.lettered.items():
        yield from [*asked(letter, part), Bullets(options(part)), *working(part), mistakes(part)]


def points(amount: Fraction) -> str:
    plural = amount >= 2 if language() == "fr" else amount != 1
    return f"{significant(amount)}\N{NO-BREAK SPACE}point{'s' * plural}"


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


def _answer(part: Exercise) -> Span:
    answer: object = beside(part.answer) if part.kind == "number" else written(part, part.answer)
    if part.kind == "distribution":
        answer = " ; ".join(f"{label} = {part.answer[k]}" for k, label in part.options.items())
    return styled("strong", ANSWER.format(answer=answer))


def _gives_away(part: Exercise, step: WorkingStep) -> bool:
    """Whether the answer can be read in the step."""
    if part.kind != "number":
        return False
    numbers = re.findall(r"[-−]?\d+(?:[.,/]\d+)?", text.write(step.blocks))
    return not {written(part, part.answer), str(exact_decimal(part.answer))}.isdisjoint(numbers)


def _pieces(block: statement.Block) -> Sequence[list[Block]]:
    if isinstance(block, Text):
        return [[sentence] for sentence in _SENTENCE_END.split(str(block))]
    return _derived(block) if isinstance(block, Derivation) else [list(blocks([block]))]


def _derived(derivation: Derivation) -> list[list[Block]]:
    """The engine's account, cut at its headings."""
    names = derivation.french if language() == "fr" else {}
    pieces: list[list[Block]] = []
    for block in explain(derivation.result, names).blocks():
        if isinstance(block, Heading) or not pieces:
            pieces.append([])
        pieces[-1].append(Span((block.words,)) if isinstance(block, Heading) else block)
    return pieces


@lru_cache(maxsize=256)  # a class's sheets draw the same few graphs again and again
def _figure(arcs: tuple[Nodes, ...], alone: Nodes, observed: Nodes, lang: str) -> Figure:
    names = {joined([node]).en: node for nodes in (*arcs, alone) for node in nodes}
    parents = {name: [joined([p]).en for p, c in arcs if c == node] for name, node in names.items()}
    picture = graph(parents, names=names, observed=[joined([node]).en for node in observed])
    spoken = {str(names[v]): [str(names[parent]) for parent in parents[v]] for v in parents}
    return Figure(picture, stand_in=drawing(spoken, list(map(str, observed))), style="graph")
