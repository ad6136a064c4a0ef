import io
import zipfile
from itertools import permutations

import openpyxl
import pytest

from evaluation.datasets import read_gold
from termspace.base.files import FileError
from termspace.base.saving import as_csv, as_workbook
from termspace.base.tables import read_rows, read_sheets


@pytest.mark.parametrize(("name", "save"), [("t.csv", as_csv), ("t.xlsx", as_workbook)])
def test_cells_that_look_like_comments_or_escapes_survive(tmp_path, name, save):
    rows = [["term", "related"], ["# note", "'=q"], ["#", "=q"], ["'# note", "''-1"], ["## b", "'"]]
    (tmp_path / name).write_bytes(save(rows))
    assert [row.cells for row in read_rows(tmp_path / name)] == rows


def ods(rows, repeated=1):
    """A cell that is None is covered by the one above it."""

    def cell(text, below):
        if text is None:
            return "<table:covered-table-cell/>"
        size = f'table:number-columns-repeated="{repeated}" table:number-rows-spanned="{1 if below else 2}"'
        return f'<table:table-cell {size} office:value-type="string"><text:p>{text}</text:p></table:table-cell>'

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeated}">{"".join(map(cell, row, below))}</table:table-row>'
        for row, below in zip(rows, [*rows[1:], rows[0]], strict=True)
    )
    names = (f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("table", "office", "text"))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table {" ".join(names)} table:name="Bees">{body}</table:table>')
    return data.getvalue()


def test_an_opendocument_workbook(tmp_path):
    (tmp_path / "t.ods").write_bytes(ods([["hive", "Tools"], ["veil", None]]))
    [sheet] = read_sheets(tmp_path / "t.ods")
    assert (sheet.name, [row.cells for row in sheet.rows]) == ("Bees", [["hive", "Tools"], ["veil", "Tools"]])


@pytest.mark.parametrize(("data", "cause"), [(ods([["x"]], repeated=9000), "too large"), (b"PK", "damaged")], ids=len)
def test_a_bad_workbook_is_refused(tmp_path, data, cause):
    (tmp_path / "t.ods").write_bytes(data)
    with pytest.raises(FileError, match=cause):
        read_rows(tmp_path / "t.ods")


def test_a_cell_that_is_merged_down_holds_for_each_row(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Tools", "smoker", 1], [None, "veil", 2.5]):
        book.active.append(row)
    book.active.merge_cells("A1:A2")
    book.save(tmp_path / "t.xlsx")
    assert [row.cells for row in read_rows(tmp_path / "t.xlsx")] == [["Tools", "smoker", "1"], ["Tools", "veil", "2.5"]]


def test_comments_and_markdown_are_no_rows(tmp_path):
    (tmp_path / "t.txt").write_text("```text\n# made on Monday, by hand\nblade\n#\n#hashtag\n---\n```\n")
    assert [row.cells for row in read_rows(tmp_path / "t.txt", spaces=False)] == [["blade"], ["#hashtag"]]


@pytest.mark.parametrize(
    "table",
    [
        "term,related,relation\nrain,snow,synonym\nrain,weather,broader",
        "word1,word2,score\nrain,snow,7.5\nrain,coal,1",
        "word,category\nrain,weather\ncoal,fuel",
        "target,correct,wrong,wrong,wrong\nrain,drizzle,coal,coal,coal",
    ],
)
def test_named_columns_of_a_gold_file_may_come_in_any_order(tmp_path, table):
    def gold(order):
        rows = [line.split(",") for line in table.splitlines()]
        (tmp_path / "gold.csv").write_text("\n".join(",".join(row[place] for place in order) for row in rows))
        return read_gold([tmp_path / "gold.csv"], "en")

    first, *others = map(gold, permutations(range(table.partition("\n")[0].count(",") + 1)))
    assert all(other == first for other in others)


def test_a_table_of_entries_is_gold(tmp_path):
    (tmp_path / "gold.csv").write_text("ID,English,English synonyms,French,Client\n1,rain,rainfall,pluie,Acme\n")
    [dataset] = read_gold([tmp_path / "gold.csv"], "en")
    assert (dataset.name, dataset.queries) == ("QSYN", {"rain": ["rainfall"], "rainfall": ["rain"]})
