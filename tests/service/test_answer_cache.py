"""Which cached answers a change ends."""

from service.api import Api, Caller
from service.builds.catalogue import Catalogue
from termspace import pb
from termspace.store.database import Database


def ask(api, method, **fields):
    request = getattr(pb, f"{method}Request")(**fields)
    return getattr(pb, f"{method}Response").FromString(api.answer(method, request.SerializeToString(), Caller()))


def api_of(database):
    catalogue = Catalogue(database)
    catalogue.refresh()
    return Api(catalogue)


def test_a_decision_reads_no_build_and_keeps_the_answers_that_it_cannot_change(site, monkeypatch):
    site.build()
    with Database(site.dsn) as database:
        api, relation = api_of(database), pb.RELATION_SYNONYM
        view, question = api.catalogue.view, pb.NeighboursRequest(term="rain").SerializeToString()
        neighbours = api.answer("Neighbours", question, Caller())
        first = ask(api, "Related", term="rain", relation=relation).candidates[0].term
        ask(api, "Decide", term="rain", related=first, relation=relation, verdict=pb.VERDICT_ACCEPTED)
        assert api.catalogue.view is view
        assert api.answer("Neighbours", question, Caller()) is neighbours
        assert ask(api, "Related", term="rain", relation=relation).candidates[0].verdict == pb.VERDICT_ACCEPTED
