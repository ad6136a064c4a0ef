"""Score the aligner on Bleualign's files, each pair of them on its own."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ingest.encoder import Encoder
from termspace.base.arrays import Scores
from termspace.translations.alignment.bitext import Bitext, StoredText
from termspace.translations.alignment.documents import Documents, align_documents


class StrictScore(NamedTuple):
    precision: float
    recall: float
    f1: float


def score_alignment(golds: Sequence[Path], encoder: Encoder | None) -> StrictScore:
    """A bead is right only if both of its sides are. Sentences without a partner count neither way."""
    right = found = wanted = 0
    for path in golds:
        lines = (line.split(":") for line in path.read_text(encoding="utf-8").splitlines())
        beads = {(tuple(json.loads(ours)), tuple(json.loads(theirs))) for ours, theirs in lines}
        gold = {bead for bead in beads if all(bead)}
        source, target = (path.with_suffix(end).read_text(encoding="utf-8").splitlines() for end in (".de", ".fr"))
        aligned = _align(source, target, encoder)
        right, found, wanted = right + len(aligned & gold), found + len(aligned), wanted + len(gold)
    return StrictScore(right / max(found, 1), right / wanted, 2 * right / (found + wanted))


def _align(
    source: list[str], target: list[str], encoder: Encoder | None
) -> set[tuple[tuple[int, ...], tuple[int, ...]]]:
    def embed(ours: Sequence[int], theirs: Sequence[int]) -> tuple[Scores, Scores]:
        assert encoder
        return encoder.embed_sentences([source[n] for n in ours]), encoder.embed_sentences([target[n] for n in theirs])

    bitext = Bitext.of(StoredText.of(source), StoredText.of(target))
    documents = Documents(source=[range(len(source))], target=[range(len(target))])
    pairs = align_documents(bitext, documents, embed=embed if encoder else None)
    return {(tuple(bead.source), tuple(bead.target)) for pair in pairs for bead in pair.beads}
