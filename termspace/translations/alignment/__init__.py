"""Find the documents that translate each other, and then their sentences. Start at `documents.py`."""

from termspace.translations.alignment.beads import Bead
from termspace.translations.alignment.texts import align_sentences

__all__ = ["Bead", "align_sentences"]
