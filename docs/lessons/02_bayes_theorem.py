# %% hidden
from sympy import Rational

from bayeskata.handout.lesson import (
    Text,
    figure,
    frac,
    label,
    labelled,
    live,
    number,
    pct,
    slider,
    solved,
    table,
    translate,
)
from bayeskata.views.pictures import Axis, bars, crowd, curves, percent, sampled

kata = solved("bayes_theorem")
patients = {"malaria": 200, "flu": 175, "other": 125}
seen = sum(patients.values())
translate(dakar=Text("Dakar, August", "Dakar, août"), paris=Text("Paris, January", "Paris, janvier"))

# %% [markdown] en
r"""
# Bayes' theorem

## Fatou has chills

It is August in Dakar, in the rains. Fatou, 28, comes to the Médina health centre with a fever.
Before examining her, Dr Ndoye already knows something: of <<seen>> patients with a fever in
August, <<patients["malaria"]>> had malaria, <<patients["flu"]>> had flu and <<patients["other"]>>
had something else. The medical textbooks add how often each disease brings chills.
"""

# %% [markdown] fr
r"""
# Le théorème de Bayes

## Fatou a des frissons

Nous sommes en août à Dakar, en pleine saison des pluies. Fatou, 28 ans, arrive fiévreuse au centre
de santé de la Médina. Avant même de l’examiner, le Dr Ndoye sait déjà quelque chose : sur <<seen>>
patients fiévreux en août, <<patients["malaria"]>> avaient le paludisme, <<patients["flu"]>> la
grippe et <<patients["other"]>> autre chose. Les manuels de médecine indiquent en outre à quelle
fréquence chaque maladie donne des frissons.
"""

# %%
from sympy import Rational

august = {
    "malaria": Rational(200, 500),
    "flu": Rational(175, 500),
    "other": Rational(125, 500),
}
chills = {
    "malaria": Rational(80, 100),
    "flu": Rational(30, 100),
    "other": Rational(10, 100),
}

# %% hidden
table(
    {
        Text("P(disease)", "P(maladie)"): august,
        Text("P(chills | disease)", "P(frissons | maladie)"): chills,
    },
    caption=Text(
        "What Dr Ndoye knows. The figures are for teaching, not medical guidance.",
        "Ce que sait le Dr Ndoye. Ces chiffres sont pédagogiques, sans valeur médicale.",
    ),
)

# %% [markdown] en
r"""
Fatou has chills. How probable is it now that she has malaria?

The table does not say. It goes from the disease to the symptom, and the doctor has to go the other
way, from the symptom to the disease. Bayes' theorem turns a conditional probability round.

## The idea: count those who look like her

Go back to the <<seen>> patients. Chills come to <<pct(chills["malaria"])>> of the
<<patients["malaria"]>> with malaria, that is <<patients["malaria"] * chills["malaria"]>> people.
Counting the same way for the other two diseases, we expect
<<seen * kata.evidence(august, chills)>> patients with chills in all.

Fatou is one of those. The patients without chills no longer matter, so the answer is the share of
malaria among the rest: <<patients["malaria"] * chills["malaria"]>> out of
<<seen * kata.evidence(august, chills)>>. The theorem is this count, written with probabilities.

## The formula

Call $h$ a hypothesis (malaria) and $e$ what was observed (chills). The
[product rule](01_joint_table.py) gives the probability of both in two ways, depending on which we
take first:
"""

# %% [markdown] fr
r"""
Fatou a des frissons. Quelle est maintenant la probabilité qu’elle ait le paludisme ?

Le tableau ne le dit pas. Il va de la maladie au symptôme, alors que le médecin doit faire le chemin
inverse, du symptôme à la maladie. Le théorème de Bayes sert à retourner une probabilité
conditionnelle.

## L’idée : compter ceux qui lui ressemblent

Revenons aux <<seen>> patients. Parmi les <<patients["malaria"]>> qui ont le paludisme,
<<pct(chills["malaria"])>> ont des frissons, soit <<patients["malaria"] * chills["malaria"]>>
personnes. En comptant de même pour les deux autres maladies, on s’attend en tout à
<<seen * kata.evidence(august, chills)>> patients avec des frissons.

Fatou en fait partie. Les patients sans frissons ne comptent plus : la réponse est la part du
paludisme parmi ceux qui restent, soit <<patients["malaria"] * chills["malaria"]>> sur
<<seen * kata.evidence(august, chills)>>. Le théorème n’est que ce décompte, écrit avec des
probabilités.

## La formule

Notons $h$ une hypothèse (le paludisme) et $e$ ce qui a été observé (des frissons). La
[règle du produit](01_joint_table.py) donne la probabilité d’avoir les deux, de deux façons selon
celui par lequel on commence :
"""

# %% [markdown]
r"""
$$
\begin{aligned}
P(h, e) &= P(h)\,P(e \mid h) \\
        &= P(e)\,P(h \mid e)
\end{aligned}
$$
"""

# %% [markdown] en
r"""
The two right-hand sides are equal. Divide them by $P(e)$, which must not be 0, and you have
**Bayes' theorem**:

$$P(h \mid e) = \frac{P(h)\,P(e \mid h)}{P(e)}$$

- $P(h)$ is the **prior**: belief in $h$ before the observation.
- $P(e \mid h)$ is the **likelihood**: how well $h$ predicts the observation.
- $P(e)$ is the **evidence**: how probable the observation was, all told.
- $P(h \mid e)$ is the **posterior**: belief in $h$ after the observation.

Nobody gives us $P(e)$, but we can compute it. If exactly one of the hypotheses is true, the
observation comes about with one of them and only one. This is the **law of total probability**:

$$P(e) = \sum_{h} P(h)\,P(e \mid h)$$

So the denominator is the sum of the numerators. That leaves three moves: multiply, add, divide.

## Worked example

In the code, `kata` holds the functions that you will write at the end of this lesson.

### Multiply each prior by its likelihood {.turn}

For malaria, $<<frac(august["malaria"])>> \times <<frac(chills["malaria"])>>$ is the share of all
patients who have both malaria and chills. Do the same for each disease.
"""

# %% [markdown] fr
r"""
Les deux membres de droite sont égaux. En les divisant par $P(e)$, qui doit être non nulle, on
obtient le **théorème de Bayes** :

$$P(h \mid e) = \frac{P(h)\,P(e \mid h)}{P(e)}$$

- $P(h)$ est l’**a priori** : la croyance en $h$ avant l’observation.
- $P(e \mid h)$ est la **vraisemblance** : à quel point $h$ prédit l’observation.
- $P(e)$ est l’**évidence** : la probabilité de l’observation, tout compte fait.
- $P(h \mid e)$ est l’**a posteriori** : la croyance en $h$ après l’observation.

Personne ne nous donne $P(e)$, mais on peut la calculer. Si une hypothèse et une seule est vraie,
l’observation se produit avec l’une d’elles et une seule. C’est la **formule des probabilités
totales** :

$$P(e) = \sum_{h} P(h)\,P(e \mid h)$$

Le dénominateur est donc la somme des numérateurs. Il reste trois gestes : multiplier, additionner,
diviser.

## Exemple détaillé

Dans le code, `kata` contient les fonctions que vous écrirez à la fin de cette leçon.

### Multiplier chaque a priori par sa vraisemblance {.turn}

Pour le paludisme, $<<frac(august["malaria"])>> \times <<frac(chills["malaria"])>>$ est la part de
tous les patients qui ont à la fois le paludisme et des frissons. On fait de même pour chaque
maladie.
"""

# %%
both = kata.joint(august, chills)
both

# %% [markdown] en
r"""
### Add the products {.turn}

The three products do not add up to 1, since they leave out everyone without chills. Their sum,
$<<terms(both.values())>>$, is the evidence: the probability of chills.
"""

# %% [markdown] fr
r"""
### Additionner les produits {.turn}

La somme des trois produits ne vaut pas 1, puisqu’ils laissent de côté les patients sans frissons.
Cette somme, $<<terms(both.values())>>$, est l’évidence : la
probabilité d’avoir des frissons.
"""

# %%
total = kata.evidence(august, chills)
total

# %% [markdown] en
r"""
### Divide each product by the sum {.turn}

For malaria, $<<frac(both["malaria"])>> \div <<frac(total)>>$. The three results add up to 1 again:
they are the posterior.
"""

# %% [markdown] fr
r"""
### Diviser chaque produit par la somme {.turn}

Pour le paludisme, $<<frac(both["malaria"])>> \div <<frac(total)>>$. La somme des trois résultats
vaut de nouveau 1 : c’est la loi a posteriori.
"""

# %%
after = kata.posterior(august, chills)
after

# %% [markdown] en
r"""
### Read the result {.turn}

Malaria rises from <<pct(august["malaria"])>> to <<pct(after["malaria"])>>. Flu falls, although it
can cause chills: a hypothesis gains only if its likelihood is above the evidence, here
<<total>>.
"""

# %% [markdown] fr
r"""
### Lire le résultat {.turn}

Le paludisme passe de <<pct(august["malaria"])>> à <<pct(after["malaria"])>>. La grippe recule, bien
qu’elle puisse donner des frissons : une hypothèse ne progresse que si sa vraisemblance dépasse
l’évidence, ici <<total>>.
"""

# %% hidden
stages = {"prior": august, "likelihood": chills, "posterior": after}
figure(
    bars(
        {label(name): labelled(values) for name, values in stages.items()},
        alt=Text(
            "Bars for each disease: only malaria's posterior is longer than its prior.",
            "Des barres par maladie : seul le paludisme a un a posteriori plus long que son a priori.",
        ),
    ),
    caption=Text(
        "The priors add up to 1, and so do the posteriors. The likelihoods need not.",
        "La somme des a priori vaut 1, celle des a posteriori aussi. "
        "Celle des vraisemblances, pas forcément.",
    ),
)

# %% [markdown] en
r"""
## The prior matters

Move the same patient, with the same chills, to Paris in January. The diseases behave as before, so
the likelihoods stay. Only the prior changes.
"""

# %% [markdown] fr
r"""
## L’a priori compte

Transportons la même patiente, avec les mêmes frissons, à Paris en janvier. Les maladies se
manifestent de la même façon : les vraisemblances restent. Seul l’a priori change.
"""

# %%
paris = {
    "malaria": Rational(1, 1000),
    "flu": Rational(700, 1000),
    "other": Rational(299, 1000),
}
in_paris = kata.posterior(paris, chills)

# %% hidden
table(
    {"dakar": after, "paris": in_paris},
    caption=Text("P(disease | chills), in two places.", "P(maladie | frissons), en deux lieux."),
)

# %% [markdown] en
r"""
In Paris the evidence is <<kata.evidence(paris, chills)>>. Chills still make malaria more probable
than it was, about <<dec(in_paris["malaria"] / paris["malaria"], 1)>> times more, but it started so
low that flu wins easily. A symptom has no meaning until you know where the patient comes from.

## A positive test

A disease affects 1% of a population: that is its **prevalence**. A test detects 99% of the ill, and
gives a false alarm for 5% of the healthy. Your test is positive. Before you read on, guess: how
probable is it that you are ill?

Here is the exact answer:
"""

# %% [markdown] fr
r"""
À Paris, l’évidence vaut <<kata.evidence(paris, chills)>>. Les frissons rendent toujours le
paludisme plus probable qu’avant, environ <<dec(in_paris["malaria"] / paris["malaria"], 1)>> fois
plus, mais il part de si bas que la grippe l’emporte largement. Un symptôme ne s’interprète pas sans
savoir d’où vient le patient.

## Un test positif

Une maladie touche 1 % d’une population : c’est sa **prévalence**. Un test détecte 99 % des malades
et donne une fausse alerte chez 5 % des personnes saines. Votre test est positif. Avant de lire la
suite, devinez : quelle est la probabilité que vous soyez malade ?

Voici la réponse exacte :
"""

# %%
rare = Rational(1, 100)
detects = Rational(99, 100)
alarm = Rational(5, 100)
kata.screening(rare, detects, alarm)

# %% hidden
people = 10_000
caught, alarmed = people * rare * detects, people * (1 - rare) * alarm


def screened(prevalence, detects, alarm):
    ill, healthy = people * prevalence, people * (1 - prevalence)
    caught, alarmed = ill * detects, healthy * alarm
    missed = Text("ill, negative", "malades, négatifs" if ill - caught > 1 else "malade, négatif")
    groups = {
        Text("ill, positive", "malades, positifs"): caught,
        Text("healthy, positive", "sains, positifs"): alarmed,
        missed: ill - caught,
        Text("healthy, negative", "sains, négatifs"): healthy - alarmed,
    }
    counts = {"caught": frac(caught), "all": frac(caught + alarmed)}
    alt = Text(
        "A dot per person: {caught} of the {all} positives are ill.",
        "Un point par personne : {caught} des {all} positifs sont malades.",
    )
    said = Text(
        "Of {all} positives, {caught} are ill: P(ill | positive) = **{p}**",
        "Sur {all} positifs, {caught} sont malades : P(malade | positif) = **{p}**",
    )
    chance = number(kata.screening(prevalence, detects, alarm))
    return [crowd(groups, alt=alt.format(**counts)), said.format(**counts, p=chance)]


def percents(*values):
    return [Rational(value, 100) for value in values]


live(
    screened,
    prevalence=slider(Text("Prevalence", "Prévalence"), percents(1, 2, 5, 10, 20, 50), rare, pct),
    detects=slider(Text("The ill detected", "Malades détectés"), percents(50, 80, 90, 99, 100), detects, pct),
    alarm=slider(Text("False alarms", "Fausses alertes"), percents(0, 1, 2, 5, 10), alarm, pct),
    predict=Text(
        "Which would make a positive test more convincing: detecting all the ill, or cutting the "
        "false alarms from 5% to 2%?",
        "Qu’est-ce qui rendrait un test positif plus convaincant : détecter tous les malades, ou "
        "ramener les fausses alertes de 5 % à 2 % ?",
    ),
    guesses=[Text("Detecting all", "Tout détecter"), Text("Fewer false alarms", "Moins de fausses alertes")],
    answer=Text(
        "Fewer false alarms, by far: they bring P(ill | positive) to {fewer}. Detecting all the ill "
        "adds just one true positive, and gives {all}.",
        "Moins de fausses alertes, et de loin : P(malade | positif) passe à {fewer}. Détecter tous "
        "les malades n’ajoute qu’un vrai positif, et donne {all}.",
    ).format(
        fewer=number(kata.screening(rare, detects, Rational(2, 100))),
        all=number(kata.screening(rare, 1, alarm)),
    ),
    still=figure(
        screened(rare, detects, alarm)[0],
        caption=Text(
            "{n} people take the test. The positives come first: the ill, then the healthy.",
            "{n} personnes passent le test. En haut, les positifs : les malades, puis les sains.",
        ).format(n=frac(people)),
    ),
)

# %% [markdown] en
r"""
Our test is good, but the healthy are so many that their <<alarmed>> false alarms swamp the
<<caught>> true positives. If you doubt it, simulate: draw people at random, test them, and keep the
positives.
"""

# %% [markdown] fr
r"""
Notre test est bon, mais les personnes saines sont si nombreuses que leurs <<alarmed>> fausses alertes
noient les <<caught>> vrais positifs. Si vous en doutez, simulez : tirez des personnes au hasard,
testez-les et gardez les positifs.
"""

# %%
from random import Random

draw = Random(2).random
positives = []
for _ in range(100_000):
    is_ill = draw() < 0.01
    rate = 0.99 if is_ill else 0.05
    if draw() < rate:
        positives.append(is_ill)

Rational(sum(positives), len(positives))

# %% [markdown] en
r"""
When does a positive test become convincing? Leave the prevalence as a symbol $p$, and the same
function returns a formula.
"""

# %% [markdown] fr
r"""
À partir de quand un test positif devient-il convaincant ? Laissons la prévalence sous forme d’un
symbole $p$ : la même fonction renvoie une formule.
"""

# %%
from sympy import Symbol, cancel

p = Symbol("p")
curve = kata.screening(p, detects, alarm)
cancel(curve)

# %% [markdown] en
r"""
Setting this formula equal to 1/2 gives the prevalence at which a positive is as likely true as false.
"""

# %% [markdown] fr
r"""
En égalant cette formule à 1/2, on trouve la prévalence pour laquelle un positif a autant de chances
d’être vrai que faux.
"""

# %%
even = kata.prevalence_needed(
    Rational(1, 2), detects, alarm
)
even

# %% hidden
plot = curves(
    {"": sampled(lambda x: curve.subs(p, x), 0, 0.3, count=40)},
    x=Axis(Text("prevalence", "prévalence"), show=percent),
    y=Axis(Text("P(ill | positive)", "P(malade | positif)"), 0, 1),
    alt=Text(
        "A curve that climbs steeply from 0, then flattens towards 1.",
        "Une courbe qui monte vite à partir de 0, puis s’aplatit vers 1.",
    ),
)
for x in (rare, even):
    y = curve.subs(p, x)
    plot.mark(x, y, "")
    left, top = plot.at(x, y)
    plot.text(left + 9, top + 4, frac(y), "start")
figure(
    plot,
    caption=Text(
        "Below a prevalence of {p}, most positive tests are false alarms.",
        "En dessous d’une prévalence de {p}, la plupart des tests positifs sont de fausses alertes.",
    ).format(p=percent(even)),
)

# %% [markdown] en
r"""
## The usual trap

"Malaria gives chills <<pct(chills["malaria"])>> of the time, so Fatou has malaria with probability
<<pct(chills["malaria"])>>." This takes $P(e \mid h)$ for $P(h \mid e)$. It is called the
**prosecutor's fallacy**, after the argument that a clue which is rare among the innocent makes
innocence equally rare.

The two numbers count among different people: <<chills["malaria"]>> among those with malaria,
<<after["malaria"]>> among those with chills. In Dakar they happen to be close. In Paris the first
has not moved, and the second is <<in_paris["malaria"]>>.

??? question "Check yourself: the test detects 99% of the ill. Is a positive 99% sure?"

    No. That figure is P(positive | ill). P(ill | positive) also depends on the prevalence and on
    the false alarms: above, it was <<kata.screening(rare, detects, alarm)>>.

## When the method fails

**A prior of 0 never recovers.** Zero times any likelihood is zero. A doctor who has ruled malaria
out will never diagnose it, even in a traveller just back from Dakar:
"""

# %% [markdown] fr
r"""
## Le piège classique

« Le paludisme donne des frissons dans <<pct(chills["malaria"])>> des cas, donc Fatou a
<<pct(chills["malaria"])>> de chances d’avoir le paludisme. » C’est prendre $P(e \mid h)$ pour
$P(h \mid e)$. On parle d’**erreur du procureur**, d’après ce raisonnement : l’indice est rare chez
les innocents, donc l’innocence serait tout aussi rare.

Les deux nombres ne se comptent pas parmi les mêmes personnes : <<chills["malaria"]>> parmi celles
qui ont le paludisme, <<after["malaria"]>> parmi celles qui ont des frissons. À Dakar, ils se
trouvent être proches. À Paris, le premier n’a pas bougé et le second vaut <<in_paris["malaria"]>>.

??? question "À vous : le test détecte 99 % des malades. Un positif est-il sûr à 99 % ?"

    Non. Ce chiffre est P(positif | malade). P(malade | positif) dépend aussi de la prévalence et
    des fausses alertes : plus haut, elle valait <<kata.screening(rare, detects, alarm)>>.

## Quand la méthode échoue

**Un a priori nul ne remonte jamais.** Zéro fois n’importe quelle vraisemblance fait zéro. Un
médecin qui a exclu le paludisme ne le diagnostiquera jamais, même chez un voyageur qui rentre de
Dakar :
"""

# %%
ruled_out = {
    "malaria": Rational(0),
    "flu": Rational(7, 10),
    "other": Rational(3, 10),
}
kata.posterior(ruled_out, chills)

# %% [markdown] en
r"""
Keep 0 for what is impossible, and give a small prior to what is merely unlikely.

**The true cause is not on the list.** The posterior shares all of the belief among the hypotheses
that you listed, however badly they fit. That is why ours include "other". If none of them can
produce the observation, then $P(e) = 0$ and there is no posterior at all: your function will raise
`ValueError`.

## Summary

- Bayes' theorem turns $P(e \mid h)$, which we know, into $P(h \mid e)$, which we want.
- Multiply each prior by its likelihood, add the products, and divide each by the sum.
- The same observation gives another conclusion under another prior. For a rare disease, most
  positive tests can be false alarms.
- A prior of 0 stays at 0.

The [next lesson](03_odds_form.py) compares two hypotheses without computing $P(e)$ at all.
"""

# %% [markdown] fr
r"""
Réservez 0 à ce qui est impossible, et donnez un petit a priori à ce qui n’est qu’improbable.

**La vraie cause n’est pas dans la liste.** L’a posteriori répartit toute la croyance entre les
hypothèses que vous avez listées, même si elles conviennent mal. C’est pourquoi les nôtres
comprennent « autre ». Si aucune ne peut produire l’observation, alors $P(e) = 0$ et il n’y a pas
d’a posteriori du tout : votre fonction lèvera `ValueError`.

## À retenir

- Le théorème de Bayes transforme $P(e \mid h)$, que l’on connaît, en $P(h \mid e)$, que l’on
  cherche.
- On multiplie chaque a priori par sa vraisemblance, on additionne les produits, puis on divise
  chacun par la somme.
- La même observation mène à une autre conclusion sous un autre a priori. Pour une maladie rare, la
  plupart des tests positifs peuvent être de fausses alertes.
- Un a priori nul reste nul.

La [leçon suivante](03_odds_form.py) compare deux hypothèses sans même calculer $P(e)$.
"""
