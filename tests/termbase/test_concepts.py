"""Concepts through the RPCs: editing, undoing, browsing, and several editors at once."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psycopg
import pytest

from termspace import ForbiddenError, InvalidInputError, NotFoundError, pb
from termspace.errors import ConflictError, OverloadedError
from termspace.store.database import Database
from termspace.store.queries import QUERIES
from termspace.store.termbase.turns import lock_of
from termspace.store.tokens import Scope, create_token
from tests.support import eventually, toy_text
from tests.termbase.editors import Editor, concept, link

DEFINITION = {"text": "An aerofoil.", "language": "en", "source": "IEC"}


@pytest.fixture
def ana(editors):
    editors[0].edit(
        {"create": concept("blade", "rotor blade", "blade", "fr:pale", definitions=[DEFINITION], subject="wind")},
        {"create": concept("rotor", "rotor")},
        {"create": concept("vane", "vane", "fr:aube", notes=[{"text": "Rare."}])},
        {"link": link("blade", "whole", "rotor")},
    )
    return editors[0]


@pytest.fixture
def ben(editors):
    return editors[1]


def texts(found):
    return [term.text for term in found.terms]


def contents(editor):
    return {
        found.id: (set(found.terms), found.definitions, found.notes, set(found.links)) for found in editor.read_back()
    }


def test_a_conflict_names_the_other_editor_s_change_and_writes_nothing(ana, ben):
    seen = ana.revision()
    change = ben.edit(amend=concept("blade", subject="aviation"), revision=seen)
    with pytest.raises(ConflictError, match=f"change {change.id} by ben .*sets 'aviation' as the subject"):
        ana.edit({"create": concept("hub", "hub")}, {"amend": concept("blade", subject="energy")}, revision=seen)
    assert (ana.concept("blade").subject, ana.names(term="hub")) == ("aviation", [])
    ana.edit(amend=concept("rotor", subject="energy"), revision=seen)
    ana.edit(amend=concept("blade", subject="energy"), revision=change.id)
    assert [ana.concept(id_).subject for id_ in ("blade", "rotor")] == ["energy", "energy"]


@pytest.mark.parametrize(
    "step",
    [
        {"delete": "vane"},
        {"replace": concept("vane", "vane")},
        {"merge": {"concept": "blade", "other": "vane"}},
        {"split": {"concept": "vane", "terms": [{"text": "vane"}]}},
    ],
    ids=lambda step: next(iter(step)),
)
def test_no_step_discards_unseen_work(ana, ben, step):
    seen = ana.revision()
    ben.edit(amend=concept("vane", "guide vane"))
    with pytest.raises(ConflictError, match=r"by ben .*guide vane"):
        ana.edit(step, revision=seen)


def test_of_editors_who_saw_the_same_revision_one_wins(ana):
    seen = ana.revision()

    def set_subject(subject):
        with suppress(ConflictError):
            ana.edit(amend=concept("rotor", subject=subject), revision=seen)
            return subject

    with ThreadPoolExecutor(6) as pool:
        [winner] = filter(None, pool.map(set_subject, "abcdef"))
    assert ana.concept("rotor").subject == winner


@pytest.mark.parametrize(
    "write",
    [
        lambda editor: editor.edit(create=concept("", "hub"), request_id="once").id,
        lambda editor: editor.decide("hub", "nave", request_id="once").id,
        lambda editor: editor.decide("hub", "nave").id,
        lambda editor: editor.load("a.csv", "English,French\nhub,moyeu", request_id="once").change.id,
    ],
    ids=["edit", "decide", "decide as released", "import"],
)
def test_a_write_that_is_sent_again_happens_once(ana, write):
    seen = ana.revision()
    with ThreadPoolExecutor(4) as pool:
        [id_] = set(pool.map(write, [ana] * 4))
    assert [change.id for change in ana.ask("ListChanges", after_revision=seen).changes] == [id_]
    assert ana.names(term="hub") == ["hub"]


def test_a_request_id_belongs_to_one_editor_and_one_request(ana, ben):
    ana.edit(create=concept("hub", "hub"), request_id="1")
    ben.edit(create=concept("nave", "nave"), request_id="1")
    assert ana.names(term="nave") == ["nave"]
    with pytest.raises(InvalidInputError, match="used for another request"):
        ana.edit(create=concept("boss", "boss"), request_id="1")


def test_writers_that_wait_for_a_termbase_leave_room_for_readers(wind, ana):
    def write(number):
        with suppress(OverloadedError):
            return ana.edit(create=concept("", f"term {number}"))

    with ThreadPoolExecutor(12) as pool, psycopg.connect(wind[0].dsn) as colleague:
        colleague.execute(QUERIES["lock"], {"name": lock_of("wind")})
        writes = [pool.submit(write, number) for number in range(12)]
        eventually(lambda: any(one.done() for one in writes))
        assert len(ana.concepts()) == 3
        colleague.rollback()
    assert len(ana.concepts()) - 3 == sum(bool(one.result()) for one in writes) >= 9


def test_a_link_the_other_way_round_names_the_one_that_it_replaces(ana):
    summary = ana.edit(link=link("rotor", "broader", "blade")).summary
    assert summary == "Linked: 'rotor' is a kind of 'rotor blade', in place of: 'rotor blade' is part of 'rotor'"


def test_merging_two_parts_of_one_whole_doubles_neither_the_link_nor_the_subject(ana):
    ana.edit({"link": link("vane", "whole", "rotor")}, {"amend": concept("vane", subject="wind; aviation")})
    ana.edit(merge={"concept": "blade", "other": "vane"})
    assert (len(ana.concept("blade").links), ana.concept("blade").subject) == (1, "wind; aviation")


def test_a_late_retry_does_not_overrule_what_came_between(ana, ben):
    first = ana.decide("hub", "nave", request_id="lost")
    ben.decide("nave", "hub", verdict="rejected")
    assert ana.decide("hub", "nave", request_id="lost").id == first.id
    assert ("hub", "synonym", "nave") not in ana.relations()


def test_writers_on_two_services_cannot_close_a_cycle(wind, editors):
    ring = list(zip("abcd", "bcda", strict=True))

    def place(editor, child, parent):
        with suppress(InvalidInputError):
            if child in "ab":
                return editor.decide(child, parent, "broader").id
            return editor.edit(link=link(child, "whole", parent)).id

    ana = editors[0]
    ana.edit(*({"create": concept(name, name)} for name in "abcd"))
    with wind[0].serve("--no-builds") as replica, ThreadPoolExecutor(4) as pool:
        writers = [ana, Editor(replica.address, "ben")] * 2
        for _ in range(8):
            made = list(filter(None, pool.map(place, writers, *zip(*ring, strict=True))))
            assert len(made) == len(ana.relations()) == 3
            for id_ in made:
                ana.undo(id_)


def test_a_merge_cannot_close_a_cycle(ana):
    ana.edit(link=link("vane", "broader", "blade"))
    with pytest.raises(InvalidInputError, match="cycle"):
        ana.edit(merge={"concept": "vane", "other": "rotor"})
    assert len(ana.concepts()) == 3


def test_a_merge_keeps_all_and_a_split_takes_its_links_along(ana):
    ana.decide("vane", "wind", "frame")
    ana.edit(merge={"concept": "blade", "other": "vane"})
    whole = ana.concept("blade")
    assert texts(whole) == ["rotor blade", "blade", "pale", "vane", "aube"]
    assert ([d.source for d in whole.definitions], [note.text for note in whole.notes]) == (["IEC"], ["Rare."])
    with pytest.raises(NotFoundError):
        ana.concept("vane")

    ana.edit(split={"concept": "blade", "terms": concept("", "vane", "fr:aube").terms})
    [vane] = ana.concepts(term="vane")
    assert (texts(vane), [own.target_name for own in vane.links]) == (["vane", "aube"], ["wind"])
    assert [own.target_name for own in ana.concept("blade").links] == ["rotor"]


@pytest.mark.parametrize(
    "step",
    [
        {"create": concept("hub", "hub")},
        {"replace": concept("blade", "aerofoil")},
        {"amend": concept("blade", "de:Blatt", notes=[{"text": "New."}])},
        {"link": link("rotor", "whole", "blade")},
        {"unlink": link("rotor", "part", "blade")},
        {"merge": {"concept": "vane", "other": "blade"}},
        {"split": {"concept": "blade", "terms": [{"text": "blade"}]}},
        {"delete": "blade"},
    ],
    ids=lambda step: next(iter(step)),
)
def test_every_step_can_be_undone_and_done_again(ana, ben, step):
    before = contents(ana)
    change = ana.edit(step)
    after = contents(ana)
    undoing = ben.undo(change.id)
    assert contents(ana) == before != after
    assert ben.undo(change.id) == undoing
    [_, listed] = ana.ask("ListChanges", limit=2).changes
    assert (listed.editor, listed.undone_by, listed.stands) == ("ana", "ben", False)
    ana.undo(undoing.id)
    assert contents(ana) == after


def test_undoing_keeps_later_work_or_names_it(ana, ben):
    made = ana.edit(create=concept("hub", "hub"))
    named = ana.edit(amend=concept("hub", "nave"))
    later = ben.edit(amend=concept("hub", "fr:moyeu"))
    ana.undo(named.id)
    assert texts(ana.concept("hub")) == ["hub", "moyeu"]
    with pytest.raises(ConflictError, match=f"before change {later.id} by ben"):
        ana.undo(made.id)


def test_a_new_preferred_term_makes_the_former_admitted(ana):
    for text in ("blade", "rotor blade"):
        ana.edit(amend={"id": "blade", "terms": [{"text": text, "status": "TERM_STATUS_PREFERRED"}]})
    statuses = [term.status for term in ana.concept("blade").terms]
    assert statuses == [pb.TERM_STATUS_PREFERRED, pb.TERM_STATUS_ADMITTED, pb.TERM_STATUS_UNSPECIFIED]


@pytest.mark.parametrize(
    ("wanted", "names"),
    [
        ({}, ["rotor", "rotor blade", "vane"]),
        ({"query": "BLA"}, ["rotor blade"]),
        ({"query": "àub"}, ["vane"]),
        ({"query": "pal", "language": "en"}, []),
        ({"query": "%"}, []),
        ({"term": " Rotor "}, ["rotor"]),
        ({"top": True}, ["rotor"]),
        ({"parent": "rotor"}, ["rotor blade"]),
        ({"language": "fr"}, ["vane", "rotor blade"]),
        ({"lacks_language": "fr"}, ["rotor"]),
        ({"subject": "wind"}, ["rotor blade"]),
        ({"flaw": "FLAW_NO_DEFINITION", "query": "r"}, ["rotor"]),
    ],
    ids=str,
)
def test_selections_give_pages_that_join_up(ana, wanted, names):
    pages = [ana.ask("ListConcepts", limit=1, **wanted)]
    while token := pages[-1].next_page_token:
        pages.append(ana.ask("ListConcepts", limit=1, page_token=token, **wanted))
    assert [found.name for page in pages for found in page.concepts] == names


def test_an_audit_lists_contradictions_and_then_gaps(ana):
    ana.edit(
        {"create": concept("both", "rotor", "vane", "fr:rotor", definitions=[DEFINITION])},
        {"link": link("rotor", "antonym", "vane")},
        {"link": link("blade", "near_synonym", "rotor")},
        {"amend": {"id": "vane", "terms": [{"text": "aube", "language": "fr", "status": "TERM_STATUS_DEPRECATED"}]}},
    )
    first = ana.ask("AuditTermbase", limit=5)
    second = ana.ask("AuditTermbase", page_token=first.next_page_token)
    assert [finding.text for finding in (*first.findings, *second.findings)] == [
        "'rotor blade' and 'rotor' are both synonym and hierarchy",
        "'rotor' and 'vane' are both synonym and antonym",
        "'vane' has only deprecated terms in one language",
        "'rotor' (en) names 2 concepts",
        "'vane' (en) names 2 concepts",
        "'rotor' has no term in fr",
        "'rotor' has no definition",
        "'vane' has no definition",
        "'rotor blade' has a definition, but none in fr",
        "'rotor' has a definition, but none in fr",
    ]
    assert (first.total, second.next_page_token) == (10, "")


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ({}, "needs an operation"),
        ({"create": concept("new")}, "needs a term"),
        ({"create": concept("new", " ")}, "blank"),
        ({"create": concept("new", "a\0b")}, "control character"),
        ({"create": concept("new", "hub", "hub")}, "twice"),
        ({"create": concept("new", "x" * 1001)}, "1,000 characters"),
        ({"create": concept("rotor", "hub")}, "is taken"),
        ({"link": link("rotor", "broader", "rotor")}, "two different"),
        ({"link": link("rotor", "unspecified", "vane")}, "kind must be"),
        ({"split": {"concept": "rotor", "terms": [{"text": "rotor"}]}}, "leave at least one"),
    ],
)
def test_a_bad_step_spoils_its_whole_change(ana, step, message):
    seen = ana.revision()
    with pytest.raises(InvalidInputError, match=message):
        ana.edit({"delete": "blade"}, step)
    assert (ana.revision(), len(ana.concepts())) == (seen, 3)


def test_spaces_share_a_termbase_but_a_space_s_token_opens_one_corpus(site):
    site.build(space="en", termbase={"name": "wind"})
    site.build(space="fr", language="fr")
    site.build(space="other")
    with Database(site.dsn) as database:
        both = create_token(database, "ana", Scope(termbase="wind"), may_edit=True)
        english = create_token(database, "ben", Scope("en"), may_edit=False)
        french = create_token(database, "luc", Scope("fr"), may_edit=True)
    with site.serve("--no-builds") as service:
        ana = Editor(service.address, "not her", "fr", both)
        ben = Editor(service.address, space="en", token=english)
        Editor(service.address, space="fr", token=french).decide("pluie", "averse")
        with pytest.raises(ForbiddenError):
            ana.concepts()
        joined = site.build(toy_text(), space="fr", language="fr", termbase={"name": "wind"})
        eventually(lambda: len(ana.ask("ListSpaces").spaces) == 2 and ben.names() == ["averse", "pluie"])
        assert ana.client.neighbours("rain").build == joined
        assert ana.edit(create=concept("blade", "pale", "en:blade")).editor == "ana"
        assert (ana.concept("blade").name, ben.concept("blade").name) == ("pale", "blade")
        ana.edit(comment={"concept": "blade", "text": "For editors only."})
        assert (len(ana.concept("blade").comments), len(ben.concept("blade").comments)) == (1, 0)
        assert ana.relations() == {("averse", "synonym", "pluie")}
        for refused in (
            lambda: ben.edit(delete="blade"),
            lambda: ben.ask("Concordance", space="fr", term="rain"),
            lambda: ana.ask("ListConcepts", space="other"),
        ):
            with pytest.raises(ForbiddenError):
                refused()
