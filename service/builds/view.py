"""The catalogue at one moment, and the answers that were given under it."""

import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from cachetools import LRUCache

from termspace.store.builds.listing import BuildInfo
from termspace.store.tokens import Scope, Token

_ANSWER_BYTES = 64 * 2**20
_OVERHEAD_BYTES = 200

Question: TypeAlias = tuple[str, Scope | None, bytes]
"""A method, what its caller may see, and the serialised request."""


class Answer(NamedTuple):
    data: bytes
    termbase: str
    """The one on which it depends, if any."""
    generation: int


class View:
    """Answers are cached in it, so none outlives a change to the builds or the tokens."""

    def __init__(self, generation: int, builds: Sequence[BuildInfo], tokens: Mapping[bytes, Token]) -> None:
        self.builds = {build.id: build for build in builds}
        self.active = {build.space: build for build in builds if build.active}
        self.tokens = tokens
        self.edits: dict[str, int] = {}
        """The generation of each termbase that has changed under this view."""
        self._generation = generation
        self._answers = LRUCache[Question, tuple[Answer, int]](_ANSWER_BYTES, getsizeof=lambda sized: sized[1])
        self._lock = threading.Lock()

    def generation(self, termbase: str) -> int:
        return self.edits.get(termbase, self._generation)

    def visible(self, token: Token | None) -> Mapping[str, BuildInfo]:
        """The active builds that the token's holder may read, by space."""
        if token is None:
            return self.active
        return {space: build for space, build in self.active.items() if token.scope.covers(build)}

    def recall(self, question: Question) -> bytes | None:
        with self._lock:
            answer, _ = self._answers.get(question, (None, 0))
        return answer.data if answer and answer.generation == self.generation(answer.termbase) else None

    def remember(self, question: Question, answer: Answer) -> None:
        size = len(question[-1]) + len(answer.data) + _OVERHEAD_BYTES
        with self._lock:
            self._answers[question] = answer, size
