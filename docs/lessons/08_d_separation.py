# %% hidden
from itertools import combinations, product

from sympy import Rational

from bayeskata import inference
from bayeskata.handout.lesson import Text, choices, figure, frac, label, live, solved, table
from bayeskata.language import joined
from bayeskata.views.pictures import graph

kata = solved("d_separation")
clinic, courier = inference.fatou(), inference.cheikh()


def chance(variable, state, **given):
    return clinic.query(variable, given)[state]


def drawn(parents, x, y, given, caption):
    """The graph, with every path from x to y marked as open or blocked."""
    paths = inference.separation(parents, x, y, given).paths
    names = {v: label(v) for v in parents}
    picture = graph(parents, names=names, observed=given, highlighted=[x, y], paths=paths)
    return figure(picture, caption=caption)


def listed(variables):
    return label(tuple(sorted(variables)))


# %% [markdown] en
r"""
# D-separation

## Is it worth asking?

Dr Ndoye has little time for each patient. If the disease is already known, does the season help
to foresee the chills? In a patient with chills, does the mosquito net say anything about the season?

These are questions of independence. $X$ and $Y$ are **independent given** $Z$ if, once $Z$ is known,
learning $Y$ changes nothing about $X$:

$$P(x \mid y, z) = P(x \mid z)$$

[Enumeration](07_enumeration.py) can check that, state by state, with a great many sums. But the graph
alone can often answer at a glance, before a single table is filled in.

## The idea: information travels along paths

Think of news about one variable as flowing to another along the arrows, in either direction. At each
variable on the way it either passes or is blocked. Two arrows can meet in only three ways, and
Fatou's network has all three.

### The chain

Season → Disease → Chills. The season changes the probability of chills:
<<frac(chance("Chills", "yes", Season="rainy"))>> in the rains,
<<frac(chance("Chills", "yes", Season="dry"))>> in the dry season. But it does so only through the
disease. Given malaria, the probability is
<<frac(chance("Chills", "yes", Season="rainy", Disease="malaria"))>> in the rains and again
<<frac(chance("Chills", "yes", Season="dry", Disease="malaria"))>> in the dry season.
"""

# %% [markdown] fr
r"""
# La d-séparation

## La question vaut-elle d’être posée ?

Le Dr Ndoye a peu de temps pour chaque patient. Si la maladie est déjà connue, la saison aide-t-elle à
prévoir les frissons ? Devant des frissons, la moustiquaire apprend-elle quelque chose sur la saison ?

Ce sont des questions d’indépendance. $X$ et $Y$ sont **indépendantes sachant** $Z$ si, une fois $Z$
connue, apprendre $Y$ ne change rien à $X$ :

$$P(x \mid y, z) = P(x \mid z)$$

L’[énumération](07_enumeration.py) permet de le vérifier, état par état, au prix de nombreuses sommes.
Mais le graphe seul répond souvent d’un coup d’œil, avant même qu’une table soit remplie.

## L’idée : l’information suit des chemins

Imaginez qu’une nouvelle sur une variable se propage vers une autre le long des flèches, dans un sens
ou dans l’autre. À chaque variable traversée, elle passe ou elle est bloquée. Deux flèches ne peuvent
se rencontrer que de trois façons, et le réseau de Fatou les contient toutes.

### La chaîne

Saison → Maladie → Frissons. La saison change la probabilité des frissons :
<<frac(chance("Chills", "yes", Season="rainy"))>> pendant les pluies,
<<frac(chance("Chills", "yes", Season="dry"))>> en saison sèche. Mais elle n’agit qu’à travers la
maladie. Sachant le paludisme, la probabilité vaut
<<frac(chance("Chills", "yes", Season="rainy", Disease="malaria"))>> pendant les pluies, et encore
<<frac(chance("Chills", "yes", Season="dry", Disease="malaria"))>> en saison sèche.
"""

# %% hidden
drawn(
    clinic.parents,
    "Season",
    "Chills",
    ["Disease"],
    Text(
        "Observing the middle of a chain blocks it.", "Observer le milieu d’une chaîne la bloque."
    ),
)

# %% [markdown] en
r"""
### The common cause, or fork

Chills ← Disease → Test. Over the whole year, chills raise the probability of a positive test from
<<frac(chance("Test", "positive"))>> to <<frac(chance("Test", "positive", Chills="yes"))>>, because
they point to malaria. If malaria is already known, they have nothing to add: it is
<<frac(chance("Test", "positive", Disease="malaria", Chills="yes"))>> with chills and
<<frac(chance("Test", "positive", Disease="malaria", Chills="no"))>> without.
"""

# %% [markdown] fr
r"""
### La cause commune

Frissons ← Maladie → Test. Sur l’année, les frissons font passer la probabilité d’un test positif de
<<frac(chance("Test", "positive"))>> à <<frac(chance("Test", "positive", Chills="yes"))>>, parce qu’ils
évoquent le paludisme. Si le paludisme est déjà connu, ils n’apportent plus rien : elle vaut
<<frac(chance("Test", "positive", Disease="malaria", Chills="yes"))>> avec frissons et
<<frac(chance("Test", "positive", Disease="malaria", Chills="no"))>> sans.
"""

# %% hidden
drawn(
    clinic.parents,
    "Chills",
    "Test",
    ["Disease"],
    Text(
        "Observing a common cause blocks the path between its effects.",
        "Observer une cause commune bloque le chemin entre ses effets.",
    ),
)

# %% [markdown] en
r"""
### The collider

Season → Disease ← Net. The two arrows meet head to head, and the rule is reversed. With nothing
observed the path is blocked: the probability of a net is
<<frac(chance("Net", "yes", Season="rainy"))>> in either season. Given malaria, it is
<<frac(chance("Net", "yes", Season="rainy", Disease="malaria"))>> in the rains and
<<frac(chance("Net", "yes", Season="dry", Disease="malaria"))>> in the dry season. This is
[explaining away](07_enumeration.py): the rains account for the malaria, so there is less reason to
blame a missing net.

You need not see the disease itself. Any of its **descendants** (a child, a child's child, and so on)
is a clue to it, and opens the path. Given only chills, the probability of a net is
<<chance("Net", "yes", Season="rainy", Chills="yes")>> in the rains and
<<chance("Net", "yes", Season="dry", Chills="yes")>> in the dry season.
"""

# %% [markdown] fr
r"""
### La v-structure

Saison → Maladie ← Moustiquaire. Les deux flèches se rencontrent par la pointe, et la règle s’inverse.
Sans observation, le chemin est bloqué : la probabilité d’une moustiquaire vaut
<<frac(chance("Net", "yes", Season="rainy"))>> en toute saison. Sachant le paludisme, elle vaut
<<frac(chance("Net", "yes", Season="rainy", Disease="malaria"))>> pendant les pluies et
<<frac(chance("Net", "yes", Season="dry", Disease="malaria"))>> en saison sèche. C’est
l’[explication concurrente](07_enumeration.py) : les pluies rendent compte du paludisme, et il y a moins
de raisons d’accuser l’absence de moustiquaire.

Il n’est pas nécessaire de voir la maladie elle-même. Chacun de ses **descendants** (un enfant, un
enfant d’enfant, etc.) en est un indice, et ouvre le chemin. Sachant seulement les frissons, la
probabilité d’une moustiquaire vaut <<chance("Net", "yes", Season="rainy", Chills="yes")>> pendant les
pluies et <<chance("Net", "yes", Season="dry", Chills="yes")>> en saison sèche.
"""

# %% hidden
drawn(
    clinic.parents,
    "Season",
    "Net",
    ["Chills"],
    Text(
        "Observing a collider, or one of its descendants, opens it.",
        "Observer le milieu d’une v-structure, ou l’un de ses descendants, l’ouvre.",
    ),
)

# %% [markdown] en
r"""
## The rule

A **path** goes from one variable to another along arrows taken in either direction, and never visits
a variable twice. Look at each of its inner variables $M$, with its two neighbours on the path:

| kind | blocks the path if |
|---|---|
| chain<br>$A \to M \to B$ | $M$ is observed |
| fork<br>$A \leftarrow M \to B$ | $M$ is observed |
| collider<br>$A \to M \leftarrow B$ | neither $M$ nor any of its descendants is observed |

**One** blocking variable blocks a path; a path with none is **open**. $X$ and $Y$ are **d-separated**
by the observed variables $Z$ if **every** path between them is blocked. Otherwise they are
**d-connected**. The d stands for "directional".

!!! note "Theorem"

    If $Z$ d-separates $X$ from $Y$, then $X$ and $Y$ are independent given $Z$, whatever numbers the
    tables hold.

## Worked example

A farmer's year: the rain acts on her harvest and on the market price, those two make her income, and
her income acts on her family's health. We have no table, and need none. Are Harvest and Price
independent? `kata` holds the functions that you will write at the end.
"""

# %% [markdown] fr
r"""
## La règle

Un **chemin** va d’une variable à une autre en suivant des flèches dans un sens ou dans l’autre, sans
jamais repasser par une variable. On examine chacune de ses variables intérieures $M$, avec ses deux
voisines sur le chemin :

| type | bloque le chemin si |
|---|---|
| chaîne<br>$A \to M \to B$ | $M$ est observée |
| cause commune<br>$A \leftarrow M \to B$ | $M$ est observée |
| v-structure<br>$A \to M \leftarrow B$ | on n’observe ni $M$ ni aucun de ses descendants |

**Une seule** variable suffit à bloquer un chemin ; s’il n’y en a aucune, il est **ouvert**. $X$ et $Y$
sont **d-séparées** par les variables observées $Z$ si **tous** les chemins entre elles sont bloqués.
Sinon, elles sont **d-connectées**. Le d signifie « directionnel ».

!!! note "Théorème"

    Si $Z$ d-sépare $X$ de $Y$, alors $X$ et $Y$ sont indépendantes sachant $Z$, quels que soient les
    nombres des tables.

## Exemple détaillé

L’année d’une agricultrice : la pluie (`Rain`) agit sur sa récolte (`Harvest`) et sur le prix du marché
(`Price`), qui font son revenu (`Income`), dont dépend la santé de sa famille (`Health`). Nous n’avons
aucune table, et il n’en faut pas. Récolte et Prix sont-elles indépendantes ? `kata` contient les
fonctions que vous écrirez à la fin.
"""

# %%
farm = {
    "Rain": (),
    "Harvest": ("Rain",),
    "Price": ("Rain",),
    "Income": ("Harvest", "Price"),
    "Health": ("Income",),
}
pair = "Harvest", "Price"

# %% hidden
WHY = {
    ("chain", True): Text("the chain passes at {v}", "la chaîne passe en {v}"),
    ("fork", True): Text("the common cause {v} is not observed", "la cause commune {v} n’est pas observée"),
    ("collider", True): Text("observing {by} opens the collider at {v}", "observer {by} ouvre la v-structure en {v}"),
    ("chain", False): Text("{v} is observed, in a chain", "on observe {v}, dans une chaîne"),
    ("fork", False): Text("the common cause {v} is observed", "la cause commune {v} est observée"),
    ("collider", False): Text(
        "the collider at {v} is not observed, nor any descendant",
        "la v-structure en {v} n’est pas observée, ni aucun descendant",
    ),
}
PAIRS = {joined(map(label, two), " – "): two for two in [pair, ("Rain", "Health"), ("Harvest", "Health")]}


def reason(path):
    """One line: the path, and all that lets it pass or all that blocks it."""
    deciding = [junction for junction in path.junctions if junction.open == path.open]
    why = (WHY[j.kind, j.open].format(v=label(j.node), by=label(j.opened_by)) for j in deciding)
    line = Text("- Through {way}, **{state}**: {why}.", "- Par {way}, **{state}** : {why}.")
    state = Text("open", "ouvert") if path.open else Text("blocked", "bloqué")
    return line.format(way=label(path.nodes[1:-1]), state=state, why=joined(why))


def explored(ends, given):
    found = inference.separation(farm, *ends, sorted(given))
    picture = graph(farm, names={v: label(v) for v in farm}, observed=found.given, highlighted=ends, paths=found.paths)
    taps = {v: {"given": given ^ {v}} for v in farm if v not in ends}
    others = {name: {"ends": two, "given": frozenset()} for name, two in PAIRS.items()}
    verdict = Text("**D-connected.**", "**D-connectées.**")
    if found.separated:
        verdict = Text("**D-separated.**", "**D-séparées.**")
    prompt = Text("Choose a dotted variable to observe it.", "Choisissez une variable en pointillé pour l’observer.")
    return [
        picture,
        choices(prompt, taps, on=picture, pressed=given),
        choices(Text("The pair:", "La paire :"), others, pressed=[n for n in PAIRS if PAIRS[n] == ends]),
        verdict,
        joined(map(reason, found.paths), "\n"),
    ]


live(
    explored,
    ends=pair,
    given=frozenset(),
    predict=Text(
        "What must you observe for Harvest and Price to be d-separated?",
        "Que faut-il observer pour que Récolte et Prix soient d-séparées ?",
    ),
    guesses=[Text("Nothing", "Rien"), label("Rain"), label("Income"), Text("Both", "Les deux")],
    still=figure(
        graph(farm, names={v: label(v) for v in farm}, highlighted=pair),
        caption=Text(
            "The harvest graph. The two variables in question are outlined.",
            "Le graphe de la récolte. Les deux variables étudiées sont entourées.",
        ),
    ),
)

# %% [markdown] en
r"""
### List the paths {.turn}

There are two. On one, Rain is a common cause. On the other, Income is a collider.
"""

# %% [markdown] fr
r"""
### Énumérer les chemins {.turn}

Il y en a deux. Sur l’un, Pluie est une cause commune. Sur l’autre, Revenu est le milieu d’une
v-structure.
"""

# %%
kata.paths_between(*pair, farm)

# %% [markdown] en
r"""
### Observe nothing {.turn}

The collider blocks its path, but the common cause passes. One open path is enough: Harvest and Price
are d-connected. A good harvest suggests good rains, which act on the price.
"""

# %% [markdown] fr
r"""
### Ne rien observer {.turn}

La v-structure bloque son chemin, mais la cause commune laisse passer. Un chemin ouvert suffit : Récolte
et Prix sont d-connectées. Une bonne récolte évoque de bonnes pluies, qui agissent sur le prix.
"""

# %%
kata.d_separated(*pair, set(), farm)

# %% hidden
drawn(farm, *pair, [], Text("Open through Rain.", "Ouvert par Pluie."))

# %% [markdown] en
r"""
### Observe the rain {.turn}

Now both paths are blocked. Among years with the same rain, her harvest says nothing about the price.
"""

# %% [markdown] fr
r"""
### Observer la pluie {.turn}

Les deux chemins sont maintenant bloqués. Parmi les années de même pluie, sa récolte n’apprend rien sur
le prix.
"""

# %%
kata.d_separated(*pair, {"Rain"}, farm)

# %% hidden
drawn(farm, *pair, ["Rain"], Text("No path is open.", "Aucun chemin n’est ouvert."))

# %% [markdown] en
r"""
### Observe the health as well {.turn}

Health is a descendant of the collider, so it opens the second path. A healthy family suggests a good
income; if the harvest was poor, the price was probably high.
"""

# %% [markdown] fr
r"""
### Observer aussi la santé {.turn}

Santé descend du milieu de la v-structure : elle ouvre le second chemin. Une famille en bonne santé
évoque un bon revenu ; si la récolte a été maigre, c’est sans doute que le prix était élevé.
"""

# %%
seen = {"Rain", "Health"}
kata.d_separated(*pair, seen, farm)

# %% hidden
drawn(farm, *pair, ["Rain", "Health"], Text("Open through Income.", "Ouvert par Revenu."))

# %% [markdown] en
r"""
### Ask about another pair {.turn}

Rain and Health are joined by two paths, and both go through Income. On these paths it is not a
collider but the middle of a chain, so observing it blocks both.
"""

# %% [markdown] fr
r"""
### Changer de paire {.turn}

Deux chemins relient Pluie à Santé, et tous deux passent par Revenu. Sur ces chemins, Revenu n’est pas
le milieu d’une v-structure mais d’une chaîne : l’observer les bloque tous les deux.
"""

# %%
kata.d_separated(
    "Rain", "Health", {"Income"}, farm
)

# %% hidden
drawn(
    farm,
    "Rain",
    "Health",
    ["Income"],
    Text("One observation blocks both paths.", "Une seule observation bloque les deux chemins."),
)


# %% hidden
def tells_nothing(x, y, known):
    """Whether the engine gives x one distribution whatever y is, in each case of `known`."""
    cases = product(*([(v, s) for s in clinic.states[v]] for v in known))
    return all(
        len({tuple(clinic.query(x, dict(case) | {y: s}).values()) for s in clinic.states[y]}) == 1
        for case in cases
    )


pairs = list(combinations(clinic.states, 2))
verdicts = [
    (kata.d_separated(x, y, set(known), clinic.parents), tells_nothing(x, y, known))
    for x, y in pairs
    for size in range(5)
    for known in combinations([v for v in clinic.states if v not in (x, y)], size)
]
assert all(by_graph == by_numbers for by_graph, by_numbers in verdicts)

# %% [markdown] en
r"""
## Finding the paths, by hand

Your eye finds the two paths at once. A program has to search. Start from Harvest, and lengthen the
path by each neighbour of its last variable, parent or child, that is not on it yet:

| path so far | what next? |
|---|---|
| Harvest | try Rain, then Income |
| Harvest, Rain | try Price |
| Harvest, Rain, Price | **arrived** |
| Harvest, Income | try Price, then Health |
| Harvest, Income, Price | **arrived** |
| Harvest, Income, Health | a dead end |

Each line asks the same question as the first, about a longer path: how can this one be finished? So
one function can answer them all, by [recursion](98_python.py#recursion). Notice that Price is reached
twice. A variable is forbidden only on the path that already holds it.

Descendants need a simpler [search](98_python.py#graph-search), which visits each variable once. From
Rain, note its children, Harvest and Price. Harvest adds Income. Price adds nothing new. Income adds
Health, which has no child, and nobody is left waiting.
"""

# %% [markdown] fr
r"""
## Trouver les chemins, à la main

Votre œil voit tout de suite les deux chemins. Un programme, lui, doit chercher. On part de Récolte,
et on prolonge le chemin par chaque voisine de sa dernière variable, parent ou enfant, qui n’y figure
pas encore :

| chemin en cours | et ensuite ? |
|---|---|
| Récolte | essayer Pluie, puis Revenu |
| Récolte, Pluie | essayer Prix |
| Récolte, Pluie, Prix | **arrivé** |
| Récolte, Revenu | essayer Prix, puis Santé |
| Récolte, Revenu, Prix | **arrivé** |
| Récolte, Revenu, Santé | une impasse |

Chaque ligne pose la même question que la première, sur un chemin plus long : comment le terminer ? Une
seule fonction peut donc répondre à toutes, par [récursivité](98_python.py#recursion). Notez que Prix est
atteint deux fois. Une variable n’est interdite que sur le chemin qui la contient déjà.

Les descendants demandent un [parcours](98_python.py#graph-search) plus simple, qui visite chaque variable
une fois. De Pluie, on note les enfants, Récolte et Prix. Récolte ajoute Revenu. Prix n’ajoute rien de
neuf. Revenu ajoute Santé, qui n’a pas d’enfant, et plus personne n’attend.
"""

# %% [markdown] en
r"""
## Does the graph tell the truth?

Fatou's network has <<len(pairs)>> pairs of variables. For each, there are
<<len(verdicts) // len(pairs)>> ways to choose which of the other four are observed. Put all
<<len(verdicts)>> questions to the graph, and then to the tables, in exact fractions:
"""

# %% [markdown] fr
r"""
## Le graphe dit-il vrai ?

Le réseau de Fatou compte <<len(pairs)>> paires de variables. Pour chacune, il y a
<<len(verdicts) // len(pairs)>> façons de choisir lesquelles des quatre autres sont observées. Posons
ces <<len(verdicts)>> questions au graphe, puis aux tables, en fractions exactes :
"""

# %% hidden
by_graph = {True: Text("separated", "séparées"), False: Text("connected", "connectées")}
by_numbers = {True: Text("independent", "indépendantes"), False: Text("dependent", "dépendantes")}
table(
    {by_graph[g]: {by_numbers[n]: verdicts.count((g, n)) for n in by_numbers} for g in by_graph},
    caption=Text(
        "The graph's verdicts in columns, the tables' in rows: they never disagree.",
        "Les verdicts du graphe en colonnes, ceux des tables en lignes : aucun désaccord.",
    ),
)

# %% [markdown] en
r"""
## The Markov blanket

What must you observe about a variable's surroundings, for all the rest to be of no use? Its
**parents** block the paths from above, and its **children** the chains going down. But an observed
child is an open collider, so you need the **children's other parents** too. These three groups make
its **Markov blanket**, which d-separates it from every other variable.
"""

# %% [markdown] fr
r"""
## La couverture de Markov

Que faut-il observer autour d’une variable pour que tout le reste devienne inutile ? Ses **parents**
bloquent les chemins venus d’en haut, et ses **enfants** les chaînes qui descendent. Mais un enfant
observé est une v-structure ouverte : il faut aussi les **autres parents de ses enfants**. Ces trois
groupes forment sa **couverture de Markov**, qui la d-sépare de toutes les autres variables.
"""

# %%
from bayeskata.inference import fatou

fever = fatou().parents
sorted(
    kata.markov_blanket("Season", fever)
)

# %% [markdown] en
r"""
Once the disease and the net are known, no symptom can say any more about the season.

## Your turn: Cheikh's deliveries

Answer on paper before you look.
"""

# %% [markdown] fr
r"""
Une fois connues la maladie et la moustiquaire, aucun symptôme n’apprend plus rien sur la saison.

## À vous : les livraisons de Cheikh

Répondez sur papier avant de regarder.
"""


# %% hidden
def apart(x, y, *given):
    separated = kata.d_separated(x, y, set(given), courier.parents)
    return Text("Yes", "Oui") if separated else Text("No", "Non")


def lit(position):
    """P(lamp on | the first switch), for a lamp that is on when its two switches agree."""
    positions = "up", "down"
    switch = {(): dict.fromkeys(positions, Rational(1, 2))}
    lamp = {(a, b): {"on": int(a == b), "off": int(a != b)} for a in positions for b in positions}
    states = {"A": positions, "B": positions, "Lamp": ("on", "off")}
    hall = inference.Network(states, {"Lamp": ("A", "B")}, {"A": switch, "B": switch, "Lamp": lamp})
    return frac(hall.query("Lamp", {"A": position})["on"])


figure(
    graph(courier.parents, names={v: label(v) for v in courier.parents}),
    caption=Text("Cheikh's network.", "Le réseau de Cheikh."),
)

# %% [markdown] en
r"""
??? question "Are Rain and Puncture d-separated, with nothing observed?"

    <<apart("Rain", "Puncture")>>. The only path has a collider at Late, and neither Late nor
    Complaint is observed.

??? question "And given Complaint?"

    <<apart("Rain", "Puncture", "Complaint")>>. Complaint descends from Late, so it opens the
    collider. If a customer complains on a dry day, suspect a puncture.

??? question "And given both Complaint and Jam?"

    <<apart("Rain", "Puncture", "Complaint", "Jam")>>. The collider is open, but the same path is now
    blocked at Jam, the middle of a chain.

??? question "What is the Markov blanket of Jam?"

    <<listed(kata.markov_blanket("Jam", courier.parents))>>: its child, that child's other parent, and
    its own parent.

## Going further: Bayes-Ball

A large graph can have billions of paths. The **Bayes-Ball** algorithm lists none of them. It sends a
ball from $X$ to all its parents and children. Each variable that receives the ball passes it on:

| it comes from | unobserved variable | observed variable |
|---|---|---|
| a child | to parents and children | stops |
| a parent | to children | back to all parents |

The unobserved variables that the ball reaches are exactly those d-connected to $X$. Descendants need
no special rule: the ball rolls down through a collider, bounces on an observed descendant, and comes
back up as if from a child. There is no point in entering a variable twice in the same direction, so
the time is proportional to the size of the graph. This is the kata's optional last step.

## The usual trap

**"Observing more can only separate more."** It holds for chains and forks, but an observation opens a
collider. Above, adding Health undid the separation that Rain had given.

Choosing whom to study is an observation too. Suppose that a school admits those who are good at
maths *or* at football. Among its pupils, the weak footballers are all good at maths, even if the
two talents are unrelated in the town.

## When the method fails

**Connected does not mean dependent.** The theorem goes one way only. Take a lamp with two switches,
which is on when both are in the same position. Each is up half of the time, independently. An arrow
goes from each switch to the lamp, and yet one switch alone says nothing: the lamp is on with
probability <<lit("up")>> if it is up, and <<lit("down")>> if it is down. This takes finely balanced
tables, so read "d-connected" as "possibly dependent".

**A forgotten arrow gives false separations.** A separation holds for all tables, but only on this
graph. If people do take their nets out when the rains come, an arrow is missing from Season to Net,
and the independence that we found between them is not real.
"""

# %% [markdown] fr
r"""
??? question "Pluie et Crevaison sont-elles d-séparées, sans aucune observation ?"

    <<apart("Rain", "Puncture")>>. L’unique chemin a une v-structure en Retard, et l’on n’observe ni
    Retard ni Plainte.

??? question "Et sachant Plainte ?"

    <<apart("Rain", "Puncture", "Complaint")>>. Plainte descend de Retard : elle ouvre la v-structure.
    Si un client se plaint un jour sans pluie, soupçonnez une crevaison.

??? question "Et sachant à la fois Plainte et Bouchon ?"

    <<apart("Rain", "Puncture", "Complaint", "Jam")>>. La v-structure est ouverte, mais le même chemin
    est maintenant bloqué en Bouchon, milieu d’une chaîne.

??? question "Quelle est la couverture de Markov de Bouchon ?"

    <<listed(kata.markov_blanket("Jam", courier.parents))>> : son enfant, l’autre parent de cet enfant,
    et son propre parent.

## Pour aller plus loin : Bayes-Ball

Un grand graphe peut avoir des milliards de chemins. L’algorithme **Bayes-Ball** n’en énumère aucun. Il
lance une balle de $X$ vers tous ses parents et ses enfants. Chaque variable qui la reçoit la transmet
ainsi :

| elle vient | variable non observée | variable observée |
|---|---|---|
| d’un enfant | aux parents et aux enfants | s’arrête |
| d’un parent | aux enfants | repart vers tous les parents |

Les variables non observées que la balle atteint sont exactement celles qui sont d-connectées à $X$. Les
descendants ne demandent aucune règle spéciale : la balle descend à travers une v-structure, rebondit sur
un descendant observé, et remonte comme si elle venait d’un enfant. Il est inutile d’entrer deux fois
dans une variable dans le même sens : le temps est donc proportionnel à la taille du graphe. C’est la
dernière étape du kata, facultative.

## Le piège classique

**« Plus on observe, plus on sépare. »** C’est vrai des chaînes et des causes communes, mais une
observation ouvre une v-structure. Plus haut, ajouter Santé a défait la séparation que donnait Pluie.

Choisir qui l’on étudie, c’est aussi observer. Supposons qu’une école admette ceux qui sont forts en
maths *ou* au football. Parmi ses élèves, les mauvais footballeurs sont tous forts en maths, même si les
deux talents n’ont aucun lien dans la ville.

## Quand la méthode échoue

**Connectées ne veut pas dire dépendantes.** Le théorème ne vaut que dans un sens. Prenez un
va-et-vient : la lampe est allumée quand les deux interrupteurs sont dans la même position. Chacun est
levé une fois sur deux, indépendamment de l’autre. Une flèche va de chaque interrupteur à la lampe, et
pourtant un seul n’apprend rien : la lampe est allumée avec la probabilité <<lit("up")>> s’il est levé,
et <<lit("down")>> s’il est baissé. Il faut pour cela des tables finement équilibrées : lisez donc
« d-connectées » comme « peut-être dépendantes ».

**Une flèche oubliée donne de fausses séparations.** Une séparation vaut pour toutes les tables, mais sur
ce graphe seulement. Si les gens sortent leur moustiquaire à l’arrivée des pluies, il manque une flèche
de Saison à Moustiquaire, et l’indépendance que nous avons trouvée entre elles n’est pas réelle.
"""

# %%
mended = fever | {"Net": ("Season",)}
kata.d_separated(
    "Season", "Net", set(), mended
)

# %% [markdown] en
r"""
## Summary

- A chain or a fork passes, unless its middle is observed. A collider blocks, unless its middle or a
  descendant is observed.
- One blocking variable blocks a path. Two variables are d-separated when every path is blocked.
- D-separated variables are independent, for all tables. D-connected ones may or may not be.
- The Markov blanket (parents, children, children's other parents) shields a variable from all the rest.

The [next lesson](09_elimination.py) uses the graph to make the sums themselves cheaper.
"""

# %% [markdown] fr
r"""
## À retenir

- Une chaîne ou une cause commune laisse passer, sauf si son milieu est observé. Une v-structure bloque,
  sauf si l’on observe son milieu ou l’un de ses descendants.
- Une seule variable suffit à bloquer un chemin. Deux variables sont d-séparées quand tous les chemins
  sont bloqués.
- Des variables d-séparées sont indépendantes, pour toutes les tables. Des variables d-connectées peuvent
  l’être ou non.
- La couverture de Markov (parents, enfants, autres parents des enfants) isole une variable de tout le
  reste.

La [leçon suivante](09_elimination.py) se sert du graphe pour alléger les sommes elles-mêmes.
"""
