"""Check and combine what concepts hold."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from termspace.errors import InvalidInputError
from termspace.termbase.model import Concept, ConceptTerm, Field, Passage, ReviewState, Status, check_text
from termspace.termbase.pairs import name_of
from termspace.termbase.parts import VALUES, identity, quoted

T = TypeVar("T", bound=Hashable)

_ID_BYTES = 500
_TERM_LENGTH = 1000
_MOST_TERMS = 1000
_CONCEPT_BYTES = 2**20
_BYTES_OF_MARKUP = 10


def checked(concept: Concept) -> Concept:
    """The concept, if it is within the limits and every format can hold it. Edits and imports both pass here."""
    if not check_text(concept.id).strip() or len(concept.id.encode()) > _ID_BYTES:
        raise InvalidInputError(f"an id must have 1 to {_ID_BYTES} bytes, unlike {concept.id[:80]!r}")
    if not concept.terms:
        raise InvalidInputError("a concept needs a term; to be rid of it, delete it")
    if len(concept.terms) > _MOST_TERMS:
        raise InvalidInputError(f"the concept '{name_of(concept)}' would have more than {_MOST_TERMS:,} terms")
    seen = set()
    for term in concept.terms:
        if not term.text.strip():
            raise InvalidInputError("a term cannot be blank")
        if len(term.text) > _TERM_LENGTH:
            raise InvalidInputError(f"the term {quoted(term.text)} has more than {_TERM_LENGTH:,} characters")
        if identity(term) in seen:
            raise InvalidInputError(f"the concept has the term {term.text[:80]!r} twice in '{term.language}'")
        seen.add(identity(term))
    if sum(len(check_text(text).encode()) + _BYTES_OF_MARKUP for text in _texts(concept) if text) > _CONCEPT_BYTES:
        raise InvalidInputError(f"the concept '{name_of(concept)}' would hold more than 1 MB")
    return concept


def amended(concept: Concept, addition: Concept) -> Concept:
    """What the addition gives is set or added, and the rest is kept."""
    preferring = {term.language for term in addition.terms if term.status == Status.PREFERRED}
    terms = {identity(term): _demoted(term, preferring) for term in concept.terms}
    for term in addition.terms:
        terms[identity(term)] = _filled(term, terms[identity(term)]) if identity(term) in terms else term
    defined = {definition.language for definition in addition.definitions}
    return replace(
        concept,
        terms=tuple(terms.values()),
        subject=addition.subject or concept.subject,
        definitions=_union((d for d in concept.definitions if d.language not in defined), addition.definitions),
        notes=_union(concept.notes, addition.notes),
        fields=_union(concept.fields, addition.fields),
    )


def combined(concept: Concept, other: Concept) -> Concept:
    """All that either holds. Where they differ the first prevails, but the earlier review state."""
    preferring = {term.language for term in concept.terms if term.status == Status.PREFERRED}
    terms = {identity(term): term for term in concept.terms}
    for term in (_demoted(term, preferring) for term in other.terms):
        terms[identity(term)] = _filled(terms.get(identity(term), term), term)
    subjects = (subject.strip() for one in (concept, other) for subject in one.subject.split(";"))
    return replace(
        concept,
        terms=tuple(terms.values()),
        subject="; ".join(_union(filter(None, subjects))),
        definitions=_union(concept.definitions, other.definitions),
        notes=_union(concept.notes, other.notes),
        fields=_union(concept.fields, other.fields),
        state=min(concept.state, other.state, key=list(ReviewState).index),
        comments=_union(concept.comments, other.comments),
        for_links=concept.for_links and other.for_links,
    )


def is_bare(term: ConceptTerm) -> bool:
    return term == ConceptTerm(text=term.text, language=term.language)


def _demoted(term: ConceptTerm, languages: set[str]) -> ConceptTerm:
    rival = term.status == Status.PREFERRED and term.language in languages
    return replace(term, status=Status.ADMITTED) if rival else term


def _filled(term: ConceptTerm, fallback: ConceptTerm) -> ConceptTerm:
    return replace(
        term,
        **{name: getattr(term, name) or getattr(fallback, name) for name in VALUES[ConceptTerm]},
        contexts=_union(fallback.contexts, term.contexts),
        notes=_union(fallback.notes, term.notes),
        fields=_union(fallback.fields, term.fields),
    )


def _union(*groups: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))


def _texts(concept: Concept) -> Iterator[str]:
    passages: list[Passage] = [*concept.definitions, *concept.notes, *concept.comments]
    fields: list[Field] = list(concept.fields)
    yield concept.subject
    for term in concept.terms:
        yield from (term.text, term.part_of_speech, term.gender, term.type)
        passages += [*term.contexts, *term.notes]
        fields += term.fields
    for passage in passages:
        if not passage.text.strip():
            raise InvalidInputError("a definition, a context or a note cannot be blank")
        yield from (passage.text, passage.source)
    details = [detail for field in fields for detail in field.details]
    for field in (*fields, *details):
        yield from (field.name, field.value, field.target)
