"""The calculator's page: a network, a Bayes table or a file, and a question about it."""

import json

from bayeskata.course.settings import Settings
from bayeskata.document import html
from bayeskata.document.html import Html, tag
from bayeskata.language import Text
from bayeskata.playground import words
from bayeskata.playground.frame import button, framed, header
from bayeskata.playground.inside.calculate import built_in, variables

TITLE = Text("Calculator", "Calculatrice")
START_FROM = Text("Start from", "Partir de")
SOURCES = {
    "network": Text("a course network", "un réseau du cours"),
    "table": Text("a Bayes table", "un tableau de Bayes"),
    "file": Text("a file", "un fichier"),
}
NETWORK = Text("Network", "Réseau")
# Each with a question to begin with, and its evidence.
NETWORKS = {
    "fatou": (
        Text("Fatou’s fever", "La fièvre de Fatou"),
        Text("Disease=malaria", "Maladie=paludisme"),
        Text("Chills=yes", "Frissons=oui"),
    ),
    "cheikh": (
        Text("Cheikh the courier", "Cheikh le coursier"),
        Text("Rain=yes", "Pluie=oui"),
        Text("Late=yes", "Retard=oui"),
    ),
}
FIRST_TABLE = [[Text("ill", "malade"), "1%", "99%"], [Text("well", "sain"), "99%", "5%"]]
ADD_ROW = Text("Add a hypothesis", "Ajouter une hypothèse")
ADD_COLUMN = Text("Add an observation", "Ajouter une observation")
HYPOTHESIS = Text("The hypothesis asked about", "L’hypothèse demandée")
FILE = Text(
    "A network (TOML, BIF, XMLBIF, Hugin, GeNIe), or a joint table or counts in CSV",
    "Un réseau (TOML, BIF, XMLBIF, Hugin, GeNIe), ou une table jointe ou des effectifs en CSV",
)
QUESTION = Text("The probability of", "La probabilité de")
GIVEN = Text("given", "sachant")
SYNTAX = Text(
    "Write A=x, and combine with and, or, not, !=. Names alone, as in A,B, give a whole table.",
    "Écrivez A=x, et combinez avec et, ou, non, !=. Des noms seuls, comme A,B, donnent toute une "
    "table.",
)
MORE = Text("More kinds of question", "Autres types de question")
MOST_PROBABLE = Text("Only the most probable states", "Seulement les états les plus probables")
LIKELIHOOD = Text(
    "Uncertain evidence, with a weight per state: C=0.8:0.3",
    "Observation incertaine, avec un poids par état : C=0.8:0.3",
)
SOLVE = Text(
    "If a table holds a letter, find where the answer reaches",
    "Si une table contient une lettre, trouver où la réponse atteint",
)
ANSWER = Text("Your own answer, to check it", "Votre réponse, pour la vérifier")
CALCULATE = Text("Calculate", "Calculer")
STOP = Text("Stop", "Arrêter")
COPY_LINK = Text("Copy the link", "Copier le lien")


def page(settings: Settings) -> bytes:
    sources = (
        tag("label", tag("input", type="radio", name="source", value=name), " ", label)
        for name, label in SOURCES.items()
    )
    form = tag(
        "form",
        tag("fieldset", tag("legend", START_FROM), *sources),
        _only("network", tag("label", NETWORK, tag("select", *_networks(), name="network"))),
        _only(
            "file", tag("label", FILE, tag("input", type="file", id="file")), tag("p", id="name")
        ),
        _only("table", *_table()),
        _only(
            "network file",
            tag("div", id="variables", tabindex=0),
            _field("question", QUESTION),
            _field("given", GIVEN),
            tag("p", tag("small", SYNTAX)),
        ),
        _more(),
        _field("answer", ANSWER),
        tag(
            "p",
            tag("button", CALCULATE, id="calculate", style="primary"),
            button("stop", STOP, id="stop", hidden=True),
            button("share", COPY_LINK),
            style="row",
        ),
        tag("p", id="status", role="status"),
        tag("p", id="network"),
        id="form",
    )
    top = header("calculator", settings, tag("h1", TITLE))
    parts = [top, form, tag("section", id="result", tabindex=-1)]
    return framed("calculator", TITLE, parts, words.CALCULATOR)


def _networks() -> list[Html]:
    return [
        tag(
            "option",
            title,
            value=name,
            data_question=question,
            data_given=given,
            data_variables=html.write([variables(built_in(name))]),
        )
        for name, (title, question, given) in NETWORKS.items()
    ]


def _table() -> list[Html]:
    table = tag("table", id="table", data_first=json.dumps(FIRST_TABLE, default=str))
    return [
        tag("div", table, style="scroll"),
        tag("p", button("addRow", ADD_ROW), button("addColumn", ADD_COLUMN), style="row"),
        tag("label", HYPOTHESIS, tag("select", name="hypothesis")),
    ]


def _more() -> Html:
    most_probable = tag("input", type="checkbox", name="most_probable")
    return tag(
        "details",
        tag("summary", MORE),
        _only(
            "network file",
            tag("label", most_probable, " ", MOST_PROBABLE),
            _field("likelihood", LIKELIHOOD),
        ),
        _field("solve", SOLVE),
        id="more",
    )


def _only(sources: str, *parts: Html) -> Html:
    return tag("div", *parts, data_sources=sources)


def _field(name: str, label: Text) -> Html:
    as_typed = {"autocapitalize": "off", "autocomplete": "off", "spellcheck": "false"}
    return tag("label", label, tag("input", type="text", name=name, **as_typed))
