"""One build in memory. A build never changes, so each part is read from Postgres once, when first needed."""

import threading
from collections.abc import Callable, Sequence
from contextvars import Context
from functools import partial, reduce
from operator import or_
from typing import Any, TypeVar

import numpy as np

from service.builds.candidate_messages import CandidateMessages
from service.builds.mapping import mapped
from service.builds.verdicts import VerdictIndex
from termspace.base.arrays import Mask
from termspace.base.ragged import Ragged
from termspace.corpus.positions import Positions
from termspace.corpus.search import Corpus
from termspace.definitions.quoting import Quoter
from termspace.errors import NotFoundError
from termspace.language.dictionary import Dictionary
from termspace.relations.facts import Facts
from termspace.relations.kinds import Relation
from termspace.relations.lists import PROPOSAL, list_name
from termspace.relations.profiles import Profile
from termspace.relations.rankers import RankerState
from termspace.store.builds.listing import BuildInfo
from termspace.store.builds.reading import ModelInfo, StoredBuild
from termspace.store.builds.reading_corpora import StoredCorpus
from termspace.store.database import Database
from termspace.vectors.by_context import ByContext
from termspace.vectors.lists import CANDIDATE
from termspace.vectors.on_request import LoadedModel
from termspace.vectors.recipes import Recipe
from termspace.vectors.similarity import Vectors

T = TypeVar("T")


class Snapshot:
    def __init__(self, database: Database, build: BuildInfo) -> None:
        self.id, self.stored = build.id, StoredBuild(database, build.id)
        self.language = build.language
        self.stored_corpus = StoredCorpus(database, build.corpus or 0)
        self.has_corpus = build.corpus is not None
        self.dictionary = Dictionary(self.stored.terms(), self.stored.words)
        self.terms = self.dictionary.terms
        self.messages = CandidateMessages(self.terms)
        self.models = self.stored.models()
        state, self.patterns = self.stored.rankers()
        self.rankers = RankerState.model_validate(state)
        stored = self.stored.models(internal=True)
        self.ranked_by = {name: stored[name] for name in self.rankers.models.values()}
        read = ", ".join(name for name in self.ranked_by if name in self.models)
        read += " (a preliminary build; the full one is on its way)" * build.preliminary
        self.descriptions = {r: f"fitted on {ranker.origin}, over {read}" for r, ranker in self.rankers.rankers.items()}
        self.verdict_index = VerdictIndex(database, build.space, self.dictionary)
        self.lists = {
            name: mapped(database, f"lists-{self.id}-{place}", partial(self._read_lists, name))
            for place, name in enumerate([*self.models, *map(list_name, Relation)])
        }
        self._parts: dict[object, Any] = {}
        self._loading = threading.RLock()

    def _read_lists(self, name: str) -> Ragged:
        return self.stored.lists(name, len(self.terms), CANDIDATE if name in self.models else PROPOSAL)

    def model(self, name: str) -> ModelInfo:
        """The first, where no name is given."""
        if model := self.models.get(name or next(iter(self.models))):
            return model
        raise NotFoundError(f"no model is named {name[:63]!r}; use one of: {', '.join(self.models)}")

    def vectors(self, model: ModelInfo) -> Vectors:
        def load() -> Vectors:
            rows = self.stored.vectors(model, range(len(self.terms)))
            return ByContext(rows) if model.sparse and model.name in self.ranked_by else Vectors(rows)

        return self.part(("vectors", model.id), lambda: mapped(self.stored.database, f"model-{model.id}", load))

    def known(self, ranking: ModelInfo | Relation) -> Mask:
        """The terms that have a place in a ranking."""
        if isinstance(ranking, Relation):
            return self.part("ranked", lambda: reduce(or_, map(self.known, self.ranked_by.values())))
        return self.part(
            ("known", ranking.id), lambda: np.isin(np.arange(len(self.terms)), self.stored.with_vector(ranking))
        )

    def contexts(self, model: ModelInfo) -> Sequence[str]:
        return self.part(("contexts", model.id), lambda: self.stored.contexts(model))

    def recipe(self, model: ModelInfo) -> Recipe | None:
        return self.part(("recipe", model.id), lambda: self.stored.recipe(model))

    def loaded_model(self, name: str) -> LoadedModel:
        model = self.models.get(name) or self.ranked_by[name]
        return LoadedModel(self.vectors(model), self.recipe(model))

    def profiles(self) -> Sequence[Profile]:
        return self.part("profiles", self.stored.profiles)

    def corpus(self) -> Corpus:
        def load() -> Corpus:
            stored = self.stored_corpus
            positions = mapped(stored.database, f"corpus-{stored.id}", lambda: Positions(stored.words()))
            return Corpus(stored, positions, self.stored.annotation(), self.dictionary)

        if not self.has_corpus:
            raise NotFoundError("this space has no corpus, only imported vectors")
        return self.part("corpus", load)

    def quoter(self) -> Quoter:
        return self.part("quoter", lambda: Quoter(self.corpus(), self.language))

    def learnt(self) -> set[tuple[Relation, int]]:
        return self.part("learnt", self.stored.learnt_terms)

    def facts(self) -> Facts:
        def load() -> Facts:
            vectors = {name: self.vectors(model) for name, model in self.ranked_by.items()}
            return Facts(self.rankers, self.terms, vectors, self.profiles())

        return self.part("facts", load)

    def part(self, key: object, load: Callable[[], T]) -> T:
        """Something that is made from the build once, when it is first asked for."""
        if key not in self._parts:
            with self._loading:
                if key not in self._parts:
                    # Free of the caller's deadline, or hasty callers would begin it again and again.
                    self._parts[key] = Context().run(load)
        part: T = self._parts[key]
        return part
