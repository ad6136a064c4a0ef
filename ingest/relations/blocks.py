"""Work through many queries in blocks, on threads. numpy does the work, so they run side by side."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from threadpoolctl import threadpool_limits

from termspace.similarity import Scores, Vectors

R = TypeVar("R")
Task = Callable[[Sequence[int], Mapping[str, Scores]], R]

_CELLS_AT_ONCE = 2**23
_QUERIES_PER_TASK = 64  # so that their features stay near the processor's cache


def in_blocks(task: Task[R], vectors: Mapping[str, Vectors], terms: Sequence[int], threads: int = 1) -> Iterator[R]:
    """Give `task` a few terms at a time, with their cosines in every model. Results come in order."""
    step = max(2 * _QUERIES_PER_TASK, _CELLS_AT_ONCE // max(map(len, vectors.values())))
    with ThreadPoolExecutor(threads) as pool, threadpool_limits(max(1, threads // len(vectors))):
        for first in range(0, len(terms), step):
            block = terms[first : first + step]
            cosines = pool.map(partial(Vectors.similar_to, terms=block), vectors.values())
            run = partial(_run, task, block, dict(zip(vectors, cosines, strict=True)))
            yield from pool.map(run, range(0, len(block), _QUERIES_PER_TASK))


def _run(task: Task[R], terms: Sequence[int], cosines: Mapping[str, Scores], first: int) -> R:
    some = slice(first, first + _QUERIES_PER_TASK)
    return task(terms[some], {name: rows[some] for name, rows in cosines.items()})
