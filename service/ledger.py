"""A space's decisions, resolved against one build and kept up to date."""

import threading
from collections import defaultdict

from service.dictionary import Dictionary
from termspace.relations import Relation
from termspace.store.database import Database
from termspace.store.decisions import Decision, read_decisions


class Ledger:
    def __init__(self, database: Database, space: str, dictionary: Dictionary) -> None:
        self._database, self._space, self._dictionary = database, space, dictionary
        self._by_term = defaultdict[int, dict[int, tuple[int, Decision]]](dict)
        self._revision = 0
        self._generation = -1
        self._lock = threading.Lock()

    def standing(self, term: int, relation: Relation, generation: int) -> dict[int, Decision]:
        """The latest decision on each candidate that is not undone, as of the catalogue's `generation`."""
        with self._lock:
            if self._generation < generation:
                self._catch_up()
                self._generation = generation
            if term not in self._by_term:
                return {}
            entries = (entry for _, entry in sorted(self._by_term[term].items()))
            return {related: d for related, d in entries if not d.undone_at and relation in d.relations}

    def _catch_up(self) -> None:
        for decision in read_decisions(self._database, self._space, self._revision):
            self._revision = max(self._revision, decision.revision)
            term, related = map(self._dictionary.find, (decision.link.term, decision.link.related))
            if term and related:
                self._by_term[term.term][decision.id] = related.term, decision
