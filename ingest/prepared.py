"""What models are made from: an annotated corpus and its vocabulary."""

from dataclasses import dataclass

from ingest.compute.cache import Cache
from ingest.corpus.encoding import EncodedCorpus
from ingest.vocabulary.selection import Vocabulary
from termspace.corpus.lexicon import Lexicon


@dataclass(frozen=True)
class Prepared:
    cache: Cache
    corpus: EncodedCorpus
    lexicon: Lexicon
    vocabulary: Vocabulary
