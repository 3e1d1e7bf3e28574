"""Who is stuck, in one picture: a row per student, a column per item."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from bayeskata.exact.write import excerpt
from bayeskata.grading.gradebook import Gradebook, Mark, Outcome
from bayeskata.language import Text
from bayeskata.views.pictures import COLOURS, GREY, Picture

WIDTH = 600
MOST_NAMED = 60
NAMED_ROW, ALL_ROWS, NAMES = 14, 420, 165
LETTER, LONGEST = 6.2, 24  # the width of a label's character, and how many it has

PASSED = Text("passed", "réussi")
PARTLY = Text("right in part, or but for an earlier error", "juste en partie, ou à une erreur près")
WRONG = Text("wrong", "faux")
NOT_STARTED = Text("not started", "non traité")
INKS: dict[Text, dict[str, object]] = {
    PASSED: {"fill": COLOURS[0]},
    PARTLY: {"fill": COLOURS[0], "fill_opacity": 0.45},
    WRONG: {"fill": COLOURS[1]},
    NOT_STARTED: {"fill": GREY, "fill_opacity": 0.15},
}
KINDS: dict[Outcome, Text] = {
    "passed": PASSED,
    "carried": PARTLY,
    "partial": PARTLY,
    "todo": NOT_STARTED,
}


def kinds(mark: Mark) -> list[Text]:
    return [KINDS.get(score.outcome, WRONG) for score in mark.scores]


def progress_picture(book: Gradebook, alt: Text) -> Picture:
    """The best come first, and students who stand alike are side by side."""
    ranks = list(INKS)
    marks = sorted(book.marks, key=lambda m: (-book.total(m), [ranks.index(k) for k in kinds(m)]))
    named = len(marks) <= MOST_NAMED
    left, row = (NAMES, NAMED_ROW) if named else (0, ALL_ROWS / len(marks))
    column = min(96, (WIDTH - left) / len(book.items))
    labels = _labels(book, column)
    longest = LETTER * max(map(len, labels.values()))
    upright = longest < column
    top = 8 + (11 if upright else round(longest))
    width = max(360, left + column * len(book.items))
    picture = Picture(alt, top + row * len(marks) + 6, width)
    for place, label in labels.items():
        x, y = left + column * (place + 0.5), top - 5
        if upright:
            picture.text(x, y - 4, label, font_size=11)
        else:
            picture.text(x, y, label, "start", font_size=11, transform=f"rotate(-90 {x:.1f} {y})")
    for n, mark in enumerate(marks if named else ()):
        name = excerpt(mark.student, LONGEST - 2)
        picture.text(left - 5, top + row * (n + 0.5), name, "end", font_size=11)
    for kind, boxes in _boxes(marks, joined=not named).items():
        path = "".join(
            f"M{left + column * x:.1f} {top + row * y:.1f}"
            f"h{column - 1:.1f}v{row * height - named:.1f}h{1 - column:.1f}z"
            for x, y, height in boxes
        )
        picture.add("path", d=path, **INKS[kind])
    for kind, ink in INKS.items():
        picture.legend(kind, line=False, **ink)
    return picture


def _labels(book: Gradebook, column: float) -> dict[int, str]:
    """Each item's name or, where there is no room for that, each group's at its first item."""
    names = book.columns if column >= 11 else [item.group for item in book.items]
    firsts = {names.index(name): name for name in names}
    return {place: excerpt(name, LONGEST) for place, name in firsts.items()}


def _boxes(marks: Sequence[Mark], joined: bool) -> dict[Text, list[tuple[int, int, int]]]:
    """The column, first row and height of each box. `joined` makes one of those that touch."""
    boxes = defaultdict(list)
    for x, column in enumerate(zip(*map(kinds, marks), strict=True)):
        runs = [(k, len(list(run))) for k, run in groupby(column)]
        y = 0
        for kind, height in runs if joined else [(k, 1) for k in column]:
            boxes[kind].append((x, y, height))
            y += height
    return boxes
