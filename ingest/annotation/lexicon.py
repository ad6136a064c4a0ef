"""Make the lexicon of a corpus."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ingest.annotation.acronyms import find_twins
from ingest.annotation.capitals import stray_capitals
from ingest.annotation.lemmas import choose_lemmas
from ingest.annotation.overrides import read_overrides
from ingest.annotation.votes import Votes, count_votes, sample_votes, share_of, shares
from ingest.compute.cache import Cache
from ingest.compute.workers import Workers
from ingest.corpus.encoding import EncodedCorpus
from ingest.corpus.tokenising import Form
from ingest.tagging.settings import AnnotationSettings
from ingest.tagging.spacy_tagger import spacy_tagger
from termspace.base.text import fold, normalise
from termspace.corpus.lexicon import Lexicon
from termspace.language.capitals import usages
from termspace.language.lemmatiser import require_dictionary
from termspace.language.term import TAGS


def annotate(corpus: EncodedCorpus, settings: AnnotationSettings, cache: Cache, workers: Workers) -> Lexicon:
    language = corpus.language
    overrides = read_overrides(settings.overrides) if settings.overrides else {}
    annotator = settings.annotator_for(language.code)
    tagger = spacy_tagger(settings.pipeline_for(language.code)) if annotator == "spacy" else None
    slot = cache.slot(__name__, "lexicon", corpus.forms, language, annotator, tagger, settings.fold_ascii, overrides)

    def compute() -> Lexicon:
        forms, counts = corpus.forms.load(), corpus.totals.form_counts.tolist()
        twins = find_twins(corpus, [form.text for form in forms], workers)
        words = [twins.get(form.text) or normalise(form.text) for form in forms]
        votes = count_votes(forms, words, counts)
        if tagger and not votes:
            ballot_box = cache.slot(__name__, "votes", corpus.forms, tagger)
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
        assembled = _assemble(repr(slot), corpus, forms, words, lemmas, votes, settings.fold_ascii)
        return replace(assembled, stray_capitals=stray_capitals(corpus, assembled))

    lexicon: Lexicon = slot.get(compute)
    return lexicon


def _assemble(
    key: str,
    corpus: EncodedCorpus,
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
