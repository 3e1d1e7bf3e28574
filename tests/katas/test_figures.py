"""Each lesson shows the figures of the course, in both languages."""

import re
from statistics import fmean, pstdev

import mpmath
import pytest

from bayeskata import weather
from bayeskata.handout.execute import execute
from bayeskata.handout.lesson import solved
from bayeskata.handout.notebooks import to_markdown
from bayeskata.inference import fatou
from bayeskata.language import LANGUAGES, speaking

FIGURES = {
    "00_uncertainty": "2/5 7/20 1/4 500 0.711",
    "01_joint_table": "0.320 0.105 0.025 0.080 0.245 0.225 9/20 32/45 7/30 1/18 200",
    "02_bayes_theorem": "500 200 175 125 2/5 7/20 1/4 4/5 3/10 1/10 9/20 32/45 7/30 1/18 "
    "700 299 1000 2407/10000 8/2407 2100/2407 299/2407 99 1/6 1/2 5/104",
    "03_odds_form": "8/3 8/7 64/21 13/60 48/13 2/3 32/13 32/45",
    "04_sequential_update": "39.5 7/10 1/5 1/20 19/20 1/10 2/5 32/45 896/985 8512/8601 448/1249",
    "05_bouki": "9/10 1/20 15 1/15 251/300 19/251 2/251 179/1004 342/895 703/1790 162/185 9/185 18",
    "06_parameter_count": "0.16 0.49 0.35 0.64 0.21 0.15 0.02 0.18 0.41 1/2 "
    f"96 95 19 10 31 92 {3 * 2**30 - 1} " + " ".join(str(2**n - 1) for n in (5, 10, 20, 30, 100)),
    "07_enumeration": "266/3125 380/411 8/137 7/411 411/2000 24 5 120 304/317 21/634 5/634 12 "
    "9/20 13/50 5/16 411/710 1/2 9/50 1/10 4/5 8/9 32/41 32/45 40/71",
    "08_d_separation": "15 16 240 73",
    "09_elimination": "28 24 120 12 6 9 27 411/2000 2/15 34/75 31/75 40/47 "
    "3/10 7/10 1/5 1/10 9/10 3/5 1/2 1/20 7/20 7841/40000 1586/7841",
    "10_sampling": "411/2000 380/411 0.925 24/25 0.96",
    "11_naive_bayes": "0.80 0.05 0.60 0.10 0.70 0.08 8512/8601 16 6 35/4 360/361 18/25 540/3599 "
    "1176 10000 894 147/1250 149/196 "
    "9 5 1/189 18/875 486/611",
    "12_laplace_smoothing": "2/189 1/8 2/9 1/4 1/5 2/7 10/847 25/5488 1568/2173 13 14 1/3 9/14",
    "13_gaussian_bayes": "373/5 1246/25 73 304/9 431/5 1894/25 712/9 7514/81 81 "
    "0.1098 0.0766 0.1366 0.0811 0.672 0.6715 0.657 0.569 0.296",
    "14_decisions": "7 4 2 2/7 5/14 9/14 0.322 47/10 271/45",
    "98_python": "4/3",
    "99_choosing_a_method": "380/411 95 120 27 304/317 8512/8601 0.296",
}
# What a number alone does not pin down: a verdict, a formula, or a small integer in its place.
PASSAGES = {
    "01_joint_table": ["0.40 + 0.45 − 0.32 = 0.53"],
    "02_bayes_theorem": [r"\frac{99 p}{94 p + 5}", r"\approx 0.168"],
    "04_sequential_update": ["11/25 × 367/440 + 14/25 × 0 = 367/1000"],
    "05_bouki": ["Bouki's cell gets probability 1."],
    "06_parameter_count": ["4 × 2 = 8", "3 × 1 = 3", "1 + 2 + 1 + 4 + 2 = 10"],
    "08_d_separation": ["['Disease', 'Net']"],
    "09_elimination": ["0 + 12 + 6 + 9 = 27", "P(jam) = 7/20", "has three states"],
    "10_sampling": ["A million draws give 0.925."],
    "12_laplace_smoothing": ["$$ 13 $$", "this tends to 0, the raw frequency"],
}
# What a step asks the student to work out. Its 1/4 and 7/20 also stand for other things.
WITHHELD = {"09_elimination": "2/5 9/20 19/100 3/250 7/2000 380/411 8/137 7/411"}
IN_A_PICTURE = {"00_uncertainty"}  # elsewhere, the ticks of an axis must not pass for figures
WITH_A_FOURTH_DIGIT = {"13_gaussian_bayes"}  # it compares results that agree to three
THOUSANDS = {"en": r",|\{,\}|\\,", "fr": r"\\,|\u202f"}


def numbers_in(page, lang, pictures):
    """The numbers that a reader sees, all written as in FIGURES."""
    text = page if pictures else re.sub(r"<svg.*?</svg>", " ", page, flags=re.DOTALL)
    text = re.sub(r"<[^<>\n]*>", " ", text)
    text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", text)
    text = re.sub(rf"(?<=\d)({THOUSANDS[lang]})(?=\d{{3}})", "", text)
    if lang == "fr":
        text = text.replace(".", " ").replace("{,}", ",").replace(",", ".")
    return set(re.findall(r"\d+(?:[./]\d+)?", text))


def test_every_lesson_has_its_figures(course):
    assert sorted(path.stem for path in (course.root / "docs/lessons").glob("*.py")) == [*FIGURES]


@pytest.mark.parametrize("name", FIGURES)
def test_the_lesson_shows_the_figures_of_the_course(course, name):
    pages, lesson = {}, course.root / "docs" / "lessons" / f"{name}.py"
    for lang, notebook in execute(lesson, course, LANGUAGES).items():
        with speaking(lang):
            pages[lang] = to_markdown(notebook)
    shown = {lang: numbers_in(page, lang, name in IN_A_PICTURE) for lang, page in pages.items()}
    if name in WITH_A_FOURTH_DIGIT:
        for numbers in shown.values():
            numbers |= {f"{float(n):.3f}" for n in numbers if re.fullmatch(r"0\.\d{4}", n)}
    missing = {lang: set(FIGURES[name].split()) - shown[lang] for lang in shown}
    assert missing == {"en": set(), "fr": set()}
    assert set(WITHHELD.get(name, "").split()).isdisjoint(shown["en"] | shown["fr"])
    english = " ".join(pages["en"].split())
    assert [passage for passage in PASSAGES.get(name, []) if passage not in english] == []


FARM = {
    "Rain": (),
    "Harvest": ("Rain",),
    "Price": ("Rain",),
    "Income": ("Harvest", "Price"),
    "Health": ("Income",),
}


@pytest.mark.parametrize(
    ("parents", "question", "separated"),
    [
        (fatou().parents, "Season Chills Disease", True),
        (fatou().parents, "Chills Test Disease", True),
        (fatou().parents, "Season Net", True),
        (fatou().parents, "Season Chills", False),
        (fatou().parents, "Season Net Disease", False),
        (fatou().parents, "Season Net Chills", False),
        (FARM, "Harvest Price", False),
        (FARM, "Harvest Price Rain", True),
        (FARM, "Harvest Price Rain Health", False),
        (FARM, "Rain Health Income", True),
    ],
)
def test_the_separations_of_the_course(parents, question, separated):
    x, y, *given = question.split()
    assert solved("d_separation").d_separated(x, y, set(given), parents) == separated


def test_the_bayes_error_of_humidity_is_the_area_under_the_lower_curve():
    groups = [weather.column("humidity_percent", play=play) for play in ("yes", "no")]
    bells = [(len(days) / 14, fmean(days), pstdev(days)) for days in groups]
    area = mpmath.fp.quad(
        lambda x: min(prior * mpmath.fp.npdf(x, *bell) for prior, *bell in bells), range(0, 201, 10)
    )
    assert round(area, 3) == 0.322
