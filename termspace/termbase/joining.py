"""Bring a space's work into the termbase that it has joined. Nothing that is there is overwritten."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from termspace.termbase.contents import combined
from termspace.termbase.links import Edge, one_in_each_slot
from termspace.termbase.model import Concept
from termspace.termbase.operations import new_id
from termspace.termbase.pairs import head_of
from termspace.termbase.parts import identity
from termspace.termbase.verdicts import End, Rejection, VerdictRecord
from termspace.termbase.working_copy import WorkingCopy


def copy_concepts(edit: WorkingCopy, concepts: Mapping[str, Concept]) -> dict[str, str]:
    """Returns their ids here. An id that is taken means the same concept only if they share a term."""
    present = edit.concepts(concepts)
    copies: dict[str, Concept] = {}
    for id_, concept in concepts.items():
        if concept.is_placeholder:
            continue
        if id_ not in present:
            copies[id_] = concept
        elif set(map(identity, concept.terms)) & set(map(identity, present[id_].terms)):
            copies[id_] = combined(present[id_], concept)
        else:
            copies[id_] = replace(concept, id=new_id())
    edit.put(*copies.values())
    return {id_: copy.id for id_, copy in copies.items()}


def copy_links(
    edit: WorkingCopy, edges: Sequence[Edge], concepts: Mapping[str, Concept], copied: Mapping[str, str], language: str
) -> list[str]:
    """An end whose concept was not copied goes to the one that has its term. Returns warnings."""

    def home(id_: str, text: str) -> str:
        if id_ in copied:
            return copied[id_]
        head = head_of(concepts[id_], language)
        text = text or head.text
        return next(iter(edit.named(text, head.language)), "") or edit.put_placeholder(text, head.language)

    moved = [replace(e, source=home(e.source, e.term), target=home(e.target, e.related)) for e in edges]
    taken = {edge.slot for edge in edit.edges_of({edge.source for edge in moved})}
    edit.link(*(edge for edge in one_in_each_slot(moved) if edge.slot not in taken))
    return edit.leave_out_cycles()


def copy_verdicts(edit: WorkingCopy, verdicts: Iterable[VerdictRecord], copied: Mapping[str, str]) -> None:
    def moved(verdict: VerdictRecord) -> VerdictRecord:
        if isinstance(verdict, Rejection):
            one, other = (End(end.text, copied.get(end.concept, "")) for end in verdict.ends)
            return replace(verdict, ends=(one, other))
        return replace(verdict, concept=copied.get(verdict.concept, verdict.concept))

    arriving = list(map(moved, verdicts))
    present = edit.verdicts_on({lookup for verdict in arriving for lookup in verdict.lookups})
    edit.put_verdicts(*(verdict for verdict in arriving if verdict.key not in present))
