"""The texts that a space's termbase has in its language, in memory."""

from collections.abc import Mapping, Sequence

from termspace.language.codes import code_of
from termspace.store.database import Database
from termspace.store.termbase.stored import reading


class Mentions:
    """Normalised texts of terms and of decisions. Catching up reads only what has changed."""

    def __init__(self, database: Database, space: str) -> None:
        self._database = database
        self._space = space
        self._start("", "")

    def _start(self, termbase: str, language: str) -> None:
        self.termbase = termbase
        self.language = language
        self._revision = 0
        self._last_decided = 0
        self._decided: set[str] = set()
        self._keys: dict[str, list[str]] = {}
        self._concepts: dict[str, tuple[str, ...]] = {}
        self._copy: Mapping[str, Sequence[str]] | None = None

    def __contains__(self, key: str) -> bool:
        return key in self._concepts or key in self._decided

    def concepts(self) -> Mapping[str, Sequence[str]]:
        """Ids by text. Later changes leave the result as it is."""
        if self._copy is None:
            self._copy = dict(self._concepts)
        return self._copy

    def catch_up(self) -> None:
        home = self._database.rows("home_of_space", space=self._space)
        if not home:  # its first build is being loaded, and is not active yet
            return
        [(termbase, language)] = home
        if (termbase, code_of(language)) != (self.termbase, self.language):
            self._start(termbase, code_of(language))
        with reading(self._database, termbase) as stored:
            revision = stored.revision()
            query = "changed_term_keys" if self._revision else "term_keys"
            terms = stored.rows(query, language=self.language, after=self._revision)
            decided = stored.rows("decided_keys", after=self._last_decided)
        self._revision = revision
        self._replace(terms)
        for number, *keys in decided:
            self._last_decided = max(self._last_decided, number)
            self._decided.update(keys)

    def _replace(self, rows: Sequence[tuple[str, str | None]]) -> None:
        """Each row is a concept and a text that it has now, if any."""
        changed: dict[str, list[str]] = {id_: [] for id_, _ in rows}
        for id_, key in dict.fromkeys(rows):
            if key is not None:
                changed[id_].append(key)
        for id_, keys in changed.items():
            old = self._keys.get(id_, [])
            self._keys[id_] = keys
            for key in {*old} ^ {*keys}:
                self._copy = None
                others = tuple(other for other in self._concepts.get(key, ()) if other != id_)
                if ids := (*others, id_) if key in keys else others:
                    self._concepts[key] = ids
                else:
                    del self._concepts[key]
