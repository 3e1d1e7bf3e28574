# %% hidden
from itertools import accumulate
from random import Random

from bayeskata.handout.lesson import Text, figure, labelled
from bayeskata.inference import fatou, one_observation
from bayeskata.views.pictures import Axis, Plot, bars

fever = fatou()
AUGUST = {"Season": "rainy"}
before = fever.query("Disease", AUGUST)
after = fever.query("Disease", AUGUST | {"Chills": "yes"})
chills = {d: fever.query("Chills", {"Disease": d})["yes"] for d in before}

# %% [markdown] en
r"""
# Reasoning under uncertainty

## Fatou has a fever

It is August in Dakar, in the rains. Fatou, 28, comes to the Médina health centre with a fever and
chills. It could be malaria, flu or something else. Dr Ndoye cannot see the disease, only its signs,
and has to choose a treatment today.

A spam filter, a robot with a poor sensor and a weather forecaster are in the same position. They
must act on what they see, when what matters is hidden. This course teaches how to do it with
numbers, and you will write the code yourself. You need basic Python and fractions; the rest starts
here. The medical figures are for teaching, not medical guidance.

## Why logic is not enough

Try to give Dr Ndoye a rule.

- *If chills, then malaria.* False: <<pct(chills["flu"])>> of patients with flu have chills too.
- *If malaria, then chills.* False: <<pct(1 - chills["malaria"])>> of patients with malaria have none.
- *If chills, then malaria or flu or something else.* True, and of no use.

Logic knows true and false, and has no word for "usually". A rule with exceptions is simply false,
and nobody can list all the exceptions.

Searching for a plan fails for the same reason. A route finder assumes that it knows where each
action leads. Cheikh, a bicycle courier, may meet a traffic jam or get a puncture on any road. No
route is sure to get him there on time, so a search for a sure plan finds nothing. Yet some routes
are clearly better than others.

## The idea: degrees of belief

Between false and true, put all the numbers from 0 to 1. A **probability** says how strongly to
believe a statement, given what we know. Fatou does not have <<pct(before["malaria"])>> of a
malaria: she has it or she has not. The number describes Dr Ndoye's knowledge, and it changes when
the doctor learns something.
"""

# %% [markdown] fr
r"""
# Raisonner dans l’incertain

## Fatou a de la fièvre

Nous sommes en août à Dakar, en pleine saison des pluies. Fatou, 28 ans, arrive au centre de santé de
la Médina avec de la fièvre et des frissons. Ce peut être le paludisme, la grippe ou autre chose. Le
Dr Ndoye ne voit pas la maladie, seulement ses signes, et doit choisir un traitement aujourd’hui.

Un filtre anti-spam, un robot au capteur médiocre ou un prévisionniste sont dans la même situation :
ils doivent agir d’après ce qu’ils voient, alors que l’essentiel est caché. Ce cours apprend à le
faire avec des nombres, et c’est vous qui écrirez le code. Il vous faut des bases de Python et savoir
calculer avec des fractions ; le reste commence ici. Les chiffres médicaux sont pédagogiques, sans
valeur médicale.

## Pourquoi la logique ne suffit pas

Essayons de donner une règle au Dr Ndoye.

- *Si frissons, alors paludisme.* Faux : <<pct(chills["flu"])>> des grippés ont aussi des frissons.
- *Si paludisme, alors frissons.* Faux : <<pct(1 - chills["malaria"])>> des malades du paludisme n’en ont pas.
- *Si frissons, alors paludisme ou grippe ou autre chose.* Vrai, mais inutile.

La logique connaît le vrai et le faux, et n’a pas de mot pour « en général ». Une règle qui a des
exceptions est tout simplement fausse, et personne ne peut dresser la liste de toutes les exceptions.

La recherche d’un plan échoue pour la même raison. Un calculateur d’itinéraire suppose qu’il sait où
mène chaque action. Or Cheikh, coursier à vélo, peut tomber sur un bouchon ou crever sur n’importe
quelle route. Aucun trajet ne lui garantit d’arriver à l’heure : chercher un plan sûr ne donne rien.
Certains trajets sont pourtant bien meilleurs que d’autres.

## L’idée : des degrés de croyance

Entre le faux et le vrai, plaçons tous les nombres de 0 à 1. Une **probabilité** dit à quel point il
faut croire une affirmation, compte tenu de ce que l’on sait. Fatou n’a pas
<<pct(before["malaria"])>> d’un paludisme : elle l’a ou elle ne l’a pas. Le nombre décrit ce que sait
le Dr Ndoye, et il change quand le médecin apprend quelque chose.
"""

# %% hidden
only_malaria = one_observation(before, {"malaria": 1, "flu": 0, "other": 0})
beliefs = {
    Text("before the examination", "avant l’examen"): before,
    Text("after seeing chills", "au vu des frissons"): after,
    Text("if only malaria gave chills", "si seul le paludisme donnait des frissons"): (
        only_malaria.query("H", {"E": "yes"})
    ),
}
figure(
    bars(
        {when: labelled(belief) for when, belief in beliefs.items()},
        alt=Text(
            "Chills move belief towards malaria; a rule with no exception would move all of it.",
            "Les frissons déplacent la croyance vers le paludisme ; une règle sans exception la "
            "déplacerait tout entière.",
        ),
    ),
    caption=Text(
        "Dr Ndoye's belief in August. You will compute it in the first two lessons.",
        "La croyance du Dr Ndoye en août. Vous la calculerez dans les deux premières leçons.",
    ),
)

# %% [markdown] en
r"""
Nothing is lost. If only malaria gave chills, the same computation would give 1 for
malaria and 0 for the rest, which is the logical deduction. **Logic is the limit in which every
probability is 0 or 1.**

## Variables and distributions

A **random variable** is a question about the world, with a list of possible answers called its
**states**. Exactly one of them is true. A variable is **observed** if we know its state, and
**hidden** if we do not.

| variable | states | for Fatou |
|---|---|---|
| Season | rainy, dry | observed |
| Chills | yes, no | observed |
| Test | positive, negative | hidden until it is done |
| Disease | malaria, flu, other | hidden |

Nearly every question in this course has the same form: given the observed variables, how probable
is each state of a hidden one?

An **event** is a statement that is true or false, such as "Disease is malaria or flu". The
probabilities of events obey three rules, the **axioms**:

1. $P(A) \ge 0$ for every event $A$.
2. An event that is certain has probability 1.
3. If $A$ and $B$ cannot both be true, then $P(A \text{ or } B) = P(A) + P(B)$.

All the rest follows from them. The **distribution** of a variable gives a probability to each of
its states. One state is certain to be true and no two are true together, so a distribution adds up
to 1. For the same reason,

$$P(\text{not } A) = 1 - P(A)$$

## Worked example

### Count {.turn}

Dr Ndoye opens the register of patients who came with a fever in August.
"""

# %% [markdown] fr
r"""
On n’y perd rien. Si seul le paludisme donnait des frissons, le même calcul donnerait 1 pour
le paludisme et 0 pour le reste : c’est la déduction logique. **La logique est le cas limite où toutes
les probabilités valent 0 ou 1.**

## Variables et lois

Une **variable aléatoire** est une question sur le monde, avec une liste de réponses possibles, ses
**états**. Un et un seul d’entre eux est vrai. Une variable est **observée** si l’on connaît son état,
et **cachée** sinon.

| variable | états | pour Fatou |
|---|---|---|
| Saison | pluies, sèche | observée |
| Frissons | oui, non | observée |
| Test | positif, négatif | cachée tant qu’il n’est pas fait |
| Maladie | paludisme, grippe, autre | cachée |

Presque toutes les questions de ce cours ont la même forme : sachant les variables observées, quelle
est la probabilité de chaque état d’une variable cachée ?

Un **événement** est une affirmation vraie ou fausse, comme « la maladie est le paludisme ou la
grippe ». Les probabilités des événements obéissent à trois règles, les **axiomes** :

1. $P(A) \ge 0$ pour tout événement $A$.
2. Un événement certain a pour probabilité 1.
3. Si $A$ et $B$ sont incompatibles, c’est-à-dire jamais vrais ensemble, alors
   $P(A \text{ ou } B) = P(A) + P(B)$.

Tout le reste en découle. La **loi** d’une variable donne une probabilité à chacun de ses états. L’un
d’eux est vrai à coup sûr, et ils sont incompatibles : la somme d’une loi vaut donc 1. Pour la même
raison,

$$P(\text{non } A) = 1 - P(A)$$

## Exemple détaillé

### Compter {.turn}

Le Dr Ndoye ouvre le registre des patients venus avec de la fièvre en août.
"""

# %%
patients = {
    "malaria": 200,
    "flu": 175,
    "other": 125,
}
total = sum(patients.values())
total

# %% [markdown] en
r"""
### Divide {.turn}

Each count over the total gives the distribution of Disease. In code, a distribution is a
dictionary, and `Rational(a, b)` is the fraction a/b.
"""

# %% [markdown] fr
r"""
### Diviser {.turn}

Chaque effectif divisé par le total donne la loi de la variable Maladie. Dans le code, une loi est un
dictionnaire, et `Rational(a, b)` est la fraction a/b.
"""

# %%
from sympy import Rational

august = {
    "malaria": Rational(200, total),
    "flu": Rational(175, total),
    "other": Rational(125, total),
}
august

# %% [markdown] en
r"""
### Use the axioms {.turn}

"Malaria or flu" is made of two states that exclude each other, so their probabilities add. It is
also "not other", and both roads lead to <<1 - august["other"]>>.
"""

# %% [markdown] fr
r"""
### Appliquer les axiomes {.turn}

« Paludisme ou grippe » réunit deux états incompatibles : leurs probabilités s’additionnent. C’est
aussi le contraire de « autre », et les deux chemins mènent à <<1 - august["other"]>>.
"""

# %%
print(august["malaria"] + august["flu"])
print(1 - august["other"])

# %% [markdown] en
r"""
## Frequency or belief?

The number <<august["malaria"]>> has two readings. As a **frequency**, it is the share of malaria in
a long run of August patients. The share wanders at first, then settles.
"""

# %% [markdown] fr
r"""
## Fréquence ou croyance ?

Le nombre <<august["malaria"]>> se lit de deux façons. Comme **fréquence**, c’est la part du paludisme
dans une longue série de patients d’août. Cette part fluctue au début, puis se stabilise.
"""

# %% hidden
assert august == before
plot = Plot(
    Text(
        "Three jagged curves that start far apart and close in on the same level.",
        "Trois courbes en dents de scie, d’abord éloignées, qui se resserrent sur un même niveau.",
    ),
    Axis(Text("patients seen", "patients vus"), 1, 10_000, log=True),
    Axis(Text("share with malaria", "part du paludisme"), 0, 1),
)
plot.rule(y=august["malaria"])
moments, chance = sorted({round(10 ** (n / 12)) for n in range(49)}), float(august["malaria"])
for seed in range(3):
    draw = Random(seed).random
    cases = list(accumulate(draw() < chance for _ in range(moments[-1])))
    plot.curve([(n, cases[n - 1] / n) for n in moments])
figure(
    plot,
    caption=Text(
        "Three simulated registers. The level line is the probability.",
        "Trois registres simulés. La ligne horizontale est la probabilité.",
    ),
)

# %% [markdown] en
r"""
But there is only one Fatou, and no long run of her. For her, the number is a **degree of belief**:
Dr Ndoye knows nothing yet that sets her apart from the patients in the register. A belief also makes
sense where there is nothing to count, as in "it will rain in Dakar tomorrow".

Both readings obey the same axioms, so the computations are the same. We shall often take our
beliefs from frequencies, then update them for one case.

## Why we compute in fractions

Python's decimal numbers, the **floats**, are rounded in binary. The errors are tiny, but they are
enough to break an equality:
"""

# %% [markdown] fr
r"""
Mais il n’y a qu’une Fatou, et pas une longue série de Fatou. Pour elle, le nombre est un **degré de
croyance** : le Dr Ndoye ne sait encore rien qui la distingue des patients du registre. Une croyance
a aussi un sens quand il n’y a rien à compter, comme dans « il pleuvra demain à Dakar ».

Les deux lectures obéissent aux mêmes axiomes : les calculs sont donc les mêmes. Nous tirerons souvent
nos croyances de fréquences, avant de les mettre à jour pour un cas particulier.

## Pourquoi calculer en fractions

Les nombres à virgule de Python, les **flottants**, sont arrondis en binaire. Les erreurs sont
minuscules, mais elles suffisent à fausser une égalité :
"""

# %%
print(0.1 + 0.2)
print(0.1 + 0.2 == 0.3)

# %% [markdown] en
r"""
A `Rational`, from the sympy library, keeps a whole numerator and a whole denominator, in lowest
terms. It adds, multiplies, divides and compares like any number, mixes with integers, and never
rounds.
"""

# %% [markdown] fr
r"""
Un `Rational`, de la bibliothèque sympy, garde un numérateur et un dénominateur entiers, sous forme
irréductible. Il s’additionne, se multiplie, se divise et se compare comme tout nombre, se mêle aux
entiers, et n’arrondit jamais.
"""

# %%
tenth = Rational(1, 10)
print(tenth + 2 * tenth)
print(3 * tenth == Rational(30, 100))
print((1 - tenth) / 6)

# %% [markdown] en
r"""
So your code gives the very fraction that you find on paper. A test can demand equality, and when
your answer is wrong, it can often tell which mistake you made. Convert with `float(x)` only to
display a result.

## The usual trap

A float slips in, and stays. In Python, `2 / 5` is already a float, and so is anything that touches
one. Wrapping it in `Rational` comes too late:
"""

# %% [markdown] fr
r"""
Votre code donne ainsi la fraction même que vous trouvez sur papier. Un test peut exiger l’égalité,
et quand votre réponse est fausse, il sait souvent dire quelle erreur vous avez faite. Ne convertissez
avec `float(x)` que pour afficher un résultat.

## Le piège classique

Un flottant se glisse dans le calcul, et il y reste. En Python, `2 / 5` est déjà un flottant, et
tout calcul où il entre en donne un autre. Il est alors trop tard pour le passer à `Rational` :
"""

# %%
print(Rational(2, 5) * 0.5)
print(Rational(2 / 5))
print(Rational(2, 5))

# %% [markdown] en
r"""
Write `Rational(2, 5)`, with a comma. Beware also of dividing by zero: sympy raises no error, and
returns `zoo` or `nan`. Test the denominator first.

??? question "Check yourself: is 1/2, 2/5, 1/4 a distribution over the three diseases?"

    No: it adds up to <<Rational(1, 2) + Rational(2, 5) + Rational(1, 4)>>. Someone who believed
    these numbers would give "malaria or flu or other" a probability above 1.

## When the method fails

**The states overlap, or one is missing.** We assume that Fatou has exactly one disease. If she can
have malaria and flu at once, "both" must be a state of its own. And without "other", every fever
would be forced into malaria or flu.

**The numbers come from the wrong people.** The register describes August in Dakar. Over the whole
year, the share of malaria at the same centre is <<fever.query("Disease")["malaria"]>>. An exact
computation on unsuitable figures is exactly wrong, so always say which population a figure is about.

## Summary

- Rules with exceptions defeat logic. Probability grades belief from 0 to 1, and keeps logic as its
  limit.
- A random variable has states, of which exactly one is true. We reason from the observed variables
  to the hidden ones.
- A distribution is never negative and adds up to 1. Events that exclude each other add.
- Compute with `Rational(a, b)`, and keep floats out.

Each lesson from here on ends with a **kata**: a few short functions to write, and tests that tell
you how you are doing. The [Python that they use](98_python.py) fits on one page.

The [next lesson](01_joint_table.py) puts two variables in one table.
"""

# %% [markdown] fr
r"""
Écrivez `Rational(2, 5)`, avec une virgule. Méfiez-vous aussi de la division par zéro : sympy ne lève
pas d’erreur, et renvoie `zoo` ou `nan`. Testez d’abord le dénominateur.

??? question "À vous : 1/2, 2/5 et 1/4 forment-ils une loi sur les trois maladies ?"

    Non : leur somme vaut <<Rational(1, 2) + Rational(2, 5) + Rational(1, 4)>>. Qui croirait ces
    nombres donnerait à « paludisme ou grippe ou autre » une probabilité supérieure à 1.

## Quand la méthode échoue

**Les états se chevauchent, ou il en manque un.** Nous supposons que Fatou a une maladie et une seule.
Si elle peut avoir à la fois le paludisme et la grippe, « les deux » doit être un état à part entière.
Et sans « autre », toute fièvre serait rangée de force dans le paludisme ou la grippe.

**Les chiffres ne viennent pas de la bonne population.** Le registre décrit le mois d’août à Dakar.
Sur l’année entière, la part du paludisme dans le même centre est de
<<fever.query("Disease")["malaria"]>>. Un calcul exact sur des chiffres inadaptés est exactement
faux : précisez toujours sur quelle population porte un chiffre.

## À retenir

- Les règles à exceptions mettent la logique en échec. Les probabilités graduent la croyance de 0 à 1,
  et gardent la logique comme cas limite.
- Une variable aléatoire a des états, dont un seul est vrai. On raisonne des variables observées vers
  les variables cachées.
- Une loi n’a pas de valeur négative, et sa somme vaut 1. Les probabilités d’événements incompatibles
  s’additionnent.
- Calculez avec `Rational(a, b)`, et tenez les flottants à l’écart.

Désormais, chaque leçon se termine par un **kata** : quelques courtes fonctions à écrire, et des tests
qui vous disent où vous en êtes. Le [Python qu’elles demandent](98_python.py) tient sur une page.

La [leçon suivante](01_joint_table.py) réunit deux variables dans un même
tableau.
"""
