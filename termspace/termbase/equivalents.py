"""Join a term and its equivalent in one concept, without guessing which meaning is meant."""

from dataclasses import replace

from termspace.errors import InvalidInputError
from termspace.termbase import operations
from termspace.termbase.model import Concept, ConceptTerm
from termspace.termbase.naming import ambiguity, term_named
from termspace.termbase.pairs import name_of, terms_in
from termspace.termbase.working_copy import WorkingCopy


def join_equivalent(
    edit: WorkingCopy, term: ConceptTerm, equivalent: ConceptTerm, meant: str = "", also_meant: str = ""
) -> str:
    """Returns the id of the concept that has both. Where two concepts are meant, they are merged."""
    if meant or also_meant:
        concepts = [edit.concept(id_) for id_ in dict.fromkeys(filter(None, (meant, also_meant)))]
        for concept in concepts:
            if not any(term_named(concept, one.text, one.language) for one in (term, equivalent)):
                raise InvalidInputError(f"the concept '{name_of(concept)}' has neither term")
    else:
        concepts = _concepts_to_join(edit, term, equivalent)
    if not concepts:
        id_ = operations.new_id()
        operations.create(edit, Concept(id=id_, terms=(term, equivalent)))
        return id_
    id_, *others = (concept.id for concept in concepts)
    for other in others:
        operations.merge(edit, id_, other, term.language)
    whole = edit.concept(id_)
    operations.amend(edit, Concept(id=id_, terms=(_as_spelt(whole, term), _as_spelt(whole, equivalent))))
    return id_


def _concepts_to_join(edit: WorkingCopy, term: ConceptTerm, equivalent: ConceptTerm) -> list[Concept]:
    ours, theirs = (edit.named(one.text, one.language) for one in (term, equivalent))
    if shared := [concept for id_, concept in ours.items() if id_ in theirs]:
        return shared[:1]
    # To bring in the terms that the equivalent has already would make them synonyms, which nobody has said.
    paired = any(terms_in(concept, term.language) for concept in theirs.values())
    if len(ours) > 1 or len(theirs) > 1 or paired:
        raise ambiguity(term.text if len(ours) > 1 else equivalent.text, (ours | theirs).values(), term.language)
    return list((ours | theirs).values())


def _as_spelt(concept: Concept, term: ConceptTerm) -> ConceptTerm:
    own = term_named(concept, term.text, term.language)
    return replace(term, text=own.text, language=own.language) if own else term
