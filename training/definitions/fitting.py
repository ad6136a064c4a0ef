"""Fit the model on labels.tsv."""

import csv
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from termspace.base.fitting import fit_weights, logistic_loss
from termspace.definitions.finding import DefinitionModel
from training.corpora import CREDIT
from training.definitions.searching import SearchedCorpus

_LABELS = Path(__file__).with_name("labels.tsv")
_CAUTION = 1


class LabelledOccurrence(NamedTuple):
    features: Mapping[str, float]
    defines: bool


def labelled_occurrences(name: str, corpus: SearchedCorpus) -> Iterator[LabelledOccurrence]:
    """A label whose sentence is no longer found, or has none of the styles, is left out."""
    lines = (line for line in _LABELS.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    rows = (row for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE) if row["corpus"] == name)
    numbers = {_digest(text): number for number, text in enumerate(corpus.sentences)}
    for row in rows:
        if row["sentence"] in numbers:
            among = np.array([numbers[row["sentence"]]])
            found = corpus.finder.occurrences(corpus.positions, corpus.matches(row["term"]), among)
            if occurrence := next(found, None):
                yield LabelledOccurrence(occurrence.features, row["defines"] == "1")


def fit_model(names: Sequence[str], labelled: Sequence[LabelledOccurrence]) -> DefinitionModel:
    features = np.array([[1, *(one.features.get(name, 0) for name in names)] for one in labelled])
    loss = logistic_loss(features, np.array([one.defines for one in labelled]))
    caution = np.array([0, *[_CAUTION] * len(names)], float)
    bias, *weights = fit_weights(loss, np.zeros(len(caution)), caution).round(3).tolist()
    return DefinitionModel(credit=CREDIT, bias=bias, weights=dict(zip(names, weights, strict=True)))


def _digest(sentence: str) -> str:
    return hashlib.sha256("".join(sentence.split()).encode()).hexdigest()[:10]
