"""Files into the stored termbase and out again, and the commands that an editor types."""

import json
import shlex
from contextlib import chdir

import pytest
from typer.testing import CliRunner

from service.cli import app_for
from termspace import InvalidInputError, NotFoundError
from termspace.errors import ConflictError
from termspace.termbase.formats import read_concepts
from tests.support import ROOT
from tests.termbase.editors import concept, link

CASES = ROOT / "tests/cases/termbases"
TABLE = """ID,English,French,Definition,Part of,Client code
c1,blade,pale,An aerofoil.,rotor,X-1
c2,rotor,rotor,,,X-2
"""


@pytest.fixture
def run(wind, editors, tmp_path):
    def run(line):
        arguments = [*shlex.split(line), "--space", "en", "--address", wind[1].address]
        with chdir(tmp_path):
            return CliRunner().invoke(app_for(), arguments, catch_exceptions=False, env={"COLUMNS": "200"}).output

    return run


def entries(concepts):
    return {c.id: (set(c.terms), c.subject, set(c.definitions), set(c.notes), set(c.fields)) for c in concepts}


def counts(answer):
    return answer.created, answer.updated, answer.unchanged, answer.links_added, answer.links_removed


def check_round_trip(editor, path):
    given = read_concepts(path.read_bytes(), path.name, ["en", "fr"])
    change = editor.load(path.name, path.read_bytes(), languages=["en", "fr"]).change
    assert entries(editor.read_back()) == entries(given)
    assert not editor.load("out.tbx", editor.export("tbx")).HasField("change")
    editor.undo(change.id)
    assert not editor.concepts()


@pytest.mark.parametrize("path", sorted(CASES.iterdir()), ids=lambda path: path.name)
def test_each_format_comes_out_of_the_store_as_it_went_in(editors, path):
    check_round_trip(editors[0], path)


def test_so_do_real_termbases(editors, shared_data):
    paths = sorted((shared_data / "formats" / "tbx").iterdir())
    assert paths
    for path in paths:
        check_round_trip(editors[0], path)


def test_a_preview_says_what_an_import_then_does_and_undoing_takes_it_all_back(editors):
    ana, _ = editors
    ana.load("client.csv", TABLE)
    ana.edit(
        {"amend": concept("c1", "de:Blatt")}, {"create": concept("own", "hub")}, {"link": link("own", "frame", "c2")}
    )
    before = ana.read_back()
    newer = TABLE.replace("pale,An aerofoil.,rotor", "aube,An aerofoil.,") + "c3,tower,mât,,,\n"
    preview = ana.load("client.csv", newer, dry_run=True)
    assert (counts(preview), ana.read_back()) == ((1, 1, 1, 0, 1), before)
    assert [(entry.id, entry.differences) for entry in preview.entries] == [
        ("c1", ["removes the term 'pale' (fr)", "adds the term 'aube' (fr)"]),
        ("c1", ["removes the link: 'blade' is part of 'rotor'"]),
        ("c3", ["new"]),
    ]
    done = ana.load("client.csv", newer, revision=preview.revision)
    assert (counts(done), done.entries) == (counts(preview), preview.entries)
    assert [term.text for term in ana.concept("c1").terms] == ["blade", "aube", "Blatt"]
    assert ana.relations() == {("hub", "frame", "rotor")}
    ana.undo(done.change.id)
    assert entries(ana.read_back()) == entries(before)
    assert ana.relations() == {("hub", "frame", "rotor"), ("blade", "broader", "rotor")}


def test_an_import_does_not_overrule_what_came_after_its_preview(editors):
    ana, ben = editors
    ana.load("client.csv", TABLE)
    preview = ana.load("client.csv", TABLE.replace("pale", "aube"), dry_run=True)
    ben.edit(amend=concept("c1", "vane"))
    with pytest.raises(ConflictError, match="by ben"):
        ana.load("client.csv", TABLE.replace("pale", "aube"), revision=preview.revision)


@pytest.mark.parametrize(
    ("table", "warning"),
    [
        ("term,related,relation\nrotor,hub,broader\nhub,blade,broader", "would close a cycle"),
        ("term,related,relation\nrain,snow,synonym", "overrules the rejection of 'rain' and 'snow'"),
    ],
)
def test_a_preview_warns(editors, table, warning):
    ana, _ = editors
    ana.load("client.csv", TABLE)
    ana.decide("rain", "snow", verdict="rejected")
    [given] = ana.load("other.csv", table, dry_run=True).warnings
    assert warning in given


def test_an_imported_entry_shows_beside_the_candidates(editors):
    ana, _ = editors
    ana.load("client.csv", "English,French\nrain; drizzle,pluie")
    assert [decision.related for decision in ana.client.related("drizzle", "synonym").decisions] == ["rain"]


def test_an_entry_is_made_and_unmade_by_commands(run):
    run("concept add 'rotor blade' blade fr:pale --definition 'An aerofoil.' --source IEC --id c1")
    run("concept add rotor --id c2")
    run("concept add vane")
    assert "'rotor blade' is part of 'rotor'" in run("concept link blade whole rotor")
    run("concept merge blade vane")
    run("concept term c1 vane --status deprecated")
    run("concept term c1 fr:pale --gender feminine --context 'La pale tourne.' --source guide.pdf")
    run("concept edit pale --subject wind")
    assert run("concept show c1").splitlines()[1:] == [
        "  subject: wind",
        "  en: rotor blade (preferred)",
        "  en: blade (admitted)",
        "  en: vane (deprecated)",
        "  definition (en): An aerofoil. [IEC]",
        "  fr: pale (preferred, feminine)",
        "      context: La pale tourne. [guide.pdf]",
        "  part of: rotor [c2]",
    ]
    assert [found["id"] for found in json.loads(run("concepts --under rotor --json"))["concepts"]] == ["c1"]
    run("concept split c1 vane")
    deletion = json.loads(run("concept delete rotor --editor ben --json"))["change"]["id"]
    assert "Deleted 'rotor'" in run("history c2 --editor ben")
    with pytest.raises(NotFoundError, match="Did you mean: rotor blade"):
        run("concept show rotor")
    run(f"undo {deletion}")
    run("concept add rotor")
    with pytest.raises(InvalidInputError, match="give an id"):
        run("concept unlink blade rotor")
    assert "Unlinked" in run("concept unlink blade c2")


def test_the_command_warns_before_it_overrules(run):
    run("decide rain snow --relation synonym --editor ana")
    assert "would overrule change" in run("decide snow rain --relation synonym --verdict reject --editor ben")


def test_an_audit_finds_a_file_s_cycle_and_no_fault_in_our_own_export(run, tmp_path):
    run("decide drizzle rain --relation hierarchy --direction broader")
    for name in ("out.tbx", "out.ttl", "out.csv"):
        run(f"export --out {name}")
        report = json.loads(run(f"audit {name} --json"))
        assert (report["one_way"], report["cycles"]) == ([], [])
    (tmp_path / "loop.csv").write_text("term,related,relation\noak,pine,broader\npine,birch,broader\nbirch,oak,broader")
    [found] = json.loads(run("audit loop.csv --json"))["cycles"]
    assert set(found["cycle"].split(" < ")) == {"oak", "pine", "birch"}


@pytest.mark.parametrize("name", ["draft.tbx", "draft.ttl", "draft.xlsx"])
def test_a_draft_adds_guesses_to_the_client_s_file_and_loses_nothing(run, tmp_path, name):
    table = TABLE.replace("blade", "rain")
    (tmp_path / "client.csv").write_text(table)
    run(f"draft client.csv --out {name} --unlikely")
    drafted = read_concepts((tmp_path / name).read_bytes(), name, ["en"])
    assert entries(drafted) == entries(read_concepts(table.encode(), "client.csv", ["en"]))
    guesses = {guess.link.related: guess.score for found in drafted for guess in found.guesses}
    assert 0 < guesses["snow"] <= 1
