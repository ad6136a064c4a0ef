"""The forms of a corpus that a typed word stands for."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from termspace.base.arrays import Ids
from termspace.base.text import fold, normalise
from termspace.corpus.inverted_index import InvertedIndex
from termspace.corpus.text import Annotation
from termspace.errors import InvalidInputError
from termspace.language.words import split_words

WILDCARD = "*"
_AS_A_LETTER = "\u01c2"  # stands in for the wildcard while a phrase is split


class _Texts:
    """Look texts up by their hashes, which takes a tenth of a dictionary's memory."""

    def __init__(self, texts: Iterable[str]) -> None:
        hashes = np.fromiter(map(hash, texts), np.int64)
        self._order = np.argsort(hashes, kind="stable")
        self._hashes = hashes[self._order]

    def find(self, text: str) -> Ids:
        key = hash(text)
        return self._order[self._hashes.searchsorted(key) : self._hashes.searchsorted(key, "right")]


class FormIndex:
    def __init__(self, texts: Sequence[str], annotation: Annotation) -> None:
        words = list(map(normalise, texts))
        self.forms = annotation.forms
        self._annotation = annotation
        self._texts = np.array(texts, np.dtypes.StringDType())
        self._lines = "\n" + "\n".join(words) + "\n"
        self._line_starts = np.cumsum([0, *(len(word) + 1 for word in words)])
        self.is_word = np.array([any(map(str.isalnum, word)) for word in words])
        self.is_number = np.array([word[:1].isdigit() for word in words])
        self.is_capitalised = np.array([text[:1].isupper() for text in texts])
        self._by_word = _Texts(words)
        self._by_folded = _Texts(word if word.isascii() else fold(word) for word in words)
        self._by_lemma = InvertedIndex(annotation.forms["lemma"])

    def split(self, text: str) -> list[str]:
        words = split_words(text.replace(WILDCARD, _AS_A_LETTER), self._annotation.splitting)
        return [word.replace(_AS_A_LETTER, WILDCARD) for word in words]

    def phrase(self, text: str) -> list[Ids]:
        """The forms that may stand in each place of a typed phrase."""
        words = self.split(text)
        if not any(word.strip(WILDCARD) for word in words):
            raise InvalidInputError(f"a phrase needs more than {WILDCARD}; add a word or a part of one")
        return [self._like(word) if WILDCARD in word else self.inflections(word) for word in words]

    def term(self, term: int) -> list[Ids]:
        return self.of_lemmas(self._annotation.term_lemmas[term])

    def of_lemmas(self, lemmas: Sequence[int]) -> list[Ids]:
        return [self._by_lemma.places(np.array([lemma])) for lemma in lemmas]

    def text(self, form: int) -> str:
        return str(self._texts[form])

    def texts(self) -> list[str]:
        return list(self._texts.tolist())

    def written(self, word: str) -> Ids:
        """Its forms in any letter case."""
        return self._by_word.find(normalise(word))

    def inflections(self, word: str) -> Ids:
        forms = self.written(word)
        as_typed = forms[self._texts[forms] == word]  # tells AIDS from aids
        lemmas = self.forms["lemma"][as_typed if len(as_typed) else forms].tolist()
        if (unwritten := self._annotation.unwritten_lemmas.get(normalise(word))) is not None:
            lemmas.append(unwritten)
        lemmas = lemmas or self.forms["lemma"][self._by_folded.find(fold(word))].tolist()
        return self._by_lemma.places(np.unique(np.array(lemmas, int)))

    def _like(self, pattern: str) -> Ids:
        if not pattern.strip(WILDCARD):
            return self._any_word
        # A line break before and after the word anchors it, so each stretch is a plain search.
        stretches = list(filter(None, f"\n{normalise(pattern)}\n".split(WILDCARD)))
        longest = max(stretches, key=lambda stretch: (len(stretch.strip()), len(stretch)))
        search = re.escape(longest.removesuffix("\n")) + "(?=\n)" * longest.endswith("\n")
        hits = [hit.end() for hit in re.finditer(search, self._lines)]
        forms = np.unique(np.searchsorted(self._line_starts, hits) - 1)
        if sum(stretch != "\n" for stretch in stretches) == 1:
            return forms
        return forms[[_holds_in_order(self._line(form), stretches) for form in forms.tolist()]]

    def _line(self, form: int) -> str:
        return self._lines[self._line_starts[form] : self._line_starts[form + 1] + 1]

    @cached_property
    def _any_word(self) -> Ids:
        return np.flatnonzero(self.is_word)


def _holds_in_order(text: str, stretches: Sequence[str]) -> bool:
    for stretch in stretches:
        _, found, text = text.partition(stretch)
        if not found:
            return False
    return True
