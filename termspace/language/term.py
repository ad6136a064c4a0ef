"""A build's terms, and the parts of speech that they can have."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_TERM_LENGTH = 200
TAGS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "ADP", "AUX", "CCONJ", "SCONJ", "DET", "PRON", "X")
PARTS_OF_SPEECH = {"NOUN": "noun", "PROPN": "proper noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}
"""What a termbase calls the tags that a term can have."""

_ACRONYM = re.compile(r"([A-Z][A-Z\d]+)s?")


def as_acronym(text: str) -> str | None:
    """The singular of a text that is written like an acronym: `GHGs` gives `GHG`."""
    match = _ACRONYM.fullmatch(text.strip())
    return match[1] if match else None


@dataclass(frozen=True, kw_only=True, slots=True)
class Term:
    """A lemma or a multi-word expression. Its id is its position in the build's list of terms."""

    key: str
    """Normalised, and unique in a build: `ghg`, `gaz à effet de serre`.

    An acronym that has a lower-case twin keeps its capitals, here and in its forms: `WHO`.
    """
    display: str
    """As people write it: `GHG`."""
    forms: tuple[str, ...] = ()
    """Normalised surface forms, most frequent first: `ghg`, `ghgs`."""
    pos: Mapping[str, float] = field(default_factory=dict)
    """Share of each Universal Dependencies tag, largest first. Empty without a tagger."""
    frequency: int = 0
    documents: int = 0
    variants: tuple[int, ...] = ()
    """Ids of its acronyms, long forms and other spellings."""

    @property
    def multi_word(self) -> bool:
        return " " in self.key


class OtherWord(NamedTuple):
    """A normalised form of the corpus that belongs to no term."""

    form: str
    frequency: int
    stop_word: bool
