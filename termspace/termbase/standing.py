"""What stands between one term and others, read from the concepts, their links and the rejections."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from termspace.language.matching import term_stem
from termspace.relations.kinds import Direction, Link, Relation
from termspace.termbase.deciding import direction_of, rejections_of
from termspace.termbase.links import PARTITIVE, Edge
from termspace.termbase.naming import ConceptsByTerm, term_named
from termspace.termbase.pairs import terms_in
from termspace.termbase.reader import TermbaseReader
from termspace.termbase.rejections import Referents
from termspace.termbase.verdicts import Decision, End


class _Fact(NamedTuple):
    relation: Relation
    other: End
    decision: int = 0
    accepted_as: Relation | None = None
    edge: Edge | None = None


def verdicts_around(
    stored: TermbaseReader, language: str, text: str, concept: str = ""
) -> list[tuple[Relation, Decision]]:
    """For one meaning of the text, or else for all. A verdict on a concept shows for each of its terms."""
    named = ConceptsByTerm(stored.with_stems([term_stem(text)]).values()).find(text, language)
    meanings = [End(text, id_) for id_ in ([concept] if concept else named)] or [End(text)]
    facts = [(meaning, fact) for meaning in meanings for fact in _facts(stored, language, meaning)]
    decisions = stored.decisions({fact.decision for _, fact in facts})

    def seen(meaning: End, fact: _Fact) -> Decision:
        given = decisions.get(fact.decision)
        relabelled = given and given.relabels and given.accepted_as == fact.relation
        link = Link(
            term=text,
            related=fact.other.text,
            relation=given.link.relation if given and relabelled else fact.relation,
            direction=direction_of(fact.edge) if fact.edge else Direction.UNKNOWN,
        )
        return replace(
            given or Decision(language=language, link=link, accepted_as=None),
            link=link,
            concept=meaning.concept,
            related_concept=fact.other.concept,
            accepted_as=fact.accepted_as,
            partitive=bool(fact.edge and fact.edge.kind in PARTITIVE),
        )

    return [(fact.relation, seen(meaning, fact)) for meaning, fact in facts]


def _facts(stored: TermbaseReader, language: str, meaning: End) -> Iterator[_Fact]:
    edges = [edge.seen_from(meaning.concept) for edge in stored.edges_of([meaning.concept]) if edge.relation]
    concepts = stored.concepts([meaning.concept, *(edge.target for edge in edges)])
    holding: dict[tuple[str, Relation | None], Edge | None] = {(edge.target, edge.relation): edge for edge in edges}
    if own := concepts.get(meaning.concept):
        holding[own.id, Relation.SYNONYM] = None
        itself = term_named(own, meaning.text, language)
        others = (term for term in terms_in(own, language) if not itself or term.text != itself.text)
        yield from (_Fact(Relation.SYNONYM, End(term.text, own.id), 0, Relation.SYNONYM) for term in others)
    for edge in edges:
        if edge.relation and not concepts[edge.target].is_retired:
            for term in terms_in(concepts[edge.target], language):
                yield _Fact(edge.relation, End(term.text, edge.target), edge.decision, edge.relation, edge)
    rejections = list(rejections_of(stored, language, meaning))
    referents = Referents(stored, (other for _, other in rejections))
    for rejection, other in rejections:
        meant = referents.of(other, language).values()
        ends = [End(term.text, concept.id) for concept in meant for term in terms_in(concept, language)]
        for end in [other] if other.concept == meaning.concept != "" else ends or [End(other.text)]:
            instead = rejection.instead if (end.concept, rejection.instead) in holding else None
            yield _Fact(rejection.relation, end, rejection.decision, instead, holding.get((end.concept, instead)))
