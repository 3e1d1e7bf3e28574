"""The calculator's form, answered by the calls that the terminal makes."""

from base64 import b64decode
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bayeskata import api
from bayeskata.document import Block, Bullets, Figure, Heading, Section, html
from bayeskata.document.spans import prose, styled
from bayeskata.language import Refusal, Text, language, located, speaking
from bayeskata.readers.network import load_network

NO_FILE = Text("Choose a file first.", "Choisissez d’abord un fichier.")
ASK = Text(
    "Now ask a question about these variables.", "Posez maintenant une question sur ces variables."
)
NAMES = Text(
    "Each hypothesis needs a name of its own.", "Chaque hypothèse doit avoir un nom distinct."
)
YOUR_ANSWER = Text("Your answer", "Votre réponse")
WORKING = Text("The working", "Le calcul")


@dataclass(frozen=True)
class Form:
    source: str  # network, table or file
    network: str = ""
    table: list[list[str]] | None = None  # each row: a name, a prior, then the likelihoods
    file: dict[str, str] | None = None  # its name, and its bytes in base 64
    question: str = ""
    given: str = ""
    likelihood: str = ""
    most_probable: str = ""
    hypothesis: str = ""
    solve: str = ""
    answer: str = ""


def calculate(lang: str, **fields: Any) -> dict[str, str]:
    """The HTML of the answer or of the refusal, and of the network's variables."""
    form, shown = Form(**fields), {"variables": ""}
    blocks: list[Block] = []
    with speaking(lang):
        try:
            if form.source == "table":
                blocks += _answered(_bayes(form), form.answer)
            else:
                model, notes = _model(form)
                shown["variables"] = html.write([variables(model)])
                blocks += [styled("note", prose(note)) for note in notes]
                blocks += _answered(_ask(model, form), form.answer) if form.question else [ASK]
        except Refusal as refusal:  # it follows what came before: a working may be too long to show
            blocks.append(styled("refusal", prose(refusal.text)))
        return shown | {"html": html.write(blocks)}


def built_in(name: str) -> Any:
    return load_network(name)[0].in_language(language())


def variables(model: Any) -> Block:
    states = model.states.items()
    return Bullets([located(name, ", ".join(map(str, own))) for name, own in states])


def _model(form: Form) -> tuple[Any, list[Text]]:
    if form.source == "network":
        return built_in(form.network), []
    if not form.file:
        raise Refusal(NO_FILE)
    return load_network(form.file["name"], b64decode(form.file["content"]))


def _ask(model: Any, form: Form) -> api.Result:
    return api.ask(
        model,
        form.question,
        given=form.given,
        likelihood=form.likelihood,
        most_probable=bool(form.most_probable),
        solve=form.solve or None,
    )


def _bayes(form: Form) -> api.Result:
    """Rows and observations that were left blank do not count."""
    rows = [[cell.strip() for cell in row] for row in form.table or () if "".join(row).strip()]
    names, priors, *observations = zip(*rows, strict=True) if rows else ((), ())
    if "" in names or len(set(names)) < max(len(names), 1):
        raise Refusal(NAMES)
    columns = [priors, *filter(any, observations)]
    tables = (dict(zip(names, column, strict=True)) for column in columns)
    return api.bayes(*tables, hypothesis=form.hypothesis, solve=form.solve or None)


def _answered(result: api.Result, answer: str) -> Iterator[Block]:
    if answer:
        yield _verdict(result, answer)
    yield Section(list(result.table().blocks()), style="answer")
    if picture := result.draw():
        yield Figure(picture)
    yield Heading(WORKING)
    yield Section(list(result.explain().blocks()), style="working")


def _verdict(result: api.Result, answer: str) -> Block:
    judgement = result.check(answer)
    words = styled("", styled("strong", located(YOUR_ANSWER, answer)))
    return Section([words, prose(judgement.message)], style=f"verdict {judgement.verdict}")
