import bz2
import gzip
import json
import lzma
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.compute.workers import Workers
from ingest.config import load_config
from ingest.corpus import blocks, reading
from ingest.pipeline import prepare
from ingest.vectors.counting import count
from termspace import InvalidInputError
from termspace.vectors.similarity import best
from tests.support import Site, toy_text

TOKENS = {"paths": ["corpus"], "format": "tokens"}


def by_key(build):
    return {term.key: term for term in build.terms}


def cosine(build, one, other):
    keys, rows = [term.key for term in build.terms], build.models[0].vectors
    return rows.similar_to([keys.index(one)])[0, keys.index(other)]


def word2vec(**settings):
    return {"dense": {"kind": "word2vec", "dimensions": 16, "window": 2, "subsample": 0} | settings}


@settings(max_examples=30)
@given(
    documents=st.lists(
        st.lists(st.sampled_from(["ant", "bee", "cat", "dog", "the", "7"]), min_size=1, max_size=25),
        min_size=1,
        max_size=4,
    ),
    size=st.integers(1, 6),
    shape=st.sampled_from(["rectangular", "triangular"]),
    direction=st.sampled_from(["left+right", "left&right"]),
)
def test_counts_equal_a_naive_counter(tmp_path_factory, documents, size, shape, direction):
    site, documents = Site(tmp_path_factory.mktemp("counts"), ""), [["ant"], *documents]
    for number, tokens in enumerate(documents):
        site.write(f"corpus/{number}.txt", " ".join(tokens))
    with pytest.MonkeyPatch.context() as patch, Workers(processes=1) as workers:
        patch.setattr(blocks, "BLOCK_CHARACTERS", 40)
        prepared = prepare(load_config(site.configure(corpus=TOKENS)), workers)
        counts = count(prepared, size, workers)
    words, expected = [term.key for term in prepared.vocabulary.terms], Counter()
    for tokens in documents:
        for i, word in enumerate(tokens):
            for j, context in enumerate(tokens):
                if 0 < abs(i - j) <= size and {word, context} <= set(words):
                    column = context if direction == "left+right" else f"{context} _" if j < i else f"_ {context}"
                    expected[word, column] += 1 / abs(i - j) if shape == "triangular" else 1
    naive = [[expected[word, column] for column in counts.columns(direction)] for word in words]
    np.testing.assert_allclose(counts.window(size, shape, direction).toarray(), naive, rtol=1e-5)


def test_the_end_of_a_very_long_line_is_trained(site):
    filler = " ".join(f"w{n % 200}" for n in range(10_000))
    build = site.make(filler + " tail end" * 50, corpus=TOKENS, models=word2vec(epochs=20))
    assert cosine(build, "tail", "end") > 0.9


def test_a_no_break_space_parts_two_trained_words(site):
    filler = " ".join(f"w{n % 200}" for n in range(2000))
    build = site.make(filler + " effet\xa0serre" * 200, corpus=TOKENS, models=word2vec(epochs=20))
    assert cosine(build, "effet", "serre") > 0.9


def test_what_postgres_refuses_is_dropped_and_counted(site):
    text = f"Rain\0snow falls. Hail \ud800 falls on J.\xa0E. Rock. Sleet {'x' * 3000} falls."
    site.write("corpus/odd.jsonl", json.dumps({"text": text, "title": "a\0b"}))
    output = site.run("ingest", "build", "--config", site.configure(toy_text()))
    assert "Skipped 2 control or broken characters" in output
    assert "Skipped 1 over-long tokens" in output


def test_identical_vectors_rank_by_id_and_leave_the_query_out(site):
    build = site.make(
        " . . ".join(f"left {word} right" for word in ("aa", "bb", "cc") * 5),
        corpus=TOKENS,
        models={"m": {"kind": "bow", "window": 1, "weighting": "none"}},
    )
    keys = [term.key for term in build.terms]
    assert [keys[id_] for id_ in build.lists["m"][keys.index("bb")]["term"][:2]] == ["aa", "cc"]
    assert best(np.array([1, 2, 2, 2], np.float32), 2).tolist() == [1, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "holds no text"), ("the of and 12", "only stop words"), ("hermit", "no two terms occur together")],
)
def test_a_corpus_without_terms_fails_and_the_active_build_stays(site, text, cause):
    site.build()
    assert cause in site.run("ingest", "build", "--config", site.configure(text), status=1)
    assert site.run("ingest", "builds").count("active") == 1


def test_compressed_and_repeated_text_counts_once(site):
    plain = site.make()
    for suffix, module in (("gz", gzip), ("bz2", bz2), ("xz", lzma)):
        site.write(f"corpus/again.txt.{suffix}", module.compress(toy_text().encode()))
    again = site.make()
    assert again.terms == plain.terms
    assert again.summary.skipped == {"repeated paragraphs": 3 * 600}


def test_an_unreadable_file_is_named_unless_strict(site):
    site.write("corpus/broken.pdf", b"%PDF nonsense")
    site.write("corpus/text.txt", toy_text())
    assert "broken.pdf: it is damaged" in site.make().summary.problems[0]
    with pytest.raises(InvalidInputError, match=r"broken\.pdf"):
        site.make(corpus={"paths": ["corpus"], "strict": True})


def test_overrides_folding_targets_and_minimum_length(site):
    site.write("corpus/short.txt", "Zebra crossing.")
    site.write("overrides.csv", "form;lemma\nmice;rodent\n")
    site.write("targets.txt", "rodent\nÉmission\nzebra\nrose\n")
    build = site.make(
        "The mice saw émissions. Mice like each émission, and a rose.",
        language="fr",
        corpus={"paths": ["corpus"], "min_words": 5, "other_languages": "keep"},
        annotation={"overrides": "overrides.csv", "fold_ascii": True},
        vocabulary={"targets": "targets.txt"},
    )
    assert {key: term.frequency for key, term in by_key(build).items()} == {"emission": 2, "rodent": 2, "rose": 1}
    assert build.summary.skipped == {"documents under min_words": 1}
    assert build.summary.absent == ["zebra"]


def test_termbase_entries_are_always_terms_and_lie_over_their_words(site):
    site.write("terms.txt", "gaz à effet de serre\nrareté\n")
    text = "Les gaz à effet de serre montent. Un gaz à effet de serre chauffe. Ce gaz monte, une rareté."
    found = by_key(
        site.make(
            text,
            language="fr",
            annotation={"annotator": "simplemma"},
            vocabulary={"size": 3},
            termbase={"paths": ["terms.txt"]},
        )
    )
    assert (found["gaz à effet de serre"].frequency, found["gaz"].frequency, found["rareté"].frequency) == (2, 3, 1)


def test_only_new_documents_are_read_again(site, monkeypatch):
    site.make()
    read, original = [], reading.read_documents
    monkeypatch.setattr(reading, "read_documents", lambda path, *rest: read.append(path.name) or original(path, *rest))
    tokenised = set((site.folder / "cache").glob("tokens-*"))
    site.make(models={"wide": {"kind": "bow", "window": 5}})
    assert read == []
    site.write("corpus/more.txt", toy_text(seed=1))
    site.make()
    assert read == ["more.txt"]
    assert len(set((site.folder / "cache").glob("tokens-*")) - tokenised) == 1


@pytest.mark.parametrize(
    "model",
    [
        {"reduce": "svd", "dimensions": 12, "exponent": 0.5},
        {"reduce": "nmf", "dimensions": 12},
        {"weighting": "local-mi", "smoothing": 0.75},
        {"contexts": 19},
        word2vec(architecture="cbow", negative=0, epochs=20, window=1)["dense"],
    ],
)
def test_any_one_model_gives_sensible_neighbours_and_rankers(site, model):
    build = site.make(models={"only": {"kind": "bow"} | model}, vocabulary={"phrases": 0})
    keys = [term.key for term in build.terms]
    for ranking in ("only", "related:synonym"):
        assert {keys[id_] for id_ in build.lists[ranking][keys.index("rain")]["term"][:4]} == {
            "snow",
            "hail",
            "sleet",
            "drizzle",
        }


def test_another_language_works_without_patterns(site):
    assert "hund" in by_key(
        site.make(
            "Hunden och katten springer. Hundar och katter sover.", language="sv", annotation={"annotator": "simplemma"}
        )
    )


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"vocabulary": {"sise": 5}}, "vocabulary: unknown key 'sise'; did you mean 'size'"),
        ({"space": None}, "'space' is missing"),
        ({"models": {"m": {"kind": "bow", "window": 0}}}, "models.m.bow.window"),
        ({"models": {"m": {"kind": "bow", "weighting": "ppm"}}}, "use one of none, log"),
        ({"corpus": {"paths": ["nowhere/*.txt"]}}, "nothing matches"),
        ({"language": "English"}, "ISO 639"),
    ],
)
def test_a_bad_configuration_names_the_key(site, tables, message):
    with pytest.raises(InvalidInputError, match=message):
        site.make(**tables)


def test_init_writes_a_configuration_that_loads_and_never_overwrites(site):
    site.run("ingest", "init", "new", "--demo")
    assert load_config(site.folder / "new/termspace.toml").space == "demo"
    assert (site.folder / "new/corpus/state-of-the-union.jsonl").stat().st_size > 10**7
    assert "exists already" in site.run("ingest", "init", "new", status=1)
