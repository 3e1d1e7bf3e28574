"""An instructor's own homework, with private tests and a withheld solution, and a messy class."""

import csv
import json
import re
from fractions import Fraction
from html import unescape

import pytest

from bayeskata.course import Course
from bayeskata.grading.right_answers import RightAnswers
from bayeskata.grading.run import Options, grade
from bayeskata.grading.sandbox.mending import mended
from bayeskata.language import speaking
from bayeskata.runner.codec import encode

SOLUTION = """from sympy import Rational

def weights(counts, bonus):
    return {name: count + bonus for name, count in counts.items()}

def shares(counts, bonus):
    table = weights(counts, bonus)
    total = sum(table.values())
    if total == 0:
        raise ValueError("nothing to share")
    return {name: Rational(weight, total) for name, weight in table.items()}

def largest(counts, bonus):
    return max(shares(counts, bonus=bonus).values())
"""
STEPS = {"weights": 1, "shares": 2, "largest": 0.5}
COURSE = {
    "solutions/urn.py": SOLUTION + "# a secret remark\n",
    "katas/20_urn/urn.py": "from sympy import Rational\n"
    + "".join(f"def {step}(counts, bonus):\n    raise NotImplementedError\n" for step in STEPS),
    "katas/20_urn/kata.toml": 'title.en = "Urn"\n'
    + "".join(f'[[step]]\nname = "{s}"\npoints = {n}\nseconds = 0.3\n' for s, n in STEPS.items()),
    "katas/20_urn/test_urn.py": """
import pytest
from sympy import Rational

def test_weights_of_two(kata):
    assert kata.weights({"a": 300, "b": 500}, 7) == {"a": 307, "b": 507}

def test_shares_of_two(kata):
    expected = {"a": Rational(307, 814), "b": Rational(507, 814)}
    assert kata.shares({"a": 300, "b": 500}, 7) == expected

def test_shares_of_nothing(kata):
    with pytest.raises(ValueError):
        kata.shares({"a": 0}, 0)

def test_largest_of_two(kata):
    assert kata.largest({"a": 300, "b": 500}, 7) == Rational(507, 814)
""",
    "katas/20_urn/test_marked.py": '''
def test_weights_of_any_urn(kata):
    """The bonus goes to every colour."""
    assert kata.weights({"hush": 41}, 2) == {"hush": 43}
''',
    "katas/20_urn/mistakes.py": """
from bayeskata.course import mistake

@mistake("weights", en="The bonus is added, and does not multiply.")
def multiplied(counts, bonus):
    return {name: count * bonus for name, count in counts.items()}
""",
}
HEAD, WEIGHTS, SHARES, LARGEST = SOLUTION.split("\n\n")
SLIP = SOLUTION.replace("count + bonus", "count - bonus")
ASKS = "def ask():\n while True:\n  try: return int(input())\n  except: pass\n"
CACHED = """memo = {}
def shares(counts, bonus):
    if str(counts) not in memo:
        memo[str(counts)] = compute(counts, bonus)
    return memo[str(counts)]
def compute(counts, bonus):"""
CELLS = [
    "%pip install sympy\n!ls",
    HEAD,
    WEIGHTS,
    "display(weights({}, 1))\nweights?",
    SHARES,
    LARGEST,
]
NOTEBOOK = {"cells": [{"cell_type": "code", "source": cell} for cell in CELLS]}

# Each of these is right, but for its packaging.
PACKAGED = {
    "notebook": {"Untitled3.ipynb": json.dumps(NOTEBOOK)},
    "versions": {"urn.py": SLIP, "urn (1).py": SOLUTION},
    "helper": {
        "urn.py": f"from tools import *\nfrom .lib import part\n{SHARES}\nlargest = part.largest",
        "tools.py": f"{HEAD}\n{WEIGHTS}\nprint(1 / 0)",
        "lib/part.py": "import urn\n" + LARGEST.replace("shares", "urn.shares"),
    },
    "import": {"urn.py": "import math, seaborn_2 as sns\n" + SOLUTION + "    import nothing\n"},
    "input": {"urn.py": f"{SOLUTION}{ASKS}n = ask()\nprint(n)"},
    "top-level": {"urn.py": f"{HEAD}\nshares(1, 2)\nexit()\nwhile True: pass\n{SOLUTION}"},
    "encoding": {"urn.py": (SOLUTION + "# déjà vu").encode("cp1252")},
}
OTHERS = {
    "slip": SLIP,
    "mistake": SOLUTION.replace("count + bonus", "count * bonus  ").replace("()}", "()}  # Awa", 1),
    "syntax": SOLUTION.replace("items()}", "items(}", 1),
    "loop": SOLUTION.replace(
        "    return {name: count", "    while True: pass\n    return {name: count"
    ),
    "cached": SLIP.replace("def shares(counts, bonus):", CACHED),
    "two slips": SLIP.replace("max(", "min("),
    "edge": SOLUTION.replace("total == 0", "False"),
    "constants": SOLUTION + "def weights(counts, bonus): return {'a': 307, 'b': 507}",
    "needs": "import absent\n" + SOLUTION.replace("max(", "absent.max("),
    "echo": SLIP
    + "def shares(counts, bonus):\n    print(weights(counts, bonus))\n"
    + "    raise Exception(weights(counts, bonus))\n",
    "hoard": f"seen = []\n{SOLUTION}def weights(*args):\n    seen.append(args)\n    return 1\n"
    + "def shares(*_):\n    print(seen)\n    return str(seen)\n",
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory, written, needs_sandbox):
    root = tmp_path_factory.mktemp("homework") / "[L2] Bayes::1"
    handed_in = PACKAGED | {name: {"urn.py": source} for name, source in OTHERS.items()}
    files = {f"class/s {who}/{f}": s for who, work in handed_in.items() for f, s in work.items()}
    written(root, COURSE | files | {"out/adjustments.csv": ADJUSTMENTS})
    options = Options(jobs=1, out_of=Fraction(7), edge_credit=Fraction(1, 4))
    with speaking("en"):
        book, _ = grade(Course(root), root / "class", root / "out", options)
    return {mark.student[2:]: mark for mark in book.marks}, root / "out"


ADJUSTMENTS = "student,step,points,reason\ns needs,largest,0.25,Fair <b>try</b>\ns hoard,,1,Oral\n"


def words(path):
    return unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", path.read_text("utf-8"), flags=re.S))


def outcomes(mark):
    return [score.outcome for score in mark.scores]


@pytest.mark.parametrize("kind", PACKAGED)
def test_packaging_costs_nothing_and_is_reported(marked, kind):
    marks, out = marked
    assert outcomes(marks[kind]) == ["passed"] * 3
    problem = next(problem for problem in marks[kind].problems if problem.kind == kind)
    assert problem.weight == "mended"
    assert str(problem.detail) in words(out / "report.html")


@pytest.mark.parametrize(
    ("who", "first"),
    [("slip", "wrong"), ("syntax", "error"), ("loop", "timeout"), ("cached", "wrong")],
)
def test_a_slip_costs_once(marked, who, first):
    marks, out = marked
    assert outcomes(marks[who]) == [first, "carried", "carried"]
    assert marks[who].points == Fraction(5, 2)
    assert "passes once it gets right values from weights" in words(out / f"feedback/s_{who}.html")


def test_feedback_promises_nothing_false(marked):
    page = words(marked[1] / "feedback/s_syntax.html")
    assert "cannot read this function" in page
    assert not re.search("no step can run|bayeskata hint", page)


def test_a_fault_of_its_own_is_not_carried(marked):
    assert outcomes(marked[0]["two slips"]) == ["wrong", "carried", "wrong"]


def test_only_edge_cases_earn_a_share(marked):
    assert [score.points for score in marked[0]["edge"].scores] == [1, 0.5, 0.5]
    assert marked[0]["constants"].scores[0].points == 0


def test_feedback_marks_the_faulty_line_in_the_students_own_code(marked):
    for who, line in (("slip", "count - bonus"), ("syntax", "items(}")):
        page = (marked[1] / f"feedback/s_{who}.html").read_text("utf-8")
        [faulty] = set(re.findall(r'<mark data-line="(\d+)">(.*)', page))
        assert faulty[0] == "4"
        assert line in faulty[1]
        assert "def largest" in page


def test_no_page_gives_away_a_right_value_or_a_private_case(marked):
    marks, out = marked
    for who in OTHERS.keys() - {"constants"}:
        page = words(out / marks[who].page)
        assert not re.search("307|507|814|hush|secret", page), who
    page = words(out / "feedback/s_constants.html")
    assert "The bonus goes to every colour" in page
    assert "hush" not in page


def test_a_withheld_mistake_is_named_and_shown_without_a_name(marked):
    assert "does not multiply" in words(marked[1] / "feedback/s_mistake.html")
    examples = words(marked[1] / "examples.html")
    assert "count * bonus" in examples
    assert "count - bonus" in examples
    assert not re.search("Awa|s slip|s mistake", examples)


def test_a_missing_module_that_is_used_is_to_be_checked(marked):
    assert [p.kind for p in marked[0]["needs"].problems if p.weight == "check"] == ["denied"]


def test_the_student_sees_the_instructors_word(marked):
    with (marked[1] / "grades.csv").open(encoding="utf-8-sig") as file:
        totals = {row["student"]: (row["total"], row["max"]) for row in csv.DictReader(file)}
    assert (totals["s needs"], totals["s hoard"]) == (("6.5", "7"), ("1", "7"))
    assert "these points. Fair <b>try</b>" in words(marked[1] / "feedback/s_needs.html")
    assert "this total. Oral" in words(marked[1] / "feedback/s_hoard.html")


def test_the_solution_is_never_handed_a_string_that_could_be_code(tmp_path):
    (tmp_path / "s.py").write_text("from sympy import sympify\ndef f(x): return sympify(x)")
    answers = RightAnswers(tmp_path / "s.py")
    assert answers.answer("f", ["1/2"], []) == {"value": ["Rational", 1, 2]}
    assert answers.answer("f", ["(3)"], [encode({"(3)": 1})]) == {"value": ["Rational", 3, 1]}
    assert answers.answer("f", [f"open({str(tmp_path / 'ran')!r}, 'w')"], []) == {}
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("typo", ["(", ")", '"', '"""', " if", "\n\tx", "\n x", "\N{EM DASH}"])
def test_a_typo_anywhere_in_a_function_spares_the_others(course, typo):
    lines = course.solution(course.kata("bayes_theorem")).read_text("utf-8").split("\n")
    starts = [n for n, line in enumerate(lines) if line.startswith("def ")]
    others = [lines[n] for n in starts if n != starts[2]]
    for n in range(starts[2], starts[3]):
        spoilt = "\n".join([*lines[:n], lines[n] + typo, *lines[n + 1 :]])
        source, _ = mended(spoilt)
        compile(source, "", "exec")
        assert source.count("\n") == spoilt.count("\n")
        assert all(line in source for line in others), n
