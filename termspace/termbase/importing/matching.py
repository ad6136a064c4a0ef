"""Which entry of its source each row of a file was, or else which concept of the termbase it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, islice, pairwise

from termspace.language.codes import code_of
from termspace.language.matching import spelling_of
from termspace.termbase.formats import FileContents
from termspace.termbase.importing.sources import SourceEntry, telling
from termspace.termbase.model import Concept
from termspace.termbase.naming import ConceptsByTerm
from termspace.termbase.parts import resemble

_OUR_ID = re.compile(r"c[0-9a-f]{12}")
_MOST_HOMONYMS = 50


def match_entries(file: FileContents, entries: Sequence[SourceEntry]) -> dict[str, int]:
    """By the id of a row, the place of the entry that it was. The surest evidence is used first."""
    if not entries:
        return {}
    names = [_names(entry.said) for entry in entries]
    by_id = {entry.row_id: place for place, entry in enumerate(entries) if entry.row_id}
    matches: dict[str, int] = {}
    taken: set[int] = set()

    def match(proposals: Iterable[tuple[Concept, int]]) -> None:
        for row, place in proposals:
            if row.id not in matches and place not in taken:
                matches[row.id] = place
                taken.add(place)

    def unmatched() -> list[Concept]:
        return [row for row in file.concepts if row.id not in matches]

    same_id = [(row, by_id[row.id]) for row in file.concepts if row.id in file.own_ids and row.id in by_id]
    # Clients renumber their rows, so an id alone counts only where the terms say nothing.
    match((row, place) for row, place in same_id if _names(row) & names[place])
    rows_with = Counter(chain.from_iterable(names))
    free = {place: telling(names[place], rows_with) for place in range(len(entries)) if place not in taken}
    match(_sharing_terms(unmatched(), entries, free))
    match(same_id)
    match(
        (row, place)
        for row, place in _in_the_same_place(file.concepts, matches, len(entries))
        if row.id not in matches and place not in taken and _is_correction(row, entries[place].said)
    )
    return matches


def match_concept(row: Concept, namesake: Concept | None, existing: ConceptsByTerm, taken: Collection[str]) -> str:
    """The id of the concept that a row with no past is, or nothing. `namesake` is the one with the row's own id."""
    sharing = {
        id_: concept
        for term in row.terms
        for id_, concept in islice(existing.find(term.text, term.language).items(), _MOST_HOMONYMS)
    }
    if namesake and namesake.id not in taken:
        # A retired concept is not among those that a term names.
        shares_a_term = namesake.id in sharing or not _names(row).isdisjoint(_names(namesake))
        if shares_a_term or _OUR_ID.fullmatch(row.id):
            return namesake.id
    fitting = [concept for id_, concept in sharing.items() if id_ not in taken and _agree(row, concept, existing)]
    return max(fitting, key=lambda concept: _likeness(row, concept)).id if fitting else ""


def _sharing_terms(
    rows: Sequence[Concept], entries: Sequence[SourceEntry], free: Mapping[int, set[tuple[str, str]]]
) -> list[tuple[Concept, int]]:
    """Rows and entries that have a term in common, the most alike first."""
    holders = defaultdict(list)
    for place, names in free.items():
        for name in names:
            holders[name].append(place)
    proposals = [
        (row, place)
        for row in rows
        for place in sorted({place for name in _names(row) for place in holders.get(name, [])[:_MOST_HOMONYMS]})
    ]
    return sorted(proposals, key=lambda proposal: -_likeness(proposal[0], entries[proposal[1]].said))


def _in_the_same_place(rows: Sequence[Concept], matches: Mapping[str, int], size: int) -> Iterable[tuple[Concept, int]]:
    """Each row with the entry after its predecessor's. `matches` may grow meanwhile."""
    if rows:
        yield rows[0], 0
    for previous, row in pairwise(rows):
        if (place := matches.get(previous.id, size) + 1) < size:
            yield row, place


def _is_correction(row: Concept, said: Concept) -> bool:
    same_definition = not set(row.definitions).isdisjoint(said.definitions)
    return same_definition or resemble(row.terms[0].text, said.terms[0].text)


def _agree(row: Concept, concept: Concept, existing: ConceptsByTerm) -> bool:
    """Whether they share a term in each language that both have: bank and rive is not bank and banque."""
    shared = {code_of(t.language) for t in row.terms if concept.id in existing.find(t.text, t.language)}
    return _languages(row) & _languages(concept) <= shared


def _likeness(row: Concept, concept: Concept) -> float:
    ours, theirs = _names(row), _names(concept)
    same_definition = not set(row.definitions).isdisjoint(concept.definitions)
    same_subject = bool(row.subject) and row.subject == concept.subject
    return len(ours & theirs) / len(ours | theirs) + same_definition / 2 + same_subject / 4


def _names(concept: Concept) -> set[tuple[str, str]]:
    return {(code_of(term.language), spelling_of(term.text)) for term in concept.terms}


def _languages(concept: Concept) -> set[str]:
    return {code_of(term.language) for term in concept.terms}
