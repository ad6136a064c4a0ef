"""Termbases in and out: TBX, SKOS, CSV and XLSX."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from termspace.errors import InvalidInputError
from termspace.files import extension
from termspace.relations import Link
from termspace.termbase import skos, tabular, tbx
from termspace.termbase.model import Concept, Guess
from termspace.termbase.pairs import Termbase, pairs_of, with_pairs
from termspace.termbase.tabular import read_term_list

__all__ = [
    "WRITERS",
    "Termbase",
    "is_termbase_format",
    "read_concepts",
    "read_term_list",
    "read_termbase",
    "read_termbases",
    "write_concepts",
    "write_pairs",
]

_READERS: dict[str, Callable[[Path, str], Termbase]] = {
    ".tbx": tbx.read,
    ".xml": tbx.read,
    **dict.fromkeys(skos.SYNTAXES, skos.read),
}

WRITERS: dict[str, Callable[[Sequence[Link], str], bytes]] = {
    "tbx": tbx.write,
    "ttl": skos.write,
    "rdf": lambda links, language: skos.write(links, language, "pretty-xml"),
    "csv": tabular.write_csv,
    "xlsx": tabular.write_xlsx,
}
"""By file extension. Each takes the links and their language."""


def is_termbase_format(path: Path) -> bool:
    return extension(path) in _READERS


def read_termbase(path: Path, language: str) -> Termbase:
    termbase = _READERS.get(extension(path), tabular.read)(path, language)
    if not termbase.entries:
        raise InvalidInputError(f"{path}: it holds no terms in the language '{language}'")
    return termbase


def read_termbases(paths: Iterable[Path], language: str) -> Termbase:
    termbases = [read_termbase(path, language) for path in paths]
    return Termbase.of((e for t in termbases for e in t.entries), (link for t in termbases for link in t.links))


def read_concepts(data: bytes, name: str, languages: Sequence[str]) -> list[Concept]:
    """A file's concepts. Terms that name no language have the first of `languages`; a glossary needs two."""
    with TemporaryDirectory() as folder:
        path = Path(folder, Path(name).name)
        path.write_bytes(data)
        termbase = read_termbase(path, languages[0])
    return with_pairs((), termbase.links, languages[0], termbase.entries)


def write_concepts(concepts: Sequence[Concept], format_: str, languages: Sequence[str]) -> bytes:
    """Whole entries, with `languages` first. A glossary goes from the first of them to the second."""
    return WRITERS[format_](pairs_of(concepts, languages[0]).links, languages[0])


def write_pairs(pairs: Sequence[Link], format_: str, guesses: Sequence[Guess] = ()) -> bytes:
    """A pair to a row, as `csv` or `xlsx`."""
    return WRITERS[format_]([*pairs, *(guess.link for guess in guesses)], "")
