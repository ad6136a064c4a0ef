"""Fit the correction on labels.tsv. ACTER's gold holds it back from whatever would spoil other kinds of text."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from ingest.annotation.lexicon import annotate
from ingest.annotation.word_classes import classify_words
from ingest.compute.workers import Workers
from ingest.config import Config, cache_of
from ingest.corpus.encoding import encode_corpus
from ingest.corpus.language import corpus_language
from ingest.definitions import find_defined_terms
from ingest.extraction import extract_terms
from termspace.base.arrays import Ids, Mask
from termspace.base.fitting import fit_weights, logistic_loss
from termspace.language.words import split_words
from termspace.terms.extraction.assessing import by_rules
from termspace.terms.extraction.features import features_of
from termspace.terms.extraction.model import Correction, TermModel, standardised
from termspace.terms.extraction.pool import Pool
from training import corpora
from training.terms import acter

_LABELS = Path(__file__).with_name("labels.tsv")
_CAUTION = 100
_IMPORTANCE_OF_GOLD = 0.2
_LEAST_CHANCE = 0.1
"""Our labels are of candidates that an editor gets to see, so only such of the gold's count."""


class Verdicts(NamedTuple):
    pool: Pool
    proposals: Ids
    kept: Mask


def read_verdicts(config: Config) -> Verdicts:
    """Those of labels.tsv for the configuration's space."""
    assert config.corpus
    language, cache, workers = corpus_language(config.language), cache_of(config), Workers(processes=1)
    corpus = encode_corpus(config.corpus, language, config.annotation, cache, workers)
    lexicon = annotate(corpus, config.annotation, cache, workers)
    classes = classify_words(corpus, lexicon, sorted(language.stop_words), cache, workers)
    defined = find_defined_terms(corpus, lexicon, classes, cache, workers)
    return labelled_verdicts(config.space, extract_terms(corpus, lexicon, classes, defined, cache, workers).pool())


def labelled_verdicts(name: str, pool: Pool) -> Verdicts:
    lexicon = pool.lexicon
    proposals: dict[tuple[int | None, ...], int] = {
        lemmas: proposal for proposal, lemmas in enumerate(pool.sequences(np.arange(len(pool))))
    }
    lines = (line for line in _LABELS.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    kept = {}
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        if row["corpus"] == name:
            words = split_words(row["term"], lexicon.language.splitting)
            lemmas = tuple(lexicon.find(word, as_form=True) for word in words)
            if lemmas in proposals:
                kept[proposals[lemmas]] = row["keep"] == "1"
    return Verdicts(pool, np.array(list(kept)), np.array(list(kept.values())))


def gold_verdicts(labelled: acter.LabelledCorpus) -> Verdicts:
    proposals = np.flatnonzero(labelled.pool.eligible)
    return Verdicts(labelled.pool, proposals, labelled.labels[proposals] == acter.TERM)


def fit_correction(model: TermModel, ours: Sequence[Verdicts], gold: Sequence[Verdicts]) -> Correction:
    """Each corpus gets a constant of its own, which takes up how much of it was kept, and is dropped."""
    tables, offsets, kept, importance = [], [], [], []
    constants = 10 * np.eye(len(ours) + len(gold), dtype=np.float32)  # so large that the caution hardly holds them
    for number, (pool, proposals, verdicts) in enumerate([*ours, *gold]):
        features, is_gold = features_of(pool), number >= len(ours)
        chances = by_rules(pool, model.plain.chances(features))
        seen = ~chances.names[proposals] & (chances.term[proposals] >= _LEAST_CHANCE * is_gold)
        values = standardised(features, model.plain.scales)[proposals[seen]]
        tables.append(np.hstack([values, np.tile(constants[number], (len(values), 1))]))
        offsets.append(logit(chances.term[proposals[seen]].clip(1e-4, 1 - 1e-4)))
        kept.append(verdicts[seen])
        importance.append(np.full(len(values), _IMPORTANCE_OF_GOLD if is_gold else 1))
    table = np.vstack(tables)
    loss = logistic_loss(
        table, np.concatenate(kept), importance=np.concatenate(importance), offsets=np.concatenate(offsets)
    )
    weights = fit_weights(loss, np.zeros(table.shape[1]), _CAUTION).round(3).tolist()
    credit = f"{corpora.CREDIT} {acter.CREDIT}"
    return Correction(credit=credit, weights=dict(zip(model.plain.scales, weights, strict=False)))
