"""One lesson as a page on disk, for a student who has neither the site nor the `site` extra."""

import re
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

from bayeskata.course import Course, built_in_course, find_course
from bayeskata.course.settings import Settings, read_settings
from bayeskata.handout import exercises, standalone
from bayeskata.handout.beside import collecting
from bayeskata.handout.cache import content_of
from bayeskata.handout.links import page_name, relink
from bayeskata.handout.pages import LESSONS, Lesson, find_lessons, title_of, writing
from bayeskata.handout.source import read_text
from bayeskata.language import Refusal, Text, language
from bayeskata.workspace import Workspace, folder
from bayeskata.workspace.leaks import site_folders

SOLVED = re.compile(r'solved\("(\w+)"\)')

NO_LESSON = Text(
    "The lesson of {kata} does not come with bayeskata: it is on your instructor's site.",
    "La leçon de {kata} n’est pas fournie avec bayeskata : elle est sur le site de votre cours.",
)


def course_at_hand() -> tuple[Course, Settings]:
    """The course here. A workspace has no lessons: it reads the built-in ones, on its own terms."""
    here = find_course(or_built_in=True)
    if (here.root / "mkdocs.yml").exists() or (here.root / "docs" / LESSONS).is_dir():
        return here, read_settings(here)
    course, workspace = built_in_course(), Workspace(here)
    own = {kata.name: kata for kata in here.katas}
    katas = tuple(kata for kata in course.katas if kata.name in own)
    released = tuple(kata for kata in katas if workspace.solution(own[kata.name]))
    return course, replace(read_settings(course), katas=katas, released=released)


def lesson_address(name: str, offline: bool) -> str:
    """Where to read a lesson: on the site that the workspace came from, or else on disk."""
    here = find_course(or_built_in=True)
    course, settings = course_at_hand()
    lessons = find_lessons(site_folders(course.root)["docs_dir"], course, settings)
    numbered = (x for x in lessons if name in (x.name, str(x.number), f"{x.number:02}"))
    lesson = next((x for x in numbered if not x.kata), None)
    if not lesson:
        kata = here.kata(name)
        if not offline and (url := Workspace(here).lesson_url(kata)):
            return url
        lesson = next((x for x in lessons if x.kata and x.kata.name == kata.name), None)
    if not lesson or (here != course and not _can_run(lesson, course)):
        raise Refusal(NO_LESSON.format(kata=lesson.name if lesson else kata.folder.name))
    # In a workspace it stays to be read again, and in the open: a snap's browser sees no other.
    out = Path(mkdtemp(prefix="bayeskata-")) if here == course else here.root / LESSONS
    return write_lesson(lesson, course, settings, out).resolve().as_uri()


def _can_run(lesson: Lesson, course: Course) -> bool:
    """The package that a site offers lacks the withheld solutions, which lessons compute with."""
    names = SOLVED.findall(read_text(lesson.path)) if lesson.path.exists() else []
    return all((course.root / "solutions" / f"{name}.py").exists() for name in names)


def write_lesson(lesson: Lesson, course: Course, settings: Settings, out: Path) -> Path:
    """Run the lesson, and return the page to open."""
    lang = language() if language() in settings.languages else settings.languages[0]
    settings = replace(settings, languages=(lang,))
    source = f"{LESSONS}/{lesson.path.name}"
    files = exercises.files(replace(settings, katas=(lesson.kata,) if lesson.kata else ()))
    if font := standalone.math_font():
        files[f"assets/{font.name}"] = font

    def resolve(target: str, anchor: str) -> str | None:
        if target == source:
            return f"#{anchor}"
        if not page_name(target) and (path := lesson.path.parents[1] / target).is_file():
            files[target] = path
        return f"../{target}" if target in files else None

    with collecting() as beside:
        html = standalone.lesson_html(lesson, course, settings)[lang]
    files |= beside
    with writing(lesson.path, lang):
        page = standalone.document(
            title_of(html),
            relink(html, source, resolve),
            f"../assets/{font.name}" if font else None,
        )
    path = out / lang / f"{lesson.name}.html"
    for name, content in files.items():
        folder.replace(out / name, content_of(content))
    folder.replace(path, page)
    return path
