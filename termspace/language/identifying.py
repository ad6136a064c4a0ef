"""Tell a text's language by how common its words are in each of wordfreq's lists."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, islice, repeat

import numpy as np
from langcodes import Language
from scipy import sparse

from termspace.base.arrays import Scores
from termspace.language.codes import code_of

_LISTED_AS = {"no": "nb", "nn": "nb", "hr": "sh", "bs": "sh", "sr": "sh", "hbs": "sh", "tl": "fil"}
_UNLISTED_ZIPF = 2.0
"""Zipf values are logarithms of frequency: the lists go down to 3, and `the` has 7.7."""
_IDEOGRAPH = "\u3040-\u30ff\u4e00-\u9fff"
_MARKS = "\u0300-\u036f\u0900-\u0963\u0981-\u0dff"
_WORD = re.compile(rf"[^\W\d_{_IDEOGRAPH}][\w{_MARKS}]++|[{_IDEOGRAPH}]")
_ASCII_WORD = re.compile(r"[a-z][a-z0-9_]++")  # the same, and far quicker
_ACRONYM = re.compile(r"[A-Z](?<!\w.)[A-Z]{1,5}(?:s?\b|\d)")
_TWO_WORDS = re.compile(r"[^\W\d]{2} [^\W\d]{2}")
_TEXTS_SAMPLED = 1000
_CLEAR_LEAD = 2.5


def listed_as(language: str) -> str:
    """The code of its word list."""
    return _LISTED_AS.get(language, language)


def telling_words(text: str, language: str) -> list[str]:
    """As the lists spell them. Numbers, lone letters and acronyms belong to no language."""
    if not (text.isupper() and _TWO_WORDS.search(text)):
        text = _ACRONYM.sub("", text)
    if text.isascii() and language != "tr":
        return _ASCII_WORD.findall(text.lower())
    from wordfreq.preprocess import preprocess_text

    return _WORD.findall(preprocess_text(text, Language.get(language)))


@cache
def commonness(language: str) -> Mapping[str, float]:
    """How far each listed word's Zipf value is above that of an unlisted one. Empty where there is no list."""
    return {word: value for value, words in _word_list(listed_as(language)) for word in words}


def mean_commonness(words: Sequence[str], language: str) -> float:
    return sum(map(commonness(language).get, words, repeat(0.0))) / len(words)


class WordLists:
    """The commonness of all languages' words. They are looked up by their hashes, which takes little memory."""

    def __init__(self) -> None:
        import wordfreq

        self.languages = sorted(wordfreq.available_languages("small"))
        hashes, values, columns = [], [], []
        for column, language in enumerate(self.languages):
            for value, words in _word_list(language):
                hashes.append(_hashed(words))
                values.append(value)
                columns.append(column)
        sizes = [len(some) for some in hashes]
        self._hashes, rows = np.unique(np.concatenate(hashes), return_inverse=True)
        cells = (rows.astype(np.int32), np.repeat(columns, sizes).astype(np.int32))
        self._commonness = sparse.csr_array((np.repeat(values, sizes).astype(np.float32), cells))

    def look_up(self, texts: Sequence[Sequence[str]]) -> tuple[sparse.csr_array, Scores]:
        """How often each text has each distinct word, and the commonness of those words in each of `languages`."""
        distinct, words = np.unique(_hashed(chain.from_iterable(texts)), return_inverse=True)
        starts = np.cumsum([0, *map(len, texts)])
        counts = sparse.csr_array((np.ones(len(words), np.float32), words, starts), (len(texts), len(distinct)))
        rows = self._hashes.searchsorted(distinct) % len(self._hashes)
        is_listed = self._hashes[rows] == distinct
        return counts, self._commonness[rows].toarray() * is_listed[:, None]


word_lists = cache(WordLists)


def likeliest_language(texts: Iterable[str], presumed: str = "") -> str:
    """A presumed language stands unless another clearly leads. Empty where the texts have no words."""
    words = telling_words(" ".join(islice(filter(None, texts), _TEXTS_SAMPLED)), "en")
    if not words:
        return presumed
    lists = word_lists()
    counts, by_word = lists.look_up([words])
    [scores] = counts @ by_word
    if presumed:
        scores[lists.languages.index(presumed)] += _CLEAR_LEAD * len(words) ** 0.5
    return code_of(lists.languages[int(scores.argmax())])


def _word_list(code: str) -> Iterator[tuple[float, list[str]]]:
    import wordfreq

    if file := wordfreq.available_languages("small").get(code):
        for centibels, words in enumerate(wordfreq.read_cBpack(file)):
            yield wordfreq.cB_to_zipf(-centibels) - _UNLISTED_ZIPF, words


def _hashed(words: Iterable[str]) -> np.typing.NDArray[np.int64]:
    return np.fromiter(map(hash, words), np.int64)
