"""The lemma and parts of speech of every form in a corpus."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from termspace.base.arrays import Ids, Mask, Scores
from termspace.base.text import normalise
from termspace.language.rules import Language
from termspace.language.term import TAGS, as_acronym
from termspace.language.words import is_foreign_lemma


@dataclass(frozen=True, kw_only=True)
class Lexicon:
    key: str
    """Stands for the corpus and its annotation in the keys of later stages."""
    language: Language
    texts: Sequence[str]
    """By form, as written. Where every token is tagged, a text is one form for each of its tags."""
    counts: Ids
    lemma_of: Ids
    tag_percentages: NDArray[np.uint8]
    """A row for each form and a column for each of TAGS."""
    nominalised: Mask
    """By form, whether it is a participle that stays a term of its own."""
    lemmas: Sequence[str]
    """By falling frequency. Normalised, but for an acronym that has a lower-case twin: `WHO`."""
    frequencies: Ids
    lent: Scores
    """By lemma, its occurrences that went to another: a verb's, where its participle is a term of its own."""
    genders: Mapping[str, str]
    """By lemma, in a language whose headwords need them."""
    folded: bool
    """Whether the lemmas are spelt in ASCII."""
    stray_capitals: frozenset[str] = frozenset()
    """The texts that have a capital only because they open sentences."""

    @cached_property
    def words(self) -> list[str]:
        """By form, normalised, but for the `twins`."""
        return [text if twin else normalise(text) for text, twin in zip(self.texts, self.twins, strict=True)]

    @cached_property
    def tagged(self) -> bool:
        return bool(self.tag_percentages.any())

    @cached_property
    def tags(self) -> Ids:
        """By form, the place in TAGS of its usual part of speech, or -1."""
        return np.where(self.tag_percentages.any(axis=1), self.tag_percentages.argmax(axis=1), -1)

    @cached_property
    def twins(self) -> Mask:
        """By form, whether it is an acronym that is kept apart from its lower-case twin."""
        apart: Mask = np.array([lemma != lemma.lower() for lemma in self.lemmas])[self.lemma_of]
        return apart

    @cached_property
    def _by_lemma(self) -> dict[str, int]:
        return {lemma: id_ for id_, lemma in enumerate(self.lemmas)}

    @cached_property
    def _by_word(self) -> dict[str, int]:
        forms = zip(reversed(self.words), reversed(self.lemma_of.tolist()), strict=True)
        return {word: lemma for word, lemma in forms if not is_foreign_lemma(self.lemmas[lemma])}

    def find(self, text: str, *, as_form: bool = False) -> int | None:
        """The lemma that a word is, or else is a form of; with `as_form`, the other way round."""
        if (acronym := as_acronym(text)) and acronym in self._by_lemma:
            return self._by_lemma[acronym]
        first, second = (self._by_word, self._by_lemma) if as_form else (self._by_lemma, self._by_word)
        return first.get(word := normalise(text), second.get(word))

    def forms_of(self, words: Iterable[str]) -> Mask:
        """The forms that are one of these words, or have one as their lemma. `WHO` is no form of `who`."""
        wanted = set(map(normalise, words))
        lemmas = [self._by_lemma[word] for word in wanted if word in self._by_lemma]
        written: Mask = np.fromiter(map(wanted.__contains__, self.words), bool)
        return written | np.isin(self.lemma_of, lemmas)

    def share(self, *tags: str) -> Scores:
        """By form, how often it has one of these parts of speech."""
        shares: Scores = self.tag_percentages[:, [TAGS.index(t) for t in tags]].sum(1, np.float32) / 100
        return shares
