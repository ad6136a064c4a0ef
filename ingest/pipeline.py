"""The stages of a build, in order."""

from collections.abc import Sequence

from ingest.annotation.lexicon import annotate
from ingest.annotation.word_classes import classify_words
from ingest.assembling import assemble
from ingest.compute.workers import Workers
from ingest.config import Config, cache_of
from ingest.corpus.encoding import encode_corpus
from ingest.corpus.language import corpus_language
from ingest.definitions import find_defined_terms
from ingest.destination import Destination
from ingest.extraction import extract_terms, list_candidates
from ingest.prepared import Prepared
from ingest.relations.evidence.profiles import gather_evidence, no_profiles
from ingest.relations.stage import fit_rankers, rank_terms
from ingest.vectors.pretrained import pretrained_among
from ingest.vectors.stage import import_models, train_models
from ingest.vocabulary.selection import select_terms
from ingest.vocabulary.settings import stop_list
from termspace.errors import InvalidInputError


def run_pipeline(config: Config, destination: Destination, workers: Workers) -> None:
    if config.corpus is None:
        _run_without_corpus(config, destination, workers)
        return
    language, cache, decided = corpus_language(config.language), cache_of(config), destination.decided

    corpus = encode_corpus(config.corpus, language, config.annotation, cache, workers)
    orders = destination.orders(corpus)
    if not orders:
        return
    lexicon = annotate(corpus, config.annotation, cache, workers)
    classes = classify_words(corpus, lexicon, stop_list(config.vocabulary, language), cache, workers)
    defined = find_defined_terms(corpus, lexicon, classes, cache, workers)
    general = pretrained_among(config.models, config.language)
    extraction = extract_terms(corpus, lexicon, classes, defined, general, cache, workers)
    vocabulary = select_terms(corpus, lexicon, classes, extraction, config.vocabulary, decided.terms, cache, workers)
    prepared = Prepared(cache, corpus, lexicon, vocabulary)
    terms, evidence = gather_evidence(prepared, defined, extraction, decided.terms, workers)

    for order in orders:
        candidates = list_candidates(corpus, extraction, order.encoder, cache, workers)
        models = train_models(prepared, order.models, order.encoder, workers)
        rankers = fit_rankers(terms, models, evidence, language, decided.pairs, cache, workers)
        lists = {} if order.preliminary else rank_terms(rankers, models, cache, workers)
        destination.publish(assemble(config, order, decided, models, rankers, lists, prepared, candidates))
        del models, rankers  # or the next build would hold both


def _run_without_corpus(config: Config, destination: Destination, workers: Workers) -> None:
    """For a space of imported vectors alone."""
    language, cache, decided = corpus_language(config.language), cache_of(config), destination.decided
    for order in destination.orders(None):
        terms, models = import_models(order.models, order.encoder, workers)
        rankers = fit_rankers(terms, models, no_profiles(len(terms)), language, decided.pairs, cache, workers)
        lists = rank_terms(rankers, models, cache, workers)
        destination.publish(assemble(config, order, decided, models, rankers, lists))


def prepare(config: Config, workers: Workers, entries: Sequence[str] = ()) -> Prepared:
    """Only as far as the vocabulary, for sweeps, which make models of their own."""
    if config.corpus is None:
        raise InvalidInputError("the table [corpus] is missing; add it, with paths = [...]")
    language, cache = corpus_language(config.language), cache_of(config)
    corpus = encode_corpus(config.corpus, language, config.annotation, cache, workers)
    lexicon = annotate(corpus, config.annotation, cache, workers)
    classes = classify_words(corpus, lexicon, stop_list(config.vocabulary, language), cache, workers)
    extraction = None
    if config.vocabulary.most_phrases(verbatim=corpus.verbatim):
        defined = find_defined_terms(corpus, lexicon, classes, cache, workers)
        general = pretrained_among(config.models, config.language)
        extraction = extract_terms(corpus, lexicon, classes, defined, general, cache, workers)
    vocabulary = select_terms(corpus, lexicon, classes, extraction, config.vocabulary, entries, cache, workers)
    return Prepared(cache, corpus, lexicon, vocabulary)
