"""Exact queries against pgmpy, pyAgrum and Lea, on the public networks from asia to andes.

    pip install -r benchmarks/requirements.txt
    python benchmarks/inference.py [SEED]
    python benchmarks/inference.py commands     # only the whole processes, in under a minute

The networks are read from pgmpy's wheel. The queries are drawn from the seed, which is new at
each run unless given, and every answer is checked against pgmpy's.
"""

import gzip
import logging
import multiprocessing
import random
import sys
import warnings
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from harness import Row, process, report, seconds, side_by_side

from bayeskata.api import ask
from bayeskata.inference.limits import TooLarge
from bayeskata.readers.network import load_network

NETWORKS = """
    asia cancer earthquake survey sachs child insurance water mildew alarm barley hailfinder hepar2
    win95pts andes
"""
QUERIES = 40
MAX_OBSERVED = 10
LEA_QUERIES, LEA_SECONDS = 2, 3

PGMPY = """
import sys
from pgmpy.inference import VariableElimination
from pgmpy.readwrite import BIFReader
engine = VariableElimination(BIFReader(sys.argv[1]).get_model())
print(engine.query(["HYPOVOLEMIA"], {"BP": "LOW", "CVP": "HIGH"}, show_progress=False))
"""
PYAGRUM = """
import sys, pyagrum
engine = pyagrum.VariableElimination(pyagrum.loadBN(sys.argv[1]))
engine.setEvidence({"BP": "LOW", "CVP": "HIGH"})
print(engine.posterior("HYPOVOLEMIA"))
"""
EVENT = "HYPOVOLEMIA=TRUE and not (LVFAILURE=TRUE or HR!=HIGH)", "BP=LOW or CVP=HIGH"


def unpack(name, folder):
    packed = Path(find_spec("pgmpy").origin).parent / "utils/example_models" / f"{name}.bif.gz"
    path = Path(folder, f"{name}.bif")
    path.write_bytes(gzip.decompress(packed.read_bytes()))
    return path


def draw_query(network, rng):
    """Any variable, given 1 to 10 others as they came out in one sampled world."""
    world = {}
    for name, table in network.tables.items():
        row = table[tuple(world[parent] for parent in network.parents[name])]
        [world[name]] = rng.choices(list(row), [p.p / p.q for p in row.values()])
    count = rng.randint(1, min(MAX_OBSERVED, len(world) // 2))
    target, *seen = rng.sample(list(world), 1 + count)
    return target, {name: world[name] for name in seen}


def pgmpy_engine(path):
    from pgmpy.inference import VariableElimination
    from pgmpy.readwrite import BIFReader

    engine = VariableElimination(BIFReader(str(path)).get_model())
    return lambda target, given: engine.query([target], given, show_progress=False)


def pyagrum_engine(network):
    """Built from the tables, since pyAgrum's reader rejects state names such as <5."""
    import pyagrum

    model = pyagrum.BayesNet()
    for name, states in network.states.items():
        model.add(pyagrum.LabelizedVariable(name, name, list(states)))
        for parent in reversed(network.parents[name]):
            model.addArc(parent, name)
        entries = [p.p / p.q for row in network.tables[name].values() for p in row.values()]
        model.cpt(name).fillWith(entries)

    def query(target, given):
        engine = pyagrum.VariableElimination(model)
        engine.setEvidence({name: network.states[name].index(s) for name, s in given.items()})
        return engine.posterior(target)

    return query


def lea_times(path, queries, pipe):
    import lea

    lea.set_prob_type("r")
    variables = lea.read_bif_file(str(path))
    pipe.send("loaded")
    for target, given in queries:
        states = {name: {"True": True, "False": False}.get(s, s) for name, s in given.items()}
        conditions = [variables[name] == state for name, state in states.items()]
        pipe.send(seconds(variables[target].given(*conditions).calc))


def lea_time(path, queries):
    """Lea's mean time in fractions, or None if loading or a query stalls."""
    ours, theirs = multiprocessing.Pipe()  # it runs apart, so that it can be stopped
    worker = multiprocessing.Process(target=lea_times, args=(path, queries, theirs))
    worker.start()
    times = []
    if ours.poll(LEA_SECONDS):
        ours.recv()
        while len(times) < len(queries) and ours.poll(LEA_SECONDS):
            times.append(ours.recv())
    worker.kill()
    worker.join()
    return geometric_mean(times) if len(times) == len(queries) else None


def compare(path, rng):
    """Geometric means over the queries: our time, pgmpy's and pyAgrum's; then a row for Lea."""
    network, _ = load_network(path)
    engines = network.query, pgmpy_engine(path), pyagrum_engine(network)
    queries, times = [], []
    for query in (draw_query(network, rng) for _ in range(QUERIES)):
        with suppress(TooLarge):
            exact, theirs, others = (engine(*query) for engine in engines)
            for p, q, r in zip(exact.values(), theirs.values, others.tolist(), strict=True):
                assert abs(float(p) - q) < 1e-4 and abs(float(p) - r) < 1e-4, (path.stem, query)
            queries.append(query)
            times.append(side_by_side(*(partial(engine, *query) for engine in engines), repeat=3))
    ours, pgmpy, pyagrum = map(geometric_mean, zip(*times, strict=True))
    work = f"{path.stem}, {len(queries)} of {QUERIES} queries answered"
    exact_peer = lea_time(path, queries[:LEA_QUERIES])
    return [
        Row(work, ours, "pgmpy (floats)", pgmpy),
        Row(work, ours, "pyAgrum (floats)", pyagrum),
        Row(
            f"{path.stem}, its first {LEA_QUERIES} queries",
            geometric_mean(row[0] for row in times[:LEA_QUERIES]),
            "Lea (exact)" if exact_peer else f"Lea (exact): stopped after {LEA_SECONDS} s",
            exact_peer,
        ),
    ]


def whole_processes(path):
    """Each command against pyAgrum's one query, which is nearly all start-up too."""
    query = ["query", path, "HYPOVOLEMIA", "--given", "BP=LOW", "--given", "CVP=HIGH"]
    commands = {
        "query": query,
        "query --explain": [*query, "--explain"],
        "query, an event": ["query", path, EVENT[0], "--given", EVENT[1]],
        "separated": ["separated", path, "HYPOVOLEMIA", "LVFAILURE", "--given", "BP"],
        "inspect": ["inspect", path],
    }
    ours = partial(process, sys.executable, "-m", "bayeskata", cwd=path.parent)
    workspace = path.parent / "workspace"  # where the command also reads the student's language
    ours("init", workspace)()
    actions = {f"{name} on alarm": ours(*words) for name, words in commands.items()}
    actions["query on alarm, inside a workspace"] = ours(*query, cwd=workspace)
    *times, pyagrum = side_by_side(
        *actions.values(), process(sys.executable, "-c", PYAGRUM, path), repeat=15
    )
    [pgmpy] = side_by_side(process(sys.executable, "-c", PGMPY, path), repeat=3)
    rows = [
        Row(f"{work}, whole process", time, "pyAgrum's query", pyagrum, 1)
        for work, time in zip(actions, times, strict=True)
    ]
    return [*rows, Row(rows[0].work, times[0], "pgmpy", pgmpy, 1 / 5)]


def events(path):
    """What the other questions cost, counted in plain queries on the same variables."""
    network, _ = load_network(path)
    each = [f"{name}={states[0]}" for name, states in network.states.items()]
    questions = {
        "an event given an event": partial(ask, network, *EVENT),
        "any of 37 states": partial(ask, network, " or ".join(each)),
        "the most probable states of all 37": partial(
            ask, network, ",".join(network.states), most_probable=True
        ),
    }
    plain = partial(ask, network, "HYPOVOLEMIA", "LVFAILURE=TRUE, HR=HIGH, BP=LOW, CVP=HIGH")
    *times, one = side_by_side(*questions.values(), plain, repeat=15)
    return [
        Row(f"on alarm, {work}", time, "our plain query", one)
        for work, time in zip(questions, times, strict=True)
    ]


def commands():
    with TemporaryDirectory() as folder:
        alarm = unpack("alarm", folder)
        return whole_processes(alarm) + events(alarm)


def measure(seed=None):
    seed = random.randrange(10_000) if seed is None else seed
    rng = random.Random(seed)
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        tables = [compare(unpack(name, folder), rng) for name in NETWORKS.split()]
    pgmpy, pyagrum, exact_peer = zip(*tables, strict=True)
    means = [
        Row(
            f"a query, geometric mean over the networks (seed {seed})",
            geometric_mean(row.ours for row in rows),
            rows[0].peer,
            geometric_mean(row.theirs for row in rows),
            goal,
        )
        for rows, goal in ((pgmpy, 1 / 3), (pyagrum, None))
    ]
    return [*means, *commands(), *pgmpy, *pyagrum, *exact_peer]


if __name__ == "__main__":
    report(commands() if sys.argv[1:] == ["commands"] else measure(*map(int, sys.argv[1:])))
