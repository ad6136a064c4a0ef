"""The glyphs of a page, as PDFium finds them."""

import ctypes
import math
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2.raw as pdfium

from ingest.readers.pdf.lines import Glyph

_LINE_END_HYPHENS = (0x02, 0xFFFE)
_BOLD_NAMES = (b"bold", b"black", b"-medi", b"cmbx", b"sfbx")


def glyphs_of(page: Any) -> Iterator[Glyph]:
    """In the order of drawing, and turned so that their text runs level."""
    with closing(page), closing(page.get_textpage()) as text:
        handle = text.raw
        box = pdfium.FS_RECTF()
        spaced = True
        for index in range(text.count_chars()):
            code = pdfium.FPDFText_GetUnicode(handle, index)
            character = "-" if code in _LINE_END_HYPHENS else chr(min(code, 0x10FFFF))
            if character.isspace():
                spaced = True
                continue
            if spaced:  # a word is seldom set in two ways, and asking is slow
                turns = round(pdfium.FPDFText_GetCharAngle(handle, index) / (math.pi / 2)) % 4
                size, bold = _font(handle, index)
            pdfium.FPDFText_GetLooseCharBox(handle, index, box)
            left, right, bottom, top = box.left, box.right, box.bottom, box.top
            for _ in range(turns):
                left, right, bottom, top = -top, -bottom, left, right
            yield Glyph(character, left, right, bottom, top, size, bold, spaced)
            spaced = code in _LINE_END_HYPHENS


def _font(handle: Any, index: int) -> tuple[float, bool]:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(handle, index, matrix)
    size = abs(pdfium.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    return max(size, 1.0), any(mark in name.value.lower() for mark in _BOLD_NAMES)


def is_scan(page: Any) -> bool:
    """Whether pictures fill most of the page."""
    pictures = (picture.get_bounds() for picture in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    return bool(covered > page.get_width() * page.get_height() / 2)
