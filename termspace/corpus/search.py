"""A build's corpus in memory, less the text of its sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from termspace import pb
from termspace.base.arrays import Ids
from termspace.corpus.forms import WILDCARD, FormIndex
from termspace.corpus.metadata import Metadata
from termspace.corpus.positions import Matches, Positions
from termspace.corpus.quoting import sentence_message
from termspace.corpus.text import Annotation, CorpusSource, unpack_offsets
from termspace.errors import NotFoundError
from termspace.language.dictionary import Dictionary, is_valid
from termspace.language.lookup import How

_WORDINGS_SAMPLED = 500
_UNSPACED = re.compile(r"(?<=\w['’]) | (?=,)")


class Attested(NamedTuple):
    """A word or a phrase that the corpus has."""

    text: str
    term: int | None
    """None outside the vocabulary."""
    matches: Matches


class Corpus:
    def __init__(
        self, stored: CorpusSource, positions: Positions, annotation: Annotation, dictionary: Dictionary
    ) -> None:
        self._stored, self._dictionary = stored, dictionary
        self.lexicon = FormIndex(stored.forms(), annotation)
        self.positions = positions
        self.sentence_quality = annotation.sentence_quality
        self.metadata = Metadata(stored, len(self.sentence_quality))
        self._document_starts = stored.document_starts()

    def find(self, text: str) -> Attested:
        """A term if the text is one, or else the words as typed; only then a term that is merely spelt alike."""
        found = None if WILDCARD in text else self._dictionary.find(text)
        if is_valid(text) and (found is None or found.how is How.FOLDED):
            typed = " ".join(text.split())
            matches = self.positions.find(self.lexicon.phrase(typed))
            if len(matches):
                return Attested(typed, None, matches)
            if found is None:
                raise NotFoundError(f"'{typed}' is not in the corpus", self._dictionary.suggestions(text))
        term = (found or self._dictionary.resolve(text)).term
        return Attested(self._dictionary.terms[term].display, term, self.occurrences(term))

    def occurrences(self, term: int) -> Matches:
        return self.positions.find(self.lexicon.term(term))

    def wordings(self, matches: Matches) -> dict[str, int]:
        """How a sample of them is written, the commonest first."""
        rows = Counter(map(tuple, self.positions.forms_of(matches.sample(_WORDINGS_SAMPLED)).tolist()))
        written = Counter[str]()
        for forms, count in rows.items():
            written[joined_words(map(self.lexicon.text, forms))] += count
        return dict(written.most_common())

    def within(self, matches: Matches, conditions: Sequence[str]) -> Matches:
        """Those in documents that meet the conditions, each of them KEY=VALUE."""
        return matches[self.metadata.where(conditions)[matches.sentences]] if conditions else matches

    def documents(self, sentences: Ids) -> Ids:
        return np.searchsorted(self._document_starts, sentences, "right") - 1

    def is_erased(self, sentence: int) -> bool:
        """A sentence of a removed file keeps its number, and has no words."""
        return not self.positions.sentence_lengths[sentence]

    def quote(
        self, numbers: Sequence[int], marked: Sequence[Matches], definitions: Mapping[int, range] | None = None
    ) -> list[pb.Sentence]:
        """`definitions` gives the words of some sentences' defining parts, counted from the start of the corpus."""
        quoted = []
        for number, sentence in zip(numbers, self._stored.sentences(numbers), strict=True):
            if self.is_erased(number):
                quoted.append(pb.Sentence())
                continue
            offsets = unpack_offsets(sentence.packed_offsets)
            first_word = self.positions.sentence_starts[sentence.first_of_passage]
            spans = [
                _span(offsets, start, matches.length)
                for matches in marked
                for start in (matches.in_sentence(number) - first_word).tolist()
            ]
            message = sentence_message(sentence, spans)
            if words := (definitions or {}).get(number):
                message.definition.start, message.definition.end = _span(offsets, words.start - first_word, len(words))
            quoted.append(message)
        return quoted

    def quote_each(self, matches: Matches) -> list[pb.Sentence]:
        """A sentence for each match, with that one alone marked. They may come in any order."""
        quoted = []
        for start, sentence in zip(matches.starts, self._stored.sentences(matches.sentences.tolist()), strict=True):
            first = start - self.positions.sentence_starts[sentence.first_of_passage]
            quoted.append(
                sentence_message(sentence, [_span(unpack_offsets(sentence.packed_offsets), first, matches.length)])
            )
        return quoted


def joined_words(words: Iterable[str]) -> str:
    return _UNSPACED.sub("", " ".join(words))


def _span(offsets: Ids, first: int, length: int) -> tuple[int, int]:
    return offsets[first, 0], offsets[first + length - 1, 1]
