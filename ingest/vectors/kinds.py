"""The kinds of model that stand alone. Each gives a row for every term of the vocabulary."""

from collections.abc import Callable
from typing import Any

from ingest.compute.workers import Workers
from ingest.prepared import Prepared
from ingest.vectors.bow import bow
from ingest.vectors.general import general
from ingest.vectors.imported import imported
from ingest.vectors.settings import ModelSettings
from ingest.vectors.trained import Trained
from ingest.vectors.word2vec import word2vec

_KINDS: dict[str, Callable[[Prepared, Any, Workers], Trained]] = {
    "bow": bow,
    "word2vec": word2vec,
    "imported": imported,
    "general": general,
}


def train(prepared: Prepared, settings: ModelSettings, workers: Workers) -> Trained:
    return _KINDS[settings.kind](prepared, settings, workers)
