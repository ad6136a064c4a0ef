"""Write a file, and read it as a build does."""

import zipfile

from ingest.readers import ReadOptions, read_documents
from ingest.readers.documents import paragraph_texts
from tests.support import ROOT

CASES = ROOT / "tests/cases"


def documents(path, language="en", **options):
    return list(read_documents(path, ReadOptions(**options), language))


def paragraphs(path, language="en", **options):
    return [text for document in documents(path, language, **options) for text in paragraph_texts(document)]


def write_file(path, content):
    """A dictionary becomes a zip archive."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, dict):
        with zipfile.ZipFile(path, "w") as archive:
            for member, text in content.items():
                archive.writestr(member, text)
    else:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
