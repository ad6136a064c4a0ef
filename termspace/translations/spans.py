"""Which words of one translated sentence render a phrase of its source."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from termspace.base.arrays import Ids, Scores
from termspace.corpus.positions import Matches
from termspace.translations.bridge import Bridge
from termspace.translations.phrases import could_be_terms

_UNEXPLAINED = 0.02
_DISTORTION = 2
"""How much less likely a link is for each whole sentence that lies between its words."""
_CHANCE_OF_COGNATE = 0.3
_NEIGHBOURHOOD = 3
_OWED_ENOUGH = 0.3
_CLOSE = 0.4


class SpanFit(NamedTuple):
    """How well a run of the translation renders the phrase. All are from 0 to 1."""

    owed: float
    """The mean share of each of its content words that is owed to the phrase."""
    explained: float
    """The same, by what those words usually translate. So it is high for a rare rendering of a common phrase too."""
    least_owed: float
    covered: float
    """The mean share of each content word of the phrase that it accounts for."""
    least_covered: float
    left_out: float
    """The most that a content word beside it owes to the phrase."""
    touching: float
    """The share of its two ends that a content word adjoins."""
    distance: float
    """Between the places of the two, as shares of their sentences."""

    @property
    def is_close(self) -> bool:
        return min(max(self.owed, self.explained), self.covered) >= _CLOSE


class LinkedPair:
    """A pair of sentences that has the phrase, with the share of each word of the translation that is owed to it."""

    def __init__(self, bridge: Bridge, pair: int, phrase: Matches) -> None:
        parallel, self._target = bridge.parallel, bridge.target
        ours, self._words = parallel.source.words(pair), parallel.target.words(pair)
        our_forms = bridge.source.corpus.positions.forms[ours.start : ours.stop]
        their_forms = bridge.target.corpus.positions.forms[self._words.start : self._words.stop]
        self._is_content = bridge.target.is_content[their_forms]

        starts = parallel.source.within(pair, phrase).starts - ours.start
        self._places = (starts + phrase.length / 2) / len(ours)
        inside = np.unique(starts[:, None] + np.arange(phrase.length))
        first = inside[: phrase.length]
        content = first[bridge.source.is_content[our_forms[first]]]

        forward, backward = _link_weights(bridge, our_forms, their_forms)
        self._owed = forward[inside].sum(axis=0) / (forward.sum(axis=0) + _UNEXPLAINED)
        self._explained = backward[inside].sum(axis=0) / (backward.sum(axis=0) + _UNEXPLAINED)
        shares = backward[content if len(content) else first]
        lemmas = bridge.target.corpus.lexicon.forms["lemma"][their_forms]
        self._covers = shares @ (lemmas[:, None] == lemmas) / (shares.sum(axis=1, keepdims=True) + _UNEXPLAINED)
        """A row for each content word of the phrase. A repeated word has its whole share each time."""

    def best_runs(self, count: int) -> Iterator[Matches]:
        """Each is a single match."""
        positions = self._target.corpus.positions
        gains = np.append(0, np.cumsum((np.maximum(self._owed, self._explained) - _OWED_ENOUGH) * self._is_content))
        covers = np.pad(np.cumsum(self._covers, axis=1), ((0, 0), (1, 0)))
        first, end = could_be_terms(self._target, self._words)
        scores = gains[end] - gains[first] + np.minimum(covers[:, end] - covers[:, first], 1).sum(axis=0)
        for run in np.argsort(-scores, kind="stable")[:count].tolist():
            start = self._words.start + first[run : run + 1]
            yield Matches(start, np.searchsorted(positions.sentence_ends, start, "right"), int(end[run] - first[run]))

    def fit(self, matches: Matches) -> SpanFit:
        """Of the best of some matches in this translation."""
        fits = (self._fit(start - self._words.start, matches.length) for start in matches.starts.tolist())
        return max(fits, key=lambda fit: fit.owed - fit.left_out - fit.distance)

    def _fit(self, start: int, length: int) -> SpanFit:
        end, is_content = start + length, self._is_content
        owed = self._owed[start:end][is_content[start:end]].tolist() or [0]
        covered = np.minimum(self._covers[:, start:end].sum(axis=1), 1).tolist()
        before, after = (
            range(start - 1, max(start - 1 - _NEIGHBOURHOOD, -1), -1),
            range(end, min(end + _NEIGHBOURHOOD, len(is_content))),
        )
        beside = [next((self._owed[place] for place in side if is_content[place]), 0) for side in (before, after)]
        return SpanFit(
            owed=sum(owed) / len(owed),
            explained=self._explained[start:end][is_content[start:end]].sum() / len(owed),
            least_owed=min(owed),
            covered=sum(covered) / len(covered),
            least_covered=min(covered),
            left_out=max(beside),
            touching=sum(bool(side and is_content[side[0]]) for side in (before, after)) / 2,
            distance=np.abs(self._places - (start + length / 2) / len(is_content)).min(),
        )


def _link_weights(bridge: Bridge, ours: Ids, theirs: Ids) -> tuple[Scores, Scores]:
    """Of each of their words given each of ours, and the other way round. Both have a row for each of ours."""
    links = bridge.parallel.links
    our_lemmas = bridge.source.corpus.lexicon.forms["lemma"][ours]
    their_lemmas = bridge.target.corpus.lexicon.forms["lemma"][theirs]
    cognates = (bridge.source.openings[ours, None] == bridge.target.openings[theirs]) & bridge.target.is_content[theirs]
    apart = np.abs(np.linspace(0, 1, len(ours))[:, None] - np.linspace(0, 1, len(theirs)))
    nearness, bonus = np.exp(-_DISTORTION * apart), _CHANCE_OF_COGNATE * cognates
    rows, columns = np.repeat(our_lemmas, len(theirs)), np.tile(their_lemmas, len(ours))
    forward, backward = (
        cells.reshape(apart.shape) for cells in (links.forward[rows, columns], links.backward[columns, rows])
    )
    return (forward + bonus) * nearness, (backward + bonus) * nearness
