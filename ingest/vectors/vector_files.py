"""Vector files: word2vec text and binary, GloVe, fastText's .vec, and sparse triples."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from termspace.base.arrays import Matrix
from termspace.base.files import extension, read_lines
from termspace.base.tables import number
from termspace.errors import InvalidInputError

_INNER_UNDERSCORE = re.compile(r"(?<=[^\W_'])_(?=[^\W_])")
_MOST_DENSE_CELLS = 2**30


class VectorFile(NamedTuple):
    words: Sequence[str]
    matrix: Matrix
    contexts: Sequence[str] = ()


def read_vectors(path: Path) -> VectorFile:
    """Words are joined by `_` in a file and by spaces here."""
    if extension(path) == ".bin":
        found = _read_dense(path, binary=True)
    else:
        first = [line for _, line in islice(read_lines(path), 20) if line.strip()]
        if not first:
            raise InvalidInputError(f"{path}: it is empty")
        triples = all(len(cells := _cells(line)) == 3 and number(cells[2]) is not None for line in first)
        if triples and any(number(_cells(line)[1]) is None for line in first):
            found = _read_triples(path)
        else:
            found = _read_dense(path, no_header=not re.fullmatch(r"\d+ \d+\s*", first[0]))
    if not np.isfinite(found.matrix.data if sparse.issparse(found.matrix) else found.matrix).all():
        raise InvalidInputError(f"{path}: it holds NaN or infinite values; remove those vectors")
    return found._replace(words=[_INNER_UNDERSCORE.sub(" ", word) for word in found.words])


def write_vectors(path: Path, vectors: VectorFile) -> None:
    """word2vec binary for `.bin`, sparse triples for `.tsv`, and otherwise word2vec text."""
    from gensim.models import KeyedVectors

    words, matrix = [word.replace(" ", "_") for word in vectors.words], vectors.matrix
    if path.suffix.lower() == ".tsv":
        cells = sparse.coo_array(matrix)
        contexts = vectors.contexts or [f"d{i}" for i in range(matrix.shape[1])]
        with path.open("w", encoding="utf-8") as file:
            rows = zip(cells.row, cells.col, cells.data, strict=True)
            file.writelines(f"{words[row]}\t{contexts[column]}\t{value!s}\n" for row, column, value in rows)
        return
    if sparse.issparse(matrix) and matrix.shape[0] * matrix.shape[1] > _MOST_DENSE_CELLS:
        raise InvalidInputError(f"{path}: this sparse model is too large to write densely; export it as .tsv")
    keyed = KeyedVectors(matrix.shape[1])
    keyed.add_vectors(words, matrix.toarray() if sparse.issparse(matrix) else matrix)
    keyed.expandos["count"] = np.arange(len(words), 0, -1)  # gensim writes by falling count
    keyed.save_word2vec_format(str(path.absolute()), binary=extension(path) == ".bin")


def _cells(line: str) -> list[str]:
    return line.rstrip("\r\n").split("\t") if "\t" in line else line.split()


def _read_dense(path: Path, *, binary: bool = False, no_header: bool = False) -> VectorFile:
    from gensim.models import KeyedVectors

    try:
        keyed = KeyedVectors.load_word2vec_format(str(path.absolute()), binary=binary, no_header=no_header)
    except (ValueError, EOFError, OSError, MemoryError) as error:
        raise InvalidInputError(
            f"{path}: not a word2vec, GloVe or .vec file ({str(error)[:100]}); name a binary one .bin"
        ) from None
    words = [word for word in keyed.index_to_key if word is not None]  # repeated words leave gaps at the end
    return VectorFile(words, keyed.vectors[: len(words)])


def _read_triples(path: Path) -> VectorFile:
    words: defaultdict[str, int] = defaultdict(count().__next__)
    contexts: defaultdict[str, int] = defaultdict(count().__next__)

    def cell(line_number: int, line: str) -> tuple[int, int, float]:
        cells = _cells(line)
        if len(cells) != 3 or (value := number(cells[2])) is None:
            raise InvalidInputError(f"{path}, line {line_number}: expected a word, a context and a number")
        return words[cells[0]], contexts[cells[1]], value

    cells = np.fromiter((cell(n, line) for n, line in read_lines(path) if line.strip()), "i4,i4,f4")
    return VectorFile(list(words), sparse.csr_array((cells["f2"], (cells["f0"], cells["f1"]))), list(contexts))
