"""Finding the faulty line. The budget is so large here that no load can cut a search short."""

import pytest

from bayeskata.runner.alarm import TimeUp
from bayeskata.runner.session import in_session, run_kata
from bayeskata.runner.student import LocalStudent
from bayeskata.views.results import explained, hints
from bayeskata.views.results_terminal import Terminal

PATIENCE = 3600
HEADER = "from sympy import Rational\nfrom bayeskata.given import normalise\n"
JOINT = "def joint(prior, likelihood):\n    return {h: prior[h] * likelihood[h] for h in prior}\n"


@pytest.fixture(scope="module")
def bayes(course):
    return course.kata("bayes_theorem")


@pytest.fixture
def located(bayes):
    def locate(code, step="evidence", **options):
        """The verdict on a step, and the lines that end with `# !`."""
        source = HEADER + JOINT + code
        student = LocalStudent(bayes.file, source=source.encode())

        def work(judge):
            steps = ["joint", "evidence", step]
            verdict = {v.name: v for v in judge.run(bayes, student, steps=steps)}[step]
            assert not verdict.suspects or verdict.at_import
            return judge.locate(bayes, student, verdict, PATIENCE, **options)

        faulty = [n for n, line in enumerate(source.split("\n"), 1) if line.endswith("# !")]
        return in_session([bayes], work), faulty

    return locate


def evidence(*lines):
    return "def evidence(prior, likelihood):\n" + "".join(f"    {line}\n" for line in lines)


TERM = "prior[h] * likelihood[h]"
LOOP, ADD, END = "for h in prior:", f"    total += {TERM}", "return total"
STARTS_AT_ONE = evidence("total = 1  # !", LOOP, ADD, END)


@pytest.mark.parametrize(
    ("slip", "code"),
    [
        ("constant", STARTS_AT_ONE),
        ("equals_plus", evidence("total = 0", LOOP, f"    total =+ {TERM}  # !", END)),
        ("operator", evidence("total = 0", LOOP, f"    total -= {TERM}  # !", END)),
        ("name", evidence("total = 0", LOOP, "    total += prior[h] * prior[h]  # !", END)),
        (
            "return_in_loop",
            evidence("total = 0", "for h in sorted(prior):", ADD, f"    {END}  # !"),
        ),
        ("spelling", evidence("total = 0", LOOP, ADD, "return totl  # !")),
        ("caret", evidence("total = 0", LOOP, f"    total += ({TERM}) ^ 1  # !", END)),
        (
            "brackets",
            evidence("total = 0", LOOP, f"    total += 7 * {TERM} / 1 + 2 + 4  # !", END),
        ),
        ("inexact", evidence("total = 0.0  # !", LOOP, ADD, END)),
        (
            "spent",
            evidence(f"terms = ({TERM} for h in prior)  # !", "list(terms)", "return sum(terms)"),
        ),
        (
            "hidden",
            evidence("total = 0", LOOP, ADD, END)
            + "def evidence(prior, likelihood):  # !\n    raise NotImplementedError\n",
        ),
        (
            "kept_between_calls",
            "terms = []  # !\n" + evidence(LOOP, f"    terms.append({TERM})", "return sum(terms)"),
        ),
        (
            "constant",
            "def add(terms):\n    return sum(terms, 2)  # !\n"
            + evidence("both = joint(prior, likelihood)", "return add(both.values())"),
        ),
    ],
)
def test_a_slip_is_found_and_told_by_its_kind(located, slip, code):
    verdict, faulty = located(code)
    assert [suspect.line for suspect in verdict.suspects] == faulty
    assert verdict.suspects[0].slip in (slip, None)
    assert verdict.suspects[0].slip or slip in ("constant", "operator", "name", "spelling")


def test_two_slips_are_found_together(located):
    code = evidence("total = 1  # !", LOOP, "    total += prior[h] - likelihood[h]  # !", END)
    verdict, faulty = located(code)
    assert [(s.line, s.mends) for s in verdict.suspects] == [(n, "together") for n in faulty]


def test_the_next_hint_marks_the_spot_and_nothing_shows_the_replacement(located, bayes):
    verdict, _ = located(STARTS_AT_ONE)
    ladder = [Terminal().write(hint) for hint in hints(bayes.step("evidence"), verdict)]
    assert ladder[0].endswith("  total = 1  # !\n          ^")
    shown = Terminal().write(explained(bayes, verdict))
    assert "exactly 1 too large" in shown
    assert "total = 0" not in shown + repr(verdict)


def test_with_no_evidence_no_line_is_named(located):
    code = evidence("a = max(prior.values())", "b = a + 7", "return Rational(b, 11)")
    assert located(code)[0].suspects == []


def test_a_harmless_float_is_not_blamed_for_another(located):
    lines = ("if len(prior) == 0.0: return 0", "scale = len(prior) / len(prior)  # !")
    verdict, faulty = located(evidence(*lines, f"return sum(scale * {TERM} for h in prior)"))
    assert (verdict.status, [verdict.line]) == ("inexact", faulty)


@pytest.mark.parametrize(
    "line",
    ["open(FILE, 'a').write('x')", "import pathlib; pathlib.Path(FILE).open('a').write('x')"],
)
def test_code_that_touches_files_is_not_searched(located, tmp_path, line):
    file = tmp_path / "log"
    code = f"FILE = {str(file)!r}\n" + evidence(line, "total = 1", LOOP, ADD, END)
    verdict, _ = located(code)
    assert verdict.suspects == []
    assert len(file.read_text()) < 30


def test_a_cancelled_search_gives_the_verdict_back(located):
    assert located(STARTS_AT_ONE, cancelled=lambda: True)[0].suspects == []


def test_a_step_that_fails_through_an_earlier_one_says_so(located, bayes):
    posterior = (
        "def posterior(prior, likelihood):\n"
        "    total = evidence(prior, likelihood)\n"
        "    if total == 0: raise ValueError\n"
        f"    return {{h: {TERM} / total for h in prior}}\n"
    )
    verdict, _ = located(STARTS_AT_ONE + posterior, "posterior")
    assert (verdict.because, verdict.only_because, verdict.calls) == (
        "evidence",
        True,
        ["evidence"],
    )
    assert "only because `evidence` does" in Terminal().write(explained(bayes, verdict))
    verdict, _ = located(STARTS_AT_ONE + posterior.replace("/ total", "* 5"), "posterior")
    assert (verdict.because, verdict.only_because) == ("evidence", False)


def test_an_exception_blames_the_call_and_not_the_step_that_passes(located, bayes):
    verdict, faulty = located(evidence("both = joint(prior, {})  # !", "return sum(both.values())"))
    assert [verdict.line] == [suspect.line for suspect in verdict.suspects] == faulty
    assert [frame.function for frame in verdict.chain] == ["evidence", "joint"]
    assert ("h", ["'malaria'"]) in verdict.chain[-1].values


def test_a_name_is_not_given_to_code_that_denies_it(course):
    kata = course.kata("enumeration")
    [mistake] = [m for m in kata.mistakes if m.name == "joints-compared"]
    code = (
        "def independent_given(x, y, known, *network):\n"
        "    ratio = len(x) {} 1\n"
        "    return same_results(x, y, known, *network)\n"
    )

    def name(judge, operator):
        student = LocalStudent(kata.file, source=code.format(operator).encode())
        student._functions["same_results"] = mistake.compute
        return next(judge.run(kata, student, steps=["independent_given"])).mistake

    assert in_session([kata], lambda j: [name(j, "*"), name(j, "/")]) == ["joints-compared", None]


CHILDREN = """def children_of(variable, parents):
    found = set()
    for v in parents:
        if variable in parents[v]:
            found.add(v)
    return found
"""


def test_a_return_deep_in_a_loop_is_found(course):
    kata, source = course.kata(8), CHILDREN.replace("    return", 3 * "    " + "return")
    student = LocalStudent(kata.file, source=source.encode())

    def work(judge):
        return judge.locate(kata, student, next(judge.run(kata, student)), PATIENCE)

    assert [(s.line, s.slip) for s in in_session([kata], work).suspects] == [(6, "return_in_loop")]


def test_a_time_out_is_not_blamed_on_the_passing_step_that_was_running(course):
    stopped = "    if variable is None: raise TimeUp\n    found = set()"
    source = CHILDREN.replace("    found = set()", stopped)
    source += "def descendants_of(variable, parents):\n    while True: children_of(None, parents)\n"
    student = LocalStudent(course.kata(8).file, source=source.encode())
    student._functions["TimeUp"] = TimeUp
    verdict = run_kata(course.kata(8), student, steps=["children_of", "descendants_of"]).steps[1]
    assert (verdict.status, verdict.line, len(verdict.chain)) == ("timeout", 9, 1)
