"""What an editor decides on a pair is what she gets back."""

import psycopg
import pytest

from termspace import InvalidInputError, NotFoundError, pb
from termspace.errors import ConflictError
from tests.released import restore_released
from tests.support import eventually, toy_text
from tests.termbase.editors import Editor, concept

LONG_HISTORY = 10_000
FILL_HISTORY = f"""
INSERT INTO changes (termbase, action, summary, editor)
SELECT 'toy', 'decide', 'Rejected', 'ana' FROM generate_series(1, {LONG_HISTORY});
INSERT INTO decisions (id, space, termbase, language, term, related, term_key, related_key, relation, direction, editor)
SELECT id, 'toy', 'toy', 'en', 'a' || id, 'b' || id, 'a' || id, 'b' || id, 'synonym', 0, 'ana' FROM changes;
ANALYZE
"""
ROWS_READ = """
SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_user_tables WHERE relname IN ('changes', 'decisions')
"""
OTHER_SESSIONS = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"


def verdict_on(editor, term, related, relation="synonym"):
    return next(c.verdict for c in editor.client.related(term, relation, limit=100).candidates if c.term == related)


@pytest.mark.parametrize("format_", ["tbx", "ttl"])
def test_synonymy_is_not_transitive(editors, format_):
    ana, _ = editors
    ana.decide("power", "authority")
    ana.decide("power", "electricity")
    ana.decide("authority", "electricity", verdict="rejected")
    assert [len(found.terms) for found in ana.read_back(format_)] == [1, 1, 1]
    assert ana.relations(format_, "entries") == {("authority", "synonym", "power"), ("electricity", "synonym", "power")}


def test_a_verdict_is_seen_and_changed_from_either_term(editors):
    ana, _ = editors
    ana.decide("rain", "snow")
    assert verdict_on(ana, "snow", "rain") == pb.VERDICT_ACCEPTED
    assert len(ana.ask("ListDecisions", term="snow").decisions) == 1
    ana.decide("snow", "rain", verdict="rejected")
    assert (verdict_on(ana, "rain", "snow"), ana.relations()) == (pb.VERDICT_REJECTED, set())


def test_a_rejection_ends_a_chain_of_relabellings(editors):
    ana, _ = editors
    ana.decide("tax", "tariff", instead="antonym")
    ana.decide("tax", "tariff", instead="narrower")
    assert ana.relations() == {("tariff", "broader", "tax")}
    ana.decide("tax", "tariff", verdict="rejected")
    assert (ana.relations(), ana.findings("OVERRULED")) == (set(), [])


def test_accepting_again_keeps_the_direction(editors):
    ana, ben = editors
    ana.decide("rain", "drizzle", "narrower")
    ben.decide("drizzle", "rain", "hierarchy")
    ana.decide("rain", "drizzle", "hierarchy")
    assert ana.relations() == {("drizzle", "broader", "rain")}


def test_a_cycle_is_refused_by_name(editors):
    ana, _ = editors
    ana.decide("drizzle", "rain", "broader")
    ana.decide("rain", "weather", "broader", partitive=True)
    with pytest.raises(InvalidInputError, match="cycle") as refusal:
        ana.decide("drizzle", "weather", "narrower")
    assert all(name in str(refusal.value) for name in ("drizzle", "rain", "weather"))
    assert len(ana.ask("ListDecisions").decisions) == 2


def test_no_editor_is_overruled_in_silence(editors):
    ana, ben = editors
    seen = ben.revision()
    ana.decide("rain", "snow")
    with pytest.raises(ConflictError, match=r"by ana .*Accepted 'rain' and 'snow'"):
        ben.decide("snow", "rain", verdict="rejected", revision=seen)
    ben.decide("snow", "rain", verdict="rejected", revision=ben.revision())
    [finding] = ana.findings("OVERRULED")
    assert finding.index("by ana") < finding.index("overruled") < finding.index("by ben")


def test_rejecting_two_terms_of_a_concept_parts_them_until_it_is_undone(editors):
    ana, _ = editors
    ana.edit(create=concept("c1", "rain", "drizzle", "hail"))
    before = ana.relations()
    rejection = ana.decide("hail", "rain", verdict="rejected")
    assert ana.relations() == before - {("hail", "synonym", "rain")}
    ana.undo(rejection.id)
    assert (ana.relations(), ana.names()) == (before, ["rain"])


def test_a_text_is_recorded_as_the_word_that_it_is(site):
    lines = ["They leave town {}.", "They left the city {}.", "We leave port {}.", "La pêche {}.", "Le péché {}."]
    text = toy_text() + "".join(f"\n\n{line.format(number)}" for line in lines for number in range(6))
    site.build(text + "\n\nThe physician came.", annotation=None, vocabulary={"min_count": 2})
    with site.serve("--no-builds") as service:
        ana = Editor(service.address, space="toy")
        assert ana.ask("Resolve", term="left").term.term == "leave"
        for typed, recorded in {"left": "left", "physician": "physician", "SNOW ": "snow", "pêche": "pêche"}.items():
            assert ana.decide("river", typed, as_typed=False).related == recorded
        with pytest.raises(NotFoundError, match="--as-typed"):
            ana.decide("rain", "unicorn", as_typed=False)
        assert ana.decide("Rain", "=Unicorn  horn").related == "=Unicorn  horn"

        second = site.build(text.replace("pêche", "péché"))
        eventually(lambda: ana.client.related("river", "synonym").build == second)
        assert not ana.client.related("péché", "synonym").decisions
        assert ("pêche", "synonym", "river") in ana.relations()


def test_of_released_decisions_that_contradict_each_other_the_latest_stands(site):
    secrets = restore_released(site.dsn)
    with site.serve("--no-builds") as service:
        ana = Editor(service.address, space="energy", token=secrets["ana"])
        assert [decision.id for decision in ana.ask("ListDecisions", limit=100).decisions] == list(range(21, 0, -1))
        standing = {
            ("rain", "synonym", "sleet"),
            ("precipitation", "narrower", "rain"),
            ("coal", "broader", "fuel"),
            ("heavy", "antonym", "light"),
            ("protect", "derivative", "protection"),
            ("wind farm", "frame", "wind turbine"),
            ("basket", "frame", "market"),
            ("authority", "synonym", "power"),
            ("electricity", "synonym", "power"),
            ("cheap", "antonym", "costly"),
            ("harbour", "broader", "town"),
        }
        assert ana.relations() == ana.relations("tbx", "entries") == standing
        overruled = [int(text.split()[1]) for text in ana.findings("OVERRULED")]
        assert overruled == [13, 15, 17, 18, 20]
        ana.ask("Undo", id=14)
        assert ana.relations() == standing | {("diesel", "synonym", "oil")}


def test_no_call_reads_the_whole_history(site):
    site.build()
    with psycopg.connect(site.dsn, autocommit=True) as connection:
        connection.execute(FILL_HISTORY)
    with psycopg.connect(site.dsn, autocommit=True) as connection:

        def rows_read():
            eventually(lambda: not connection.execute(OTHER_SESSIONS).fetchall())  # a session reports as it ends
            return connection.execute(ROWS_READ).fetchone()[0]

        before = rows_read()
        with site.serve("--no-builds") as service:
            ana = Editor(service.address, space="toy")
            for number in range(10):
                decision = ana.decide("rain", f"word {number}", revision=ana.revision())
                assert len(ana.client.related("rain", "synonym").decisions) == 1
                assert (
                    len(ana.ask("ListDecisions", page_token=ana.ask("ListDecisions").next_page_token).decisions) == 20
                )
                assert len(ana.ask("ListDecisions", term="rain").decisions) == number + 1
                ana.ask("Undo", id=decision.id)
        # The service reads it once, to learn which terms have any decision.
        assert LONG_HISTORY <= rows_read() - before < 2 * LONG_HISTORY
