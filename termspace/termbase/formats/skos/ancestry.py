"""Which concepts stand above which, without walking the whole chain between them for each question."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from termspace.base.deadline import check_deadline


class Ancestry:
    """Numbers the trees that each concept's first parent makes. Only further parents need a search."""

    def __init__(self, parents: Mapping[str, Sequence[str]]) -> None:
        self._parents = parents
        self._first: dict[str, int] = {}
        self._last: dict[str, int] = {}
        self._fork: dict[str, str] = {}
        """The nearest concept at or above, in its tree, that has a parent which the tree leaves out."""
        children = defaultdict(list)
        for child, above in parents.items():
            if above:
                children[above[0]].append(child)
        # Whatever the roots do not reach is in a cycle, or below one.
        for root in [*(node for node, above in parents.items() if not above), *parents]:
            if root not in self._first:
                self._number(root, children)

    def in_line(self, one: str, other: str) -> bool:
        check_deadline()
        return self._is_above(one, other) or self._is_above(other, one)

    def _number(self, root: str, children: Mapping[str, Sequence[str]]) -> None:
        stack = [(root, root, False)]
        while stack:
            node, fork, finished = stack.pop()
            if finished:
                self._last[node] = len(self._first)
            elif node not in self._first:
                self._first[node] = len(self._first)
                self._fork[node] = node if len(self._parents[node]) > 1 else fork
                stack.append((node, fork, True))
                stack += ((child, self._fork[node], False) for child in children.get(node, ()))

    def _is_above(self, upper: str, lower: str) -> bool:
        waiting = list(self._parents[lower])
        seen = set()
        while waiting:
            node = waiting.pop()
            if self._first[upper] <= self._first[node] < self._last[upper]:
                return True
            if self._fork[node] not in seen:
                seen.add(self._fork[node])
                waiting += self._parents[self._fork[node]]
        return False
