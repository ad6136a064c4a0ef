"""The baselines of 0.1 kept no questions, so a change of the gold could not be told from a regression."""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.execute("DELETE FROM baselines WHERE (sheet -> 'questions')::jsonb = '{}'")
