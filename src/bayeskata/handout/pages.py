"""A lesson as a page: its prose and results, then its kata, its solution and its exercises."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from html import unescape
from itertools import zip_longest
from math import inf
from pathlib import Path

from bayeskata.course import Course, Kata
from bayeskata.course.settings import Settings
from bayeskata.document.markdown import literal
from bayeskata.handout import kata_section, slides
from bayeskata.handout.notebooks import Notebook, announcing, notebook, prose_cell, unnumbered
from bayeskata.language import Refusal, Text, speaking

LESSONS = "lessons"

LESSON = Text("Lesson {number}", "Leçon {number}")
BUILDS_ON = Text("Builds on {lessons}", "Prérequis : {lessons}")
TO_THE_KATA = Text("Go to the kata", "Aller au kata")
TOO_EARLY = Text(
    "Warning: in `katas`, {kata} comes before {before}, which it builds on.",
    "Attention : dans `katas`, {kata} précède {before}, qui en est un prérequis.",
)
EDITION = Text(
    "Edition: {katas} katas ({languages}). Solutions released: {released}.",
    "Édition : {katas} katas ({languages}). Corrigés publiés : {released}.",
)
ALL, NONE = Text("all", "tous"), Text("none", "aucun")
NO_TITLE = Text("it must start with a title: # ...", "il faut commencer par un titre : # ...")
IN_PAGE = Text("{path} ({lang}): {cause}", "{path} ({lang}) : {cause}")


@dataclass(frozen=True)
class Lesson:
    name: str  # that of its page
    path: Path  # which a kata may lack
    kata: Kata | None  # the opening and closing lessons have none
    following: str | None = None  # the next lesson of the edition, without its number

    @property
    def number(self) -> float:
        digits = re.match(r"[0-9]+", self.name)
        return int(digits[0]) if digits else inf


def find_lessons(
    docs: Path, course: Course, settings: Settings, notebooks: Mapping[str, Path] = {}
) -> list[Lesson]:
    """The lessons of this edition: its katas' in the instructor's order, and those to read only."""
    paths = {path.stem: path for path in sorted((docs / LESSONS).glob("[0-9]*.py"))} | {**notebooks}
    by_kata = {}
    for kata in course.katas:
        # A lesson stays with its kata when only the kata is renumbered.
        stems = (kata.folder.name, *(stem for stem in paths if unnumbered(stem) == kata.name))
        stem = next((stem for stem in stems if stem in paths), kata.folder.name)
        by_kata[kata] = Lesson(
            kata.folder.name, paths.pop(stem, docs / LESSONS / f"{stem}.py"), kata
        )
    lessons = [by_kata[kata] for kata in settings.katas]
    python = paths.pop(Path(kata_section.PYTHON_PAGE).stem, None)
    readings = (Lesson(name, path, None) for name, path in paths.items())
    for reading in sorted(readings, key=lambda lesson: (lesson.number, lesson.name)):
        lessons.insert(_place(reading, lessons), reading)
    following = [unnumbered(lesson.name) for lesson in lessons[1:]]
    lessons = [replace(x, following=name) for x, name in zip_longest(lessons, following)]
    if python:  # a page to consult: it comes before the first kata, but is nobody's next lesson
        first = next((rank for rank, lesson in enumerate(lessons) if lesson.kata), len(lessons))
        lessons.insert(first, Lesson(python.stem, python, None))
    return lessons


def _place(reading: Lesson, lessons: Sequence[Lesson]) -> int:
    """A lesson with no kata goes first, last, or else after the number below its own."""
    below = [(x.number, rank) for rank, x in enumerate(lessons, 1) if x.number <= reading.number]
    return len(lessons) if len(below) == len(lessons) else max(below, default=(0, 0))[1]


def prerequisites(kata: Kata, katas: Sequence[Kata]) -> list[Kata]:
    return [other for other in katas if other.name in kata.manifest.requires]


def order_warnings(course: Course, settings: Settings) -> Iterator[Text]:
    for rank, kata in enumerate(settings.katas):
        needed = prerequisites(kata, course.katas)
        for other in needed:  # which grows, to take in what they build on in turn
            needed += [k for k in prerequisites(other, course.katas) if k not in needed]
        for later in filter(needed.__contains__, settings.katas[rank + 1 :]):
            yield TOO_EARLY.format(kata=kata.folder.name, before=later.folder.name)


def run_lesson(lesson: Lesson, course: Course, settings: Settings) -> dict[str, Notebook]:
    """The executed lesson in each language. A kata that has none gets its title."""
    from bayeskata.handout.execute import execute  # pandas and sympy: not for a cached build

    if lesson.kata and not lesson.path.exists():
        titles = {lang: literal(lesson.kata.title[lang]) for lang in settings.languages}
        return {lang: notebook([prose_cell(f"# {title}")]) for lang, title in titles.items()}
    executed = execute(lesson.path, course, settings.languages)
    return {lang: announcing(each, lesson.following) for lang, each in executed.items()}


def compose(
    lesson: Lesson,
    body: str,
    course: Course,
    settings: Settings,
    links: Sequence[str] = (),
    workbench: str = "",
) -> str:
    """The whole page in Markdown, around the executed `body`, in the language in force."""
    from bayeskata.handout import exercises  # sympy: not for a cached build

    start = re.search(r"^# .*", body, re.MULTILINE)
    if not start:
        raise Refusal(NO_TITLE)
    head, rest, links = [body[: start.end()]], [body[start.end() :]], list(links)
    if kata := lesson.kata:
        head.insert(0, f"{LESSON.format(number=kata.number)}\n{{: .eyebrow}}")
        before = prerequisites(kata, settings.katas)
        names = ", ".join(f"[{literal(k.title)}]({k.folder.name}.py)" for k in before)
        links[:0] = [str(BUILDS_ON.format(lessons=names))] * bool(before)
        links += [f"[{TO_THE_KATA}](#kata)"] * lesson.path.exists()
        rest += [
            kata_section.statements(kata, settings.languages, workbench),
            kata_section.solution(course, kata, kata in settings.released),
            exercises.section(kata, settings),
        ]
    return "\n\n".join([*head, link_row(links, slides.link() * lesson.path.exists()), *rest])


def link_row(links: Sequence[str], button: str = "") -> str:
    row = f"{' · '.join(links)} {button}".strip()
    return row and f"{row}\n{{: .lesson-links .screen-only}}"


def edition_name(settings: Settings) -> Text:
    shown: object = ", ".join(kata.folder.name for kata in settings.released) or NONE
    return EDITION.format(
        katas=len(settings.katas),
        languages=", ".join(settings.languages),
        released=ALL if settings.released == settings.katas else shown,
    )


def title_of(html: str) -> str:
    """The page's title, as plain text."""
    heading = re.search(r"<h1\b[^>]*>(.*?)</h1>", html, re.DOTALL)
    if not heading:
        raise Refusal(NO_TITLE)
    return unescape(re.sub(r"<[^>]*>", "", heading[1]))


@contextmanager
def writing(path: Path, lang: str) -> Iterator[None]:
    """Speak this language, and let any refusal name the file."""
    try:
        with speaking(lang):
            yield
    except Refusal as refusal:
        raise Refusal(IN_PAGE.format(path=path, lang=lang, cause=refusal.text)) from None
