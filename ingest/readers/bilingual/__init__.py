"""Translators' bilingual files. Each format gives translation units, of which a corpus takes one language."""
