"""Which files are found alike."""

import re
from random import Random

from bayeskata.grading.copies import Group, find_copies

STUB = '''from sympy import Rational

def given(table):
    return {key: Rational(value, sum(table.values())) for key, value in table.items() if value}

def mean(values: list[int]) -> Rational:
    """The mean."""
    raise NotImplementedError
'''
SHORT = STUB.replace("raise NotImplementedError", "return Rational(sum(values), len(values))")


def own(seed):
    """A long-winded answer, and no two alike."""
    rng = Random(seed)
    lines = [f"total = total {rng.choice('+-*')} values[{rng.randrange(99)}]" for _ in range(8)]
    body = "\n    ".join(["total = 0", *lines, "return Rational(total, len(values))"])
    return STUB.replace("raise NotImplementedError", body)


def disguised(source):
    source = re.sub(r"\btotal\b", "sum", source).replace("values", "xs").replace(" = ", "=")
    source = source.replace(": list[int]", "").replace("The mean.", "La moyenne,\nbien sûr.")
    source = re.sub(r"return (R.*), (.*)", r"return (\1,  # à moi\n        \2\n    )", source)
    return f"# Awa\n{source}\n\nprint(mean([1, 2]))\n".replace("    ", "\t")


def test_a_copy_is_found_under_other_names_comments_and_layout():
    sources = {f"s{n}": own(n) for n in range(30)} | {"a": disguised(own(3)), "b": own(3)}
    assert find_copies(sources, STUB) == [Group(("s3", "a", "b"))]


def test_a_function_added_or_a_syntax_error_hides_nothing():
    sources = {"a": own(1), "b": own(1) + "def mine():\n    return (1 +\n", "c": own(2)}
    assert find_copies(sources, STUB) == [Group(("a", "b"))]


def test_the_stub_and_short_answers_are_no_copies():
    sources = {f"s{n}": own(n) for n in range(10)}
    assert find_copies(sources | {"a": STUB, "b": STUB, "c": SHORT, "d": SHORT}, STUB, SHORT) == []


def test_what_much_of_the_class_shares_is_no_copy():
    assert find_copies({f"s{n}": own(n % 2 and n) for n in range(30)}, STUB) == []


def test_a_copy_of_the_released_solution_is_found_alone():
    sources = {"a": own(1), "b": disguised(own(0))}
    assert find_copies(sources, STUB) == []
    assert find_copies(sources, STUB, own(0)) == [Group(("b",), of_solution=True)]


def test_any_text_can_be_compared():
    rng = Random(0)
    pieces = ["def ", "f(", ")", ":", "\n", '"""', "'", "\\", "#", " ", "é", "[", "x.y", "\n    "]
    for _ in range(200):
        noise = "".join(rng.choices(pieces, k=30))
        groups = find_copies({"a": own(1), "b": own(1), "c": noise}, STUB)
        assert groups == [Group(("a", "b"))]
