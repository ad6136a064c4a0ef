"""What the tagger says of each word.

In a large corpus it sees only a few snippets of each, so that tagging costs by vocabulary and not by corpus size.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import TypeAlias

import numpy as np

from ingest.compute.cache import Slot
from ingest.compute.workers import Workers
from ingest.corpus.encoding import EncodedCorpus
from ingest.corpus.tokenising import Form
from ingest.tagging.spacy_tagger import Analysis, SpacyTagger
from termspace.base.arrays import Scores
from termspace.base.text import normalise
from termspace.corpus.blocks import Block

Votes: TypeAlias = Counter[Analysis]
"""How often a word was given each analysis."""
Snippet: TypeAlias = tuple[list[str], int]
"""Some words, and the place of the one in question."""

_REACH = 3
_SNIPPETS_PER_TASK = 4000
_ALWAYS_TAGGED = 30_000
_FREQUENT = 20


def shares(votes: Votes, key: Callable[[Analysis], str]) -> dict[str, float]:
    """The share of the votes that each value of the key has, the largest first. Empty values are left out."""
    counts: Counter[str] = Counter()
    for analysis, count in votes.items():
        if value := key(analysis):
            counts[value] += count
    return {value: count / votes.total() for value, count in counts.most_common()}


def share_of(votes: Votes, *tags: str) -> float:
    return sum(count for analysis, count in votes.items() if analysis.pos in tags) / votes.total()


def count_votes(forms: Sequence[Form], words: Sequence[str], counts: Sequence[int]) -> dict[str, Votes]:
    """In a corpus that was tagged in full, every token votes. `words` and `counts` are by form."""
    votes: defaultdict[str, Votes] = defaultdict(Counter)
    for form, word, count in zip(forms, words, counts, strict=True):
        if form.guess:
            votes[word][Analysis(normalise(form.guess), form.pos, form.gender)] += count
    return dict(votes)


def sample_votes(
    corpus: EncodedCorpus, forms: Sequence[Form], words: Sequence[str], tagger: SpacyTagger, workers: Workers
) -> dict[str, Votes]:
    """`words` gives the word that each form votes for."""
    totals: Counter[str] = Counter()
    for form, word, count in zip(forms, words, corpus.totals.form_counts.tolist(), strict=True):
        if not form.lemma:
            totals[word] += count
    wanted = {
        word: _votes_wanted(word, count, corpus.language.participles)
        for rank, (word, count) in enumerate(totals.most_common())
        if (rank < _ALWAYS_TAGGED or count >= _FREQUENT) and any(map(str.isalpha, word))
    }
    # More occurrences than needed are drawn from all over the corpus, and the luckiest are kept.
    chances = np.array([(2 * wanted[w] + 3) / totals[w] if w in wanted else 0 for w in words], np.float32)
    drawn = defaultdict(list)
    for some in workers.map(partial(_draw, chances), list(enumerate(corpus.blocks)), "Sampling snippets"):
        for luck, ids, place in some:
            drawn[words[ids[place]]].append((luck, ids, place))
    kept = [(word, ids, place) for word, some in drawn.items() for _, ids, place in sorted(some)[: wanted[word]]]

    snippets: list[Snippet] = [([forms[id_].text for id_ in ids], place) for _, ids, place in kept]
    tasks = [snippets[i : i + _SNIPPETS_PER_TASK] for i in range(0, len(snippets), _SNIPPETS_PER_TASK)]
    analyses = chain.from_iterable(workers.map(tagger.tag_one_word, tasks, "Tagging"))
    votes: defaultdict[str, Votes] = defaultdict(Counter)
    for (word, _, _), (lemma, pos, gender) in zip(kept, analyses, strict=True):
        votes[word][Analysis(normalise(lemma), pos, gender)] += 1
    workers.release()  # each holds a pipeline
    return dict(votes)


def _votes_wanted(word: str, count: int, participles: tuple[str, ...]) -> int:
    return min(count, max(2, count // 8), 30 if word.endswith(participles) else 10)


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
