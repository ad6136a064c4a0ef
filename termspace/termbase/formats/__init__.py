"""Termbases in and out: TBX, SKOS, MultiTerm XML, OmegaT glossaries and tables."""

from termspace.termbase.formats.contents import FileContents, FileReading, FileScope
from termspace.termbase.formats.corrections import Corrections
from termspace.termbase.formats.reading import (
    describe_file,
    is_termbase_format,
    read_concepts,
    read_file,
    read_term_list,
    read_termbase,
    read_termbases,
)
from termspace.termbase.formats.sheets.reading import is_table_of_entries
from termspace.termbase.formats.writing import FORMATS, PAIR_WRITERS, WRITERS, format_named, write_concepts, write_pairs
from termspace.termbase.pairs import Termbase

__all__ = [
    "FORMATS",
    "PAIR_WRITERS",
    "WRITERS",
    "Corrections",
    "FileContents",
    "FileReading",
    "FileScope",
    "Termbase",
    "describe_file",
    "format_named",
    "is_table_of_entries",
    "is_termbase_format",
    "read_concepts",
    "read_file",
    "read_term_list",
    "read_termbase",
    "read_termbases",
    "write_concepts",
    "write_pairs",
]
