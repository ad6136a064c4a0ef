"""Concepts as they are typed on a command line, and as they are printed."""

import re
from collections.abc import Iterable, Sequence

from service.commands.shared import label
from termspace import Client, InvalidInputError, NotFoundError, pb
from termspace.base.command import out, print_table

_LANGUAGE_FIRST = re.compile(r"([a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*):(?![\s/])(.+)", re.DOTALL)
_LINK_WORDS = {pb.LINK_KIND_WHOLE: "part of", pb.LINK_KIND_PART: "has part", pb.LINK_KIND_CROSS_REFERENCE: "see also"}


def language_and_text(typed: str, default: str = "") -> tuple[str, str]:
    """`fr:pale` is French."""
    found = _LANGUAGE_FIRST.fullmatch(typed)
    return (found[1], found[2]) if found else (default, typed)


def term_of(typed: str, default: str = "") -> pb.Concept.Term:
    language, text = language_and_text(typed, default)
    return pb.Concept.Term(text=text, language=language)


def passages_of(typed: Iterable[str] | None, default: str = "", source: str = "") -> list[pb.Concept.Passage]:
    parts = (language_and_text(text, default) for text in typed or ())
    return [pb.Concept.Passage(text=text, language=language, source=source) for language, text in parts]


def find_concept(client: Client, typed: str) -> pb.Concept:
    """By its id, or by a term that no other concept has."""
    try:
        return client.call(client.termbase.ListConcepts, pb.ListConceptsRequest(id=typed)).concepts[0]
    except NotFoundError:
        language, text = language_and_text(typed)
    named = client.call(client.termbase.ListConcepts, pb.ListConceptsRequest(term=text, language=language)).concepts
    found = [concept for concept in named if any(term.text == text for term in concept.terms)] or named
    if len(found) > 1:
        choices = "; ".join(f"{concept.id} ({_terms(concept)})" for concept in found)
        raise InvalidInputError(f"'{text}' names several concepts, so give an id: {choices}")
    if not found:
        similar = client.call(client.termbase.ListConcepts, pb.ListConceptsRequest(query=text, limit=5)).concepts
        hint = f". Did you mean: {', '.join(concept.name for concept in similar)}?" if similar else ""
        raise NotFoundError(f"no concept has the id or the term '{typed}'{hint}")
    return found[0]


def find_term(concept: pb.Concept, typed: str) -> pb.Concept.Term | None:
    language, text = language_and_text(typed)
    found = [term for term in concept.terms if term.text == text and language.lower() in ("", term.language.lower())]
    if len(found) > 1:
        raise InvalidInputError(f"'{text}' is there in several languages; write {found[0].language}:{text}")
    return found[0] if found else None


def own_term(concept: pb.Concept, typed: str) -> pb.Concept.Term:
    if (term := find_term(concept, typed)) is None:
        raise NotFoundError(f"'{concept.name}' has no term '{typed}'; it has {_terms(concept)}")
    return term


def print_concepts(concepts: Sequence[pb.Concept]) -> None:
    rows = (
        (c.id, c.name + " ▸" * c.has_children, _terms(c, but=c.name), c.subject, _state(c), _flaws(c)) for c in concepts
    )
    print_table(["id", "concept", "other terms", "subject", "state", ""], rows)


def print_concept(concept: pb.Concept) -> None:
    out.print(f"{concept.name}  [{concept.id}, revision {concept.revision}]", style="bold")
    if concept.state != pb.REVIEW_STATE_DRAFT:
        out.print(f"  state: {_state(concept)}")
    if concept.subject:
        out.print(f"  subject: {concept.subject}")
    for language in dict.fromkeys(
        ["", *(part.language for part in concept.terms), *(d.language for d in concept.definitions)]
    ):
        for term in (term for term in concept.terms if term.language == language):
            traits = (label(pb.TermStatus, term.status), term.part_of_speech, term.gender, term.type)
            out.print(f"  {language}: {term.text}" + (f" ({', '.join(filter(None, traits))})" if any(traits) else ""))
            _print_passages("      context", term.contexts)
            _print_passages("      note", term.notes)
        _print_passages("  definition", [d for d in concept.definitions if d.language == language])
    _print_passages("  note", concept.notes)
    for link in concept.links:
        kind = _LINK_WORDS.get(link.kind) or label(pb.LinkKind, link.kind)
        named = f", for '{link.term}'" if link.term not in ("", concept.name) else ""
        out.print(f"  {kind}: {link.related or link.target_name} [{link.target}]{named}")
    for field in concept.fields:
        out.print(f"  {field.name}: {field.value or field.target}", style="dim")
    for comment in concept.comments:
        out.print(f"  comment by {comment.editor} on {comment.create_time.ToDatetime():%Y-%m-%d}: {comment.text}")


def _print_passages(heading: str, passages: Iterable[pb.Concept.Passage]) -> None:
    for passage in passages:
        language = f" ({passage.language})" if passage.language else ""
        out.print(f"{heading}{language}: {passage.text}" + (f" [{passage.source}]" if passage.source else ""))


def _terms(concept: pb.Concept, but: str = "") -> str:
    own = next((term for term in concept.terms if term.text == but), None)
    return ", ".join(f"{term.language}:{term.text}" for term in concept.terms if term != own)


def _state(concept: pb.Concept) -> str:
    return label(pb.ReviewState, concept.state)


def _flaws(concept: pb.Concept) -> str:
    return ", ".join(label(pb.Flaw, flaw) for flaw in concept.flaws)
