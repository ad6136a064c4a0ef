"""Propose equivalents: the termbase's first, then the corpus's."""

from collections.abc import Sequence

from service.call import Call
from service.limits import page_size
from service.rpcs.termbase.access import language_of
from service.rpcs.translations.spaces import other_side
from termspace import pb
from termspace.base.text import normalise
from termspace.corpus.forms import WILDCARD
from termspace.errors import InvalidInputError, NotFoundError
from termspace.language.dictionary import is_valid
from termspace.language.matching import spellings_of
from termspace.translations.bridge import Bridge
from termspace.translations.evidence import Evidence
from termspace.translations.glossary import Entry, look_up
from termspace.translations.matching import LIKELY, Match, best_matches
from termspace.translations.sides import Expression, Side
from termspace.translations.words import parts_of

_DEFAULT_LIMIT = 10
_MOST = 100


def equivalents(call: Call, request: pb.EquivalentsRequest) -> pb.EquivalentsResponse:
    other, limit = other_side(call, request.to), page_size(request.limit, _DEFAULT_LIMIT, _MOST)
    bridge = Bridge(_side(call), _side(other))
    query = _query(call, bridge.source, request.term)
    whole = {normalise(query.text)} if query.term is None else spellings_of(bridge.source.terms[query.term])
    termbases, languages = (call.termbase, other.termbase), (language_of(call), language_of(other))
    glossary = look_up(call.catalogue.database, termbases, whole | parts_of(query), *languages)
    evidence = Evidence(bridge, query, [entry for entry in glossary if entry.original not in whole])
    known = [entry for entry in glossary if entry.original in whole]
    return pb.EquivalentsResponse(
        build=call.active.id,
        term=query.text,
        sentence=_example(bridge.source, query),
        to=other.space,
        to_build=other.active.id,
        to_language=other.active.language,
        candidates=_candidates(call, evidence, known, limit),
        notice=_notice(bridge, call.space, other.space),
    )


def _side(call: Call) -> Side:
    snapshot = call.snapshot()
    if not snapshot.has_corpus:
        raise NotFoundError(f"equivalents need the text of both spaces, and '{call.space}' has no corpus")
    return Side.of(snapshot)


def _query(call: Call, side: Side, text: str) -> Expression:
    """A term of the termbase is taken at its word: `left` is not `leave`."""
    if is_valid(text) and side.snapshot.verdict_index.has_term(text, call.generation):
        return side.expression(" ".join(text.split()))
    if WILDCARD in text:
        raise InvalidInputError(f"equivalents are for one term; write it out without {WILDCARD}")
    return side.attested(text)


def _candidates(call: Call, evidence: Evidence, known: Sequence[Entry], limit: int) -> list[pb.Equivalent]:
    proposed = {match.expression.text: match for match in best_matches(evidence, limit + len(known))}
    settled: dict[str, tuple[Match, str]] = {}
    for entry in known:
        expression = evidence.bridge.target.expression(entry.equivalent)
        reasons = proposed.pop(expression.text).reasons if expression.text in proposed else []
        said = f"{'deprecated ' * entry.deprecated}in the termbase '{entry.termbase}'"
        match = Match(expression, float(not entry.deprecated), [said, *reasons])
        settled.setdefault(entry.equivalent, (match, entry.concept if entry.termbase == call.termbase else ""))
    rows = [(text, *rest) for text, rest in settled.items()] + [(text, match, "") for text, match in proposed.items()]
    rows.sort(key=lambda row: -row[1].score)
    return [_message(evidence, *row) for row in rows[:limit]]


def _message(evidence: Evidence, text: str, match: Match, concept: str) -> pb.Equivalent:
    source, target = evidence.bridge.source, evidence.bridge.target
    message = pb.Equivalent(
        term=text,
        score=match.score,
        likely=match.score >= LIKELY,
        frequency=match.expression.frequency,
        reasons=match.reasons,
        concept=concept,
        forms=match.expression.forms,
    )
    matches = target.occurrences(match.expression)
    if pair := evidence.translations.best_pair(matches):
        message.aligned_sentence.CopyFrom(source.corpus.quote(pair[:1], [source.occurrences(evidence.query)])[0])
        message.sentence.CopyFrom(target.corpus.quote(pair[1:], [matches])[0])
    elif sentence := _example(target, match.expression):
        message.sentence.CopyFrom(sentence)
    return message


def _example(side: Side, expression: Expression) -> pb.Sentence | None:
    return side.snapshot.quoter().example(side.occurrences(expression))


def _notice(bridge: Bridge, space: str, to: str) -> str:
    if bridge.encoded:
        return ""
    lacking = [f"'{name}'" for name, side in ((space, bridge.source), (to, bridge.target)) if not side.encoder]
    if lacking:
        return f"For better equivalents, build {' and '.join(lacking)} with the encoder."
    return f"'{space}' and '{to}' were built with different encoders. For better equivalents, give them the same."
