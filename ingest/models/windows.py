"""A window of co-occurrences, weighted."""

from collections.abc import Sequence
from typing import NamedTuple

from ingest.compute.workers import Workers
from ingest.config import BowSettings
from ingest.models.counting import count, offset_weights
from ingest.models.weighting import Association
from ingest.prepared import Prepared
from termspace.recipes import Window
from termspace.similarity import Matrix


class Weighted(NamedTuple):
    rows: Matrix
    columns: Sequence[str]
    recipe: Window


def weigh_window(prepared: Prepared, settings: BowSettings, workers: Workers) -> Weighted:
    counts = count(prepared, settings.window, workers, settings.contexts)
    window = counts.window(settings.window, settings.shape, settings.direction)
    association = Association(window, prepared.vocabulary.words, settings.smoothing)
    recipe = Window(
        lemmas=counts.lemmas,
        shares=association.shares,
        weighting=settings.weighting,
        offsets=offset_weights(settings.window, settings.shape),
        sided=settings.direction == "left&right",
    )
    return Weighted(association.weigh(settings.weighting), counts.columns(settings.direction), recipe)
