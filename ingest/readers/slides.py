"""PowerPoint: each slide's text, then that of its diagrams and the speaker's notes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from ingest.readers.documents import Document
from ingest.readers.options import ParseOptions
from ingest.readers.packages import Package, described
from ingest.readers.trees import Markup, paragraphs_of
from termspace.base.files import FileError

_DRAWING = Markup(blocks=("p",), row="tr")
_FURNITURE = ".//sp[nvSpPr/nvPr/ph[@type='sldNum' or @type='dt' or @type='ftr' or @type='hdr']] | .//Fallback"


def read_pptx(path: Path, _options: ParseOptions, _language: str) -> Iterator[Document]:
    package = Package(path)
    try:
        parts = list(_parts_with_text(package))
    except Exception:  # python-pptx raises whatever its parsers do
        raise FileError(path, "not a readable presentation; open it and save it as .pptx") from None
    paragraphs = [text for part in parts for text in _paragraphs(package.parse(part))]
    yield described(paragraphs, package.parts(r"docProps/core\.xml"))


def _parts_with_text(package: Package) -> Iterator[bytes]:
    from pptx import Presentation
    from pptx.opc.constants import RELATIONSHIP_TYPE

    for slide in Presentation(package.data).slides:
        yield slide.part.blob
        for kind in (RELATIONSHIP_TYPE.DIAGRAM_DATA, RELATIONSHIP_TYPE.NOTES_SLIDE):
            yield from (link.target_part.blob for link in slide.part.rels.values() if link.reltype == kind)


def _paragraphs(part: Any) -> list[str]:
    for shape in part.xpath(_FURNITURE):
        shape.clear()
    for element in part.iter(etree.Element):
        element.tail = None
        if element.tag != "t" or len(element):  # in a diagram, a `t` holds paragraphs
            element.text = " " if element.tag == "br" else None
    return paragraphs_of(part, _DRAWING)
