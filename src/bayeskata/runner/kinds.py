"""Whether a result is of the kind that its statement asks for."""

from typing import Any

from sympy import Expr

from bayeskata.language import Text

OTHER_KIND = Text(
    "Your result is {found}, and the statement asks for {due}: `{annotation}`.",
    "Votre résultat est {found}, et l’énoncé demande {due} : `{annotation}`.",
)
_KINDS = {
    Text("a number", "un nombre"): ("int", "float", "Rational", "Expr"),
    Text("True or False", "True ou False"): ("bool",),
    Text("a string", "une chaîne"): ("str",),
    Text("a dictionary", "un dictionnaire"): ("dict",),
    Text("a list", "une liste"): ("list",),
    Text("a tuple", "un tuple"): ("tuple",),
    Text("a set", "un ensemble"): ("set", "frozenset"),
    Text("a DataFrame", "un DataFrame"): ("DataFrame",),
    Text("a Series", "une Series"): ("Series",),
}
_COLLECTIONS = {"list", "tuple", "set", "frozenset"}  # tests often take one for another


def another_kind(annotation: str, value: Any) -> Text | None:
    """A list where a dictionary is due breaks every law, and none of them is the cause."""
    given = next((k for k in (Expr, str) if isinstance(value, k)), type(value)).__name__
    wanted = annotation.strip("'").partition("[")[0].removeprefix("pd.")
    found, due = (next((k for k in _KINDS if name in _KINDS[k]), None) for name in (given, wanted))
    if found and due and found != due and "|" not in annotation and {given, wanted} - _COLLECTIONS:
        return OTHER_KIND.format(found=found, due=due, annotation=annotation)
    return None
