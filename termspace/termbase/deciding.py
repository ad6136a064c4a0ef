"""Carry out a verdict on two concepts: an acceptance is a link, a rejection a record, and a relabelling both."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from termspace.errors import InvalidInputError
from termspace.language.matching import same_term, term_stem
from termspace.relations.kinds import Direction, Link, Relation
from termspace.termbase.links import DOWNWARDS, PARTITIVE, UPWARDS, Edge
from termspace.termbase.model import LinkKind, label_of
from termspace.termbase.naming import ambiguity, term_named
from termspace.termbase.operations import split_off
from termspace.termbase.pairs import LINK_KINDS, name_of, terms_in
from termspace.termbase.parts import identity
from termspace.termbase.reader import State
from termspace.termbase.rejections import Referents
from termspace.termbase.verdicts import Decision, End, Rejection
from termspace.termbase.working_copy import WorkingCopy

_PARTITIVE_KINDS = {Direction.BROADER: LinkKind.WHOLE, Direction.NARROWER: LinkKind.PART}


def decide(edit: WorkingCopy, asked: Decision) -> Decision:
    """The decision as it was carried out. Where there is nothing to save, its id is not the edit's."""
    language, proposed, accepted_as = asked.language, asked.link.relation, asked.accepted_as
    one = _end(edit, asked.link.term, asked.concept, language)
    other = _end(edit, asked.link.related, asked.related_concept, language)
    if one.concept == other.concept and same_term(one.text, other.text, language):
        raise InvalidInputError("a term cannot be related to itself")
    if one.concept and one.concept == other.concept:
        if proposed == accepted_as == Relation.SYNONYM:
            return _as_stored(asked, one, other, None)
        one, other = _within_one_concept(edit, asked, one, other)

    links = edit.edges_between([one.concept], [other.concept])
    rejections = [rejection for rejection, *_ in rejections_of(edit, language, one, other)]
    taken_back = [rejection.instead for rejection in rejections if rejection.relation == proposed]
    old_links = [edge for edge in links if edge.relation and edge.relation in (proposed, accepted_as, *taken_back)]
    old_rejections = [rejection for rejection in rejections if rejection.relation in (proposed, accepted_as)]
    edit.unlink(*old_links)
    edit.remove_verdicts(*old_rejections)

    edge = rejection = None
    if accepted_as and not (one.concept and one.concept == other.concept):
        one, other = (End(end.text, end.concept or edit.put_placeholder(end.text, language)) for end in (one, other))
        kind = _kind(asked, accepted_as, [link.seen_from(one.concept) for link in old_links])
        edge = Edge(one.concept, kind, other.concept, one.text, other.text, edit.id)
        edit.link(edge)
    if accepted_as != proposed:
        ends = (one, other)
        rejection = Rejection(language=language, relation=proposed, ends=ends, instead=accepted_as, decision=edit.id)
        edit.put_verdicts(rejection)
    else:
        # The link is now accepted in its own right, so a new verdict on a relabelled row leaves it alone.
        edit.put_verdicts(*(replace(old, instead=None) for old in rejections if old.instead == accepted_as))

    if _meaning(old_links, old_rejections) != _meaning([edge] if edge else [], [rejection] if rejection else []):
        edit.check_seen(own_too=False)
    elif earlier := _own_decision(edit, [*old_links, *old_rejections]):
        return earlier  # a client that sends no request id may still send a verdict again after losing the answer
    return replace(_as_stored(asked, one, other, edge), id=edit.id, editor=edit.author.name, decided_at=edit.time)


def rejections_of(state: State, language: str, one: End, other: End | None = None) -> Iterator[tuple[Rejection, End]]:
    """Those that are about the first end, and about the second if it is given; each with its own second end."""
    concept = state.concepts([one.concept]).get(one.concept)
    texts = [term.text for term in terms_in(concept, language)] if concept else [one.text]
    found = state.verdicts_on({one.concept, *map(term_stem, texts)}).values()
    rejections = [verdict for verdict in found if isinstance(verdict, Rejection) and verdict.language == language]
    referents = Referents(state, (end for rejection in rejections for end in rejection.ends))

    def means(recorded: End, end: End) -> bool:
        concepts = referents.of(recorded, language)
        return end.concept in concepts if concepts else not end.concept and same_term(recorded.text, end.text, language)

    for rejection in rejections:
        for near, far in (rejection.ends, rejection.ends[::-1]):
            if means(near, one) and (other is None or means(far, other)):
                yield rejection, far
                break


def direction_of(edge: Edge) -> Direction:
    if edge.kind in UPWARDS:
        return Direction.BROADER
    return Direction.NARROWER if edge.kind in DOWNWARDS else Direction.UNKNOWN


def _end(edit: WorkingCopy, text: str, id_: str, language: str) -> End:
    """The concept that is meant, if there is one, and the term as it spells it."""
    choices = [edit.concept(id_)] if id_ else list(edit.named(text, language).values())
    if not choices:
        return End(text)
    if len(choices) > 1:
        raise ambiguity(text, choices, language)
    [concept] = choices
    term = term_named(concept, text, language) if text else next(iter(terms_in(concept, language)), None)
    if term is None:
        raise InvalidInputError(f"'{name_of(concept)}' has no term {text and repr(text) + ' '}in '{language}'")
    return End(term.text, concept.id)


def _within_one_concept(edit: WorkingCopy, asked: Decision, one: End, other: End) -> tuple[End, End]:
    """Where they are no longer to be synonyms, the lesser term leaves for a concept of its own."""
    if asked.link.relation != Relation.SYNONYM:
        if asked.accepted_as in (None, Relation.SYNONYM):
            return one, other
        raise InvalidInputError(
            f"'{one.text}' and '{other.text}' name one concept; relabel them from synonym, or split it first"
        )
    concept = edit.concept(one.concept)
    terms = terms_in(concept, asked.language)
    lesser = [term.text for term in terms if term.text in (one.text, other.text)][-1]
    new = split_off(edit, concept, {identity(term) for term in terms if same_term(term.text, lesser, asked.language)})
    moved = End(lesser, new.id)
    return (moved, other) if lesser == one.text else (one, moved)


def _kind(asked: Decision, relation: Relation, old: Sequence[Edge]) -> LinkKind:
    """Accepting again without a direction keeps the one that was given."""
    if relation != Relation.HIERARCHY:
        return LINK_KINDS[relation]
    if not asked.link.direction:
        return next((edge.kind for edge in old if edge.relation == relation), LinkKind.HIERARCHY)
    return _PARTITIVE_KINDS[asked.link.direction] if asked.partitive else LINK_KINDS[label_of(asked.link)]


def _meaning(links: Sequence[Edge], rejections: Sequence[Rejection]) -> set[object]:
    return {*(edge.meaning for edge in links), *((old.relation, old.instead) for old in rejections)}


def _own_decision(edit: WorkingCopy, records: Sequence[Edge | Rejection]) -> Decision | None:
    """The author's one decision that made all of these, if there is such."""
    ids = {record.decision for record in records}
    found = edit.stored.decisions(ids).values() if len(ids) == 1 else ()
    return next((decision for decision in found if decision.editor == edit.author.name), None)


def _as_stored(asked: Decision, one: End, other: End, edge: Edge | None) -> Decision:
    direction = direction_of(edge) if edge else Direction.UNKNOWN
    return replace(
        asked,
        link=Link(term=one.text, related=other.text, relation=asked.link.relation, direction=direction),
        concept=one.concept,
        related_concept=other.concept,
        partitive=bool(edge and edge.kind in PARTITIVE),
    )
