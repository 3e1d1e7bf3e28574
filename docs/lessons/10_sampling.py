# %% hidden
from math import sqrt
from random import Random

import numpy as np
from sympy import Rational

from bayeskata.handout.lesson import Text, dec, figure, frac, label, solved, table
from bayeskata.inference import fatou
from bayeskata.views.pictures import COLOURS, Axis, Picture, Plot, sampled

kata = solved("sampling")
fever = fatou()
SEEN = {"Chills": "yes", "Test": "positive"}
exact, evidence = fever.query("Disease", SEEN)["malaria"], fever.probability(SEEN)
year = fever.query("Disease")


def segment(distribution, u, alt):
    """The states laid end to end on [0, 1), and a pointer at `u`."""
    picture, start = Picture(alt, height=92), 0

    def at(p):
        return 10 + 340 * float(p)

    for hue, (state, p) in zip(COLOURS, distribution.items(), strict=False):
        picture.rect(at(start), 36, 340 * float(p), 30, fill=hue, fill_opacity=0.35, stroke=hue)
        picture.text(at(start + p / 2), 51, label(state))
        picture.text(at(start), 80, frac(start))
        start += p
    picture.text(at(1), 80, "1")
    picture.text(at(u), 10, Text("u = {u}").format(u=dec(u, 2)))
    picture.polygon([(at(u), 35), (at(u) - 6, 21), (at(u) + 6, 21)])
    return picture


def in_bulk(network, count, seed):
    """Forward sampling on whole arrays: for each variable, the rank of its state in each sample."""
    rng, drawn = np.random.default_rng(seed), {}
    for variable, causes in network.parents.items():
        rows = [list(row.values()) for row in network.tables[variable].values()]
        ends = np.cumsum(rows, axis=1)[:, :-1].astype(float)
        ends = ends.reshape(*(len(network.states[cause]) for cause in causes), -1)
        passed = rng.random((count, 1)) >= ends[tuple(drawn[cause] for cause in causes)]
        drawn[variable] = passed.sum(axis=1, dtype=np.int8)
    return drawn


# %% [markdown] en
r"""
# Sampling

## When the exact answer is out of reach

For the file with no date, which says chills and a positive test, [enumeration](07_enumeration.py)
and [elimination](09_elimination.py) agree: over the whole year, P(malaria | chills, positive) is
<<exact>>. But a hospital's network can have hundreds of diseases and thousands of symptoms, so
tangled that no order of elimination is affordable. And Dr Ndoye does not need the exact fraction.
"About <<pct(exact)>>" is enough to start the treatment.

We shall learn the method on Fatou's small network, where we can check it.

## The idea: invent patients, and count

If the health centre had records of a million patients, we would look up those with chills and a
positive test, and count how many had malaria. It has no such records. But the network says how
patients come about, so we can make up as many as we like. Each one is a **sample**: a state for
every variable, drawn at random with the right probability.

## Drawing one state

A computer offers one kind of chance: a number $u$ drawn uniformly between 0 and 1. To turn it into
a state, lay the states end to end on that segment, each as long as its probability, and see where
$u$ falls. A state comes out as often as its piece is long. On a boundary, we take the piece to the
right.
"""

# %% [markdown] fr
r"""
# L’échantillonnage

## Quand la réponse exacte est hors de portée

Pour le dossier sans date, qui indique des frissons et un test positif,
l’[énumération](07_enumeration.py) et l’[élimination](09_elimination.py) sont d’accord : sur l’année
entière, P(paludisme | frissons, positif) vaut <<exact>>. Mais le réseau d’un hôpital peut compter
des centaines de maladies et des milliers de symptômes, si enchevêtrés qu’aucun ordre d’élimination
n’est abordable. Et le Dr Ndoye n’a pas besoin de la fraction exacte. « Environ <<pct(exact)>> » lui
suffit pour commencer le traitement.

Nous apprendrons la méthode sur le petit réseau de Fatou, où l’on peut la vérifier.

## L’idée : inventer des patients, et compter

Si le centre de santé avait les dossiers d’un million de patients, on chercherait ceux qui ont des
frissons et un test positif, et l’on compterait parmi eux les cas de paludisme. Ces dossiers
n’existent pas. Mais le réseau décrit d’où viennent les patients : on peut donc en inventer autant
qu’on veut. Chacun est un **échantillon** : un état pour chaque variable, tiré au sort avec la bonne
probabilité.

## Tirer un état

L’ordinateur ne fournit qu’une sorte de hasard : un nombre $u$ tiré uniformément entre 0 et 1. Pour
en faire un état, on place les états bout à bout sur ce segment, chacun sur une longueur égale à sa
probabilité, et l’on regarde où tombe $u$. Un état sort d’autant plus souvent que son morceau est
long. Sur une borne, on prend le morceau de droite.
"""

# %% hidden
u = Rational(47, 100)
figure(
    segment(
        year,
        u,
        Text(
            "A segment cut into three pieces, with a pointer on the middle one, flu.",
            "Un segment coupé en trois morceaux, avec un curseur sur celui du milieu, la grippe.",
        ),
    ),
    caption=Text(
        "With the year's prior, this number picks “{state}”.",
        "Avec l’a priori de l’année, ce nombre désigne « {state} ».",
    ).format(state=label(kata.pick_state(year, u))),
)

# %% [markdown] en
r"""
## The formula

**Forward sampling** makes a whole patient by going from causes to effects. Each variable is drawn
from the row of its table that its parents have selected. The chance that a given world comes out is
then the product of its table entries: its joint probability.

**Rejection sampling** answers a question $P(q \mid e)$. Draw $N$ samples, throw away those that
contradict the observations $e$, and count among the rest:

$$P(q \mid e) \approx \frac{N(q, e)}{N(e)}$$

Here $N(e)$ is the number of samples that agree with $e$. As $N$ grows, $N(q, e) / N$ tends to
$P(q, e)$ and $N(e) / N$ to $P(e)$, so the ratio tends to the exact answer.

## Worked example

In the code, `kata` holds the functions that you will write at the end of this lesson.

### Draw one patient {.turn}

Take one random number per variable, and read the table from top to bottom. The season and the net
come first, since they select the row from which the disease is drawn. The disease then selects the
rows of the three symptoms.
"""

# %% [markdown] fr
r"""
## La formule

L’**échantillonnage direct** fabrique un patient entier en allant des causes vers les effets. Chaque
variable est tirée dans la ligne de sa table que désignent ses parents. La probabilité de tirer un
monde donné est alors le produit de ses cases dans les tables : sa probabilité jointe.

L’**échantillonnage par rejet** répond à une question $P(q \mid e)$. On tire $N$ échantillons, on
jette ceux qui contredisent les observations $e$, et l’on compte parmi les autres :

$$P(q \mid e) \approx \frac{N(q, e)}{N(e)}$$

Ici, $N(e)$ est le nombre d’échantillons compatibles avec $e$. Quand $N$ grandit, $N(q, e) / N$ tend
vers $P(q, e)$ et $N(e) / N$ vers $P(e)$ : le quotient tend donc vers la réponse exacte.

## Exemple détaillé

Dans le code, `kata` contient les fonctions que vous écrirez à la fin de cette leçon.

### Tirer un patient {.turn}

Prenons un nombre au hasard par variable, et lisons le tableau de haut en bas. La saison et la
moustiquaire viennent d’abord, car elles désignent la ligne où l’on tire la maladie. La maladie
désigne ensuite les lignes des trois symptômes.
"""

# %% hidden
hundredths = zip(fever.states, (20, 71, 47, 55, 83, 12), strict=True)
numbers = {variable: Rational(n, 100) for variable, n in hundredths}
patient = kata.forward_sample(numbers, fever.parents, fever.tables)
rows = []
for variable, state in patient.items():
    row = fever.query(variable, {cause: patient[cause] for cause in fever.parents[variable]})
    end = sum(list(row.values())[: list(row).index(state) + 1])
    piece = Text("{state}<br><small>[{a}, {b})</small>", "{state}<br><small>[{a} ; {b}[</small>")
    landed = piece.format(state=label(state), a=dec(end - row[state], 2), b=dec(end, 2))
    rows.append([variable, dec(numbers[variable], 2), landed])
table(
    rows,
    header=["variable", "$u$", Text("falls on", "tombe sur")],
    caption=Text(
        "One sample. Under each state, its piece of the segment.",
        "Un échantillon. Sous chaque état, son morceau du segment.",
    ),
)

# %% [markdown] en
r"""
The same <<dec(u, 2)>> picked flu in the picture, and picks malaria here: in the rains and with no
net, malaria has a much longer piece.

### Draw a hundred, and reject {.turn}

This patient has chills and a positive test, like the one in the file, so we keep the sample. Most
samples are not so lucky.
"""

# %% [markdown] fr
r"""
Le même <<dec(u, 2)>> désignait la grippe sur le dessin, et désigne ici le paludisme : en saison des
pluies et sans moustiquaire, le morceau du paludisme est bien plus long.

### En tirer cent, et rejeter {.turn}

Ce patient a des frissons et un test positif, comme celui du dossier : on le garde. La plupart des
échantillons n’ont pas cette chance.
"""

# %% hidden
rng = Random(37)
hundred = [
    kata.forward_sample(kata.uniform_numbers(rng, fever.parents), fever.parents, fever.tables)
    for _ in range(100)
]
kept = [sample for sample in hundred if kata.sample_share([sample], SEEN)]
ill = [sample for sample in kept if sample["Disease"] == "malaria"]
crowd = Picture(
    Text(
        "A hundred marks: most are small grey dots, and nearly all the others stand for malaria.",
        "Cent marques : surtout de petits points gris, et presque toutes les autres pour le paludisme.",
    ),
    height=94,
)
for n, sample in enumerate(hundred):
    x, y = 9 + 18 * (n % 20), 9 + 18 * (n // 20)
    if sample in ill:
        crowd.circle(x, y, 7, fill=COLOURS[0])
    elif sample in kept:
        crowd.rect(x - 7, y - 7, 14, 14, fill=COLOURS[1])
    else:
        crowd.circle(x, y, 2, fill=COLOURS[-1])
crowd.legend(Text("kept, malaria", "gardé, paludisme"), fill=COLOURS[0], rx=6)
crowd.legend(Text("kept, no malaria", "gardé, pas de paludisme"), fill=COLOURS[1])
crowd.legend(Text("rejected", "rejeté"), fill=COLOURS[-1], rx=6)
figure(crowd, caption=Text("A hundred samples.", "Cent échantillons."))

# %% [markdown] en
r"""
Here <<len(kept)>> are kept. In the long run, the share kept is the evidence,
P(chills, positive) = <<evidence>>: about four draws in five are wasted.

### Count among those kept {.turn}

Of the <<len(kept)>> kept, <<len(ill)>> have malaria. The **seed** fixes the random numbers, so you
can run the same draw again:
"""

# %% [markdown] fr
r"""
Ici, on en garde <<len(kept)>>. À la longue, la proportion gardée est l’évidence,
P(frissons, positif) = <<evidence>> : environ quatre tirages sur cinq sont perdus.

### Compter parmi ceux que l’on garde {.turn}

Sur les <<len(kept)>> gardés, <<len(ill)>> ont le paludisme. La **graine** (*seed*) fixe les nombres
tirés, ce qui permet de refaire le même tirage :
"""

# %%
from bayeskata.inference import fatou

fever = fatou()
network = (
    fever.parents,
    fever.states,
    fever.tables,
)
seen = {
    "Chills": "yes",
    "Test": "positive",
}
count, seed = 100, 37
estimate = kata.rejection_sampling(
    "Disease", seen,
    count, seed, *network,
)
estimate

# %% hidden
assert estimate["malaria"] == Rational(len(ill), len(kept))
assert estimate["flu"] == 0

MILLION = 1_000_000
drawn = in_bulk(fever, MILLION, seed=10)
agrees = np.all([drawn[v] == fever.states[v].index(state) for v, state in SEEN.items()], axis=0)
has_malaria = drawn["Disease"] == fever.states["Disease"].index("malaria")
kept_by, ill_by = np.cumsum(agrees), np.cumsum(agrees & has_malaria)


def after(draws):
    return Rational(int(ill_by[draws - 1]), int(kept_by[draws - 1]))


def typical_error(draws):
    return sqrt(exact * (1 - exact) / (draws * evidence))


# %% [markdown] en
r"""
So a hundred draws can give <<dec(estimate["malaria"], 2)>>, where the truth is <<dec(exact)>>.
Another seed gives another estimate.

## How many samples?

Start again with another seed, and this time go on to a million.
"""

# %% [markdown] fr
r"""
Cent tirages peuvent donc donner <<dec(estimate["malaria"], 2)>>, quand la vérité est
<<dec(exact)>>. Une autre graine donne une autre estimation.

## Combien d’échantillons ?

Recommençons avec une autre graine, et allons cette fois jusqu’à un million.
"""

# %% hidden
plot = Plot(
    Text(
        "The estimate wavers, then settles on the exact value inside a narrowing funnel.",
        "L’estimation oscille, puis se fixe sur la valeur exacte dans un entonnoir qui se resserre.",
    ),
    Axis(Text("samples drawn", "échantillons tirés"), 100, MILLION, log=True),
    Axis(Text("estimate of P(malaria)", "estimation de P(paludisme)"), 0.8, 1),
)
low = sampled(lambda n: exact - 2 * typical_error(n), 100, MILLION, count=24, log=True)
high = [(n, 2 * exact - p) for n, p in reversed(low)]
plot.shade(low + high, Text("twice the typical error", "deux fois l’erreur type"), rank=5, under=False)
plot.rule(Text("exact: {p}", "exact : {p}").format(p=frac(exact)), y=exact)
plot.curve(sampled(lambda n: after(round(n)), 100, MILLION, count=80, log=True))
figure(
    plot,
    caption=Text(
        "About 19 runs in 20 are inside the grey band at any given point.",
        "En un point donné, environ 19 séries sur 20 sont dans la bande grise.",
    ),
)

# %% hidden
table(
    [
        [n, int(kept_by[n - 1]), dec(after(n)), dec(typical_error(n))]
        for n in (100, 10_000, MILLION)
    ],
    header=[
        Text("drawn", "tirés"),
        Text("kept", "gardés"),
        Text("estimate", "estimé"),
        Text("typical error", "erreur type"),
    ],
    caption=Text(
        "The typical error is that of a run which keeps the average share of its draws.",
        "L’erreur type est celle d’une série qui garde la proportion moyenne de ses tirages.",
    ),
)

# %% [markdown] en
r"""
A million draws give <<dec(after(MILLION))>>. With $K$ samples kept and a true probability $p$, the
typical error (the standard deviation) of the estimate is

$$\sqrt{\frac{p\,(1 - p)}{K}}$$

The square root is the bad news: one more correct digit takes a hundred times more samples. The good
news is what the formula leaves out. The number of variables is not in it, and neither is the
[treewidth](09_elimination.py), which measures how tangled the graph is.

## Likelihood weighting: waste nothing

Why draw the chills and the test, only to throw the patient away when they come out wrong? **Set**
the observed variables to what was observed, and draw only the others.

That is cheating, since a patient with flu would seldom have had both signs unaided. We make up for
it with a **weight**: the probability that the observed variables would have come out that way by
themselves.

$$w = \prod_{e_i \text{ observed}} P(e_i \mid \text{its parents})$$
"""

# %% [markdown] fr
r"""
Un million de tirages donnent <<dec(after(MILLION))>>. Avec $K$ échantillons gardés et une vraie
probabilité $p$, l’erreur type (l’écart type) de l’estimation vaut

$$\sqrt{\frac{p\,(1 - p)}{K}}$$

La mauvaise nouvelle, c’est la racine carrée : un chiffre exact de plus demande cent fois plus
d’échantillons. La bonne, c’est ce qui manque à la formule. Le nombre de variables n’y figure pas, la
[largeur d’arbre](09_elimination.py) non plus, qui mesure l’enchevêtrement du graphe.

## La pondération par la vraisemblance : ne rien jeter

Pourquoi tirer les frissons et le test, si c’est pour jeter le patient quand ils tombent mal ?
**Imposons** aux variables observées leur état observé, et ne tirons que les autres.

C’est tricher, car un patient grippé aurait rarement eu ces deux signes de lui-même. On compense par
un **poids** : la probabilité que les variables observées soient sorties ainsi toutes seules.

$$w = \prod_{e_i \text{ observée}} P(e_i \mid \text{ses parents})$$
"""

# %% hidden
weights = {
    disease: kata.sample_weight(SEEN | {"Disease": disease}, SEEN, fever.parents, fever.tables)
    for disease in year
}
four = ["flu", "malaria", "other", "flu"]
weighted = [({"Disease": disease}, weights[disease]) for disease in four]
small = kata.weighted_estimate("Disease", weighted, fever.states)["malaria"]
rows = []
for disease in four:
    chills, test = (fever.tables[v][disease,][state] for v, state in SEEN.items())
    product = Text("{a} × {b}").format(a=frac(chills), b=frac(test))
    rows.append([disease, product, weights[disease]])
table(
    [*rows, ["total", None, sum(w for _, w in weighted)]],
    header=[Text("drawn", "tiré"), Text("chills × test", "frissons × test"), Text("weight", "poids")],
    cell=frac,
    caption=Text(
        "Four samples, with chills and a positive test set.",
        "Quatre échantillons, où les frissons et le test positif sont imposés.",
    ),
)

# %% [markdown] en
r"""
The estimate is now a share of the total weight. Malaria is one sample in four, but its share is
$<<frac(weights["malaria"])>> \div <<frac(sum(w for _, w in weighted))>> = <<small>>$. With a hundred
samples:
"""

# %% [markdown] fr
r"""
L’estimation est maintenant une part du poids total. Le paludisme n’est qu’un échantillon sur quatre,
mais sa part vaut $<<frac(weights["malaria"])>> \div <<frac(sum(w for _, w in weighted))>> = <<small>>$.
Avec cent échantillons :
"""

# %%
kata.likelihood_weighting(
    "Disease", seen,
    count, seed, *network,
)["malaria"]

# %% hidden
RUNS = 20
methods = {
    Text("rejection", "rejet"): kata.rejection_sampling,
    Text("weighting", "pondération"): kata.likelihood_weighting,
}
plot = Plot(
    Text(
        "Estimates by weighting stay much closer to the exact value than those by rejection.",
        "Les estimations par pondération restent bien plus près de la valeur exacte que par rejet.",
    ),
    Axis(Text("seed", "graine"), 0, RUNS + 1),
    Axis(Text("estimate of P(malaria)", "estimation de P(paludisme)"), 0.75, 1),
)
plot.rule(y=exact)
for rank, (name, method) in enumerate(methods.items()):
    runs = [(n, method("Disease", SEEN, count, n, *network)["malaria"]) for n in range(1, RUNS + 1)]
    plot.points(runs, name, rank=rank)
figure(
    plot,
    caption=Text(
        "{runs} runs of {count} samples by each method. The dotted line is the exact value.",
        "{runs} séries de {count} échantillons par méthode. En pointillé, la valeur exacte.",
    ).format(runs=RUNS, count=count),
)

# %% [markdown] en
r"""
## The usual trap

"Set the observations, draw the rest, and count." Without the weights, this does not work. The
disease is drawn before its symptoms, so setting them changes nothing in it: however many samples
you take, you find the prior, <<year["malaria"]>>. Either reject, or weigh.

The other slip is to divide by all the draws. That estimates P(malaria, chills, positive) =
<<exact * evidence>>, a joint probability.

??? question "Check yourself: does an estimate of 0 prove that a disease is impossible?"

    No. Our hundred draws gave flu an estimate of <<estimate["flu"]>>, and its exact probability is
    <<fever.query("Disease", SEEN)["flu"]>>. It was only too rare for so few samples.

## When the method fails

**The observations are rare.** Rejection keeps a share $P(e)$ of its draws, and each new observation
shrinks that share. With 20 independent observations of probability 1/2, it keeps one draw in
<<2 ** 20>>. If they are impossible it keeps none, and a loop that waits for enough samples never
ends. So fix the number of draws, and raise `ValueError` if nothing is kept.

**The weight sits on a few samples.** Weighting still draws the causes from their prior. If the
observations point to a very rare disease, nearly all the samples have a tiny weight, and the
estimate hangs on whether that disease was drawn at all. Methods such as Gibbs sampling, which
change one variable at a time, often do better here.

## Summary

- Forward sampling draws each variable after its parents, from the row that they select.
- Rejection keeps the samples that agree with the observations, a share $P(e)$, and counts among
  them.
- Likelihood weighting sets the observations, and weighs each sample by their probability.
- Both tend to the exact answer. The error falls like $1 / \sqrt{N}$.

So far, the tables were given to us. The [next lesson](11_naive_bayes.py) gets them by counting real
records.
"""

# %% [markdown] fr
r"""
## Le piège classique

« On impose les observations, on tire le reste, et on compte. » Sans les poids, cela ne marche pas.
La maladie est tirée avant ses symptômes, et les imposer n’y change rien : quel que soit le nombre
d’échantillons, on retrouve l’a priori, <<year["malaria"]>>. Il faut soit rejeter, soit pondérer.

L’autre étourderie est de diviser par le nombre total de tirages. On estime alors
P(paludisme, frissons, positif) = <<exact * evidence>>, une probabilité jointe.

??? question "À vous : une estimation nulle prouve-t-elle qu’une maladie est impossible ?"

    Non. Nos cent tirages ont estimé la grippe à <<estimate["flu"]>>, alors que sa
    probabilité exacte est <<fever.query("Disease", SEEN)["flu"]>>. Elle était seulement
    trop rare pour si peu d’échantillons.

## Quand la méthode échoue

**Les observations sont rares.** Le rejet garde une proportion $P(e)$ de ses tirages, que chaque
nouvelle observation réduit. Avec 20 observations indépendantes de probabilité 1/2, il garde un
tirage sur <<2 ** 20>>. Si elles sont impossibles, il n’en garde aucun, et une boucle qui attend d’en
avoir assez ne s’arrête jamais. Fixez donc le nombre de tirages, et levez `ValueError` si rien n’est
gardé.

**Le poids tient à quelques échantillons.** La pondération tire encore les causes selon leur
a priori. Si les observations désignent une maladie très rare, presque tous les échantillons ont un
poids infime, et l’estimation dépend du hasard d’avoir tiré cette maladie ou non. D’autres méthodes,
comme l’échantillonnage de Gibbs qui modifie une variable à la fois, font souvent mieux dans ce cas.

## À retenir

- L’échantillonnage direct tire chaque variable après ses parents, dans la ligne qu’ils désignent.
- Le rejet garde les échantillons compatibles avec les observations, en proportion $P(e)$, et compte
  parmi eux.
- La pondération par la vraisemblance impose les observations, et donne pour poids à chaque
  échantillon leur probabilité.
- Les deux méthodes tendent vers la réponse exacte. L’erreur décroît comme $1 / \sqrt{N}$.

Jusqu’ici, les tables nous étaient données. La [leçon suivante](11_naive_bayes.py) les obtient en
comptant dans de vraies données.
"""
