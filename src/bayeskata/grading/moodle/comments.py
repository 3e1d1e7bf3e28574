"""Our comment in a row of the worksheet, and how to tell later that nobody has edited the row."""

import re
from collections.abc import Sequence
from fractions import Fraction
from html import escape, unescape
from zlib import crc32

from bayeskata.grading.gradebook import shown
from bayeskata.language import Text, joined

SCORE = Text("bayeskata: {total}/{maximum} points.", "bayeskata : {total}/{maximum} points.")
_NUMBER = r"(\d{1,9}(?:[.,]\d\d?)?)"
_SCORE = re.compile(rf"bayeskata\s?: {_NUMBER}/{_NUMBER} points\.\s*")
_SEALED = re.compile(r"(.*) \[([0-9a-f]{4})\]", re.DOTALL)

# Version 0.1 put no seal after its reasons, so they are known by the way they end.
_UNSEALED = re.compile(
    r"""(
      \.py\ was\ found | kata’s\ file\ was\ found | \.py\ n’a\ été\ trouvé
    | (none\ was\ graded|aucun\ n’a\ été\ corrigé|was\ not\ read|pas\ été\ lu)\s?:\ .*(\.\w+|…)
    | (during\ grading|pendant\ la\ correction|cannot\ be\ read|ou\ illisible)\ \(.*\)
    | by\ a\ password | par\ un\ mot\ de\ passe | ordinary\ zip\ format | format\ zip\ ordinaire
    | \d\ (MB|Mo|files|fichiers|zips) | UTF-8
    | the\ one\ before\ it | cette\ ligne\ et\ la\ précédente
    | shows\ a\ value | affiche\ une\ valeur | (in\ another\ file|dans\ un\ autre\ fichier)
    | is\ no\ answer | n’y\ a\ pas\ de\ réponse
    )\.$
    | (method\ needs|que\ nécessaire|something\ huge|objet\ énorme|that\ case|rapproche-t-il)\s?\?$
    | (Your\ code\ raised|Votre\ code\ a\ levé)\ \w+(:\ ((?!\.\s).)*)?$
    """,
    re.VERBOSE,
)


def comment(total: Fraction, maximum: Fraction, reasons: Sequence[Text]) -> str:
    """Moodle shows it as HTML. Reasons end with a seal, which any edit of them breaks."""
    score = SCORE.format(total=shown(total), maximum=shown(maximum))
    words = str(joined(reasons, " "))
    return escape(f"{score} {words} [{_seal(words)}]" if words else str(score))


def is_ours(written: str, grade: Fraction | None, maximum: Fraction) -> bool:
    """Whether the comment is as we wrote it, and the grade still the one that it states."""
    score = _SCORE.match(written)
    if not score or persons_words(written):
        return False
    total, out_of = (Fraction(number.replace(",", ".")) for number in score.groups())
    if grade is None or not out_of:
        return grade is None
    leeway = (1 + 2 * maximum / out_of) / 200  # all three figures are rounded to hundredths
    return abs(grade - total / out_of * maximum) <= leeway


def persons_words(written: str) -> str:
    """What a comment holds, other than our own words."""
    score = _SCORE.match(written)
    if not score:
        return written
    rest = " ".join(unescape(written[score.end() :]).split())
    sealed = _SEALED.fullmatch(rest)
    return "" if (sealed[2] == _seal(sealed[1]) if sealed else _UNSEALED.search(rest)) else rest


def _seal(words: str) -> str:
    """Of letters and digits alone: the worksheet does not give back spacing or markup."""
    return f"{crc32(''.join(filter(str.isalnum, words)).encode()) % 2**16:04x}"
