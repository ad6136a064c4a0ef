"""Removed documents and deleted projects, on the project that dda2b09 stored."""

import subprocess

import pytest

from service.api import Api, Caller
from service.builds.catalogue import Catalogue
from termspace import ForbiddenError, NotFoundError, TermspaceError, UnauthenticatedError, pb
from termspace.store.builds.erasing import _file_of
from termspace.store.database import Database
from termspace.store.embedded.programs import programs
from termspace.store.projects.caches import cache_folder, clear_stale_caches, prepare_cache
from termspace.store.projects.uploads import read_uploads
from termspace.wire import METHODS
from tests.released import restore_released
from tests.support import sql

ENGLISH = ["prices.txt", "report-1.txt", "report-2.txt", "report-3.txt"]


class Project:
    def __init__(self, database, secrets):
        self.database, self._secrets = database, secrets
        self._api = Api(Catalogue(database))
        self._api.catalogue.refresh()

    def ask(self, method, holder="owner", **fields):
        request = getattr(pb, f"{method}Request")(**fields).SerializeToString()
        caller = Caller(self._secrets[holder])
        if METHODS[method].server_streaming:
            answer = b"".join(self._api.stream(method, request, caller))
        else:
            answer = self._api.answer(method, request, caller)
        return getattr(pb, f"{method}Response").FromString(answer)

    def sources(self, term, space="wind-en", build=0):
        try:
            sentences = self.ask("Concordance", space=space, build=build, term=term, limit=1000).sentences
        except NotFoundError:
            return set()
        return {sentence.source for sentence in sentences}

    def all_that_is_said(self, terms, **place):
        """By every method that quotes the corpus."""
        questions = [("ListTermCandidates", {"sentences": True, "limit": 1000})]
        questions += [("ListTermCandidates", {"sentences": True, "filter": {"where": ["file=report-2.txt"]}})]
        questions += [("ExportTermCandidates", {"format": "csv"})]
        if not place.get("build"):
            questions += [("ProposeEntries", {"terms": [term]}) for term in terms]
        for term in terms:
            questions += [(method, {"term": term}) for method in ("Concordance", "Examples", "Definitions", "Spread")]
            questions += [("Collocates", {"term": term}), ("Related", {"term": term, "relation": "RELATION_FRAME"})]
        questions += [("Explain", {"term": "coal", "related": "fuel", "relation": "RELATION_HIERARCHY"})]
        answers = []
        for method, fields in questions:
            try:
                answers.append(self.ask(method, **fields, **place))
            except TermspaceError as error:
                if type(error) is TermspaceError:  # an internal one
                    raise
        return "\n".join(map(str, answers))

    def dump(self):
        return subprocess.run([programs() / "pg_dump", self.database.dsn], capture_output=True, text=True).stdout


@pytest.fixture
def project(site, monkeypatch):
    monkeypatch.setenv("TERMSPACE_HOME", str(site.folder))
    secrets = restore_released(site.dsn, "dda2b09")
    with Database(site.dsn) as database:
        yield Project(database, secrets)


def test_files_that_were_removed_or_replaced_before_this_release_are_erased(project):
    assert project.sources("rotor", build=1) == set(ENGLISH) - {"prices.txt"}
    assert project.sources("rotor", build=3) == set(ENGLISH)
    assert project.sources("zeppelin", build=1) == project.sources("dirigeable", "wind-fr") == set()
    said = project.all_that_is_said(["zeppelin", "wind turbine", "rotor"], space="wind-en", build=1)
    assert "The rotor has a long blade" in said
    dump = project.dump()
    for text in ("over 3 valleys", "was nine doubloons", "survole la"):
        assert text not in said + dump
    assert "zeppelin" not in str(project.ask("ListTermCandidates", space="wind-en", build=1, limit=1000))
    [kept] = project.ask("ListConcepts", space="wind-en", id="turbine").concepts[0].terms[0].contexts
    assert kept.text == "The secret zeppelin carries the wind turbine over 2 valleys."


def test_a_removed_file_leaves_every_build_at_once_and_the_others_read_as_before(project):
    def hail(build):
        return list(project.ask("Concordance", "reader", build=build, term="hail", limit=100).sentences)

    before = {build: hail(build) for build in (1, 3)}
    assert "as 12 farmers know" in project.all_that_is_said(["precipitation"], space="wind-en")
    project.ask("DeleteFiles", space="wind-en", names=["report-1.txt", "absent.txt"])
    for build in (1, 3):
        assert hail(build) == [sentence for sentence in before[build] if sentence.source != "report-1.txt"] != []
        said = project.all_that_is_said(["precipitation", "coal", "hail"], space="wind-en", build=build)
        assert "report-1" not in said
        assert "as 12 farmers know" not in said
        listed = project.ask("ListTermCandidates", "reader", build=build, sentences=True, limit=1000).terms
        assert all(candidate.sentence.text for candidate in listed)
        assert "solar panel" in [candidate.term for candidate in listed]
    assert "as 12 farmers know" not in project.dump()


def test_aligned_text_loses_a_removed_file_and_keeps_an_editors_other_pairs(project):
    def pairs():
        rows = project.ask("ListDocumentPairs", space="wind-en").pairs
        return {row.source: row.target for row in rows if row.source}

    def quoted():
        pairs = project.ask("Translations", space="wind-en", term="the", limit=1000).pairs
        return {(pair.source.source, pair.target.source) for pair in pairs}

    first, second = ((f"report-{number}.txt", f"rapport-{number}.txt") for number in (1, 2))
    for source, target in (first, second):
        project.ask("PairDocuments", space="wind-en", source=source, target=target)
    assert {first, second} <= quoted()
    project.ask("DeleteFiles", space="wind-en", names=["report-1.txt"])
    assert "report-1.txt" not in pairs()
    assert {first, second, ("", first[1])} & quoted() == {second}
    project.ask("DeleteFiles", space="wind-en", names=ENGLISH)
    assert pairs() == {}
    with pytest.raises(NotFoundError):
        project.ask("ExportTranslations", space="wind-en")


def test_when_all_files_are_removed_only_the_termbase_answers(project):
    project.ask("DeleteFiles", space="wind-en", names=ENGLISH)
    assert [build.id for build in project.ask("ListBuilds", space="wind-en").builds] == [3]
    assert ".txt" not in project.all_that_is_said(["rain", "wind turbine", "r*"], space="wind-en")
    assert not project.ask("ListTermCandidates", space="wind-en").terms
    assert project.ask("DescribeTermbase", space="wind-en").concepts == 27
    assert project.sources("pluie", "wind-fr")


def test_only_a_manager_may_ask_an_older_build_that_has_files_which_a_configuration_dropped(project):
    dropped = "metadata ->> 'file' = 'report-1.txt' AND corpus = (SELECT corpus FROM builds WHERE id = 3)"
    sql(project.database.dsn, f"""UPDATE corpus_passages SET metadata = '{{"file": "new.txt"}}' WHERE {dropped}""")
    with pytest.raises(ForbiddenError, match="taken out since"):
        project.ask("Concordance", "reader", build=1, term="hail")
    assert "report-1.txt" in project.sources("hail", build=1)


def test_a_space_that_shares_the_corpus_keeps_it(project):
    sql(
        project.database.dsn,
        "UPDATE builds SET corpus = (SELECT corpus FROM builds WHERE id = 3) WHERE id = 4",
    )
    project.ask("DeleteFiles", space="wind-en", names=["prices.txt"])
    assert project.sources("florins") == set()
    assert "twelve florins" in project.dump()


@pytest.mark.parametrize(
    ("source", "file"),
    [("a.csv#7", "a.csv"), ("a.csv#7 (2)", "a.csv"), ("a.csv (2)", "a.csv"), ("a.csv#1.txt", "a.csv#1.txt")],
)
def test_a_record_belongs_to_its_file_and_a_file_with_a_like_name_does_not(source, file):
    assert _file_of(source, {"a.csv", "a.csv#1.txt"}) == file


def test_a_cache_goes_when_a_file_in_it_is_removed_also_on_a_workers_own_machine(project, tmp_path, monkeypatch):
    def cached_in(home):
        monkeypatch.setenv("TERMSPACE_HOME", str(home))
        prepare_cache("wind-en", read_uploads(project.database, "wind-en"))
        (cache_folder("wind-en") / "documents").touch()
        clear_stale_caches(project.database)
        return cache_folder("wind-en") / "documents"

    elsewhere, here = cached_in(tmp_path / "worker"), cached_in(tmp_path / "service")
    assert (elsewhere.exists(), here.exists()) == (True, True)
    assert here.parents[1].stat().st_mode & 0o777 == 0o700
    project.ask("DeleteFiles", space="wind-en", names=["prices.txt"])
    assert not here.exists()
    monkeypatch.setenv("TERMSPACE_HOME", str(tmp_path / "worker"))
    clear_stale_caches(project.database)
    assert not elsewhere.exists()


def test_a_deleted_project_leaves_nothing_but_revoked_tokens(project):
    project.ask("PairDocuments", space="wind-en", source="report-1.txt")
    project.ask("StartBuild", space="wind-fr")
    project.ask("UploadFile", space="wind-fr", name="half.txt", data=b"ab", upload_id="x", size=4)
    project.ask("DeleteProject", name="wind")
    assert [one.name for one in project.ask("ListProjects").projects] == ["imported"]
    assert project.ask("Neighbours", term="rain").candidates
    for holder in ("ana", "reader"):
        with pytest.raises(UnauthenticatedError):
            project.ask("ListSpaces", holder)
    with pytest.raises(NotFoundError):
        project.ask("DeleteProject", name="wind")

    project.ask("DeleteProject", name="imported")
    dsn = project.database.dsn
    tables = [name for (name,) in sql(dsn, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]
    filled = {name for name in tables if sql(dsn, f"SELECT 1 FROM {name} LIMIT 1")}
    assert filled - {"procrastinate_workers"} == {"tokens", "termspace_version"}
    assert project.ask("SaveProject", title="Wind", languages=["en"]).project.name == "wind-2"
