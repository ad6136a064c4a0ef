"""Find the paragraphs that the corpus has already had."""

from collections.abc import Sequence

import numpy as np

from ingest.corpus.reading import Piece
from termspace.base.arrays import runs

_HASHES_IN_MEMORY = 2_000_000


def repeated_paragraphs(pieces: Sequence[Piece]) -> list[list[int]]:
    """For each piece, the paragraphs to drop. A hash of 0 marks a paragraph that is taken as it is."""
    repeated: list[list[int]] = [[] for _ in pieces]
    passes = -(-sum(piece.paragraphs for piece in pieces) // _HASHES_IN_MEMORY)
    for share in range(passes):
        parts = []
        for number, piece in enumerate(pieces):
            hashes = piece.paragraph_hashes.load()
            chosen = np.flatnonzero((hashes % passes == share) & (hashes != 0))
            parts.append((hashes[chosen], np.full(len(chosen), number), chosen))
        hashes, owners, paragraphs = map(np.concatenate, zip(*parts, strict=True))
        again = np.ones(len(hashes), dtype=bool)
        again[np.unique(hashes, return_index=True)[1]] = False
        paragraphs = paragraphs[again]
        for number, stretch in runs(owners[again]):
            repeated[number] += paragraphs[stretch].tolist()
    return [sorted(paragraphs) for paragraphs in repeated]
