"""What the workbench's page and the calculator's have in common."""

import json
from collections.abc import Iterable, Mapping

from bayeskata.course.settings import Settings
from bayeskata.document.html import Html, tag
from bayeskata.document.page import page
from bayeskata.language import Text, language
from bayeskata.playground import words
from bayeskata.playground.runtime import OLDEST
from bayeskata.playground.toolchain import WEB

HOME = Text("Course home", "Accueil du cours")
LANGUAGE_NAMES = {"en": "English", "fr": "Français"}
LOADING = Text("Loading…", "Chargement…")
NO_SCRIPT = Text("This page needs JavaScript.", "Cette page a besoin de JavaScript.")
# By the id under which gate.js shows them.
OBSTACLES = {
    "from-a-folder": Text(
        "This page was opened from a folder, and a browser runs Python only in a page that comes "
        "from a website. Open the course’s site, or use bayeskata in a terminal.",
        "Cette page a été ouverte depuis un dossier, or un navigateur ne lance Python que dans une "
        "page venue d’un site. Ouvrez le site du cours, ou utilisez bayeskata dans un terminal.",
    ),
    "too-old": Text(
        "This browser is too old to run Python, or has WebAssembly turned off. These versions "
        "work, and any later one: Chrome or Edge {Chrome}, Firefox {Firefox}, Safari {Safari} "
        "(on an iPhone, iOS {Safari}).",
        "Ce navigateur est trop ancien pour lancer Python, ou WebAssembly y est désactivé. Ces "
        "versions conviennent, et les suivantes : Chrome ou Edge {Chrome}, Firefox {Firefox}, "
        "Safari {Safari} (sur un iPhone, iOS {Safari}).",
    ).format(**OLDEST),
    "unloaded": Text(
        "The page did not load whole. Check your connection, then reload it.",
        "La page ne s’est pas chargée en entier. Vérifiez la connexion, puis rechargez-la.",
    ),
}


def framed(name: str, title: Text, parts: Iterable[Html], said: Mapping[str, Text]) -> bytes:
    """The page whose script is web/NAME.js. It stays hidden until that script shows it."""
    back = tag("a", HOME, href="index.html")
    obstacles = (
        tag("p", text, " ", back, id=cause, style="blocked", role="alert", hidden=True)
        for cause, text in OBSTACLES.items()
    )
    app = tag(
        "div",
        *parts,
        id="app",
        hidden=True,
        data_script=f"../playground/{name}.js",
        data_oldest=json.dumps(OLDEST),
        data_words=words.written({**words.PYTHON, **said}),
    )
    no_script = tag("noscript", tag("p", NO_SCRIPT, " ", back, style="blocked"))
    loading = tag("p", LOADING, id="loading", style="blocked", hidden=True)
    style = "".join(_read(sheet) for sheet in ("page.css", f"{name}.css"))
    return page(title, [*obstacles, no_script, app, loading], style, _read("gate.js"))


def header(name: str, settings: Settings, *parts: Html) -> Html:
    home = tag("a", "←", href="index.html", aria_label=HOME, title=HOME)
    others = (lang for lang in settings.languages if lang != language())
    return tag("header", home, *parts, *(_switch(name, lang) for lang in others))


def button(action: str, *label: object, **attributes: object) -> Html:
    """The page's script knows what to do by `action`."""
    return tag("button", *label, type="button", data_action=action, **attributes)  # type: ignore[arg-type]


def _switch(name: str, lang: str) -> Html:
    address, label = f"../{lang}/{name}.html", LANGUAGE_NAMES[lang]
    return tag("a", lang.upper(), style="switch", href=address, lang=lang, aria_label=label)


def _read(name: str) -> str:
    return (WEB / name).read_text("utf-8")
