"""How people mark counts and notes, in a table of data or in a joint table."""

import re

from bayeskata.language import Text

ONCE = "1"  # in place of a column of weights: every row counts once
COUNT_NAME = re.compile(
    r"n|nb|nombre|number|counts?|effectifs?|freqs?|frequenc(es?|y|ies)|total|cas|cases"
)
PROSE = re.compile(r"^[#*]|\D:|\S+ \S+ \S")  # a comment sign, a colon, or three words

NOTE = Text("a note", "une note")
