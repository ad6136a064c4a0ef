"""Where any sequence of words stands in a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from termspace.base.arrays import Ids, Mask
from termspace.corpus.inverted_index import InvertedIndex
from termspace.corpus.text import WordBlock


@dataclass(frozen=True)
class Matches:
    """The occurrences of a phrase of `length` words, in the order of the text."""

    starts: Ids
    sentences: Ids
    length: int

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: Ids | Mask | slice) -> Self:
        return type(self)(self.starts[chosen], self.sentences[chosen], self.length)

    def first_of_each_sentence(self) -> Self:
        return self[np.diff(self.sentences, prepend=-1) > 0]

    def sample(self, most: int) -> Self:
        """Spread evenly over the corpus."""
        return self[np.linspace(0, len(self) - 1, most).astype(int)] if len(self) > most else self

    def in_sentence(self, number: int) -> Ids:
        first, end = np.searchsorted(self.sentences, [number, number + 1])
        return self.starts[first:end]

    def outside(self, other: "Matches") -> Self:
        """Those that are no part of a longer match of the other phrase."""
        if self.length >= other.length or not len(other):
            return self
        latest = other.starts[np.maximum(np.searchsorted(other.starts, self.starts, "right") - 1, 0)]
        return self[(self.starts < latest) | (self.starts + self.length > latest + other.length)]


class Positions:
    def __init__(self, words: WordBlock) -> None:
        self.forms = words.forms
        self.sentence_lengths = words.sentence_lengths
        self.sentence_ends = np.cumsum(words.sentence_lengths, dtype=np.int64)
        self.sentence_starts = self.sentence_ends - words.sentence_lengths
        self._by_form = InvertedIndex(words.forms)

    def find(self, phrase: Sequence[Ids]) -> Matches:
        """`phrase` gives the forms that may stand in each of its places. A match lies within one sentence."""
        phrase = [forms[forms < len(self._by_form.sizes)] for forms in phrase]  # the rest went with a removed file
        rarest, *others = sorted(range(len(phrase)), key=lambda place: self._by_form.sizes[phrase[place]].sum())
        starts = self._by_form.places(phrase[rarest]) - rarest
        starts = starts[slice(*np.searchsorted(starts, [0, len(self.forms) - len(phrase) + 1]))]
        for place in others:
            allowed = np.zeros(len(self._by_form.sizes), bool)
            allowed[phrase[place]] = True
            starts = starts[allowed[self.forms[starts + place]]]
        sentences = np.searchsorted(self.sentence_ends, starts, "right")
        return Matches(starts, sentences, len(phrase))[starts + len(phrase) <= self.sentence_ends[sentences]]

    def forms_of(self, matches: Matches) -> Ids:
        """A row for each match."""
        return self.forms.take(matches.starts[:, None] + np.arange(matches.length))

    def words_of(self, sentences: Ids) -> Ids:
        """The position of each of their words."""
        lengths = self.sentence_lengths[sentences].astype(np.int64)
        shifts: Ids = np.repeat(self.sentence_ends[sentences] - np.cumsum(lengths), lengths)
        return np.arange(len(shifts)) + shifts

    def around(self, matches: Matches, distance: int) -> Ids:
        """The form so many words after each match, or before it if negative; -1 past the end of its sentence."""
        at = matches.starts + (distance if distance < 0 else matches.length - 1 + distance)
        inside = (at >= self.sentence_starts[matches.sentences]) & (at < self.sentence_ends[matches.sentences])
        return np.where(inside, self.forms.take(at, mode="clip"), -1)


def sentences_with_both(one: Matches, other: Matches) -> Ids:
    """Each phrase must have words of its own: `weapon` inside `nuclear weapon` is not a second match."""
    one, other = one.outside(other), other.outside(one)
    return np.union1d(_followed_by(one, other), _followed_by(other, one))


def _followed_by(one: Matches, other: Matches) -> Ids:
    following = np.searchsorted(other.starts, one.starts + one.length)
    together: Mask = np.append(other.sentences, -1)[following] == one.sentences
    return one.sentences[together]
