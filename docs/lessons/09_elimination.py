# %% hidden
from itertools import permutations

from sympy import Rational

from bayeskata.handout.lesson import Text, choices, figure, frac, label, live, show, solved, table
from bayeskata.inference import Network, cheikh, fatou, trace
from bayeskata.language import joined
from bayeskata.views.pictures import COLOURS, Axis, Picture, curves, graph

kata = solved("elimination")
SEEN = {"Chills": "yes", "Test": "positive"}
SHORT = {"Net": Text("Net", "Moust."), "Temperature": Text("Temp.", "Temp.")}
dakar = trace(fatou(), "Disease", SEEN, ["Temperature", "Net", "Season"])
# The example has its own priors: Dakar's factors are what the kata asks for.
rains, nets = Rational(1, 3), Rational(3, 4)
priors = {"Season": {(): {"rainy": rains, "dry": 1 - rains}}, "Net": {(): {"yes": nets, "no": 1 - nets}}}
village = Network(fatou().states, fatou().parents, fatou().tables | priors)
work = trace(village, "Disease", SEEN, dakar.order)
temperature, net, season = work.steps
names = dict(zip(work.factors, (f"f{n}" for n in "₁₂₃₄₅₆"), strict=True))
names |= {step.result: f"g{n}" for step, n in zip(work.steps, "₁₂₃", strict=True)}


def title(factor):
    return Text("{f}({scope})").format(f=names[factor], scope=joined(map(label, factor.scope)))


def alive(work, done):
    """The factors that are left after the first `done` eliminations."""
    steps = work.steps[:done]
    used = [factor for step in steps for factor in step.inputs]
    return [f for f in (*work.factors, *(step.result for step in steps)) if f not in used]


def rack(factors, taken, title=title):
    """A row per factor, and a square per cell."""
    alt = Text("The factors: {listed}.", "Les facteurs : {listed}.")
    picture = Picture(alt.format(listed=joined(map(title, factors), " · ")), height=0)
    for factor in factors:
        y, picked = picture.height + 16, factor in taken
        hue = COLOURS[1] if picked else COLOURS[0]
        if picked:
            picture.rect(1, y - 14, 358, 28, rx=6, fill="none", stroke=hue, stroke_width=1.5)
        picture.text(8, y, title(factor), "start")
        side = 7 if len(factor.table) <= 12 else 5
        squares = [(354 - (side + 2) * len(factor.table), y), (354, y)]
        picture.line(squares, stroke=hue, stroke_width=side, stroke_dasharray=f"{side} 2")
        picture.height += 32
    return picture


def shelf(factors, caption, taken=()):
    return figure(rack(factors, taken), caption=caption)


def cells(factor, caption, across="Disease"):
    """A factor as a table, with a column for each state of one variable."""
    others = [v for v in factor.scope if v != across]
    columns = {state: {} for state in factor.scope[across]}
    for cell, p in kata.factor_cells((factor.variables, factor.table)):
        columns[cell[across]][tuple(cell[v] for v in others)] = p
    if not others:
        rows = [[column[()] for column in columns.values()]]
        return table(rows, header=list(columns), cell=frac, caption=caption)
    corner = joined(SHORT.get(v) or label(v) for v in others)
    return table(columns, corner=corner, cell=frac, caption=caption)


def eliminated(step):
    taken = Text(
        "Framed: the factors that hold {v}.",
        "Encadrés : les facteurs qui contiennent {v}.",
    )
    product = Text("The product {inputs}.", "Le produit {inputs}.")
    left = Text("{g}: the sum of each column", "{g} : la somme de chaque colonne")
    if len(step.result.scope) > 1:
        left = Text("{g}: the rows added in pairs", "{g} : les lignes additionnées deux à deux")
    inputs = " × ".join(names[factor] for factor in step.inputs)
    before = alive(work, work.steps.index(step))
    show(
        shelf(before, taken.format(v=label(step.variable)), step.inputs),
        cells(step.product, product.format(inputs=inputs) if step.cost else title(step.inputs[0])),
        cells(step.result, left.format(g=title(step.result))),
    )


# %% [markdown] en
r"""
# Variable elimination

## The same products, over and over

Take up the file with no date again: chills, and a positive test. [Enumeration](07_enumeration.py)
found the disease by adding up <<work.enumeration_terms>> terms, with <<work.enumeration_cost>>
multiplications in all. Anyone who does it by hand soon notices the waste: P(chills | malaria) ×
P(positive | malaria) is worked out again for every season, every net and every temperature,
although it depends on none of them.

With six variables that is tedious. With a hundred, no computer would finish. This lesson gets the
same exact answer without repeating the work.
"""

# %% [markdown] fr
r"""
# L’élimination de variables

## Toujours les mêmes produits

Reprenons le dossier sans date : des frissons, un test positif. L’[énumération](07_enumeration.py) a
trouvé la maladie en additionnant <<work.enumeration_terms>> termes, au prix de
<<work.enumeration_cost>> multiplications. Qui fait ce calcul à la main remarque vite le
gaspillage : on recalcule P(frissons | paludisme) × P(positif | paludisme) pour chaque saison,
chaque moustiquaire et chaque température, alors que ce produit ne dépend d’aucune des trois.

Avec six variables, c’est fastidieux. Avec cent, aucun ordinateur n’en viendrait à bout. Cette
leçon obtient la même réponse exacte sans refaire deux fois le même travail.
"""

# %% hidden
figure(
    graph(
        fatou().parents,
        names={v: label(v) for v in fatou().states},
        observed=list(SEEN),
        highlighted=["Disease"],
    ),
    caption=Text(
        "We ask about the disease. Season, net and temperature are hidden: they must be summed out.",
        "On cherche la maladie. Saison, moustiquaire et température sont cachées : il faut sommer "
        "sur elles.",
    ),
)

# %% [markdown] en
r"""
## The idea: take out the common factor

You have known it since school:

$$ab + ac = a\,(b + c)$$

There are two multiplications on the left, and one on the right. Whatever does not depend on the
variable of a sum can come out of that sum.

Write $d$ for the disease, $s$ for the season, $n$ for the net and $t$ for the temperature; $c$ and
$x$ are the observed chills and test. Enumeration puts all three sums in front of one long product.
Push each sum as far in as it will go, and you get:

$$
\begin{aligned}
& P(d, c, x) \\
&= P(c \mid d)\,P(x \mid d) \times \sum_t P(t \mid d) \\
&\times \sum_s P(s) \sum_n P(n)\,P(d \mid s, n)
\end{aligned}
$$
"""

# %% [markdown] fr
r"""
## L’idée : mettre en facteur

Vous la connaissez depuis le collège, c’est la distributivité :

$$ab + ac = a\,(b + c)$$

Il y a deux multiplications à gauche, une seule à droite. Tout ce qui ne dépend pas de la variable
d’une somme peut sortir de cette somme.

Notons $d$ la maladie, $s$ la saison, $m$ la moustiquaire et $t$ la température ; $f$ et $x$ sont les
frissons et le test observés. L’énumération place les trois sommes devant un long produit. En
poussant chaque somme aussi loin que possible vers l’intérieur, on obtient :

$$
\begin{aligned}
& P(d, f, x) \\
&= P(f \mid d)\,P(x \mid d) \times \sum_t P(t \mid d) \\
&\times \sum_s P(s) \sum_m P(m)\,P(d \mid s, m)
\end{aligned}
$$
"""

# %% [markdown] en
r"""
Now compute from the inside out, and write each inner sum down as a small table so that it is never
computed twice.

## Factors

Such a table is a **factor**: one number for each combination of the states of its variables. Each
table of the network is a factor. A factor need not add up to 1. In the code, `kata` holds the
functions of this lesson's kata. Here is P(Chills | Disease):
"""

# %% [markdown] fr
r"""
Il reste à calculer de l’intérieur vers l’extérieur, en notant chaque somme dans un petit tableau
pour ne jamais la refaire.

## Les facteurs

Un tel tableau est un **facteur** : un nombre pour chaque combinaison des états de ses variables.
Chaque table du réseau est un facteur. La somme d’un facteur ne vaut pas forcément 1. Dans le
code, `kata` contient les fonctions du kata de cette leçon. Voici P(Frissons | Maladie) :
"""

# %%
from bayeskata.inference import fatou

fever = fatou()
factors = kata.network_factors(
    fever.parents, fever.tables
)
chills = factors[3]
chills

# %% [markdown] en
r"""
Three operations on factors are all that we need.

**Restrict** a factor to an observation: keep the cells that agree with it. The observed variable
leaves the factor, and the numbers do not change.
"""

# %% [markdown] fr
r"""
Trois opérations sur les facteurs suffisent.

**Restreindre** un facteur à une observation : on garde les cases compatibles avec elle. La variable
observée quitte le facteur, et les nombres ne changent pas.
"""

# %%
seen = {
    "Chills": "yes",
    "Test": "positive",
}
kata.restrict_factor(chills, seen)

# %% [markdown] en
r"""
**Multiply** two factors: the product has the variables of both, and each of its cells is the
product of the two cells that agree with it.

$$(f \times g)(a, b, c) = f(a, b)\,g(b, c)$$

**Sum out** a variable: add up the cells that differ only by its state, as for a marginal.

$$h(a, c) = \sum_b\,(f \times g)(a, b, c)$$

To **eliminate** a variable, multiply all the factors that hold it, sum it out of the product, and
put the result in their place. The whole method is then:

1. Restrict every table to the observations.
2. Eliminate the hidden variables, one at a time.
3. Multiply the factors that remain, and normalise.

We count the work in multiplications. Multiplying $k$ factors into one of $n$ cells takes $k - 1$
for each cell, so it costs $(k - 1) \times n$.

## Worked example

Dakar is for you to work out, in the kata. Here, the same file comes from a village where the rains
last four months, so P(rainy) = <<frac(rains)>>, and where nets were handed out: P(net) =
<<frac(nets)>>. The other tables are Fatou's. Take a pen, and try each turn before you read its tables.

### Restrict {.turn}

The six tables become six factors, with <<sum(len(f.table) for f in work.factors)>> cells in all.
The first two are the priors of Season and Net. Those of Chills and Test have lost their own
variable.
"""

# %% [markdown] fr
r"""
**Multiplier** deux facteurs : le produit a les variables des deux, et chacune de ses cases est le
produit des deux cases compatibles avec elle.

$$(f \times g)(a, b, c) = f(a, b)\,g(b, c)$$

**Sommer** sur une variable : on additionne les cases qui ne diffèrent que par son état, comme pour
une loi marginale.

$$h(a, c) = \sum_b\,(f \times g)(a, b, c)$$

Pour **éliminer** une variable, on multiplie tous les facteurs qui la contiennent, on somme le
produit sur cette variable, et le résultat prend leur place. Toute la méthode tient alors en trois
temps :

1. Restreindre chaque table aux observations.
2. Éliminer les variables cachées, une à la fois.
3. Multiplier les facteurs restants, puis normaliser.

On mesure le travail en multiplications. Multiplier $k$ facteurs en un facteur de $n$ cases en
demande $k - 1$ par case : le coût est $(k - 1) \times n$.

## Exemple détaillé

Le cas de Dakar vous revient, dans le kata. Ici, le même dossier vient d’un village où les pluies
durent quatre mois, d’où P(pluies) = <<frac(rains)>>, et où l’on a distribué des moustiquaires :
P(moustiquaire) = <<frac(nets)>>. Les autres tables sont celles de Fatou. Prenez un stylo, et essayez
chaque tour avant d’en lire les tableaux.

### Restreindre {.turn}

Les six tables deviennent six facteurs, de <<sum(len(f.table) for f in work.factors)>> cases en tout.
Les deux premiers sont les a priori de la saison et de la moustiquaire. Ceux des frissons et du test
ont perdu leur propre variable.
"""

# %% hidden
_, _, f3, f4, _, f6 = work.factors
show(
    shelf(
        work.factors,
        Text("The six factors, with a square per cell.", "Les six facteurs, avec un carré par case."),
    ),
    cells(f3, Text("f₃ = P(Disease | Season, Net)", "f₃ = P(Maladie | Saison, Moustiquaire)")),
    table(
        [[names[f], *f.table.values()] for f in (f4, f6)],
        header=["", *fever.states["Disease"]],
        cell=frac,
        caption=Text(
            "f₄ = P(chills | Disease) and f₆ = P(positive | Disease)",
            "f₄ = P(frissons | Maladie) et f₆ = P(positif | Maladie)",
        ),
    ),
)

# %% [markdown] en
r"""
### Eliminate Temperature {.turn}

Only one factor holds Temperature, so there is nothing to multiply: the cost is
<<temperature.cost>>. The sum is a factor of ones, because every patient has some temperature. A
symptom that nobody measured tells us nothing.
"""

# %% [markdown] fr
r"""
### Éliminer Température {.turn}

Un seul facteur contient Température : il n’y a rien à multiplier, et le coût est
<<temperature.cost>>. La somme est un facteur rempli de 1, car tout patient a une température. Un
symptôme que personne n’a mesuré n’apprend rien.
"""

# %% hidden
eliminated(temperature)

# %% [markdown] en
r"""
### Eliminate Net {.turn}

Two factors hold Net. Their product has <<len(net.product.table)>> cells, so it costs <<net.cost>>.
Then add the rows that differ only by the net. What is left is P(Disease | Season): its first row is
the village's prior during the rains.
"""

# %% [markdown] fr
r"""
### Éliminer Moustiquaire {.turn}

Deux facteurs contiennent Moustiquaire. Leur produit a <<len(net.product.table)>> cases : il coûte
<<net.cost>>. On additionne ensuite les lignes qui ne diffèrent que par la moustiquaire. Il reste
P(Maladie | Saison), dont la première ligne est l’a priori du village pendant les pluies.
"""

# %% hidden
eliminated(net)

# %% [markdown] en
r"""
### Eliminate Season {.turn}

The factor that we have just made holds Season, and so does $f_1$. Their product costs
<<season.cost>>, and its sum is the prior of each disease over the year.
"""

# %% [markdown] fr
r"""
### Éliminer Saison {.turn}

Le facteur que l’on vient de créer contient Saison, tout comme $f_1$. Leur produit coûte
<<season.cost>>, et sa somme est l’a priori de chaque maladie sur l’année.
"""

# %% hidden
eliminated(season)

# %% [markdown] en
r"""
### Multiply what is left, and normalise {.turn}

Four factors remain, all over Disease alone. Their product costs
$(<<len(work.last.inputs)>> - 1) \times <<len(work.last.product.table)>> = <<work.last.cost>>$,
counting the factor of ones like any other. It is P(Disease, chills, positive), and its total is the
evidence, <<work.evidence>>.
"""

# %% [markdown] fr
r"""
### Multiplier ce qui reste, puis normaliser {.turn}

Il reste quatre facteurs, tous sur la seule variable Maladie. Leur produit coûte
$(<<len(work.last.inputs)>> - 1) \times <<len(work.last.product.table)>> = <<work.last.cost>>$, en
comptant le facteur rempli de 1 comme les autres. C’est P(Maladie, frissons, positif), et son total
est l’évidence, <<work.evidence>>.
"""

# %% hidden
last = work.last
joint = {state: p for (state,), p in last.product.table.items()}
show(
    shelf(last.inputs, Text("What is left.", "Ce qui reste."), last.inputs),
    table({Text("product", "produit"): joint, "posterior": work.posterior}),
)

# %% [markdown] en
r"""
## What it saved

We paid $<<" + ".join(str(step.cost) for step in [*work.steps, work.last])>> = <<work.cost>>$
multiplications, against <<work.enumeration_cost>> for enumeration. Nothing was rounded or left
out, so enumeration would find the very same fractions. In code:
"""

# %% [markdown] fr
r"""
## Ce que l’on a gagné

On a payé $<<" + ".join(str(step.cost) for step in [*work.steps, work.last])>> = <<work.cost>>$
multiplications, contre <<work.enumeration_cost>> pour l’énumération. Rien n’a été arrondi ni
négligé : l’énumération trouverait exactement les mêmes fractions. En code :
"""

# %%
order = ["Temperature", "Net", "Season"]
kata.elimination_query(
    "Disease", seen, order,
    village.parents,
    village.states,
    village.tables,
)

# %% hidden
def star_costs(count):
    """Asking about one of `count` symptoms of a disease: the symptoms first, or the disease."""
    asked, *others = symptoms = [f"Symptom {n}" for n in range(count)]
    parents = {"Disease": ()} | dict.fromkeys(symptoms, ("Disease",))
    states = {"Disease": fever.states["Disease"]} | dict.fromkeys(symptoms, ("yes", "no"))
    orders = [*others, "Disease"], ["Disease", *others]
    return [kata.elimination_cost(asked, {}, order, parents, states) for order in orders]


costs = {count: star_costs(count) for count in range(2, 31, 2)}
good, bad = costs[30]

# %% [markdown] en
r"""
## The order matters

Every order gives the same answer, but not at the same price. Try it on another question, P(Chills |
positive), which hides four variables.
"""

# %% [markdown] fr
r"""
## L’ordre compte

Tous les ordres donnent la même réponse, mais pas au même prix. Essayez sur une autre question,
P(Frissons | positif), qui cache quatre variables.
"""

# %% hidden
HIDDEN = "Season", "Net", "Disease", "Temperature"
plans = {order: trace(fever, "Chills", {"Test": "positive"}, order) for order in permutations(HIDDEN)}
cheapest, dearest = (pick(plan.cost for plan in plans.values()) for pick in (min, max))
worst = max(plans.values(), key=lambda plan: plan.cost).steps[0]
assert worst.variable == "Disease"
assert {plan.cost for order, plan in plans.items() if order[-1] == "Disease"} == {cheapest}


def scope(factor):
    return Text("f({scope})").format(scope=joined(SHORT.get(v) or label(v) for v in factor.scope))


def ordered(done):
    left = [v for v in HIDDEN if v not in done]
    plan = plans[(*done, *left)]
    steps = plan.steps[: len(done)] + [plan.last] * (not left)
    line = Text("{v}: ({k} − 1) × {n} = {cost}", "{v} : ({k} − 1) × {n} = {cost}")
    last = Text("Last product", "Dernier produit")
    bill = [
        line.format(v=label(s.variable or last), k=len(s.inputs), n=len(s.product.table), cost=s.cost)
        for s in steps
    ]
    total = Text("**Cost so far: {cost}.**", "**Coût jusqu’ici : {cost}.**")
    if not left:
        total = Text("**Total: {cost}.** The best order costs {best}.", "**Total : {cost}.** Le meilleur ordre coûte {best}.")
    bill.append(total.format(cost=sum(step.cost for step in steps), best=cheapest))
    picture = rack(alive(plan, len(done)), [step.result for step in steps[len(done) - 1 : len(done)]], scope)
    moves = choices(Text("Eliminate:", "Éliminer :"), {v: {"done": (*done, v)} for v in left})
    return [picture, moves if left else None, joined(bill, "<br>")]


live(
    ordered,
    done=(),
    predict=Text(
        "Here are its factors, with a square per cell. Which variable is the worst one to eliminate first?",
        "Voici ses facteurs, avec un carré par case. Par quelle variable est-il le plus coûteux de commencer ?",
    ),
    guesses=map(label, HIDDEN),
    answer=Text(
        "Disease: {k} factors hold it, and their product has {n} cells. Starting there costs up to "
        "{dearest} in all. Keeping it for last costs {cheapest}.",
        "Maladie : {k} facteurs la contiennent, et leur produit a {n} cases. Commencer par elle coûte "
        "jusqu’à {dearest} en tout. La garder pour la fin coûte {cheapest}.",
    ).format(k=len(worst.inputs), n=len(worst.product.table), dearest=dearest, cheapest=cheapest),
    still=ordered(())[0],
)

# %% [markdown] en
r"""
On a larger network the gap is huge. Take one disease that has three states, like Fatou's, and 30
yes/no symptoms, and ask for the probability of the first symptom.

Eliminate the other symptoms first, and each leaves a small factor over Disease: the whole query
costs <<good>>. Eliminate Disease first, and you must multiply every factor in the network, since
they all hold it. That builds the full joint table, and costs <<bad>>.
"""

# %% [markdown] fr
r"""
Sur un réseau plus grand, l’écart devient énorme. Prenons une maladie à trois états, comme celle de
Fatou, avec 30 symptômes binaires, et cherchons la probabilité du premier symptôme.

Si l’on élimine d’abord les autres symptômes, chacun laisse un petit facteur sur Maladie : la
question entière coûte <<good>>. Si l’on élimine d’abord Maladie, il faut multiplier tous les
facteurs du réseau, puisque tous la contiennent. On construit ainsi toute la loi jointe, pour un
coût de <<bad>>.
"""

# %% hidden
figure(
    curves(
        {
            Text("symptoms first", "les symptômes d’abord"): [(n, c[0]) for n, c in costs.items()],
            Text("disease first", "la maladie d’abord"): [(n, c[1]) for n, c in costs.items()],
        },
        x=Text("number of symptoms", "nombre de symptômes"),
        y=Axis(Text("multiplications", "multiplications"), 1, log=True),
        alt=Text(
            "On a logarithmic scale, one cost stays almost flat and the other climbs in a line.",
            "En échelle logarithmique, l’un des coûts reste presque plat, l’autre monte tout droit.",
        ),
    ),
    caption=Text(
        "One query, two orders. The vertical scale is logarithmic.",
        "Une même question, deux ordres. L’échelle verticale est logarithmique.",
    ),
)

# %% [markdown] en
r"""
What decides the cost is the largest product. If it has $w + 1$ variables, we say that the order
has **width** $w$. The smallest width that any order of all the variables can reach is the network's
**treewidth**. For $n$ variables with $d$ states each:

| method | cost grows like |
|---|---|
| enumeration | $O(d^n)$ |
| elimination, at width $w$ | $O(n \cdot d^{w+1})$ |

A chain, or any tree with at most one parent per variable, has treewidth 1 however large it is.
Fatou's network has treewidth <<max(len(step.product.scope) for step in work.steps) - 1>>, because
of the table that ties Disease to its two parents.

Finding the best order is itself a hard problem. In practice, a greedy rule does well: at each turn,
eliminate the variable whose product would be the smallest.
"""

# %% [markdown] fr
r"""
C’est le plus grand produit qui décide du coût. S’il a $w + 1$ variables, on dit que l’ordre est de
**largeur** $w$. La plus petite largeur que puisse atteindre un ordre sur toutes les variables est la
**largeur d’arbre** du réseau. Pour $n$ variables à $d$ états :

| méthode | croissance du coût |
|---|---|
| énumération | $O(d^n)$ |
| élimination, à la largeur $w$ | $O(n \cdot d^{w+1})$ |

Une chaîne, ou tout arbre où chaque variable a au plus un parent, a une largeur d’arbre de 1, quelle
que soit sa taille. Celle du réseau de Fatou est
<<max(len(step.product.scope) for step in work.steps) - 1>>, à cause de la table qui lie Maladie à
ses deux parents.

Trouver le meilleur ordre est en soi un problème difficile. En pratique, une règle gloutonne donne de
bons résultats : à chaque tour, éliminer la variable dont le produit serait le plus petit.
"""

# %% [markdown] en
r"""
## Your turn: back to Dakar

Redo the worked example with Dakar's priors over the year: P(rainy) and P(net) are both
<<frac(fever.tables["Season"][()]["rainy"])>>. Keep your factors: the kata asks for each of them.

??? question "Check your Dakar working"

    It costs <<dakar.cost>> multiplications again, and the last product adds up to
    <<dakar.evidence>>. The posterior must be the one that [enumeration](07_enumeration.py) found.
"""

# %% [markdown] fr
r"""
## À vous : retour à Dakar

Refaites l’exemple détaillé avec les a priori de Dakar sur l’année : P(pluies) et P(moustiquaire) valent
toutes deux <<frac(fever.tables["Season"][()]["rainy"])>>. Gardez vos facteurs : le kata vous les
demandera tous.

??? question "Vérifiez vos calculs pour Dakar"

    Il faut de nouveau <<dakar.cost>> multiplications, et le dernier produit a pour somme
    <<dakar.evidence>>. L’a posteriori doit être celui qu’a trouvé l’[énumération](07_enumeration.py).
"""

# %% [markdown] en
r"""
## Your turn: Cheikh's puncture

Cheikh is a bicycle courier. Rain brings traffic jams, a jam or a puncture makes him late, and a
late delivery brings complaints. A customer has just complained. Did he have a puncture?
"""

# %% [markdown] fr
r"""
## À vous : la crevaison de Cheikh

Cheikh est coursier à vélo. La pluie provoque des bouchons, un bouchon ou une crevaison le met en
retard, et un retard attire les plaintes. Un client vient de se plaindre. Cheikh a-t-il crevé ?
"""

# %% hidden
courier = cheikh()
ride = trace(courier, "Puncture", {"Complaint": "yes"}, ["Rain", "Jam", "Late"])
rows = []
for variable, causes in courier.parents.items():
    for key, row in courier.tables[variable].items():
        pairs = zip(causes, key, strict=True)
        known = [Text("{v} = {s}").format(v=label(v), s=label(s)) for v, s in pairs]
        rows.append([variable, joined(known) if known else "", row["yes"]])
show(
    figure(
        graph(
            courier.parents,
            names={v: label(v) for v in courier.states},
            observed=["Complaint"],
            highlighted=["Puncture"],
        ),
        caption=Text("Each variable is yes or no.", "Chaque variable vaut oui ou non."),
    ),
    table(
        rows,
        header=["variable", Text("given", "sachant"), Text("P(yes)", "P(oui)")],
        cell=frac,
        caption=Text(
            "Cheikh's five tables.",
            "Les cinq tables de Cheikh. Dans le code : Rain, Jam, Puncture, Late, Complaint.",
        ),
    ),
)
rain = ride.steps[0]
apart = [sum(f.restrict({"Jam": "yes"}).table.values()) for f in rain.inputs]

# %% [markdown] en
r"""
Eliminate Rain, then Jam, then Late. Keep your factors: the kata asks for them.

??? question "Check your working"

    Eliminating Rain gives P(jam) = <<rain.result.table["yes",]>>. The last product adds up to
    P(complaint) = <<ride.evidence>>. The answer is P(puncture | complaint) =
    <<ride.posterior["yes"]>>, about twice the prior.

## The usual trap

Multiply first, sum afterwards. It is tempting to sum the variable out of each factor separately,
since the tables stay smaller, but $ab + cd$ is not $(a + c)(b + d)$. For Cheikh's Rain, that gives
$<<frac(apart[0])>> \times <<frac(apart[1])>>$ for a jam in place of
<<frac(rain.result.table["yes",])>>: the probability of rain has vanished.

And cross a factor out as soon as you have used it. Left in the list, it counts twice.

## When the method fails

**No order is good.** When the network is densely linked, every order builds a huge factor. A grid
of 50 × 50 yes/no variables, such as a tiny black and white picture, has at most two parents per
variable, yet its treewidth is at least 50. Some product then has over $2^{50}$ cells.

**No known exact method escapes.** Exact inference in Bayesian networks is NP-hard (Cooper, 1990):
no known algorithm is fast on every network, and it is widely believed that none exists.

## Summary

- Elimination is distributivity: take out of each sum whatever does not depend on its variable.
- Restrict the factors. For each hidden variable, multiply those that hold it, then sum it out.
  Multiply what is left, and normalise once, at the end.
- The answer is exact, in any order. The cost is set by the largest product, which depends on the
  order and can be no better than the treewidth allows.

When that is still too much, the [next lesson](10_sampling.py) gives up exactness and draws at
random.
"""

# %% [markdown] fr
r"""
Éliminez Pluie, puis Bouchon, puis Retard. Gardez vos facteurs : le kata vous les demandera.

??? question "Vérifiez vos calculs"

    L’élimination de Pluie donne P(bouchon) = <<rain.result.table["yes",]>>. Le dernier produit a
    pour somme P(plainte) = <<ride.evidence>>. La réponse est P(crevaison | plainte) =
    <<ride.posterior["yes"]>>, environ le double de l’a priori.

## Le piège classique

On multiplie d’abord, on somme ensuite. Il est tentant de sommer dans chaque facteur séparément,
puisque les tableaux restent plus petits, mais $ab + cd$ n’est pas $(a + c)(b + d)$. Pour la pluie de
Cheikh, on trouverait $<<frac(apart[0])>> \times <<frac(apart[1])>>$ pour un bouchon, au lieu de
<<frac(rain.result.table["yes",])>> : la probabilité de la pluie a disparu.

Rayez aussi chaque facteur dès qu’il a servi. S’il reste dans la liste, il compte deux fois.

## Quand la méthode échoue

**Aucun ordre n’est bon.** Quand le réseau est très maillé, tous les ordres construisent un facteur
énorme. Une grille de 50 × 50 variables binaires, par exemple une minuscule image en noir et blanc,
n’a que deux parents au plus par variable, mais sa largeur d’arbre est d’au moins 50. L’un des
produits dépasse alors $2^{50}$ cases.

**Aucune méthode exacte connue n’y échappe.** L’inférence exacte dans les réseaux bayésiens est
NP-difficile (Cooper, 1990) : aucun algorithme connu n’est rapide sur tous les réseaux, et l’on
pense généralement qu’il n’en existe pas.

## À retenir

- L’élimination, c’est la distributivité : on sort de chaque somme ce qui ne dépend pas de sa
  variable.
- On restreint les facteurs. Pour chaque variable cachée, on multiplie ceux qui la contiennent, puis
  on somme. On multiplie ce qui reste, et on normalise une seule fois, à la fin.
- La réponse est exacte, quel que soit l’ordre. Le coût est fixé par le plus grand produit, qui
  dépend de l’ordre et ne peut pas descendre sous ce que permet la largeur d’arbre.

Quand c’est encore trop, la [leçon suivante](10_sampling.py) renonce à l’exactitude et tire au sort.
"""
