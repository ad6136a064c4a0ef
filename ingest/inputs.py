"""One digest of all that settles a build, by which a rebuild knows that nothing has changed."""

from collections.abc import Mapping
from pathlib import Path

from ingest.compute.fingerprints import digest, file_digest, installation_digest
from ingest.config import Config
from ingest.corpus.encoding import EncodedCorpus
from ingest.encoder import Encoder
from ingest.tagging.pipelines import version_of
from ingest.vectors.pretrained import NoPretrainedVectorsError, PretrainedVectors
from ingest.vectors.settings import GeneralSettings


def inputs_digest(config: Config, corpus: EncodedCorpus | None, *stored: object) -> str:
    """`stored` is what the build takes from the database. Its `repr` must be whole."""
    tagged = corpus and config.annotation.annotator_for(config.language) == "spacy"
    inputs = (
        installation_digest(),
        _with_contents(config.model_dump(exclude={"corpus", "compute", "sweep"})),
        [(model.role, sorted(model.model_fields_set)) for model in config.models.values()],
        [_pretrained(model, config.language) for model in config.models.values() if model.kind == "general"],
        (corpus.forms, corpus.reading.files, corpus.reading.problems, corpus.skipped) if corpus else None,
        version_of(config.annotation.pipeline_for(config.language)) if tagged else None,
        Encoder.of(config.encoder) if config.encoder else None,
        stored,
    )
    return digest(repr(inputs).encode())


def _pretrained(settings: GeneralSettings, language: str) -> str | None:
    """So that a build that had no network is not repeated once there is one."""
    try:
        return PretrainedVectors(settings, language).key
    except NoPretrainedVectorsError:
        return None


def _with_contents(setting: object) -> object:
    """A file that cannot be read is left for the stage that needs it to report."""
    if isinstance(setting, Mapping):
        return {key: _with_contents(value) for key, value in setting.items()}
    if isinstance(setting, list):
        return [_with_contents(value) for value in setting]
    if isinstance(setting, Path) and setting.is_file():
        return setting, file_digest(setting)
    return setting
