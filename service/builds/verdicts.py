"""A space's termbase, held up against one build and kept up to date."""

import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from termspace.base.text import normalise
from termspace.language.dictionary import Dictionary
from termspace.language.matching import find_recorded, spellings_of
from termspace.relations.kinds import Relation
from termspace.store.database import Database
from termspace.store.termbase.decisions import Decision
from termspace.store.termbase.mentions import Mentions
from termspace.store.termbase.statements import verdicts_around
from termspace.store.termbase.stored import reading


class PairVerdict(NamedTuple):
    related: int | None
    """None where the build lacks the term."""
    decision: Decision


class VerdictIndex:
    """Answers are as of the catalogue's `generation`. Only a term that the termbase mentions costs a query."""

    def __init__(self, database: Database, space: str, dictionary: Dictionary) -> None:
        self._database = database
        self._dictionary = dictionary
        self._mentions = Mentions(database, space)
        self._verdicts: dict[int | str, Mapping[Relation, list[PairVerdict]]] = {}
        self._generation = -1
        self._lock = threading.Lock()

    def verdicts(self, term: int | str, relation: Relation, generation: int) -> list[PairVerdict]:
        """What holds and what was rejected, whichever side it was decided from.

        The term is an id, or the normalised text of a phrase that the build lacks.
        """
        with self._lock:
            self._catch_up(generation)
            known = self._verdicts
        if term not in known:
            known[term] = self._read(term)
        return known[term].get(relation, [])

    def standing(self, term: int | str, relation: Relation, generation: int) -> dict[int, Decision]:
        """The same, by candidate."""
        return {id_: decision for id_, decision in self.verdicts(term, relation, generation) if id_ is not None}

    def concepts(self, generation: int) -> Mapping[str, Sequence[str]]:
        """The ids of the concepts that each normalised text names, in the space's language."""
        with self._lock:
            self._catch_up(generation)
            return self._mentions.concepts()

    def find(self, text: str) -> int | None:
        return find_recorded(self._dictionary.find, self._dictionary.terms, text)

    def _catch_up(self, generation: int) -> None:
        if self._generation < generation:
            self._mentions.catch_up()
            self._verdicts = {}
            self._generation = generation

    def _mentioned(self, term: int | str) -> set[str]:
        """Those of its spellings that the termbase has."""
        if isinstance(term, str):
            return {term} if term in self._mentions else set()
        entry = self._dictionary.terms[term]
        keys = {key for key in (normalise(entry.key), normalise(entry.display), *entry.forms) if key in self._mentions}
        return keys and keys & spellings_of(entry)  # telling plurals from other forms is the slow part

    def _read(self, term: int | str) -> Mapping[Relation, list[PairVerdict]]:
        terms = self._dictionary.terms
        keys = self._mentioned(term)
        if not keys:
            return {}
        with reading(self._database, self._mentions.termbase) as stored:
            found = list(verdicts_around(stored, self._mentions.language, keys))
        latest = defaultdict[Relation, dict[str, PairVerdict]](dict)
        for relation, decision in sorted(found, key=lambda verdict: verdict[1].id):
            link = decision.link
            if isinstance(term, str) or self.find(link.term) == term:
                own = link.term if isinstance(term, str) else terms[term].display
                related = self.find(link.related)
                shown = link.related if related is None else terms[related].display
                seen = replace(decision, link=replace(link, term=own, related=shown))
                latest[relation][shown] = PairVerdict(related, seen)
        return {relation: list(verdicts.values()) for relation, verdicts in latest.items()}
