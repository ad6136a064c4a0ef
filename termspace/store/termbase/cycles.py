"""No concept may be above itself, by generic links, partitive ones or both."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from termspace.store.termbase.records import DOWNWARDS, UPWARDS, Edge
from termspace.store.termbase.stored import Stored


def cycles_closed_by(stored: Stored, edges: Sequence[Edge]) -> dict[Edge, list[str]]:
    """The new links to leave out, later ones rather than earlier, each with its cycle from child to parent."""
    steps: dict[tuple[str, str], list[Edge]] = {}
    for edge in edges:
        if edge.kind in (*UPWARDS, *DOWNWARDS):
            steps.setdefault(edge.ends if edge.kind in UPWARDS else edge.reversed.ends, []).append(edge)
    if not steps:
        return {}
    existing = set(stored.rows("links_upwards", ids=list({parent for _, parent in steps})))
    order = {step: place for place, step in enumerate(steps) if step not in existing}
    children: dict[str, dict[str, None]] = {}
    for child, parent in (*sorted(existing), *steps):
        children.setdefault(parent, {})[child] = None
    closing: dict[Edge, list[str]] = {}
    while cycle := _a_cycle(children):
        child, parent = max(pairwise(cycle), key=lambda step: order.get(step, -1))
        del children[parent][child]
        closing |= dict.fromkeys(steps[child, parent], cycle)
    return closing


def _a_cycle(children: dict[str, dict[str, None]]) -> list[str]:
    try:
        TopologicalSorter(children).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []
