"""A dump of the database is a whole backup."""

import subprocess

from termspace import pb
from termspace.store.embedded.programs import programs
from tests.support import GOLD, Site

ACCEPT = pb.DecideRequest(term="rain", related="snow", relation="RELATION_SYNONYM", verdict="VERDICT_ACCEPTED")


def test_a_dump_restores_into_a_new_server(site, own_server):
    site.build(
        models={"narrow": {"kind": "bow"}, "svd": {"kind": "bow", "reduce": "svd", "dimensions": 8, "index": "hnsw"}}
    )
    site.write("gold.csv", GOLD)

    def answers(client):
        history = client.call(client.stub.ListEvaluations, pb.ListEvaluationsRequest())
        return client.related("rain", "synonym"), client.neighbours("rain", model="svd", limit=60), history

    with site.serve() as service:
        service.client.call(service.client.stub.Decide, ACCEPT)
        site.run(
            "termspace-eval",
            "nightly",
            "--config",
            site.write("nightly.toml", f'gold = "gold.csv"\naddress = "{service.address}"'),
        )
        before = answers(service.client)
    dump = subprocess.run([programs() / "pg_dump", "--format=custom", site.dsn], capture_output=True, check=True).stdout
    subprocess.run([programs() / "pg_restore", "--no-owner", "--dbname", own_server.dsn], input=dump, check=True)
    with Site(site.folder, own_server.dsn).serve() as restored:
        assert answers(restored.client) == before
        another = pb.DecideRequest(term="rain", related="hail", relation=ACCEPT.relation, verdict=ACCEPT.verdict)
        assert restored.client.call(restored.client.stub.Decide, another).decision.id == 2
    assert (len(before[0].decisions), len(before[2].runs)) == (1, 1)
