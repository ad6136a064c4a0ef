"""Read XML an entry at a time, so that memory holds one entry and the deadline is looked at between them."""

import codecs
import re
from collections.abc import Iterator, Sequence
from typing import Any

from lxml import etree

from termspace.base.deadline import check_deadline
from termspace.base.files import FileError, opened, without_controls
from termspace.termbase.formats.input_file import MAX_ITEMS, InputFile
from termspace.termbase.model import ConceptTerm, Field

_BLOCK = 2**16
_LONGEST_REFERENCE = 12
_MAX_ENTRY_BYTES = 2**24
_MAX_ENTRY_TAGS = 400_000
_COUNT_PARTS = etree.XPath("count(descendant-or-self::*)")


def check_size(file: InputFile) -> None:
    tags, end_tags = file.count_bytes(b"<", b"</")
    if max(tags - end_tags, end_tags) > MAX_ITEMS:
        raise file.too_many_items()


def root_name(file: InputFile) -> str:
    root = next(_parsed(file, "start", ()), None)
    return "" if root is None else _local_name(root)


def elements(file: InputFile, *names: str) -> Iterator[Any]:
    """The outermost elements of these names, without namespaces. Each is emptied when the next is asked for."""
    for element in _parsed(file, "end", [f"{{*}}{name}" for name in names]):
        for part in element.iter(etree.Element):
            if part.tag[0] == "{":
                part.tag = _local_name(part)
        yield element
        _free(element)


def size_of(element: Any) -> int:
    return int(_COUNT_PARTS(element))


def whole_text(element: Any) -> str:
    """Most elements have no children, and walking one costs far more than reading it."""
    return "".join(element.itertext()) if len(element) else element.text or ""


def unwrapped(element: Any) -> str:
    """An element's text, less the line breaks and indents with which its file is laid out."""
    return re.sub(r"[ \t\r\n]+", " ", whole_text(element)).strip()


def terms_sharing(texts: Sequence[str], language: str, fields: Sequence[Field], file: InputFile) -> list[ConceptTerm]:
    """The terms of one group. Its fields hold for each, so they count again for each further term."""
    if len(texts) > 1:
        file.count(items=(len(texts) - 1) * len(fields))
    return [ConceptTerm(text=text, language=language, fields=tuple(fields)) for text in texts]


def _parsed(file: InputFile, event: str, tags: Sequence[str]) -> Iterator[Any]:
    """Outside entities are never loaded."""
    with opened(file.path) as stream:
        is_utf16 = stream.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    parser = etree.XMLPullParser(
        encoding="utf-8" if is_utf16 else None,
        events=[event],
        tag=tags or None,
        resolve_entities="internal",
        remove_comments=True,
        remove_pis=True,
    )
    held_bytes = held_tags = 0
    try:
        for block in _blocks(file, is_utf16):
            check_deadline()
            held_bytes += len(block)
            held_tags += block.count(b"<")
            if held_bytes > _MAX_ENTRY_BYTES or held_tags > _MAX_ENTRY_TAGS:
                cause = f"an entry has over {_MAX_ENTRY_BYTES >> 20} MB or {_MAX_ENTRY_TAGS:,} tags; shorten it"
                raise FileError(file.path, cause)
            parser.feed(block)
            for _, element in parser.read_events():
                if next(element.iterancestors(*tags), None) is None:
                    held_bytes = held_tags = 0
                    yield element
        parser.close()
    except etree.XMLSyntaxError as error:
        raise FileError(file.path, f"not well-formed XML: {error.msg}") from None


def _blocks(file: InputFile, is_utf16: bool) -> Iterator[bytes]:
    with opened(file.path) as stream:
        blocks: Iterator[bytes] = iter(lambda: stream.read(_BLOCK), b"")
        if is_utf16:
            blocks = (text.encode() for text in codecs.iterdecode(blocks, "utf-16", "replace"))
        unfinished = b""
        for block in blocks:
            data = unfinished + block
            reference = data.find(b"&", -_LONGEST_REFERENCE)
            data, unfinished = (data, b"") if reference < 0 else (data[:reference], data[reference:])
            yield without_controls(data)
        yield without_controls(unfinished)


def _free(element: Any) -> None:
    element.clear()
    for part in (element, *element.iterancestors()):
        while part.getparent() is not None and part.getprevious() is not None:
            del part.getparent()[0]


def _local_name(element: Any) -> str:
    return str(element.tag.rpartition("}")[2])
