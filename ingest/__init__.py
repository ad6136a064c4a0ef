"""From documents to a published build. Internal: use the `ingest` command."""
