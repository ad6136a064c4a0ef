"""Which builds a service holds in memory."""

import json

from service.builds.holding import HeldBuilds
from termspace import Client
from termspace.store.builds.listing import list_builds
from termspace.store.database import Database
from tests.released import restore_released
from tests.support import ask, eventually


def test_the_builds_that_were_used_least_lately_make_room_and_two_always_fit(site):
    restore_released(site.dsn, "dda2b09")
    with Database(site.dsn) as database:
        first, second, third, _ = builds = list_builds(database)
        held = HeldBuilds(database, most_bytes=2**20)
        kept = held.snapshot(first)
        for build in (second, first, third):
            held.snapshot(build)
        assert [build in held for build in builds] == [True, False, True, False]
        assert held.snapshot(first) is kept
        held.keep_only([third])
        assert first not in held


def test_a_service_starts_with_its_newest_build_and_loads_the_others_when_asked(site):
    secrets = restore_released(site.dsn, "dda2b09")
    with site.serve("--no-builds") as service:

        def loaded():
            lines = map(json.loads, service.log.read_text().splitlines())
            return [line["space"] for line in lines if line["message"] == "build loaded"]

        assert loaded() == ["imported"]
        with Client(service.address, token=secrets["reader"]) as client:
            assert ask(client, "Neighbours", term="rain").candidates
        eventually(lambda: loaded() == ["imported", "wind-en"])
