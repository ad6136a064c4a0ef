"""Select the terms of a build, and mark them in the corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ingest.compute.cache import Cache, Slot
from ingest.compute.workers import Workers
from ingest.corpus.encoding import EncodedCorpus
from ingest.extraction import Extraction
from ingest.vocabulary.describing import describe_phrases, describe_words
from ingest.vocabulary.settings import VocabularySettings
from ingest.vocabulary.spans import Marked, Phrase, match_phrases, spans_of
from ingest.vocabulary.termhood import Deserving, deserving
from termspace.base.arrays import Ids, changes
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.sequences import padded
from termspace.corpus.word_classes import WordClasses
from termspace.errors import InvalidInputError
from termspace.language.rules import Language
from termspace.language.term import MAX_TERM_LENGTH, OtherWord, Term
from termspace.language.words import split_words
from termspace.termbase.formats import read_term_list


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
    corpus: EncodedCorpus,
    lexicon: Lexicon,
    classes: WordClasses,
    extraction: Extraction | None,
    settings: VocabularySettings,
    entries: Sequence[str],
    cache: Cache,
    workers: Workers,
) -> Vocabulary:
    """`entries` become terms wherever they occur, beside the frequent words and the best of the `extraction`."""
    listed = [*(read_term_list(settings.targets) if settings.targets else ()), *entries]
    named = {text: _lemmas_of(text, lexicon, lexicon.language) for text in listed}
    frequent = most_frequent(lexicon, classes, settings.frequent_words)
    chosen = Deserving(frequent[lexicon.frequencies[frequent] >= settings.min_count], [])
    if extraction and settings.most_phrases(verbatim=corpus.verbatim) and len(chosen.lemmas):
        chosen = _with_candidates(chosen.lemmas, extraction, settings, cache)
    lemmas = sorted({*chosen.lemmas.tolist(), *(ids[0] for ids in named.values() if len(ids) == 1)})
    phrases = sorted({*chosen.phrases, *(ids for ids in named.values() if len(ids) > 1)})
    if not lemmas:
        raise InvalidInputError(f"the corpus gives no terms: {_why_none(settings)}")
    slot: Slot[Vocabulary] = cache.slot(__name__, "vocabulary", lexicon.key, classes.stop_words, lemmas, phrases)
    vocabulary = slot.get(lambda: _vocabulary(corpus, lexicon, classes, np.array(lemmas), phrases, cache, workers))
    _mark(vocabulary, lexicon, workers)
    attested = set(vocabulary.phrases)
    return replace(vocabulary, absent=[text for text, ids in named.items() if len(ids) != 1 and ids not in attested])


def _with_candidates(frequent: Ids, extraction: Extraction, settings: VocabularySettings, cache: Cache) -> Deserving:
    words, phrases, min_count = settings.rare_words, settings.most_phrases(), settings.min_count

    def compute() -> Deserving:
        chances = extraction.assessed.load().chances
        best = deserving(extraction.pool(), chances, beyond=frequent, words=words, phrases=phrases, min_count=min_count)
        return Deserving(np.union1d(frequent, best.lemmas), best.phrases)

    slot: Slot[Deserving] = cache.slot(
        __name__, "chosen", extraction.assessed, len(frequent), words, phrases, min_count
    )
    return slot.get(compute)


def _vocabulary(
    corpus: EncodedCorpus,
    lexicon: Lexicon,
    classes: WordClasses,
    lemmas: Ids,
    wanted: Sequence[Phrase],
    cache: Cache,
    workers: Workers,
) -> Vocabulary:
    terms, phrases = {term.key: term for term in describe_words(lemmas, lexicon)}, []
    for phrase, term in describe_phrases(wanted, corpus, lexicon, workers):
        if terms.setdefault(term.key, term) is term:
            phrases.append(phrase)
    term_of_lemma = np.full(len(lexicon.lemmas), -1, np.int32)
    term_of_lemma[lemmas] = np.arange(len(lemmas))
    # Of the terms themselves, so that an entry which adds none leaves all later stages as they are.
    key = repr(cache.slot(__name__, "terms", lexicon.key, classes.stop_words, lemmas.tolist(), phrases))
    vocabulary = Vocabulary(
        key=key,
        terms=list(terms.values()),
        lemmas=lemmas,
        phrases=phrases,
        term_of=term_of_lemma[lexicon.lemma_of],
        classes=classes,
        marked=[Marked(block, cache.slot(__name__, "spans", key, block)) for block in corpus.blocks],
    )
    _mark(vocabulary, lexicon, workers)
    return _with_document_counts(vocabulary, workers)


def most_frequent(lexicon: Lexicon, classes: WordClasses, size: int) -> Ids:
    """Lemmas, less stop words and those with odd characters."""
    lemmas = np.unique(lexicon.lemma_of[classes.content])
    # What a verb lent counts only so far, since its vector must come from what it kept.
    standing = lexicon.frequencies + np.minimum(lexicon.lent, lexicon.frequencies)
    return np.sort(lemmas[np.argsort(-standing[lemmas], kind="stable")[:size]])


def other_words(lexicon: Lexicon, vocabulary: Vocabulary) -> Iterator[OtherWord]:
    """The words that are no term, so that the service can say why."""
    taken = {form for term in vocabulary.terms for form in term.forms}
    frequencies = lexicon.frequencies[lexicon.lemma_of].tolist()
    for word, frequency, stop in zip(lexicon.words, frequencies, vocabulary.classes.stop.tolist(), strict=True):
        if word not in taken and 0 < len(word) <= MAX_TERM_LENGTH:
            taken.add(word)
            yield OtherWord(word, frequency, stop)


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
