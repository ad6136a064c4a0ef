"""Term candidates, and editors' verdicts on them."""

from alembic import op

revision = "0005"
down_revision = "0004"

SCHEMA = """
-- All of a build's candidates, packed. Their number has a bound, so they take a few megabytes.
CREATE TABLE term_candidates (
    part integer PRIMARY KEY REFERENCES parts ON DELETE CASCADE,
    packed bytea NOT NULL
);

-- A sifting is a change of the termbase, so its verdicts lapse when that is undone.
CREATE TABLE term_verdicts (
    sifting integer REFERENCES changes,
    place integer,
    space text NOT NULL REFERENCES spaces,
    termbase text NOT NULL,
    language text NOT NULL,
    term text NOT NULL,
    accepted boolean NOT NULL,
    concept text NOT NULL,
    PRIMARY KEY (sifting, place)
);
CREATE INDEX ON term_verdicts (termbase);
CREATE INDEX ON term_verdicts (space);

-- To withdraw verdicts is a change too.
CREATE TABLE term_withdrawals (
    sifting integer,
    place integer,
    change integer REFERENCES changes,
    PRIMARY KEY (sifting, place, change),
    FOREIGN KEY (sifting, place) REFERENCES term_verdicts
);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(SCHEMA)
