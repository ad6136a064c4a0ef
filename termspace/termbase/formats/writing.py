"""The formats that we write. To add one, add its writer to WRITERS."""

from collections.abc import Callable, Sequence
from functools import partial

from termspace.base.saving import as_csv, as_workbook
from termspace.errors import InvalidInputError
from termspace.language.codes import required_tag
from termspace.relations.kinds import Link
from termspace.termbase.formats import omegat, skos, tabular, tbx
from termspace.termbase.formats.linking import for_writing
from termspace.termbase.formats.sheets.writing import table_of
from termspace.termbase.model import Concept, Guess

WRITERS: dict[str, Callable[[Sequence[Concept], Sequence[str]], bytes]] = {
    "tbx": partial(tbx.write, dialect=tbx.DEFAULT),
    "tbx-basic": partial(tbx.write, dialect=tbx.BASIC),
    "tbx3": partial(tbx.write, dialect=tbx.VERSION_3),
    "ttl": partial(skos.write, syntax="ttl"),
    "rdf": partial(skos.write, syntax="rdf"),
    "nt": partial(skos.write, syntax="nt"),
    "csv": lambda flats, languages: as_csv(table_of(flats, languages)),
    "xlsx": lambda flats, languages: as_workbook(table_of(flats, languages)),
    "txt": omegat.write,
}
"""Each takes flat concepts, so call it through `write_concepts`."""

PAIR_WRITERS = {"csv": as_csv, "xlsx": as_workbook}


def write_concepts(concepts: Sequence[Concept], format_: str, languages: Sequence[str]) -> bytes:
    """Whole entries, with `languages` first. A glossary goes from the first of them to the second."""
    if format_ not in WRITERS:
        raise InvalidInputError(f"format must be one of {', '.join(WRITERS)}")
    tags = [required_tag(language) for language in languages]
    return WRITERS[format_](for_writing(concepts, tags[0]), tags)


def write_pairs(pairs: Sequence[Link], format_: str, guesses: Sequence[Guess] = ()) -> bytes:
    """A pair to a row. With guesses, two further columns mark them as provisional and give their scores."""
    if format_ not in PAIR_WRITERS:
        raise InvalidInputError(f"only a table has a pair to a row; format must be one of {', '.join(PAIR_WRITERS)}")
    return PAIR_WRITERS[format_](tabular.table_of(pairs, guesses))
