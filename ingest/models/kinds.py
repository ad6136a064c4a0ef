"""The kinds of model. Each gives a row for every term of the vocabulary."""

from collections.abc import Callable
from typing import Any

from ingest.compute.workers import Workers
from ingest.config import ModelSettings
from ingest.models.bow import bow
from ingest.models.imported import imported
from ingest.models.trained import Trained
from ingest.models.word2vec import word2vec
from ingest.prepared import Prepared

_KINDS: dict[str, Callable[[Prepared, Any, Workers], Trained]] = {
    "bow": bow,
    "word2vec": word2vec,
    "imported": imported,
}


def train(prepared: Prepared, settings: ModelSettings, workers: Workers) -> Trained:
    return _KINDS[settings.kind](prepared, settings, workers)
