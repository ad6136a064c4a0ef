"""Check, combine and compare what concepts hold."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from termspace.errors import InvalidInputError
from termspace.store.termbase.records import name_of, to_json
from termspace.termbase.model import Concept, Field, Passage, Status, Term, check_text

T = TypeVar("T", bound=Hashable)

_ID_BYTES = 500
_CONCEPT_BYTES = 2**20
_TERM_VALUES = ("status", "part_of_speech", "gender", "type")


def identity(term: Term) -> tuple[str, str]:
    return term.language, term.text


def check_id(id_: str) -> None:
    if not check_text(id_).strip() or len(id_.encode()) > _ID_BYTES:
        raise InvalidInputError(f"an id must have 1 to {_ID_BYTES} bytes, unlike {id_[:80]!r}")


def checked(concept: Concept) -> Concept:
    """The concept, if every format can hold it."""
    check_id(concept.id)
    if not concept.terms:
        raise InvalidInputError("a concept needs a term; to be rid of it, delete it")
    seen = set()
    for term in concept.terms:
        if not term.text.strip():
            raise InvalidInputError("a term cannot be blank")
        if identity(term) in seen:
            raise InvalidInputError(f"the concept has the term {term.text[:80]!r} twice in '{term.language}'")
        seen.add(identity(term))
    for text in _texts(concept):
        check_text(text)
    if len(to_json(concept).encode()) > _CONCEPT_BYTES:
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


def merged(concept: Concept, other: Concept) -> Concept:
    """All that either holds. Where they differ the first prevails."""
    preferring = {term.language for term in concept.terms if term.status == Status.PREFERRED}
    terms = {identity(term): term for term in concept.terms}
    for term in (_demoted(term, preferring) for term in other.terms):
        terms[identity(term)] = _filled(terms.get(identity(term), term), term)
    return replace(
        concept,
        terms=tuple(terms.values()),
        subject="; ".join(_union(filter(None, [concept.subject, other.subject]))),
        definitions=_union(concept.definitions, other.definitions),
        notes=_union(concept.notes, other.notes),
        fields=_union(concept.fields, other.fields),
    )


def differences(old: Concept, new: Concept) -> list[str]:
    """In words, and whatever the order of their parts."""
    before = {identity(term): term for term in old.terms}
    after = {identity(term): term for term in new.terms}
    found = []
    for key, term in (before | after).items():
        name = f"'{term.text[:80]}' ({term.language})"
        if key not in before or key not in after:
            found.append(f"{'adds' if key in after else 'removes'} the term {name}")
        else:
            parts = _changed_parts(before[key], term, _TERM_VALUES, ("contexts", "notes", "fields"))
            found += [f"{part} of {name}" for part in parts]
    found += _changed_parts(old, new, ("subject",), ("definitions", "notes", "fields"))
    return found if len(found) <= 10 else [*found[:9], f"and {len(found) - 9} more"]


def _changed_parts(old: object, new: object, values: Iterable[str], lists: Iterable[str]) -> Iterator[str]:
    for name in values:
        if getattr(old, name) != (value := getattr(new, name)):
            words = name.replace("_", " ")
            yield f"sets '{value[:80]}' as the {words}" if value else f"removes the {words}"
    for name in lists:
        before, after = set(getattr(old, name)), set(getattr(new, name))
        if before != after:
            verb = "adds to" if before < after else "removes from" if after < before else "changes"
            yield f"{verb} the {name}"


def _demoted(term: Term, languages: set[str]) -> Term:
    rival = term.status == Status.PREFERRED and term.language in languages
    return replace(term, status=Status.ADMITTED) if rival else term


def _filled(term: Term, fallback: Term) -> Term:
    return replace(
        term,
        **{name: getattr(term, name) or getattr(fallback, name) for name in _TERM_VALUES},
        contexts=_union(fallback.contexts, term.contexts),
        notes=_union(fallback.notes, term.notes),
        fields=_union(fallback.fields, term.fields),
    )


def _union(*groups: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))


def _texts(concept: Concept) -> Iterator[str]:
    passages: list[Passage] = [*concept.definitions, *concept.notes]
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
