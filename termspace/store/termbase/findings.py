"""What is contradictory or incomplete in a termbase."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from termspace.base.text import normalise
from termspace.store.termbase.stored import Stored
from termspace.termbase.audit_findings import (
    Finding,
    contradictory_links,
    gap,
    near_duplicates,
    overruled,
    undefined_in,
)
from termspace.termbase.facets import Flaw, facet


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
        return one if isinstance(one, Finding) else gap(one.flaw, concepts[one.concept], languages)

    return list(map(worded, found[page])), len(found)


def _found(stored: Stored, flaw: Flaw, languages: Sequence[str]) -> Iterable[Finding | _Unworded]:
    match flaw:
        case Flaw.OVERRULED:
            return _overruled(stored)
        case Flaw.CONTRADICTORY_LINKS:
            return _contradictory_links(stored, languages[0])
        case Flaw.SHARED_TERM:
            return (
                Finding(flaw, f"'{text[:200]}' ({code}) names {len(ids)} concepts", ids[:20])
                for (text, code), ids in _shared_terms(stored).items()
            )
        case Flaw.NEAR_DUPLICATE:
            return _near_duplicates(stored, languages)
        case Flaw.PARTLY_DEFINED:
            defined = stored.rows("languages_of_defined_concepts")
            rows = [(id_,) for id_, terms, definitions in defined if undefined_in(terms, definitions, languages)]
        case Flaw.NO_EQUIVALENT:
            rows = stored.rows("concepts_lacking_facets", facets=[facet("language", code) for code in languages])
        case _:
            rows = stored.rows("concepts_of_facet", facet=facet("flaw", flaw))
    return (_Unworded(flaw, id_) for (id_,) in rows)


def _overruled(stored: Stored) -> Iterator[Finding]:
    endings = dict(stored.rows("lapsed_decisions"))
    decisions = stored.decisions([*endings, *filter(None, endings.values())])
    changes = {change.id: change for change in stored.changes(filter(None, endings.values()))}
    for id_, ending in endings.items():
        yield from overruled(decisions[id_], changes.get(ending), decisions.get(ending))


def _contradictory_links(stored: Stored, language: str) -> Iterator[Finding]:
    """Two things are said of one pair only by concepts that are linked twice, or that share a term."""
    suspects = {id_ for (id_,) in stored.rows("synonyms_linked_again")}
    sharing = {id_ for (_, code), ids in _shared_terms(stored).items() if code == language for id_ in ids}
    edges = stored.edges_of(suspects | sharing)
    concepts = stored.concepts([*sharing, *(end for edge in edges for end in edge.ends)])
    return contradictory_links(concepts, edges, language)


def _near_duplicates(stored: Stored, languages: Sequence[str]) -> list[Finding]:
    """An editor who has linked the two has seen that they differ."""
    found: list[Finding] = []
    for language in languages:
        terms = sorted((id_, text) for id_, _, text in stored.rows("terms_of_language", language=language))
        found += near_duplicates(terms, language)
    linked = {frozenset(edge.ends) for edge in stored.edges_of({finding.concepts[0] for finding in found})}
    return [finding for finding in found if frozenset(finding.concepts) not in linked]


def _shared_terms(stored: Stored) -> dict[tuple[str, str], list[str]]:
    """The ids of the concepts, by a normalised text and its language."""
    holders = defaultdict[tuple[str, str], dict[str, None]](dict)
    for language, text, id_ in stored.rows("shared_stems"):
        holders[normalise(text), language][id_] = None
    return {name: list(holders[name]) for name in sorted(holders) if len(holders[name]) > 1}
