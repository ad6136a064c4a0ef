"""Keep the alignment of two builds' corpora, and make it again when a corpus or a correction has changed."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from psycopg.types.json import Jsonb

from termspace.base.arrays import Scores
from termspace.store.builds.listing import BUILDS_LOCK, BuildInfo
from termspace.store.builds.reading import PrunedError
from termspace.store.builds.reading_corpora import StoredCorpus
from termspace.store.copying import copy_rows
from termspace.store.database import Database
from termspace.store.queries import QUERIES
from termspace.translations.alignment.beads import Bead
from termspace.translations.alignment.corpora import EditorPairing, PairedDocuments, Pairing, align_corpora

_BEAD = np.dtype([("source", "<i4", 2), ("target", "<i4", 2), ("confidence", "<f4")])


class CorpusToAlign(StoredCorpus):
    def documents(self) -> dict[str, range]:
        rows = self.database.rows("documents_of_corpus", corpus=self.id)
        return {source: range(first, end) for source, first, end in rows}


class Aligner(NamedTuple):
    """What a build aligns with. The service has no encoder, and takes whatever is stored."""

    method: str = ""
    """A digest of the code."""
    encoder: str = ""
    embed: Callable[[Sequence[str]], Scores] | None = None


_ANY = Aligner()


class _FoundAlignment(NamedTuple):
    id: int
    method: str
    encoder: str
    corrections: list[list[str]]

    def serves(self, aligner: Aligner) -> bool:
        return aligner.method in ("", self.method) and aligner.encoder in ("", self.encoder)


class StoredAlignment:
    """Of two builds that have corpora. It is stored once for both directions, and read from `build` to `other`."""

    def __init__(self, database: Database, build: BuildInfo, other: BuildInfo) -> None:
        self._database = database
        self._is_reversed = build.space > other.space
        first, second = (other, build) if self._is_reversed else (build, other)
        self._corpora = CorpusToAlign(database, first.corpus or 0), CorpusToAlign(database, second.corpus or 0)
        self._spaces = {"space": first.space, "other_space": second.space}
        self._key = self._spaces | {"corpus": first.corpus, "other_corpus": second.corpus}

    def current(self, aligner: Aligner = _ANY) -> int | None:
        """Its number, unless it has yet to be made or corrected."""
        found = self._find()
        is_current = found and found.serves(aligner) and found.corrections == list(map(list, self.corrections()))
        return found.id if found and is_current else None

    def update(self, aligner: Aligner = _ANY) -> int:
        """After a correction, only the documents that it touches are aligned again."""
        if id_ := self.current(aligner):
            return id_
        found, corrections = self._find(), self.corrections()
        earlier = self._read(found.id) if found and found.serves(aligner) else []
        made_by = found if found and earlier else aligner

        def embed(ours: Sequence[int], theirs: Sequence[int]) -> tuple[Scores, Scores]:
            assert aligner.embed
            sentences = [*self._corpora[0].sentences(ours), *self._corpora[1].sentences(theirs)]
            rows = aligner.embed([sentence.text for sentence in sentences])
            return rows[: len(ours)], rows[len(ours) :]

        pairs = align_corpora(*self._corpora, corrections, earlier, embed if aligner.embed else None)
        return self._replace(
            {"method": made_by.method, "encoder": made_by.encoder, "corrections": Jsonb(corrections)}, pairs
        )

    def read(self, id_: int) -> list[PairedDocuments]:
        pairs = self._read(id_)
        return sorted((pair.reversed() for pair in pairs), key=lambda pair: pair[:3]) if self._is_reversed else pairs

    def correct(self, source: str, target: str, *, withdraw: bool = False) -> None:
        """It replaces what editors have said of either document."""
        first, second = (target, source) if self._is_reversed else (source, target)
        named = self._spaces | {"source": first, "other_source": second}
        with self._database.connection() as connection, connection.transaction():
            connection.execute(QUERIES["lock"], {"name": "pairing corrections"})
            connection.execute(QUERIES["forget_pairing_corrections"], named)
            if not withdraw:
                connection.execute(QUERIES["add_pairing_correction"], named)

    def corrections(self) -> list[EditorPairing]:
        """As they are stored, which may be the other way round."""
        return list(map(EditorPairing._make, self._database.rows("pairing_corrections", **self._spaces)))

    def left_alone(self) -> tuple[set[str], set[str]]:
        """The documents of `build`, and of `other`, that an editor says have no translation."""
        corrections = self.corrections()
        first = {source for source, target in corrections if not target}
        second = {target for source, target in corrections if not source}
        return (second, first) if self._is_reversed else (first, second)

    def _find(self) -> _FoundAlignment | None:
        return next(map(_FoundAlignment._make, self._database.rows("find_alignment", **self._key)), None)

    def _read(self, id_: int) -> list[PairedDocuments]:
        rows = self._database.rows("document_pairs", alignment=id_)
        if not rows:
            raise PrunedError("the alignment has just been replaced; ask again")
        return [PairedDocuments(one, other, Pairing(how), _unpack(beads)) for one, other, how, beads in rows if how]

    def _replace(self, header: dict[str, Any], pairs: Sequence[PairedDocuments]) -> int:
        with self._database.connection() as connection, connection.transaction():
            connection.execute(QUERIES["lock"], {"name": BUILDS_LOCK})
            connection.execute(QUERIES["delete_alignment"], self._key)
            added = connection.execute(QUERIES["add_alignment"], self._key | header).fetchone()
            if not added:
                raise PrunedError("a build was pruned while its text was being aligned; ask again")
            rows = ((added[0], pair.source, pair.target, pair.pairing.value, _pack(pair.beads)) for pair in pairs)
            copy_rows(connection, "document_pairs", "int4 int4 int4 text bytea", rows)
        return int(added[0])


def _pack(beads: Sequence[Bead]) -> bytes:
    rows = [((ours.start, ours.stop), (theirs.start, theirs.stop), confidence) for ours, theirs, confidence in beads]
    return np.array(rows, _BEAD).tobytes()


def _unpack(packed: bytes) -> list[Bead]:
    beads = np.frombuffer(packed, _BEAD)
    columns = (beads[name].tolist() for name in ("source", "target", "confidence"))
    return [Bead(range(*ours), range(*theirs), confidence) for ours, theirs, confidence in zip(*columns, strict=True)]
