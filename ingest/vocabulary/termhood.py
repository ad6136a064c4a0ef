"""The term candidates that deserve vectors."""

from typing import NamedTuple

import numpy as np

from ingest.vocabulary.spans import Phrase
from termspace.base.arrays import Ids, Mask, Scores
from termspace.terms.candidates import LIKELY
from termspace.terms.extraction.model import Chances
from termspace.terms.extraction.pool import Pool

_OFTEN = 4
_LEAST_IF_OFTEN = 0.05
"""A whole noun phrase that occurs often has a good vector, so it is taken on a lower score while there is room."""
_SHARE_OF_NAMES = 0.1


class Deserving(NamedTuple):
    lemmas: Ids
    phrases: list[Phrase]


def deserving(pool: Pool, chances: Chances, *, beyond: Ids, words: int, phrases: int, min_count: int) -> Deserving:
    """At most so many likely `words` that are not among the lemmas `beyond`, and so many `phrases`."""
    frequencies = pool.usage.frequencies
    allowed = pool.eligible & (frequencies >= min_count)
    is_phrase, is_name, often = pool.lengths > 1, chances.names, frequencies >= _OFTEN
    likely = ~is_name & (chances.term >= LIKELY)
    rare = _best(allowed & likely & ~is_phrase & ~np.isin(pool.rows[:, 0], beyond), chances.term, words)
    shares = pool.usage.shares
    whole = (shares["free"] > 0.5) & (shares["first: verb"] + shares["last: verb"] < 0.5)
    names = _best(allowed & is_phrase & is_name & often & whole, frequencies * chances.name, phrases * _SHARE_OF_NAMES)
    fair = ~is_name & often & whole & (chances.term >= _LEAST_IF_OFTEN)
    terms = _best(allowed & is_phrase & (likely | fair), chances.term, phrases - len(names))
    chosen = np.concatenate([terms, names])
    is_variant = _variants_of(pool, np.union1d(chosen, np.flatnonzero(likely & ~is_phrase)))
    variants = _best(allowed & is_phrase & is_variant, frequencies.astype(np.float32), phrases - len(chosen))
    return Deserving(pool.rows[rare, 0], pool.sequences(np.concatenate([chosen, variants])))


def _variants_of(pool: Pool, proposals: Ids) -> Mask:
    """The other ways to write those terms. However rare they are, they are the first synonyms that an editor wants."""
    given, variants = set(proposals.tolist()), np.zeros(len(pool), bool)
    for group in pool.variant_groups():
        if len(group) > 1 and not given.isdisjoint(group):
            variants[list(group.keys() - given)] = True
    return variants


def _best(among: Mask, scores: Scores, most: float) -> Ids:
    rows = np.flatnonzero(among)
    return rows[np.argsort(-scores[rows], kind="stable")[: int(most)]]
