"""PO, gettext's catalogues of a program's messages."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from babel.messages.catalog import Message
from babel.messages.pofile import PoFileError, read_po

from ingest.readers.bilingual.codes import without_tags
from ingest.readers.bilingual.units import BilingualFile, units_of_pairs
from ingest.readers.documents import OMITTED
from ingest.readers.options import ParseOptions
from termspace.base.files import FileError, read_bytes
from termspace.language.codes import code_of
from termspace.language.identifying import likeliest_language

_USUAL_SOURCE = "en"
_CHARSET = re.compile(rb"charset=([\w-]+)")
_PLACEHOLDER = re.compile(r"%(?:\(\w+\)|\d+\$)?[-+#0-9.]*(?:l{1,2}|z)?[dfgisux]\b|%\d\b|[$%]?\{\{?[\w.]*\}\}?")
_SHORTCUT_MARK = re.compile(r"(?<!\w)[_&](?=[A-Z][a-z])|(?<=^[A-Z])[_&](?=[a-z])|(?<=^[A-Z][a-z])[_&](?=[a-z])")
_UNUSED_HEADER = re.compile(r'(?m)^"(?:POT-Creation-Date|PO-Revision-Date|Plural-Forms|Content-Type):.*"$')
"""Tools write these in more ways than Babel reads."""


def read_catalogue(path: Path, options: ParseOptions, language: str) -> BilingualFile:
    lines = _UNUSED_HEADER.sub("", _with_charset(path, options).text(path, language)).split("\n")
    try:
        catalogue = read_po(lines, ignore_obsolete=True, abort_invalid=True)
    except (PoFileError, ValueError, IndexError):
        raise FileError(path, "not a readable PO file; open it in a PO editor and save it again") from None
    pairs = [pair for message in catalogue if message.id for pair in _pairs(message)]
    declared = code_of(catalogue.locale_identifier or "")
    source = likeliest_language((text for text, _ in pairs), presumed=_USUAL_SOURCE)
    return BilingualFile(units_of_pairs(pairs, source, declared or likeliest_language(text for _, text in pairs)))


def _with_charset(path: Path, options: ParseOptions) -> ParseOptions:
    declared = _CHARSET.search(read_bytes(path))
    if declared and not options.stated_encoding:
        with suppress(ValueError):  # a template has `CHARSET`
            return ParseOptions(encoding=declared[1].decode())
    return options


def _pairs(message: Message) -> Iterator[tuple[str, str]]:
    """The singular, and the first plural. A fuzzy translation is only a tool's guess."""
    sources = [message.id] if isinstance(message.id, str) else message.id
    translations = [message.string] if isinstance(message.string, str) else list(message.string or ())
    for form, source in enumerate(sources):
        translated = form < len(translations) and not message.fuzzy
        yield _plain(source), _plain(translations[form]) if translated else ""


def _plain(text: str) -> str:
    return _SHORTCUT_MARK.sub("", _PLACEHOLDER.sub(OMITTED, without_tags(text)))
