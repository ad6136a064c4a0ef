"""The translations of the sentences that have an expression."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from termspace.base.arrays import Ids
from termspace.base.deadline import check_deadline
from termspace.base.text import normalise
from termspace.translations.bridge import Bridge
from termspace.translations.sides import Expression
from termspace.translations.spans import LinkedPair, SpanFit

_PAIRS_READ = 40
_LONGEST_PAIR = 400
"""In words. Linking takes the square of it."""
_RUNS_OF_A_PAIR = 8
_RUNS = 30
_PAIRS_FOR_FIT = 10
_WEIGHT_OF_CONFIDENCE = 10
_NO_FIT = SpanFit(*np.zeros(len(SpanFit._fields)))


class Translated:
    def __init__(self, bridge: Bridge, query: Expression) -> None:
        self._bridge, self._query = bridge, query
        self.pairs = bridge.parallel.source.pairs_with(query.matches)
        sample = self.pairs[np.linspace(0, len(self.pairs) - 1, min(len(self.pairs), _PAIRS_READ)).astype(int)]
        self._linked = {pair: linked for pair in sample.tolist() if (linked := self.link(pair))}

    def link(self, pair: int) -> LinkedPair | None:
        check_deadline()
        parallel = self._bridge.parallel
        is_too_long = max(len(parallel.source.words(pair)), len(parallel.target.words(pair))) > _LONGEST_PAIR
        return None if is_too_long else LinkedPair(self._bridge, pair, self._query.matches)

    def phrases(self) -> Iterator[Expression]:
        """The runs that best render the expression in some translation."""
        target = self._bridge.target
        votes, wordings, plain = Counter[tuple[int, ...]](), {}, set()
        for pair, linked in self._linked.items():
            for place, run in enumerate(linked.best_runs(_RUNS_OF_A_PAIR)):
                [forms] = target.corpus.positions.forms_of(run)
                lemmas = tuple(target.corpus.lexicon.forms["lemma"][forms].tolist())
                votes[lemmas] += _RUNS_OF_A_PAIR // (place + 1)
                wordings[lemmas] = forms.tolist()
                if self._is_written_as_cited(pair):
                    plain.add(lemmas)
        for lemmas, _ in votes.most_common(_RUNS):
            yield target.of_forms(wordings[lemmas], inflected=lemmas not in plain)

    def holding(self, candidate: Expression) -> tuple[Ids, int]:
        """The pairs whose translation has the candidate, and how many have it with or without the expression."""
        if not len(self.pairs):
            return self.pairs, 0
        theirs = self._bridge.parallel.target.pairs_with(candidate.matches)
        return np.intersect1d(self.pairs, theirs, assume_unique=True), len(theirs)

    def fit(self, candidate: Expression, pairs: Ids) -> SpanFit:
        """Its mean over some of the pairs that hold it."""
        read = [pair for pair in pairs.tolist() if pair in self._linked][:_PAIRS_FOR_FIT]
        within = self._bridge.parallel.target.within
        fits = [self._linked[pair].fit(within(pair, candidate.matches)) for pair in read]
        return SpanFit(*np.mean(fits, axis=0)) if fits else _NO_FIT

    def best_pair(self, pairs: Ids) -> int:
        """The one that is surest, and fittest to be quoted on both sides."""
        parallel = self._bridge.parallel
        merits = _WEIGHT_OF_CONFIDENCE * parallel.confidences[pairs]
        for segments in (parallel.source, parallel.target):
            sentences = [segments.sentences[pair] for pair in pairs.tolist()]
            merits += segments.corpus.sentence_quality[[some[0] for some in sentences]] - list(map(len, sentences))
        return int(pairs[merits.argmax()])

    def _is_written_as_cited(self, pair: int) -> bool:
        """Else a plural in the translation may only follow the source's."""
        corpus = self._bridge.source.corpus
        [forms] = corpus.positions.forms_of(self._bridge.parallel.source.within(pair, self._query.matches)[:1])
        written = "".join(map(corpus.lexicon.text, forms))
        return normalise(written) == normalise(self._query.singular or self._query.text).replace(" ", "")
