"""What an audit says of contradictions and gaps."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from termspace.language.codes import code_of
from termspace.language.matching import spelling_of
from termspace.relations.kinds import Link, Relation
from termspace.termbase.changes import ANONYMOUS, Change
from termspace.termbase.exporting import pairs
from termspace.termbase.facets import Flaw
from termspace.termbase.links import Edge
from termspace.termbase.model import Concept
from termspace.termbase.pairs import name_of
from termspace.termbase.verdicts import Decision

_WORDING = {
    Flaw.SEVERAL_PREFERRED: "has several preferred terms in one language",
    Flaw.ONLY_DEPRECATED: "has only deprecated terms in one language",
    Flaw.NO_EQUIVALENT: "has no term in {lacking}",
    Flaw.NO_DEFINITION: "has no definition",
}


class Finding(NamedTuple):
    flaw: Flaw
    text: str
    concepts: Sequence[str] = ()


def gap(flaw: Flaw, concept: Concept, languages: Sequence[str]) -> Finding:
    lacking = sorted(set(languages) - {code_of(term.language) for term in concept.terms})
    wording = _WORDING[flaw].format(lacking=", ".join(lacking))
    return Finding(flaw, f"'{name_of(concept, languages[0])}' {wording}", [concept.id])


def overruled(decision: Decision, ending: Change | None, later: Decision | None) -> Iterator[Finding]:
    """For a decision that no longer stands. `ending` is the change that ended it, and `later` that one's decision."""
    cited = f"decision {decision.id} by {decision.editor} ({decision})"
    if ending is None:
        yield Finding(Flaw.OVERRULED, f"{cited} does not stand: the concepts say otherwise, or it would close a cycle")
    elif not (ending.editor == decision.editor != ANONYMOUS or (later and _agrees(later, decision))):
        yield Finding(Flaw.OVERRULED, f"{cited} is overruled by the later {ending}")


def contradictory_links(concepts: Mapping[str, Concept], edges: Sequence[Edge], language: str) -> Iterator[Finding]:
    synonyms = {_both(pair) for pair in pairs(concepts, edges, language) if pair.relation == Relation.SYNONYM}
    for edge in edges:
        pair = edge.pair(concepts[edge.source], concepts[edge.target], language)
        if pair and pair.relation in (Relation.ANTONYM, Relation.HIERARCHY) and _both(pair) in synonyms:
            text = f"'{pair.term[:200]}' and '{pair.related[:200]}' are both synonym and {pair.relation}"
            yield Finding(Flaw.CONTRADICTORY_LINKS, text, edge.ends)


def _agrees(later: Decision, earlier: Decision) -> bool:
    from_same_side = spelling_of(later.link.term) == spelling_of(earlier.link.term)
    direction = later.link.direction if from_same_side else -later.link.direction
    return later.accepted_as == earlier.accepted_as and earlier.link.direction in (0, direction)


def _both(pair: Link) -> frozenset[str]:
    return frozenset([spelling_of(pair.term), spelling_of(pair.related)])
