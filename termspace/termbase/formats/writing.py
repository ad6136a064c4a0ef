"""The formats that we write. To add one, enter it in FORMATS: the commands and the page offer what is there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from termspace.base.saving import as_csv, as_workbook
from termspace.errors import InvalidInputError
from termspace.language.codes import required_tag
from termspace.relations.kinds import Link
from termspace.termbase.formats import omegat, skos, tabular, tbx
from termspace.termbase.formats.fields import interpret
from termspace.termbase.formats.glossary import page
from termspace.termbase.formats.glossary.layout import PrintedGlossary, glossary_of
from termspace.termbase.formats.linking import for_writing
from termspace.termbase.formats.sheets.writing import table_of
from termspace.termbase.model import Concept, Guess


class Delivery(NamedTuple):
    flats: Sequence[Concept]
    languages: Sequence[str]
    title: str


@dataclass(frozen=True)
class ExportFormat:
    title: str
    purpose: str
    ending: str
    """Follows the termbase's name in a file's. No two formats have the same."""
    write: Callable[[Delivery], bytes]
    is_whole: bool = True
    """It reads back with all that the concepts hold."""


def _tbx(dialect: tbx.Dialect, delivery: Delivery) -> bytes:
    return tbx.write(delivery.flats, delivery.languages, dialect)


def _skos(syntax: str, delivery: Delivery) -> bytes:
    return skos.write(delivery.flats, delivery.languages, syntax)


def _table(format_: str, delivery: Delivery) -> bytes:
    return PAIR_WRITERS[format_](table_of(delivery.flats, delivery.languages))


def _omegat(delivery: Delivery) -> bytes:
    return omegat.write(delivery.flats, delivery.languages)


def _glossary(delivery: Delivery) -> PrintedGlossary:
    return glossary_of(list(map(interpret, delivery.flats)), delivery.languages, delivery.title)


def _word(delivery: Delivery) -> bytes:
    from termspace.termbase.formats.glossary import word  # its library is slow to import

    return word.write(_glossary(delivery))


def _page(delivery: Delivery) -> bytes:
    return page.write(_glossary(delivery))


FORMATS = {
    "tbx": ExportFormat("TBX", "For Trados, memoQ and most translation tools", ".tbx", partial(_tbx, tbx.DEFAULT)),
    "txt": ExportFormat("OmegaT glossary", "With TBX, OmegaT offers deprecated terms", ".txt", _omegat, is_whole=False),
    "xlsx": ExportFormat("Excel workbook", "A row for each concept", ".xlsx", partial(_table, "xlsx")),
    "csv": ExportFormat("CSV", "", ".csv", partial(_table, "csv")),
    "docx": ExportFormat("Glossary for Word", "To read and to print, with indexes", ".docx", _word, is_whole=False),
    "html": ExportFormat("Glossary as a web page", "", ".html", _page, is_whole=False),
    "ttl": ExportFormat("SKOS as Turtle", "For VocBench and other thesaurus tools", ".ttl", partial(_skos, "ttl")),
    "rdf": ExportFormat("SKOS as RDF/XML", "", ".rdf", partial(_skos, "rdf")),
    "nt": ExportFormat("SKOS as N-Triples", "", ".nt", partial(_skos, "nt")),
    "tbx-basic": ExportFormat("TBX-Basic", "If a tool refuses the other TBX", "-basic.tbx", partial(_tbx, tbx.BASIC)),
    "tbx3": ExportFormat("TBX 3", "ISO 30042:2019", "-v3.tbx", partial(_tbx, tbx.VERSION_3)),
}
"""In the order of the page's menu."""

WRITERS = [name for name, format_ in FORMATS.items() if format_.is_whole]
"""The formats that read back whole."""

PAIR_WRITERS: dict[str, Callable[[Sequence[Sequence[str]]], bytes]] = {"xlsx": as_workbook, "csv": as_csv}


def format_named(name: str) -> ExportFormat:
    if name not in FORMATS:
        raise InvalidInputError(f"format must be one of {', '.join(FORMATS)}")
    return FORMATS[name]


def write_concepts(concepts: Sequence[Concept], format_: str, languages: Sequence[str], title: str = "") -> bytes:
    """Whole entries, with `languages` first. OmegaT's glossary goes from the first of them to the second."""
    tags = [required_tag(language) for language in languages]
    return format_named(format_).write(Delivery(for_writing(concepts, tags[0]), tags, title))


def write_pairs(pairs: Sequence[Link], format_: str, guesses: Sequence[Guess] = ()) -> bytes:
    """A pair to a row. With guesses, two further columns mark them as provisional and give their scores."""
    if format_ not in PAIR_WRITERS:
        raise InvalidInputError(f"only a table has a pair to a row; format must be one of {', '.join(PAIR_WRITERS)}")
    return PAIR_WRITERS[format_](tabular.table_of(pairs, guesses))
