"""Building the site, against the same lessons on mkdocs-jupyter as it comes.

The peer gets the notebooks that our site offers, one per lesson and language, and runs each in a
kernel of its own, with no cache: so an edit costs it a whole build. Our time also covers what the
peer does not make: the katas' statements, the exercises, the manual, the downloads.
"""

import gzip
import os
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import Row, process, report, seconds, side_by_side

from bayeskata.course import built_in_course
from bayeskata.workspace.instructor import copy_course

PEER = "mkdocs-jupyter"
# Each of the peer's kernels would otherwise compile the libraries again.
ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
WARM_UP = "import ipykernel.kernelapp, bayeskata.handout.execute, bayeskata.site.plugin"
PEER_CONFIG = """\
site_name: As it comes
theme: material
plugins:
  - search
  - mkdocs-jupyter: {execute: true, cache: false, allow_errors: false}
"""


def mkdocs(folder):
    return process(sys.executable, "-m", "mkdocs", "build", cwd=folder, env=ENVIRONMENT)


def first_visit(page):
    """The gzipped bytes of a page, of all that it loads, and of the math font."""
    html = page.read_text("utf-8")
    loaded = re.findall(r'<(?:script[^>]* src|link rel="(?:stylesheet|icon)" href)="([^"]*)"', html)
    files = [page, *(page.parent / address for address in [*loaded, "../assets/math.woff2"])]
    return sum(len(gzip.compress(file.read_bytes())) for file in files)


def measure():
    process(sys.executable, "-c", WARM_UP, env=ENVIRONMENT)()
    with TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours"), Path(folder, "theirs")
        copy_course(ours, built_in_course())
        cold = seconds(mkdocs(ours))

        (theirs / "docs").mkdir(parents=True)
        (theirs / "mkdocs.yml").write_text(PEER_CONFIG, "utf-8")
        for notebook in ours.glob("site/downloads/*.ipynb"):
            shutil.copy(notebook, theirs / "docs")
        peer = seconds(mkdocs(theirs))

        lessons = iter(sorted(ours.glob("docs/lessons/*.py"))[2::4])

        def edit_and_build():
            with next(lessons).open("a", encoding="utf-8") as lesson:
                lesson.write("\n# %%\n1 + 1\n")
            mkdocs(ours)()

        (edited,) = side_by_side(edit_and_build, repeat=3)
        heaviest = max(map(first_visit, ours.glob("site/*/[0-9]*.html")))
    return [
        Row(f"cold build (heaviest first visit: {heaviest // 1000} KB)", cold, PEER, peer, 1 / 3),
        Row("build after editing one lesson", edited, PEER, peer, 1 / 10),
    ]


if __name__ == "__main__":
    report(measure())
