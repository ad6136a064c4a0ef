import contextlib
import json
import ssl
import struct
import subprocess
from urllib.parse import urlencode

import grpc
import pytest
from google.protobuf import descriptor_pb2
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from service.options import ServeOptions
from service.transports.http import web_app
from termspace import Client, NotFoundError, UnavailableError, pb
from termspace.store.database import Database
from termspace.store.tokens import Scope, create_token
from tests.support import sql

SPACELESS = {"ListSpaces", "ListProjects", "DescribeCaller", "ServerReflectionInfo", "/metrics"}
WRITES = {
    "Decide",
    "Undo",
    "Sift",
    "UndoSift",
    "EditTermbase",
    "ImportTermbase",
    "DescribeFile",
    "UndoChange",
    "AcceptEquivalent",
    "PairDocuments",
}
WRITES |= {"AcceptEntries"}
MANAGING = {
    "SaveProject",
    "DeleteProject",
    "UploadFile",
    "ListFiles",
    "DeleteFiles",
    "StartBuild",
    "CancelBuild",
    "ActivateBuild",
}


@pytest.fixture(scope="module")
def guarded(new_site):
    site = new_site()
    for space in ("toy", "other"):
        site.build(space=space)
    with Database(site.dsn) as database:
        tokens = {
            name: create_token(database, name, Scope("toy"), may_edit=name != "reader")
            for name in ("editor", "reader", "revoked")
        }
    tokens["foreign"] = site.run("termspace", "token", "create", "foreign", "--space", "other", "--edit").strip()
    with site.serve("--log-level", "debug") as service:
        with Client(service.address, token=tokens["revoked"]) as client:
            assert client.neighbours("rain").candidates
        site.run("termspace", "token", "revoke", "revoked", "--space", "toy")
        yield site, service, tokens | {"missing": "", "invented": "ts_invented"}


def reflected_methods(service, token):
    with grpc.insecure_channel(service.address) as channel:

        def ask(**request):
            requests = iter([reflection_pb2.ServerReflectionRequest(**request)])
            return next(
                reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo(
                    requests, metadata=[("authorization", f"Bearer {token}")]
                )
            )

        for listed in ask(list_services="").list_services_response.service:
            file = descriptor_pb2.FileDescriptorProto.FromString(
                ask(file_containing_symbol=listed.name).file_descriptor_response.file_descriptor_proto[0]
            )
            yield from ((listed.name, method) for method in file.service[0].method)


def expected(name, holder):
    """The refusal, or None."""
    if holder in ("missing", "invented", "revoked"):
        return "UNAUTHENTICATED"
    if name in MANAGING or (holder == "foreign" and name not in SPACELESS) or (holder == "reader" and name in WRITES):
        return "PERMISSION_DENIED"
    return None


def refusal(code):
    return code if code in ("UNAUTHENTICATED", "PERMISSION_DENIED", "UNIMPLEMENTED", "INTERNAL") else None


def test_every_rpc_checks_the_token_on_grpc_and_http(guarded):
    _, service, tokens = guarded
    methods = [
        (owner, method)
        for owner, method in reflected_methods(service, tokens["reader"])
        if owner != "grpc.health.v1.Health"
    ]
    assert len(methods) > 20
    with grpc.insecure_channel(service.address) as channel:
        for owner, method in methods:
            fields = {} if method.name in SPACELESS | MANAGING else {"space": "toy"}
            data = getattr(pb, f"{method.name}Request")(**fields).SerializeToString() if fields else b""
            for holder, token in tokens.items():
                call = channel.stream_stream(f"/{owner}/{method.name}")(
                    iter([data]), metadata=[("authorization", f"Bearer {token}")]
                )
                with contextlib.suppress(grpc.RpcError):
                    list(call)
                assert refusal(call.code().name) == expected(method.name, holder), (method.name, holder)
                if owner.startswith("termspace"):
                    framed = struct.pack(">BI", 0, len(data)) + data
                    _, headers, body = service.http(
                        f"{owner}/{method.name}",
                        framed,
                        content_type="application/grpc-web+proto",
                        authorization=f"Bearer {token}",
                    )
                    number = int(headers["grpc-status"] or body.rpartition(b"grpc-status:")[2].split()[0])
                    assert refusal(next(c.name for c in grpc.StatusCode if c.value[0] == number)) == expected(
                        method.name, holder
                    ), (method.name, holder)


def test_every_other_route_checks_the_token(guarded):
    _, service, tokens = guarded
    options = ServeOptions(
        host="127.0.0.1",
        port=0,
        http_port=0,
        workers=1,
        max_calls=1,
        megabytes=1,
        tls=None,
        origins=(),
        without_tokens=False,
        builds=False,
        log_level="info",
    )
    paths = {route.path for route in web_app(None, options).routes if not route.path.startswith("/termspace.v1.")}
    query = urlencode({"corpname": "toy", "lemma": "rain", "iquery": "rain", "q": 'aword,[lc="rain"]'})
    for path in paths - {"/", "/static", "/healthz"}:
        for holder, token in tokens.items():
            status = service.http(f"{path}?{query}", authorization=f"Bearer {token}")[0]
            assert status == {None: 200, "UNAUTHENTICATED": 401, "PERMISSION_DENIED": 403}[expected(path, holder)], (
                path,
                holder,
            )
    assert [service.http(path)[0] for path in ("/", "/static/app.js", "/healthz")] == [200] * 3


def test_a_token_sees_only_its_space_and_signs_its_decisions(guarded):
    site, service, tokens = guarded
    with (
        Client(service.address, token=tokens["editor"]) as editor,
        Client(service.address, token=tokens["foreign"]) as foreign,
    ):
        assert [space.name for space in editor.call(editor.stub.ListSpaces, pb.ListSpacesRequest()).spaces] == ["toy"]
        request = pb.DecideRequest(
            term="rain", related="snow", relation="RELATION_SYNONYM", verdict="VERDICT_ACCEPTED", editor="someone else"
        )
        decision = editor.call(editor.stub.Decide, request).decision
        assert decision.editor == "editor"
        build = editor.neighbours("rain").build
        assert foreign.neighbours("rain").build != build
        with pytest.raises(NotFoundError):
            foreign.call(foreign.stub.Neighbours, pb.NeighboursRequest(term="rain", build=build))
        with pytest.raises(NotFoundError):
            foreign.call(foreign.stub.Undo, pb.UndoRequest(id=decision.id))
    assert json.loads(service.http(f"thes?corpname=toy&lemma=rain&api_key={tokens['reader']}")[2])["Words"]
    kept = service.log.read_text() + str(sql(site.dsn, "SELECT * FROM tokens"))
    assert '"method": "Related"' in kept
    assert not any(token in kept for token in tokens.values() if token)


def test_leaving_loopback_needs_tokens(site):
    assert "--without-tokens" in site.run("termspace", "serve", "--host", "0.0.0.0", status=1)


def test_tls_holds_on_both_ports(site):
    site.build()
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem"
    make += " -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(make.split(), cwd=site.folder, check=True, capture_output=True)
    with site.serve("--tls-cert", "cert.pem", "--tls-key", "key.pem") as service:
        with Client(service.address, ca=site.folder / "cert.pem") as client:
            assert client.neighbours("rain").candidates
        with Client(service.address.removeprefix("tls://")) as plain, pytest.raises(UnavailableError):
            plain.neighbours("rain")
        assert service.http("healthz", context=ssl.create_default_context(cafile=site.folder / "cert.pem"))[0] == 200
    assert "PEM certificate" in site.run(
        "termspace", "serve", "--tls-cert", "key.pem", "--tls-key", "key.pem", status=1
    )
