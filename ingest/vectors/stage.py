"""Make all the models of a build."""

from collections.abc import Mapping
from dataclasses import dataclass

from ingest.compute.workers import Workers
from ingest.encoder import Encoder
from ingest.prepared import Prepared
from ingest.vectors.encoded import encoded
from ingest.vectors.imported import imported_alone
from ingest.vectors.kinds import train
from ingest.vectors.settings import ImportedSettings, ModelSettings
from ingest.vectors.syntactic import syntactic
from ingest.vectors.trained import Trained
from termspace.errors import InvalidInputError
from termspace.language.term import Term
from termspace.relations.lists import ENCODER, SYNTACTIC


@dataclass(frozen=True)
class Models:
    settings: Mapping[str, ModelSettings]
    listed: Mapping[str, Trained]
    """One for each of the settings."""
    internal: Mapping[str, Trained]
    """Those that only the rankers read."""
    encoder: Encoder | None


def train_models(
    prepared: Prepared, settings: Mapping[str, ModelSettings], encoder: Encoder | None, workers: Workers
) -> Models:
    listed = {name: train(prepared, model, workers) for name, model in settings.items()}
    _require_vectors(listed)
    internal = {SYNTACTIC: syntactic(prepared, workers)}
    if encoder:
        internal[ENCODER] = encoded(prepared.vocabulary.terms, encoder, prepared, workers)
    return Models(settings, listed, internal, encoder)


def import_models(
    settings: Mapping[str, ModelSettings], encoder: Encoder | None, workers: Workers
) -> tuple[list[Term], Models]:
    """For a space without a corpus, whose terms are the files' own words."""
    terms, listed = imported_alone({n: s for n, s in settings.items() if isinstance(s, ImportedSettings)})
    _require_vectors(listed)
    internal = {ENCODER: encoded(terms, encoder, None, workers)} if encoder else {}
    return terms, Models(settings, listed, internal, encoder)


def _require_vectors(models: Mapping[str, Trained]) -> None:
    if not any(model.vectors.known.any() for model in models.values()):
        raise InvalidInputError("the corpus gives no terms with a vector, as no two terms occur together; add text")
