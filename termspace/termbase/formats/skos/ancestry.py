"""Which concepts stand above which, without walking the chain between them for each pair."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from graphlib import TopologicalSorter
from itertools import islice

from termspace.base.deadline import check_deadline
from termspace.termbase.cycles import strong_components

_SOUGHT_AT_ONCE = 4096
"""Ancestors. Each takes a bit of memory for every concept."""


def pairs_in_line(parents: Mapping[str, Sequence[str]], pairs: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
    """Those in which either concept is above the other."""
    steps = [(child, parent) for child, above in parents.items() for parent in above]
    # The concepts of a cycle are all above each other, so they count as one node. What is left has no cycle.
    node_of = strong_components(steps)
    nodes_above = {node: set[int]() for node in node_of.values()}
    for child, parent in steps:
        if node_of[child] != node_of[parent]:
            nodes_above[node_of[child]].add(node_of[parent])

    ends = {(one, other): (node_of[one], node_of[other]) for one, other in pairs if one in node_of and other in node_of}
    partners = defaultdict[int, set[int]](set)
    for first, second in ends.values():
        partners[first].add(second)
        partners[second].add(first)
    in_line = set(_partners_in_line(nodes_above, partners))
    return {pair for pair, nodes in ends.items() if frozenset(nodes) in in_line}


def _partners_in_line(parents: Mapping[int, set[int]], partners: Mapping[int, set[int]]) -> Iterator[frozenset[int]]:
    """Each sought node has a bit, which one pass from the top hands down to all that are below it."""
    top_down = list(TopologicalSorter(parents).static_order()) if partners else []
    waiting = iter(partners)
    while sought := list(islice(waiting, _SOUGHT_AT_ONCE)):
        check_deadline()
        bit_of = {node: 1 << place for place, node in enumerate(sought)}
        inherited: dict[int, int] = {}
        for node in top_down:
            inherited[node] = bit_of.get(node, 0)
            for parent in parents[node]:
                inherited[node] |= inherited[parent]
        for upper, bit in bit_of.items():
            yield from (frozenset([upper, lower]) for lower in partners[upper] if inherited[lower] & bit)
