"""TMX, the format of translation memories."""

from pathlib import Path
from typing import Any

from ingest.readers.bilingual.codes import segment_text
from ingest.readers.bilingual.units import BilingualFile, TranslationUnit, language_of, unit_number
from ingest.readers.options import ParseOptions
from termspace.base.files import read_xml, text_of


def read_tmx(path: Path, _options: ParseOptions, _language: str) -> BilingualFile:
    root = read_xml(path)
    metadata = {prop.get("type", ""): text_of(prop) for prop in root.iterfind("header/prop")}
    return BilingualFile([_unit(unit) for unit in root.iter("tu")], metadata)


def _unit(unit: Any) -> TranslationUnit:
    number = unit_number("".join(seg.itertext()) for seg in unit.iter("seg"))
    texts = [(language_of(variant), segment_text(seg)) for variant in unit.iter("tuv") for seg in variant.iter("seg")]
    return TranslationUnit(number, texts)
