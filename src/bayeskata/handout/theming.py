"""Material for MkDocs, set up so that mkdocs.yml stays short and the site needs no network."""

import re
from html import escape

from jinja2 import Template
from mkdocs.config.defaults import MkDocsConfig

from bayeskata.course.settings import Settings
from bayeskata.handout import THEME
from bayeskata.handout.notebooks import TEMPLATES

UNUSED = re.compile(r"\.map$|/lunr/|/workers/|plain\.css$|print\.css$")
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
    template = Template((TEMPLATES / "front_door.html").read_text("utf-8"), autoescape=True)
    return template.render(settings=settings).encode()
