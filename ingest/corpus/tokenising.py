"""Split a piece into sentences and tokens, and number its forms."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from typing import NamedTuple, Self

import numpy as np

from ingest.compute.cache import Slot
from ingest.readers.documents import Document, TaggedToken, paragraph_texts
from ingest.tagging.spacy_tagger import SpacyTagger
from termspace.base.arrays import Records, starts_of
from termspace.language.rules import Language
from termspace.language.sentences import LONGEST_LINE, line_spans, sentence_spans
from termspace.language.words import foreign_lemma, token_pattern

TOKEN = np.dtype([("form", "i4"), ("start", "u2"), ("end", "u2")])
SENTENCE = np.dtype([("tokens", "i4"), ("document", "i4"), ("paragraph", "i4"), ("start", "i4"), ("end", "i4")])
"""Document and paragraph are counted through the piece; start and end are offsets in the paragraph."""

_VERBATIM_TOKEN = re.compile(r"\s*\S+")


class Form(NamedTuple):
    """A token as written, with the analysis that came with it, if any."""

    text: str
    lemma: str = ""
    pos: str = ""
    guess: str = ""
    """The tagger's lemma. It is only a vote, whereas `lemma` is final."""
    gender: str = ""


@dataclass(frozen=True)
class Tokenised:
    """A tokenised piece. It numbers its own forms, so it holds whatever else joins the corpus."""

    forms: list[Form]
    tokens: Records
    sentences: Records

    def without(self, paragraphs: Sequence[int]) -> Self:
        if not len(paragraphs):
            return self
        kept = ~np.isin(self.sentences["paragraph"], paragraphs)
        return type(self)(self.forms, self.tokens[np.repeat(kept, self.sentences["tokens"])], self.sentences[kept])


def tokenise(piece: Slot[list[Document]], language: Language, tagger: SpacyTagger | None) -> Tokenised:
    documents = piece.load()
    tokenised = _from_tagged(documents) if documents[0].tagged else _from_text(documents, language)
    if tagger and len(tokenised.tokens) and not (documents[0].verbatim or documents[0].tagged):
        tokenised = _tagged_in_full(tokenised, tagger)
    return _with_foreign_forms(tokenised, documents)


def _paragraphs(documents: Sequence[Document]) -> Iterator[tuple[int, str]]:
    return ((number, text) for number, document in enumerate(documents) for text in paragraph_texts(document))


def _from_text(documents: Sequence[Document], language: Language) -> Tokenised:
    """Tokens are numbered with their leading space, so their offsets follow from their lengths alone."""
    verbatim = documents[0].verbatim
    find = (_VERBATIM_TOKEN if verbatim else token_pattern(language.splitting)).findall
    spaced: defaultdict[str, int] = defaultdict(count().__next__)
    stream, rows = array("i"), []
    for paragraph, (document, text) in enumerate(_paragraphs(documents)):
        for start, end in line_spans(text) if verbatim else sentence_spans(text, language):
            found = find(text[start:end])
            stream.extend(map(spaced.__getitem__, found))
            rows.append((len(found), document, paragraph, start, end))
    sentences, ids = np.array(rows, dtype=SENTENCE), np.array(stream)
    forms: defaultdict[str, int] = defaultdict(count().__next__)
    form, width, bare_width = (
        np.array([(forms[t.strip()], len(t), len(t.strip())) for t in spaced], int).reshape(-1, 3).T
    )
    ends = np.cumsum(width[ids])
    ends -= np.repeat((ends - width[ids])[starts_of(sentences["tokens"])], sentences["tokens"])
    tokens = np.empty(len(ids), dtype=TOKEN)
    tokens["form"], tokens["start"], tokens["end"] = form[ids], ends - bare_width[ids], ends
    return Tokenised([Form(text, text if verbatim else "") for text in forms], tokens, sentences)


def _from_tagged(documents: Sequence[Document]) -> Tokenised:
    forms: defaultdict[Form, int] = defaultdict(count().__next__)
    tokens, sentences = [], []
    paragraphs = ((number, p) for number, document in enumerate(documents) for p in document.tagged)
    for paragraph, (document, tagged) in enumerate(paragraphs):
        position = 0
        for sentence in tagged:
            for words in _stretches(sentence.tokens):
                first, last = words[0].start, words[-1].end
                tokens += [(forms[Form(w.form, w.lemma, w.pos)], w.start - first, w.end - first) for w in words]
                sentences.append((len(words), document, paragraph, position + first, position + last))
            position += len(sentence.text) + 1
    return Tokenised(list(forms), np.array(tokens, dtype=TOKEN), np.array(sentences, dtype=SENTENCE))


def _stretches(words: Sequence[TaggedToken]) -> Iterator[list[TaggedToken]]:
    return (list(stretch) for _, stretch in groupby(words, lambda word: word.start // LONGEST_LINE))


def _tagged_in_full(tokenised: Tokenised, tagger: SpacyTagger) -> Tokenised:
    words = np.array([form.text for form in tokenised.forms], dtype=object)[tokenised.tokens["form"]]
    sentences = (sentence.tolist() for sentence in np.split(words, starts_of(tokenised.sentences["tokens"])[1:]))
    analyses = (analysis for sentence in tagger(sentences) for analysis in sentence)
    forms: defaultdict[Form, int] = defaultdict(count().__next__)
    tokens = tokenised.tokens.copy()
    tokens["form"] = [
        forms[Form(word, pos=analysis.pos, guess=analysis.lemma, gender=analysis.gender)]
        for word, analysis in zip(words, analyses, strict=True)
    ]
    return Tokenised(list(forms), tokens, tokenised.sentences)


def _with_foreign_forms(tokenised: Tokenised, documents: Sequence[Document]) -> Tokenised:
    """The words of a foreign phrase get lemmas of their own, which no term can have."""
    forms = {form: id_ for id_, form in enumerate(tokenised.forms)}
    tokens = tokenised.tokens.copy()
    for place in _foreign_tokens(tokenised, documents):
        text = tokenised.forms[tokens["form"][place]].text
        if any(map(str.isalpha, text)):
            tokens["form"][place] = forms.setdefault(Form(text, foreign_lemma(text)), len(forms))
    return Tokenised(list(forms), tokens, tokenised.sentences)


def _foreign_tokens(tokenised: Tokenised, documents: Sequence[Document]) -> Iterator[int]:
    if not any(document.foreign for document in documents):
        return
    sentences = tokenised.sentences
    paragraph_starts = starts_of(np.array([len(text) for _, text in _paragraphs(documents)]))
    sentence_starts = paragraph_starts[sentences["paragraph"]] + sentences["start"]
    token_starts = np.repeat(sentence_starts, sentences["tokens"]) + tokenised.tokens["start"]
    first_paragraph = 0
    for document in documents:
        for paragraph, start, end in document.foreign:
            offset = paragraph_starts[first_paragraph + paragraph]
            yield from range(*token_starts.searchsorted([offset + start, offset + end]))
        first_paragraph += len(paragraph_texts(document))
