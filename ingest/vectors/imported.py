"""Vectors made elsewhere, laid over a corpus's terms or standing alone."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from ingest.compute.workers import Workers
from ingest.prepared import Prepared
from ingest.vectors.induction import dense_model
from ingest.vectors.settings import ImportedSettings
from ingest.vectors.trained import Trained
from ingest.vectors.vector_files import VectorFile, read_vectors
from termspace.base.arrays import Matrix
from termspace.base.text import normalise
from termspace.errors import InvalidInputError
from termspace.language.term import MAX_TERM_LENGTH, Term
from termspace.store.builds.contents import MOST_INDEXED_DIMENSIONS
from termspace.vectors.similarity import Vectors, unit_rows


def imported(prepared: Prepared, settings: ImportedSettings, workers: Workers) -> Trained:
    words, matrix, contexts = _read(settings)
    rows = _rows_for(prepared.vocabulary.terms, words, matrix)
    if not Vectors(rows).known.any():
        raise InvalidInputError(f"{settings.path}: it has a vector for none of the corpus's terms")
    return Trained(Vectors(rows), contexts) if sparse.issparse(rows) else dense_model(rows, prepared, workers)


def imported_alone(models: Mapping[str, ImportedSettings]) -> tuple[list[Term], dict[str, Trained]]:
    """Without a corpus, the terms are the files' own words, in their order."""
    files = {name: _read(settings) for name, settings in models.items()}
    terms: dict[str, Term] = {}
    for words, _, _ in files.values():
        for word in words:
            if 0 < len(key := normalise(word)) <= MAX_TERM_LENGTH and key.isprintable():
                terms.setdefault(key, Term(key=key, display=word, forms=(key,)))
    ordered = sorted(terms.values(), key=lambda term: term.multi_word)
    return ordered, {
        name: Trained(Vectors(_rows_for(ordered, words, matrix)), contexts)
        for name, (words, matrix, contexts) in files.items()
    }


def _read(settings: ImportedSettings) -> VectorFile:
    file = _, matrix, _ = read_vectors(settings.path)
    if settings.index == "hnsw" and (sparse.issparse(matrix) or matrix.shape[1] > MOST_INDEXED_DIMENSIONS):
        raise InvalidInputError(
            f'{settings.path}: index = "hnsw" takes dense vectors of {MOST_INDEXED_DIMENSIONS:,} dimensions at most'
        )
    return file


def _rows_for(terms: Sequence[Term], words: Sequence[str], matrix: Matrix) -> Matrix:
    """Of words that differ only in case, the first counts, which is the commonest in most files."""
    row_of = {normalise(word): row for row, word in reversed(list(enumerate(words)))}
    found = [
        (id_, row)
        for id_, term in enumerate(terms)
        if (row := next((row_of[form] for form in (term.key, *term.forms) if form in row_of), None)) is not None
    ]
    ids, rows = np.array(found, np.int32).reshape(-1, 2).T
    choice = sparse.csr_array((np.ones(len(ids), np.float32), (ids, rows)), shape=(len(terms), len(words)))
    return unit_rows(choice @ matrix)
