"""The word vectors of a spaCy pipeline."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from ingest.tagging.pipelines import VECTOR_PIPELINES, locate, version_of
from ingest.vectors.settings import GeneralSettings, ModelSettings
from termspace.base.arrays import Scores
from termspace.errors import InvalidInputError, UnavailableError
from termspace.vectors.geometry import Whitening
from termspace.vectors.similarity import unit_rows

_SAMPLE = 20_000


class NoPretrainedVectorsError(Exception):
    """The language has none, or they cannot be fetched. A build goes on without."""


class PretrainedVectors:
    def __init__(self, settings: GeneralSettings, language: str) -> None:
        pipeline = settings.pipeline or VECTOR_PIPELINES.get(language)
        if pipeline is None:
            raise NoPretrainedVectorsError(
                f"none are known for '{language}'; import some, such as fastText's, with role = \"general\""
            )
        try:
            self._folder = _vectors_folder(locate(pipeline))
        except UnavailableError:
            raise NoPretrainedVectorsError(
                f"spaCy's {pipeline} cannot be fetched from conda-forge; install it, or build again with a network"
            ) from None
        self.key = f"{pipeline} {version_of(pipeline)}"

    def embed(self, words: Sequence[str]) -> Scores:
        return self.rows([[word] for word in words])

    def rows(self, words: Sequence[Sequence[str]]) -> Scores:
        """A unit row for each word, which is given as its spellings. It is zero where none of them is known."""
        from spacy.strings import StringStore
        from spacy.vectors import Vectors  # type: ignore[import-not-found]

        table = Vectors(strings=StringStore()).from_disk(self._folder, exclude=["vectors"])
        table.data = np.load(self._folder / "vectors", mmap_mode="r")  # few of its rows are read
        if not table.data.size:
            raise InvalidInputError(f"{self._folder.parent}: this pipeline has no word vectors; name a larger one")

        def vector(text: str) -> Scores:
            if table.mode == "floret":
                return np.asarray(table.get_batch([text])[0])
            if (row := table.find(key=text)) >= 0:
                return np.asarray(table.data[row])
            parts = table.find(keys=text.split("-"))
            return np.asarray(unit_rows(table.data[parts]).sum(axis=0) * (parts >= 0).all())

        sums = np.zeros((len(words), table.shape[1]), np.float32)
        for row, spellings in zip(sums, words, strict=True):
            row += unit_rows([vector(text) for text in spellings]).sum(axis=0)
        return Whitening.of(table.data[:_SAMPLE])(sums)


def pretrained_among(models: Mapping[str, ModelSettings], language: str) -> PretrainedVectors | None:
    """Those of the first general model, if there is one and it can be had."""
    for settings in models.values():
        if isinstance(settings, GeneralSettings):
            with suppress(NoPretrainedVectorsError):  # the stage that trains the models reports it
                return PretrainedVectors(settings, language)
    return None


def _vectors_folder(pipeline: str | Path) -> Path:
    installed = isinstance(pipeline, str) and pipeline.isidentifier() and find_spec(pipeline)
    root = Path(str(files(str(pipeline)))) if installed else Path(pipeline)
    for vectors in root.glob("**/vocab/vectors"):
        return vectors.parent
    raise InvalidInputError(f"pipeline: '{pipeline}' is no installed spaCy pipeline, and no folder of one")
