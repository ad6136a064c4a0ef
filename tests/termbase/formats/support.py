"""Files for the readers, and concepts on one line each."""

import io
from pathlib import Path

import openpyxl

from termspace.termbase.formats import Corrections, read_file

TOOLS = Path(__file__).parents[2] / "cases" / "tools"


def read(content, name="terms.csv", **corrections):
    data = content if isinstance(content, bytes) else content.encode()
    return read_file(data, "terms.xlsx" if data[:2] == b"PK" else name, ["en"], Corrections(**corrections))


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for line in text.splitlines():
            sheet.append([cell or None for cell in line.split(",")])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def outline(contents):
    """All that we model of each concept: `en:hive (preferred) fr:ruche | definition(en): A box. | whole: apiary`."""
    heads = {concept.id: concept.terms[0].text for concept in contents.concepts}

    def passages(kind, found):
        for passage in found:
            language = f"({passage.language})" if passage.language else ""
            yield f"{kind}{language}: {passage.text}" + (f" [{passage.source}]" if passage.source else "")

    def term(term):
        details = [term.status, term.part_of_speech, term.gender, term.type]
        details += [*passages("context", term.contexts), *passages("note", term.notes)]
        return f"{term.language}:{term.text}" + (f" ({', '.join(filter(None, details))})" if any(details) else "")

    def line(concept):
        yield " ".join(map(term, concept.terms))
        yield from [f"subject: {concept.subject}"] if concept.subject else []
        yield from passages("definition", concept.definitions)
        yield from passages("note", concept.notes)
        yield from (f"{link.kind}: {heads.get(link.target, f'<{link.target}>')}" for link in concept.links)

    return [" | ".join(line(concept)) for concept in contents.concepts]


def omissions(contents):
    return list(map(str, contents.reading.omissions))
