"""The table [annotation] of termspace.toml."""

from typing import Literal, Self

from pydantic import model_validator

from ingest.tagging.pipelines import DEFAULT_PIPELINES
from termspace.base.settings import RelativePath, Settings
from termspace.errors import InvalidInputError

_QUICKLY_TAGGED = 3_000_000  # characters: about 450,000 words


class AnnotationSettings(Settings):
    annotator: Literal["spacy", "simplemma", "none"] | None = None
    pipeline: str | None = None
    tagging: Literal["vote", "full"] | None = None
    """Unless it is given, a small corpus is tagged in full."""
    fold_ascii: bool = False
    overrides: RelativePath | None = None

    def annotator_for(self, language: str) -> str:
        has_spacy = language in DEFAULT_PIPELINES or self.pipeline or self.tagging == "full"
        return self.annotator or ("spacy" if has_spacy else "simplemma")

    def pipeline_for(self, language: str) -> str:
        if pipeline := self.pipeline or DEFAULT_PIPELINES.get(language):
            return pipeline
        raise InvalidInputError(
            f"annotation.pipeline: name an installed spaCy pipeline for '{language}', or use annotator = \"simplemma\""
        )

    def tags_every_token(self, language: str, characters: int) -> bool:
        if self.tagging:
            return self.tagging == "full"
        return self.annotator_for(language) == "spacy" and 0 < characters <= _QUICKLY_TAGGED

    @model_validator(mode="after")
    def _spacy_keys_need_spacy(self) -> Self:
        if self.annotator not in (None, "spacy") and (self.pipeline or self.tagging == "full"):
            raise ValueError("'pipeline' and 'tagging' need annotator = \"spacy\"")
        return self
