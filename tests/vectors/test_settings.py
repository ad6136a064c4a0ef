"""What the tables [models.NAME] may say."""

import pytest

from termspace import InvalidInputError


def test_a_stated_role_overrules_the_window_and_an_imported_model_may_have_one(site):
    site.write("vectors.txt", "rain 1 0\nsnow 1 1\ncoal 0 1\n")
    models = {
        "two": {"kind": "bow"},
        "nine": {"kind": "bow", "window": 9, "role": "narrow"},
        "file": {"kind": "imported", "path": "vectors.txt", "role": ["wide", "topical"]},
    }
    assert site.make(models=models).summary.roles == {
        "narrow": "nine",
        "medium": "two",
        "wide": "file",
        "topical": "file",
    }
    with pytest.raises(InvalidInputError, match="two models have the role 'narrow'"):
        site.make(models=models | {"two": {"kind": "bow", "role": "narrow"}})


def test_too_many_dimensions_for_an_index_are_refused_at_once(site):
    site.write("vectors.txt", "".join(f"{word}{' 1' * 2001}\n" for word in ("rain", "snow")))
    for model in ({"kind": "word2vec", "dimensions": 2001}, {"kind": "imported", "path": "vectors.txt"}):
        with pytest.raises(InvalidInputError, match="2,000 dimensions at most"):
            site.make(models={"m": model | {"index": "hnsw"}})
