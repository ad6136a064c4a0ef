"""The one undo. It puts back what a change touched, unless a later change that stands touched the same."""

from dataclasses import replace
from typing import NamedTuple

from termspace.errors import ConflictError, InvalidInputError
from termspace.termbase.changes import Action, Change, Delta, holds_any
from termspace.termbase.model import Concept
from termspace.termbase.pairs import name_of
from termspace.termbase.parts import Path
from termspace.termbase.three_way import Clash, ThreeWay
from termspace.termbase.working_copy import WorkingCopy


class Undoing(NamedTuple):
    original: Change
    """It is undone or, if it was undone, done again."""
    reverted: Change
    """The latest of it, its undoings and its redoings."""

    @property
    def redoes(self) -> bool:
        return bool(self.original.undone_in)

    @property
    def summary(self) -> str:
        return f"{'Redid' if self.redoes else 'Undid'} change {self.original.id}: {self.original.summary}"


class _AlteredError(ConflictError):
    """What is to be put back is no longer as the change left it."""

    def __init__(self, cause: str, concept: str = "") -> None:
        super().__init__(cause)
        self.concept = concept


def undone_in(edit: WorkingCopy, change: Change) -> Change | None:
    """The change that has undone this one already."""
    is_redoing = change.undoes not in (None, change.original)
    undoing = (edit.stored.change(change.original) if is_redoing else change).undone_in
    return edit.stored.change(undoing) if undoing else None


def undo(edit: WorkingCopy, change: Change) -> Undoing:
    """To undo an undoing is to do the change again."""
    if change.action == Action.JOIN:
        raise InvalidInputError("what a space brought with it cannot be undone at once; undo or delete its parts")
    original = edit.stored.change(change.original)
    reverted = edit.stored.latest_event(original.id)
    delta = edit.stored.delta(reverted.id)
    if not delta and original.action == Action.DECIDE and not original.undone_in:
        delta = edit.stored.made_by(original.id)  # it came here with its space
    if not delta:
        raise ConflictError(f"change {change.id} cannot be undone, as it has left nothing in this termbase")

    def check_free(paths: set[Path]) -> None:
        for later, theirs in edit.changes_to(paths, after=reverted.id):
            brought_it = later.action == Action.JOIN and original.action == Action.DECIDE
            if not brought_it and (holds_any(paths, theirs) or holds_any(theirs, paths)):
                raise _refusal(change, later)

    if later_import := edit.stored.next_import(original.id):
        raise _refusal(change, later_import)
    check_free(delta.paths())
    try:
        revert(edit, delta)
        for verdict in edit.settle():
            if verdict.key in delta.verdicts:
                raise _AlteredError(f"the concepts now go against {verdict}")
    except _AlteredError as error:
        check_free({(error.concept,)})
        raise ConflictError(f"change {change.id} cannot be undone: {error}") from None
    check_free(edit.delta().paths() - delta.paths())
    return Undoing(original, reverted)


def revert(edit: WorkingCopy, delta: Delta) -> None:
    now = edit.concepts(delta.concepts)
    added = {replace(edge.canonical, decision=0) for edge, was_added in delta.links.items() if was_added}
    present = edit.edges_of({edge.source for edge in added})
    edit.unlink(*(edge for edge in present if replace(edge.canonical, decision=0) in added))
    made = [id_ for id_, (before, after) in delta.concepts.items() if after and not before and not after.is_placeholder]
    edit.remove(*made)
    edit.put(
        *(concept for id_, (was, left) in delta.concepts.items() if (concept := _restored(was, left, now.get(id_))))
    )

    removed = [edge for edge, was_added in delta.links.items() if not was_added]
    ends = {end for edge in removed for end in edge.ends}
    for missing in ends - edit.concepts(ends).keys():
        raise _AlteredError("a concept that it linked is gone", missing)
    standing = set(edit.edges_between(ends, ends))
    edit.link(*(edge for edge in removed if edge not in standing))

    current = edit.verdicts_on({key for pair in delta.verdicts.values() for one in pair if one for key in one.lookups})
    edit.remove_verdicts(*(current[key] for key in delta.verdicts if key in current))
    edit.put_verdicts(*(before for before, _ in delta.verdicts.values() if before))


def _restored(before: Concept | None, after: Concept | None, now: Concept | None) -> Concept | None:
    """`now` less the step from `before` to `after`, or None where there is nothing to put."""
    if before is None or (before.is_placeholder and now and after in (None, before)):
        return None
    if now == after or (now is None and before.is_placeholder):
        return before
    if now is None or after is None:
        raise _AlteredError(f"'{name_of(before)}' has been {'made again' if now else 'deleted'}", before.id)

    def refuse(clash: Clash) -> bool:
        raise _AlteredError(f"{clash.part} has changed since", before.id)

    restored = ThreeWay(refuse).merged(after, now, before)
    if not restored.terms:
        raise _AlteredError(f"'{name_of(now)}' would have no term", before.id)
    return restored


def _refusal(change: Change, later: Change) -> ConflictError:
    return ConflictError(f"change {change.id} cannot be undone before {later}")
