"""What an audit says of contradictions and gaps."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from termspace.base.text import normalise
from termspace.language.codes import code_of
from termspace.language.matching import same_term, spelling_of, term_stem
from termspace.relations.kinds import Link, Relation
from termspace.termbase.changes import ANONYMOUS, Change
from termspace.termbase.exporting import pairs
from termspace.termbase.facets import Flaw
from termspace.termbase.links import Edge
from termspace.termbase.model import Concept
from termspace.termbase.pairs import name_of
from termspace.termbase.verdicts import Decision

_MOST_ALIKE = 20
_BETWEEN_LETTERS = re.compile(r"[\u0300-\u036f]|(?<!\d)[-–\s.'/]|[-–\s.'/](?!\d)")
"""Accents, and the marks between words. Those between digits stay, since `2.5` is not `25`."""
_WORDING = {
    Flaw.SEVERAL_PREFERRED: "has several preferred terms in one language",
    Flaw.ONLY_DEPRECATED: "has only deprecated terms in one language",
    Flaw.NO_EQUIVALENT: "has no term in {lacking}",
    Flaw.NO_DEFINITION: "has no definition",
    Flaw.PARTLY_DEFINED: "has a definition, but none in {undefined}",
}


class Finding(NamedTuple):
    flaw: Flaw
    text: str
    concepts: Sequence[str] = ()


def gap(flaw: Flaw, concept: Concept, languages: Sequence[str]) -> Finding:
    lacking = sorted(set(languages) - {code_of(term.language) for term in concept.terms})
    undefined = undefined_in(
        [term.language for term in concept.terms], [each.language for each in concept.definitions], languages
    )
    wording = _WORDING[flaw].format(lacking=", ".join(lacking), undefined=", ".join(undefined))
    return Finding(flaw, f"'{name_of(concept, languages[0])}' {wording}", [concept.id])


def undefined_in(of_terms: Iterable[str], of_definitions: Iterable[str], languages: Sequence[str]) -> list[str]:
    """Which of `languages` a concept has a term in and no definition. One that names no language serves them all."""
    named, defined = set(map(code_of, of_terms)), set(map(code_of, of_definitions))
    return [] if "" in defined else [language for language in languages if language in named - defined]


def near_duplicates(terms: Iterable[tuple[str, str]], language: str) -> Iterator[Finding]:
    """Concepts whose terms differ only in hyphens, blanks, accents or number. Each of `terms` is an id and a text."""
    alike = defaultdict[object, list[tuple[str, str]]](list)
    for id_, text in terms:
        alike[_letters(text)].append((id_, text))
        alike[term_stem(text), "stem"].append((id_, text))
    reported = set()
    for group in alike.values():
        for (one, text), (other, other_text) in combinations(group[:_MOST_ALIKE], 2):
            is_new = (
                one != other and frozenset((one, other)) not in reported and normalise(text) != normalise(other_text)
            )
            if is_new and (_letters(text) == _letters(other_text) or same_term(text, other_text, language)):
                reported.add(frozenset((one, other)))
                words = f"'{text[:200]}' and '{other_text[:200]}' ({language}) are nearly the same, in two concepts"
                yield Finding(Flaw.NEAR_DUPLICATE, words, [one, other])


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


def _letters(text: str) -> str:
    return _BETWEEN_LETTERS.sub("", unicodedata.normalize("NFD", normalise(text)))


def _agrees(later: Decision, earlier: Decision) -> bool:
    from_same_side = spelling_of(later.link.term) == spelling_of(earlier.link.term)
    direction = later.link.direction if from_same_side else -later.link.direction
    return later.accepted_as == earlier.accepted_as and earlier.link.direction in (0, direction)


def _both(pair: Link) -> frozenset[str]:
    return frozenset([spelling_of(pair.term), spelling_of(pair.related)])
