"""Read any number of term candidates from a service."""

from termspace import Client, pb

_PAGE = 1000


def list_candidates(
    client: Client, request: pb.ListTermCandidatesRequest, limit: int | None = None
) -> pb.ListTermCandidatesResponse:
    """The first `limit`, or all, as one answer."""
    asked, terms = pb.ListTermCandidatesRequest(), list[pb.TermCandidate]()
    asked.CopyFrom(request)
    while True:
        asked.limit = _PAGE if limit is None else min(_PAGE, limit - len(terms))
        answer = client.call(client.extraction.ListTermCandidates, asked)
        terms += answer.terms
        if not answer.next_page_token or len(terms) == limit:
            break
        asked.page_token = answer.next_page_token
    return pb.ListTermCandidatesResponse(
        build=answer.build,
        terms=terms,
        total=answer.total,
        likely_total=answer.likely_total,
        accepted_total=answer.accepted_total,
        rejected_total=answer.rejected_total,
    )
