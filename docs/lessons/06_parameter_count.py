# %% hidden
from bayeskata import inference
from bayeskata.handout.lesson import Text, dec, figure, frac, label, solved, table
from bayeskata.views.pictures import Axis, curves, graph

kata = solved("parameter_count")
clinic, courier = inference.fatou(), inference.cheikh()
names = {v: label(v) for v in clinic.states | courier.states}
full = kata.full_table_parameters(clinic.states)
FREE = Text("free parameters", "paramètres libres")


def counted(parents, states):
    """Each table's rows × free numbers per row, to write under its variable."""
    rows = {v: len(kata.table_rows(v, parents, states)) for v in parents}
    free = {v: kata.table_parameters(v, parents, states) for v in parents}
    return {v: f"{rows[v]} × {free[v] // rows[v]} = {free[v]}" for v in parents}


def full_for(symptoms):
    states = dict.fromkeys(range(symptoms), ("yes", "no"))
    return kata.full_table_parameters(states | {"Disease": clinic.states["Disease"]})


def as_decimal(p):
    return dec(p, 2)


# %% [markdown] en
r"""
# Counting parameters

## A table that nobody can fill

Dr Ndoye wants a model of all that matters in a patient with a fever, at any time of the year:
the season, whether the patient sleeps under a mosquito net, the disease, the chills, the
temperature and the rapid test. The disease has three states, and each of the others has two.

A [joint table](01_joint_table.py) would answer every question about them. It has a cell for each
combination of states: $2 \times 2 \times 3 \times 2 \times 2 \times 2 = <<full + 1>>$ cells. They
add up to 1, so the last follows from the others. That leaves <<full>> numbers to choose:
the model's **free parameters**.

Each further yes/no variable doubles the table. With $n$ of them it has $2^n - 1$ free parameters:
"""

# %% [markdown] fr
r"""
# Compter les paramètres

## Une table que personne ne peut remplir

Le Dr Ndoye voudrait un modèle de tout ce qui compte chez un patient fiévreux, à n’importe quel
moment de l’année : la saison, le fait de dormir sous une moustiquaire, la maladie, les frissons, la
température et le test rapide (TDR). La maladie a trois états, chacune des autres variables en a deux.

Une [table jointe](01_joint_table.py) répondrait à toutes les questions sur ces variables. Elle a une
case par combinaison d’états, soit $2 \times 2 \times 3 \times 2 \times 2 \times 2 = <<full + 1>>$
cases. Leur somme vaut 1 : la dernière se déduit des autres. Il reste <<full>> nombres à choisir, les
**paramètres libres** du modèle.

Chaque variable oui/non supplémentaire double la table. Avec $n$ variables de ce type, elle a
$2^n - 1$ paramètres libres :
"""

# %% hidden
sizes = {n: kata.boolean_parameters(n) for n in (5, 10, 20, 30)}
table(sizes.items(), header=["$n$", FREE])

# %% [markdown] en
r"""
And for $n = 100$:
"""

# %% [markdown] fr
r"""
Et pour $n = 100$ :
"""

# %% hidden
print(kata.boolean_parameters(100))

# %% [markdown] en
r"""
No computer could store so many numbers, and the trouble starts much sooner. Each cell is the frequency of one
very particular kind of patient. With 30 variables, a health centre will never have seen most of
those kinds even once.

## The idea: say what depends on what

Dr Ndoye does not think in cells. The season and the net act on the disease, and
the disease brings the symptoms. Draw an arrow from each direct cause to its effect.
The cause is then a **parent** of the effect, which is its **child**.
"""

# %% [markdown] fr
r"""
Aucun ordinateur ne stockerait autant de nombres, et les ennuis commencent bien plus tôt. Chaque case est la
fréquence d’un type de patient très précis. Avec 30 variables, un centre de santé n’aura jamais vu
la plupart de ces types, pas même une fois.

## L’idée : dire ce qui dépend de quoi

Le Dr Ndoye ne raisonne pas case par case. La saison et la moustiquaire agissent sur la maladie, et
la maladie provoque les symptômes. Traçons une flèche de chaque cause directe vers son effet.
La cause est alors un **parent** de l’effet, qui est son **enfant**.
"""

# %% hidden
figure(
    graph(clinic.parents, names=names),
    caption=Text(
        "Fatou's network. Season and Net are the parents of Disease, which has three children.",
        "Le réseau de Fatou. Saison et Moustiquaire sont les parents de Maladie, qui a trois "
        "enfants.",
    ),
)

# %% [markdown] en
r"""
A **Bayesian network** has two parts:

- a **graph** with no cycle: following the arrows never brings you back to where you started;
- for each variable, a **conditional probability table**: its distribution, for each combination of
  its parents' states.

Here is the table of Disease. Each row is a distribution, and adds up to 1.
"""

# %% [markdown] fr
r"""
Un **réseau bayésien** comprend deux choses :

- un **graphe** sans cycle : en suivant les flèches (ou arcs), on ne revient jamais à son point de
  départ ;
- pour chaque variable, une **table de probabilités conditionnelles** : sa loi, pour chaque
  combinaison d’états de ses parents.

Voici la table de la maladie. Chaque ligne est une loi de probabilité, de somme 1.
"""

# %% hidden
disease = clinic.tables["Disease"]
table(
    {d: {row: disease[row][d] for row in disease} for d in clinic.states["Disease"]},
    cell=as_decimal,
    caption=Text(
        "P(Disease | Season, Net). The figures are for teaching, not medical guidance.",
        "P(Maladie | Saison, Moustiquaire). Ces chiffres sont pédagogiques, sans valeur médicale.",
    ),
)

# %% [markdown] en
r"""
Season and Net have no parent, so each has a single row, its prior: the season is rainy with
probability <<frac(clinic.tables["Season"][()]["rainy"])>>, and a patient has a net with probability
<<frac(clinic.tables["Net"][()]["yes"])>>. Each symptom has a row per disease.
"""

# %% [markdown] fr
r"""
Saison et Moustiquaire n’ont pas de parent : chacune a une seule ligne, son a priori. On est en
saison des pluies avec la probabilité <<frac(clinic.tables["Season"][()]["rainy"])>>, et un patient a
une moustiquaire avec la probabilité <<frac(clinic.tables["Net"][()]["yes"])>>. Chaque symptôme a une
ligne par maladie.
"""

# %% hidden
signs = {
    Text("chills", "frissons"): ("Chills", "yes"),
    Text("very high", "très élevée"): ("Temperature", "very_high"),
    Text("positive", "positif"): ("Test", "positive"),
}
table(
    {sign: {row: p[s] for row, p in clinic.tables[v].items()} for sign, (v, s) in signs.items()},
    cell=as_decimal,
    caption=Text(
        "The tables of Chills, Temperature and Test, side by side. Of each, only the first "
        "column is shown: the second is 1 minus the first.",
        "Les tables de Frissons, Température et Test, côte à côte. On ne montre que la première "
        "colonne de chacune : la seconde en est le complément à 1.",
    ),
)

# %% [markdown] en
r"""
The saving comes from the arrows that are *not* there. No arrow goes from Season to Chills: once the
disease is known, the season changes nothing about the chills. This is the
[conditional independence](04_sequential_update.py) that you have already used, now drawn.

### Building a network

1. List the variables, **causes before effects**.
2. Take them in turn. Among the earlier ones, choose as parents those that act on it directly: once
   they are known, the other earlier variables must tell you nothing more about it.
3. Fill in its table, one row for each combination of the parents' states.

An arrow always comes from an earlier variable, so no cycle can form. Conversely, any graph with no
cycle can be put back in such an order: that is the kata's last step.

To find that order by hand, [go round by round](98_python.py#graph-search). First take the variables
with no parent: Season and Net. Then those whose parents are all taken: Disease. Then the three signs.
If a round takes nothing while some are left, there is a cycle among them.

## The formula

Write $|X|$ for the number of states of a variable $X$. Its table has a row for each combination of
its parents' states, so those numbers multiply. In each row, all the numbers but one are free:

$$\text{free}(X) = \underbrace{|U_1| \times \dots \times |U_k|}_{\text{rows}} \times (|X| - 1)$$

Here $U_1, \dots, U_k$ are the parents of $X$; with none, there is one row. The count for the
network is the **sum** of the counts of its tables.

## Worked example

In Python the graph is a dictionary of parents, and a second one lists the states. `kata` holds the
functions that you will write at the end of this lesson.
"""

# %% [markdown] fr
r"""
L’économie vient des flèches *absentes*. Aucune ne va de Saison à Frissons : une fois la maladie
connue, la saison ne change rien aux frissons. C’est
l’[indépendance conditionnelle](04_sequential_update.py) déjà rencontrée, cette fois
dessinée.

### Construire un réseau

1. Rangez les variables, **les causes avant les effets**.
2. Donnez pour parents à chacune, parmi les précédentes, celles qui agissent
   directement sur elle : celles-là connues, les autres ne doivent plus rien apprendre sur elle.
3. Remplissez sa table, à raison d’une ligne par combinaison d’états des parents.

Une flèche vient toujours d’une variable précédente : aucun cycle ne peut se former. Réciproquement, tout
graphe sans cycle peut être remis dans un tel ordre : c’est la dernière étape du kata.

Pour trouver cet ordre à la main, [procédez par tours](98_python.py#graph-search). Prenez d’abord les
variables sans parent : Saison et Moustiquaire. Puis celles dont tous les parents sont pris : Maladie.
Puis les trois signes. Si un tour ne prend rien alors qu’il en reste, il y a un cycle parmi elles.

## La formule

Notons $|X|$ le nombre d’états d’une variable $X$. Sa table a une ligne par combinaison d’états de
ses parents : leurs nombres d’états se multiplient. Dans chaque ligne, tous les nombres sauf un sont
libres :

$$\text{libres}(X) = \underbrace{|U_1| \times \dots \times |U_k|}_{\text{lignes}} \times (|X| - 1)$$

Ici, $U_1, \dots, U_k$ sont les parents de $X$ ; s’il n’y en a pas, la table a une ligne. Le compte
du réseau est la **somme** des comptes de ses tables.

## Exemple détaillé

En Python, le graphe est un dictionnaire de parents, et un second donne les états. Les noms y restent
en anglais : `Net` est la moustiquaire, `Disease` la maladie, `Chills` les frissons. `kata` contient
les fonctions que vous écrirez à la fin de cette leçon.
"""

# %%
parents = {
    "Season": (),
    "Net": (),
    "Disease": ("Season", "Net"),
    "Chills": ("Disease",),
    "Temperature": ("Disease",),
    "Test": ("Disease",),
}
states = {
    "Season": ("rainy", "dry"),
    "Net": ("yes", "no"),
    "Disease":
        ("malaria", "flu", "other"),
    "Chills": ("yes", "no"),
    "Temperature":
        ("very_high", "high"),
    "Test": ("positive", "negative"),
}
shape = parents, states

# %% hidden
assert shape == (clinic.parents, clinic.states)
notes = counted(*shape)
products = {v: note.replace(" ", "\N{NO-BREAK SPACE}") for v, note in notes.items()}

# %% [markdown] en
r"""
### The variables with no parent {.turn}

Season has one row and two states: <<products["Season"]>> free parameter. So has Net. (`*shape` passes
the two dictionaries as two arguments.)
"""

# %% [markdown] fr
r"""
### Les variables sans parent {.turn}

Saison a une ligne et deux états : <<products["Season"]>> paramètre libre. De même pour Moustiquaire.
(`*shape` passe les deux dictionnaires comme deux arguments.)
"""

# %%
kata.table_parameters("Season", *shape)

# %% [markdown] en
r"""
### The disease {.turn}

Two seasons, with or without a net, make four rows. Each row has three numbers, of which two are
free: <<products["Disease"]>>.
"""

# %% [markdown] fr
r"""
### La maladie {.turn}

Deux saisons, avec ou sans moustiquaire, font quatre lignes. Chaque ligne a trois nombres, dont deux
sont libres : <<products["Disease"]>>.
"""

# %%
kata.table_rows("Disease", *shape)

# %% [markdown] en
r"""
### The symptoms {.turn}

Chills has a row per disease, with one free number in each: <<products["Chills"]>>. Season and Net are
not its parents, so they do not count. The same goes for Temperature and Test.
"""

# %% [markdown] fr
r"""
### Les symptômes {.turn}

Frissons a une ligne par maladie, avec un nombre libre dans chacune : <<products["Chills"]>>. Saison et
Moustiquaire ne sont pas ses parents : elles ne comptent pas. De même pour Température et Test.
"""

# %%
kata.table_parameters("Chills", *shape)

# %% [markdown] en
r"""
### Add the tables up {.turn}

The network needs <<kata.network_parameters(*shape)>> numbers where the joint table needs <<full>>,
and each is one that a doctor can estimate.
"""

# %% [markdown] fr
r"""
### Additionner les tables {.turn}

Le réseau demande <<kata.network_parameters(*shape)>> nombres là où la table jointe en demande
<<full>>, et chacun est de ceux qu’un médecin sait estimer.
"""

# %% hidden
figure(
    graph(parents, names=names, notes=notes),
    caption=Text(
        "Under each variable: rows × free numbers per row.",
        "Sous chaque variable : lignes × nombres libres par ligne.",
    ),
)

# %%
kata.network_parameters(*shape)

# %% [markdown] en
r"""
## Adding instead of doubling

Keep only a disease with three states, and give it more and more yes/no symptoms. Each new symptom
doubles the joint table, but adds only three numbers to the network. With 30 symptoms the network
has <<kata.symptom_parameters(3, 30)>> free parameters, and the joint table has
$3 \cdot 2^{30} - 1 = <<full_for(30)>>$.
"""

# %% [markdown] fr
r"""
## Ajouter au lieu de doubler

Ne gardons qu’une maladie à trois états, et donnons-lui de plus en plus de symptômes oui/non. Chaque
nouveau symptôme double la table jointe, mais n’ajoute que trois nombres au réseau. Avec 30
symptômes, le réseau a <<kata.symptom_parameters(3, 30)>> paramètres libres, et la table jointe en a
$3 \cdot 2^{30} - 1 = <<full_for(30)>>$.
"""

# %% hidden
counts = range(31)
figure(
    curves(
        {
            Text("joint table", "table jointe"): [(n, full_for(n)) for n in counts],
            Text("network", "réseau"): [(n, kata.symptom_parameters(3, n)) for n in counts],
        },
        x=Text("symptoms", "symptômes"),
        y=Axis(
            FREE,
            1,
            10**10,
            log=True,
            ticks={1: "1", 10**3: frac(1000), 10**6: "10⁶", 10**9: "10⁹"},
        ),
        alt=Text(
            "The joint table's count climbs to billions; the network's stays under a hundred.",
            "Le compte de la table jointe atteint des milliards ; celui du réseau reste sous cent.",
        ),
    ),
    caption=Text(
        "Each mark on the vertical axis is a thousand times the one below.",
        "Chaque graduation de l’axe vertical vaut mille fois la précédente.",
    ),
)

# %% [markdown] en
r"""
## Your turn: Cheikh's deliveries

Cheikh delivers parcels by bicycle. Rain brings traffic jams; a jam or a puncture makes
him late; a late parcel brings a complaint. All five variables are yes/no.
"""

# %% [markdown] fr
r"""
## À vous : les livraisons de Cheikh

Cheikh livre des colis à vélo. La pluie provoque des bouchons ; un bouchon ou une crevaison
le met en retard ; un retard lui vaut une plainte. Les cinq variables sont de type oui/non.
"""

# %% hidden
ride = courier.parents, courier.states
each = " + ".join(str(kata.table_parameters(v, *ride)) for v in courier.parents)
figure(
    graph(courier.parents, names=names),
    caption=Text("Cheikh's network.", "Le réseau de Cheikh."),
)

# %% [markdown] en
r"""
??? question "How many free parameters, with and without the graph?"

    For Rain, Jam, Puncture, Late and Complaint in turn:
    <<each>> = <<kata.network_parameters(*ride)>>. The joint table has
    $2^5 - 1 = <<kata.full_table_parameters(courier.states)>>$.

## The usual trap

**Taking 1 off in the wrong place.** It is each *row* that adds up to 1: not the whole table, and not
a column. The probabilities of chills under the three diseases are three separate choices, and they
add up to <<dec(sum(row["yes"] for row in clinic.tables["Chills"].values()), 1)>>. So take 1 off the
variable's own states, and never off a parent's.

**Drawing the arrows the way you reason.** A doctor goes from the symptoms to the disease, so it is
tempting to list the symptoms first. The recipe still works, but it needs more arrows. With the
disease not yet listed, the chills do say something about the temperature, and both say something
about the test.
"""

# %% [markdown] fr
r"""
??? question "Combien de paramètres libres, avec et sans le graphe ?"

    Pour Pluie, Bouchon, Crevaison, Retard et Plainte, dans cet ordre :
    <<each>> = <<kata.network_parameters(*ride)>>. La table jointe en a
    $2^5 - 1 = <<kata.full_table_parameters(courier.states)>>$.

## Le piège classique

**Retirer 1 au mauvais endroit.** C’est chaque *ligne* qui a pour somme 1, et non la table entière ni
une colonne. Les probabilités des frissons sous les trois maladies sont trois choix distincts, dont
la somme vaut <<dec(sum(row["yes"] for row in clinic.tables["Chills"].values()), 1)>>. On retire donc
1 aux états de la variable elle-même, jamais à ceux d’un parent.

**Orienter les flèches dans le sens du raisonnement.** Un médecin va des symptômes à la maladie : il
est tentant de ranger les symptômes en premier. La recette marche encore, mais il faut plus de
flèches. Tant que la maladie n’est pas dans la liste, les frissons renseignent sur la température, et
tous deux renseignent sur le test.
"""

# %% hidden
backwards = {
    "Chills": (),
    "Temperature": ("Chills",),
    "Test": ("Chills", "Temperature"),
    "Disease": ("Chills", "Temperature", "Test"),
    "Season": ("Disease",),
    "Net": ("Disease", "Season"),
}
figure(
    graph(backwards, names=names, notes=counted(backwards, states)),
    caption=Text(
        "The same joint distribution, built from effects to causes: {n} free parameters instead "
        "of {m}, and harder ones to estimate.",
        "La même loi jointe, construite des effets vers les causes : {n} paramètres libres au lieu "
        "de {m}, et plus difficiles à estimer.",
    ).format(n=kata.network_parameters(backwards, states), m=kata.network_parameters(*shape)),
)

# %% [markdown] en
r"""
## When the method fails

**Too many parents.** A table still doubles with each yes/no parent: twenty of them make
<<2**20>> rows. A graph with every possible arrow has exactly as many free parameters as the joint
table. Networks pay off when each variable has few direct causes.

**A missing arrow is a claim.** Ours says that people use nets as much in the dry season as in the
rains. If that is false, no choice of tables can put it right.

**Feedback.** Illness brings poverty, and poverty brings illness, but a network allows no cycle.
Split the variables by date: this year's illness acts on next year's income.

## Summary

- A joint table of $n$ yes/no variables has $2^n - 1$ free parameters.
- A Bayesian network is a graph with no cycle, and a table P(variable | parents) for each variable.
- A table has rows × (states − 1) free parameters. The tables' counts add up.
- Build from causes to effects. Each missing arrow is an independence that you assume.

Can <<kata.network_parameters(*shape)>> numbers really stand for all <<full + 1>> cells? The
[next lesson](07_enumeration.py) rebuilds any cell from them, and so answers any question.
"""

# %% [markdown] fr
r"""
## Quand la méthode échoue

**Trop de parents.** Une table double encore à chaque parent oui/non : vingt parents font
<<2**20>> lignes. Un graphe qui a toutes les flèches possibles compte exactement autant de paramètres
libres que la table jointe. Un réseau n’est rentable que si chaque variable a peu de causes directes.

**Une flèche absente est une affirmation.** Notre graphe dit que l’on dort autant sous moustiquaire
en saison sèche que pendant les pluies. Si c’est faux, aucun choix de tables ne le corrigera.

**Les boucles.** La maladie appauvrit et la pauvreté rend malade, mais un réseau n’admet aucun cycle.
Il faut dater les variables : la maladie de cette année agit sur le revenu de l’an prochain.

## À retenir

- La table jointe de $n$ variables oui/non a $2^n - 1$ paramètres libres.
- Un réseau bayésien est un graphe sans cycle, avec pour chaque variable une table
  P(variable | parents).
- Une table a lignes × (états − 1) paramètres libres. Les comptes des tables s’additionnent.
- On construit des causes vers les effets. Chaque flèche absente est une indépendance que l’on
  suppose.

Ces <<kata.network_parameters(*shape)>> nombres peuvent-ils vraiment tenir lieu des <<full + 1>> cases ?
La [leçon suivante](07_enumeration.py) en tire n’importe quelle case, et répond ainsi à toute
question.
"""
