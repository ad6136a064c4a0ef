"""The lemma and parts of speech of every form in a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ingest.annotation.acronyms import find_twins
from ingest.annotation.capitals import usages
from ingest.annotation.dictionaries import require_dictionary
from ingest.annotation.lemmas import choose_lemmas
from ingest.annotation.overrides import read_overrides
from ingest.annotation.settings import AnnotationSettings
from ingest.annotation.spacy_tagger import spacy_tagger
from ingest.annotation.votes import Votes, count_votes, sample_votes, share_of, shares
from ingest.compute.cache import Cache
from ingest.compute.workers import Workers
from ingest.corpus.encoding import Corpus
from ingest.corpus.tokenising import Form
from ingest.languages import Language
from termspace.similarity import Ids, Mask, Scores
from termspace.terms import TAGS, as_acronym, fold, normalise


@dataclass(frozen=True, kw_only=True)
class Lexicon:
    key: str
    """Stands for the corpus and its annotation in the keys of later stages."""
    language: Language
    texts: Sequence[str]
    """By form, as written. Where every token is tagged, a text is one form for each of its tags."""
    counts: Ids
    lemma_of: Ids
    tag_percentages: NDArray[np.uint8]
    """A row for each form and a column for each of TAGS."""
    nominalised: Mask
    """By form, whether it is a participle that stays a term of its own."""
    lemmas: Sequence[str]
    """By falling frequency. Normalised, but for an acronym that has a lower-case twin: `WHO`."""
    frequencies: Ids
    lent: Scores
    """By lemma, its occurrences that went to another: a verb's, where its participle is a term of its own."""
    genders: Mapping[str, str]
    """By lemma, in a language whose headwords need them."""
    folded: bool
    """Whether the lemmas are spelt in ASCII."""

    @cached_property
    def words(self) -> list[str]:
        """By form, normalised, but for the `twins`."""
        return [text if twin else normalise(text) for text, twin in zip(self.texts, self.twins, strict=True)]

    @cached_property
    def tagged(self) -> bool:
        return bool(self.tag_percentages.any())

    @cached_property
    def tags(self) -> Ids:
        """By form, the place in TAGS of its usual part of speech, or -1."""
        return np.where(self.tag_percentages.any(axis=1), self.tag_percentages.argmax(axis=1), -1)

    @cached_property
    def twins(self) -> Mask:
        """By form, whether it is an acronym that is kept apart from its lower-case twin."""
        apart: Mask = np.array([lemma != lemma.lower() for lemma in self.lemmas])[self.lemma_of]
        return apart

    @cached_property
    def _by_lemma(self) -> dict[str, int]:
        return {lemma: id_ for id_, lemma in enumerate(self.lemmas)}

    @cached_property
    def _by_word(self) -> dict[str, int]:
        return dict(zip(reversed(self.words), reversed(self.lemma_of.tolist()), strict=True))

    def find(self, text: str, *, as_form: bool = False) -> int | None:
        """The lemma that a word is, or else is a form of; with `as_form`, the other way round."""
        if (acronym := as_acronym(text)) and acronym in self._by_lemma:
            return self._by_lemma[acronym]
        first, second = (self._by_word, self._by_lemma) if as_form else (self._by_lemma, self._by_word)
        return first.get(word := normalise(text), second.get(word))

    def forms_of(self, words: Iterable[str]) -> Mask:
        """The forms that are one of these words, or have one as their lemma. `WHO` is no form of `who`."""
        wanted = set(map(normalise, words))
        lemmas = [self._by_lemma[word] for word in wanted if word in self._by_lemma]
        written: Mask = np.fromiter(map(wanted.__contains__, self.words), bool)
        return written | np.isin(self.lemma_of, lemmas)

    def share(self, *tags: str) -> Scores:
        """By form, how often it has one of these parts of speech."""
        shares: Scores = self.tag_percentages[:, [TAGS.index(t) for t in tags]].sum(1, np.float32) / 100
        return shares


def annotate(corpus: Corpus, settings: AnnotationSettings, cache: Cache, workers: Workers) -> Lexicon:
    language = corpus.language
    overrides = read_overrides(settings.overrides) if settings.overrides else {}
    annotator = settings.annotator_for(language.code)
    tagger = spacy_tagger(settings.pipeline_for(language.code)) if annotator == "spacy" else None
    slot = cache.slot("lexicon", corpus.forms, language, annotator, tagger, settings.fold_ascii, overrides)

    def compute() -> Lexicon:
        forms, counts = corpus.forms.load(), corpus.totals.form_counts.tolist()
        twins = find_twins(corpus, [form.text for form in forms], workers)
        words = [twins.get(form.text) or normalise(form.text) for form in forms]
        votes = count_votes(forms, words, counts)
        if tagger and not votes:
            ballot_box = cache.slot("votes", corpus.forms, tagger)
            votes = ballot_box.get(lambda: sample_votes(corpus, forms, words, tagger, workers))

        raw = ((form.text, n) for form, n in zip(forms, counts, strict=True) if not (form.lemma or form.text in twins))
        if annotator == "simplemma" and not any(form.lemma or form.pos for form in forms):
            require_dictionary(language.code)
        chosen = choose_lemmas(usages(raw), annotator, votes, language)
        spell = fold if settings.fold_ascii else str
        lemmas = [
            twins.get(form.text) or spell(overrides.get(word) or normalise(form.lemma) or chosen[word])
            for form, word in zip(forms, words, strict=True)
        ]
        return _assemble(repr(slot), corpus, forms, words, lemmas, votes, settings.fold_ascii)

    lexicon: Lexicon = slot.get(compute)
    return lexicon


def _assemble(
    key: str,
    corpus: Corpus,
    forms: Sequence[Form],
    words: Sequence[str],
    lemmas: Sequence[str],
    votes: Mapping[str, Votes],
    folded: bool,
) -> Lexicon:
    """`words` and `lemmas` are by form."""
    counts = corpus.totals.form_counts
    frequencies: Counter[str] = Counter()
    for lemma, count in zip(lemmas, counts.tolist(), strict=True):
        frequencies[lemma] += count
    ranked = sorted(frequencies, key=lambda lemma: (-frequencies[lemma], lemma))
    ids = {lemma: id_ for id_, lemma in enumerate(ranked)}

    percentages = np.zeros((len(forms), len(TAGS)), np.uint8)
    nominalised = np.zeros(len(forms), bool)
    lent = np.zeros(len(ranked), np.float32)
    for id_, (form, word, lemma) in enumerate(zip(forms, words, lemmas, strict=True)):
        cast = None if form.lemma else votes.get(word)
        tags = {form.pos: 1.0} if form.pos or not cast else shares(cast, lambda vote: vote.pos)
        for tag in tags.keys() & TAGS:
            percentages[id_, TAGS.index(tag)] = 100 * tags[tag]
        if cast and (verbs := _other_verbs(cast, lemma)):
            nominalised[id_] = word == lemma and share_of(cast, "NOUN", "ADJ") > 0
            for verb in verbs.keys() & ids.keys():
                lent[ids[verb]] += counts[id_] * verbs[verb]

    return Lexicon(
        key=key,
        language=corpus.language,
        texts=[form.text for form in forms],
        counts=counts,
        lemma_of=np.array([ids[lemma] for lemma in lemmas], np.int32),
        tag_percentages=percentages,
        nominalised=nominalised,
        lemmas=ranked,
        folded=folded,
        frequencies=np.array([frequencies[lemma] for lemma in ranked]),
        lent=lent,
        genders=_genders(words, lemmas, votes) if corpus.language.gender_endings else {},
    )


def _other_verbs(votes: Votes, lemma: str) -> dict[str, float]:
    """The verbs that lost the vote, each with its share."""
    return shares(votes, lambda vote: vote.lemma if vote.pos == "VERB" and vote.lemma != lemma else "")


def _genders(words: Sequence[str], lemmas: Sequence[str], votes: Mapping[str, Votes]) -> dict[str, str]:
    pooled: defaultdict[str, Votes] = defaultdict(Counter)
    for word, lemma in dict(zip(words, lemmas, strict=True)).items():
        if word in votes:
            pooled[lemma].update(votes[word])
    return {lemma: next(iter(shares(cast, lambda vote: vote.gender)), "") for lemma, cast in pooled.items()}
