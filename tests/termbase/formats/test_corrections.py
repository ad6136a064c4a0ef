"""How a file was read, and an editor's corrections of that."""

import json

import pytest

from termspace import InvalidInputError
from termspace.termbase.formats import Corrections, describe_file, read_file
from termspace.termbase.formats.corrections import ColumnCorrection, SheetCorrection
from termspace.termbase.model import LinkKind
from tests.termbase.formats.support import omissions, outline, read, workbook

UNKNOWN = b"Word;Mot;What it is\nhive;ruche;A box.\n"
MEANINGS = (
    ColumnCorrection(column="word", meaning="term", language="English"),
    ColumnCorrection(column="B", meaning="term", language="fr"),
    ColumnCorrection(column="What it is", meaning="Définition"),
)


def columns(sheet):
    return [(column.key, column.meaning, column.language, column.sample) for column in sheet.columns]


def test_every_sheet_and_column_is_accounted_for():
    terms = (
        "Bee words\nEnglish,Note,French,Note,Client\nhive,Old.,ruche,,Acme\nbee,,n/a\n,,,,Total\nhive,Old.,ruche,,Acme"
    )
    contents = read(workbook(Read="Fill in the next sheet", Terms=terms, Old="English\nskep", hidden=["Old"]))
    assert [(sheet.name, sheet.use, sheet.header_line) for sheet in contents.reading.sheets] == [
        ("Read", "ignore", 0),
        ("Terms", "entries", 2),
        ("Old", "ignore", 1),
    ]
    assert columns(contents.reading.sheets[1]) == [
        ("English", "term", "en", ("hive", "bee", "hive")),
        ("B", "note", "en", ("Old.", "Old.")),
        ("French", "term", "fr", ("ruche", "ruche")),
        ("D", "note", "fr", ()),
        ("Client", "other", "", ("Acme", "Total", "Acme")),
    ]
    assert omissions(contents) == [
        "Placeholders and formulas' errors are read as empty cells: sheet 'Terms', line 4, 'n/a'",
        "Sheets that are not clearly tables of terms are left out: 'Read'",
        "Hidden sheets are left out: 'Old'",
        "Lines above the table are left out: sheet 'Terms', line 1, 'Bee words'",
        "Rows that repeat an earlier one are read once: sheet 'Terms', line 6, 'hive, Old., ruche, Acme'",
        "Rows without a term are left out: sheet 'Terms', line 5, 'Total'",
    ]


def test_a_file_that_cannot_be_imported_still_shows_its_columns():
    reading = describe_file(UNKNOWN, "terms.csv", ["en"])
    assert reading.problem.startswith("line 1: several columns, but no header")
    assert columns(reading.sheets[0])[1] == ("B", "other", "", ("Mot", "ruche"))


def test_columns_are_corrected_by_heading_or_by_letter():
    assert outline(read(UNKNOWN, columns=MEANINGS)) == ["en:hive fr:ruche | definition: A box."]


@pytest.mark.parametrize(("meaning", "fields"), [("other", ["column Broader"]), ("ignore", [])])
def test_a_column_can_be_kept_from_making_links(meaning, fields):
    [hive] = read("Term,Broader\nhive,box", columns=(ColumnCorrection(column="Broader", meaning=meaning),)).concepts
    assert (hive.links, [field.name for field in hive.terms[0].fields]) == ((), fields)


def test_pairs_stay_pairs_when_a_column_beside_them_is_corrected():
    ignored = (ColumnCorrection(column="by", meaning="ignore"),)
    contents = read("term,related,relation,by\nhive,box,broader,Ana", columns=ignored)
    assert outline(contents) == ["en:hive | broader: box", "en:box"]


def test_sheets_are_corrected():
    data = workbook(A="Term\nhive", B="Term\nruche", C="Term\nskep", D="Term\nbee", hidden=["D"])
    sheets = (
        SheetCorrection(sheet="a", header_line=0),
        SheetCorrection(sheet="a", use="subject"),
        SheetCorrection(sheet="B", language="French"),
        SheetCorrection(sheet="C", use="ignore"),
        SheetCorrection(sheet="D", use="entries"),
    )
    assert outline(read(data, sheets=sheets)) == ["en:Term | subject: A", "en:hive | subject: A", "fr:ruche", "en:bee"]


def test_the_encoding_is_named_and_can_be_set():
    data = "Term\nлопасть".encode("koi8-r")
    assert "its encoding is unclear" in describe_file(data, "terms.csv", ["en"]).problem
    contents = read(data, encoding="KOI8_R")
    assert (outline(contents), contents.reading.encoding) == (["en:лопасть"], "koi8-r")


def test_remembered_corrections_hold_where_they_fit():
    stored = json.dumps(read(UNKNOWN, columns=MEANINGS, encoding="cp1251").corrections.to_json())
    remembered = Corrections.from_json(json.loads(stored))
    later = Corrections(columns=(ColumnCorrection(column="Mot", meaning="term", language="de"),))
    assert outline(read_file("Word;Mot\nsize;Größe".encode(), "v2.csv", ["en"], later, remembered=remembered)) == [
        "de:Größe en:size"
    ]


@pytest.mark.parametrize(
    ("corrections", "message"),
    [
        (
            {"columns": (ColumnCorrection(column="Trem", meaning="note"),)},
            "no column 'Trem'; its columns are Term, Note",
        ),
        ({"columns": (ColumnCorrection(column="Note", meaning="remrak"),)}, "'remrak' is none of: term, "),
        ({"columns": (ColumnCorrection(column="Note", meaning="note", language="Elvish"),)}, "is no language"),
        ({"sheets": (SheetCorrection(sheet="Old", use="ignore"),)}, "no sheet 'Old'"),
        ({"encoding": "hex"}, "'hex' is no encoding"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(corrections, message):
    with pytest.raises(InvalidInputError, match=message):
        read("Term,Note\nhive,Old.", **corrections)


def test_a_table_speaks_only_of_what_it_has_columns_for():
    scope = read("English,French,French definition,Note,Part of,Client\nhive,ruche").scope
    covered = [("term", "fr-CA"), ("definition", "fr"), ("note", ""), (LinkKind.PART, ""), ("Client", "")]
    others = [
        ("term", "de"),
        ("definition", "en"),
        ("definition", ""),
        ("note", "fr"),
        ("status", "en"),
        ("broader", ""),
    ]
    assert [part for part in covered + others if scope.covers(*part)] == covered
