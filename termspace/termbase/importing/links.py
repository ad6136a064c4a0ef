"""Merge a file's links into the termbase's. Each slot is one field of the three-way merge."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from termspace.termbase.importing.report import ConceptReport, ImportReport
from termspace.termbase.links import Edge, Slot, one_in_each_slot
from termspace.termbase.model import Concept, LinkKind
from termspace.termbase.operations import in_words
from termspace.termbase.rejections import Referents
from termspace.termbase.three_way import Clash
from termspace.termbase.verdicts import Rejection
from termspace.termbase.working_copy import WorkingCopy


def merge_links(
    edit: WorkingCopy, before: Sequence[Edge], stated: Sequence[Edge], report: ImportReport, *, is_known: bool
) -> list[Edge]:
    """`before` and `stated` are the source's, then and now. Returns those to remember for it."""
    concepts = edit.concepts({end for edge in (*before, *stated) for end in edge.ends})
    base = {edge.slot: edge.meaning for edge in before}
    theirs = {edge.slot: edge for edge in one_in_each_slot(stated)}
    report.warnings += _second_links(edit, stated, theirs, concepts)
    ours = defaultdict(list)
    for edge in edit.edges_between(concepts, concepts):
        ours[edge.slot].append(edge)
    rejected = _rejected_slots(edit, concepts)

    remembered = dict(theirs)
    added = []
    for slot in (*theirs, *(slot for slot in base if slot not in theirs)):
        was, wanted, own = base.get(slot), theirs.get(slot), ours.get(slot, [])
        meaning = wanted and wanted.meaning
        meanings: Sequence[Edge | None] = [edge.meaning for edge in own] if own else (None,)
        if meaning in meanings and was is None and is_known:
            del remembered[slot]  # an editor's link, come back in an export
        if meaning in (was, *meanings) or slot[0] not in concepts or slot[1] not in concepts:
            continue
        if wanted and wanted.kind == LinkKind.HIERARCHY and own:
            continue
        if was not in meanings or slot in rejected:
            editors = in_words(edit, own[0]) if own else "rejected" if slot in rejected else ""
            clash = Clash("a link", editors, in_words(edit, wanted) if wanted else "")
            if not report.takes_file(concepts[slot[0]], clash):
                continue
        for edge in own:
            words = f"removes the link: {in_words(edit, edge)}"
            report.links_removed.append(ConceptReport(concepts[edge.source], [words], loses=True))
        edit.unlink(*own)
        added += [wanted] if wanted else []
    edit.link(*added)
    left_out = edit.leave_out_cycles()
    report.warnings += left_out
    report.links_added = len(added) - len(left_out)
    if left_out:  # so that they are tried again next time
        for edge in set(added) - set(edit.edges_of({edge.source for edge in added})):
            del remembered[edge.slot]
    return list(remembered.values())


def _second_links(
    edit: WorkingCopy, stated: Sequence[Edge], kept: Mapping[Slot, Edge], concepts: Mapping[str, Concept]
) -> list[str]:
    """Warnings of links that the file itself goes against."""
    others = {
        edge.meaning: edge
        for edge in stated
        if (first := kept.get(edge.slot)) and edge.kind not in (first.seen_from(edge.source).kind, LinkKind.HIERARCHY)
    }
    return [
        f"A link is left out, as the file also says that {in_words(edit, kept[edge.slot])}: {in_words(edit, edge)}"
        for edge in others.values()
        if edge.source in concepts and edge.target in concepts
    ]


def _rejected_slots(edit: WorkingCopy, concepts: Mapping[str, Concept]) -> set[Slot]:
    rejections = [verdict for verdict in edit.verdicts_about(concepts) if isinstance(verdict, Rejection)]
    referents = Referents(edit, (end for rejection in rejections for end in rejection.ends))
    return {
        (min(one, other), max(one, other), rejection.relation)
        for rejection in rejections
        for one in referents.of(rejection.ends[0], rejection.language)
        for other in referents.of(rejection.ends[1], rejection.language)
    }
