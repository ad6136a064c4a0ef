"""Read one build back."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from termspace.base.arrays import Mask, Matrix, Records, Scores
from termspace.base.ragged import Ragged
from termspace.collocations.collocates import COLLOCATE
from termspace.corpus.text import FORM, Annotation
from termspace.errors import NotFoundError
from termspace.language.term import OtherWord, Term
from termspace.language.words import Splitting
from termspace.relations.kinds import Relation
from termspace.relations.lists import ENCODER, SYNTACTIC
from termspace.relations.profiles import MATCH, Profile
from termspace.store.database import Database
from termspace.store.queries import QUERIES
from termspace.vectors.lists import CANDIDATE
from termspace.vectors.recipes import Recipe, unpack_recipe

_ROWS_AT_ONCE = 2000


class PrunedError(NotFoundError):
    """The build was deleted while it was being read."""


class ModelInfo(NamedTuple):
    id: int
    name: str
    settings: Mapping[str, Any]
    dimensions: int
    sparse: bool
    approximate: bool


@dataclass(frozen=True)
class StoredBuild:
    database: Database
    id: int

    def terms(self) -> list[Term]:
        return [
            Term(
                key=key,
                display=display,
                forms=tuple(forms),
                pos=pos,
                frequency=frequency,
                documents=documents,
                variants=tuple(variants),
            )
            for key, display, forms, pos, frequency, documents, variants in self._rows("terms")
        ]

    def words(self, forms: list[str]) -> dict[str, OtherWord]:
        return {word.form: word for word in map(OtherWord._make, self._rows("words", forms=forms))}

    def with_vector(self, model: ModelInfo) -> list[int]:
        return [term for (term,) in self._rows("terms_with_vector", model=model.id)]

    def models(self, *, internal: bool = False) -> dict[str, ModelInfo]:
        """Those that were configured; with `internal`, the rankers' own too."""
        models = map(ModelInfo._make, self._rows("models"))
        return {model.name: model for model in models if internal or model.name not in (SYNTACTIC, ENCODER)}

    def contexts(self, model: ModelInfo) -> list[str]:
        return list(self._rows("contexts", model=model.id)[0][0])

    def recipe(self, model: ModelInfo) -> Recipe | None:
        [(packed,)] = self._rows("recipe", model=model.id)
        return unpack_recipe(packed) if packed else None

    def vectors(self, model: ModelInfo, terms: range) -> Matrix:
        """A row for each of the terms."""
        if not model.sparse:
            rows = np.zeros((len(terms), model.dimensions), np.float32)
            for term, vector in self._in_parts("dense_vectors", model, terms):
                rows[term - terms.start] = vector.to_numpy()
            return rows
        ends, columns, weights = np.zeros(len(terms) + 1, np.int64), bytearray(), bytearray()
        for term, some_columns, some_weights in self._in_parts("sparse_vectors", model, terms):
            columns += some_columns
            weights += some_weights
            ends[term - terms.start + 1] = len(columns) // 4
        starts = np.maximum.accumulate(ends).astype(np.int32 if ends.max() < 2**31 else np.int64)
        cells = np.frombuffer(weights, "<f4"), np.frombuffer(columns, "<i4"), starts
        return sparse.csr_array(cells, shape=(len(terms), model.dimensions))

    def nearest(self, model: ModelInfo, query: Scores, allowed: Mask, limit: int) -> Records:
        """CANDIDATEs from pgvector. Where an index finds too few, exact search supplies the rest."""
        found, allowed = list[tuple[int, float]](), allowed.copy()

        def parameters() -> dict[str, Any]:
            bits = np.packbits(allowed, bitorder="little").tobytes()
            return {"query": query, "allowed": bits, "limit": limit - len(found)}

        if model.approximate:
            with self.database.connection() as connection, connection.transaction():
                connection.execute(QUERIES["prepare_index_scan"])
                search = QUERIES["nearest_by_index"].format(model=model.id, dimensions=model.dimensions)
                found += connection.execute(search, parameters()).fetchall()
            allowed[[term for term, _ in found]] = False
        if len(found) < limit:
            found += self._rows("nearest", model=model.id, **parameters())
        return np.array([(term, score, 0) for term, score in found], CANDIDATE)

    def lists(self, ranking: str, terms: int, record: np.dtype[np.void] = CANDIDATE) -> Ragged:
        return Ragged.unpack(self._rows("lists", ranking=ranking), terms, record)

    def rankers(self) -> tuple[Mapping[str, Any], Sequence[str]]:
        """Their state, and the texts of the patterns."""
        [(state, patterns)] = self._rows("rankers")
        return state, patterns

    def learnt_terms(self) -> set[tuple[Relation, int]]:
        return {(Relation(relation), term) for relation, *pair in self._rows("learnt_pairs") for term in pair}

    def profiles(self) -> list[Profile]:
        return [
            Profile(np.frombuffer(collocates, COLLOCATE), np.frombuffer(matches, MATCH), np.frombuffer(traits, "<f4"))
            for collocates, matches, traits in self._rows("profiles")
        ]

    def annotation(self) -> Annotation:
        [(forms, quality, unwritten_lemmas, term_lemmas, splitting)] = self._rows("annotation")
        return Annotation(
            forms=np.frombuffer(forms, FORM),
            sentence_quality=np.frombuffer(quality, "<f2"),
            unwritten_lemmas=unwritten_lemmas,
            term_lemmas=term_lemmas,
            splitting=Splitting.model_validate(splitting),
        )

    def _in_parts(self, query: str, model: ModelInfo, terms: range) -> Iterator[Any]:
        for first in terms[::_ROWS_AT_ONCE]:
            yield from self._rows(query, model=model.id, first=first, last=min(first + _ROWS_AT_ONCE, terms.stop) - 1)

    def _rows(self, query: str, /, **parameters: Any) -> list[Any]:
        """Pruning is atomic, so a build that exists after a read was whole during it."""
        with self.database.connection() as connection:
            rows = connection.execute(QUERIES[query], {"build": self.id, **parameters}, binary=True).fetchall()
            if not connection.execute(QUERIES["build_exists"], {"build": self.id}).fetchone():
                raise PrunedError(f"build {self.id} has been pruned; ask again without naming it")
        return rows
