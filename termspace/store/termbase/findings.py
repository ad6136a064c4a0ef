"""What is contradictory or incomplete in a termbase."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from termspace.language.codes import code_of
from termspace.relations.kinds import Relation
from termspace.store.termbase.decisions import Decision, by_pair, outcomes, pair_key
from termspace.store.termbase.index import Flaw, facet
from termspace.store.termbase.records import ANONYMOUS, Edge, name_of
from termspace.store.termbase.statements import standing, statements
from termspace.store.termbase.stored import Stored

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


class _Unworded(NamedTuple):
    """A finding of the index. Its concept is read only if it is on the page."""

    flaw: Flaw
    concept: str


def page_of_findings(
    stored: Stored, languages: Sequence[str], flaws: Collection[Flaw], page: slice
) -> tuple[list[Finding], int]:
    """With the number on all pages. Concepts should have a term in each language, and are named in the first."""
    found = [one for flaw in Flaw if flaw in flaws for one in _found(stored, flaw, languages)]
    concepts = stored.concepts(one.concept for one in found[page] if isinstance(one, _Unworded))

    def worded(one: Finding | _Unworded) -> Finding:
        if isinstance(one, Finding):
            return one
        concept = concepts[one.concept]
        lacking = sorted(set(languages) - {code_of(term.language) for term in concept.terms})
        wording = _WORDING[one.flaw].format(lacking=", ".join(lacking))
        return Finding(one.flaw, f"'{name_of(concept, languages[0])}' {wording}", [concept.id])

    return list(map(worded, found[page])), len(found)


def _found(stored: Stored, flaw: Flaw, languages: Sequence[str]) -> Iterable[Finding | _Unworded]:
    match flaw:
        case Flaw.OVERRULED:
            return _overruled(stored)
        case Flaw.CONTRADICTORY_LINKS:
            return _contradictory_links(stored, languages[0])
        case Flaw.SHARED_TERM:
            return _shared_terms(stored)
        case Flaw.NO_EQUIVALENT:
            rows = stored.rows("concepts_lacking_facets", facets=[facet("language", code) for code in languages])
        case _:
            rows = stored.rows("concepts_of_facet", facet=facet("flaw", flaw))
    return (_Unworded(flaw, id_) for (id_,) in rows)


def _overruled(stored: Stored) -> Iterator[Finding]:
    decisions = stored.decisions("decisions_of_termbase")
    stand = standing(stored, decisions)
    [(last_join,)] = stored.rows("last_join")
    for key, history in by_pair(decisions).items():
        state = outcomes(history, key.first)
        for decision in (d for d in history if not d.undone_at and d.id not in stand):
            relation = decision.accepted_as or decision.link.relation
            latest, direction = state[relation]
            said = decision.seen_from(key.first).link.direction if decision.accepted_as else None
            if not latest or latest.id == decision.id:
                why = "the concepts say otherwise, after an edit or an import, or to avoid a cycle"
                yield Finding(Flaw.OVERRULED, f"{_cited(decision)} does not stand: {why}")
            elif latest.editor == decision.editor != ANONYMOUS and latest.id > last_join:
                continue  # she changed her mind, with her former verdict in view
            elif (said is None) != (direction is None) or (said and said != direction):
                recorded = next(other for other in history if other.id == latest.id)
                yield Finding(Flaw.OVERRULED, f"{_cited(decision)} is overruled by the later {_cited(recorded)}")


def _cited(decision: Decision) -> str:
    return f"decision {decision.id} by {decision.editor} ({decision})"


def _contradictory_links(stored: Stored, language: str) -> Iterator[Finding]:
    """Two things are said of one pair only by concepts that are linked twice, or that share a term."""
    suspects = {id_ for (id_,) in stored.rows("synonyms_linked_again")}
    sharing = {id_ for code, _, ids in stored.rows("shared_terms") if code == language for id_ in ids}
    edges = stored.edges_of(suspects | sharing)
    concepts = stored.concepts([*sharing, *(end for edge in edges for end in edge.ends)])
    pairs = defaultdict(list)
    for said in statements(concepts, edges, language):
        pairs[pair_key(language, said.pair.term, said.pair.related)].append(said)
    for own in pairs.values():
        if any(said.pair.relation == Relation.SYNONYM for said in own):
            for pair, origin in own:
                if isinstance(origin, Edge) and pair.relation in (Relation.ANTONYM, Relation.HIERARCHY):
                    text = f"'{pair.term[:200]}' and '{pair.related[:200]}' are both synonym and {pair.relation}"
                    yield Finding(Flaw.CONTRADICTORY_LINKS, text, origin.ends)


def _shared_terms(stored: Stored) -> Iterator[Finding]:
    for code, text, ids in stored.rows("shared_terms"):
        yield Finding(Flaw.SHARED_TERM, f"'{text}' ({code}) names {len(ids)} concepts", ids[:20])
