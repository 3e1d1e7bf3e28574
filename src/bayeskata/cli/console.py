"""The terminal as we find it: with or without colour, UTF-8 or not."""

import codecs
import io
import os
import shutil
import sys


def prepare_console() -> None:
    """Let any character be printed: what the console lacks is spelt in ASCII."""
    codecs.register_error("spell", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()


def _spell(error: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii

    assert isinstance(error, UnicodeEncodeError)
    symbols = str.maketrans({"█": "#", "░": "-", "✓": "+", "✗": "x", "α": "alpha"})
    return anyascii(error.object[error.start : error.end].translate(symbols)), error.end


def has_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def width() -> int:
    return min(100, max(40, shutil.get_terminal_size().columns))
