"""Tag a few snippets of each word, so that tagging costs by vocabulary and not by corpus size."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np

from ingest.annotation.spacy_tagger import SpacyTagger
from ingest.cache import Cache, Slot
from ingest.corpus.blocks import Block
from ingest.corpus.encoding import Corpus
from ingest.corpus.tokenising import Form
from ingest.workers import Workers
from termspace.similarity import Scores
from termspace.terms import normalise

Votes: TypeAlias = Counter[tuple[str, str]]
"""How often a word was given each lemma and part of speech."""
Snippet: TypeAlias = tuple[list[str], int]
"""Some words, and the place of the one in question."""

_REACH = 3
_SNIPPETS_PER_TASK = 4000
_ALWAYS_TAGGED = 30_000
_FREQUENT = 20


def collect_votes(
    corpus: Corpus, forms: Sequence[Form], words: Counter[str], tagger: SpacyTagger, cache: Cache, workers: Workers
) -> Mapping[str, Votes]:
    """Votes outlive the corpus that gave them, so new documents cost only their new words."""
    ballot_box: Slot[defaultdict[str, Votes]] = cache.slot("votes", tagger)
    votes = ballot_box.get(lambda: defaultdict(Counter))
    participles = corpus.language.participles
    missing = {
        word: _votes_wanted(word, count, participles) - votes[word].total()
        for rank, (word, count) in enumerate(words.most_common())
        if (rank < _ALWAYS_TAGGED or count >= _FREQUENT) and any(map(str.isalpha, word))
    }
    # A word that has half of its votes is left alone, or every added document would move a few.
    missing = {word: n for word, n in missing.items() if n > votes[word].total()}
    snippets = list(_sample(corpus, forms, words, missing, workers))
    tasks = [snippets[i : i + _SNIPPETS_PER_TASK] for i in range(0, len(snippets), _SNIPPETS_PER_TASK)]
    for cast in workers.map(partial(_tag, tagger), tasks, "Tagging"):
        for word, lemma, pos in cast:
            votes[word][lemma, pos] += 1
    ballot_box.save(votes)
    return votes


def _votes_wanted(word: str, count: int, participles: tuple[str, ...]) -> int:
    return min(count, max(2, count // 8), 30 if word.endswith(participles) else 10)


def _sample(
    corpus: Corpus, forms: Sequence[Form], words: Counter[str], missing: Mapping[str, int], workers: Workers
) -> Iterator[Snippet]:
    """Draw more occurrences than needed from all over the corpus, and keep the luckiest."""
    if not missing:
        return
    word_of = [normalise(form.text) for form in forms]
    chances = np.array([(2 * missing[w] + 3) / words[w] if w in missing else 0 for w in word_of], np.float32)
    drawn = defaultdict(list)
    for some in workers.map(partial(_draw, chances), list(enumerate(corpus.blocks)), "Sampling snippets"):
        for luck, ids, place in some:
            drawn[word_of[ids[place]]].append((luck, ids, place))
    for word, options in drawn.items():
        for _, ids, place in sorted(options)[: missing[word]]:
            yield [forms[id_].text for id_ in ids], place


def _draw(chances: Scores, numbered: tuple[int, Slot[Block]]) -> list[tuple[float, list[int], int]]:
    block = numbered[1].load()
    luck = np.random.default_rng(numbered[0]).random(len(block.forms))
    at = np.flatnonzero(luck < chances[block.forms])
    sentences = block.sentences[at]
    first = block.sentence_starts[sentences]
    starts = np.maximum(at - _REACH, first)
    ends = np.minimum(at + _REACH + 1, first + block.sentence_lengths[sentences])
    return [
        (float(luck[i]), block.forms[start:end].tolist(), i - start)
        for i, start, end in zip(at.tolist(), starts.tolist(), ends.tolist(), strict=True)
    ]


def _tag(tagger: SpacyTagger, snippets: Sequence[Snippet]) -> list[tuple[str, str, str]]:
    return [
        (normalise(words[place]), normalise(lemma), pos)
        for (words, place), (lemma, pos) in zip(snippets, tagger.tag_one_word(snippets), strict=True)
    ]
