"""The tables [models.NAME] of termspace.toml."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from ingest.vectors.weighting import WEIGHTINGS
from termspace.base.settings import Count, RelativePath, Settings
from termspace.store.builds.contents import MOST_INDEXED_DIMENSIONS

Roles = Annotated[
    tuple[Literal["narrow", "medium", "wide", "topical"], ...],
    BeforeValidator(lambda roles: [roles] if isinstance(roles, str) else roles),
]

Dimensions = Annotated[Count, Field(le=16_000)]  # what pgvector stores


class _ModelSettings(Settings):
    index: Literal["exact", "hnsw"] = "exact"
    role: Roles = Field(default=(), exclude=True)  # it changes no vector

    @model_validator(mode="after")
    def _indexable(self) -> Self:
        if self.index == "hnsw" and getattr(self, "dimensions", 0) > MOST_INDEXED_DIMENSIONS:
            raise ValueError(f'index = "hnsw" takes {MOST_INDEXED_DIMENSIONS:,} dimensions at most')
        return self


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
    kind: Literal["word2vec"] = "word2vec"
    architecture: Literal["skip-gram", "cbow"] = "skip-gram"
    window: Count = 9
    dimensions: Dimensions = 300
    negative: int = Field(default=10, ge=0, strict=True)
    subsample: float = Field(default=1e-5, ge=0, lt=1)
    epochs: Count = 5
    min_count: Count = 5


class ImportedSettings(_ModelSettings):
    kind: Literal["imported"] = "imported"
    path: RelativePath


ModelSettings = BowSettings | Word2VecSettings | ImportedSettings

DEFAULT_MODELS: dict[str, ModelSettings] = {
    "narrow": BowSettings(role=("narrow",)),
    "medium": BowSettings(role=("medium",), window=4, direction="left+right", weighting="sqrt-z-score"),
    "wide": BowSettings(role=("wide",), window=9, direction="left+right", shape="rectangular", weighting="mi"),
    "skipgram": Word2VecSettings(role=("topical",)),
}
