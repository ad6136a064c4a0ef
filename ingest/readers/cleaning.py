"""Make the documents of one file fit to store: sources of their own, and nothing that Postgres refuses."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace
from pathlib import Path

from ingest.readers.documents import Document, TaggedSentence
from ingest.readers.finding import CorpusFile, numbered
from termspace.base.files import stem
from termspace.language.term import MAX_TERM_LENGTH

_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_IN_A_TOKEN = r"[^\s，。、；：！？]"  # Chinese and Japanese have no spaces
_OVERLONG = re.compile(rf"(?<!{_IN_A_TOKEN}){_IN_A_TOKEN}{{{MAX_TERM_LENGTH + 1},}}")
_LONGEST_KEY = 100
_LONGEST_VALUE = 500
"""A longer field is running text, such as an abstract or a translation, rather than a fact about the document."""


def storable(text: str) -> str:
    return _UNSTORABLE.sub(" ", text)


class Cleaner:
    def __init__(self, file: CorpusFile, skipped: Counter[str]) -> None:
        self._file = file
        self._skipped = skipped
        self._uses: Counter[str] = Counter()
        self._source = ""

    def clean(self, document: Document) -> tuple[Document, int]:
        """The document with its full source as its `id`, and the number of its words."""
        if not document.continues:
            source = f"{self._file.name}#{document.id}" if document.id else self._file.name
            self._source = numbered(storable(source), self._uses)
        tagged = [list(map(self._tagged, paragraph)) for paragraph in document.tagged]
        words = sum(len(sentence.text.split()) for paragraph in tagged for sentence in paragraph)
        paragraphs = []
        units: list[int] = []
        for place, text in enumerate(document.paragraphs):
            text, length = self._text(text)
            if length:
                words += length
                paragraphs.append(text)
                units += document.units[place : place + 1]
        title = _one_line(document.title) or ("" if document.id else storable(stem(Path(self._file.name))))
        cleaned = replace(
            document,
            id=self._source,
            title=title,
            metadata=self._metadata(document),
            paragraphs=paragraphs,
            units=units,
            tagged=tagged,
        )
        return cleaned, words

    def _metadata(self, document: Document) -> dict[str, str]:
        metadata = {}
        for key, value in [("folder", self._file.folder), ("file", self._file.name), *document.metadata.items()]:
            key = _one_line(key).lower()
            value = _one_line(value)
            if 0 < len(key) <= _LONGEST_KEY and 0 < len(value) <= _LONGEST_VALUE:
                metadata[key] = value
        return metadata

    def _text(self, text: str, keep_length: bool = False) -> tuple[str, int]:
        if _is_plain(text):
            return text, text.count(" ") + 1
        text, unstorable = _UNSTORABLE.subn(" ", text)
        text, overlong = _OVERLONG.subn(lambda token: " " * (len(token[0]) if keep_length else 1), text)
        if unstorable or overlong:
            self._skipped.update({"control or broken characters": unstorable, "over-long tokens": overlong})
        return text, len(text.split())

    def _tagged(self, sentence: TaggedSentence) -> TaggedSentence:
        """Tagged text keeps its length, which its offsets rely on."""
        text, _ = self._text(sentence.text, keep_length=True)
        return TaggedSentence(text, [token for token in sentence.tokens if _usable(token.form + " " + token.lemma)])


def _is_plain(text: str) -> bool:
    """Short words with single spaces between them, as most paragraphs are. This is far quicker than the patterns."""
    step = MAX_TERM_LENGTH // 2
    short_words = all(" " in text[start : start + step] for start in range(0, len(text) - step + 1, step))
    return short_words and text.isprintable() and "  " not in f" {text} "


def _one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", storable(text)).split())


def _usable(text: str) -> bool:
    return not (_UNSTORABLE.search(text) or _OVERLONG.search(text))
