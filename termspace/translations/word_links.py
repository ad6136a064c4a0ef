"""Which words translate which, learnt from pairs of sentences by IBM Model 1."""

from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from termspace.base.arrays import Ids

_ROUNDS = 4
_LEAST_DICE = 0.02
_LEAST_CHANCE = 0.01
_UNEXPLAINED = 0.05
"""What a word owes to no word of the other sentence."""
_MOST_PAIRS = 40_000


class WordLinks(NamedTuple):
    forward: csr_array
    """For each word of the source, the chance of each word of the target."""
    backward: csr_array

    @classmethod
    def learn(cls, source: csr_array, target: csr_array, *, least: int) -> Self:
        """A row of each counts the words of one pair. Two words are linked only if `least` pairs have both."""
        step = source.shape[0] // _MOST_PAIRS + 1
        source, target = source[::step], target[::step]
        dice = _dice(source.sign(), target.sign(), least)
        return cls(_model_one(source, target, dice), _model_one(target, source, dice.T.tocsr()))

    def mutual(self) -> csr_array:
        """From 0 to 1: high where each of two words is the other's usual translation."""
        return self.forward.multiply(self.backward.T).sqrt().tocsr()


def count_words(words: Ids, sentence_lengths: Ids, vocabulary: int) -> csr_array:
    """A row for each sentence and a column for each word. A word of -1 is not counted."""
    counted = words >= 0
    sentences = np.repeat(np.arange(len(sentence_lengths), dtype=np.int32), sentence_lengths)
    cells = np.ones(counted.sum(), np.float32), (sentences[counted], words[counted])
    return csr_array(cells, shape=(len(sentence_lengths), vocabulary))


def _dice(source: csr_array, target: csr_array, least: int) -> csr_array:
    together = (source.T @ target).tocoo()
    dice = 2 * together.data / (source.sum(axis=0)[together.row] + target.sum(axis=0)[together.col])
    kept = (together.data >= least) & (dice >= _LEAST_DICE)
    return csr_array((dice[kept], (together.row[kept], together.col[kept])), shape=together.shape)


def _model_one(source: csr_array, target: csr_array, start: csr_array) -> csr_array:
    chances = _likely_shares(start.power(2))
    for _ in range(_ROUNDS):
        expected = (source @ chances).multiply(target.sign()).tocsr()
        expected.data = 1 / (expected.data + _UNEXPLAINED)
        chances = _likely_shares(chances.multiply(source.T @ expected.multiply(target)))
    return chances


def _likely_shares(counts: csr_array) -> csr_array:
    shares = counts.multiply(1 / np.maximum(counts.sum(axis=1), 1e-9)[:, None]).tocsr()
    shares.data[shares.data < _LEAST_CHANCE] = 0
    shares.eliminate_zeros()
    shares.sum_duplicates()  # which sorts each row, for quick look-ups
    return shares.astype(np.float32)
