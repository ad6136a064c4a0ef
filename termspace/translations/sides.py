"""One language's build, as the search for equivalents sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from service.builds.snapshot import Snapshot
from termspace.base.arrays import Ids, Scores
from termspace.base.text import fold, normalise
from termspace.corpus.positions import Matches
from termspace.language.term import TAGS
from termspace.relations.lists import ENCODER
from termspace.vectors.similarity import unit_rows

_NAME_AS_NOUN = {"PROPN": "NOUN"}


class ContentWord(NamedTuple):
    text: str
    term: int
    """-1 outside the vocabulary."""


@dataclass(frozen=True, kw_only=True)
class Expression:
    """A term of the vocabulary, any other phrase of the corpus, or a text that only a termbase has."""

    text: str
    term: int | None
    words: Sequence[ContentWord]
    """Less its function words."""
    forms: Sequence[str]
    frequency: int
    tag: str

    @property
    def letters(self) -> str:
        return "".join(fold(word.text) for word in self.words)


class Side:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.corpus = snapshot.corpus()
        self.terms = snapshot.terms
        self.word_count = sum(not term.multi_word for term in self.terms)
        self.spellings = [fold(term.display) for term in self.terms]
        self.frequencies = np.array([term.frequency for term in self.terms])
        self.tokens = len(self.corpus.positions.forms)
        self.units, self.aligned_sentences = snapshot.stored_corpus.aligned()
        self.encoder = snapshot.stored.models(internal=True).get(ENCODER)
        self.encoded: Scores = snapshot.vectors(self.encoder).rows if self.encoder else np.empty((0, 0), np.float32)
        """The encoder's row for each term."""
        self._words = [self._words_of_term(term) for term in range(len(self.terms))]
        self.word_table = np.full((len(self.terms), max(map(len, self._words))), -1)
        """A row for each term, with the terms of its words and then -1."""
        for row, words in zip(self.word_table, self._words, strict=True):
            row[: len(words)] = [word.term for word in words]

    @staticmethod
    def of(snapshot: Snapshot) -> "Side":
        return snapshot.part("side", lambda: Side(snapshot))

    def listed(self, term: int) -> Expression:
        entry = self.terms[term]
        tag = next(iter(entry.pos), "")
        return Expression(
            text=entry.display,
            term=term,
            words=self._words[term],
            forms=entry.forms,
            frequency=entry.frequency,
            tag=_NAME_AS_NOUN.get(tag, tag),
        )

    def attested(self, text: str) -> Expression:
        """For a query, which may be inflected. It must be in the corpus."""
        found = self.corpus.find(text)
        return self.unlisted(found.text) if found.term is None else self.listed(found.term)

    def expression(self, text: str) -> Expression:
        """For a text as an editor recorded it, which the corpus may lack."""
        term = self.snapshot.verdict_index.find(text)
        return self.unlisted(text) if term is None else self.listed(term)

    def unlisted(self, text: str) -> Expression:
        lexicon, matches = self.corpus.lexicon, self._find(text)
        typed = lexicon.split(text)
        places = [lexicon.inflections(word) for word in typed]
        words = self._content_words(typed, places)
        tag = int(lexicon.forms["tag"][places[0][0]]) if len(places) == 1 and len(places[0]) else TAGS.index("NOUN")
        return Expression(
            text=text,
            term=None,
            words=words or [ContentWord(text, -1)],
            forms=list(dict.fromkeys(map(normalise, self.corpus.wordings(matches)))),
            frequency=len(matches),
            tag=_NAME_AS_NOUN.get(TAGS[tag], TAGS[tag]) if tag >= 0 else "",
        )

    def occurrences(self, expression: Expression) -> Matches:
        return self._find(expression.text) if expression.term is None else self.corpus.occurrences(expression.term)

    def meaning(self, expression: Expression) -> Scores:
        """The service cannot encode, so what is no term gets the sum of its words' rows."""
        terms = [word.term for word in expression.words] if expression.term is None else [expression.term]
        return np.asarray(unit_rows(self.encoded[[term for term in terms if term >= 0]].sum(axis=0)))

    def _find(self, text: str) -> Matches:
        lexicon = self.corpus.lexicon
        return self.corpus.positions.find([lexicon.inflections(word) for word in lexicon.split(text) or [text]])

    def _words_of_term(self, term: int) -> list[ContentWord]:
        whole = [ContentWord(self.terms[term].display, term)]
        if term < self.word_count:
            return whole
        places = self.corpus.lexicon.term(term)
        return self._content_words([self.corpus.lexicon.text(forms[0]) for forms in places], places) or whole

    def _content_words(self, texts: Sequence[str], places: Sequence[Ids]) -> list[ContentWord]:
        lexicon, words = self.corpus.lexicon, []
        for text, forms in zip(texts, places, strict=True):
            term = int(lexicon.forms["term"][forms].max(initial=-1))
            if term >= 0:
                words.append(ContentWord(self.terms[term].display, term))
            elif any(map(str.isalnum, text)) and not lexicon.forms["stop"][forms].any():
                words.append(ContentWord(text, -1))
        return words
