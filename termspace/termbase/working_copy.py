"""A termbase with one change under way. The change stays in memory until the store saves its `Delta`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime

from termspace.errors import ConflictError, InvalidInputError, NotFoundError
from termspace.language.matching import term_stem
from termspace.termbase.changes import ANONYMOUS, Author, Change, Delta, holds_any, in_effect
from termspace.termbase.cycles import Cycle, cycles_closed_by, step_of
from termspace.termbase.links import Edge
from termspace.termbase.model import Concept, ConceptTerm
from termspace.termbase.naming import ConceptsByTerm
from termspace.termbase.pairs import name_of, stable_id
from termspace.termbase.parts import LISTS, REVIEW, VALUES, Path
from termspace.termbase.reader import TermbaseReader
from termspace.termbase.rejections import contradicted
from termspace.termbase.verdicts import VerdictRecord


class WorkingCopy:
    def __init__(self, stored: TermbaseReader, author: Author, id_: int, time: datetime) -> None:
        self.stored = stored
        self.author = author
        self.id = id_
        """That of the change, if it is saved."""
        self.time = time
        self._read: dict[str, Concept | None] = {}
        self._written: dict[str, Concept | None] = {}
        self._written_by_stem = defaultdict[str, dict[str, None]](dict)
        self._links: dict[Edge, bool] = {}
        self._added_at = defaultdict[str, dict[Edge, None]](dict)
        self._verdicts: dict[str, tuple[VerdictRecord | None, VerdictRecord | None]] = {}

    def __contains__(self, id_: object) -> bool:
        return bool(self.concepts([str(id_)]))

    def concepts(self, ids: Iterable[str]) -> dict[str, Concept]:
        """Those that exist, in the order given."""
        ids = list(ids)
        if unread := [id_ for id_ in ids if id_ not in self._read]:
            self._read |= dict.fromkeys(unread) | self.stored.concepts(unread)
        return {id_: concept for id_ in ids if (concept := self._written.get(id_, self._read[id_]))}

    def concept(self, id_: str) -> Concept:
        if found := self.concepts([id_]):
            return found[id_]
        self.check_seen({(id_,)})  # to say who deleted it
        raise NotFoundError(f"the termbase '{self.stored.termbase}' has no concept {id_[:80]!r}")

    def with_stems(self, stems: Collection[str]) -> dict[str, Concept]:
        stored = self.stored.with_stems(stems)
        self._read |= stored
        return self.concepts([*stored, *(id_ for stem in stems for id_ in self._written_by_stem.get(stem, ()))])

    def by_term(self, texts: Iterable[str]) -> ConceptsByTerm:
        """For looking these texts up."""
        return ConceptsByTerm(self.with_stems(set(map(term_stem, texts))).values())

    def named(self, text: str, language: str) -> dict[str, Concept]:
        return self.by_term([text]).find(text, language)

    def edges_of(self, ids: Collection[str]) -> list[Edge]:
        added = (edge for id_ in ids for edge in self._added_at.get(id_, ()))
        return [*self._remaining(self.stored.edges_of(self._among_stored(ids))), *dict.fromkeys(added)]

    def edges_between(self, ones: Collection[str], others: Collection[str]) -> list[Edge]:
        stored = self.stored.edges_between(self._among_stored(ones), self._among_stored(others))
        added = (e for id_ in ones for e in self._added_at.get(id_, ()) if e.seen_from(id_).target in others)
        return [*self._remaining(stored), *dict.fromkeys(added)]

    def verdicts_on(self, lookups: Collection[str]) -> dict[str, VerdictRecord]:
        found = self.stored.verdicts_on(lookups) | {key: after for key, (_, after) in self._verdicts.items()}
        return {key: verdict for key, verdict in found.items() if verdict}

    def verdicts_about(self, concepts: Mapping[str, Concept]) -> list[VerdictRecord]:
        """Those that may be on these concepts or their terms."""
        stems = (term_stem(term.text) for concept in concepts.values() for term in concept.terms)
        return list(self.verdicts_on({*concepts, *stems}).values())

    def put(self, *concepts: Concept) -> None:
        self.concepts(concept.id for concept in concepts)
        for concept in concepts:
            self._written[concept.id] = concept
            for term in concept.terms:
                self._written_by_stem[term_stem(term.text)][concept.id] = None

    def put_placeholder(self, text: str, language: str) -> str:
        """Makes the concept of a term that has nothing but links, and returns its id."""
        id_ = self.free_id(stable_id(language, text))
        self.put(Concept(id=id_, terms=(ConceptTerm(text=text, language=language),), for_links=True))
        return id_

    def free_id(self, wanted: str) -> str:
        while wanted in self:
            wanted = stable_id(wanted)
        return wanted

    def remove(self, *ids: str) -> None:
        """With their links."""
        self.unlink(*self.edges_of(ids))
        self._written |= dict.fromkeys(self.concepts(ids))

    def link(self, *edges: Edge) -> None:
        """They must be new, and between concepts that exist."""
        for edge in edges:
            if self._links.pop(edge, None) is None:  # else it is back to what it was
                self._links[edge] = True
                for end in edge.ends:
                    self._added_at[end][edge] = None

    def unlink(self, *edges: Edge) -> None:
        """They must be as they were read."""
        for edge in edges:
            if self._links.pop(edge, None) is None:
                self._links[edge] = False
            for end in edge.ends:
                self._added_at[end].pop(edge, None)

    def put_verdicts(self, *verdicts: VerdictRecord) -> None:
        stored = self.stored.verdicts_on({lookup for verdict in verdicts for lookup in verdict.lookups})
        self._verdicts |= {verdict.key: (stored.get(verdict.key), verdict) for verdict in verdicts}

    def remove_verdicts(self, *verdicts: VerdictRecord) -> None:
        """They must be as they were read."""
        for verdict in verdicts:
            before, _ = self._verdicts.get(verdict.key, (verdict, None))
            self._verdicts[verdict.key] = before, None

    def check_cycles(self) -> None:
        for cycle in self._cycles().values():
            raise InvalidInputError(f"that would close a cycle in the hierarchy: {self._in_words(cycle)}")

    def leave_out_cycles(self) -> list[str]:
        """Takes back the new links that close a cycle, with a warning for each."""
        closing = self._cycles()
        self.unlink(*closing)
        return [f"A link is left out, as it would close a cycle: {self._in_words(cycle)}" for cycle in closing.values()]

    def settle(self) -> list[VerdictRecord]:
        """Keeps the model's rules, whatever was written. Returns the rejections that it has had to remove."""
        self.check_cycles()
        touched = self.concepts(self._touched())
        placeholders = {id_ for id_, concept in touched.items() if concept.is_placeholder}
        self.remove(*placeholders - {end for edge in self.edges_of(placeholders) for end in edge.ends})
        overruled = contradicted(self, self.verdicts_about(touched))
        self.remove_verdicts(*overruled)
        return overruled

    def delta(self) -> Delta:
        linked = {end for edge in self._links for end in edge.ends}
        touched = self._touched()
        now = self.concepts(touched)
        versions = {id_: (self._read[id_], now.get(id_)) for id_ in touched}
        return Delta(
            {id_: (before, after) for id_, (before, after) in versions.items() if before != after or id_ in linked},
            dict(self._links),
            {key: (before, after) for key, (before, after) in self._verdicts.items() if before != after},
        )

    def check_seen(self, paths: set[Path] | None = None, *, own_too: bool = True) -> None:
        """Refuses if these parts, or else those that it has altered, have changed since the author looked."""
        if self.author.revision is None:
            return
        paths = self.delta().paths() if paths is None else paths
        for change, theirs in self.changes_to(paths, after=self.author.revision):
            is_own = change.editor == self.author.name != ANONYMOUS
            if holds_any(paths, theirs) and (own_too or not is_own):
                raise ConflictError(f"this would overrule {change}")

    def check_contents_seen(self, *ids: str) -> None:
        """The same for all that these concepts hold, apart from their links and their review."""
        names = [name for name in (*VALUES[Concept], *LISTS[Concept]) if name not in REVIEW]
        self.check_seen({(id_, name) for id_ in ids for name in names})

    def changes_to(self, paths: set[Path], *, after: int) -> Iterator[tuple[Change, set[Path]]]:
        """The later changes in effect that may have touched these parts, newest first, with what each touched."""
        concepts = {str(path[0]) for path in paths if path[0] is not None}
        verdicts = {str(path[1]) for path in paths if path[0] is None}
        for change, delta in in_effect(self.stored.changes_after(after, concepts, verdicts)):
            yield change, delta.paths()

    def _cycles(self) -> dict[Edge, Cycle]:
        steps = {edge: step for edge, added in self._links.items() if added and (step := step_of(edge))}
        above = self.stored.edges_above(self._among_stored({parent for _, parent in steps.values()}))
        return cycles_closed_by(steps, self._remaining(above))

    def _in_words(self, cycle: Cycle) -> str:
        shown = cycle if len(cycle) <= 10 else [*cycle[:5], "", *cycle[-4:]]
        return " < ".join(name_of(self.concept(id_))[:40] if id_ else "…" for id_ in shown)

    def _touched(self) -> list[str]:
        return list(dict.fromkeys([*self._written, *(end for edge in self._links for end in edge.ends)]))

    def _remaining(self, stored: Iterable[Edge]) -> list[Edge]:
        return [edge for edge in stored if edge not in self._links]

    def _among_stored(self, ids: Iterable[str]) -> set[str]:
        """Without those that are known to be new, which no query need ask for."""
        return {id_ for id_ in ids if self._read.get(id_, True)}
