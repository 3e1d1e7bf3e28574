"""The button that turns a lesson's page into slides. Their script comes when it is pressed."""

from bayeskata.document.html import tag
from bayeskata.handout import ASSETS
from bayeskata.handout.beside import publish
from bayeskata.language import Text

PRESENT = Text("Present as slides", "Projeter en diapositives")
WORDS = {
    "back": Text("Previous slide", "Diapositive précédente"),
    "next": Text("Next slide", "Diapositive suivante"),
    "full": Text("Full screen (F)", "Plein écran (F)"),
    "leave": Text("Back to the lesson (Esc)", "Revenir à la leçon (Échap)"),
    "failed": Text("Slides not loaded: try again", "Diapositives non chargées : réessayer"),
}


def link() -> str:
    """Inline HTML, hidden where no script runs. Nothing, if no page is being written."""
    loader = publish("present.js", ASSETS / "present.js")
    if not loader:
        return ""
    data = {f"data_{name}": str(words) for name, words in WORDS.items()}
    data["data_script"] = publish("slides.js", ASSETS / "slides.js") or ""
    data["data_style"] = publish("slides.css", ASSETS / "slides.css") or ""
    button = tag("button", PRESENT, type="button", style="present", hidden=True, **data)
    return button + tag("script", src=loader, defer=True)
