"""Projects: documents are uploaded, and built by a worker."""

import io
import os
import signal
import zipfile

import psutil
import pytest

from service.rpcs.projects import files
from termspace import Client, ForbiddenError, InvalidInputError, NotFoundError, pb
from termspace.store.database import Database
from termspace.store.projects import uploads
from termspace.store.tokens import Scope, create_token
from tests.support import eventually, toy_text


def call(client, method, **fields):
    return client.call(getattr(client.projects, method), getattr(pb, f"{method}Request")(**fields))


def new_space(client, title, language="cs"):
    return call(client, "SaveProject", title=title, languages=[language]).project.spaces[0].name


def state_of(client, name):
    return next(s for project in call(client, "ListProjects").projects for s in project.spaces if s.name == name)


def wait_for(client, name, *states):
    eventually(lambda: state_of(client, name).job.state in states, seconds=240)
    return state_of(client, name)


def built(client, name):
    call(client, "StartBuild", space=name)
    return wait_for(client, name, pb.Job.STATE_DONE, pb.Job.STATE_FAILED)


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture(scope="module")
def empty(new_site):
    """A service that began with nothing, and keeps its own worker."""
    site = new_site()
    with site.serve() as service:
        service.site = site
        yield service


def test_uploads_are_built_and_a_failure_leaves_the_active_build(empty):
    client = empty.client
    space = new_space(client, "Väder och vind")
    members = {"../../väder/rain.txt": toy_text(sentences=80), "scan.txt": "", "a.exe": "MZ", "__MACOSX/._a": "x"}
    call(client, "UploadFile", space=space, name="all.ZIP", data=zipped(members))
    first = built(client, space)
    assert (space, first.job.error, first.build, first.outdated) == ("väder-och-vind-cs", "", first.job.build, False)

    reports = {file.name: file for file in call(client, "ListFiles", space=space).files}
    assert {name: file.words for name, file in reports.items()} == {
        "../../väder/rain.txt": 640,
        "scan.txt": 0,
        "a.exe": 0,
    }
    assert "unknown format" in reports["a.exe"].problem
    [line] = client.call(client.stub.Concordance, pb.ConcordanceRequest(space=space, term="rain", limit=1)).sentences
    assert line.source == "../../väder/rain.txt"
    assert not list(empty.site.folder.parent.rglob("rain.txt"))

    call(client, "DeleteFiles", space=space, names=["../../väder/rain.txt"])
    failed = built(client, space)
    assert (failed.job.state, failed.build, failed.outdated) == (pb.Job.STATE_FAILED, first.build, True)
    assert "holds no text" in failed.job.error
    assert str(empty.site.folder) not in failed.job.error


def test_a_build_is_cancelled_and_a_killed_worker_s_job_resumes(empty):
    client = empty.client
    space = new_space(client, "Interrupted")
    call(client, "UploadFile", space=space, name="text.txt", data=toy_text(sentences=80).encode())
    call(client, "StartBuild", space=space)
    wait_for(client, space, pb.Job.STATE_RUNNING)
    call(client, "CancelBuild", space=space)
    assert state_of(client, space).job.state == pb.Job.STATE_CANCELLED

    call(client, "StartBuild", space=space)
    assert wait_for(client, space, pb.Job.STATE_RUNNING).build == 0
    [worker] = (child for child in psutil.Process(empty.process.pid).children() if "worker" in child.cmdline())
    os.kill(worker.pid, signal.SIGKILL)
    resumed = wait_for(client, space, pb.Job.STATE_DONE, pb.Job.STATE_FAILED)
    builds = client.call(client.stub.ListBuilds, pb.ListBuildsRequest(space=space)).builds
    assert [build.id for build in builds] == [resumed.job.build]


def test_a_file_in_parts_arrives_whole_and_never_replaces_another(empty):
    client = empty.client
    space = new_space(client, "Parts")

    def part(offset, data, upload="one"):
        return call(
            client, "UploadFile", space=space, name="a.txt.gz", data=data, upload_id=upload, offset=offset, size=6
        )

    assert not part(0, b"ab").added
    assert not part(0, b"ab").added
    with pytest.raises(InvalidInputError, match="2 came before it"):
        part(4, b"ef")
    assert part(2, b"cdef").added == ["a.txt.gz"]
    assert part(0, b"abcdef", upload="two").unchanged == ["a.txt.gz"]
    assert part(0, b"ABCDEF", upload="three").added == ["a (2).txt.gz"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": "a\nb.txt"}, "printable"),
        ({"name": "a.zip", "data": b"PK nonsense"}, "damaged"),
        ({"name": "a.zip", "data": zipped({".hidden": "x"})}, "holds no files"),
        ({"name": "a.txt", "upload_id": "x", "size": 201 * 10**6}, "200 MB at most"),
        ({"name": "a.zip", "data": zipped({f"{n}.txt": "" for n in range(5001)})}, "5,000 files"),
    ],
    ids=["name", "damaged", "hollow", "large", "many"],
)
def test_a_bad_upload_is_refused_whole(empty, request, fields, message):
    space = new_space(empty.client, request.node.name)
    with pytest.raises(InvalidInputError, match=message):
        call(empty.client, "UploadFile", space=space, **fields)
    assert not call(empty.client, "ListFiles", space=space).files


def test_a_zip_keeps_every_document_under_its_own_name(empty):
    space = new_space(empty.client, "Names")
    names = [".NET guide.txt", "arrXXt.txt", "été.txt", "law\\act.txt", ".DS_Store", "__MACOSX/._a b.txt", ".git/HEAD"]
    data = zipped(dict.fromkeys(names, "Wind.")).replace(b"XX", "ê".encode())  # UTF-8, without its flag
    added = call(empty.client, "UploadFile", space=space, name="a.zip", data=data).added
    assert added == [".NET guide.txt", "arrêt.txt", "été.txt", "law/act.txt"]


def test_files_are_listed_in_pages_that_join_up_and_fit_an_answer(empty):
    client, space = empty.client, new_space(empty.client, "Many")
    names = [f"{number:04}{'😀' * 240}.txt" for number in range(3500)]
    call(client, "UploadFile", space=space, name="all.zip", data=zipped(dict.fromkeys(names, "")))
    first = call(client, "ListFiles", space=space, limit=2)
    call(client, "DeleteFiles", space=space, names=names[:2])
    second = call(client, "ListFiles", space=space, page_token=first.next_page_token)
    third = call(client, "ListFiles", space=space, page_token=second.next_page_token)
    assert [file.name for page in (first, second, third) for file in page.files] == names
    assert (len(first.files), bool(third.files), third.next_page_token) == (2, True, "")


def test_a_full_space_takes_nothing_of_a_zip(empty, monkeypatch):
    space = new_space(empty.client, "Full")
    monkeypatch.setattr(uploads, "MOST_SPACE_BYTES", 5)
    with Database(empty.site.dsn) as database, pytest.raises(InvalidInputError, match="remove some"):
        uploads.add_uploads(database, space, files._unzipped("a.zip", zipped({"a.txt": "abc", "b.txt": "def"})))
    assert not call(empty.client, "ListFiles", space=space).files


def test_only_a_managing_token_manages_and_never_from_another_origin(site):
    first = site.build()
    site.build()
    manager = site.run("termspace", "token", "create", "owner", "--manage").strip()
    with Database(site.dsn) as database:
        editor = create_token(database, "editor", Scope("toy"), may_edit=True)
    with site.serve("--no-builds", "--allow-origin", "http://editor.example") as service:
        with Client(service.address, token=manager) as client:
            assert call(client, "DescribeCaller").may_manage
            project = call(client, "SaveProject", title="Toy", languages=["eng", "fr-CA"]).project
            assert (project.name, [space.language for space in project.spaces]) == ("toy-2", ["en", "fr"])
            with pytest.raises(InvalidInputError, match="already"):
                call(client, "SaveProject", title=" toy", languages=["en"])
            with pytest.raises(NotFoundError, match="uploaded documents"):
                call(client, "StartBuild", space="toy")
            call(client, "ActivateBuild", space="toy", build=first)
            assert state_of(client, "toy").build == first

        with Client(service.address, token=editor) as client:
            assert [project.name for project in call(client, "ListProjects").projects] == ["toy"]
            for method in (
                "SaveProject",
                "DeleteProject",
                "UploadFile",
                "ListFiles",
                "DeleteFiles",
                "StartBuild",
                "CancelBuild",
                "ActivateBuild",
            ):
                with pytest.raises(ForbiddenError, match="--manage"):
                    call(client, method)

        headers = {"authorization": f"Bearer {manager}", "origin": "http://editor.example"}
        status, _, _ = service.http(
            "termspace.v1.ProjectService/SaveProject", {"title": "x", "languages": ["en"]}, **headers
        )
        assert status == 403
