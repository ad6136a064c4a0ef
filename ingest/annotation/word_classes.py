"""Classify the forms of a corpus, once for each stop list."""

from collections.abc import Sequence

from ingest.compute.cache import Cache, Slot
from ingest.compute.workers import Workers
from ingest.corpus.encoding import EncodedCorpus
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.word_classes import WordClasses, classify


def classify_words(
    corpus: EncodedCorpus, lexicon: Lexicon, stop_words: Sequence[str], cache: Cache, workers: Workers
) -> WordClasses:
    slot: Slot[WordClasses] = cache.slot(__name__, "classes", lexicon.key, stop_words)
    return slot.get(lambda: classify(corpus.on(workers), lexicon, stop_words, verbatim=corpus.verbatim))
