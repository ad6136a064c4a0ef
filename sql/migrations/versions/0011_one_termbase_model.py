"""Verdicts become links and rejections, with their states before and after. Imports remember their sources."""

from alembic import op

from termspace.store.conversions.verdicts import convert_verdicts

revision = "0011"
down_revision = "0010"

NEW = """
-- Each term of a concept, under the key by which a text is matched to it. See termspace/language/matching.py.
CREATE TABLE concept_terms (
    termbase text NOT NULL,
    concept text COLLATE "C" NOT NULL,
    language text NOT NULL,
    stem text COLLATE "C" NOT NULL,
    text text NOT NULL
);
CREATE INDEX ON concept_terms (stem, termbase);
CREATE INDEX ON concept_terms (concept, termbase);
DELETE FROM concept_index WHERE facet = 'term';

-- Rejections of pairs, and verdicts on term candidates. `lookups` are stems and the ids of concepts.
CREATE TABLE verdicts (
    termbase text,
    key text COLLATE "C",
    decision integer NOT NULL,
    lookups text[] NOT NULL,
    body json NOT NULL,
    PRIMARY KEY (termbase, key)
);
CREATE INDEX ON verdicts USING gin (lookups) WITH (fastupdate = off);
CREATE INDEX ON verdicts (decision);

CREATE TABLE changed_verdicts (
    termbase text,
    key text COLLATE "C",
    change integer REFERENCES changes ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    before json,
    after json,
    PRIMARY KEY (termbase, key, change)
);
CREATE INDEX ON changed_verdicts (change);

-- What a file said. A source is named by the change of its first import.
CREATE TABLE imports (
    change integer PRIMARY KEY REFERENCES changes ON DELETE CASCADE,
    source integer NOT NULL,
    name text NOT NULL,
    corrections json NOT NULL,
    size integer NOT NULL,
    languages text[] NOT NULL,
    term_hashes bytea NOT NULL,
    entries bytea NOT NULL
);
CREATE INDEX ON imports (source);

-- A link has the id of the decision that made it, or 0.
ALTER TABLE concept_links DROP imported, ADD decision integer NOT NULL DEFAULT 0;
ALTER TABLE changed_links DROP imported, ADD decision integer NOT NULL DEFAULT 0;
CREATE INDEX ON concept_links (decision) WHERE decision > 0;

-- `original` is the change that an undoing, or the undoing of that, is about.
ALTER TABLE changes
    ADD original integer,
    ADD request_digest bytea,
    DROP CONSTRAINT changes_termbase_request_id_key,
    ADD UNIQUE (termbase, request_id, editor);
UPDATE changes SET original = coalesce(undone.undoes, undone.id) FROM changes undone WHERE undone.id = changes.undoes;
CREATE INDEX ON changes (original) WHERE original IS NOT NULL;

ALTER TABLE decisions RENAME term_key TO term_stem;
ALTER TABLE decisions RENAME related_key TO related_stem;
ALTER TABLE decisions ADD concept text NOT NULL DEFAULT '', ADD related_concept text NOT NULL DEFAULT '';
"""

OLD = """
SET CONSTRAINTS ALL IMMEDIATE;
DROP TABLE term_withdrawals, term_verdicts;

-- A decision is now only the record of what was asked. Its change says by whom, when, and whether it was undone.
ALTER TABLE decisions
    DROP revision, DROP found, DROP editor, DROP decided_at, DROP undone_by, DROP undone_at,
    ALTER termbase SET NOT NULL, ALTER language SET NOT NULL;
DROP SEQUENCE decision_revisions;
CREATE INDEX ON decisions (termbase);
"""


def upgrade() -> None:
    bind = op.get_bind()
    bind.exec_driver_sql(NEW)
    connection = bind.connection.driver_connection
    assert connection is not None
    convert_verdicts(connection)
    bind.exec_driver_sql(OLD)
