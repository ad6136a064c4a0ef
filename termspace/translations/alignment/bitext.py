"""Two texts as the aligner reads them: the length and the stems of each sentence, and which stems translate which."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import regex
from scipy.sparse import csr_array, diags_array

from termspace.base.arrays import Ids, Mask, Scores
from termspace.base.text import fold
from termspace.corpus.text import WordBlock
from termspace.language.words import Splitting, split_words
from termspace.translations.alignment.beads import Bead, membership
from termspace.translations.word_links import WordLinks, count_words

_STEM_LETTERS = 5
_STEM = regex.compile(r"\p{Han}|\p{Hiragana}|\p{Katakana}+|\d+|[\p{L}\p{M}--\p{Han}\p{Hiragana}]+|[?!(:%]", regex.V1)
_MOST_IMBALANCE = 4
"""A stem that is so many times commoner on one side is two words that happen to be spelt alike."""
_LEAST_PAIRS = 2
"""What was learnt from one pair would only confirm that pair."""
_TRANSLATED_PLAINLY = 0.7


class StoredText(NamedTuple):
    """A text, as a corpus stores it."""

    forms: Sequence[str]
    words: WordBlock

    @classmethod
    def of(cls, sentences: Sequence[str]) -> Self:
        split, splitting = [], Splitting()
        numbers: dict[str, int] = {}
        for sentence in sentences:
            split.append([numbers.setdefault(word, len(numbers)) for word in split_words(sentence, splitting)])
        forms = np.array([form for words in split for form in words], np.int32)
        return cls(list(numbers), WordBlock(forms, np.array(list(map(len, split)), np.int32)))


class StemmedText(NamedTuple):
    stems: csr_array
    """A row of counts for each sentence."""
    letters: Scores
    """By sentence."""
    shares: Scores
    """By stem, its share of the text."""

    def stems_of(self, stretches: Sequence[range]) -> csr_array:
        return membership(stretches, len(self.letters)) @ self.stems

    def letters_of(self, stretches: Sequence[range]) -> Scores:
        return np.asarray(membership(stretches, len(self.letters)) @ self.letters)


@dataclass(frozen=True)
class Bitext:
    source: StemmedText
    target: StemmedText
    links: WordLinks
    stretch: float
    """The letters of a translation for each letter of its source."""
    is_number: Mask
    """By stem."""

    @classmethod
    def of(cls, source: StoredText, target: StoredText) -> Self:
        """At first a stem translates only itself, as numbers, names and many learned words do."""
        numbers: dict[str, int] = {}
        by_form = [_stems_by_form(written.forms, numbers) for written in (source, target)]
        ours, theirs = (_stemmed(*pair, len(numbers) + 1) for pair in zip((source, target), by_form, strict=True))
        same = _same_stems(ours, theirs)
        is_number = np.array([*map(str.isdigit, numbers), False])
        return cls(ours, theirs, WordLinks(same, same), _mean(theirs.letters) / _mean(ours.letters), is_number)

    def learning_from(self, beads: Sequence[Bead]) -> Self:
        if not beads:
            return self
        ours, theirs = [bead.source for bead in beads], [bead.target for bead in beads]
        learnt = WordLinks.learn(self.source.stems_of(ours), self.target.stems_of(theirs), least=_LEAST_PAIRS)
        same = _same_stems(self.source, self.target)
        links = WordLinks(*(_or_same(chances, same) for chances in learnt))
        stretch = _mean(self.target.letters_of(theirs)) / _mean(self.source.letters_of(ours))
        return replace(self, links=links, stretch=stretch)

    @cached_property
    def reliabilities(self) -> tuple[Scores, Scores]:
        """By stem of the source, and of the target: how often the links account for it in a true translation."""
        return (
            _reliability(self.target.shares @ self.links.backward, self.source.shares),
            _reliability(self.source.shares @ self.links.forward, self.target.shares),
        )

    @cached_property
    def mutual_links(self) -> csr_array:
        return self.links.mutual()


def _stems_by_form(forms: Sequence[str], numbers: dict[str, int]) -> tuple[Ids, Ids]:
    """The stems of all the forms, and how many each has: `PM2.5` has three."""
    stems = [[numbers.setdefault(_stem(part), len(numbers)) for part in _STEM.findall(form)] for form in forms]
    return np.array([stem for some in stems for stem in some], np.int32), np.array(list(map(len, stems)), np.int32)


def _stem(part: str) -> str:
    return fold(part) if part.isdigit() else fold(part)[:_STEM_LETTERS]


def _stemmed(written: StoredText, by_form: tuple[Ids, Ids], vocabulary: int) -> StemmedText:
    forms = count_words(*written.words, len(written.forms))
    stems = forms @ count_words(*by_form, vocabulary)
    letters = forms @ np.array([len(form) + 1 for form in written.forms], np.float32)
    counts = stems.sum(axis=0)
    return StemmedText(stems, letters, counts / max(counts.sum(), 1))


def _same_stems(source: StemmedText, target: StemmedText) -> csr_array:
    rarer, commoner = np.minimum(source.shares, target.shares), np.maximum(source.shares, target.shares)
    return diags_array((_MOST_IMBALANCE * rarer > commoner).astype(np.float32), format="csr")


def _or_same(learnt: csr_array, same: csr_array) -> csr_array:
    """A stem that both texts have shares its chances between itself and what was learnt."""
    both = learnt + same
    return both.multiply(1 / np.maximum(both.sum(axis=1), 1)[:, None]).tocsr()


def _reliability(expected: Scores, actual: Scores) -> Scores:
    return np.asarray(_TRANSLATED_PLAINLY * np.minimum(expected / np.maximum(actual, 1e-9), 1), np.float32)


def _mean(letters: Scores) -> float:
    return float(letters.sum() + 1) / (len(letters) + 1)
