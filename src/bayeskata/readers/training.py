"""From a table and a question about it to a naive Bayes classification."""

from collections.abc import Collection, Iterable
from itertools import compress
from typing import Any

from bayeskata.inference import Classification, NaiveBayes
from bayeskata.inference.naive_bayes import TARGET_GIVEN
from bayeskata.inference.names import excerpt, listing
from bayeskata.language import Refusal, Text
from bayeskata.readers.columns import Categories, numbers
from bayeskata.readers.questions import CONTRADICTION
from bayeskata.readers.table import Sheet

MEASUREMENT = Text(
    "Column {column} looks like a measurement ({values}), and counting its values would mean "
    "nothing. Add --gaussian {column}; or --categorical {column} if they really are categories.",
    "La colonne {column} ressemble à une mesure ({values}) : compter ses valeurs n’aurait pas de "
    "sens. Ajoutez --gaussian {column}, ou --categorical {column} si ce sont bien des catégories.",
)
MEASURED_TARGET = Text(
    "The target {column} looks like a measurement ({values}), and naive Bayes predicts a category. "
    "Add --categorical {column} if these really are categories.",
    "La cible {column} ressemble à une mesure ({values}), or Bayes naïf prédit une catégorie. "
    "Ajoutez --categorical {column} si ce sont bien des catégories.",
)
GAUSSIAN_CATEGORY = Text(
    "{column} cannot be Gaussian: it is the target, or is named as categorical.",
    "{column} ne peut pas être gaussienne : c’est la cible, ou elle est déclarée catégorielle.",
)


def classify_sheet(
    sheet: Sheet,
    target: str,
    given: Iterable[tuple[str, Any]],
    *,
    alpha: object = 1,
    gaussian: Collection[str] = (),
    categorical: Collection[str] = (),
    keep_case: bool = False,
    decimal: str | None = None,
) -> Classification:
    """Only the target and the given columns are read. `decimal` is the mark, "." or ","."""

    def title(name: str) -> str:
        return sheet.header[sheet.place(name)]

    def categories(name: str, cells: list[str], problem: Text) -> Categories:
        found = Categories(name, cells, keep_case)
        if name not in counted and found.is_measurement():
            values = listing([*list(found.spellings.values())[:3], "…"])
            raise Refusal(problem.format(column=excerpt(name), values=values))
        return found

    target = title(target)
    measured, counted = set(map(title, gaussian)), set(map(title, categorical))
    for name in measured & {target, *counted}:
        raise Refusal(GAUSSIAN_CATEGORY.format(column=excerpt(name)))

    labels = categories(target, sheet.column(target), MEASURED_TARGET).values
    if None in labels:  # a row with no class teaches nothing, and is not checked
        cells, lines = list(compress(sheet.cells, labels)), list(compress(sheet.lines, labels))
        sheet, labels = Sheet(sheet.header, cells, lines), list(filter(None, labels))

    columns: dict[str, list[Any]] = {target: labels}
    observed: dict[str, Any] = {}
    for name, value in ((title(name), value) for name, value in given):
        if name == target:
            raise Refusal(TARGET_GIVEN.format(column=excerpt(name)))
        if name in measured:
            columns[name] = numbers(name, sheet.column(name), sheet.lines, decimal)
        else:
            found = categories(name, sheet.column(name), MEASUREMENT)
            columns[name], value = found.values, found.find(str(value))
        if (before := observed.setdefault(name, value)) != value:
            said = {"name": name, "one": before, "other": value}
            raise Refusal(CONTRADICTION.format(**{k: excerpt(v) for k, v in said.items()}))
    return NaiveBayes.learn(columns, target, alpha, measured & columns.keys()).classify(observed)
