"""`kata` is your file. A test that asks for `rng` runs several times, on random graphs."""

from itertools import pairwise

from bayeskata.inference import cheikh, fatou, graph, separation

FATOU, CHEIKH = fatou().parents, cheikh().parents
HARVEST = {
    "Health": ("Income",),
    "Income": ("Harvest", "Price"),
    "Harvest": ("Rain",),
    "Price": ("Rain",),
    "Rain": (),
}


def arrows(text):
    """A graph from its arrows: "AB CB" is A -> B <- C."""
    variables = sorted(set(text) - {" "})
    return {v: tuple(tail for tail, head in text.split() if head == v) for v in variables}


# Listed neither from causes to effects nor the other way, and one name lies within another.
FARM = {
    "Yield": ("Seed", "Rain", "Soil"),
    "Rain": ("Rainy season",),
    "Income": ("Price", "Yield"),
    "Rainy season": (),
    "Soil": (),
    "Price": ("Road", "Rainy season"),
    "Seed": (),
    "Road": ("Rain", "Soil"),
}
# Questions on graphs with several paths between A and B: (arrows, observed variables).
TANGLES = [
    ("BA", ""),
    ("BF FA", ""),
    ("AC AD CE DE EB", ""),
    ("AC AD CE DE EB", "C"),
    ("AC AD CE DE EB", "D"),
    ("CA EB FC CD FD FE CE", "F"),
    ("FA CA EB FB ED CE EF", "DF"),
]


def random_graph(rng):
    """A connected graph on A to F, in which any letter may be a cause of any other."""
    order = rng.sample("ABCDEF", 6)
    causes = {v: rng.sample(order[:n], min(n, rng.randint(1, 2))) for n, v in enumerate(order)}
    return {variable: tuple(causes[variable]) for variable in sorted(causes)}


def random_cause(rng):
    """A graph, and one of its variables that has a child."""
    parents = random_graph(rng)
    return rng.choice(sorted({cause for causes in parents.values() for cause in causes})), parents


def random_arrows(rng, *pairs):
    return arrows(" ".join(rng.choice([pair, pair[::-1]]) for pair in pairs))


def test_children_of_a_cause(kata):
    """The children are at the tips of the arrows that leave the variable."""
    assert set(kata.children_of("Rain", HARVEST)) == {"Harvest", "Price"}


def test_children_of_a_second_parent(kata):
    """A variable is a child of each of its parents."""
    assert set(kata.children_of("Net", FATOU)) == {"Disease"}


def test_children_of_a_leaf(kata):
    """A variable that no arrow leaves has no child."""
    assert set(kata.children_of("Health", HARVEST)) == set()


def test_children_of_every_variable(kata):
    """A child may stand anywhere in the dictionary, and the variable anywhere among its parents."""
    for variable, children in graph.children(FARM).items():
        assert set(kata.children_of(variable, FARM)) == set(children)


def test_children_of_random_graphs(kata, rng):
    """C is a child of V exactly when the graph has the arrow V -> C."""
    variable, parents = random_cause(rng)
    assert set(kata.children_of(variable, parents)) == set(graph.children(parents)[variable])


def test_descendants_of_a_root(kata):
    """The descendants are all the variables that you reach by following the arrows."""
    assert set(kata.descendants_of("Rain", HARVEST)) == {"Harvest", "Price", "Income", "Health"}


def test_descendants_of_a_middle_variable(kata):
    """You never go against an arrow to reach a descendant."""
    assert set(kata.descendants_of("Price", HARVEST)) == {"Income", "Health"}


def test_descendants_of_a_leaf(kata):
    """A variable is not its own descendant."""
    assert set(kata.descendants_of("Test", FATOU)) == set()


def test_descendants_of_every_variable(kata):
    """Every branch is followed to its end, whatever the order of the dictionary."""
    for variable in FARM:
        below = {v for v in FARM if v != variable and variable in graph.reachable(FARM, [v])}
        assert set(kata.descendants_of(variable, FARM)) == below
    assert set(kata.descendants_of("A", arrows("AC AM CB CM CZ ZG GF FE ED"))) == set("BCDEFGMZ")


def test_descendants_of_random_graphs(kata, rng):
    """A variable is a descendant exactly when one of its parents is the start or a descendant."""
    variable, parents = random_cause(rng)
    below = {v for v in parents if v != variable and variable in graph.reachable(parents, [v])}
    assert set(kata.descendants_of(variable, parents)) == below


def test_markov_blanket_of_the_season(kata):
    """The other parents of a child are in the blanket, and the variable itself is not."""
    assert set(kata.markov_blanket("Season", FATOU)) == {"Disease", "Net"}


def test_markov_blanket_in_a_large_family(kata):
    """The blanket holds no grandparent, grandchild or sibling, nor the variable itself."""
    assert set(kata.markov_blanket("X", arrows("GP PX XC CD SC PT"))) == {"P", "C", "S"}


def test_markov_blanket_of_a_leaf(kata):
    """A variable with no child has only its parents as a blanket."""
    assert set(kata.markov_blanket("Chills", FATOU)) == {"Disease"}


def test_markov_blanket_of_every_variable(kata):
    """The blanket holds all the other parents of all the children."""
    assert set(kata.markov_blanket("X", arrows("XA XB PA QB AB"))) == {"A", "B", "P", "Q"}
    for variable in FARM:
        assert set(kata.markov_blanket(variable, FARM)) == graph.blanket(FARM, variable)


def test_markov_blanket_of_random_graphs(kata, rng):
    """The blanket gathers the parents, the children and the children's other parents."""
    parents = random_graph(rng)
    assert set(kata.markov_blanket("A", parents)) == graph.blanket(parents, "A")


def test_triple_kind_of_a_chain(kata):
    """One arrow in and one arrow out make a chain, in either direction."""
    assert kata.triple_kind("Season", "Disease", "Chills", FATOU) == "chain"
    assert kata.triple_kind("Chills", "Disease", "Season", FATOU) == "chain"


def test_triple_kind_of_a_fork(kata):
    """Two arrows that leave the middle make a fork, whatever parents it has."""
    assert kata.triple_kind("Harvest", "Rain", "Price", HARVEST) == "fork"
    assert kata.triple_kind("Chills", "Disease", "Test", FATOU) == "fork"


def test_triple_kind_of_a_collider(kata):
    """Two arrows that point at the middle make a collider."""
    assert kata.triple_kind("Season", "Disease", "Net", FATOU) == "collider"


def test_triple_kind_among_other_arrows(kata):
    """The kind is the same if the two ends are linked, or share a parent or a child."""
    for text, kind in [("AB BC", "chain"), ("BA BC", "fork"), ("AB CB", "collider")]:
        assert kata.triple_kind("A", "B", "C", arrows(f"{text} AC PA PC AQ CQ")) == kind


def test_triple_kind_of_random_arrows(kata, rng):
    """Only the two arrows that join the middle to its neighbours in the triple count."""
    a, b, c, d = rng.sample("ABCDEFGH", 4)
    first = rng.choice([a + b, b + a])
    for second in (b + c, c + b):
        parents = arrows(f"{first} {second} {d}{b}")
        (path,) = separation(parents, a, c).paths
        assert kata.triple_kind(a, b, c, parents) == path.junctions[0].kind


def test_paths_between_harvest_and_price(kata):
    """A path may go against an arrow as well as along it."""
    assert sorted(map(tuple, kata.paths_between("Harvest", "Price", HARVEST))) == [
        ("Harvest", "Income", "Price"),
        ("Harvest", "Rain", "Price"),
    ]


def test_paths_between_that_meet_again(kata):
    """A variable that one path has visited may be on another path too."""
    paths = kata.paths_between("A", "E", arrows("AB AC BD CD DE"))
    assert sorted(map(tuple, paths)) == [("A", "B", "D", "E"), ("A", "C", "D", "E")]


def test_paths_between_neighbours(kata):
    """An arrow is a path on its own, and there may be longer ones."""
    paths = kata.paths_between("A", "B", arrows("AB AC BC"))
    assert sorted(map(tuple, paths)) == [("A", "B"), ("A", "C", "B")]


def test_paths_between_strangers(kata):
    """There is no path between two variables that nothing links."""
    assert list(kata.paths_between("A", "D", arrows("AB CD"))) == []


def test_paths_between_in_a_tangle(kata):
    """A path ends at y and nowhere else, and paths may share any part of their way."""
    paths = [path.nodes for path in separation(FARM, "Seed", "Rainy season").paths]
    assert sorted(map(tuple, kata.paths_between("Seed", "Rainy season", FARM))) == sorted(paths)


def test_paths_between_random_variables(kata, rng):
    """Each path that goes from x to y without visiting a variable twice appears once."""
    parents = random_graph(rng)
    paths = [path.nodes for path in separation(parents, "A", "B").paths]
    assert sorted(map(tuple, kata.paths_between("A", "B", parents))) == sorted(paths)


def test_path_is_open_along_a_chain(kata):
    """A chain passes, unless its middle is observed."""
    assert kata.path_is_open(("A", "B", "C"), set(), arrows("AB BC"))
    assert not kata.path_is_open(("A", "B", "C"), {"B"}, arrows("AB BC"))
    assert kata.path_is_open(("A", "B", "C"), {"D"}, arrows("AB BC BD"))


def test_path_is_open_through_a_fork(kata):
    """A common cause passes, unless it is observed."""
    assert kata.path_is_open(("A", "B", "C"), set(), arrows("BA BC"))
    assert not kata.path_is_open(("A", "B", "C"), {"B"}, arrows("BA BC"))


def test_path_is_open_at_a_collider(kata):
    """A collider blocks, unless its middle or one of its descendants is observed."""
    assert not kata.path_is_open(("A", "B", "C"), set(), arrows("AB CB"))
    assert kata.path_is_open(("A", "B", "C"), {"B"}, arrows("AB CB"))


def test_path_is_open_below_a_collider(kata):
    """Any observed descendant, however distant, opens a collider."""
    for given in ({"D"}, {"E"}, {"G"}, {"D", "F"}):
        assert kata.path_is_open(("A", "B", "C"), given, arrows("AB CB BD DE EF FG"))


def test_path_is_open_below_any_child(kata):
    """One observed descendant is enough, whichever branch it is on."""
    for seen in "DEFG":
        assert kata.path_is_open(("A", "B", "C"), {seen}, arrows("AB CB BD BE DF EG"))


def test_path_is_open_above_a_collider(kata):
    """Observing another cause of the middle does not open a collider."""
    assert not kata.path_is_open(("A", "B", "C"), {"P"}, arrows("AB CB PB"))


def test_path_is_open_all_the_way(kata):
    """A single triple that blocks, wherever it is, blocks the whole path."""
    for seen in "EDCB":
        assert not kata.path_is_open(tuple("ABCDEF"), {seen}, arrows("AB BC CD DE EF"))


def test_path_is_open_at_two_colliders(kata):
    """Each collider of the path must be opened, by its own middle or its own descendants."""
    path, parents = tuple("ABCDE"), arrows("AB CB CD ED BF DG")
    assert not kata.path_is_open(path, {"B"}, parents)
    assert not kata.path_is_open(path, {"G"}, parents)
    assert kata.path_is_open(path, {"F", "D"}, parents)
    assert kata.path_is_open(path, {"F"}, arrows("AB CB CD ED BF DF"))


def test_path_is_open_with_a_single_arrow(kata):
    """Nothing can block a path that has no inner variable."""
    assert kata.path_is_open(("A", "B"), {"C"}, arrows("AB BC"))
    assert kata.path_is_open(("B", "A"), set(), arrows("AB BC"))


def test_path_is_open_whichever_way_it_points(kata):
    """Each inner variable is judged by its own two arrows and its own descendants."""
    for text in ("AB BC CD", "AB BC DC", "AB CB CD", "AB CB DC", "BA BC DC", "BA CB DC"):
        parents = arrows(f"{text} CE AF DG")
        for given in (set(), {"B"}, {"E"}, {"F", "G"}):
            (path,) = separation(parents, "A", "D", given).paths
            assert kata.path_is_open(path.nodes, given, parents) == path.open


def test_path_is_open_on_random_arrows(kata, rng):
    """A path is open exactly when each of its triples passes."""
    below, *line = rng.sample("ABCDEFGH", rng.randint(5, 8))
    inner, pairs = line[1:-1], [a + b for a, b in pairwise(line)]
    answers = set()
    while len(answers) < 2:
        parents = random_arrows(rng, *pairs, rng.choice(inner) + below)
        given = set(rng.sample([*inner, below], rng.randint(0, 2)))
        (path,) = separation(parents, line[0], line[-1], given).paths
        if path.open not in answers:
            answers.add(path.open)
            assert kata.path_is_open(path.nodes, given, parents) == path.open


def test_d_separated_by_the_disease(kata):
    """Observing the middle of a chain, or a common cause, blocks the path."""
    assert not kata.d_separated("Season", "Chills", set(), FATOU)
    assert kata.d_separated("Season", "Chills", {"Disease"}, FATOU)
    assert kata.d_separated("Chills", "Test", {"Disease"}, FATOU)


def test_d_separated_until_an_effect_is_seen(kata):
    """Two causes are separated until their common effect, or a descendant of it, is observed."""
    assert kata.d_separated("Season", "Net", set(), FATOU)
    assert not kata.d_separated("Season", "Net", {"Disease"}, FATOU)
    assert not kata.d_separated("Season", "Net", {"Chills"}, FATOU)


def test_d_separated_on_every_path(kata):
    """Every path must be blocked: one open path is enough to connect."""
    assert not kata.d_separated("Harvest", "Price", set(), HARVEST)
    assert kata.d_separated("Harvest", "Price", {"Rain"}, HARVEST)
    assert not kata.d_separated("Harvest", "Price", {"Rain", "Health"}, HARVEST)
    assert kata.d_separated("Rain", "Health", {"Income"}, HARVEST)


def test_d_separated_for_cheikh(kata):
    """A path that one observation opens may be blocked further on by another."""
    assert kata.d_separated("Rain", "Puncture", set(), CHEIKH)
    assert not kata.d_separated("Rain", "Puncture", {"Complaint"}, CHEIKH)
    assert kata.d_separated("Rain", "Puncture", {"Complaint", "Jam"}, CHEIKH)


def test_d_separated_with_no_path(kata):
    """Two variables that no path joins are separated."""
    assert kata.d_separated("A", "D", set(), arrows("AB CD"))


def test_d_separated_in_a_tangle(kata):
    """Paths may cross and share their way: the one that is open may be any of them."""
    for text, given in TANGLES:
        expected = separation(arrows(text), "A", "B", set(given)).separated
        assert kata.d_separated("A", "B", set(given), arrows(text)) == expected


def test_d_separated_in_random_graphs(kata, rng):
    """x and y are d-separated exactly when no path between them is open."""
    answers = set()
    while len(answers) < 2:
        parents, given = random_graph(rng), set(rng.sample("CDEF", rng.randint(0, 3)))
        expected = not graph.open_path(parents, ["A"], ["B"], given)
        if expected not in answers:
            answers.add(expected)
            assert kata.d_separated("A", "B", given, parents) == expected


def test_bayes_ball_with_nothing_observed(kata):
    """With nothing observed, the ball stops at colliders."""
    assert set(kata.bayes_ball("Jam", set(), CHEIKH)) == {"Rain", "Late", "Complaint"}


def test_bayes_ball_bounces_back(kata):
    """A ball bounces off an observed child, and may go back up the way that it came down."""
    assert set(kata.bayes_ball("Season", {"Disease"}, FATOU)) == {"Net"}
    assert set(kata.bayes_ball("Rain", {"Complaint"}, CHEIKH)) == {"Jam", "Late", "Puncture"}
    assert set(kata.bayes_ball("A", {"B", "D"}, arrows("AB CB CD ED"))) == {"C", "E"}


def test_bayes_ball_stops_on_the_way_up(kata):
    """An observed variable stops a ball that came from a child."""
    assert set(kata.bayes_ball("Chills", {"Disease"}, FATOU)) == set()
    assert set(kata.bayes_ball("Chills", {"Test"}, FATOU)) == set(FATOU) - {"Chills", "Test"}


def test_bayes_ball_in_a_tangle(kata):
    """The ball goes to every parent and to every child that it may reach."""
    for x, given in [("Seed", set()), ("Soil", {"Rain"}), ("Rain", {"Road"}), ("Seed", {"Income"})]:
        others = set(FARM) - given - {x}
        connected = {v for v in others if graph.open_path(FARM, [x], [v], given)}
        assert set(kata.bayes_ball(x, given, FARM)) == connected
    assert set(kata.bayes_ball("A", {"F"}, arrows("DA FD EF"))) == {"D"}
    dense = arrows("AC BC AD CD AE CE DE BF CF EF")
    assert set(kata.bayes_ball("D", {"C", "E"}, dense)) == {"A", "B", "F"}
    for links in ("AD BD AE CE DE", "AE CE DE AD BD"):
        assert set(kata.bayes_ball("A", {"D", "E"}, arrows(links))) == {"B", "C"}


def test_bayes_ball_in_random_graphs(kata, rng):
    """The ball reaches exactly the unobserved variables that are not d-separated from x."""
    parents, given = random_graph(rng), set(rng.sample("BCDEF", 2))
    connected = {v for v in set("BCDEF") - given if graph.open_path(parents, "A", v, given)}
    assert set(kata.bayes_ball("A", given, parents)) == connected


def test_bayes_ball_on_a_long_ladder(kata):
    """The number of paths does not matter: one visit to each variable in each direction will do."""
    parents = {"L0": (), "R0": ()}
    for n in range(1, 32):
        parents[f"L{n}"] = parents[f"R{n}"] = (f"L{n - 1}", f"R{n - 1}")
    assert set(kata.bayes_ball("L0", set(), parents)) == set(parents) - {"L0", "R0"}
