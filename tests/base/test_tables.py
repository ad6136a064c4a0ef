from itertools import permutations

import pytest

from evaluation.datasets import read_gold
from termspace.base.tables import read_rows
from termspace.termbase.formats.saving import as_csv, as_workbook


@pytest.mark.parametrize(("name", "save"), [("t.csv", as_csv), ("t.xlsx", as_workbook)])
def test_cells_that_look_like_comments_or_escapes_survive(tmp_path, name, save):
    rows = [["term", "related"], ["# note", "'=q"], ["#", "=q"], ["'# note", "''-1"], ["## b", "'"]]
    (tmp_path / name).write_bytes(save(rows))
    assert [row.cells for row in read_rows(tmp_path / name)] == rows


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
