"""Work through many queries in blocks, on all cores.

Threads share the one copy of the models, where processes would each need their own. numpy does the work, and lets
them run side by side.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from threadpoolctl import threadpool_limits

from termspace.base.arrays import Scores
from termspace.vectors.similarity import Vectors

A = TypeVar("A")
R = TypeVar("R")
Task = Callable[[Sequence[int], Mapping[str, Scores]], R]

_CELLS_AT_ONCE = 2**21
_FEWEST_QUERIES, _MOST_QUERIES = 32, 192


def in_blocks(task: Task[R], vectors: Mapping[str, Vectors], terms: Sequence[int], threads: int = 1) -> Iterator[R]:
    """Give `task` a few terms at a time, with their cosines in every model. Results come in order."""

    def run(block: Sequence[int]) -> R:
        return task(block, {name: model.similar_to(block) for name, model in vectors.items()})

    step = min(max(_FEWEST_QUERIES, _CELLS_AT_ONCE // max(map(len, vectors.values()))), _MOST_QUERIES)
    return on_threads(run, [terms[first : first + step] for first in range(0, len(terms), step)], threads)


def on_threads(task: Callable[[A], R], items: Iterable[A], threads: int) -> Iterator[R]:
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        yield from pool.map(task, items)
