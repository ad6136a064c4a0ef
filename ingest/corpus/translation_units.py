"""Which sentences of a corpus are segments of a translation memory."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ingest.corpus.blocks import PlacedPiece
from ingest.readers.documents import paragraph_texts


def aligned_sentences(pieces: Sequence[PlacedPiece]) -> Iterator[tuple[int, int]]:
    """Each unit with each of its sentences. A segment that was dropped as a repeat is found where it was kept."""
    units = _units_by_paragraph(pieces)
    first_sentence = 0
    for placed in pieces if units else ():
        paragraphs = placed.piece.paragraph_hashes.load()[placed.load().sentences["paragraph"]]
        for sentence, paragraph in enumerate(paragraphs.tolist(), first_sentence):
            yield from ((unit, sentence) for unit in units.get(paragraph, ()))
        first_sentence += len(paragraphs)


def _units_by_paragraph(pieces: Sequence[PlacedPiece]) -> dict[int, set[int]]:
    """By the hash of the paragraph's text."""
    units = defaultdict(set)
    for placed in pieces:
        hashes, first = placed.piece.paragraph_hashes.load(), 0
        for document in placed.piece.documents.load():
            for paragraph, unit in enumerate(document.units, first):
                units[int(hashes[paragraph])].add(unit)
            first += len(paragraph_texts(document))
    return units
