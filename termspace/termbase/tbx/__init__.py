"""TBX 2 (ISO 30042:2008) and 3 (2019)."""

from termspace.termbase.tbx.categories import BASIC, DEFAULT, VERSION_3
from termspace.termbase.tbx.reading import read
from termspace.termbase.tbx.writing import write

__all__ = ["BASIC", "DEFAULT", "VERSION_3", "read", "write"]
