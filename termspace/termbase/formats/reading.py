"""Tell a file's format, and read it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from termspace.base.files import FileError, extension
from termspace.base.tables import read_rows
from termspace.base.text import normalise
from termspace.errors import InvalidInputError
from termspace.language.codes import code_of, required_tag
from termspace.termbase.formats import multiterm, skos, tabular, tbx
from termspace.termbase.formats.contents import FileContents, FileReading, FileScope
from termspace.termbase.formats.corrections import ColumnCorrection, Corrections, SheetCorrection, is_about
from termspace.termbase.formats.input_file import InputFile
from termspace.termbase.formats.linking import assemble
from termspace.termbase.formats.sheets import reading as sheets
from termspace.termbase.formats.xml_stream import check_size, root_name
from termspace.termbase.model import Concept, Guess
from termspace.termbase.pairs import Termbase, pairs_of, with_guesses, with_pairs

_XML_READERS: dict[str, tuple[str, Callable[[InputFile], Iterable[Concept]]]] = {
    "martif": ("TBX", tbx.read),
    "tbx": ("TBX", tbx.read),
    "mtf": ("MultiTerm XML", multiterm.read),
    "rdf": ("SKOS", lambda file: skos.read(file, "rdf")),
}
"""By the root element's name in lower case."""
_STRUCTURED = (".tbx", ".tbxm", ".xml", *skos.SYNTAXES)
_UNREAD = {
    ".numbers": "save it as XLSX or CSV",
    **dict.fromkeys((".sdltb", ".mdb"), "export it from MultiTerm as XML"),
    **dict.fromkeys((".json", ".jsonld", ".trig", ".nq"), "save it as TBX, or as SKOS in Turtle or RDF/XML"),
    **dict.fromkeys((".docx", ".pdf", ".html", ".tmx", ".xliff", ".zip"), "give TBX, SKOS, a table or a list"),
}
_UNCORRECTED = Corrections()


def is_termbase_format(path: Path) -> bool:
    return extension(path) in _STRUCTURED


def read_file(
    data: bytes,
    name: str,
    spoken: Sequence[str],
    corrections: Corrections = _UNCORRECTED,
    *,
    remembered: Corrections = _UNCORRECTED,
) -> FileContents:
    """An uploaded file. `spoken` are the termbase's languages, with the space's first.

    `corrections` must fit the file. Those that are `remembered` for its source hold where they do.
    """
    with _uploaded(data, name, spoken, remembered.then(corrections)) as file:
        return _contents(file, corrections)


def describe_file(
    data: bytes, name: str, spoken: Sequence[str], corrections: Corrections = _UNCORRECTED
) -> FileReading:
    """How a file is read, even where it cannot be imported so."""
    with _uploaded(data, name, spoken, corrections) as file:
        try:
            _contents(file, corrections)
        except FileError as error:
            file.reading.problem = error.problem
        return file.reading


def read_concepts(data: bytes, name: str, languages: Sequence[str]) -> list[Concept]:
    """Terms that name no language have the first of `languages`, and their translations the second."""
    return read_file(data, name, languages, Corrections(languages=tuple(languages))).concepts


def read_termbase(path: Path, language: str) -> Termbase:
    file = InputFile(path, [language], _UNCORRECTED)
    if _is_table(file):
        tables = sheets.read(file, for_pairs=True)
        in_language = [pairs for tag, pairs in tables.pairs.items() if code_of(tag) == code_of(language)]
        termbase = tabular.combined([*in_language, pairs_of(tables.concepts, language)])
    else:
        termbase = pairs_of(_structured(file), language)
    if not termbase.entries:
        raise FileError(path, f"it holds no terms in the language '{language}'")
    return termbase


def read_termbases(paths: Iterable[Path], language: str) -> Termbase:
    termbases = [read_termbase(path, language) for path in paths]
    return Termbase.of((e for t in termbases for e in t.entries), (link for t in termbases for link in t.links))


def read_term_list(path: Path) -> list[str]:
    if is_termbase_format(path):
        raise FileError(path, "a termbase, where a list is expected; give one term a line")
    return tabular.terms_listed(read_rows(path, spaces=False), path)


@contextmanager
def _uploaded(data: bytes, name: str, spoken: Sequence[str], corrections: Corrections) -> Iterator[InputFile]:
    base = name.replace("\\", "/").rpartition("/")[2]
    if base in ("", ".", "..") or "\0" in base or len(base.encode(errors="replace")) > 255:
        raise InvalidInputError(f"{name[:80]!r} is no file name; give one whose ending tells the format")
    with TemporaryDirectory() as folder:
        path = Path(folder, base)
        path.write_bytes(data)
        try:
            yield InputFile(path, [required_tag(language) for language in spoken], corrections.checked())
        except FileError as error:
            raise FileError(Path(base), error.cause, error.place, error.setting) from None


def _contents(file: InputFile, given: Corrections) -> FileContents:
    parts = None
    if _is_table(file):
        tables = sheets.read(file)
        concepts, parts = _with_pairs(tables, file), tables.parts
    else:
        concepts = _structured(file)
    _check_fit(given, file)
    if not concepts:
        raise FileError(file.path, ". ".join(["it holds no terms", *map(str, file.reading.omissions)]))
    file.reading.languages = list(dict.fromkeys(term.language for concept in concepts for term in concept.terms))
    return FileContents(
        concepts=concepts,
        own_ids=frozenset(concept.id for concept in concepts) - file.made_up_ids - file.implied_ids,
        implied=frozenset(file.implied_ids),
        scope=FileScope(frozenset(map(code_of, file.reading.languages)), parts),
        corrections=file.corrections,
        reading=file.reading,
    )


def _is_table(file: InputFile) -> bool:
    if cure := _UNREAD.get(extension(file.path)):
        raise FileError(file.path, f"not a termbase format that can be read; {cure}")
    return not is_termbase_format(file.path)


def _structured(file: InputFile) -> list[Concept]:
    if syntax := skos.SYNTAXES.get(extension(file.path)):
        file.reading.format = "SKOS"
        return assemble(skos.read(file, syntax), file)
    check_size(file)
    root = root_name(file).lower()
    if root not in _XML_READERS:
        raise FileError(file.path, "not TBX, MultiTerm XML or SKOS, whose root is <martif>, <tbx>, <mtf> or <RDF>")
    file.reading.format, read = _XML_READERS[root]
    return assemble(read(file), file)


def _with_pairs(tables: sheets.Tables, file: InputFile) -> list[Concept]:
    concepts = tables.concepts
    for language, pairs in tables.pairs.items():
        guesses = [Guess(link=link, language=language, score=score) for link, score in pairs.guesses.items()]
        concepts = with_guesses(with_pairs(concepts, pairs.links, language, pairs.entries), guesses)
    file.implied_ids.update(concept.id for concept in concepts[len(tables.concepts) :])
    return concepts


def _check_fit(given: Corrections, file: InputFile) -> None:
    """A correction that names nothing in the file is a slip, and must not pass as if it had been followed."""
    found = file.reading.sheets
    said: list[SheetCorrection | ColumnCorrection] = [*given.sheets, *given.columns]
    for correction in said:
        if not any(is_about(correction, sheet.name) for sheet in found):
            cause = f"it has no sheet '{correction.sheet[:50]}'" if correction.sheet else "it has no sheets or columns"
            raise FileError(file.path, cause)
    for each in given.columns:
        columns = [column for sheet in found if is_about(each, sheet.name) for column in sheet.columns]
        names = {normalise(name) for column in columns for name in (column.key, column.heading, column.letter)}
        if normalise(each.column) not in names:
            known = ", ".join(dict.fromkeys(column.key for column in columns))
            raise FileError(file.path, f"it has no column '{each.column[:50]}'; its columns are {known[:500]}")
