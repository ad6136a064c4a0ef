"""The rules that find definitions and judge examples. They are data: styles for all languages, words for each."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any

from termspace.settings import Settings


class Style(Settings):
    """One way of defining. `before` or `after` picks out the defining part."""

    name: str
    weight: float
    before: str
    after: str

    @property
    def pattern(self) -> str:
        """It begins with the term, so that a search can leap from one occurrence to the next."""
        return f"TERM (?<= ( {self.before} ) TERM ) ( {self.after} )"


class Sign(Settings):
    """Something that speaks for a sentence, or against it."""

    weight: float
    pattern: str


class Rules(Settings):
    named: Mapping[str, str]
    styles: Sequence[Style]
    signs_in_part: Sequence[Sign]
    signs_in_definition: Sequence[Sign]
    signs_in_example: Sequence[Sign]

    def patterns(self) -> Iterator[str]:
        yield from (style.pattern for style in self.styles)
        yield from (sign.pattern for sign in (*self.signs_in_part, *self.signs_in_definition, *self.signs_in_example))


def load_rules(language: str) -> Rules:
    """A language without a file has only the styles that are told by their marks."""
    rules = _read("styles.toml")
    rules["named"] |= _read(f"languages/{language}.toml")
    return Rules.model_validate(rules)


def _read(name: str) -> dict[str, Any]:
    file = files(__package__) / name
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
