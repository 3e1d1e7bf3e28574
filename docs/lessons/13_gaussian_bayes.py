# %% [markdown] en
r"""
# Gaussian naive Bayes

## A temperature never seen before

The tennis club has bought a thermometer and a hygrometer. Today is sunny and windy, at 73 °F (about
23 °C), with 81% humidity. Here are the measurements of [our fourteen days](11_naive_bayes.py):
"""

# %% [markdown] fr
r"""
# Le classifieur naïf gaussien

## Une température jamais vue

Le club de tennis a acheté un thermomètre et un hygromètre. Aujourd’hui, il y a du soleil et du vent,
il fait 73 °F (environ 23 °C) et l’humidité est de 81 %. Voici les mesures de
[nos quatorze jours](11_naive_bayes.py) :
"""

# %% hidden
from math import exp
from math import log as ln
from statistics import NormalDist

from sympy import Matrix, Rational, diag

from bayeskata.draw import weather
from bayeskata.given import normalise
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
from bayeskata.inference import NaiveBayes
from bayeskata.views.pictures import Axis, Plot, region, sampled

kata = solved("gaussian_bayes")
translate(
    mean=Text("mean", "moyenne"),
    variance=Text("variance", "variance"),
    score=Text("score", "score"),
)
days = weather.days()
classes = {c: Text("play = {c}", "jouer = {c}").format(c=label(c)) for c in ("yes", "no")}
points = {
    c: list(zip(*(weather.column(m, play=c) for m in weather.MEASURES), strict=True))
    for c in classes
}


def plane(alt, margin=None):
    axes = Axis(label("fahrenheit"), 60, 90), Axis(label("humidity_percent"), 60, 100)
    plot = Plot(alt, *axes, height=170)
    if margin:
        region(plot, margin, rank=1)
    for rank, c in enumerate(classes):
        plot.points(points[c], classes[c], rank=rank)
    return plot


def scatter(alt, caption, margin=None):
    plot = plane(alt, margin)
    if not margin:
        plot.mark(73, 81, Text("today", "aujourd’hui"))
    return figure(plot, caption=caption)


scatter(
    Text(
        "The 14 days by temperature and humidity. Days without tennis are mostly more humid.",
        "Les 14 jours selon la température et l’humidité. Sans tennis, il fait souvent plus humide.",
    ),
    Text("No past day was at 73 °F, or at 81%.", "Aucun jour passé n’était à 73 °F, ni à 81 %."),
)

# %% [markdown] en
r"""
Counting fails: both counts are 0 in both classes. Yet 73 °F is close to 72 and to 75, and a count
cannot know that.

## The idea: a bell per class

Suppose that within each class, a measurement scatters around a typical value along a **normal**
(or **Gaussian**) curve, the bell. Two numbers fix a bell. The **mean** $\mu$ is its centre. The
**variance** $\sigma^2$ says how wide it is, and its square root $\sigma$ is the **standard
deviation**. Learn both from the $n$ rows of the class:
"""

# %% [markdown] fr
r"""
Le comptage échoue : les deux effectifs sont nuls dans les deux classes. Pourtant, 73 °F est proche
de 72 et de 75, ce qu’un effectif ne peut pas savoir.

## L’idée : une cloche par classe

Supposons que, dans chaque classe, une mesure se disperse autour d’une valeur typique selon une
courbe **normale** (ou **gaussienne**), la cloche. Deux nombres la déterminent. La **moyenne** $\mu$
est son centre. La **variance** $\sigma^2$ mesure sa largeur, et sa racine carrée $\sigma$ est
l’**écart type**. On les apprend sur les $n$ lignes de la classe :
"""

# %% [markdown]
r"""
$$
\begin{aligned}
\mu &= \frac{1}{n} \sum_{i=1}^{n} x_i \\
\sigma^2 &= \frac{1}{n} \sum_{i=1}^{n} (x_i - \mu)^2
\end{aligned}
$$
"""

# %% [markdown] en
r"""
The height of the bell at $x$ is the **density**:
"""

# %% [markdown] fr
r"""
La hauteur de la cloche en $x$ est la **densité** :
"""

# %% [markdown]
r"""
$$
f(x) = \frac{1}{\sqrt{2 \pi \sigma^2}} \, \exp\left(-\frac{(x - \mu)^2}{2 \sigma^2}\right)
$$
"""

# %% [markdown] en
r"""
The exponential falls as $x$ leaves the mean. The factor in front makes the area under the bell
equal to 1, so a wide bell is a low one. **Probabilities are areas**: one exact temperature has
probability 0, and the interval from 72 to 74 °F has the area of the slice above it.

The rest of naive Bayes does not change: a prior, one factor per feature, then normalise.

## Worked example

### Fit the bells {.turn}

In the code, `kata` holds the functions that you will write, and `days` the fourteen rows.
The five days without tennis had these temperatures:
"""

# %% [markdown] fr
r"""
L’exponentielle décroît quand $x$ s’éloigne de la moyenne. Le facteur placé devant ramène à 1 l’aire
sous la cloche : une cloche large est donc basse. **Les probabilités sont des aires** : une
température exacte a une probabilité nulle, et l’intervalle de 72 à 74 °F a pour probabilité l’aire
de la tranche qui le surmonte.

Le reste du classifieur ne change pas : un a priori, un facteur par attribut, puis on normalise.

## Exemple détaillé

### Ajuster les cloches {.turn}

Dans le code, `kata` contient les fonctions que vous allez écrire, et `days` les quatorze lignes.
Voici les températures des cinq jours sans tennis :
"""

# %%
values = [85, 80, 65, 72, 71]
mean = kata.mean_of(values)
variance = kata.variance_of(values)

# %% [markdown] en
r"""
Their mean is <<mean>>, and their variance <<variance>>. Both are exact fractions. Do the same for
each class and each measurement:
"""

# %% [markdown] fr
r"""
Leur moyenne est <<mean>>, et leur variance <<variance>>. Ce sont des fractions exactes. Faisons de
même pour chaque classe et chaque mesure :
"""

# %% hidden
measured = {"fahrenheit": 73, "humidity_percent": 81}
bells = {m: kata.fit_bells(days, "play", m) for m in measured}


def moments(m):
    columns = enumerate(["mean", "variance"])
    return table(
        {name: {label(c): bells[m][c][n] for c in classes} for n, name in columns},
        corner="play",
        caption=label(m),
    )


moments("fahrenheit")

# %% hidden
moments("humidity_percent")

# %% [markdown] en
r"""
### The temperature, as an area {.turn}

No thermometer is perfect, so read “73 °F” as “between 72 and 74”. Its likelihood in each class is
the area of that slice. Areas under a bell are written with a function named erf, which sympy knows
as it knows sines. Every bell reduces to that of mean 0 and variance 1, if you count in standard
deviations from the mean: $z = (x - \mu) / \sigma$. The area to the left of $x$ is then

$$
\frac{1 + \operatorname{erf}(z / \sqrt{2})}{2}
$$

and a slice is the difference of two such areas.
"""

# %% [markdown] fr
r"""
### La température, comme une aire {.turn}

Aucun thermomètre n’est parfait : lisons « 73 °F » comme « entre 72 et 74 ». Sa vraisemblance dans
chaque classe est l’aire de cette tranche. Les aires sous une cloche s’écrivent avec une fonction
nommée erf, que sympy connaît comme il connaît le sinus. Toute cloche se ramène à celle de moyenne 0
et de variance 1, si l’on compte en écarts types à partir de la moyenne : $z = (x - \mu) / \sigma$.
L’aire à gauche de $x$ vaut alors

$$
\frac{1 + \operatorname{erf}(z / \sqrt{2})}{2}
$$

et une tranche est la différence de deux de ces aires.
"""

# %%
area = kata.normal_area
p = area(72, 74, mean, variance)
print(p.evalf(4))

# %% hidden
areas = {
    m: {c: float(kata.normal_area(x - 1, x + 1, *bells[m][c])) for c in classes}
    for m, x in measured.items()
}


def slices(m, low, high, alt, caption):
    plot = Plot(alt, Axis(label(m), low, high), Axis(Text("density", "densité"), 0, 0.075), 150)
    for rank, c in enumerate(classes):
        centre, spread = bells[m][c]
        bell = NormalDist(float(centre), float(spread) ** 0.5).pdf
        name = Text("{c}: area {a}", "{c} : aire {a}").format(c=classes[c], a=dec(areas[m][c], 4))
        plot.shade(sampled(bell, measured[m] - 1, measured[m] + 1, 4), rank=rank)
        plot.curve(sampled(bell, low, high), name, rank=rank)
    return figure(plot, caption=caption)


slices(
    "fahrenheit",
    55,
    95,
    Text(
        "Two bells of temperature, with a slice from 72 to 74. The slice for yes is taller.",
        "Deux cloches de température, avec une tranche de 72 à 74. Celle de oui est plus haute.",
    ),
    Text("73 °F speaks a little for tennis.", "73 °F plaide un peu pour le tennis."),
)

# %% [markdown] en
r"""
### The humidity, as an area {.turn}

In the same way, read “81%” as “between 80 and 82”.
"""

# %% [markdown] fr
r"""
### L’humidité, comme une aire {.turn}

De même, lisons « 81 % » comme « entre 80 et 82 ».
"""

# %% hidden
slices(
    "humidity_percent",
    55,
    100,
    Text(
        "Two bells of humidity, with a slice from 80 to 82, close to where they cross.",
        "Deux cloches d’humidité, avec une tranche de 80 à 82, près de leur croisement.",
    ),
    Text("81% tells us almost nothing.", "81 % ne nous apprend presque rien."),
)

# %% [markdown] en
r"""
### Multiply and normalise {.turn}

The outlook and the wind are still counted, without [smoothing](12_laplace_smoothing.py).
"""

# %% [markdown] fr
r"""
### Multiplier et normaliser {.turn}

Le ciel et le vent se comptent toujours, sans [lissage](12_laplace_smoothing.py).
"""

# %% hidden
counted = {"outlook": "sunny", "windy": "yes"}
plain, smooth = (
    NaiveBayes.learn(weather.by_column(days), "play", alpha).classify(counted) for alpha in (0, 1)
)


def scores(start, factors):
    heat, damp = factors.values()
    return {c: float(start.scores[c]) * heat[c] * damp[c] for c in classes}


def densities(stretch):
    return {
        m: {c: float(kata.normal_density(x, mu, v * stretch[c])) for c, (mu, v) in bells[m].items()}
        for m, x in measured.items()
    }


by_areas = normalise(scores(plain, areas))
lines = {
    "prior": plain.priors,
    "sunny": {c: plain.terms["outlook"][c].likelihood for c in classes},
    "windy": {c: plain.terms["windy"][c].likelihood for c in classes},
    "73 ± 1 °F": {c: dec(areas["fahrenheit"][c], 4) for c in classes},
    Text("81 ± 1%", "81 ± 1 %"): {c: dec(areas["humidity_percent"][c], 4) for c in classes},
    "score": {c: dec(score, 6) for c, score in scores(plain, areas).items()},
    "posterior": by_areas,
}
table({classes[c]: {name: line[c] for name, line in lines.items()} for c in classes}, cell=frac)

# %% [markdown] en
r"""
## Densities are enough

Why ±1, and not ±½? It hardly matters. A thin slice is nearly a rectangle, of area
$\text{width} \times f(x)$. The width is the same in every class, so it cancels when we normalise.
We may as well use the density itself as the factor:
"""

# %% [markdown] fr
r"""
## Les densités suffisent

Pourquoi ±1, et pas ±½ ? Peu importe. Une tranche fine est presque un rectangle, d’aire
$\text{largeur} \times f(x)$. La largeur est la même dans toutes les classes : elle se simplifie
quand on normalise. Autant prendre pour facteur la densité elle-même :
"""

# %%
today = {
    "outlook": "sunny",
    "windy": "yes",
    "fahrenheit": 73,
    "humidity_percent": 81,
}
posterior = kata.gaussian_posterior
result = posterior(days, "play", today)
print(result["no"].evalf(4))

# %% hidden
sizes = plain.model.classes
heights = densities(dict.fromkeys(classes, 1))
unbiased = normalise(scores(plain, densities({c: Rational(n, n - 1) for c, n in sizes.items()})))
smoothed = normalise(scores(smooth, heights))
alone = kata.gaussian_posterior(days, "play", measured)
binned = {
    humidity: NaiveBayes.learn(weather.by_column(days), "play", 0)
    .classify(counted | {"temperature": "mild", "humidity": humidity})
    .posterior["no"]
    for humidity in ("normal", "high")
}

# %% [markdown] en
r"""
The areas gave P(no) = <<dec(by_areas["no"], 4)>>: nearly the same. If a book or a library disagrees
with you by more than that, look at its conventions:

| method | P(no) |
|:--|--:|
| areas, ±1 | <<dec(by_areas["no"], 4)>> |
| densities | <<dec(result["no"], 4)>> |
| densities, variances divided by $n - 1$ | <<dec(unbiased["no"], 4)>> |
| densities, counts [smoothed](12_laplace_smoothing.py) with $\alpha = 1$ | <<dec(smoothed["no"], 4)>> |
| densities, the two measurements alone | <<dec(alone["no"], 4)>> |

We divide by $n$, as scikit-learn's `GaussianNB` does. The last line is what it answers, since it
takes only numbers. So it is the sun and the wind that tip today towards “no”.

## Where the decision changes

Take two classes and one measurement $x$. The **boundary** is where their scores are equal, that is,
where the logarithm of their ratio is 0. The logarithm undoes the exponentials and leaves a
polynomial in $x$. Give sympy symbols for $x$, the two means and the two variances, and ask for
the coefficient of $x^2$. Without `real=True`, sympy would not simplify $\log(\exp(x))$.
"""

# %% [markdown] fr
r"""
Les aires donnaient P(non) = <<dec(by_areas["no"], 4)>> : presque la même chose. Si un livre ou une
bibliothèque s’écarte davantage de votre résultat, regardez ses conventions :

| méthode | P(non) |
|:--|--:|
| aires, ±1 | <<dec(by_areas["no"], 4)>> |
| densités | <<dec(result["no"], 4)>> |
| densités, variances divisées par $n - 1$ | <<dec(unbiased["no"], 4)>> |
| densités, effectifs [lissés](12_laplace_smoothing.py) avec $\alpha = 1$ | <<dec(smoothed["no"], 4)>> |
| densités, les deux mesures seules | <<dec(alone["no"], 4)>> |

Nous divisons par $n$, comme le `GaussianNB` de scikit-learn. La dernière ligne est sa réponse, car
il ne prend que des nombres. Ce sont donc le soleil et le vent qui font pencher la journée vers
« non ».

## Là où la décision change

Prenons deux classes et une seule mesure $x$. La **frontière** est l’endroit où leurs scores sont
égaux, c’est-à-dire où le logarithme de leur rapport est nul. Le logarithme fait disparaître les
exponentielles et laisse un polynôme en $x$. Donnons à sympy des symboles pour $x$, les deux
moyennes et les deux variances, et demandons le coefficient de $x^2$. Sans `real=True`, sympy ne
simplifierait pas $\log(\exp(x))$.
"""

# %%
from sympy import expand, log, solve, symbols

x = symbols("x", real=True)
m1, m2 = symbols("mu1 mu2", real=True)
v, v1, v2 = symbols(
    "v v1 v2", positive=True
)
f1 = kata.normal_density(x, m1, v1)
f2 = kata.normal_density(x, m2, v2)
log_ratio = expand(log(f1 / f2))
log_ratio.coeff(x, 2)

# %% [markdown] en
r"""
The priors only add a constant. With **different variances** the equation is quadratic: it may have
two roots, and the wider bell wins far out on *both* sides. With **equal variances** the $x^2$
cancels, and one point is left. For equal priors, it is halfway between the means:
"""

# %% [markdown] fr
r"""
Les a priori n’ajoutent qu’une constante. À **variances différentes**, l’équation est du second
degré : elle peut avoir deux racines, et la cloche la plus large l’emporte au loin des *deux* côtés.
À **variances égales**, le $x^2$ disparaît et il ne reste qu’un point. Si les a priori sont égaux, il
est à mi-chemin des moyennes :
"""

# %%
line = log_ratio.subs({v1: v, v2: v})
solve(line, x)[0]

# %% hidden
heat = bells["fahrenheit"]
cold, hot = sorted(map(float, kata.boundary_points(plain.priors["no"], heat["no"], heat["yes"])))

# %% [markdown] en
r"""
Our two bells of temperature have different variances. From temperature alone, the classifier says
“yes” between <<dec(cold, 1)>> and <<dec(hot, 1)>> °F, and “no” on either side.

### With two measurements

A bell in two dimensions is a hill. Its shape is given by a **covariance matrix**: the two variances
on the diagonal, and off it the covariance, which says how far the measurements rise together. The
same cancellation gives three classic classifiers. Each says “no” in the hatched area.
"""

# %% [markdown] fr
r"""
Nos deux cloches de température ont des variances différentes. D’après la seule température, le
classifieur dit « oui » entre <<dec(cold, 1)>> et <<dec(hot, 1)>> °F, et « non » de part et d’autre.

### Avec deux mesures

En deux dimensions, la cloche devient une colline. Sa forme est donnée par une **matrice de
covariance** : les deux variances sur la diagonale et, en dehors, la covariance, qui dit à quel point
les mesures augmentent ensemble. La même simplification conduit à trois classifieurs classiques.
Chacun répond « non » dans la zone hachurée.
"""

# %% hidden
centres = {c: Matrix([bells[m][c][0] for m in measured]) for c in classes}
gaps = {c: Matrix([list(Matrix(point) - centres[c]) for point in points[c]]) for c in classes}
own = {c: gaps[c].T * gaps[c] / sizes[c] for c in classes}
shared = dict.fromkeys(classes, own["yes"] * plain.priors["yes"] + own["no"] * plain.priors["no"])
diagonal = {c: diag(*own[c].diagonal()) for c in classes}


def log_score(c, covariance):
    (a, b), (_, d) = (map(float, row) for row in covariance.inv().tolist())
    level = ln(plain.priors[c]) - ln(covariance.det()) / 2
    x0, y0 = map(float, centres[c])
    return lambda x, y: (
        level - (a * (x - x0) ** 2 + d * (y - y0) ** 2) / 2 - b * (x - x0) * (y - y0)
    )


def margin(covariances):
    no, yes = (log_score(c, covariances[c]) for c in ("no", "yes"))
    return lambda x, y: no(x, y) - yes(x, y)


scatter(
    Text(
        "A straight, nearly level boundary at about 90% humidity, with no above it.",
        "Une frontière droite, presque horizontale, vers 90 % d’humidité, avec non au-dessus.",
    ),
    Text(
        "**Linear discriminant analysis** (LDA): both classes share one covariance matrix. The "
        "squares cancel, and the boundary is a straight line.",
        "**Analyse discriminante linéaire** (LDA) : les deux classes partagent une même matrice de "
        "covariance. Les carrés se simplifient, et la frontière est une droite.",
    ),
    margin(shared),
)

# %% hidden
scatter(
    Text(
        "Two curved boundaries, with no in the cool humid corner and in the hot humid corner.",
        "Deux frontières courbes, avec non dans le coin frais et humide et le coin chaud et humide.",
    ),
    Text(
        "**Quadratic discriminant analysis** (QDA): each class has its own matrix. The squares "
        "stay, and the boundary is a conic, here a hyperbola.",
        "**Analyse discriminante quadratique** (QDA) : chaque classe a sa propre matrice. Les "
        "carrés restent, et la frontière est une conique, ici une hyperbole.",
    ),
    margin(own),
)

# %% hidden
still = scatter(
    Text(
        "One arched boundary, with no above it.",
        "Une frontière en arche, avec non au-dessus.",
    ),
    Text(
        "**Naive Bayes** is QDA with diagonal matrices: within a class, its features have "
        "covariance 0. It has fewer numbers to learn.",
        "**Le classifieur naïf** est une QDA à matrices diagonales : dans une classe, ses "
        "attributs ont une covariance nulle. Il a moins de nombres à apprendre.",
    ),
    margin(diagonal),
)
naive, learned = margin(diagonal), plain.priors["no"]


def leaning(prior):
    """The margin with another prior, which only adds a constant to it."""
    shift = ln(prior / (1 - prior)) - ln(learned / (1 - learned))
    return lambda x, y: naive(x, y) + shift


def chance_of_no(prior):
    return 1 / (1 + exp(-leaning(prior)(*measured.values())))


def boundary(prior):
    alt = Text("The area of “no”, for a prior of {p}.", "La zone du « non », pour un a priori de {p}.")
    plot = plane(alt.format(p=frac(prior)), leaning(prior)).mark(*measured.values(), Text("today", "aujourd’hui"))
    said = Text(
        "From today's two measurements, P(no) ≈ {p}: the answer is **{c}**.",
        "D’après les deux mesures du jour, P(non) ≈ {p} : la réponse est **{c}**.",
    )
    return [plot, said.format(p=dec(chance_of_no(prior)), c=label("no" if chance_of_no(prior) > 0.5 else "yes"))]


assert abs(chance_of_no(learned) - alone["no"]) < 1e-9
live(
    boundary,
    prior=slider(Text("Prior of “no”", "A priori de « non »"), [Rational(n, 14) for n in range(1, 14)], learned),
    predict=Text(
        "Suppose that half of all days had no tennis, and the bells stayed the same. What would happen to "
        "the area of “no”, below?",
        "Supposez que la moitié des jours soient sans tennis, les cloches restant les mêmes. Que "
        "deviendrait la zone du « non », ci-dessous ?",
    ),
    guesses=[Text("It grows", "Elle grandit"), Text("It stays", "Elle ne change pas"), Text("It shrinks", "Elle rétrécit")],
    answer=Text(
        "It grows: a more probable class needs less support from the measurements. Today's P(no) goes "
        "from {before} to {after}, which is not yet enough to change the answer.",
        "Elle grandit : une classe plus probable a moins besoin de l’appui des mesures. Pour aujourd’hui, "
        "P(non) passe de {before} à {after}, ce qui ne suffit pas encore à changer la réponse.",
    ).format(before=dec(chance_of_no(learned)), after=dec(chance_of_no(Rational(1, 2)))),
    still=still,
)

# %% [markdown] en
r"""
## The usual trap: a density is not a probability

A narrow bell has to be tall, for its area to be 1. Here is the top of one with
$\sigma = 1/10$:
"""

# %% [markdown] fr
r"""
## Le piège classique : une densité n’est pas une probabilité

Une cloche étroite doit être haute pour que son aire vaille 1. Voici le sommet de celle dont
$\sigma = 1/10$ :
"""

# %%
variance = Rational(1, 100)
kata.normal_density(0, 0, variance)

# %% [markdown] en
r"""
Nothing is wrong, so do not clip it to 1. A density is a probability *per unit* (per degree, say),
and only the normalised scores are probabilities. Note too that the function takes the variance,
1/100, and not $\sigma$.

??? question "Check yourself: we convert every temperature to °C. Does the posterior change?"

    No. A degree Celsius is 9/5 of a degree Fahrenheit, so the density of the temperature is
    multiplied by 9/5. It is the same in every class, and cancels when we normalise.

## When the method fails

- **A constant feature.** If all the rows of a class hold the same value, the variance is 0 and the
  formula divides by 0. The kata raises `ValueError`; scikit-learn adds a tiny amount to every
  variance.
- **Far from the data.** None of our days was below <<min(weather.column("fahrenheit"))>> °F. The
  boundary at <<dec(cold, 1)>> °F comes from the shape of the bells, not from anything seen.
- **Not a bell.** Say Cheikh's late deliveries cluster at 8 in the morning and 6 in the evening. One
  bell would put its top at 1 in the afternoon, when the roads are clear.

The alternative is **binning**: cut the scale into intervals, and count them as categories. That is
where “normal” and “high” humidity came from, with a cut above 80%. Bins assume no shape, but they
jump. With today's weather in bins, P(no) is <<dec(binned["normal"])>> at 80% humidity and
<<dec(binned["high"])>> at 81%.

## Summary

- For a measured feature, learn a mean and a variance per class. We divide by $n$.
- Use the density as the factor: the width of the interval cancels.
- A density may exceed 1. Areas are probabilities.
- Equal variances give a linear boundary (LDA), different ones a quadratic boundary (QDA). Naive
  Bayes is the case with no covariance.
- If the values do not look like a bell, use bins.

The [next lesson](14_decisions.py) turns a probability into an action.
"""

# %% [markdown] fr
r"""
Il n’y a pas d’erreur : ne la ramenez pas à 1. Une densité est une probabilité *par unité* (par
degré, par exemple), et seuls les scores normalisés sont des probabilités. Notez aussi que la
fonction attend la variance, 1/100, et non $\sigma$.

??? question "À vous : on convertit toutes les températures en °C. L’a posteriori change-t-il ?"

    Non. Un degré Celsius vaut 9/5 de degré Fahrenheit, donc la densité de la température est
    multipliée par 9/5. Ce facteur est le même dans toutes les classes, et se simplifie quand on
    normalise.

## Quand la méthode échoue

- **Un attribut constant.** Si toutes les lignes d’une classe ont la même valeur, la variance est
  nulle et la formule divise par 0. Le kata lève `ValueError` ; scikit-learn ajoute une quantité
  infime à chaque variance.
- **Loin des données.** Aucun de nos jours n’était sous <<min(weather.column("fahrenheit"))>> °F. La
  frontière à <<dec(cold, 1)>> °F vient de la forme des cloches, et non de ce que l’on a vu.
- **Pas une cloche.** Si les retards de Cheikh se concentrent vers 8 heures et 18 heures, une seule
  cloche place son sommet à 13 heures, quand les routes sont dégagées.

L’autre méthode est la **discrétisation** : on découpe l’échelle en intervalles, que l’on compte
comme des catégories. C’est de là que venaient les humidités « normale » et « élevée », avec une
coupure au-dessus de 80 %. Les intervalles ne supposent aucune forme, mais ils font des sauts. Avec
la météo du jour ainsi découpée, P(non) vaut <<dec(binned["normal"])>> à 80 % d’humidité et
<<dec(binned["high"])>> à 81 %.

## À retenir

- Pour un attribut mesuré, on apprend une moyenne et une variance par classe. Nous divisons par $n$.
- On prend la densité pour facteur : la largeur de l’intervalle se simplifie.
- Une densité peut dépasser 1. Ce sont les aires qui sont des probabilités.
- Des variances égales donnent une frontière linéaire (LDA), des variances différentes une frontière
  quadratique (QDA). Le classifieur naïf est le cas sans covariance.
- Si les valeurs ne ressemblent pas à une cloche, on discrétise.

La [leçon suivante](14_decisions.py) passe de la probabilité à l’action.
"""
