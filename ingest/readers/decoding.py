"""The lines of a corpus file, in the encoding that it has."""

import codecs
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer
from charset_normalizer.utils import identify_sig_or_bom

from ingest.readers.options import ReadOptions
from termspace.base.files import opened, read_lines

_SAMPLE = 2**19
_WESTERN = "cp1252"
_CODE_PAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg kk mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
}
"""What Windows saves as "ANSI" where each language is spoken."""


def text_lines(path: Path, options: ReadOptions, language: str) -> Iterator[tuple[int, str]]:
    return read_lines(path, encoding_of(path, options, language))


def encoding_of(path: Path, options: ReadOptions, language: str) -> str:
    """That of its byte-order mark, or else the one that is set. Only a file that is not UTF-8 is guessed at."""
    with opened(path) as file:
        sample = file.read(_SAMPLE)
    marked, _ = identify_sig_or_bom(sample)
    if marked in ("utf_8", "utf_16", "utf_32"):
        return "utf-8-sig" if marked == "utf_8" else marked
    if options.encoding != "utf-8" or _is_utf8(sample):
        return options.encoding
    code_page = next((name for name, languages in _CODE_PAGES.items() if language in languages.split()), _WESTERN)
    whole_lines = sample.rpartition(b"\n")[0] if len(sample) == _SAMPLE else sample
    return code_page if charset_normalizer.from_bytes(whole_lines, cp_isolation=[code_page]) else "utf-8"


def _is_utf8(sample: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")("surrogatepass").decode(sample)
    except UnicodeError:
        return False
    return True
