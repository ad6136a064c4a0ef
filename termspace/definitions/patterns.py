"""Patterns over the words and tags of a sentence, as regular expressions over one character for each word.

A pattern is written as in `TERM ( is | are ) a [ ADJ* NOUN _* ] '.'? $`:

    is, ','      a word in any letter case; marks go in quotes
    NOUN         a part of speech, or one of the language's named patterns
    TERM         the phrase in question
    CAPITAL      a word that begins with a capital letter
    FIGURE       a number in digits
    _            any word or mark
    [ ]          the part that the pattern picks out
    ^ $          the ends of the sentence
    ( | ) ? * + {m,n} (?= (?! (?<= (?<!      as in a regular expression
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
import regex

from termspace.base.arrays import Ids, Mask, starts_of
from termspace.corpus.forms import FormIndex
from termspace.corpus.positions import Matches, Positions
from termspace.language.term import TAGS

_OPERATOR = r"\(\?<?[!=]|\{\d*,\d*\}|[()|?*+^$\[\]]"
_ITEM = re.compile(rf"""(?P<operator>{_OPERATOR})|(?P<quoted>'[^' ]+'|"[^" ]+")|[^\s()|?*+{{}}\[\]^$]+""")
_BRACKETS = {"(": "(?:", "[": "(?P<part>", "]": ")"}
_TERM, _CAPITAL_TERM, _REST_OF_TERM, _FIRST_SYMBOL = 1, 2, 3, 0x100
_BUILT_IN = {"_": ".", "TERM": f"(?:[{chr(_TERM)}{chr(_CAPITAL_TERM)}]{chr(_REST_OF_TERM)}*+)"}
_NEVER = "(?!)"

_CLASSES = (*TAGS, "MARK", "FIGURE", "UNTAGGED")
_ALSO_MATCHES = {"NOUN": "UNTAGGED", "ADJ": "UNTAGGED", "NUM": "FIGURE"}


class Speller(NamedTuple):
    """Writes sentences as lines of symbols. Both arrays are by form."""

    symbols: Ids
    is_capitalised: Mask

    def spell(self, positions: Positions, matches: Matches) -> tuple[str, Ids]:
        """A line for the sentence of each match, with the match as TERM; and where each line starts."""
        symbols, line_starts = self._lines(positions, matches.sentences)
        places = matches.starts - positions.sentence_starts[matches.sentences] + line_starts
        symbols[places] = np.where(self.is_capitalised[positions.forms[matches.starts]], _CAPITAL_TERM, _TERM)
        for word in range(1, matches.length):
            symbols[places + word] = _REST_OF_TERM
        return symbols.tobytes().decode("utf-32-le"), line_starts

    def spell_all(self, positions: Positions) -> tuple[str, Ids]:
        """The same for every sentence, without a term."""
        symbols, line_starts = self._lines(positions, np.arange(len(positions.sentence_lengths)))
        return symbols.tobytes().decode("utf-32-le"), line_starts

    def _lines(self, positions: Positions, sentences: Ids) -> tuple[Ids, Ids]:
        sizes = positions.sentence_lengths[sentences].astype(np.int64) + 1
        line_starts = starts_of(sizes)
        words = np.arange(sizes.sum()) + np.repeat(positions.sentence_starts[sentences] - line_starts, sizes)
        symbols = self.symbols[positions.forms.take(words, mode="clip")]
        symbols[line_starts + sizes - 1] = ord("\n")
        return symbols, line_starts


class Alphabet:
    """A symbol tells a form's class, whether it has a capital, and which of the patterns' words it is."""

    def __init__(self, lexicon: FormIndex, named: Mapping[str, str], patterns: Iterable[str]) -> None:
        self._lexicon, self._named = lexicon, named
        words = {word for pattern in (*named.values(), *patterns) for word in self._words_of(pattern)}
        self._numbers = {word: number for number, word in enumerate(sorted(words), 1)}
        numbers = np.zeros(len(lexicon.forms), np.int64)
        for word, number in self._numbers.items():
            numbers[lexicon.written(word)] = number
        symbols = _symbol(numbers, _classes_of(lexicon), lexicon.is_capitalised).astype("<u4")
        self.speller = Speller(symbols, lexicon.is_capitalised)
        self._used = np.unique(symbols)

    def compile(self, pattern: str) -> "regex.Pattern[str]":
        return regex.compile(self._translated(pattern), regex.MULTILINE)

    def _words_of(self, pattern: str) -> Iterator[str]:
        for item in _ITEM.finditer(pattern):
            if not (item["operator"] or item[0] in _BUILT_IN or item[0].isupper()):
                yield from self._split(item)

    def _split(self, item: re.Match[str]) -> list[str]:
        return self._lexicon.split(item[0][1:-1] if item["quoted"] else item[0])

    def _translated(self, pattern: str) -> str:
        return "".join(map(self._item, _ITEM.finditer(pattern)))

    def _item(self, item: re.Match[str]) -> str:
        text = item[0]
        numbers, rest = np.divmod(self._used - _FIRST_SYMBOL, 2 * len(_CLASSES))
        classes, capitals = np.divmod(rest, 2)
        if item["operator"]:
            return _BRACKETS.get(text, text)
        if text in _BUILT_IN:
            return _BUILT_IN[text]
        if text == "CAPITAL":
            return _any_of(np.append(self._used[capitals == 1], _CAPITAL_TERM))
        if text in _CLASSES:
            names = (text, _ALSO_MATCHES.get(text, text))
            return _any_of(self._used[np.isin(classes, list(map(_CLASSES.index, names)))])
        if text.isupper():
            return f"(?:{self._translated(self._named[text]) or _NEVER})"
        return f"(?:{''.join(_any_of(self._used[numbers == self._numbers[word]]) for word in self._split(item))})"


def _symbol(numbers: Ids, classes: Ids, capitals: np.ndarray) -> Ids:
    symbols: Ids = _FIRST_SYMBOL + (numbers * len(_CLASSES) + classes) * 2 + capitals
    return symbols


def _classes_of(lexicon: FormIndex) -> Ids:
    forms = lexicon.forms
    guessed = np.where(forms["stop"], _CLASSES.index("X"), _CLASSES.index("UNTAGGED"))
    classes = np.where(forms["tag"] >= 0, forms["tag"], guessed)
    classes[lexicon.is_number] = _CLASSES.index("FIGURE")
    classes[~lexicon.is_word] = _CLASSES.index("MARK")
    return classes


def _any_of(symbols: Ids) -> str:
    return f"[{''.join(map(chr, symbols.tolist()))}]" if len(symbols) else f"(?:{_NEVER})"
