"""Pairing documents and aligning sentences, on an invented language whose words look like no English ones."""

import random
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termspace.translations.alignment import align_sentences, sentences
from termspace.translations.alignment.bitext import Bitext, StoredText
from termspace.translations.alignment.documents import Documents, align_documents

_generator = random.Random(0)
WORDS = {
    "".join(_generator.choices("abcdefghijklm", k=5)): "".join(_generator.choices("nopqrstuvwxyz", k=6))
    for _ in range(300)
}


def text(seed, count):
    """One sentence in three has a number."""
    generator, weights = random.Random(seed), [1 / (rank + 5) for rank in range(len(WORDS))]
    for _ in range(count):
        words = generator.choices(list(WORDS), weights, k=generator.randint(5, 25))
        yield " ".join(words + [str(generator.randint(1, 9999))] * (generator.random() < 1 / 3))


def translate(sentence):
    return " ".join(WORDS.get(word, word) for word in reversed(sentence.split()))


def found(source, target):
    beads = (bead for bead in align_sentences(source, target) if bead.confidence)
    return {(tuple(source[n] for n in bead.source), tuple(target[n] for n in bead.target)) for bead in beads}


def one_to_one(originals):
    return {((sentence,), (translate(sentence),)) for sentence in originals}


def pairs_of(ours, theirs, embed=None, **known):
    written = [StoredText.of([sentence for document in side for sentence in document]) for side in (ours, theirs)]
    source, target = ([range(*ends) for ends in pairwise(np.cumsum([0, *map(len, side)]))] for side in (ours, theirs))
    return align_documents(Bitext.of(*written), Documents(source=source, target=target, **known), embed=embed)


def test_long_passages_may_be_missing_on_either_side():
    whole = list(text(1, 900))
    source, target = whole[:600] + whole[750:], list(map(translate, whole[:100] + whole[400:]))
    assert found(source, target) == one_to_one(whole[:100] + whole[400:600] + whole[750:])


def test_sentences_may_be_merged_and_split():
    whole = list(text(2, 200))
    source = [*whole[:150], " ".join(whole[150:153]), *whole[153:]]
    target = list(map(translate, [*whole[:50], " ".join(whole[50:52]), *whole[52:]]))
    assert found(source, target) == one_to_one(whole[:50] + whole[52:150] + whole[153:]) | {
        (tuple(whole[50:52]), (target[50],)),
        ((source[150],), tuple(map(translate, whole[150:153]))),
    }


def test_each_language_may_sort_a_list_its_own_way():
    whole = list(text(3, 400))
    target = [*map(translate, whole[:20]), *sorted(map(translate, whole[20:60])), *map(translate, whole[60:])]
    pairs = found(whole, target)
    assert pairs <= one_to_one(whole)
    assert len(pairs & one_to_one(whole[20:60])) >= 36


@settings(max_examples=25)
@given(*[st.lists(st.sampled_from(["", ".", "a b", "12 a", "水 7", "a " * 90]), max_size=7)] * 2)
def test_every_sentence_is_in_one_bead(source, target):
    beads = align_sentences(source, target)
    assert sorted(n for bead in beads for n in bead.source) == list(range(len(source)))
    assert sorted(n for bead in beads for n in bead.target) == list(range(len(target)))


def test_the_work_grows_with_the_text(monkeypatch):
    cells, bead_odds = [], sentences.bead_odds

    def counting(bitext, ours, theirs, *rest, **options):
        cells[-1] += len(ours) * len(theirs)
        return bead_odds(bitext, ours, theirs, *rest, **options)

    monkeypatch.setattr(sentences, "bead_odds", counting)
    for count in (300, 1500):
        cells.append(0)
        whole = list(text(4, count))
        align_sentences(whole, list(map(translate, whole)))
    assert cells[1] <= 6 * cells[0]


@pytest.fixture(scope="module")
def folder():
    return [list(text(seed, 40)) for seed in range(10, 19)]


def translations(documents):
    return [list(map(translate, document)) for document in documents]


def test_documents_are_paired_by_content_and_some_have_no_partner(folder):
    pairs = pairs_of(folder[:7], translations(folder[:1:-1]))
    assert [pair[:2] for pair in pairs] == [(2, 6), (3, 5), (4, 4), (5, 3), (6, 2)]


def test_texts_with_the_same_words_are_no_pair(folder):
    assert pairs_of(folder[:4], translations(folder[4:])) == []


def test_a_form_that_was_filled_in_with_other_numbers_is_no_pair(folder):
    one, other = ([f"{sentence} {start + n}" for n, sentence in enumerate(folder[0][:30])] for start in (100, 500))
    pairs = pairs_of([one, *folder[1:]], translations([other, *folder[1:]]))
    assert [pair.source for pair in pairs] == list(range(1, len(folder)))


def test_of_two_versions_the_one_that_was_translated_wins(folder):
    draft = folder[0][:30] + list(text(99, 10))
    pairs = pairs_of([draft, *folder], translations(folder))
    assert [pair[:2] for pair in pairs] == [(n + 1, n) for n in range(len(folder))]


def test_what_is_known_of_the_documents_is_obeyed(folder):
    pairs = pairs_of(folder[:4], translations(folder[:4]), paired=[(0, 1)], target_alone=[2])
    assert [pair[:2] for pair in pairs] == [(0, 1), (3, 3)]


def test_the_encoder_reads_only_what_is_doubtful_and_settles_it(folder):
    """No word of the two last sentences is known, and their lengths say nothing."""
    source, target = [*folder[0], "alpha", "omega"], [*map(translate, folder[0]), "wrrst"]
    rows, asked = np.eye(60, dtype=np.float32), []
    for meant in (40, 41):

        def embed(ours, theirs, meant=meant):
            asked.extend(ours)
            return rows[ours], rows[[meant if n == 40 else n for n in theirs]]

        [pair] = pairs_of([source], [target], embed)
        assert pair.beads[-1][:2] == (range(meant, meant + 1), range(40, 41))
    assert len(set(asked)) < 20
