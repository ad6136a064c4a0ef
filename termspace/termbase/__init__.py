"""Termbases in and out: TBX, SKOS, MultiTerm XML, OmegaT glossaries and tables."""

from collections.abc import Sequence
from functools import partial

from termspace.relations import Link
from termspace.termbase import writing
from termspace.termbase.pairs import Termbase, with_pairs
from termspace.termbase.reading import (
    is_table_of_entries,
    is_termbase_format,
    read_concepts,
    read_term_list,
    read_termbase,
    read_termbases,
)
from termspace.termbase.writing import PAIR_WRITERS, write_concepts, write_pairs

__all__ = [
    "PAIR_WRITERS",
    "WRITERS",
    "Termbase",
    "is_table_of_entries",
    "is_termbase_format",
    "read_concepts",
    "read_term_list",
    "read_termbase",
    "read_termbases",
    "write_concepts",
    "write_pairs",
]


def _write_links(format_: str, links: Sequence[Link], language: str) -> bytes:
    if format_ in PAIR_WRITERS:
        return write_pairs(links, format_)
    return write_concepts(with_pairs((), links, language), format_, [language])


WRITERS = {format_: partial(_write_links, format_) for format_ in writing.WRITERS}
