"""Accept and reject term candidates."""

from collections.abc import Container

from service.builds.term_candidates import LoadedCandidates, loaded_candidates
from service.call import Call
from service.limits import check_count, check_term
from service.rpcs.termbase.access import LAST_ID, author_of, editor_of, language_of, write
from termspace import pb
from termspace.errors import InvalidInputError, NotFoundError
from termspace.language.term import PARTS_OF_SPEECH, TAGS
from termspace.termbase import sifting
from termspace.termbase.changes import Action, Author
from termspace.termbase.model import ConceptTerm
from termspace.termbase.undoing import Undoing
from termspace.termbase.verdicts import TermVerdict
from termspace.wire import MAX_PAGE


def sift(call: Call, request: pb.SiftRequest) -> pb.SiftResponse:
    check_count(request.terms, "terms", MAX_PAGE)
    if not request.terms:
        raise InvalidInputError("name at least one term")
    if request.verdict not in (pb.VERDICT_ACCEPTED, pb.VERDICT_REJECTED):
        raise InvalidInputError("verdict must be VERDICT_ACCEPTED or VERDICT_REJECTED")
    loaded, language = loaded_candidates(call.snapshot()), language_of(call)
    candidates = [sifted(loaded, found, language) for found in dict.fromkeys(_find(loaded, t) for t in request.terms)]
    with write(call, author_of(call, request)) as edit:
        if change := edit.repeated(Action.EDIT):
            places = {candidate.term.text: place for place, candidate in enumerate(candidates)}
            given = sifting.given_in(edit.stored.delta(change.id), change.id)
            verdicts = sorted(given, key=lambda verdict: places.get(verdict.term, 0))
        elif request.verdict == pb.VERDICT_ACCEPTED:
            verdicts = sifting.accept(edit, candidates)
            change = edit.record(Action.EDIT, f"Accepted {sifting.in_words(verdicts)}")
        else:
            verdicts = sifting.reject(edit, candidates, discard_work=request.discard_work)
            change = edit.record(Action.EDIT, f"Rejected {sifting.in_words(verdicts)}")
    concepts = {verdict.concept for verdict in verdicts}
    return pb.SiftResponse(sifting=change.id, terms=[_message(verdict, concepts) for verdict in verdicts])


def undo_sift(call: Call, request: pb.UndoSiftRequest) -> pb.UndoSiftResponse:
    check_count(request.terms, "terms", MAX_PAGE)
    id_ = min(request.sifting, LAST_ID)
    with write(call, Author(editor_of(call, request.editor))) as edit:
        verdicts, is_whole = sifting.withdraw(edit, id_, request.terms)
        if is_whole:
            edit.settle()
            edit.record_undoing(Undoing(edit.stored.change(id_), edit.stored.latest_event(id_)))
        elif verdicts:
            edit.record(Action.EDIT, f"Withdrew the verdict on {sifting.in_words(verdicts)}")
        return pb.UndoSiftResponse(terms=[_message(verdict, edit) for verdict in verdicts])


def sifted(loaded: LoadedCandidates, candidate: int, language: str) -> sifting.Sifted:
    head, *variants = (spelling.text for spelling in loaded.spellings.of(candidate))
    tag = loaded.facts["tag"][candidate]
    term = ConceptTerm(
        text=head, language=language, part_of_speech=PARTS_OF_SPEECH.get(TAGS[tag], "") if tag >= 0 else ""
    )
    # A variant that heads another candidate is that one's to decide on.
    return sifting.Sifted(term, tuple(text for text in variants if loaded.spellings.find(text) == candidate))


def _find(loaded: LoadedCandidates, text: str) -> int:
    check_term(text)
    if (candidate := loaded.spellings.find(text)) is None:
        raise NotFoundError(f"'{text}' is no term candidate of this build; add it to the termbase as a concept")
    return candidate


def _message(verdict: TermVerdict, existing: Container[str]) -> pb.SiftedTerm:
    code = pb.VERDICT_ACCEPTED if verdict.accepted else pb.VERDICT_REJECTED
    return pb.SiftedTerm(
        term=verdict.term, verdict=code, concept=verdict.concept if verdict.concept in existing else ""
    )
