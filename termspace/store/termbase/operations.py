"""What editors do to concepts. Each operation returns a sentence for the history."""

import uuid
from collections.abc import Collection, Sequence
from dataclasses import replace

from termspace.errors import InvalidInputError, NotFoundError
from termspace.store.termbase.contents import amended, checked, differences, identity, merged
from termspace.store.termbase.edit import Edit
from termspace.store.termbase.records import HIERARCHICAL, Edge, head_of, name_of
from termspace.termbase.model import Concept, LinkKind, Term
from termspace.termbase.pairs import stable_id

_LINK_WORDS = {
    LinkKind.BROADER: "is a kind of",
    LinkKind.NARROWER: "is broader than",
    LinkKind.WHOLE: "is part of",
    LinkKind.PART: "has the part",
    LinkKind.HIERARCHY: "is broader or narrower than",
    LinkKind.NEAR_SYNONYM: "is a near-synonym of",
    LinkKind.ANTONYM: "is the opposite of",
    LinkKind.DERIVATIVE: "is a derivative of",
    LinkKind.FRAME: "is associated with",
    LinkKind.CROSS_REFERENCE: "refers to",
}


def new_id() -> str:
    return stable_id(uuid.uuid4().hex)


def create(edit: Edit, concept: Concept) -> str:
    concept = checked(replace(concept, id=concept.id or new_id()))
    if concept.id in edit:
        raise InvalidInputError(f"the id '{concept.id}' is taken, by '{name_of(edit.concept(concept.id))}'")
    edit.put([concept])
    return f"Created '{name_of(concept)}'"


def overwrite(edit: Edit, concept: Concept) -> str:
    edit.check_seen([concept.id])
    old = edit.concept(concept.id)
    edit.put([checked(concept)])
    return f"Edited '{name_of(old)}': {'; '.join(differences(old, concept)) or 'no difference'}"


def amend(edit: Edit, addition: Concept) -> str:
    edit.check_seen([addition.id])
    return overwrite(edit, amended(edit.concept(addition.id), addition))


def delete(edit: Edit, id_: str) -> str:
    edit.check_seen([id_], links=True)
    concept = edit.concept(id_)
    edit.remove([id_])
    return f"Deleted '{name_of(concept)}'"


def link(edit: Edit, edge: Edge) -> str:
    source, target = _ends(edit, edge.source, edge.target)
    for concept, text in ((source, edge.term), (target, edge.related)):
        if text and text not in (term.text for term in concept.terms):
            raise InvalidInputError(f"'{name_of(concept)}' has no term {text[:80]!r}")
    existing = edit.edges_among(edge.ends)
    places = [old for old in existing if old.kind in HIERARCHICAL and edge.kind in HIERARCHICAL]
    replaced = [old for old in places if not _is_a(old, edge.kind, edge.source)]
    edit.unlink(replaced)
    if not any(old.canonical == edge.canonical for old in existing):
        edit.link([edge])
    summary = f"Linked: '{name_of(source)}' {_LINK_WORDS[edge.kind]} '{name_of(target)}'"
    return summary + ", in place of their former link" * bool(replaced)


def unlink(edit: Edit, source: str, kind: LinkKind | None, target: str) -> str:
    names = " and ".join(f"'{name_of(concept)}'" for concept in _ends(edit, source, target))
    edges = [edge for edge in edit.edges_among([source, target]) if kind is None or _is_a(edge, kind, source)]
    if not edges:
        raise NotFoundError(f"{names} have no {'such ' if kind else ''}link")
    edit.unlink(edges)
    return f"Unlinked {names}"


def merge(edit: Edit, id_: str, other_id: str, language: str) -> str:
    """Links stay on the terms that they joined in `language`, so that no pair is lost or made up."""
    edit.check_seen([id_, other_id])
    concept, other = _ends(edit, id_, other_id)
    whole = merged(concept, other)
    old_edges = edit.edges_of([id_, other_id])
    edges = [edge for edge in old_edges if set(edge.ends) != {id_, other_id}]
    for part in (concept, other):
        head = head_of(part, language).text
        term = "" if head == head_of(whole, language).text else head
        edges = [edge.moved(part.id, id_, term) for edge in edges]
    edit.unlink(old_edges)
    edit.remove([other_id])
    edit.put([whole])
    edit.link(distinct(edges))
    return f"Merged '{name_of(other)}' into '{name_of(concept)}'"


def split(edit: Edit, id_: str, terms: Sequence[Term]) -> str:
    edit.check_seen([id_])
    concept = edit.concept(id_)
    own = {identity(term) for term in concept.terms}
    for term in terms:
        if identity(term) not in own:
            raise InvalidInputError(f"'{name_of(concept)}' has no term {term.text[:80]!r} in '{term.language}'")
    new = split_off(edit, concept, {identity(term) for term in terms})
    return f"Split '{name_of(new)}' from '{name_of(edit.concept(id_))}'"


def split_off(edit: Edit, concept: Concept, leaving: Collection[tuple[str, str]]) -> Concept:
    """Returns the new concept. `leaving` has the identities of its terms."""
    gone = tuple(term for term in concept.terms if identity(term) in leaving)
    kept = tuple(term for term in concept.terms if identity(term) not in leaving)
    if not (gone and kept):
        raise InvalidInputError("a split must move at least one term, and leave at least one")
    new = Concept(id=new_id(), terms=gone, subject=concept.subject)
    edit.put([replace(concept, terms=kept), new])
    texts = {term.text for term in gone}
    following = [edge for edge in edit.edges_of([concept.id]) if edge.term_at(concept.id) in texts]
    edit.unlink(following)
    edit.link([edge.moved(concept.id, new.id) for edge in following])
    return new


def distinct(edges: Sequence[Edge]) -> list[Edge]:
    """Each link once, as it is first stated."""
    kept: dict[Edge, Edge] = {}
    for edge in edges:
        kept.setdefault(edge.canonical, edge)
    return list(kept.values())


def changes_to_both(edit: Edit, ones: Collection[str], others: Collection[str]) -> list[int]:
    """The unseen changes that touched a concept on each side, oldest first."""
    sides = ({change for change, _ in edit.unseen(ids, links=True)} for ids in (ones, others))
    return sorted(set.intersection(*sides))


def _ends(edit: Edit, source: str, target: str) -> tuple[Concept, Concept]:
    if source == target:
        raise InvalidInputError("that needs two different concepts")
    for change in reversed(changes_to_both(edit, [source], [target])):
        raise edit.conflict(change)
    edit.check_seen([id_ for id_ in (source, target) if id_ not in edit])  # to say who deleted it
    return edit.concept(source), edit.concept(target)


def _is_a(edge: Edge, kind: LinkKind, source: str) -> bool:
    """Whether it is a link of this kind, seen from `source`."""
    if edge.source == source:
        return edge.kind == kind
    return edge.kind.inverse == kind != LinkKind.CROSS_REFERENCE
