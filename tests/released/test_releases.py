"""What a release stored opens whole."""

import pytest
from google.protobuf.json_format import MessageToDict, ParseDict

from termspace import Client, ForbiddenError, UnauthenticatedError, pb
from tests.released import RELEASES, record_of, restore_released
from tests.support import ask


def differences(recorded, given, path):
    """Where `given` departs from what was recorded. It may have more fields."""
    if isinstance(recorded, dict):
        for key, value in recorded.items():
            yield from differences(value, given[key], f"{path}.{key}") if key in given else [f"{path}.{key} is gone"]
    elif isinstance(recorded, list):
        if len(given) != len(recorded):
            yield f"{path} has {len(given)} entries, not {len(recorded)}"
        for place, pair in enumerate(zip(recorded, given, strict=False)):
            yield from differences(*pair, f"{path}[{place}]")
    elif given != (pytest.approx(recorded, abs=1e-3) if isinstance(recorded, float) else recorded):
        yield f"{path} is {given!r}, not {recorded!r}"


@pytest.fixture(scope="module", params=RELEASES)
def opened(request, new_site):
    """The release's record, and a client for each holder of a token."""
    site = new_site()
    secrets = restore_released(site.dsn, request.param)
    with site.serve("--no-builds") as service:
        clients = {holder: Client(service.address, token=secret) for holder, secret in secrets.items()}
        yield record_of(request.param), clients


def test_it_holds_all_that_the_release_said(opened):
    record, clients = opened
    found = []
    for held in record["holdings"]:
        request = ParseDict(held["request"], getattr(pb, f"{held['method']}Request")())
        answer = ask(clients[held["holder"]], held["method"], request)
        found += differences(held["answer"], MessageToDict(answer), f"{held['method']} {held['request']}")
    assert found == []


def test_it_exports_the_same_pairs(opened):
    record, clients = opened
    export = record["export"]
    client = clients[export["holder"]]
    parts = client.stream(client.stub.Export, pb.ExportRequest(space=export["space"], format="csv"))
    rows = b"".join(part.data for part in parts).decode("utf-8-sig").splitlines()
    assert sorted(rows[1:]) == export["pairs"]


def test_its_tokens_keep_their_rights(opened):
    _, clients = opened
    with pytest.raises(UnauthenticatedError):
        ask(clients["gone"], "ListSpaces")
    with pytest.raises(ForbiddenError):
        ask(clients["reader"], "Undo", id=1)


def test_its_builds_rank_and_quote_and_its_termbase_takes_new_verdicts(opened):
    _, clients = opened
    reader = clients["reader"]
    [space] = ask(reader, "ListSpaces").spaces
    for build in ask(reader, "ListBuilds").builds:
        related = ask(reader, "Related", build=build.id, term="oak", relation="RELATION_SYNONYM", limit=3)
        assert "pine" in [candidate.term for candidate in related.candidates]
        [definition] = ask(reader, "Definitions", build=build.id, term="precipitation", limit=1).sentences
        assert definition.text.startswith("Precipitation is the water")
    verdict = {"term": "pine", "related": "field", "relation": "RELATION_FRAME", "verdict": "VERDICT_ACCEPTED"}
    decision = ask(clients["ana"], "Decide", space=space.name, **verdict).decision
    ask(clients["ana"], "Undo", space=space.name, id=decision.id)
    assert ask(reader, "ListDecisions", limit=1).decisions[0].undone_by == "ana"
