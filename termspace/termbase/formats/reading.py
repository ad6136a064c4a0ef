"""Tell a file's format, and read it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from termspace.base.decoding import encoding_of
from termspace.base.files import extension, read_text, read_xml, stem
from termspace.base.tables import Row, read_rows
from termspace.errors import InvalidInputError
from termspace.language.codes import is_name_of, required_tag
from termspace.termbase.formats import multiterm, omegat, sheets, skos, tabular, tbx
from termspace.termbase.formats.linking import assemble
from termspace.termbase.formats.sheets.columns import Column, Role
from termspace.termbase.model import Concept, Guess, printable
from termspace.termbase.pairs import Termbase, pairs_of, with_guesses, with_pairs

_XML_READERS = {"martif": tbx.read, "tbx": tbx.read, "mtf": multiterm.read}
_STRUCTURED = (".tbx", ".xml", *skos.SYNTAXES)
_UNREAD = {
    ".numbers": "save it as XLSX or CSV",
    **dict.fromkeys((".sdltb", ".mdb"), "export it from MultiTerm as XML"),
    **dict.fromkeys((".json", ".jsonld", ".trig", ".nq"), "save it as TBX, or as SKOS in Turtle or RDF/XML"),
    **dict.fromkeys((".docx", ".pdf", ".html", ".tmx", ".xliff", ".zip"), "give TBX, SKOS, a table or a list"),
}


def is_termbase_format(path: Path) -> bool:
    return extension(path) in _STRUCTURED


def is_table_of_entries(rows: Sequence[Row]) -> bool:
    """Whether its header leaves no doubt, where a table might also be a benchmark."""
    table = sheets.find_table(rows)
    if not table or not any(column.language or column.role == Role.LANGUAGE for column in table.columns):
        return False
    return table.is_understood or Column(Role.ID) in table.columns


def read_concepts(data: bytes, name: str, languages: Sequence[str]) -> list[Concept]:
    """An uploaded file's concepts. Terms that name no language have the first of `languages`; a glossary needs two."""
    tags = [required_tag(language) for language in languages]
    base = name.replace("\\", "/").rpartition("/")[2]
    if base in ("", ".", "..") or "\0" in base or len(base.encode(errors="replace")) > 255:
        raise InvalidInputError(f"{name[:80]!r} is no file name; give one whose ending tells the format")
    with TemporaryDirectory() as folder:
        path = Path(folder, base)
        path.write_bytes(data)
        try:
            found = _read(path, tags, whole=True)
        except InvalidInputError as error:
            raise InvalidInputError(str(error).replace(str(path), base)) from None
    if isinstance(found, Termbase):
        guesses = [Guess(link=link, language=tags[0], score=score) for link, score in found.guesses.items()]
        found = with_guesses(with_pairs((), found.links, tags[0], found.entries), guesses)
    if not found:
        raise InvalidInputError(f"{base}: it holds no terms")
    return found


def read_termbase(path: Path, language: str) -> Termbase:
    found = _read(path, [language], whole=False)
    termbase = found if isinstance(found, Termbase) else pairs_of(found, language)
    if not termbase.entries:
        raise InvalidInputError(f"{path}: it holds no terms in the language '{language}'")
    return termbase


def read_term_list(path: Path) -> list[str]:
    if is_termbase_format(path):
        raise InvalidInputError(f"{path}: a termbase, where a list is expected; give one term a line")
    return tabular.terms_listed(read_rows(path, spaces=False), path)


def read_termbases(paths: Iterable[Path], language: str) -> Termbase:
    termbases = [read_termbase(path, language) for path in paths]
    return Termbase.of((e for t in termbases for e in t.entries), (link for t in termbases for link in t.links))


def _read(path: Path, languages: Sequence[str], *, whole: bool) -> list[Concept] | Termbase:
    """A table of related terms stays pairs, since a gold file's are directed. `whole` reads its other columns."""
    if cure := _UNREAD.get(extension(path)):
        raise InvalidInputError(f"{path}: not a termbase format that can be read; {cure}")
    if extension(path) in skos.SYNTAXES:
        return assemble(skos.read(path, languages[0]), stem(path))
    if is_termbase_format(path):
        return _read_xml(path, languages[0])
    return _read_table(path, languages, whole)


def _read_xml(path: Path, language: str) -> list[Concept]:
    root = read_xml(path)
    if root.tag == "RDF":
        return assemble(skos.read(path, language, "rdf"), stem(path))
    if root.tag not in _XML_READERS:
        raise InvalidInputError(
            f"{path}: not TBX, MultiTerm XML or SKOS, whose root is <martif>, <tbx>, <mtf> or <RDF>"
        )
    return assemble(_XML_READERS[root.tag](root, language), stem(path))


def _read_table(path: Path, languages: Sequence[str], whole: bool) -> list[Concept] | Termbase:
    text = read_text(path, encoding_of(path, languages)) if extension(path) in omegat.EXTENSIONS else ""
    if text.startswith(omegat.SIGNATURE):
        return _read_glossary(text, path, languages)
    rows = [Row(row.line, [printable(cell).strip() for cell in row.cells]) for row in read_rows(path, spaces=False)]
    rows = [row for row in rows if row.filled]
    if pairs := tabular.named_pairs(rows, path):
        return pairs
    table = sheets.find_table(rows)
    has_entries = table and (table.has_entries if whole else table.has_ids_or_languages)
    if table and has_entries and (table.is_understood or not tabular.unnamed_pairs(rows, path)):
        return assemble(sheets.read(table, path, languages[0]), stem(path), new_in=languages[0])
    is_list = not any(len(row.filled) > 1 for row in rows)
    if pairs := tabular.relations_in(read_rows(path) if is_list else rows, path):
        return pairs
    if not table and omegat.has_columns(text):
        return _read_glossary(text, path, languages)
    if is_list and rows and is_name_of(rows[0].filled[0], languages[0]):
        rows = rows[1:]
    return Termbase.of(tabular.terms_listed(rows, path), ())


def _read_glossary(text: str, path: Path, languages: Sequence[str]) -> list[Concept]:
    if len(languages) < 2:
        raise InvalidInputError(
            f"{path}: a glossary does not name its two languages; give them when you import it, "
            "or make its first line a header such as: English, French"
        )
    return assemble(omegat.read(text, languages), stem(path))
