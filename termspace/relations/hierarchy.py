"""Which of two terms is the broader, and whether the other is a part or a kind of it."""

import numpy as np

from termspace.base.arrays import Ids, Mask, Scores
from termspace.relations.candidates import Candidates, remembered
from termspace.relations.kinds import Direction


@remembered
def classings(candidates: Candidates) -> tuple[Scores, Scores]:
    """How often a pattern makes each candidate narrower than its query, and how often broader."""
    return candidates.count_matches(candidates.facts.hierarchical)


@remembered
def directions(candidates: Candidates) -> Ids:
    """A Direction for each pair. A phrase's head settles it, then the patterns, then a compound's last part."""
    narrower, broader = classings(candidates)
    is_compound = candidates.alike("ending") > 0
    is_shorter = candidates.facts.lengths[candidates.ids] < candidates.asked.lengths[candidates.owners]
    signs = [
        (candidates.alike("wider") > 0, Direction.BROADER),
        (candidates.alike("narrower") > 0, Direction.NARROWER),
        (broader > 2 * narrower, Direction.BROADER),
        (narrower > 2 * broader, Direction.NARROWER),
        (is_compound & is_shorter, Direction.BROADER),
        (is_compound, Direction.NARROWER),
    ]
    conditions, choices = zip(*signs, strict=True)
    return np.asarray(np.select(conditions, choices, Direction.UNKNOWN), np.int8)


def partitive(candidates: Candidates) -> Mask:
    """Some patterns of parts also match one of kinds, so a tie counts for the part."""
    is_narrower = directions(candidates) == Direction.NARROWER
    as_part = np.where(is_narrower, *candidates.count_matches(candidates.facts.kinds == "part"))
    in_all = np.where(is_narrower, *classings(candidates))
    by_head = candidates.alike("wider") + candidates.alike("narrower") > 0
    found: Mask = (directions(candidates) != Direction.UNKNOWN) & ~by_head & (as_part > 0) & (2 * as_part >= in_all)
    return found
