"""Write a build unseen and activate it, all in one transaction."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from psycopg import Connection
from psycopg.types.json import Json

from termspace.build import FORMAT, Build, Model
from termspace.corpus import Annotation
from termspace.recipes import pack_recipe
from termspace.store.builds import BUILDS_LOCK, index_name
from termspace.store.copying import copy_rows
from termspace.store.corpora import add_corpus
from termspace.store.database import Database
from termspace.store.queries import QUERIES


def publish(database: Database, build: Build, *, activate: bool = True) -> int:
    with database.change(BUILDS_LOCK) as connection:
        connection.execute(QUERIES["add_space"], {"space": build.space})
        header = {
            "space": build.space,
            "language": build.language,
            "termbase": build.termbase,
            "format": FORMAT,
            "corpus": add_corpus(connection, build.corpus) if build.corpus else None,
            "summary": Json(build.summary.as_json()),
            "rankers": Json(build.rankers),
            "patterns": list(build.patterns),
        }
        [(id_,)] = connection.execute(QUERIES["add_build"], header)
        for table, (types, rows) in _tables(build).items():
            copy_rows(connection, table, f"int4 {types}", ((id_, *row) for row in rows))
        for model in build.models:
            _add_model(connection, id_, model)
        if build.annotation:
            _add_annotation(connection, id_, build.annotation)
        connection.execute(QUERIES["analyse"])
        if activate:
            connection.execute(QUERIES["activate"], {"space": build.space, "build": id_})
    return int(id_)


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
            ((term, b"", *(records.tobytes() for records in profile)) for term, profile in enumerate(build.profiles)),
        ),
    }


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


def _add_annotation(connection: Connection[Any], build: int, annotation: Annotation) -> None:
    row = {
        "build": build,
        "forms": annotation.forms.tobytes(),
        "sentence_quality": annotation.sentence_quality.astype("<f2").tobytes(),
        "unwritten_lemmas": Json(annotation.unwritten_lemmas),
        "term_lemmas": Json(annotation.term_lemmas),
        "splitting": Json(annotation.splitting.model_dump(mode="json")),
    }
    connection.execute(QUERIES["add_annotation"], row)
