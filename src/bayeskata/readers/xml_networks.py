"""A network from XMLBIF or from GeNIe's XDSL. Entities are refused, and nothing is fetched."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from bayeskata.inference import limits
from bayeskata.inference.names import excerpt, unknown_state
from bayeskata.inference.network import Network
from bayeskata.language import Refusal, Text, located
from bayeskata.readers.exported import Declarations, Statement, not_modelled
from bayeskata.readers.files import line

LINE = " line"  # where each element keeps its line: no attribute can have this name

NOT_XML = Text(
    "This is not valid XML: a tag is broken, or the file is cut short.",
    "Ce n’est pas du XML valide : une balise est abîmée, ou le fichier est tronqué.",
)
ENTITY = Text(
    'The file uses the XML entity "{name}", and entities are not read.',
    "Le fichier utilise l’entité XML « {name} », or les entités ne sont pas lues.",
)
UNKNOWN = Text(
    "The format is unknown: this XML starts with <{tag}>, and is neither XMLBIF nor GeNIe’s.",
    "Le format est inconnu : ce XML commence par <{tag}>, et n’est ni du XMLBIF ni du GeNIe.",
)
NO_NAME = Text("This <{tag}> has no name.", "Cet élément <{tag}> n’a pas de nom.")
SEVERAL = Text("The file holds several networks.", "Le fichier contient plusieurs réseaux.")
AGRUM_ORDER = Text(
    "pyAgrum wrote this file, so its tables were read as pyAgrum lays them out, with the first "
    "parent varying fastest. GeNIe reads them the other way.",
    "Ce fichier vient de pyAgrum : ses tables sont lues comme pyAgrum les range, le premier parent "
    "variant le plus vite. GeNIe les lit dans l’autre sens.",
)


def read_xml(text: str) -> tuple[Network, list[Text]]:
    root = _tree(text)
    if root.tag not in ("bif", "smile"):
        raise Refusal(UNKNOWN.format(tag=excerpt(root.tag)))
    return _xmlbif(root) if root.tag == "bif" else _xdsl(root)


def _xmlbif(root: Element) -> tuple[Network, list[Text]]:
    if root.findall("network")[1:]:
        raise Refusal(SEVERAL)
    found = Declarations()
    for variable in root.iterfind("network/variable"):
        name = _named(variable, variable.findtext("name"))
        kind = (variable.get("type") or variable.findtext("type") or "nature").strip().lower()
        if kind not in ("nature", "chance", "discrete"):
            raise not_modelled(name, kind)
        outcomes = variable.findall("outcome") or variable.findall("value")
        found.variable(name).extend(_named(outcome, outcome.text) for outcome in outcomes)
    for table in root.findall("network/definition") + root.findall("network/probability"):
        parents = [_named(given, given.text) for given in table.iterfind("given")]
        statements = found.table(_named(table, table.findtext("for")), parents)
        statements += map(_rows, table.iterfind("table"))
    return found.network()


def _xdsl(root: Element) -> tuple[Network, list[Text]]:
    by_agrum = any(app.get("app", "").startswith("aGrUM") for app in root.iter("genie"))
    found = Declarations()
    for node in root.iterfind("nodes/*"):
        name = _named(node, node.get("id"))
        if node.get("dynamic") or node.tag not in ("cpt", "deterministic"):
            raise not_modelled(name, "temporal" if node.get("dynamic") else node.tag)
        states = found.variable(name)
        states += (_named(state, state.get("id")) for state in node.iterfind("state"))
        parents = node.findtext("parents", "").split()
        statements = found.table(name, parents[::-1] if by_agrum else parents)
        statements += map(_rows, node.iterfind("probabilities"))
        for results in map(_rows, node.iterfind("resultingstates")):
            limits.ENTRIES.check(len(results.numbers) * len(states))
            if strangers := set(results.numbers) - set(states):
                raise unknown_state(name, min(strangers), states)
            ones = [str(int(state == result)) for result in results.numbers for state in states]
            statements.append(results._replace(numbers=ones))
    network, notes = found.network()
    reordered = by_agrum and any(parents[1:] for parents in network.parents.values())
    return network, notes + [AGRUM_ORDER] * reordered


def _rows(element: Element) -> Statement:
    return Statement(int(element.attrib[LINE]), "rows", (element.text or "").split())


def _named(element: Element, name: str | None) -> str:
    if not name or name.isspace():
        raise Refusal(
            located(line(int(element.attrib[LINE])), NO_NAME.format(tag=excerpt(element.tag)))
        )
    return name.strip()


def _tree(text: str) -> Element:
    """With its tags and the names of its attributes in lower case."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    blank_lines = text[: text.index("<")].count("\n")

    def start(tag: str, attributes: dict[str, str]) -> None:
        lowered = {name.lower(): value for name, value in attributes.items()}
        builder.start(tag.lower(), lowered | {LINE: str(blank_lines + parser.CurrentLineNumber)})

    def refuse(name: str, *_: object) -> None:
        raise Refusal(ENTITY.format(name=excerpt(name)))

    parser.buffer_text = True
    parser.StartElementHandler, parser.CharacterDataHandler = start, builder.data
    parser.EndElementHandler = lambda tag: builder.end(tag.lower())
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse
    # A default value in the DTD is copied into every element, as an entity would be.
    parser.specified_attributes = True
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        raise Refusal(located(line(blank_lines + error.lineno), NOT_XML)) from None
    return builder.close()
