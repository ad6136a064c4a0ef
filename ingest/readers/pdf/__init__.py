"""PDF, which holds only glyphs and their places. PDFium gives those, and the text is rebuilt from them."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ingest.readers.documents import Document
from ingest.readers.hyphens import mend_broken_words
from ingest.readers.options import ParseOptions
from ingest.readers.pdf.columns import in_reading_order
from ingest.readers.pdf.flow import paragraphs_of, without_page_furniture
from ingest.readers.pdf.lines import lines_of
from termspace.base.files import FileError, read_bytes

_LETTERS_ON_A_PAGE = 10
_LETTERS_OF_A_STAMP = 50
"""A scanned page may have that much real text, such as its number."""
_SCANNED_SHARE = 0.5
_PAGES_NAMED = 10
_FILE_NAME = re.compile(r"(?i)untitled.*|microsoft word - .*|.*\.(docx?|html?|dvi|indd|pdf|qxd|rtf|tex)")


def read_pdf(path: Path, _options: ParseOptions, language: str) -> Iterator[Document | FileError]:
    import pypdfium2

    from ingest.readers.pdf.glyphs import glyphs_of, is_scan

    try:
        with pypdfium2.PdfDocument(read_bytes(path)) as pdf:
            pages = [lines_of(glyphs_of(page)) for page in pdf]
            letters = [sum(map(str.isalpha, "".join(line.text for line in page))) for page in pages]
            scans = [n + 1 for n, count in enumerate(letters) if count < _LETTERS_OF_A_STAMP and is_scan(pdf[n])]
            properties = pdf.get_metadata_dict()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise FileError(path, "it is password-protected; open it and save a copy without the password") from None
        raise FileError(path, "it is damaged, or no PDF; get a new copy of it") from None
    if sum(letters) < _LETTERS_ON_A_PAGE * len(pages):
        raise FileError(path, "it has no text, so it is probably scanned; run OCR on it first")
    if (blank := letters.count(0)) > len(pages) * _SCANNED_SHARE:
        yield FileError(path, f"{blank} of its {len(pages)} pages have no text; run OCR on it first")
    elif scans:
        named = ", ".join(map(str, scans[:_PAGES_NAMED])) + (", …" if len(scans) > _PAGES_NAMED else "")
        place = f"pages {named}" if len(scans) > 1 else f"page {named}"
        yield FileError(path, "only a picture; if it shows text, run OCR on the file first", place)
    lines = [line for page in without_page_furniture(pages) for line in in_reading_order(page)]
    title = "" if _FILE_NAME.fullmatch(properties["Title"]) else properties["Title"]
    paragraphs = mend_broken_words(paragraphs_of(lines), language)
    yield Document(title=title, metadata=_metadata(properties), paragraphs=paragraphs)


def _metadata(properties: Mapping[str, str]) -> dict[str, str]:
    metadata = {key.lower(): properties[key] for key in ("Author", "Subject", "Keywords")}
    if date := re.match(r"(?:D:)?(\d{4})(\d\d)(\d\d)", properties["CreationDate"]):
        metadata["created"] = "-".join(date.groups())
    return metadata
