"""What term extraction knows about the terms of the vocabulary."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ingest.compute.cache import Slot
from ingest.extraction import Extraction
from ingest.prepared import Prepared
from ingest.vocabulary.selection import Vocabulary
from termspace.base.arrays import Scores
from termspace.language.lookup import Lookup
from termspace.language.matching import find_recorded
from termspace.relations.profiles import OF_THE_FIELD, WHOLE


class Extracted(NamedTuple):
    termhood: Scores
    """By term, the chance that it is one of the field."""
    wholeness: Scores
    """By term, the share of its occurrences in which it is a whole noun phrase."""
    variants: Sequence[Sequence[int]]
    """Groups of terms that are ways to write one."""


def extracted_evidence(prepared: Prepared, extraction: Extraction, entries: Sequence[str]) -> Extracted:
    """The termbase's `entries` are whole terms of the field, whatever extraction made of them."""
    vocabulary = prepared.vocabulary
    slot: Slot[Extracted] = prepared.cache.slot(__name__, "extracted", extraction.assessed, vocabulary.key)
    found = slot.get(lambda: _extracted(extraction, vocabulary))
    find = Lookup(vocabulary.terms).find
    recorded = [id_ for text in entries if (id_ := find_recorded(find, vocabulary.terms, text)) is not None]
    found.termhood[recorded] = found.termhood[recorded].clip(OF_THE_FIELD)
    found.wholeness[recorded] = found.wholeness[recorded].clip(WHOLE)
    return found


def _extracted(extraction: Extraction, vocabulary: Vocabulary) -> Extracted:
    pool, chances = extraction.pool(), extraction.assessed.load().chances
    sequences = [*((lemma,) for lemma in vocabulary.lemmas.tolist()), *vocabulary.phrases]
    ids = {sequence: id_ for id_, sequence in enumerate(sequences)}
    term_of = {
        row: ids[sequence] for row, sequence in enumerate(pool.sequences(np.arange(len(pool)))) if sequence in ids
    }
    proposals, terms = list(term_of), list(term_of.values())

    shares = pool.usage.shares
    as_verb = np.maximum(shares["first: verb"], shares["last: verb"])
    termhood, wholeness = np.zeros(len(ids), np.float32), np.ones(len(ids), np.float32)
    termhood[terms] = chances.term[proposals]
    wholeness[terms] = np.minimum(shares["free"], 1 - as_verb)[proposals]
    groups = ([term_of[row] for row in group if row in term_of] for group in pool.variant_groups())
    return Extracted(termhood, wholeness, [group for group in groups if len(group) > 1])
