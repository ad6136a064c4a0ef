"""What term extraction made of a candidate."""

import numpy as np

from termspace.relations.candidates import Candidates
from termspace.relations.features.feature import Feature, Values
from termspace.relations.profiles import OF_THE_FIELD, WHOLE


def _everyday_head(c: Candidates) -> Values:
    """A `final discharge point` is a `point`, but no termbase says so."""
    return c.alike("wider") * (c.facts.termhood[c.ids] < OF_THE_FIELD)


def _fragment(c: Candidates) -> Values:
    """`deposit effluent` ends in `effluent`, but names nothing."""
    return c.facts.multi_word[c.ids] & (c.facts.wholeness[c.ids] < WHOLE)


_TERM = "is a term of the field"

FEATURES = {
    "termhood": Feature(_TERM, lambda c: np.sqrt(c.facts.termhood[c.ids])),
    "everyday head": Feature(_TERM, _everyday_head),
    "fragment": Feature(_TERM, _fragment),
}
