"""What a page can ask of its worker. A job takes keywords, and tells its news as they come."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bayeskata.playground.inside.tester import Tester

Tell = Callable[[dict[str, Any]], None]
# `wind(signal, seconds, loading)` has the worker raise a signal then; 0 seconds calls it off.
Wind = Callable[[int, float, bool], None]


class Jobs:
    """Each page imports only what it uses: the calculator has no need of pytest."""

    def __init__(self, root: str, wind: Wind) -> None:
        self._root, self._wind = Path(root), wind

    def do(self, job: str, request: str, tell: Callable[[str], None]) -> None:
        with suppress(KeyboardInterrupt):  # the page cancelled it
            getattr(self, job)(lambda news: tell(json.dumps(news)), **json.loads(request))

    def rehearse(self, _: Tell, kata: str) -> None:
        self._tester.rehearse(kata)

    def test(self, tell: Tell, **request: Any) -> None:
        self._tester.test(tell, **request)

    def calculate(self, tell: Tell, **request: Any) -> None:
        from bayeskata.playground.inside.calculate import calculate

        tell(calculate(**request))

    @cached_property
    def _tester(self) -> "Tester":
        from bayeskata.playground.inside.tester import Tester

        return Tester(self._root, self._wind)
