"""Removed files leave the builds that read them, and a job remembers which of its attempts lost their worker."""

from alembic import op

from termspace.store.conversions.removed_files import erase_removed_files

revision = "0012"
down_revision = "0011"

SCHEMA = """
-- A passage without a digest was erased. Its sentences keep their numbers, and have no words.
ALTER TABLE corpus_passages ALTER digest DROP NOT NULL;

ALTER TABLE build_jobs ADD lost_attempts integer[] NOT NULL DEFAULT '{}';
"""


def upgrade() -> None:
    bind = op.get_bind()
    bind.exec_driver_sql(SCHEMA)
    connection = bind.connection.driver_connection
    assert connection is not None
    erase_removed_files(connection)
