"""The keys of termspace.toml, with their defaults."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from ingest.compute.cache import Cache
from ingest.encoder import EncoderSettings
from ingest.readers import CorpusSettings
from ingest.tagging.settings import AnnotationSettings
from ingest.vectors.settings import DEFAULT_MODELS, ModelSettings
from ingest.vocabulary.settings import VocabularySettings
from termspace.base.home import caches
from termspace.base.settings import Count, Paths, RelativePath, Settings, load
from termspace.errors import InvalidInputError
from termspace.language.codes import code_of
from termspace.relations.lists import RELATED


def _plain_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.+&-]{0,62}", name):
        raise ValueError('use up to 63 letters, digits and hyphens, as in "wind-energy"')
    return name


Name = Annotated[str, AfterValidator(_plain_name)]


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
        code = code_of(tag)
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


def cache_of(config: Config) -> Cache:
    return Cache(config.compute.cache or caches() / config.space)
