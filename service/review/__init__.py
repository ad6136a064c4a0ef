"""A client's termbase, held up against the corpus."""
