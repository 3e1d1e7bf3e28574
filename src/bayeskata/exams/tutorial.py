"""A tutorial sheet: the same exercises for everyone, and their worked answers apart."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bayeskata.course import Course
from bayeskata.document import Block, Heading, Section
from bayeskata.exams import pages
from bayeskata.exams.dealing import slug
from bayeskata.exams.exam import Exam, Task
from bayeskata.exercises import Template
from bayeskata.exercises.catalogue import PRIVATE, Selection, select
from bayeskata.grading.outputs import new_earlier
from bayeskata.language import Text, language
from bayeskata.views.pdf import print_page
from bayeskata.workspace.folder import replace
from bayeskata.workspace.leaks import check_unpublished

ROOM = 12  # exercises on two pages, where a problem in parts counts for two

TITLE = Text("Tutorial sheet", "Feuille de TD")
INSTRUCTIONS = Text(
    "Give exact values: a fraction, or a decimal that ends.",
    "Donnez des valeurs exactes : une fraction, ou un nombre décimal qui tombe juste.",
)


def set_tutorial(course: Course, wanted: Sequence[str], seed: str, per_kata: int | None) -> Exam:
    """As much of each kata as two pages hold, and at least one exercise of each."""
    selections = [select(course, name) for name in wanted]

    def questions(most: int) -> list[Task]:
        found = (Task(s.source, t) for s in selections for t in _spread(s, most))
        return list({question.name: question for question in found}.values())

    def fits(chosen: list[Task]) -> bool:
        return sum(min(2, len(q.variant(seed, "tutorial").parts)) for q in chosen) <= ROOM

    longest = max(len(selection.templates) for selection in selections)
    fitting = (most for most in range(longest, 1, -1) if fits(questions(most)))
    return Exam(seed, tuple(questions(per_kata or next(fitting, 1))))


def write_tutorial(
    exam: Exam, name: str, title: str, subtitle: str, out: Path, browser: str | None
) -> Iterator[Path]:
    """Each file, once it is written. What one replaces is kept, under earlier/."""
    paper, stem = exam.paper("tutorial"), f"sheet-{slug(name)}-{language()}"
    if private := any(question.source.startswith(f"{PRIVATE}/") for question in exam.questions):
        check_unpublished(out)
    documents = {}
    for suffix, heading in (("", Text(title)), ("-answers", pages.KEY.format(title=title))):
        head = Section([Heading(heading, 0), Heading(subtitle)], "line")
        body: list[Block] = [head, INSTRUCTIONS, pages.tutorial(exam, paper, answers=bool(suffix))]
        content = [(f"{heading} · #{paper.code}", Section(body, "key" * bool(suffix)))]
        documents[out / f"{stem}{suffix}.html"] = pages.booklets(heading, content, private)
    if any(path.exists() and path.read_bytes() != page for path, page in documents.items()):
        folder = new_earlier(out)
        for path in (p.with_suffix(kind) for p in documents for kind in (".html", ".pdf")):
            if path.exists():
                yield path.rename(folder / path.name)
    for path, page in documents.items():
        replace(path, page)
        yield path
    for path, page in documents.items() if browser else ():
        print_page(str(browser), page, {}, path.with_suffix(".pdf"))
        yield path.with_suffix(".pdf")


def _spread(selection: Selection, most: int) -> Sequence[Template]:
    """From the easiest to the hardest, evenly; if there is room for one, the middle one."""
    found = selection.templates
    if selection.settled or most >= len(found):
        return found
    if most == 1:
        return [found[(len(found) - 1) // 2]]
    return [found[round(n * (len(found) - 1) / (most - 1))] for n in range(most)]
