"""What the concepts say of pairs of terms. That is the truth, and a decision stands while they agree with it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from termspace.base.text import normalise
from termspace.relations.kinds import Direction, Link, Relation
from termspace.store.termbase.decisions import Decision, PairKey, by_pair, outcomes, pair_key, starts_at
from termspace.store.termbase.records import Edge
from termspace.store.termbase.stored import Stored
from termspace.termbase.model import Concept, LinkKind, link_of
from termspace.termbase.pairs import PAIR_LABELS, terms_in


class Statement(NamedTuple):
    pair: Link
    origin: Edge | Concept
    """A link, or the concept that has both terms."""

    @property
    def partitive(self) -> bool:
        return isinstance(self.origin, Edge) and self.origin.kind in (LinkKind.WHOLE, LinkKind.PART)

    def direction_from(self, term: str) -> Direction:
        return self.pair.direction if starts_at(self.pair, term) else Direction(-self.pair.direction)


def statements(concepts: Mapping[str, Concept], edges: Iterable[Edge], language: str) -> Iterator[Statement]:
    """The pairs of `pairs_of`, once each, with where they come from."""
    current = (concept for concept in concepts.values() if not concept.is_retired)
    texts = {concept.id: list(dict.fromkeys(t.text for t in terms_in(concept, language))) for concept in current}
    for id_, own in texts.items():
        for term, related in combinations(own, 2):
            yield Statement(link_of(term, "synonym", related), concepts[id_])
    for edge in edges:
        own, others = texts.get(edge.source, []), texts.get(edge.target, [])
        if own and others and edge.kind in PAIR_LABELS:
            term = edge.term if edge.term in own else own[0]
            related = edge.related if edge.related in others else others[0]
            yield Statement(link_of(term, PAIR_LABELS[edge.kind], related), edge)


def statements_on(stored: Stored, pairs: Collection[PairKey]) -> dict[PairKey, list[Statement]]:
    found: dict[PairKey, list[Statement]] = {pair: [] for pair in pairs}
    keys = defaultdict[str, set[str]](set)
    for pair in pairs:
        keys[pair.language] |= {normalise(pair.first), normalise(pair.second)}
    for language, own in keys.items():
        concepts = stored.named(language, own)
        for statement in statements(concepts, stored.edges_among(concepts), language):
            found.get(pair_key(language, statement.pair.term, statement.pair.related), []).append(statement)
    return found


def holding(said: Iterable[Statement], term: str) -> dict[Relation, Direction | None]:
    """For each relation of one pair, its direction from the term, or None if it does not hold."""
    state: dict[Relation, Direction | None] = dict.fromkeys(Relation)
    for statement in said:
        state[statement.pair.relation] = state[statement.pair.relation] or statement.direction_from(term)
    return state


def standing(stored: Stored, decisions: Iterable[Decision]) -> dict[int, Decision]:
    """Those whose verdict holds, oldest first. The decisions on each pair must all be there."""
    histories = by_pair(decisions)
    stand = {}
    for key, said in statements_on(stored, histories).items():
        truth = holding(said, key.first)
        state = outcomes(histories[key], key.first)
        for decision in histories[key]:
            relation = decision.accepted_as or decision.link.relation
            latest, direction = state[relation]
            if latest and latest.id == decision.id and direction == truth[relation]:
                stand[decision.id] = decision
    return dict(sorted(stand.items()))


def verdicts_around(stored: Stored, language: str, keys: Collection[str]) -> Iterator[tuple[Relation, Decision]]:
    """What holds and what was rejected of every pair with one of these normalised texts, seen from that text."""
    own = stored.named(language, keys)
    edges = stored.edges_of(own)
    concepts = own | stored.concepts(end for edge in edges for end in edge.ends if end not in own)
    said = defaultdict(list)
    for statement in statements(concepts, edges, language):
        said[pair_key(language, statement.pair.term, statement.pair.related)].append(statement)
    histories = by_pair(d for d in stored.decisions("decisions_on_terms", keys=list(keys)) if d.language == language)
    for key in dict.fromkeys([*histories, *said]):
        history = histories.get(key, [])
        pair = said[key][0].pair if said[key] else history[-1].link
        for term, related in ((pair.term, pair.related), (pair.related, pair.term)):
            if normalise(term) in keys:
                yield from _verdicts(language, term, related, said[key], history)


def _verdicts(
    language: str, term: str, related: str, said: Sequence[Statement], history: Sequence[Decision]
) -> Iterator[tuple[Relation, Decision]]:
    truth = holding(said, term)
    for relation, (decision, direction) in outcomes(history, term).items():
        holds = truth[relation]
        if decision is None or direction != holds:
            link = Link(term=term, related=related, relation=relation)
            decision = None if holds is None else Decision(id=0, language=language, link=link, accepted_as=relation)
        if decision and holds:
            partitive = any(statement.partitive for statement in said)
            decision = replace(decision, link=replace(decision.link, direction=holds), partitive=partitive)
        if decision:
            yield relation, decision
