"""Builds of 0.1 get the position of every word, so that all builds have one format."""

from alembic import op

from termspace.store.conversions.word_positions import add_word_positions

revision = "0008"
down_revision = "0007"

# 0002 gave a corpus to every build, also to those of imported vectors alone.
WITHOUT_CORPUS = """
UPDATE builds SET corpus = NULL WHERE format = 1 AND corpus NOT IN (SELECT corpus FROM corpus_passages);
DELETE FROM corpora WHERE key IS NULL AND id NOT IN (SELECT corpus FROM corpus_passages);
"""

SCHEMA = """
DROP TABLE occurrences;
ALTER TABLE profiles DROP examples;
ALTER TABLE builds DROP format;
"""


def upgrade() -> None:
    bind = op.get_bind()
    bind.exec_driver_sql(WITHOUT_CORPUS)
    connection = bind.connection.driver_connection
    assert connection is not None
    add_word_positions(connection)
    bind.exec_driver_sql(SCHEMA)
