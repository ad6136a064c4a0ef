"""Alembic's entry point. `termspace.store.schema` supplies the connection and its transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table="termspace_version")
context.run_migrations()
