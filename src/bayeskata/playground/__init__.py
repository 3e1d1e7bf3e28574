"""Solving the katas in the page. The runner itself does the work, on Pyodide, in a worker.

`inside/` is the Python that runs there, and `web/` the scripts around it.
"""

import json
from collections.abc import Iterable
from pathlib import Path

from bayeskata.course import Kata
from bayeskata.course.settings import Settings
from bayeskata.course.translation import translated
from bayeskata.document.typography import spaced
from bayeskata.handout.cache import digest
from bayeskata.language import language, speaking
from bayeskata.playground import download, words
from bayeskata.playground.inside.report import progress, report
from bayeskata.playground.runtime import course_zip, runtime, scripts
from bayeskata.playground.workshop import WEB, Workshop
from bayeskata.workspace.download import public_files


def section(kata: Kata, settings: Settings) -> str:
    """All that a reader gets until they open the editor."""
    notices = {"folder": words.FROM_A_FOLDER, "unloaded": words.UNLOADED}
    hidden = "".join(
        f'<p class="screen-only" data-notice="{name}" role="alert" hidden>{spaced(text)}</p>'
        for name, text in notices.items()
    )
    return (
        f"## {words.TITLE} {{#playground .screen-only}}\n\n"
        f'<div class="playground screen-only" data-kata="{kata.name}">'
        f'<p class="screen-only">{spaced(words.INVITATION)}</p>{hidden}'
        f'<noscript><p class="screen-only">{spaced(words.NO_SCRIPT)}</p></noscript>'
        f'<p><button class="md-button md-button--primary" hidden>{words.OPEN}'
        '</button></p></div>\n\n<div><script defer src="../assets/playground.js"></script></div>'
    )


def files(settings: Settings) -> dict[str, bytes | Path]:
    if not settings.katas:
        return {}
    workshop = Workshop(settings.katas[0].folder.parents[1] / ".cache" / "playground")
    bundled, python = scripts(workshop), runtime(workshop)
    found: dict[str, bytes | Path] = {
        "assets/playground.js": WEB / "loader.js",
        "service-worker.js": WEB / "service-worker.js",  # it can serve only what lies below it
        "playground/page.js": bundled / "page.js",
        "playground/page.css": WEB / "page.css",
        "playground/licences.txt": python / "licences.txt",
    }
    for path in (bundled / "worker.gz", *sorted(python.glob("*.gz"))):
        found |= download.parts(path.stem, path.read_bytes())
    found |= download.parts("course", course_zip(settings.katas))
    for kata in settings.katas:
        for lang in settings.languages:
            with speaking(lang):
                found[f"playground/{lang}/{kata.name}.json"] = _page_data(kata, settings)
    return found


def finish(site: Path, built: Iterable[str]) -> None:
    """Once the site is whole, list what a student needs of it offline."""
    download.write_edition(site, built)


def _page_data(kata: Kata, settings: Settings) -> bytes:
    data = {
        "words": {name: spaced(text) for name, text in words.PAGE.items()},
        "stub": translated(kata, kata.stub, language()),
        "tests": digest(public_files(kata))[:12],
        "report": report(kata, {}),
        "katas": [_entry(each) for each in settings.katas],
    }
    return json.dumps(data, ensure_ascii=False).encode()


def _entry(kata: Kata) -> dict[str, object]:
    return {
        "name": kata.name,
        "title": f"{kata.number:02} {kata.title}",
        "page": f"{kata.folder.name}.html",
        "path": f"katas/{kata.folder.name}/{kata.file.name}",
        "stub": digest([kata.stub])[:12],
        "progress": progress(kata, {}),
    }
