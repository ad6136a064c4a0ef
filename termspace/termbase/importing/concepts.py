"""Merge a file's rows into the termbase's concepts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from termspace.base.deadline import check_deadline
from termspace.termbase.contents import checked, combined, is_bare
from termspace.termbase.exporting import group_id
from termspace.termbase.formats import FileContents
from termspace.termbase.importing.links import merge_links
from termspace.termbase.importing.matching import match_concept, match_entries
from termspace.termbase.importing.report import ConceptReport, ImportChoices, ImportReport
from termspace.termbase.importing.scope import completed
from termspace.termbase.importing.sources import SourceEntry
from termspace.termbase.links import Edge, edges_from, one_in_each_slot
from termspace.termbase.model import Concept, ConceptLink
from termspace.termbase.naming import ConceptsByTerm
from termspace.termbase.pairs import head_of, stable_id
from termspace.termbase.parts import differences, identity
from termspace.termbase.three_way import Clash, ThreeWay
from termspace.termbase.working_copy import WorkingCopy

_FILE_PREVAILS = ThreeWay(lambda _: True)


def import_file(
    edit: WorkingCopy, file: FileContents, entries: Sequence[SourceEntry], choices: ImportChoices
) -> tuple[ImportReport, list[SourceEntry]]:
    """`entries` are what the file's source said last time. Returns them too, as they are now."""
    merge = _Import(edit, file, entries, choices)
    report = merge.report
    for row in file.concepts:
        check_deadline()
        merge.bring_in(row)
    merge.take_over_placeholders()
    stated = merge.link()
    report.warnings[:0] = [f"It overrules {verdict}" for verdict in edit.settle()]
    altered = (*(entry.concept for entry in (*report.updated, *report.links_removed)), *report.created)
    edit.check_seen({(concept.id,) for concept in altered})
    return report, merge.entries_now(stated)


class _Import:
    def __init__(
        self, edit: WorkingCopy, file: FileContents, entries: Sequence[SourceEntry], choices: ImportChoices
    ) -> None:
        self.report = ImportReport(choices)
        self._edit = edit
        self._file = file
        self._entries = entries
        self._pasts = match_entries(file, entries)
        self._stored = edit.concepts([*(entry.said.id for entry in entries), *(row.id for row in file.concepts)])
        matched = {self._pasts[row.id] for row in file.concepts if row.id in self._pasts}
        self._dropped = [entry for place, entry in enumerate(entries) if place not in matched]
        self._taken = {entries[place].said.id for place in matched}
        self._existing = self._look_up_terms()
        self._homes: dict[str, str] = {}
        """By the id of a row, that of its concept."""
        self._groups: dict[str, dict[str, str]] = {}
        """By the id of a row that is an exported group of synonyms, each term's placeholder."""
        self._said: list[SourceEntry] = []

    def bring_in(self, given: Concept) -> None:
        row = _stored_form(given)
        if row.id in self._pasts:
            said = self._merge_with_past(row, self._entries[self._pasts[row.id]].said)
        elif group := self._exported_group(row):
            self._groups[row.id] = group
            self.report.unchanged += 1
            return
        elif home := self._match(row):
            said = replace(row, id=home)
            self._merge(Concept(id=home, terms=()), said)
        else:
            said = self._create(row)
        self._homes[row.id] = said.id
        if row.id not in self._file.implied:
            self._taken.add(said.id)
        self._said.append(SourceEntry(row.id if row.id in self._file.own_ids else "", said))

    def take_over_placeholders(self) -> None:
        """A term that had only links now has an entry, and they move there."""
        moves: dict[str, tuple[str, str]] = {}
        for concept in (*self.report.created, *(entry.concept for entry in self.report.updated)):
            for term in concept.terms:
                for id_, namesake in self._existing.find(term.text, term.language).items():
                    if namesake.is_placeholder and id_ != concept.id and id_ not in self._taken:
                        moves.setdefault(id_, (concept.id, term.text))
        edges = []
        for edge in self._edit.edges_of(moves):
            source, text = moves.get(edge.source, (edge.source, edge.term))
            target, related = moves.get(edge.target, (edge.target, edge.related))
            edges.append(replace(edge, source=source, target=target, term=text, related=related))
        self._edit.remove(*moves)
        taken = {edge.slot for edge in self._edit.edges_of({edge.source for edge in edges})}
        self._edit.link(*(edge for edge in one_in_each_slot(edges) if edge.slot not in taken))
        self._homes = {row: moves.get(home, (home,))[0] for row, home in self._homes.items()}

    def link(self) -> list[Edge]:
        """Returns the links that the source is now known to state."""
        rows = {row.id: row for row in self._file.concepts}
        stated = [edge for row in rows.values() for edge in edges_from(row)]
        outside = self._edit.concepts(edge.target for edge in stated if edge.target not in rows)

        def end(id_: str, text: str) -> str:
            if id_ in self._groups:
                return self._groups[id_].get(text) or self._groups[id_][head_of(rows[id_]).text]
            return self._homes.get(id_, id_)

        theirs = []
        for edge in stated:
            if edge.target in rows or edge.target in outside:
                source, target = end(edge.source, edge.term), end(edge.target, edge.related)
                theirs.append(Edge(source, edge.kind, target, edge.term, edge.related))
            else:
                name, target = head_of(rows[edge.source]).text[:200], edge.target[:200]
                self.report.warnings.append(f"A link from '{name}' is left out, as there is no concept '{target}'")
        before = [edge for entry in self._entries for edge in edges_from(entry.said)]
        speaking = {home for id_, home in self._homes.items() if id_ not in self._file.implied}
        dropped = {entry.said.id for entry in self._dropped} - set(self._homes.values())
        unspoken = [
            edge
            for edge in before
            if edge.source not in speaking or edge.target in dropped or not self._file.scope.covers(edge.kind)
        ]
        return merge_links(self._edit, before, [*theirs, *unspoken], self.report, is_known=bool(self._entries))

    def entries_now(self, stated: Sequence[Edge]) -> list[SourceEntry]:
        homes = set(self._homes.values())
        dropped = [entry for entry in self._dropped if entry.said.id not in homes and entry.said.id in self._stored]
        self.report.dropped = list(self._edit.concepts(entry.said.id for entry in dropped).values())
        links = defaultdict(list)
        for edge in stated:
            links[edge.source].append(ConceptLink(kind=edge.kind, target=edge.target))
        return [
            SourceEntry(entry.row_id, replace(entry.said, links=tuple(links.pop(entry.said.id, ()))))
            for entry in (*self._said, *dropped)
        ]

    def _look_up_terms(self) -> ConceptsByTerm:
        """Only for the rows that have no past, or whose concept is gone."""
        if self.report.choices.as_new:
            return ConceptsByTerm([])
        sought = [entry.said for entry in self._entries if entry.said.id not in self._stored]
        sought += [row for row in self._file.concepts if not self._is_as_before(row)]
        return self._edit.by_term(term.text for concept in sought for term in concept.terms)

    def _is_as_before(self, row: Concept) -> bool:
        return row.id in self._pasts and row.terms == self._entries[self._pasts[row.id]].said.terms

    def _match(self, row: Concept) -> str:
        if self.report.choices.as_new:
            return ""
        if row.id in self._file.implied:
            return match_concept(row, None, self._existing, ())
        namesake = self._stored.get(row.id) if row.id in self._file.own_ids else None
        home = match_concept(row, namesake, self._existing, self._taken)
        # A placeholder gives way, so that the file's id is kept.
        return "" if home not in ("", row.id) and self._edit.concept(home).is_placeholder else home

    def _exported_group(self, row: Concept) -> dict[str, str]:
        has_only_texts = all(map(is_bare, row.terms)) and row == Concept(id=row.id, terms=row.terms)
        if len(row.terms) < 2 or not has_only_texts or row.id != group_id(row.terms):
            return {}
        found = {term.text: self._existing.find(term.text, term.language).values() for term in row.terms}
        homes = {text: concept.id for text, concepts in found.items() for concept in concepts if concept.is_placeholder}
        return homes if len(homes) == len(row.terms) else {}

    def _merge_with_past(self, row: Concept, past: Concept) -> Concept:
        """Returns what the source is now known to say."""
        home = past.id if past.id in self._stored else self._merged_into(past)
        base = replace(past, id=home or past.id, links=())
        only_names_it = row.id in self._file.implied and ConceptsByTerm([base]).holds_any(row.terms)
        theirs = combined(base, row) if only_names_it else completed(replace(row, id=base.id), base, self._file.scope)
        if home:
            ours = self._edit.concept(home)
            self._merge(base, theirs)
            # What editors wrote does not become the client's by coming back in an export, or the client's own
            # file, sent again, would delete it.
            return base if theirs == base else _FILE_PREVAILS.merged(ours, base, theirs)
        changed = "; ".join(words for words, _ in differences(base, theirs))
        if changed and self.report.takes_file(theirs, Clash("the concept", "", changed)):
            return self._create(theirs)
        self.report.unchanged += 1
        return theirs

    def _merged_into(self, past: Concept) -> str:
        """The concept that has all its terms, if an editor has merged it into one."""
        holders = [self._existing.find(term.text, term.language) for term in past.terms]
        return next((id_ for id_ in holders[0] if all(id_ in others for others in holders)), "")

    def _merge(self, base: Concept, theirs: Concept) -> None:
        ours = self._edit.concept(theirs.id)
        merged = ours if theirs == base else ThreeWay(partial(self.report.takes_file, ours)).merged(base, ours, theirs)
        if not merged.terms:
            self.report.warnings.append(f"'{head_of(ours).text[:200]}' stays as it is, as it would have no term left")
        found = list(differences(ours, merged)) if merged.terms and merged != ours else []
        if not found:
            self.report.unchanged += 1
            return
        self._edit.put(checked(merged))
        self.report.updated.append(ConceptReport(merged, [words for words, _ in found], any(lost for _, lost in found)))

    def _create(self, row: Concept) -> Concept:
        is_free = row.id not in self._taken and row.id not in self._edit
        concept = checked(row if is_free else replace(row, id=self._edit.free_id(stable_id(row.id, row.terms[0].text))))
        self._edit.put(concept)
        self.report.created.append(concept)
        return concept


def _stored_form(row: Concept) -> Concept:
    """Without its links and guesses, and with each term once."""
    concept = replace(row, links=(), guesses=())
    if len(set(map(identity, row.terms))) < len(row.terms):
        return combined(replace(concept, terms=()), concept)
    return concept
