"""Score the proposals with the model."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from termspace.base.arrays import Scores
from termspace.base.fitting import chances_with_sum
from termspace.terms.extraction.features import Features
from termspace.terms.extraction.meaning import Meanings
from termspace.terms.extraction.model import Chances, Correction, TermModel
from termspace.terms.extraction.pool import Pool
from termspace.terms.extraction.traits import traits_of

_SUREST = 1e-4
_OF_A_FRAGMENT = 0.25
_OF_BOILERPLATE = 0.1
_ODDS_IF_DEFINED = 8
_LEAST_IF_DEFINED = 0.06


class Assessment(NamedTuple):
    """Of each proposal."""

    chances: Chances
    traits: NDArray[np.int8]


def assess(
    pool: Pool, features: Features, model: TermModel, correction: Correction, meanings: Meanings | None = None
) -> Assessment:
    chances = model.plain.chances(features)
    if meanings and model.with_encoder:
        chances = model.with_encoder.chances({**features, **meanings.features(pool, chances.term)})
    names = chances.names
    term = np.clip(chances.term, _SUREST, 1 - _SUREST)
    corrected = chances_with_sum(logit(term) + correction.odds(features, model.plain.scales), term.sum())
    # It changes the order of the terms, and makes a name of none.
    chances = by_rules(pool, Chances(np.where(names, term, corrected), np.where(names, chances.name, 0)))
    return Assessment(chances, traits_of(pool, features, model.plain, chances.term, meanings))


def by_rules(pool: Pool, chances: Chances) -> Chances:
    """What the documents define is a term, however rare, unless it is a name. Fragments and legal wording are none."""
    factors = np.where(pool.fragments, _OF_A_FRAGMENT, 1) * np.where(pool.boilerplate, _OF_BOILERPLATE, 1)
    term = np.where(pool.defined & ~chances.names, _raised(chances.term), chances.term * factors)
    return Chances(term.astype(np.float32), (chances.name * factors).astype(np.float32))


def _raised(chances: Scores) -> Scores:
    least = np.maximum(chances, _LEAST_IF_DEFINED)
    raised: Scores = least * _ODDS_IF_DEFINED / (least * _ODDS_IF_DEFINED + 1 - least)
    return raised
