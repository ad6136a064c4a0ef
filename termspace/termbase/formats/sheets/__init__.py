"""Whole entries as a table, with a row for each concept or for each term."""

from termspace.termbase.formats.sheets.reading import find_table, read
from termspace.termbase.formats.sheets.writing import table_of

__all__ = ["find_table", "read", "table_of"]
