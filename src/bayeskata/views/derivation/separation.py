"""The working of a d-separation: each path, with the nodes that block or open it."""

from collections.abc import Iterator

from bayeskata.document import Block, Bullets, Document, Heading
from bayeskata.document.spans import Span, say, strung
from bayeskata.inference.paths import Junction, Path, Separation
from bayeskata.language import Text
from bayeskata.views.derivation.naming import AS_THEY_ARE, Naming

MAX_PATHS = 12
MAX_JUNCTIONS = 12

QUESTION = Text(
    "Are {x} and {y} d-separated, given {given}?", "{x} et {y} sont-elles d-séparées {given} ?"
)
RULE = Text(
    "They are if every path between them is blocked, and one node is enough to block a path.",
    "Elles le sont si tous les chemins entre elles sont bloqués, et un seul nœud suffit à bloquer "
    "un chemin.",
)
NO_PATH = Text("No path links them.", "Aucun chemin ne les relie.")
SOME_PATHS = Text(
    "The paths are too many to list, so only {shown} are shown. The verdict covers them all.",
    "Les chemins sont trop nombreux : seuls {shown} sont affichés. Le verdict les couvre tous.",
)
OPEN = Text("Path {n}: open", "Chemin {n} : ouvert")
BLOCKED = Text("Path {n}: blocked at {nodes}", "Chemin {n} : bloqué en {nodes}")
DIRECT = Text("Nothing can block a single arrow.", "Rien ne peut bloquer un arc direct.")
OTHERS = Text("Its other nodes are not listed.", "Ses autres nœuds ne sont pas détaillés.")
KINDS = {
    "chain": Text("the middle of a chain", "le milieu d’une chaîne"),
    "fork": Text("a common cause", "une cause commune"),
}
PASSES = Text(
    "{node} is {kind}, and is not observed: the path goes through.",
    "{node} est {kind}, et n’est pas observée : le chemin passe.",
)
BLOCKS = Text(
    "{node} is {kind}, and is observed: it blocks the path.",
    "{node} est {kind}, et elle est observée : elle bloque le chemin.",
)
COLLIDER_BLOCKS = Text(
    "{node} is a collider, and neither it nor a descendant is observed: it blocks the path.",
    "{node} est le centre d’une v-structure, et ni elle ni aucun descendant n’est observé : "
    "elle bloque le chemin.",
)
COLLIDER_SEEN = Text(
    "{node} is a collider, and is observed: that opens it.",
    "{node} est le centre d’une v-structure, et elle est observée : cela l’ouvre.",
)
DESCENDANT_SEEN = Text(
    "{node} is a collider, and its descendant {below} is observed: that opens it.",
    "{node} est le centre d’une v-structure, et son descendant {below} est observé : cela l’ouvre.",
)
CONCLUSION = Text("Conclusion")
SEPARATED = Text(
    "{x} and {y} are d-separated, given {given}: they are independent, whatever the tables.",
    "{x} et {y} sont d-séparées {given} : elles sont indépendantes, quelles que soient les tables.",
)
CONNECTED = Text(
    "{x} and {y} are not d-separated, given {given}: a path is open, so they may be dependent.",
    "{x} et {y} ne sont pas d-séparées {given} : un chemin est ouvert, elles peuvent donc être "
    "dépendantes.",
)
GIVEN = Text("{names}", "sachant {names}")
NOTHING = Text("nothing", "sans observation")


def blocks(result: Separation, name: Naming) -> Iterator[Block]:
    yield Heading(_about(QUESTION, result, name), 0)
    yield say(RULE if result.paths or not result.complete else NO_PATH)
    paths = list(result.paths)
    if len(paths) > MAX_PATHS or not result.complete:
        paths = sorted(paths, key=lambda path: not path.open)[:MAX_PATHS]
        yield say(SOME_PATHS, shown=len(paths))
    for n, path in enumerate(paths, 1):
        yield from _path(n, path, name)
    yield Heading(CONCLUSION)
    yield verdict(result, name)


def outcome(result: Separation) -> Document:
    """The verdict, without the paths."""
    return Document(lambda: [verdict(result, AS_THEY_ARE)])


def verdict(result: Separation, name: Naming) -> Span:
    return _about(SEPARATED if result.separated else CONNECTED, result, name)


def _about(sentence: Text, result: Separation, name: Naming) -> Span:
    def group(names: tuple[str, ...]) -> str:
        return name(names[0]) if len(names) == 1 else f"{{{', '.join(map(name, names))}}}"

    given = say(GIVEN, names=strung(map(name, result.given))) if result.given else NOTHING
    return say(sentence, x=group(result.x), y=group(result.y), given=given)


def _path(n: int, path: Path, name: Naming) -> Iterator[Block]:
    blockers = [name(junction.node) for junction in path.junctions if not junction.open]
    yield Heading(say(OPEN if path.open else BLOCKED, n=n, nodes=strung(blockers[:MAX_JUNCTIONS])))
    arrows = [" → " if forward else " ← " for forward in path.forward]
    pairs = zip(["", *arrows], map(name, path.nodes), strict=True)
    yield strung((part for pair in pairs for part in pair), "")
    junctions = list(path.junctions)
    if cut := len(junctions) > MAX_JUNCTIONS:
        junctions.sort(key=lambda junction: (junction.open, junction.kind != "collider"))
    reasons = [_reason(junction, name) for junction in junctions[:MAX_JUNCTIONS]]
    yield Bullets(reasons + [say(OTHERS)] * cut or [say(DIRECT)])


def _reason(junction: Junction, name: Naming) -> Span:
    node = name(junction.node)
    if junction.kind != "collider":
        return say(PASSES if junction.open else BLOCKS, node=node, kind=KINDS[junction.kind])
    if not junction.open:
        return say(COLLIDER_BLOCKS, node=node)
    if junction.opened_by == junction.node:
        return say(COLLIDER_SEEN, node=node)
    return say(DESCENDANT_SEEN, node=node, below=name(junction.opened_by))
