"""Propose equivalents: the termbase's first, then the corpus's."""

from collections.abc import Sequence
from typing import NamedTuple

from service.call import Call
from service.limits import page_size
from service.rpcs.translations.gathering import gather
from service.rpcs.translations.spaces import other_side
from termspace import pb
from termspace.translations.concordance import pair_messages
from termspace.translations.evidence import Evidence
from termspace.translations.ranking import LIKELY, RankedEquivalent, ranked_equivalents
from termspace.translations.words import RecordedEquivalent

_DEFAULT_LIMIT = 10
_MOST = 100


class _Candidate(NamedTuple):
    text: str
    ranked: RankedEquivalent
    concept: str = ""
    """If the caller's termbase has one for it."""


def equivalents(call: Call, request: pb.EquivalentsRequest) -> pb.EquivalentsResponse:
    other, limit = other_side(call, request.to), page_size(request.limit, _DEFAULT_LIMIT, _MOST)
    evidence, known = gather(call, other, request.term)
    return pb.EquivalentsResponse(
        build=call.active.id,
        term=evidence.query.text,
        sentence=call.snapshot().quoter().example(evidence.query.matches),
        to=other.space,
        to_build=other.active.id,
        to_language=other.active.language,
        candidates=[_message(other, evidence, one) for one in _ranked(call, evidence, known)[:limit]],
        translations=len(evidence.translated.pairs),
        notice=_notice(evidence, call.space, other.space),
    )


def _ranked(call: Call, evidence: Evidence, known: Sequence[RecordedEquivalent]) -> list[_Candidate]:
    proposed = {ranked.expression.key: ranked for ranked in ranked_equivalents(evidence)}
    settled: dict[str, _Candidate] = {}
    for entry in sorted(known, key=lambda entry: (entry.termbase != call.termbase, entry.deprecated)):
        expression = evidence.bridge.target.expression(entry.equivalent)
        found = proposed.pop(expression.key, RankedEquivalent(expression, 0, [], evidence.translated.pairs[:0]))
        said = f"{'deprecated ' * entry.deprecated}in the termbase '{entry.termbase}'"
        ranked = found._replace(score=float(not entry.deprecated), reasons=[said, *found.reasons])
        concept = entry.concept if entry.termbase == call.termbase else ""
        settled.setdefault(entry.equivalent, _Candidate(entry.equivalent, ranked, concept))
    others = (_Candidate(ranked.expression.text, ranked) for ranked in proposed.values())
    return sorted([*settled.values(), *others], key=lambda candidate: -candidate.ranked.score)


def _message(other: Call, evidence: Evidence, candidate: _Candidate) -> pb.Equivalent:
    text, ranked, concept = candidate
    expression = ranked.expression
    message = pb.Equivalent(
        term=text,
        score=ranked.score,
        likely=ranked.score >= LIKELY,
        frequency=expression.frequency,
        reasons=ranked.reasons,
        concept=concept,
        forms=evidence.bridge.target.forms(expression),
        renderings=len(ranked.pairs),
    )
    pairs = ranked.pairs if len(ranked.pairs) else evidence.translated.holding(expression)[0]
    if len(pairs):
        best = evidence.translated.best_pair(pairs)
        [pair] = pair_messages(evidence.bridge, [best], evidence.query.matches, [expression.matches])
        message.aligned_sentence.CopyFrom(pair.source)
        message.sentence.CopyFrom(pair.target)
    elif sentence := other.snapshot().quoter().example(expression.matches):
        message.sentence.CopyFrom(sentence)
    return message


def _notice(evidence: Evidence, space: str, to: str) -> str:
    bridge = evidence.bridge
    if bridge.encoded or len(evidence.translated.pairs):
        return ""
    lacking = [f"'{name}'" for name, side in ((space, bridge.source), (to, bridge.target)) if not side.encoder]
    if lacking:
        return f"For better equivalents, build {' and '.join(lacking)} with the encoder."
    return f"'{space}' and '{to}' were built with different encoders. For better equivalents, give them the same."
