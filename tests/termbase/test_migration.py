"""A termbase that dda2b09 stored, after the migration. dda2b09.tbx is that release's own export of it."""

from termspace import pb
from termspace.termbase.formats import read_concepts
from tests.released import FOLDER, restore_released
from tests.termbase.editors import Editor


def contents(concepts):
    return {c.id: (c.terms, c.subject, c.definitions, c.notes, c.fields, set(c.links)) for c in concepts}


def test_it_exports_the_same_and_its_whole_history_can_be_undone(site):
    secrets = restore_released(site.dsn, "dda2b09")
    released = read_concepts((FOLDER / "dda2b09.tbx").read_bytes(), "dda2b09.tbx", ["en"])
    with site.serve("--no-builds") as service:
        ana = Editor(service.address, space="wind-en", token=secrets["ana"])
        assert contents(ana.read_back()) == contents(released)
        shown = ana.ask("Related", term="rain", relation="RELATION_SYNONYM").decisions
        assert {decision.related.lower(): decision.verdict for decision in shown} == {
            "precipitation": pb.VERDICT_RELABELLED,
            "snow": pb.VERDICT_REJECTED,
        }

        # The release did not remember this file. An editor has added `mast` since.
        table = "id,en,fr,definition\nc1,nacelle,nacelle,The housing on a tower.\nc2,tower,mât,A support.\n"
        answer = ana.load("client.csv", table, dry_run=True)
        assert (answer.created, answer.updated, [c.in_file for c in answer.conflicts]) == (0, 0, ["A support."])

        for change in ana.ask("ListChanges", limit=1000).changes:
            if change.action != "undo" and not change.undone_in:
                ana.undo(change.id)
        assert ana.concepts() == []
        assert not ana.ask("Related", term="rain", relation="RELATION_SYNONYM").decisions
