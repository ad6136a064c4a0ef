"""The rankers' own model: syntax without a parser, in any language.

A term's contexts are the next content word on each side, told apart by the function word between them. So
`emission of the gas` counts `_ of gas`, which is not the context of `emission from the gas`.
"""

from functools import partial, reduce
from operator import add

import numpy as np
from scipy import sparse

from ingest.languages import function_words
from ingest.models.trained import Trained
from ingest.prepared import Prepared
from ingest.vocabulary.spans import Marked, spans_of
from ingest.weighting import Association
from ingest.workers import Workers
from termspace.similarity import Ids, Mask, Matrix, Vectors, unit_rows

_CONTEXT_WORDS = 20_000
_LEAST_COUNT = 5


def syntactic(prepared: Prepared, workers: Workers) -> Trained:
    vocabulary, passed = prepared.vocabulary, sorted(function_words(prepared.corpus.language))
    counts = prepared.cache.slot("links", vocabulary.key, passed).get(lambda: _count(prepared, passed, workers))
    return Trained(Vectors(unit_rows(Association(counts, vocabulary.words).weigh("log-simple-ll"))))


def _count(prepared: Prepared, passed: list[str], workers: Workers) -> Matrix:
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
    spans, content = spans_of(word_at, marked.phrases.load()), ~functional[block.forms]
    latest_link, rows, columns = _latest(link_at > 0), [], []
    left = _latest(content)[spans["first"]], spans["first"]
    right = spans["last"], (len(content) - 1 - _latest(content[::-1])[::-1])[spans["last"]]
    for side, (start, end) in enumerate((left, right)):
        inside = (start >= 0) & (end < len(content))
        start, end = start[inside], end[inside]
        context, link = word_at[end if side else start], latest_link[end]
        counted = (context >= 0) & (context < words) & (block.sentences[start] == block.sentences[end])
        rows.append(spans["term"][inside][counted])
        columns.append(((2 * link_at[link] * (link > start) + side) * words + context)[counted])
    cells = np.concatenate(rows), np.concatenate(columns)
    return sparse.csr_array((np.ones(len(cells[0]), np.float32), cells), (terms, 2 * (link_of.max() + 1) * words))


def _latest(mask: Mask) -> Ids:
    """For each place, the nearest one before it that is set, or -1."""
    return np.maximum.accumulate(np.where(np.append(False, mask[:-1]), np.arange(-1, len(mask) - 1), -1))
