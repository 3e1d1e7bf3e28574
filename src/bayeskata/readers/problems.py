"""A plain Bayes problem as it is typed: ill=1%,well=99%."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any
from unicodedata import normalize

from bayeskata.exact import beside
from bayeskata.exact.write import Exact
from bayeskata.inference.factor import ratio
from bayeskata.inference.names import excerpt, unknown
from bayeskata.inference.tables import number_or_formula
from bayeskata.inference.updates import HYPOTHESES, OBSERVATIONS, Updates, update
from bayeskata.language import Refusal, Text
from bayeskata.readers.events import CHARACTERS
from bayeskata.readers.files import naming
from bayeskata.readers.questions import read_target

Column = str | Mapping[str, Any]

PRIOR = Text("The prior", "L’a priori")
LIKELIHOOD = Text("Likelihood {n}", "Vraisemblance {n}")
FORM = Text(
    'Write each hypothesis with its probability, as in ill=1%,well=99%, and not "{typed}".',
    "Écrivez chaque hypothèse avec sa probabilité, comme malade=1%,sain=99%, et non « {typed} ».",
)
TWICE = Text('"{name}" is given twice.', "« {name} » est donné deux fois.")
MISSING = Text('"{name}" has no value.', "Il manque la valeur de « {name} ».")
UNKNOWN = Text('There is no hypothesis "{name}".', "Il n’y a pas d’hypothèse « {name} ».")
OUT_OF_RANGE = Text(
    "{name} has {value}, and a probability is between 0 and 1. Did you leave out a % sign?",
    "{name} vaut {value}, or une probabilité est entre 0 et 1. Avez-vous oublié un signe % ?",
)
BAD_SUM = Text("It sums to {total}, not 1.", "Sa somme vaut {total}, et non 1.")
NO_LIKELIHOOD = Text(
    "Give the likelihood of at least one observation.",
    "Donnez la vraisemblance d’au moins une observation.",
)


def read_problem(
    prior: Column, likelihoods: Sequence[Column], hypothesis: str = "", target: object = None
) -> Updates:
    """A prior that falls short of 1 leaves the rest to the one hypothesis that it does not name."""
    if not likelihoods:
        raise Refusal(NO_LIKELIHOOD)
    OBSERVATIONS.check(len(likelihoods))
    with naming(PRIOR):
        before = _column(prior)
    columns = []
    for n, typed in enumerate(likelihoods, 1):
        with naming(LIKELIHOOD.format(n=n)):
            columns.append(_column(typed))
    total = ratio(sum(before.values()))
    unnamed = [name for name in columns[0] if name not in before]
    if len(unnamed) == 1 and before.keys() <= columns[0].keys() and not _is_at_least_1(total):
        before[unnamed[0]] = ratio(1 - total)
    elif total != 1:
        with naming(PRIOR):
            raise Refusal(BAD_SUM.format(total=beside(total)))
    for n, column in enumerate(columns, 1):
        with naming(LIKELIHOOD.format(n=n)):
            _check_names(column, before)
    hypothesis = normalize("NFC", hypothesis).strip() or next(iter(before))
    if hypothesis not in before:
        raise unknown(UNKNOWN, hypothesis, before)
    return update(before, columns, hypothesis, read_target(target))


def _is_at_least_1(total: Exact) -> bool:
    return isinstance(total, Fraction) and total >= 1


def _check_names(column: Mapping[str, Exact], prior: Mapping[str, Exact]) -> None:
    if strangers := [name for name in column if name not in prior]:
        raise unknown(UNKNOWN, strangers[0], prior)
    if missing := [name for name in prior if name not in column]:
        raise Refusal(MISSING.format(name=excerpt(missing[0])))


def _column(typed: Column) -> dict[str, Exact]:
    pairs = list(typed.items()) if isinstance(typed, Mapping) else _pairs(typed)
    HYPOTHESES.check(len(pairs))
    column = {}
    for typed_name, value in pairs:
        name = normalize("NFC", str(typed_name)).strip()
        if not name:
            raise Refusal(FORM.format(typed=excerpt(f"={value}")))
        if name in column:
            raise Refusal(TWICE.format(name=excerpt(name)))
        if not str(value).strip():
            raise Refusal(MISSING.format(name=excerpt(name)))
        column[name] = p = number_or_formula(value)
        if isinstance(p, Fraction) and not 0 <= p <= 1:
            raise Refusal(OUT_OF_RANGE.format(name=excerpt(name), value=beside(p)))
    if not column:
        raise Refusal(FORM.format(typed=""))
    return column


def _pairs(typed: str) -> list[tuple[str, Any]]:
    """A comma is a decimal mark, unless it is the last one before the next equals sign."""
    CHARACTERS.check(len(typed))
    parts = [part.split("=") for part in re.split(r"[,;\n](?=[^,;\n=]*=)", typed.strip(" ,;\n"))]
    if malformed := [part for part in parts if len(part) != 2]:
        raise Refusal(FORM.format(typed=excerpt("=".join(malformed[0]))))
    return [(name, value) for name, value in parts]
