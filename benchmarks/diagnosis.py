"""How often a wrong attempt gets its true mistake or a truly faulty line.

    python benchmarks/diagnosis.py FOLDER... [--names] [--misses]

A folder holds a file NN_name.json per kata: {"base": a right solution, "cases": [...]}. A case has
an `id`, a `step`, a `kind`, its `truth` in words, its `edits` to the base, each {"old", "new"}, and
the `faulty` lines. Without `faulty`, they are the lines that its edits changed.
"""

import argparse
import difflib
import json
import statistics
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bayeskata.course import built_in_course
from bayeskata.runner.results import StepResult
from bayeskata.runner.session import in_session
from bayeskata.runner.student import LocalStudent


@dataclass
class Measured:
    name: str
    case: dict
    source: str
    faulty: set[int]
    verdict: StepResult | None  # of the first step that fails
    seconds: float

    @property
    def lines(self):
        return [suspect.line for suspect in self.verdict.suspects]

    @property
    def outcome(self):
        if self.verdict is None:
            return "passes"
        if self.verdict.mistake:
            return "named"
        if self.lines:
            return "faulty line" if self.faulty & set(self.lines) else "wrong line"
        explained = self.verdict.fault or self.verdict.clues or self.verdict.expected
        return "explained" if explained else "stuck"


def edited(base, case):
    for edit in case.get("edits") or [case]:
        olds, news = ([e] if isinstance(e, str) else e for e in (edit["old"], edit["new"]))
        for old, new in zip(olds, news, strict=True):
            base = base.replace(old, new, 1)
    return base


def faulty_lines(base, source, case):
    lines = source.split("\n")
    changes = difflib.SequenceMatcher(None, base.split("\n"), lines, autojunk=False).get_opcodes()
    # Where a line was only taken out, the fault is at its neighbours.
    spans = [(a, b) if a < b else (a - 1, b + 1) for op, _, _, a, b in changes if op != "equal"]
    changed = {n + 1 for a, b in spans for n in range(a, b)}
    if "faulty" not in case:
        return changed
    texts = {line.strip() for text in case["faulty"] for line in text.split("\n")}
    return {n for n, line in enumerate(lines, 1) if line.strip() in texts}


def measure(file, kata, wanted, judge):
    attempts, found = json.loads(file.read_text("utf-8")), []
    for case in attempts["cases"]:
        name = f"{kata.number:02} {case['id']}"
        if wanted and not any(word in name for word in wanted):
            continue
        source = edited(attempts["base"], case)
        student = LocalStudent(kata.file, source=source.encode())
        verdicts = judge.run(kata, student)
        # A base may leave other steps unwritten.
        verdict = next(
            (
                v
                for v in verdicts
                if v.status not in ("passed", "todo") or (v.name == case["step"] and not v.passed)
            ),
            None,
        )
        start = time.process_time()
        verdict = verdict and judge.locate(kata, student, verdict)
        seconds = time.process_time() - start
        faulty = faulty_lines(attempts["base"], source, case)
        found.append(Measured(name, case, source, faulty, verdict, seconds))
    return found


def report(everyone, names, misses):
    right = [m for m in everyone if m.case["kind"] == "right"]
    wrong = [m for m in everyone if m.case["kind"] != "right"]
    for m in wrong:
        if names and m.outcome == "named":
            print(f"{m.name}: {m.case['truth']}\n    {m.verdict.mistake}: {m.verdict.message}")
        elif misses and m.outcome not in ("named", "faulty line"):
            lines = m.lines if m.verdict else []
            print(f"{m.name} [{m.outcome}, {lines} for {sorted(m.faulty)}]: {m.case['truth']}")
    counts = Counter(m.outcome for m in wrong)
    counts["named or faulty line"] = counts["named"] + counts["faulty line"]
    counts["faulty line beside one that is not"] = sum(
        m.outcome == "faulty line" and not m.faulty >= set(m.lines) for m in wrong
    )
    print(f"\n{len(wrong)} wrong attempts. Whether each name is true: see --names.")
    for outcome in (*OUTCOMES, "faulty line beside one that is not", "named or faulty line"):
        print(f"  {outcome:36} {counts[outcome]:4}  {counts[outcome] / len(wrong):6.1%}")
    failing = [m.name for m in right if m.verdict]
    print(f"Right attempts that pass: {len(right) - len(failing)} of {len(right)}", *failing)
    searched = [m for m in wrong if m.verdict and not m.verdict.mistake]
    for title, group in (
        ("Every search", searched),
        ("To a line", [m for m in searched if m.lines]),
    ):
        if len(times := [m.seconds for m in group]) > 1:
            median, ninth = statistics.median(times), statistics.quantiles(times, n=10)[-1]
            figures = f"median {median:.2f} s, 9 in 10 {ninth:.2f} s, worst {max(times):.2f} s"
            print(f"{title}, CPU: {figures}")


# "explained": no line, but an error in plain words or the expected value. "stuck": not even that.
OUTCOMES = ("named", "faulty line", "wrong line", "explained", "stuck", "passes")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--names", action="store_true", help="list each name beside the truth")
    parser.add_argument("--misses", action="store_true", help="list those with no faulty line")
    parser.add_argument("--only", nargs="+", help="the cases whose name holds one of these words")
    args = parser.parse_args()
    course, everyone = built_in_course(), []
    for file in sorted(file for folder in args.folders for file in folder.glob("*.json")):
        kata = course.kata(file.stem)
        everyone += in_session([kata], partial(measure, file, kata, args.only))
    report(everyone, args.names, args.misses)


if __name__ == "__main__":
    main()
