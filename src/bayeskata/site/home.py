"""What the home page takes from the course: its title, the map of the katas, the downloads."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from textwrap import indent
from urllib.parse import quote

from bayeskata.course.settings import Settings
from bayeskata.document.html import Html, tag
from bayeskata.document.markdown import fenced, literal
from bayeskata.handout.pages import Lesson, prerequisites
from bayeskata.language import Text, joined, language
from bayeskata.site.package import package_uri

SITE_ZIP = "downloads/site.zip"

STEPS = Text("{n} steps", "{n} étapes")
AFTER = Text("after {numbers}", "après {numbers}")
NO_KATA = Text("reading only", "à lire, sans kata")
FOLDER = Text("my-katas", "mes-katas")
UNIX = Text("On Linux or macOS, in a terminal:", "Sous Linux ou macOS, dans un terminal :")
WINDOWS = Text(
    "On Windows, in PowerShell or the Command Prompt:",
    "Sous Windows, dans PowerShell ou l’invite de commandes :",
)
THE_PACKAGE = Text(
    "The line installs [this package]({uri}){{.package download=''}} and what it needs in a folder "
    "`bayes`, puts your katas in `{folder}`, and starts the first one.",
    "Cette ligne installe [ce paquet]({uri}){{.package download=''}} et ce dont il a besoin dans "
    "un dossier `bayes`, met vos katas dans `{folder}` et lance le premier.",
)
DOWNLOAD_FIRST = Text(
    "Download the package first, and paste the line in the folder that holds it.",
    "Téléchargez d’abord le paquet, et collez la ligne dans le dossier qui le contient.",
)
NEXT_TIME = Text("To come back another day", "Pour reprendre un autre jour")


def workspace_uri(lang: str) -> str:
    return f"downloads/katas-{lang}.zip"


def fill_home(
    markdown: str, settings: Settings, lessons: Sequence[Lesson], titles: Mapping[str, str]
) -> str:
    """The page, with each of its {{ fields }} filled in."""
    fields = {
        "title": literal(settings.title),
        "instructor": f"{literal(settings.instructor)}\n{{: .byline}}" * bool(settings.instructor),
        "start": f"lessons/{quote(lessons[0].path.name)}" if lessons else "index.md",
        "katas": workspace_uri(language()),
        "site": SITE_ZIP,
        "map": _map(settings, lessons, titles),
        "install": _install(settings),
    }
    if settings.browser:
        from bayeskata.playground import invitation

        # Ahead of the first section, so that a home page needs no field for it.
        start = re.search(r"^## |^\{\{ map \}\}|\Z", markdown, re.MULTILINE)
        assert start
        markdown = f"{markdown[: start.start()]}\n\n{invitation()}\n\n{markdown[start.start() :]}"
    for name, value in fields.items():
        markdown = markdown.replace(f"{{{{ {name} }}}}", value)
    return markdown


def _install(settings: Settings) -> str:
    """The lines to paste. The page's script puts in the address at which it finds itself."""
    address = PurePosixPath(package_uri()).name
    if settings.site_url:
        address = quote(f"{settings.site_url}/{package_uri()}", safe=":/%")
    make = [f"pip install {address}", f"bayeskata init {FOLDER} --lang {language()}"]

    def lines(first_time: bool) -> list[str]:
        then = [*make * first_time, f"cd {FOLDER}", "bayeskata"]
        unix = [*["python3 -m venv bayes"] * first_time, ". bayes/bin/activate", *then]
        windows = [*["py -m venv bayes"] * first_time, r"bayes\Scripts\activate", *then]
        # Through cmd, since PowerShell as it comes has no && and refuses to run `activate`.
        commands = {UNIX: " && ".join(unix), WINDOWS: f'cmd /k "{" && ".join(windows)}"'}
        return [f"{system}\n\n{fenced(line, 'text')}" for system, line in commands.items()]

    parts = [
        *lines(first_time=True),
        str(THE_PACKAGE.format(uri=package_uri(), folder=FOLDER)),
        f"{DOWNLOAD_FIRST}\n{{: .by-hand}}" * (not settings.site_url),
        f'??? note "{NEXT_TIME}"',
        indent("\n\n".join(lines(first_time=False)), "    "),
    ]
    body = Html("\n\n".join(["", *parts, ""]))
    return tag("div", body, style="install", markdown=1, data_address=address)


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
        title = tag("a", titles[lesson.name], href=f"lessons/{quote(lesson.path.name)}")
        stop, details = tag("span", number, style="stop"), tag("small", joined(notes, " · "))
        rows.append(tag("li", stop, title, details, data_kata=kata and kata.name))
    box = f"-10 0 10 {len(rows)}"
    margin = tag("svg", *arcs, viewBox=box, preserveAspectRatio="none", aria_hidden="true")
    return tag("div", margin, tag("ol", *rows), style="map")


def _arc(start: int, end: int) -> Html:
    bulge = 14 * (1 - 0.78 ** abs(end - start))  # longer arcs go wider, and none leaves the margin
    top, bottom = start + 0.5, end + 0.5
    return tag("path", d=f"M0,{top}C{-bulge:.1f},{top} {-bulge:.1f},{bottom} 0,{bottom}")
