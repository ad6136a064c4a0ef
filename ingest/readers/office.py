"""PDF and Word documents."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ingest.documents import Document
from ingest.readers.options import ReadOptions
from ingest.readers.plain import unwrap
from termspace.errors import InvalidInputError
from termspace.files import read_bytes, read_office_file

# PDFium marks a hyphen at the end of a line with U+0002 or U+FFFE.
_BROKEN_WORD = re.compile(r"\b([^\W\d]+)(?:[\x02\ufffe\xad]\s*|-\r?\n)([^\W\d]+)")
_WORD = re.compile(r"\w+(?:-\w+)*")
_LETTERS_ON_A_PAGE = 10


def read_pdf(path: Path, _options: ReadOptions, _language: str) -> Iterator[Document]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(read_bytes(path)) as pdf:
            pages = [page.get_textpage().get_text_range() for page in pdf]
            title = pdf.get_metadata_value("Title")
    except pypdfium2.PdfiumError as error:
        raise InvalidInputError(f"{path}: not a readable PDF: {error}") from None
    if sum(map(str.isalpha, "".join(pages))) < _LETTERS_ON_A_PAGE * len(pages):
        raise InvalidInputError(f"{path}: it has no text, so it is probably scanned; run OCR on it first")
    text = mend_broken_words("\n".join(_without_page_furniture(pages)))
    yield Document(title=title or path.stem, paragraphs=list(unwrap(text.splitlines())))


def mend_broken_words(text: str) -> str:
    """`seman-tic` is joined and `low-carbon` keeps its hyphen, as the rest of the document has them."""
    words = Counter(_WORD.findall(_BROKEN_WORD.sub(" ", text).lower()))

    def mend(broken: re.Match[str]) -> str:
        first, second = broken[1].lower(), broken[2].lower()
        joined, hyphenated = words[first + second], words[f"{first}-{second}"]
        both_words = min(len(first), len(second)) > 2 and words[first] and words[second]
        keeps_hyphen = hyphenated > joined or (not joined and (both_words or broken[2].istitle()))
        return broken[1] + "-" * bool(keeps_hyphen) + broken[2]

    return re.sub("[\x02\ufffe]", "-", _BROKEN_WORD.sub(mend, text))


def _without_page_furniture(pages: list[str]) -> Iterator[str]:
    """Lines, less the headers and page numbers that would interrupt a sentence."""
    lines = [page.strip().splitlines() for page in pages]
    shapes = [[re.sub(r"\d+", "0", line).strip() for line in page] for page in lines]
    at_edges = Counter(shape for page in shapes for shape in {*page[:2], *page[-2:]})
    for page, page_shapes in zip(lines, shapes, strict=True):
        for place, (line, shape) in enumerate(zip(page, page_shapes, strict=True)):
            if 2 <= place < len(page) - 2 or at_edges[shape] < max(3, len(pages) / 3):
                yield line


def read_docx(path: Path, _options: ReadOptions, _language: str) -> Iterator[Document]:
    import docx

    data = read_office_file(path)
    try:
        document = docx.Document(data)
    except Exception as error:  # python-docx raises whatever its parsers do
        raise InvalidInputError(f"{path}: not a readable Word document ({error})") from None
    # Every paragraph, so that tables and text boxes are read too.
    paragraphs = [paragraph.text for paragraph in document.element.body.xpath(".//w:p")]
    yield Document(title=document.core_properties.title or path.stem, paragraphs=paragraphs)
