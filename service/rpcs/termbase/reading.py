"""Describe, list and audit concepts."""

import base64
from collections import Counter
from collections.abc import Sequence

from pydantic import TypeAdapter

from service.call import Call, page_token, read_page_token
from service.limits import page_size
from service.rpcs.termbase.access import language_of, languages_of, read, refuse_nul
from service.rpcs.termbase.messages import FLAW_CODES, FLAWS, concept_messages, state_of, status_of
from termspace import pb
from termspace.errors import InvalidInputError
from termspace.language.codes import required_tag
from termspace.store.termbase.browsing import Selection, counts, page_of_concepts
from termspace.store.termbase.findings import page_of_findings
from termspace.store.termbase.stored import Stored
from termspace.termbase.facets import OWN_FLAWS
from termspace.termbase.naming import term_named

_PLACE = TypeAdapter(tuple[str, str])


def describe_termbase(call: Call, _request: pb.DescribeTermbaseRequest) -> pb.DescribeTermbaseResponse:
    with read(call) as stored:
        response = pb.DescribeTermbaseResponse(
            name=call.termbase, revision=stored.revision(), concepts=counts(stored, "all").get("", 0)
        )
        languages = Counter(dict.fromkeys(languages_of(call), 0) | counts(stored, "language:"))
        for name, count in languages.most_common():
            response.languages.add(name=name, concepts=count)
        for name, count in counts(stored, "subject:").items():
            response.subjects.add(name=name, concepts=count)
    return response


def list_concepts(call: Call, request: pb.ListConceptsRequest) -> pb.ListConceptsResponse:
    limit = page_size(request.limit)
    wanted = _selection(request)
    with read(call) as stored:
        response = pb.ListConceptsResponse(revision=stored.revision())
        if request.HasField("id"):
            places = [("", stored.concept(request.id).id)]
        else:
            places = page_of_concepts(stored, wanted, _place(request.page_token), limit + 1)
        response.concepts.extend(concept_messages(stored, [id_ for _, id_ in places[:limit]], language_of(call)))
        if wanted.term is not None:
            _mark_matches(response.concepts, stored, wanted.term, wanted.language or language_of(call))
    if call.token and not call.token.may_edit:
        for concept in response.concepts:
            concept.ClearField("comments")
    if len(places) > len(response.concepts):
        last = places[len(response.concepts) - 1]
        response.next_page_token = base64.urlsafe_b64encode(_PLACE.dump_json(last)).decode()
    return response


def audit_termbase(call: Call, request: pb.AuditTermbaseRequest) -> pb.AuditTermbaseResponse:
    _, start = read_page_token(request.page_token)
    end = start + page_size(request.limit)
    flaws = [flaw for flaw, code in FLAW_CODES.items() if request.flaw in (pb.FLAW_UNSPECIFIED, code)]
    with read(call) as stored:
        found, total = page_of_findings(stored, languages_of(call), flaws, slice(start, end))
    response = pb.AuditTermbaseResponse(total=total, next_page_token=page_token(0, end) if total > end else "")
    for finding in found:
        response.findings.add(flaw=FLAW_CODES[finding.flaw], text=finding.text, concepts=finding.concepts)
    return response


def _mark_matches(messages: Sequence[pb.Concept], stored: Stored, text: str, language: str) -> None:
    concepts = stored.concepts(message.id for message in messages)
    for message in messages:
        term = term_named(concepts[message.id], text, language)
        message.matched_term = term.text if term else ""


def _selection(request: pb.ListConceptsRequest) -> Selection:
    refuse_nul(request.term, request.query, request.parent, request.subject)
    if request.flaw and FLAWS.get(request.flaw) not in OWN_FLAWS:
        names = ", ".join(pb.Flaw.Name(FLAW_CODES[flaw]) for flaw in OWN_FLAWS)
        raise InvalidInputError(f"flaw must be one of {names}; an audit finds the others")
    return Selection(
        term=request.term if request.HasField("term") else None,
        query=request.query,
        parent=request.parent if request.HasField("parent") else None,
        top=request.top,
        language=request.language and required_tag(request.language),
        lacks_language=request.lacks_language and required_tag(request.lacks_language),
        status=status_of(request.status),
        subject=request.subject,
        flaw=FLAWS.get(request.flaw),
        state=state_of(request.state) if request.state else None,
        commented=request.commented,
    )


def _place(token: str) -> tuple[str, str] | None:
    if not token:
        return None
    try:
        place = _PLACE.validate_json(base64.urlsafe_b64decode(token))
    except ValueError:
        raise InvalidInputError("page_token is malformed; send the previous page's next_page_token") from None
    refuse_nul(*place)
    return place
