import argparse
import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from bayeskata.cli import main
from bayeskata.cli.usage import FRENCH

CASES = Path(__file__).parent / "cases"
AUGUST = "query fatou Disease=malaria --given Season=rainy --given Chills=yes"


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.chdir(CASES)

    def command(line, lang="en"):
        return main([*shlex.split(line), "--lang", lang]), *capsys.readouterr()

    return command


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        (
            AUGUST,
            {
                "posterior": {"malaria": "32/45", "flu": "7/30", "other": "1/18"},
                "probability": "32/45",
            },
        ),
        (
            "query odd-states.bif Fièvre --given 'Âge=>=13'",
            {"posterior": {"None": "1/2", "NA": "1/4", "39.5+": "1/4"}},
        ),
        ("query cheikh 'Pluie=oui ou Crevaison=oui'", {"probability": "37/100"}),
        (
            "query counts.csv Meteo,Retard",
            {
                "posterior": {
                    "pluie": {"oui": "9/50", "non": "3/25"},
                    "sec": {"oui": "7/100", "non": "63/100"},
                }
            },
        ),
        (
            "query cheikh Rain,Jam --most-probable --likelihood Jam=0.9:0.1",
            {
                "most_probable": {"Rain": "yes", "Jam": "yes"},
                "ties": [],
                "more_ties": False,
                "probability": "189/380",
            },
        ),
        (
            "query weather.csv 'play=no and outlook=sunny' --given windy=no --weight 1",
            {"probability": "1/4"},
        ),
        ("separated 'A->C, B->C, C->D' A B --given D", {"separated": False}),
        ("separated fatou Season Chills --given Disease", {"separated": True}),
        ("separated fatou Season Net,Test --given Chills", {"separated": False}),
        (
            "classify excel-fr.csv --target jouer --given ciel=ensoleillé --given vent=fort",
            {"posterior": {"non": "3/5", "oui": "2/5"}},
        ),
    ],
)
def test_json(run, line, printed):
    status, out, _ = run(f"{line} --json")
    assert (status, json.loads(out)) == (0, printed)


@pytest.mark.parametrize(
    ("answer", "status", "verdict", "mistake"),
    [
        ("64/90", 0, "exact", None),
        ("0,711", 1, "rounded", None),
        ("0.8", 1, "wrong", "inverse-fallacy"),
        ("-32/45", 1, "wrong", None),
        ("''", 2, "unreadable", None),
    ],
)
def test_an_answer_sets_the_exit_status(run, answer, status, verdict, mistake):
    ended, out, _ = run(f"{AUGUST} --answer {answer} --json")
    printed = json.loads(out)
    assert (ended, printed["verdict"], printed["mistake"]) == (status, verdict, mistake)


def test_inspect(run):
    printed = json.loads(run("inspect fatou --json")[1])
    assert printed["free_parameters"] == 19
    assert printed["variables"]["Season"]["blanket"] == ["Net", "Disease"]
    assert "└─┴─> Disease" in run("inspect fatou")[1]
    assert "└─┴─> Maladie" in run("inspect fatou", "fr")[1]
    assert json.loads(run("inspect A->C<-B --json")[1])["variables"]["A"]["blanket"] == ["B", "C"]
    assert "126" in run("inspect counts.csv")[1]
    assert run("inspect fatou --svg")[1].startswith("<svg")


def test_the_working_in_each_format(run):
    line = "query fatou Disease --given Chills=yes --given Test=positive --explain"
    assert "27 multiplications" in run(f"{line} --order Temperature,Net,Season", "fr")[1]
    assert r"\begin{tabular}" in run(f"{line} --format latex")[1]
    assert json.loads(run(f"{line} --format markdown --json")[1])["explanation"].startswith("# $P")


def test_a_gaussian_posterior_is_marked_approximate(run):
    line = "classify weather.csv --target play --given fahrenheit=73 --gaussian fahrenheit"
    assert json.loads(run(f"{line} --json")[1])["approximate"]
    assert "approximate" in run(line)[1]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("query fatuo Disease", 'Did you mean "fatou"'),
        ("query fatou Disease --given Net=yes --given Net=no", "contradict"),
        ("query fatou Maladi", 'Did you mean "Maladie"'),
        ("query fatou Disease --given Net", "NAME=VALUE"),
        ("query fatou Disease --answer 1/4", "Disease=malaria"),
        ("query weather.csv play", "name it with --weight"),
        ("separated counts.csv Meteo Retard", "no arrows"),
        ("separated fatou Net Test --given Net", "overlap"),
        ("classify weather.csv --target play --given fahrenheit=75", "--gaussian fahrenheit"),
        ("classify weather.csv --target play --given play=no", "is the target"),
        ("classify weather.csv --target play --given windy=no --given Windy=yes", "contradict"),
        ("classify nowhere.csv --target play", "no such file"),
    ],
)
def test_a_refusal_goes_to_stderr_with_status_2(run, line, said):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert said in err


def test_an_answer_of_over_4300_digits_prints(run, tmp_path):
    small = "0." + "3" * 299 + "7"
    sections = ["[H]\ntable = [0.5, 0.5]"] + [
        f'[E{n}]\nparents = ["H"]\ntable.yes = [{small}, "1 - {small}"]\ntable.no = [0.5, 0.5]'
        for n in range(20)
    ]
    (tmp_path / "long.toml").write_text("\n".join(sections), "utf-8")
    given = " ".join(f"--given E{n}=yes" for n in range(20))
    for options in ("", "--json", "--explain", "--explain --format latex", "--answer 0.5"):
        status, out, _ = run(f"query '{tmp_path / 'long.toml'}' H=yes {given} {options}")
        assert status == ("answer" in options)
        assert max(map(len, out.split())) > 2 * 4300


def test_a_query_loads_neither_numpy_nor_pandas():
    script = (
        "import sys, bayeskata; bayeskata.read_network('fatou').query('Net').explain().text();"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_only_letters_load_sympy():
    lines = [
        f"{AUGUST} --explain --answer 0.8 --json",
        "query ferry.net 'Sea=calm or Late=no' --likelihood Crowd=1:2 --explain --format latex",
        "query counts.csv Meteo,Retard --most-probable --explain --answer sec,non",
        "bayes --prior ill=1%,well=99% --likelihood ill=0.99,well=0.05 --explain --answer 1/6",
        "separated ferry.xdsl Sea Crowd --explain",
        "inspect fatou",
        "inspect twin-tests.bif --svg",
    ]
    script = f"""
import sys
from bayeskata.cli import main
assert all(main(words) < 2 for words in {list(map(shlex.split, lines))})
sys.exit("sympy" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=CASES, capture_output=True)
    assert done.returncode == 0, done.stderr


def test_argparse_still_looks_up_the_words_that_we_translate(run, capsys):
    source = Path(argparse.__file__).read_text("utf-8")
    assert [words for words in FRENCH if repr(words)[1:-1] not in source] == []
    with pytest.raises(SystemExit):
        run("bayes", "fr")
    assert "erreur : ces arguments sont obligatoires : --prior" in capsys.readouterr().err
