"""Train gensim on the corpus's lemmas. It stands apart from the vocabulary, so that new terms never retrain it."""

from collections.abc import Callable, Iterator
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np

from ingest.compute.cache import Cache
from ingest.compute.progress import stage
from ingest.compute.workers import Workers
from ingest.corpus.encoding import EncodedCorpus
from ingest.vectors.settings import Word2VecSettings
from termspace.base.arrays import Mask, Matrix, runs
from termspace.corpus.lexicon import Lexicon

_WORDS_PER_TEXT = 500  # short enough to mix well; gensim silently cuts what is over 10,000
_LEARNING_RATES = {"skip-gram": 0.025, "cbow": 0.05}  # word2vec.c's, which the papers used


def lemma_vectors(
    corpus: EncodedCorpus, lexicon: Lexicon, settings: Word2VecSettings, cache: Cache, workers: Workers
) -> Matrix:
    """A row for each lemma that is frequent enough; as lemmas are sorted, those are the first."""
    slot = cache.slot(__name__, "word2vec", lexicon.key, settings.model_dump(exclude={"index", "whiten"}))
    if not slot.filled:
        workers.release()
    return slot.get(lambda: _train(corpus, lexicon, settings, workers.processes))


def gensim_arguments(settings: Word2VecSettings) -> dict[str, Any]:
    return {
        "sg": int(settings.architecture == "skip-gram"),
        "alpha": settings.learning_rate or _LEARNING_RATES[settings.architecture],
        "window": settings.window,
        "vector_size": settings.dimensions,
        "negative": settings.negative,
        "hs": int(settings.negative == 0),
        "sample": settings.subsample,
        "epochs": settings.epochs,
        "min_count": settings.min_count,
    }


class _Texts:
    """Stretches of the documents, in a new order each time.

    They run across sentences, since subsampling leaves too little of one to learn from. They wait in a file, so that
    the whole corpus can be shuffled whatever its size. A word is its lemma's id as text: gensim takes a number now for
    a key and now for a row.
    """

    def __init__(
        self, corpus: EncodedCorpus, lexicon: Lexicon, wanted: Mask, file: IO[bytes], advance: Callable[[float], None]
    ) -> None:
        self._file, self._advance, self._generator = file, advance, np.random.default_rng(0)
        self._names = np.array([str(lemma) for lemma in range(np.flatnonzero(wanted)[-1] + 1)], object)
        self._bounds = [0]
        for block in (slot.load() for slot in corpus.blocks):
            lemmas = lexicon.lemma_of[block.forms].astype(np.int32)
            kept = wanted[lemmas]
            lemmas = lemmas[kept]
            for _, document in runs(block.documents[kept]):
                for start in range(document.start, document.stop, _WORDS_PER_TEXT):
                    file.write(lemmas[start : min(start + _WORDS_PER_TEXT, document.stop)].tobytes())
                    self._bounds.append(file.tell())

    def __iter__(self) -> Iterator[list[str]]:
        for number in self._generator.permutation(len(self._bounds) - 1).tolist():
            start, end = self._bounds[number : number + 2]
            self._file.seek(start)
            text: list[str] = self._names[np.frombuffer(self._file.read(end - start), np.int32)].tolist()
            self._advance(len(text))
            yield text


def _train(corpus: EncodedCorpus, lexicon: Lexicon, settings: Word2VecSettings, threads: int) -> Matrix:
    from gensim.models import Word2Vec

    frequent = int(np.count_nonzero(lexicon.frequencies >= settings.min_count))
    wanted = np.array([any(map(str.isalnum, lemma)) for lemma in lexicon.lemmas]) | corpus.verbatim
    wanted[frequent:] = False
    trained = np.flatnonzero(wanted).tolist()
    rows = np.zeros((frequent, settings.dimensions), np.float32)
    if len(trained) < 2:
        return rows
    model = Word2Vec(**gensim_arguments(settings), workers=threads)
    model.build_vocab_from_freq({str(lemma): int(lexicon.frequencies[lemma]) for lemma in trained})
    words = int(lexicon.frequencies[trained].sum())
    with stage(f"Training {settings.architecture}", words * settings.epochs) as advance, TemporaryFile() as file:
        model.train(_Texts(corpus, lexicon, wanted, file, advance), total_words=words, epochs=settings.epochs)
    rows[trained] = model.wv[list(map(str, trained))]
    return rows
