"""What the general language knows of the terms: a small corpus cannot teach that `pollutant` is like `contaminant`."""

from itertools import islice

import numpy as np

from ingest.compute.cache import Slot
from ingest.compute.progress import stage
from ingest.compute.workers import Workers
from ingest.prepared import Prepared
from ingest.vectors.induction import dense_model
from ingest.vectors.pretrained import PretrainedVectors
from ingest.vectors.settings import GeneralSettings
from ingest.vectors.trained import Trained
from ingest.vocabulary.selection import other_words
from termspace.base.arrays import Scores
from termspace.base.text import normalise
from termspace.language.term import Term
from termspace.language.words import is_word, split_words
from termspace.vectors.recipes import Window

_FORMS_READ = 4
_MOST_OTHER_WORDS = 30_000


def general(prepared: Prepared, settings: GeneralSettings, workers: Workers) -> Trained:
    """Its recipe keeps the vectors of words that are no terms, so that the service can answer for those too."""
    vocabulary = prepared.vocabulary
    pretrained = PretrainedVectors(settings, prepared.corpus.language.code)
    others = _other_words(prepared)

    def look_up() -> Scores:
        words = [*map(_spellings, vocabulary.terms[: vocabulary.words]), *([word] for word in others)]
        with stage("Reading general vectors"):
            return pretrained.rows(words)

    slot: Slot[Scores] = prepared.cache.slot(__name__, "general", pretrained.key, vocabulary.key, others)
    word_rows, other_rows = np.split(slot.get(look_up), [vocabulary.words])
    model = dense_model(np.pad(word_rows, ((0, len(vocabulary.phrases)), (0, 0))), prepared, workers)
    assert isinstance(model.recipe, Window)
    return model._replace(recipe=model.recipe.with_other_words(others, other_rows))


def _spellings(term: Term) -> list[str]:
    """A name or an acronym only as it is written, since `BOD` is no `bod`."""
    return [term.display, *term.forms[:_FORMS_READ]] if term.display.islower() else [term.display]


def _other_words(prepared: Prepared) -> list[str]:
    """Those of the termbase's entries that the corpus lacks, and the corpus's that are too rare to be terms."""
    language, vocabulary = prepared.corpus.language, prepared.vocabulary
    of_entries = {normalise(word) for text in vocabulary.absent for word in split_words(text, language.splitting)}
    absent = sorted(of_entries.difference(prepared.lexicon.words, language.stop_words))
    rare = sorted(other_words(prepared.lexicon, vocabulary), key=lambda word: -word.frequency)
    usable = (word.form for word in rare if is_word(word.form) and not word.stop_word)
    return [*filter(is_word, absent), *islice(usable, _MOST_OTHER_WORDS)]
