"""SKOS and SKOS-XL."""

from termspace.termbase.formats.skos.reading import read
from termspace.termbase.formats.skos.vocabulary import SYNTAXES
from termspace.termbase.formats.skos.writing import write

__all__ = ["SYNTAXES", "read", "write"]
