"""What a student takes away: the workspace, and the site itself as a zip."""

import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from bayeskata.course import Course
from bayeskata.course.settings import Settings
from bayeskata.site.home import SITE_ZIP, workspace_uri
from bayeskata.workspace.download import workspace_zip

# Workers do not start from a folder.
ONLINE_ONLY = ("playground/", "service-worker.js", "404.html")
LINK_TO_ITSELF = re.compile(rf'<a href="[^"]*{SITE_ZIP}">(.*?)</a>'.encode())


def workspaces(course: Course, settings: Settings) -> dict[str, bytes]:
    solutions = [course.solution(kata) for kata in settings.released]
    url, languages = settings.site_url or None, settings.languages
    return {
        workspace_uri(lang): workspace_zip(settings.katas, solutions, lang, url, languages)
        for lang in languages
    }


def zip_site(site: Path, files: Iterable[str]) -> None:
    """Only the files of this build: whatever else lies in the folder may be another edition's."""
    (site / SITE_ZIP).parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(site / SITE_ZIP, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in sorted(files):
            if not name.startswith(ONLINE_ONLY):
                content = (site / name).read_bytes()
                if name.endswith("index.html"):
                    content = LINK_TO_ITSELF.sub(rb"\1", content)
                archive.writestr(f"handout/{name}", content)
