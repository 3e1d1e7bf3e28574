"""A lesson as a page: its prose and results, then its kata, its solution and its exercises."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from html import unescape
from pathlib import Path

from bayeskata.course import Course, Kata
from bayeskata.course.settings import Settings
from bayeskata.document.markdown import literal
from bayeskata.handout import kata_section
from bayeskata.language import Refusal, Text, language, speaking

LESSONS = "lessons"

LESSON = Text("Lesson {number}", "Leçon {number}")
BUILDS_ON = Text("Builds on {lessons}", "Prérequis : {lessons}")
TO_THE_KATA = Text("Go to the kata", "Aller au kata")
NOTEBOOK = Text("Download the notebook", "Télécharger le notebook")
NO_LESSON = Text(
    "The kata {kata} has no lesson: write {path}.",
    "Le kata {kata} n’a pas de leçon : écrivez {path}.",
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
    path: Path
    kata: Kata | None  # the opening and closing lessons have none

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def number(self) -> int:
        return int(re.split(r"\D", self.name)[0])


def find_lessons(docs: Path, course: Course, settings: Settings) -> list[Lesson]:
    """The lessons of this edition, in order: those of its katas, and those with no kata."""
    katas = {kata.folder.name: kata for kata in course.katas}
    for kata in settings.katas:
        if not (path := docs / LESSONS / f"{kata.folder.name}.py").exists():
            raise Refusal(NO_LESSON.format(kata=kata.folder.name, path=path))
    lessons = (Lesson(path, katas.get(path.stem)) for path in (docs / LESSONS).glob("[0-9]*.py"))
    chosen = (lesson for lesson in lessons if lesson.kata in (None, *settings.katas))
    return sorted(chosen, key=lambda lesson: (lesson.number, lesson.name))


def prerequisites(kata: Kata, katas: Sequence[Kata]) -> list[Kata]:
    return [other for other in katas if other.name in kata.manifest.requires]


def compose(
    lesson: Lesson, body: str, course: Course, settings: Settings, site: bool, workbench: str = ""
) -> str:
    """The whole page in Markdown, around the executed `body`, in the language in force."""
    from bayeskata.handout import exercises  # sympy: not for a cached build

    start = re.search(r"^# .*", body, re.MULTILINE)
    if not start:
        raise Refusal(NO_TITLE)
    head, rest = [body[: start.end()]], [body[start.end() :]]
    links = [f"[{NOTEBOOK}](../{notebook_uri(lesson.name, language())}){{download=''}}"] * site
    if kata := lesson.kata:
        head.insert(0, f"{LESSON.format(number=kata.number)}\n{{: .eyebrow}}")
        before = prerequisites(kata, settings.katas)
        names = ", ".join(f"[{literal(k.title)}]({k.folder.name}.py)" for k in before)
        links[:0] = [str(BUILDS_ON.format(lessons=names))] * bool(before)
        links.append(f"[{TO_THE_KATA}](#kata)")
        rest += [
            kata_section.statements(kata, settings.languages),
            workbench,
            kata_section.solution(course, kata, kata in settings.released),
            exercises.section(kata, settings),
        ]
    if links:
        head.append(" · ".join(links) + "\n{: .lesson-links .screen-only}")
    return "\n\n".join([*head, *rest])


def notebook_uri(name: str, lang: str) -> str:
    return f"downloads/{name}.{lang}.ipynb"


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
