"""Select the terms of a build, and mark them in the corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ingest.annotation.lexicon import Lexicon
from ingest.compute.arrays import changes
from ingest.compute.cache import Cache, Slot
from ingest.compute.workers import Workers
from ingest.config import VocabularySettings
from ingest.extraction.stage import Extraction
from ingest.languages import Language
from ingest.vocabulary.describing import describe_phrases, describe_words
from ingest.vocabulary.spans import Marked, Phrase, match_phrases, spans_of
from ingest.vocabulary.termhood import Deserving, deserving
from ingest.vocabulary.word_classes import WordClasses
from termspace.build import Word
from termspace.errors import InvalidInputError
from termspace.extraction.sequences import padded
from termspace.similarity import Ids
from termspace.termbase import read_term_list
from termspace.terms import MAX_TERM_LENGTH, Term
from termspace.words import split_words

_PHRASES_PER_WORD = 0.3
_RARE_WORDS_PER_WORD = 0.1
_MOST_PHRASES = 30_000


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    key: str
    terms: Sequence[Term]
    """Single words, then multi-word terms."""
    lemmas: Ids
    """The lemma of each single word."""
    phrases: Sequence[Phrase]
    term_of: Ids
    """By form, its single-word term or -1."""
    classes: WordClasses
    marked: Sequence[Marked]
    absent: Sequence[str] = ()
    """Targets and termbase entries that the corpus lacks."""

    @property
    def words(self) -> int:
        return len(self.lemmas)


def select_terms(
    extraction: Extraction, settings: VocabularySettings, entries: Sequence[str], cache: Cache, workers: Workers
) -> Vocabulary:
    """`entries` become terms wherever they occur, beside those that the settings choose."""
    lexicon = extraction.lexicon
    listed = [*(read_term_list(settings.targets) if settings.targets else ()), *entries]
    named = {text: _lemmas_of(text, lexicon, lexicon.language) for text in listed}
    chosen = _choose(extraction, settings, cache, workers)
    lemmas = sorted({*chosen.lemmas.tolist(), *(ids[0] for ids in named.values() if len(ids) == 1)})
    phrases = sorted({*chosen.phrases, *(ids for ids in named.values() if len(ids) > 1)})
    if not lemmas:
        raise InvalidInputError(f"the corpus gives no terms: {_why_none(settings)}")
    slot: Slot[Vocabulary] = cache.slot("vocabulary", lexicon.key, extraction.stop_words, lemmas, phrases)
    vocabulary = slot.get(lambda: _vocabulary(extraction, np.array(lemmas), phrases, cache, workers))
    _mark(vocabulary, lexicon, workers)
    attested = set(vocabulary.phrases)
    return replace(vocabulary, absent=[text for text, ids in named.items() if len(ids) != 1 and ids not in attested])


def _choose(extraction: Extraction, settings: VocabularySettings, cache: Cache, workers: Workers) -> Deserving:
    lexicon, size = extraction.lexicon, 0 if settings.targets else settings.size
    phrases = settings.phrases
    if phrases is None:
        phrases = 0 if extraction.corpus.verbatim else min(int(size * _PHRASES_PER_WORD), _MOST_PHRASES)
    rare_words = 0 if "size" in settings.model_fields_set else int(size * _RARE_WORDS_PER_WORD)

    def compute() -> Deserving:
        frequent = most_frequent(lexicon, extraction.classes(workers), size)
        frequent = frequent[lexicon.frequencies[frequent] >= settings.min_count]
        if not (phrases and len(frequent)):
            return Deserving(frequent, [])
        pool = extraction.pool(workers)
        chances = extraction.assessment(pool).chances
        best = deserving(
            pool, chances, beyond=frequent, words=rare_words, phrases=phrases, min_count=settings.min_count
        )
        return Deserving(np.union1d(frequent, best.lemmas), best.phrases)

    slot: Slot[Deserving] = cache.slot("chosen", extraction.key, size, rare_words, phrases, settings.min_count)
    return slot.get(compute)


def _vocabulary(
    extraction: Extraction, lemmas: Ids, wanted: Sequence[Phrase], cache: Cache, workers: Workers
) -> Vocabulary:
    corpus, lexicon = extraction.corpus, extraction.lexicon
    terms, phrases = {term.key: term for term in describe_words(lemmas, lexicon)}, []
    for phrase, term in describe_phrases(wanted, corpus, lexicon, workers):
        if terms.setdefault(term.key, term) is term:
            phrases.append(phrase)
    term_of_lemma = np.full(len(lexicon.lemmas), -1, np.int32)
    term_of_lemma[lemmas] = np.arange(len(lemmas))
    # Of the terms themselves, so that an entry which adds none leaves all later stages as they are.
    key = repr(cache.slot("terms", lexicon.key, extraction.stop_words, lemmas.tolist(), phrases))
    vocabulary = Vocabulary(
        key=key,
        terms=list(terms.values()),
        lemmas=lemmas,
        phrases=phrases,
        term_of=term_of_lemma[lexicon.lemma_of],
        classes=extraction.classes(workers),
        marked=[Marked(block, cache.slot("spans", key, block)) for block in corpus.blocks],
    )
    _mark(vocabulary, lexicon, workers)
    return _with_document_counts(vocabulary, workers)


def most_frequent(lexicon: Lexicon, classes: WordClasses, size: int) -> Ids:
    """Lemmas, less stop words and those with odd characters."""
    lemmas = np.unique(lexicon.lemma_of[classes.content])
    # What a verb lent counts only so far, since its vector must come from what it kept.
    standing = lexicon.frequencies + np.minimum(lexicon.lent, lexicon.frequencies)
    return np.sort(lemmas[np.argsort(-standing[lemmas], kind="stable")[:size]])


def other_words(lexicon: Lexicon, vocabulary: Vocabulary) -> Iterator[Word]:
    """The words that are no term, so that the service can say why."""
    taken = {form for term in vocabulary.terms for form in term.forms}
    frequencies = lexicon.frequencies[lexicon.lemma_of].tolist()
    for word, frequency, stop in zip(lexicon.words, frequencies, vocabulary.classes.stop.tolist(), strict=True):
        if word not in taken and 0 < len(word) <= MAX_TERM_LENGTH:
            taken.add(word)
            yield Word(word, frequency, stop)


def _lemmas_of(text: str, lexicon: Lexicon, language: Language) -> Phrase:
    """Empty where the corpus lacks one of the words."""
    if (whole := lexicon.find(text)) is not None:
        return (whole,) if len(lexicon.lemmas[whole]) <= MAX_TERM_LENGTH else ()
    lemmas = [lexicon.find(word, as_form=True) for word in split_words(text, language.splitting)]
    return () if None in lemmas else tuple(lemma for lemma in lemmas if lemma is not None)


def _why_none(settings: VocabularySettings) -> str:
    if settings.targets:
        return f"no word of {settings.targets} occurs in it"
    return "it has only stop words, numbers, or words rarer than vocabulary.min_count; add text"


def _mark(vocabulary: Vocabulary, lexicon: Lexicon, workers: Workers) -> None:
    match = partial(match_phrases, padded(vocabulary.phrases), vocabulary.words, lexicon.lemma_of)
    workers.fill({marked.phrases: partial(match, marked.block) for marked in vocabulary.marked}, "Marking terms")


def _with_document_counts(vocabulary: Vocabulary, workers: Workers) -> Vocabulary:
    counts, latest = np.zeros(len(vocabulary.terms), int), np.full(len(vocabulary.terms), -1)
    task = partial(_documents_of_terms, vocabulary.term_of)
    for terms, documents in workers.map(task, vocabulary.marked, "Counting documents"):
        np.add.at(counts, terms, documents != latest[terms])  # a document may go on from the last block
        np.maximum.at(latest, terms, documents)
    terms_ = [replace(term, documents=n) for term, n in zip(vocabulary.terms, counts.tolist(), strict=True)]
    return replace(vocabulary, terms=terms_)


def _documents_of_terms(term_of: Ids, marked: Marked) -> tuple[Ids, Ids]:
    block = marked.block.load()
    spans = spans_of(term_of[block.forms], marked.phrases.load())
    terms, documents = spans["term"], block.documents[spans["first"]]
    new = changes(terms) | changes(documents)
    return terms[new], documents[new]
