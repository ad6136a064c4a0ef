"""Choose the terms that get vectors: the most frequent lemmas, and the best of the term candidates."""
