"""Erase files from the builds that read them.

A corpus never changes, and other spaces may share it, so the builds get a copy without those files. In the copy their
sentences keep their numbers, by which the builds refer to them, but have no text and no words.
"""

import re
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from psycopg import Connection

from termspace.base.arrays import Mask
from termspace.store.queries import QUERIES

_REPEAT_NUMBER = re.compile(r" \(\d+\)$")


def erase_files(connection: Connection[Any], space: str, names: Collection[str]) -> None:
    """From every build of the space. The caller holds BUILDS_LOCK."""
    for corpus, builds, files in connection.execute(QUERIES["corpora_of_space"], {"space": space}).fetchall():
        erase_from_builds(connection, corpus, builds, files, names)


def erase_from_builds(
    connection: Connection[Any], corpus: int, builds: Sequence[int], files: Collection[str], names: Collection[str]
) -> None:
    """`files` are all that the corpus was read from, and `names` those to erase."""
    files, names = set(files), set(names)
    passages = connection.execute(QUERIES["passage_sources"], {"corpus": corpus}).fetchall()
    erased = [(first, count) for first, count, source in passages if _file_of(source, files) in names]
    if not erased:
        return
    [(copy,)] = connection.execute(QUERIES["copy_corpus"], {"corpus": corpus})
    firsts = [first for first, _ in erased]
    parameters = {"corpus": corpus, "copy": copy, "erased": firsts, "builds": list(builds)}
    connection.execute(QUERIES["copy_passages"], parameters)
    connection.execute(QUERIES["copy_aligned_sentences"], parameters)
    _copy_words(connection, corpus, copy, erased)
    connection.execute(QUERIES["replace_corpus"], parameters)
    digests = [digest for (digest,) in connection.execute(QUERIES["passage_digests"], parameters)]
    connection.execute(QUERIES["delete_corpus_if_unused"], parameters)
    connection.execute(QUERIES["delete_passages_if_unused"], {"digests": digests})


def _file_of(source: str, files: Collection[str]) -> str | None:
    """A source is FILE or FILE#RECORD, with a number after it where it repeats. A file's name may look so too."""
    candidates = [source, _REPEAT_NUMBER.sub("", source)]
    while "#" in candidates[-1]:
        candidates.append(candidates[-1].rpartition("#")[0])
    return next((name for name in candidates if name in files), None)


def _copy_words(connection: Connection[Any], corpus: int, copy: int, erased: Sequence[tuple[int, int]]) -> None:
    """`erased` has the first sentence of each passage that goes, and its number of sentences."""
    found = connection.execute(QUERIES["corpus_sentence_lengths"], {"corpus": corpus})
    blocks = [np.frombuffer(lengths, "<i4") for (lengths,) in found]
    kept: Mask = np.ones(sum(map(len, blocks)), bool)
    for first, count in erased:
        kept[first : first + count] = False
    kept_by_block = np.split(kept, np.cumsum([len(lengths) for lengths in blocks])[:-1])
    for number, (lengths, kept_here) in enumerate(zip(blocks, kept_by_block, strict=True)):
        [(packed,)] = connection.execute(QUERIES["corpus_block"], {"corpus": corpus, "number": number}, binary=True)
        forms = np.frombuffer(packed, "<i4")[np.repeat(kept_here, lengths)]
        block = {"forms": forms.tobytes(), "lengths": (lengths * kept_here).astype("<i4").tobytes()}
        connection.execute(QUERIES["add_corpus_block"], {"corpus": copy, "number": number, **block})
