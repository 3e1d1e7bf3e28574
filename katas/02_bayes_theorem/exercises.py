"""Paper exercises on total probability and Bayes' theorem."""

from dataclasses import replace

from sympy import Rational

from bayeskata.exercises import (
    Checkpoint,
    Dice,
    Exercise,
    Problem,
    Table,
    bayes_table,
    exact_decimal,
    percent,
    reworded,
    slip,
    template,
)
from bayeskata.inference import one_observation
from bayeskata.language import Text

from . import mistakes

# Each setting: the story, its three sources, the table's headings, and the two questions.
SOURCES = [
    (
        Text(
            "A stall buys its mangoes from three orchards. One mango is picked at random.",
            "Un étal achète ses mangues à trois vergers. On prend une mangue au hasard.",
        ),
        [Text("Pout"), Text("Bignona"), Text("Sokone")],
        [Text("orchard", "verger"), Text("P(ripe | orchard)", "P(mûre | verger)")],
        Text(
            "What is the probability that it is ripe?",
            "Quelle est la probabilité qu’elle soit mûre ?",
        ),
        Text(
            "It is ripe. What is the probability that it comes from {source}?",
            "Elle est mûre. Quelle est la probabilité qu’elle vienne de {source} ?",
        ),
    ),
    (
        Text(
            "Awa has three ways of getting to class. One morning is picked at random.",
            "Awa a trois moyens de se rendre en cours. On choisit un matin au hasard.",
        ),
        [Text("bus"), Text("taxi"), Text("train")],
        [Text("way", "moyen"), Text("P(on time | way)", "P(à l’heure | moyen)")],
        Text(
            "What is the probability that she is on time?",
            "Quelle est la probabilité qu’elle soit à l’heure ?",
        ),
        Text(
            "She is on time. What is the probability that she came by {source}?",
            "Elle est à l’heure. Quelle est la probabilité qu’elle soit venue en {source} ?",
        ),
    ),
    (
        Text(
            "Three technicians share the repairs in a phone shop. One repair is picked at random.",
            "Dans une boutique de téléphones, trois techniciens se partagent les réparations. "
            "On choisit une réparation au hasard.",
        ),
        [Text("Moussa"), Text("Inès"), Text("Khady")],
        [Text("person", "personne"), Text("P(same day | person)", "P(jour même | personne)")],
        Text(
            "What is the probability that it was finished the same day?",
            "Quelle est la probabilité qu’elle ait été finie le jour même ?",
        ),
        Text(
            "It was finished the same day. What is the probability that it was done by {source}?",
            "Elle a été finie le jour même. Quelle est la probabilité qu’elle ait été faite par "
            "{source} ?",
        ),
    ),
]
# Each setting: the story with its question, then the two hypotheses.
ALARMS = [
    (
        Text(
            "In a herd, {rate} of the goats carry a parasite. A test is positive for {detection} "
            "of the carriers, and for {alarm} of the others. A goat tests positive. What is the "
            "probability that it carries the parasite?",
            "Dans un troupeau, {rate} des chèvres portent un parasite. Un test est positif chez "
            "{detection} des porteuses, et chez {alarm} des autres. Le test d’une chèvre est "
            "positif. Quelle est la probabilité qu’elle porte le parasite ?",
        ),
        {"yes": Text("carrier", "porteuse"), "no": Text("healthy", "saine")},
    ),
    (
        Text(
            "At a mobile money service, {rate} of transfers are frauds. An alert goes off for "
            "{detection} of frauds, and for {alarm} of honest transfers. A transfer sets off the "
            "alert. What is the probability that it is a fraud?",
            "Dans un service de paiement mobile, {rate} des transferts sont des fraudes. Une "
            "alerte se déclenche pour {detection} des fraudes, et pour {alarm} des transferts "
            "honnêtes. Un transfert déclenche l’alerte. Quelle est la probabilité que ce soit "
            "une fraude ?",
        ),
        {"yes": Text("fraud", "fraude"), "no": Text("honest", "honnête")},
    ),
    (
        Text(
            "In a factory, {rate} of the solar panels are cracked. A camera rejects {detection} "
            "of the cracked panels, and {alarm} of the sound ones. A panel is rejected. What is "
            "the probability that it is cracked?",
            "Dans une usine, {rate} des panneaux solaires sont fissurés. Une caméra écarte "
            "{detection} des panneaux fissurés, et {alarm} des panneaux intacts. Un panneau est "
            "écarté. Quelle est la probabilité qu’il soit fissuré ?",
        ),
        {"yes": Text("cracked", "fissuré"), "no": Text("sound", "intact")},
    ),
]

TOTAL = Text(
    "Multiply each prior by its likelihood. The total of the products is P(E), the probability "
    "of the observation.",
    "On multiplie chaque a priori par sa vraisemblance. Le total des produits est P(E), la "
    "probabilité de l’observation.",
)
BAYES = Text(
    "By Bayes' theorem, P({h} | E) = {joint} / {evidence} = {answer}.",
    "D’après le théorème de Bayes, P({h} | E) = {joint} / {evidence} = {answer}.",
)
# For each of SOURCES, what is observed.
EVENTS = [
    Text("the mango is ripe", "la mangue est mûre"),
    Text("Awa is on time", "Awa est à l’heure"),
    Text("it is finished the same day", "la réparation est finie le jour même"),
]
CALL_IT_E = Text("Call E the event “{event}”.", "On note E l’événement « {event} ».")
WHAT_IS = Text("What is {p}?", "Que vaut {p} ?")
JOINT, IF_NOT = Text("P({h}, E)"), Text("P({h} | not E)", "P({h} | non E)")
EACH_SOURCE = Text(
    "E is observed. Give the posterior distribution.", "On observe E. Donnez la loi a posteriori."
)
PRODUCT = Text(
    "By the product rule, multiply the share by the likelihood: {prior} × {likelihood}.",
    "D’après la règle du produit, on multiplie la part par la vraisemblance : {prior} × "
    "{likelihood}.",
)
DIVIDE_EACH = Text(
    "Divide each product of (b) by their total, {evidence}.",
    "On divise chaque produit du (b) par leur total, {evidence}.",
)
WITHOUT_E = Text(
    "Take (a) away from the share: P({h}, not E) = {joint}. Divide by P(not E) = {evidence}.",
    "On retire (a) de la part : P({h}, non E) = {joint}. On divise par P(non E) = {evidence}.",
)

UNWEIGHTED_SUM = reworded(
    mistakes.unweighted_sum,
    en="You added the likelihoods as they are. How much should a rare case count, next to a "
    "common one?",
    fr="Vous avez additionné les vraisemblances telles quelles. Quel poids donner à un cas rare, "
    "face à un cas courant ?",
)
NOT_NORMALISED = reworded(
    mistakes.not_normalised,
    en="This is P(H, E), a share of all the cases. Which cases are left, once E is observed?",
    fr="C’est P(H, E), une part de tous les cas. Quels cas reste-t-il, une fois E observé ?",
)
INVERSE_FALLACY = reworded(
    mistakes.inverse_fallacy,
    en="This is P(E | H), and the question is P(H | E): the prosecutor's fallacy. Which of the "
    "two do you know to be true?",
    fr="C’est P(E | H) alors qu’on demande P(H | E) : l’erreur du procureur. Lequel des deux "
    "événements sait-on réalisé ?",
)
BASE_RATE_NEGLECT = reworded(
    mistakes.base_rate_neglect,
    en="You compared the likelihoods and left the prior out. Were the hypotheses equally "
    "probable before the observation?",
    fr="Vous avez comparé les vraisemblances sans tenir compte de l’a priori. Les hypothèses "
    "étaient-elles aussi probables les unes que les autres avant l’observation ?",
)
EVIDENCE_ONLY = slip(
    "evidence-only",
    en="This is P(E), the denominator. What share of it comes from the hypothesis in question?",
    fr="C’est P(E), le dénominateur. Quelle part en revient à l’hypothèse demandée ?",
)
LIKELIHOOD_ONLY = slip(
    "conditional-for-joint",
    en="This is P(E | H), a share of one source's cases. How common is that source?",
    fr="C’est P(E | H), une part des cas d’une seule source. Quel est le poids de cette source ?",
)
WRONG_COMPLEMENT = slip(
    "wrong-complement",
    en="This is P(not H | E). Which of the two events does the question deny?",
    fr="C’est P(non H | E). Lequel des deux événements la question nie-t-elle ?",
)
POSTERIOR_MISTAKES = NOT_NORMALISED, INVERSE_FALLACY, BASE_RATE_NEGLECT, mistakes.prior_only

Numbers = dict[str, Rational]


@template(en="Total probability", fr="Probabilités totales")
def total_probability(dice: Dice) -> Exercise:
    story, sources, headings, question, _ = dice.choice(SOURCES)
    names = {source.en: source for source in sources}
    prior, likelihood = dice.distribution(names), dice.probabilities(names)
    statement = [story, shares(prior, likelihood, names, headings), question]
    return total(statement, prior, likelihood, names)


@template(en="Where does it come from?", fr="D’où cela vient-il ?")
def which_source(dice: Dice) -> Exercise:
    story, sources, headings, _, question = dice.choice(SOURCES)
    names = {source.en: source for source in sources}
    prior, likelihood = dice.distribution(names), dice.probabilities(names)
    h = dice.choice(list(names))
    statement = [
        story,
        shares(prior, likelihood, names, headings),
        question.format(source=names[h]),
    ]
    return posterior(statement, prior, likelihood, names, h)


@template(en="A false alarm?", fr="Une fausse alerte ?")
def false_alarm(dice: Dice) -> Exercise:
    story, names = dice.choice(ALARMS)
    rate = dice.probability(1, 20, out_of=100)
    detection, alarm = dice.probability(12, 19, out_of=20), dice.probability(1, 5, out_of=20)
    told = story.format(rate=percent(rate), detection=percent(detection), alarm=percent(alarm))
    prior, likelihood = {"yes": rate, "no": 1 - rate}, {"yes": detection, "no": alarm}
    return posterior([told], prior, likelihood, names, "yes")


@template(en="Problem: three sources", fr="Problème : trois sources", by_name=True)
def three_sources(dice: Dice) -> Problem:
    (story, sources, headings, _, _), event = dice.choice(list(zip(SOURCES, EVENTS, strict=True)))
    names = {source.en: source for source in sources}
    prior, likelihood = dice.distribution(names), dice.probabilities(names)
    network, h = one_observation(prior, likelihood), dice.choice(list(names)[:-1])
    joint = {k: network.probability({"H": k, "E": "yes"}) for k in names}
    evidence, after = network.probability({"E": "yes"}), network.query("H", {"E": "yes"})
    factors = {"prior": exact_decimal(prior[h]), "likelihood": exact_decimal(likelihood[h])}
    without = {"joint": exact_decimal(prior[h] - joint[h]), "evidence": exact_decimal(1 - evidence)}
    return Problem(
        [story, shares(prior, likelihood, names, headings), CALL_IT_E.format(event=event)],
        [
            Exercise(
                [WHAT_IS.format(p=JOINT.format(h=names[h]))],
                joint[h],
                [PRODUCT.format(**factors)],
                {LIKELIHOOD_ONLY: likelihood[h]},
            ),
            replace(
                total([WHAT_IS.format(p="P(E)")], prior, likelihood, names),
                follows=lambda a: sum((joint | {h: a}).values()),
            ),
            Exercise(
                [EACH_SOURCE],
                dict(after),
                [DIVIDE_EACH.format(evidence=exact_decimal(evidence))],
                {m: m(prior, likelihood) for m in POSTERIOR_MISTAKES},
                options=names,
                points=2,
                follows=lambda a, b: {k: p / b for k, p in (joint | {h: a}).items()},
            ),
            Exercise(
                [WHAT_IS.format(p=IF_NOT.format(h=names[h]))],
                network.query("H", {"E": "no"})[h],
                [
                    Checkpoint(Text("P(not E)", "P(non E)"), 1 - evidence),
                    WITHOUT_E.format(h=names[h], **without),
                ],
                {WRONG_COMPLEMENT: 1 - after[h], NOT_NORMALISED: prior[h] - joint[h]},
                follows=lambda a, b: (prior[h] - a) / (1 - b),
            ),
        ],
    )


def shares(
    prior: Numbers, likelihood: Numbers, names: dict[str, Text], headings: list[Text]
) -> Table:
    source, observation = headings
    rows = [[names[h], exact_decimal(prior[h]), exact_decimal(likelihood[h])] for h in names]
    return Table([source, Text("share", "part"), observation], rows)


def total(
    statement: list[Text | Table], prior: Numbers, likelihood: Numbers, names: dict[str, Text]
) -> Exercise:
    last = list(names)[-1]
    product = Checkpoint(JOINT.format(h=names[last]), prior[last] * likelihood[last])
    return Exercise(
        statement,
        answer=one_observation(prior, likelihood).probability({"E": "yes"}),
        working=[TOTAL, product, bayes_table(prior, likelihood, names)],
        wrong={m: m(prior, likelihood) for m in (UNWEIGHTED_SUM, mistakes.plain_average)},
    )


def posterior(
    statement: list[Text | Table],
    prior: Numbers,
    likelihood: Numbers,
    names: dict[str, Text],
    h: str,
) -> Exercise:
    network = one_observation(prior, likelihood)
    answer = network.query("H", given={"E": "yes"})[h]
    joint, evidence = network.probability({"H": h, "E": "yes"}), network.probability({"E": "yes"})
    division = BAYES.format(
        h=names[h], joint=exact_decimal(joint), evidence=exact_decimal(evidence), answer=answer
    )
    return Exercise(
        statement,
        answer,
        working=[
            TOTAL,
            Checkpoint("P(E)", evidence),
            bayes_table(prior, likelihood, names),
            division,
        ],
        wrong={m: m(prior, likelihood)[h] for m in POSTERIOR_MISTAKES} | {EVIDENCE_ONLY: evidence},
    )
