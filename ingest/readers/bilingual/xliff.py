"""XLIFF 1 and 2, with the dialects of Trados, memoQ and Phrase."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ingest.readers.bilingual.codes import segment_text
from ingest.readers.bilingual.units import BilingualFile, TranslationUnit, language_of, units_of_pairs
from ingest.readers.options import ParseOptions
from termspace.base.files import FileError, read_xml
from termspace.language.codes import code_of
from termspace.language.identifying import likeliest_language

_DELETED = "//mrk[@mtype='x-sdl-deleted' or @mtype='x-mq-tc' and @*[local-name()='tctype']='del']"
_NOT_YET_TRANSLATED = ("new", "needs-translation")


def read_xliff(path: Path, _options: ParseOptions, _language: str) -> BilingualFile:
    root = read_xml(path)
    if root.tag != "xliff":
        raise FileError(path, "not an XLIFF file; export it again from the tool that made it")
    for deleted in root.xpath(_DELETED):
        deleted.clear(keep_tail=True)
    return BilingualFile([unit for file in root.iter("file") for unit in _units(file, root)])


def _units(file: Any, root: Any) -> list[TranslationUnit]:
    pairs = [pair for unit in file.iter("trans-unit", "segment") for pair in _pairs(unit)]
    source = _language(file.get("source-language") or root.get("srcLang"), file.find(".//source"))
    target = _language(file.get("target-language") or root.get("trgLang"), file.find(".//target"))
    source = source or likeliest_language(text for text, _ in pairs)
    target = target or likeliest_language(text for _, text in pairs)
    return units_of_pairs(pairs, source, target)


def _language(declared: str | None, first_segment: Any) -> str:
    if declared:
        return code_of(declared)
    return "" if first_segment is None else language_of(first_segment)


def _pairs(unit: Any) -> Iterator[tuple[str, str]]:
    target = unit.find("target")
    untranslated = target is not None and target.get("state") in _NOT_YET_TRANSLATED
    untranslatable = unit.xpath("string(ancestor-or-self::*[@translate][1]/@translate)") == "no"
    for ours, theirs in _segments(unit, target):
        source = "" if ours is None else segment_text(ours)
        translation = "" if theirs is None else segment_text(theirs)
        if untranslated and (translation == source or target.get("state-qualifier") == "fuzzy-match"):
            translation = ""
        if untranslatable and translation in ("", source):  # one with a translation is merely locked
            continue
        if source or translation:
            yield source, translation


def _segments(unit: Any, target: Any) -> list[tuple[Any, Any]]:
    """XLIFF 1 marks the sentences of a unit in a copy of its source. A translation may lack the marks."""
    sentences = unit.findall("seg-source//mrk[@mtype='seg']")
    translations = {mark.get("mid"): mark for mark in unit.iterfind("target//mrk[@mtype='seg']")}
    if sentences and (translations or target is None):
        return [(sentence, translations.get(sentence.get("mid"))) for sentence in sentences]
    return [(unit.find("source"), target)]
