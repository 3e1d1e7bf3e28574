"""Paper exercises on networks of three yes/no variables: a world, a query, explaining away."""

from itertools import product
from math import prod

from sympy import Rational

from bayeskata.exercises import (
    Block,
    Checkpoint,
    Dice,
    Exercise,
    Graph,
    Problem,
    Table,
    decimal,
    exact_decimal,
    reworded,
    slip,
    template,
)
from bayeskata.inference import Network
from bayeskata.language import Text, joined

from . import mistakes

Event = dict[str, bool]
Names = dict[str, Text]

CHAIN = {"A": (), "B": ("A",), "C": ("B",)}
TWO_CAUSES = {"A": (), "B": (), "C": ("A", "B")}

# Each setting: the story, then the names of A, B and C.
CHAINS = [
    (
        Text(
            "A storm can cause a power cut, and a power cut can close the bakery.",
            "Un orage peut provoquer une coupure de courant, qui peut faire fermer la boulangerie.",
        ),
        Text("Storm Cut Closed", "Orage Coupure Fermé"),
    ),
    (
        Text(
            "A swell can halt the fishing, and then fish can run short at the market.",
            "La houle peut imposer l’arrêt de la pêche, et le poisson peut alors manquer au "
            "marché.",
        ),
        Text("Swell Halt Shortage", "Houle Arrêt Pénurie"),
    ),
    (
        Text(
            "A football match can cause a traffic jam, and a jam can make Awa late.",
            "Un match de football peut créer un bouchon, qui peut mettre Awa en retard.",
        ),
        Text("Match Jam Late", "Match Bouchon Retard"),
    ),
]
RIVALS = [
    (
        Text(
            "A video call can freeze because of a weak signal, or of a busy server.",
            "Un appel vidéo peut se figer à cause d’un signal faible, ou d’un serveur saturé.",
        ),
        Text("Weak Busy Frozen", "Faible Saturé Figé"),
    ),
    (
        Text(
            "A tomato plant can wilt because of drought, or of a fungus.",
            "Un plant de tomate peut flétrir à cause de la sécheresse, ou d’un champignon.",
        ),
        Text("Drought Fungus Wilted", "Sécheresse Champignon Flétri"),
    ),
    (
        Text(
            "Moussa can cough because of the dust, or of a cold.",
            "Moussa peut tousser à cause de la poussière, ou d’un rhume.",
        ),
        Text("Dust Cold Cough", "Poussière Rhume Toux"),
    ),
]

NETWORK = Text(
    "Here is the Bayesian network. Each variable is true or false, and ¬ means “not”.",
    "Voici le réseau bayésien. Chaque variable est vraie ou fausse, et ¬ se lit « non ».",
)
ASKED = Text("What is {p}?", "Que vaut {p} ?")
ONE_ENTRY_EACH = Text(
    "Multiply one entry for each variable, given its parents. For a variable that is false, take "
    "1 minus the number in the table.",
    "On multiplie une case par variable, sachant ses parents. Pour une variable fausse, on prend "
    "1 moins le nombre du tableau.",
)
WORLDS = Text(
    "List the worlds that agree with the observations. The probability of each is a product, with "
    "one entry for each variable.",
    "On énumère les mondes compatibles avec les observations. La probabilité de chacun est un "
    "produit, avec une case par variable.",
)
SHARE = Text(
    "The worlds with {asked} add up to {joint}, and all of them to {evidence}. So {p} = {joint} / "
    "{evidence} = {answer}.",
    "Les mondes avec {asked} totalisent {joint}, et l’ensemble {evidence}. Donc {p} = {joint} / "
    "{evidence} = {answer}.",
)
ADD_WORLDS = Text(
    "Add up the worlds with {asked}. Each is a product, with one entry for each variable:",
    "On additionne les mondes avec {asked}. Chacun est un produit, avec une case par variable :",
)
OUT_OF_A = Text(
    "In the table of (a), the worlds with {asked} add up to {joint}. Divide by the total, "
    "{evidence}.",
    "Dans le tableau du (a), les mondes avec {asked} totalisent {joint}. On divise par le total, "
    "{evidence}.",
)
WHICH_WAY = Text(
    "Once {effect} is observed, what does learning {rival} do to the probability of {cause}?",
    "Une fois « {effect} » observé, que fait l’information « {rival} » à la probabilité de "
    "« {cause} » ?",
)
WAYS = {True: Text("raises it", "elle monte"), False: Text("lowers it", "elle baisse")}
COMPARE = Text(
    "It goes from (b), about {before}, to (c), about {after}. The two causes are independent only "
    "while their effect is unknown.",
    "Elle passe de (b), environ {before}, à (c), environ {after}. Les deux causes ne sont "
    "indépendantes que tant que leur effet est inconnu.",
)

NO_COMPLEMENT = slip(
    "no-complement",
    en="You used a number of the table for a variable that is false. What does the table give: "
    "the probability that it is true, or false?",
    fr="Vous avez pris un nombre du tableau pour une variable fausse. Que donne le tableau : la "
    "probabilité qu’elle soit vraie, ou fausse ?",
)
NOT_NORMALISED = reworded(
    mistakes.not_normalised,
    en="This is a joint probability, a share of all the worlds. Which worlds are left, once the "
    "observations are made?",
    fr="C’est une probabilité jointe, une part de tous les mondes. Quels mondes reste-t-il, une "
    "fois les observations faites ?",
)
PRIOR_ONLY = reworded(
    mistakes.evidence_summed_out,
    en="This is the prior. Does an observed effect say nothing about its causes?",
    fr="C’est l’a priori. Un effet observé n’apprend-il rien sur ses causes ?",
)
HIDDEN_FIXED = reworded(
    mistakes.hidden_fixed,
    en="You took the middle variable to be true. Nobody observed it: which of its states must you "
    "count?",
    fr="Vous avez supposé vraie la variable du milieu. Or personne ne l’a observée : lesquels de "
    "ses états faut-il compter ?",
)
RIVAL_IGNORED = slip(
    "rival-ignored",
    en="You left out what is known of the other cause. The two causes start independent: are they "
    "still, once their effect is observed?",
    fr="Vous n’avez pas tenu compte de ce que l’on sait de l’autre cause. Les deux causes sont "
    "indépendantes au départ : le restent-elles une fois leur effet observé ?",
)
ROWS_ADDED = slip(
    "rows-added",
    en="You added the rows of the effect's table as they are. How probable is each row?",
    fr="Vous avez additionné telles quelles les lignes de la table de l’effet. Quelle est la "
    "probabilité de chacune ?",
)


@template(en="One world", fr="Un monde")
def one_world(dice: Dice) -> Exercise | None:
    world = {variable: dice.choice([True, False]) for variable in "ABC"}
    if all(world.values()):
        return None
    told, network, names = case(dice, *dice.choice([(CHAINS, CHAIN), (RIVALS, TWO_CAUSES)]))
    answer = network.probability(world)
    as_printed = [row[True] for row in rows_of(world, network).values()]
    causes = {cause: world[cause] for cause in network.parents["C"]}
    last = Checkpoint(p({"C": world["C"]}, causes, names), rows_of(world, network)["C"][world["C"]])
    known = mistakes.entries_added, mistakes.priors_dropped
    return Exercise(
        [*told, ASKED.format(p=p(world, {}, names))],
        answer,
        [ONE_ENTRY_EACH, last, joined([multiplied(world, network), exact_decimal(answer)], " = ")],
        {mistake: mistake(world, network.parents, network.tables) for mistake in known}
        | {NO_COMPLEMENT: prod(as_printed)},
    )


@template(en="A hidden variable", fr="Une variable cachée")
def hidden_variable(dice: Dice) -> Exercise:
    told, network, names = case(dice, CHAINS, CHAIN)
    given = {"C": dice.choice([True, False])}
    return query(told, network, names, "A", given, {HIDDEN_FIXED: given | {"B": True}})


@template(en="Explaining away", fr="L’explication concurrente")
def explaining_away(dice: Dice) -> Exercise:
    told, network, names = case(dice, RIVALS, TWO_CAUSES)
    cause, rival = dice.sample("AB", 2)
    given = {"C": True, rival: dice.choice([True, False])}
    return query(told, network, names, cause, given, {RIVAL_IGNORED: {"C": True}})


@template(en="Problem: two causes, one effect", fr="Problème : deux causes, un effet", by_name=True)
def two_causes(dice: Dice) -> Problem:
    told, network, names = case(dice, RIVALS, TWO_CAUSES)
    (cause, rival), seen = dice.sample("AB", 2), {"C": True}
    asked, news = {cause: True}, {rival: dice.choice([True, False])}
    evidence, joint = network.probability(seen), network.probability(asked | seen)
    before = network.query(cause, seen)[True]
    third = query([], network, names, cause, seen | news, {RIVAL_IGNORED: seen})
    sums = {"joint": exact_decimal(joint), "evidence": exact_decimal(evidence)}
    about = {"before": decimal(before), "after": decimal(third.answer)}
    return Problem(
        told,
        [
            Exercise(
                [ASKED.format(p=p(seen, {}, names))],
                evidence,
                [ADD_WORLDS.format(asked=names["C"]), agreeing(seen, network, names)],
                {ROWS_ADDED: sum(row[True] for row in network.tables["C"].values())},
                points=2,
            ),
            Exercise(
                [ASKED.format(p=p(asked, seen, names))],
                before,
                [
                    Checkpoint(p(asked | seen, {}, names), joint),
                    OUT_OF_A.format(asked=names[cause], **sums),
                ],
                {NOT_NORMALISED: joint, PRIOR_ONLY: network.probability(asked)},
                follows=lambda a: joint / a,
            ),
            third,
            Exercise(
                [WHICH_WAY.format(effect=names["C"], rival=spelt(news, names), cause=names[cause])],
                bool(third.answer > before),
                [COMPARE.format(**about)],
                options=WAYS,
                follows=lambda b, c: None if b == c else bool(c > b),
            ),
        ],
    )


def query(
    told: list[Block], network: Network, names: Names, variable: str, given: Event, misread: dict
) -> Exercise:
    """P(variable | given). `misread` maps a mistake to the observations that it uses instead."""
    asked = {variable: True}
    answer = network.query(variable, given)[True]
    joint, evidence = network.probability(asked | given), network.probability(given)
    share = SHARE.format(
        asked=names[variable],
        p=p(asked, given, names),
        joint=exact_decimal(joint),
        evidence=exact_decimal(evidence),
        answer=answer,
    )
    wrong = {m: network.query(variable, seen)[True] for m, seen in misread.items()}
    return Exercise(
        [*told, ASKED.format(p=p(asked, given, names))],
        answer,
        [WORLDS, agreeing(given, network, names), Checkpoint(p(given, {}, names), evidence), share],
        wrong | {NOT_NORMALISED: joint, PRIOR_ONLY: network.probability(asked)},
    )


def agreeing(given: Event, network: Network, names: Names) -> Table:
    worlds = [dict(zip("ABC", w, strict=True)) for w in product([True, False], repeat=3)]
    terms = [
        [spelt(world, names), multiplied(world, network), exact_decimal(network.probability(world))]
        for world in worlds
        if given.items() <= world.items()
    ]
    return Table([Text("world", "monde"), Text("product", "produit"), "P"], terms)


def case(dice: Dice, settings: list, parents: dict) -> tuple[list[Block], Network, Names]:
    """A story and its network, in tenths. Each cause makes its effect more probable."""
    story, words = dice.choice(settings)
    names = dict(zip("ABC", map(Text, words.en.split(), words.fr.split()), strict=True))
    tables, lines = {}, []
    for v, causes in parents.items():
        keys = list(product([True, False], repeat=len(causes)))
        tenths = sorted(dice.sample(range(1, 10 if causes else 5), len(keys)), reverse=True)
        tables[v] = {}
        for key, chance in zip(keys, (Rational(n, 10) for n in tenths), strict=True):
            tables[v][key] = {True: chance, False: 1 - chance}
            row = dict(zip(causes, key, strict=True))
            lines.append([p({v: True}, row, names), exact_decimal(chance)])
    arcs = [(names[parent], names[v]) for v in parents for parent in parents[v]]
    table = Table([Text("probability", "probabilité"), Text("value", "valeur")], lines)
    network = Network(dict.fromkeys("ABC", (True, False)), parents, tables)
    return [story, NETWORK, Graph(arcs), table], network, names


def rows_of(world: Event, network: Network) -> dict[str, dict[bool, Rational]]:
    return {v: network.query(v, {c: world[c] for c in network.parents[v]}) for v in world}


def multiplied(world: Event, network: Network) -> Text:
    rows = rows_of(world, network)
    return joined((exact_decimal(rows[v][world[v]]) for v in world), " × ")


def spelt(event: Event, names: Names) -> Text:
    return joined(joined(["" if event[v] else "¬", names[v]], "") for v in event)


def p(event: Event, given: Event, names: Names) -> Text:
    sides = [spelt(side, names) for side in (event, given) if side]
    return Text("P({inside})").format(inside=joined(sides, " | "))
