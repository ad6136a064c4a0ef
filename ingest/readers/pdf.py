"""PDF documents."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ingest.documents import Document
from ingest.readers.hyphens import mend_broken_words
from ingest.readers.options import ReadOptions
from ingest.readers.paragraphs import unwrap
from termspace.errors import InvalidInputError
from termspace.files import read_bytes

_LETTERS_ON_A_PAGE = 10


def read_pdf(path: Path, _options: ReadOptions, language: str) -> Iterator[Document]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(read_bytes(path)) as pdf:
            pages = [page.get_textpage().get_text_range() for page in pdf]
            title = pdf.get_metadata_value("Title")
    except pypdfium2.PdfiumError as error:
        raise InvalidInputError(f"{path}: not a readable PDF: {error}") from None
    if sum(map(str.isalpha, "".join(pages))) < _LETTERS_ON_A_PAGE * len(pages):
        raise InvalidInputError(f"{path}: it has no text, so it is probably scanned; run OCR on it first")
    text = re.sub(r"[\x02\ufffe]\s*", "-\n", "\n".join(_without_page_furniture(pages)))
    yield Document(title=title, paragraphs=mend_broken_words(list(unwrap(text.splitlines())), language))


def _without_page_furniture(pages: list[str]) -> Iterator[str]:
    """Lines, less the headers and page numbers that would interrupt a sentence."""
    lines = [page.strip().splitlines() for page in pages]
    shapes = [[re.sub(r"\d+", "0", line).strip() for line in page] for page in lines]
    at_edges = Counter(shape for page in shapes for shape in {*page[:2], *page[-2:]})
    for page, page_shapes in zip(lines, shapes, strict=True):
        for place, (line, shape) in enumerate(zip(page, page_shapes, strict=True)):
            if 2 <= place < len(page) - 2 or at_edges[shape] < max(3, len(pages) / 3):
                yield line
