"""The names that the course uses in code, as a reader sees them in either language."""

from bayeskata.language import Text

_FRENCH = {
    # Fatou
    "Season": "Saison",
    "Net": "Moustiquaire",
    "Disease": "Maladie",
    "Chills": "Frissons",
    "Temperature": "Température",
    "Test": "Test",
    "rainy": "pluies",
    "dry": "sèche",
    "malaria": "paludisme",
    "flu": "grippe",
    "other": "autre",
    "chills": "frissons",
    "no_chills": "sans frissons",
    "very_high": "très élevée",
    "high": "élevée",
    "positive": "positif",
    "negative": "négatif",
    "ill": "malade",
    "healthy": "sain",
    # Cheikh, and the harvest
    "Rain": "Pluie",
    "Jam": "Bouchon",
    "Puncture": "Crevaison",
    "Late": "Retard",
    "Complaint": "Plainte",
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
    "yes": "oui",
    "no": "non",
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
