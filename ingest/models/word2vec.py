"""Predict models, trained by gensim on every lemma of the corpus."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ingest.annotation.lexicon import Lexicon
from ingest.arrays import runs
from ingest.config import Word2VecSettings
from ingest.corpus.encoding import Corpus
from ingest.models.induction import dense_model
from ingest.models.trained import Trained
from ingest.prepared import Prepared
from ingest.progress import stage
from ingest.workers import Workers
from termspace.similarity import Matrix, unit_rows

_LONGEST_TEXT = 10_000  # gensim silently cuts what is longer
_LEARNING_RATES = {"skip-gram": 0.025, "cbow": 0.05}  # word2vec.c's, which the papers used


def word2vec(prepared: Prepared, settings: Word2VecSettings, workers: Workers) -> Trained:
    slot = prepared.cache.slot("word2vec", prepared.lexicon.key, settings.model_dump(exclude={"index"}))
    if not slot.filled:
        workers.release()
    by_lemma = slot.get(lambda: _train(prepared.corpus, prepared.lexicon, settings, workers.processes))
    lemmas = prepared.vocabulary.lemmas
    rows = np.zeros((len(prepared.vocabulary.terms), settings.dimensions), np.float32)
    trained = np.flatnonzero(lemmas < len(by_lemma))
    rows[trained] = by_lemma[lemmas[trained]]
    return dense_model(unit_rows(rows), prepared, workers)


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
class Texts:
    """The documents as lists of lemma ids. Ids, unlike text, cannot be split at an odd space."""

    corpus: Corpus
    lexicon: Lexicon
    advance: Callable[[float], None]

    def __iter__(self) -> Iterator[list[int]]:
        for slot in self.corpus.blocks:
            block = slot.load()
            lemmas = self.lexicon.lemma_of[block.forms]
            for _, document in runs(block.documents):
                for start in range(document.start, document.stop, _LONGEST_TEXT):
                    text = lemmas[start : min(start + _LONGEST_TEXT, document.stop)]
                    self.advance(len(text))
                    yield text.tolist()


def _train(corpus: Corpus, lexicon: Lexicon, settings: Word2VecSettings, threads: int) -> Matrix:
    """A row for each lemma that is frequent enough; as lemmas are sorted, those are the first."""
    from gensim.models import Word2Vec

    frequencies = lexicon.frequencies[lexicon.frequencies >= settings.min_count].tolist()
    if len(frequencies) < 2:
        return np.empty((0, settings.dimensions), np.float32)
    model = Word2Vec(**gensim_arguments(settings), workers=threads, sorted_vocab=0)
    model.build_vocab_from_freq(dict(enumerate(frequencies)))
    tokens = corpus.totals.tokens
    with stage(f"Training {settings.architecture}", tokens * settings.epochs) as advance:
        model.train(Texts(corpus, lexicon, advance), total_words=tokens, epochs=settings.epochs)
    return model.wv.vectors[[model.wv.key_to_index[lemma] for lemma in range(len(frequencies))]]
