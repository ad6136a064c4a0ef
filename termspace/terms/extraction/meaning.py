"""What word vectors add: how close each word is in meaning to the words that look most like the field's terms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import logit

from termspace.base.arrays import Ids, Scores
from termspace.terms.extraction.features import Features, spread_over_words
from termspace.terms.extraction.pool import Pool
from termspace.vectors.similarity import unit_rows

_MOST_WORDS = 12_000
_KEY_WORDS = 100
_NEAREST_KEY_WORDS = 3
_NEIGHBOURS = 20
_SHARPNESS = 8
_RIDGE = 3
_ROWS_AT_ONCE = 1000


@dataclass(frozen=True)
class Meanings:
    words: Ids
    """The single words that were encoded: the commonest."""
    vectors: Scores

    @classmethod
    def of(cls, pool: Pool, embed: Callable[[Sequence[str]], Scores]) -> Self:
        words = np.arange(min(len(pool.lemmas), _MOST_WORDS))
        vectors = embed([pool.lexicon.lemmas[lemma] for lemma in pool.lemmas[words].tolist()])
        return cls(words, unit_rows(vectors - vectors.mean(axis=0)))

    def features(self, pool: Pool, chances: Scores) -> Features:
        """`chances` are those of being a term, as far as they are known without vectors."""
        found: dict[str, Scores] = {}
        for name, values in self._closeness(chances[self.words], pool.usage.frequencies[self.words]).items():
            by_word = np.full(len(pool.lemmas), np.nan, np.float32)
            by_word[self.words] = (values - values.mean()) / (values.std() or 1)
            found |= spread_over_words(pool, f"meaning: {name}", by_word)
        return found

    def _closeness(self, chances: Scores, frequencies: Ids) -> Mapping[str, Scores]:
        vectors, weights = self.vectors, chances * np.log1p(frequencies)
        key_words = np.argsort(-weights, kind="stable")[:_KEY_WORDS]
        to_key_words = vectors @ vectors[key_words].T
        to_key_words[key_words, np.arange(len(key_words))] = 0
        odds = logit(chances.clip(0.01, 0.99))
        spread = vectors.T @ vectors + _RIDGE * np.eye(vectors.shape[1])
        return {
            "centre": vectors @ ((weights * chances) @ vectors),
            "key words": np.sort(to_key_words)[:, -_NEAREST_KEY_WORDS:].mean(axis=1),
            "neighbours": self._among_neighbours(chances),
            "direction": vectors @ np.linalg.solve(spread, vectors.T @ (odds - odds.mean())),
        }

    def _among_neighbours(self, values: Scores) -> Scores:
        means, count = [], min(_NEIGHBOURS, len(values))
        for start in range(0, len(values), _ROWS_AT_ONCE):
            cosines = self.vectors[start : start + _ROWS_AT_ONCE] @ self.vectors.T
            np.fill_diagonal(cosines[:, start:], -1)
            nearest = np.argpartition(cosines, -count)[:, -count:]
            weights = np.exp(_SHARPNESS * np.take_along_axis(cosines, nearest, axis=1))
            means.append(np.average(values[nearest], axis=1, weights=weights))
        return np.concatenate(means)
