"""Select the terms of a build, and mark them in the corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ingest.annotation.lexicon import Lexicon
from ingest.arrays import changes
from ingest.cache import Cache
from ingest.config import VocabularySettings
from ingest.corpus.encoding import Corpus
from ingest.languages import Language
from ingest.vocabulary.describing import describe_phrases, describe_words
from ingest.vocabulary.phrases import Phrase, find_phrases
from ingest.vocabulary.spans import Marked, match_phrases, spans_of
from ingest.vocabulary.word_classes import WordClasses, classify, stop_list
from ingest.workers import Workers
from termspace.build import Word
from termspace.errors import InvalidInputError
from termspace.similarity import Ids
from termspace.termbase import read_term_list
from termspace.terms import MAX_TERM_LENGTH, Term
from termspace.words import split_words

_PHRASES_PER_WORD = 0.3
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
    absent: Sequence[str]
    """Targets and termbase entries that the corpus lacks."""

    @property
    def words(self) -> int:
        return len(self.lemmas)


def select_terms(
    corpus: Corpus,
    lexicon: Lexicon,
    settings: VocabularySettings,
    entries: Sequence[str],
    cache: Cache,
    workers: Workers,
) -> Vocabulary:
    """`entries` become terms wherever they occur, beside those that the settings choose."""
    stop_words = stop_list(settings, corpus.language)
    listed = [*(read_term_list(settings.targets) if settings.targets else ()), *entries]
    size = 0 if settings.targets else settings.size
    wanted_phrases = settings.phrases
    if wanted_phrases is None:
        wanted_phrases = 0 if corpus.verbatim else min(int(size * _PHRASES_PER_WORD), _MOST_PHRASES)
    slot = cache.slot("vocabulary", lexicon.key, size, settings.min_count, wanted_phrases, stop_words, listed)

    def compute() -> Vocabulary:
        classes = classify(corpus, lexicon, stop_words, workers)
        named = {text: _lemmas_of(text, lexicon, corpus.language) for text in listed}
        frequent = most_frequent(lexicon, classes, size)
        frequent = frequent[lexicon.frequencies[frequent] >= settings.min_count]
        lemmas = np.union1d(frequent, np.array([ids[0] for ids in named.values() if len(ids) == 1], int))
        if not len(lemmas):
            raise InvalidInputError(f"the corpus gives no terms: {_why_none(settings)}")
        found = find_phrases(corpus, lexicon, classes, wanted_phrases, workers)
        candidates = list(dict.fromkeys([*found, *(ids for ids in named.values() if len(ids) > 1)]))

        terms, phrases = {term.key: term for term in describe_words(lemmas, lexicon)}, []
        for phrase, term in describe_phrases(candidates, corpus, lexicon, workers):
            if terms.setdefault(term.key, term) is term:
                phrases.append(phrase)
        term_of_lemma = np.full(len(lexicon.lemmas), -1, np.int32)
        term_of_lemma[lemmas] = np.arange(len(lemmas))
        attested = set(phrases)
        vocabulary = Vocabulary(
            key=repr(slot),
            terms=list(terms.values()),
            lemmas=lemmas,
            phrases=phrases,
            term_of=term_of_lemma[lexicon.lemma_of],
            classes=classes,
            marked=[Marked(block, cache.slot("spans", slot, block)) for block in corpus.blocks],
            absent=[text for text, ids in named.items() if len(ids) != 1 and ids not in attested],
        )
        _mark(vocabulary, lexicon, workers)
        return _with_document_counts(vocabulary, workers)

    vocabulary: Vocabulary = slot.get(compute)
    _mark(vocabulary, lexicon, workers)
    return vocabulary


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
    match = partial(match_phrases, vocabulary.phrases, vocabulary.words, lexicon.lemma_of)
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
