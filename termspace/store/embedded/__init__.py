"""The Postgres server that runs by itself when TERMSPACE_DSN names none."""
