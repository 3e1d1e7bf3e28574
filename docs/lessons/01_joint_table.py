# %% hidden
from bayeskata.handout.lesson import Text, dec, figure, label, solved, table, translate
from bayeskata.views.pictures import areas, number

kata = solved("joint_table")
translate(
    weather=Text("weather", "météo"),
    arrival=Text("arrival", "arrivée"),
    rain=Text("rain", "pluie"),
    no_rain=Text("no rain", "temps sec"),
    late=Text("late", "en retard"),
    on_time=Text("on time", "à l’heure"),
)


def two_way(cells, caption):
    """A table keyed by pairs, laid out in rows and columns, with its margins."""
    columns = {}
    for (a, b), p in cells.items():
        columns.setdefault(b, {})[a] = p
    for b, p in kata.marginal(cells, 1).items():
        columns[b]["total"] = p
    columns["total"] = kata.marginal(cells, 0) | {"total": sum(cells.values())}
    return table(columns, caption=caption, cell=dec)


def mosaic(cells, alt, caption, keep=None):
    names = {name: label(name) for pair in cells for name in pair}
    picture = areas(cells, alt=alt, keep=keep, names=names, show=lambda p: number(p, 4))
    return figure(picture, caption=caption)


# %% [markdown] en
r"""
# The joint table

## Two things at once

Fatou, 28, comes to the Médina health centre in Dakar with a fever. It is August, in the rains.
Dr Ndoye wonders about two things: her **disease**, which is hidden, and whether she has **chills**,
which a question will settle. To learn about the first from the second, the doctor needs to know how
the two go together.

The centre's records give the share of each disease among the fevers of August. The textbooks give
the share of patients with chills, disease by disease. (The figures are for teaching, not medical
guidance.)
"""

# %% [markdown] fr
r"""
# La loi jointe

## Deux choses à la fois

Fatou, 28 ans, arrive fiévreuse au centre de santé de la Médina, à Dakar. Nous sommes en août, en
pleine saison des pluies. Le Dr Ndoye s’interroge sur deux choses : sa **maladie**, qui est cachée,
et la présence de **frissons**, qu’une simple question suffit à établir. Pour que la seconde
renseigne sur la première, il faut savoir comment elles vont ensemble.

Les registres du centre donnent la part de chaque maladie parmi les fièvres du mois d’août. Les
manuels donnent, maladie par maladie, la part des patients qui ont des frissons. (Ces chiffres sont
pédagogiques, sans valeur médicale.)
"""

# %%
from sympy import Rational

august = {
    "malaria": Rational(200, 500),
    "flu": Rational(175, 500),
    "other": Rational(125, 500),
}
chills = {
    "malaria": Rational(8, 10),
    "flu": Rational(3, 10),
    "other": Rational(1, 10),
}
rows = {
    d: {"chills": p, "no_chills": 1 - p}
    for d, p in chills.items()
}

# %% [markdown] en
r"""
`Rational(8, 10)` is the exact fraction 8/10. The numbers in `rows` are **conditional
probabilities**. We write
$P(\text{chills} \mid \text{malaria})$, read "chills *given* malaria": the share of chills when we
count only among patients with malaria. What comes after the bar is what we take as known.

## The idea: cut up a rectangle

Let a rectangle of area 1 stand for all the patients. Cut it into a column for each disease, as wide
as the disease is common. Then cut each column in two: with chills, and without.
"""

# %% [markdown] fr
r"""
`Rational(8, 10)` est la fraction exacte 8/10. Les nombres de `rows` sont des **probabilités
conditionnelles**. On écrit
$P(\text{frissons} \mid \text{paludisme})$, et on lit « frissons *sachant* paludisme » : c’est la
part des frissons quand on ne compte que parmi les patients atteints de paludisme. Ce qui suit la
barre est ce que l’on tient pour connu.

## L’idée : découper un rectangle

Représentons tous les patients par un rectangle d’aire 1. Découpons-le en colonnes, une par maladie,
d’autant plus large que la maladie est fréquente. Coupons ensuite chaque colonne en deux : avec
frissons, et sans.
"""

# %% hidden
joint = kata.table_from_rows(august, rows)
mosaic(
    joint,
    alt=Text(
        "A rectangle cut into six tiles. Chills fill most of the malaria column, and little of "
        "the other two.",
        "Un rectangle découpé en six cases. Les frissons occupent presque toute la colonne du "
        "paludisme, et peu des deux autres.",
    ),
    caption=Text(
        "Each tile's area is the probability of one combination.",
        "L’aire de chaque case est la probabilité d’une combinaison.",
    ),
)

# %% [markdown] en
r"""
Every patient is in one tile and only one. The six areas are the **joint distribution** of the two
variables, and written out in rows and columns they make the **joint table**. Any question about the
two comes down to adding and comparing areas.

## Three formulas

A comma means "and": $P(a, b)$ is the probability that both $a$ and $b$ happen.

**The product rule.** A tile's area is its width times its height:

$$P(a, b) = P(a)\,P(b \mid a)$$

**Marginals.** To forget a variable, add up the tiles over all of its states. The sign $\sum_a$
reads "the sum over every $a$":

$$P(b) = \sum_{a} P(a, b)$$

**Conditioning.** Once $b$ is seen, only its tiles remain. Divide by their total, which must not be
0, so that they add up to 1 again. This division is called **normalising**.

$$P(a \mid b) = \frac{P(a, b)}{P(b)}$$

## Worked example

Fatou has chills. What does she have? In the code, `kata` holds the functions that you will write at
the end of this lesson.

### Fill in the table {.turn}

Apply the product rule to each cell. Malaria with chills gets
$<<dec(august["malaria"], 1)>> \times <<dec(chills["malaria"], 1)>> = <<dec(joint["malaria", "chills"])>>$.
"""

# %% [markdown] fr
r"""
Chaque patient est dans une case et une seule. Ces six aires forment la **loi jointe** des deux
variables ; rangées en lignes et en colonnes, elles font la **table jointe**. Toute question sur ces
variables revient à additionner et à comparer des aires.

## Trois formules

La virgule se lit « et » : $P(a, b)$ est la probabilité que $a$ et $b$ se produisent tous les deux.

**La règle du produit.** L’aire d’une case est sa largeur fois sa hauteur :

$$P(a, b) = P(a)\,P(b \mid a)$$

**Les lois marginales.** Pour oublier une variable, on additionne les cases sur tous ses états. Le
signe $\sum_a$ se lit « somme sur tous les $a$ » :

$$P(b) = \sum_{a} P(a, b)$$

**Le conditionnement.** Une fois $b$ observé, il ne reste que ses cases. On les divise par leur
total, qui doit être non nul, pour que leur somme vaille de nouveau 1. Cela s’appelle **normaliser**.

$$P(a \mid b) = \frac{P(a, b)}{P(b)}$$

## Exemple détaillé

Fatou a des frissons. De quoi souffre-t-elle ? Dans le code, `kata` contient les fonctions que vous
écrirez à la fin de cette leçon.

### Remplir la table {.turn}

On applique la règle du produit à chaque case. Celle du paludisme avec frissons reçoit
$<<dec(august["malaria"], 1)>> \times <<dec(chills["malaria"], 1)>> = <<dec(joint["malaria", "chills"])>>$.
"""

# %%
joint = kata.table_from_rows(
    august, rows
)

# %% hidden
two_way(
    joint,
    Text("The joint table, with its totals.", "La loi jointe, avec ses totaux."),
)

# %% [markdown] en
r"""
### Read the margins {.turn}

The totals sit in the table's margins, hence the name. Those of the rows give back the shares of the
diseases. Those of the columns are new: how common chills are, whatever the disease. In a key such
as `("flu", "chills")`, the disease is at position 0 and the chills are at position 1.
"""

# %% [markdown] fr
r"""
### Lire les marges {.turn}

Les totaux s’écrivent dans les marges de la table, d’où le nom de lois marginales. Ceux des lignes
redonnent la part de chaque maladie. Ceux des colonnes sont nouveaux : c’est la fréquence des
frissons, toutes maladies confondues. Dans une clé comme `("flu", "chills")`, la maladie est en
position 0 et les frissons en position 1.
"""

# %%
symptom = kata.marginal(joint, 1)
symptom

# %% [markdown] en
r"""
### Keep what agrees with the observation {.turn}

Fatou has chills, so she is in none of the three tiles without them. The area that is left is
<<symptom["chills"]>>.
"""

# %% [markdown] fr
r"""
### Garder ce qui s’accorde avec l’observation {.turn}

Fatou a des frissons : elle n’est donc dans aucune des trois cases sans frissons. L’aire qui reste
vaut <<symptom["chills"]>>.
"""

# %% hidden
mosaic(
    joint,
    keep="chills",
    alt=Text(
        "The same rectangle, with only the three tiles for chills coloured. Malaria's is by far "
        "the largest.",
        "Le même rectangle, où seules les trois cases avec frissons sont colorées. Celle du "
        "paludisme est de loin la plus grande.",
    ),
    caption=Text(
        "Fatou is in one of the coloured tiles.", "Fatou est dans l’une des cases colorées."
    ),
)

# %% [markdown] en
r"""
### Normalise {.turn}

Divide each remaining tile by the area that is left. For malaria, that is
$<<dec(joint["malaria", "chills"])>> \div <<dec(symptom["chills"])>>$.
"""

# %% [markdown] fr
r"""
### Normaliser {.turn}

On divise chaque case restante par l’aire qui reste. Pour le paludisme, cela fait
$<<dec(joint["malaria", "chills"])>> \div <<dec(symptom["chills"])>>$.
"""

# %%
after = kata.conditional(
    joint, 1, "chills"
)
after

# %% [markdown] en
r"""
One question has taken malaria from <<pct(august["malaria"])>> to <<pct(after["malaria"])>>.
"""

# %% [markdown] fr
r"""
Une seule question a fait passer le paludisme de <<pct(august["malaria"])>> à
<<pct(after["malaria"])>>.
"""

# %% hidden
either = august["malaria"] + symptom["chills"] - joint["malaria", "chills"]
assert either == sum(p for (d, c), p in joint.items() if d == "malaria" or c == "chills")

# %% [markdown] en
r"""
## One or the other

How many patients have malaria **or** chills? In probability, "or" always includes "both". So take
the row of malaria and the column of chills. But the two cross: add their totals, and the cell that
they share is counted twice. Take it away once:

$$
\begin{aligned}
P(a \text{ or } b) = {} & P(a) + P(b) \\
& - P(a, b)
\end{aligned}
$$

Here that is <<dec(august["malaria"], 2)>> + <<dec(symptom["chills"], 2)>> −
<<dec(joint["malaria", "chills"], 2)>> = <<dec(either, 2)>>. Adding up the four cells concerned, each
once, gives the same. Only when two events exclude each other, like malaria and flu, is there nothing
to take away.
"""

# %% [markdown] fr
r"""
## L’un ou l’autre

Combien de patients ont le paludisme **ou** des frissons ? En probabilités, « ou » comprend toujours
« les deux ». On prend donc la ligne du paludisme et la colonne des frissons. Mais elles se croisent :
en additionnant leurs totaux, on compte deux fois leur case commune. Il faut la retirer une fois :

$$
\begin{aligned}
P(a \text{ ou } b) = {} & P(a) + P(b) \\
& - P(a, b)
\end{aligned}
$$

Ici, cela fait <<dec(august["malaria"], 2)>> + <<dec(symptom["chills"], 2)>> −
<<dec(joint["malaria", "chills"], 2)>> = <<dec(either, 2)>>. On trouve autant en additionnant les
quatre cases concernées, une fois chacune. C’est seulement quand deux événements s’excluent, comme le
paludisme et la grippe, qu’il n’y a rien à retirer.
"""

# %% [markdown] en
r"""
## A table from counts

Often nobody gives you probabilities, and you count. Cheikh, a bicycle courier, has noted the
weather on each of his last deliveries, and whether he was late. Each count, divided by the total,
estimates a cell.
"""

# %% [markdown] fr
r"""
## Une table à partir d’effectifs

Souvent, personne ne vous donne de probabilités : il faut compter. Cheikh, coursier à vélo, a noté
le temps qu’il faisait à chacune de ses dernières livraisons, et s’il était en retard. Chaque
effectif, divisé par le total, estime une case.
"""

# %%
counts = {
    ("rain", "late"): 28,
    ("rain", "on_time"): 32,
    ("no_rain", "late"): 35,
    ("no_rain", "on_time"): 105,
}
trips = kata.table_from_counts(counts)

# %% hidden
weather, arrival = kata.marginal(trips, 0), kata.marginal(trips, 1)
in_rain, when_dry = (kata.conditional(trips, 0, seen)["late"] for seen in weather)
two_way(
    trips,
    Text("Cheikh's last {n} deliveries.", "Les {n} dernières livraisons de Cheikh.").format(
        n=sum(counts.values())
    ),
)

# %% [markdown] en
r"""
??? question "Check yourself: more of his late deliveries were in dry weather. Does rain help him?"

    No: it is just dry more often. Compare within each kind of weather. P(late | rain) is
    <<in_rain>>, and P(late | no rain) is only <<when_dry>>.

## Independence

Two variables are **independent** if seeing one never changes the probabilities of the other. Then
$P(b \mid a) = P(b)$, and the product rule becomes, in *every* cell,

$$P(a, b) = P(a)\,P(b)$$

If the weather made no difference to Cheikh, the cell for rain and late would hold
$<<dec(weather["rain"], 1)>> \times <<dec(arrival["late"])>> = <<dec(weather["rain"] * arrival["late"], 4)>>$.
It holds <<dec(trips["rain", "late"])>>, and one such cell is enough to rule out independence.
"""

# %% [markdown] fr
r"""
??? question "À vous : il a eu plus de retards par temps sec. La pluie l’aide-t-elle ?"

    Non : il fait simplement sec plus souvent. Il faut comparer à météo égale. P(retard | pluie)
    vaut <<in_rain>>, et P(retard | temps sec) seulement <<when_dry>>.

## L’indépendance

Deux variables sont **indépendantes** si observer l’une ne change jamais les probabilités de
l’autre. Alors $P(b \mid a) = P(b)$, et la règle du produit devient, dans *chaque* case,

$$P(a, b) = P(a)\,P(b)$$

Si la météo était sans effet sur Cheikh, la case pluie et retard contiendrait
$<<dec(weather["rain"], 1)>> \times <<dec(arrival["late"])>> = <<dec(weather["rain"] * arrival["late"], 4)>>$.
Elle contient <<dec(trips["rain", "late"])>>, et une seule case de ce genre suffit à exclure l’indépendance.
"""

# %%
kata.are_independent(trips)

# %% hidden
unaffected = kata.table_from_rows(weather, dict.fromkeys(weather, arrival))
assert kata.are_independent(unaffected)
mosaic(
    unaffected,
    alt=Text(
        "Two columns, rain and no rain, cut at the same height.",
        "Deux colonnes, pluie et temps sec, coupées à la même hauteur.",
    ),
    caption=Text(
        "What independence would look like, with the same margins: one straight cut.",
        "Ce que serait l’indépendance, avec les mêmes marges : une seule coupe, toute droite.",
    ),
)

# %% [markdown] en
r"""
## With pandas

Real records come as a line per observation. `pandas.crosstab` counts the pairs, but its option
`normalize=True` gives floats. The kata's last step keeps the fractions.
"""

# %% [markdown] fr
r"""
## Avec pandas

De vrais registres ont une ligne par observation. `pandas.crosstab` compte les couples, mais son
option `normalize=True` donne des flottants. La dernière étape du kata conserve les fractions.
"""

# %%
from collections import Counter

import pandas as pd

log = pd.DataFrame(
    Counter(counts).elements(),
    columns=["weather", "arrival"],
)
kata.exact_crosstab(
    log, "weather", "arrival"
)

# %% [markdown] en
r"""
## The usual trap

Three different questions use the same cell. They differ only in what you divide it by, that is, in
*whom you count among*.

| probability of | among | value |
|---|---|---|
| malaria and chills | all patients | <<joint["malaria", "chills"]>> |
| chills | those with malaria | <<kata.conditional(joint, 0, "malaria")["chills"]>> |
| malaria | those with chills | <<after["malaria"]>> |

Before you compute, say aloud "among those who…". That is your denominator.

??? question "Check yourself: flu and malaria exclude each other here. Are they independent?"

    No, quite the opposite. Learning that Fatou has flu takes malaria from <<august["malaria"]>> to
    <<kata.ask_table(joint, {0: "malaria"}, {0: "flu"})>>. Independent events tell you *nothing*
    about each other.

## When the method fails

**The table explodes.** Each new yes-or-no symptom doubles it. With 30 of them, Fatou's table would
have <<len(august) * 2**30>> cells, and no health centre has seen enough patients to fill them.
[Bayesian networks](06_parameter_count.py) are the way out.

**Counts are only estimates.** An empty cell may be rare, not impossible. And counts from two truly
independent variables hardly ever satisfy the equality exactly: `are_independent` judges the table,
not the world.

**You cannot condition on the impossible.** If $P(b) = 0$, no area is left to divide by. Your
function will say so with `raise ValueError("impossible")`.

## Summary

- A joint table has a probability for each combination, and they add up to 1.
- Build it by the product rule, or from counts.
- To forget a variable, add. To use an observation, keep the cells that agree, and normalise.
- For "or", add the two probabilities and take away that of "both".
- Independence means $P(a, b) = P(a)\,P(b)$ in every cell.

The [next lesson](02_bayes_theorem.py) reaches Fatou's diagnosis with only the cells that it needs.
"""

# %% [markdown] fr
r"""
## Le piège classique

Trois questions différentes utilisent la même case. Seul change le nombre par lequel on la divise,
c’est-à-dire *parmi qui l’on compte*.

| probabilité | parmi | valeur |
|---|---|---|
| du paludisme et des frissons | tous les patients | <<joint["malaria", "chills"]>> |
| des frissons | ceux qui ont le paludisme | <<kata.conditional(joint, 0, "malaria")["chills"]>> |
| du paludisme | ceux qui ont des frissons | <<after["malaria"]>> |

Avant de calculer, dites à voix haute « parmi ceux qui… » : vous tenez votre dénominateur.

??? question "À vous : ici, grippe et paludisme s’excluent. Sont-ils indépendants ?"

    Non, tout au contraire. Apprendre que Fatou a la grippe fait passer le paludisme de
    <<august["malaria"]>> à <<kata.ask_table(joint, {0: "malaria"}, {0: "flu"})>>. Des événements
    indépendants n’apprennent *rien* l’un sur l’autre.

## Quand la méthode échoue

**La table explose.** Chaque nouveau symptôme, présent ou absent, double sa taille. Avec 30
symptômes, celle de Fatou aurait <<len(august) * 2**30>> cases, et aucun centre de santé n’a vu assez
de patients pour les remplir. Les [réseaux bayésiens](06_parameter_count.py) résolvent ce problème.

**Des effectifs ne donnent que des estimations.** Une case vide peut être rare sans être impossible.
Et les effectifs de deux variables vraiment indépendantes ne vérifient presque jamais l’égalité
exactement : `are_independent` juge la table, pas le monde.

**On ne conditionne pas par l’impossible.** Si $P(b) = 0$, il ne reste aucune aire par laquelle
diviser. Votre fonction le signalera en levant une exception : `raise ValueError("impossible")`.

## À retenir

- Une loi jointe donne une probabilité à chaque combinaison, et leur somme vaut 1.
- On la construit par la règle du produit, ou à partir d’effectifs.
- Pour oublier une variable, on additionne. Pour exploiter une observation, on garde les cases
  compatibles, puis on normalise.
- Pour « ou », on additionne les deux probabilités, et on retire celle de « les deux ».
- L’indépendance, c’est $P(a, b) = P(a)\,P(b)$ dans chaque case.

La [leçon suivante](02_bayes_theorem.py) retrouve le diagnostic de Fatou avec les seules cases utiles.
"""
