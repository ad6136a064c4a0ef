"""Carry out a verdict on a pair: an accepted one is a link, and a rejected one is stated nowhere."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from psycopg.types.json import Json

from termspace.base.text import normalise
from termspace.errors import InvalidInputError
from termspace.relations.kinds import Direction, Link, Relation
from termspace.store.termbase.contents import identity
from termspace.store.termbase.decisions import Decision, Outcome, outcomes, pair_key, spelling
from termspace.store.termbase.edit import Edit
from termspace.store.termbase.operations import changes_to_both, split_off
from termspace.store.termbase.records import ANONYMOUS, Action, Edge, placeholder
from termspace.store.termbase.statements import Statement, holding, statements_on
from termspace.termbase.model import Concept, LinkKind, label_of
from termspace.termbase.pairs import LINK_KINDS, terms_in

_PARTITIVE = {Direction.BROADER: LinkKind.WHOLE, Direction.NARROWER: LinkKind.PART}


def decide(
    edit: Edit, space: str, language: str, link: Link, accepted_as: Relation | None, *, partitive: bool = False
) -> Decision:
    if change := edit.repeated(Action.DECIDE):
        return edit.decisions("decisions_by_id", ids=[change.id])[0]
    pair = Pair(edit, language, link.term, link.related)
    history = edit.histories({pair.key})
    truth = holding(pair.statements(), link.term)
    found = {r: truth[r] for r, outcome in outcomes(history, link.term).items() if outcome.direction != truth[r]}
    if accepted_as == Relation.HIERARCHY:
        link = replace(link, direction=link.direction or truth[accepted_as] or Direction.UNKNOWN)
    decision = Decision(
        id=edit.id,
        space=space,
        language=language,
        link=link,
        accepted_as=accepted_as,
        partitive=partitive and bool(link.direction),
        found=found,
        editor=edit.author.name,
        decided_at=edit.time,
    )
    if history and not found and _repeats(decision, history[-1]):
        return history[-1]
    before = outcomes([*history, replace(decision, undone_at=edit.time)], link.term)
    after = outcomes([*history, decision], link.term)
    wanted = {relation: outcome.direction for relation, outcome in after.items() if outcome.decision is decision}
    overruled = [before[relation] for relation in wanted if wanted[relation] != truth[relation]]
    _check_overruling(pair, overruled, decided=any(not earlier.undone_at for earlier in history))
    pair.settle(wanted, partitive=decision.partitive)
    edit.record(Action.DECIDE, str(decision))
    _store(edit, decision)
    return decision


class Pair:
    """Two texts, and the concepts that must be made to say what was decided of them."""

    def __init__(self, edit: Edit, language: str, term: str, related: str) -> None:
        self.edit = edit
        self.key = pair_key(language, term, related)
        self.term = term
        self.related = related

    def statements(self) -> list[Statement]:
        return statements_on(self.edit, [self.key])[self.key]

    def concepts_of(self, text: str) -> dict[str, Concept]:
        return self.edit.named(self.key.language, {normalise(text)})

    def settle(self, wanted: Mapping[Relation, Direction | None], *, partitive: bool = False) -> None:
        """Make each relation hold in the given direction, or not at all. A partitive link never turns generic."""
        for relation in sorted(wanted, key=lambda relation: wanted[relation] is not None):
            direction = wanted[relation]
            said = [statement for statement in self.statements() if statement.pair.relation == relation]
            right = [statement for statement in said if statement.direction_from(self.term) == direction]
            if partitive and direction:
                right = [statement for statement in right if statement.partitive]
            self._retract([statement for statement in said if statement not in right])
            if direction is not None:
                link = Link(term=self.term, related=self.related, relation=relation, direction=direction)
                self._assert(
                    link, _PARTITIVE[direction] if partitive and direction else LINK_KINDS[label_of(link)], right
                )

    def _retract(self, said: Sequence[Statement]) -> None:
        self.edit.unlink([statement.origin for statement in said if isinstance(statement.origin, Edge)])
        for id_ in {statement.origin.id for statement in said if isinstance(statement.origin, Concept)}:
            self._part(id_)

    def _part(self, id_: str) -> None:
        """The lesser term leaves the concept, and stays a near-synonym of the others there."""
        while True:
            concept = self.edit.concept(id_)
            terms = terms_in(concept, self.key.language)
            both = [term for term in terms if spelling(term.text) in (self.key.first, self.key.second)]
            leaving = [term for term in terms if term.text == both[-1].text]
            others = dict.fromkeys(term.text for term in terms if term not in leaving)
            rejected = [text for text in others if pair_key(self.key.language, both[-1].text, text) == self.key]
            if not rejected:
                return
            new = split_off(self.edit, concept, {identity(term) for term in leaving})
            kept = [text for text in others if text not in rejected]
            self.edit.link([Edge(new.id, LinkKind.NEAR_SYNONYM, id_, both[-1].text, text) for text in kept])

    def _assert(self, link: Link, kind: LinkKind, said: Sequence[Statement]) -> None:
        for pair, origin in said:
            if {pair.term, pair.related} == {link.term, link.related}:
                if isinstance(origin, Edge) and not (origin.term or origin.related):
                    # From now on it stays with these terms, whichever are preferred.
                    self.edit.unlink([origin])
                    self.edit.link([Edge(origin.source, origin.kind, origin.target, pair.term, pair.related)])
                return
        homes = product(self._homes(link.term), self._homes(link.related))
        ends = [(source, target) for source, target in homes if source != target]
        if not ends:
            raise InvalidInputError(
                f"'{link.term}' and '{link.related}' name one concept; relabel them from synonym, or split it first"
            )
        source, target = ends[0]
        self.edit.link([Edge(source, kind, target, link.term, link.related)])

    def _homes(self, text: str) -> list[str]:
        """The concepts that have this very text, first those that it heads. One is made if there is none."""
        places = {}
        for id_, concept in self.concepts_of(text).items():
            texts = [term.text for term in terms_in(concept, self.key.language)]
            if text in texts:
                places[id_] = texts.index(text)
        if places:
            return sorted(places, key=lambda id_: places[id_] > 0)
        concept = placeholder(text, self.key.language, self.edit)
        self.edit.put([concept])
        return [concept.id]


def _repeats(decision: Decision, last: Decision) -> bool:
    """A client that sends no request id may still send a verdict again after losing the answer."""
    return replace(decision, id=last.id, decided_at=last.decided_at, found=last.found) == last


def _check_overruling(pair: Pair, overruled: Sequence[Outcome], *, decided: bool) -> None:
    """A link that is new overrules nobody, unless the pair was `decided` before and has been unlinked."""
    edit = pair.edit
    if edit.author.revision is None:
        return
    changes = edit.changes(outcome.decision.id for outcome in overruled if outcome.decision)
    if any(outcome.decision is None and (decided or outcome.direction is not None) for outcome in overruled):
        touching = edit.changes(changes_to_both(edit, pair.concepts_of(pair.term), pair.concepts_of(pair.related)))
        changes += [c for c in touching if c.action not in (Action.DECIDE, Action.UNDO) and not c.undone_in][:1]
    for change in changes:
        if change.id > edit.author.revision and (change.editor != edit.author.name or change.editor == ANONYMOUS):
            raise edit.conflict(change.id)


def _store(edit: Edit, decision: Decision) -> None:
    link = decision.link
    edit.rows(
        "add_decision",
        id=decision.id,
        space=decision.space,
        language=decision.language,
        term=link.term,
        related=link.related,
        term_key=normalise(link.term),
        related_key=normalise(link.related),
        relation=link.relation.value,
        accepted_as=decision.accepted_as and decision.accepted_as.value,
        direction=link.direction.value,
        partitive=decision.partitive,
        found=Json(decision.found),
        editor=decision.editor,
        decided_at=decision.decided_at,
    )
