"""The files of an exam. The key of a sheet that may have been printed is never lost."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from bayeskata.exams import moodle, tables
from bayeskata.exams.dealing import Candidate, deal, versions
from bayeskata.exams.exam import Exam
from bayeskata.exams.pages import Front
from bayeskata.exams.pressrun import PressRun
from bayeskata.exams.record import RECORD, Record
from bayeskata.grading.outputs import new_earlier
from bayeskata.language import Refusal, Text, joined, language
from bayeskata.views.pdf import print_page
from bayeskata.workspace.folder import replace
from bayeskata.workspace.leaks import check_unpublished

ANSWER_TABLES = ("answers.xlsx", "answers.csv")
PDFS = ("sheets.pdf", "key.pdf")
KEPT = (RECORD, "sheets.html", "key.html", "key.csv", "names.csv", *PDFS)
FILES = {
    "sheets.html": Text(
        "every sheet ({count}), to print from a browser",
        "tous les sujets ({count}), à imprimer depuis un navigateur",
    ),
    "sheets.pdf": Text("the same, as a PDF", "les mêmes, en PDF"),
    "sheets": Text("the same, one file each", "les mêmes, un fichier par sujet"),
    "key.html": Text(
        "answers and working: not for students", "réponses et corrections : à ne pas distribuer"
    ),
    "key.pdf": Text("the same, as a PDF", "les mêmes, en PDF"),
    "key.csv": Text("the answers alone", "les réponses seules"),
    "names.csv": Text("who has which anonymous code", "qui a quel code d’anonymat"),
    "answers.xlsx": Text(
        "type the students’ answers here, for `bayeskata mark`",
        "saisissez-y les réponses des étudiants, pour `bayeskata mark`",
    ),
    "answers.csv": Text("the same table, for a text editor", "le même tableau, pour un éditeur"),
    "moodle.xml": Text(
        "a question bank with {variants} variants of each exercise",
        "une banque de questions, avec {variants} variantes de chaque exercice",
    ),
}

IN_THE_WAY = Text(
    "{out} holds files that are not from this exam (its seed, exercises, versions and language), "
    "and they would be lost: {names}. Choose another --out, or remove them.",
    "{out} contient des fichiers qui ne sont pas de cet examen (mêmes graine, exercices, versions "
    "et langue) et qui seraient perdus : {names}. Choisissez un autre --out, ou supprimez-les.",
)
CHANGED = Text(
    "The exercises have changed since {out} was written: its sheets ({count}) would get other "
    "questions, and their key would be lost. Nothing was written. Choose another --out or, if "
    "nothing has been printed, remove that folder.",
    "Les exercices ont changé depuis l’écriture de {out} : ses sujets ({count}) auraient d’autres "
    "questions, et leur corrigé serait perdu. Rien n’a été écrit. Choisissez un autre --out ou, si "
    "rien n’a été imprimé, supprimez ce dossier.",
)
WRITTEN = Text("Written in {out}:", "Écrit dans {out} :")
EXERCISES = Text("Exercises:", "Exercices :")
REDRAWN = Text(
    "Drawn again, having matched an earlier sheet: {names}.",
    "Tirés de nouveau, car identiques à un sujet précédent : {names}.",
)
ALL_ALIKE = Text(
    "These exercises draw no numbers, so all the sheets are the same.",
    "Ces exercices ne tirent aucun nombre : tous les sujets sont identiques.",
)
SET_ASIDE = Text(
    "The former sheets and their key are kept in {folder}.",
    "Les anciens sujets et leur corrigé sont conservés dans {folder}.",
)
TYPED_IN = Text(
    "{name} has been edited, so it is left as it is. Any new row is in key.csv.",
    "{name} a été modifié : il reste tel quel. Les éventuelles nouvelles lignes sont dans key.csv.",
)


@dataclass(frozen=True)
class ExamOptions:
    front: Front
    variants: int = 20  # for Moodle
    versions: int = 0  # none: other numbers for each student
    anonymous: bool = False
    browser: str | None = None  # to print PDFs with


def write_exam(exam: Exam, students: Sequence[Candidate], out: Path, options: ExamOptions) -> Text:
    """Write everything, and say what was written. A refusal comes before any change."""
    check_unpublished(out)
    names = [question.name for question in exam.questions]
    record = Record(exam.seed, names, language(), options.versions, options.front.title)
    earlier = _earlier_run(out, record)

    bank = moodle.question_bank(exam, options.front.title, options.variants)
    papers = versions(exam, options.versions)
    run = PressRun(exam, options.front, record, papers)
    for sheet in deal(exam, students, papers, earlier, options.anonymous):
        run.add(sheet)
    singles = run.singles()
    record.sheets = list(singles)
    if changed := _changed(earlier, record):
        raise Refusal(CHANGED.format(out=out, count=changed))

    notes = [REDRAWN.format(names=joined(run.redrawn))] if run.redrawn else []
    if len(singles) > 1 and len(record.codes) == 1 and options.versions != 1:
        notes.append(ALL_ALIKE)
    files = {f"sheets/{name}": content for name, content in singles.items()}
    files |= run.files() | {"moodle.xml": bank.encode()}
    blanks = (write(run.header, run.blank_rows) for write in (tables.as_workbook, tables.as_csv))
    for name, content in zip(ANSWER_TABLES, blanks, strict=True):
        record.blanks[name] = _digest(content)
        present = (out / name).exists() and _digest((out / name).read_bytes())
        if present in (False, earlier.blanks.get(name), record.blanks[name]):
            files[name] = content
        else:
            notes.append(TYPED_IN.format(name=name))
    if _loses_a_key(earlier, record):
        notes.append(SET_ASIDE.format(folder=_keep(out)))

    _write(out, earlier, {RECORD: record.to_bytes()} | files)
    if options.browser:
        print_page(options.browser, files["sheets.html"], {}, out / "sheets.pdf")
        print_page(options.browser, run.key(folded=False), {}, out / "key.pdf")
    figures = {"count": len(singles), "variants": options.variants}
    written = [
        joined([f"  {n:13}", t.format(**figures)], " ")
        for n, t in FILES.items()
        if (out / n).exists()
    ]
    questions = [f"  {number:2} {name}" for number, name in enumerate(names, 1)]
    return joined([WRITTEN.format(out=out), *written, EXERCISES, *questions, *notes], "\n")


def _earlier_run(out: Path, record: Record) -> Record:
    """What this same exam left in the folder, if anything."""
    earlier = Record.read(out)
    present = [name for name in (*FILES, RECORD) if (out / name).exists()]
    if present and not record.is_same_exam(earlier):
        raise Refusal(IN_THE_WAY.format(out=out, names=joined(present)))
    return earlier


def _changed(earlier: Record, record: Record) -> int:
    """How many of the sheets that are in both runs now have other statements."""
    if earlier.papers:
        shared = earlier.papers.keys() & record.papers.keys()
        return sum(earlier.code(draw) != record.code(draw) for draw in shared)
    before, after = _codes_by_label(earlier.sheets), _codes_by_label(record.sheets)
    return sum(before[label].isdisjoint(after[label]) for label in before.keys() & after.keys())


def _codes_by_label(names: Iterable[str]) -> dict[str, set[str]]:
    codes = defaultdict(set)
    for label, _, code in (name.rpartition("-") for name in names):
        codes[label].add(code)
    return codes


def _loses_a_key(earlier: Record, record: Record) -> bool:
    """Whether a sheet is dropped, or has other answers. A record of codes alone cannot tell."""
    if not earlier.papers:
        return bool(earlier.sheets)
    return not set(earlier.students) <= set(record.students) or any(
        draw not in record.papers or earlier.answers(draw) != record.answers(draw)
        for draw in earlier.papers
    )


def _keep(out: Path) -> Path:
    folder = new_earlier(out)
    for name in KEPT:
        if (out / name).exists():
            replace(folder / name, (out / name).read_bytes())
    return folder


def _write(out: Path, earlier: Record, files: dict[str, bytes]) -> None:
    stale = [f"sheets/{Path(name).name}" for name in earlier.sheets] + ["names.csv"]
    for pdf in PDFS:
        page = out / pdf.replace(".pdf", ".html")
        stale += [pdf] * (not page.exists() or page.read_bytes() != files[page.name])
    for name, content in files.items():
        replace(out / name, content)
    for name in set(stale) - files.keys():
        (out / name).unlink(missing_ok=True)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
