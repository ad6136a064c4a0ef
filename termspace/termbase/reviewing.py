"""A concept's way from draft to approval, and what editors say to each other about it. No export holds either."""

from dataclasses import replace

from termspace.errors import InvalidInputError, NotFoundError
from termspace.termbase.contents import checked
from termspace.termbase.model import Comment, ReviewState
from termspace.termbase.pairs import name_of
from termspace.termbase.working_copy import WorkingCopy


def set_state(edit: WorkingCopy, id_: str, state: ReviewState) -> str:
    if state != ReviewState.DRAFT:
        edit.check_contents_seen(id_)  # nobody approves what she has not seen
    concept = edit.concept(id_)
    edit.put(replace(concept, state=state))
    return f"Marked '{name_of(concept)}' as {state}" + (", which it was already" if concept.state == state else "")


def add_comment(edit: WorkingCopy, id_: str, text: str) -> str:
    """The summary does not quote it, since those who may only read see the history."""
    if not text.strip():
        raise InvalidInputError("a comment cannot be blank")
    concept = edit.concept(id_)
    comment = Comment(text=text, editor=edit.author.name, made_at=edit.time, change=edit.id)
    edit.put(checked(replace(concept, comments=tuple(dict.fromkeys((*concept.comments, comment))))))
    return f"Commented on '{name_of(concept)}'"


def remove_comments(edit: WorkingCopy, id_: str, change: int) -> str:
    """Those that this change made or, for 0, all."""
    concept = edit.concept(id_)
    kept = tuple(comment for comment in concept.comments if change not in (0, comment.change))
    removed = len(concept.comments) - len(kept)
    if not removed:
        raise NotFoundError(f"'{name_of(concept)}' has no {'such comment' if change else 'comments'}")
    edit.put(replace(concept, comments=kept))
    return f"Removed {'a comment' if removed == 1 else f'{removed} comments'} from '{name_of(concept)}'"
