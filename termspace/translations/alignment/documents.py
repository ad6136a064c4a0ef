"""Pair the documents of two corpora by their content, and align the sentences of each pair."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from termspace.translations.alignment.beads import Bead
from termspace.translations.alignment.bitext import Bitext
from termspace.translations.alignment.landmarks import best_matches
from termspace.translations.alignment.odds import SHAPES
from termspace.translations.alignment.sentences import (
    Embed,
    SentenceRanges,
    align_in_order,
    find_landmarks,
    reconsider,
    with_moved,
)

_ROUGH_PASSES = 2
"""How often the word links are learnt again from a rough alignment."""
_ROUGH_SHAPES = 3
_PARTNERS_TRIED = 3
_LEAST_OVERLAP = 0.4
"""The product of the shares of the two documents that align."""
_BEADS_BY_CHANCE = 3
"""Any two texts on one subject have so many, so short ones must overlap more."""
_ENOUGH_OVERLAP = 0.8
_SHARE_OF_EXCERPT = 0.85
_SENTENCES_OF_EXCERPT = 20
_LEAST_AGREEMENT = 0.75
_NUMBERS_TAKEN_ON_TRUST = 2


class AlignedDocuments(NamedTuple):
    source: int
    target: int
    beads: Sequence[Bead]


@dataclass(frozen=True, kw_only=True)
class Documents:
    source: Sequence[range]
    """The sentences of each."""
    target: Sequence[range]
    paired: Collection[tuple[int, int]] = ()
    """Those that are known to translate each other."""
    source_alone: Collection[int] = ()
    """Those that must not be paired."""
    target_alone: Collection[int] = ()

    def window(self, source: int, target: int) -> SentenceRanges:
        return SentenceRanges(self.source[source], self.target[target])


def align_documents(
    bitext: Bitext, documents: Documents, given: Sequence[Bead] = (), embed: Embed | None = None
) -> list[AlignedDocuments]:
    """`given` are the pairs of sentences that bilingual files bring. Here they only teach words."""
    bitext = bitext.learning_from(given)
    for _ in range(_ROUGH_PASSES):
        rough = [bead for pair in _pairs(bitext, documents, _ROUGH_SHAPES) for bead in pair.beads]
        if not (rough or documents.paired):
            return []
        bitext = bitext.learning_from([*given, *rough])
    pairs = []
    for source, target, beads in _pairs(bitext, documents, len(SHAPES)):
        whole = documents.window(source, target)
        in_order = reconsider(bitext, whole, beads, embed) if embed else beads
        pairs.append(AlignedDocuments(source, target, with_moved(bitext, whole, in_order)))
    return sorted(pairs, key=lambda pair: pair.source)


def _pairs(bitext: Bitext, documents: Documents, shapes: int) -> Iterator[AlignedDocuments]:
    """Where versions of one text compete, the pair that fits best wins."""
    for source, target in documents.paired:
        whole = documents.window(source, target)
        yield AlignedDocuments(source, target, align_in_order(bitext, whole, find_landmarks(bitext, whole), shapes))

    ours = set(range(len(documents.source))) - {*documents.source_alone, *(pair[0] for pair in documents.paired)}
    theirs = set(range(len(documents.target))) - {*documents.target_alone, *(pair[1] for pair in documents.paired)}
    possible = []
    for source, target in _likeliest(bitext, documents, sorted(ours), sorted(theirs)):
        whole = documents.window(source, target)
        landmarks = find_landmarks(bitext, whole)
        beads = align_in_order(bitext, whole, landmarks, shapes) if landmarks.may_be_translation else []
        if beads and (fit := _fit(bitext, whole, beads)):
            possible.append((fit, AlignedDocuments(source, target, beads)))
    for _, pair in sorted(possible, key=lambda fitted: -fitted[0]):
        if pair.source in ours and pair.target in theirs:
            ours.remove(pair.source)
            theirs.remove(pair.target)
            yield pair


def _likeliest(bitext: Bitext, documents: Documents, ours: list[int], theirs: list[int]) -> list[tuple[int, int]]:
    source = bitext.source.stems_of([documents.source[one] for one in ours])
    target = bitext.target.stems_of([documents.target[one] for one in theirs])
    rows, columns = best_matches(source, target, bitext.mutual_links, _PARTNERS_TRIED)
    return [(ours[row], theirs[column]) for row, column in zip(rows, columns, strict=True)]


def _fit(bitext: Bitext, whole: SentenceRanges, beads: Sequence[Bead]) -> float:
    """From 0, for documents that are no translation of each other, to 1.

    Documents on one subject share words, but not sentence after sentence. Those that follow one template do even that,
    but their numbers differ.
    """
    ours, theirs = [bead.source for bead in beads], [bead.target for bead in beads]
    our_share = bitext.source.letters_of(ours).sum() / bitext.source.letters[whole.source].sum()
    their_share = bitext.target.letters_of(theirs).sum() / bitext.target.letters[whole.target].sum()
    overlap = our_share * their_share
    our_stems, their_stems = bitext.source.stems_of(ours).sign(), bitext.target.stems_of(theirs).sign()
    shared, *numbers = (
        np.count_nonzero(bitext.is_number[stems.indices]) + _NUMBERS_TAKEN_ON_TRUST
        for stems in (our_stems.multiply(their_stems), our_stems, their_stems)
    )
    is_excerpt = max(our_share, their_share) >= _SHARE_OF_EXCERPT and len(beads) >= _SENTENCES_OF_EXCERPT
    overlaps = overlap >= min(_LEAST_OVERLAP + _BEADS_BY_CHANCE / len(beads), _ENOUGH_OVERLAP)
    if shared < _LEAST_AGREEMENT * min(numbers) or not (overlaps or is_excerpt):
        return 0
    return float(overlap * shared / max(numbers))
