"""Classify the forms of a corpus, once for each stop list."""

from collections.abc import Sequence

from ingest.compute.cache import Cache, Slot
from ingest.compute.workers import Workers
from ingest.corpus.encoding import EncodedCorpus
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.word_classes import WordClasses, classify
from termspace.errors import InvalidInputError


def classify_words(
    corpus: EncodedCorpus, lexicon: Lexicon, stop_words: Sequence[str], cache: Cache, workers: Workers
) -> WordClasses:
    slot: Slot[WordClasses] = cache.slot(__name__, "classes", lexicon.key, stop_words)
    classes = slot.get(lambda: classify(corpus.on(workers), lexicon, stop_words, verbatim=corpus.verbatim))
    if not classes.content.any():
        raise InvalidInputError("the corpus gives no terms: it has only stop words and numbers; add text")
    return classes
