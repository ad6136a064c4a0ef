import csv
import gzip
import io
import json
import unicodedata

import numpy as np
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.readers import ReadOptions, read_documents
from ingest.readers.documents import paragraph_texts
from ingest.vectors.vector_files import read_vectors
from termspace import InvalidInputError
from termspace.base import files
from termspace.base.tables import as_text, read_rows
from termspace.base.text import fold, normalise
from tests.ingest.readers.support import CASES

WORDS = st.text("abcé東ß-", min_size=1, max_size=8).map(lambda word: f"W{word}")
LINES = st.lists(WORDS, min_size=1, max_size=6).map(lambda words: " ".join(words) + ".")


def text_of(path, language="en", **options):
    return "\n".join(
        p for document in read_documents(path, ReadOptions(**options), language) for p in paragraph_texts(document)
    )


@pytest.mark.parametrize(
    ("name", "language", "present", "absent"),
    [
        ("docx/TBX-Basic_Definition.docx", "en", "the primary dialect of terminology exchange", "<w:"),
        ("pdf/TBX-Basic_Definition.pdf", "en", "the primary dialect of terminology exchange", "\r"),
        ("pdf/star-sem-paper.pdf", "en", "effectively simulate thematic fit via selectional preferences", "\x02"),
        ("html/wikipedia-mozilla.html", "en", "Netscape made two announcements", "Random article"),
        ("tei/ENG18872_Lyall.xml", "en", "My father has long enjoyed a world-wide notoriety", "ELTeC"),
        ("tmx/merged.tmx", "en", "The 2010 pension reform Act", "retraites"),
        ("tmx/merged.tmx", "fr", "retraites", "pension reform Act"),
        ("tmx/eng-1_ita-2_u.tmx", "it", "Segreteria Generale", "Secretariat General"),
        ("xces/eng-1055.xml", "en", "The Vasil Levski Ethnographic Complex", "Adults - BGN 2"),
        ("xces/gv-eng-20110325-211008.xml", "en", "significant benefit for our compatriots", "<p"),
        ("xces/gv-ell-20110426-987.xml", "el", "Σαλβαδόρ", "<p"),
    ],
)
def test_real_documents(shared_data, name, language, present, absent):
    text = text_of(shared_data / "formats" / name, language)
    assert present in text
    assert absent not in text


@pytest.mark.parametrize(
    ("name", "sentences", "tokens", "word"),
    [
        ("conllu/GUM_news_warming.conllu", 27, 618, ("Scientists", "scientist", "NOUN")),
        ("vertical/GUM_news_warming.xml", 27, 618, ("Scientists", "scientist", "NOUN")),
        ("conllu/en_pud-excerpt.conllu", 206, None, ("is", "be", "AUX")),
        ("conllu/fr_pud-excerpt.conllu", 150, None, ("grande", "grand", "ADJ")),
        ("conllu/fr_sequoia-excerpt.conllu", 150, None, ("signifie", "signifier", "VERB")),
        ("vertical/susanne-excerpt.vert", None, 1328, ("said", "say", "VERB")),
        ("vertical/BT_18_001.vrt", None, 8402, ("schlage", "schlagen", "VERB")),
        ("treetagger/GUM_interview_ants.tt", None, 1039, ("ants", "ant", "NOUN")),
        ("treetagger/sample_text_treetagged.txt", None, 617, ("mechanisms", "mechanism", "NOUN")),
    ],
)
def test_real_tagged_text(shared_data, name, sentences, tokens, word):
    found = [
        s
        for d in read_documents(shared_data / "formats" / name, ReadOptions(), "en")
        for paragraph in d.tagged
        for s in paragraph
    ]
    words = [token[:3] for sentence in found for token in sentence.tokens]
    assert sentences in (None, len(found))
    assert tokens in (None, len(words))
    assert word in words
    assert all(lemma != "<unknown>" for _, lemma, _ in words)


def test_a_folder_may_mix_formats_and_tagged_text_keeps_its_analysis(site, shared_data):
    paths = [
        str(shared_data / "formats" / name)
        for name in ("conllu/GUM_news_warming.conllu", "docx", "xces", "vertical/susanne*")
    ]
    build = site.make(corpus={"paths": paths})
    [scientist] = (term for term in build.terms if term.key == "scientist")
    assert ("scientists" in scientist.forms, list(scientist.pos)) == (True, ["NOUN"])
    assert "terminology" in [term.key for term in build.terms]
    assert [problem.rpartition("/")[2][:16] for problem in sorted(build.summary.problems)] == [
        "susanne.registry",
        "gv-ell-20110426-",
    ]


@pytest.mark.parametrize(
    ("name", "words", "first"),
    [
        ("word2vec_pre_kv_c", 1750, -0.561106),
        ("lee_fasttext.vec", 1762, -0.65992),
        ("euclidean_vectors.bin", 2747, 0.421453),
    ],
)
def test_real_vectors(shared_data, name, words, first):
    found = read_vectors(shared_data / "formats/word2vec" / name)
    assert (found.words[0], found.matrix.shape, found.matrix[0, 0]) == (
        "the",
        (words, 10),
        pytest.approx(first, abs=1e-5),
    )


def test_glove_and_triples(site):
    np.testing.assert_array_equal(
        read_vectors(site.write("glove.txt", "rain 1 2\nsnow 3 4\n")).matrix, [[1, 2], [3, 4]]
    )
    triples = read_vectors(site.write("dm.txt", "rain\tfall\t2\nsnow\tmelt\t3\n"))
    assert (triples.contexts, triples.matrix.toarray().tolist()) == (["fall", "melt"], [[2, 0], [0, 3]])


def test_a_scanned_pdf_is_named_as_such(tmp_path):
    pdf = pypdfium2.PdfDocument.new()
    pdf.new_page(100, 100)
    pdf.save(tmp_path / "scan.pdf")
    with pytest.raises(InvalidInputError, match="probably scanned"):
        text_of(tmp_path / "scan.pdf")


def test_a_scanned_page_among_others_is_named(tmp_path):
    pdf = pypdfium2.PdfDocument(CASES / "corpus/columns.pdf")
    page, picture = pdf.new_page(100, 100), pypdfium2.PdfImage.new(pdf)
    picture.set_bitmap(pypdfium2.PdfBitmap.new_native(8, 8, pypdfium2.raw.FPDFBitmap_BGR))
    picture.set_matrix(pypdfium2.PdfMatrix().scale(100, 100))
    page.insert_obj(picture)
    page.gen_content()
    pdf.save(tmp_path / "a.pdf")
    problem, document = read_documents(tmp_path / "a.pdf", ReadOptions(), "en")
    assert problem.problem.startswith("page 2: only a picture")
    assert document.paragraphs


def test_xml_never_loads_outside_entities(site):
    private = site.write("private.txt", "classified")
    path = site.write(
        "a.tei", f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{private.as_uri()}">]><TEI><text><p>It is &x;.</p></text></TEI>'
    )
    with pytest.raises(InvalidInputError, match="Entity 'x' not defined"):
        text_of(path)


def test_columns_may_be_named(site):
    [document] = read_documents(
        site.write("a.vrt", "NNS\tmouse\tmice\n"), ReadOptions(columns=["tag", "lemma", "word"]), "en"
    )
    assert document.tagged[0][0].tokens[0][:3] == ("mice", "mouse", "NOUN")


def test_a_file_that_unpacks_too_far_is_refused(site, monkeypatch):
    monkeypatch.setattr(files, "_ALWAYS_ALLOWED", 1000)
    with pytest.raises(InvalidInputError, match="unpacks to over 200 times"):
        text_of(site.write("a.txt.gz", gzip.compress(b"Spam.\n" * 100_000)))


@given(
    lines=st.lists(LINES, min_size=1, max_size=5),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    mark=st.sampled_from(["", "\ufeff"]),
    separator=st.sampled_from(",;\t"),
)
def test_text_json_lines_and_tables_give_the_same_paragraphs(tmp_path_factory, lines, ending, mark, separator):
    contents = {
        "a.txt": lines,
        "a.jsonl": [json.dumps({"Text": line}, ensure_ascii=False) for line in lines],
        "a.csv": ["My corpus", "", f"id{separator}TEXT", *(f"{n}{separator}{line}" for n, line in enumerate(lines))],
    }
    for name, rows in contents.items():
        path = tmp_path_factory.getbasetemp() / name
        path.write_bytes((mark + ending.join(rows) + ending * 2).encode())
        assert text_of(path).split("\n") == lines


@given(st.lists(st.tuples(*[st.text("=+-@'ab,;\"", min_size=1)] * 3), min_size=1, max_size=4))
def test_cells_survive_being_kept_from_formulas(tmp_path_factory, rows):
    text, path = io.StringIO(), tmp_path_factory.getbasetemp() / "cells.csv"
    csv.writer(text, delimiter="\t").writerows([*map(as_text, row)] for row in rows)
    path.write_text(text.getvalue(), encoding="utf-8")
    assert not any(as_text(cell)[0] in "=+-@" for row in rows for cell in row)
    assert [tuple(row.cells) for row in read_rows(path)] == rows


@given(st.text())
def test_the_normaliser_is_stable_and_blind_to_unicode_form_and_spacing(text):
    assert normalise(normalise(text)) == normalise(text) == normalise(f" {unicodedata.normalize('NFD', text)}\xa0")
    assert fold(text).isascii()
