"""For migration 0008: split the stored sentences of 0.1's builds into words, and give those their lemmas."""

from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from psycopg import Connection
from psycopg.types.json import Json

from termspace.base.arrays import Ids, Records
from termspace.base.text import normalise
from termspace.corpus.blocks import Block
from termspace.corpus.quality import SentenceQuality
from termspace.corpus.text import FORM, pack_offsets
from termspace.language.codes import code_of
from termspace.language.rules import load_language
from termspace.language.term import TAGS
from termspace.language.words import Splitting, split_words, token_pattern

_SENTENCES_PER_BLOCK = 50_000
_PASSAGES_AT_ONCE = 1000

_BUILDS = """
SELECT corpus, part, language FROM builds JOIN build_parts ON build = id WHERE format = 1 AND corpus IS NOT NULL
"""
_PASSAGES = """
SELECT first_sentence, sentences FROM corpus_passages JOIN passages USING (digest)
WHERE corpus = %s AND first_sentence > %s ORDER BY first_sentence LIMIT %s
"""
_SET_OFFSETS = """
UPDATE corpus_passages SET offsets = %s, metadata = jsonb_build_object('file', split_part(source, '#', 1))
WHERE corpus = %s AND first_sentence = %s
"""


class _Words(NamedTuple):
    texts: list[str]
    """Of each form, by falling frequency."""
    forms: Ids
    sentence_lengths: Ids


class _StoredTerm(NamedTuple):
    key: str
    forms: list[str]
    pos: Mapping[str, float]


def add_word_positions(connection: Connection[Any]) -> None:
    for corpus, part, language in connection.execute(_BUILDS).fetchall():
        splitting = load_language(code_of(language)).splitting
        words = _split_passages(connection, corpus, splitting)
        quality = _store_blocks(connection, corpus, words)
        rows = connection.execute("SELECT key, forms, pos FROM terms WHERE part = %s ORDER BY id", [part])
        terms = list(map(_StoredTerm._make, rows))
        stopped = connection.execute("SELECT form FROM words WHERE part = %s AND stop_word", [part])
        forms, term_lemmas = _annotate(words.texts, terms, {form for (form,) in stopped}, splitting)
        connection.execute(
            "INSERT INTO annotations VALUES (%s, %s, %s, '{}', %s, %s)",
            [part, forms.tobytes(), quality, Json(term_lemmas), Json(splitting.model_dump(mode="json"))],
        )


def _split_passages(connection: Connection[Any], corpus: int, splitting: Splitting) -> _Words:
    """Stores where each word stands in its sentence."""
    ids: defaultdict[str, int] = defaultdict(count().__next__)
    forms, lengths, latest = array("i"), array("i"), -1
    while passages := connection.execute(_PASSAGES, [corpus, latest, _PASSAGES_AT_ONCE]).fetchall():
        updates = []
        for latest, sentences in passages:
            offsets = []
            for sentence in sentences:
                tokens = [(token[0].strip(), token.end()) for token in token_pattern(splitting).finditer(sentence)]
                forms.extend(ids[text] for text, _ in tokens)
                lengths.append(len(tokens))
                offsets += [(end - len(text), end) for text, end in tokens]
            updates.append((pack_offsets(np.array(offsets, int)), corpus, latest))
        connection.cursor().executemany(_SET_OFFSETS, updates)
    texts, by_frequency = list(ids), np.argsort(-np.bincount(forms), kind="stable")
    renumbered = np.argsort(by_frequency).astype("<i4")[forms]
    return _Words([texts[id_] for id_ in by_frequency], renumbered, np.array(lengths, "<i4"))


def _store_blocks(connection: Connection[Any], corpus: int, words: _Words) -> bytes:
    """Returns the quality of each sentence."""
    connection.execute("UPDATE corpora SET forms = %b::text[] WHERE id = %s", [words.texts, corpus])
    score, quality, first_word = SentenceQuality.of_texts(words.texts), b"", 0
    for number, first in enumerate(range(0, len(words.sentence_lengths), _SENTENCES_PER_BLOCK)):
        lengths = words.sentence_lengths[first:][:_SENTENCES_PER_BLOCK]
        forms = words.forms[first_word:][: lengths.sum()]
        first_word += len(forms)
        row = [corpus, number, forms.tobytes(), lengths.tobytes()]
        connection.execute("INSERT INTO corpus_blocks VALUES (%s, %s, %s, %s)", row)
        block = Block(forms.view([("form", "<i4")]), lengths, np.zeros(len(lengths), int))
        quality += score(block).astype("<f2").tobytes()
    return quality


def _annotate(
    texts: Sequence[str], terms: Sequence[_StoredTerm], stop_words: set[str], splitting: Splitting
) -> tuple[Records, list[list[int]]]:
    """A FORM for each text, and the lemmas of each term. Only the terms tell which words are forms of one lemma."""
    words = [normalise(text) for text in texts]
    term_of = {form: id_ for id_, term in reversed(list(enumerate(terms))) for form in term.forms}
    lemma_of = {form: terms[id_].forms[0] for form, id_ in term_of.items()}
    phrases = [split_words((term.forms or [term.key])[0], splitting) for term in terms]
    for term, phrase in zip(terms, phrases, strict=True):
        for inflected in (split_words(form, splitting) for form in term.forms[1:]):
            if len(inflected) == len(phrase):
                for word, usual in zip(inflected, phrase, strict=True):
                    lemma_of.setdefault(word, lemma_of.get(usual, usual))

    ids: defaultdict[str, int] = defaultdict(count().__next__)
    term_lemmas = [[ids[lemma_of.get(word, word)] for word in phrase] for phrase in phrases]
    tags = [TAGS.index(tag) if (tag := next(iter(term.pos), "")) in TAGS else -1 for term in terms]
    forms = np.empty(len(words), FORM)
    forms["lemma"] = [ids[lemma_of.get(word, word)] for word in words]
    forms["term"] = [term_of.get(word, -1) for word in words]
    forms["tag"] = np.array([*tags, -1])[forms["term"]]
    forms["stop"] = [word in stop_words for word in words]
    return forms, term_lemmas
