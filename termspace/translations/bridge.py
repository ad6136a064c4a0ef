"""What two builds have in common: an encoder, words that plainly translate each other, aligned sentences."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from termspace.base.arrays import Ids, Scores
from termspace.translations.alignment.beads import Bead
from termspace.translations.parallel import ParallelText
from termspace.translations.sides import Side

_ANCHOR_WORDS = 3000
_ANCHOR_COSINE = 0.7
_ANCHOR_SPELLING = 0.75


class Anchors(NamedTuple):
    """Frequent words that are each other's best match, side by side."""

    source: Ids
    target: Ids


class Bridge:
    def __init__(self, source: Side, target: Side, beads: Sequence[Bead], *, encoder: bool = True) -> None:
        """`encoder` can be turned off, to fit weights for builds that lack one."""
        self.source, self.target = source, target
        ours, theirs = source.encoder, target.encoder
        self.encoded = bool(encoder and ours and theirs and ours.settings == theirs.settings)
        self.parallel = ParallelText(source.corpus, target.corpus, beads)

    @cached_property
    def anchors(self) -> Anchors:
        ours, theirs = (slice(min(side.word_count, _ANCHOR_WORDS)) for side in (self.source, self.target))
        if self.encoded:
            likeness, least = self.source.encoded[ours] @ self.target.encoded[theirs].T, _ANCHOR_COSINE
        else:
            likeness, least = spelt_alike(self.source.spellings[ours], self.target.spellings[theirs]), _ANCHOR_SPELLING
        words, matches = np.arange(len(likeness)), likeness.argmax(axis=1)
        mutual = (likeness.argmax(axis=0)[matches] == words) & (likeness[words, matches] >= least)
        return Anchors(words[mutual], matches[mutual])


def spelt_alike(ours: Sequence[str], theirs: Sequence[str]) -> Scores:
    """For each pair, the share of their letters that both have in the same order."""
    return np.asarray(process.cdist(ours, theirs, scorer=Indel.normalized_similarity), np.float32)
