"""TBX 2 (ISO 30042:2008) and 3 (2019)."""

from termspace.termbase.formats.tbx.categories import BASIC, DEFAULT, VERSION_3, Dialect
from termspace.termbase.formats.tbx.reading import read
from termspace.termbase.formats.tbx.writing import write

__all__ = ["BASIC", "DEFAULT", "VERSION_3", "Dialect", "read", "write"]
