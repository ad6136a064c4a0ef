"""A build names its format and its termbase, and a token may be for a termbase."""

from alembic import op

revision = "0002"
down_revision = "0001"

SCHEMA = """
ALTER TABLE builds ADD format integer NOT NULL DEFAULT 1, ADD termbase text;
UPDATE builds SET termbase = space;
ALTER TABLE builds ALTER format DROP DEFAULT, ALTER termbase SET NOT NULL;

-- A token is for a space or for a termbase, and the other is empty.
ALTER TABLE tokens ADD termbase text NOT NULL DEFAULT '', ADD CHECK (space = '' OR termbase = '');
DROP INDEX tokens_space_name_idx;
CREATE UNIQUE INDEX ON tokens (space, termbase, name) WHERE revoked_at IS NULL;
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(SCHEMA)
