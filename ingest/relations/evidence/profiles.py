"""Gather each term's evidence from all blocks."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.lib.recfunctions import require_fields

from ingest.collocates import collocates
from ingest.compute.workers import Workers
from ingest.definitions import DefinedTerms
from ingest.extraction import Extraction
from ingest.prepared import Prepared
from ingest.relations.evidence.extracted import extracted_evidence
from ingest.relations.evidence.grammar import GRAMMAR_WIDTH, grammar_vectors
from ingest.relations.evidence.patterns import PAIR, cues_of, find_pairs, merge_pairs
from ingest.relations.evidence.text import FormFacts, Text
from ingest.vocabulary.spans import Marked
from termspace.base.arrays import Ids, Records
from termspace.collocations.collocates import COLLOCATE
from termspace.corpus.quality import SentenceQuality
from termspace.definitions.defined_terms import DefinedTerm
from termspace.language.term import Term
from termspace.relations.profiles import MATCH, Profile
from termspace.relations.variants import with_variants

TRAITS = {"grammar": GRAMMAR_WIDTH, "termhood": 1, "wholeness": 1}
"""Those that need no model."""


def gather_evidence(
    prepared: Prepared, defined: DefinedTerms, extraction: Extraction, entries: Sequence[str], workers: Workers
) -> tuple[list[Term], list[Profile]]:
    """The vocabulary's terms with their variants, and a profile for each."""
    terms = prepared.vocabulary.terms
    slot = prepared.cache.slot(__name__, "pairs", prepared.vocabulary.key, defined.key)
    matches = _matches(slot.get(lambda: _search(prepared, defined, workers)), len(terms))
    extracted = extracted_evidence(prepared, extraction, entries)
    traits = np.column_stack([grammar_vectors(prepared, workers), extracted.termhood, extracted.wholeness])
    profiles = list(map(Profile, collocates(prepared, workers), matches, traits))
    return with_variants(terms, profiles, prepared.corpus.language, extracted.variants), profiles


def no_profiles(terms: int) -> list[Profile]:
    """Without a corpus to say otherwise, every term is a whole one of the field."""
    traits = np.array([0] * GRAMMAR_WIDTH + [1, 1], np.float32)
    return [Profile(np.empty(0, COLLOCATE), np.empty(0, MATCH), traits)] * terms


class _BlockToSearch(NamedTuple):
    marked: Marked
    defined: Sequence[DefinedTerm]
    first_sentence: int


def _search(prepared: Prepared, defined: DefinedTerms, workers: Workers) -> Records:
    lexicon, vocabulary, language = prepared.lexicon, prepared.vocabulary, prepared.corpus.language
    cues = {cue: np.flatnonzero(lexicon.forms_of(cue.split("|"))) for cue in cues_of(language)}
    by_lemmas = {lemmas: id_ for id_, lemmas in enumerate([*zip(vocabulary.lemmas.tolist()), *vocabulary.phrases])}
    defined_terms = {lemmas: by_lemmas[lemmas] for lemmas in defined.phrases if lemmas in by_lemmas}
    grammar = FormFacts(
        language=language,
        classes=vocabulary.classes,
        term_of=vocabulary.term_of,
        cues=cues,
        defined_terms=defined_terms,
    )
    first_sentences = accumulate(prepared.corpus.totals.sentences, initial=0)
    blocks = list(map(_BlockToSearch, vocabulary.marked, defined.by_block, first_sentences))
    task = partial(_search_block, grammar, SentenceQuality.of(lexicon))
    merged, waiting = np.empty(0, PAIR), []
    for pairs in workers.map(task, blocks, "Finding patterns"):
        waiting.append(pairs)
        if sum(map(len, waiting)) > len(merged):  # merging sorts all of them, so it waits until that is worth while
            merged, waiting = merge_pairs(np.concatenate([merged, *waiting])), []
    return merge_pairs(np.concatenate([merged, *waiting]))


def _search_block(grammar: FormFacts, quality: SentenceQuality, searched: _BlockToSearch) -> Records:
    marked, defined, first_sentence = searched
    block = marked.block.load()
    return find_pairs(Text(block, marked.phrases.load(), grammar), defined, quality(block), first_sentence)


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
