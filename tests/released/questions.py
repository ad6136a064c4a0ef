"""What is asked of the released database, and how an answer is taken down.

Some of the release's answers were wrong, and are not asked for: a verdict seen from its second term, the verdicts on
pairs whose decisions contradict each other, and exports that make concepts of chains of synonyms. So the exports here
are of the space `meteo`, whose decisions are plain.
"""

import csv
import io
import json
import shlex
import urllib.error
import urllib.request
from contextlib import chdir
from pathlib import Path

from google.protobuf.json_format import MessageToDict, ParseDict
from typer.testing import CliRunner

import evaluation.cli
import service.cli
from termspace import Client, TermspaceError, pb

RELATIONS = [f"RELATION_{name}" for name in ("SYNONYM", "ANTONYM", "HIERARCHY", "DERIVATIVE", "FRAME")]
SYNONYM, ANTONYM, HIERARCHY, DERIVATIVE, FRAME = RELATIONS
WHOLE = 70
"""A limit that goes past the 50 stored candidates, into those that are scored live."""

# The holder of the token, the method, and the request.
CALLS = [
    ("ana", "ListSpaces", {}),
    ("ana", "ListBuilds", {}),
    ("ana", "ListModels", {}),
    ("ana", "ListModels", {"build": 1}),
    ("ana", "ListEvaluations", {}),
    *(
        ("ana", "Resolve", {"term": term})
        for term in ("rain", " Wind  Farm", "fuels", "cafe", "GHG", "the", "zeppelin")
    ),
    ("ana", "Complete", {"prefix": "p"}),
    *(("ana", "Neighbours", {"term": "rain", "model": model, "limit": WHOLE}) for model in ("narrow", "dense")),
    ("ana", "Neighbours", {"term": "rain", "build": 1, "limit": 5}),
    ("ana", "Neighbours", {"term": "oak", "positive": ["pine"], "negative": ["coal"], "model": "indexed", "limit": 5}),
    ("ana", "Neighbours", {"term": "cheap", "filter": {"pos": ["ADJ"], "minFrequency": 5, "singleWords": True}}),
    ("ana", "Neighbours", {"term": "rain", "model": "absent"}),
    ("ana", "Neighbours", {"term": "rain", "limit": 1001}),
    *(("ana", "Related", {"term": "rain", "relation": relation, "limit": WHOLE}) for relation in RELATIONS),
    ("ana", "Related", {"term": "oak", "relation": SYNONYM, "build": 1, "limit": WHOLE}),
    ("ana", "Related", {"term": "rain", "relation": SYNONYM, "hideSettled": True, "limit": 3}),
    ("ana", "Related", {"term": "oak", "seeds": ["birch"], "relation": FRAME, "limit": 8}),
    ("ana", "Related", {"term": "coal", "relation": HIERARCHY, "direction": "DIRECTION_BROADER", "limit": 3}),
    ("ana", "Related", {"term": "stable", "relation": ANTONYM, "limit": 3}),
    ("ana", "Related", {"term": "protect", "relation": DERIVATIVE, "limit": 3}),
    ("ana", "Batch", {"terms": ["Oak", "the", "zeppelin", "wind farm"], "model": "wide", "limit": 3}),
    ("ana", "Batch", {"terms": ["rain", "coal"], "relation": SYNONYM, "limit": 4}),
    *(
        ("ana", "Rank", {"queries": [{"term": "rain", "targets": ["snow", "tariff", "café", "zeppelin"]}], **ranking})
        for ranking in ({"model": "narrow"}, {"model": "dense"}, {"relation": SYNONYM}, {"relation": FRAME})
    ),
    ("ana", "Graph", {"term": "oak", "model": "narrow", "kind": "KIND_MUTUAL", "k": 3, "depth": 2}),
    ("ana", "Graph", {"term": "oak", "relation": SYNONYM, "kind": "KIND_SYMMETRIC", "k": 3}),
    ("ana", "Similarities", {"pairs": [{"term": "oak", "other": "pine"}, {"term": "oak", "other": "zeppelin"}]}),
    ("ana", "Prototype", {"model": "dense", "members": ["oak", "pine"], "terms": ["birch", "coal"]}),
    *(
        ("ana", "Analogies", {"questions": [{"a": "coal", "b": "fuel", "c": "oak"}], "method": method, "limit": 3})
        for method in ("METHOD_ADD", "METHOD_MULTIPLY")
    ),
    *(("ana", "Vectors", {"model": model, "terms": ["oak", "zeppelin"]}) for model in ("narrow", "dense")),
    ("ana", "Explain", {"term": "rain", "related": "precipitation", "relation": HIERARCHY}),
    ("ana", "Explain", {"term": "stable", "related": "unstable", "relation": ANTONYM}),
    ("ana", "Compare", {"term": "power", "other": "energy", "limit": 4}),
    ("ana", "Collocates", {"term": "coal", "limit": 4}),
    ("ana", "Examples", {"term": "precipitation", "limit": 3}),
    ("ana", "Concordance", {"term": "wind farm", "limit": 3}),
    ("ana", "Concordance", {"term": "rain", "other": "snow", "build": 1, "limit": 2}),
    ("ana", "ListDecisions", {"limit": 12}),
    ("ana", "ListDecisions", {"term": "rain"}),
    ("luc", "ListSpaces", {}),
    ("luc", "Related", {"term": "Pluie", "relation": SYNONYM, "limit": 4}),
    ("luc", "ListDecisions", {}),
    ("luc", "Export", {"format": "csv"}),
    ("luc", "Neighbours", {"space": "energy", "term": "rain"}),
    ("gone", "ListSpaces", {}),
    ("nobody", "ListSpaces", {}),
    ("reader", "Resolve", {"term": "rain"}),
    ("reader", "Undo", {"id": 1}),
]
# They come last, since they change the database.
WRITES = [
    ("ana", "Decide", {"term": "willow", "related": "birch", "relation": FRAME, "verdict": "VERDICT_ACCEPTED"}),
    ("ana", "Undo", {"id": 1}),
]
ROUTES = [
    ("/healthz", None),
    ("/metrics", None),
    ("/", None),
    ("/thes?corpname=energy&lemma=oak&format=json", None),
    ("/thes?corpname=energy&lemma=zeppelin&format=json", None),
    ("/wsketch?corpname=energy&lemma=coal&structured=0", None),
    ("/first?corpname=energy&iquery=precipitation&viewmode=sen", None),
    ("/termspace.v1.TermspaceService/Neighbours", {"term": "oak", "limit": 2}),
    ("/termspace.v1.TermspaceService/Resolve", {"term": "zeppelin"}),
]
COMMANDS = [
    "termspace spaces",
    "termspace models",
    "termspace complete wi --limit 2",
    "termspace neighbours oak --model wide --plus pine --minus coal --pos NOUN --min-frequency 2 --limit 2",
    "termspace related rain --relation synonym --hide-settled --single-words --limit 2",
    "termspace analogy coal fuel oak --multiply --limit 2",
    "termspace graph oak --kind mutual --k 2",
    "termspace explain stable unstable --relation antonym",
    "termspace compare power energy --limit 2",
    "termspace collocates coal --limit 2",
    "termspace examples precipitation --limit 1",
    "termspace concordance rain snow --limit 1",
    "termspace decisions rain --limit 2",
    "termspace-eval run --gold ratings.txt",
]
# Of these only the keys and the types of their values are pinned.
COMMANDS_BY_SHAPE = [
    "termspace audit gold.csv --min-score 0",
    "termspace decide hail sleet --relation synonym --verdict relabel --as frame --editor ana",
    "termspace undo 2",
]
GOLD_FILES = {
    "gold.csv": "term,related,relation\noak,pine,synonym\npine,birch,synonym\ndiesel,peat,synonym\n"
    "peat,oil,synonym\nhail,sleet,synonym\nhail,zeppelin,synonym\nstable,unstable,antonym\n",
    "ratings.txt": "rain snow 9\nrain oak 1\noil coal 8\noil tariff 2\npine birch 7\n",
}

_APPS = {"termspace": service.cli.app_for(), "termspace-eval": evaluation.cli.app}
_PAGES = 2


def ask_everything(address, url, secrets, folder):
    """Each question in words, with its answer. Commands run in `folder`, with TERMSPACE_DSN as it is set."""
    write_gold(folder, address)
    secret = secrets["ana"]
    answers = {}
    for holder, method, request in CALLS:
        answers[f"{method} {_words(request)} as {holder}"] = _call(address, secrets.get(holder), method, request)
    for path, body in ROUTES:
        answers[f"{'POST' if body else 'GET'} {path}"] = _fetch(url.rstrip("/") + path, body, secret)
    for line in COMMANDS:
        answers[line] = json.loads(command(f"{line} --json --address {address}", secret, folder))
    for holder, method, request in WRITES:
        [answer] = _call(address, secrets[holder], method, request)
        fresh = ("id", "decideTime", "undoTime")
        answers[f"{method} {_words(request)} as {holder}"] = {
            key: shape(value) if key in fresh else value for key, value in answer["decision"].items()
        }
    for line in COMMANDS_BY_SHAPE:
        answers[line] = shape(json.loads(command(f"{line} --json --address {address}", secret, folder)))
    command("termspace-eval nightly --config nightly.toml", secret, folder)
    answers["report.json"] = shape(json.loads(Path(folder, "reports/report.json").read_text()))
    return json.loads(json.dumps(answers), object_hook=_without_page_token)


def write_gold(folder, address):
    for name, text in GOLD_FILES.items():
        Path(folder, name).write_text(text)
    settings = f'gold = {list(GOLD_FILES)}\naddress = "{address}"\n[limits]\nlatency_floor_ms = 1000\n'
    Path(folder, "nightly.toml").write_text(settings)


def command(line, secret, folder, status=0):
    program, *arguments = shlex.split(line)
    with chdir(folder):
        result = CliRunner().invoke(_APPS[program], arguments, env={"TERMSPACE_TOKEN": secret}, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def shape(value):
    if isinstance(value, dict):
        return {key: shape(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [shape(inner) for inner in value[:1]]
    return type(value).__name__


def _call(address, secret, method, fields):
    """The messages of a stream, the first pages of a list, or the name of the error."""
    request = ParseDict(fields, getattr(pb, f"{method}Request")())
    with Client(address, token=secret) as client:
        stub = getattr(client.stub, method)
        try:
            if pb.DESCRIPTOR.services_by_name["TermspaceService"].methods_by_name[method].server_streaming:
                messages = list(client.stream(stub, request))
            else:
                messages = [client.call(stub, request)]
                while len(messages) < _PAGES and getattr(messages[-1], "next_page_token", ""):
                    request.page_token = messages[-1].next_page_token
                    messages.append(client.call(stub, request))
        except TermspaceError as error:
            return type(error).__name__
    if method == "Export":
        header, *rows = csv.reader(io.StringIO(b"".join(part.data for part in messages).decode("utf-8-sig")))
        return [dict(zip(header, row, strict=True)) for row in sorted(rows)]
    return [MessageToDict(message, always_print_fields_with_no_presence=True) for message in messages]


def _fetch(url, body, secret):
    headers = {"Authorization": f"Bearer {secret}", "Content-Type": "application/json"}
    request = urllib.request.Request(url, body and json.dumps(body).encode(), headers)
    try:
        response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        answer = {"status": response.status, "type": response.headers.get_content_type()}
        if answer["type"] == "application/json":
            answer["body"] = json.load(response)
            answer["body"].pop("message", None)  # an error's words may improve
        return answer


def _without_page_token(fields):
    """A token is opaque, so only whether there is one counts."""
    return fields | {"nextPageToken": bool(fields["nextPageToken"])} if "nextPageToken" in fields else fields


def _words(request):
    return json.dumps(request, ensure_ascii=False).replace('"', "")
