"""The table [vocabulary] of termspace.toml."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from termspace.base.settings import Count, RelativePath, Settings
from termspace.language.rules import Language
from termspace.termbase.formats import read_term_list

_PHRASES_PER_WORD = 0.3
_RARE_WORDS_PER_WORD = 0.1
_MOST_PHRASES = 30_000


class VocabularySettings(Settings):
    size: Count = 10_000
    targets: RelativePath | None = None
    min_count: Count = 1
    stop_words: bool | RelativePath = True
    phrases: Annotated[int, Field(ge=0, strict=True)] | None = None

    @property
    def frequent_words(self) -> int:
        return 0 if self.targets else self.size

    @property
    def rare_words(self) -> int:
        """How many likely terms may join the frequent words. A size that was given is kept to."""
        return 0 if "size" in self.model_fields_set else int(self.frequent_words * _RARE_WORDS_PER_WORD)

    def most_phrases(self, *, verbatim: bool = False) -> int:
        """A corpus of ready tokens gets none unasked."""
        if self.phrases is not None:
            return self.phrases
        return 0 if verbatim else min(int(self.frequent_words * _PHRASES_PER_WORD), _MOST_PHRASES)

    @model_validator(mode="after")
    def _one_way_to_choose(self) -> Self:
        if self.targets and "size" in self.model_fields_set:
            raise ValueError("give 'size' or 'targets', not both")
        return self


def stop_list(settings: VocabularySettings, language: Language) -> list[str]:
    if isinstance(settings.stop_words, bool):
        return sorted(language.stop_words) if settings.stop_words else []
    return list(read_term_list(settings.stop_words))
