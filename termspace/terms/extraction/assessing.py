"""Score the proposals with the model."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termspace.base.arrays import Mask
from termspace.terms.extraction.features import Features
from termspace.terms.extraction.meaning import Meanings
from termspace.terms.extraction.model import Chances, TermModel
from termspace.terms.extraction.pool import Pool
from termspace.terms.extraction.traits import traits_of

_OF_A_FRAGMENT = 0.25
_ODDS_IF_DEFINED = 8
_LEAST_IF_DEFINED = 0.06


class Assessment(NamedTuple):
    """Of each proposal."""

    chances: Chances
    traits: NDArray[np.int8]


def assess(pool: Pool, features: Features, model: TermModel, meanings: Meanings | None = None) -> Assessment:
    chances = model.plain.chances(features)
    if meanings and model.with_encoder:
        chances = model.with_encoder.chances({**features, **meanings.features(pool, chances.term)})
    # The gold marks terms inside longer ones too, so the model is kinder to fragments than an editor is.
    chances = Chances(*(np.where(pool.fragments, some * _OF_A_FRAGMENT, some) for some in chances))
    chances = _with_definitions(chances, pool.defined)
    return Assessment(chances, traits_of(pool, features, model.plain, chances.term, meanings))


def _with_definitions(chances: Chances, defined: Mask) -> Chances:
    """What the documents define is a term, however rare or common its words, unless it is a name."""
    term = np.maximum(chances.term, _LEAST_IF_DEFINED)
    raised = term * _ODDS_IF_DEFINED / (term * _ODDS_IF_DEFINED + 1 - term)
    return Chances(np.where(defined & ~chances.names, raised, chances.term), chances.name)
