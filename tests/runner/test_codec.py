import json
from collections import Counter, defaultdict
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import E, Rational, Symbol, erf, erfc, exp, log, oo, pi, sqrt, true

from bayeskata.runner.codec import NotData, TooHuge, decode, encode

atoms = st.none() | st.booleans() | st.text(max_size=5) | st.integers()
atoms |= st.fractions().map(Rational) | st.floats(allow_nan=False)
keys = st.recursive(atoms, lambda inner: st.tuples(inner, inner), max_leaves=3)
data = st.recursive(
    keys | st.frozensets(keys, max_size=3) | st.sets(keys, max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=8,
)


def trip(value):
    return decode(json.loads(json.dumps(encode(value))))


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(data)
def test_plain_data_comes_back_as_it_left(value):
    assert trip(value) == value
    assert type(trip(value)) is type(value)


def test_formulas_and_huge_numbers_come_back():
    p = Symbol("p", positive=True)
    values = [exp(-(p**2) / 2) / sqrt(2 * pi), erf(p) + log(2), E, -oo, Rational(3**10000, 7)]
    assert trip(values) == values


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (Fraction(2, 6), Rational(1, 3)),
        (Fraction(np.int64(2), np.int64(6)), Rational(1, 3)),
        (np.int64(3), 3),
        (true, True),
        (Counter("aab"), {"a": 2, "b": 1}),
        (defaultdict(int, a=1), {"a": 1}),
        ({"a": 1}.keys(), {"a"}),
        ({"a": 1}.values(), [1]),
        (map(abs, [-1]), [1]),
    ],
)
def test_another_way_to_write_a_value_arrives_plain(written, plain):
    arrived = trip(written)
    assert (arrived, type(arrived)) == (plain, type(plain))


def test_tables_keep_their_labels_and_exact_cells():
    index = pd.MultiIndex.from_tuples([("a", 1), ("b", 2)], names=["x", "y"])
    table = pd.DataFrame({"p": [Rational(1, 3), Rational(2, 3)], "n": [1, 2]}, index)
    pd.testing.assert_frame_equal(trip(table), table)
    pd.testing.assert_series_equal(trip(table["p"]), table["p"])


@pytest.mark.parametrize("value", [len, object(), 1j, Symbol("p") > 0])
def test_what_is_not_data_is_not_sent(value):
    with pytest.raises(NotData):
        encode(value)


@pytest.mark.parametrize(
    "data",
    [["Add", "1 + 1"], ["sympify", "1"], ["Rational", "1", "2"], {"a": 1},
     ["Pow", ["Rational", 9, 1], ["Rational", 9**9, 1]]],
)  # fmt: skip
def test_decoding_runs_no_text_and_builds_no_huge_power(data):
    with pytest.raises(NotData):
        decode(data)


P, TOWER = Symbol("p"), exp(exp(exp(exp(5))))


@pytest.mark.parametrize(
    "value",
    [TOWER, exp(exp(exp(P + 9))), 2 ** exp(800), erfc(exp(800)), (P + 1) ** 9999],
    ids=range(5),
)
def test_a_number_that_sympy_would_never_work_out_is_refused(value):
    with pytest.raises(TooHuge):
        trip(value)


def test_the_tiniest_likelihoods_are_not_too_huge():
    for value in (exp(-(10**9)), exp(-exp(50)), erfc(10**6), P**9999):
        assert trip(value) == value
