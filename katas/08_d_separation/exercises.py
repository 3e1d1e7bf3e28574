"""Paper exercises on paths, d-separation and the Markov blanket."""

from bayeskata.exercises import (
    YES_NO,
    Derivation,
    Dice,
    Exercise,
    Graph,
    Table,
    reworded,
    slip,
    template,
)
from bayeskata.inference import Junction, Path, graph, separation
from bayeskata.language import Text, joined

from . import mistakes

Parents = dict[str, tuple[str, ...]]

# Each setting: the story, and the arrows from which a graph is drawn.
SETTINGS = [
    (
        Text(
            "This Bayesian network describes an onion grower's season.",
            "Ce réseau bayésien décrit la saison d’un producteur d’oignons.",
        ),
        "Rain>Pests Rain>Harvest Rain>Road Pests>Harvest Harvest>Price Road>Price Fuel>Price "
        "Harvest>Income Price>Income Income>Savings",
    ),
    (
        Text(
            "This Bayesian network describes a student's term.",
            "Ce réseau bayésien décrit le semestre d’une étudiante.",
        ),
        "Job>Sleep Job>Revision Noise>Sleep Sleep>Grade Revision>Grade Grade>Grant Sleep>Mood "
        "Grade>Mood Job>Savings Grant>Savings",
    ),
    (
        Text(
            "This Bayesian network describes a day in a corner shop.",
            "Ce réseau bayésien décrit la journée d’une boutique de quartier.",
        ),
        "Storm>Outage Heat>Demand Demand>Outage Outage>Fridge Heat>Fridge Outage>Wifi Storm>Wifi "
        "Fridge>Losses Wifi>Sales Heat>Sales",
    ),
]
FRENCH = {
    "Demand": "Demande",
    "Fridge": "Frigo",
    "Fuel": "Carburant",
    "Grade": "Note",
    "Grant": "Bourse",
    "Harvest": "Récolte",
    "Heat": "Chaleur",
    "Income": "Revenu",
    "Job": "Emploi",
    "Losses": "Pertes",
    "Mood": "Humeur",
    "Noise": "Bruit",
    "Outage": "Coupure",
    "Pests": "Insectes",
    "Price": "Prix",
    "Rain": "Pluie",
    "Revision": "Révisions",
    "Road": "Route",
    "Sales": "Ventes",
    "Savings": "Épargne",
    "Sleep": "Sommeil",
    "Storm": "Orage",
    "Wifi": "Wifi",
}
NAMES = {english: Text(english, french) for english, french in FRENCH.items()}
NONE = Text("none", "aucun")
KINDS = {
    "chain": Text("chain", "chaîne"),
    "fork": Text("common cause", "cause commune"),
    "collider": Text("collider", "v-structure"),
}

OBSERVED = Text("Observed variables: {given}.", "Variables observées : {given}.")
IS_OPEN = Text("Is the path {path} open?", "Le chemin {path} est-il ouvert ?")
ARE_SEPARATED = Text(
    "Are {x} and {y} d-separated?", "Les variables {x} et {y} sont-elles d-séparées ?"
)
EVERY_TRIPLE = Text(
    "The path is open only if each of its inner variables passes.",
    "Le chemin n’est ouvert que si chacune de ses variables intérieures laisse passer.",
)
PASSES = {
    "unobserved": Text("passes: not observed", "laisse passer : non observée"),
    "opened": Text("passes: {by} is observed", "laisse passer : on observe {by}"),
    "observed": Text("blocks: observed", "bloque : observée"),
    "closed": Text(
        "blocks: neither it nor a descendant is observed",
        "bloque : ni elle ni un descendant n’est observé",
    ),
}
IN_BLANKET = Text(
    "Is {y} in the Markov blanket of {x}?",
    "La variable {y} est-elle dans la couverture de Markov de la variable {x} ?",
)
BLANKET = Text(
    "The blanket of {x} is made of its parents ({parents}), its children ({children}) and their "
    "other parents ({others}).",
    "La couverture de la variable {x} réunit ses parents ({parents}), ses enfants ({children}) et "
    "leurs autres parents ({others}).",
)

OBSERVED_PASSES = slip(
    "mediator-does-not-block",
    en="An observed variable sits in a chain, or is a common cause. Once it is known, what more "
    "can one of its neighbours say about the other?",
    fr="Une variable observée est au milieu d’une chaîne, ou cause commune. Une fois qu’elle est "
    "connue, qu’est-ce que l’une de ses voisines peut encore apprendre sur l’autre ?",
)
ONE_BLOCKED_PATH = reworded(
    mistakes.one_blocked_path_suffices,
    en="One path is indeed blocked. Have you looked at all the others?",
    fr="Un chemin est bien bloqué. Avez-vous examiné tous les autres ?",
)
ALL_RELATIVES = slip(
    "all-relatives",
    en="You took a grandparent or a grandchild. Once the variable between them is known, does it "
    "still tell you anything?",
    fr="Vous avez pris un grand-parent ou un petit-enfant. Une fois connue la variable qui les "
    "sépare, apprend-il encore quelque chose ?",
)
PATH_MISTAKES = mistakes.collider_as_chain, mistakes.collider_descendant_missed


@template(en="The Markov blanket", fr="La couverture de Markov")
def in_the_blanket(dice: Dice) -> Exercise | None:
    told, parents = random_graph(dice)
    x, y = dice.sample(list(parents), 2)
    neighbours = mistakes.no_co_parents(x, parents)
    if y in neighbours or not neighbours & mistakes.no_co_parents(y, parents):
        return None  # only a variable two arrows away needs some thought
    children = graph.children(parents)
    others = sorted({parent for child in children[x] for parent in parents[child]} - {x})
    parts = {"parents": parents[x], "children": children[x], "others": others}
    return Exercise(
        [*told, IN_BLANKET.format(x=NAMES[x], y=NAMES[y])],
        y in graph.blanket(parents, x),
        [BLANKET.format(x=NAMES[x], **{part: listed(parts[part]) for part in parts})],
        {m: y in m(x, parents) for m in (mistakes.no_co_parents, mistakes.siblings)}
        | {ALL_RELATIVES: y in graph.reachable(parents, [x]) | graph.reachable(children, [x])},
        options=YES_NO,
    )


@template(en="One path", fr="Un chemin")
def one_path(dice: Dice) -> Exercise | None:
    told, parents = random_graph(dice)
    x, y, *given = dice.sample(list(parents), dice.randint(3, 4))
    paths = [path for path in separation(parents, x, y, given).paths if 3 < len(path.nodes) < 6]
    if not paths:
        return None
    path = dice.choice(paths)
    lines = [[NAMES[j.node], KINDS[j.kind], reason(j)] for j in path.junctions]
    header = [Text("variable", "variable"), Text("kind", "type"), Text("verdict", "verdict")]
    return Exercise(
        [*told, OBSERVED.format(given=listed(given)), IS_OPEN.format(path=spelt(path))],
        path.open,
        [EVERY_TRIPLE, Table(header, lines)],
        {mistake: mistake(path.nodes, set(given), parents) for mistake in PATH_MISTAKES}
        | {OBSERVED_PASSES: passes_when_observed(path)},
        options=YES_NO,
    )


@template(en="Separated or not?", fr="Séparées ou non ?")
def separated_or_not(dice: Dice) -> Exercise | None:
    told, parents = random_graph(dice)
    x, y, *given = dice.sample(list(parents), dice.randint(3, 5))
    result = separation(parents, x, y, given)
    if not 2 <= len(result.paths) <= 3 or not result.paths[0].junctions:
        return None
    wrong = {
        mistake: not any(mistake(path.nodes, set(given), parents) for path in result.paths)
        for mistake in PATH_MISTAKES
    }
    wrong[ONE_BLOCKED_PATH] = ONE_BLOCKED_PATH(x, y, set(given), parents)
    wrong[OBSERVED_PASSES] = not any(map(passes_when_observed, result.paths))
    return Exercise(
        [*told, OBSERVED.format(given=listed(given)), ARE_SEPARATED.format(x=NAMES[x], y=NAMES[y])],
        result.separated,
        [Derivation(result, FRENCH)],
        wrong,
        options=YES_NO,
    )


def random_graph(dice: Dice) -> tuple[list[Text | Graph], Parents]:
    """A setting with two of its arrows left out, at most."""
    story, written = dice.choice(SETTINGS)
    arrows = [arrow.split(">") for arrow in written.split()]
    for arrow in dice.sample(arrows, dice.randint(0, 2)):
        arrows.remove(arrow)
    variables = dict.fromkeys(variable for arrow in arrows for variable in arrow)
    parents = {v: tuple(tail for tail, head in arrows if head == v) for v in variables}
    return [story, Graph([(NAMES[tail], NAMES[head]) for tail, head in arrows])], parents


def passes_when_observed(path: Path) -> bool:
    return all(junction.open for junction in path.junctions if junction.kind == "collider")


def reason(junction: Junction) -> Text:
    if junction.opened_by:
        return PASSES["opened"].format(by=NAMES[junction.opened_by])
    if junction.kind == "collider":
        return PASSES["closed"]
    return PASSES["unobserved" if junction.open else "observed"]


def listed(variables: list[str] | tuple[str, ...]) -> Text:
    return joined(NAMES[variable] for variable in variables) if variables else NONE


def spelt(path: Path) -> Text:
    return joined((NAMES[variable] for variable in path.nodes), " – ")
