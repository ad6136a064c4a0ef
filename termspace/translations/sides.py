"""One language's build, as the search for equivalents sees it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from termspace.base.arrays import Ids, Mask, Scores
from termspace.base.text import fold, normalise
from termspace.corpus.positions import Matches
from termspace.corpus.search import Corpus
from termspace.corpus.text import Annotation
from termspace.language.dictionary import Dictionary
from termspace.language.matching import find_recorded, same_term, term_stem
from termspace.language.rules import Language
from termspace.language.term import TAGS
from termspace.language.words import is_foreign_lemma
from termspace.translations.citing import Citer
from termspace.vectors.on_request import LoadedModel
from termspace.vectors.similarity import unit_rows

_NAME_AS_NOUN = {"PROPN": "NOUN"}
_OCCURRENCES_OF_FIXED_PLURAL = 10
_TERMS_IN_MEMORY = 2000
_COGNATE_LETTERS = 4
_JOIN_CLAUSES = [TAGS.index(tag) for tag in ("AUX", "SCONJ", "PRON")]


class ContentWord(NamedTuple):
    text: str
    term: int
    """-1 outside the vocabulary."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Expression:
    """A term of the vocabulary, any other phrase of the corpus, or a text that only a termbase has."""

    text: str
    term: int | None
    words: Sequence[ContentWord]
    """Less its function words."""
    matches: Matches
    tag: str
    singular: str = ""
    """As a query was typed, where that is shorter: a rare term may be listed in the plural that it was seen in."""

    @property
    def frequency(self) -> int:
        return len(self.matches)

    @cached_property
    def letters(self) -> str:
        return "".join(fold(word.text) for word in self.words)

    @cached_property
    def key(self) -> object:
        """Equal for two that stand in the same places."""
        return (self.matches.length, int(self.matches.starts[0])) if self.frequency else normalise(self.text)


class EncodedTerms(NamedTuple):
    settings: Mapping[str, Any]
    """Rows can be compared where these are equal."""
    rows: Scores


class Side:
    def __init__(
        self,
        *,
        language: Language,
        corpus: Corpus,
        dictionary: Dictionary,
        annotation: Annotation,
        roles: Mapping[str, str],
        load: Callable[[str], LoadedModel],
        encoder: EncodedTerms | None,
    ) -> None:
        """`roles` names the model that has each role, and `load` gives a model by its name."""
        self.language, self.corpus, self.dictionary, self.terms = language, corpus, dictionary, dictionary.terms
        self.roles, self.load, self.encoder = roles, load, encoder
        self.encoded: Scores = encoder.rows if encoder else np.empty((0, 0), np.float32)
        self.word_count = sum(not term.multi_word for term in self.terms)
        self.word_lemmas = np.array([lemmas[0] for lemmas in annotation.term_lemmas[: self.word_count]], int)
        self.spellings = [fold(term.display) for term in self.terms]
        self.tokens = len(corpus.positions.forms)

        lexicon = corpus.lexicon
        foreign = [id_ for lemma, id_ in annotation.unwritten_lemmas.items() if is_foreign_lemma(lemma)]
        self.is_foreign: Mask = np.isin(lexicon.forms["lemma"], foreign)
        self.is_content: Mask = lexicon.is_word & ~lexicon.forms["stop"] & ~self.is_foreign
        self.listed = lru_cache(_TERMS_IN_MEMORY)(self._listed)
        self._citer = Citer(language, corpus, self.terms, annotation)
        self._words = [self._words_of_term(term) for term in range(len(self.terms))]
        self.word_table = np.full((len(self.terms), max(map(len, self._words))), -1)
        """A row for each term, with the terms of its words and then -1."""
        for row, words in zip(self.word_table, self._words, strict=True):
            row[: len(words)] = [word.term for word in words]

    @cached_property
    def openings(self) -> Ids:
        """By form, a number for its first letters, by which words in two languages are taken for cognates."""
        return np.array([hash(fold(text[:_COGNATE_LETTERS])) for text in self.corpus.lexicon.texts()])

    @cached_property
    def may_stand_in_term(self) -> Mask:
        """By form. No mark may, nor a function word that joins clauses or opens a sentence."""
        lexicon = self.corpus.lexicon
        opens_sentence = lexicon.is_capitalised & np.array([len(text) > 1 for text in lexicon.texts()])
        divides = lexicon.forms["stop"] & (np.isin(lexicon.forms["tag"], _JOIN_CLAUSES) | opens_sentence)
        return np.asarray(lexicon.is_word & ~self.is_foreign & ~divides)

    def _listed(self, term: int) -> Expression:
        entry = self.terms[term]
        tag = next(iter(entry.pos), "")
        return Expression(
            text=entry.display,
            term=term,
            words=self._words[term],
            matches=self.corpus.occurrences(term),
            tag=_NAME_AS_NOUN.get(tag, tag),
        )

    def attested(self, text: str) -> Expression:
        """For a query, which may be inflected. It must be in the corpus."""
        found = self.corpus.find(text)
        if found.term is None:
            return self.unlisted(found.text)
        return replace(self.listed(found.term), singular=min(found.text, " ".join(text.split()), key=len))

    def expression(self, text: str) -> Expression:
        """For a text as an editor recorded it, which the corpus may lack."""
        term = find_recorded(self.dictionary.find, self.terms, text)
        return self.unlisted(text) if term is None else self.listed(term)

    def unlisted(self, text: str) -> Expression:
        typed = self.corpus.lexicon.split(text) or [text]
        return self._of_words(text, typed, [self.corpus.lexicon.inflections(word) for word in typed])

    def of_forms(self, forms: Sequence[int], *, inflected: bool = False) -> Expression:
        """For a run of the corpus's words. `inflected` says that a plural is only grammar, and no part of the term."""
        lexicon = self.corpus.lexicon
        written = [lexicon.text(form) for form in forms]
        # Alone, a word is what its tag says: `permis` is no form of `permettre`. In a phrase the tag matters less.
        own = (
            lexicon.of_lemmas(lexicon.forms["lemma"][list(forms)].tolist())
            if len(forms) == 1
            else map(lexicon.inflections, written)
        )
        places = [np.union1d(some, self._other_numbers(word)) for some, word in zip(own, written, strict=True)]
        matches = self.corpus.positions.find(places)
        inflected = inflected and len(matches) < _OCCURRENCES_OF_FIXED_PLURAL
        text = self._citer.cite(matches, inflected=inflected)
        term = find_recorded(self.dictionary.find, self.terms, text)
        if term is not None and np.isin(matches.starts, (listed := self.listed(term)).matches.starts).any():
            return replace(listed, text=min(listed.text, text, key=len)) if inflected else listed
        return self._of_words(text, written, places, matches)

    def forms(self, expression: Expression) -> Sequence[str]:
        """Its normalised spellings in the corpus, the commonest first."""
        if expression.term is not None:
            return self.terms[expression.term].forms
        return list(dict.fromkeys(map(normalise, self.corpus.wordings(expression.matches))))

    def meaning(self, expression: Expression) -> Scores:
        """The service cannot encode, so what is no term gets the sum of its words' rows."""
        terms = [word.term for word in expression.words] if expression.term is None else [expression.term]
        return np.asarray(unit_rows(self.encoded[[term for term in terms if term >= 0]].sum(axis=0)))

    def _other_numbers(self, word: str) -> Ids:
        """The forms of a hyphenated word, whose inner plurals lemmatisers miss: `ventilateurs-récupérateurs`."""
        alike = self._hyphenated.get(term_stem(word), ()) if "-" in word else ()
        return np.array(
            [form for form in alike if same_term(word, self.corpus.lexicon.text(form), self.language.code)], int
        )

    @cached_property
    def _hyphenated(self) -> Mapping[str, list[int]]:
        by_stem = defaultdict(list)
        for form, text in enumerate(self.corpus.lexicon.texts()):
            if "-" in text:
                by_stem[term_stem(text)].append(form)
        return by_stem

    def _of_words(
        self, text: str, words: Sequence[str], places: Sequence[Ids], matches: Matches | None = None
    ) -> Expression:
        is_one_word = len(places) == 1 and len(places[0])
        tag = int(self.corpus.lexicon.forms["tag"][places[0][0]]) if is_one_word else TAGS.index("NOUN")
        return Expression(
            text=text,
            term=None,
            words=self._content_words(words, places) or [ContentWord(text, -1)],
            matches=self.corpus.positions.find(places) if matches is None else matches,
            tag=_NAME_AS_NOUN.get(TAGS[tag], TAGS[tag]) if tag >= 0 else "",
        )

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
