"""Judging a typed answer against the true value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from bayeskata.exact.read import Reading, read, read_answer, read_number
from bayeskata.exact.write import beside, brief, decimal, is_short, rounded
from bayeskata.language import Refusal, Text, joined

if TYPE_CHECKING:
    from sympy import Rational

Verdict = Literal["exact", "rounded", "coarse", "wrong", "unreadable"]

UNREADABLE = Text("I cannot read your answer.", "Je n’arrive pas à lire votre réponse.")
ECHO = Text("I read your answer as {value}.", "Je lis votre réponse ainsi : {value}.")
EXACT = Text("It is exact.", "Elle est exacte.")
REDUCIBLE = Text(
    "It is exact, but your fraction is not in lowest terms.",
    "Elle est exacte, mais votre fraction n’est pas irréductible.",
)
ROUNDED = Text(
    "It is correctly rounded, but not exact.", "Elle est bien arrondie, mais pas exacte."
)
WRONG = Text("It is wrong.", "Elle est fausse.")
TOO_COARSE = Text(
    "It is too coarse to be accepted: give the fraction, or at least two significant digits.",
    "Elle est trop peu précise pour être acceptée : donnez la fraction, ou au moins deux chiffres "
    "significatifs.",
)
CLOSE = Text(
    "It is close: did you cut off the last digit, or round along the way?",
    "Elle est proche : avez-vous tronqué le dernier chiffre, ou arrondi en cours de calcul ?",
)
PERCENT = Text("Did you leave out the % sign?", "Avez-vous oublié le signe % ?")
ODDS = Text(
    "These are the right odds: which probability do they give?",
    "C’est la bonne cote : quelle probabilité donne-t-elle ?",
)


class WrongAnswer(NamedTuple):
    """A known wrong computation: the value that it gives, and what to say about it."""

    name: str
    value: "Rational"
    message: Text | None = None


@dataclass(frozen=True, repr=False)
class Judgement:
    """`message` echoes what was `read`, and never gives away the true value."""

    verdict: Verdict
    read: Any  # a Fraction, or an answer of another kind; None if it is unreadable
    message: Text
    mistake: str | None = None
    lowest_terms: bool = True

    @property
    def value(self) -> Any:
        """What was read, a number being a sympy Rational."""
        return read_number(self.read) if isinstance(self.read, Fraction) else self.read

    def __str__(self) -> str:
        return str(self.message)

    def __repr__(self) -> str:
        return f"<{self.verdict}: {self.message}>"


def check_answer(
    answer: object,
    expected: object,
    mistakes: "Mapping[str, Rational] | Iterable[WrongAnswer]" = (),
) -> Judgement:
    """The verdict on `answer`. `mistakes` are looked at only if it is wrong."""
    truth = read(expected).value
    try:
        reading = read_answer(answer)
    except Refusal as refusal:
        return Judgement("unreadable", None, joined([UNREADABLE, refusal.text], " "))

    def judged(verdict: Verdict, *said: Text | None, mistake: str | None = None) -> Judgement:
        message = joined([ECHO.format(value=_echo(reading)), *filter(None, said)], " ")
        return Judgement(verdict, reading.value, message, mistake, reading.lowest_terms)

    if reading.value == truth:
        return judged("exact", EXACT if reading.lowest_terms else REDUCIBLE)
    if _rounds(truth, reading):
        return judged("rounded", ROUNDED)
    # Before the mistakes: one digit cannot tell the answer from a wrong value that is near it.
    if (reading.places or 0) > 0 and _rounds(truth, reading, significant=1):
        return judged("coarse", TOO_COARSE)
    if isinstance(mistakes, Mapping):
        mistakes = [WrongAnswer(name, wrong) for name, wrong in mistakes.items()]
    if made := _recognise(reading, mistakes):
        return judged("wrong", WRONG, made.message, mistake=made.name)
    return judged("wrong", WRONG, _near_miss(truth, reading))


def _echo(reading: Reading) -> Text:
    if not is_short(reading.value):
        return brief(reading.value)
    if reading.places is None or not reading.value:
        return beside(reading.value)
    return decimal(reading.value, max(reading.places, 0))


def _rounds(truth: Fraction, reading: Reading, significant: int = 2) -> bool:
    if reading.places is None or reading.significant < significant:
        return False
    return Fraction(rounded(truth, reading.places)) == reading.value


def _recognise(reading: Reading, mistakes: Iterable[WrongAnswer]) -> WrongAnswer | None:
    """The first mistake that gives this very value, or else the first that rounds to it."""
    roughly = None
    for mistake in mistakes:
        wrong = read(mistake.value).value
        if wrong == reading.value:
            return mistake
        if roughly is None and _rounds(wrong, reading):
            roughly = mistake
    return roughly


def _near_miss(truth: Fraction, reading: Reading) -> Text | None:
    if reading.odds and reading.value == truth * (1 + reading.value):
        return ODDS
    if reading.places is None or not reading.value:
        return None
    if truth <= 1 and (100 * truth == reading.value or _rounds(100 * truth, reading)):
        return PERCENT
    off = abs(truth - reading.value) * Fraction(10) ** reading.places
    return CLOSE if reading.places > 0 and reading.significant > 1 and off <= 1 else None
