"""Projects, their uploads, the queue of their builds, and tokens that may manage them."""

from alembic import op
from procrastinate.schema import SchemaManager

revision = "0006"
down_revision = "0005"

SCHEMA = """
ALTER TABLE tokens ADD everything boolean NOT NULL DEFAULT false,
    ADD CHECK (everything = (space = '' AND termbase = ''));

-- A project's name is its termbase's.
CREATE TABLE projects (
    name text PRIMARY KEY,
    title text NOT NULL UNIQUE,
    vocabulary_size integer NOT NULL,
    encoder boolean NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp()
);

-- `revision` rises whenever a build would come out otherwise.
CREATE TABLE project_spaces (
    space text PRIMARY KEY REFERENCES spaces,
    project text NOT NULL REFERENCES projects,
    language text NOT NULL,
    revision integer NOT NULL DEFAULT 0,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    UNIQUE (project, language)
);

CREATE TABLE uploads (
    space text REFERENCES project_spaces,
    name text,
    digest text NOT NULL,
    size integer NOT NULL,
    data bytea NOT NULL,
    uploaded_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    words bigint,
    problem text NOT NULL DEFAULT '',
    PRIMARY KEY (space, name)
);

CREATE TABLE upload_parts (
    space text REFERENCES project_spaces,
    upload text,
    start integer,
    data bytea NOT NULL,
    received_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (space, upload, start)
);

-- What the queue does not know of a job. `revision` is its space's, when it read the uploads.
CREATE TABLE build_jobs (
    id bigint PRIMARY KEY REFERENCES procrastinate_jobs ON DELETE CASCADE,
    space text NOT NULL REFERENCES project_spaces,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    revision integer,
    stage text NOT NULL DEFAULT '',
    progress real,
    error text NOT NULL DEFAULT '',
    build integer
);
CREATE INDEX ON build_jobs (space, id);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(SchemaManager.get_schema().replace("%", "%%"))
    op.get_bind().exec_driver_sql(SCHEMA)
