"""No concept may be above itself, by generic links, partitive ones or both."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from termspace.base.deadline import check_deadline
from termspace.termbase.links import DOWNWARDS, UPWARDS, Edge

Cycle = tuple[str, ...]
"""Ids from child to parent. The last is the first again."""


def step_of(edge: Edge) -> tuple[str, str] | None:
    """The child and the parent, if the link places one under the other."""
    if edge.kind in UPWARDS:
        return edge.source, edge.target
    return (edge.target, edge.source) if edge.kind in DOWNWARDS else None


def cycles_closed_by(new: Iterable[Edge], existing: Iterable[Edge] = ()) -> dict[Edge, Cycle]:
    """The new links to leave out, later ones rather than earlier, each with its cycle."""
    steps = {edge: step for edge in new if (step := step_of(edge))}
    fixed = [step for edge in existing if (step := step_of(edge))]
    component = strong_components([*fixed, *steps.values()])
    parents = defaultdict[str, list[str]](list)
    with_children = set()
    found: dict[tuple[str, str], Cycle] = {}
    for child, parent in dict.fromkeys([*fixed, *steps.values()]):
        if component[child] != component[parent]:
            continue
        check_deadline()
        if (child in with_children or child == parent) and (path := _path_up(parents, parent, child)):
            found[child, parent] = (child, *path)
        else:
            parents[child].append(parent)
            with_children.add(parent)
    return {edge: found[step] for edge, step in steps.items() if step in found}


def strong_components(steps: Sequence[tuple[str, str]]) -> dict[str, int]:
    """A cycle never leaves one of these, so most steps need no search."""
    if not steps:
        return {}
    numbers = {id_: number for number, id_ in enumerate(dict.fromkeys(id_ for step in steps for id_ in step))}
    children, parents = np.array([(numbers[child], numbers[parent]) for child, parent in steps], np.int32).T
    graph = coo_array((np.ones(len(steps)), (children, parents)), shape=(len(numbers), len(numbers)))
    _, labels = connected_components(graph, connection="strong")
    return dict(zip(numbers, labels.tolist(), strict=True))


def _path_up(parents: Mapping[str, Sequence[str]], start: str, goal: str) -> list[str]:
    """The shortest, or nothing."""
    came_from = {start: start}
    waiting = deque([start])
    while waiting and goal not in came_from:
        child = waiting.popleft()
        for parent in parents.get(child, ()):
            if parent not in came_from:
                came_from[parent] = child
                waiting.append(parent)
    if goal not in came_from:
        return []
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]
