"""The facets under which a concept is listed. A page of any list is then one stretch of one index."""

import re
from collections.abc import Iterator
from enum import StrEnum

from termspace.base.text import fold
from termspace.language.codes import code_of
from termspace.termbase.model import Concept, ReviewState, Status
from termspace.termbase.pairs import head_of

ENTRY_LENGTH = 200
COMMENTED = "commented"
_WORDS_PER_TERM = 12


class Flaw(StrEnum):
    """Contradictions first, then gaps."""

    OVERRULED = "overruled"
    CONTRADICTORY_LINKS = "contradictory links"
    SEVERAL_PREFERRED = "several preferred"
    ONLY_DEPRECATED = "only deprecated"
    SHARED_TERM = "shared term"
    NEAR_DUPLICATE = "near duplicate"
    NO_EQUIVALENT = "no equivalent"
    NO_DEFINITION = "no definition"
    PARTLY_DEFINED = "partly defined"


OWN_FLAWS = (Flaw.SEVERAL_PREFERRED, Flaw.ONLY_DEPRECATED, Flaw.NO_DEFINITION)
"""Those that a concept shows when taken alone."""


def flaws_of(concept: Concept) -> list[Flaw]:
    """Each region may prefer its own term."""
    preferred = [term.language for term in concept.terms if term.status == Status.PREFERRED]
    usable = {code_of(term.language) for term in concept.terms if term.status != Status.DEPRECATED}
    shown = {
        Flaw.SEVERAL_PREFERRED: len(set(preferred)) < len(preferred),
        Flaw.ONLY_DEPRECATED: any(code_of(term.language) not in usable for term in concept.terms),
        Flaw.NO_DEFINITION: not concept.definitions,
    }
    return [flaw for flaw, present in shown.items() if present]


def facet(name: str, value: str) -> str:
    return f"{name}:{value[:ENTRY_LENGTH]}"


def searchable(text: str) -> str:
    """`d emissions` for `d'Émissions`."""
    return (" ".join(re.findall(r"[a-z0-9]+", fold(text))) or fold(text))[:ENTRY_LENGTH]


def sort_key(concept: Concept, language: str = "") -> str:
    return searchable(head_of(concept, language).text)


def index_rows(concept: Concept) -> set[tuple[str, str, str]]:
    """Each is a facet, an entry and a language. `top` and `parent:ID` come from the links, in SQL."""
    facets = [
        "all",
        *(facet("status", term.status) for term in concept.terms if term.status),
        *(facet("flaw", flaw) for flaw in flaws_of(concept)),
    ]
    if concept.subject:
        facets.append(facet("subject", concept.subject))
    if concept.state != ReviewState.DRAFT:  # a draft is known by having neither of the others
        facets.append(facet("state", concept.state))
    if concept.comments:
        facets.append(COMMENTED)
    key = sort_key(concept)
    rows = {(name, key, "") for name in facets}
    for code in {code_of(term.language) for term in concept.terms}:
        rows.add((facet("language", code), sort_key(concept, code), ""))
    for term in concept.terms:
        code = code_of(term.language)
        rows.update(("words", ending, code) for ending in _endings(searchable(term.text)))
    return rows


def _endings(text: str) -> Iterator[str]:
    words = text.split(" ")
    return (" ".join(words[start:]) for start in range(min(len(words), _WORDS_PER_TERM)))
