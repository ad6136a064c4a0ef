"""The units of translation memories, by which two corpora find each other's translations."""

from alembic import op

revision = "0007"
down_revision = "0006"

SCHEMA = """
-- A unit has the same number in every corpus that read it, whatever its language.
CREATE TABLE aligned_sentences (
    corpus integer REFERENCES corpora ON DELETE CASCADE,
    unit bigint,
    sentence bigint,
    PRIMARY KEY (corpus, unit, sentence)
);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(SCHEMA)
