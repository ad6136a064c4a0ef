"""Load builds ahead of their callers, so that a first call is as quick as a later one."""

import ctypes
import gc
import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress

from google.protobuf.message import Message

from service.builds.catalogue import Catalogue
from service.builds.snapshot import Snapshot
from service.builds.view import View
from service.call import Call
from service.rpcs import RPCS
from termspace import pb
from termspace.errors import TermspaceError
from termspace.store.builds.listing import BuildInfo
from termspace.store.builds.presence import presence
from termspace.vectors.lists import LIST_LENGTH
from termspace.wire import RELATIONS

_log = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 1


def keep_warm(catalogue: Catalogue) -> None:
    """Returns when the newest active build is loaded, and goes on with others until the catalogue stops."""
    loaded = threading.Event()
    threading.Thread(target=_keep_warm, args=(catalogue, loaded), daemon=True).start()
    loaded.wait()


def _keep_warm(catalogue: Catalogue, loaded: threading.Event) -> None:
    warmer = _Warmer(catalogue)
    while not catalogue.stopped.is_set():
        # The catalogue reports a database that is down.
        with suppress(TermspaceError), presence(catalogue.database) as hold:
            while not catalogue.stopped.is_set():
                catalogue.refreshed.clear()
                if not loaded.is_set():
                    warmer.load(sorted(catalogue.view.active.values(), key=lambda build: build.id)[-1:])
                    loaded.set()
                coming = [build for build in catalogue.view.builds.values() if build.coming]
                warmer.load(coming)
                hold({build.id for build in coming})
                if not warmer.load_one_in_use():
                    catalogue.refreshed.wait(_HEARTBEAT_SECONDS)
        loaded.set()
        catalogue.stopped.wait(_HEARTBEAT_SECONDS)


class _Warmer:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._rehearsed: set[tuple[int, int | None]] = set()

    def load(self, builds: Iterable[BuildInfo]) -> None:
        for build in builds:
            if build.version in self._rehearsed:
                continue
            self._rehearsed.add(build.version)
            try:
                _rehearse(self._catalogue, build)
            except Exception as error:  # the first request for the build tries again, and reports it
                _log.warning("build not loaded", extra={"build": build.id, "cause": str(error)})
            _give_memory_back()

    def load_one_in_use(self) -> bool:
        """A first call loads only what it needs, and the rest follows here. Says whether there was such a build."""
        builds, held = self._catalogue.view.builds.values(), self._catalogue.held
        if dropped := self._rehearsed - {build.version for build in builds if build.coming or build in held}:
            self._rehearsed -= dropped
            gc.collect()  # a build's parts refer to each other
            _give_memory_back()
        waiting = [build for build in builds if build.active and build in held and build.version not in self._rehearsed]
        self.load(waiting[:1])
        return bool(waiting)


def _rehearse(catalogue: Catalogue, build: BuildInfo) -> None:
    """Asking one question of each kind loads whatever such questions need."""
    view = View(catalogue.view.generation(build.termbase), [build._replace(active=True)], {})
    call = Call(catalogue, view, build.space, None)
    snapshot = call.snapshot()
    for model in snapshot.ranked_by.values():
        snapshot.recipe(model)  # for a phrase that is no term
    for request in _questions(snapshot):
        with suppress(TermspaceError):  # not every build can answer every kind
            RPCS[request.DESCRIPTOR.name.removesuffix("Request")].answer(call, request)


def _questions(snapshot: Snapshot) -> Iterator[Message]:
    term, other = (snapshot.terms[id_].key for id_ in (len(snapshot.terms) // 20, 0))
    yield pb.CompleteRequest(prefix=term)
    yield pb.ResolveRequest(term=f"{term}qq")
    for model in snapshot.models:
        yield pb.NeighboursRequest(term=term, model=model, limit=LIST_LENGTH)
        yield pb.CompareRequest(term=term, other=other, model=model)
        yield pb.GraphRequest(term=term, model=model)
    for relation in RELATIONS:
        yield pb.RelatedRequest(term=term, relation=relation, limit=LIST_LENGTH)
        yield pb.ExplainRequest(term=term, related=other, relation=relation)
    yield pb.ConcordanceRequest(term=term)
    yield pb.CollocatesRequest(term=term)
    yield pb.ExamplesRequest(term=term)
    yield pb.DefinitionsRequest(term=term)
    yield pb.ListTermCandidatesRequest()


def _give_memory_back() -> None:
    """glibc would keep what loading has freed."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
