"""A space's termbase, held up against one build and kept up to date."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from termspace.language.codes import code_of
from termspace.language.dictionary import Dictionary
from termspace.language.matching import find_recorded, same_term, term_stem
from termspace.relations.kinds import Relation
from termspace.store.database import Database
from termspace.store.termbase.stored import Stored, reading
from termspace.termbase.pairs import terms_in
from termspace.termbase.standing import verdicts_around
from termspace.termbase.verdicts import Decision, Rejection


class PairVerdict(NamedTuple):
    related: int | None
    """None where the build lacks the term."""
    decision: Decision


class VerdictIndex:
    """Answers are as of the catalogue's `generation`. Only a term that the termbase may mention costs a query."""

    def __init__(self, database: Database, space: str, dictionary: Dictionary) -> None:
        self._database = database
        self._space = space
        self._dictionary = dictionary
        self._termbase = self._language = ""
        self._revision = 0
        self._texts = defaultdict[str, set[str]](set)
        """By stem, those of every term and rejected pair that the termbase has had. It only grows."""
        self._verdicts: dict[tuple[str, str], Mapping[Relation, list[PairVerdict]]] = {}
        self._generation = -1
        self._lock = threading.Lock()

    def verdicts(self, term: int | str, relation: Relation, generation: int, concept: str = "") -> list[PairVerdict]:
        """What holds and what was rejected, of one of the term's meanings or of all.

        The term is an id, or the text of a phrase that the build lacks.
        """
        known = self._catch_up(generation)
        text = term if isinstance(term, str) else self._dictionary.terms[term].display
        if not (concept or self._mentions(text)):
            return []
        found = known[text, concept] if (text, concept) in known else self._read(text, concept)
        if found or not concept:  # any text may be sent as an id
            known[text, concept] = found
        return found.get(relation, [])

    def has_term(self, text: str, generation: int) -> bool:
        """In the space's language."""
        self._catch_up(generation)
        if not self._mentions(text):
            return False
        with reading(self._database, self._termbase) as stored:
            return bool(stored.named(self._language, [text]))

    def find(self, text: str) -> int | None:
        return find_recorded(self._dictionary.find, self._dictionary.terms, text)

    def _mentions(self, text: str) -> bool:
        if not self._texts:
            return False
        alike = tuple(self._texts.get(term_stem(text), ()))  # a copy, as another call may add to it
        return any(same_term(text, other, self._language) for other in alike)

    def _catch_up(self, generation: int) -> dict[tuple[str, str], Mapping[Relation, list[PairVerdict]]]:
        with self._lock:
            if self._generation < generation:
                # There is no row while the space's first build is being loaded.
                for termbase, language in self._database.rows("home_of_space", space=self._space):
                    if (termbase, code_of(language)) != (self._termbase, self._language):
                        self._termbase, self._language, self._revision = termbase, code_of(language), 0
                    with reading(self._database, termbase) as stored:
                        self._read_texts(stored)
                self._verdicts = {}
                self._generation = generation
            return self._verdicts

    def _read_texts(self, stored: Stored) -> None:
        revision = stored.revision()
        if self._revision:
            delta = stored.between(self._revision, revision)
            concepts = (after for _, after in delta.concepts.values() if after)
            self._add(term.text for concept in concepts for term in terms_in(concept, self._language))
            verdicts = [after for _, after in delta.verdicts.values() if after]
        else:
            for _, stem, text in stored.rows("terms_of_language", language=self._language):
                self._texts[stem].add(text)
            verdicts = list(stored.all_verdicts().values())
        self._add(end.text for verdict in verdicts if isinstance(verdict, Rejection) for end in verdict.ends)
        self._revision = revision

    def _add(self, texts: Iterable[str]) -> None:
        for text in texts:
            self._texts[term_stem(text)].add(text)

    def _read(self, text: str, concept: str) -> Mapping[Relation, list[PairVerdict]]:
        with reading(self._database, self._termbase) as stored:
            found = verdicts_around(stored, self._language, text, concept)
        by_relation = defaultdict[Relation, dict[str, PairVerdict]](dict)
        # Where its meanings disagree, what holds of one goes before what was rejected of another.
        for relation, decision in sorted(found, key=lambda one: (one[1].accepted_as == one[0], one[1].id)):
            related = self.find(decision.link.related)
            shown = decision.link.related if related is None else self._dictionary.terms[related].display
            by_relation[relation][shown] = PairVerdict(
                related, replace(decision, link=replace(decision.link, related=shown))
            )
        return {
            relation: sorted(verdicts.values(), key=lambda verdict: verdict.decision.id)
            for relation, verdicts in by_relation.items()
        }
