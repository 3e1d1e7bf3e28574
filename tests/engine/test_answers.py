import json
import random
from fractions import Fraction
from pathlib import Path

import pytest
from sympy import Rational

from bayeskata.api import read_network
from bayeskata.exact import beside, check_answer, decimal, fraction, latex, read_number
from bayeskata.language import Refusal, speaking

CASES = json.loads((Path(__file__).parent / "cases/answers.json").read_text("utf-8"))
TRUTH = Rational(CASES.pop("expected"))
MORE = {
    "exact": ["(0.8)(0.4)/0.45", "2^5/45", "2⁵/45", "80% x 40% / 45%", r"$\dfrac{0{,}32}{0{,}45}$"],
    "rounded": ["71%", "71,111 %", "≈ 0.71", "0.711…", "7,11×10^-1", r"71.1\%", 0.711],
    "coarse": ["0.7"],
    "wrong": ["0.710", "711/1000", "0.71+0", "½", 1, Fraction(1, 2), "1e-9999"],
    "unreadable": ["1½", "1.2.3", "(1", "nan", "0^-1", "2^0.5", "(" * 5000, "9" * 20_001, True],
}


@pytest.mark.parametrize(
    ("verdict", "typed"),
    [(v, typed) for cases in (CASES, MORE) for v in cases for typed in cases[v]],
    ids=lambda value: ascii(value)[:20],
)
def test_verdicts(verdict, typed):
    assert check_answer(typed, TRUTH).verdict == verdict


def test_the_value_read_is_echoed_but_not_the_true_one():
    assert "8/25" in str(check_answer("0,8×0,4", TRUTH))
    assert "32/45" not in str(check_answer("0.71", TRUTH))
    with speaking("fr"):
        assert "0,711" in str(check_answer("71.1%", TRUTH))


def test_a_fraction_not_in_lowest_terms_is_noted():
    assert "lowest terms" in str(check_answer("64/90", TRUTH))
    assert check_answer("0.32/0.45", TRUTH).lowest_terms


@pytest.mark.parametrize(
    ("typed", "truth", "verdict"),
    [
        ("0.13", "1/8", "rounded"),
        ("0.12", "1/8", "wrong"),
        ("0.666", "2/3", "wrong"),
        ("0.003", "8/2407", "coarse"),
        ("0.0033", "8/2407", "rounded"),
        ("0.00", "1/1000", "wrong"),
        ("1.0", "360/361", "rounded"),
        ("0.5", "1/2", "exact"),
    ],
)
def test_rounding_is_half_up_to_two_significant_digits_or_more(typed, truth, verdict):
    assert check_answer(typed, Rational(truth)).verdict == verdict


@pytest.mark.parametrize(
    ("typed", "mistake"),
    [
        ("4/5", "inverse-fallacy"),
        ("16/25", "inverse-fallacy"),
        ("0.32", "not-normalised"),
        ("4/25", "not-normalised"),
        ("2/5", "prior-only"),
        ("1/4", "prior-only"),
        ("67%", "base-rate-neglect"),
        ("9/20", "evidence-only"),
        ("13/45", "complement"),
        ("40/71", "observation-dropped"),
        ("1/7", None),
        ("32/45", None),
    ],
)
def test_a_wrong_answer_is_matched_to_the_classic_error(typed, mistake):
    posterior = read_network("fatou").query("Disease", {"Season": "rainy", "Chills": "yes"})
    assert posterior.check("malaria", typed).mistake == mistake


def test_numbers_are_written_in_either_language():
    assert beside(TRUTH).fr == "32/45 ≈ 0,711"
    assert beside(Rational(9, 20)).en == "9/20 = 0.45"
    assert latex(-TRUTH) == r"-\frac{32}{45}"


def test_a_decimal_never_passes_for_certainty():
    assert decimal(Rational(8, 2407)).en == "0.0033"
    assert decimal(Rational(99_999, 100_000)).en == "0.99999"
    assert decimal(Rational(1, 3 * 10**5000)).en == "3.3e-5001"


def test_over_4300_digits_are_written_and_read_back():
    huge = Rational(3**10_000, 7**6000)
    assert len(fraction(huge)) > 9000
    assert check_answer(fraction(huge), huge).verdict == "exact"


def test_arithmetic_follows_the_usual_precedence():
    rng = random.Random(0)
    for _ in range(100):
        a, b, c, d = (rng.randint(1, 9) for _ in range(4))
        expected = a - Rational(b, c) * d**2 - Rational(a, b + c) / d
        assert read_number(f"{a} - {b}/{c}*{d}^2 - {a}/({b}+{c})/{d}") == expected


def test_any_text_gives_a_number_or_a_refusal():
    rng = random.Random(0)
    pieces = [*"0123456789.,/*^-+()% e{}²½٣", "10", "999", r"\frac", "*10^"]
    outcomes = set()
    for _ in range(3000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 9)))
        outcomes.add(check_answer(text, TRUTH).verdict)
    assert {"wrong", "unreadable"} <= outcomes
    with pytest.raises(Refusal, match="too long"):
        read_number("((9^999)^999)^999")


def test_a_decimal_of_one_digit_is_too_coarse_and_blames_no_mistake():
    judged = check_answer("0,06", Rational(13, 209), {"prior-only": Rational(3, 50)})
    assert (judged.verdict, judged.mistake) == ("coarse", None)
    assert "wrong" not in str(judged)


def test_a_french_answer_reads_a_comma_as_the_decimal_mark():
    assert check_answer("21,714", Rational(152, 7)).verdict == "unreadable"
    with speaking("fr"):
        assert check_answer("21,714", Rational(152, 7)).verdict == "rounded"
        assert check_answer("3/1,000", 3).verdict == "unreadable"


def test_an_answer_may_be_odds():
    for typed in ("3:4", "3 : 4", "0.3:0.4", "3/7 : 4/7", "3 to 4", "3 contre 4"):
        assert check_answer(typed, Rational(3, 4)).verdict == "exact"
    assert "right odds" in str(check_answer("3:4", Rational(3, 7)))
    assert {check_answer(typed, 1).verdict for typed in ("1:0", "1:1:1", ":1")} == {"unreadable"}
    with pytest.raises(Refusal):
        read_number("12:30")
