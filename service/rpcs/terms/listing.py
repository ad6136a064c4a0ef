"""Term candidates by the page, and as a table."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from service.call import Call
from service.limits import MAX_ANSWER_BYTES, in_chunks, page_size
from service.rpcs.terms.selecting import CandidateSelection
from service.rpcs.terms.tables import FORMATS, HEADINGS, row_of
from termspace import pb
from termspace.base.deadline import check_deadline
from termspace.errors import InvalidInputError
from termspace.wire import MAX_PAGE


class _Place(NamedTuple):
    build: int
    revision: int | None = None
    rank: int = 0
    """Among all the candidates, so that those settled meanwhile shift nothing."""


def list_term_candidates(call: Call, request: pb.ListTermCandidatesRequest) -> pb.ListTermCandidatesResponse:
    limit = page_size(request.limit)
    place = _read_token(request.page_token) if request.page_token else _Place(request.build)
    selection = CandidateSelection(call, place.build, request.filter, request.reference, place.revision)
    response = pb.ListTermCandidatesResponse(
        build=selection.loaded.snapshot.id,
        revision=selection.revision,
        total=selection.passes.sum(),
        likely_total=(selection.passes & selection.likely).sum(),
        accepted_total=selection.now.accepted.sum(),
        rejected_total=selection.now.rejected.sum(),
    )
    ranks = place.rank + np.flatnonzero(selection.passes[selection.order[place.rank :]])
    size = 0
    for message in selection.messages(selection.order[ranks[:limit]].tolist(), sentences=request.sentences):
        response.terms.append(message)
        if (size := size + message.ByteSize()) >= MAX_ANSWER_BYTES / 2:
            break
    if len(response.terms) < len(ranks):
        response.next_page_token = f"{response.build}-{selection.revision}-{ranks[len(response.terms)]}"
    return response


def export_term_candidates(
    call: Call, request: pb.ExportTermCandidatesRequest
) -> Iterator[pb.ExportTermCandidatesResponse]:
    if request.format not in FORMATS:
        raise InvalidInputError(f"format must be one of {', '.join(FORMATS)}")
    revision = request.revision if request.HasField("revision") else None
    selection = CandidateSelection(call, request.build, request.filter, request.reference, revision, as_listed=True)
    chosen = selection.order[selection.passes[selection.order]][: request.limit or None].tolist()
    rows: list[Sequence[str | float]] = [HEADINGS]
    for start in range(0, len(chosen), MAX_PAGE):
        check_deadline()
        rows += map(row_of, selection.messages(chosen[start : start + MAX_PAGE], sentences=True))
    data = FORMATS[request.format](rows)
    for chunk in in_chunks(data):
        yield pb.ExportTermCandidatesResponse(data=chunk)


def _read_token(token: str) -> _Place:
    if not re.fullmatch(r"[0-9]{1,10}(-[0-9]{1,10}){2}", token):
        raise InvalidInputError("page_token is malformed; send the previous page's next_page_token")
    return _Place(*map(int, token.split("-")))
