"""Make `Term`s: how each is displayed, its forms and its parts of speech."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from ingest.compute.cache import Slot
from ingest.compute.workers import Workers
from ingest.corpus.encoding import EncodedCorpus
from ingest.vocabulary.spans import Phrase, match_phrases
from termspace.base.arrays import Ids, Records, runs
from termspace.base.text import normalise
from termspace.corpus.blocks import Block
from termspace.corpus.headwords import headword
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.sequences import padded
from termspace.corpus.wordings import Wording, WordingCounter, tally_wordings
from termspace.language.term import MAX_TERM_LENGTH, TAGS, Term

_LEAST_TAG_SHARE = 0.15
_NAME = TAGS.index("PROPN")


def describe_words(lemmas: Ids, lexicon: Lexicon) -> list[Term]:
    forms = np.flatnonzero(np.isin(lexicon.lemma_of, lemmas))
    forms = forms[np.argsort(lexicon.lemma_of[forms], kind="stable")]
    by_lemma = {lemma: forms[stretch] for lemma, stretch in runs(lexicon.lemma_of[forms])}
    return [_word(lexicon.lemmas[lemma], by_lemma[lemma], lexicon) for lemma in lemmas.tolist()]


def describe_phrases(
    phrases: Sequence[Phrase], corpus: EncodedCorpus, lexicon: Lexicon, workers: Workers
) -> Iterator[tuple[Phrase, Term]]:
    """Those that occur, by falling frequency."""
    counter = WordingCounter()
    task = partial(_wordings_in_block, padded(phrases), lexicon.lemma_of)
    for tallied in workers.map(task, corpus.blocks if phrases else (), "Wording multi-word terms"):
        counter.add(tallied)
    wordings = {id_: counted for id_, counted in enumerate(counter.by_row(len(phrases))) if counted}
    for id_ in sorted(wordings, key=lambda id_: (-wordings[id_].total(), id_)):
        term = _phrase(wordings[id_], lexicon)
        if len(term.key) <= MAX_TERM_LENGTH:
            yield phrases[id_], term


def _wordings_in_block(phrases: Ids, lemma_of: Ids, slot: Slot[Block]) -> Records:
    spans = match_phrases(phrases, 0, lemma_of, slot)
    return tally_wordings(slot.load(), spans["term"], spans["first"], spans["last"], phrases.shape[1])


def _word(key: str, forms: Ids, lexicon: Lexicon) -> Term:
    counts = lexicon.counts[forms]
    display, written = headword({Wording((form,)): int(lexicon.counts[form]) for form in forms.tolist()}, lexicon)
    percentages = lexicon.tag_percentages[forms].astype(float)
    percentages[lexicon.nominalised[forms], TAGS.index("VERB")] = 0  # as a verb, `cooling` is `cool`
    shares = counts @ percentages
    if display.islower():  # its capitals only made the tagger see a name
        names, shares[_NAME] = shares[_NAME], 0
        shares[shares.argmax() if shares.any() else TAGS.index("NOUN")] += names
    shares /= max(shares.sum(), 1)
    return Term(
        key=key,
        display=display,
        forms=written,
        pos={TAGS[t]: round(float(shares[t]), 2) for t in np.argsort(-shares) if shares[t] >= _LEAST_TAG_SHARE},
        frequency=int(counts.sum()),
    )


def _phrase(wordings: Counter[Wording], lexicon: Lexicon) -> Term:
    display, written = headword(wordings, lexicon)
    is_name = display[0].isupper() and display.split()[-1].istitle()
    return Term(
        key=normalise(display),
        display=display,
        forms=written,
        pos={"PROPN" if is_name else "NOUN": 1.0} if lexicon.tagged else {},
        frequency=wordings.total(),
    )
