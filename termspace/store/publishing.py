"""Write a build unseen and activate it, all in one transaction."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from psycopg import Connection
from psycopg.sql import SQL, Identifier
from psycopg.types.json import Json

from termspace.build import FORMAT, Build, Model, SourceDocument
from termspace.store.builds import BUILDS_LOCK, index_name
from termspace.store.database import Database
from termspace.store.queries import QUERIES

# Showing one sentence reads its whole passage.
_SENTENCES_PER_PASSAGE = 50
_PASSAGES_AT_ONCE = 2000


def publish(database: Database, build: Build, *, activate: bool = True) -> int:
    with database.change(BUILDS_LOCK) as connection:
        connection.execute(QUERIES["add_space"], {"space": build.space})
        header = {
            "space": build.space,
            "language": build.language,
            "termbase": build.termbase,
            "format": FORMAT,
            "summary": Json(build.summary.as_json()),
            "rankers": Json(build.rankers),
            "patterns": list(build.patterns),
        }
        [(id_,)] = connection.execute(QUERIES["add_build"], header)
        for table, (types, rows) in _tables(build).items():
            _copy(connection, table, f"int4 {types}", ((id_, *row) for row in rows))
        for model in build.models:
            _add_model(connection, id_, model)
        _add_passages(connection, id_, build.documents)
        connection.execute(QUERIES["analyse"])
        if activate:
            connection.execute(QUERIES["activate"], {"space": build.space, "build": id_})
    return int(id_)


def shares_a_document(database: Database, build: int, documents: Iterable[SourceDocument]) -> bool:
    """That is one with a passage in common, or an edited one: the same source, with a sentence in common."""
    by_source = defaultdict(list)
    for digest, source in database.rows("passages_of_build", build=build):
        by_source[source].append(digest)
    known = {digest for digests in by_source.values() for digest in digests}
    for _, digest, passage in _passages(documents):
        if digest in known:
            return True
        namesakes = by_source.get(passage.source)
        if namesakes and database.rows("shares_a_sentence", digests=namesakes, sentences=list(passage.sentences)):
            return True
    return False


def _tables(build: Build) -> dict[str, tuple[str, Iterable[Sequence[Any]]]]:
    """Each table's column types and rows, less the build's number."""
    return {
        "terms": (
            "int4 text text text[] json int8 int8 int4[]",
            (
                (id_, t.key, t.display, list(t.forms), t.pos, t.frequency, t.documents, list(t.variants))
                for id_, t in enumerate(build.terms)
            ),
        ),
        "words": ("text int8 bool", build.words),
        "lists": (
            "text int4 bytea",
            ((ranking, term, head.tobytes()) for ranking, heads in build.lists.items() for term, head in heads.items()),
        ),
        "learnt_pairs": (
            "text int4 int4",
            ((relation, *pair) for relation, pairs in build.learnt.items() for pair in pairs),
        ),
        "profiles": (
            "int4 bytea bytea bytea bytea",
            ((term, *(records.tobytes() for records in profile)) for term, profile in enumerate(build.profiles)),
        ),
        "occurrences": (
            "int4 int8 bytea",
            ((term, int(places["sentence"][0]), places.tobytes()) for term, places in build.occurrences),
        ),
    }


def _copy(connection: Connection[Any], table: str, types: str, rows: Iterable[Sequence[Any]]) -> None:
    with connection.cursor().copy(SQL("COPY {} FROM STDIN (FORMAT BINARY)").format(Identifier(table))) as copy:
        copy.set_types(types.split())
        for row in rows:
            copy.write_row(row)


def _add_model(connection: Connection[Any], build: int, model: Model) -> None:
    rows, terms = model.vectors.rows, np.flatnonzero(model.vectors.known).tolist()
    header = {
        "build": build,
        "name": model.name,
        "settings": Json(model.settings),
        "dimensions": rows.shape[1],
        "sparse": model.vectors.sparse,
        "approximate": model.approximate,
        "contexts": list(model.contexts),
    }
    [(id_,)] = connection.execute(QUERIES["add_model"], header)
    if model.vectors.sparse:
        cells = ((term, slice(*rows.indptr[term : term + 2])) for term in terms)
        packed = (
            (id_, t, rows.indices[c].astype("<i4").tobytes(), rows.data[c].astype("<f4").tobytes()) for t, c in cells
        )
        _copy(connection, "sparse_vectors", "int4 int4 bytea bytea", packed)
    else:
        _copy(connection, "dense_vectors", "int4 int4 vector", ((id_, term, rows[term]) for term in terms))
    if model.approximate:
        connection.execute("SET LOCAL maintenance_work_mem = '1GB'")
        connection.execute(QUERIES["index_model"].format(index=index_name(id_), dimensions=rows.shape[1], model=id_))


def _add_passages(connection: Connection[Any], build: int, documents: Iterable[SourceDocument]) -> None:
    passages = _passages(documents)
    while batch := list(islice(passages, _PASSAGES_AT_ONCE)):
        texts = {digest: list(passage.sentences) for _, digest, passage in batch}
        for (known,) in connection.execute(QUERIES["known_passages"], {"digests": list(texts)}):
            del texts[known]
        _copy(connection, "passages", "bytea text[]", texts.items())
        uses = ((build, first, digest, passage.source, passage.title) for first, digest, passage in batch)
        _copy(connection, "build_passages", "int4 int8 bytea text text", uses)


def _passages(documents: Iterable[SourceDocument]) -> Iterator[tuple[int, bytes, SourceDocument]]:
    """Each with the number of its first sentence, and its digest."""
    first = 0
    for document in documents:
        for start in range(0, len(document.sentences), _SENTENCES_PER_PASSAGE):
            sentences = document.sentences[start : start + _SENTENCES_PER_PASSAGE]
            yield (
                first,
                hashlib.sha256("\0".join(sentences).encode()).digest(),
                document._replace(sentences=sentences),
            )
            first += len(sentences)
