"""How two words are spelt alike."""

from collections.abc import Callable
from functools import partial

import numpy as np

from termspace.relations.candidates import Candidates, remembered
from termspace.relations.features.feature import Feature, Values
from termspace.relations.features.usage import same_grammar


@remembered
def common_prefix(c: Candidates) -> Values:
    """How many first letters the two have in common."""
    letters = c.facts.letters[c.ids]
    return ((letters != c.asked.letters[c.owners]) | (letters == 0)).argmax(axis=1)


def _prefix_share(of: Callable[[Values, Values], Values], c: Candidates) -> Values:
    prefix = common_prefix(c)
    return prefix * (prefix >= 3) / np.maximum(of(c.facts.lengths[c.ids], c.asked.lengths[c.owners]), 1)


_SPELLING = "begins like it"

FEATURES = {
    "four letters": Feature(_SPELLING, lambda c: common_prefix(c) >= 4),
    "prefix of the longer": Feature(_SPELLING, partial(_prefix_share, np.maximum)),
    "prefix of the shorter": Feature(_SPELLING, partial(_prefix_share, np.minimum)),
    "prefix in another grammar": Feature(_SPELLING, lambda c: (common_prefix(c) >= 4) * (1 - same_grammar(c))),
    "participle": Feature(_SPELLING, lambda c: (common_prefix(c) >= 4) * c.facts.spelling.participles[c.ids]),
    "same stem": Feature("has the same stem", lambda c: c.alike("stem")),
    "same ending": Feature("one ends in the other", lambda c: c.alike("ending")),
    "negation": Feature("differs by a negative prefix", lambda c: c.alike("negation")),
    "opposite prefix": Feature("has the opposite prefix", lambda c: c.alike("opposite")),
    "variant": Feature("is its acronym, long form or other spelling", lambda c: c.alike("variant")),
}
