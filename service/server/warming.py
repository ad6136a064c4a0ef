"""Load each build before it answers, so that a first call is as quick as a later one."""

import ctypes
import logging
import threading
from collections.abc import Callable, Iterator, Set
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
    """Returns when the active builds are loaded, and goes on to load each coming one until the catalogue stops."""
    loaded = threading.Event()
    threading.Thread(target=_keep_warm, args=(catalogue, loaded), daemon=True).start()
    loaded.wait()


def _keep_warm(catalogue: Catalogue, loaded: threading.Event) -> None:
    warm: set[int] = set()
    while not catalogue.stopped.is_set():
        # The catalogue reports a database that is down.
        with suppress(TermspaceError), presence(catalogue.database) as hold:
            while not catalogue.stopped.is_set():
                catalogue.refreshed.clear()
                warm = _warm_up(catalogue, warm, hold)
                loaded.set()
                catalogue.refreshed.wait(_HEARTBEAT_SECONDS)
        loaded.set()
        catalogue.stopped.wait(_HEARTBEAT_SECONDS)


def _warm_up(catalogue: Catalogue, warm: Set[int], hold: Callable[[Set[int]], None]) -> set[int]:
    wanted = {id_: build for id_, build in catalogue.view.builds.items() if build.active or build.coming}
    for id_ in wanted.keys() - warm:
        try:
            _rehearse(catalogue, wanted[id_])
        except Exception as error:  # the first request for the build tries again, and reports it
            _log.warning("build not loaded", extra={"build": id_, "cause": str(error)})
        _give_memory_back()
    hold(wanted.keys())
    return set(wanted)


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
