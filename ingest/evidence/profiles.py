"""Gather each term's evidence from all blocks."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate

import numpy as np
from numpy.lib.recfunctions import require_fields

from ingest.arrays import runs
from ingest.evidence.collocates import collocates
from ingest.evidence.examples import QUOTE, best_quotes, find_quotes, sentence_quality, shapes_of
from ingest.evidence.grammar import GRAMMAR_WIDTH, grammar_vectors
from ingest.evidence.patterns import PAIR, cues_of, find_pairs, merge_pairs
from ingest.evidence.text import Grammar, Text
from ingest.prepared import Prepared
from ingest.vocabulary.spans import Marked, spans_of
from ingest.workers import Workers
from termspace.build import COLLOCATE, EXAMPLE, MATCH, OCCURRENCE, Profile, Records
from termspace.similarity import Ids


def profiles(prepared: Prepared, workers: Workers) -> list[Profile]:
    """Their traits hold the grammar alone, since the others need the models."""
    terms = len(prepared.vocabulary.terms)
    slot = prepared.cache.slot("evidence", prepared.vocabulary.key)
    quotes, pairs = slot.get(lambda: _search(prepared, workers))
    examples = _by_term(require_fields(quotes, EXAMPLE), quotes["term"], terms)
    parts = examples, collocates(prepared, workers), _matches(pairs, terms), grammar_vectors(prepared, workers)
    return list(map(Profile, *parts))


def no_profiles(terms: int) -> list[Profile]:
    grammar = np.zeros(GRAMMAR_WIDTH, np.float32)
    return [Profile(np.empty(0, EXAMPLE), np.empty(0, COLLOCATE), np.empty(0, MATCH), grammar)] * terms


def occurrences(prepared: Prepared) -> Iterator[tuple[int, Records]]:
    for marked, first_sentence in _numbered(prepared):
        block = marked.block.load()
        spans = spans_of(prepared.vocabulary.term_of[block.forms], marked.phrases.load())
        found = np.empty(len(spans), OCCURRENCE)
        found["sentence"] = block.sentences[spans["first"]].astype(np.int64) + first_sentence
        found["start"] = block.tokens["start"][spans["first"]]
        found["end"] = block.tokens["end"][spans["last"]]
        yield from ((term, found[stretch]) for term, stretch in runs(spans["term"]))


def _numbered(prepared: Prepared) -> list[tuple[Marked, int]]:
    """Each block with the number of its first sentence."""
    firsts = accumulate(prepared.corpus.totals.sentences, initial=0)
    return list(zip(prepared.vocabulary.marked, firsts, strict=False))


def _search(prepared: Prepared, workers: Workers) -> tuple[Records, Records]:
    lexicon, vocabulary, language = prepared.lexicon, prepared.vocabulary, prepared.corpus.language
    cues = {cue: np.flatnonzero(lexicon.forms_of(cue.split("|"))) for cue in cues_of(language)}
    grammar = Grammar(language=language, classes=vocabulary.classes, term_of=vocabulary.term_of, cues=cues)
    verbs = lexicon.share("VERB", "AUX") >= 0.5 if lexicon.tagged else np.ones(len(lexicon.texts), bool)
    task = partial(_search_block, grammar, shapes_of(lexicon.texts, verbs))
    quotes, pairs = np.empty(0, QUOTE), np.empty(0, PAIR)
    for more_quotes, more_pairs in workers.map(task, _numbered(prepared), "Finding examples and patterns"):
        quotes = best_quotes(np.concatenate([quotes, more_quotes]))
        pairs = merge_pairs(np.concatenate([pairs, more_pairs]))
    return quotes, pairs


def _search_block(grammar: Grammar, shapes: Records, numbered: tuple[Marked, int]) -> tuple[Records, Records]:
    marked, first_sentence = numbered
    block, phrases = marked.block.load(), marked.phrases.load()
    text, quality = Text(block, phrases, grammar), sentence_quality(block, shapes)
    spans = spans_of(grammar.term_of[block.forms], phrases)
    return find_quotes(block, text, spans, quality, first_sentence), find_pairs(text, quality, first_sentence)


def _matches(pairs: Records, terms: int) -> list[Records]:
    """Each pair under both of its terms, the commonest first."""
    matches = require_fields(np.concatenate([pairs, pairs]), MATCH)
    matches["other"] = np.concatenate([pairs["y"], pairs["x"]])
    owners = np.concatenate([pairs["x"], pairs["y"]])
    matches["first"][: len(pairs)] = True
    order = np.lexsort((-matches["count"].astype(np.int64), owners))
    return _by_term(matches[order], owners[order], terms)


def _by_term(records: Records, owners: Ids, terms: int) -> list[Records]:
    return np.split(records, np.searchsorted(owners, np.arange(1, terms)))
