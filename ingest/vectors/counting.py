"""Co-occurrence counts. Each window offset is counted once; any window is a weighted sum of offsets."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import add

import numpy as np
from scipy import sparse

from ingest.compute.cache import Slot
from ingest.compute.workers import Workers
from ingest.prepared import Prepared
from ingest.vocabulary.selection import most_frequent
from ingest.vocabulary.spans import Marked
from termspace.base.arrays import Ids, Matrix, Scores

SHAPES: dict[str, Callable[[int], float]] = {"rectangular": lambda offset: 1, "triangular": lambda offset: 1 / offset}

_BLOCKS_PER_TASK = 32


@dataclass(frozen=True, kw_only=True)
class Counts:
    """Counts over units: the terms, and after them any further context words."""

    offsets: Sequence[Slot[Matrix]]
    """`offsets[d - 1][a, b]` is how often unit b begins d tokens after unit a ends."""
    terms: int
    contexts: Ids
    """The unit of each column."""
    names: Sequence[str]
    """The lemma of each column."""
    lemmas: Ids
    """And its id."""

    def following(self, size: int, shape: str) -> Matrix:
        """The window to the right, over all units. Its transpose is the window to the left."""
        weights = offset_weights(size, shape)
        return reduce(add, (slot.load() * weight for slot, weight in zip(self.offsets, weights, strict=False)))

    def window(self, size: int, shape: str, direction: str) -> Matrix:
        """A row for each term. For left&right, the left contexts and then the right ones."""
        following = self.following(size, shape)
        left, right = (side[: self.terms][:, self.contexts] for side in (following.T.tocsr(), following))
        del following
        return sparse.hstack([left, right], format="csr") if direction == "left&right" else left + right

    def columns(self, direction: str) -> list[str]:
        if direction == "left&right":
            return [f"{name} _" for name in self.names] + [f"_ {name}" for name in self.names]
        return list(self.names)


def offset_weights(size: int, shape: str) -> Scores:
    return np.array([SHAPES[shape](offset) for offset in range(1, size + 1)], np.float32)


def count(prepared: Prepared, size: int, workers: Workers, contexts: int | Ids | None = None) -> Counts:
    """Count offsets 1 to `size`. Contexts are the single words, so many frequent lemmas, or given ones."""
    lexicon, vocabulary, cache = prepared.lexicon, prepared.vocabulary, prepared.cache
    if contexts is None:
        contexts = vocabulary.lemmas
    elif isinstance(contexts, int):
        contexts = most_frequent(lexicon, vocabulary.classes, contexts)
    terms, further = len(vocabulary.terms), np.setdiff1d(contexts, vocabulary.lemmas)
    units = np.full(len(lexicon.lemmas), -1, np.int32)
    units[vocabulary.lemmas], units[further] = np.arange(vocabulary.words), terms + np.arange(len(further))

    task = partial(_count_offset, units[lexicon.lemma_of], terms + len(further), vocabulary.marked)
    key = cache.slot(__name__, "units", vocabulary.key, further.tolist())
    offsets = {offset: cache.slot(__name__, "offset", key, offset) for offset in range(1, size + 1)}
    firsts = range(0, len(vocabulary.marked), _BLOCKS_PER_TASK)
    jobs: dict[Slot[Matrix], Callable[[], Matrix]] = {}
    sums = {}
    for offset, whole in offsets.items():
        if not whole.filled:
            subtotals = (
                [cache.slot(__name__, "subtotal", whole, first) for first in firsts] if len(firsts) > 1 else [whole]
            )
            jobs |= {slot: partial(task, offset, first) for slot, first in zip(subtotals, firsts, strict=True)}
            sums[whole] = partial(_sum_of, subtotals)
    workers.fill(jobs, "Counting co-occurrences")
    workers.fill(sums, "Adding up counts")
    for subtotal in jobs.keys() - sums.keys():
        subtotal.path.unlink(missing_ok=True)
    names = [lexicon.lemmas[lemma] for lemma in contexts]
    return Counts(offsets=list(offsets.values()), terms=terms, contexts=units[contexts], names=names, lemmas=contexts)


def _sum_of(subtotals: Iterable[Slot[Matrix]]) -> Matrix:
    return reduce(add, (subtotal.load() for subtotal in subtotals))


def _count_offset(unit_of: Ids, units: int, corpus: Sequence[Marked], offset: int, first: int) -> Matrix:
    numbers = range(first, min(first + _BLOCKS_PER_TASK, len(corpus)))
    return reduce(add, (_count_block(unit_of, units, corpus, number, offset) for number in numbers))


def _count_block(unit_of: Ids, units: int, corpus: Sequence[Marked], number: int, offset: int) -> Matrix:
    block, phrases = corpus[number].block.load(), corpus[number].phrases.load()
    # `offset` tokens of the neighbouring blocks stand on either side, since a document may run across.
    stream, documents = np.full((2, len(block.forms) + 2 * offset), -1, np.int32)
    stream[offset:-offset], documents[offset:-offset] = unit_of[block.forms], block.documents
    if number > 0:
        before = corpus[number - 1].block.load()
        edge = slice(offset - len(before.forms[-offset:]), offset)
        stream[edge], documents[edge] = unit_of[before.forms[-offset:]], before.documents[-offset:]
    if number + 1 < len(corpus):
        after = corpus[number + 1].block.load()
        edge = slice(len(stream) - offset, len(stream) - offset + len(after.forms[:offset]))
        stream[edge], documents[edge] = unit_of[after.forms[:offset]], after.documents[:offset]

    together = documents[:-offset] == documents[offset:]  # of the tokens at i and i + offset
    ends, starts = phrases["last"] + offset, phrases["first"]
    rows = np.concatenate([stream[offset:-offset], phrases["term"], stream[starts]])
    columns = np.concatenate([stream[2 * offset :], stream[ends + offset], phrases["term"]])
    counted = np.concatenate([together[offset:], together[ends], together[starts]]) & (rows >= 0) & (columns >= 0)
    keys, counts = np.unique(rows[counted].astype(np.int64) * units + columns[counted], return_counts=True)
    row_starts = np.searchsorted(keys, np.arange(units + 1) * units).astype(np.int32)
    cells = (counts.astype(np.float32), (keys % units).astype(np.int32), row_starts)
    return sparse.csr_array(cells, shape=(units, units))
