"""Term candidates, and editors' verdicts on them."""

from alembic import op

revision = "0005"
down_revision = "0004"

SCHEMA = """
SELECT;
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(SCHEMA)
