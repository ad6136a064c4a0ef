"""A block as the searches for evidence see it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from termspace.base.arrays import Ids, Mask, Records
from termspace.corpus.blocks import Block
from termspace.corpus.word_classes import WordClasses
from termspace.language.rules import Language

_MARGIN = 16


@dataclass(frozen=True, kw_only=True)
class FormFacts:
    """What a task needs of the language and the lexicon. Arrays are by form."""

    language: Language
    classes: WordClasses
    term_of: Ids
    cues: Mapping[str, Ids]
    """The forms that match each cue of a pattern, such as `and|or`."""
    defined_terms: Mapping[tuple[int, ...], int]
    """The terms that the documents define, by their lemmas."""


class Text:
    """Sentences with a gap between them, so that no search runs from one into the next or off the ends."""

    def __init__(self, block: Block, phrases: Records, grammar: FormFacts) -> None:
        self.grammar = grammar
        self.positions = np.arange(len(block.forms), dtype=np.int32) + block.sentences + _MARGIN
        """Where each token of the block stands here."""
        self._block, self._phrases = block, phrases
        self.forms = self._spread(block.forms)

    def has(self, by_form: Mask) -> Mask:
        return np.append(by_form, False)[self.forms]

    def find(self, cues: Sequence[str]) -> Ids:
        """Where a sequence of cues begins."""
        starts = np.flatnonzero(self.has(self._cue(cues[0])))
        for place, cue in enumerate(cues[1:], 1):
            starts = starts[self.is_at(starts + place, cue)]
        return starts

    def is_at(self, positions: Ids, cue: str) -> Mask:
        return np.append(self._cue(cue), False)[self.forms[positions]]

    @cached_property
    def sentences(self) -> Ids:
        return self._spread(self._block.sentences)

    @cached_property
    def words(self) -> Ids:
        """The single-word term at each position, or -1."""
        return self._spread(self.grammar.term_of[self._block.forms])

    @cached_property
    def phrases(self) -> Mapping[str, Ids]:
        """The longest multi-word term that has its "first" or its "last" word at each position, or -1."""
        found = {edge: np.full(len(self.forms), -1, np.int32) for edge in ("first", "last")}
        for edge, terms in found.items():
            terms[self.positions[self._phrases[edge]]] = self._phrases["term"]
        return found

    @cached_property
    def noun_phrases(self) -> Mapping[str, Ids]:
        """The "first" and "last" position of the noun phrase around each position, or -1."""
        inside = self.has(self.grammar.classes.nominal)
        depth = np.zeros(len(inside), np.int32)
        np.add.at(depth, self.positions[self._phrases["first"]], 1)
        np.add.at(depth, self.positions[self._phrases["last"]], -1)
        inside |= np.cumsum(depth) > 0
        index = np.arange(len(inside), dtype=np.int32)
        first = np.maximum.accumulate(np.where(inside, 0, index)) + 1
        last = np.minimum.accumulate(np.where(inside, len(inside), index)[::-1])[::-1] - 1
        return {"first": np.where(inside, first, -1), "last": np.where(inside, last, -1)}

    def _cue(self, cue: str) -> Mask:
        matches = np.zeros(len(self.grammar.term_of), bool)
        matches[self.grammar.cues[cue]] = True
        return matches

    def _spread(self, by_token: Ids) -> Ids:
        spread = np.full(len(by_token) + len(self._block.sentence_lengths) + 2 * _MARGIN, -1, np.int32)
        spread[self.positions] = by_token
        return spread
