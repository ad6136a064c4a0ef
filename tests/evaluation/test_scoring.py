import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest
from gensim.models import KeyedVectors
from sklearn.metrics import average_precision_score

from evaluation import fetching
from evaluation.datasets import read_gold
from evaluation.measures import repeated_bisection
from evaluation.served import score_service
from ingest.vectors.vector_files import VectorFile, write_vectors
from termspace import InvalidInputError, pb
from tests.support import TOPICS, terms, toy_text


def scores(client, *paths, triples=None, **options):
    found = score_service(client, read_gold(paths, "en", triples), **options)
    return {(dataset, ranking, score.measure): score for dataset, ranking, score in found}


@pytest.fixture(scope="module")
def imported(new_site):
    """Words in a grid, `r3c4`, whose vectors are noisy sums of their row's and their column's."""
    site, generator = new_site(), np.random.default_rng(0)
    rows, columns = generator.normal(size=(2, 12, 20))
    matrix = (rows[:, None] + columns + generator.normal(size=(12, 12, 20)) * 0.8).reshape(-1, 20).astype(np.float32)
    write_vectors(site.folder / "vectors.txt", VectorFile([f"r{r}c{c}" for r in range(12) for c in range(12)], matrix))
    site.build(corpus=None, models={"outside": {"kind": "imported", "path": "vectors.txt"}})
    with site.serve() as service:
        yield site, service.client, KeyedVectors.load_word2vec_format(site.folder / "vectors.txt")


def test_relatedness_equals_gensims(imported):
    site, client, peer = imported
    lines = "".join(
        f"r{a}c{b}\tR{c}C{d}\t{(a == c) + (b == d) + e / 10}\n"
        for a, b, c, d, e in np.random.default_rng(1).integers(7, 13, (300, 5))
    )
    pearson, spearman, missing = peer.evaluate_word_pairs(site.write("ws.txt", lines))
    found = scores(client, site.folder / "ws.txt", site.write("rg.txt", lines))
    assert found["ws", "outside", "spearman"].value == pytest.approx(spearman[0], abs=1e-3)
    assert found["rg", "outside", "pearson"].value == pytest.approx(pearson[0], abs=1e-5)
    assert found["ws", "outside", "spearman"].covered == round(300 * (1 - missing / 100)) < 300


def test_analogies_equal_gensims(imported):
    site, client, peer = imported
    generator = np.random.default_rng(2)
    draws = ((*generator.choice(13, 2, replace=False), *generator.choice(12, 2, replace=False)) for _ in range(300))
    lines = [f"r{a}c{c} r{a}c{d} r{b}c{c} r{b}c{d}" for a, b, c, d in draws]
    path = site.write("an.txt", "\n".join([": family", *lines[:100], ": gram1", *lines[100:]]))
    accuracy, (semantic, _, _) = peer.evaluate_word_analogies(path)
    found = {dataset: score for (dataset, _, _), score in scores(client, path).items()}
    assert 0.1 < found["an"].value == pytest.approx(accuracy)
    assert found["an"].strict == pytest.approx(peer.evaluate_word_analogies(path, dummy4unknown=True)[0])
    assert found["an-sem"].strict == len(semantic["correct"]) / 100

    request = pb.AnalogiesRequest(
        questions=[{"a": "r0c0", "b": "r0c1", "c": "r1c0"}], method="METHOD_MULTIPLY", limit=5
    )
    assert terms(client.call(client.stub.Analogies, request).results[0]) == [
        w for w, _ in peer.most_similar_cosmul(["r0c1", "r1c0"], ["r0c0"], topn=5)
    ]


def test_map_equals_scikit_learns(imported):
    site, client, peer = imported
    gold = {f"r{r}c0": [f"r{r}c{c}" for c in range(1, 5)] for r in range(12)}
    path = site.write(
        "gold.csv",
        "term,related,relation\nr0c0,unknown,synonym\n" + "".join(f"{q},{t},synonym\n" for q in gold for t in gold[q]),
    )
    others = {query: [word for word in peer.index_to_key if word != query] for query in gold}
    expected = np.mean(
        [average_precision_score(np.isin(others[q], gold[q]), -peer.distances(q, others[q])) for q in gold]
    )
    found = {measure: score for (_, ranking, measure), score in scores(client, path).items() if ranking == "outside"}
    row = found["map"].row("QSYN", "outside")
    assert (row["value"], row["covered"], row["total"]) == (pytest.approx(expected), 48, 49)
    assert row["low"] < row["strict"] < row["value"] < row["high"]
    hits = sum(word in gold[query] for query in gold for word, _ in peer.most_similar(query))
    assert [found[name].value for name in ("precision@10", "directed-precision@10")] == pytest.approx([hits / 120] * 2)
    assert (
        found["mutual-recall@10"].value
        <= found["directed-recall@10"].value
        == hits / 48
        <= found["symmetric-recall@10"].value
    )


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("dicoenviro/ref_EN.csv", [517, 109, 87, 175, 404, 187, 122, 480]),
        ("general/rg/EN-RG-65.txt", [65]),
        ("general/ws/EN-WS-353-ALL.txt", [353]),
        ("general/wss/EN-WS-353-SIM.txt", [203]),
        ("general/wsr/EN-WS-353-REL.txt", [252]),
        ("general/men/MEN_dataset_lemma_form.test", [1000]),
        ("general/men/MEN_dataset_lemma_form.dev", [2000]),
        ("general/men/MEN_dataset_natural_form_full", [3000]),
        ("general/simlex/SimLex-999.txt", [999]),
        ("general/analogy/questions-words.txt", [19544, 10675, 8869]),
        ("general/ap/ap.csv", [402]),
        ("general/esslli/ESSLLI08_Nouns.tsv", [44]),
        ("general/battig/battig83_original", [82]),
        ("general/selpref/sp10k/dobj_annotation.txt", [2000]),
        ("general/selpref/sp10k/nsubj_annotation.txt", [2000]),
        ("general/synonyms-open/swesat-synonyms_test.jsonl", [739]),
        ("general/synonyms-open/swesat-synonyms_train.jsonl", [83]),
    ],
)
def test_real_gold_is_read_whole(shared_data, imported, name, sizes):
    triples = shared_data / "gold/general/selpref/DSM_VerbNounTriples_BNC.tsv.xz"
    found = scores(imported[1], shared_data / "gold" / name, triples=triples, main_only=True)
    assert [score.total for (_, ranking, _), score in found.items() if ranking == "outside"] == sizes


@pytest.mark.parametrize(
    "saved",
    [
        "rain\tsnow\t7.5\nrain\toak\t1\n",
        "My ratings\r\n\r\nWord 1;Word 2;Score\r\nRain;Snow;7,5\r\n;;\r\nRAIN;oak;1\r\n",
        "rain-n snow-n 7,5\nrain-n oak-n 1\n",
        "rain\tsnow\t７．５\nrain\toak\t1\n",
        ',a,b,sim\n0,rain,snow,"7,5"\n1,rain,oak,1\n',
    ],
)
def test_ratings_read_the_same_however_they_are_saved(site, saved):
    [dataset] = read_gold([site.write("mine.csv", saved)], "en")
    assert (dataset.pairs, dataset.ratings) == ([("rain", "snow"), ("rain", "oak")], (7.5, 1))


@pytest.mark.parametrize("rating", ["n/a", "", "NaN", "#DIV/0!", "about 7.5"])
def test_a_first_pair_without_a_rating_is_not_taken_for_a_header(site, rating):
    with pytest.raises(InvalidInputError, match="line 1: expected two words and a number"):
        read_gold([site.write("gold.tsv", f"rain\tsnow\t{rating}\nrain\toak\t1\nfox\toak\t2\n")], "en")


def test_parts_of_speech_are_found_in_any_column(site):
    gold = site.write("gold.csv", "relation,pos,related,pos,term\nQSYN,NN,snow,NN,rain\nDRV,JJ,rainy,NN,rain\n")
    assert [dataset.name for dataset in read_gold([gold], "en")] == ["QSYN", "DRV", "NN"]


def test_choices_categories_and_preferences_on_sparse_and_dense_models(site):
    twins = "\n\nLeft aa right.\n\nLeft bb right.\n\nLeft cc right."
    site.build(
        toy_text() + twins,
        models={
            "sparse": {"kind": "bow", "window": 1},
            "dense": {"kind": "bow", "window": 1, "reduce": "svd", "dimensions": 20},
        },
    )
    gold = [
        site.write(
            "toefl.txt",
            "rain | snow | oak | fox | oil\nrain | oak | snow | fox | oil\n"
            "aa | bb | cc | fox | oil\nqq | rain | a | b | c\n",
        ),
        site.write(
            "ap.csv", "category,word\n" + "".join(f"{topic[:3]},{word}\n" for topic in TOPICS for word in topic.split())
        ),
        site.write(
            "up.txt",
            "burn-v_obj\tpeat-n\t7\nburn-v_obj\tfox-n\t1\nhunt-v_sbj\tlynx-n\t7\nhunt-v_sbj\trice-n\t1\nfly-v_sbj\tfox-n\t1\n",
        ),
    ]
    triples = site.write(
        "triples.tsv", "noun\trel\tverb\tf\ncoal\tobj\tburn\t9\noil\tobj\tburn\t9\nwolf\tsubj\thunt\t9\n"
    )
    with site.serve() as service:
        found = scores(service.client, *gold, triples=triples)
    for model in ("sparse", "dense"):
        assert list(found["toefl", model, "accuracy"].items.values()) == [[1], [0], [0.5]]
        assert found["ap", model, "purity"].value == 1
        assert (found["up", model, "spearman"].value > 0.85, found["up", model, "spearman"].covered) == (True, 4)


def test_bisection_finds_uneven_clusters():
    labels = np.repeat(range(5), [3, 20, 7, 12, 5])
    found = repeated_bisection(np.eye(8)[labels] + np.random.default_rng(0).normal(size=(len(labels), 8)) * 0.1, 5)
    assert len(set(zip(labels, found, strict=True))) == len(set(found)) == 5


def test_fetching_checks_the_checksum(site, shared_data):
    source = fetching.SOURCES["rg"]
    served = site.write(f"mirror/{source['repository']}/{source['commit']}/{next(iter(source['files']))}", "tampered")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.folder / "mirror")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        mirror = f"http://127.0.0.1:{server.server_port}"
        with pytest.raises(InvalidInputError, match="checksum"):
            fetching.fetch("rg", site.folder / "gold", mirror)
        assert list((site.folder / "gold").iterdir()) == []
        served.write_bytes((shared_data / "gold/general/rg/EN-RG-65.txt").read_bytes())
        site.run("termspace-eval", "fetch", "rg", "--mirror", mirror)
        server.shutdown()
    assert (site.folder / "gold/EN-RG-65.txt").read_bytes() == served.read_bytes()
