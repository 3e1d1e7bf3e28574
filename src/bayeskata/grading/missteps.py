"""The mistakes and slips that several students share: who made each, and an example for class."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from anyascii import anyascii

from bayeskata.document import Block, Document, Heading, Section
from bayeskata.document.spans import prose, styled
from bayeskata.grading.gradebook import Gradebook, Mark, Misstep
from bayeskata.grading.page import page
from bayeskata.language import Text

EXAMPLES = "examples.html"
MOST = 12

TITLE = Text("Mistakes to show in class", "Erreurs à montrer en cours")
SLIP = Text("slip {letter}", "étourderie {letter}")


@dataclass(frozen=True)
class Common:
    label: str
    marks: list[Mark]
    told: Text | str
    example: Document | None


def common_missteps(book: Gradebook) -> list[Common]:
    """The most frequent first. A slip with no name counts once two students share it."""
    groups = defaultdict(list)
    for mark in book.marks:
        for column, score in zip(book.columns, mark.scores, strict=True):
            if misstep := score.misstep:
                groups[column, misstep.name, misstep.likeness].append((mark, misstep))
    shared = [(key, made) for key, made in groups.items() if key[1] or len(made) > 1]
    common, letters = [], iter(ascii_uppercase)
    for (column, name, _), made in sorted(shared, key=lambda group: -len(group[1]))[:MOST]:
        label = f"{name or SLIP.format(letter=next(letters))} ({column})"
        common.append(Common(label, [mark for mark, _ in made], made[0][1].told, _nameless(made)))
    return common


def explained(misstep: Common) -> Iterator[Block]:
    if misstep.example:
        yield Section(list(misstep.example.blocks()), "why")
    if misstep.told:
        yield prose(misstep.told)


def examples_page(book: Gradebook, common: Sequence[Common]) -> bytes:
    """It names nobody, so that it can be projected."""
    blocks: list[Block] = [styled("aside", book.title), Heading(TITLE, 0)]
    for misstep in common:
        if misstep.example:
            blocks += [Heading(misstep.label), *explained(misstep)]
    return page(f"{TITLE} · {book.title}", blocks)


def _nameless(made: Sequence[tuple[Mark, Misstep]]) -> Document | None:
    """A student may have signed their code anywhere."""
    for mark, misstep in made:
        text = misstep.example.text() if misstep.example else ""
        if text.strip() and not _words(mark.student) & _words(text):
            return misstep.example
    return None


def _words(text: str) -> set[str]:
    return set(re.findall("[a-z]{3,}", anyascii(text).lower()))
