"""Letter case: which capitals belong to a word, and which only open a sentence or fill a heading."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from termspace.base.text import fold, normalise

_LOWER_CASE_SHARE = 1 / 5
_ACCENTED_SHARE = 1 / 20


@dataclass(frozen=True, slots=True)
class CaseUsage:
    """How a word is written in a corpus."""

    spelling: str
    """In its usual letter case."""
    count: int
    lower: int
    """How often it is in lower case."""


def usages(texts: Iterable[tuple[str, int]]) -> dict[str, CaseUsage]:
    """By normalised word, the commonest first, from counted texts."""
    spellings: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for text, count in texts:
        counts = spellings[normalise(text)]
        counts[text] = counts.get(text, 0) + count
    found = {word: _usage(counts) for word, counts in spellings.items()}
    return dict(sorted(found.items(), key=lambda item: -item[1].count))


def _usage(counts: Mapping[str, int]) -> CaseUsage:
    """Capitals also open sentences and fill headings, so a fair share of lower case settles it."""
    total = sum(counts.values())
    lower = {text: count for text, count in counts.items() if text.islower()}
    lower_total = sum(lower.values())
    usual = lower if lower and lower_total >= total * _LOWER_CASE_SHARE else counts
    return CaseUsage(max(usual, key=usual.__getitem__), total, lower_total)


def in_case_of(model: str, word: str) -> str:
    """A normalised word, with the capitals of another form of it: `Anlagen` makes `anlage` `Anlage`."""
    if model.isupper():
        return word.upper()
    shared = 0
    while shared < min(len(model), len(word)) and model[shared].lower() == word[shared]:
        shared += 1
    return model[:shared] + word[shared:]


class Accents:
    """Capitals are often typed without their accents: `Eolienne` is `éolienne`."""

    def __init__(self, words: Mapping[str, CaseUsage]) -> None:
        self._accented: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for word, usage in words.items():
            if not word.isascii():
                self._accented[fold(word)][word] = usage.count

    def restore(self, spelling: str, count: int) -> str | None:
        """The normalised word with the accents that the corpus gives it elsewhere, if its capitals lack any."""
        for word, word_count in self._accented.get(fold(spelling), {}).items():
            if word_count >= count * _ACCENTED_SHARE and _lacks_only_accents(spelling, word):
                return word
        return None


def _lacks_only_accents(spelling: str, word: str) -> bool:
    if len(spelling) != len(word) or normalise(spelling) == word:
        return False
    pairs = zip(spelling, word, strict=True)
    return all(typed.lower() == letter or typed == fold(letter).upper() for typed, letter in pairs)
