"""The names that the course uses in code, as a reader sees them in either language."""

from bayeskata.inference.examples import FRENCH
from bayeskata.language import Text

_FRENCH = FRENCH | {
    # Fatou
    "chills": "frissons",
    "no_chills": "sans frissons",
    "ill": "malade",
    "healthy": "sain",
    # The harvest
    "Harvest": "Récolte",
    "Price": "Prix",
    "Income": "Revenu",
    "Health": "Santé",
    # Tennis
    "outlook": "ciel",
    "temperature": "température",
    "humidity": "humidité",
    "windy": "vent",
    "play": "jouer",
    "sunny": "soleil",
    "overcast": "nuages",
    "hot": "chaude",
    "mild": "douce",
    "cool": "fraîche",
    "normal": "normale",
    # Everywhere
    "prior": "a priori",
    "likelihood": "vraisemblance",
    "joint": "loi jointe",
    "evidence": "évidence",
    "posterior": "a posteriori",
    "probability": "probabilité",
    "total": "total",
}
LABELS = {name: Text(name.replace("_", " "), french) for name, french in _FRENCH.items()} | {
    "fahrenheit": Text("temperature (°F)", "température (°F)"),
    "humidity_percent": Text("humidity (%)", "humidité (%)"),
}
