"""Make `Term`s: how each is displayed, its forms and its parts of speech."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from ingest.annotation.lexicon import Lexicon, usual_spellings
from ingest.arrays import runs
from ingest.corpus.encoding import Corpus
from ingest.languages import Language
from ingest.vocabulary.phrases import Phrase
from ingest.vocabulary.spans import count_wordings
from ingest.workers import Workers
from termspace.similarity import Ids
from termspace.terms import MAX_TERM_LENGTH, TAGS, Term, fold, normalise

_LEAST_TAG_SHARE = 0.15
_CITATION_SHARE = 0.1
_NO_SPACE = re.compile(r"(?<=\w['’]) | (?=['’]s\b|[,.)/])|(?<=[(/]) ")


def describe_words(lemmas: Ids, lexicon: Lexicon) -> list[Term]:
    forms = np.flatnonzero(np.isin(lexicon.lemma_of, lemmas))
    forms = forms[np.argsort(lexicon.lemma_of[forms], kind="stable")]
    by_lemma = {lemma: forms[stretch] for lemma, stretch in runs(lexicon.lemma_of[forms])}
    return [_word(lexicon.lemmas[lemma], by_lemma[lemma], lexicon) for lemma in lemmas.tolist()]


def describe_phrases(
    phrases: Sequence[Phrase], corpus: Corpus, lexicon: Lexicon, workers: Workers
) -> Iterator[tuple[Phrase, Term]]:
    """Those that occur, by falling frequency."""
    wordings: defaultdict[int, Counter[tuple[int, ...]]] = defaultdict(Counter)
    task = partial(count_wordings, phrases, lexicon.lemma_of)
    for counted in workers.map(task, corpus.blocks if phrases else (), "Wording multi-word terms"):
        for (id_, forms), count in counted.items():
            wordings[id_][forms] += count
    for id_ in sorted(wordings, key=lambda id_: (-wordings[id_].total(), id_)):
        term = _phrase(wordings[id_], lexicon, corpus.language)
        if len(term.key) <= MAX_TERM_LENGTH:
            yield phrases[id_], term


def _word(key: str, forms: Ids, lexicon: Lexicon) -> Term:
    counts = lexicon.counts[forms]
    spellings = usual_spellings(zip((lexicon.texts[form] for form in forms), counts.tolist(), strict=True))
    words = sorted(spellings, key=lambda word: -spellings[word][1])
    own = (spellings[word][0] for word in words if (fold(word) if lexicon.folded else word) == key)
    percentages = lexicon.tag_percentages[forms].astype(float)
    percentages[lexicon.nominalised[forms], TAGS.index("VERB")] = 0  # as a verb, `cooling` is `cool`
    shares = counts @ percentages
    shares /= max(shares.sum(), 1)
    return Term(
        key=key,
        display=_tidy(next(own, key)),
        forms=tuple(words),
        pos={TAGS[t]: round(float(shares[t]), 2) for t in np.argsort(-shares) if shares[t] >= _LEAST_TAG_SHARE},
        frequency=int(counts.sum()),
    )


def _phrase(wordings: Counter[tuple[int, ...]], lexicon: Lexicon, language: Language) -> Term:
    """Displayed with its head uninflected, unless it is hardly ever written so (`human rights`)."""
    texts, plain = [], Counter[str]()
    for forms, count in wordings.most_common():
        text = _NO_SPACE.sub("", " ".join(lexicon.texts[form] for form in forms))
        texts.append((text, count))
        head = forms[_head(forms, lexicon, language)]
        if lexicon.words[head] == lexicon.lemmas[lexicon.lemma_of[head]]:
            plain[normalise(text)] += count
    spellings = usual_spellings(texts)
    words = sorted(spellings, key=lambda word: -spellings[word][1])
    key = plain.most_common(1)[0][0] if plain.total() >= wordings.total() * _CITATION_SHARE else words[0]
    display = _tidy(spellings[key][0])
    return Term(
        key=key,
        display=display,
        forms=tuple(words),
        pos={"PROPN" if display[0].isupper() and display.split()[-1].istitle() else "NOUN": 1.0}
        if lexicon.tagged
        else {},
        frequency=wordings.total(),
    )


def _head(forms: Sequence[int], lexicon: Lexicon, language: Language) -> int:
    linked = (place - 1 for place, form in enumerate(forms) if place and lexicon.words[form] in language.linkers)
    return 0 if language.head == "first" else next(linked, -1)


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("\xad", "")
