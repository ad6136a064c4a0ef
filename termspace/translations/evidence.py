"""The candidates for one expression, and what is known of each."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

import numpy as np

from termspace.base.arrays import Ids, Scores
from termspace.base.text import fold
from termspace.translations.brackets import bracketed, is_quotation
from termspace.translations.bridge import Bridge, spelt_alike
from termspace.translations.contexts import used_alike
from termspace.translations.phrases import composed
from termspace.translations.sides import Expression
from termspace.translations.spans import SpanFit
from termspace.translations.translated import Translated
from termspace.translations.words import RecordedEquivalent, WordTable
from termspace.vectors.similarity import best

_FROM_EACH_RANKING = 35
_LEAST_FROM_EACH_RANKING = 8


class Evidence:
    """Its lists and arrays have a value for each of `candidates`."""

    def __init__(self, bridge: Bridge, query: Expression, glossary: Iterable[RecordedEquivalent] = ()) -> None:
        self.bridge, self.query = bridge, query
        self.words = WordTable(bridge, query, glossary)
        self.translated = Translated(bridge, query)
        self.encoded = bridge.encoded and any(word.term >= 0 for word in query.words)
        self._used_alike = used_alike(bridge, query)

        glosses = list(bracketed(bridge.source, bridge.target, query))
        found: dict[object, Expression] = {}
        for candidate in chain(self._candidates(), glosses):
            found.setdefault(candidate.key, candidate)
        by_text = {candidate.text: candidate for candidate in reversed(found.values()) if self._is_attested(candidate)}
        self.candidates = list(reversed(by_text.values()))
        self.bracketed = [candidate.key in {gloss.key for gloss in glosses} for candidate in self.candidates]

        holding = [self.translated.holding(candidate) for candidate in self.candidates]
        self.pairs = [pairs for pairs, _ in holding]
        """Those with the query whose translation has the candidate."""
        self.together: Ids = np.array(list(map(len, self.pairs)))
        self.all_pairs: Ids = np.array([count for _, count in holding])
        """How many translations have the candidate, with the query or without."""

    @cached_property
    def meanings(self) -> Scores:
        return np.array([self.bridge.target.meaning(candidate) for candidate in self.candidates])

    @cached_property
    def cosines(self) -> Scores:
        return self.meanings @ self.bridge.source.meaning(self.query)

    @cached_property
    def rival_cosines(self) -> Scores:
        """A column for each term of the source, with nothing for the query itself."""
        cosines = self.meanings @ self.bridge.source.encoded.T
        if self.query.term is not None:
            cosines[:, self.query.term] = 0
        return cosines

    @cached_property
    def spelling(self) -> Scores:
        """In either order of the words, and without spaces, so that a compound matches a phrase."""
        backwards = "".join(fold(word.text) for word in reversed(self.query.words))
        theirs = [candidate.letters for candidate in self.candidates]
        return np.asarray(spelt_alike([self.query.letters, backwards], theirs).max(axis=0))

    @cached_property
    def word_likeness(self) -> list[Scores]:
        return [self.words.against(candidate) for candidate in self.candidates]

    @cached_property
    def contexts(self) -> Scores:
        """What is no term has the mean of its words."""
        by_term = np.append(self._used_alike, np.float32(0))
        terms = ([word.term for word in c.words] if c.term is None else [c.term] for c in self.candidates)
        return np.array([by_term[some].mean() for some in terms])

    @cached_property
    def fits(self) -> list[SpanFit]:
        return list(map(self.translated.fit, self.candidates, self.pairs))

    def _is_attested(self, candidate: Expression) -> bool:
        return candidate.frequency > 0 and not is_quotation(self.bridge.source, self.bridge.target, candidate)

    def _candidates(self) -> Iterator[Expression]:
        target = self.bridge.target
        yield from self.translated.phrases()
        if len(self.query.words) > 1:
            yield from composed(target, self.words.likeness)
        yield target.expression(self.query.text)
        # The more translations there are, the less likely is an equivalent that none of them has.
        count = max(_FROM_EACH_RANKING // (len(self.translated.pairs) + 1), _LEAST_FROM_EACH_RANKING)
        for scores in self._rough_rankings():
            yield from map(target.listed, best(scores, count).tolist())

    def _rough_rankings(self) -> Iterator[Scores]:
        """Each is a rough score for every term of the target."""
        source, target = self.bridge.source, self.bridge.target
        yield spelt_alike([fold(self.query.text)], target.spellings)[0]
        yield self._used_alike
        table = target.word_table
        likeness = self.words.likeness.take(table, axis=1, mode="clip") * ((table >= 0) & (table < target.word_count))
        theirs = likeness.max(axis=0).sum(axis=1) / np.maximum((table >= 0).sum(axis=1), 1)
        yield likeness.max(axis=2).mean(axis=0) + theirs
        if self.encoded:
            yield target.encoded @ source.meaning(self.query)
