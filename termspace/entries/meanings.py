"""The concepts of the termbase that an entry would complete."""

from collections.abc import Collection, Iterable
from typing import Protocol

from termspace.errors import InvalidInputError, NotFoundError
from termspace.language.matching import closest, term_stem
from termspace.termbase.links import Edge
from termspace.termbase.model import Concept
from termspace.termbase.naming import ConceptsByTerm, ambiguity
from termspace.termbase.pairs import terms_in
from termspace.termbase.verdicts import TermVerdict, VerdictRecord


class ConceptSource(Protocol):
    """What an entry needs to read of a termbase."""

    def concepts(self, ids: Iterable[str]) -> dict[str, Concept]: ...

    def with_stems(self, stems: Collection[str]) -> dict[str, Concept]: ...

    def edges_of(self, ids: Collection[str]) -> list[Edge]: ...

    def verdicts_on(self, lookups: Collection[str]) -> dict[str, VerdictRecord]: ...


def concepts_named(termbase: ConceptSource, text: str, language: str) -> list[Concept]:
    return list(ConceptsByTerm(termbase.with_stems({term_stem(text)}).values()).find(text, language).values())


def concept_meant(termbase: ConceptSource, text: str, language: str, id_: str = "") -> Concept | None:
    """The one with the id, or else the only one that the text names."""
    if not id_:
        named = concepts_named(termbase, text, language)
        if len(named) > 1:
            raise ambiguity(text, named, language)
        return next(iter(named), None)
    if "\0" in id_:
        raise InvalidInputError("a concept's id cannot hold a NUL character")
    if concept := termbase.concepts([id_]).get(id_):
        return concept
    raise NotFoundError(f"the termbase has no concept {id_[:80]!r}")


def concept_of_variants(termbase: ConceptSource, variants: Collection[str], language: str) -> Concept | None:
    """The one concept that has no terms but these in the language. With others, it may be an acronym's homonym."""

    def has_only_variants(concept: Concept) -> bool:
        terms = terms_in(concept, language)
        return bool(terms) and all(closest(term.text, variants, language) for term in terms)

    concepts = termbase.with_stems(set(map(term_stem, variants))).values()
    fitting = [concept for concept in concepts if has_only_variants(concept) and not concept.is_retired]
    return fitting[0] if len(fitting) == 1 else None


def waiting_partner(termbase: ConceptSource, equivalent: str, language: str, from_language: str) -> Concept | None:
    """The equivalent's own concept, if it has nothing yet in the term's language. It becomes part of the entry.

    One that has stays apart, since to join it would make its terms synonyms of the entry's, which nobody has said.
    """
    named = concepts_named(termbase, equivalent, language)
    return named[0] if len(named) == 1 and not terms_in(named[0], from_language) else None


def is_rejected(termbase: ConceptSource, text: str, language: str) -> bool:
    """Whether an editor has rejected it as a term. To store it would take that verdict back."""
    verdicts = [one for one in termbase.verdicts_on({term_stem(text)}).values() if isinstance(one, TermVerdict)]
    rejections = [verdict for verdict in verdicts if not verdict.accepted and verdict.language == language]
    return any(closest(text, rejection.texts, language) for rejection in rejections)
