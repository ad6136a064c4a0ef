"""Write a change's `Delta` into the termbase's tables, their indexes and the history."""

from termspace.store.queries import QUERIES
from termspace.store.termbase.rows import (
    LINK_COLUMNS,
    concept_json,
    copy_into,
    link_rows,
    link_values,
    term_rows,
    verdict_json,
)
from termspace.store.termbase.stored import Stored
from termspace.termbase.changes import Delta
from termspace.termbase.facets import index_rows, sort_key

_MANY = 500


def save(stored: Stored, change: int, delta: Delta) -> None:
    if delta.concepts:
        _save_concepts(stored, change, delta)
    if delta.links:
        _save_links(stored, change, delta)
    if delta.verdicts:
        _save_verdicts(stored, change, delta)
    _index_hierarchy(stored, delta)
    if len(delta.concepts) >= _MANY:
        stored.rows("analyse_termbases")


def _save_concepts(stored: Stored, change: int, delta: Delta) -> None:
    connection, termbase = stored.connection, stored.termbase
    altered = {id_: (before, after) for id_, (before, after) in delta.concepts.items() if before != after}
    bodies = {id_: concept_json(after) for id_, (_, after) in altered.items() if after}
    if old := [id_ for id_, (before, _) in altered.items() if before]:
        stored.rows("unindex_concepts", ids=old)
        stored.rows("remove_concepts", ids=[id_ for id_ in old if id_ not in bodies])
    if concepts := [after for _, after in altered.values() if after]:
        stored.rows("put_concepts", ids=list(bodies), bodies=list(bodies.values()))
        terms = ((termbase, *row) for concept in concepts for row in term_rows(concept))
        copy_into(connection, "concept_terms", "termbase concept language stem text", terms)
        entries = ((termbase, concept.id, *row) for concept in concepts for row in index_rows(concept))
        copy_into(connection, "concept_index", "termbase concept facet entry language", entries)

    def versions(id_: str) -> tuple[str | None, str | None]:
        before, _ = delta.concepts[id_]
        if id_ in altered:
            return concept_json(before), bodies.get(id_)
        # A placeholder may be gone by the time that its link is to be put back.
        body = concept_json(before) if before and before.is_placeholder else None
        return body, body

    history = ((termbase, id_, change, *versions(id_)) for id_ in delta.concepts)
    copy_into(connection, "changed_concepts", "termbase concept change before after", history)


def _save_links(stored: Stored, change: int, delta: Delta) -> None:
    removed = link_rows(stored.termbase, (edge for edge, added in delta.links.items() if not added))
    stored.connection.cursor().executemany(QUERIES["remove_link"], [row[:-1] for row in removed])
    new = link_rows(stored.termbase, (edge for edge, added in delta.links.items() if added))
    copy_into(stored.connection, "concept_links", f"termbase stated {LINK_COLUMNS}", new)
    history = ((change, added, *link_values(edge)) for edge, added in delta.links.items())
    copy_into(stored.connection, "changed_links", f"change added {LINK_COLUMNS}", history)
    if len(delta.links) >= _MANY:
        stored.rows("analyse_links")


def _save_verdicts(stored: Stored, change: int, delta: Delta) -> None:
    stored.rows("remove_verdicts", keys=list(delta.verdicts))
    standing = (after for _, after in delta.verdicts.values() if after)
    rows = ((stored.termbase, v.key, v.decision, v.lookups, verdict_json(v)) for v in standing)
    copy_into(stored.connection, "verdicts", "termbase key decision lookups body", rows)
    history = ((stored.termbase, key, change, *map(verdict_json, pair)) for key, pair in delta.verdicts.items())
    copy_into(stored.connection, "changed_verdicts", "termbase key change before after", history)


def _index_hierarchy(stored: Stored, delta: Delta) -> None:
    linked = {end for edge in delta.links for end in edge.ends}
    concepts = {id_: after for id_, (before, after) in delta.concepts.items() if after and (before or id_ in linked)}
    if relinked := [id_ for id_, (before, after) in delta.concepts.items() if before == after]:
        stored.rows("unindex_places", ids=relinked)
    if concepts:
        stored.rows("index_places", ids=list(concepts), entries=list(map(sort_key, concepts.values())))
