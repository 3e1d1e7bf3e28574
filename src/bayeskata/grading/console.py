"""What the instructor sees in the terminal while a class is graded, and after."""

import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from bayeskata.grading import outputs
from bayeskata.grading.adjustments import ADJUSTMENTS
from bayeskata.grading.gradebook import Gradebook
from bayeskata.grading.missteps import EXAMPLES
from bayeskata.grading.report import TO_CHECK, summary
from bayeskata.language import Text, joined, located

BAR_WIDTH = 30
LOG_EVERY_SECONDS = 5
MOST_PROBLEMS = 15
MOST_NAMED = 4

PROGRESS = Text("{done}/{total} graded", "{done}/{total} corrigés")
AND_OTHERS = Text("{students} and {count} more", "{students} et {count} de plus")
MORE = Text("… and {count} more, in the report.", "… et {count} de plus, dans le bilan.")
MENDED = Text(
    "Submissions marked in spite of their packaging: {count}.",
    "Rendus corrigés malgré leur forme : {count}.",
)
COUNTS = {
    "late": Text("Late submissions: {count}.", "Rendus en retard : {count}."),
    "missing": Text("Kata files not found: {count}.", "Fichiers de kata introuvables : {count}."),
    "untouched": Text("Kata files not started: {count}.", "Fichiers de kata intacts : {count}."),
    "absent": Text(
        "Participants with no submission: {count}.", "Participants sans rendu : {count}."
    ),
}
FILES = {
    outputs.REPORT: Text("the class report", "le bilan de la classe"),
    outputs.GRADES: Text("a row per student", "une ligne par étudiant"),
    outputs.FEEDBACK: Text("a page per student", "une page par étudiant"),
    EXAMPLES: Text("common mistakes, with no names", "les erreurs fréquentes, sans noms"),
    outputs.COPIES: Text("files that are alike", "les fichiers qui se ressemblent"),
    ADJUSTMENTS: Text("yours to fill in, to override a mark", "à remplir, pour modifier une note"),
    outputs.PROBLEMS: Text("every remark, a row each", "toutes les remarques, une par ligne"),
    outputs.WORKSHEET: Text(
        "the grades: upload them to Moodle first", "les notes : à déposer d’abord sur Moodle"
    ),
    outputs.FEEDBACK_ZIP: Text("the pages: upload them second", "les pages : à déposer ensuite"),
}


class ProgressBar:
    """One line that is redrawn in a terminal; in a log, a new line now and then."""

    def __init__(self) -> None:
        self._logged = -float("inf")
        self._open = False

    def __call__(self, done: int, total: int) -> None:
        count = PROGRESS.format(done=done, total=total)
        if sys.stderr.isatty():
            full = BAR_WIDTH * done // total
            print(f"\r{'█' * full:░<{BAR_WIDTH}} {count}", end="", file=sys.stderr, flush=True)
            self._open = True
        elif done == total or time.monotonic() > self._logged + LOG_EVERY_SECONDS:
            print(count, file=sys.stderr, flush=True)
            self._logged = time.monotonic()

    def close(self) -> None:
        if self._open:
            print(file=sys.stderr)


def outcome(book: Gradebook, out: Path) -> str:
    kinds = Counter(problem.kind for problem in book.problems)
    counts = [text.format(count=kinds[kind]) for kind, text in COUNTS.items() if kinds[kind]]
    if mended := {p.student for p in book.problems if p.weight == "mended" and p.student}:
        counts.append(MENDED.format(count=len(mended)))
    written = {str(out / name): text for name, text in FILES.items() if (out / name).exists()}
    width = max(map(len, written))
    blocks: list[list[object]] = [
        [summary(book), *counts],
        _to_check(book),
        [f"{path:{width}}  {text}" for path, text in written.items()],
    ]
    return "\n\n".join("\n".join(map(str, block)) for block in blocks if block)


def _to_check(book: Gradebook) -> list[object]:
    students: dict[Text, list[str]] = defaultdict(list)
    for problem in book.pressing:
        students[problem.detail] += filter(None, [problem.student])
    lines = [located(_named(who), detail) if who else detail for detail, who in students.items()]
    if len(lines) > MOST_PROBLEMS:
        lines[MOST_PROBLEMS:] = [MORE.format(count=len(lines) - MOST_PROBLEMS)]
    return [TO_CHECK, *(f"  {line}" for line in lines)] if lines else []


def _named(students: list[str]) -> Text:
    first, others = joined(students[:MOST_NAMED]), len(students) - MOST_NAMED
    return AND_OTHERS.format(students=first, count=others) if others > 0 else first
