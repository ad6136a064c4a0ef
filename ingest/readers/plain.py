"""Plain text and ready tokens."""

from collections.abc import Iterator
from pathlib import Path

from ingest.readers.documents import Document, in_pieces
from ingest.readers.hyphens import mend_broken_words
from ingest.readers.options import ParseOptions
from ingest.readers.paragraphs import LONGEST_PARAGRAPH, unwrap


def read_text(path: Path, options: ParseOptions, language: str) -> Iterator[Document]:
    for piece, continues in in_pieces(unwrap(_bounded_lines(path, options, language)), len):
        yield Document(paragraphs=mend_broken_words(piece, language), continues=continues)


def read_tokens(path: Path, options: ParseOptions, language: str) -> Iterator[Document]:
    for piece, continues in in_pieces(_bounded_lines(path, options, language), len):
        yield Document(paragraphs=piece, verbatim=True, continues=continues)


def _bounded_lines(path: Path, options: ParseOptions, language: str) -> Iterator[str]:
    """Lines, with very long ones cut at spaces: a whole corpus may be one line."""
    rest = ""
    for _, line in options.lines(path, language):
        line, start = rest + line, 0
        while len(line) - start > LONGEST_PARAGRAPH:
            end = line.rfind(" ", start + 1, start + LONGEST_PARAGRAPH)
            end = end if end > 0 else start + LONGEST_PARAGRAPH
            yield line[start:end]
            start = end
        rest = line[start:]
        if rest.endswith("\n"):
            yield rest
            rest = ""
    yield rest
