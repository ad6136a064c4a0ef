"""Align the sentences of one document with those of its translation."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from termspace.base.arrays import Ids, Scores
from termspace.base.deadline import check_deadline
from termspace.translations.alignment.beads import Bead, in_source_order, left_out
from termspace.translations.alignment.bitext import Bitext
from termspace.translations.alignment.landmarks import best_matches, longest_rising
from termspace.translations.alignment.lattice import likely_beads
from termspace.translations.alignment.odds import SHAPES, bead_odds, meaning_odds

_STEP = 140
"""Sentences of both sides together that one window settles."""
_LOOK_AHEAD = 60
_SURE = 0.99
_ODDS_OF_MOVED = 5
_MOVED_AT_ONCE = 100
_SKIPPED_AROUND_ISOLATED = 3

Embed: TypeAlias = Callable[[Sequence[int], Sequence[int]], tuple[Scores, Scores]]
"""Gives an encoder's unit rows for some sentences of the source, and for some of the target."""


class SentenceRanges(NamedTuple):
    source: range
    target: range


class Landmarks(NamedTuple):
    """Sentences that share rare words, and that both documents have in the same order."""

    source: Ids
    target: Ids
    matches: int
    """How many share rare words, in any order."""

    @property
    def may_be_translation(self) -> bool:
        """Whether more matches are in order than by chance, which gives about 2√n of n."""
        return bool(len(self.source) >= min(3 * np.sqrt(self.matches), self.matches / 2))


def find_landmarks(bitext: Bitext, whole: SentenceRanges) -> Landmarks:
    ours, theirs = _matches(bitext, np.array(whole.source, int), np.array(whole.target, int))
    rising = longest_rising(theirs)
    return Landmarks(ours[rising], theirs[rising], len(ours))


def align_in_order(
    bitext: Bitext, whole: SentenceRanges, landmarks: Landmarks, shapes: int = len(SHAPES)
) -> list[Bead]:
    """A window follows the landmarks through the documents, so the work grows with their length."""
    rows = np.array([whole.source.start, *landmarks.source, whole.source.stop])
    columns = np.array([whole.target.start, *landmarks.target, whole.target.stop])
    progress = rows + columns

    def point(reached: int) -> tuple[int, int]:
        return round(np.interp(reached, progress, rows)), round(np.interp(reached, progress, columns))

    beads: list[Bead] = []
    for done in range(progress[0], progress[-1], _STEP):
        check_deadline()
        start, end = point(done - _STEP), point(done + _STEP + _LOOK_AHEAD)
        if beads:
            start = max(start[0], beads[-1].source.stop), max(start[1], beads[-1].target.stop)
        ours, theirs = range(start[0], end[0]), range(start[1], end[1])
        if ours and theirs:
            found = likely_beads(bead_odds(bitext, np.array(ours), np.array(theirs), shapes), ours, theirs)
            beads += [bead for bead in found if bead.source.start + bead.target.start < done + _STEP]
    return beads


def reconsider(bitext: Bitext, whole: SentenceRanges, beads: Sequence[Bead], embed: Embed) -> list[Bead]:
    """Align again, with the encoder, what lies between sure beads. The encoder is too slow to read everything."""
    sure = [bead for bead in beads if bead.confidence >= _SURE and len(bead.source) == len(bead.target) == 1]
    windows = [gap for gap in gaps(whole, sure) if gap.source and gap.target]
    windows = [gap for gap in windows if len(gap.source) + len(gap.target) <= _STEP]
    if not windows:
        return list(beads)
    ours = [sentence for window in windows for sentence in window.source]
    theirs = [sentence for window in windows for sentence in window.target]
    our_rows, their_rows = embed(ours, theirs)
    reread = set(ours)
    kept = [bead for bead in beads if bead.source.start not in reread]
    for window in windows:
        source, target = map(np.array, window)
        meanings = meaning_odds(our_rows[np.searchsorted(ours, source)], their_rows[np.searchsorted(theirs, target)])
        kept += likely_beads(bead_odds(bitext, source, target) + meanings, *window)
    return in_source_order(kept)


def with_moved(bitext: Bitext, whole: SentenceRanges, in_order: Sequence[Bead]) -> list[Bead]:
    """Pair what is left over in any order, as each language sorts a list of definitions by its own alphabet.

    In such a list a bead may be in order by chance. So one that lies between gaps must prove itself like the rest.
    """
    skipped = [len(gap.source) + len(gap.target) for gap in gaps(whole, in_order)]
    beads = [bead for bead, around in zip(in_order, pairwise(skipped), strict=True) if not _is_isolated(*around)]
    ours = np.array(left_out([bead.source for bead in beads], whole.source), int)
    theirs = np.array(left_out([bead.target for bead in beads], whole.target), int)
    ours, theirs = _matches(bitext, ours, theirs)
    for start in range(0, len(ours), _MOVED_AT_ONCE):
        source, target = ours[start : start + _MOVED_AT_ONCE], theirs[start : start + _MOVED_AT_ONCE]
        odds = bead_odds(bitext, source, target, shapes=1)[0].diagonal() - _ODDS_OF_MOVED
        for one, other, lead in zip(source.tolist(), target.tolist(), odds.tolist(), strict=True):
            if lead > 0:
                beads.append(Bead(range(one, one + 1), range(other, other + 1), float(1 / (1 + np.exp(-lead)))))
    return in_source_order(beads)


def _is_isolated(skipped_before: int, skipped_after: int) -> bool:
    return min(skipped_before, skipped_after) > 0 and skipped_before + skipped_after >= _SKIPPED_AROUND_ISOLATED


def _matches(bitext: Bitext, ours: Ids, theirs: Ids) -> tuple[Ids, Ids]:
    rows, columns = best_matches(bitext.source.stems[ours], bitext.target.stems[theirs], bitext.mutual_links)
    return ours[rows], theirs[columns]


def gaps(whole: SentenceRanges, beads: Sequence[Bead]) -> Iterator[SentenceRanges]:
    """What lies before, between and after beads that are in order."""
    ends = [(whole.source.start, whole.target.start), *((bead.source.stop, bead.target.stop) for bead in beads)]
    starts = [*((bead.source.start, bead.target.start) for bead in beads), (whole.source.stop, whole.target.stop)]
    for end, start in zip(ends, starts, strict=True):
        yield SentenceRanges(range(end[0], start[0]), range(end[1], start[1]))
