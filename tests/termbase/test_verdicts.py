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
INSERT INTO decisions (id, space, termbase, language, term, related, term_stem, related_stem, relation, direction)
SELECT id, 'toy', 'toy', 'en', 'a' || id, 'b' || id, 'a' || id, 'b' || id, 'synonym', 0 FROM changes;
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
    assert (ana.relations(), ana.names()) == ({("drizzle", "synonym", "rain")}, ["hail", "rain"])
    ana.undo(rejection.id)
    assert (ana.relations(), ana.names()) == (before, ["rain"])


def test_a_verdict_goes_to_the_meaning_that_is_named_and_an_ambiguous_text_is_refused(editors):
    ana, _ = editors
    ana.edit({"create": concept("z", "rain", subject="Weather")}, {"create": concept("a", "rain", subject="Music")})
    assert [found.id for found in ana.concepts(term="rain")] == ["z", "a"]
    with pytest.raises(InvalidInputError, match=r"z \('rain': Weather\), a \('rain': Music\)"):
        ana.decide("rain", "snow")
    ana.decide("rain", "snow", concept="z")
    ana.decide("", "snow", verdict="rejected", concept="a")
    assert [len(ana.concept(id_).links) for id_ in "za"] == [1, 0]
    shown = [ana.ask("Related", term="rain", relation="RELATION_SYNONYM", concept=id_).decisions for id_ in "za"]
    assert [decision.verdict for [decision] in shown] == [pb.VERDICT_ACCEPTED, pb.VERDICT_REJECTED]


def test_a_plural_is_the_same_term(editors):
    ana, _ = editors
    ana.decide("gait", "steps")
    ana.decide("gait", "step", instead="narrower")
    assert (ana.relations(), ana.names(term="Step")) == ({("gait", "narrower", "steps")}, ["steps"])
    ana.decide("gait", "step", verdict="rejected")
    assert ana.concepts() == []
    ana.edit(create=concept("", "holding tank", "nl:klep"))
    assert ana.concepts(term="holding tanks")[0].matched_term == "holding tank"
    assert ana.names(term="kleppen", language="nl") == ["holding tank"]


def test_a_term_is_not_its_own_synonym_in_another_case(editors):
    ana, _ = editors
    with pytest.raises(InvalidInputError, match="itself"):
        ana.decide("gait", "Gait")
    ana.edit(create=concept("gait", "gait"))
    with pytest.raises(InvalidInputError, match="which the concept has"):
        ana.edit(amend=concept("gait", "Gait"))


def test_a_part_can_become_a_kind(editors):
    ana, _ = editors
    ana.decide("rain", "drizzle", "narrower", partitive=True)
    assert not ana.decide("rain", "drizzle", "narrower").partitive
    assert [own.kind for own in ana.concepts(term="rain")[0].links] == [pb.LINK_KIND_NARROWER]


def test_a_relabelled_row_is_only_rejected_once_its_new_relation_is(editors):
    ana, _ = editors
    ana.decide("rain", "snow", instead="antonym")
    assert verdict_on(ana, "rain", "snow") == pb.VERDICT_RELABELLED
    ana.decide("rain", "snow", "antonym", "rejected")
    assert verdict_on(ana, "rain", "snow") == pb.VERDICT_REJECTED


def test_a_rejection_ends_when_an_edit_makes_the_link(editors):
    ana, _ = editors
    rejection = ana.decide("rain", "snow", verdict="rejected")
    ana.edit(create=concept("both", "rain", "snow"))
    assert verdict_on(ana, "rain", "snow") == pb.VERDICT_ACCEPTED
    assert [change.stands for change in ana.ask("ListChanges").changes if change.id == rejection.id] == [False]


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
        assert overruled == [13, 15, 20]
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
        assert rows_read() - before < LONG_HISTORY
