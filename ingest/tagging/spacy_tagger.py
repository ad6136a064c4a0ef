"""Tag ready-made tokens with a spaCy pipeline."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ingest.tagging.pipelines import locate, version_of
from termspace.errors import InvalidInputError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

_RULES = ("attribute_ruler", "lemmatizer")
_TOKENS_REMEMBERED = 200_000
_WORDS_IN_A_BATCH = 5000
"""The network takes about 15 KB for each word that it sees at once."""


class Analysis(NamedTuple):
    lemma: str
    pos: str
    gender: str = ""
    """Of a noun."""


@dataclass(frozen=True)
class SpacyTagger:
    pipeline: str
    version: str
    """It is here for the keys of the cache."""

    def __call__(self, sentences: Iterable[Sequence[str]]) -> Iterator[list[Analysis]]:
        loaded = _load(self.pipeline)
        for doc in loaded.predict(sentences):
            yield [loaded.analyse(token) for token in doc]

    def tag_one_word(self, snippets: Sequence[tuple[Sequence[str], int]]) -> list[Analysis]:
        """For the word at the given place in each snippet."""
        loaded = _load(self.pipeline)
        docs = loaded.predict(words for words, _ in snippets)
        return [loaded.analyse(doc[place]) for doc, (_, place) in zip(docs, snippets, strict=True)]


def spacy_tagger(pipeline: str) -> SpacyTagger:
    return SpacyTagger(pipeline, version_of(pipeline))


class _Loaded:
    """The rules that follow a pipeline's network cost more than it does, so they see each word and tag once."""

    def __init__(self, nlp: "Language") -> None:
        self._nlp = nlp
        self._rules = {
            name: pipe for name, pipe in nlp.pipeline if name in _RULES and not getattr(pipe, "is_trainable", False)
        }
        self._by_rules = lru_cache(_TOKENS_REMEMBERED)(self._apply_rules)
        lookups = getattr(self._rules.get("lemmatizer"), "lookups", None)
        # Only the English word lists, which are WordNet's, are full enough to tell what a word cannot be.
        index = lookups.get_table("lemma_index", {}) if lookups and nlp.lang == "en" else {}
        self._listed = {pos: set(index.get(pos.lower(), ())) for pos in ("NOUN", "ADJ", "VERB", "ADV")}

    def predict(self, sentences: Iterable[Sequence[str]]) -> Iterator["Doc"]:
        from spacy.tokens import Doc
        from spacy.training.batchers import minibatch_by_words

        # The pipelines learnt from straight apostrophes.
        docs = (Doc(self._nlp.vocab, words=[word.replace("’", "'") for word in words]) for words in sentences)
        for batch in minibatch_by_words(docs, _WORDS_IN_A_BATCH):
            yield from self._nlp.pipe(batch, batch_size=len(batch), disable=list(self._rules))

    def analyse(self, token: "Token") -> Analysis:
        return self._by_rules(token.text, token.tag_, token.pos_, str(token.morph), token.lemma_)

    def _apply_rules(self, word: str, tag: str, pos: str, morph: str, lemma: str) -> Analysis:
        from spacy.tokens import Doc

        doc = Doc(self._nlp.vocab, words=[word], tags=[tag], pos=[pos], morphs=[morph], lemmas=[lemma])
        for rule in self._rules.values():
            doc = rule(doc)
        token = doc[0]
        gender = token.morph.to_dict().get("Gender", "") if token.pos_ == "NOUN" else ""
        analysis = Analysis(token.lemma_ or word, token.pos_, gender)
        return Analysis(word, "NOUN") if self._is_mistaken_noun(word, analysis) else analysis

    def _is_mistaken_noun(self, word: str, analysis: Analysis) -> bool:
        """The network takes a noun that it never saw (`permafrost`) for something else; the word lists know better."""
        if word not in self._listed["NOUN"]:
            return False
        if analysis.pos == "PROPN":
            return word.islower()
        listed = self._listed.get(analysis.pos)
        return bool(listed and analysis.pos != "NOUN" and listed.isdisjoint((word, analysis.lemma)))


@cache
def _load(pipeline: str) -> _Loaded:
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    set_current_ops(NumpyOps(use_blis=False))  # numpy's own BLAS is half as fast again
    try:
        return _Loaded(spacy.load(locate(pipeline), exclude=["parser", "ner", "senter", "tokenizer"]))
    except OSError:
        raise InvalidInputError(
            f"annotation.pipeline: spaCy cannot load '{pipeline}'; run: python -m spacy download {pipeline}"
        ) from None
