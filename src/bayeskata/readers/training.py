"""From a table and a question about it to a naive Bayes classification."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import compress
from typing import Any

from bayeskata.inference import Classification, NaiveBayes
from bayeskata.inference.naive_bayes import TARGET_GIVEN
from bayeskata.inference.names import excerpt, listing
from bayeskata.inference.tables import entry
from bayeskata.language import Refusal, Text
from bayeskata.readers.columns import Categories, numbers
from bayeskata.readers.questions import consistent
from bayeskata.readers.table import DataTable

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
    sheet: DataTable,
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

    def categories(name: str, cells: Counter[str], problem: Text) -> Categories:
        found = Categories(name, cells, keep_case)
        if name not in counted and found.is_measurement():
            values = listing([*list(found.spellings.values())[:3], "…"])
            raise Refusal(problem.format(column=excerpt(name), values=values))
        return found

    target, asked = title(target), [(title(name), value) for name, value in given]
    measured, counted = set(map(title, gaussian)), set(map(title, categorical))
    for name in measured & {target, *counted}:
        raise Refusal(GAUSSIAN_CATEGORY.format(column=excerpt(name)))
    if target in dict(asked):
        raise Refusal(TARGET_GIVEN.format(column=excerpt(target)))

    cells = sheet.column(target)
    labels = list(map(categories(target, Counter(cells), MEASURED_TARGET).of.get, cells))
    if None in labels:  # a row with no class teaches nothing, and is not checked
        kept = [list(compress(column, labels)) for column in sheet.columns]
        sheet = DataTable(sheet.header, kept, list(compress(sheet.lines, labels)))
        labels = list(filter(None, labels))

    columns: dict[str, list[Any]] = {name: sheet.column(name) for name, _ in asked}
    for name in [name for name in columns if name in measured]:
        columns[name] = numbers(name, columns[name], sheet.lines, decimal)
    model = NaiveBayes.learn(columns | {target: labels}, target, alpha, measured & columns.keys())

    # Cells are counted as typed and merged afterwards, so each spelling is tidied only once.
    merged, finders = {}, {}
    for name, counts in model.counts.items():
        found = categories(name, _tally((cell, n) for (_, cell), n in counts.items()), MEASUREMENT)
        tidied = (((label, found.of[cell]), n) for (label, cell), n in counts.items())
        merged[name], finders[name] = _tally((key, n) for key, n in tidied if key[1]), found.find
    observed = consistent((name, finders.get(name, entry)(value)) for name, value in asked)
    return replace(model, counts=merged).classify(observed)


def _tally(counts: Iterable[tuple[Any, int]]) -> Counter[Any]:
    total: Counter[Any] = Counter()
    for key, count in counts:
        total[key] += count
    return total
