"""What the home page takes from the course: its title, the map of the katas, the downloads."""

from collections.abc import Mapping, Sequence
from html import escape

from bayeskata.course.settings import Settings
from bayeskata.document.markdown import literal
from bayeskata.handout.pages import Lesson, prerequisites
from bayeskata.language import Text, language

SITE_ZIP = "downloads/site.zip"

STEPS = Text("{n} steps", "{n} étapes")
AFTER = Text("after {numbers}", "après {numbers}")
NO_KATA = Text("reading only", "à lire, sans kata")


def workspace_uri(lang: str) -> str:
    return f"downloads/katas-{lang}.zip"


def fill_home(
    markdown: str, settings: Settings, lessons: Sequence[Lesson], titles: Mapping[str, str]
) -> str:
    """The page, with each of its {{ fields }} filled in."""
    fields = {
        "title": literal(settings.title),
        "instructor": f"{literal(settings.instructor)}\n{{: .byline}}" * bool(settings.instructor),
        "start": f"lessons/{lessons[0].path.name}" if lessons else "index.md",
        "katas": workspace_uri(language()),
        "site": SITE_ZIP,
        "map": _map(settings, lessons, titles),
    }
    for name, value in fields.items():
        markdown = markdown.replace(f"{{{{ {name} }}}}", value)
    return markdown


def _map(settings: Settings, lessons: Sequence[Lesson], titles: Mapping[str, str]) -> str:
    """A row per lesson, with an arc in the margin from each prerequisite."""
    ranks = {lesson.kata: rank for rank, lesson in enumerate(lessons)}
    rows, arcs = [], []
    for rank, lesson in enumerate(lessons):
        number, notes = "·", [NO_KATA]
        if kata := lesson.kata:
            before = prerequisites(kata, settings.katas)
            number, notes = str(kata.number), [STEPS.format(n=len(kata.steps))]
            if before:
                notes.append(AFTER.format(numbers=", ".join(str(k.number) for k in before)))
            arcs += [_arc(ranks[other], rank) for other in before]
        rows.append(
            f'<li><span class="stop">{number}</span><a href="lessons/{lesson.path.name}">'
            f"{escape(titles[lesson.name])}</a><small>{' · '.join(map(str, notes))}</small></li>"
        )
    margin = f'viewBox="-10 0 10 {len(rows)}" preserveAspectRatio="none" aria-hidden="true"'
    return f'<div class="map"><svg {margin}>{"".join(arcs)}</svg><ol>{"".join(rows)}</ol></div>'


def _arc(start: int, end: int) -> str:
    bulge = 14 * (1 - 0.78 ** abs(end - start))  # longer arcs go wider, and none leaves the margin
    top, bottom = start + 0.5, end + 0.5
    return f'<path d="M0,{top}C{-bulge:.1f},{top} {-bulge:.1f},{bottom} 0,{bottom}"/>'
