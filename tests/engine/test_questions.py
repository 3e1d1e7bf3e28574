"""Each kind of question, held to a sum over every world."""

from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest
import sympy

from bayeskata.api import Network, ask, bayes, read_network
from bayeskata.exact.letters import read_formula
from bayeskata.inference import cheikh, elimination, fatou, random_network
from bayeskata.inference.factor import Factor
from bayeskata.inference.joint import JointTable
from bayeskata.language import LANGUAGES, Refusal, speaking
from bayeskata.readers.network import load_network

YES_NO = ("yes", "no")
P, Q = sympy.symbols("p q")


def worlds(network):
    tables = {v: factor.fractions for v, factor in network.factors.items()}
    for states in product(*network.states.values()):
        world = dict(zip(network.states, states, strict=True))
        yield world, prod(tables[v][*(world[u] for u in [*network.parents[v], v])] for v in world)


def draw_event(rng, states, depth):
    """Its text, with no needless brackets; its test; and how tightly it binds."""
    if not depth or rng.random() < 0.2:
        name = rng.choice(list(states))
        state, sign = rng.choice(states[name]), rng.choice(["=", " = ", "==", "!=", " ≠ "])
        return f"{name}{sign}{state}", lambda w: (w[name] == state) == (sign.strip() in "=="), 3
    level = rng.randrange(3)
    parts = [
        draw_event(rng, states, depth - 1) for _ in range(1 if level == 2 else rng.randint(2, 3))
    ]
    texts = [text if binds >= level else f"({text})" for text, _, binds in parts]
    if level == 2:
        return rng.choice(["not ", "non ", "¬"]) + texts[0], lambda w: not parts[0][1](w), level
    word = rng.choice([[" or ", " OU ", "∨"], [" and ", " et ", " & "]][level])
    return word.join(texts), lambda w: (any, all)[level](test(w) for _, test, _ in parts), level


def draw_evidence(rng, states):
    """Keywords for `ask`, and the weight that they give a world."""
    events = [draw_event(rng, states, rng.choice([0, 0, 2])) for _ in range(rng.randint(0, 2))]
    weights = {
        name: dict(zip(states[name], rng.sample(range(5), len(states[name])), strict=True))
        for name in rng.sample(list(states), rng.choice([0, 0, 1, 2]))
    }
    typed = [f"{v}={':'.join(f'0.{w}' for w in row.values())}" for v, row in weights.items()]

    def weigh(world):
        return all(test(world) for _, test, _ in events) * prod(
            weights[v][world[v]] for v in weights
        )

    return {"given": [text for text, _, _ in events], "likelihood": typed}, weigh


@pytest.mark.parametrize("small", [False, True])
def test_events_tables_and_most_probable_states_equal_brute_force(small, monkeypatch):
    if small:  # networks this small would otherwise need no plan, and events no cutting up
        monkeypatch.setattr("bayeskata.inference.elimination.FEW_CELLS", 1)
        monkeypatch.setattr("bayeskata.inference.events.ONE_FACTOR", 4)
    impossible = ties = 0
    for seed in range(small, 240, 2):
        rng = Random(seed)
        model = network = random_network(rng, rng.randint(2, 5), zeros=seed % 3 == 0)
        joint = list(worlds(network))
        if seed % 5 == 0:  # a table of small counts, in which ties are common
            joint = [(world, rng.randint(1, 2)) for world, _ in joint]
            counts = [n for _, n in joint]
            model = JointTable(Factor(network.states, counts, sum(counts)), counted=True)
        evidence, weigh = draw_evidence(rng, model.states)
        weighed = [(world, Fraction(p) * weigh(world)) for world, p in joint]
        text, test, _ = draw_event(rng, model.states, 3)
        names = rng.sample(list(model.states), rng.randint(1, len(model.states)))
        questions = [(text, False), (",".join(names), False), (", ".join(names), True)]
        if not (total := sum(p for _, p in weighed)):
            impossible += 1
            for typed, best in questions:
                with pytest.raises(Refusal, match=r"impossible|contradict"):
                    ask(model, typed, **evidence, most_probable=best)
            continue
        event, table, best = (ask(model, t, **evidence, most_probable=b) for t, b in questions)
        assert event.answer.probability == sum(p for w, p in weighed if test(w)) / total
        expected = dict.fromkeys(product(*map(model.states.get, names)), 0)
        for world, p in weighed:
            expected[*map(world.get, names)] += p / total
        assert table.answer.distribution.fractions == expected
        top = max(expected.values())
        tied = [key for key, p in expected.items() if p == top]
        assert best.answer.probability == top
        assert [tuple(w.values()) for w in best.most_probable] == tied or len(tied) > 100
        ties += len(tied) > 1
        if seed % 7 == 0:
            assert all(result.explain().markdown() for result in (event, table, best))
            assert event.check(event.probability).verdict == "exact"
            assert event.check("7/5").verdict == "wrong"
    assert impossible > 3 and ties > 3


def test_a_long_event_or_a_long_list_of_states_enumerates_nothing(monkeypatch):
    names = [f"V{n}" for n in range(60)]
    rows = {("yes",): ["2/3", "1/3"], ("no",): ["1/2", "1/2"]}
    tables = dict.fromkeys(names, rows) | {"V0": {(): ["2/3", "1/3"]}}
    parents = dict(zip(names[1:], names, strict=False))
    chain = Network(dict.fromkeys(names, YES_NO), parents, tables)
    monkeypatch.setattr(elimination.limits, "FACTOR_CELLS", elimination.limits.Limit(256, ""))
    some = " or ".join(f"{name}=no" for name in Random(0).sample(names, 60))
    never = Fraction(2, 3) ** 60
    assert ask(chain, some).answer.probability == 1 - never
    assert ask(chain, "V0=no", some).answer.probability == Fraction(1, 3) / (1 - never)
    best = ask(chain, ",".join(names), most_probable=True)
    assert (best.answer.probability, best.most_probable) == (never, [dict.fromkeys(names, "yes")])
    with pytest.raises(Refusal, match="rows in the table asked for"):
        ask(chain, ",".join(names))


def test_endless_ties_are_cut_short():
    coins = [f"C{n}" for n in range(40)]
    network = Network(dict.fromkeys(coins, YES_NO), {}, {c: {(): [0.5, 0.5]} for c in coins})
    result = ask(network, ",".join(coins), most_probable=True)
    assert (result.data()["more_ties"], len(result.data()["ties"])) == (True, 99)
    assert "more than 100" in result.table().text()
    assert result.check(dict.fromkeys(coins, "no")).verdict == "exact"


def test_letters_give_the_formula_that_numbers_confirm():
    for seed in range(12):
        rng = Random(seed)
        plain = random_network(rng, 4)
        tables = {
            v: {key: [*row.values()] for key, row in t.items()} for v, t in plain.tables.items()
        }
        values = {}
        for letter, name in zip((P, Q), rng.sample(list(tables), 2), strict=True):
            row = rng.choice(list(tables[name].values()))
            values[letter] = row[0]
            row[:2] = [letter.name, f"{row[0] + row[1]} - {letter}"]
        lettered = Network(plain.states, plain.parents, tables)
        evidence, _ = draw_evidence(rng, plain.states)
        text, _, _ = draw_event(rng, plain.states, 2)
        try:
            expected = ask(plain, text, **evidence).probability
        except Refusal:
            continue
        result = ask(lettered, text, **evidence)
        assert result.probability.subs(values) == expected
        assert result.check(result.data()["probability"]).verdict == "exact"


def screening(prior=("p", "1-p"), detects=("0.99", "0.01")):
    tables = {"Ill": {(): prior}, "Test": {("yes",): detects, ("no",): ["0.05", "0.95"]}}
    return Network({"Ill": YES_NO, "Test": YES_NO}, {"Test": ["Ill"]}, tables)


@pytest.mark.parametrize(
    ("network", "question", "target", "solutions"),
    [
        (screening, "Ill=yes | Test=yes", "1/2", [sympy.Rational(5, 104)]),
        (screening, "Test=yes", "0.01", []),  # at a negative p
        (
            lambda: screening(("p^2", "1 - p²")),
            "Ill=yes",
            "50%",
            [-(sympy.sqrt(2) / 2), sympy.sqrt(2) / 2],
        ),
        (
            lambda: screening(detects=("p", "1-p")),
            "Ill=yes and Test=yes",
            "1/2",
            [sympy.sqrt(2) / 2],
        ),
        (lambda: screening(detects=("p", "1-p")), "Test=yes | Ill=yes", "0", []),  # nobody is ill
    ],
)
def test_solving_keeps_only_the_values_that_make_sense(network, question, target, solutions):
    result = ask(network(), question, solve=target)
    assert result.solutions == solutions
    assert result.explain().latex()
    assert result.check("p = 0.707").verdict == ("rounded" if "2" in str(solutions) else "wrong")


def test_a_root_with_no_radicals_is_marked_approximate():
    result = ask(screening(("(p^5 + p)/2", "1 - (p^5 + p)/2")), "Ill=yes", solve="1/4")
    assert result.data()["approximate"]
    [root] = map(Fraction, result.data()["solutions"])
    assert abs(root**5 + root - Fraction(1, 2)) < 1e-19


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: screening(("p", "1-q")), "sums to p - q \\+ 1"),
        (lambda: screening(("1/(1+p)", "p/(1+p)")), "cannot divide by a letter"),
        (lambda: screening(("p^99", "1-p^99")), "too large"),
        (lambda: screening(("((p+q+r+s)^9)^9", "0")), "too large"),
        (lambda: screening(("p", "exit(p)")), "not a number"),
        (lambda: screening(("p.__class__", "1-p")), "not a number"),
        (lambda: ask(screening(detects=("q", "1-q")), "Test=yes", solve=0.5), "depends on: p, q"),
        (lambda: bayes("a=p", *["a=p,b=1"] * 60), "61 as the power of a letter"),
        (lambda: ask(screening(), "Ill", most_probable=True), "depend on the value of: p"),
        (lambda: ask(screening(), "Ill", solve=0.5), "such as Ill=yes"),
        (lambda: ask(screening(), "Ill=yes", solve=50), "between 0 and 1"),
        (lambda: ask(cheikh(), "Rain=yes", solve=0.5), "no letter"),
        (lambda: ask(cheikh(), "Rain=yes or (Jam=no"), "stops too soon"),
        (lambda: ask(cheikh(), "Rain=yes or no"), "NAME=VALUE"),
        (lambda: ask(cheikh(), "Rain=yes or Jamm=no"), 'Did you mean "Jam"'),
        (lambda: ask(cheikh(), "Rain=yes", "Jam=no | Late=no"), "did not expect"),
        (lambda: ask(cheikh(), "(" * 99 + "Rain=yes" + ")" * 99), "levels of brackets"),
        (lambda: ask(cheikh(), "Rain=yes", most_probable=True), "not of an event"),
        (lambda: ask(cheikh(), "Rain", likelihood="Jam=0.8"), "as in Jam=0.8:0.3"),
        (lambda: ask(cheikh(), "Rain", likelihood="Jam=0:0"), "not all 0"),
        (lambda: ask(cheikh(), "Rain", "Jam=no", likelihood="Jam=1:0"), "with these likelihoods"),
        (lambda: ask("A->B", "A"), "bare graph"),
        (lambda: bayes("a=0.5,b=0.4", "a=1,b=1"), "prior: It sums to 9/10"),
        (lambda: bayes("a=1%,b=99%", "a=99,b=5"), "Likelihood 1: .*% sign"),
        (lambda: bayes("ill=1%,well=99%", "ill=1,wel=1"), 'Did you mean "well"'),
        (lambda: bayes("a=0.5,b=0.5", "a=1"), '"b" has no value'),
        (lambda: bayes("a=0.5,b=0.5", "a=1,b=0", "a=0,b=1"), "Observation 2 is impossible"),
        (lambda: bayes("0.5,0.5", "a=1"), "as in ill=1%"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(call, said):
    with pytest.raises(Refusal, match=said):
        call()


def test_a_formula_never_reaches_sympy_as_text(monkeypatch):
    monkeypatch.setattr("sympy.parsing.sympy_parser.parse_expr", None)
    result = ask(screening(), "Ill=yes | Test=yes")
    assert result.probability == 99 * P / (94 * P + 5)
    assert result.check("0,99p / (0,99p + 5%(1 − p))").verdict == "exact"
    assert result.check("0.99 p").mistake == "not-normalised"
    assert result.check("__import__('os').getpid() * p").verdict == "unreadable"
    assert bayes("a=p", "a=q,b=0.5").check("2pq / (2pq + 1 - p)").verdict == "exact"
    assert read_formula("E + I + S") == sum(sympy.symbols("E I S"))


@pytest.mark.parametrize(
    ("question", "options", "answer", "mistake"),
    [
        ("Rain=yes or Puncture=yes", {}, "0.3 + 0.1", "overlap-counted-twice"),
        ("Rain=yes and Jam=yes", {}, "0.3 * 0.35", "independence-assumed"),
        ("Rain=yes or Jam=yes", {}, "0.21", "and-for-or"),
        ("Rain=yes | Jam=yes or Puncture=yes", {}, "0.73", "inverse-fallacy"),
        ("Rain=yes", {"likelihood": {"Jam": [0.8, 0.3]}}, "3/10", "likelihood-dropped"),
        ("Rain | Jam=yes", {}, "3/10; 7/10", "prior-only"),
        ("Rain,Jam", {"given": "Rain=no or Jam=no", "most_probable": True}, "no, yes", None),
    ],
)
def test_a_classic_error_is_named(question, options, answer, mistake):
    judged = ask(cheikh(), question, **options).check(answer)
    assert (judged.verdict, judged.mistake) == ("wrong", mistake)


def test_the_most_probable_pair_is_not_the_pair_of_the_most_probable():
    table = JointTable(Factor({"A": YES_NO, "B": YES_NO}, [4, 0, 3, 3], 10))
    result = ask(table, "A,B", most_probable=True)
    assert result.check("A=no, B=yes").mistake == "one-by-one"
    assert [result.check(typed).verdict for typed in ("yes,yes", "0.4")] == ["exact", "exact"]


def test_bayes_equals_the_product_of_the_likelihoods():
    for seed in range(30):
        rng = Random(seed)
        weights = {f"h{n}": rng.randint(1, 9) for n in range(rng.randint(2, 4))}
        prior = {h: Fraction(w, sum(weights.values())) for h, w in weights.items()}
        seen = [{h: rng.randint(1, 9) for h in prior} for _ in range(rng.randint(1, 4))]
        typed = [",".join(f"{h}=0,{n}" for h, n in reversed(row.items())) for row in seen]
        result = bayes(prior, *typed, hypothesis="h1")
        joint = {h: p * prod(row[h] for row in seen) for h, p in prior.items()}
        p = joint["h1"] / sum(joint.values())
        data = result.data()
        assert data["probability"] == data["steps"][-1]["posterior"]["h1"] == str(p)
        assert Fraction(data["odds"]["h1"].replace(":", "/")) == p / (1 - p)


def test_bayes_shows_the_odds_and_the_likelihood_ratio():
    august = "malaria=0.4,flu=0.35"
    result = bayes(august, "malaria=0.8,flu=0.3,other=0.1", "malaria=0.7,flu=0.2,other=0.05")
    assert result.probability == sympy.Rational(896, 985)
    text = " ".join(result.explain().text().split())
    assert "were 2 : 3. The likelihood ratio is 48/13, so they become 32 : 13" in text
    assert bayes("ill=p", "ill=0.99,well=0.05", solve=0.5).solutions == [sympy.Rational(5, 104)]
    assert "1 : 0" in bayes("a=0.5,b=0.5", "a=1,b=0").table().text()


def test_the_built_in_networks_answer_in_the_names_of_the_question():
    network = read_network("fatou")
    french = ask(network, "Maladie=paludisme sachant Frissons=oui et Saison=pluies").data()
    assert french["posterior"]["paludisme"] == french["probability"] == "32/45"
    hurried = ask(network, "Disease", ["temperature=tres_elevee", "Saison=seche"])
    assert (
        hurried.posterior["grippe"]
        == fatou().query("Disease", {"Temperature": "very_high", "Season": "dry"})["flu"]
    )
    assert network.query("Maladie", {"Frissons": "oui"})["paludisme"] == sympy.Rational(40, 71)
    assert network.separated("Saison", "Frissons", "Maladie")
    assert network.blanket("Saison") == {"Maladie", "Moustiquaire"}
    with speaking("fr"):
        assert list(ask(network, "Disease").data()["posterior"]) == ["malaria", "flu", "other"]


def test_any_text_gives_an_answer_or_a_refusal():
    rng, network, answered = Random(0), cheikh(), 0
    words = [
        *"()|,=:;!-^*/%' ",
        "Rain",
        "Jam=no",
        "yes",
        " or ",
        "not ",
        "P(",
        "p",
        "0,5",
        "->",
        "a=",
        "1",
    ]
    calls = [
        lambda text: ask(network, text),
        lambda text: ask(network, "Rain", text),
        lambda text: ask(network, "Rain", likelihood=f"Jam={text}"),
        lambda text: ask(network, "Rain,Jam", most_probable=True).check(text),
        lambda text: bayes(f"a={text}", "a=1,b=0.5"),
        lambda text: load_network(f"A->{text}"),
        read_formula,
    ]
    for turn in range(400):
        text = "".join(rng.choices(words, k=rng.randint(1, 6)))
        for call in calls:
            with speaking(LANGUAGES[turn % 2]), suppress(Refusal):
                answered += bool(repr(call(text)))
    assert answered > 200


def test_a_plain_bayes_problem_shows_no_name_of_its_network():
    result = bayes("ill=1/1000", "ill=0.99,well=0.02", "ill=0.99,well=0.02")
    assert "without the observation E1." in str(result.check("0.047"))
    assert "the prior P(ill). What does observing E1, E2 change?" in str(result.check("0.001"))


def test_accents_and_case_are_optional_where_one_name_fits():
    row = {(): ["1/2", "1/3", "1/6"]}
    states = {"Marée": ("élevée", "bas", "Bas")}
    network = Network(states, {"Marée": ()}, {"Marée": row})
    assert ask(network, "maree=ELEVEE").probability == Fraction(1, 2)
    assert ask(network, "Maree=Bas").probability == Fraction(1, 6)
    assert read_network("Marée->Crue").blanket("maree") == {"Crue"}
    with pytest.raises(Refusal, match="BAS"):
        ask(network, "Maree=BAS")


def test_a_named_number_is_judged_in_its_own_row_only():
    result = ask("cheikh", "Rain")
    assert result.check("P(yes) = 3/10 = 0.3; P(Rain=no) = 7/10").verdict == "exact"
    with pytest.raises(Refusal, match="in order"):
        result.check("P(no) = 3/10; P(yes) = 7/10")


@pytest.mark.parametrize(
    ("typed", "meant"), [("paludisme", "Maladie=paludisme"), ("Malaria", "Disease=malaria")]
)
def test_a_state_alone_is_sent_to_its_variable(typed, meant):
    with pytest.raises(Refusal, match=meant):
        ask("fatou", typed)
