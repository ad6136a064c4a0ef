"""The candidates for one expression, and what is known of each."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from termspace.base.arrays import Ids, Scores
from termspace.base.text import fold, normalise
from termspace.translations import phrases
from termspace.translations.bridge import Bridge, spelt_alike
from termspace.translations.contexts import used_alike
from termspace.translations.glossary import Entry
from termspace.translations.memory import Translations
from termspace.translations.sides import Expression
from termspace.translations.words import WordTable
from termspace.vectors.similarity import best

_FROM_EACH_SIGN = 35


class Evidence:
    """Its arrays have a value for each of `candidates`."""

    def __init__(self, bridge: Bridge, query: Expression, glossary: Iterable[Entry]) -> None:
        self.bridge, self.query = bridge, query
        self.words = WordTable(bridge, query, glossary)
        self.translations = Translations(bridge.memory, bridge.target, bridge.source.occurrences(query))
        self.encoded = bridge.encoded and any(word.term >= 0 for word in query.words)
        self._used_alike = used_alike(bridge, query)
        found = {normalise(candidate.text): candidate for candidate in self._candidates() if candidate.frequency}
        self.candidates = list(found.values())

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
    def units(self) -> Ids:
        """Two rows: the translations of the query's units that have each candidate, and all the units that have it."""
        if not len(self.translations.units):
            return np.zeros((2, len(self.candidates)), int)
        return np.array([self.translations.count(self.bridge.target.occurrences(c)) for c in self.candidates]).T

    def _candidates(self) -> Iterator[Expression]:
        target = self.bridge.target
        texts = [self.query.text, *phrases.recurring(target, self.translations.sample())]
        if len(self.query.words) > 1:
            texts += phrases.composed(target, self.words.likeness)
        for text in dict.fromkeys(texts):
            found = target.snapshot.dictionary.find(text)
            yield target.listed(found.term) if found else target.unlisted(text)
        for sign in self._signs():
            yield from map(target.listed, best(sign, _FROM_EACH_SIGN).tolist())

    def _signs(self) -> Iterator[Scores]:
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
