"""The rankers' own model: syntax without a parser, in any language.

A term's contexts are the next content word on each side, told apart by the function word between them. So
`emission of the gas` counts `_ of gas`, which is not the context of `emission from the gas`.
"""

from functools import partial, reduce
from operator import add

import numpy as np
from scipy import sparse

from ingest.compute.workers import Workers
from ingest.prepared import Prepared
from ingest.vectors.trained import Trained
from ingest.vectors.weighting import Association
from ingest.vocabulary.spans import Marked, spans_of
from termspace.base.arrays import Ids, Mask, Matrix
from termspace.vectors.recipes import Links, link_context
from termspace.vectors.similarity import Vectors, unit_rows

_CONTEXT_WORDS = 20_000
_LEAST_COUNT = 5
_WEIGHTING = "log-simple-ll"


def syntactic(prepared: Prepared, workers: Workers) -> Trained:
    lexicon, vocabulary = prepared.lexicon, prepared.vocabulary
    functional = lexicon.forms_of(prepared.corpus.language.stop_words)
    linking = functional & ~vocabulary.classes.determiner
    link_of = np.zeros(len(linking), np.int32)
    link_of[linking] = 1 + np.unique(lexicon.lemma_of[linking], return_inverse=True)[1]
    words = min(vocabulary.words, _CONTEXT_WORDS)

    def count() -> tuple[Matrix, Ids]:
        task = partial(_count_block, vocabulary.term_of, functional, link_of, len(vocabulary.terms), words)
        counts = reduce(add, workers.map(task, vocabulary.marked, "Counting syntactic contexts"))
        common = np.flatnonzero(counts.sum(axis=0) >= _LEAST_COUNT)
        return counts[:, common], common

    counts, contexts = prepared.cache.slot(__name__, "links", vocabulary.key).get(count)
    association = Association(counts, vocabulary.words)
    links = Links(contexts, association.shares, _WEIGHTING, functional, link_of, words)
    return Trained(Vectors(unit_rows(association.weigh(_WEIGHTING))), recipe=links)


def _count_block(term_of: Ids, functional: Mask, link_of: Ids, terms: int, words: int, marked: Marked) -> Matrix:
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
        columns.append(link_context(links, side, contexts, words)[counted])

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
