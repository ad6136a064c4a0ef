"""The dictionary form of any phrase of a stored corpus, by the rules that give its terms theirs."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from termspace.base.text import normalise
from termspace.corpus.headwords import headword
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.positions import Matches
from termspace.corpus.search import Corpus
from termspace.corpus.text import Annotation
from termspace.corpus.wordings import Wording
from termspace.language.rules import Language
from termspace.language.term import TAGS, Term

_WORDINGS_SAMPLED = 100
_APOSTROPHES = ("'", "’")


class Citer:
    def __init__(self, language: Language, corpus: Corpus, terms: Sequence[Term], annotation: Annotation) -> None:
        self._corpus = corpus
        self._lexicon = _restored_lexicon(language, corpus, terms, annotation)

    def cite(self, matches: Matches, *, inflected: bool) -> str:
        """A phrase that is only written in the plural stays so, unless it is known to be `inflected`."""
        matches, positions = matches.sample(_WORDINGS_SAMPLED), self._corpus.positions
        rows = Counter(map(tuple, positions.forms_of(matches).tolist()))
        wordings = {Wording(forms, self._glued(forms)): count for forms, count in rows.items()}
        barest = min(map(self._lemmas, wordings), key=lambda lemmas: len("".join(lemmas)))
        if "-" in "".join(barest):  # its singular and its plural may have two lemmas
            wordings = {wording: count for wording, count in wordings.items() if self._lemmas(wording) == barest}
        text = headword(wordings, self._lexicon, always_singular=inflected).display
        only_opens_sentences = (matches.starts == positions.sentence_starts[matches.sentences]).all()
        if only_opens_sentences and text[1:].islower() and not self._lexicon.language.capital_nouns:
            is_name = self._lexicon.tags[positions.forms[matches.starts[0]]] == TAGS.index("PROPN")
            return text if is_name else text.lower()
        return text

    def _lemmas(self, wording: Wording) -> list[str]:
        return [self._lexicon.lemmas[self._lexicon.lemma_of[form]] for form in wording.forms]

    def _glued(self, forms: Sequence[int]) -> tuple[int, ...]:
        texts = [self._lexicon.texts[form] for form in forms]
        return tuple(
            place
            for place in range(1, len(texts))
            if texts[place - 1].endswith(_APOSTROPHES) or texts[place].startswith(_APOSTROPHES)
        )


def _restored_lexicon(language: Language, corpus: Corpus, terms: Sequence[Term], annotation: Annotation) -> Lexicon:
    """A build spells out a lemma only if it is a term or is never written. Any other gets its shortest form."""
    texts, forms = corpus.lexicon.texts(), annotation.forms
    lemmas = [""] * (int(forms["lemma"].max()) + 1)
    for form in sorted(range(len(texts)), key=lambda form: -len(texts[form])):
        lemmas[forms["lemma"][form]] = normalise(texts[form])
    for lemma, id_ in annotation.unwritten_lemmas.items():
        lemmas[id_] = lemma
    for term, term_lemmas in zip(terms, annotation.term_lemmas, strict=True):
        if len(term_lemmas) == 1:
            lemmas[term_lemmas[0]] = term.key
    counts = np.bincount(corpus.positions.forms, minlength=len(texts))
    return Lexicon(
        key="",
        # Any function word ends the part that agrees with the head: `ballast pour lampes`.
        language=language.model_copy(update={"linkers": (*language.linkers, *language.function_words)}),
        texts=texts,
        counts=counts,
        lemma_of=forms["lemma"],
        tag_percentages=np.uint8(100) * (forms["tag"][:, None] == np.arange(len(TAGS))),
        nominalised=np.zeros(len(texts), bool),
        lemmas=lemmas,
        frequencies=np.bincount(forms["lemma"], counts).astype(np.int64),
        lent=np.zeros(len(lemmas), np.float32),
        genders={},
        folded=False,
    )
