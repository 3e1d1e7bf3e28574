"""Wrong computations that the tests recognise. None of them is the answer."""

from sympy import Rational

from bayeskata.course import mistake
from bayeskata.given import normalise
from bayeskata.inference import one_observation

Table = dict[str, Rational]


def _both(prior: Table, likelihood: Table) -> Table:
    network = one_observation(prior, likelihood)
    return {h: network.probability({"H": h, "E": "yes"}) for h in prior}


def _ill(p: Rational, if_ill: Rational, if_healthy: Rational) -> Rational:
    network = one_observation({"ill": p, "well": 1 - p}, {"ill": if_ill, "well": if_healthy})
    return network.query("H", {"E": "yes"})["ill"]


@mistake(
    "joint",
    en="You added the prior and the likelihood. Of the patients who have the disease, only some "
    "have the symptom: which operation takes a share of a share?",
    fr="Vous avez additionné l’a priori et la vraisemblance. Parmi les malades, seuls certains "
    "ont le symptôme : quelle opération prend une fraction d’une fraction ?",
)
def added(prior: Table, likelihood: Table) -> Table:
    return {h: prior[h] + likelihood[h] for h in prior}


@mistake(
    "evidence",
    en="You added the likelihoods as they are, as if every hypothesis were certain. How much "
    "should a rare disease count in P(e), next to a common one?",
    fr="Vous avez additionné les vraisemblances telles quelles, comme si chaque hypothèse était "
    "certaine. Quel poids donner à une maladie rare dans P(e), face à une maladie courante ?",
)
def unweighted_sum(prior: Table, likelihood: Table) -> Rational:
    return sum(likelihood.values())


@mistake(
    "evidence",
    en="You took the plain average of the likelihoods. Are the hypotheses all equally probable?",
    fr="Vous avez fait la moyenne simple des vraisemblances. Les hypothèses sont-elles toutes "
    "aussi probables ?",
)
def plain_average(prior: Table, likelihood: Table) -> Rational:
    return sum(likelihood.values()) / len(likelihood)


@mistake(
    "evidence",
    en="Only the first hypothesis counts in your result. Does a `return` or a `break` end your "
    "loop too early?",
    fr="Seule la première hypothèse compte dans votre résultat. Un `return` ou un `break` arrête-"
    "t-il votre boucle trop tôt ?",
)
def first_term_only(prior: Table, likelihood: Table) -> Rational:
    return next(iter(_both(prior, likelihood).values()))


@mistake(
    "posterior",
    en="These add up to {total}, not 1. You have P(H, E): which number turns it into P(H | E)?",
    fr="La somme vaut {total}, et non 1. Vous avez P(H, E) : quel nombre en fait P(H | E) ?",
)
def not_normalised(prior: Table, likelihood: Table) -> Table:
    return _both(prior, likelihood)


@mistake(
    "posterior",
    en="You returned P(E | H), and the question is P(H | E): this is the prosecutor's fallacy. "
    "Among which patients should you count: those with the disease, or those with the symptom?",
    fr="Vous renvoyez P(E | H) alors qu’on demande P(H | E) : c’est l’erreur du procureur. "
    "Parmi quels patients faut-il compter : ceux qui ont la maladie, ou ceux qui ont le symptôme ?",
)
def inverse_fallacy(prior: Table, likelihood: Table) -> Table:
    return dict(likelihood)


@mistake(
    "posterior",
    en="These are the likelihoods, normalised: the prior has no effect on them. Should chills "
    "point to malaria as strongly in Paris as in Dakar?",
    fr="Ce sont les vraisemblances, normalisées : l’a priori n’y change rien. Des frissons "
    "doivent-ils évoquer le paludisme autant à Paris qu’à Dakar ?",
)
def base_rate_neglect(prior: Table, likelihood: Table) -> Table:
    return normalise(likelihood)


@mistake(
    "posterior",
    en="This is the prior, unchanged. Where does the observation come into your computation?",
    fr="C’est l’a priori, inchangé. Où l’observation intervient-elle dans votre calcul ?",
)
def prior_only(prior: Table, likelihood: Table) -> Table:
    return dict(prior)


@mistake(
    "posterior",
    en="You divided by the sum of the likelihoods, which is not P(E). What must the denominator "
    "be for your results to add up to 1?",
    fr="Vous avez divisé par la somme des vraisemblances, qui n’est pas P(E). Que doit valoir le "
    "dénominateur pour que la somme de vos résultats fasse 1 ?",
)
def unweighted_denominator(prior: Table, likelihood: Table) -> Table:
    return {h: p / sum(likelihood.values()) for h, p in _both(prior, likelihood).items()}


@mistake(
    "screening",
    en="This is P(positive | ill), the detection rate. The patient already has a positive test: "
    "who else, besides the ill, tests positive?",
    fr="C’est P(positif | malade), le taux de détection. Or le test est déjà positif : qui "
    "d’autre que les malades peut avoir un test positif ?",
)
def detection_as_answer(prevalence: Rational, detection: Rational, alarm: Rational) -> Rational:
    return detection


@mistake(
    "screening",
    en="Your result does not depend on the prevalence. If the disease is very rare, where do "
    "most positive tests come from?",
    fr="Votre résultat ne dépend pas de la prévalence. Si la maladie est très rare, d’où "
    "viennent la plupart des tests positifs ?",
)
def prevalence_ignored(prevalence: Rational, detection: Rational, alarm: Rational) -> Rational:
    return detection / (detection + alarm)


@mistake(
    "screening",
    en="You applied the false-alarm rate to everybody. Who can get a false alarm, and what share "
    "of the population are they?",
    fr="Vous appliquez le taux de fausses alertes à tout le monde. Qui peut subir une fausse "
    "alerte, et quelle part de la population cela représente-t-il ?",
)
def missing_complement_weight(p: Rational, detection: Rational, alarm: Rational) -> Rational:
    return p * detection / (p * detection + alarm)


@mistake(
    "screening",
    en="You used 1 − false_alarm, which is P(negative | healthy). Was the test negative?",
    fr="Vous utilisez 1 − false_alarm, c’est-à-dire P(négatif | sain). Le test était-il négatif ?",
)
def specificity_for_false_alarm(p: Rational, detection: Rational, alarm: Rational) -> Rational:
    return _ill(p, detection, 1 - alarm)


@mistake(
    "screening",
    en="You used 1 − detection for the healthy. That is how often the test misses an ill person: "
    "which argument says how it behaves on a healthy one?",
    fr="Vous utilisez 1 − detection pour les personnes saines. C’est la part des malades que le "
    "test rate : quel argument décrit son comportement sur une personne saine ?",
)
def likelihoods_sum_to_one(p: Rational, detection: Rational, alarm: Rational) -> Rational:
    return _ill(p, detection, 1 - detection)


@mistake(
    "screening",
    en="Python reads `a / b * c + d` as `((a / b) * c) + d`. Is the whole of your denominator in "
    "brackets?",
    fr="Python lit `a / b * c + d` comme `((a / b) * c) + d`. Votre dénominateur est-il tout "
    "entier entre parenthèses ?",
)
def denominator_unbracketed(p: Rational, detection: Rational, alarm: Rational) -> Rational:
    return detection**2 + alarm - p * alarm


@mistake(
    "prevalence_needed",
    en="This prevalence always gives a posterior of 1/2. Where does `target` come in?",
    fr="Cette prévalence donne toujours un a posteriori de 1/2. Où intervient `target` ?",
)
def target_ignored(target: Rational, detection: Rational, alarm: Rational) -> Rational:
    return alarm / (detection + alarm)


@mistake(
    "prevalence_needed",
    en="This prevalence would be right if everybody could get a false alarm. Who can, and what "
    "share of the population are they?",
    fr="Cette prévalence serait juste si tout le monde pouvait subir une fausse alerte. Qui le "
    "peut, et quelle part de la population cela représente-t-il ?",
    unless=r"odds|cote",  # the prior odds, never turned into a probability, are the same number
)
def alarms_for_everybody(target: Rational, detection: Rational, alarm: Rational) -> Rational:
    return target * alarm / (detection * (1 - target))


@mistake(
    "prevalence_needed",
    en="This is the posterior that a prevalence of `target` would give. Here the posterior is "
    "known: which number is the unknown, and is each rate in its place?",
    fr="C’est l’a posteriori que donnerait une prévalence égale à `target`. Ici, l’a posteriori "
    "est connu : quelle est l’inconnue, et chaque taux est-il à sa place ?",
    unless=r"solve",
)
def target_as_prevalence(target: Rational, detection: Rational, alarm: Rational) -> Rational:
    return _ill(target, detection, alarm)
