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
from ingest.vectors.pretrained import PretrainedVectors
from ingest.vectors.settings import GeneralSettings
from termspace.base.arrays import Ids, Mask, Scores
from termspace.base.fitting import fit_weights, logistic_loss
from termspace.language.words import split_words
from termspace.terms.extraction.assessing import by_rules
from termspace.terms.extraction.features import features_of
from termspace.terms.extraction.meaning import Meanings
from termspace.terms.extraction.model import Correction, TermModel, correcting_features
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
    return labelled_verdicts(
        config.space, extract_terms(corpus, lexicon, classes, defined, None, cache, workers).pool()
    )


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


def general_meanings(pool: Pool) -> Meanings:
    return Meanings.of(pool, PretrainedVectors(GeneralSettings(), pool.lexicon.language.code).embed)


class _Table(NamedTuple):
    features: dict[str, Scores]
    offsets: Scores
    kept: Mask
    importance: float


def fit_correction(model: TermModel, ours: Sequence[Verdicts], gold: Sequence[Verdicts]) -> Correction:
    tables = [_table(model, one, importance=1, least=0) for one in ours]
    tables += [_table(model, one, importance=_IMPORTANCE_OF_GOLD, least=_LEAST_CHANCE) for one in gold]
    return Correction(
        credit=f"{corpora.CREDIT} {acter.CREDIT}",
        plain=_fitted(tables, list(model.plain.scales)),
        with_general=_fitted(tables, list(tables[0].features)),
    )


def _table(model: TermModel, verdicts: Verdicts, *, importance: float, least: float) -> _Table:
    pool, features = verdicts.pool, features_of(verdicts.pool)
    plain = model.plain.chances(features)
    columns = correcting_features(features, model.plain.scales, general_meanings(pool).features(pool, plain.term))
    chances = by_rules(pool, plain)
    seen = (~chances.names & (chances.term >= least))[verdicts.proposals]
    rows = verdicts.proposals[seen]
    offsets = logit(chances.term[rows].clip(1e-4, 1 - 1e-4))
    return _Table({name: column[rows] for name, column in columns.items()}, offsets, verdicts.kept[seen], importance)


def _fitted(tables: Sequence[_Table], names: Sequence[str]) -> dict[str, float]:
    """Each corpus gets a constant of its own, which takes up how much of it was kept, and is dropped."""
    sizes = [len(table.kept) for table in tables]
    values = np.vstack([np.column_stack([table.features[name] for name in names]) for table in tables])
    constants = np.repeat(10 * np.eye(len(tables)), sizes, axis=0)  # so large that the caution hardly holds them
    loss = logistic_loss(
        np.hstack([values, constants]),
        np.concatenate([table.kept for table in tables]),
        importance=np.repeat([table.importance for table in tables], sizes),
        offsets=np.concatenate([table.offsets for table in tables]),
    )
    weights = fit_weights(loss, np.zeros(len(names) + len(tables)), _CAUTION)
    return dict(zip(names, weights.round(3).tolist(), strict=False))
