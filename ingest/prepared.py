"""The stages that builds and sweeps share: documents, annotated corpus, vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass

from ingest.annotation.lexicon import Lexicon, annotate
from ingest.compute.cache import Cache
from ingest.compute.workers import Workers
from ingest.config import Config
from ingest.corpus.encoding import Corpus, encode_corpus
from ingest.extraction.stage import Extraction
from ingest.languages import load_language
from ingest.vocabulary.selection import Vocabulary, select_terms
from ingest.vocabulary.word_classes import stop_list
from termspace.errors import InvalidInputError
from termspace.home import home


@dataclass(frozen=True)
class Prepared:
    cache: Cache
    corpus: Corpus
    lexicon: Lexicon
    extraction: Extraction
    vocabulary: Vocabulary


def cache_of(config: Config) -> Cache:
    return Cache(config.compute.cache or home() / "cache" / config.space)


def load_corpus(config: Config, workers: Workers) -> Corpus | None:
    """None in a space of imported vectors alone."""
    if config.corpus is None:
        return None
    return encode_corpus(config.corpus, load_language(config.language), config.annotation, cache_of(config), workers)


def prepare(config: Config, workers: Workers, entries: Sequence[str] = (), corpus: Corpus | None = None) -> Prepared:
    """`entries` are terms that the vocabulary must have wherever the corpus does."""
    corpus = corpus or load_corpus(config, workers)
    if corpus is None:
        raise InvalidInputError("the table [corpus] is missing; add it, with paths = [...]")
    cache = cache_of(config)
    lexicon = annotate(corpus, config.annotation, cache, workers)
    extraction = Extraction(corpus, lexicon, stop_list(config.vocabulary, corpus.language), cache)
    vocabulary = select_terms(extraction, config.vocabulary, entries, cache, workers)
    return Prepared(cache, corpus, lexicon, extraction, vocabulary)
