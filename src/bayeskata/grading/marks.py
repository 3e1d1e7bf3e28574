"""From the verdicts on a student's files to their row of the gradebook."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import PurePosixPath

from bayeskata.course import Kata, Step
from bayeskata.exact.write import excerpt
from bayeskata.grading.candidates import Found, NotFound
from bayeskata.grading.gradebook import Item, Notice, Score, shown
from bayeskata.grading.verdicts import Findings, Verdict
from bayeskata.language import LANGUAGES, Text, joined, located

MOST_VERSIONS = 8
USUAL_VERSIONS = 3

DENIED = Text(
    "{file} uses something that is not available during grading ({error}).",
    "{file} utilise quelque chose qui n’est pas disponible pendant la correction ({error}).",
)
UNLOADABLE = Text(
    "No step of {file} could be run. {message}",
    "Aucune étape de {file} n’a pu être exécutée. {message}",
)
NOTHING = Text("No kata’s file was found.", "Aucun fichier de kata n’a été trouvé.")
BEST = Text(
    "Each version was marked, and the best counts: {versions}.",
    "Chaque version a été corrigée, et la meilleure compte : {versions}.",
)
UNMARKED = Text("Versions left unmarked: {count}.", "Versions non corrigées : {count}.")
NOTEBOOK = Text(
    "the notebook’s code cells were run in order.",
    "les cellules de code du notebook ont été exécutées dans l’ordre.",
)
RECODED = Text(
    "it is not saved as UTF-8, and was read all the same.",
    "il n’est pas en UTF-8, et a été lu malgré tout.",
)
HELPERS = Text("it was run with {modules}.", "il a été exécuté avec {modules}.")
MENDS = {
    "syntax": Text(
        "Python cannot read line {line} ({words}); the rest was marked.",
        "Python ne peut pas lire la ligne {line} ({words}) ; le reste a été corrigé.",
    ),
    "import": Text(
        "the import on line {line} fails ({words}), and was passed over.",
        "l’import de la ligne {line} échoue ({words}) : il a été ignoré.",
    ),
    "input": Text(
        "line {line} waits for the keyboard, and was passed over.",
        "la ligne {line} attend le clavier : elle a été ignorée.",
    ),
    "top-level": Text(
        "line {line} fails as the file loads ({words}), and was passed over.",
        "la ligne {line} échoue au chargement ({words}) : elle a été ignorée.",
    ),
}


@dataclass(frozen=True)
class Work:
    """What a student handed in for one kata, and the verdicts on it."""

    kata: Kata
    file: Found | NotFound
    findings: Findings
    scores: tuple[Score, ...]
    versions: tuple[tuple[PurePosixPath, Fraction], ...] = ()  # all those marked, if several
    unmarked: int = 0

    @property
    def points(self) -> Fraction:
        return sum((score.points for score in self.scores), Fraction(0))

    @property
    def code(self) -> str:
        found = self.file
        return (
            "\n".join([found.source, *found.helpers.values()]) if isinstance(found, Found) else ""
        )


def items_of(katas: Sequence[Kata]) -> list[Item]:
    return [Item(s.name, s.points, kata.name, heading(kata)) for kata in katas for s in kata.steps]


def heading(kata: Kata) -> Text:
    return joined([f"{kata.number:02}", kata.title], " ")


def score_of(step: Step, verdict: Verdict, edge_credit: Fraction) -> Score:
    if verdict.result.passed:
        return Score("carried" if verdict.helped else "passed", step.points)
    if verdict.result.edge_only and edge_credit:
        return Score("partial", step.points * edge_credit)
    return Score(verdict.result.status)


def problems_of(student: str, works: Sequence[Work], faults: Sequence[Text]) -> list[Notice]:
    """A kata left undone hides no work. A submission with no kata at all may."""
    problems = [problem for work in works for problem in _problems(student, work)]
    if not faults and [problem.kind for problem in problems] == ["missing"] * len(works):
        only = Notice(student, "missing", NOTHING) if works[1:] else problems[0]
        return [replace(only, weight="check")]
    return problems + [Notice(student, "unreadable", fault) for fault in faults]


def _problems(student: str, work: Work) -> Iterator[Notice]:
    kata, file = work.kata.name, work.file
    if isinstance(file, NotFound):
        hidden = file.kind in ("empty", "unreadable")
        yield Notice(student, file.kind, file.reason, kata, "check" if hidden else "routine")
        return
    if work.versions:
        marked = (Text("{p} ({n})").format(p=path, n=shown(n)) for path, n in work.versions)
        detail = BEST.format(versions=joined(marked))
        if work.unmarked:
            detail = joined([detail, UNMARKED.format(count=work.unmarked)], " ")
        # So many may be several students' files in one folder.
        many = len(work.versions) > USUAL_VERSIONS
        yield Notice(student, "versions", detail, kata, "check" if many else "mended")
    for kind, detail in _mends(file, work.findings):
        doubtful = kind in MENDS and not work.points
        detail = located(file.path.name, detail)
        yield Notice(student, kind, detail, kata, "check" if doubtful else "mended")
    verdicts = work.findings.verdicts
    denials = (v.denied for v, step in zip(verdicts, work.kata.steps, strict=True) if step.points)
    if error := next(filter(None, denials), None):
        detail = DENIED.format(file=file.path.name, error=excerpt(error, 120))
        yield Notice(student, "denied", detail, kata)
    elif all(verdict.result.at_import for verdict in verdicts):
        lines = (verdicts[0].result.message[lang].partition("\n")[0] for lang in LANGUAGES)
        message = Text(*(excerpt(line, 300) for line in lines))
        yield Notice(
            student, "unloadable", UNLOADABLE.format(file=file.path.name, message=message), kata
        )


def _mends(file: Found, findings: Findings) -> Iterator[tuple[str, Text]]:
    if file.path.suffix.lower() == ".ipynb":
        yield "notebook", NOTEBOOK
    if file.recoded:
        yield "encoding", RECODED
    if file.helpers:
        yield "helper", HELPERS.format(modules=joined(f"{name}.py" for name in file.helpers))
    told = set()
    for kind, line, words in findings.mends:
        if kind in MENDS and (kind not in told or kind == "syntax"):
            told.add(kind)
            yield kind, MENDS[kind].format(line=line, words=excerpt(words, 80))
