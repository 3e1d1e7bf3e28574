from typing import Literal

import pytest

from bayeskata.language import Refusal
from bayeskata.shapes import Key, check

KEYS = {
    "name": Key(str, 'name = "a"', str.isidentifier, required=True),
    "sizes": Key(dict[Literal["a", "b"], list[int | None]]),
}


def test_a_sound_table_passes_and_other_keys_only_if_asked():
    table = {"name": "a", "sizes": {"a": [1, None]}, "size": 2}
    check(table, KEYS, "file", others=True)
    with pytest.raises(Refusal, match="file: unknown key 'size'; did you mean 'sizes'"):
        check(table, KEYS, "file")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ([], "it must be a table"),
        ({}, 'name is missing. For example: name = "a"'),
        ({"name": "a b"}, "name cannot be 'a b'"),
        ({"name": 3}, "name cannot be 3"),
        ({"name": "a", "sizes": {"c": []}}, "sizes cannot be"),
        ({"name": "a", "sizes": {"a": [True]}}, "sizes cannot be"),
    ],
)
def test_the_cause_is_named(table, cause):
    with pytest.raises(Refusal, match=cause):
        check(table, KEYS, "file")
