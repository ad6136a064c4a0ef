"""What editors do to concepts. Each operation returns a sentence, made from what it did, for the history."""

import uuid
from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace

from termspace.errors import InvalidInputError, NotFoundError
from termspace.termbase.contents import amended, checked, combined, is_bare
from termspace.termbase.links import Edge, one_in_each_slot
from termspace.termbase.model import Concept, ConceptTerm, LinkKind
from termspace.termbase.naming import ConceptsByTerm, term_named
from termspace.termbase.pairs import head_of, name_of, stable_id
from termspace.termbase.parts import differences, identity
from termspace.termbase.working_copy import WorkingCopy

_DIFFERENCES_NAMED = 9


def new_id() -> str:
    return stable_id(uuid.uuid4().hex)


def create(edit: WorkingCopy, concept: Concept) -> str:
    concept = checked(replace(concept, id=concept.id or new_id()))
    if concept.id in edit:
        raise InvalidInputError(f"the id '{concept.id}' is taken, by '{name_of(edit.concept(concept.id))}'")
    existing = edit.by_term(term.text for term in concept.terms)
    shared = [term.text for term in concept.terms if existing.find(term.text, term.language)]
    edit.put(concept)
    return f"Created '{name_of(concept)}'" + (f", as another meaning of '{shared[0][:200]}'" if shared else "")


def overwrite(edit: WorkingCopy, concept: Concept) -> str:
    edit.check_contents_seen(concept.id)
    old = edit.concept(concept.id)
    concept = replace(concept, state=old.state, comments=old.comments, for_links=old.for_links)
    edit.put(checked(concept))
    found = [words for words, _ in differences(old, concept)]
    if len(found) > _DIFFERENCES_NAMED + 1:
        found[_DIFFERENCES_NAMED:] = [f"and {len(found) - _DIFFERENCES_NAMED} more"]
    return f"Edited '{name_of(old)}': {'; '.join(found) or 'no difference'}"


def amend(edit: WorkingCopy, addition: Concept) -> str:
    concept = edit.concept(addition.id)
    own = ConceptsByTerm([concept])
    for term in addition.terms:
        known = own.find(term.text, term.language) and term_named(concept, term.text, term.language)
        if known and known.text != term.text and is_bare(term):
            raise InvalidInputError(
                f"'{term.text[:80]}' is the term '{known.text[:80]}', which the concept has; "
                "to keep this spelling too, give it a status or a type"
            )
    return overwrite(edit, amended(concept, addition))


def delete(edit: WorkingCopy, id_: str) -> str:
    concept = edit.concept(id_)
    edit.remove(id_)
    return f"Deleted '{name_of(concept)}'"


def link(edit: WorkingCopy, edge: Edge) -> str:
    """It takes the place of any link that the two have in its relation."""
    source, target = _ends(edit, edge.source, edge.target)
    for concept, text in ((source, edge.term), (target, edge.related)):
        if text and text not in (term.text for term in concept.terms):
            raise InvalidInputError(f"'{name_of(concept)}' has no term {text[:80]!r}")
    rivals = [old for old in edit.edges_between([edge.source], [edge.target]) if old.slot == edge.slot]
    replaced = [old for old in rivals if old.meaning != edge.meaning]
    edit.unlink(*replaced)
    if rivals == replaced:
        edit.link(edge)
    summary = f"{'Linked' if rivals == replaced else 'Linked already'}: {in_words(edit, edge)}"
    return summary + (f", in place of: {in_words(edit, replaced[0])}" if replaced else "")


def unlink(edit: WorkingCopy, source: str, kind: LinkKind | None, target: str) -> str:
    names = " and ".join(f"'{name_of(concept)}'" for concept in _ends(edit, source, target))
    edges = edit.edges_between([source], [target])
    if kind:
        edges = [edge for edge in edges if edge.meaning == Edge(source, kind, target).meaning]
    if not edges:
        raise NotFoundError(f"{names} have no {'such ' if kind else ''}link")
    edit.unlink(*edges)
    return f"Unlinked {names}"


def merge(edit: WorkingCopy, id_: str, other_id: str, language: str) -> str:
    """Links stay on the terms that they joined in `language`. Of two to the same concept, the first's is kept."""
    edit.check_contents_seen(id_, other_id)
    concept, other = _ends(edit, id_, other_id)
    whole = checked(combined(concept, other))
    old_edges = sorted(edit.edges_of([id_, other_id]), key=lambda edge: other_id in edge.ends)
    edges = [edge for edge in old_edges if set(edge.ends) != {id_, other_id}]
    for part in (concept, other):
        head = head_of(part, language).text
        term = "" if head == head_of(whole, language).text else head
        edges = [edge.moved(part.id, id_, term) for edge in edges]
    edit.unlink(*old_edges)
    edit.remove(other_id)
    edit.put(whole)
    edges = list(dict.fromkeys(edges))
    edit.link(*edges)
    edit.check_cycles()  # while a link up and a link down to the same concept are both there
    edit.unlink(*set(edges) - set(one_in_each_slot(edges)))
    return f"Merged '{name_of(other)}' into '{name_of(concept)}'"


def split(edit: WorkingCopy, id_: str, terms: Sequence[ConceptTerm]) -> str:
    edit.check_contents_seen(id_)
    concept = edit.concept(id_)
    own = {identity(term) for term in concept.terms}
    for term in terms:
        if identity(term) not in own:
            raise InvalidInputError(f"'{name_of(concept)}' has no term {term.text[:80]!r} in '{term.language}'")
    new = split_off(edit, concept, {identity(term) for term in terms})
    return f"Split '{name_of(new)}' from '{name_of(edit.concept(id_))}'"


def split_off(edit: WorkingCopy, concept: Concept, leaving: Collection[Hashable]) -> Concept:
    """Returns the new concept. `leaving` has the identities of its terms."""
    gone = tuple(term for term in concept.terms if identity(term) in leaving)
    kept = tuple(term for term in concept.terms if identity(term) not in leaving)
    if not (gone and kept):
        raise InvalidInputError("a split must move at least one term, and leave at least one")
    new = Concept(id=new_id(), terms=gone, subject=concept.subject)
    edit.put(replace(concept, terms=kept, for_links=False), new)
    texts = {term.text for term in gone}
    following = [edge for edge in edit.edges_of([concept.id]) if edge.seen_from(concept.id).term in texts]
    edit.unlink(*following)
    edit.link(*(edge.moved(concept.id, new.id) for edge in following))
    return new


def in_words(edit: WorkingCopy, edge: Edge) -> str:
    return edge.in_words(name_of(edit.concept(edge.source)), name_of(edit.concept(edge.target)))


def _ends(edit: WorkingCopy, source: str, target: str) -> tuple[Concept, Concept]:
    if source == target:
        raise InvalidInputError("that needs two different concepts")
    return edit.concept(source), edit.concept(target)
