"""Give every form of the corpus a lemma and, where a tagger exists, its parts of speech."""
