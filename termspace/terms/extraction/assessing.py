"""Score the proposals with the model."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from termspace.base.arrays import Scores
from termspace.base.fitting import chances_with_sum
from termspace.terms.extraction.features import Features
from termspace.terms.extraction.meaning import Meanings
from termspace.terms.extraction.model import Chances, Correction, TermModel, correcting_features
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
    pool: Pool,
    features: Features,
    model: TermModel,
    correction: Correction,
    *,
    general: Meanings | None = None,
    encoded: Meanings | None = None,
) -> Assessment:
    """The words' meanings may come from general vectors or from the encoder. Give one at most."""
    chances = model.plain.chances(features)
    of_general = general.features(pool, chances.term) if general else {}
    if encoded and model.with_encoder:
        chances = model.with_encoder.chances({**features, **encoded.features(pool, chances.term)})
    shifts = correction.odds(correcting_features(features, model.plain.scales, of_general), general=bool(general))
    chances = by_rules(pool, _corrected(chances, shifts))
    return Assessment(chances, traits_of(pool, features, model.plain, chances.term, encoded or general))


def _corrected(chances: Chances, shifts: Scores) -> Chances:
    """It changes the order of the terms, but neither their number nor which proposals are names."""
    term, names = chances.term.clip(_SUREST, 1 - _SUREST), chances.names
    corrected = chances_with_sum(logit(term) + shifts, term.sum())
    return Chances(np.where(names, term, corrected), np.where(names, chances.name, 0))


def by_rules(pool: Pool, chances: Chances) -> Chances:
    """What the documents define is a term, however rare, unless it is a name. Fragments and legal wording are none."""
    factors = np.where(pool.fragments, _OF_A_FRAGMENT, 1) * np.where(pool.boilerplate, _OF_BOILERPLATE, 1)
    term = np.where(pool.defined & ~chances.names, _raised(chances.term), chances.term * factors)
    return Chances(term.astype(np.float32), (chances.name * factors).astype(np.float32))


def _raised(chances: Scores) -> Scores:
    least = np.maximum(chances, _LEAST_IF_DEFINED)
    raised: Scores = least * _ODDS_IF_DEFINED / (least * _ODDS_IF_DEFINED + 1 - least)
    return raised
