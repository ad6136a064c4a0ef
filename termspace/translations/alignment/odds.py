"""The log odds that some sentences translate some others, for every bead in a window of two texts."""

import numpy as np
from scipy.sparse import csr_array

from termspace.base.arrays import Ids, Scores
from termspace.translations.alignment.bitext import Bitext, StemmedText

SHAPES = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2), (1, 4), (4, 1), (3, 3), (1, 5), (5, 1))
"""How many sentences a bead may have on each side, the commonest first."""
LONGEST = 5

_FURTHER_SENTENCE = -2
"""The log odds of each sentence that a bead has beyond one on each side."""
_WEIGHT_OF_WORDS = 0.4
_WORDS_OF_SMOOTHING = 500
_LENGTH_VARIANCE = 15
_WEIGHT_OF_LENGTH = 4
_WEIGHT_OF_MEANING = 20
_CHANCE_COSINE = 0.4


def bead_odds(bitext: Bitext, ours: Ids, theirs: Ids, shapes: int = len(SHAPES)) -> Scores:
    """By shape, by the bead's last sentence among `ours`, and by that among `theirs`. Only the first `shapes`."""
    wanted = SHAPES[:shapes]
    longest = max(map(max, wanted))
    source, target = bitext.source.stems[ours], bitext.target.stems[theirs]
    our_reliability, their_reliability = bitext.reliabilities
    forward = _word_odds(source, target, bitext.target, bitext.links.forward, their_reliability, longest)
    backward = _word_odds(target, source, bitext.source, bitext.links.backward, our_reliability, longest)
    our_letters, their_letters = bitext.source.letters[ours], bitext.target.letters[theirs] / bitext.stretch

    odds = np.empty((len(wanted), len(ours), len(theirs)), np.float32)
    for table, (rows, columns) in zip(odds, wanted, strict=True):
        words = _merged(forward[rows - 1].T, columns).T + _merged(backward[columns - 1].T, rows)
        lengths = _length_odds(_merged(our_letters, rows)[:, None], _merged(their_letters, columns))
        table[:] = _FURTHER_SENTENCE * (rows + columns - 2) + _WEIGHT_OF_WORDS * words + lengths
    return odds


def meaning_odds(ours: Scores, theirs: Scores) -> Scores:
    """As `bead_odds`, from an encoder's row for each sentence."""
    odds = np.empty((len(SHAPES), len(ours), len(theirs)), np.float32)
    for table, (rows, columns) in zip(odds, SHAPES, strict=True):
        one, other = _merged(ours, rows), _merged(theirs, columns)
        cosines = one @ other.T / np.outer(np.linalg.norm(one, axis=1), np.linalg.norm(other, axis=1))
        table[:] = _WEIGHT_OF_MEANING * (cosines - _CHANCE_COSINE) * (rows + columns) / 2
    return odds


def _word_odds(
    given: csr_array, told: csr_array, text: StemmedText, chances: csr_array, reliability: Scores, longest: int
) -> list[Scores]:
    """How much likelier the words of each `told` sentence are as a translation than as any text of the window.

    There is a table for each number of `given` sentences, with a row for the last of them.
    """
    stems = np.unique(told.indices[reliability[told.indices] > 0])
    counts, expected = told[:, stems], (given @ chances)[:, stems].toarray()
    usual = (counts.sum(axis=0) + _WORDS_OF_SMOOTHING * text.shares[stems]) / (told.sum() + _WORDS_OF_SMOOTHING)
    expected *= reliability[stems] / usual
    lengths = given.sum(axis=1)[:, None] + 1
    likelier = (1 - reliability[stems] + _merged(expected, n) / _merged(lengths, n) for n in range(1, longest + 1))
    return [np.log(ratios) @ counts.T for ratios in likelier]


def _length_odds(ours: Scores, theirs: Scores) -> Scores:
    """Gale and Church's difference in length, with the heavy tails that free translations need."""
    surprise = (ours - theirs) ** 2 / (_LENGTH_VARIANCE * (ours + theirs + 1) / 2)
    return np.asarray(-_WEIGHT_OF_LENGTH * np.log1p(surprise), np.float32)


def _merged(rows: Scores, count: int) -> Scores:
    """Each row, plus the `count - 1` before it."""
    sums = rows.copy()
    for back in range(1, count):
        sums[back:] += rows[:-back]
    return sums
