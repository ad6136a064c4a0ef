"""A window of co-occurrences, weighted."""

from collections.abc import Sequence
from typing import NamedTuple

from ingest.compute.workers import Workers
from ingest.prepared import Prepared
from ingest.vectors.counting import count, offset_weights
from ingest.vectors.settings import BowSettings
from ingest.vectors.weighting import Association
from termspace.base.arrays import Matrix
from termspace.vectors.recipes import Window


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
