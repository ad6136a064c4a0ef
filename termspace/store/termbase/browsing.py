"""Pages of concepts, at a cost that does not depend on the termbase's size."""

from dataclasses import dataclass

from termspace.language.codes import code_of
from termspace.language.matching import term_stem
from termspace.store.termbase.stored import Stored
from termspace.termbase.facets import COMMENTED, Flaw, facet, searchable
from termspace.termbase.model import ReviewState, Status
from termspace.termbase.naming import meanings_of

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
    state: ReviewState | None = None
    commented: bool = False


def page_of_concepts(
    stored: Stored, wanted: Selection, after: tuple[str, str] | None, limit: int
) -> list[tuple[str, str]]:
    """Places in the list, each an entry and a concept's id. A page goes on `after` the last of the one before."""
    language = wanted.language and code_of(wanted.language)
    values = {"language": language, "subject": wanted.subject, "status": wanted.status, "flaw": wanted.flaw}
    facets = [facet(name, value) for name, value in values.items() if value]
    barred = [facet("language", code_of(wanted.lacks_language))] if wanted.lacks_language else []
    facets += [COMMENTED] if wanted.commented else []
    if wanted.state == ReviewState.DRAFT:
        barred += [facet("state", state) for state in ReviewState if state != ReviewState.DRAFT]
    elif wanted.state:
        facets.append(facet("state", wanted.state))
    if wanted.term is not None:
        ids = meanings_of(wanted.term, language, stored.with_stems([term_stem(wanted.term)]))
        passing = {id_ for (id_,) in stored.rows("concepts_with_facets", ids=ids, required=facets, barred=barred)}
        numbered = [(f"{number:09}", id_) for number, id_ in enumerate(ids) if id_ in passing]
        return [place for place in numbered if after is None or place > after][:limit]
    low, high = "", _LAST
    if words := searchable(wanted.query):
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
        language=language if walked == "words" else "",
        entry=entry,
        concept=concept,
        required=facets,
        barred=barred,
        limit=limit,
    )
    stored.rows("keep_to_index_order", sort="on")
    return places


def counts(stored: Stored, prefix: str) -> dict[str, int]:
    """The concepts under each facet that begins so, the commonest first."""
    return {name.removeprefix(prefix): count for name, count in stored.rows("count_facets", prefix=prefix)}
