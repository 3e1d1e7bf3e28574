"""Paper exercises on paths, d-separation and the Markov blanket."""

from dataclasses import replace

from bayeskata.exercises import (
    YES_NO,
    Derivation,
    Dice,
    Exercise,
    Graph,
    Problem,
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
WHOLE_BLANKET = Text(
    "Which variables make up the Markov blanket of {x}?",
    "Quelles variables forment la couverture de Markov de la variable {x} ?",
)
WHICH_SEPARATED = Text(
    "Which variables are d-separated from {x}?",
    "Quelles variables sont d-séparées de la variable {x} ?",
)
ONE_OPEN_PATH = Text(
    "A variable is d-separated from {x} if no open path leads to it. One is enough:",
    "Une variable est d-séparée de la variable {x} si aucun chemin ouvert n’y mène. Un seul "
    "suffit :",
)
OPEN_PATH = Text("an open path", "un chemin ouvert")
THIS_PATH = Text("Consider the path {path}.", "On considère le chemin {path}.")
COLLIDERS = Text(
    "Which of its inner variables are colliders?",
    "Lesquelles de ses variables intérieures sont au centre d’une v-structure ?",
)
TWO_HEADS = Text(
    "A collider receives both of the path's arrows: {arrows}.",
    "Au centre d’une v-structure arrivent les deux flèches du chemin : {arrows}.",
)
BLOCKERS = Text("Which of them block the path?", "Lesquelles bloquent le chemin ?")
WHAT_BLOCKS = Text(
    "A collider blocks unless it or a descendant is observed. Any other variable blocks when it is "
    "observed.",
    "Le centre d’une v-structure bloque, sauf si l’on observe ce centre ou l’un de ses "
    "descendants. Toute autre variable bloque quand elle est observée.",
)
PATH_OPEN = Text("Is the path open?", "Le chemin est-il ouvert ?")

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
COLLIDER_AS_CHAIN, DESCENDANT_MISSED = (
    mistakes.collider_as_chain,
    mistakes.collider_descendant_missed,
)
FORK_FOR_COLLIDER = slip(
    "fork-for-collider",
    en="You took the common causes. Do the two arrows leave a collider, or arrive at it?",
    fr="Vous avez pris les causes communes. Les deux flèches partent-elles du centre d’une "
    "v-structure, ou y arrivent-elles ?",
)
PATH_MISTAKES = COLLIDER_AS_CHAIN, DESCENDANT_MISSED


@template(en="The Markov blanket", fr="La couverture de Markov")
def in_the_blanket(dice: Dice) -> Exercise | None:
    told, parents = random_graph(dice)
    x, y = dice.sample(list(parents), 2)
    neighbours = mistakes.no_co_parents(x, parents)
    if y in neighbours or not neighbours & mistakes.no_co_parents(y, parents):
        return None  # only a variable two arrows away needs some thought
    children = graph.children(parents)
    return Exercise(
        [*told, IN_BLANKET.format(x=NAMES[x], y=NAMES[y])],
        y in graph.blanket(parents, x),
        [family(x, parents)],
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
    return Exercise(
        [*observing(told, given), IS_OPEN.format(path=spelt(path))],
        path.open,
        [EVERY_TRIPLE, junctions(path)],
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
        [*observing(told, given), ARE_SEPARATED.format(x=NAMES[x], y=NAMES[y])],
        result.separated,
        [Derivation(result, FRENCH)],
        wrong,
        options=YES_NO,
    )


@template(en="The whole blanket", fr="Toute la couverture", by_name=True)
def whole_blanket(dice: Dice) -> Exercise | None:
    told, parents = random_graph(dice, fewest=1)
    exercise = blanket(told, dice.choice(list(parents)), parents)
    return exercise if exercise.answer != exercise.wrong[mistakes.no_co_parents] else None


@template(en="Out of reach", fr="Hors d’atteinte", by_name=True)
def out_of_reach(dice: Dice) -> Exercise | None:
    told, parents = random_graph(dice)
    x, *given = dice.sample(list(parents), dice.randint(2, 3))
    paths = {y: separation(parents, x, y, given).paths for y in parents if y not in (x, *given)}
    opened = {y: [path for path in paths[y] if path.open] for y in paths}
    answer = {y for y in paths if not opened[y]}
    if not 0 < len(answer) < len(paths):
        return None
    lines = [[NAMES[y], arrows(opened[y][0]) if opened[y] else NONE] for y in paths]
    wrong = {
        mistake: {
            y for y in paths if not any(mistake(p.nodes, set(given), parents) for p in paths[y])
        }
        for mistake in PATH_MISTAKES
    }
    wrong[ONE_BLOCKED_PATH] = {y for y in paths if not opened[y] or len(opened[y]) < len(paths[y])}
    return Exercise(
        [*observing(told, given), WHICH_SEPARATED.format(x=NAMES[x])],
        answer,
        [ONE_OPEN_PATH.format(x=NAMES[x]), Table(["variable", OPEN_PATH], lines)],
        wrong,
        options={y: NAMES[y] for y in paths},
    )


@template(en="Problem: along a path", fr="Problème : le long d’un chemin", by_name=True)
def along_a_path(dice: Dice) -> Problem | None:
    told, parents = random_graph(dice)
    x, y, *given = dice.sample(list(parents), dice.randint(3, 4))
    wanted = dice.choice([True, True, False])  # open paths are the rarer ones
    paths = separation(parents, x, y, given).paths
    if not (paths := [path for path in paths if 4 < len(path.nodes) < 7 and path.open == wanted]):
        return None
    path = dice.choice(paths)
    inner = {junction.node: NAMES[junction.node] for junction in path.junctions}
    kinds = {kind: {j.node for j in path.junctions if j.kind == kind} for kind in KINDS}
    seen, above = inner.keys() & set(given), graph.reachable(parents, given)
    return Problem(
        [*observing(told, given), THIS_PATH.format(path=spelt(path))],
        [
            Exercise(
                [COLLIDERS],
                kinds["collider"],
                [TWO_HEADS.format(arrows=arrows(path))],
                {FORK_FOR_COLLIDER: kinds["fork"]},
                options=inner,
            ),
            Exercise(
                [BLOCKERS],
                {junction.node for junction in path.junctions if not junction.open},
                [WHAT_BLOCKS, junctions(path)],
                {COLLIDER_AS_CHAIN: seen, DESCENDANT_MISSED: seen ^ kinds["collider"]},
                options=inner,
                points=2,
                follows=lambda a: (a - above) | (seen - a),
            ),
            Exercise(
                [PATH_OPEN], path.open, [EVERY_TRIPLE], options=YES_NO, follows=lambda b: not b
            ),
            blanket([], x, parents),
        ],
    )


def random_graph(dice: Dice, fewest: int = 0) -> tuple[list[Text | Graph], Parents]:
    """A setting with `fewest` of its arrows left out, or one or two more."""
    story, written = dice.choice(SETTINGS)
    arcs = [arrow.split(">") for arrow in written.split()]
    for arrow in dice.sample(arcs, fewest + dice.randint(0, 2)):
        arcs.remove(arrow)
    variables = dict.fromkeys(variable for arrow in arcs for variable in arrow)
    parents = {v: tuple(tail for tail, head in arcs if head == v) for v in variables}
    return [story, Graph([(NAMES[tail], NAMES[head]) for tail, head in arcs])], parents


def observing(told: list[Text | Graph], given: list[str]) -> list[Text | Graph]:
    story, drawn = told
    shaded = replace(drawn, observed=[NAMES[variable] for variable in given])
    return [story, shaded, OBSERVED.format(given=listed(given))]


def family(x: str, parents: Parents) -> Text:
    children = graph.children(parents)[x]
    others = sorted({parent for child in children for parent in parents[child]} - {x})
    parts = {"parents": parents[x], "children": children, "others": others}
    return BLANKET.format(x=NAMES[x], **{part: listed(parts[part]) for part in parts})


def blanket(told: list[Text | Graph], x: str, parents: Parents) -> Exercise:
    return Exercise(
        [*told, WHOLE_BLANKET.format(x=NAMES[x])],
        graph.blanket(parents, x),
        [family(x, parents)],
        {m: m(x, parents) for m in (mistakes.no_co_parents, mistakes.siblings)},
        options={variable: NAMES[variable] for variable in parents if variable != x},
    )


def junctions(path: Path) -> Table:
    lines = [[NAMES[j.node], KINDS[j.kind], reason(j)] for j in path.junctions]
    return Table(["variable", Text("kind", "type"), "verdict"], lines)


def arrows(path: Path) -> Text:
    signs = ["", *(" → " if forward else " ← " for forward in path.forward)]
    return joined((joined([s, NAMES[v]], "") for s, v in zip(signs, path.nodes, strict=True)), "")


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
