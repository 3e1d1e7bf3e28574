"""The look of the report and of a student's feedback."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from bayeskata.document import Block
from bayeskata.document.page import page as whole_page

LONGEST_LISTING = 40_000  # characters of a student's file


def page(title: object, blocks: Iterable[Block]) -> bytes:
    return whole_page(title, blocks, _style())


@cache
def _style() -> str:
    return Path(__file__).with_name("page.css").read_text("utf-8")
