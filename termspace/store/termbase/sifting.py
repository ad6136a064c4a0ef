"""Editors' verdicts on term candidates. Each sifting is a change in the termbase's history."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from termspace.base.text import normalise
from termspace.errors import InvalidInputError, NotFoundError
from termspace.store.termbase.contents import checked
from termspace.store.termbase.edit import Edit
from termspace.store.termbase.operations import new_id
from termspace.store.termbase.records import Action, from_json
from termspace.store.termbase.stored import Stored
from termspace.termbase.model import Concept, Term
from termspace.termbase.pairs import terms_in


class Verdict(NamedTuple):
    sifting: int
    place: int
    term: str
    accepted: bool
    concept: str
    """That of an accepted term."""


class Sifted(NamedTuple):
    """A candidate that is being decided on."""

    term: Term
    spellings: Sequence[str]
    """Normalised, its head first."""


class Sieve:
    """The verdicts that hold in one space: those of its termbase, in its language."""

    def __init__(self, stored: Stored, space: str, language: str) -> None:
        self._stored = stored
        self._language = language
        self._scope = {"space": space, "language": language}

    def verdicts(self, revision: int) -> list[Verdict]:
        """Oldest first. Of several on one candidate, the last stands."""
        return list(map(Verdict._make, self._stored.rows("term_verdicts", revision=revision, **self._scope)))

    def names(self, revision: int) -> list[tuple[str, str]]:
        """Each concept's id with each normalised text that named it at that revision."""
        changed = dict(self._stored.rows("concepts_as_they_were", revision=revision))
        names = [(id_, key) for id_, key in self._stored.rows("term_keys", **self._scope) if id_ not in changed]
        for concept in map(from_json, filter(None, changed.values())):
            names += [(concept.id, normalise(term.text)) for term in terms_in(concept, self._language)]
        return names

    def sift(self, edit: Edit, candidates: Sequence[Sifted], *, accepted: bool) -> list[Verdict]:
        if change := edit.repeated(Action.EDIT):
            if given := self._given(change.id):
                return given
            raise InvalidInputError(f"this request_id was used for {change}")
        if accepted:
            concepts = self._make_concepts(edit, candidates)
        else:
            concepts = [""] * len(candidates)
            self._take_back_concepts(edit, candidates)
        terms = [candidate.term.text for candidate in candidates]
        edit.record(Action.EDIT, f"{'Accepted' if accepted else 'Rejected'} {_named(terms)}")
        edit.rows(
            "add_term_verdicts", sifting=edit.id, terms=terms, concepts=concepts, accepted=accepted, **self._scope
        )
        return self._given(edit.id)

    def withdraw(self, edit: Edit, sifting: int, terms: Collection[str]) -> list[Verdict]:
        """All of its verdicts, or those on `terms`. Each comes back with its concept only if that stays."""
        given = self._given(sifting)
        if not given:
            raise NotFoundError(f"the termbase '{edit.termbase}' has no sifting {sifting} in this language")
        keys = set(map(normalise, terms))
        if unknown := keys - {normalise(verdict.term) for verdict in given}:
            raise NotFoundError(f"sifting {sifting} has no verdict on {min(unknown)[:80]!r}")
        standing = set(self.verdicts(edit.revision()))
        going = [v for v in given if v in standing and (not keys or normalise(v.term) in keys)]
        if not going:
            return []
        wanted = {verdict.concept for verdict in _latest(standing - set(going))}
        edit.remove(self._untouched([v for v in going if v.concept not in wanted]))
        versions = edit.rows("concepts_of_change", change=sifting)
        removed = {id_: before for id_, before, after in versions if before and not after and id_ in wanted}
        edit.put([from_json(removed[id_]) for id_ in sorted(removed.keys() - edit.concepts(removed).keys())])
        self._record_withdrawal(edit, going, whole=len(going) == len(given))
        staying = edit.concepts(verdict.concept for verdict in going)
        return [verdict if verdict.concept in staying else verdict._replace(concept="") for verdict in going]

    def _record_withdrawal(self, edit: Edit, going: Sequence[Verdict], *, whole: bool) -> None:
        sifting = going[0].sifting
        if whole and edit.changes([sifting]):  # so that the history shows it as undone, and can redo it
            edit.record(Action.UNDO, f"Undid change {sifting}: {edit.change(sifting).summary}", undoes=sifting)
            edit.rows("mark_change", id=sifting, undone_in=edit.id)
        else:
            edit.record(Action.EDIT, f"Withdrew the verdict on {_named([verdict.term for verdict in going])}")
        edit.rows("add_term_withdrawals", sifting=sifting, places=[verdict.place for verdict in going], change=edit.id)

    def _given(self, sifting: int) -> list[Verdict]:
        return list(map(Verdict._make, self._stored.rows("verdicts_of_sifting", sifting=sifting, **self._scope)))

    def _make_concepts(self, edit: Edit, candidates: Sequence[Sifted]) -> list[str]:
        """Each candidate's concept: the oldest that has one of its spellings, or else a new one."""
        present = edit.named(self._language, {key for candidate in candidates for key in candidate.spellings})
        id_of = {
            normalise(term.text): id_ for id_ in reversed(present) for term in terms_in(present[id_], self._language)
        }
        ids = [next((id_of[key] for key in c.spellings if key in id_of), new_id()) for c in candidates]
        new = (Concept(id=id_, terms=(c.term,)) for id_, c in zip(ids, candidates, strict=True) if id_ not in present)
        edit.put(list(map(checked, new)))
        return ids

    def _take_back_concepts(self, edit: Edit, candidates: Sequence[Sifted]) -> None:
        """A term that is rejected after all must not be delivered."""
        keys = {key for candidate in candidates for key in candidate.spellings}
        edit.remove(self._untouched([v for v in self.verdicts(edit.revision()) if normalise(v.term) in keys]))

    def _untouched(self, verdicts: Sequence[Verdict]) -> set[str]:
        """The concepts that these verdicts made, and that nobody has edited or linked since."""
        present = self._stored.concepts(verdict.concept for verdict in verdicts)
        as_made = {
            id_
            for sifting in {verdict.sifting for verdict in verdicts if verdict.accepted}
            for id_, before, after in self._stored.rows("concepts_of_change", change=sifting)
            if id_ in present and after and not before and from_json(after) == present[id_]
        }
        return as_made - {end for edge in self._stored.edges_of(as_made) for end in edge.ends}


def _latest(verdicts: Collection[Verdict]) -> Collection[Verdict]:
    return {verdict.term: verdict for verdict in sorted(verdicts)}.values()


def _named(terms: Sequence[str]) -> str:
    first, *others = terms
    return f"the term '{first}'" + (f" and {len(others):,} more" if others else "")
