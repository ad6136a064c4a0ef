"""`termspace check` and its RPCs, through the service."""

import csv
import json
import re
import threading
import time
from contextvars import copy_context

import openpyxl
import pytest

from service.rpcs.checking import documents
from termspace import DeadlineError, InvalidInputError, pb
from termspace.base.deadline import deadline
from tests.termbase.editors import Editor, bilingual, concept

TEXT = "🐝 The hives are warm.\n\nLight the smoker first.\n\n=The king bee lays 2000 eggs.\n"
TRANSLATION = "🐝 Les boîtes sont chaudes.\n\nAllumez d’abord le fumeur.\n\nLa reine pond 2000 œufs.\n"
MESSAGES = """msgid ""
msgstr "Language: fr\\nContent-Type: text/plain; charset=UTF-8\\n"

msgid "Open the hive."
msgstr "Ouvrez la ruche."

msgid "Close the hive."
msgstr "Fermez la boîte."
"""


@pytest.fixture(scope="module")
def bees(new_site):
    site = new_site()
    with bilingual(site) as service:
        editor = Editor(service.address)
        smoker, queen = concept("smoker", "smoker", "fr:enfumoir"), concept("queen", "queen", "fr:reine")
        smoker.terms.add(text="fumeur", language="fr", status=pb.TERM_STATUS_DEPRECATED)
        queen.terms.add(text="king bee", status=pb.TERM_STATUS_DEPRECATED)
        editor.edit(*({"create": one} for one in (concept("hive", "hive", "fr:ruche", "es:colmena"), smoker, queen)))
        yield site, editor


def run(bees, *arguments, status):
    site, editor = bees
    return site.run(
        "termspace", "check", *arguments, "--space", "en", "--address", editor.client.address, status=status
    )


def check_text(bees, text, **fields):
    client = bees[1].client
    return client.call(client.checking.CheckText, pb.CheckTextRequest(text=text, **fields))


def check_document(bees, **fields):
    client, whole = bees[1].client, pb.CheckDocumentResponse()
    for part in client.stream(client.checking.CheckDocument, pb.CheckDocumentRequest(**fields)):
        whole.MergeFrom(part)
    return whole


def test_a_translation_is_reported_as_json_and_as_a_workbook(bees):
    site, _ = bees
    files = site.write("bees.txt", TEXT), "--translation", site.write("abeilles.md", TRANSLATION)
    report = json.loads(run(bees, *files, "--to", "fr", "--json", "--out", "report.xlsx", status=1))
    assert [
        [one[key] for key in ("kind", "segment", "start", "end", "text", "concept")] for one in report["findings"]
    ] == [
        ["KIND_MISSING_EQUIVALENT", 1, 6, 11, "hives", "hive"],
        ["KIND_DEPRECATED_IN_TRANSLATION", 2, 19, 25, "fumeur", "smoker"],
        ["KIND_DEPRECATED_TERM", 3, 5, 13, "king bee", "queen"],
    ]
    marked = [report["segments"][one["segment"] - 1][one["start"] : one["end"]] for one in report["matches"]]
    assert marked == ["hives", "smoker", "king bee"]
    *_, last = openpyxl.load_workbook(site.folder / "report.xlsx").active.rows
    assert [cell.value for cell in last[:5]] == [3, "deprecated term", "king bee", "queen", TEXT.splitlines()[-1]]
    assert last[4].data_type == "s"


def test_the_exit_status_tells_a_clean_text_from_an_error(bees):
    site, _ = bees
    assert "Findings: 0. Terms found: 1." in run(bees, site.write("clean.html", "<p>A warm hive.</p>"), status=0)
    assert "error: broken.docx: " in run(bees, site.write("broken.docx", "no archive"), status=2)


def test_a_bilingual_file_brings_its_translation(bees):
    report = check_document(bees, document={"name": "messages.po", "data": MESSAGES.encode()})
    assert [(one.segment, one.translation.text) for one in report.findings] == [(2, "Fermez la boîte.")]


def test_the_translation_may_be_in_a_language_that_has_no_space(bees):
    answer = check_text(bees, "Two hives.", translation="Dos cajas.", to="es")
    assert [list(one.expected) for one in answer.findings] == [["colmena"]]
    assert check_text(bees, "Two hives.", translation="Dos colmenas.", to="es").findings == []


def test_an_edit_and_its_undoing_count_at_once(bees):
    _, editor = bees
    assert check_text(bees, "A skep.").matches == []
    change = editor.edit(create=concept("skep", "skep", "fr:panier"))
    assert [list(one.equivalents) for one in check_text(bees, "A skep.", to="fr").matches] == [["panier"]]
    editor.undo(change.id)
    assert check_text(bees, "A skep.").matches == []


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"document": {"text": "A hive."}, "to": "fr"}, "has no translation"),
        ({"document": {"text": "A hive."}, "translation": {"text": "A hive."}, "to": "en"}, "in 'en' already"),
        ({"document": {"text": "A hive."}, "translation": {"text": " "}}, "no text in 'fr'"),
        ({"document": {"data": b"A hive."}}, "give the file's name"),
        ({"document": {"text": "hive " * 2_100_000}}, "check it in parts"),
    ],
)
def test_a_bad_request_names_its_fault(bees, fields, message):
    with pytest.raises(InvalidInputError, match=message):
        check_document(bees, **fields)


def test_the_wait_for_a_reader_ends_at_the_deadline(monkeypatch):
    monkeypatch.setattr(documents, "_READERS", threading.Semaphore(0))
    call = copy_context()
    call.run(deadline.set, time.monotonic() + 0.01)
    with pytest.raises(DeadlineError, match="other files"):
        call.run(documents.read_document, pb.CheckDocumentRequest.Document(name="a.txt", data=b"A hive."), "en")


def test_an_equivalent_that_is_taken_out_of_a_statute_is_flagged(bees, shared_data):
    _, editor = bees
    folder = shared_data / "gold" / "statutes"
    pairs = list(csv.reader((folder / "equivalents.tsv").read_text().splitlines(), delimiter="\t"))
    change = editor.edit(*({"create": concept("", english, f"fr:{french}")} for english, french in pairs))
    text, translation = ((folder / language / "S-15.3.txt").read_text() for language in ("en", "fr"))
    spoilt = re.sub("programmes? de rétablissement", "texte", translation, flags=re.IGNORECASE)
    before, after = (
        check_document(bees, document={"text": text}, translation={"text": t}) for t in (translation, spoilt)
    )
    editor.undo(change.id)

    def flagged(report):
        return {one.segment for one in report.findings if one.term == "recovery strategy"}

    using = {number for number, line in enumerate(after.segments, 1) if "recovery strateg" in line.lower()}
    assert len(using) > 40
    assert flagged(after) == using
    assert len(flagged(before)) < len(using) / 2
