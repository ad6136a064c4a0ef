"""The stages that builds and sweeps share: documents, annotated corpus, vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass

from ingest.annotation.lexicon import Lexicon, annotate
from ingest.annotation.spacy_tagger import spacy_tagger
from ingest.cache import Cache
from ingest.config import Config
from ingest.corpus.encoding import Corpus, encode_corpus
from ingest.vocabulary.selection import Vocabulary, select_terms
from ingest.workers import Workers
from termspace.errors import InvalidInputError
from termspace.home import home


@dataclass(frozen=True)
class Prepared:
    cache: Cache
    corpus: Corpus
    lexicon: Lexicon
    vocabulary: Vocabulary


def cache_of(config: Config) -> Cache:
    return Cache(config.compute.cache or home() / "cache" / config.space)


def prepare(config: Config, workers: Workers, entries: Sequence[str] = ()) -> Prepared:
    """`entries` are terms that the vocabulary must have wherever the corpus does."""
    if config.corpus is None:
        raise InvalidInputError("the table [corpus] is missing; add it, with paths = [...]")
    cache, annotation = cache_of(config), config.annotation
    tagger = spacy_tagger(annotation.pipeline, config.language) if annotation.tagging == "full" else None
    corpus = encode_corpus(config.corpus, config.language, tagger, cache, workers)
    lexicon = annotate(corpus, annotation, cache, workers)
    vocabulary = select_terms(corpus, lexicon, config.vocabulary, entries, cache, workers)
    return Prepared(cache, corpus, lexicon, vocabulary)
