"""Concepts and changes as the proto's messages, and back."""

from collections.abc import Iterable, Sequence

from service.messages import decision_message
from termspace import pb
from termspace.errors import InvalidInputError
from termspace.language.codes import required_tag
from termspace.store.termbase.stored import Stored
from termspace.termbase.changes import Action, Change
from termspace.termbase.facets import Flaw, flaws_of
from termspace.termbase.links import DOWNWARDS
from termspace.termbase.model import Comment, Concept, ConceptTerm, Field, LinkKind, Passage, ReviewState, Status
from termspace.termbase.pairs import name_of

STATUS_CODES = {status: pb.TermStatus.Value(f"TERM_STATUS_{status.name}") for status in Status}
STATUSES = {code: status for status, code in STATUS_CODES.items()}
KIND_CODES = {kind: pb.LinkKind.Value(f"LINK_KIND_{kind.name}") for kind in LinkKind}
KINDS = {code: kind for kind, code in KIND_CODES.items()}
STATE_CODES = {state: pb.ReviewState.Value(f"REVIEW_STATE_{state.name}") for state in ReviewState}
STATES = {code: state for state, code in STATE_CODES.items()}
FLAW_CODES = {flaw: pb.Flaw.Value(f"FLAW_{flaw.name}") for flaw in Flaw}
FLAWS = {code: flaw for flaw, code in FLAW_CODES.items()}

_LINKS_OF_A_KIND = 100
_BYTES_PER_PAGE = 2 * 2**20


def concept_messages(stored: Stored, ids: Sequence[str], language: str) -> list[pb.Concept]:
    """Those that exist, in order, and as many as fit a page."""
    concepts = stored.concepts(ids)
    messages = {id_: _concept_message(concepts[id_], language) for id_ in ids if id_ in concepts}
    edges = stored.first_edges_from(messages, _LINKS_OF_A_KIND)
    targets = stored.concepts(edge.target for edge in edges)
    for edge in edges:
        messages[edge.source].has_children |= edge.kind in DOWNWARDS
        messages[edge.source].links.add(
            source=edge.source,
            kind=KIND_CODES[edge.kind],
            target=edge.target,
            term=edge.term,
            related=edge.related,
            target_name=name_of(targets[edge.target], language),
        )
    for id_, revision in stored.rows("concept_revisions", ids=list(messages)):
        messages[id_].revision = revision
    page: list[pb.Concept] = []
    size = 0
    for message in messages.values():
        size += message.ByteSize()
        if page and size > _BYTES_PER_PAGE:
            break
        page.append(message)
    return page


def change_messages(stored: Stored, changes: Sequence[Change]) -> list[pb.Change]:
    decisions = stored.decisions(c.original for c in changes if c.action in (Action.DECIDE, Action.UNDO))
    stand = {id_ for (id_,) in stored.rows("standing_decisions", ids=list(decisions))} if decisions else set()
    messages = []
    for change in changes:
        decision = decisions.get(change.undoes or change.id)
        message = pb.Change(
            id=change.id,
            action=change.action,
            summary=change.summary,
            editor=change.editor,
            concepts=change.concepts,
            undoes=change.undoes or 0,
            undone_in=change.undone_in or 0,
            undone_by=change.undone_by or "",
            decision=decision_message(decision) if decision else None,
            stands=change.id in stand if change.action == Action.DECIDE else not change.undone_in,
        )
        message.change_time.FromDatetime(change.made_at)
        messages.append(message)
    return messages


def concept_of(message: pb.Concept, language: str) -> Concept:
    return Concept(
        id=message.id,
        terms=tuple(term_of(term, language) for term in message.terms),
        subject=message.subject,
        definitions=_passages(message.definitions),
        notes=_passages(message.notes),
        fields=_fields(message.fields),
    )


def term_of(message: pb.Concept.Term, language: str) -> ConceptTerm:
    return ConceptTerm(
        text=message.text,
        language=_tag(message.language) or language,
        status=status_of(message.status),
        part_of_speech=message.part_of_speech,
        gender=message.gender,
        type=message.type,
        contexts=_passages(message.contexts),
        notes=_passages(message.notes),
        fields=_fields(message.fields),
    )


def status_of(code: "pb.TermStatus.ValueType") -> Status | None:
    if code and code not in STATUSES:
        raise InvalidInputError(f"status must be one of {', '.join(map(pb.TermStatus.Name, STATUSES))}")
    return STATUSES.get(code)


def state_of(code: "pb.ReviewState.ValueType") -> ReviewState:
    if code not in STATES:
        raise InvalidInputError(f"state must be one of {', '.join(map(pb.ReviewState.Name, STATES))}")
    return STATES[code]


def _tag(language: str) -> str:
    """Without a language it stays so; `FR_ca` becomes `fr-CA`."""
    return required_tag(language) if language else ""


def _passages(messages: Iterable[pb.Concept.Passage]) -> tuple[Passage, ...]:
    return tuple(Passage(text=p.text, source=p.source, language=_tag(p.language)) for p in messages)


def _fields(messages: Iterable[pb.Concept.Field]) -> tuple[Field, ...]:
    if any(detail.details for field in messages for detail in field.details):
        raise InvalidInputError("a field's detail may have no details of its own")
    return tuple(
        Field(name=f.name, value=f.value, language=_tag(f.language), target=f.target, details=_fields(f.details))
        for f in messages
    )


def _concept_message(concept: Concept, language: str) -> pb.Concept:
    return pb.Concept(
        id=concept.id,
        terms=map(_term_message, concept.terms),
        subject=concept.subject,
        definitions=map(_passage_message, concept.definitions),
        notes=map(_passage_message, concept.notes),
        fields=map(_field_message, concept.fields),
        name=name_of(concept, language),
        flaws=[FLAW_CODES[flaw] for flaw in flaws_of(concept)],
        state=STATE_CODES[concept.state],
        comments=map(_comment_message, concept.comments),
    )


def _comment_message(comment: Comment) -> pb.Concept.Comment:
    message = pb.Concept.Comment(text=comment.text, editor=comment.editor, change=comment.change)
    message.create_time.FromDatetime(comment.made_at)
    return message


def _term_message(term: ConceptTerm) -> pb.Concept.Term:
    return pb.Concept.Term(
        text=term.text,
        language=term.language,
        status=STATUS_CODES[term.status] if term.status else pb.TERM_STATUS_UNSPECIFIED,
        part_of_speech=term.part_of_speech,
        gender=term.gender,
        type=term.type,
        contexts=map(_passage_message, term.contexts),
        notes=map(_passage_message, term.notes),
        fields=map(_field_message, term.fields),
    )


def _passage_message(passage: Passage) -> pb.Concept.Passage:
    return pb.Concept.Passage(text=passage.text, source=passage.source, language=passage.language)


def _field_message(field: Field) -> pb.Concept.Field:
    details = map(_field_message, field.details)
    return pb.Concept.Field(
        name=field.name, value=field.value, language=field.language, target=field.target, details=details
    )
