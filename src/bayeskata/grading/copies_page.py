"""The copies that were found: a list for the report, and a page that sets them side by side."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bayeskata.course import Course, Kata
from bayeskata.document import Block, Bullets, Code, Heading, Section
from bayeskata.document.spans import Span, link, strung, styled
from bayeskata.grading.copies import Group, find_copies
from bayeskata.grading.gradebook import Gradebook, Notice
from bayeskata.grading.marks import Work, heading
from bayeskata.grading.outputs import COPIES
from bayeskata.grading.page import LONGEST_LISTING, page
from bayeskata.language import Text, joined

MOST_SHOWN = 4

TITLE = Text("Files that are alike", "Fichiers qui se ressemblent")
MEANING = Text(
    "These are the same but for names, comments and layout, beyond what the stub and the rest of "
    "the class explain. No mark was changed: read them before you conclude anything.",
    "Ces fichiers ne diffèrent que par les noms, les commentaires et la mise en page, plus que ne "
    "l’expliquent le fichier de départ et le reste de la classe. Aucune note n’a été modifiée : "
    "lisez-les avant de conclure.",
)
SOLUTION = Text("The released solution", "Le corrigé publié")
SIDE_BY_SIDE = Text("See them side by side", "Les voir côte à côte")
ALSO = Text("Also: {students}", "Également : {students}")
FOUND = Text(
    "Groups of files that are alike: {count}. They are side by side in {page}.",
    "Groupes de fichiers qui se ressemblent : {count}. Ils sont côte à côte dans {page}.",
)
LIKE = Text(
    "The same but for names, comments and layout: {students}.",
    "Identiques aux noms, aux commentaires et à la mise en page près : {students}.",
)


@dataclass(frozen=True)
class Alike:
    kata: Kata
    group: Group
    sources: Mapping[str, str]
    solution: str

    @property
    def members(self) -> list[Text | str]:
        return [*[SOLUTION] * self.group.of_solution, *self.group.students]


def files_alike(
    course: Course, works: Mapping[str, Sequence[Work]], public: Sequence[Kata]
) -> list[Alike]:
    """`public` are the katas whose solution a student could have seen."""
    found = []
    for same_kata in zip(*works.values(), strict=True):
        kata, path = same_kata[0].kata, course.solution(same_kata[0].kata)
        sources = {who: work.code for who, work in zip(works, same_kata, strict=True) if work.code}
        solution = path.read_text("utf-8-sig") if kata in public and path.exists() else ""
        groups = find_copies(sources, kata.stub.read_text("utf-8-sig"), solution)
        found += [Alike(kata, group, sources, solution) for group in groups]
    return found


def remarks(found: Sequence[Alike]) -> Iterator[Notice]:
    if found:
        yield Notice("", "copies", FOUND.format(count=len(found), page=COPIES))
    for alike in found:
        yield Notice(
            "", "copy", LIKE.format(students=joined(alike.members)), alike.kata.name, "routine"
        )


def listed(found: Sequence[Alike]) -> list[Block]:
    items = [Span((styled("code", a.kata.name), " ", strung(a.members))) for a in found]
    return [Heading(TITLE), MEANING, Bullets(items), link(COPIES, SIDE_BY_SIDE)] if found else []


def copies_page(book: Gradebook, found: Sequence[Alike]) -> bytes:
    blocks: list[Block] = [styled("aside", book.title), Heading(TITLE, 0), MEANING]
    for alike in found:
        shown, others = alike.members[:MOST_SHOWN], alike.members[MOST_SHOWN:]
        columns = []
        for member in shown:
            source = alike.sources[member] if isinstance(member, str) else alike.solution
            columns.append(Section([Heading(member, 2), Code(source[:LONGEST_LISTING], 1)]))
        blocks += [Heading(heading(alike.kata)), Section(columns, "pair")]
        blocks += [ALSO.format(students=joined(others))] * bool(others)
    return page(f"{TITLE} · {book.title}", blocks)
