"""What Termspace knows about a language. It is data, a TOML file each; other languages work without."""

import tomllib
from importlib.resources import files
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from termspace.base.settings import Settings
from termspace.language.words import Splitting

Words = Annotated[tuple[str, ...], BeforeValidator(str.split)]


class Pattern(Settings):
    kind: str
    """Patterns of one kind count towards one feature of the rankers."""
    text: str
    """Words or lemmas around X and Y, with `|` between alternatives, of which editors see the first.

    In a hierarchy X is the narrower term.
    """
    hierarchy: Literal["list", "pair"] | None = None
    """Where set, X and Y are the heads of noun phrases, and X may be each item of a list."""
    in_definitions: bool = False
    """Where set, it has no cues: one term is defined, and the other opens the definition or is listed in it."""


_DEFINITION_PATTERNS = (
    Pattern(kind="kind", text="X : Y", hierarchy="pair", in_definitions=True),
    Pattern(kind="inclusion", text="Y : X , …", hierarchy="list", in_definitions=True),
)


class Language(Settings):
    code: str
    head: Literal["first", "last"] = "last"
    capital_nouns: bool = False
    elision: str = r"[^\W\d_]{1,4}(?=['’][aeiouhàèéêìòùœ])"
    abbreviations: Words = ()
    function_words: Words = ()
    stop_words: Words = ()
    """The function words. Without them a build takes spaCy's list, which also holds some content words."""
    boilerplate: Words = ()
    determiners: Words = ()
    linkers: Words = ()
    after_linkers: Words = ()
    conjunctions: Words = ()
    defining_verbs: Words = ()
    before_verbs: Words = ()
    participles: Words = ()
    gender_endings: tuple[tuple[str, str], ...] = ()
    agreement: tuple[tuple[str, str], ...] = ()
    plurals: tuple[tuple[str, str], ...] = (("s$", ""),)
    doubtful_plurals: tuple[tuple[str, str], ...] = ()
    other_inflections: tuple[tuple[str, str], ...] = ()
    closed_compounds: bool = False
    negative_prefixes: Words = ()
    opposed_prefixes: tuple[Words, ...] = ()
    suffixes: Words = ()
    past_participles: tuple[tuple[str, str], ...] = ()
    spellings: tuple[tuple[str, str], ...] = ()
    patterns: tuple[Pattern, ...] = (
        Pattern(kind="list", text="X , Y"),
        Pattern(kind="brackets", text="X ( Y )"),
        Pattern(kind="slash", text="X / Y"),
    )

    @property
    def splitting(self) -> Splitting:
        return Splitting(elision=self.elision, apart=self.abbreviations)

    @property
    def prefixes(self) -> frozenset[str]:
        opposed = (prefix for pair in self.opposed_prefixes for prefix in pair)
        return frozenset(prefix.rstrip("-") for prefix in (*self.negative_prefixes, *opposed))

    def singulars(self, word: str) -> list[str]:
        """What the word would be without each of the endings of `agreement` that it has."""
        endings = ((ending, bare) for ending, bare in self.agreement if word.endswith(ending) and word != ending)
        return [word.removesuffix(ending) + bare for ending, bare in endings]


def load_language(code: str) -> Language:
    known = language_file(code)
    for table in ("definitions", "genders", "sketches"):  # no build reads them
        known.pop(table, None)
    language = Language.model_validate(known | {"code": code, "stop_words": known.get("function_words", "")})
    return language.model_copy(update={"patterns": (*language.patterns, *_DEFINITION_PATTERNS)})


def known_languages() -> list[str]:
    """The codes of those that have a file."""
    names = (file.name for file in (files(__package__) / "data").iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def language_file(code: str) -> dict[str, Any]:
    """Empty for a language that has none."""
    file = files(__package__) / "data" / f"{code}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
