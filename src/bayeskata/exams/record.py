"""exam.json: what was handed out, and its key. Marks then survive any edit of the exercises."""

import json
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from bayeskata.exact import fraction, read_number
from bayeskata.exams.exam import Paper
from bayeskata.exercises import Exercise, Problem, slip
from bayeskata.exercises.flaws import NO_OPTION, unsoundness
from bayeskata.exercises.spelling import stored
from bayeskata.language import Refusal, Text
from bayeskata.shapes import Key, check
from bayeskata.workspace.folder import FORMAT, read_record

RECORD = "exam.json"

# A number, the rank of an option, the ranks of several, or a number for each.
_ANSWER = str | int | list[int] | list[str]
_PART = {
    "points": Key(str, required=True),
    "options": Key(list[str], required=True),
    "answer": Key(_ANSWER, required=True),
    "wrong": Key(dict[str, _ANSWER], required=True),  # by the rank of the mistake
}
_PAPER = {
    "code": Key(str, required=True),
    "version": Key(str, required=True),
    "key": Key(list[list[dict[str, Any]]], required=True),
}
_KEYS = {
    "seed": Key(str, required=True),
    "exercises": Key(list[str], required=True),
    "language": Key(Literal["en", "fr"], required=True),
    "sheets": Key(list[str], required=True),
    "versions": Key(int),
    "title": Key(str),
    "titles": Key(list[str]),
    "students": Key(list[list[str]], sound=lambda rows: all(len(row) == 5 for row in rows)),
    "papers": Key(dict[str, dict[str, Any]]),
    "mistakes": Key(list[list[str]], sound=lambda rows: all(len(row) == 2 for row in rows)),
    "blanks": Key(dict[str, str]),
}

DAMAGED = Text(
    "{path} is damaged: its key does not fit its exercises.",
    "{path} est abîmé : son corrigé ne correspond pas à ses exercices.",
)


class Entry(NamedTuple):
    """A student who got a sheet. `name` and `id` are empty if it was for whoever got it."""

    label: str
    name: str
    id: str
    identity: str
    draw: str


@dataclass
class Record:
    seed: str = ""
    exercises: list[str] = field(default_factory=list)
    language: str = ""
    versions: int = 0
    title: str = ""
    titles: list[str] = field(default_factory=list)  # of the exercises
    sheets: list[str] = field(default_factory=list)  # the files of sheets/
    students: list[Entry] = field(default_factory=list)
    papers: dict[str, dict[str, Any]] = field(default_factory=dict)  # by their draw
    mistakes: list[list[str]] = field(default_factory=list)  # name, message
    blanks: dict[str, str] = field(default_factory=dict)  # the digest of each empty table

    @classmethod
    def read(cls, folder: Path) -> "Record":
        """Empty if the folder has none."""
        path = folder / RECORD
        found = read_record(path, _KEYS)
        record = cls(**{key: found[key] for key in _KEYS if key in found})
        record.students = [Entry(*entry) for entry in record.students]
        for paper in record.papers.values():
            check(paper, _PAPER, path)
        shapes = {tuple(map(len, paper["key"])) for paper in record.papers.values()}
        lengths = {len(record.exercises), len(record.titles), *map(len, shapes)}
        unknown = any(entry.draw not in record.papers for entry in record.students)
        if unknown or len(shapes) > 1 or (shapes and len(lengths) > 1):
            raise Refusal(DAMAGED.format(path=path))
        return record

    def to_bytes(self) -> bytes:
        """A line for each field."""
        kept = {"format": FORMAT} | {each.name: getattr(self, each.name) for each in fields(self)}
        lines = (f' "{name}": {json.dumps(value)}' for name, value in kept.items())
        return ("{\n" + ",\n".join(lines) + "\n}\n").encode()

    def is_same_exam(self, other: "Record") -> bool:
        same = ("seed", "exercises", "language", "versions")
        return all(getattr(self, name) == getattr(other, name) for name in same)

    @cached_property
    def codes(self) -> set[str]:
        return {Path(name).stem.rpartition("-")[2] for name in self.sheets}

    def code(self, draw: str) -> str:
        return str(self.papers[draw]["code"])

    def add(self, paper: Paper) -> None:
        key = [[self._stored(part) for part in problem.parts] for problem in paper.problems]
        self.papers[paper.draw] = {"code": paper.code, "version": paper.version, "key": key}

    def answers(self, draw: str) -> list[list[tuple[object, ...]]]:
        """What decides the marks of a paper."""
        key = self.papers[draw]["key"]
        return [[tuple(map(p.get, ("answer", "options", "points"))) for p in each] for each in key]

    def key(self, draw: str) -> list[Problem]:
        """The paper's problems, with no statement, no working, and nothing that `follows`."""
        key = self.papers[draw]["key"]
        return [Problem([], [self._restored(part) for part in parts]) for parts in key]

    def _stored(self, part: Exercise) -> dict[str, Any]:
        wrong = {}
        for mistake, value in part.wrong.items():
            if (said := [mistake.name, str(mistake.message)]) not in self.mistakes:
                self.mistakes.append(said)
            wrong[str(self.mistakes.index(said))] = stored(part, value)
        return {
            "points": fraction(part.points),
            "options": list(map(str, part.options.values())),
            "answer": stored(part, part.answer),
            "wrong": wrong,
        }

    def _restored(self, part: dict[str, Any]) -> Exercise:
        check(part, _PART, RECORD)
        known = {str(rank): said for rank, said in enumerate(self.mistakes)}
        wrong = {
            slip(known[rank][0], en=known[rank][1]): _value(value)
            for rank, value in part["wrong"].items()
            if rank in known
        }
        options = dict(enumerate(part["options"]))
        exercise = Exercise([], _value(part["answer"]), [], wrong, options, part["points"])
        if unsoundness(exercise) == NO_OPTION:
            raise Refusal(DAMAGED.format(path=RECORD))
        return exercise


def _value(kept: Any) -> Any:
    if not isinstance(kept, list):
        return read_number(kept) if isinstance(kept, str) else kept
    if kept and isinstance(kept[0], str):
        return dict(enumerate(map(read_number, kept)))
    return frozenset(kept)
