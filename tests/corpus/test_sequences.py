"""Many sequences of lemmas are found at once."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from termspace.corpus.sequences import Trie, padded, sentence_ends

_LEMMAS = st.lists(st.integers(0, 3), min_size=1, max_size=4).map(tuple)


@given(st.lists(_LEMMAS, min_size=1, max_size=6), st.lists(_LEMMAS, min_size=1, max_size=6, unique=True))
def test_the_trie_equals_a_naive_search(sentences, sequences):
    lengths = np.array(list(map(len, sentences)))
    rows, firsts = Trie(padded(sequences)).find(np.concatenate(sentences), sentence_ends(lengths))
    assert list(zip(rows.tolist(), firsts.tolist(), strict=True)) == [
        (row, start + place)
        for row, sequence in enumerate(sequences)
        for sentence, start in zip(sentences, (np.cumsum(lengths) - lengths).tolist(), strict=True)
        for place in range(len(sentence))
        if sentence[place : place + len(sequence)] == sequence
    ]
