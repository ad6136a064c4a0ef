"""Words as benchmarks write them."""

import re
from collections.abc import Sequence

from termspace.base.text import normalise

_TAG = re.compile(r"[-_][nvjar]$")


def bare(words: Sequence[str]) -> list[str]:
    """Normalised, and less the parts of speech of `pond-n` and `eagle_N` where all the words have one."""
    plain = list(map(normalise, words))
    return [word[:-2] for word in plain] if all(map(_TAG.search, plain)) else plain
