"""The subcommands of `termspace concept`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from service.commands.concept_text import find_concept, find_term, own_term, passages_of, print_concept, term_of
from service.commands.decisions import Editor, Revision, signature
from service.commands.shared import print_json
from termspace import Client, InvalidInputError, pb
from termspace.base.command import Address, Json, Space, out
from termspace.termbase.model import LinkKind, ReviewState, Status

app = Typer(help="Show, create, edit, link, merge, split, review or delete a concept.", no_args_is_help=True)

Concept = Annotated[str, Argument(help="An id, or a term that names only one concept.")]
Terms = Annotated[list[str], Argument(help="In the space's language, or as in fr:pale.")]
Definitions = Annotated[
    list[str] | None, Option("--definition", help="One for each language, as in 'fr:Partie du rotor.'")
]
Source = Annotated[str, Option(help="Of the definitions or the context.", show_default=False)]
Notes = Annotated[list[str] | None, Option("--note")]
Text = Annotated[str, Option(show_default=False)]


class _Editing:
    """Gathers the steps of one change. It is refused if a colleague alters a concept between reading and writing."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.language = client.pin().language
        self.revision = client.call(client.termbase.ListChanges, pb.ListChangesRequest(limit=1)).revision
        self.steps = pb.EditTermbaseRequest().steps

    def find(self, typed: str) -> pb.Concept:
        return find_concept(self._client, typed)


@contextmanager
def _editing(
    address: str | None, space: str | None, editor: str | None, revision: int | None, json: bool
) -> Iterator[_Editing]:
    with Client(address, space=space) as client:
        editing = _Editing(client)
        yield editing
        seen = editing.revision if revision is None else revision
        request = pb.EditTermbaseRequest(steps=editing.steps, editor=signature(editor), revision=seen)
        answer = client.call(client.termbase.EditTermbase, request)
    if json:
        return print_json(answer)
    for concept in answer.concepts[:2]:
        print_concept(concept)
    return out.print(f"Change {answer.change.id}: {answer.change.summary}")


@app.command()
def show(concept: Concept, space: Space = None, address: Address = None, json: Json = False) -> None:
    """Print a whole entry."""
    with Client(address, space=space) as client:
        found = find_concept(client, concept)
    return print_json(found) if json else print_concept(found)


@app.command()
def add(
    terms: Terms,
    definitions: Definitions = None,
    source: Source = "",
    subject: Text = "",
    notes: Notes = None,
    id_: Annotated[str, Option("--id", help="One is made by default.", show_default=False)] = "",
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Create a concept. The first term in each language is preferred, and the others are admitted."""
    with _editing(address, space, editor, None, json) as editing:
        concept = _described(id_, editing.language, definitions, source, subject, notes)
        for term in (term_of(typed, editing.language) for typed in terms):
            first = all(other.language != term.language for other in concept.terms)
            term.status = pb.TERM_STATUS_PREFERRED if first else pb.TERM_STATUS_ADMITTED
            concept.terms.append(term)
        editing.steps.add(create=concept)


@app.command()
def edit(
    concept: Concept,
    definitions: Definitions = None,
    source: Source = "",
    subject: Text = "",
    notes: Notes = None,
    clear: Annotated[Literal["definitions", "notes", "subject"] | None, Option(help="Remove these first.")] = None,
    revision: Revision = None,
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Set a concept's definitions or its subject, or add a note."""
    if not (definitions or subject or notes or clear):
        raise InvalidInputError("give --definition, --subject, --note or --clear; for its terms, see: concept term")
    with _editing(address, space, editor, revision, json) as editing:
        found = editing.find(concept)
        if clear:
            found.ClearField(clear)
            editing.steps.add(replace=found)
        if definitions or subject or notes:
            editing.steps.add(amend=_described(found.id, editing.language, definitions, source, subject, notes))


@app.command()
def term(
    concept: Concept,
    text: Annotated[str, Argument(metavar="TERM", help="One that it has, or a new one, as in fr:pale.")],
    status: Annotated[Status | None, Option(case_sensitive=False)] = None,
    pos: Annotated[str, Option(help="Such as noun.", show_default=False)] = "",
    gender: Text = "",
    type_: Annotated[str, Option("--type", help="Such as acronym, or variant.", show_default=False)] = "",
    context: Annotated[str, Option(help="A sentence that uses it.", show_default=False)] = "",
    source: Source = "",
    note: Text = "",
    rename: Annotated[str, Option(help="Its new spelling.", show_default=False)] = "",
    remove: Annotated[bool, Option("--remove", help="Take it out of the concept.")] = False,
    revision: Revision = None,
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Add a term to a concept, describe it, rename it or remove it."""
    with _editing(address, space, editor, revision, json) as editing:
        found = editing.find(concept)
        if remove:
            found.terms.remove(own_term(found, text))
            editing.steps.add(replace=found)
            return
        own = own_term(found, text) if rename else find_term(found, text) or term_of(text)
        if rename:
            own.text = rename
            editing.steps.add(replace=found)
        details = pb.Concept.Term(
            status=pb.TermStatus.Value(f"TERM_STATUS_{status or 'unspecified'}".upper()),
            part_of_speech=pos,
            gender=gender,
            type=type_,
            contexts=[pb.Concept.Passage(text=context, source=source)] if context else [],
            notes=[pb.Concept.Passage(text=note)] if note else [],
        )
        if details.ListFields() or not rename:
            details.text, details.language = own.text, own.language
            editing.steps.add(amend=pb.Concept(id=found.id, terms=[details]))


@app.command()
def link(
    concept: Concept,
    kind: Annotated[LinkKind, Argument(help="What the other is to it: blade whole rotor.", case_sensitive=False)],
    other: Concept,
    revision: Revision = None,
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Link two concepts."""
    with _editing(address, space, editor, revision, json) as editing:
        editing.steps.add(link=_link(editing, concept, kind, other))


@app.command()
def unlink(
    concept: Concept,
    other: Concept,
    kind: Annotated[LinkKind | None, Option(help="Every kind by default.", case_sensitive=False)] = None,
    revision: Revision = None,
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Remove the links between two concepts."""
    with _editing(address, space, editor, revision, json) as editing:
        editing.steps.add(unlink=_link(editing, concept, kind, other))


@app.command()
def merge(
    concept: Concept,
    other: Concept,
    revision: Revision = None,
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Move all that the other concept has into the first."""
    with _editing(address, space, editor, revision, json) as editing:
        ids = pb.EditTermbaseRequest.Merge(concept=editing.find(concept).id, other=editing.find(other).id)
        editing.steps.add(merge=ids)


@app.command()
def split(
    concept: Concept,
    terms: Terms,
    revision: Revision = None,
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Move some of a concept's terms to a new one."""
    with _editing(address, space, editor, revision, json) as editing:
        found = editing.find(concept)
        leaving = [own_term(found, typed) for typed in terms]
        editing.steps.add(split=pb.EditTermbaseRequest.Split(concept=found.id, terms=leaving))


@app.command()
def delete(
    concept: Concept,
    revision: Revision = None,
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Delete a concept, with its links."""
    with _editing(address, space, editor, revision, json) as editing:
        editing.steps.add(delete=editing.find(concept).id)


@app.command()
def mark(
    state: Annotated[ReviewState, Argument(case_sensitive=False)],
    concepts: Annotated[list[str], Argument(help="Each an id, or a term that names only one concept.")],
    revision: Revision = None,
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Mark concepts as draft, reviewed or approved."""
    code = pb.ReviewState.Value(f"REVIEW_STATE_{state.name}")
    with _editing(address, space, editor, revision, json) as editing:
        for concept in concepts:
            editing.steps.add(review=pb.EditTermbaseRequest.Review(concept=editing.find(concept).id, state=code))


@app.command()
def comment(
    concept: Concept,
    text: Annotated[str, Argument(show_default=False)] = "",
    clear: Annotated[bool, Option("--clear", help="Remove its comments first.")] = False,
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Leave a comment for the other editors. No export holds it."""
    with _editing(address, space, editor, None, json) as editing:
        id_ = editing.find(concept).id
        if clear:
            editing.steps.add(remove_comments=pb.EditTermbaseRequest.RemoveComments(concept=id_))
        if text or not clear:
            editing.steps.add(comment=pb.EditTermbaseRequest.AddComment(concept=id_, text=text))


def _described(
    id_: str, language: str, definitions: list[str] | None, source: str, subject: str, notes: list[str] | None
) -> pb.Concept:
    return pb.Concept(
        id=id_, subject=subject, definitions=passages_of(definitions, language, source), notes=passages_of(notes)
    )


def _link(editing: _Editing, concept: str, kind: LinkKind | None, other: str) -> pb.ConceptLink:
    code = pb.LinkKind.Value(f"LINK_KIND_{kind.name if kind else 'UNSPECIFIED'}")
    return pb.ConceptLink(source=editing.find(concept).id, kind=code, target=editing.find(other).id)
