"""Show what the termbase has already in place of what would be proposed."""

from collections.abc import Iterable, Iterator

from termspace.entries.parts import Part, Value
from termspace.language.codes import code_of
from termspace.termbase.model import COLLOCATION, Concept, ConceptTerm
from termspace.termbase.naming import term_named


def is_written(concept: Concept) -> bool:
    """Whether somebody has gone beyond naming it."""
    return bool(concept.definitions) or any(term.contexts for term in concept.terms)


def with_stored(parts: Iterable[Part], concept: Concept | None, text: str, language: str) -> Iterator[Part]:
    """For the parts of one term, whose language they are given."""
    term = term_named(concept, text, language) if concept else None
    stored = _stored_values(concept, term, language) if concept else {}
    for part in parts:
        if value := stored.get(part.kind):
            yield Part(kind=part.kind, language=language, value=value, stored=True)
        elif not (concept and _has_already(concept, term, part, language)):
            part.language = language
            yield part


def _stored_values(concept: Concept, term: ConceptTerm | None, language: str) -> dict["Part.Kind.ValueType", Value]:
    definitions = [one for one in concept.definitions if code_of(one.language or language) == language]
    passages = {Part.KIND_DEFINITION: definitions, Part.KIND_CONTEXT: term.contexts if term else ()}
    values = {kind: Value(text=some[0].text, source=some[0].source) for kind, some in passages.items() if some}
    if term:
        texts = {
            Part.KIND_TERM: term.text,
            Part.KIND_EQUIVALENT: term.text,
            Part.KIND_PART_OF_SPEECH: term.part_of_speech,
            Part.KIND_GENDER: term.gender,
        }
        values |= {kind: Value(text=text) for kind, text in texts.items() if text}
    return values


def _has_already(concept: Concept, term: ConceptTerm | None, part: Part, language: str) -> bool:
    """Once she has chosen a term's collocations, no more are proposed."""
    if part.kind == Part.KIND_COLLOCATION:
        return term is not None and any(field.name == COLLOCATION for field in term.fields)
    if part.kind in (Part.KIND_VARIANT, Part.KIND_ACRONYM):
        return term_named(concept, part.value.text or part.alternatives[0].text, language) is not None
    return False
