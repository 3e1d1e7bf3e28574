"""How large a problem may be. Each limit is checked before the work that it bounds."""

from typing import NamedTuple

from bayeskata.exact import count
from bayeskata.language import Refusal, Text

TOO_LARGE = Text(
    "Too large: {amount} {what}, and the limit is {most}.",
    "Trop grand : {amount} {what}, alors que la limite est de {most}.",
)


class TooLarge(Refusal):
    """A refusal for size alone."""


class Limit(NamedTuple):
    most: int
    what: Text

    def check(self, amount: int) -> None:
        if amount > self.most:
            said = TOO_LARGE.format(amount=count(amount), what=self.what, most=count(self.most))
            raise TooLarge(said)


VARIABLES = Limit(2_000, Text("variables", "variables"))
ENTRIES = Limit(1_000_000, Text("entries in the tables", "valeurs dans les tables"))
FACTOR_CELLS = Limit(4_000_000, Text("cells in one factor", "cases dans un même facteur"))
FACTOR_DIGITS = Limit(300_000_000, Text("digits in one factor", "chiffres dans un même facteur"))
MULTIPLICATIONS = Limit(50_000_000, Text("multiplications", "multiplications"))
DIGITS = Limit(100_000, Text("digits in one number", "chiffres dans un même nombre"))
ROWS = Limit(100_000, Text("rows in the table asked for", "lignes dans la table demandée"))
TERMS = Limit(1_024, Text("possible terms in the formula", "termes possibles dans la formule"))
POWER = Limit(50, Text("as the power of a letter", "comme puissance d’une lettre"))
TERM_PRODUCTS = Limit(2_000_000, Text("products with letters", "produits avec des lettres"))


def check_digits(bits: int, cells: int) -> None:
    """Refuse a factor of that many cells whose integers take that many bits."""
    if bits > 256:  # shorter ones are bounded by the limit on cells
        DIGITS.check(bits * 3 // 10)
        FACTOR_DIGITS.check(bits * 3 // 10 * cells)
