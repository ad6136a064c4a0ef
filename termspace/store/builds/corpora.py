"""Store a corpus once for all its builds, and each passage once for all corpora."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from psycopg import Connection

from termspace.base.arrays import Ids
from termspace.corpus.text import CorpusText, SourceDocument, pack_offsets
from termspace.store.copying import copy_rows
from termspace.store.database import Database
from termspace.store.queries import QUERIES

# Showing one sentence reads its whole passage.
_SENTENCES_PER_PASSAGE = 50
_PASSAGES_AT_ONCE = 2000


class _Passage(NamedTuple):
    first_sentence: int
    digest: bytes
    sentences: list[str]
    offsets: Ids
    document: SourceDocument


def add_corpus(connection: Connection[Any], corpus: CorpusText) -> int:
    if known := connection.execute(QUERIES["find_corpus"], {"key": corpus.key}).fetchone():
        return int(known[0])
    [(id_,)] = connection.execute(QUERIES["add_corpus"], {"key": corpus.key, "forms": list(corpus.forms)})
    blocks = (
        (id_, number, block.forms.astype("<i4").tobytes(), block.sentence_lengths.astype("<i4").tobytes())
        for number, block in enumerate(corpus.blocks)
    )
    copy_rows(connection, "corpus_blocks", "int4 int4 bytea bytea", blocks)
    passages = _passages(corpus.documents)
    while batch := list(islice(passages, _PASSAGES_AT_ONCE)):
        _add_passages(connection, id_, batch)
    copy_rows(connection, "aligned_sentences", "int4 int8 int8", ((id_, *pair) for pair in corpus.aligned))
    return int(id_)


def shares_a_document(database: Database, corpus: int, documents: Iterable[SourceDocument]) -> bool:
    """That is one with a passage in common, or an edited one: the same source, with a sentence in common."""
    by_source = defaultdict(list)
    for digest, source in database.rows("passages_of_corpus", corpus=corpus):
        by_source[source].append(digest)
    known = {digest for digests in by_source.values() for digest in digests}
    for passage in _passages(documents):
        if passage.digest in known:
            return True
        namesakes = by_source.get(passage.document.source)
        if namesakes and database.rows("shares_a_sentence", digests=namesakes, sentences=passage.sentences):
            return True
    return False


def _add_passages(connection: Connection[Any], corpus: int, passages: list[_Passage]) -> None:
    texts = {passage.digest: passage.sentences for passage in passages}
    for (known,) in connection.execute(QUERIES["known_passages"], {"digests": list(texts)}):
        del texts[known]
    copy_rows(connection, "passages", "bytea text[]", texts.items())
    uses = (
        (corpus, first, digest, document.source, document.title, dict(document.metadata), pack_offsets(offsets))
        for first, digest, _, offsets, document in passages
    )
    copy_rows(connection, "corpus_passages", "int4 int8 bytea text text jsonb bytea", uses)


def _passages(documents: Iterable[SourceDocument]) -> Iterator[_Passage]:
    first_sentence = 0
    for document in documents:
        first_word = 0
        for start in range(0, len(document.sentences), _SENTENCES_PER_PASSAGE):
            stretch = slice(start, start + _SENTENCES_PER_PASSAGE)
            sentences, words = list(document.sentences[stretch]), int(document.sentence_lengths[stretch].sum())
            digest = hashlib.sha256("\0".join(sentences).encode()).digest()
            yield _Passage(first_sentence, digest, sentences, document.offsets[first_word:][:words], document)
            first_sentence += len(sentences)
            first_word += words
