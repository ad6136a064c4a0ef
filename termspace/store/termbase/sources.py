"""What each source of imports said last time. It is kept with the import's change, so an undo takes it back too."""

import zlib
from collections.abc import Sequence

import numpy as np
from psycopg.types.json import Json
from pydantic import TypeAdapter

from termspace.store.termbase.stored import Stored
from termspace.termbase.formats import Corrections
from termspace.termbase.importing.sources import ImportSource, SourceEntry

_ENTRIES = TypeAdapter(list[SourceEntry])
_HASH = np.dtype("<u4")


def list_sources(stored: Stored) -> list[ImportSource]:
    """The most recently imported first."""
    return [
        ImportSource(
            id=id_,
            name=name,
            corrections=Corrections.from_json(corrections),
            size=size,
            languages=frozenset(languages),
            term_hashes=frozenset(np.frombuffer(hashes, _HASH).tolist()),
        )
        for id_, name, corrections, size, languages, hashes in stored.rows("import_sources")
    ]


def read_entries(stored: Stored, source: ImportSource | None) -> tuple[int, list[SourceEntry]]:
    """With the change of the source's latest import, or 0 if it has none."""
    for change, packed in stored.rows("source_entries", source=source.id) if source else ():
        return change, _ENTRIES.validate_json(zlib.decompress(packed))
    return 0, []


def save_source(stored: Stored, change: int, source: ImportSource, entries: Sequence[SourceEntry]) -> None:
    stored.rows(
        "put_import",
        change=change,
        source=source.id,
        name=source.name,
        corrections=Json(source.corrections.to_json()),
        size=source.size,
        languages=sorted(source.languages),
        term_hashes=np.fromiter(source.term_hashes, _HASH).tobytes(),
        entries=zlib.compress(_ENTRIES.dump_json(list(entries), exclude_defaults=True), 1),
    )
