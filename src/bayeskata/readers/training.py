"""From a table and a question about it to a naive Bayes classification."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from bayeskata.inference import Classification, NaiveBayes
from bayeskata.inference.naive_bayes import TARGET_GIVEN, tally
from bayeskata.inference.names import excerpt, listing
from bayeskata.language import Refusal, Text
from bayeskata.readers.categories import Categories
from bayeskata.readers.columns import Numbers
from bayeskata.readers.conventions import ONCE
from bayeskata.readers.questions import consistent
from bayeskata.readers.strays import strays
from bayeskata.readers.table import DataTable, tidy
from bayeskata.readers.weights import check_for_counts, weights

SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#VALEUR!", "#REF!")

NO_CLASS, NO_WEIGHT = Text("no class", "pas de classe"), Text("a weight of 0", "poids nul")
BLANKS = Text(
    'Read as an empty cell in {column}: "{values}".',
    "Lu comme une cellule vide dans {column} : « {values} ».",
)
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
    weight: str | int | None = None,
    missing: Collection[str] = (),
    keep_lines: Collection[int] = (),
) -> Classification:
    """Only the target and the given columns are read. `decimal` is the mark, "." or ","."""

    def title(name: str) -> str:
        return sheet.header[sheet.place(name)]

    def categories(name: str, cells: Counter[str], problem: Text) -> Categories:
        found = Categories(name, cells, blanks, keep_case)
        if name not in counted:
            if found.is_measurement():
                values = listing([*list(found.spellings.values())[:3], "…"])
                raise Refusal(problem.format(column=excerpt(name), values=values))
            found.refuse_twins()
        return found

    target, asked = title(target), [(title(name), value) for name, value in given]
    measured, counted = set(map(title, gaussian)), set(map(title, categorical))
    blanks = [*map(tidy, missing or ["?"]), *SPREADSHEET_ERRORS]
    if both := measured & {target, *counted}:
        raise Refusal(GAUSSIAN_CATEGORY.format(column=excerpt(min(both))))
    if target in dict(asked):
        raise Refusal(TARGET_GIVEN.format(column=excerpt(target)))

    # A row with no class teaches nothing, and is not checked.
    sheet = sheet.without(_classless(sheet, target, blanks))
    sheet = sheet.without(strays(sheet, target, keep_lines))
    notes, shares = [], None
    if weight is None:
        notes += check_for_counts(sheet, {target, *dict(asked), *measured, *counted})
    elif str(weight) != ONCE or ONCE in sheet.header:
        shares = weights(sheet, title(str(weight)), decimal)
        empty = (number for number, share in zip(sheet.lines, shares, strict=True) if not share)
        sheet, shares = sheet.without(dict.fromkeys(empty, NO_WEIGHT)), list(filter(None, shares))

    classes = categories(target, Counter(sheet.column(target)), MEASURED_TARGET)
    columns: dict[str, list[Any]] = {name: sheet.column(name) for name, _ in asked}
    read: dict[str, Categories | Numbers] = {}
    for name in [name for name in columns if name in measured]:
        read[name] = numbers = Numbers(sheet, name, decimal, blanks)
        columns[name] = numbers.values
    labels = list(map(classes.of.get, sheet.column(target)))
    model = NaiveBayes.learn(columns | {target: labels}, target, alpha, list(read), shares)

    # Cells are counted as typed and merged afterwards, so each spelling is tidied only once.
    merged = {}
    for name, counts in model.counts.items():
        cells = tally((cell for _, cell in counts), counts.values())
        read[name] = found = categories(name, Counter(cells), MEASUREMENT)
        kept = {key: count for key, count in counts.items() if key[1] in found.of}
        merged[name] = dict(tally(((c, found.of[cell]) for c, cell in kept), kept.values()))
    observed = consistent((name, read[name].find(value)) for name, value in asked)

    for name, column in {target: classes, **read}.items():
        if column.blanks:
            notes.append(BLANKS.format(column=excerpt(name), values=listing(column.blanks)))
        if isinstance(column, Categories):
            notes += column.notes()
    result = replace(model, counts=merged).classify(observed)
    return replace(result, notes=(*sheet.notes(), *notes))


def _classless(sheet: DataTable, target: str, blanks: Collection[str]) -> dict[int, Text]:
    cells = sheet.column(target)
    if empty := {cell for cell in set(cells) if tidy(cell) in ("", *blanks)}:
        return {n: NO_CLASS for n, cell in zip(sheet.lines, cells, strict=True) if cell in empty}
    return {}
