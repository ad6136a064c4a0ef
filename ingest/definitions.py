"""Find the terms that the documents define."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ingest.compute.cache import Cache, Slot
from ingest.compute.fingerprints import digest
from ingest.compute.workers import Workers
from ingest.corpus.encoding import EncodedCorpus
from termspace.corpus.forms import FormIndex
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.text import FORM, Annotation
from termspace.corpus.word_classes import WordClasses
from termspace.definitions.defined_terms import DefinedTerm, DefinedTermFinder
from termspace.definitions.finding import WEIGHTS
from termspace.definitions.rules import load_rules
from termspace.language.words import is_foreign_lemma


class DefinedTerms(NamedTuple):
    key: str
    by_block: Sequence[Sequence[DefinedTerm]]

    @property
    def phrases(self) -> list[tuple[int, ...]]:
        """The lemmas of each, once."""
        return sorted({term.lemmas for terms in self.by_block for term in terms})


def find_defined_terms(
    corpus: EncodedCorpus, lexicon: Lexicon, classes: WordClasses, cache: Cache, workers: Workers
) -> DefinedTerms:
    language = corpus.language.code
    model = load_rules(language).model_dump_json(), digest(WEIGHTS.read_bytes())
    slot: Slot[DefinedTerms] = cache.slot(__name__, "defined", lexicon.key, classes.stop_words, model)

    def compute() -> DefinedTerms:
        finder = DefinedTermFinder(_form_index(lexicon, classes), language)
        found = corpus.on(workers)(finder.in_block, "Finding definitions")
        return DefinedTerms(repr(slot), [[one for one in some if _could_be_a_term(one, lexicon)] for some in found])

    return slot.get(compute)


def _could_be_a_term(defined: DefinedTerm, lexicon: Lexicon) -> bool:
    """Unlike a phrase in another language, the subject of `Most hives are…`, or the number before a heading."""
    lemmas = [lexicon.lemmas[lemma] for lemma in defined.lemmas]
    if any(map(is_foreign_lemma, lemmas)) or lemmas[0] in lexicon.language.function_words:
        return False
    return any(map(str.isalpha, "".join(lemmas)))


def _form_index(lexicon: Lexicon, classes: WordClasses) -> FormIndex:
    """As the service will have it, but for the terms, which are yet to be chosen."""
    forms = np.empty(len(lexicon.texts), FORM)
    forms["lemma"], forms["term"], forms["tag"], forms["stop"] = lexicon.lemma_of, -1, lexicon.tags, classes.stop
    annotation = Annotation(
        forms=forms,
        sentence_quality=np.empty(0, np.float16),
        unwritten_lemmas={},
        term_lemmas=[],
        splitting=lexicon.language.splitting,
    )
    return FormIndex(lexicon.texts, annotation)
