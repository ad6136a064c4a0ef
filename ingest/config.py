"""The keys of termspace.toml, with their defaults."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from ingest.annotation.settings import AnnotationSettings
from ingest.models.encoder import EncoderSettings
from ingest.models.weighting import WEIGHTINGS
from ingest.readers import CorpusSettings
from termspace.build import MOST_INDEXED_DIMENSIONS, RELATED
from termspace.errors import InvalidInputError
from termspace.files import language_code
from termspace.settings import Paths, RelativePath, Settings, load


def _plain_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.+&-]{0,62}", name):
        raise ValueError('use up to 63 letters, digits and hyphens, as in "wind-energy"')
    return name


Name = Annotated[str, AfterValidator(_plain_name)]
Count = Annotated[int, Field(ge=1, strict=True)]
Roles = Annotated[
    tuple[Literal["narrow", "medium", "wide", "topical"], ...],
    BeforeValidator(lambda roles: [roles] if isinstance(roles, str) else roles),
]
Dimensions = Annotated[Count, Field(le=16_000)]  # what pgvector stores


class VocabularySettings(Settings):
    size: Count = 10_000
    targets: RelativePath | None = None
    min_count: Count = 1
    stop_words: bool | RelativePath = True
    phrases: Annotated[int, Field(ge=0, strict=True)] | None = None

    @model_validator(mode="after")
    def _one_way_to_choose(self) -> Self:
        if self.targets and "size" in self.model_fields_set:
            raise ValueError("give 'size' or 'targets', not both")
        return self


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


class TermbaseSettings(Settings):
    name: Name | None = None
    paths: Paths = Field(default_factory=list)


class ComputeSettings(Settings):
    scheduler: str | None = None
    processes: Count | None = None
    cache: RelativePath | None = None


class Config(Settings):
    space: Name
    language: str
    corpus: CorpusSettings | None = None
    annotation: AnnotationSettings = AnnotationSettings()
    vocabulary: VocabularySettings = VocabularySettings()
    models: dict[Name, Annotated[ModelSettings, Field(discriminator="kind")]] = Field(DEFAULT_MODELS, min_length=1)
    termbase: TermbaseSettings = TermbaseSettings()
    encoder: EncoderSettings | None = None
    compute: ComputeSettings = ComputeSettings()
    sweep: dict[str, Any] = Field(default_factory=dict)

    @property
    def termbase_name(self) -> str:
        return self.termbase.name or self.space

    @field_validator("language")
    @classmethod
    def _language_code(cls, tag: str) -> str:
        code = language_code(tag)
        if not (code.isascii() and code.isalpha() and len(code) in (2, 3)):
            raise ValueError('use an ISO 639-1 code such as "en" or "fr"')
        return code

    @field_validator("models")
    @classmethod
    def _usable_models(cls, models: dict[str, ModelSettings]) -> dict[str, ModelSettings]:
        if RELATED in models:
            raise ValueError(f"'{RELATED}' names the rankers' ranking; give the model another name")
        roles = Counter(role for model in models.values() for role in set(model.role))
        if shared := [role for role, count in roles.items() if count > 1]:
            raise ValueError(f"two models have the role '{shared[0]}'; give it to one")
        return models

    @model_validator(mode="after")
    def _corpus_or_imports(self) -> Self:
        if self.corpus is None and any(model.kind != "imported" for model in self.models.values()):
            raise ValueError("the table [corpus] is missing; add it, with paths = [...]")
        return self


def load_config(path: Path) -> Config:
    if not path.exists():
        raise InvalidInputError(f"{path}: no such file; write one with: ingest init {path.parent}")
    return load(Config, path)
