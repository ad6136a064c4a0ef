"""A document is a record: its source, title and metadata, and what each file gave."""

import gzip
import json
import random
import re
import zipfile
from datetime import datetime

import openpyxl
import pytest

from ingest.compute.cache import Cache
from ingest.compute.workers import Workers
from ingest.corpus import reading
from ingest.corpus.reading import read_corpus
from ingest.readers import CorpusSettings, NamedFiles
from ingest.readers.documents import paragraph_texts
from termspace.base import files
from termspace.base.tables import read_rows
from termspace.language.codes import code_of
from tests.ingest.readers.support import write_file
from tests.support import ROOT

CASES = ROOT / "tests/cases"
RUSSIAN = "Ветер вращает лопасти турбины."
ENGLISH = "The turbine stands near the heart of the old forest."
FRENCH = "L’éolienne est près du cœur de la forêt."


class Folder:
    def __init__(self, path):
        self.path = path

    def write(self, name, content):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, *paths, language="en", **options):
        table = {"paths": list(paths or ["corpus"]), **options}
        settings = CorpusSettings.model_validate(table, context={"folder": self.path})
        self.reading = read_corpus(settings, language, Cache(self.path / "cache"), Workers(processes=1))
        return {d.id: d for piece in self.reading.pieces for d in piece.documents.load()}

    def texts(self, *paths, **options):
        return {source: list(paragraph_texts(d)) for source, d in self.read(*paths, **options).items()}


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_files_of_one_name_are_told_apart_and_other_sources_stay(folder):
    found = folder.read(CASES / "corpus/law", CASES / "corpus/press", CASES / "corpus/wrapped.txt")
    assert {source: (d.title, d.metadata) for source, d in found.items()} == {
        "law/report.txt": ("report", {"folder": "law", "file": "law/report.txt"}),
        "press/report.txt": ("report", {"folder": "press", "file": "press/report.txt"}),
        "wrapped.txt": ("wrapped", {"folder": "corpus", "file": "wrapped.txt"}),
    }


def test_a_longer_name_never_takes_that_of_another_file(folder):
    for name in ("a/law/x.txt", "b/law/x.txt", "c/x.txt"):
        folder.write(name, name)
    assert list(folder.read("a", "b/law", "c")) == ["law/x.txt", "b/law/x.txt", "c/x.txt"]


def test_repeated_ids_are_numbered(folder):
    folder.write("corpus/a.jsonl", lines(*({"id": id_, "text": "Wind."} for id_ in ("x", "x", "y", "x"))))
    assert list(folder.read()) == ["a.jsonl#x", "a.jsonl#x (2)", "a.jsonl#y", "a.jsonl#x (3)"]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_gives_what_its_lines_would(folder, indent):
    folder.write("corpus/a.json", json.dumps([{"text": "Wind."}, {"id": "x", "text": "Rain."}], indent=indent))
    folder.write("corpus/b.json", json.dumps({"text": "Sun."}, indent=indent))
    assert folder.texts() == {"a.json#1": ["Wind."], "a.json#x": ["Rain."], "b.json#1": ["Sun."]}


def test_fields_columns_and_attributes_are_metadata(folder):
    record = {"Year": 2021.0, "meta": {"open": True}, "tags": ["a", "b"], "gap": None, "abstract": "long " * 200}
    folder.write("corpus/law/a.jsonl", lines({"id": 1, "title": "Wind", "text": "Wind.", **record}))
    folder.write("corpus/b.csv", "#;Anne\u0301e;Title;Text\n7;2020.0;Sun;# Sun\n")
    found = folder.read("corpus", CASES / "lempos.vert")
    assert {source: (d.title, d.metadata) for source, d in found.items()} == {
        "b.csv#2": ("Sun", {"folder": "corpus", "file": "b.csv", "#": "7", "année": "2020"}),
        "law/a.jsonl#1": (
            "Wind",
            {"folder": "law", "file": "law/a.jsonl", "year": "2021", "meta.open": "true", "tags": "a; b"},
        ),
        "lempos.vert#1": ("", {"folder": "cases", "file": "lempos.vert", "year": "2021"}),
    }


def test_every_file_is_reported_with_the_words_that_it_gave(folder):
    folder.write("corpus/a.jsonl", lines({"text": "One  two\tthree."}, {"text": "Four."}) + "{\n")
    folder.write("corpus/empty.txt", "")
    folder.write("corpus/blank.txt", " \n")
    folder.write("corpus/fake.pdf", "Wind.")
    folder.write("corpus/old.doc", b"\xd0\xcf")
    folder.write("corpus/torn.docx", b"PK")
    (folder.path / "corpus/gone.txt").symlink_to("nowhere")
    folder.read()
    assert sorted((f.name, f.documents, f.words, f.problem[:32]) for f in folder.reading.files) == [
        ("a.jsonl", 2, 4, "line 3: not JSON; write one whol"),
        ("blank.txt", 0, 0, "it holds no text"),
        ("empty.txt", 0, 0, "it is empty"),
        ("fake.pdf", 0, 0, "it is damaged, or no PDF; get a "),
        ("gone.txt", 0, 0, "cannot be read: No such file or "),
        ("old.doc", 0, 0, "unknown format; save it as .docx"),
        ("torn.docx", 0, 0, "damaged or password-protected; o"),
    ]


@pytest.mark.parametrize("before", [1, 50, 99, 100])
def test_an_over_long_token_is_dropped_wherever_it_stands(folder, before):
    folder.write("corpus/a.txt", f"{'a' * before} {'b' * 201}\n\n{'a' * before} {'c' * 200}")
    assert [len(text.split()) for text in folder.texts()["a.txt"]] == [1, 2]
    assert (folder.reading.files[0].words, folder.reading.skipped["over-long tokens"]) == (3, 1)


def test_a_long_paragraph_without_spaces_is_no_over_long_token(folder):
    folder.write("corpus/a.txt", text := "经营者应当每天测量，并记录废水流量。" * 20)
    assert folder.texts(language="zh") == {"a.txt": [text]}


def test_uploads_go_by_their_names_alone(folder):
    uploads = [
        ("0.txt", "Wind.", "law/act.txt"),
        ("1.txt", "Rain.", "law/act.txt"),
        ("2.csv", "a,b\n1,2\n", "table.csv"),
        ("3.png", "", "../scan.png"),
    ]
    settings = NamedFiles.of({folder.write(stored, text): name for stored, text, name in uploads})
    found = read_corpus(settings, "en", Cache(folder.path / "cache"), Workers(processes=1))
    assert [(d.id, d.title, d.metadata["folder"]) for piece in found.pieces for d in piece.documents.load()] == [
        ("law/act.txt", "act", "law"),
        ("law/act.txt (2)", "act", "law"),
    ]
    causes = [
        "unknown format; it is a picture, so run OCR on it first",
        "nothing says which column holds the documents; put the heading 'text' above it, "
        "or if this is a glossary, import it into the termbase",
    ]
    assert found.problems == [f"../scan.png: {causes[0]}", f"table.csv: {causes[1]}"]
    assert [file.problem for file in found.files if file.problem] == causes


def test_a_folder_s_hidden_files_are_passed_over_but_no_name_that_merely_opens_with_a_dot(folder):
    for name in (".NET guide.txt", ".NET/intro.txt", ".draft.txt", "._a b.txt", ".git/a.txt", "~$a.txt", ".DS_Store"):
        folder.write(f"corpus/{name}", name)
    assert sorted(folder.read()) == [".NET guide.txt", ".NET/intro.txt"]


def test_a_file_that_is_partly_in_another_language_is_named_and_its_own_text_is_used(folder):
    folder.write("corpus/a.txt", f"{ENGLISH}\n\n{FRENCH}")
    assert folder.texts(strict=True) == {"a.txt": [ENGLISH]}
    assert folder.reading.files[0].problem == "44% of it is in French, and only the rest is used"
    assert folder.texts(other_languages="keep") == {"a.txt": [ENGLISH, FRENCH]}


def test_a_corpus_with_nothing_in_its_language_is_read_and_named(folder):
    folder.write("corpus/a.txt", FRENCH)
    assert folder.texts() == {"a.txt": [FRENCH]}
    assert folder.reading.files[0].problem.startswith("it is in French, not in English")


def test_a_sheet_of_an_opendocument_workbook_is_read_and_one_without_the_column_is_named(folder):
    def sheet(name, *texts):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        rows = "".join(f"<table:table-row>{cell.format(text)}</table:table-row>" for text in texts)
        return f'<table:table table:name="{name}">{rows}</table:table>'

    sheets = sheet("Law", "Text", "Wind.") + sheet("Press", "Body", *["Rain."] * 9)
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:spreadsheet {namespaces}>{sheets}</office:spreadsheet>",
    }
    write_file(folder.path / "corpus/a.ods", parts)
    assert folder.texts() == {"a.ods#2": ["Wind."]}
    assert folder.reading.files[0].problem.startswith("sheet 'Press': nothing says which column")


def test_the_encoding_holds_for_tables(folder):
    assert list(folder.texts(CASES / "cyrillic.csv", encoding="cp1251").values()) == [[RUSSIAN]]


@pytest.mark.parametrize("order", [1, -1])
def test_one_path_may_have_its_own_encoding(folder, order):
    folder.write("corpus/new.txt", RUSSIAN)
    folder.write("corpus/old.txt", RUSSIAN.encode("koi8-r"))
    paths = ["corpus", {"path": "corpus/old.txt", "encoding": "koi8-r"}][::order]
    assert folder.texts(*paths) == {"new.txt": [RUSSIAN], "old.txt": [RUSSIAN]}


@pytest.mark.parametrize(
    ("text", "language", "encoding"),
    [(FRENCH, "fr", "cp1252"), (FRENCH, "fr", "utf-16"), (FRENCH, "fr", "utf-8-sig"), (RUSSIAN, "ru", "cp1251")],
)
def test_what_windows_saves_needs_no_setting(folder, text, language, encoding):
    folder.write("corpus/a.txt", text.encode(encoding))
    folder.write("corpus/b.csv", f"id,text\r\n1,{text}\r\n".encode(encoding))
    assert folder.texts(language=language) == {"a.txt": [text], "b.csv#1": [text]}


@pytest.mark.parametrize("content", [RUSSIAN.encode("cp1251"), FRENCH.encode() * 9 + b"\xe9 "])
def test_a_file_that_would_be_garbled_is_named(folder, content):
    folder.write("corpus/a.txt", content)
    assert folder.read(language="fr") == {}
    assert "set 'encoding'" in folder.reading.files[0].problem


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("text\nWind, rain.\nSun, snow.\nHail, fog.\n", ["Wind, rain.", "Sun, snow.", "Hail, fog."]),
        ('id\ttext\n1\t"Wind blows.\n2\t"Rain" falls.\n', ['"Wind blows.', '"Rain" falls.']),
    ],
)
def test_a_table_typed_without_quoting_loses_nothing(folder, content, texts):
    folder.write("corpus/a.csv", content)
    assert [text for [text] in folder.texts().values()] == texts


@pytest.fixture
def workbook(folder):
    book = openpyxl.Workbook()
    book.active.append(["About this workbook"])
    sheets = {"Law": ["Wind_x000D_\nRain", "Hail"], "Press": ["Sun"], "Draft": ["Hidden"] * 9}
    for name, texts in sheets.items():
        sheet = book.create_sheet(name)
        sheet.append(["Text", "Date"])
        for text in texts:
            sheet.append([text, datetime(2021, 3, 4)])
    book["Draft"].sheet_state = "hidden"
    book.save(folder.path / "true.xlsx")
    path = folder.write("corpus/a.xlsx", b"")
    with zipfile.ZipFile(folder.path / "true.xlsx") as true, zipfile.ZipFile(path, "w") as stale:
        for name in true.namelist():
            stale.writestr(name, re.sub(rb'<dimension ref="[^"]*"', b'<dimension ref="A1:A2"', true.read(name)))
    return path


def test_every_visible_sheet_is_read_whole(folder, workbook):
    assert folder.texts() == {"a.xlsx#Law!2": ["Wind", "Rain"], "a.xlsx#Law!3": ["Hail"], "a.xlsx#Press!2": ["Sun"]}
    assert folder.read()["a.xlsx#Press!2"].metadata.items() >= {("sheet", "Press"), ("date", "2021-03-04")}
    assert [row.cells[0] for row in read_rows(workbook)] == ["Text", "Wind\nRain", "Hail", "Sun"]


@pytest.mark.parametrize(
    ("language", "tags"),
    [("en", "eng en-GB EN_us"), ("no", "nb nob nor nb-NO"), ("tl", "fil tgl tl-PH"), ("fr", "fre fra"), ("zh", "cmn")],
)
def test_tags_of_one_language_match(folder, language, tags):
    units = "".join(f'<tu><tuv xml:lang="{tag}"><seg>{tag}</seg></tuv></tu>' for tag in [*tags.split(), "nn"])
    folder.write("corpus/a.tmx", f"<tmx><body>{units}</body></tmx>")
    assert folder.texts(language=language) == {"a.tmx": tags.split()}


def test_every_language_with_a_dictionary_keeps_its_code():
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    assert {code_of(code) for code in SUPPORTED_LANGUAGES} == SUPPORTED_LANGUAGES


def test_a_translation_unit_has_one_number_in_both_languages(folder):
    units = [{"en": "Blade"}, {"en": " ", "fr": "Mât"}, {"fr": "Pale", "en": "Vane"}]
    variants = ("".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in u.items()) for u in units)
    folder.write("corpus/a.tmx", f"<tmx><body><tu>{'</tu><tu>'.join(variants)}</tu></body></tmx>")
    english, french = (folder.read(language=code)["a.tmx"] for code in ("en", "fr"))
    ours, theirs = (dict(zip(side.units, side.paragraphs, strict=True)) for side in (english, french))
    assert (list(ours.values()), list(theirs.values())) == (["Blade", "Vane"], ["Mât", "Pale"])
    assert [(ours[unit], theirs[unit]) for unit in ours if unit in theirs] == [("Vane", "Pale")]


@pytest.mark.parametrize("honest_lines", [0, 1000])
def test_an_oversized_file_is_refused_early_and_leaves_nothing(folder, monkeypatch, honest_lines):
    monkeypatch.setattr(files, "_ALWAYS_ALLOWED", 1000)
    monkeypatch.setattr(reading, "PIECE_CHARACTERS", 100_000)
    saved = []
    save_piece = reading._save_piece
    monkeypatch.setattr(reading, "_save_piece", lambda *piece: saved.append(piece[1]) or save_piece(*piece))
    generator = random.Random(0)
    honest = lines(*({"text": generator.randbytes(20).hex()} for _ in range(honest_lines)))
    spam = lines({"text": "Spam. " * 1000}) * 10_000
    folder.write("corpus/a.jsonl.gz", gzip.compress((honest + spam).encode()))
    assert folder.read() == {}
    assert "unpacks to over 200 times" in folder.reading.files[0].problem
    assert sum(saved) < len(spam) / 5
    assert list((folder.path / "cache").iterdir()) == []
