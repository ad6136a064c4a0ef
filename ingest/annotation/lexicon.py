"""The lemma and parts of speech of every form in a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ingest.annotation.lemmas import by_dictionary, by_vote, has_dictionary
from ingest.annotation.spacy_tagger import spacy_tagger
from ingest.annotation.votes import Votes, collect_votes
from ingest.cache import Cache
from ingest.config import AnnotationSettings
from ingest.corpus.encoding import Corpus
from ingest.corpus.tokenising import Form
from ingest.languages import Language
from ingest.workers import Workers
from termspace.errors import InvalidInputError
from termspace.similarity import Ids, Mask, Scores
from termspace.tables import read_rows
from termspace.terms import TAGS, fold, normalise

_LOWER_CASE_SHARE = 1 / 5


@dataclass(frozen=True, kw_only=True)
class Lexicon:
    key: str
    """Stands for the corpus and its annotation in the keys of later stages."""
    texts: Sequence[str]
    """By form, as written."""
    counts: Ids
    lemma_of: Ids
    tag_percentages: NDArray[np.uint8]
    """A row for each form and a column for each of TAGS."""
    nominalised: Mask
    """By form, whether it is a participle that stays a term of its own."""
    lemmas: Sequence[str]
    """Normalised, by falling frequency."""
    frequencies: Ids
    lent: Scores
    """By lemma, its occurrences that went to another: a verb's, where its participle is a term of its own."""
    folded: bool
    """Whether the lemmas are spelt in ASCII."""

    @cached_property
    def words(self) -> list[str]:
        """By form, normalised."""
        return [normalise(text) for text in self.texts]

    @cached_property
    def tagged(self) -> bool:
        return bool(self.tag_percentages.any())

    @cached_property
    def _by_lemma(self) -> dict[str, int]:
        return {lemma: id_ for id_, lemma in enumerate(self.lemmas)}

    @cached_property
    def _by_word(self) -> dict[str, int]:
        return dict(zip(reversed(self.words), reversed(self.lemma_of.tolist()), strict=True))

    def find(self, text: str, *, as_form: bool = False) -> int | None:
        """The lemma that a word is, or else is a form of; with `as_form`, the other way round."""
        first, second = (self._by_word, self._by_lemma) if as_form else (self._by_lemma, self._by_word)
        return first.get(word := normalise(text), second.get(word))

    def forms_of(self, words: Iterable[str]) -> Mask:
        """The forms that are one of these words, or have one as their lemma."""
        wanted = set(map(normalise, words))
        lemmas = [self._by_lemma[word] for word in wanted if word in self._by_lemma]
        written: Mask = np.fromiter(map(wanted.__contains__, self.words), bool)
        return written | np.isin(self.lemma_of, lemmas)

    def share(self, *tags: str) -> Scores:
        """By form, how often it has one of these parts of speech."""
        shares: Scores = self.tag_percentages[:, [TAGS.index(t) for t in tags]].sum(1, np.float32) / 100
        return shares


def annotate(corpus: Corpus, settings: AnnotationSettings, cache: Cache, workers: Workers) -> Lexicon:
    overrides = _read_overrides(settings.overrides) if settings.overrides else {}
    annotator = settings.annotator_for(corpus.language.code)
    slot = cache.slot("lexicon", corpus.forms, annotator, settings.pipeline, settings.fold_ascii, overrides)

    def compute() -> Lexicon:
        forms, counts = corpus.forms.load(), corpus.totals.form_counts
        raw = [(form.text, n) for form, n in zip(forms, counts.tolist(), strict=True) if not form.lemma]
        spellings = usual_spellings(raw)
        words = Counter({word: count for word, (_, count) in spellings.items()})
        votes: Mapping[str, Votes] = {}
        if annotator == "spacy" and raw:
            tagger = spacy_tagger(settings.pipeline, corpus.language.code)
            votes = collect_votes(corpus, forms, words, tagger, cache, workers)
        lemmas = dict(_lemmatise(spellings, annotator, votes, words, corpus.language))
        chosen = (
            overrides.get(word := normalise(form.text)) or normalise(form.lemma) or lemmas.get(word, word)
            for form in forms
        )
        return _numbered(repr(slot), forms, counts, chosen, votes, settings.fold_ascii)

    lexicon: Lexicon = slot.get(compute)
    return lexicon


def usual_spellings(texts: Iterable[tuple[str, int]]) -> dict[str, tuple[str, int]]:
    """Each word's usual letter case and its count, from counted texts, most frequent first.

    Capitals also open sentences and fill headings, so a fair share of lower case settles it.
    """
    commonest: dict[str, str] = {}
    lower: dict[str, tuple[str, int]] = {}
    totals: Counter[str] = Counter()
    for text, count in texts:
        word = normalise(text)
        commonest.setdefault(word, text)
        totals[word] += count
        if text.islower():
            lower.setdefault(word, (text, count))
    for word, (text, count) in lower.items():
        if count >= totals[word] * _LOWER_CASE_SHARE:
            commonest[word] = text
    return {word: (text, totals[word]) for word, text in commonest.items()}


def _lemmatise(
    spellings: Mapping[str, tuple[str, int]],
    annotator: str,
    votes: Mapping[str, Votes],
    words: Counter[str],
    language: Language,
) -> Iterator[tuple[str, str]]:
    if annotator == "simplemma" and spellings and not has_dictionary(language.code):
        raise InvalidInputError(
            f"language: simplemma has no dictionary for '{language.code}'; "
            'correct the code, or set annotator = "none" under [annotation]'
        )
    for word, (spelling, _) in spellings.items():
        if word and annotator == "spacy":
            yield word, by_vote(spelling, votes.get(word), words, language)
        elif word and annotator == "simplemma":
            yield word, by_dictionary(spelling, language.code)


def _numbered(
    key: str, forms: Sequence[Form], counts: Ids, lemmas: Iterable[str], votes: Mapping[str, Votes], folded: bool
) -> Lexicon:
    by_form = list(map(fold, lemmas) if folded else lemmas)
    totals: defaultdict[str, int] = defaultdict(int)
    lent: defaultdict[str, float] = defaultdict(float)
    percentages, nominalised = np.zeros((len(forms), len(TAGS)), np.uint8), np.zeros(len(forms), bool)
    for id_, (form, lemma, count) in enumerate(zip(forms, by_form, counts.tolist(), strict=True)):
        totals[lemma] += count
        cast = {(lemma, form.pos): 1} if form.lemma else votes.get(normalise(form.text), {})
        for (voted, pos), n in cast.items():
            if pos == "VERB" and voted != lemma:
                lent[voted] += count * n / sum(cast.values())
                nominalised[id_] = normalise(form.text) == lemma and any(tag in ("NOUN", "ADJ") for _, tag in cast)
            if pos in TAGS:
                percentages[id_, TAGS.index(pos)] += 100 * n // sum(cast.values())
    ranked = sorted(totals, key=lambda lemma: (-totals[lemma], lemma))
    ids = {lemma: id_ for id_, lemma in enumerate(ranked)}
    return Lexicon(
        key=key,
        texts=[form.text for form in forms],
        counts=counts,
        lemma_of=np.array([ids[lemma] for lemma in by_form], np.int32),
        tag_percentages=percentages,
        nominalised=nominalised,
        lemmas=ranked,
        folded=folded,
        frequencies=np.array([totals[lemma] for lemma in ranked]),
        lent=np.array([lent.get(lemma, 0) for lemma in ranked], np.float32),
    )


def _read_overrides(path: Path) -> dict[str, str]:
    overrides: dict[str, str] = {}
    for line, cells in read_rows(path):
        words = [normalise(cell) for cell in cells if cell.strip()]
        if words == ["form", "lemma"]:
            overrides.clear()  # what stood above the header was a title
        elif len(words) == 2:
            overrides[words[0]] = words[1]
        elif overrides:  # before the first pair, it is a title
            raise InvalidInputError(f"{path}, line {line}: give two columns, a word form and its lemma")
    if not overrides:
        raise InvalidInputError(f"{path}: no overrides found; give two columns, a word form and its lemma")
    return overrides
