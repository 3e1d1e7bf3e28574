"""What a line does that its author can hardly have meant, seen by running it strictly."""

import ast
from collections.abc import Iterator

from bayeskata.runner.edits import LOOPS, Change, Edit, Node, Site
from bayeskata.runner.gate import Trial
from bayeskata.runner.results import Fault
from bayeskata.runner.rules.parts import changed, filled, is_looped_over
from bayeskata.runner.search import Search
from bayeskata.runner.slips import Slip
from bayeskata.runner.sorts import name_called

_TAKE_ITEMS = ("len", "set", "list", "tuple", "sorted", "Counter", "update", "extend", "union")


def surprises(search: Search) -> Iterator[Edit]:
    """Losses in failing tests and in no other, then comparisons that decide nothing."""
    program, failing, others = search.attempt.listing.program, search.failing, search.others

    def stops(edit: Edit, trials: list[Trial]) -> bool:
        replies = (reply for trial in trials for reply in search.outcome((edit,), trial).replies)
        return any(reply.get("fault") == Fault.EXIT for reply in replies)

    for edit in program.edits((_letters, _left_over, _overwritten), search.definitions):
        if stops(edit, failing) and not stops(edit, others):
            yield edit
    if not any(trial.calls[-1].fault for trial in failing):  # each run went to its end
        edits = list(program.edits((_decided,), search.definitions))
        for pair in zip(edits[::2], edits[1::2], strict=True):
            unmet = [edit for edit in pair if not stops(edit, [*failing, *others])]
            yield from unmet if len(unmet) == 1 else ()


def _letters(site: Site) -> Iterator[Change]:
    node, parent = site.node, site.parent
    takes_items = isinstance(parent, ast.Call) and name_called(parent) in _TAKE_ITEMS
    if isinstance(node, ast.Name | ast.Subscript) and (
        is_looped_over(site) or (takes_items and node in parent.args[:1])
    ):
        yield Change(Slip.LETTERS, filled("_strict.collection(x)", x=node))


def _left_over(site: Site) -> Iterator[Change]:
    match node := site.node:
        case ast.Call(ast.Name("zip"), args, []) if not any(map(_is_shifted, args)):
            yield Change(Slip.LEFT_OVER, changed(node, func=filled("_strict.zip")))


def _is_shifted(node: Node) -> bool:
    """As in `zip(path, path[1:])`, which is meant to stop early."""
    return isinstance(part := getattr(node, "slice", None), ast.Slice) and not part.step


def _overwritten(site: Site) -> Iterator[Change]:
    loops = [node for node in site.within if isinstance(node, LOOPS)]
    match node := site.node:
        case ast.DictComp(key, value, generators):
            pairs = ast.GeneratorExp(ast.Tuple([key, value]), generators)
            yield Change(Slip.SAME_KEY, filled("_strict.dict(x)", x=pairs), at=key)
        case ast.Call(ast.Name("dict"), [ast.Call(ast.Name("zip")) as pairs], []):
            yield Change(Slip.SAME_KEY, filled("_strict.dict(x)", x=pairs))
        case ast.Assign([ast.Subscript(ast.Name(name) as table, key) as target], value) if loops:
            # A loop that reads the table too may well mean to bring it up to date.
            if sum(getattr(n, "id", "") == name for n in ast.walk(loops[0])) == 1:
                stored = filled("_strict.stored(d, k, v)", d=table, k=key, v=value)
                yield Change(Slip.SAME_KEY, changed(node, value=stored), at=target)


def _decided(site: Site) -> Iterator[Change]:
    """The first stops if the comparison is true, and the second if it is false."""
    match node := site.node:
        case ast.Compare(comparators=[ast.Constant()]):
            pass  # a guard against a case that no test has
        case ast.Compare(ops=[ast.In() | ast.NotIn() | ast.Eq() | ast.NotEq(), *_]):
            yield Change(Slip.NEVER_TRUE, filled("_strict.stop_if(x)", x=node))
            yield Change(Slip.ALWAYS_TRUE, filled("not _strict.stop_if(not x)", x=node))
