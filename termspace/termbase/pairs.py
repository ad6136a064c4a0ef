"""From concepts to pairs of terms in one language, and back, with no pair invented or lost."""

import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from typing import Self

from termspace.language.codes import code_of
from termspace.relations.kinds import Direction, Link, Relation
from termspace.termbase.model import (
    KINDS,
    Concept,
    ConceptLink,
    ConceptTerm,
    Guess,
    LinkKind,
    Status,
    label_of,
    link_of,
)

LINK_KINDS = {label: LinkKind.NEAR_SYNONYM if label == "synonym" else LinkKind(label) for label in KINDS}
"""By the label of a pair."""
PAIR_LABELS = {kind: label for label, kind in LINK_KINDS.items()} | {
    LinkKind.WHOLE: "broader",
    LinkKind.PART: "narrower",
}

_MOST_SYNONYMS = 100
_STATUS_ORDER = {Status.PREFERRED: 0, None: 1, Status.ADMITTED: 2, Status.DEPRECATED: 3}


@dataclass(frozen=True)
class Termbase:
    """One language of a termbase, as builds and evaluation use it."""

    entries: Sequence[str]
    links: Sequence[Link]
    tagged: Mapping[str, Sequence[Link]] = field(default_factory=dict)
    """The links between two terms of one part of speech, by the file's own tag for it."""
    guesses: Mapping[Link, float] = field(default_factory=dict)
    """The rows that a draft's table still marks as provisional, with their scores."""

    @classmethod
    def of(
        cls, entries: Iterable[str], links: Iterable[Link], tagged: Mapping[str, Sequence[Link]] | None = None
    ) -> Self:
        distinct = list(dict.fromkeys(links))
        linked = (term for link in distinct for term in (link.term, link.related))
        return cls(list(dict.fromkeys([*entries, *linked])), distinct, tagged or {})


def best_first(terms: Iterable[ConceptTerm]) -> list[ConceptTerm]:
    return sorted(terms, key=lambda term: (_STATUS_ORDER[term.status], term.language))


def terms_in(concept: Concept, language: str) -> list[ConceptTerm]:
    """The head term first, and deprecated ones last. `en` also finds `en-GB`."""
    code = code_of(language)
    return best_first(term for term in concept.terms if code_of(term.language) == code)


def head_of(concept: Concept, language: str = "") -> ConceptTerm:
    """Its best term in the language, or else in that of its first term."""
    return (terms_in(concept, language or concept.terms[0].language) or [head_of(concept)])[0]


def name_of(concept: Concept, language: str = "") -> str:
    return head_of(concept, language).text[:200]


def synonyms_among(texts: Iterable[str]) -> Iterator[Link]:
    """Every two terms of a concept, once. In a very large concept, each term is paired with the head alone."""
    distinct = list(dict.fromkeys(texts))
    pairs = combinations(distinct, 2) if len(distinct) <= _MOST_SYNONYMS else product(distinct[:1], distinct[1:])
    return (link_of(term, "synonym", related) for term, related in pairs)


def pairs_of(concepts: Iterable[Concept], language: str) -> Termbase:
    """The terms of a concept are synonyms both ways. A link gives one pair: its own terms, or else the head terms."""
    current = [concept for concept in concepts if not concept.is_retired]
    by_id = {concept.id: [term.text for term in terms_in(concept, language)] for concept in current}

    def pairs() -> Iterator[Link]:
        for concept in current:
            own = by_id[concept.id]
            for pair in synonyms_among(own):
                yield from (pair, reverse(pair))
            for link in concept.links:
                others = by_id.get(link.target)
                if own and others and link.kind in PAIR_LABELS:
                    term = link.term if link.term in own else own[0]
                    related = link.related if link.related in others else others[0]
                    yield link_of(term, PAIR_LABELS[link.kind], related)

    return Termbase.of((text for own in by_id.values() for text in own), pairs())


def reverse(pair: Link) -> Link:
    return replace(pair, term=pair.related, related=pair.term, direction=Direction(-pair.direction))


def undirected(pairs: Iterable[Link]) -> list[Link]:
    """Each relation once, from the end where it is first stated."""
    kept: dict[Link, None] = {}
    for pair in pairs:
        if reverse(pair) not in kept:
            kept[pair] = None
    return list(kept)


def stable_id(*parts: str) -> str:
    """An id for a concept that has none, which is the same whenever the parts are."""
    return "c" + uuid.uuid5(uuid.NAMESPACE_URL, ascii(parts)).hex[:12]


def with_pairs(
    concepts: Iterable[Concept], pairs: Iterable[Link], language: str, entries: Iterable[str] = ()
) -> list[Concept]:
    """The concepts, with a link for each pair that they do not state yet, and a concept for each new text.

    New texts share a concept only if every two of them are synonyms and none has another synonym.
    """
    by_id = {concept.id: concept for concept in concepts}
    stated = set(pairs_of(by_id.values(), language).links)
    new = [pair for pair in undirected(pairs) if pair not in stated and reverse(pair) not in stated]
    owners = _owners(by_id.values(), language)
    texts = dict.fromkeys([*entries, *(text for pair in new for text in (pair.term, pair.related))])
    groups = _synonym_groups(new, owners)
    for text in texts:
        if text not in owners:
            group = groups.get(text, [text])
            id_ = stable_id(language, group[0])
            while id_ in by_id:  # its terms were edited since
                id_ = stable_id(id_)
            by_id[id_] = Concept(id=id_, terms=tuple(ConceptTerm(text=member, language=language) for member in group))
            owners |= dict.fromkeys(group, id_)

    def unless_alone(text: str) -> str:
        return text if len(terms_in(by_id[owners[text]], language)) > 1 else ""

    links = defaultdict(list)
    for pair in new:
        if pair.relation != Relation.SYNONYM or owners[pair.term] != owners[pair.related]:
            link = ConceptLink(
                kind=LINK_KINDS[label_of(pair)],
                target=owners[pair.related],
                term=unless_alone(pair.term),
                related=unless_alone(pair.related),
            )
            links[owners[pair.term]].append(link)
    return [replace(concept, links=(*concept.links, *links[id_])) for id_, concept in by_id.items()]


def with_guesses(concepts: Sequence[Concept], guesses: Iterable[Guess]) -> list[Concept]:
    """Each guess goes to the concepts that have its term, in place of any from an earlier draft."""
    by_term = defaultdict(list)
    for guess in guesses:
        by_term[code_of(guess.language), guess.link.term].append(guess)
    languages = {language for language, _ in by_term}

    def guessed(concept: Concept) -> Concept:
        kept = [guess for guess in concept.guesses if code_of(guess.language) not in languages]
        keys = dict.fromkeys((code_of(term.language), term.text) for term in concept.terms)
        return replace(concept, guesses=(*kept, *(guess for key in keys for guess in by_term.get(key, ()))))

    return [guessed(concept) for concept in concepts]


def _owners(concepts: Iterable[Concept], language: str) -> dict[str, str]:
    """The first concept that each text heads, or else the first that has it."""
    heads: dict[str, str] = {}
    owners: dict[str, str] = {}
    for concept in concepts:
        for place, term in enumerate(() if concept.is_retired else terms_in(concept, language)):
            (owners if place else heads).setdefault(term.text, concept.id)
    return owners | heads


def _synonym_groups(pairs: Sequence[Link], taken: Mapping[str, str]) -> dict[str, list[str]]:
    """For each text in a closed group of synonyms, that group."""
    circles: dict[str, list[str]] = {}
    for pair in pairs:
        if pair.relation == Relation.SYNONYM and pair.term != pair.related:
            circles.setdefault(pair.term, [pair.term]).append(pair.related)
            circles.setdefault(pair.related, [pair.related]).append(pair.term)
    sharing = defaultdict(list)
    for text, circle in circles.items():
        if text not in taken:
            sharing[frozenset(circle)].append(text)
    groups = {text: group for circle, group in sharing.items() if len(group) == len(circle) for text in group}
    # Two terms that another relation joins as well cannot name one concept.
    torn = {
        text
        for pair in pairs
        if pair.relation != Relation.SYNONYM and pair.related in groups.get(pair.term, ())
        for text in groups[pair.term]
    }
    return {text: group for text, group in groups.items() if text not in torn}
