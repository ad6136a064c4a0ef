"""Align two stored corpora: what their bilingual files pair, what an editor paired, and what their content shows."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple, Protocol, Self

import numpy as np

from termspace.base.arrays import Ids, runs
from termspace.corpus.text import WordBlock
from termspace.translations.alignment.beads import Bead, in_source_order
from termspace.translations.alignment.bitext import Bitext, StoredText
from termspace.translations.alignment.documents import Documents, align_documents
from termspace.translations.alignment.sentences import Embed


class Pairing(StrEnum):
    """What says that two documents translate each other."""

    CONTENT = auto()
    BILINGUAL_FILE = auto()
    EDITOR = auto()


class PairedDocuments(NamedTuple):
    source: int
    target: int
    pairing: Pairing
    beads: Sequence[Bead]

    def reversed(self) -> Self:
        beads = in_source_order(Bead(bead.target, bead.source, bead.confidence) for bead in self.beads)
        return type(self)(self.target, self.source, self.pairing, beads)


class EditorPairing(NamedTuple):
    """Two documents that an editor paired, by their sources. Where one is empty, the other has no translation."""

    source: str
    target: str


class AlignableCorpus(Protocol):
    def forms(self) -> list[str]: ...

    def words(self) -> WordBlock: ...

    def documents(self) -> Mapping[str, range]:
        """The sentences of each, by its source, in the order of the text."""

    def aligned(self) -> tuple[Ids, Ids]:
        """Units of bilingual files, and a sentence of each, by rising sentence. Both may repeat."""


def pairs_of_bilingual_files(source: AlignableCorpus, target: AlignableCorpus) -> list[PairedDocuments]:
    ours, theirs = _segments(source), _segments(target)
    beads = {Bead(ours[unit], theirs[unit], 1) for unit in ours.keys() & theirs.keys()}
    our_ends, their_ends = ([one.stop for one in corpus.documents().values()] for corpus in (source, target))
    by_documents = defaultdict(list)
    for bead in in_source_order(beads):
        documents = bisect_right(our_ends, bead.source.start), bisect_right(their_ends, bead.target.start)
        by_documents[documents].append(bead)
    return [PairedDocuments(*documents, Pairing.BILINGUAL_FILE, some) for documents, some in by_documents.items()]


def align_corpora(
    source: AlignableCorpus,
    target: AlignableCorpus,
    corrections: Sequence[EditorPairing],
    earlier: Sequence[PairedDocuments] = (),
    embed: Embed | None = None,
) -> list[PairedDocuments]:
    """Of an `earlier` alignment of the same corpora, the pairs that the corrections allow are kept as they are."""
    our_documents, their_documents = source.documents(), target.documents()
    paired, our_alone, their_alone = _corrected(corrections, list(our_documents), list(their_documents))
    our_corrected = our_alone | {one for one, _ in paired}
    their_corrected = their_alone | {other for _, other in paired}

    def still_stands(pair: PairedDocuments) -> bool:
        if pair.pairing is Pairing.EDITOR:
            return (pair.source, pair.target) in paired
        is_corrected = pair.source in our_corrected or pair.target in their_corrected
        return pair.pairing is Pairing.CONTENT and not is_corrected

    kept, given = list(filter(still_stands, earlier)), pairs_of_bilingual_files(source, target)
    ours, theirs = list(our_documents.values()), list(their_documents.values())
    settled = [*kept, *(pair for pair in given if 2 * len(pair.beads) > len(ours[pair.source]))]
    documents = Documents(
        source=ours,
        target=theirs,
        paired=sorted(paired - {(pair.source, pair.target) for pair in kept}),
        source_alone=our_alone | {pair.source for pair in settled},
        target_alone=their_alone | {pair.target for pair in settled},
    )
    bitext = Bitext.of(StoredText(source.forms(), source.words()), StoredText(target.forms(), target.words()))
    known = [bead for pair in (*kept, *given) for bead in pair.beads]
    found = [
        PairedDocuments(one, other, Pairing.EDITOR if (one, other) in paired else Pairing.CONTENT, beads)
        for one, other, beads in align_documents(bitext, documents, known, embed)
    ]
    return sorted([*given, *kept, *_without_given(found, given)], key=lambda pair: pair[:3])


def _corrected(
    corrections: Sequence[EditorPairing], ours: Sequence[str], theirs: Sequence[str]
) -> tuple[set[tuple[int, int]], set[int], set[int]]:
    """The pairs, and the documents of each side that stay alone. A correction of an absent document is ignored."""
    our_numbers, their_numbers = ({name: number for number, name in enumerate(names)} for names in (ours, theirs))
    paired, our_alone, their_alone = set(), set(), set()
    for source, target in corrections:
        if source in our_numbers and target in their_numbers:
            paired.add((our_numbers[source], their_numbers[target]))
        elif source in our_numbers and not target:
            our_alone.add(our_numbers[source])
        elif target in their_numbers and not source:
            their_alone.add(their_numbers[target])
    return paired, our_alone, their_alone


def _without_given(found: Sequence[PairedDocuments], given: Sequence[PairedDocuments]) -> Iterator[PairedDocuments]:
    """Drops the beads of sentences that a bilingual file pairs already."""
    taken = {sentence for pair in given for bead in pair.beads for sentence in bead.source}
    for pair in found:
        yield pair._replace(beads=[bead for bead in pair.beads if taken.isdisjoint(bead.source)])


def _segments(corpus: AlignableCorpus) -> dict[int, range]:
    """The sentences of each unit. Where the corpus repeats a segment, they are those of its first time."""
    units, sentences = corpus.aligned()
    order, segments = np.argsort(units, kind="stable"), {}
    for unit, stretch in runs(units[order]):
        own = sentences[order[stretch]].tolist()
        last = next((one for one, following in pairwise(own) if following > one + 1), own[-1])
        segments[unit] = range(own[0], last + 1)
    return segments
