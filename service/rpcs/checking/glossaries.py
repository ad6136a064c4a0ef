"""Each termbase's glossaries in memory. After an edit, only the concepts that changed are read again."""

import threading
from contextvars import Context
from weakref import WeakKeyDictionary

from service.builds.view import View
from service.call import Call
from service.rpcs.termbase.access import read
from termspace.termbase.checking.glossary import Glossary


class _KeptGlossary:
    def __init__(self, language: str) -> None:
        self._glossary = Glossary(language)
        self._generation: int | None = None
        self._revision: int | None = None
        self._updating = threading.Lock()

    def current(self, call: Call) -> Glossary:
        generation = call.generation  # before reading, or an edit meanwhile would be missed
        with self._updating:
            if self._generation != generation:
                Context().run(self._update, call)  # free of this caller's deadline, since all will need it
                self._generation = generation
        return self._glossary

    def _update(self, call: Call) -> None:
        with read(call) as stored:
            revision = stored.revision()
            changed = set() if self._revision is None else stored.changed_since(self._revision)
            concepts = stored.all_concepts() if self._revision is None else stored.concepts(changed)
        self._glossary.update(concepts.values(), removed=changed - concepts.keys())
        self._revision = revision


# A view ends when the database is lost or its spaces change, and either may bring another history.
_KEPT: WeakKeyDictionary[View, dict[tuple[str, str], _KeptGlossary]] = WeakKeyDictionary()


def glossary_of(call: Call, language: str) -> Glossary:
    kept, key = _KEPT.setdefault(call.view, {}), (call.termbase, language)
    return (kept.get(key) or kept.setdefault(key, _KeptGlossary(language))).current(call)


def has_glossary(call: Call, language: str) -> bool:
    return (call.termbase, language) in _KEPT.get(call.view, {})
