"""Material for MkDocs, set up so that mkdocs.yml stays short and the site needs no network."""

import json
import re
from html import escape

from mkdocs.config.defaults import MkDocsConfig

from bayeskata.course.settings import Settings
from bayeskata.document.html import tag
from bayeskata.document.page import page
from bayeskata.language import speaking
from bayeskata.site import THEME

UNUSED = re.compile(r"\.map$|/lunr/|/workers/")
FEATURES = ["navigation.footer", "navigation.sections", "content.code.copy"]
PALETTE = [
    {
        "media": f"(prefers-color-scheme: {mode})",
        "scheme": scheme,
        "primary": "custom",
        "accent": "custom",
        "toggle": {"icon": f"material/{icon}", "name": "☀ / ☾"},
    }
    for mode, scheme, icon in [
        ("light", "default", "weather-night"),
        ("dark", "slate", "weather-sunny"),
    ]
]
DOOR_STYLE = """:root { color-scheme: light dark }
main { font: 1.3rem/2 system-ui, sans-serif; margin: 3rem 1rem; text-align: center }"""
DOOR_SCRIPT = """const wanted = navigator.languages.map((name) => name.slice(0, 2));
location.replace(`${wanted.find((lang) => offered.includes(lang)) || offered[0]}/index.html`);"""


def configure(config: MkDocsConfig, settings: Settings) -> None:
    config.use_directory_urls = False  # a folder on disk has no index pages
    config.site_url = f"{settings.site_url}/" if settings.site_url else None
    config.copyright = config.copyright or escape(settings.instructor)
    config.extra_css[:0] = ["assets/site.css", "assets/lesson.css"]
    theme = config.theme
    theme.dirs.insert(1 if theme.custom_dir else 0, str(THEME))
    theme["font"] = False
    theme["features"] = [*FEATURES, *(theme.get("features") or [])]
    theme["palette"] = theme.get("palette") or PALETTE
    theme["icon"] = {"logo": "material/source-branch"} | (theme.get("icon") or {})


def front_door(settings: Settings) -> bytes:
    """The root page, which leads to the reader's language."""
    languages, title = settings.languages, settings.title
    doors = (tag("a", f"{title[x]} ({x})", href=f"{x}/index.html", lang=x) for x in languages)
    script = f"const offered = {json.dumps(languages)};\n{DOOR_SCRIPT}"
    with speaking(languages[0]):
        return page(title, [tag("p", door) for door in doors], DOOR_STYLE, script)
