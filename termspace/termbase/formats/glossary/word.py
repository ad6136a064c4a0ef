"""A glossary as a Word file. Its looks are named styles, so that a client's template can change them."""

import io
from itertools import count
from typing import Any

from docx import Document
from docx.enum.section import WD_SECTION
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from lxml import etree

from termspace.base.deadline import check_deadline
from termspace.termbase.formats.glossary.layout import Chapter, PrintedGlossary, PrintedLine, Span

_FONT = "Georgia"
_ACCENT, _GREY = RGBColor(0x1F, 0x4E, 0x5F), RGBColor(0x55, 0x55, 0x55)
_MARGIN, _STEP = 32, 14
"""Points: the room for an entry's number, and for each level of the hierarchy."""

_HEADINGS: dict[str, float] = {"Title": 24, "Subtitle": 12, "Heading 1": 15, "Heading 2": 12}
_LINES = {"head": (9, 10.5), "terms": (3, 10.5), "detail": (0, 10.5), "facts": (3, 9.5), "item": (0, 10.5)}
"""The space above each kind of line, and its size."""
_LOOKS: dict[str, dict[str, Any]] = {
    "number": {"size": Pt(9)},
    "term": {"bold": True},
    "grammar": {"size": Pt(9), "italic": True},
    "label": {},
    "language": {"size": Pt(8)},
    "avoided": {"strike": True},
    "context": {"italic": True},
    "source": {"size": Pt(9)},
}
_COLOURS = {"number": _ACCENT} | dict.fromkeys(("grammar", "label", "language", "avoided", "source"), _GREY)


def write(glossary: PrintedGlossary) -> bytes:
    writer = _WordWriter(glossary)
    for number, chapter in enumerate(glossary.chapters):
        writer.add_chapter(chapter, on_new_page=number == 1)
    data = io.BytesIO()
    writer.document.save(data)
    return data.getvalue()


class _WordWriter:
    def __init__(self, glossary: PrintedGlossary) -> None:
        self.document: Any = Document()
        self._bookmarks = count()
        _add_styles(self.document.styles, glossary.language)
        properties = self.document.core_properties
        properties.title, properties.author, properties.comments = glossary.title, "", ""
        section = self.document.sections[0]
        section.page_width, section.page_height = Mm(210), Mm(297)
        section.left_margin = section.right_margin = section.top_margin = Mm(20)
        footer = section.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        _add_span(_add(footer._p, "fldSimple", instr="PAGE"), Span("1", "label"))
        self.document.add_paragraph(glossary.title, "Title")
        self.document.add_paragraph(glossary.subtitle, "Subtitle")

    def add_chapter(self, chapter: Chapter, *, on_new_page: bool) -> None:
        self.document.add_paragraph(chapter.title, "Heading 1").paragraph_format.page_break_before = on_new_page
        if chapter.has_columns:
            self._set_columns(2)
        end = self.document.element.body.sectPr
        for block in chapter.blocks:
            check_deadline()
            for place, line in enumerate(block, 1):
                end.addprevious(self._paragraph(line, keeps_with_next=place < len(block)))
        if chapter.has_columns:
            self._set_columns(1)

    def _set_columns(self, number: int) -> None:
        self.document.add_section(WD_SECTION.CONTINUOUS)._sectPr.find(qn("w:cols")).set(qn("w:num"), str(number))

    def _paragraph(self, line: PrintedLine, *, keeps_with_next: bool) -> Any:
        """Made as plain XML, since the library's own objects cost several times as much."""
        paragraph = OxmlElement("w:p")
        settings = _add(paragraph, "pPr")
        _add(settings, "pStyle", val="Heading2" if line.kind == "letter" else _style_id(line.kind))
        if keeps_with_next:
            _add(settings, "keepNext")
        if line.margin:
            left, hanging = (_STEP * (line.depth + 1), _STEP) if line.kind == "item" else (_MARGIN, _MARGIN)
            _add(settings, "ind", left=str(Pt(left).twips), hanging=str(Pt(hanging).twips))
        if line.anchor:
            id_ = str(next(self._bookmarks))
            _add(paragraph, "bookmarkStart", id=id_, name=_bookmark(line.anchor))
            _add(paragraph, "bookmarkEnd", id=id_)
        if line.margin:
            _add(_add_span(paragraph, line.margin), "tab")
        for span in line.spans:
            _add_span(paragraph, span)
        return paragraph


def _add_span(paragraph: Any, span: Span) -> Any:
    run = _add(_add(paragraph, "hyperlink", anchor=_bookmark(span.target)) if span.target else paragraph, "r")
    settings = _add(run, "rPr")
    if span.look:
        _add(settings, "rStyle", val=_style_id(span.look))
    if span.language:
        _add(settings, "lang", val=span.language)
    for number, line in enumerate(span.text.splitlines()):
        if number:
            _add(run, "br")
        text = _add(run, "t")
        text.text = line
        text.set(qn("xml:space"), "preserve")
    return run


def _add_styles(styles: Any, language: str) -> None:
    styles["Normal"].font.name = _FONT
    _add(styles["Normal"].element.get_or_add_rPr(), "lang", val=language)
    for name, size in _HEADINGS.items():
        style = styles[name]
        style.element.rPr.rFonts.attrib.clear()  # or the theme's font would prevail
        style.font.name, style.font.size, style.font.italic = _FONT, Pt(size), False
        style.font.color.rgb = _GREY if name == "Subtitle" else _ACCENT
    for kind, (above, size) in _LINES.items():
        style = styles.add_style(f"Glossary {kind.title()}", WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.font.size = styles["Normal"], Pt(size)
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(above), Pt(0), 1.1
        spacing.left_indent, spacing.first_line_indent = (Pt(_STEP), Pt(-_STEP)) if kind == "item" else (Pt(_MARGIN), 0)
        spacing.keep_together = True
    for look, settings in _LOOKS.items():
        font = styles.add_style(f"Glossary {look.title()}", WD_STYLE_TYPE.CHARACTER).font
        font.color.rgb = _COLOURS.get(look)
        for name, value in settings.items():
            setattr(font, name, value)


def _style_id(name: str) -> str:
    return f"Glossary{name.title()}"


def _bookmark(anchor: str) -> str:
    return anchor.replace("-", "_")


def _add(parent: Any, tag: str, **attributes: str) -> Any:
    return etree.SubElement(parent, qn(f"w:{tag}"), {qn(f"w:{name}"): value for name, value in attributes.items()})
