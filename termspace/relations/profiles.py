"""The evidence that a build stores for each term."""

from typing import NamedTuple

import numpy as np

from termspace.base.arrays import Records, Scores

MATCH = np.dtype([("other", "<i4"), ("pattern", "u1"), ("first", "?"), ("count", "<u4"), ("sentence", "<u4")])
"""A pattern that joins a term to `other`. `first` is set where the term is the pattern's X."""

OF_THE_FIELD = 0.4
"""The trait `termhood`, which is the chance of being a term, from which a word counts as one of the field."""

WHOLE = 0.35
"""The trait `wholeness`, the share of its occurrences as a whole noun phrase, under which a phrase is a fragment."""


class Profile(NamedTuple):
    """What the corpus says about one term."""

    collocates: Records
    matches: Records
    traits: Scores
    """Numbers for the rankers, laid out as the build's `RankerState.traits` says."""
