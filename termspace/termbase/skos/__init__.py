"""SKOS and SKOS-XL."""

from termspace.termbase.skos.reading import read
from termspace.termbase.skos.vocabulary import SYNTAXES
from termspace.termbase.skos.writing import write

__all__ = ["SYNTAXES", "read", "write"]
