"""A few numbers for each proposal, by which an editor's verdicts carry over to those that are like it."""

import numpy as np
from numpy.typing import NDArray

from termspace.base.arrays import Scores
from termspace.corpus.sequences import NONE
from termspace.terms.extraction.features import Features
from termspace.terms.extraction.meaning import Meanings
from termspace.terms.extraction.model import Network, standardised
from termspace.terms.extraction.pool import Pool
from termspace.terms.reranking import TRAIT_STEP

_SAMPLE = 3000
_OF_FEATURES = (40, 0.9)
_OF_MEANING = (60, 1.2)
"""How many components are kept, and how far in log odds they may move a candidate in all."""


def traits_of(
    pool: Pool, features: Features, network: Network, chances: Scores, meanings: Meanings | None
) -> NDArray[np.int8]:
    best = np.argsort(-chances, kind="stable")[:_SAMPLE]  # what tells these apart is what she will decide on
    values = standardised(features, network.scales)
    parts = [_components(values, values[best], *_OF_FEATURES)]
    if meanings:
        by_word = np.zeros((len(pool.lemmas) + 1, _OF_MEANING[0]), np.float32)
        typical = pool.words[best][np.isin(pool.words[best], meanings.words)]
        found = _components(meanings.vectors, meanings.vectors[typical], *_OF_MEANING)
        by_word[meanings.words, : found.shape[1]] = found
        parts.append(sum(by_word[words] for words in pool.words.T) / (pool.words != NONE).sum(axis=1)[:, None] ** 0.5)
    return np.array(np.rint(np.hstack(parts) / TRAIT_STEP).clip(-127, 127), np.int8)


def _components(values: Scores, sample: Scores, count: int, reach: float) -> Scores:
    mean = sample.mean(axis=0)
    variances, axes = np.linalg.eigh((sample - mean).T @ (sample - mean) / len(sample))
    axes = axes[:, -count:] * reach / max(variances[-count:].sum(), 1e-6) ** 0.5
    components: Scores = values @ axes - mean @ axes
    return components
