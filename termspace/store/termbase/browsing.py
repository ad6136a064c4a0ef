"""Pages of concepts, at a cost that does not depend on the termbase's size."""

from dataclasses import dataclass

from termspace.base.text import normalise
from termspace.language.codes import code_of
from termspace.store.termbase.index import ENTRY_LENGTH, Flaw, facet, searchable
from termspace.store.termbase.stored import Stored
from termspace.termbase.model import Status

_LAST = "\U0010ffff"


@dataclass(frozen=True, kw_only=True)
class Selection:
    """As in ListConceptsRequest."""

    term: str | None = None
    query: str = ""
    parent: str | None = None
    top: bool = False
    language: str = ""
    lacks_language: str = ""
    status: Status | None = None
    subject: str = ""
    flaw: Flaw | None = None


def page_of_concepts(
    stored: Stored, wanted: Selection, after: tuple[str, str] | None, limit: int
) -> list[tuple[str, str]]:
    """Places in the list, each an entry and a concept's id. A page goes on `after` the last of the one before."""
    language = wanted.language and code_of(wanted.language)
    values = {"language": language, "subject": wanted.subject, "status": wanted.status, "flaw": wanted.flaw}
    facets = [facet(name, value) for name, value in values.items() if value]
    low, high = "", _LAST
    if wanted.term is not None:
        walked = "term"
        low = high = normalise(wanted.term)[:ENTRY_LENGTH]
    elif words := searchable(wanted.query):
        walked = "words"
        low, high = words, words + _LAST
    elif wanted.parent is not None:
        walked = f"parent:{wanted.parent}"
    else:
        walked = "top" if wanted.top else next(iter(facets), "all")
    entry, concept = after or (low, "")
    stored.rows("keep_to_index_order", sort="off")
    places = stored.rows(
        "page_of_index",
        facet=walked,
        low=low,
        high=high,
        language=language if walked in ("term", "words") else "",
        entry=entry,
        concept=concept,
        required=facets,
        barred=[facet("language", code_of(wanted.lacks_language))] if wanted.lacks_language else [],
        limit=limit,
    )
    stored.rows("keep_to_index_order", sort="on")
    return places


def counts(stored: Stored, prefix: str) -> dict[str, int]:
    """The concepts under each facet that begins so, the commonest first."""
    return {name.removeprefix(prefix): count for name, count in stored.rows("count_facets", prefix=prefix)}
