import gzip
from itertools import product
from pathlib import Path
from random import Random

import pytest
from sympy import Rational

from bayeskata.api import read_network
from bayeskata.inference import random_network
from bayeskata.language import Refusal
from bayeskata.readers.files import decode
from bayeskata.readers.toml import read_toml

CASES = Path(__file__).parent / "cases"
BIF = (CASES / "twin-tests.bif").read_text("utf-8")
TOML = """format = 1

[Maladie]
states = ["paludisme", "autre"]
table = [0.1, 0.9]

["Fièvre"]
parents = ["Maladie"]
table.autre = { no = "75%", yes = 0.25 }
table.paludisme = ["2/3", "1/3"]
"""


@pytest.fixture
def read(tmp_path):
    def from_text(text, name):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return read_network(tmp_path / name)

    return from_text


@pytest.mark.parametrize(
    ("file", "variable", "given", "state", "answer"),
    [
        ("quoted-table", "high-wind", {"ferry-late": "true"}, "true", "24/35"),
        ("odd-states", "Âge", {"Fièvre": "39.5+"}, "<5", "6/11"),
        ("twin-tests", "Ill", {"First": "pos", "Second": "pos"}, "yes", "64/145"),
    ],
)
def test_both_dialects(file, variable, given, state, answer):
    assert read_network(CASES / f"{file}.bif").query(variable, given)[state] == Rational(answer)


def test_impossible_evidence_is_refused_even_away_from_the_target():
    with pytest.raises(Refusal, match="probability 0"):
        read_network(CASES / "impossible.bif").query("C", {"A": "yes", "B": "no"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_toml_however_it_is_saved(read, encoding, newline):
    network = read(TOML.replace("\n", newline).encode(encoding), "n.toml")
    assert network.query("Maladie", {"Fièvre": "yes"})["paludisme"] == Rational(8, 35)


def test_short_or_odd_text_is_never_decoded_as_something_else():
    rng = Random(0)
    for _ in range(300):
        text = rng.choice("a;1\n").join(rng.choices("éèçÉ€œ’ a", k=rng.randint(1, 5)))
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
            assert decode(f"{text};".encode(encoding)) == f"{text};"
    assert decode("€✓→ 颗 Ã©".encode()) == "€✓→ 颗 Ã©"


def test_a_packed_or_renamed_file_is_recognised(read):
    assert read(gzip.compress(BIF.encode()), "n.bif.gz").tables == read(BIF, "n.txt").tables


def test_rows_near_1_are_rescaled_and_that_is_said_once(read, capsys):
    network = read(BIF.replace("0.3, 0.7", "0.3, 0.7001"), "n.bif")
    assert network.tables["First"]["no",]["pos"] == Rational(3000, 10001)
    [said] = capsys.readouterr().err.splitlines()
    assert "2 row(s)" in said


def test_any_network_survives_each_way_of_writing_it(read):
    for seed in range(10):
        network = random_network(Random(seed), 5, max_parents=3)
        toml, declared, rows, flat = [], [], [], []
        for v in reversed(network.states):
            states, parents, table = network.states[v], network.parents[v], network.tables[v]
            toml += [f"[{v}]", f"states = {list(states)}", f"parents = {list(parents)}"]
            lines = []
            for key in sorted(table, reverse=True):
                entries = list(map(str, table[key].values()))
                toml.append(f"{'.'.join(['table', *key])} = {entries}")
                lines.append(
                    f"{f'''({', '.join(key)})''' if key else 'table'} {', '.join(entries)};"
                )
            declared.append(
                f"variable {v} {{ type discrete [{len(states)}] {{{' '.join(states)}}}; }}"
            )
            rows.append(f"probability ({v} | {', '.join(parents)}) {{ {' '.join(lines)} }}")
            cells = " ".join(str(float(table[key][s])) for s, key in product(states, table))
            flat.append(f"probability ({v} {' '.join(parents)}) {{ table {cells}; }}")
        for lines, name in (
            (toml, "n.toml"),
            (declared + rows, "n.bif"),
            (flat + declared, "n.bif"),
        ):
            assert read("\n".join(lines), name).tables == network.tables


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("0.3, 0.7", "0.3, 0.7002", r"line 6: Table of First, row Ill = no: .*sums to .*1\.0002"),
        ("0.3, 0.7", "-0.3, 1.3", "line 6: .*Ill = no: .*negative"),
        ("(no) 0.3, 0.7;", "", "First, row Ill = no: This row is missing"),
        ("(no)", "(yes)", "line 6: .*Ill = yes: This row is given twice"),
        ("(no)", "(noo)", 'line 6: .*Did you mean "no"'),
        ("(no)", "(no, no) 1, 0; (no)", "Ill has no state"),
        ("0.3, 0.7", "0,3, 0,7", "4 number.*with a point"),
        ("0.3, 0.7", "0.3, nan", '"nan" is not a number'),
        ("( Ill ) { table", "( Ill | First ) { default", "cycle: .*Ill → First"),
        ("First | Ill", "First | Il", 'Did you mean "Ill"'),
        ("First | Ill", "Frist | Ill", 'Did you mean "First"'),
        ("Second | Ill", "First | Ill", "line 7: First has two tables"),
        ("variable Second", "variable First", "line 4: First is declared twice"),
        ("[ 2 ] { yes", "[ 3 ] { yes", "line 2: Ill announces 3 states and lists 2"),
        ("yes, no", "yes, yes", 'Ill lists "yes" twice'),
        ("table 0.1, 0.9", "table 0.1", "line 5: .*1 numbers where 2"),
        ("probability ( Ill ) { table 0.1, 0.9; }", "", "Ill has no table"),
        ("discrete", "continuous", "line 2: Ill is a continuous variable"),
    ],
)
def test_a_fault_in_bif_is_named_with_its_place(read, old, new, said):
    with pytest.raises(Refusal, match=rf"n\.bif: .*{said}"):
        read(BIF.replace(old, new, 1), "n.bif")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"2/3", "1/3"', "0.66666, 0.33333", "Fièvre, row Maladie = paludisme: The row sums to"),
        ('"2/3", "1/3"', "2/3, 1/3", "line 10: .*need straight quotes"),
        ('["Fièvre"]', "[Fièvre]", "line 7: .*accents"),
        ("0.1, 0.9", "0,1, 0,9", "with a point"),
        ("0.1, 0.9", "true, false", "not a number"),
        ("table.autre", "table.paludisme", "line 10: .*given twice"),
        ("table.autre", "# table.autre", "Maladie = autre: This row is missing"),
        ("table.autre", "table.autres", 'Did you mean "autre"'),
        ("parents", "parent", "Fièvre: .*did you mean 'parents'"),
        ('["Maladie"]', '["Fièvre"]', "cycle"),
        ("table.autre", "table.autre" + ".a" * 40, 'no state "a"'),
        ("format = 1", "format = 2", "format 2"),
        ("[Maladie]", "", "outside any variable"),
    ],
)
def test_a_fault_in_toml_is_named_with_its_place(read, old, new, said):
    with pytest.raises(Refusal, match=rf"(?s)n\.toml: .*{said}"):
        read(TOML.replace(old, new, 1), "n.toml")


def test_size_limits(read):
    with pytest.raises(Refusal, match="limit of 8 MB"):
        read(gzip.compress(b" " * 9_000_000), "n.bif.gz")
    names = [f"V{n}" for n in range(40)]
    text = "".join(f"variable {v} {{ type discrete [2] {{ a, b }}; }}" for v in names)
    with pytest.raises(Refusal, match="entries in the tables"):
        read(text + f"probability ({' '.join(names)}) {{ default 0.5 0.5; }}", "n.bif")


@pytest.mark.parametrize(("text", "name"), [(BIF, "n.bif"), (TOML, "n.toml")], ids=["bif", "toml"])
def test_a_damaged_file_gives_a_network_or_a_refusal(read, text, name):
    rng, refused = Random(0), 0
    for _ in range(300):
        start = rng.randrange(len(text))
        patch = rng.choice([*'{}()[];,|"/*=.-\n', "", "table", "/*", "1e99", "[[", "default"])
        try:
            network = read(text[:start] + patch + text[start + rng.randint(0, 9) :], name)
        except Refusal:
            refused += 1
        else:
            assert all(sum(network.query(v).values()) == 1 for v in network.states)
    assert 200 < refused < 300


@pytest.mark.parametrize("text", ["format = {}", "[A]\nstates = [{}, 1]", "[A]\ntable = [[{}], 1]"])
def test_an_endless_hexadecimal_integer_is_refused(text):
    with pytest.raises(Refusal, match="not valid TOML"):
        read_toml(text.format("0x" + "f" * 5000))


def test_plain_ascii_is_decoded_as_it_is():
    rng = Random(0)
    for size in [*range(40), 5000]:
        data = bytes(rng.randrange(1, 128) for _ in range(size))
        assert decode(data) == data.decode()
    assert decode(b"+/v8 is no mark") == "+/v8 is no mark"
