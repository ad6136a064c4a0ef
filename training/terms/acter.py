"""ACTER's corpora as corpora, each under several degrees of knowledge about its language."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ingest.annotation.lexicon import annotate
from ingest.compute.cache import Cache
from ingest.compute.workers import Workers
from ingest.corpus.encoding import EncodedCorpus, encode_corpus
from ingest.corpus.language import corpus_language, stop_words_of_spacy
from ingest.definitions import find_defined_terms
from ingest.encoder import Encoder
from ingest.readers import CorpusSettings
from ingest.tagging.settings import AnnotationSettings
from termspace.base.arrays import Ids
from termspace.base.tables import read_rows
from termspace.base.text import normalise
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.word_classes import classify
from termspace.errors import InvalidInputError
from termspace.language.rules import Language
from termspace.terms.extraction.features import Features, features_of
from termspace.terms.extraction.meaning import Meanings
from termspace.terms.extraction.pool import Pool, count
from termspace.terms.extraction.sighting import sight

CREDIT = (
    "Fitted on ACTER 1.5, annotated by Ayla Rigouts Terryn and colleagues at Ghent University (CC BY-NC-SA 4.0). "
    "Rigouts Terryn, Hoste and Lefever, 'In no uncertain terms', Language Resources and Evaluation 54(2), 2020."
)
NEITHER, TERM, NAME = range(3)


class Knowledge(NamedTuple):
    """What a build has to go on."""

    name: str
    annotator: str
    votes: bool = False
    """Whether all occurrences of a word share its tags, as in a large corpus."""
    grammar: bool = True
    """Whether the language has a file."""
    lists: bool = True
    """Whether wordfreq and spaCy have word lists for it."""


USUAL = Knowledge("every word tagged", "spacy")
DEGREES = (
    USUAL,
    Knowledge("tagged by vote", "spacy", votes=True),
    Knowledge("no language file", "spacy", grammar=False),
    Knowledge("no tagger", "simplemma"),
    Knowledge("no tagger and no language file", "simplemma", grammar=False),
    Knowledge("nothing known", "none", grammar=False, lists=False),
)


@dataclass(frozen=True, kw_only=True)
class LabelledCorpus:
    language: str
    domain: str
    knowledge: Knowledge
    corpus: EncodedCorpus
    pool: Pool
    forms: list[set[str]]
    """By proposal."""
    terms: set[str]
    names: set[str]
    encoder: Encoder | None

    @cached_property
    def features(self) -> Features:
        return features_of(self.pool)

    @cached_property
    def labels(self) -> Ids:
        return np.array([TERM if some & self.terms else NAME if some & self.names else NEITHER for some in self.forms])

    def meanings(self) -> Meanings | None:
        return Meanings.of(self.pool, self.encoder.embed) if self.encoder else None


def read_acter(folder: Path, encoder: Encoder | None, cache: Cache, workers: Workers) -> Iterator[LabelledCorpus]:
    """`folder` has LANGUAGE/DOMAIN/texts, with terms.tsv and terms-and-names.tsv beside them."""
    domains = sorted(path.parent for path in folder.glob("*/*/terms.tsv"))
    if not domains:
        raise InvalidInputError(f"{folder}: no LANGUAGE/DOMAIN/terms.tsv in it")
    for domain in domains:
        terms, both = (_listed(domain / name) for name in ("terms.tsv", "terms-and-names.tsv"))
        for knowledge in DEGREES:
            corpus, lexicon = _annotated(domain, knowledge, cache, workers)
            classes = classify(corpus.on(workers), lexicon, lexicon.language.stop_words, verbatim=False)
            defined = find_defined_terms(corpus, lexicon, classes, cache, workers).phrases
            pool = Pool(lexicon, *count(corpus.on(workers), lexicon, classes, defined))
            yield LabelledCorpus(
                language=domain.parent.name,
                domain=domain.name,
                knowledge=knowledge,
                corpus=corpus,
                pool=pool,
                forms=_forms(corpus, pool, workers),
                terms=terms,
                names=both - terms,
                encoder=encoder,
            )


def _listed(path: Path) -> set[str]:
    return {normalise(row.cells[0]) for row in read_rows(path, spaces=False)}


def _annotated(domain: Path, knowledge: Knowledge, cache: Cache, workers: Workers) -> tuple[EncodedCorpus, Lexicon]:
    language = corpus_language(domain.parent.name)
    settings = AnnotationSettings.model_validate({"annotator": knowledge.annotator})
    corpus = encode_corpus(
        CorpusSettings.model_validate({"paths": [domain / "texts"]}), language, settings, cache, workers
    )
    lexicon = annotate(corpus, settings, cache, workers)
    if knowledge.votes:
        lexicon = _by_vote(lexicon)
    if not knowledge.grammar:
        known = {"code": language.code, "stop_words": stop_words_of_spacy(language.code)}
        language = Language.model_validate(known if knowledge.lists else {"code": "und"})
    return replace(corpus, language=language), replace(lexicon, language=language)


def _by_vote(lexicon: Lexicon) -> Lexicon:
    _, words = np.unique(lexicon.words, return_inverse=True)
    votes = np.zeros((words.max() + 1, lexicon.tag_percentages.shape[1]))
    np.add.at(votes, words, lexicon.tag_percentages * lexicon.counts[:, None])
    shares = votes / np.bincount(words, lexicon.counts)[:, None]
    return replace(lexicon, tag_percentages=shares[words].astype(np.uint8))


def _forms(corpus: EncodedCorpus, pool: Pool, workers: Workers) -> list[set[str]]:
    texts = pool.lexicon.texts
    wordings = sight(corpus.on(workers), pool.lexicon, pool.roles, pool.rows, np.arange(len(pool))).wordings
    return [{normalise(wording.join([texts[form] for form in wording.forms])) for wording in some} for some in wordings]
