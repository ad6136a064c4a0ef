"""Take back any change, and keep what was done since."""

from collections.abc import Iterator
from dataclasses import replace

from termspace.base.text import normalise
from termspace.errors import ConflictError, InvalidInputError
from termspace.relations.kinds import Relation
from termspace.store.termbase.deciding import Pair
from termspace.store.termbase.decisions import Decision, outcomes
from termspace.store.termbase.edit import Edit
from termspace.store.termbase.records import Action, Change
from termspace.store.termbase.reverting import Reversal
from termspace.store.termbase.statements import holding, standing
from termspace.termbase.model import Concept


def undo(edit: Edit, id_: int) -> Change:
    """Returns the undoing. To undo that is to do the change again."""
    change = edit.change(id_)
    if change.undone_in:
        return edit.change(change.undone_in)
    original = edit.change(change.undoes) if change.undoes else change
    if original.undoes:  # it brought a change back
        return undo(edit, original.undoes)
    if change.action == Action.JOIN:
        raise InvalidInputError("what a space brought with it cannot be undone at once; undo or delete its parts")
    again = original is not change
    if original.action == Action.DECIDE:
        _restate(edit, change, edit.decisions("decisions_by_id", ids=[original.id])[0], again=again)
    else:
        _revert(edit, change)
    edit.rows("mark_change", id=change.id, undone_in=edit.id)
    if again:
        edit.rows("mark_change", id=original.id, undone_in=None)
    summary = f"{'Redid' if again else 'Undid'} change {original.id}: {original.summary}"
    return edit.record(Action.UNDO, summary, undoes=change.id)


def _restate(edit: Edit, change: Change, decision: Decision, *, again: bool) -> None:
    """Make the pair what its other decisions say, but for what an edit or an import has made of it since."""
    term = decision.link.term
    marked = replace(decision, undone_by=None if again else edit.author.name, undone_at=None if again else edit.time)
    history = edit.histories({decision.key})
    before = outcomes(history, term)
    after = outcomes([marked if other.id == decision.id else other for other in history], term)
    edit.rows("mark_decision", id=decision.id, undone_by=marked.undone_by, undone_at=marked.undone_at)
    pair = Pair(edit, decision.language, term, decision.link.related)
    said = pair.statements()
    truth = holding(said, term)
    wanted = {r: after[r].direction if before[r].direction == truth[r] else truth[r] for r in Relation}
    if not again and any(isinstance(statement.origin, Concept) for statement in said):
        wanted[Relation.SYNONYM] = truth[Relation.SYNONYM]  # no decision put them in one concept
    if wanted == truth and before == after:
        return
    if change.termbase == edit.termbase and not (reversal := Reversal(edit, change.id)).obstacles:
        reversal.apply()  # which also brings back a partitive link, or a concept that was split
    truth = holding(pair.statements(), term)
    placing = after[Relation.HIERARCHY].decision
    unmet = {relation: direction for relation, direction in wanted.items() if direction != truth[relation]}
    pair.settle(unmet, partitive=bool(placing and placing.partitive))


def _revert(edit: Edit, change: Change) -> None:
    reversal = Reversal(edit, change.id)
    for later in _in_the_way(edit, change, reversal):
        raise _rests_on(change, later)
    keys = {normalise(term.text) for concept in edit.concepts(reversal.touched).values() for term in concept.terms}
    keys |= {normalise(term.text) for concept in reversal.concepts.values() if concept for term in concept.terms}
    decisions = edit.decisions("decisions_on_terms", keys=list(keys))
    stood = standing(edit, decisions)
    reversal.apply()
    if overturned := [id_ for id_ in stood.keys() - standing(edit, decisions).keys() if id_ > change.id]:
        raise _rests_on(change, edit.change(max(overturned)))


def _in_the_way(edit: Edit, change: Change, reversal: Reversal) -> Iterator[Change]:
    """The later changes that made the obstacles, newest first. Any that were undone have left only traces."""
    ids = list({id_ for obstacle in reversal.obstacles for id_ in obstacle.concepts})
    touched: dict[int, dict[str, bool]] = {}
    for later, id_, altered in edit.rows("changes_to_concepts", ids=ids, after=change.id):
        touched.setdefault(later, {})[id_] = altered
    for later in edit.changes(touched):
        spent = later.undone_in or later.action == Action.UNDO
        if not spent and any(obstacle.made_by(touched[later.id]) for obstacle in reversal.obstacles):
            yield later


def _rests_on(change: Change, later: Change) -> ConflictError:
    return ConflictError(f"change {change.id} cannot be undone before {later}")
