# %% [markdown] en
r"""
# Naive Bayes

## Spam or not?

A message lands in Dr Ndoye's inbox: *“Free offer, click here!”* Is it spam? Nobody has the joint
table of all the words of a language, and nobody ever will. Yet a filter answers at once, and is
nearly always right.

To **classify** is to choose a **class** (spam or legitimate) from observed **features** (the
words). In this lesson you build a classifier from one product, and teach it by counting.
"""

# %% [markdown] fr
r"""
# Le classifieur bayésien naïf

## Spam ou pas ?

Un message arrive dans la boîte du Dr Ndoye : *« Offre gratuite, cliquez ici ! »* Est-ce un spam ?
Personne n’a la loi jointe de tous les mots d’une langue, et personne ne l’aura jamais. Pourtant,
un filtre répond aussitôt, et se trompe rarement.

**Classer**, c’est choisir une **classe** (spam ou légitime) d’après des **attributs** observés
(les mots). Dans cette leçon, vous construisez un classifieur avec un simple produit, et vous lui
faites apprendre ses tables par comptage.
"""

# %% hidden
from sympy import Rational

from bayeskata.draw import weather
from bayeskata.given import normalise
from bayeskata.handout.lesson import (
    Text,
    dec,
    figure,
    frac,
    label,
    show,
    solved,
    table,
    translate,
    turn,
)
from bayeskata.inference import fatou
from bayeskata.views.pictures import Axis, curves, graph

kata = solved("naive_bayes")
translate(
    legitimate=Text("legitimate", "légitime"),
    free=Text("free", "gratuit"),
    offer=Text("offer", "offre"),
    click=Text("click", "cliquez"),
    rainy=Text("rainy", "pluie"),
    score=Text("score", "score"),
)
network = fatou()
august = network.query("Disease", given={"Season": "rainy"})
seen = {"Chills": "yes", "Temperature": "very_high", "Test": "positive"}
signs = {sign: {c: network.tables[sign][c,] for c in august} for sign in seen}
diagnosis = kata.class_scores(august, signs, seen)

# %% [markdown] en
r"""
## The idea: one factor per feature

Given features $x_1, \dots, x_n$, choose the class $c$ with the highest posterior. This is the
**MAP rule**, for *maximum a posteriori*. [Bayes' theorem](02_bayes_theorem.py) asks for
$P(x_1, \dots, x_n \mid c)$: with 30 words, a table of <<2**30>> cells for each class.

So we make a **naive** assumption: once the class is known, the features are independent. The huge
table splits into $n$ small ones, and each class gets a **score**:
"""

# %% [markdown] fr
r"""
## L’idée : un facteur par attribut

Au vu des attributs $x_1, \dots, x_n$, on choisit la classe $c$ de plus fort a posteriori. C’est la
**règle MAP**, pour *maximum a posteriori*. Le [théorème de Bayes](02_bayes_theorem.py) réclame
$P(x_1, \dots, x_n \mid c)$ : avec 30 mots, une table de <<2**30>> cases par classe.

On fait donc une hypothèse **naïve** : une fois la classe connue, les attributs sont indépendants.
L’énorme table se scinde en $n$ petites tables, et chaque classe reçoit un **score** :
"""

# %% [markdown]
r"""
$$
\begin{aligned}
\text{score}(c) &= P(c) \prod_{i=1}^{n} P(x_i \mid c) \\
P(c \mid x_1, \dots, x_n) &= \frac{\text{score}(c)}{\sum_{k} \text{score}(k)}
\end{aligned}
$$
"""

# %% hidden
alt = Text(
    "A network in which the class is the only parent of each of three words.",
    "Un réseau où la classe est le seul parent de chacun des trois mots.",
)
filter_words = ["free", "offer", "click"]
figure(
    graph(
        {"class": ()} | dict.fromkeys(filter_words, ("class",)),
        alt=alt,
        names={"class": Text("class", "classe")} | {word: label(word) for word in filter_words},
        observed=filter_words,
    ),
    caption=Text(
        "The assumption as a picture: each word depends on the class, and on nothing else.",
        "L’hypothèse en image : chaque mot dépend de la classe, et de rien d’autre.",
    ),
)

# %% [markdown] en
r"""
The denominator is the same for every class, so to
*choose* a class it is enough to compare the scores. If several share the highest one, the rule
cannot separate them: say so, rather than let the order of a dictionary decide.

You have computed such scores before. In [Fatou's diagnosis](04_sequential_update.py) the class is the
disease, and the features are her chills, her very high temperature and her positive test:
"""

# %% [markdown] fr
r"""
Le dénominateur est le même pour toutes les
classes : pour en *choisir* une, il suffit de comparer les scores. Si plusieurs se partagent le
meilleur, la règle ne les départage pas : dites-le, plutôt que de laisser l’ordre d’un dictionnaire
décider.

Vous avez déjà calculé de tels scores. Dans le [diagnostic de Fatou](04_sequential_update.py), la classe est la
maladie, et les attributs sont ses frissons, sa température très élevée et son test positif :
"""

# %% hidden
table(
    {"score": diagnosis, "posterior": normalise(diagnosis)},
    caption=Text(
        "With the August prior, the MAP rule says malaria.",
        "Avec l’a priori d’août, la règle MAP conclut au paludisme.",
    ),
)

# %% [markdown] en
r"""
## A spam filter

Three messages in ten are spam. For each word we know how often it appears in each class.
"""

# %% [markdown] fr
r"""
## Un filtre anti-spam

Trois messages sur dix sont des spams. Pour chaque mot, on sait avec quelle fréquence il apparaît
dans chaque classe.
"""

# %% hidden
percentages = {"free": (80, 5), "offer": (60, 10), "click": (70, 8)}
rates = {
    word: {"spam": Rational(spam, 100), "legitimate": Rational(legitimate, 100)}
    for word, (spam, legitimate) in percentages.items()
}
ratios = {word: rate["spam"] / rate["legitimate"] for word, rate in rates.items()}
table(
    {c: {word: dec(rates[word][c], 2) for word in rates} for c in ("spam", "legitimate")}
    | {Text("ratio", "rapport"): ratios},
    cell=frac,
    caption=Text(
        "P(word | class), and the likelihood ratio of each word.",
        "P(mot | classe), et le rapport de vraisemblance de chaque mot.",
    ),
)

# %% [markdown] en
r"""
In the code, `rates` is this table and `kata` holds the functions that you are about to write.
Dr Ndoye's message has all three words:
"""

# %% [markdown] fr
r"""
Dans le code, `rates` est cette table et `kata` contient les fonctions que vous allez écrire. Le
message du Dr Ndoye a les trois mots, `free` (gratuit), `offer` (offre) et `click` (cliquez) :
"""

# %%
p_spam = kata.spam_probability
prior = Rational(3, 10)
words = ["free", "offer", "click"]
p_spam(prior, rates, words, absent=[])

# %% [markdown] en
r"""
Check it in [odds](03_odds_form.py), where each word multiplies by its ratio. The prior is 3 to 7,
and odds of $k$ to 1 are a probability of $k/(k + 1)$:
"""

# %% [markdown] fr
r"""
Vérifiez avec les [cotes](03_odds_form.py) : chaque mot multiplie la cote par son rapport. L’a priori
est de 3 contre 7, et une cote de $k$ contre 1 est une probabilité de $k/(k + 1)$ :
"""

# %% [markdown]
r"""
$$
<<frac(prior / (1 - prior))>> \times <<frac(ratios["free"])>> \times <<frac(ratios["offer"])>>
\times <<frac(ratios["click"])>>
= <<prior / (1 - prior) * ratios["free"] * ratios["offer"] * ratios["click"]>>
$$
"""

# %% [markdown] en
r"""
## Learning is counting

Where do such tables come from? From records. Of the 10,000 patients of another clinic, 1,176 had
malaria, and 894 of those came in the rainy season. A prior is a share of *all* the rows. A
likelihood is a share of the rows *of one class*:

$$
\begin{aligned}
P(\text{malaria}) &= \frac{1176}{10\,000} = <<frac(Rational(1176, 10000))>> \\
P(\text{rainy} \mid \text{malaria}) &= \frac{894}{1176} = <<frac(Rational(894, 1176))>>
\end{aligned}
$$

Here is a table small enough to count by hand, due to Ross Quinlan: fourteen days of weather, and
whether tennis was played. The class is the last column, and the code calls these rows `days`.
"""

# %% [markdown] fr
r"""
## Apprendre, c’est compter

D’où viennent ces tables ? Des registres. Sur les 10 000 patients d’un autre dispensaire, 1 176
avaient le paludisme, et 894 d’entre eux sont venus en saison des pluies. Un a priori est une part
de *toutes* les lignes. Une vraisemblance est une part des lignes *d’une seule classe* :

$$
\begin{aligned}
P(\text{palu}) &= \frac{1176}{10\,000} = <<frac(Rational(1176, 10000))>> \\
P(\text{pluies} \mid \text{palu}) &= \frac{894}{1176} = <<frac(Rational(894, 1176))>>
\end{aligned}
$$

Voici un tableau assez petit pour être compté à la main, dû à Ross Quinlan : quatorze jours de
météo, avec ou sans partie de tennis. La classe est la dernière colonne, et
le code appelle ces lignes `days`.
"""

# %% hidden
days = weather.days(*weather.FEATURES, "play")
table(
    [list(day.values()) for day in sorted(days, key=lambda day: day["play"])],
    header=["outlook", Text("temp.", "temp."), "humidity", "windy", "play"],
    caption=Text("The 14 days, sorted by class.", "Les 14 jours, triés par classe."),
)

# %% [markdown] en
r"""
## Worked example

Today is sunny, cool, very humid and windy. No row of the table looks quite like it. Will there be
tennis?
"""

# %% [markdown] fr
r"""
## Exemple détaillé

Aujourd’hui : du soleil, une température fraîche, une humidité élevée et du vent. Aucune ligne du
tableau n’est identique. Va-t-on jouer ?
"""

# %%
today = {
    "outlook": "sunny",
    "temperature": "cool",
    "humidity": "high",
    "windy": "yes",
}

# %% hidden
sizes = {c: len(weather.column("play", play=c)) for c in ("yes", "no")}
classes = {c: Text("play = {c}", "jouer = {c}").format(c=label(c)) for c in sizes}
shares = kata.class_prior(days, "play")
tables = {feature: kata.feature_table(days, "play", feature) for feature in today}
history = [kata.class_scores(shares, tables, dict(list(today.items())[:n])) for n in range(5)]
scores = history[-1]

show(
    turn(Text("Start from the prior", "Partir de l’a priori")),
    Text(
        "Tennis was played on {yes} days, and not on {no}. Each score starts at the prior.",
        "On a joué {yes} jours, et pas les {no} autres. Chaque score vaut d’abord l’a priori.",
    ).format(**sizes),
    table({"score": {classes[c]: shares[c] for c in sizes}}),
)
for n, (feature, value) in enumerate(today.items()):
    counts = {c: weather.column(feature, play=c).count(value) for c in sizes}
    show(
        turn(
            Text("Factor “{f}: {v}”", "Facteur « {f} : {v} »").format(
                f=label(feature), v=label(value)
            )
        ),
        Text(
            "This is seen on {a} of the {yes} days with tennis, and on {b} of the {no} without. "
            "Multiply each score by its own frequency.",
            "On l’observe {a} fois sur les {yes} jours avec tennis, et {b} fois sur les {no} "
            "jours sans. Multipliez chaque score par sa propre fréquence.",
        ).format(a=counts["yes"], b=counts["no"], **sizes),
        table(
            {
                Text("before", "avant"): {classes[c]: history[n][c] for c in sizes},
                "×": {classes[c]: f"{counts[c]}/{sizes[c]}" for c in sizes},
                Text("after", "après"): {classes[c]: history[n + 1][c] for c in sizes},
            },
            cell=frac,
        ),
    )

# %% [markdown] en
r"""
### Compare, then normalise {.turn}

The scores are <<scores["yes"]>> with tennis and <<scores["no"]>> without, so the MAP rule says
**no**. To say how sure it is, divide each score by their sum:
"""

# %% [markdown] fr
r"""
### Comparer, puis normaliser {.turn}

Les scores valent <<scores["yes"]>> avec tennis et <<scores["no"]>> sans : la règle MAP répond
**non**. Pour savoir avec quelle confiance, divisez chaque score par leur somme :
"""

# %%
kata.classify(days, "play", today)["no"]

# %% [markdown] en
r"""
### The whole product at a glance
"""

# %% [markdown] fr
r"""
### Tout le produit d’un coup d’œil
"""

# %% hidden
alt = Text(
    "Two scores falling factor by factor. Yes starts higher; no overtakes it and ends on top.",
    "Deux scores qui baissent à chaque facteur. Oui part plus haut ; non finit devant.",
)
stops = ["prior", "sunny", "cool", "humidity", "windy"]
figure(
    curves(
        {classes[c]: [(n, step[c]) for n, step in enumerate(history)] for c in sizes},
        alt=alt,
        x=Axis(ticks=dict(enumerate(map(label, stops)))),
        y=Axis(Text("score (log scale)", "score (échelle logarithmique)"), 0.001, 1, log=True),
        dots=True,
    ),
    caption=Text(
        "Every factor lowers both scores. What matters is which one it lowers more.",
        "Chaque facteur abaisse les deux scores. Ce qui compte, c’est celui qu’il abaisse le plus.",
    ),
)

# %% [markdown] en
r"""
## The usual trap: unknown is not absent

A notification shows only the start of a message, with the word “offer”. The other two words are
**unknown**, and an unknown feature brings no factor: its values' probabilities add up to 1.
"""

# %% [markdown] fr
r"""
## Le piège classique : inconnu n’est pas absent

Une notification ne montre que le début d’un message, avec le mot « offre ». Les deux autres mots
sont **inconnus**, et un attribut inconnu n’apporte aucun facteur : la somme des probabilités de
ses valeurs vaut 1.
"""

# %%
p_spam(prior, rates, ["offer"], [])

# %% [markdown] en
r"""
Now open the message: it says neither “free” nor “click”. That is an observation. Each **absent**
word brings the factor $1 - P(\text{word} \mid c)$, which is small for spam:
"""

# %% [markdown] fr
r"""
Ouvrez maintenant le message : il ne dit ni « gratuit » ni « cliquez ». C’est une observation.
Chaque mot **absent** apporte le facteur $1 - P(\text{mot} \mid c)$, qui est petit pour un spam :
"""

# %%
absent = ["free", "click"]
p_spam(prior, rates, ["offer"], absent)

# %% [markdown] en
r"""
The same word was seen, and the decision is reversed.

??? question "Check yourself: none of the three words is there. Is P(spam) still 3/10?"

    No. It stays at the prior only if you have not looked. Three absences bring it down to
    <<p_spam(prior, rates, [], words)>>.

## Long products need logarithms

A real filter multiplies hundreds of small factors, in floats for speed. But a float cannot go
below about $10^{-324}$. The product **underflows** to zero, and all the classes tie:
"""

# %% [markdown] fr
r"""
Le mot vu est le même, et la décision s’inverse.

??? question "À vous : aucun des trois mots n’est là. P(spam) vaut-elle toujours 3/10 ?"

    Non. Elle ne reste à l’a priori que si l’on n’a pas regardé. Trois absences la font tomber à
    <<p_spam(prior, rates, [], words)>>.

## Les longs produits demandent des logarithmes

Un vrai filtre multiplie des centaines de petits facteurs, en flottants pour aller vite. Or un
flottant ne descend pas sous $10^{-324}$ environ. Le produit est arrondi à zéro (c’est un
**sous-dépassement**, ou *underflow*), et toutes les classes sont à égalité :
"""

# %%
(0.3 * 0.0101**200, 0.7 * 0.01**200)

# %% [markdown] en
r"""
A logarithm (in this course, always the natural one) turns the product into a sum, and keeps the
order of the scores:
"""

# %% [markdown] fr
r"""
Le logarithme (toujours népérien dans ce cours) change le produit en somme, et conserve l’ordre des
scores :
"""

# %% [markdown]
r"""
$$
\log P(c) + \sum_{i=1}^{n} \log P(x_i \mid c)
$$
"""

# %%
a = kata.log_score(0.3, [0.0101] * 200)
b = kata.log_score(0.7, [0.01] * 200)

# %% hidden
logs = {"spam": a, "legitimate": b}
table({"log(score)": logs, "posterior": kata.posterior_from_logs(logs)})

# %% [markdown] en
r"""
The posterior can still be recovered, since it depends only on the *gap* between the logarithms.
[Subtract the largest](98_python.py#logarithms) from each: the gaps stay as they were, the best score
becomes $e^0 = 1$, and the sum can no longer be 0. This is the last step of the kata.

## When the method fails

**The features are rarely independent.** Suppose the weather station records the humidity twice,
in two identical columns. The copy tells us nothing new, but the classifier takes it for a second
witness. And a third, and a fourth:
"""

# %% [markdown] fr
r"""
On peut encore retrouver l’a posteriori, car il ne dépend que de l’*écart* entre les logarithmes.
[Retranchez le plus grand](98_python.py#logarithms) à chacun : les écarts ne changent pas, le meilleur
score devient $e^0 = 1$, et la somme ne peut plus être nulle. C’est la dernière étape du kata.

## Quand la méthode échoue

**Les attributs sont rarement indépendants.** Supposez que la station météo note deux fois
l’humidité, dans deux colonnes identiques. La copie n’apprend rien de neuf, mais le classifieur la
prend pour un deuxième témoin. Puis un troisième, un quatrième :
"""


# %% hidden
def with_copies(day, copies):
    return day | {f"copy {n}": day["humidity"] for n in range(copies)}


sure = {
    n + 1: kata.classify([with_copies(day, n) for day in days], "play", with_copies(today, n))["no"]
    for n in range(4)
}
table(
    {Text("P(no)", "P(non)"): sure},
    corner=Text("humidity columns", "colonnes d’humidité"),
    cell=dec,
)

# %% [markdown] en
r"""
The confidence climbs from <<pct(sure[1])>> to <<pct(sure[4])>> on no new information: naive Bayes
is **badly calibrated**. Yet the decision has not moved. To classify well, the right class only has
to come first, and exaggerating its lead does no harm. That is why a false assumption works so
often. Trust the ranking more than the number, and beware of close cases, which a witness heard
twice can overturn.

**One zero rules a class out.** Tennis was played on every overcast day, so
P(overcast | no) = <<tables["outlook"]["no"]["overcast"]>>, and nothing else can make up for it.
[Smoothing](12_laplace_smoothing.py) repairs this.

## Summary

- Naive Bayes assumes that the features are independent **given the class**.
- A score is the prior times one likelihood per observed feature. The MAP rule takes the highest;
  normalising gives the posterior.
- Learning is counting: priors among all the rows, likelihoods within a class.
- An unknown feature brings no factor. An absent word brings one.
- In floats, add logarithms instead of multiplying probabilities.
- Naive Bayes often decides well, but its probabilities are often too sure.
"""

# %% [markdown] fr
r"""
La confiance grimpe de <<pct(sure[1])>> à <<pct(sure[4])>> sans aucune information nouvelle : le
classifieur naïf est **mal calibré**. Pourtant, la décision n’a pas bougé. Pour bien classer, il
suffit que la bonne classe arrive en tête, et exagérer son avance ne coûte rien. Voilà pourquoi une
hypothèse fausse réussit si souvent. Fiez-vous au classement plus qu’au nombre, et méfiez-vous des
cas serrés, qu’un témoin entendu deux fois peut faire basculer.

**Un seul zéro exclut une classe.** On a joué chaque fois que le ciel était nuageux, donc
P(nuages | non) = <<tables["outlook"]["no"]["overcast"]>>, et rien ne peut plus le compenser.
[Le lissage](12_laplace_smoothing.py) y remédie.

## À retenir

- Le classifieur naïf suppose les attributs indépendants **sachant la classe**.
- Un score est l’a priori multiplié par une vraisemblance par attribut observé. La règle MAP retient
  le plus grand ; en normalisant, on obtient l’a posteriori.
- Apprendre, c’est compter : les a priori sur toutes les lignes, les vraisemblances dans une classe.
- Un attribut inconnu n’apporte aucun facteur. Un mot absent en apporte un.
- En flottants, on additionne des logarithmes au lieu de multiplier des probabilités.
- Le classifieur naïf décide souvent bien, mais ses probabilités sont souvent trop tranchées.
"""
