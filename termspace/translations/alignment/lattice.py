"""From the odds of every possible bead in a window to the beads that are more likely than not."""

import numpy as np
from numpy.typing import NDArray

from termspace.base.arrays import Scores
from termspace.translations.alignment.beads import Bead, in_source_order
from termspace.translations.alignment.odds import LONGEST, SHAPES

_UNTRANSLATED = -2.5
"""The log odds of a sentence that has no partner."""
_IMPOSSIBLE = -1e9
_ROWS, _COLUMNS = np.array(SHAPES).T


def likely_beads(odds: Scores, ours: range, theirs: range) -> list[Bead]:
    """A bead's confidence is the share of all alignments, by their odds, that have it. So those over a half agree."""
    _, height, width = odds.shape
    shapes = SHAPES[: len(odds)]
    reversed_odds = np.full_like(odds, _IMPOSSIBLE)
    for table, ending, (rows, columns) in zip(reversed_odds, odds, shapes, strict=True):
        table[rows - 1 :, columns - 1 :] = ending[rows - 1 :, columns - 1 :][::-1, ::-1]
    before, after = _sum_over_paths(odds), _sum_over_paths(reversed_odds)[::-1, ::-1]

    beads = []
    for table, (rows, columns) in zip(odds, shapes, strict=True):
        if rows <= height and columns <= width:
            through = before[:-rows, :-columns] + table[rows - 1 :, columns - 1 :] + after[rows:, columns:]
            through -= before[-1, -1]
            for row, column in np.argwhere(through > np.log(0.5)).tolist():
                confidence = min(float(np.exp(through[row, column])), 1)
                beads.append(Bead(ours[row : row + rows], theirs[column : column + columns], confidence))
    return in_source_order(beads)


def _sum_over_paths(odds: Scores) -> NDArray[np.float64]:
    """The log odds of all the ways to align the first so many sentences of each side."""
    shapes, height, width = odds.shape
    totals = np.full((LONGEST + height + 1, LONGEST + width + 1), _IMPOSSIBLE)  # with a margin above and to the left
    skipping = _UNTRANSLATED * np.arange(width + 1)
    totals[LONGEST, LONGEST:] = skipping
    rows_back, columns_back = _ROWS[:shapes, None], _COLUMNS[:shapes, None]
    origins = (LONGEST - rows_back) * totals.shape[1] + LONGEST + np.arange(1, width + 1) - columns_back
    for row in range(1, height + 1):
        by_beads = totals.take(origins + row * totals.shape[1]) + odds[:, row - 1]
        best = by_beads.max(axis=0)
        arriving = totals[LONGEST + row - 1, LONGEST:] + _UNTRANSLATED
        arriving[1:] = np.logaddexp(arriving[1:], best + np.log(np.exp(by_beads - best).sum(axis=0)))
        totals[LONGEST + row, LONGEST:] = np.logaddexp.accumulate(arriving - skipping) + skipping
    return totals[LONGEST:, LONGEST:]
