"""What the service keeps of one build's candidates. Each part is made when it is first asked for."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache, cached

from service.builds.snapshot import Snapshot
from termspace.base.arrays import Mask, Scores
from termspace.errors import NotFoundError
from termspace.language.codes import code_of
from termspace.store.builds.reading import PrunedError
from termspace.store.termbase.stored import Stored
from termspace.termbase.candidates import CandidateFinder, CandidateMarks
from termspace.termbase.verdicts import TermVerdict
from termspace.terms.candidates import TermCandidates
from termspace.terms.counting import ReferenceCounts, count_in, lemmas_for
from termspace.terms.reranking import Reranker
from termspace.terms.spellings import Spellings

T = TypeVar("T")

_KEPT = 12


@dataclass(frozen=True, kw_only=True)
class Standing:
    """Where the candidates stand with the editors, at one revision of the termbase."""

    verdicts: Mapping[int, TermVerdict]
    concepts: Mapping[int, Sequence[str]]
    accepted: Mask
    rejected: Mask
    in_termbase: Mask
    scores: Scores


class LoadedCandidates:
    def __init__(self, snapshot: Snapshot, candidates: TermCandidates) -> None:
        self.snapshot = snapshot
        self.candidates = candidates
        self.facts = candidates.facts
        self.spellings = Spellings(candidates)
        self._recent = LRUCache[Hashable, Any](_KEPT)
        self._lock = threading.Lock()
        self._latest_marks: dict[str, tuple[int, CandidateMarks]] = {}
        """By termbase, with their revision."""

    def standing(self, stored: Stored, revision: int) -> Standing:
        return self._kept(("standing", stored.termbase, revision), lambda: self._standing(stored, revision))

    @cached_property
    def sentence_is_erased(self) -> Mask:
        """By candidate, whether the sentence that the build chose for it went with a removed file."""
        if not self.snapshot.stored_corpus.has_erased_files():
            return np.zeros(len(self.facts), bool)
        erased: Mask = self.snapshot.corpus().positions.sentence_lengths[self.facts["sentence"]] == 0
        return erased

    def occurring(self, conditions: Sequence[str]) -> Mask:
        """The candidates that occur in documents with this metadata."""

        def count() -> Mask:
            corpus = self.snapshot.corpus()
            sentences = corpus.metadata.where(conditions)
            return count_in(self.candidates, corpus.positions, corpus.lexicon.forms["lemma"], sentences) > 0

        return self._kept(("where", *conditions), count)

    def compared(self, space: str, other: Snapshot) -> ReferenceCounts:
        def compare() -> ReferenceCounts:
            positions = other.corpus().positions
            counts = count_in(
                self.candidates, positions, lemmas_for(self.snapshot.corpus().lexicon, other.corpus().lexicon)
            )
            scale = len(positions.forms) / max(1, len(self.snapshot.corpus().positions.forms))
            return ReferenceCounts(space, counts, self.facts["frequency"] * scale)

        return self._kept(("reference", other.id), compare)

    @cached_property
    def _reranker(self) -> Reranker:
        return Reranker(self.candidates)

    @cached_property
    def _finder(self) -> CandidateFinder:
        return CandidateFinder(self.spellings, len(self.facts), code_of(self.snapshot.language))

    def _standing(self, stored: Stored, revision: int) -> Standing:
        marks = self._marks(stored, revision)
        concepts = marks.concepts()
        verdicts = marks.verdicts(concepts)
        accepted = self._mask([candidate for candidate, verdict in verdicts.items() if verdict.accepted])
        rejected, in_termbase = self._mask(list(verdicts)) & ~accepted, self._mask(list(concepts))
        scores = self.facts["score"]
        if verdicts or concepts:
            scores = self._reranker.scores(np.flatnonzero(accepted | in_termbase), np.flatnonzero(rejected))
        return Standing(
            verdicts=verdicts,
            concepts=concepts,
            accepted=accepted,
            rejected=rejected,
            in_termbase=in_termbase,
            scores=scores,
        )

    def _marks(self, stored: Stored, revision: int) -> CandidateMarks:
        """From the latest that were made, by the changes in between. The whole termbase is read only at first."""
        known, marks = self._latest_marks.get(stored.termbase, (0, None))
        if marks is None or not stored.changes([known]):
            known, terms = stored.revision(), stored.rows("terms_of_language", language=self._finder.language)
            marks = CandidateMarks(self._finder).changed({}, stored.all_verdicts()).with_terms(terms)
            self._latest_marks[stored.termbase] = known, marks
        delta = stored.between(*sorted([known, revision]))
        side = int(revision > known)
        marks = marks.changed(
            {id_: versions[side] for id_, versions in delta.concepts.items()},
            {key: versions[side] for key, versions in delta.verdicts.items()},
        )
        if revision > known:
            self._latest_marks[stored.termbase] = revision, marks
        return marks

    def _mask(self, candidates: Sequence[int]) -> Mask:
        mask = np.zeros(len(self.facts), bool)
        mask[candidates] = True
        return mask

    def _kept(self, key: Hashable, make: Callable[[], T]) -> T:
        value: T = cached(self._recent, key=lambda: key, lock=self._lock)(make)()
        return value


def loaded_candidates(snapshot: Snapshot) -> LoadedCandidates:
    def load() -> LoadedCandidates:
        rows = snapshot.stored.database.rows("term_candidates", build=snapshot.id)
        if not rows:
            raise PrunedError("the build has been pruned; ask again without naming it")
        if (packed := rows[0][0]) is None:
            cure = "it has no corpus; add [corpus] and" if not snapshot.stored_corpus.id else "to get them,"
            raise NotFoundError(f"build {snapshot.id} has no term candidates; {cure} run: ingest build")
        return LoadedCandidates(snapshot, TermCandidates.unpack(packed))

    return snapshot.part("term candidates", load)
