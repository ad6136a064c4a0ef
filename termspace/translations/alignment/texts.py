"""Align one text with its translation, outside any corpus."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from termspace.translations.alignment.beads import Bead, in_source_order
from termspace.translations.alignment.bitext import Bitext, StoredText
from termspace.translations.alignment.documents import Documents, align_documents
from termspace.translations.alignment.landmarks import longest_rising
from termspace.translations.alignment.sentences import SentenceRanges, gaps


def align_sentences(source: Sequence[str], target: Sequence[str]) -> list[Bead]:
    """Each sentence is in one bead. One with a confidence of 0 is doubtful or untranslated, and may lack a side."""
    whole = SentenceRanges(range(len(source)), range(len(target)))
    beads: Sequence[Bead] = []
    if source and target:
        documents = Documents(source=[whole.source], target=[whole.target], paired=[(0, 0)])
        [(_, _, beads)] = align_documents(Bitext.of(StoredText.of(source), StoredText.of(target)), documents)
    return in_source_order([*beads, *_left_over(whole, beads)])


def _left_over(whole: SentenceRanges, beads: Sequence[Bead]) -> Iterator[Bead]:
    in_order = [beads[place] for place in longest_rising(np.array([bead.target.start for bead in beads]))]
    our_taken = {sentence for bead in beads for sentence in bead.source}
    their_taken = {sentence for bead in beads for sentence in bead.target}
    for gap in gaps(whole, in_order):
        ours, theirs = _runs_without(gap.source, our_taken), _runs_without(gap.target, their_taken)
        if len(ours) == len(theirs) == 1:
            yield Bead(ours[0], theirs[0], 0)
        else:
            yield from (Bead(run, gap.target[:0], 0) for run in ours)
            yield from (Bead(gap.source[:0], run, 0) for run in theirs)


def _runs_without(sentences: range, taken: set[int]) -> list[range]:
    runs = (list(run) for is_taken, run in groupby(sentences, taken.__contains__) if not is_taken)
    return [range(run[0], run[-1] + 1) for run in runs]
