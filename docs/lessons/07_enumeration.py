# %% hidden
from bayeskata import inference
from bayeskata.handout.lesson import (
    Text,
    choices,
    dec,
    figure,
    frac,
    label,
    labelled,
    live,
    number,
    pct,
    solved,
    table,
)
from bayeskata.language import joined
from bayeskata.views.pictures import bars, graph

kata = solved("enumeration")
clinic = inference.fatou()
names = {v: label(v) for v in clinic.states}
cells = len(kata.matching_worlds({}, clinic.states))

# %% [markdown] en
r"""
# Inference by enumeration

## A file with gaps

A colleague hands Dr Ndoye the file of a patient with a fever. It says "chills, rapid test positive"
and nothing else: no date, no temperature, no word of a mosquito net. Is it malaria?

[Fatou's network](06_parameter_count.py) covers the whole year. But its table for the
disease asks for the season and the net, and neither is known. Computing the probability of some
variables from observations of others is called **inference**. This lesson gives a method that works
for any question, on any network.

## The idea: list the possible worlds

A **world** gives a state to every variable: it is one cell of the joint table. Fatou's network has
<<cells>> of them. With the joint table in hand we would know what to do: keep the cells that agree
with the file, and see what share of their total is malaria.

The network does not store those cells, but it can rebuild any one of them when asked.

## The formula

Take the variables with causes first, and apply the [product rule](01_joint_table.py) over and over:
the first, then the second given the first, and so on. For the season $s$, the net $n$, the disease
$d$ and the chills $c$, that gives

$$
\begin{aligned}
P(s, n, d, c) = {} & P(s)\,P(n \mid s) \\
& \times P(d \mid s, n) \\
& \times P(c \mid s, n, d)
\end{aligned}
$$

The network was built so that, among the earlier variables, only the parents matter. So
$P(n \mid s)$ is just $P(n)$, and $P(c \mid s, n, d)$ is just $P(c \mid d)$. Every factor is now an
entry in a table. This is the **factorised joint**, where $\prod$ multiplies as $\sum$ adds:

$$P(x_1, \dots, x_k) = \prod_{i} P(x_i \mid \text{parents}_i)$$

A question splits the variables in three: the **query** variable $Q$, the **observed** ones, whose
states are $e$, and the **hidden** ones, a word that we now keep for all the rest. Add up over the
states $h$ of the hidden ones, then normalise:
"""

# %% [markdown] fr
r"""
# L’inférence par énumération

## Un dossier incomplet

Un collègue remet au Dr Ndoye le dossier d’un patient fiévreux. On y lit « frissons, TDR positif », et
rien d’autre : ni date, ni température, ni un mot sur la moustiquaire. Est-ce le paludisme ?

Le [réseau de Fatou](06_parameter_count.py) couvre toute l’année. Mais la table de la maladie demande
la saison et la moustiquaire, et l’on ne connaît ni l’une ni l’autre. Calculer la probabilité de
certaines variables à partir de l’observation d’autres s’appelle l’**inférence**. Cette leçon donne
une méthode qui vaut pour toute question, sur tout réseau.

## L’idée : énumérer les mondes possibles

Un **monde** donne un état à chaque variable : c’est une case de la table jointe. Le réseau de Fatou
en a <<cells>>. Avec la table jointe sous les yeux, nous saurions quoi faire : garder les cases
compatibles avec le dossier, et voir quelle part de leur total revient au paludisme.

Le réseau ne stocke pas ces cases, mais il sait reconstruire chacune à la demande.

## La formule

Rangeons les variables, les causes d’abord, et appliquons plusieurs fois la
[règle du produit](01_joint_table.py) : la première, puis la deuxième sachant la première, et ainsi de
suite. Pour la saison $s$, la moustiquaire $m$, la maladie $d$ et les frissons $f$, cela donne

$$
\begin{aligned}
P(s, m, d, f) = {} & P(s)\,P(m \mid s) \\
& \times P(d \mid s, m) \\
& \times P(f \mid s, m, d)
\end{aligned}
$$

Or le réseau est construit pour que, parmi les variables précédentes, seuls les parents comptent.
Ainsi $P(m \mid s)$ se réduit à $P(m)$, et $P(f \mid s, m, d)$ à $P(f \mid d)$. Chaque facteur est
alors une case d’une table. C’est la **loi jointe factorisée**, où $\prod$ multiplie comme $\sum$
additionne :

$$P(x_1, \dots, x_k) = \prod_{i} P(x_i \mid \text{parents}_i)$$

Une question partage les variables en trois : la variable **demandée** $Q$, les variables
**observées**, dont les états sont $e$, et les variables **cachées**, nom que nous réservons
désormais à toutes les autres. On somme sur les états $h$ des variables cachées, puis on normalise :
"""

# %% [markdown]
r"""
$$
\begin{aligned}
P(q, e) &= \sum_{h} P(q, e, h) \\
P(e) &= \sum_{q} P(q, e) \\
P(q \mid e) &= \frac{P(q, e)}{P(e)}
\end{aligned}
$$
"""

# %% [markdown] en
r"""
## Worked example

A third dictionary, `tables`, joins `parents` and `states`. You choose a variable, then a row by the
tuple of its parents' states. `kata` holds the functions that you will write at the end,
and `*model` will pass them the three dictionaries at once.
"""

# %% [markdown] fr
r"""
## Exemple détaillé

Un troisième dictionnaire, `tables`, s’ajoute à `parents` et à `states`. On y choisit une variable,
puis une ligne par le tuple des états de ses parents. `kata` contient les fonctions que vous écrirez à
la fin, et `*model` leur passera les trois dictionnaires d’un coup.
"""

# %%
from bayeskata.inference import fatou

network = fatou()
parents = network.parents
states = network.states
tables = network.tables
model = parents, states, tables

tables["Disease"][("rainy", "no")]

# %% [markdown] en
r"""
### Sort the variables {.turn}

The query variable is Disease. Chills and Test are observed. That leaves Season, Net and Temperature
hidden: they can turn out in $2 \times 2 \times 2$ ways.
"""

# %% [markdown] fr
r"""
### Trier les variables {.turn}

La variable demandée est Maladie. Frissons et Test sont observées. Restent Saison, Moustiquaire et
Température, cachées : cela fait $2 \times 2 \times 2$ possibilités.
"""

# %%
seen = {
    "Chills": "yes",
    "Test": "positive",
}

# %% hidden
figure(
    graph(parents, names=names, observed=list(seen), highlighted="Disease"),
    caption=Text(
        "The query variable is outlined, and the observed ones are shaded.",
        "La variable demandée est entourée, les variables observées sont grisées.",
    ),
)

# %% [markdown] en
r"""
### Weigh one world {.turn}

Suppose malaria, and pick one of those ways: rainy season, no net, very high temperature. Read one
entry from each of the six tables, and multiply. In Python, `a | b` merges two dictionaries into a new
one.
"""

# %% [markdown] fr
r"""
### Peser un monde {.turn}

Supposons le paludisme, et choisissons l’une de ces possibilités : saison des pluies, pas de
moustiquaire, température très élevée. On lit une case dans chacune des six tables, et on multiplie.
En Python, `a | b` réunit deux dictionnaires en un nouveau.
"""

# %%
world = seen | {
    "Disease": "malaria",
    "Season": "rainy",
    "Net": "no",
    "Temperature": "very_high",
}
kata.world_probability(
    world, parents, tables
)

# %% hidden
table(
    [[v, world[v], dec(kata.table_entry(v, world, parents, tables), 2)] for v in parents],
    header=[Text("variable", "variable"), Text("state", "état"), Text("entry", "case")],
    caption=Text("The six factors of that product.", "Les six facteurs de ce produit."),
)

# %% [markdown] en
r"""
### Add up the worlds with malaria {.turn}

Do the same for the seven other ways. The sum is P(malaria, chills, positive).
"""

# %% [markdown] fr
r"""
### Additionner les mondes avec paludisme {.turn}

On fait de même pour les sept autres possibilités. La somme est P(paludisme, frissons, positif).
"""

# %% hidden
hidden = "Season", "Net", "Temperature"
worlds = kata.matching_worlds(seen | {"Disease": "malaria"}, states)
table(
    [
        [tuple(w[v] for v in hidden), dec(kata.world_probability(w, parents, tables), 5)]
        for w in worlds
    ],
    header=[hidden, "P"],
)

# %%
malaria = seen | {"Disease": "malaria"}
kata.event_probability(malaria, *model)

# %% [markdown] en
r"""
### Do the same for each disease {.turn}

Eight more worlds for flu, and eight for the other diseases. The total of the three sums is the
evidence, P(chills, positive).
"""

# %% [markdown] fr
r"""
### Recommencer pour chaque maladie {.turn}

Huit autres mondes pour la grippe, et huit pour les autres maladies. Le total des trois sommes est
l’évidence, P(frissons, positif).
"""

# %% hidden
sums = {d: kata.event_probability(seen | {"Disease": d}, *model) for d in states["Disease"]}
table(
    sums | {"total": kata.event_probability(seen, *model)},
    header=[Text("P(disease, chills, positive)", "P(maladie, frissons, positif)")],
)

# %% [markdown] en
r"""
### Normalise {.turn}

Divide each sum by the total: this patient very probably has malaria. `enumeration_query` makes all
these moves, and `ask` is a shorthand for it that we shall reuse.
"""

# %% [markdown] fr
r"""
### Normaliser {.turn}

On divise chaque somme par le total : ce patient a très probablement le paludisme.
`enumeration_query` enchaîne tous ces gestes, et `ask` en est un raccourci qui resservira.
"""


# %%
def ask(variable, **given):
    return kata.enumeration_query(
        variable, given, *model
    )


year = ask("Disease", **seen)
year

# %% hidden
rains = seen | {"Season": "rainy"}
terms, fewer = (len(kata.matching_worlds(given, states)) for given in (seen, rains))

# %% [markdown] en
r"""
## What it cost

We visited <<terms>> worlds. Each is a product of <<len(states)>> numbers, which takes
<<len(states) - 1>> multiplications: <<kata.enumeration_cost(seen, states)>> in all. With no
observation we would visit all <<cells>>, and their probabilities add up to
<<kata.event_probability({}, *model)>>, as those of a joint table must.

Now the date turns up: the file is from August, in the rains. Season moves from hidden to observed.
"""

# %% [markdown] fr
r"""
## Ce que cela a coûté

Nous avons visité <<terms>> mondes. Chacun est un produit de <<len(states)>> nombres, soit
<<len(states) - 1>> multiplications : <<kata.enumeration_cost(seen, states)>> en tout. Sans aucune
observation, nous visiterions les <<cells>> mondes, dont les probabilités ont pour somme
<<kata.event_probability({}, *model)>>, comme dans toute table jointe.

On retrouve la date : le dossier est du mois d’août, en pleine saison des pluies. De cachée, la saison
devient observée.
"""

# %%
august = ask(
    "Disease", Season="rainy", **seen
)

# %% hidden
table(
    {Text("season unknown", "saison inconnue"): year, Text("in the rains", "pendant les pluies"): august},
    caption=Text("P(Disease | chills, positive).", "P(Maladie | frissons, positif)."),
)

# %% [markdown] en
r"""
This is another question, with another answer. It is also cheaper: <<fewer>> worlds instead of
<<terms>>. An observed variable is held at one state, and only a hidden one is summed over.

## Questions in every direction

The arrows say how the tables are written. They do not limit what you may ask.

**From cause to effect.** The probability of chills is <<ask("Chills", Season="rainy")["yes"]>> in the
rains, and <<ask("Chills", Season="dry")["yes"]>> in the dry season. No table links the two: the sum
goes through the hidden disease.

**From one effect to another.** Over the year, a test is positive with probability
<<ask("Test")["positive"]>>. In a patient with chills, that rises to
<<ask("Test", Chills="yes")["positive"]>>. Chills do not act on the test, but they point to malaria,
which does.

**From one cause to another.** This is the surprising one. Season and Net are independent:
"""

# %% [markdown] fr
r"""
C’est une autre question, qui a une autre réponse. Elle coûte aussi moins cher : <<fewer>> mondes au
lieu de <<terms>>. Une variable observée est fixée à un état ; on ne somme que sur les variables
cachées.

## Des questions dans tous les sens

Les flèches disent comment les tables sont écrites. Elles ne limitent pas les questions.

**De la cause à l’effet.** La probabilité des frissons vaut <<ask("Chills", Season="rainy")["yes"]>>
pendant les pluies, et <<ask("Chills", Season="dry")["yes"]>> en saison sèche. Aucune table ne relie
les deux : la somme passe par la maladie, cachée.

**D’un effet à un autre.** Sur l’année, un test est positif avec la probabilité
<<ask("Test")["positive"]>>. Chez un patient qui a des frissons, on monte à
<<ask("Test", Chills="yes")["positive"]>>. Les frissons n’agissent pas sur le test, mais ils
évoquent le paludisme, qui agit sur lui.

**D’une cause à une autre.** C’est le cas surprenant. Saison et Moustiquaire sont indépendantes :
"""

# %%
dry = ask("Net", Season="dry")
print(dry == ask("Net"))

# %% [markdown] en
r"""
But learn that the patient has malaria, and they no longer are. The probability of a net falls from
<<ask("Net")["yes"]>> to <<ask("Net", Disease="malaria")["yes"]>>. Learn also that it is the dry
season, and it falls again, to <<ask("Net", Disease="malaria", Season="dry")["yes"]>>: the rains
cannot account for this malaria, so the lack of a net probably does.

It works the other way too. Malaria points to the rainy season, with probability
<<ask("Season", Disease="malaria")["rainy"]>>. If the patient caught it despite a net, that rises to
<<ask("Season", Disease="malaria", Net="yes")["rainy"]>>. With no net it drops to
<<ask("Season", Disease="malaria", Net="no")["rainy"]>>: one cause has been found, so the other is
less needed. This is called **explaining away**.
"""

# %% [markdown] fr
r"""
Mais apprenez que le patient a le paludisme, et elles ne le sont plus. La probabilité d’une
moustiquaire passe de <<ask("Net")["yes"]>> à <<ask("Net", Disease="malaria")["yes"]>>. Apprenez en
outre que l’on est en saison sèche, et elle baisse encore, à
<<ask("Net", Disease="malaria", Season="dry")["yes"]>> : les pluies ne peuvent pas expliquer ce
paludisme, c’est donc sans doute l’absence de moustiquaire.

Cela vaut aussi dans l’autre sens. Le paludisme évoque la saison des pluies, avec la probabilité
<<ask("Season", Disease="malaria")["rainy"]>>. Si le patient l’a attrapé malgré une moustiquaire, on
monte à <<ask("Season", Disease="malaria", Net="yes")["rainy"]>>. Sans moustiquaire, on descend à
<<ask("Season", Disease="malaria", Net="no")["rainy"]>> : une cause est trouvée, l’autre devient moins
nécessaire. C’est l’**explication concurrente**.
"""

# %% hidden
ill = {"Disease": "malaria"}
knowing = {
    Text("nothing", "rien"): {},
    Text("a net", "moustiquaire"): {"Net": "yes"},
    Text("malaria", "paludisme"): ill,
    Text("malaria, a net", "paludisme, moustiquaire"): ill | {"Net": "yes"},
    Text("malaria, no net", "paludisme, sans moustiquaire"): ill | {"Net": "no"},
}
figure(
    bars(
        labelled({known: ask("Season", **given)["rainy"] for known, given in knowing.items()}),
        maximum=1,
        alt=Text(
            "A net alone leaves the probability of the rains at one half. With malaria known, a "
            "net raises it and no net lowers it.",
            "La moustiquaire seule laisse la probabilité des pluies à un demi. Le paludisme étant "
            "connu, sa présence l’augmente et son absence la diminue.",
        ),
    ),
    caption=Text(
        "P(rainy season | what is known). Alone, the net says nothing about the season. Once "
        "the disease is known, it does.",
        "P(saison des pluies | ce que l’on sait). Seule, la moustiquaire ne dit rien de la "
        "saison. Une fois la maladie connue, elle devient un indice.",
    ),
)

# %% [markdown] en
r"""
## Your own questions

Here is the network again, less the temperature. Each variable that is not observed shows the
probability of one of its states, given all those that are.
"""

# %% [markdown] fr
r"""
## À vous d’interroger le réseau

Revoici le réseau, sans la température. Chaque variable non observée affiche la probabilité de l’un de
ses états, sachant toutes celles qui sont observées.
"""

# %% hidden
drawn = {v: causes for v, causes in parents.items() if v != "Temperature"}


def note(words):
    """Always as wide, so that the boxes stay where they are."""
    return Text(*(side.center(16).replace(" ", "\N{NO-BREAK SPACE}") for side in (words.en, words.fr)))


def consulted(**known):
    given = {v: state for v, state in known.items() if state}
    beliefs = {v: clinic.query(v, given) for v in drawn if v not in given}
    notes = {v: Text("= {s}").format(s=label(state)) for v, state in given.items()}
    for v, belief in beliefs.items():
        notes[v] = Text("{s} {p}").format(s=label(states[v][0]), p=pct(belief[states[v][0]]))
    listed = joined((Text("{v} {n}").format(v=label(v), n=notes[v]) for v in drawn), " · ")
    picture = graph(drawn, alt=listed, names=names, notes={v: note(n) for v, n in notes.items()}, observed=given)
    turns = {v: [None, *states[v], None] for v in drawn}
    following = {v: {v: turn[turn.index(known[v]) + 1]} for v, turn in turns.items()}
    prompt = Text(
        "Choose a variable to observe it, and again for its next state.",
        "Choisissez une variable pour l’observer, et de nouveau pour changer d’état.",
    )
    exact = [
        Text("P({v} = {s} | e) = {p}").format(v=label(v), s=label(states[v][0]), p=frac(belief[states[v][0]]))
        for v, belief in beliefs.items()
    ]
    return [picture, choices(prompt, following, on=picture, pressed=given), joined(exact, "<br>") if exact else None]


live(
    consulted,
    **dict.fromkeys(drawn),
    predict=Text(
        "Observing malaria makes a net less probable. You then learn that the test is positive too. "
        "What happens to the probability of a net?",
        "Observer le paludisme rend la moustiquaire moins probable. Vous apprenez ensuite que le test "
        "est positif. Que devient la probabilité d’une moustiquaire ?",
    ),
    guesses=[Text("It rises", "Elle monte"), Text("It stays", "Elle ne bouge pas"), Text("It falls", "Elle baisse")],
    answer=Text(
        "It stays at {known}. The test speaks of the net only through the disease, which is already "
        "known. With the disease hidden, the same test takes it from {before} to {hidden}.",
        "Elle reste à {known}. Le test ne parle de la moustiquaire qu’à travers la maladie, qui est déjà "
        "connue. Si la maladie est cachée, le même test la fait passer de {before} à {hidden}.",
    ).format(
        known=number(ask("Net", Disease="malaria", Test="positive")["yes"]),
        before=frac(ask("Net")["yes"]),
        hidden=number(ask("Net", Test="positive")["yes"]),
    ),
    still=figure(
        consulted(**dict.fromkeys(drawn))[0],
        caption=Text("Before any observation.", "Avant toute observation."),
    ),
)

# %% [markdown] en
r"""
## The usual trap

**Guessing a hidden variable instead of summing over it.** With no date on the file, it is tempting
to use the August figures that you know. But P(malaria | chills) is
<<ask("Disease", Chills="yes", Season="rainy")["malaria"]>> in August, and
<<ask("Disease", Chills="yes")["malaria"]>> over the year. Fixing a variable amounts to claiming that
you observed it.

??? question "Check yourself: is P(chills, positive) equal to P(chills) × P(positive)?"

    No. That product is <<dec(ask("Chills")["yes"] * ask("Test")["positive"])>>, and we found
    <<kata.event_probability(seen, *model)>>. The two symptoms share a cause, so they tend to come
    together. Multiply inside each world, where the disease is fixed, and only then add.

## When the method fails

**The worlds multiply.** Each hidden yes/no variable doubles the work. A question on 30 such variables,
with nothing observed, takes <<kata.enumeration_cost({}, dict.fromkeys(range(30), "ab"))>>
multiplications. The network saved the memory of the joint table, but not yet the time.

Much of that work is repeated: P(chills | malaria) × P(positive | malaria) came into all eight worlds
with malaria. [Variable elimination](09_elimination.py) computes such a product once.

**The observations are impossible.** If every world that agrees with them has probability 0, there is
nothing to normalise. Either an observation or a table is wrong, and your function will raise
`ValueError`.

## Summary

- The probability of a world is a product, with one entry from each table.
- To answer a query: fix the observed variables, sum over the hidden ones, normalise.
- Information travels along the arrows and against them. Two independent causes can become dependent
  once their common effect is known.
- Enumeration is exact on every network, but its cost doubles with each hidden yes/no variable.

The kata ends by testing an independence with these sums.

The [next lesson](08_d_separation.py) reads independence from the graph, with no arithmetic at all.
"""

# %% [markdown] fr
r"""
## Le piège classique

**Deviner une variable cachée au lieu de sommer sur ses états.** Faute de date sur le dossier, on est
tenté de reprendre les chiffres d’août, que l’on connaît. Or P(paludisme | frissons) vaut
<<ask("Disease", Chills="yes", Season="rainy")["malaria"]>> en août, et
<<ask("Disease", Chills="yes")["malaria"]>> sur l’année. Fixer une variable, c’est prétendre l’avoir
observée.

??? question "À vous : P(frissons, positif) est-elle égale à P(frissons) × P(positif) ?"

    Non. Ce produit vaut <<dec(ask("Chills")["yes"] * ask("Test")["positive"])>>, et nous avons trouvé
    <<kata.event_probability(seen, *model)>>. Les deux symptômes ont une cause commune : ils vont
    souvent ensemble. On multiplie à l’intérieur de chaque monde, où la maladie est fixée, et l’on
    n’additionne qu’ensuite.

## Quand la méthode échoue

**Les mondes se multiplient.** Chaque variable cachée oui/non double le travail. Une question sur 30
variables de ce type, sans observation, demande
<<kata.enumeration_cost({}, dict.fromkeys(range(30), "ab"))>> multiplications. Le réseau a économisé
la mémoire de la table jointe, mais pas encore le temps.

Une bonne part de ce travail se répète : P(frissons | paludisme) × P(positif | paludisme) figurait dans
les huit mondes avec paludisme. L’[élimination de variables](09_elimination.py) ne calcule un tel
produit qu’une fois.

**Les observations sont impossibles.** Si tous les mondes compatibles avec elles ont une probabilité
nulle, il n’y a rien à normaliser. Une observation ou une table est fausse, et votre fonction lèvera
`ValueError`.

## À retenir

- La probabilité d’un monde est un produit, avec une case de chaque table.
- Pour répondre à une question : fixer les variables observées, sommer sur les variables cachées,
  normaliser.
- L’information circule dans le sens des flèches comme à rebours. Deux causes indépendantes peuvent
  devenir dépendantes une fois connu leur effet commun.
- L’énumération est exacte sur tout réseau, mais son coût double à chaque variable cachée oui/non.

Le kata se termine par un test d’indépendance fondé sur ces sommes.

La [leçon suivante](08_d_separation.py) lit l’indépendance sur le graphe, sans aucun calcul.
"""
