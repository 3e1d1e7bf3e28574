"""An exercise as HTML, for the handout, the exam and Moodle. Its texts stay text."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from bayeskata.exercises import Block, Derivation, Exercise, Graph, Table
from bayeskata.language import Text, joined
from bayeskata.views import exercise_text
from bayeskata.views.pictures.canvas import Picture
from bayeskata.views.pictures.graph import graph
from bayeskata.views.typography import spaced


def text(words: object) -> str:
    return escape(spaced(words), quote=False)


def blocks(parts: Iterable[Block], *, pictures: bool = True) -> str:
    return "".join(_block(part, pictures) for part in parts)


def working(exercise: Exercise, *, pictures: bool = True) -> str:
    conclusion = text(exercise_text.conclusion(exercise))
    return f"{blocks(exercise.working, pictures=pictures)}<p><b>{conclusion}</b></p>"


def table(content: Table) -> str:
    header = "".join(f"<th>{text(c)}</th>" if str(c) else "<td></td>" for c in content.header)
    rows = "".join(
        f'<tr><th scope="row">{text(name)}</th>{"".join(f"<td>{text(c)}</td>" for c in cells)}</tr>'
        for name, *cells in content.rows
    )
    return (
        f'<div class="scroll" tabindex="0"><table class="data table">'
        f"<thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table></div>"
    )


def _block(block: Block, pictures: bool) -> str:
    if isinstance(block, Derivation):
        return blocks(exercise_text.explained(block))
    if isinstance(block, Table):
        return table(block)
    if isinstance(block, Graph) and pictures:
        drawing = _drawing(tuple(map(tuple, block.arcs)), tuple(block.alone)).svg()
        return f'<p class="graph">{drawing}</p>'
    if isinstance(block, Graph):
        return f"<p>{'<br>'.join(map(text, exercise_text.arcs(block)))}</p>"
    return f"<p>{text(block)}</p>"


@lru_cache(maxsize=256)  # a class's sheets draw the same few graphs again and again
def _drawing(arcs: tuple[tuple[Text | str, ...], ...], alone: tuple[Text | str]) -> Picture:
    names = {joined([node]).en: node for nodes in (*arcs, alone) for node in nodes}
    parents = {name: [joined([p]).en for p, c in arcs if c == node] for name, node in names.items()}
    return graph(parents, names=names)
