"""Which concepts a rejection is about. None may contradict the concepts, so what is shown is what is exported."""

from collections.abc import Iterable

from termspace.language.matching import term_stem
from termspace.relations.kinds import Relation
from termspace.termbase.model import Concept
from termspace.termbase.naming import ConceptsByTerm
from termspace.termbase.reader import State
from termspace.termbase.verdicts import End, Rejection, TermVerdict, VerdictRecord


class Referents:
    """The concepts that some ends mean now."""

    def __init__(self, state: State, ends: Iterable[End]) -> None:
        ends = list(ends)
        self._by_id = state.concepts(end.concept for end in ends if end.concept)
        stems = {term_stem(end.text) for end in ends if end.concept not in self._by_id}
        self._by_term = ConceptsByTerm(state.with_stems(stems).values())

    def of(self, end: End, language: str) -> dict[str, Concept]:
        if end.concept in self._by_id:
            return {end.concept: self._by_id[end.concept]}
        return self._by_term.find(end.text, language)


def contradicted(state: State, verdicts: Iterable[VerdictRecord]) -> list[VerdictRecord]:
    """The rejections, of pairs and of terms, that the concepts go against."""
    verdicts = list(verdicts)
    pairs = [verdict for verdict in verdicts if isinstance(verdict, Rejection)]
    terms = [verdict for verdict in verdicts if isinstance(verdict, TermVerdict) and not verdict.accepted]
    ends = [*(end for pair in pairs for end in pair.ends), *(End(text) for term in terms for text in term.texts)]
    referents = Referents(state, ends)
    sides = {pair: [referents.of(end, pair.language) for end in pair.ends] for pair in pairs}
    firsts, seconds = ({id_ for both in sides.values() for id_ in both[side]} for side in (0, 1))
    linked = {(frozenset(edge.ends), edge.relation) for edge in state.edges_between(firsts, seconds)}
    linked |= {(frozenset([id_]), Relation.SYNONYM) for id_ in firsts}
    return [
        *(
            pair
            for pair, (ones, others) in sides.items()
            if any((frozenset([one, other]), pair.relation) in linked for one in ones for other in others)
        ),
        *(term for term in terms if any(referents.of(End(text), term.language) for text in term.texts)),
    ]
