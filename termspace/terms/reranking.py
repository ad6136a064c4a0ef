"""Learn from an editor's verdicts what she takes for a term, as a correction to the build's scores."""

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from termspace.base.arrays import Ids, Mask, Scores
from termspace.base.fitting import chances_with_sum, fit_weights, logistic_loss
from termspace.corpus.sequences import NONE
from termspace.terms.candidates import TermCandidates

TRAIT_STEP = 1 / 100
"""What one step of a stored trait is worth, in log odds."""

# How far a verdict may move the log odds of the candidates that share each of these with it.
_WORD = 0.8
_HEAD = 0.6
_ALL = 2.0
_SUREST = 1e-4


class Reranker:
    def __init__(self, candidates: TermCandidates) -> None:
        self._candidates = candidates
        self._names: Mask = candidates.facts["name"]
        self._odds = logit(candidates.facts["score"].astype(float).clip(_SUREST, 1 - _SUREST))
        self._words = _shared_words(candidates)

    def scores(self, accepted: Ids, rejected: Ids) -> Scores:
        """A decided term gets 1 or 0. Names keep their scores, and teach nothing."""
        scores: Scores = self._candidates.facts["score"].copy()
        accepted, rejected = accepted[~self._names[accepted]], rejected[~self._names[rejected]]
        decided = np.concatenate([accepted, rejected])
        undecided = ~self._names
        undecided[decided] = False
        if len(decided) and undecided.any():
            moved = self._odds + self._correction(decided, np.arange(len(decided)) < len(accepted))
            # Verdicts say which are terms, not how many: one who only ever accepts must not make all likely.
            scores[undecided] = chances_with_sum(moved[undecided], expit(self._odds[undecided]).sum())
        scores[accepted], scores[rejected] = 1, 0
        return scores

    def _correction(self, decided: Ids, is_term: Mask) -> Scores:
        """By logistic regression. Its constant takes up which candidates she chose to look at, and is dropped."""
        traits = self._candidates.traits
        words = np.unique(self._words[decided].indices)
        constant = np.full((len(decided), 1), _ALL)
        seen = sparse.hstack([constant, traits[decided] * TRAIT_STEP, self._words[decided][:, words]], format="csr")
        weights = fit_weights(logistic_loss(seen, is_term, offsets=self._odds[decided]), np.zeros(seen.shape[1]))
        _, of_traits, of_words = np.split(weights.astype(np.float32), [1, 1 + traits.shape[1]])
        correction: Scores = traits @ of_traits * TRAIT_STEP + self._words[:, words] @ of_words
        return correction


def _shared_words(candidates: TermCandidates) -> sparse.csr_array:
    """A column for each lemma, and another for it as a head."""
    size = int(candidates.sequences.max(initial=0)) + 1
    rows = candidates.sequences[np.searchsorted(candidates.owners, np.arange(len(candidates)))]
    holders, places = np.nonzero(rows != NONE)
    shares = (_WORD / np.sqrt(candidates.facts["words"][holders])).astype(np.float32)
    words = sparse.csr_array((shares, (holders, rows[holders, places])), (len(rows), size))
    heads = (np.full(len(rows), _HEAD, np.float32), (np.arange(len(rows)), candidates.facts["head"]))
    return sparse.hstack([words, sparse.csr_array(heads, (len(rows), size))], format="csr")
