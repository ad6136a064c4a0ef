"""Accept and reject term candidates."""

from service.builds.term_candidates import LoadedCandidates, loaded_candidates
from service.call import Call
from service.limits import check_count
from service.rpcs.termbase.access import LAST_ID, editor_of, language_of, write
from termspace import pb
from termspace.base.text import normalise
from termspace.errors import InvalidInputError, NotFoundError
from termspace.language.dictionary import is_valid
from termspace.language.term import MAX_TERM_LENGTH, TAGS
from termspace.store.termbase.records import Author
from termspace.store.termbase.sifting import Sieve, Sifted, Verdict
from termspace.termbase.model import Term
from termspace.wire import MAX_PAGE

_PARTS_OF_SPEECH = {"NOUN": "noun", "PROPN": "proper noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}


def sift(call: Call, request: pb.SiftRequest) -> pb.SiftResponse:
    check_count(request.terms, "terms", MAX_PAGE)
    if not request.terms:
        raise InvalidInputError("name at least one term")
    if request.verdict not in (pb.VERDICT_ACCEPTED, pb.VERDICT_REJECTED):
        raise InvalidInputError("verdict must be VERDICT_ACCEPTED or VERDICT_REJECTED")
    if request.request_id and not is_valid(request.request_id):
        raise InvalidInputError(f"a request_id may have {MAX_TERM_LENGTH} printable characters at most")
    loaded, language = loaded_candidates(call.snapshot()), language_of(call)
    candidates = [_sifted(loaded, found, language) for found in dict.fromkeys(_find(loaded, t) for t in request.terms)]
    with write(call, Author(editor_of(call, request.editor), request_id=request.request_id)) as edit:
        sieve = Sieve(edit, call.space, language)
        verdicts = sieve.sift(edit, candidates, accepted=request.verdict == pb.VERDICT_ACCEPTED)
    return pb.SiftResponse(sifting=verdicts[0].sifting, terms=map(_message, verdicts))


def undo_sift(call: Call, request: pb.UndoSiftRequest) -> pb.UndoSiftResponse:
    check_count(request.terms, "terms", MAX_PAGE)
    with write(call, Author(editor_of(call, request.editor))) as edit:
        sieve = Sieve(edit, call.space, language_of(call))
        verdicts = sieve.withdraw(edit, min(request.sifting, LAST_ID), request.terms)
    return pb.UndoSiftResponse(terms=map(_message, verdicts))


def _find(loaded: LoadedCandidates, text: str) -> int:
    if not is_valid(text):
        raise InvalidInputError(f"a term must have from 1 to {MAX_TERM_LENGTH} printable characters")
    if (candidate := loaded.spellings.find(text)) is None:
        raise NotFoundError(f"'{text}' is no term candidate of this build; add it to the termbase as a concept")
    return candidate


def _sifted(loaded: LoadedCandidates, candidate: int, language: str) -> Sifted:
    spellings, tag = loaded.spellings.of(candidate), loaded.facts["tag"][candidate]
    part_of_speech = _PARTS_OF_SPEECH.get(TAGS[tag], "") if tag >= 0 else ""
    term = Term(text=spellings[0].text, language=language, part_of_speech=part_of_speech)
    return Sifted(term, [normalise(spelling.text) for spelling in spellings])


def _message(verdict: Verdict) -> pb.SiftedTerm:
    code = pb.VERDICT_ACCEPTED if verdict.accepted else pb.VERDICT_REJECTED
    return pb.SiftedTerm(term=verdict.term, verdict=code, concept=verdict.concept)
