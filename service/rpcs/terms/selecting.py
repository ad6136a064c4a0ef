"""The candidates that a request asks for, in order, and each as a message."""

from collections.abc import Iterator, Sequence

import numpy as np

from service.builds.term_candidates import Standing, loaded_candidates
from service.call import Call, readable_space
from service.rpcs.termbase.access import language_of, read
from termspace import pb
from termspace.base.arrays import Ids, Mask, Scores
from termspace.base.text import normalise
from termspace.corpus.quoting import sentence_message
from termspace.corpus.sequences import NONE
from termspace.errors import InvalidInputError
from termspace.language.codes import code_of
from termspace.language.term import MAX_TERM_LENGTH, TAGS
from termspace.terms.candidates import LIKELY
from termspace.terms.counting import ReferenceCounts
from termspace.terms.reasons import against_reference, from_editors, reasons_for

_Filter = pb.TermCandidateFilter


class CandidateSelection:
    """The order is that of the termbase at `revision`, or else now. Verdicts are always those of now.

    So are the states that the filter asks for, unless `as_listed` is set: then it passes what it passed at `revision`.
    """

    def __init__(
        self, call: Call, build: int, wanted: _Filter, reference: str, revision: int | None, *, as_listed: bool = False
    ) -> None:
        self.loaded = loaded_candidates(call.snapshot(build))
        self._defined: Mask = np.isin(np.arange(len(self.loaded.facts)), self.loaded.candidates.defined)
        self._where = list(wanted.where)
        self._comparison = self._compared(call, reference) if reference else None
        with read(call) as stored:
            latest = stored.revision()
            self.revision = latest if revision is None else min(revision, latest)
            self.now = self.loaded.standing(stored, latest)
            self._then = self.loaded.standing(stored, self.revision)
        self._scores = self._scored(self._then)
        self._filtered = self._then if as_listed else self.now
        self.likely: Mask = (self._scores >= LIKELY) & ~self.loaded.facts["name"] & ~self._filtered.rejected
        self.order: Ids = np.argsort(-self._scores, kind="stable")
        self.passes = self._passing(wanted)

    def messages(self, candidates: Sequence[int], *, sentences: bool) -> Iterator[pb.TermCandidate]:
        quoted = self._sentences(candidates) if sentences else [None] * len(candidates)
        return map(self._message, candidates, quoted)

    def _compared(self, call: Call, reference: str) -> ReferenceCounts:
        space = readable_space(call.view, call.token, reference)
        other = call.view.active[space]
        if space == call.space:
            raise InvalidInputError("the reference is the space itself; name another")
        if code_of(other.language) != language_of(call):
            raise InvalidInputError(f"the reference '{space}' is in '{other.language}', not '{call.active.language}'")
        snapshot = call.catalogue.snapshot(other)
        if not snapshot.has_corpus:
            raise InvalidInputError(f"the reference '{space}' has no corpus, only imported vectors")
        return self.loaded.compared(space, snapshot)

    def _scored(self, standing: Standing) -> Scores:
        if self._comparison is None:
            return standing.scores
        settled = standing.accepted | standing.in_termbase | self.loaded.facts["name"]
        return np.where(settled, standing.scores, standing.scores * self._comparison.factors)

    def _passing(self, wanted: _Filter) -> Mask:
        facts = self.loaded.facts
        of_kind = facts["name"] if wanted.names else ~facts["name"] | self._in_state(_Filter.STATE_SETTLED)
        if wanted.defined:
            of_kind = self._defined & of_kind if wanted.names else self._defined
        passes: Mask = of_kind & self._in_state(wanted.state)
        for column in ("words", "frequency"):
            least, most = getattr(wanted, f"min_{column}"), getattr(wanted, f"max_{column}")
            if 0 < most < least:
                raise InvalidInputError(f"min_{column} is {least}, which is more than max_{column}")
            passes &= (facts[column] >= least) & (facts[column] <= (most or np.inf))
        if wanted.likely:
            passes &= self.likely
        if wanted.pos:
            passes &= np.isin(facts["tag"], list(map(_tag, wanted.pos)))
        if len(wanted.contains) > MAX_TERM_LENGTH:
            raise InvalidInputError(f"`contains` may have {MAX_TERM_LENGTH} characters at most")
        if wanted.contains:
            passes &= self.loaded.spellings.containing(wanted.contains)
        if wanted.where or self.loaded.sentence_is_erased.any():
            passes &= self.loaded.occurring(self._where)
        return passes

    def _in_state(self, state: "_Filter.State.ValueType") -> Mask:
        standing = self._filtered
        settled = standing.accepted | standing.rejected | standing.in_termbase
        states = {
            _Filter.STATE_UNSPECIFIED: np.ones(len(settled), bool),
            _Filter.STATE_OPEN: ~settled,
            _Filter.STATE_SETTLED: settled,
            _Filter.STATE_ACCEPTED: standing.accepted,
            _Filter.STATE_REJECTED: standing.rejected,
            _Filter.STATE_IN_TERMBASE: standing.in_termbase,
            _Filter.STATE_NOT_IN_TERMBASE: ~standing.in_termbase,
        }
        if state not in states:
            raise InvalidInputError(f"state must be one of {', '.join(_Filter.State.keys())}")
        return states[state]

    def _message(self, candidate: int, sentence: pb.Sentence | None) -> pb.TermCandidate:
        facts, spellings = self.loaded.facts[candidate], self.loaded.spellings.of(candidate)
        written = sorted((s for s in spellings if s.frequency), key=lambda spelling: -spelling.frequency)
        message = pb.TermCandidate(
            term=spellings[0].text,
            forms=dict.fromkeys(normalise(spelling.text) for spelling in written),
            score=self._scores[candidate],
            likely=bool(self.likely[candidate]),
            frequency=facts["frequency"],
            documents=facts["documents"],
            words=facts["words"],
            pos=TAGS[facts["tag"]] if facts["tag"] >= 0 else "",
            name=bool(facts["name"]),
            defined=bool(self._defined[candidate]),
            reasons=reasons_for(facts, spellings, defined=self._defined[candidate]),
            sentence=sentence,
            concepts=self.now.concepts.get(candidate, ()),
        )
        for text, kind, frequency in spellings[1:]:
            message.variants.add(term=text, kind=f"KIND_{kind.name}", frequency=frequency)
        if self._comparison:
            message.reasons.insert(0, against_reference(self._comparison, candidate))
        if candidate not in self._then.verdicts and candidate not in self._then.concepts:
            message.reasons.extend(from_editors(facts["score"], self._then.scores[candidate]))
        if verdict := self.now.verdicts.get(candidate):
            message.verdict = pb.VERDICT_ACCEPTED if verdict.accepted else pb.VERDICT_REJECTED
            message.sifting = verdict.decision
        return message

    def _sentences(self, candidates: Sequence[int]) -> list[pb.Sentence]:
        if self._where or self.loaded.sentence_is_erased[list(candidates)].any():
            allowed = self.loaded.snapshot.corpus().metadata.where(self._where)
            return [self._sentence_among(allowed, candidate) for candidate in candidates]
        facts = self.loaded.facts[list(candidates)]
        stored = self.loaded.snapshot.stored_corpus.sentences(facts["sentence"].tolist())
        return [sentence_message(s, [span]) for s, span in zip(stored, facts[["start", "end"]].tolist(), strict=True)]

    def _sentence_among(self, allowed: Mask, candidate: int) -> pb.Sentence:
        corpus, candidates = self.loaded.snapshot.corpus(), self.loaded.candidates
        rows = candidates.sequences[slice(*np.searchsorted(candidates.owners, [candidate, candidate + 1]))]
        found = (corpus.positions.find(corpus.lexicon.of_lemmas(row[row != NONE].tolist())) for row in rows)
        matches = next(some[allowed[some.sentences]] for some in found if allowed[some.sentences].any())
        best = matches.sentences[corpus.sentence_quality[matches.sentences].argmax()]
        return corpus.quote([int(best)], [matches])[0]


def _tag(name: str) -> int:
    if name.upper() not in TAGS:
        raise InvalidInputError(f"pos must be one of {', '.join(TAGS)}, not {name[:63]!r}")
    return TAGS.index(name.upper())
