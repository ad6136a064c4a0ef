"""One change to a stored termbase."""

from typing import Any

from psycopg import Connection

from termspace.errors import InvalidInputError
from termspace.language.matching import term_stem
from termspace.store.termbase.saving import save
from termspace.store.termbase.stored import Stored
from termspace.termbase.changes import Action, Author, Change
from termspace.termbase.undoing import Undoing, undo, undone_in
from termspace.termbase.verdicts import Decision
from termspace.termbase.working_copy import WorkingCopy


class Edit(WorkingCopy):
    """Make it on a connection from `writing`, and end with `record`. Without that nothing is written."""

    stored: Stored

    def __init__(self, connection: Connection[Any], termbase: str, author: Author) -> None:
        stored = Stored(connection, termbase)
        [(id_, time)] = stored.rows("next_change")
        super().__init__(stored, author, id_, time)

    def repeated(self, action: Action) -> Change | None:
        """The change that this request of the author's has made already."""
        author = self.author
        if author.request_id:
            for id_, digest in self.stored.rows("change_of_request", request_id=author.request_id, editor=author.name):
                change = self.stored.change(id_)
                if change.action != action or digest not in (None, author.request_digest):
                    raise InvalidInputError(f"this request_id was used for another request, which made {change}")
                return change
        return None

    def record(self, action: Action, summary: str) -> Change:
        self.settle()
        self.check_seen()
        return self.save(action, summary)

    def record_decision(self, decision: Decision) -> None:
        self.settle()
        self.save(Action.DECIDE, str(decision))
        link = decision.link
        self.stored.rows(
            "add_decision",
            id=decision.id,
            space=decision.space,
            language=decision.language,
            term=link.term,
            related=link.related,
            term_stem=term_stem(link.term),
            related_stem=term_stem(link.related),
            concept=decision.concept,
            related_concept=decision.related_concept,
            relation=link.relation.value,
            accepted_as=decision.accepted_as and decision.accepted_as.value,
            direction=link.direction.value,
            partitive=decision.partitive,
        )

    def undo(self, id_: int) -> Change:
        """Returns the undoing. A change is undone only once, however often that is asked."""
        change = self.stored.change(id_)
        return undone_in(self, change) or self.record_undoing(undo(self, change))

    def record_undoing(self, undoing: Undoing) -> Change:
        original, reverted = undoing
        self.stored.rows("mark_change", id=reverted.id, undone_in=self.id)
        self.stored.rows("mark_change", id=original.id, undone_in=None if undoing.redoes else self.id)
        undoes = reverted.id if undoing.redoes else original.id
        return self.save(Action.UNDO, undoing.summary, undoes=undoes, original=original.id)

    def save(self, action: Action, summary: str, *, undoes: int | None = None, original: int | None = None) -> Change:
        """For a change that has been settled already."""
        save(self.stored, self.id, self.delta())
        self.stored.rows(
            "add_change",
            id=self.id,
            action=action.value,
            summary=summary,
            editor=self.author.name,
            made_at=self.time,
            request_id=self.author.request_id or None,
            request_digest=self.author.request_digest if self.author.request_id else None,
            undoes=undoes,
            original=original,
        )
        return self.stored.change(self.id)
