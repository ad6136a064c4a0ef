"""Train gensim on the corpus's sentences. It stands apart from the vocabulary, so that new terms never retrain it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ingest.annotation.lexicon import Lexicon
from ingest.arrays import runs
from ingest.cache import Cache
from ingest.config import Word2VecSettings
from ingest.corpus.encoding import Corpus
from ingest.progress import stage
from ingest.workers import Workers
from termspace.similarity import Mask, Matrix

LONGEST_TEXT = 10_000  # gensim silently cuts what is longer
_LEARNING_RATES = {"skip-gram": 0.025, "cbow": 0.05}  # word2vec.c's, which the papers used


def lemma_vectors(
    corpus: Corpus, lexicon: Lexicon, settings: Word2VecSettings, cache: Cache, workers: Workers
) -> Matrix:
    """A row for each lemma that is frequent enough; as lemmas are sorted, those are the first."""
    slot = cache.slot("word2vec", lexicon.key, settings.model_dump(exclude={"index"}))
    if not slot.filled:
        workers.release()
    return slot.get(lambda: _train(corpus, lexicon, settings, workers.processes))


def gensim_arguments(settings: Word2VecSettings) -> dict[str, Any]:
    return {
        "sg": int(settings.architecture == "skip-gram"),
        "alpha": _LEARNING_RATES[settings.architecture],
        "window": settings.window,
        "vector_size": settings.dimensions,
        "negative": settings.negative,
        "hs": int(settings.negative == 0),
        "sample": settings.subsample,
        "epochs": settings.epochs,
        "min_count": settings.min_count,
    }


@dataclass(frozen=True)
class Sentences:
    """As lists of lemma ids, in a new order each time. Ids, unlike text, cannot be split at an odd space.

    Subsampling stretches a window over several sentences of a whole document, and the model then learns only topics.
    """

    corpus: Corpus
    lexicon: Lexicon
    wanted: Mask
    """By lemma."""
    advance: Callable[[float], None]
    generator: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))

    def __iter__(self) -> Iterator[list[int]]:
        for number in self.generator.permutation(len(self.corpus.blocks)):
            block = self.corpus.blocks[number].load()
            lemmas = self.lexicon.lemma_of[block.forms]
            kept = self.wanted[lemmas]
            words = lemmas[kept]
            texts = [
                words[start : min(start + LONGEST_TEXT, sentence.stop)]
                for _, sentence in runs(block.sentences[kept])
                for start in range(sentence.start, sentence.stop, LONGEST_TEXT)
            ]
            for place in self.generator.permutation(len(texts)).tolist():
                yield texts[place].tolist()
            self.advance(len(lemmas))


def _train(corpus: Corpus, lexicon: Lexicon, settings: Word2VecSettings, threads: int) -> Matrix:
    from gensim.models import Word2Vec

    frequent = int(np.count_nonzero(lexicon.frequencies >= settings.min_count))
    wanted = np.array([any(map(str.isalnum, lemma)) for lemma in lexicon.lemmas]) | corpus.verbatim
    wanted[frequent:] = False
    trained = np.flatnonzero(wanted).tolist()
    rows = np.zeros((frequent, settings.dimensions), np.float32)
    if len(trained) < 2:
        return rows
    model = Word2Vec(**gensim_arguments(settings), workers=threads)
    model.build_vocab_from_freq(dict(zip(trained, lexicon.frequencies[trained].tolist(), strict=True)))
    words = int(lexicon.frequencies[trained].sum())
    with stage(f"Training {settings.architecture}", corpus.totals.tokens * settings.epochs) as advance:
        model.train(Sentences(corpus, lexicon, wanted, advance), total_words=words, epochs=settings.epochs)
    rows[trained] = model.wv.vectors[[model.wv.key_to_index[lemma] for lemma in trained]]
    return rows
