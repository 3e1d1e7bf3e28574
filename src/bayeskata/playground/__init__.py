"""The browser edition: a workbench for the katas, and a calculator. The terminal's own Python does
the work, on Pyodide, in a worker.

`inside/` is the Python that runs there, and `web/` the scripts around it.
"""

from collections.abc import Iterable
from pathlib import Path

from bayeskata.course import Kata
from bayeskata.course.settings import Settings
from bayeskata.document.html import tag
from bayeskata.language import Text, language, speaking
from bayeskata.playground import calculator, download, words, workbench
from bayeskata.playground.bundle import course_files
from bayeskata.playground.inside.precompile import zipped
from bayeskata.playground.runtime import runtime, scripts
from bayeskata.playground.toolchain import WEB, Toolchain

SOLVE_HERE = Text("Solve it in your browser", "Résoudre dans le navigateur")
NOTHING_TO_INSTALL = Text(
    "Nothing to install: write your code and run the same tests, on a phone too, and offline "
    "after the first time.",
    "Rien à installer : écrivez votre code et lancez les mêmes tests, même sur un téléphone, et "
    "hors ligne après la première fois.",
)
OPEN_WORKBENCH = Text("Solve the katas in your browser", "Résoudre les katas dans le navigateur")
OPEN_CALCULATOR = Text("Check an answer", "Vérifier une réponse")
PRIMARY = "md-button md-button--primary"


def menu() -> dict[str, Text]:
    """Our pages' titles, by their address from the site's root."""
    return {_uri("workbench"): workbench.TITLE, _uri("calculator"): calculator.TITLE}


def invitation() -> str:
    """For the home page. Its script shows the student's progress on the course map."""
    doors = (
        tag("a", OPEN_WORKBENCH, id="resume", style=PRIMARY, href=_uri("workbench")),
        tag("a", OPEN_CALCULATOR, style="md-button", href=_uri("calculator")),
    )
    return tag(
        "div",
        tag("p", doors[0], " ", doors[1]),
        tag("p", NOTHING_TO_INSTALL),
        tag("script", src="assets/progress.js", defer=True),
        style="screen-only",
        data_words=words.written(words.PROGRESS),
    )


def section(kata: Kata, settings: Settings) -> str:
    """For a lesson: the way to its kata in the workbench."""
    door = tag("a", SOLVE_HERE, style=PRIMARY, href=f"../{_uri('workbench')}#{kata.name}")
    return tag(
        "div", tag("p", door), tag("p", NOTHING_TO_INSTALL), id="playground", style="screen-only"
    )


def files(settings: Settings) -> dict[str, bytes | Path]:
    if not settings.katas:
        return {}
    tools = Toolchain(settings.katas[0].folder.parents[1] / ".cache" / "playground")
    bundled, python = scripts(tools), runtime(tools)
    found: dict[str, bytes | Path] = {
        "assets/progress.js": bundled / "progress.js",
        "service-worker.js": WEB / "service-worker.js",  # it can serve only what lies below it
        "playground/workbench.js": bundled / "workbench.js",
        "playground/calculator.js": bundled / "calculator.js",
        "playground/licences.txt": python / "licences.txt",
    }
    for path in (bundled / "worker.gz", *sorted(python.glob("*.gz"))):
        found |= download.parts(path.stem, path.read_bytes())
    found |= download.parts("course", download.gzipped(zipped(course_files(settings))))
    for lang in settings.languages:
        with speaking(lang):
            found[_uri("workbench")] = workbench.page(settings)
            found[_uri("calculator")] = calculator.page(settings)
            found[f"playground/course-{lang}.json"] = workbench.course_data(settings)
    return found


def finish(site: Path, built: Iterable[str]) -> None:
    """Once the site is whole, list what a student needs of it offline."""
    download.write_edition(site, built)


def _uri(name: str) -> str:
    return f"{language()}/{name}.html"
