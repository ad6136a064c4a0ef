"""For migration 0011: go through one termbase's decisions on pairs, to find what each made and what it replaced."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from psycopg import Connection

from termspace.language.codes import code_of
from termspace.language.matching import spelling_of
from termspace.relations.kinds import Relation
from termspace.store.termbase.rows import LINK_COLUMNS, concept_json, copy_into, edges_from_rows, link_rows, link_values
from termspace.termbase.changes import Delta
from termspace.termbase.cycles import cycles_closed_by, step_of
from termspace.termbase.facets import index_rows, sort_key
from termspace.termbase.links import Edge
from termspace.termbase.model import Concept, ConceptTerm, LinkKind
from termspace.termbase.pairs import LINK_KINDS, stable_id
from termspace.termbase.verdicts import End, Rejection, VerdictRecord

_Key: TypeAlias = tuple[str, frozenset[str], str]
"""A language, the spellings of two terms, and a relation."""

_DIRECTED = {1: LinkKind.BROADER, -1: LinkKind.NARROWER}
_LINKS = "SELECT stated, source, kind, target, term, related FROM concept_links WHERE termbase = %s AND stated"
_STAMP_LINK = """
UPDATE concept_links SET decision = %s
WHERE (termbase, stated, source, kind, target, term, related) = (%s, %s, %s, %s, %s, %s, %s)
"""
_STAMP_HISTORY = "UPDATE changed_links SET decision = %s WHERE change = %s AND added = %s AND kind = ANY(%s)"


class PairReplay:
    """The concepts are the truth, except for decisions of 0.1 that no service of 0.2 has made into links yet."""

    def __init__(self, connection: Connection[Any], termbase: str, concepts: dict[str, Concept]) -> None:
        self._connection = connection
        self._termbase = termbase
        self._concepts = concepts
        self._edges = edges_from_rows(connection.execute(_LINKS, [termbase]))
        self._homes = defaultdict[tuple[str, str], list[str]](list)
        for concept in concepts.values():
            for term in concept.terms:
                self._homes[code_of(term.language), spelling_of(term.text)].append(concept.id)
        self._stated = defaultdict[_Key, list[Edge]](list)
        self._placeholders: dict[str, Concept] = {}
        self._links: dict[_Key, Edge] = {}
        self._rejections: dict[_Key, Rejection] = {}

    @staticmethod
    def language_of(decision: Any) -> str:
        return code_of(decision.language or decision.language_of_space or "und")

    def run(self, decisions: Sequence[Any]) -> tuple[list[VerdictRecord], dict[int, Delta]]:
        """Writes the links. Returns the rejections that stand, and each change's part in them."""
        for language in set(map(self.language_of, decisions)):
            for edge in self._edges:
                if pair := edge.pair(self._concepts[edge.source], self._concepts[edge.target], language):
                    self._stated[_key(language, pair.term, pair.related, pair.relation)].append(edge)
        history = {}
        for decision in (decision for decision in decisions if not decision.undone):
            delta = self._replay(decision)
            if decision.is_here:
                history[decision.event] = delta
                self._write_history(decision, delta)
        pending = {decision.id for decision in decisions if decision.pending}
        self._add_links([edge for edge in self._links.values() if edge.decision in pending])
        for key, edge in self._links.items():
            rows = link_rows(self._termbase, (e for e in self._stated[key] if self._says_the_same(e, edge)))
            self._connection.cursor().executemany(_STAMP_LINK, [(edge.decision, *row[:-1]) for row in rows])
        return [rejection for key, rejection in self._rejections.items() if not self._holds(key)], history

    def _replay(self, decision: Any) -> Delta:
        language, delta = self.language_of(decision), Delta()

        def key(relation: str) -> _Key:
            return _key(language, decision.term, decision.related, relation)

        earlier = self._rejections.get(key(decision.relation))
        relations = dict.fromkeys(filter(None, [decision.relation, decision.accepted_as]))
        old_links = {r: self._links.pop(key(r), None) for r in {*relations, earlier and earlier.instead} if r}
        delta.links = dict.fromkeys(filter(None, old_links.values()), False)
        for old in filter(None, (self._rejections.pop(key(relation), None) for relation in relations)):
            delta.verdicts[old.key] = old, None
        if accepted_as := decision.accepted_as:
            edge = self._edge(decision, self._stated[key(accepted_as)], old_links[accepted_as])
            if edge.source != edge.target:
                self._links[key(accepted_as)] = edge
                delta.links[edge] = True
        if accepted_as != decision.relation:
            ends = End(decision.term), End(decision.related)
            relation, instead = Relation(decision.relation), accepted_as and Relation(accepted_as)
            new = Rejection(language=language, relation=relation, ends=ends, instead=instead, decision=decision.id)
            self._rejections[key(relation)] = new
            delta.verdicts[new.key] = delta.verdicts.get(new.key, (None, None))[0], new
        return delta

    def _edge(self, decision: Any, stated: Sequence[Edge], earlier: Edge | None) -> Edge:
        """The link that an acceptance meant. Without a direction, it keeps the one that was given."""
        source, target = (self._home(text, self.language_of(decision)) for text in (decision.term, decision.related))
        kind = _DIRECTED.get(decision.direction) or LINK_KINDS[decision.accepted_as]
        meant = Edge(source, kind, target, decision.term, decision.related)
        if kind == LinkKind.HIERARCHY and earlier:
            meant = earlier
        return replace(next((e for e in stated if self._says_the_same(e, meant)), meant), decision=decision.id)

    def _says_the_same(self, stated: Edge, meant: Edge) -> bool:
        """Of two links between the same terms."""
        if not (step := step_of(meant)):
            return True
        child = meant.seen_from(step[0]).term or self._concept(step[0]).terms[0].text
        own = step_of(stated)
        return own is not None and spelling_of(child) in (spelling_of(t.text) for t in self._concept(own[0]).terms)

    def _home(self, text: str, language: str) -> str:
        homes = self._homes[language, spelling_of(text)]
        if not homes:
            id_ = stable_id(language, text)
            while id_ in self._concepts:
                id_ = stable_id(id_)
            self._placeholders[id_] = Concept(
                id=id_, terms=(ConceptTerm(text=text, language=language),), for_links=True
            )
            homes.append(id_)
        return homes[0]

    def _concept(self, id_: str) -> Concept:
        return self._concepts.get(id_) or self._placeholders[id_]

    def _holds(self, key: _Key) -> bool:
        language, texts, relation = key
        homes = [set(self._homes[language, text]) & self._concepts.keys() for text in texts]
        return bool(self._stated[key] or (relation == Relation.SYNONYM and set.intersection(*homes)))

    def _write_history(self, decision: Any, delta: Delta) -> None:
        if decision.has_history or decision.event != decision.id:
            for edge, added in delta.links.items():
                kinds = [kind.value for kind in LinkKind if replace(edge, kind=kind).relation == edge.relation]
                self._connection.execute(_STAMP_HISTORY, [edge.decision, decision.event, added, kinds])
            return
        links = [(decision.id, added, *link_values(edge)) for edge, added in delta.links.items()]
        copy_into(self._connection, "changed_links", f"change added {LINK_COLUMNS}", links)
        ends = {self._concept(end) for edge in delta.links for end in edge.ends}
        bodies = {concept.id: concept_json(concept) if concept.is_placeholder else None for concept in ends}
        rows = [(self._termbase, id_, decision.id, body, body) for id_, body in bodies.items()]
        copy_into(self._connection, "changed_concepts", "termbase concept change before after", rows)

    def _add_links(self, edges: Sequence[Edge]) -> None:
        """The oldest link of a cycle gives way."""
        closing = cycles_closed_by(sorted(edges, key=lambda edge: -edge.decision), self._edges)
        edges = [edge for edge in edges if edge not in closing]
        ends = dict.fromkeys(end for edge in edges for end in edge.ends)
        new = {id_: self._placeholders[id_] for id_ in ends if id_ not in self._concepts}
        self._concepts |= new
        steps = list(filter(None, map(step_of, edges)))
        places = [(child, f"parent:{parent}") for child, parent in steps]
        places += [(id_, "top") for id_ in {parent for _, parent in steps} - {child for child, _ in steps}]
        index = [(id_, *row) for id_, concept in new.items() for row in index_rows(concept)]
        index += [(id_, facet, sort_key(self._concepts[id_]), "") for id_, facet in places]
        connection, termbase = self._connection, self._termbase
        copy_into(connection, "concepts", "termbase id body", [(termbase, i, concept_json(c)) for i, c in new.items()])
        columns = "termbase concept facet entry language"
        copy_into(connection, "concept_index", columns, [(termbase, *row) for row in index])
        copy_into(connection, "concept_links", f"termbase stated {LINK_COLUMNS}", link_rows(termbase, edges))


def _key(language: str, term: str, related: str, relation: str) -> _Key:
    return language, frozenset([spelling_of(term), spelling_of(related)]), relation
