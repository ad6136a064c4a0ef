"""The patterns that find definitions and judge examples. They are data: styles for all languages, words for each."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files

from termspace.base.settings import Settings
from termspace.language.rules import language_file


class Style(Settings):
    """One way of defining. `before` or `after` picks out the defining part."""

    before: str
    after: str
    formal: bool = False
    """Such a definition may stand anywhere in a text. The others tend to introduce their term."""

    @property
    def pattern(self) -> str:
        """It begins with the term, so that a search can leap from one occurrence to the next."""
        return f"TERM (?<= ( {self.before} ) TERM ) ( {self.after} )"


class WeightedSign(Settings):
    weight: float
    pattern: str


class Rules(Settings):
    named: Mapping[str, str]
    definienda: Sequence[str]
    doubts: Sequence[str]
    styles: Mapping[str, Style]
    signs_in_part: Mapping[str, str]
    signs_in_sentence: Mapping[str, str]
    signs_in_example: Mapping[str, WeightedSign]

    def patterns(self) -> Iterator[str]:
        yield from self.definienda
        yield from (style.pattern for style in self.styles.values())
        yield from self.signs_in_part.values()
        yield from self.signs_in_sentence.values()
        yield from (sign.pattern for sign in self.signs_in_example.values())


def load_rules(language: str) -> Rules:
    """A language without a file has only the styles that are told by their marks."""
    rules = tomllib.loads((files(__package__) / "styles.toml").read_text(encoding="utf-8"))
    rules["named"] |= language_file(language).get("definitions", {})
    return Rules.model_validate(rules)
