"""Find the terms of a corpus: propose, measure, score, then group and word the best. ingest/extraction.py runs it."""
