"""How fit a sentence is to be quoted: whole, of readable length, and mostly words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from termspace.base.arrays import Mask, Scores
from termspace.corpus.blocks import Block
from termspace.corpus.lexicon import Lexicon

_IDEAL_TOKENS = 22
_FREE_DOUBLINGS = 0.4
_FRAGMENT_COST = 3
_COST_PER_DOUBLING = 2
_NOISE_COST = 6


@dataclass(frozen=True, kw_only=True)
class SentenceQuality:
    """What each form says about a sentence that holds it."""

    opens: Mask
    closes: Mask
    noise: Mask
    verb: Mask

    @classmethod
    def of(cls, lexicon: Lexicon) -> Self:
        return cls.of_texts(lexicon.texts, lexicon.share("VERB", "AUX") >= 0.5 if lexicon.tagged else None)

    @classmethod
    def of_texts(cls, texts: Sequence[str], verb: Mask | None = None) -> Self:
        """Without parts of speech, every sentence is taken to have a verb."""
        return cls(
            opens=np.array([text[0].isalpha() and not text[0].islower() for text in texts]),
            closes=np.array([text[-1] in ".!?" for text in texts]),
            noise=np.array([not text[0].isalpha() for text in texts]),
            verb=np.ones(len(texts), bool) if verb is None else verb,
        )

    def __call__(self, block: Block) -> Scores:
        """By sentence. Higher is better, and 0 is perfect."""
        forms, starts, lengths = block.forms, block.sentence_starts, block.sentence_lengths
        has_verb = np.bincount(block.sentences, self.verb[forms], len(lengths)) > 0
        whole = self.opens[forms[starts]] & self.closes[forms[starts + lengths - 1]] & has_verb
        doublings = np.maximum(np.abs(np.log2(lengths / _IDEAL_TOKENS)) - _FREE_DOUBLINGS, 0)
        noise = np.bincount(block.sentences, self.noise[forms], len(lengths))
        noise_share = np.maximum(noise - 1, 0) / lengths  # the full stop is free
        cost: Scores = _FRAGMENT_COST * ~whole + _COST_PER_DOUBLING * doublings + _NOISE_COST * noise_share
        return -cost.astype(np.float32)
