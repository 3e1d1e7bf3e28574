# %% hidden
from functools import cache

from bayeskata.draw import weather
from bayeskata.handout.lesson import (
    Text,
    dec,
    figure,
    frac,
    label,
    live,
    slider,
    solved,
    table,
    translate,
)
from bayeskata.inference import several_observations
from bayeskata.views.pictures import Axis, bars, curves, sampled

kata = solved("decisions")
translate(
    treat=Text("treat", "traiter"), wait=Text("wait", "attendre"), rainy=Text("rainy", "pluie")
)

# %% [markdown] en
r"""
# Deciding

## A probability is not a prescription

So far, every question has ended in a distribution. But Dr Ndoye cannot give Fatou three quarters of
a treatment. At some point, one must name a disease, or act. This lesson asks three questions: which
answer should we give, how often will it be wrong, and what if some errors are worse than others?
"""

# %% [markdown] fr
r"""
# Décider

## Une probabilité n’est pas une ordonnance

Jusqu’ici, chaque question aboutissait à une loi de probabilité. Mais le Dr Ndoye ne peut pas donner
à Fatou les trois quarts d’un traitement. Il faut bien finir par nommer une maladie, ou par agir.
Cette leçon pose trois questions : quelle réponse donner, à quelle fréquence sera-t-elle fausse, et
que faire si certaines erreurs sont plus graves que d’autres ?
"""

# %%
from sympy import Rational


def each(m, f, o, out_of=100):
    return {
        "malaria": Rational(m, out_of),
        "flu": Rational(f, out_of),
        "other": Rational(o, out_of),
    }


august = each(40, 35, 25)
paris = each(1, 700, 299, out_of=1000)
chills = each(80, 30, 10)

# %% [markdown] en
r"""
## Which answer?

**Maximum likelihood** picks the hypothesis that best explains the observation: the largest
$P(e \mid h)$. **Maximum a posteriori**, or MAP, picks the most probable one: the largest
$P(h)\,P(e \mid h)$. There is no need to divide by $P(e)$, which is the same for all.

For a patient with chills in Paris in January, they disagree:
"""

# %% [markdown] fr
r"""
## Quelle réponse ?

Le **maximum de vraisemblance** choisit l’hypothèse qui explique le mieux l’observation : le plus
grand $P(e \mid h)$. Le **maximum a posteriori**, ou MAP, choisit la plus probable : le plus grand
$P(h)\,P(e \mid h)$. Inutile de diviser par $P(e)$, qui est la même pour toutes.

Pour un patient qui frissonne à Paris en janvier, ils sont en désaccord :
"""

# %%
kata.ml_choice(chills)

# %%
kata.map_choice(paris, chills)

# %% hidden
days = weather.days()
played = weather.column("play")
play = {c: Rational(played.count(c), len(days)) for c in ("yes", "no")}
counts = {
    sky: {c: weather.column("outlook", play=c).count(sky) for c in play}
    for sky in ("sunny", "overcast", "rainy")
}
outlook = {sky: {c: Rational(n, played.count(c)) for c, n in counts[sky].items()} for sky in counts}
guess = {sky: kata.map_choice(play, outlook[sky]) for sky in outlook}
wrong = {sky: sum(counts[sky].values()) - counts[sky][guess[sky]] for sky in outlook}

# %% [markdown] en
r"""
Maximum likelihood is MAP with equal priors. In Dakar in August it does no harm, since MAP says
<<label(kata.map_choice(august, chills))>> too. In Paris, its answer to chills is almost always wrong.

## How often is it wrong?

Guess whether tennis was played on one of [our fourteen days](11_naive_bayes.py), from the outlook
alone. For each outlook, MAP answers with the larger count, and is wrong on the other days.
"""

# %% [markdown] fr
r"""
Le maximum de vraisemblance est un MAP dont les a priori seraient égaux. À Dakar en août, c’est sans
conséquence : le MAP répond lui aussi « <<label(kata.map_choice(august, chills))>> ». À Paris, devant
des frissons, le maximum de vraisemblance se trompe presque toujours.

## Quel risque d’erreur ?

Devinons si l’on a joué au tennis l’un de [nos quatorze jours](11_naive_bayes.py), d’après le ciel
seulement. Pour chaque ciel, le MAP répond par le plus grand effectif, et se trompe les autres jours.
"""

# %% hidden
table(
    [[sky, guess[sky], *counts[sky].values(), wrong[sky]] for sky in counts],
    header=["outlook", "MAP", "yes", "no", Text("errors", "erreurs")],
    caption=Text(
        "MAP's answer, and the number of days with tennis and without.",
        "La réponse du MAP, et le nombre de jours avec et sans tennis.",
    ),
)

# %% [markdown] en
r"""
That makes <<sum(wrong.values())>> errors in <<len(days)>> days. Any other rule gives up a larger
count for a smaller one, so **no rule that sees only the outlook can do better** on these days. This
floor is the **Bayes error**:

$$1 - \sum_{e} \max_{h} P(h)\,P(e \mid h)$$

In the kata, a *sensor* is the table of the $P(e \mid h)$ for every reading $e$ that it can give.
Here `play` is the prior and `outlook` the sensor: `outlook["sunny"]["no"]` is P(sunny | no), that
is <<frac(outlook["sunny"]["no"])>>.
"""

# %% [markdown] fr
r"""
Cela fait <<sum(wrong.values())>> erreurs en <<len(days)>> jours. Toute autre règle abandonne un
effectif pour un plus petit : **aucune règle qui ne voit que le ciel ne peut faire mieux** sur ces
jours. Ce plancher est l’**erreur de Bayes** :

$$1 - \sum_{e} \max_{h} P(h)\,P(e \mid h)$$

Dans le kata, un *capteur* (`sensor`) est la table des $P(e \mid h)$ pour tous les résultats $e$
qu’il peut donner. Ici, `play` est l’a priori et `outlook` le capteur : `outlook["sunny"]["no"]`
vaut P(soleil | non), soit <<frac(outlook["sunny"]["no"])>>.
"""

# %%
kata.bayes_error(play, outlook)

# %% [markdown] en
r"""
The same holds for a measurement. Take the [bell curves](13_gaussian_bayes.py) of humidity, and
weight them by their priors, <<frac(play["yes"])>> and <<frac(play["no"])>>. At each humidity MAP
follows the higher curve, so its errors are the area under the lower one.
"""

# %% [markdown] fr
r"""
Il en va de même pour une mesure. Prenons les [courbes en cloche](13_gaussian_bayes.py) de
l’humidité, pondérées par leurs a priori, <<frac(play["yes"])>> et <<frac(play["no"])>>. À chaque
humidité, le MAP suit la courbe la plus haute : ses erreurs sont donc l’aire sous la plus basse.
"""

# %% hidden
from statistics import NormalDist, fmean, pstdev

humidities = {c: weather.column("humidity_percent", play=c) for c in play}
bells = {c: NormalDist(fmean(values), pstdev(values)) for c, values in humidities.items()}
slices = {
    x: {c: bell.cdf(x + 0.5) - bell.cdf(x) for c, bell in bells.items()}
    for x in (n / 2 for n in range(40, 300))
}
overlap = float(kata.bayes_error({c: float(p) for c, p in play.items()}, slices))
weighted = {c: sampled(lambda x, c=c: play[c] * bells[c].pdf(x), 50, 115) for c in play}
lower = [min(pair) for pair in zip(*weighted.values(), strict=True)]
figure(
    curves(
        {Text("play = {c}", "jouer = {c}").format(c=label(c)): weighted[c] for c in play},
        x=label("humidity_percent"),
        y=Axis(Text("prior × density", "a priori × densité"), 0, 0.03, ticks=[0, 0.01, 0.02, 0.03]),
        alt=Text(
            "Two bell curves that overlap widely. The area under the lower one is shaded.",
            "Deux cloches qui se recouvrent largement. L’aire sous la plus basse est colorée.",
        ),
    ).shade(lower, Text("error", "erreur"), rank=3),
    caption=Text(
        "The shaded area is {area}. The bells are only a model: they run on past 100% humidity.",
        "L’aire colorée vaut {area}. Simple modèle, les cloches vont au-delà de 100 % d’humidité.",
    ).format(area=dec(overlap)),
)

# %% [markdown] en
r"""
Always answering "yes" is wrong with probability <<play["no"]>>, so humidity alone hardly helps. To
get under the Bayes error, a cleverer rule is of no use: you need a better observation.

## Expectation

Malaria takes 7 days of treatment, flu 4 and the others 2. How many days should the centre plan per
patient in August? Weight each value $v(h)$ by its probability. This is the **expectation**, the
average over many patients:

$$E[v] = \sum_{h} P(h)\,v(h)$$
"""

# %% [markdown] fr
r"""
Répondre toujours « oui » est faux avec la probabilité <<play["no"]>> : l’humidité seule n’aide donc
guère. Pour passer sous l’erreur de Bayes, une règle plus astucieuse ne sert à rien : il faut une
meilleure observation.

## L’espérance

Le paludisme demande 7 jours de traitement, la grippe 4 et les autres maladies 2. Combien de jours
le centre doit-il prévoir par patient en août ? On pondère chaque valeur $v(h)$ par sa probabilité.
C’est l’**espérance**, la moyenne sur un grand nombre de patients :

$$E[v] = \sum_{h} P(h)\,v(h)$$
"""

# %%
length = each(7, 4, 2, out_of=1)
kata.expectation(august, length)

# %% hidden
signs = several_observations(august, [chills, each(70, 20, 5), each(95, 10, 10)])
shivering = signs.query("H", {"E1": "yes"})
fatou = signs.query("H", {"E1": "yes", "E2": "yes", "E3": "no"})

# %% [markdown] en
r"""
No patient takes exactly that long. For a patient with chills, use the posterior as the weights: the
expectation rises to <<kata.expectation(shivering, length)>> days.

## Treat now, or test again?

Fatou has chills and a very high temperature, but her rapid test is
[negative](04_sequential_update.py). Call `fatou` the belief that this leaves, from the August
prior: malaria stands at <<fatou["malaria"]>>, and flu leads with <<fatou["flu"]>>. Should she be
treated for malaria?

The idea is to give each error a cost, and to **take the action whose expected cost is lowest**.

### Put a cost on each error {.turn}

Say that a needless treatment costs 10 points, and that leaving malaria untreated costs 40. The right
action costs nothing. These costs are made up for the lesson.
"""

# %% [markdown] fr
r"""
Aucun traitement ne dure exactement ce temps. Pour un patient qui a des frissons, on pondère par
l’a posteriori : l’espérance monte à <<kata.expectation(shivering, length)>> jours.

## Traiter, ou refaire un test ?

Fatou a des frissons et une température très élevée, mais son TDR est
[négatif](04_sequential_update.py). Appelons `fatou` la croyance obtenue à partir de l’a priori
d’août : le paludisme est à <<fatou["malaria"]>>, et la grippe mène avec <<fatou["flu"]>>. Faut-il
la traiter contre le paludisme ?

L’idée est de donner un coût à chaque erreur, puis de **choisir l’action dont le coût espéré est le
plus bas**.

### Chiffrer chaque erreur {.turn}

Disons qu’un traitement inutile coûte 10 points, et un paludisme non traité 40. La bonne action ne
coûte rien. Ces coûts sont inventés pour la leçon.
"""

# %%
costs = {
    "treat": each(0, 10, 10, out_of=1),
    "wait": each(40, 0, 0, out_of=1),
}

# %% hidden
now = {action: kata.expectation(fatou, costs[action]) for action in costs}
needless, missed = costs["treat"]["flu"], costs["wait"]["malaria"]
threshold = kata.treatment_threshold(needless, missed)

# %% [markdown] en
r"""
### Compare the two actions {.turn}

Treating is an error if it is not malaria: it is expected to cost
$<<needless>> \times <<dec(1 - fatou["malaria"], 4)>> \approx <<dec(now["treat"], 2)>>$. Waiting is an
error if it is: $<<missed>> \times <<dec(fatou["malaria"], 4)>> \approx <<dec(now["wait"], 1)>>$.
"""

# %% [markdown] fr
r"""
### Comparer les deux actions {.turn}

Traiter est une erreur si ce n’est pas le paludisme : le coût espéré est
$<<needless>> \times <<dec(1 - fatou["malaria"], 4)>> \approx <<dec(now["treat"], 2)>>$. Attendre en est
une dans le cas contraire :
$<<missed>> \times <<dec(fatou["malaria"], 4)>> \approx <<dec(now["wait"], 1)>>$.
"""

# %%
kata.cheapest_action(fatou, costs)

# %% [markdown] en
r"""
### Imagine each result of a second test {.turn}

Suppose that a second test is independent of the first, given the disease. We do not know its result
yet, but we can work out what we would believe, and do, after each.
"""

# %% [markdown] fr
r"""
### Imaginer chaque résultat d’un second test {.turn}

Supposons un second test indépendant du premier, sachant la maladie. Nous n’en connaissons pas encore
le résultat, mais nous pouvons calculer ce que nous croirions, et ferions, dans chaque cas.
"""

# %%
test = {
    "positive": each(95, 10, 10),
    "negative": each(5, 90, 90),
}

# %% hidden
branches = {}
for reading, likelihood in test.items():
    network = several_observations(fatou, [likelihood])
    then = network.query("H", {"E1": "yes"})
    action = kata.cheapest_action(then, costs)
    branches[reading] = {
        "probability": network.probability({"E1": "yes"}),
        Text("P(malaria) then", "P(paludisme) ensuite"): then["malaria"],
        Text("best action", "meilleure action"): action,
        Text("its expected cost", "son coût espéré"): kata.expectation(then, costs[action]),
    }
table(branches, cell=dec)

# %% [markdown] en
r"""
### Average over the results, and add the price {.turn}

Weight the two costs by the probabilities of the two results. That is the expected cost if the test
is free:
"""

# %% [markdown] fr
r"""
### Faire la moyenne, puis ajouter le prix {.turn}

On pondère les deux coûts par les probabilités des deux résultats. C’est le coût espéré si le test
est gratuit :
"""

# %%
informed = kata.cost_after_reading(
    fatou, costs, test
)
informed

# %% [markdown] en
r"""
Now add the price of the test, say 1 point, and compare with acting at once.
"""

# %% [markdown] fr
r"""
Ajoutons le prix du test, disons 1 point, et comparons à une action immédiate.
"""

# %% hidden
price = 1
plans = {
    label("wait"): now["wait"],
    label("treat"): now["treat"],
    Text("test again", "refaire un test"): price + informed,
}
figure(
    bars(
        plans,
        alt=Text(
            "Waiting costs the most, treating less than half of that, and testing again the least.",
            "Attendre coûte le plus, traiter moins de la moitié, et refaire un test le moins.",
        ),
    ),
    caption=Text(
        "Expected costs, if a test costs {price} point. It is worth buying at any price below {worth}.",
        "Coûts espérés, si un test coûte {price} point. Il serait rentable jusqu’à {worth}.",
    ).format(price=price, worth=dec(now["treat"] - informed, 2)),
)

# %% [markdown] en
r"""
## When is a test worth its price?

Dr Ndoye should test again. Now redo the comparison for every value of P(malaria).
"""

# %% [markdown] fr
r"""
## Quand un test vaut-il son prix ?

Le Dr Ndoye a donc intérêt à refaire un test. Reprenons la comparaison pour toutes les valeurs de
P(paludisme).
"""

# %% hidden
beliefs = {
    Rational(n, 100): each(n, 100 - n, 0) for n in sorted({*range(0, 31), *range(30, 101, 2)})
}
TEST_FIRST = Text("test first", "tester d’abord")


@cache
def expected(missed):
    """The cost of each plan, a test being free, for Fatou and for each P(malaria)."""
    table = costs | {"wait": each(missed, 0, 0, out_of=1)}
    return {
        p: {label(action): kata.expectation(belief, table[action]) for action in table}
        | {TEST_FIRST: kata.cost_after_reading(belief, table, test)}
        for p, belief in (beliefs | {fatou["malaria"]: fatou}).items()
    }


def weighed(missed, price):
    paid = {p: row | {TEST_FIRST: row[TEST_FIRST] + price} for p, row in expected(missed).items()}
    hers = paid[fatou["malaria"]]
    best, switch = min(hers, key=hers.get), kata.treatment_threshold(needless, missed)
    plot = curves(
        {plan: [(float(p), float(paid[p][plan])) for p in beliefs] for plan in hers},
        x=Text("P(malaria)", "P(paludisme)"),
        y=Axis(Text("expected cost", "coût espéré"), 0, 12),
        alt=Text(
            "The expected cost of treating, of waiting and of testing first. The first two cross at {p}.",
            "Le coût espéré de traiter, d’attendre et de tester d’abord. Les deux premiers se croisent à {p}.",
        ).format(p=frac(switch)),
    )
    plot.mark(fatou["malaria"], hers[best], "Fatou", below=True).rule(frac(switch), x=switch)
    said = Text("For Fatou: **{best}**, at an expected cost of {cost}.", "Pour Fatou : **{best}**, pour un coût espéré de {cost}.")
    return [plot, said.format(best=best, cost=dec(hers[best], 2))]


grave = expected(400)[fatou["malaria"]]
assert grave[TEST_FIRST] == grave[label("treat")]
live(
    weighed,
    missed=slider(Text("Cost of untreated malaria", "Coût d’un paludisme non traité"), [5, 10, 20, 40, 100, 200, 400], missed),
    price=slider(Text("Price of a test", "Prix d’un test"), [0, 1, 2, 4, 6], price),
    predict=Text(
        "Suppose that untreated malaria is ten times worse: 400 points. What is best for Fatou?",
        "Supposez qu’un paludisme non traité soit dix fois plus grave : 400 points. Que vaut-il mieux "
        "faire pour Fatou ?",
    ),
    guesses=[Text("Wait", "Attendre"), Text("Test first", "Tester d’abord"), Text("Treat", "Traiter")],
    answer=Text(
        "Treat at once. The danger is now so great that one would treat even after a second negative "
        "test. So the test changes nothing, and is not worth its price.",
        "Traiter tout de suite. Le danger est tel que l’on traiterait même après un second test négatif. "
        "Le test ne change donc rien, et ne vaut pas son prix.",
    ),
    still=figure(weighed(missed, price)[0], caption=Text("Follow the lowest line.", "Suivez la ligne la plus basse.")),
)

# %% [markdown] en
r"""
With our costs and no test, the best action switches at <<threshold>>, where the two straight lines cross. A test
pays only in the middle. **It is worth something only if its result can change what you do.**

## Two tests ahead: a tree by hand

After a test, the same choice comes up again, with a new belief. Take an August patient with chills
alone, and allow two tests at 1 point each. List every series of results, and work from the longest
back to the start. With no test left, one can only act. Before that, keep the cheaper of acting and
testing.
"""

# %% [markdown] fr
r"""
Avec nos coûts et sans test, la meilleure action change à <<threshold>>, là où les deux droites se croisent. Un test
n’est rentable qu’au milieu. **Il n’a de valeur que si son résultat peut changer ce que l’on fait.**

## Deux tests d’avance : un arbre à la main

Après un test, le même choix se pose de nouveau, avec une nouvelle croyance. Prenons un patient d’août
dont on ne connaît que les frissons, et autorisons deux tests à 1 point. On liste toutes les suites de
résultats, puis on remonte des plus longues jusqu’au départ. Quand il ne reste aucun test, on ne peut
qu’agir. Avant cela, on garde le moins cher : agir ou tester.
"""

# %% hidden
results = {"+": test["positive"], "−": test["negative"]}
chance, value, rows = {}, {}, []
for story in ["++", "+−", "−+", "−−", "+", "−", ""]:
    network = several_observations(shivering, [*(results[r] for r in story), results["+"]])
    given = {f"E{n}": "yes" for n in range(1, len(story) + 1)}
    belief = network.query("H", given)
    options = [kata.best_plan_cost(belief, costs, test, price, 0)]
    if len(story) < 2:
        chance[story] = p = kata.expectation(belief, results["+"])
        options.append(price + p * value[story + "+"] + (1 - p) * value[story + "−"])
    value[story] = min(options)
    cells = [Text("**{c}**" if cost == value[story] else "{c}").format(c=dec(cost, 2)) for cost in options]
    rows.append([" ".join(story) or Text("none", "aucun"), dec(belief["malaria"]), *cells, ""][:4])
assert value[""] == kata.best_plan_cost(shivering, costs, test, price, 2)
table(
    rows,
    header=[Text("results", "résultats"), Text("P(malaria)", "P(paludisme)"), Text("act", "agir"), Text("test", "tester")],
    caption=Text("Expected costs from there on. The one kept is in bold.", "Coûts espérés à partir de là. En gras, celui que l’on garde."),
)

# %% [markdown] en
r"""
After one negative, the next test is positive with probability <<dec(chance["−"])>>. Testing then costs
<<price>> + <<dec(chance["−"])>> × <<dec(value["−+"], 2)>> + <<dec(1 - chance["−"])>> ×
<<dec(value["−−"], 2)>> ≈ <<dec(value["−"], 2)>>, less than acting. After a positive, it is better to
act. So the best plan buys the second test only if the first is negative. It costs
<<dec(value[""], 2)>>, against <<dec(kata.best_plan_cost(shivering, costs, test, price, 1), 2)>> with one
test at most.

Each line is the same problem as the whole, with another belief and fewer tests. The kata's last step
solves it for any number of tests, by [recursion](98_python.py#recursion).
"""

# %% [markdown] fr
r"""
Après un négatif, le test suivant est positif avec la probabilité <<dec(chance["−"])>>. Tester coûte alors
<<price>> + <<dec(chance["−"])>> × <<dec(value["−+"], 2)>> + <<dec(1 - chance["−"])>> ×
<<dec(value["−−"], 2)>> ≈ <<dec(value["−"], 2)>>, moins qu’agir. Après un positif, mieux vaut agir. Le
meilleur plan n’achète donc le second test que si le premier est négatif. Il coûte
<<dec(value[""], 2)>>, contre <<dec(kata.best_plan_cost(shivering, costs, test, price, 1), 2)>> avec un
seul test au plus.

Chaque ligne repose le problème entier, avec une autre croyance et moins de tests. La dernière étape du
kata le résout pour un nombre quelconque de tests, par [récursivité](98_python.py#recursion).
"""

# %% [markdown] en
r"""
## The usual trap

**Acting as if the most probable hypothesis were true.** For Fatou, MAP says flu, and for flu one
would wait. That is the worst of the three plans. MAP makes the *fewest* errors, so it is the right
rule when all errors cost the same. Here one error costs four times the other.

??? question "Check yourself: at what P(malaria) should one treat, if both errors cost the same?"

    From <<kata.treatment_threshold(needless, needless)>> upwards: choosing by cost is then the
    same as choosing the more probable of "malaria" and "not malaria".

## When the method fails

**The costs are not facts.** Probability cannot tell you what a day of illness is worth, nor to whom.
Try several costs: if the decision holds for all of them, you need not settle the argument.

**An average can hide a disaster.** A sure loss of 100 francs and one chance in ten thousand of
losing a million have the same expectation, but only the second can ruin you. Costs must measure the
harm, not only the money.

**The probabilities are wrong.** The Bayes error is a floor only if the tables are true, and ours came
from fourteen days. And a model that is [too sure of itself](11_naive_bayes.py) may still name the
right class, yet choose the wrong action.

## Summary

- MAP picks the most probable hypothesis. Maximum likelihood forgets the prior.
- MAP's error is the Bayes error: no rule does better with the same observation.
- An expectation is an average weighted by probabilities.
- To act, take the lowest expected cost. Buy a test if it lowers that cost by more than its price.

The [closing lesson](99_choosing_a_method.py) sets all the methods side by side.
"""

# %% [markdown] fr
r"""
## Le piège classique

**Agir comme si l’hypothèse la plus probable était vraie.** Pour Fatou, le MAP dit grippe, et pour une
grippe on attendrait. C’est le pire des trois plans. Le MAP fait le *moins d’erreurs* : c’est donc la
bonne règle quand toutes les erreurs ont le même coût. Ici, l’une coûte quatre fois l’autre.

??? question "À vous : à partir de quelle P(paludisme) traiter, si les deux erreurs ont le même coût ?"

    À partir de <<kata.treatment_threshold(needless, needless)>> : choisir d’après le coût revient
    alors à choisir le plus probable entre « paludisme » et « pas de paludisme ».

## Quand la méthode échoue

**Les coûts ne sont pas des faits.** Les probabilités ne disent pas ce que vaut un jour de maladie, ni
pour qui. Essayez plusieurs coûts : si la décision reste la même pour tous, inutile de trancher le
débat.

**Une moyenne peut cacher un désastre.** Une perte certaine de 100 francs et un risque sur dix mille
de perdre un million ont la même espérance, mais seul le second peut vous ruiner. Les coûts doivent
mesurer le tort subi, et pas seulement l’argent.

**Les probabilités sont fausses.** L’erreur de Bayes n’est un plancher que si les tables sont justes,
et les nôtres viennent de quatorze jours. Et un modèle [trop sûr de lui](11_naive_bayes.py) peut
nommer la bonne classe tout en choisissant la mauvaise action.

## À retenir

- Le MAP choisit l’hypothèse la plus probable. Le maximum de vraisemblance oublie l’a priori.
- L’erreur du MAP est l’erreur de Bayes : aucune règle ne fait mieux avec la même observation.
- Une espérance est une moyenne pondérée par des probabilités.
- Pour agir, on prend le coût espéré le plus bas. On achète un test s’il fait baisser ce coût de plus
  que son prix.

La [dernière leçon](99_choosing_a_method.py) compare toutes les méthodes.
"""
