"""Verdicts on term candidates. An accepted one has a concept, and a rejected one has none."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from termspace.errors import ConflictError, NotFoundError
from termspace.language.matching import spelling_of, term_stem
from termspace.termbase.changes import Delta
from termspace.termbase.contents import checked
from termspace.termbase.model import Concept, ConceptTerm, ReviewState
from termspace.termbase.naming import ConceptsByTerm, term_named
from termspace.termbase.operations import new_id
from termspace.termbase.pairs import terms_in
from termspace.termbase.parts import LISTS
from termspace.termbase.undoing import revert
from termspace.termbase.verdicts import TermVerdict
from termspace.termbase.working_copy import WorkingCopy

_NAMED = 5


class Sifted(NamedTuple):
    """A candidate that is being decided on."""

    term: ConceptTerm
    variants: tuple[str, ...]

    @property
    def texts(self) -> tuple[str, ...]:
        return self.term.text, *self.variants


def accept(edit: WorkingCopy, candidates: Sequence[Sifted]) -> list[TermVerdict]:
    """Each gets a concept that has its headword, or else one of its variants, or else a new one."""
    existing = edit.by_term(text for candidate in candidates for text in candidate.texts)
    concepts = [
        replace(found[0], for_links=False)
        if (found := _concepts_of(candidate, existing))
        else checked(Concept(id=new_id(), terms=(candidate.term,)))
        for candidate in candidates
    ]
    edit.put(*concepts)
    return _record(edit, candidates, [concept.id for concept in concepts])


def reject(edit: WorkingCopy, candidates: Sequence[Sifted], *, discard_work: bool) -> list[TermVerdict]:
    """The terms leave the termbase. So does a concept that has no other in their language, with all that it holds."""
    existing = edit.by_term(text for candidate in candidates for text in candidate.texts)
    holders = [(candidate, concept) for candidate in candidates for concept in _concepts_of(candidate, existing)]
    if not discard_work:
        _check_no_work(edit, holders)
    emptied = []
    for candidate, holder in holders:
        concept, language = edit.concept(holder.id), candidate.term.language
        while leaving := {term for text in candidate.texts if (term := term_named(concept, text, language))}:
            concept = replace(concept, terms=tuple(term for term in concept.terms if term not in leaving))
        if terms_in(concept, language):
            edit.put(concept)
        else:
            emptied.append(concept.id)
    edit.remove(*emptied)
    return _record(edit, candidates, [""] * len(candidates))


def given_in(delta: Delta, sifting: int) -> list[TermVerdict]:
    verdicts = (after for _, after in delta.verdicts.values() if isinstance(after, TermVerdict))
    return [verdict for verdict in verdicts if verdict.decision == sifting]


def withdraw(edit: WorkingCopy, sifting: int, terms: Collection[str]) -> tuple[list[TermVerdict], bool]:
    """Takes back the verdicts that stand, or those on `terms`. A concept that was worked on since stays.

    Returns them, and whether they are all that it gave.
    """
    delta = edit.stored.delta(sifting)
    given = given_in(delta, sifting)
    if not given:
        raise NotFoundError(f"the termbase '{edit.stored.termbase}' has no sifting {sifting}")
    wanted = set(map(spelling_of, terms))
    if unknown := wanted - {spelling_of(verdict.term) for verdict in given}:
        raise NotFoundError(f"sifting {sifting} has no verdict on {min(unknown)[:80]!r}")
    current = edit.verdicts_on({lookup for verdict in given for lookup in verdict.lookups})
    going = [v for v in given if current.get(v.key) == v and (not wanted or spelling_of(v.term) in wanted)]

    before = ConceptsByTerm(was for was, _ in delta.concepts.values() if was)
    ids = {id_ for v in going for text in v.texts for id_ in before.find(text, v.language)} | {v.concept for v in going}
    now, linked = edit.concepts(ids), {end for edge in edit.edges_of(ids) for end in edge.ends}
    untouched = {
        id_: (was, made)
        for id_, (was, made) in delta.concepts.items()
        if id_ in ids and now.get(id_) == made and (was or id_ not in linked)
    }
    links = {edge: added for edge, added in delta.links.items() if not untouched.keys().isdisjoint(edge.ends)}
    ends = {end: delta.concepts[end] for edge in links for end in edge.ends}
    revert(edit, Delta(ends | untouched, links, {verdict.key: delta.verdicts[verdict.key] for verdict in going}))
    return going, going == given


def in_words(verdicts: Sequence[TermVerdict]) -> str:
    first, *others = verdicts
    return f"the term '{first.term}'" + (f" and {len(others):,} more" if others else "")


def _concepts_of(candidate: Sifted, existing: ConceptsByTerm) -> list[Concept]:
    found = (existing.find(text, candidate.term.language) for text in candidate.texts)
    return list({id_: concept for concepts in found for id_, concept in concepts.items()}.values())


def _record(edit: WorkingCopy, candidates: Sequence[Sifted], concepts: Sequence[str]) -> list[TermVerdict]:
    """In place of the earlier verdicts, which another build may have listed under another head."""
    language = candidates[0].term.language
    verdicts = [
        TermVerdict(language=language, term=term.text, variants=variants, concept=concept, decision=edit.id)
        for (term, variants), concept in zip(candidates, concepts, strict=True)
    ]
    spellings = {spelling_of(text) for verdict in verdicts for text in verdict.texts}
    for old in edit.verdicts_on(set(map(term_stem, spellings))).values():
        if isinstance(old, TermVerdict) and old.language == language and spelling_of(old.term) in spellings:
            edit.remove_verdicts(old)
    edit.put_verdicts(*verdicts)
    return verdicts


def _check_no_work(edit: WorkingCopy, holders: Sequence[tuple[Sifted, Concept]]) -> None:
    linked = {end for edge in edit.edges_of([concept.id for _, concept in holders]) for end in edge.ends}
    worked = [
        f"'{candidate.term.text}' has {', '.join(work)}"
        for candidate, concept in holders
        if (work := _work_on(concept) + ["links"] * (concept.id in linked))
    ]
    if worked:
        more = f"; and {len(worked) - _NAMED:,} more" if len(worked) > _NAMED else ""
        raise ConflictError(f"rejecting would discard work in the termbase: {'; '.join(worked[:_NAMED])}{more}")


def _work_on(concept: Concept) -> list[str]:
    """What it has beyond what accepting a candidate gives."""
    found = {f"a {noun}": bool(getattr(concept, name)) for name, noun in LISTS[Concept].items() if name != "terms"}
    found |= {"other terms": len(concept.terms) > 1, "a subject": bool(concept.subject)}
    found["a review"] = concept.state != ReviewState.DRAFT
    term = concept.terms[0]
    plain = ConceptTerm(text=term.text, language=term.language, part_of_speech=term.part_of_speech)
    found["a context" if term.contexts else "details of the term"] = term != plain
    return [words for words, present in found.items() if present]
