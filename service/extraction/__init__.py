"""A build's term candidates in memory, held up against the termbase, the corpus and other spaces."""
