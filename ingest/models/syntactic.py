"""The rankers' own model: syntax without a parser, in any language.

A term's contexts are the next content word on each side, told apart by the function word between them. So
`emission of the gas` counts `_ of gas`, which is not the context of `emission from the gas`.
"""

from collections.abc import Sequence
from functools import partial, reduce
from operator import add

import numpy as np
from scipy import sparse

from ingest.models.trained import Trained
from ingest.prepared import Prepared
from ingest.vocabulary.spans import Marked, spans_of
from ingest.weighting import Association
from ingest.workers import Workers
from termspace.similarity import Ids, Mask, Matrix, Vectors, unit_rows

_CONTEXT_WORDS = 20_000
_LEAST_COUNT = 5


def syntactic(prepared: Prepared, workers: Workers) -> Trained:
    vocabulary, passed = prepared.vocabulary, prepared.corpus.language.stop_words
    counts = prepared.cache.slot("links", vocabulary.key).get(lambda: _count(prepared, passed, workers))
    return Trained(Vectors(unit_rows(Association(counts, vocabulary.words).weigh("log-simple-ll"))))


def _count(prepared: Prepared, passed: Sequence[str], workers: Workers) -> Matrix:
    lexicon, vocabulary = prepared.lexicon, prepared.vocabulary
    functional = lexicon.forms_of(passed)
    linking = functional & ~vocabulary.classes.determiner
    link_of = np.zeros(len(linking), np.int32)
    link_of[linking] = 1 + np.unique(lexicon.lemma_of[linking], return_inverse=True)[1]
    sizes = len(vocabulary.terms), min(vocabulary.words, _CONTEXT_WORDS)
    task = partial(_count_block, vocabulary.term_of, functional, link_of, *sizes)
    counts = reduce(add, workers.map(task, vocabulary.marked, "Counting syntactic contexts"))
    return counts[:, np.flatnonzero(counts.sum(axis=0) >= _LEAST_COUNT)]


def _count_block(term_of: Ids, functional: Mask, link_of: Ids, terms: int, words: int, marked: Marked) -> Matrix:
    """There is a column for each link, side and context word. Link 0 is none."""
    block = marked.block.load()
    word_at, link_at = term_of[block.forms], link_of[block.forms]
    content = ~functional[block.forms]
    spans = spans_of(word_at, marked.phrases.load())
    link_before = _previous(link_at > 0)

    rows, columns = [], []
    sides = ((spans["first"], _previous(content)), (spans["last"], _following(content)))
    for side, (edges, nearest) in enumerate(sides):
        has_context = nearest[edges] >= 0
        owners, edges = spans["term"][has_context], edges[has_context]
        context_at = nearest[edges]
        start, end = np.minimum(edges, context_at), np.maximum(edges, context_at)
        links = np.where(link_before[end] > start, link_at[link_before[end]], 0)
        contexts = word_at[context_at]
        counted = (contexts >= 0) & (contexts < words) & (block.sentences[start] == block.sentences[end])
        rows.append(owners[counted])
        columns.append(((2 * links + side) * words + contexts)[counted])

    cells = np.concatenate(rows), np.concatenate(columns)
    shape = terms, 2 * (link_of.max() + 1) * words
    return sparse.csr_array((np.ones(len(cells[0]), np.float32), cells), shape)


def _previous(mask: Mask) -> Ids:
    """For each place, the nearest one before it that is set, or -1."""
    own = np.where(mask, np.arange(len(mask)), -1)
    return np.append(-1, np.maximum.accumulate(own))[:-1]


def _following(mask: Mask) -> Ids:
    """For each place, the nearest one after it that is set, or -1."""
    mirrored = _previous(mask[::-1])[::-1]
    return np.where(mirrored >= 0, len(mask) - 1 - mirrored, -1)
