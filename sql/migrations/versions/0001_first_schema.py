"""Builds and what they hold; decisions, tokens and evaluations, which outlive builds."""

from alembic import op

revision = "0001"
down_revision = None

SCHEMA = """
CREATE TABLE spaces (
    name text PRIMARY KEY,
    active_build integer
);

CREATE TABLE builds (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    space text NOT NULL REFERENCES spaces,
    language text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    summary json NOT NULL,
    rankers json NOT NULL,
    patterns text[] NOT NULL,
    UNIQUE (space, id)
);

-- The active build belongs to its space, and cannot be deleted.
ALTER TABLE spaces ADD FOREIGN KEY (name, active_build) REFERENCES builds (space, id);

CREATE TABLE terms (
    build integer REFERENCES builds ON DELETE CASCADE,
    id integer,
    key text NOT NULL,
    display text NOT NULL,
    forms text[] NOT NULL,
    pos json NOT NULL,
    frequency bigint NOT NULL,
    documents bigint NOT NULL,
    variants integer[] NOT NULL,
    PRIMARY KEY (build, id),
    UNIQUE (build, key)
);

CREATE TABLE words (
    build integer REFERENCES builds ON DELETE CASCADE,
    form text,
    frequency bigint NOT NULL,
    stop_word boolean NOT NULL,
    PRIMARY KEY (build, form)
);

CREATE TABLE models (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    build integer NOT NULL REFERENCES builds ON DELETE CASCADE,
    name text NOT NULL,
    settings json NOT NULL,
    dimensions integer NOT NULL,
    sparse boolean NOT NULL,
    approximate boolean NOT NULL CHECK (NOT (approximate AND sparse)),
    contexts text[] NOT NULL,
    UNIQUE (build, name)
);

-- A term without a vector has no row.
CREATE TABLE dense_vectors (
    model integer REFERENCES models ON DELETE CASCADE,
    term integer,
    embedding vector NOT NULL,
    PRIMARY KEY (model, term)
);

CREATE TABLE sparse_vectors (
    model integer REFERENCES models ON DELETE CASCADE,
    term integer,
    columns bytea NOT NULL,
    weights bytea NOT NULL CHECK (length(weights) = length(columns)),
    PRIMARY KEY (model, term)
);

-- The head of each ranking: a model's under its name, and a relation's under related:NAME.
CREATE TABLE lists (
    build integer REFERENCES builds ON DELETE CASCADE,
    ranking text,
    term integer,
    candidates bytea NOT NULL,
    PRIMARY KEY (build, ranking, term)
);

CREATE TABLE learnt_pairs (
    build integer REFERENCES builds ON DELETE CASCADE,
    relation text,
    term integer,
    related integer,
    PRIMARY KEY (build, relation, term, related)
);

CREATE TABLE profiles (
    build integer REFERENCES builds ON DELETE CASCADE,
    term integer,
    examples bytea NOT NULL,
    collocates bytea NOT NULL,
    matches bytea NOT NULL,
    traits bytea NOT NULL,
    PRIMARY KEY (build, term)
);

CREATE TABLE occurrences (
    build integer REFERENCES builds ON DELETE CASCADE,
    term integer,
    first_sentence bigint,
    places bytea NOT NULL,
    PRIMARY KEY (build, term, first_sentence)
);

-- Sentences are kept once, by content, for all builds.
CREATE TABLE passages (
    digest bytea PRIMARY KEY,
    sentences text[] NOT NULL
);

CREATE TABLE build_passages (
    build integer REFERENCES builds ON DELETE CASCADE,
    first_sentence bigint,
    digest bytea NOT NULL REFERENCES passages,
    source text NOT NULL,
    title text NOT NULL,
    PRIMARY KEY (build, first_sentence)
);
CREATE INDEX ON build_passages (digest);

CREATE SEQUENCE decision_revisions;

CREATE TABLE decisions (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    revision bigint NOT NULL DEFAULT nextval('decision_revisions'),
    space text NOT NULL REFERENCES spaces,
    term text NOT NULL,
    related text NOT NULL,
    relation text NOT NULL,
    -- The relation itself when accepted, another when relabelled, and NULL when rejected.
    accepted_as text,
    direction smallint NOT NULL CHECK (direction BETWEEN -1 AND 1),
    editor text NOT NULL,
    decided_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    undone_by text,
    undone_at timestamptz CHECK ((undone_at IS NULL) = (undone_by IS NULL))
);
CREATE INDEX ON decisions (space, revision);

CREATE TABLE tokens (
    digest bytea PRIMARY KEY,
    name text NOT NULL,
    space text NOT NULL,
    may_edit boolean NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);
CREATE UNIQUE INDEX ON tokens (space, name) WHERE revoked_at IS NULL;

CREATE TABLE evaluations (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    space text NOT NULL,
    build integer NOT NULL,
    run_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    passed boolean NOT NULL,
    latency_ms double precision NOT NULL,
    results json NOT NULL,
    items json NOT NULL
);
CREATE INDEX ON evaluations (space, id);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(SCHEMA)
