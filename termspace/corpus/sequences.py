"""Find many sequences of lemmas in a text at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from termspace.base.arrays import Ids, Mask

NONE = -1
"""Pads a sequence that is shorter than its row, and stands in a text for a word that no sequence has."""


def padded(sequences: Sequence[Sequence[int]]) -> Ids:
    rows = np.full((len(sequences), max(map(len, sequences), default=1)), NONE, np.int32)
    for row, sequence in zip(rows, sequences, strict=True):
        row[: len(sequence)] = sequence
    return rows


def lengths_of(rows: Ids) -> Ids:
    lengths: Ids = (rows != NONE).sum(axis=1)
    return lengths


def sentence_ends(sentence_lengths: Ids) -> Mask:
    """By word, whether it is the last of its sentence."""
    ends = np.zeros(int(sentence_lengths.sum()), bool)
    ends[np.cumsum(sentence_lengths[sentence_lengths > 0]) - 1] = True
    return ends


class Trie:
    """Of distinct sequences, a padded row each. It is held as arrays, so a whole text walks it a level at a time."""

    def __init__(self, rows: Ids) -> None:
        self._levels: list[tuple[Ids, Ids]] = []
        """The edges into each level's nodes, sorted, and the row that ends at each node."""
        lengths, nodes = lengths_of(rows), np.zeros(len(rows), np.int64)
        for depth in range(int(lengths.max(initial=0))):
            going = np.flatnonzero(lengths > depth)
            edges, nodes[going] = np.unique(nodes[going] << 32 | rows[going, depth], return_inverse=True)
            ending, ended = going[lengths[going] == depth + 1], np.full(len(edges), NONE, np.int32)
            ended[nodes[ending]] = ending
            self._levels.append((edges, ended))

    def find(self, lemmas: Ids, ends: Mask) -> tuple[Ids, Ids]:
        """The row and the first word of every match within a sentence, by row and then in the order of the text."""
        found = np.concatenate([np.empty(0, np.int64), *self._walk(lemmas, ends)])
        found.sort()
        return found >> 32, found & 0xFFFFFFFF

    def _walk(self, lemmas: Ids, ends: Mask) -> Iterator[Ids]:
        if not self._levels:
            return
        # Most words go no further than the root, so a table takes the first step.
        edges, _ = self._levels[0]
        roots = np.full(max(int(edges[-1]), int(lemmas.max(initial=0))) + 2, NONE, np.int32)
        roots[edges] = np.arange(len(edges))
        starts = np.flatnonzero((roots != NONE)[lemmas])
        nodes = roots[lemmas[starts]].astype(np.int64)
        for depth, (edges, ended) in enumerate(self._levels):
            if depth:
                going = ~ends[starts + depth - 1]
                starts = starts[going]
                wanted = nodes[going] << 32 | lemmas[starts + depth]
                nodes = np.searchsorted(edges, wanted)
                known = edges.take(nodes, mode="clip") == wanted
                starts, nodes = starts[known], nodes[known]
            rows = ended[nodes].astype(np.int64)
            yield (rows << 32 | starts)[rows != NONE]
