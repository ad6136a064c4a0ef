"""The term candidates that wait for an entry, by the page."""

import re
from copy import copy
from itertools import islice
from typing import NamedTuple

from service.call import Call
from service.rpcs.termbase.access import read
from service.rpcs.terms.selecting import CandidateSelection
from termspace import pb
from termspace.entries.stored import is_written
from termspace.errors import InvalidInputError

_Filter = pb.TermCandidateFilter


class WaitingPage(NamedTuple):
    terms: list[str]
    next_page_token: str


def waiting_page(call: Call, wanted: _Filter, limit: int, page_token: str) -> WaitingPage:
    """The order is that of the first page's revision, so that accepting an entry shifts nothing."""
    revision, start = _read_token(page_token, call.active.id)
    chosen = _selection(call, wanted, _Filter.STATE_IN_TERMBASE, revision)
    likely = _selection(call, wanted, _Filter.STATE_OPEN, chosen.revision)
    queue = [candidate for one in (chosen, likely) for candidate in one.order[one.passes[one.order]].tolist()]
    with read(call) as stored:

        def waits(place: int) -> bool:
            concepts = stored.concepts(chosen.now.concepts.get(queue[place], ())).values()
            return not chosen.now.rejected[queue[place]] and not any(map(is_written, concepts))

        places = list(islice(filter(waits, range(start, len(queue))), limit + 1))
    return WaitingPage(
        [chosen.loaded.spellings.head(queue[place]) for place in places[:limit]],
        f"{call.active.id}-{chosen.revision}-{places[limit]}" if len(places) > limit else "",
    )


def _selection(
    call: Call, wanted: _Filter, state: "_Filter.State.ValueType", revision: int | None
) -> CandidateSelection:
    wanted = copy(wanted)
    wanted.state, wanted.likely = state, state == _Filter.STATE_OPEN and not wanted.defined
    return CandidateSelection(call, 0, wanted, "", revision, as_listed=True)


def _read_token(token: str, build: int) -> tuple[int | None, int]:
    if not token:
        return None, 0
    if not (parts := re.fullmatch(rf"{build}-([0-9]{{1,10}})-([0-9]{{1,10}})", token)):
        raise InvalidInputError("page_token is malformed, or from another build; start from the first page")
    return int(parts[1]), int(parts[2])
