# %% hidden
from bayeskata.handout.lesson import Text, figure, frac, labelled, solved, table, translate
from bayeskata.views.pictures import Axis, bars, curves, sampled

kata = solved("odds_form")
translate(typhoid=Text("typhoid", "typhoïde"))

# %% [markdown] en
r"""
# Odds and likelihood ratios

## Malaria or flu?

Dr Ndoye has a waiting room full of patients and no time for long divisions. About Fatou, the doctor
mostly hesitates between two diseases, and wants to know one thing: how far do her chills tip the
balance? The figures are still those of August.
"""

# %% [markdown] fr
r"""
# Cotes et rapports de vraisemblance

## Paludisme ou grippe ?

La salle d’attente est pleine, et le Dr Ndoye n’a pas le temps de poser des divisions. Pour Fatou,
l’hésitation porte surtout sur deux maladies, et une seule chose importe : de combien ses frissons
font-ils pencher la balance ? Les chiffres sont toujours ceux du mois d’août.
"""

# %%
from sympy import Rational

august = {
    "malaria": Rational(40, 100),
    "flu": Rational(35, 100),
    "other": Rational(25, 100),
}
chills = {
    "malaria": Rational(8, 10),
    "flu": Rational(3, 10),
    "other": Rational(1, 10),
}

# %% [markdown] en
r"""
## The idea: compare, do not share out

A probability compares the cases *for* with *all* the cases. **Odds** compare the cases *for* with
the cases *against*. Of 5 patients, 2 have malaria and 3 do not: its probability is
<<frac(august["malaria"])>>, and its odds are "2 to 3", the number
<<frac(kata.to_odds(august["malaria"]))>>. For a probability $p$ and odds $o$,

$$o = \frac{p}{1 - p} \qquad p = \frac{o}{1 + o}$$
"""

# %% [markdown] fr
r"""
## L’idée : comparer, sans répartir

Une probabilité compare les cas *pour* à *tous* les cas. Une **cote** compare les cas *pour* aux cas
*contre*. Sur 5 patients, 2 ont le paludisme et 3 ne l’ont pas : sa probabilité est
<<frac(august["malaria"])>>, et sa cote est de « 2 contre 3 », c’est-à-dire le nombre
<<frac(kata.to_odds(august["malaria"]))>>. Pour une probabilité $p$ et une cote $c$,

$$c = \frac{p}{1 - p} \qquad p = \frac{c}{1 + c}$$
"""

# %% hidden
landmarks = {Rational(n, 100): kata.to_odds(Rational(n, 100)) for n in (10, 50, 75, 99)}
spoken = Text("{a} to {b}", "{a} contre {b}")
table(
    [[p, o, spoken.format(a=o.p, b=o.q)] for p, o in landmarks.items()],
    header=["probability", Text("odds", "cote"), Text("read as", "se lit")],
    cell=frac,
    caption=Text(
        "Probabilities stop at 1; odds have no ceiling.",
        "Une probabilité s’arrête à 1 ; une cote n’a pas de plafond.",
    ),
)

# %% [markdown] en
r"""
Our odds are always *in favour*. A bookmaker's "9 to 1" is against, so it is our 1/9.

We can also set a hypothesis $h$ against a single rival $r$, and leave the others aside. The odds of
$h$ against $r$ are $P(h) / P(r)$.

## The formula

Write [Bayes' theorem](02_bayes_theorem.py) for $h$, then for $r$, and divide one by the other. Both
have the same denominator $P(e)$, so it cancels:

$$\frac{P(h \mid e)}{P(r \mid e)} = \frac{P(h)}{P(r)} \times \frac{P(e \mid h)}{P(e \mid r)}$$

The last fraction is the **likelihood ratio**. In words:

$$
\begin{aligned}
&\text{posterior odds} \\
&\quad = \; \text{prior odds} \\
&\quad \times \; \text{likelihood ratio}
\end{aligned}
$$

What you believed and what you saw are now two separate numbers, and one multiplication joins them.

## Worked example

### Take the prior odds {.turn}

Before any symptom, malaria is only just ahead of flu.
"""

# %% [markdown] fr
r"""
Nos cotes sont toujours *pour*. Le « 9 contre 1 » d’un parieur est une cote contre : c’est notre 1/9.

On peut aussi opposer une hypothèse $h$ à une seule rivale $r$, en laissant les autres de côté. La
cote de $h$ contre $r$ est $P(h) / P(r)$.

## La formule

Écrivons le [théorème de Bayes](02_bayes_theorem.py) pour $h$, puis pour $r$, et divisons l’un par
l’autre. Le dénominateur $P(e)$ est le même, il se simplifie :

$$\frac{P(h \mid e)}{P(r \mid e)} = \frac{P(h)}{P(r)} \times \frac{P(e \mid h)}{P(e \mid r)}$$

La dernière fraction est le **rapport de vraisemblance**. En toutes lettres :

$$
\begin{aligned}
&\text{cote a posteriori} \\
&\quad = \; \text{cote a priori} \\
&\quad \times \; \text{rapport de vraisemblance}
\end{aligned}
$$

Ce que l’on croyait et ce que l’on a vu sont désormais deux nombres distincts, qu’une seule
multiplication réunit.

## Exemple détaillé

### Prendre la cote a priori {.turn}

Avant tout symptôme, le paludisme devance à peine la grippe.
"""

# %%
h, rival = "malaria", "flu"
before = august[h] / august[rival]
before

# %% [markdown] en
r"""
### Weigh the observation {.turn}

Chills come to <<pct(chills["malaria"])>> of patients with malaria and to <<pct(chills["flu"])>> of
those with flu. Only the ratio of the two matters.
"""

# %% [markdown] fr
r"""
### Peser l’observation {.turn}

Les frissons touchent <<pct(chills["malaria"])>> des patients atteints de paludisme et
<<pct(chills["flu"])>> de ceux qui ont la grippe. Seul compte le rapport des deux.
"""

# %%
ratio = kata.likelihood_ratio(
    chills, h, rival
)
ratio

# %% [markdown] en
r"""
### Multiply {.turn}

The posterior odds are $<<frac(before)>> \times <<frac(ratio)>>$: about three patients with malaria
for each one with flu. We needed neither $P(e)$ nor the third disease.
"""

# %% [markdown] fr
r"""
### Multiplier {.turn}

La cote a posteriori vaut $<<frac(before)>> \times <<frac(ratio)>>$ : environ trois cas de paludisme
pour un cas de grippe. Nous n’avons eu besoin ni de $P(e)$ ni de la troisième maladie.
"""

# %%
after = kata.posterior_odds(
    august, chills, h, rival
)
after

# %% hidden
everyone = {d: 1000 * august[d] for d in (h, rival)}
shivering = {d: everyone[d] * chills[d] for d in everyone}
figure(
    bars(
        {
            Text("all patients", "tous les patients"): labelled(everyone),
            Text("those with chills", "ceux qui frissonnent"): labelled(shivering),
        },
        alt=Text(
            "Malaria and flu start almost level. With chills, malaria keeps most of its bar, and "
            "flu less than a third.",
            "Paludisme et grippe partent presque à égalité. Avec frissons, le paludisme garde "
            "l’essentiel de sa barre, la grippe moins du tiers.",
        ),
    ),
    caption=Text(
        "Out of 1,000 patients. Chills thin out both groups, but not equally: {a} becomes {b}.",
        "Sur 1 000 patients. Les frissons réduisent les deux groupes, mais inégalement : {a} "
        "devient {b}.",
    ).format(a=frac(before), b=frac(after)),
)

# %% [markdown] en
r"""
## From odds to a probability

To get the probability of malaria, its rival must be *everything else*: "not malaria", written
$\lnot h$.

### Gather the rivals {.turn}

Out of 500 patients, <<500 * (1 - august["malaria"])>> do not have malaria. Among them, chills come
to <<pct(chills["flu"])>> of the <<500 * august["flu"]>> with flu and to <<pct(chills["other"])>> of
the <<500 * august["other"]>> others. So $P(e \mid \lnot h)$ is a weighted average:
"""

# %% [markdown] fr
r"""
## De la cote à la probabilité

Pour obtenir la probabilité du paludisme, il faut lui opposer *tout le reste* : « pas de paludisme »,
noté $\lnot h$.

### Réunir les rivales {.turn}

Sur 500 patients, <<500 * (1 - august["malaria"])>> n’ont pas le paludisme. Parmi eux, les
frissons touchent <<pct(chills["flu"])>> des <<500 * august["flu"]>> grippés et
<<pct(chills["other"])>> des <<500 * august["other"]>> autres. $P(e \mid \lnot h)$ est donc une
moyenne pondérée :
"""

# %% hidden
otherwise = chills["malaria"] / kata.ratio_against_rest(august, chills, "malaria")
flu, other = 500 * august["flu"], 500 * august["other"]

# %% [markdown]
r"""
$$
\frac{<<flu>> \times <<dec(chills["flu"], 1)>> + <<other>> \times <<dec(chills["other"], 1)>>}{<<flu + other>>}
= <<frac(otherwise)>>
$$
"""

# %% [markdown] en
r"""
### Take the ratio {.turn}

It is $<<frac(chills["malaria"])>> \div <<frac(otherwise)>>$. That is more than against flu alone,
since the other diseases seldom bring chills.
"""

# %% [markdown] fr
r"""
### Former le rapport {.turn}

Il vaut $<<frac(chills["malaria"])>> \div <<frac(otherwise)>>$. C’est plus que contre la grippe
seule, car les autres maladies donnent rarement des frissons.
"""

# %%
weight = kata.ratio_against_rest(
    august, chills, h
)
weight

# %% [markdown] en
r"""
### Multiply the odds {.turn}

The prior odds are those of malaria against all the rest, <<frac(kata.to_odds(august["malaria"]))>>.
"""

# %% [markdown] fr
r"""
### Multiplier la cote {.turn}

La cote a priori est celle du paludisme contre tout le reste,
<<frac(kata.to_odds(august["malaria"]))>>.
"""

# %%
odds = kata.to_odds(august[h]) * weight
odds

# %% [markdown] en
r"""
### Convert back {.turn}

<<odds.p>> cases for and <<odds.q>> against make <<odds.p + odds.q>> in all. We find the same answer
as with Bayes' theorem.
"""

# %% [markdown] fr
r"""
### Reconvertir {.turn}

<<odds.p>> cas pour et <<odds.q>> contre font <<odds.p + odds.q>> cas en tout. On retrouve le
résultat du théorème de Bayes.
"""

# %%
kata.to_probability(odds)

# %% hidden
no_chills = {d: 1 - p for d, p in chills.items()}
absent = kata.ratio_against_rest(august, no_chills, "malaria")

# %% [markdown] en
r"""
## What a ratio means

- **Above 1**, the observation speaks for $h$. Chills: <<weight>>.
- **At 1**, it says nothing, however striking it is. All these patients have a fever, so fever
  cannot tell their diseases apart.
- **Below 1**, it speaks against $h$. No chills: <<absent>>.

A ratio always multiplies the odds by the same amount. What that does to the *probability* depends
on where you start.
"""

# %% [markdown] fr
r"""
## Ce que dit un rapport

- **Au-dessus de 1**, l’observation plaide pour $h$. Des frissons : <<weight>>.
- **À 1**, elle ne dit rien, si frappante soit-elle. Tous ces patients ont de la fièvre : la fièvre
  ne peut donc pas départager leurs maladies.
- **Au-dessous de 1**, elle plaide contre $h$. Pas de frissons : <<absent>>.

Un rapport multiplie toujours la cote par le même nombre. Son effet sur la *probabilité*, lui, dépend
du point de départ.
"""

# %% hidden
named = Text("ratio {r}", "rapport {r}")
plot = curves(
    {
        named.format(r=frac(r)): [
            *sampled(lambda p, r=float(r): kata.update_by_ratio(p, r), 0, 0.99, count=40),
            (1, 1),
        ]
        for r in (weight, Rational(1), absent)
    },
    x=Axis(Text("prior probability", "probabilité a priori")),
    y=Axis(Text("posterior probability", "probabilité a posteriori")),
    height=220,
    alt=Text(
        "Three curves from (0, 0) to (1, 1): above the diagonal for a ratio above 1, on it for a "
        "ratio of 1, below it for a ratio below 1.",
        "Trois courbes de (0, 0) à (1, 1) : au-dessus de la diagonale pour un rapport supérieur à "
        "1, sur elle pour un rapport de 1, au-dessous pour un rapport inférieur à 1.",
    ),
)
x, y = plot.at(august[h], kata.update_by_ratio(august[h], weight))
plot.circle(x, y, 3.5)
plot.text(x - 6, y - 8, "Fatou", "end")
figure(
    plot,
    caption=Text(
        "An observation moves the probability most when you were hesitating.",
        "C’est quand on hésite qu’une observation déplace le plus la probabilité.",
    ),
)

# %% [markdown] en
r"""
??? question "Check yourself: a disease affects 1%; a test detects 99%, with 5% of false alarms. Can you redo it in your head?"

    The prior odds are 1 to 99. The ratio is 99/5. The posterior odds are 1 to 5, so the
    probability is <<kata.update_by_ratio(Rational(1, 100), Rational(99, 5))>>.
"""

# %% [markdown] fr
r"""
??? question "À vous : une maladie touche 1 % des gens ; un test en détecte 99 %, avec 5 % de fausses alertes. Savez-vous refaire le calcul de tête ?"

    La cote a priori est de 1 contre 99. Le rapport vaut 99/5. La cote a posteriori est de 1 contre
    5, d’où une probabilité de <<kata.update_by_ratio(Rational(1, 100), Rational(99, 5))>>.
"""

# %% [markdown] en
r"""
## A chain of duels, by hand

In another district, a doctor gives you only odds: flu against dengue is 2, malaria against typhoid
is 6, and malaria against flu is 3/2. What are the four probabilities?

Give one disease any weight, say 1 for dengue. A duel in which just one side has a weight gives the
other its own. Go through the duels, and go through them again as long as you learn something:

| pass | duel | what it gives |
|---|---|---|
| 1 | flu, dengue | flu = 1 × 2 = 2 |
| 1 | malaria, typhoid | nothing yet |
| 1 | malaria, flu | malaria = 2 × 3/2 = 3 |
| 2 | malaria, typhoid | typhoid = 3 ÷ 6 = 1/2 |

This is a [graph search](98_python.py#graph-search): the weights spread along the duels. A disease
that they never reach cannot be compared with the others.

It remains to divide each weight by their sum. From this kata on, `normalise` does that for you: it
takes a dictionary of weights, returns a new one that adds up to 1, and raises `ValueError` if the
sum is 0.
"""

# %% [markdown] fr
r"""
## Une chaîne de duels, à la main

Dans un autre district, un médecin ne vous donne que des cotes : 2 pour la grippe contre la dengue, 6
pour le paludisme contre la typhoïde, et 3/2 pour le paludisme contre la grippe. Quelles sont les
quatre probabilités ?

Donnez un poids quelconque à une maladie, disons 1 à la dengue. Un duel dont un seul côté a un poids
donne le sien à l’autre. Parcourez les duels, et recommencez tant que vous apprenez quelque chose :

| passage | duel | ce qu’il donne |
|---|---|---|
| 1 | grippe, dengue | grippe = 1 × 2 = 2 |
| 1 | paludisme, typhoïde | rien encore |
| 1 | paludisme, grippe | paludisme = 2 × 3/2 = 3 |
| 2 | paludisme, typhoïde | typhoïde = 3 ÷ 6 = 1/2 |

C’est un [parcours de graphe](98_python.py#graph-search) : les poids se propagent le long des duels.
Une maladie qu’ils n’atteignent jamais ne peut pas être comparée aux autres.

Il reste à diviser chaque poids par leur somme. À partir de ce kata, `normalise` le fait pour vous :
elle prend un dictionnaire de poids, en renvoie un nouveau dont la somme vaut 1, et lève `ValueError`
si la somme est nulle.
"""

# %%
from bayeskata.given import normalise

normalise({
    "dengue": 1,
    "flu": 2,
    "malaria": 3,
    "typhoid": Rational(1, 2),
})

# %% [markdown] en
r"""
## The usual trap

**A ratio multiplies odds, never a probability.** Applied to the probability of malaria, ours would
give $<<frac(august["malaria"])>> \times <<frac(weight)>> \approx <<dec(august["malaria"] * weight, 2)>>$,
which is above 1. The slip is hard to notice with a rare disease, since small odds and small
probabilities are nearly equal.

## When the method fails

**A duel says nothing of the others.** Converting the odds against flu, <<frac(after)>>, gives
<<kata.to_probability(after)>>. That is the probability of malaria *if it is malaria or flu*, not
<<kata.to_probability(odds)>>. For true probabilities, every hypothesis must be in some duel:
"""

# %% [markdown] fr
r"""
## Le piège classique

**Un rapport multiplie une cote, jamais une probabilité.** Appliqué à la probabilité du paludisme, le
nôtre donnerait
$<<frac(august["malaria"])>> \times <<frac(weight)>> \approx <<dec(august["malaria"] * weight, 2)>>$,
qui dépasse 1. L’erreur passe facilement inaperçue pour une maladie rare, car une petite cote et une
petite probabilité sont presque égales.

## Quand la méthode échoue

**Un duel ne dit rien des autres.** Convertir la cote contre la grippe, <<frac(after)>>, donne
<<kata.to_probability(after)>>. C’est la probabilité du paludisme *si c’est le paludisme ou la
grippe*, et non <<kata.to_probability(odds)>>. Pour avoir les vraies probabilités, il faut relier
toutes les hypothèses par des duels :
"""

# %%
duels = {
    (d, "flu"): kata.posterior_odds(
        august, chills, d, "flu"
    )
    for d in ("malaria", "other")
}
kata.distribution_from_odds(duels)

# %% [markdown] en
r"""
**A ratio against "all the rest" does not travel.** It depends on what the rest is made of, so it
changes with the place, and after each observation. A ratio between two single diseases does not,
provided that the observations are [conditionally independent](04_sequential_update.py).

**Certainty has no odds.** If the rival is impossible, the odds divide by 0. Your functions will
raise `ValueError`.

## Summary

- Odds are for over against: $o = p / (1 - p)$, and $p = o / (1 + o)$.
- Posterior odds = prior odds × likelihood ratio, all three against the same rival.
- A ratio above 1 speaks for the hypothesis, and below 1 against it. At 1 it says nothing.
- Odds convert to the hypothesis's probability only if the rival is everything else.

The [next lesson](04_sequential_update.py) takes several observations, one after another.
"""

# %% [markdown] fr
r"""
**Un rapport contre « tout le reste » ne se transporte pas.** Il dépend de la composition de ce
reste : il change donc avec le lieu, et après chaque observation. Un rapport entre deux maladies
précises, lui, ne change pas, pourvu que les observations soient
[conditionnellement indépendantes](04_sequential_update.py).

**La certitude n’a pas de cote.** Si la rivale est impossible, la cote divise par 0. Vos fonctions
lèveront `ValueError`.

## À retenir

- Une cote, c’est pour sur contre : $c = p / (1 - p)$, et $p = c / (1 + c)$.
- Cote a posteriori = cote a priori × rapport de vraisemblance, tous trois contre la même rivale.
- Un rapport supérieur à 1 plaide pour l’hypothèse ; inférieur à 1, contre elle. À 1, il ne dit rien.
- Une cote ne redonne la probabilité de l’hypothèse que si la rivale est tout le reste.

La [leçon suivante](04_sequential_update.py) enchaîne plusieurs observations.
"""
