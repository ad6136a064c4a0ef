"""For migration 0011: the verdicts of 0.1 and 0.2, which were kept beside the concepts, become part of their state."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from psycopg import Connection
from psycopg.rows import namedtuple_row

from termspace.language.codes import code_of
from termspace.language.matching import spelling_of, term_stem
from termspace.store.conversions.pair_decisions import PairReplay
from termspace.store.termbase.rows import concept_from, concept_json, copy_into, term_rows, verdict_json
from termspace.termbase.changes import Delta
from termspace.termbase.model import Concept
from termspace.termbase.pairs import stable_id
from termspace.termbase.verdicts import TermVerdict, VerdictRecord

_TERMBASES = """
SELECT termbase FROM changes UNION SELECT termbase FROM decisions WHERE termbase IS NOT NULL
UNION SELECT termbase FROM memberships
"""
# A decision of 0.1 has no termbase until a service of 0.2 has started.
_DECISIONS = """
SELECT d.*, d.termbase IS NULL AS pending, c.undone_in IS NOT NULL AS undone,
    (SELECT coalesce(max(id), d.id) FROM changes WHERE original = d.id) AS event,
    c.termbase = %(termbase)s AS is_here,
    EXISTS (SELECT FROM changed_concepts WHERE change = d.id) AS has_history,
    (SELECT language FROM builds WHERE space = d.space ORDER BY id DESC LIMIT 1) AS language_of_space
FROM decisions d JOIN changes c USING (id)
WHERE coalesce(d.termbase, d.space) = %(termbase)s ORDER BY d.id
"""
_TERM_VERDICTS = """
SELECT v.sifting, (SELECT coalesce(max(id), v.sifting) FROM changes WHERE original = v.sifting),
    c.termbase = %(termbase)s, v.language, v.term, v.concept
FROM term_verdicts v JOIN changes c ON c.id = v.sifting LEFT JOIN memberships m ON m.space = v.space
WHERE %(termbase)s IN (v.termbase, m.termbase) AND c.undone_in IS NULL AND NOT EXISTS (
    SELECT FROM term_withdrawals w JOIN changes u ON u.id = w.change
    WHERE (w.sifting, w.place) = (v.sifting, v.place) AND u.undone_in IS NULL
)
ORDER BY v.sifting, v.place
"""
_MEMBERSHIPS = """
INSERT INTO memberships SELECT DISTINCT space, termbase FROM decisions WHERE space = termbase ON CONFLICT DO NOTHING
"""


def convert_verdicts(connection: Connection[Any]) -> None:
    for (termbase,) in connection.execute(_TERMBASES).fetchall():
        _convert(connection, termbase)
    connection.execute(_MEMBERSHIPS)


def _convert(connection: Connection[Any], termbase: str) -> None:
    named = {"termbase": termbase}
    concepts = _mark_placeholders(connection, termbase)
    decisions: list[Any] = connection.cursor(row_factory=namedtuple_row).execute(_DECISIONS, named).fetchall()
    replay = PairReplay(connection, termbase, concepts)
    standing, history = replay.run(decisions)
    connection.cursor().executemany(
        "UPDATE decisions SET termbase = %s, language = %s, term_stem = %s, related_stem = %s WHERE id = %s",
        [(termbase, replay.language_of(d), term_stem(d.term), term_stem(d.related), d.id) for d in decisions],
    )
    standing += _term_verdicts(connection.execute(_TERM_VERDICTS, named).fetchall(), concepts.values(), history)

    terms = ((termbase, *row) for concept in concepts.values() for row in term_rows(concept))
    copy_into(connection, "concept_terms", "termbase concept language stem text", terms)
    rows = {v.key: (termbase, v.key, v.decision, v.lookups, verdict_json(v)) for v in standing}
    copy_into(connection, "verdicts", "termbase key decision lookups body", rows.values())
    versions = (
        (termbase, key, change, *map(verdict_json, pair))
        for change, delta in history.items()
        for key, pair in delta.verdicts.items()
    )
    copy_into(connection, "changed_verdicts", "termbase key change before after", versions)


def _mark_placeholders(connection: Connection[Any], termbase: str) -> dict[str, Concept]:
    """They were known by their ids. Returns all the concepts."""

    def marked(body: str | None) -> Concept | None:
        if body is None:
            return None
        concept = concept_from(body)
        term = concept.terms[0]
        return replace(concept, for_links=concept.id.partition("-")[0] == stable_id(term.language, term.text))

    rows = connection.execute("SELECT body::text FROM concepts WHERE termbase = %s ORDER BY position", [termbase])
    concepts = {concept.id: concept for (body,) in rows if (concept := marked(body))}
    connection.cursor().executemany(
        "UPDATE concepts SET body = %s WHERE termbase = %s AND id = %s",
        [(concept_json(concept), termbase, id_) for id_, concept in concepts.items() if concept.for_links],
    )
    query = "SELECT concept, change, before::text, after::text FROM changed_concepts WHERE termbase = %s"
    versions = ((id_, change, marked(a), marked(b)) for id_, change, a, b in connection.execute(query, [termbase]))
    connection.cursor().executemany(
        "UPDATE changed_concepts SET before = %s, after = %s WHERE (termbase, concept, change) = (%s, %s, %s)",
        [
            (concept_json(before), concept_json(after), termbase, id_, change)
            for id_, change, before, after in versions
            if (before and before.for_links) or (after and after.for_links)
        ],
    )
    return concepts


def _term_verdicts(rows: list[Any], concepts: Iterable[Concept], history: dict[int, Delta]) -> Iterator[VerdictRecord]:
    """The latest on each term. A rejection of one that the termbase has, and exports, is dropped."""
    latest: dict[str, TermVerdict] = {}
    for sifting, event, is_here, language, term, concept in rows:
        verdict = TermVerdict(language=language, term=term, concept=concept, decision=sifting)
        if is_here:
            history.setdefault(event, Delta()).verdicts[verdict.key] = latest.get(verdict.key), verdict
        latest[verdict.key] = verdict
    present = {(code_of(term.language), spelling_of(term.text)) for concept in concepts for term in concept.terms}
    return (v for v in latest.values() if v.accepted or (v.language, spelling_of(v.term)) not in present)
