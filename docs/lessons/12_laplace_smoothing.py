# %% [markdown] en
r"""
# Laplace smoothing

## A certainty from five days

The day is overcast, cool, very humid and windy. Two of these four signs weighed clearly against tennis
in [the lesson on naive Bayes](11_naive_bayes.py). What does our classifier say?
"""

# %% [markdown] fr
r"""
# Le lissage de Laplace

## Une certitude tirée de cinq jours

Aujourd’hui : des nuages, une température fraîche, une humidité élevée et du vent. Dans
[la leçon sur le classifieur naïf](11_naive_bayes.py), deux de ces quatre signes pesaient nettement contre le
tennis. Que répond notre classifieur ?
"""

# %% hidden
from sympy import Rational, Symbol, factor, prod

from bayeskata.draw import weather
from bayeskata.given import normalise
from bayeskata.handout.lesson import (
    Text,
    dec,
    figure,
    frac,
    label,
    labelled,
    live,
    number,
    show,
    slider,
    solved,
    table,
    translate,
    turn,
)
from bayeskata.inference import NaiveBayes
from bayeskata.views.pictures import Axis, bars, curves, sampled

kata = solved("laplace_smoothing")
translate(rainy=Text("rainy", "pluie"), score=Text("score", "score"))
days = weather.days(*weather.FEATURES, "play")
classes = {c: Text("play = {c}", "jouer = {c}").format(c=label(c)) for c in ("yes", "no")}

# %%
today = {
    "outlook": "overcast",
    "temperature": "cool",
    "humidity": "high",
    "windy": "yes",
}

# %% hidden
raw, smooth = (NaiveBayes.learn(weather.by_column(days), "play", a).classify(today) for a in (0, 1))


def verdict(result):
    columns = {"score": result.scores, "posterior": result.posterior}
    return table({name: {classes[c]: p[c] for c in classes} for name, p in columns.items()})


verdict(raw)

# %% [markdown] en
r"""
It claims to be *certain* that there will be tennis, and no wind could change its mind. The reason:
none of the <<raw.model.classes["no"]>> days without tennis was overcast. So P(overcast | no) was
counted as 0, and one zero wipes out a whole product.

But five days prove very little. **Never seen is not impossible.**

## The idea: imaginary days

Before counting, pretend that each class has already had one day of *every* value: one sunny, one
overcast, one rainy. No count is zero any more. With few real rows the imaginary ones keep us
cautious; with many, they hardly matter.
"""

# %% [markdown] fr
r"""
Il se dit *certain* que l’on jouera, et aucun vent ne le ferait changer d’avis. La raison : aucun
des <<raw.model.classes["no"]>> jours sans tennis n’était nuageux. Le comptage donne donc
P(nuages | non) = 0, et un seul zéro anéantit tout un produit.

Or cinq jours ne prouvent pas grand-chose. **Jamais vu ne veut pas dire impossible.**

## L’idée : des jours fictifs

Avant de compter, faisons comme si chaque classe avait déjà connu un jour de *chaque* valeur : un de
soleil, un de nuages, un de pluie. Plus aucun effectif n’est nul. Quand les vraies lignes sont
rares, les lignes fictives nous rendent prudents ; quand elles abondent, elles ne pèsent presque rien.
"""

# %% hidden
skies = weather.column("outlook", play="no")
counts = {sky: skies.count(sky) for sky in ("sunny", "overcast", "rainy")}
alt = Text(
    "Counts of sunny, overcast and rainy days without tennis: 3, 0, 2 before, and 4, 1, 3 after.",
    "Effectifs de soleil, nuages et pluie les jours sans tennis : 3, 0, 2 avant, et 4, 1, 3 après.",
)
figure(
    bars(
        {
            Text("real days", "vrais jours"): labelled(counts),
            Text("with imaginary days", "avec les jours fictifs"): labelled(
                {sky: count + 1 for sky, count in counts.items()}
            ),
        },
        alt=alt,
    ),
    caption=Text(
        "The days without tennis. Every bar grows, not just the empty one.",
        "Les jours sans tennis. Toutes les barres grandissent, pas seulement celle qui était vide.",
    ),
)

# %% [markdown] en
r"""
## The formula

Give each value $\alpha$ imaginary rows; Laplace's own choice is $\alpha = 1$. If the class $c$ has
$n$ rows and the feature has $V$ possible values, the class gains $\alpha V$ rows in all:

$$
P(x \mid c) = \frac{\text{count}(x, c) + \alpha}{n + \alpha V}
$$

The numerators add up to the denominator, so the $V$ probabilities still add up to 1. We smooth
**the likelihoods only**. A class that we know of has at least one row, so no prior is 0.

## Worked example

Take today again, with $\alpha = 1$.
"""

# %% [markdown] fr
r"""
## La formule

Donnons à chaque valeur $\alpha$ lignes fictives ; Laplace, lui, prenait $\alpha = 1$. Si la classe
$c$ a $n$ lignes et que l’attribut a $V$ valeurs possibles, la classe gagne $\alpha V$ lignes en
tout :

$$
P(x \mid c) = \frac{\text{effectif}(x, c) + \alpha}{n + \alpha V}
$$

La somme des numérateurs est égale au dénominateur : les $V$ probabilités ont donc toujours pour
somme 1. On ne lisse **que les vraisemblances**. Une classe connue a au moins une ligne, donc aucun
a priori n’est nul.

## Exemple détaillé

Reprenons la journée d’aujourd’hui, avec $\alpha = 1$.
"""

# %% hidden
title = Text("Factor “{f}: {v}”", "Facteur « {f} : {v} »")
for feature, terms in smooth.terms.items():
    show(
        turn(title.format(f=label(feature), v=label(today[feature]))),
        Text(
            "This feature has {v} values. Add 1 to the count, and {v} to the size of the class.",
            "Cet attribut a {v} valeurs. Ajoutez 1 à l’effectif, et {v} à la taille de la classe.",
        ).format(v=terms["no"].values),
        table(
            {
                Text("counted", "compté"): {
                    classes[c]: f"{terms[c].count}/{terms[c].rows}" for c in classes
                },
                Text("smoothed", "lissé"): {
                    classes[c]: rf"$\dfrac{{{t.count} + 1}}{{{t.rows} + {t.values}}} "
                    rf"= \dfrac{{{t.count + 1}}}{{{t.rows + t.values}}}$"
                    for c, t in terms.items()
                },
            }
        ),
    )


def product(c):
    terms = [terms[c] for terms in smooth.terms.values()]
    factors = [rf"\frac{{{t.count + 1}}}{{{t.rows + t.values}}}" for t in terms]
    return r" \cdot ".join([frac(smooth.priors[c]).tex.en, *factors])


show(
    turn(Text("Multiply and normalise", "Multiplier et normaliser")),
    Text(
        "Each score is the prior, not smoothed, times the four smoothed factors.",
        "Chaque score est le produit de l’a priori, non lissé, et des quatre facteurs lissés.",
    ),
    *(Text(*[f"$${product(c)} = {frac(smooth.scores[c]).tex.en}$$"] * 2) for c in classes),
    verdict(smooth),
)

# %% [markdown] en
r"""
### The result

Tennis is still the better bet, but the doubt is back, and the other three signs have had their say.
In the code, `days` is the list of the 14 days, with a dictionary for each.
"""

# %% [markdown] fr
r"""
### Le résultat

Le tennis reste le meilleur pari, mais le doute est revenu, et les trois autres signes ont eu leur
mot à dire. Dans le code, `days` est la liste des 14 jours, avec un dictionnaire pour chacun.
"""

# %%
one = Rational(1)
kata.smoothed_posterior(
    days, "play", today, one
)["yes"]

# %% [markdown] en
r"""
The library scikit-learn calls this classifier `CategoricalNB(alpha=1)`, and gives the same number
in floats. With pandas, a whole smoothed table comes out of a DataFrame:
"""

# %% [markdown] fr
r"""
La bibliothèque scikit-learn appelle ce classifieur `CategoricalNB(alpha=1)`, et donne le même
nombre en flottants. Avec pandas, toute une table lissée s’obtient à partir d’un DataFrame :
"""

# %%
import pandas as pd

frame = kata.smoothed_frame(
    pd.DataFrame(days),
    "play", "outlook", one,
)

# %% hidden
table(frame, cell=frac, caption=Text("P(outlook | play), α = 1.", "P(ciel | jouer), α = 1."))

# %% hidden
sunny = {a: kata.smoothed_table(days, "play", "outlook", a)["yes"]["sunny"] for a in (0 * one, one)}
normal = {a: kata.smoothed_table(days, "play", "humidity", a)["no"]["normal"] for a in sunny}

# %% [markdown] en
r"""
The estimates move a little towards equal shares, even where there was no zero.
P(sunny | yes) goes from <<frac(sunny[0])>> to <<frac(sunny[1])>>, and P(normal humidity | no) from
<<frac(normal[0])>> to <<frac(normal[1])>>.

## What α does

Leave $\alpha$ as a symbol, and P(overcast | no) becomes a formula:
"""

# %% [markdown] fr
r"""
Les estimations se rapprochent un peu de l’équiprobabilité, même là où il n’y avait pas de zéro.
P(soleil | oui) passe de <<frac(sunny[0])>> à <<frac(sunny[1])>>, et P(humidité normale | non) de
<<frac(normal[0])>> à <<frac(normal[1])>>.

## Le rôle de α

Gardons $\alpha$ sous forme de symbole : P(nuages | non) devient une formule.
"""

# %%
alpha = Symbol("alpha", positive=True)
kata.smoothed(0, 5, 3, alpha)

# %% hidden
at_zero, at_infinity = kata.smoothing_limits(0, 5, 3)
formulas = {
    c: smooth.priors[c]
    * prod(kata.smoothed(t[c].count, t[c].rows, t[c].values, alpha) for t in smooth.terms.values())
    for c in classes
}
p_yes = factor(normalise(formulas)["yes"])
top, bottom = (side.as_poly(alpha) for side in p_yes.as_numer_denom())
far = top.LC() / bottom.LC()

# %% [markdown] en
r"""
As $\alpha$ tends to 0, this tends to <<at_zero>>, the raw frequency. As $\alpha$ grows without
end, it tends to <<frac(at_infinity)>>: the imaginary days drown the real ones, and the three skies
look equally likely.

Then every class has the same tables, and the features say nothing. So today's P(yes) starts from
<<p_yes.subs(alpha, 0)>> and ends at <<frac(far)>>, which is the prior. On the way it dips a little lower,
because the other three signs, taken together, lean against tennis.
"""

# %% [markdown] fr
r"""
Quand $\alpha$ tend vers 0, elle tend vers <<at_zero>>, la fréquence brute. Quand $\alpha$ tend
vers l’infini, elle tend vers <<frac(at_infinity)>> : les jours fictifs noient les vrais, et les
trois ciels paraissent équiprobables.

Toutes les classes ont alors les mêmes tables, et les attributs ne disent plus rien. Pour
aujourd’hui, P(oui) part ainsi de <<p_yes.subs(alpha, 0)>> pour tendre vers <<frac(far)>>, qui est l’a priori.
En chemin, elle passe un peu en dessous, car les trois autres signes, pris ensemble,
penchent contre le tennis.
"""

# %% hidden
alt = Text(
    "P(yes) against alpha: it falls from 1 and levels off near the prior, 9/14.",
    "P(oui) en fonction d’alpha : elle descend de 1 et se stabilise près de l’a priori, 9/14.",
)
still = figure(
    curves(
        {"": sampled(lambda a: top.eval(a) / bottom.eval(a), 0.01, 100, 40, log=True)},
        alt=alt,
        x=Axis(Text("α (log scale)", "α (échelle logarithmique)"), log=True),
        y=Axis(Text("P(yes | today)", "P(oui | aujourd’hui)"), 0.5, 1),
    )
    .rule("", y=far)
    .rule("α = 1", x=1)
    .mark(1, smooth.posterior["yes"], ""),
    caption=Text(
        "A small α trusts the data; a large one falls back on the prior (the level line).",
        "Un petit α se fie aux données ; un grand α se replie sur l’a priori (ligne horizontale).",
    ),
)
ALPHAS = [Rational(a) for a in ["1/100", "1/20", "1/10", "1/5", "1/2", "1", "2", "3", "5", "10", "20", "50", "100"]]
models = {a: NaiveBayes.learn(weather.by_column(days), "play", a) for a in ALPHAS}
chances = {
    sky: {a: model.classify(today | {"outlook": sky}).posterior["yes"] for a, model in models.items()}
    for sky in ("overcast", "sunny")
}


def smoothing(a):
    plot = curves(
        {label(sky): chances[sky].items() for sky in chances},
        alt=Text(
            "P(yes) against alpha. Both curves tend to the prior, and the sunny day's crosses 1/2.",
            "P(oui) en fonction d’alpha. Les deux courbes tendent vers l’a priori, et celle du soleil franchit 1/2.",
        ),
        x=Axis(Text("α (log scale)", "α (échelle logarithmique)"), log=True),
        y=Axis(Text("P(yes)", "P(oui)"), 0, 1),
        height=150,
    ).rule("1/2", y=0.5).rule(x=a)
    said = Text("With {sky}: **{c}**, as P(yes) = {p}.", "Avec {sky} : **{c}**, car P(oui) = {p}.")
    days = {"overcast": Text("clouds", "des nuages"), "sunny": Text("sun", "du soleil")}
    verdicts = []
    for sky, chance in chances.items():
        plot.mark(a, chance[a], "")
        verdicts.append(said.format(sky=days[sky], c=label(bool(2 * chance[a] > 1)), p=number(chance[a])))
    return [plot, *verdicts]


turning = next(a for a, p in chances["sunny"].items() if 2 * p > 1)
live(
    smoothing,
    a=slider("α", ALPHAS, one),
    predict=Text(
        "If today were sunny, the classifier would say “no”. Can α alone change that answer?",
        "S’il y avait du soleil aujourd’hui, le classifieur dirait « non ». α peut-il à lui seul changer "
        "cette réponse ?",
    ),
    guesses=[Text("A small α can", "Oui, un petit α"), Text("A large α can", "Oui, un grand α"), Text("No", "Non")],
    answer=Text(
        "A large α can. At α = {a}, P(yes) is already {p}: the signs fade, and the prior, which favours "
        "tennis, decides.",
        "Oui, un grand α. À α = {a}, P(oui) vaut déjà {p} : les signes s’effacent, et l’a priori, "
        "favorable au tennis, décide.",
    ).format(a=frac(turning), p=dec(chances["sunny"][turning])),
    still=still,
)

# %% [markdown] en
r"""
## How good is the classifier?

Hide the class of each of the 14 days, and count how many the classifier gets right:
"""

# %% [markdown] fr
r"""
## Que vaut ce classifieur ?

Cachons la classe de chacun des 14 jours, et comptons combien il en retrouve :
"""

# %%
kata.rows_right(days, days, "play", one)

# %% [markdown] en
r"""
That is flattering, because it learned from those very days. A fair exam uses a day that it has
never seen. **Leave one out**: learn from 13 days, test on the remaining one, and do so 14 times.
"""

# %% [markdown] fr
r"""
C’est flatteur, car il a appris sur ces mêmes jours. Un examen honnête porte sur un jour qu’il n’a
jamais vu. On en **laisse un de côté** (*leave-one-out*) : on apprend sur 13 jours, on teste sur
celui qui reste, et on recommence 14 fois.
"""

# %%
kata.leave_one_out(days, "play", one)

# %% [markdown] en
r"""
Always answering “yes” would get <<frac(smooth.priors["yes"])>> of the days right! Fourteen days are
enough to learn the method, not to forecast. With real data, leaving rows out is also how you choose
$\alpha$: try several, and keep the one that does best on rows left out.

## The usual trap: the wrong V

$V$ is the number of values that the **feature** can take. It is not the number of classes, nor the
number of values seen in this class. The days without tennis show only two skies, but $V$ is 3.
Check that the probabilities add up to 1:
"""

# %% [markdown] fr
r"""
En répondant toujours « oui », on aurait raison <<raw.model.classes["yes"]>> fois sur 14 ! Quatorze
jours suffisent pour apprendre la méthode, pas pour prévoir. Sur de vraies données, la même épreuve
sert à choisir $\alpha$ : on en essaie plusieurs, et on garde celui qui réussit le mieux sur les
lignes laissées de côté.

## Le piège classique : se tromper de V

$V$ est le nombre de valeurs que peut prendre l’**attribut**. Ce n’est ni le nombre de classes, ni le
nombre de valeurs vues dans cette classe. Les jours sans tennis ne montrent que deux ciels, mais $V$
vaut 3. Vérifiez que la somme fait 1 :
"""

# %% hidden
tried = {
    f"V = {v}": {sky: kata.smoothed(count, len(skies), v, one) for sky, count in counts.items()}
    for v in (2, 3)
}
table(
    {name: column | {"total": sum(column.values())} for name, column in tried.items()},
    cell=frac,
    caption=Text(
        "P(outlook | no), with the wrong V and the right one.",
        "P(ciel | non), avec le mauvais V puis le bon.",
    ),
)

# %% [markdown] en
r"""
??? question "Check yourself: α = 2, V = 5, n = 7. What does a value seen once get?"

    Its count becomes 1 + 2, and the class gains 2 × 5 rows: <<kata.smoothed(1, 7, 5, 2 * one)>>.

## When the method fails

- **Many values, few rows.** With 1,000 possible villages and 20 patients, all from the same one,
  $\alpha = 1$ gives that village only <<kata.smoothed(20, 20, 1000, one)>>. The imaginary rows have
  taken over: use a much smaller $\alpha$.
- **A value that no class has seen.** “Sandstorm” is in no table, and is not counted in $V$. The
  data say nothing about it, so the kata treats that feature as unknown.
- **A true zero.** If something really is impossible, smoothing makes it possible. Write such a
  table from what you know, not from counts.

## Summary

- A zero count gives a zero score, and a certainty that the data cannot justify.
- Smoothing adds $\alpha$ to every count, and $\alpha V$ to the size of the class.
- The likelihoods are smoothed; the prior is not.
- $\alpha \to 0$ gives the raw frequencies, and $\alpha \to \infty$ equal shares.
- Judge a classifier on rows that it has not learned from.

The [next lesson](13_gaussian_bayes.py) takes features that are measured, and cannot be counted.
"""

# %% [markdown] fr
r"""
??? question "À vous : α = 2, V = 5, n = 7. Que reçoit une valeur vue une fois ?"

    Son effectif devient 1 + 2, et la classe gagne 2 × 5 lignes :
    <<kata.smoothed(1, 7, 5, 2 * one)>>.

## Quand la méthode échoue

- **Beaucoup de valeurs, peu de lignes.** Avec 1 000 villages possibles et 20 patients, tous du même
  village, $\alpha = 1$ ne donne à celui-ci que <<kata.smoothed(20, 20, 1000, one)>>. Les lignes
  fictives ont pris le dessus : il faut un $\alpha$ bien plus petit.
- **Une valeur qu’aucune classe n’a vue.** « Tempête de sable » n’est dans aucune table, et n’est pas
  comptée dans $V$. Les données n’en disent rien : le kata traite cet attribut comme inconnu.
- **Un vrai zéro.** Si une chose est réellement impossible, le lissage la rend possible. Écrivez une
  telle table d’après ce que vous savez, et non d’après des effectifs.

## À retenir

- Un effectif nul donne un score nul, et une certitude que les données ne justifient pas.
- Lisser, c’est ajouter $\alpha$ à chaque effectif, et $\alpha V$ à la taille de la classe.
- On lisse les vraisemblances, pas l’a priori.
- $\alpha \to 0$ redonne les fréquences brutes, et $\alpha \to \infty$ l’équiprobabilité.
- On juge un classifieur sur des lignes qui n’ont pas servi à l’apprentissage.

La [leçon suivante](13_gaussian_bayes.py) traite les attributs qui se mesurent au lieu de se compter.
"""
