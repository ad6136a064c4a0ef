"""Choose the terms: the most frequent lemmas, and the multi-word terms that lie over them."""
