"""Our records as the proto's messages."""

from collections.abc import Sequence

from termspace import pb
from termspace.errors import InvalidInputError
from termspace.language.lookup import How
from termspace.language.term import Term
from termspace.relations.kinds import Direction, Relation
from termspace.termbase.verdicts import Decision
from termspace.wire import DIRECTION_CODES, RELATION_CODES, RELATIONS

MATCHES = {how: pb.Match.Value(f"MATCH_{how.name}") for how in How}

_FEW_OCCURRENCES = 10
LARGEST_COUNT = 2**32 - 1


def warning(term: Term) -> str:
    """Empty for a well attested term, and in a space without a corpus."""
    if 0 < term.frequency < _FEW_OCCURRENCES:
        return f"“{term.display}” has few occurrences ({term.frequency})."
    return f"“{term.display}” occurs in one document only." if term.documents == 1 else ""


def term_message(id_: int, terms: Sequence[Term]) -> pb.Term:
    term = terms[id_]
    return pb.Term(
        term=term.display,
        forms=term.forms,
        pos=list(term.pos),
        frequency=min(term.frequency, LARGEST_COUNT),
        documents=term.documents,
        variants=[terms[variant].display for variant in term.variants],
    )


def decision_message(decision: Decision, *, unresolved: bool = False) -> pb.Decision:
    link = decision.link
    message = pb.Decision(
        id=decision.id,
        term=link.term,
        related=link.related,
        relation=RELATION_CODES[link.relation],
        verdict=verdict_in(link.relation, decision),
        editor=decision.editor,
        undone_by=decision.undone_by or "",
        unresolved=unresolved,
        partitive=decision.partitive,
        concept=decision.concept,
        related_concept=decision.related_concept,
    )
    if decision.relabels and decision.accepted_as:
        message.new_relation = RELATION_CODES[decision.accepted_as]
    if decision.accepted_as == Relation.HIERARCHY:
        message.direction = DIRECTION_CODES[Direction(link.direction)]
    if decision.decided_at:
        message.decide_time.FromDatetime(decision.decided_at)
    if decision.undone_at:
        message.undo_time.FromDatetime(decision.undone_at)
    return message


def verdict_in(relation: Relation, decision: Decision) -> "pb.Verdict.ValueType":
    if decision.accepted_as is None:
        return pb.VERDICT_REJECTED
    return pb.VERDICT_ACCEPTED if decision.accepted_as == relation else pb.VERDICT_RELABELLED


def relation_of(code: "pb.Relation.ValueType", field: str = "relation") -> Relation:
    if code not in RELATIONS:
        raise InvalidInputError(f"{field} must be one of {', '.join(map(pb.Relation.Name, RELATIONS))}")
    return RELATIONS[code]
