"""The tables [models.NAME] of termspace.toml."""

import math
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from ingest.vectors.weighting import WEIGHTINGS
from termspace.base.settings import Count, RelativePath, Settings
from termspace.store.builds.contents import MOST_INDEXED_DIMENSIONS

Roles = Annotated[
    tuple[Literal["narrow", "medium", "wide", "topical", "general"], ...],
    BeforeValidator(lambda roles: [roles] if isinstance(roles, str) else roles),
]

Dimensions = Annotated[Count, Field(le=16_000)]  # what pgvector stores

_LARGE = 10_000_000
_WORD2VEC_BY_SIZE: dict[float, dict[str, Any]] = {
    1_000_000: {"subsample": 1e-3, "window": 5, "dimensions": 100, "min_count": 3},
    _LARGE: {"subsample": 2e-4, "window": 9, "dimensions": 128, "min_count": 5},
    math.inf: {"subsample": 3e-5, "window": 9, "dimensions": 128, "min_count": 5},
}
"""By the most tokens. Subsampling that suits a large corpus leaves a small one next to no text."""

_LEAST_TRAINING = 3_000_000  # tokens times epochs
_MOST_EPOCHS = 40

_EVEN_BLEND = 400_000
"""The tokens from which a corpus tells as much about its terms as the general language does."""
_LEAST_BLENDED = 50_000


class _ModelSettings(Settings):
    index: Literal["exact", "hnsw"] = "exact"
    role: Roles = Field(default=(), exclude=True)  # it changes no vector

    @model_validator(mode="after")
    def _indexable(self) -> Self:
        if self.index == "hnsw" and getattr(self, "dimensions", 0) > MOST_INDEXED_DIMENSIONS:
            raise ValueError(f'index = "hnsw" takes {MOST_INDEXED_DIMENSIONS:,} dimensions at most')
        return self

    def suited_to(self, tokens: int) -> dict[str, Any]:
        """Values that suit a corpus of this size, for the settings that follow the corpus and were not given."""
        return {key: value for key, value in self._by_size(tokens).items() if key not in self.model_fields_set}

    def for_corpus(self, tokens: int) -> Self:
        return self.model_copy(update=self.suited_to(tokens))

    def _by_size(self, tokens: int) -> dict[str, Any]:
        return {}


class BowSettings(_ModelSettings):
    kind: Literal["bow"] = "bow"
    window: Count = 2
    direction: Literal["left&right", "left+right"] = "left&right"
    shape: Literal["triangular", "rectangular"] = "triangular"
    weighting: str = "log-simple-ll"
    contexts: Count | None = None
    smoothing: float = Field(default=1.0, gt=0, le=1)
    reduce: Literal["none", "svd", "nmf"] = "none"
    dimensions: Dimensions = 300
    exponent: float = 1.0

    @field_validator("weighting")
    @classmethod
    def _known_weighting(cls, name: str) -> str:
        if name.lower() not in WEIGHTINGS:
            raise ValueError(f"use one of {', '.join(WEIGHTINGS)}")
        return name.lower()

    @model_validator(mode="after")
    def _index_needs_dense_vectors(self) -> Self:
        if self.index == "hnsw" and self.reduce == "none":
            raise ValueError('index = "hnsw" needs dense vectors; add reduce = "svd"')
        return self


class Word2VecSettings(_ModelSettings):
    """These defaults are the papers', and a sweep keeps them. A build takes those `for_corpus`."""

    kind: Literal["word2vec"] = "word2vec"
    architecture: Literal["skip-gram", "cbow"] = "skip-gram"
    window: Count = 9
    dimensions: Dimensions = 300
    negative: int = Field(default=10, ge=0, strict=True)
    subsample: float = Field(default=1e-5, ge=0, lt=1)
    epochs: Count = 5
    min_count: Count = 5
    learning_rate: float | None = Field(default=None, gt=0, le=1)
    """At the start. By default word2vec.c's for the architecture."""
    whiten: bool = False

    def _by_size(self, tokens: int) -> dict[str, Any]:
        epochs = min(1 + math.ceil(_LEAST_TRAINING / max(tokens, 1)), _MOST_EPOCHS)
        sized = next(values for most, values in _WORD2VEC_BY_SIZE.items() if tokens <= most)
        # Whoever sets the training herself gets the vectors as word2vec.c would train them.
        trains_by_default = self.model_fields_set.isdisjoint({"subsample", "epochs"})
        chosen = {**sized, "negative": 5, "epochs": epochs, "whiten": trains_by_default}
        if trains_by_default and tokens > _LARGE:
            # Two epochs at the usual rate leave it undertrained, and whitening would cost it derivatives.
            chosen |= {"learning_rate": 0.05, "whiten": False}
        return chosen


class GeneralSettings(_ModelSettings):
    kind: Literal["general"] = "general"
    pipeline: str | None = None
    """An installed spaCy pipeline with word vectors, or its folder. The language's own by default."""

    @field_validator("pipeline")
    @classmethod
    def _folder_beside_the_file(cls, pipeline: str, info: ValidationInfo) -> str:
        folder = (info.context["folder"] if info.context else Path.cwd()) / Path(pipeline).expanduser()
        return str(folder) if folder.is_dir() else pipeline


class BlendSettings(_ModelSettings):
    kind: Literal["blend"] = "blend"
    corpus_share: float = Field(default=0.5, gt=0, lt=1)
    """Of a cosine. The general language has the rest."""

    @model_validator(mode="after")
    def _only_answers(self) -> Self:
        if self.role or self.index == "hnsw":
            raise ValueError("a blend takes no role and no index")
        return self

    def _by_size(self, tokens: int) -> dict[str, Any]:
        odds = math.sqrt(max(tokens, _LEAST_BLENDED) / _EVEN_BLEND)
        return {"corpus_share": round(odds / (1 + odds), 2)}


class ImportedSettings(_ModelSettings):
    kind: Literal["imported"] = "imported"
    path: RelativePath


ModelSettings = BowSettings | Word2VecSettings | ImportedSettings | GeneralSettings | BlendSettings

DEFAULT_MODELS: dict[str, ModelSettings] = {
    "blend": BlendSettings(),
    "narrow": BowSettings(role=("narrow",)),
    "medium": BowSettings(role=("medium",), window=4, direction="left+right", weighting="sqrt-z-score"),
    "wide": BowSettings(role=("wide",), window=9, direction="left+right", shape="rectangular", weighting="mi"),
    "skipgram": Word2VecSettings(role=("topical",)),
    "general": GeneralSettings(role=("general",)),
}
