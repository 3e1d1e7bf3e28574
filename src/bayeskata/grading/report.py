"""The instructor's page: where the class stumbles, and what to look at before releasing marks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, median

from bayeskata.course import Kata
from bayeskata.document import Table, html
from bayeskata.document.html import Html, tag
from bayeskata.document.spans import prose
from bayeskata.grading.feedback import NOT_WRITTEN
from bayeskata.grading.marks import Gradebook
from bayeskata.grading.page import page
from bayeskata.language import Text, joined
from bayeskata.views.pictures import Picture, bars, number
from bayeskata.views.results import STATUS

MOST_BARS = 12
BANDS = 10

TITLE = Text("Class report", "Bilan de la classe")
SUMMARY = Text(
    "Submissions: {count}. Mean: {mean} / {maximum}. Median: {median}.",
    "Rendus : {count}. Moyenne : {mean} / {maximum}. Médiane : {median}.",
)
REPEAT = Text(
    "To repeat this run, add `--seed {seed}`.",
    "Pour reproduire cette correction, ajoutez `--seed {seed}`.",
)
UNSET = Text(
    "These katas count in the maximum, but nobody worked on them: {katas}. To leave them out, name "
    "the others with --kata.",
    "Ces katas comptent dans le maximum, mais personne ne les a traités : {katas}. Pour les "
    "écarter, nommez les autres avec --kata.",
)
TO_CHECK = Text("To check before you release the marks", "À vérifier avant de publier les notes")
TOTALS = Text("Students by total", "Étudiants par total")
HARDEST = Text("Steps most often tried and failed", "Étapes le plus souvent tentées sans succès")
MISTAKES = Text("Most common mistakes", "Erreurs les plus fréquentes")
TOLD = Text("What these students were told", "Ce qui a été dit à ces étudiants")
EVERY_STEP = Text("Every step", "Toutes les étapes")
STUDENTS = Text("Students", "Étudiants")
STUDENT, PROBLEM = Text("student", "étudiant"), Text("problem", "problème")
STEP, TOTAL = Text("step", "étape"), Text("total", "total")
FAILED = Text("failed", "échoué")


def class_report(book: Gradebook) -> bytes:
    return page(
        f"{TITLE} · {book.title}",
        tag("p", book.title, style="aside"),
        tag("h1", TITLE),
        tag("p", summary(book)),
        *(tag("div", tag("p", caution), style="why") for caution in cautions(book)),
        *_to_check(book),
        *_totals(book),
        *_hardest(book),
        *_mistakes(book),
        tag("h2", EVERY_STEP),
        *(part for kata in book.katas for part in _steps(book, kata)),
        *_students(book),
        tag("footer", prose(REPEAT.format(seed=book.seed)), style="aside"),
    )


def summary(book: Gradebook) -> Text:
    totals = [mark.total for mark in book.marks]
    figures = {"mean": number(fmean(totals)), "median": number(median(totals))}
    return SUMMARY.format(count=len(totals), maximum=book.maximum, **figures)


def cautions(book: Gradebook) -> list[Text]:
    unset = [kata.name for kata in book.unset]
    return [UNSET.format(katas=joined(unset))] if 0 < len(unset) < len(book.katas) else []


def _chart(title: Text, picture: Picture) -> list[Html]:
    return [tag("h2", title), tag("figure", Html(picture.svg()))]


def _totals(book: Gradebook) -> list[Html]:
    width = -(-book.maximum // BANDS)
    counts = Counter((book.maximum - mark.total) // width for mark in book.marks)
    bands = {}
    for band, high in enumerate(range(book.maximum, -1, -width)):
        low = max(0, high - width + 1)
        bands[f"{low}–{high}" if low < high else str(high)] = counts[band]
    return _chart(TOTALS, bars(bands, alt=TOTALS, show=str))


def _outcomes(book: Gradebook, place: int) -> Counter[str]:
    return Counter(mark.statuses[place] for mark in book.marks)


def _failures(outcomes: Counter[str]) -> Counter[str]:
    return Counter({s: count for s, count in outcomes.items() if s not in ("passed", "todo")})


def _hardest(book: Gradebook) -> list[Html]:
    failed: Counter[str] = Counter()
    for place, (kata, step) in enumerate(book.steps):
        failed[f"{kata.number:02} {step.name}"] = _failures(_outcomes(book, place)).total()
    worst = dict((+failed).most_common(MOST_BARS))
    return _chart(HARDEST, bars(worst, alt=HARDEST, show=str)) if worst else []


def _mistakes(book: Gradebook) -> list[Html]:
    made = Counter(mistake for mark in book.marks for mistake in mark.mistakes)
    known = {(k.name, m.step, m.name): m for k in book.katas if made for m in k.mistakes}
    common = {key: count for key, count in made.most_common(MOST_BARS) if key in known}
    if not common:
        return []
    names = {key: f"{known[key].name} ({known[key].step})" for key in common}
    told = [tag("summary", TOLD)]
    for key in common:
        told += [
            tag("h3", names[key]),
            tag("p", prose(str(known[key].message).replace("{total}", "…"))),
        ]
    picture = bars(common, alt=MISTAKES, show=str, names=names)
    return [*_chart(MISTAKES, picture), tag("details", *told)]


def _to_check(book: Gradebook) -> list[Html]:
    rows = [(problem.student, problem.detail) for problem in book.pressing]
    return [tag("h2", TO_CHECK), _table([STUDENT, PROBLEM], rows)] if rows else []


def _steps(book: Gradebook, kata: Kata) -> Iterator[Html]:
    rows = []
    for place, (owner, step) in enumerate(book.steps):
        if owner == kata:
            outcomes = _outcomes(book, place)
            failed = [f"{outcomes[s]} {STATUS[s]}" for s in STATUS if s in _failures(outcomes)]
            counts = [outcomes["passed"], outcomes["todo"], ", ".join(failed) or 0]
            rows.append([tag("code", step.name), *counts])
    yield tag("h3", f"{kata.number:02} {kata.title}")
    yield _table([STEP, STATUS["passed"], NOT_WRITTEN, FAILED], rows)


def _students(book: Gradebook) -> list[Html]:
    rows = [
        (
            tag("a", mark.submission.label, href=f"feedback/{mark.submission.slug}.html"),
            tag("span", f"{mark.total} / {book.maximum}", style="number"),
        )
        for mark in book.marks
    ]
    return [tag("h2", STUDENTS), _table([STUDENT, TOTAL], rows)]


def _table(header: Sequence[object], rows: Sequence[Sequence[object]]) -> Html:
    return html.write([Table(header, rows, style="ruled")])
