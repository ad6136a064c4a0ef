"""Check a text, and its translation, against the termbase."""
