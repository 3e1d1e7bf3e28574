"""What a student takes away: the workspace, and the site itself as a zip."""

import re
import zipfile
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from bayeskata.course import Course
from bayeskata.course.settings import Settings
from bayeskata.document.html import tag
from bayeskata.site.home import SITE_ZIP, workspace_uri
from bayeskata.workspace.download import workspace_zip

# Workers do not start from a folder.
ONLINE_ONLY = ("playground/", "service-worker.js", "404.html")
LINK_TO_ITSELF = rf'<a href="[^"]*{SITE_ZIP}">(.*?)</a>'
OFFER_OF_ITSELF = re.compile(rf"<p>(?:(?!</p>).)*{LINK_TO_ITSELF}.*?</p>", re.DOTALL)
IPYNB = "application/x-ipynb+json"
NOTEBOOK_LINK = re.compile(r'<a download="" href="([^"]*\.ipynb)">')


def workspaces(course: Course, settings: Settings) -> dict[str, bytes]:
    solutions = [course.solution(kata) for kata in settings.released]
    url, languages = settings.site_url or None, settings.languages
    return {
        workspace_uri(lang): workspace_zip(
            settings.katas, solutions, lang, url, languages, settings.diagnosed
        )
        for lang in languages
    }


def zip_site(site: Path, files: Iterable[str]) -> None:
    """Only the files of this build: whatever else lies in the folder may be another edition's."""
    (site / SITE_ZIP).parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(site / SITE_ZIP, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in sorted(files):
            if not name.startswith(ONLINE_ONLY):
                content = (site / name).read_bytes()
                if name.endswith(".html"):
                    html = _for_a_folder(content.decode(errors="surrogateescape"), site / name)
                    content = html.encode(errors="surrogateescape")
                archive.writestr(f"handout/{name}", content)


def _for_a_folder(html: str, page: Path) -> str:
    def embedded(link: re.Match[str]) -> str:
        """From a folder, a browser shows a linked notebook as text, but saves an embedded one."""
        if not (notebook := page.parent / unquote(link[1])).is_file():
            return link[0]
        data = b64encode(notebook.read_bytes()).decode()
        link_to_data = tag("a", download=notebook.name, href=f"data:{IPYNB};base64,{data}")
        return link_to_data.removesuffix("</a>")

    if SITE_ZIP in html:
        html = re.sub(LINK_TO_ITSELF, r"\1", OFFER_OF_ITSELF.sub("", html))
    return NOTEBOOK_LINK.sub(embedded, html)
