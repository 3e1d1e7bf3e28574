"""The files of other programs, joint tables and typed arrows."""

import gzip
import io
from fractions import Fraction
from pathlib import Path
from random import Random

import openpyxl
import pytest

from bayeskata.api import ask
from bayeskata.language import Refusal
from bayeskata.readers.network import load_network

CASES = Path(__file__).parent / "cases"
FERRY = {kind: (CASES / f"ferry.{kind}").read_text("utf-8") for kind in ("xml", "net", "xdsl")}
COUNTS = (CASES / "counts.csv").read_text("utf-8")
CROSSED = "Meteo \\ Retard,oui,non,Total\npluie,36,24,60\nsec,14,126,140\nTotal,50,150,200\n"
# Sea = choppy given Late = yes: 0.3 × (0.4 × 0.6 + 0.6 × 0.3), over 0.07 + 0.126 + 0.166.
CHOPPY = Fraction(126, 362)


def load(text, name, **options):
    return load_network(name, text.encode() if isinstance(text, str) else text, **options)


def choppy(text, name):
    return ask(load(text, name)[0], "Sea=choppy | Late=yes").answer.probability


@pytest.mark.parametrize("kind", FERRY)
def test_each_format_is_known_by_its_content_however_it_is_saved(kind):
    text = FERRY[kind]
    saved = [
        text,
        f"\n{text}",
        text.replace("\n", "\r\n").encode("utf-16"),
        gzip.compress(text.encode()),
    ]
    assert {choppy(data, name) for data in saved for name in (f"n.{kind}", "n")} == {CHOPPY}
    accented = load(text.replace("choppy", "agitée").encode("cp1252"), "n")[0]
    assert accented.states["Sea"][1] == "agitée"


def test_pyagrum_lays_out_xdsl_with_the_first_parent_fastest():
    rows = "0.2 0.8 0.1 0.9 0.6 0.4 0.3 0.7 0.95 0.05 0.75 0.25"
    text = FERRY["xdsl"].replace(rows, "0.2 0.8 0.6 0.4 0.95 0.05 0.1 0.9 0.3 0.7 0.75 0.25")
    text = text.replace("GeNIe 4.1", "aGrUM 3.3.1")
    assert choppy(text, "n.xdsl") == CHOPPY
    assert "pyAgrum" in str(load(text, "n.xdsl")[1][0])


def test_a_deterministic_node():
    node = """<deterministic id="Sails"><state id="yes" /><state id="no" /><parents>Sea</parents>
        <resultingstates>yes yes no</resultingstates></deterministic></nodes>"""
    network, _ = load(FERRY["xdsl"].replace("</nodes>", node), "n.xdsl")
    assert ask(network, "Sails=no").answer.probability == Fraction(1, 5)


@pytest.mark.parametrize(
    ("states", "read"),
    [
        ("states = ([0;1[ [1;2[ [2;3] );", ("[0;1[", "[1;2[", "[2;3]")),
        ('states = ("" "" ""); subtype = number; state_values = (0 5 9);', ("0", "5", "9")),
        (
            'states = ("" "" ""); subtype = interval; state_values = (0 1 2 3);',
            ("0-1", "1-2", "2-3"),
        ),
    ],
)
def test_hugins_other_states_within_a_class(states, read):
    body = FERRY["net"][FERRY["net"].index("node Sea") :]
    body = body.replace('states = ("calm" "choppy" "rough");', states)
    assert load(f"class Ferry {{ inputs = (); {body} }}", "n.net")[0].states["Sea"] == read


def test_interval_states_in_bif():
    network, _ = load_network(CASES / "intervals.bif")
    assert ask(network, "A=(0, 20] | B=very low").answer.probability == Fraction(1, 15)
    assert ask(network, "(A=(0, 20] or A=(20, 30])").answer.probability == 1


@pytest.mark.parametrize(
    ("kind", "old", "new", "said"),
    [
        ("xml", '"nature"><NAME>Late', '"decision"><NAME>Late', "Late is a decision node"),
        ("xml", '"nature"><NAME>Late', '"utility"><NAME>Late', "Late is a utility node"),
        ("xml", "0.4 0.6", "0.4 0.7", "line 16: Table of Crowd: The row sums to"),
        ("xml", "</BIF>", "", "not valid XML"),
        ("xml", "<NAME>Crowd</NAME>", "", "line 13: This <variable> has no name"),
        ("xml", "]>", '<!ENTITY a "calm"> ]>', 'entity "a"'),
        ("xml", "]>", '<!ENTITY a SYSTEM "ferry.net"> ]>', 'entity "a"'),
        ("xml", "]>", '<!ENTITY % a SYSTEM "ferry.net"> %a; ]>', 'entity "a"'),
        ("xml", "BIF", "svg", "format is unknown: .*<svg>"),
        ("net", "discrete node", "continuous node", "line 12: Crowd is a continuous variable"),
        ("net", "discrete node", "decision", "Crowd is a decision node"),
        ("net", "discrete node", "utility", "Crowd is a utility node"),
        (
            "net",
            "data = (0.4 0.6)",
            "model_data = (Binomial (1, 0.6))",
            "Crowd is given by an expr",
        ),
        ("net", "data = (0.4 0.6);", "", "Crowd has no table"),
        ("net", "( 0.3 0.7 )", "", "line 19: Table of Late: There are 10 numbers where 12"),
        ("xdsl", "cpt", "noisymax", "Sea is a noisy-MAX node"),
        ("xdsl", "cpt", "equation", "Sea is an equation node"),
        ("xdsl", "cpt", "novel", 'Sea is a node of type "novel"'),
        ("xdsl", 'id="Late"', 'id="Late" dynamic="plate"', "Late is a node of a dynamic network"),
    ],
)
def test_what_is_not_modelled_or_is_wrong_is_named(kind, old, new, said):
    with pytest.raises(Refusal, match=f"n.{kind}: .*{said}"):
        load(FERRY[kind].replace(old, new), f"n.{kind}")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("n.uai", "BAYES\n1\n2\n1\n1 0\n2\n0.3 0.7"),
        ("n.json", '{"nodes": ["A"], "table": [0.3, 0.7]}'),
        ("n.dot", "digraph { A -> B; }"),
        ("n.net", '*Vertices 2\n1 "a"'),
        ("n.pkl", b"\x80\x04\x00\x81\x8d"),
    ],
)
def test_any_other_format_is_called_unknown(name, data):
    with pytest.raises(Refusal, match="format is unknown"):
        load(data, name)


def workbook(text):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in text.splitlines():
        book.active.append([int(cell) if cell.isdecimal() else cell for cell in row.split(";")])
    book.save(saved)
    return saved.getvalue()


def with_numbers(*numbers, title="p"):
    cases = [row.rsplit(";", 1)[0] for row in COUNTS.splitlines()]
    return "\n".join(map(";".join, zip(cases, [title, *numbers], strict=True)))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (COUNTS, "t.csv"),
        (COUNTS.replace(";", "\t"), "t.txt"),
        (COUNTS.replace(";n", ";livraisons"), "t.csv"),
        (COUNTS.replace("sec;non", "Séc. ;non"), "t.csv"),
        (COUNTS + COUNTS, "t.csv"),
        (f"Livraisons de Cheikh\n\n{COUNTS}Total;;200\nSource : son carnet\n", "t.csv"),
        (",Meteo,Retard,n\n0,pluie,oui,36.0\n1,pluie,non,24.0\n2,sec,oui,14.0\n", "t.csv"),
        (with_numbers("0,18", "0,12", "0,07", "0,63"), "t.csv"),
        (with_numbers("18 %", "12 %", "7 %", "63 %"), "t.csv"),
        (with_numbers("9/50", "3/25", "7/100", "63/100"), "t.csv"),
        (with_numbers("4.5", "3", "1.75", "90.75"), "t.csv"),
        (with_numbers("36 000", "24 000", "14 000", "126 000"), "t.csv"),
        (CROSSED, "t.csv"),
        (workbook(COUNTS), "t.xlsx"),
    ],
    ids=range(14),
)
def test_a_joint_table_as_people_write_it(text, name):
    table, _ = load(text, name)
    assert table.query("Meteo", {"Retard": "oui"})["pluie"] * 25 == 18


def test_a_joint_table_with_numbers_or_cases_as_states_and_with_letters():
    text = "G,Dose,people\nAA,0,1\nAA,1,2\nAa,0,3\nAa,1,4\n"
    assert ask(load(text, "t.csv")[0], "G=AA | Dose=1").answer.probability == Fraction(1, 3)
    swapped = "people,Dose\n1,0\n3,1\n"
    assert load(swapped, "t.csv", weight="people")[0].query("Dose")["1"] * 4 == 3
    table, _ = load(with_numbers("a", "0.3 - a", "0.07", "0.63"), "t.csv")
    assert ask(table, "Meteo=pluie | Retard=oui", solve="18/25").answer.solutions == [
        Fraction(9, 50)
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (COUNTS.replace("24", "2a4b"), "line 3"),
        (COUNTS.replace("24", ""), "line 3: A number is missing"),
        (COUNTS.replace("24", "n/a"), "line 3: A number is missing"),
        (COUNTS.replace("24", "-24"), "line 3: .*negative"),
        (COUNTS.replace("24", "2.000"), "line 3: .*thousands"),
        (COUNTS.replace("24", "2.400"), "not all whole"),
        (COUNTS.replace("pluie;non", ";non"), "line 3: Meteo is empty"),
        (COUNTS.replace("Retard", "Meteo"), 'Two variables are named "Meteo"'),
        (COUNTS.replace("sec;non;126", "Sec;parfois;1"), '"sec" and "Sec"'),
        (COUNTS + "Total;;210\n", "line 6: This total is 210, .* 200"),
        (with_numbers("0.2", "0.12", "0.07", "0.63"), "sum to 51/50"),
        (with_numbers("0", "0", "0", "0"), "not 0"),
        ("A,p\nx,0.5\nx,0.5\n", "A = x is given twice"),
        (
            CROSSED.replace("Meteo \\ Retard", "Meteo").replace(",Total", ",x"),
            "name both in the first",
        ),
        ("Meteo,oui,non,Total\npluie,36,24,60\nsec,14,126,140\n", "name both in the first"),
        ("N,share\n1,0.3\n2,0.7\n", "--weight"),
        ("Name,Sex,Age\nAwa,f,20\nMoussa,m,22\n", "--weight"),
    ],
)
def test_a_fault_in_a_joint_table_is_named(text, said):
    with pytest.raises(Refusal, match=f"t.csv: .*{said}"):
        load(text, "t.csv")


def test_arrows():
    graph, _ = load_network("A->C<-B; C → D --> E, F, A->C")
    assert graph.parents == {"A": (), "B": (), "F": (), "C": ("A", "B"), "D": ("C",), "E": ("D",)}
    assert (graph.separated("A", "B"), graph.separated("A", "B", "E")) == (True, False)
    for typed in ("A->", "A<->B", "A->B C->D", "A->B, B->A", "A->B, C--D"):
        with pytest.raises(Refusal, match="arrows"):
            load_network(typed)


@pytest.mark.parametrize(
    ("text", "name"),
    [*((text, f"n.{kind}") for kind, text in FERRY.items()), (COUNTS, "t.csv"), (CROSSED, "t.csv")],
    ids=[*FERRY, "counts", "crossed"],
)
def test_a_damaged_file_gives_a_model_or_a_refusal(text, name):
    rng, refused = Random(0), 0
    patches = [*'{}()<>;,|"/%=.-&p\n', "", "0", "<!--", "1e99", "class", "Total", "</cpt>"]
    for _ in range(300):
        start = rng.randrange(len(text))
        try:
            model, _ = load(
                text[:start] + rng.choice(patches) + text[start + rng.randint(0, 9) :], name
            )
        except Refusal:
            refused += 1
        else:
            assert model.chance({}) == 1
            assert all(sum(model.query(v).values()) == 1 for v in model.states)
    assert 100 < refused < 300
