"""Write a build, all in one transaction."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from psycopg import Connection
from psycopg.types.json import Json

from termspace.corpus.text import Annotation
from termspace.store.builds.contents import Build, Model
from termspace.store.builds.corpora import add_corpus
from termspace.store.builds.listing import BUILDS_LOCK, index_name
from termspace.store.builds.parts import add_part, add_rows
from termspace.store.builds.summary import Summary
from termspace.store.copying import copy_rows
from termspace.store.database import Database
from termspace.store.queries import QUERIES
from termspace.vectors.recipes import pack_recipe

Rows = tuple[str, str, Iterable[Sequence[Any]]]
"""A table, the types of its columns after the first, and rows for it."""


def publish(database: Database, build: Build, inputs: str | None = None) -> int:
    """`inputs` is a digest of all that settled the build."""
    with database.change(BUILDS_LOCK) as connection:
        connection.execute(QUERIES["add_space"], {"space": build.space})
        header = {
            "space": build.space,
            "language": build.language,
            "termbase": build.termbase,
            "corpus": add_corpus(connection, build.corpus) if build.corpus else None,
            "summary": Json(build.summary.as_json()),
            "rankers": Json(build.rankers),
            "patterns": list(build.patterns),
            "inputs": inputs,
            "preliminary": build.preliminary,
        }
        [(id_,)] = connection.execute(QUERIES["add_build"], header)
        parts = [add_rows(connection, *rows) for rows in _tables(build)]
        parts += [add_part(connection, _contents(m), partial(_write_model, connection, m)) for m in build.models]
        copy_rows(connection, "build_parts", "int4 int4 int4", ((id_, *placed) for placed in enumerate(parts)))
        connection.execute(QUERIES["analyse"])
    return int(id_)


def publish_again(database: Database, space: str, inputs: str) -> tuple[int, Summary] | None:
    """A new build that shares all its parts with an earlier one of the same inputs, if there is one."""
    with database.change(BUILDS_LOCK) as connection:
        row = connection.execute(QUERIES["repeat_build"], {"space": space, "inputs": inputs}).fetchone()
    return (row[0], Summary.model_validate(row[1])) if row else None


def _tables(build: Build) -> Iterator[Rows]:
    """Each is one part."""
    terms = (
        (id_, t.key, t.display, list(t.forms), t.pos, t.frequency, t.documents, list(t.variants))
        for id_, t in enumerate(build.terms)
    )
    yield "terms", "int4 text text text[] json int8 int8 int4[]", terms
    yield "words", "text int8 bool", build.words
    for ranking, heads in build.lists.items():
        yield "lists", "text int4 bytea", ((ranking, term, head.tobytes()) for term, head in heads.items())
    learnt = ((relation, *pair) for relation, pairs in build.learnt.items() for pair in pairs)
    yield "learnt_pairs", "text int4 int4", learnt
    profiles = ((term, *(records.tobytes() for records in profile)) for term, profile in enumerate(build.profiles))
    yield "profiles", "int4 bytea bytea bytea", profiles
    if build.annotation:
        yield "annotations", "bytea bytea json json json", [_annotation_row(build.annotation)]
    if build.candidates is not None:
        yield "term_candidates", "bytea", [(build.candidates.pack(),)]


def _annotation_row(annotation: Annotation) -> Sequence[Any]:
    return (
        annotation.forms.tobytes(),
        annotation.sentence_quality.astype("<f2").tobytes(),
        annotation.unwritten_lemmas,
        annotation.term_lemmas,
        annotation.splitting.model_dump(mode="json"),
    )


def _contents(model: Model) -> object:
    rows = model.vectors.rows
    cells = (rows.shape, rows.data, rows.indices, rows.indptr) if model.vectors.sparse else rows
    return model.name, model.settings, model.approximate, list(model.contexts), model.recipe, cells


def _write_model(connection: Connection[Any], model: Model, part: int) -> None:
    rows, terms = model.vectors.rows, np.flatnonzero(model.vectors.known).tolist()
    header = {
        "part": part,
        "name": model.name,
        "settings": Json(model.settings),
        "dimensions": rows.shape[1],
        "sparse": model.vectors.sparse,
        "approximate": model.approximate,
        "contexts": list(model.contexts),
        "recipe": pack_recipe(model.recipe) if model.recipe else None,
    }
    [(id_,)] = connection.execute(QUERIES["add_model"], header)
    if model.vectors.sparse:
        cells = ((term, slice(*rows.indptr[term : term + 2])) for term in terms)
        packed = (
            (id_, t, rows.indices[c].astype("<i4").tobytes(), rows.data[c].astype("<f4").tobytes()) for t, c in cells
        )
        copy_rows(connection, "sparse_vectors", "int4 int4 bytea bytea", packed)
    else:
        copy_rows(connection, "dense_vectors", "int4 int4 vector", ((id_, term, rows[term]) for term in terms))
    if model.approximate:
        connection.execute("SET LOCAL maintenance_work_mem = '1GB'")
        connection.execute(QUERIES["index_model"].format(index=index_name(id_), dimensions=rows.shape[1], model=id_))
