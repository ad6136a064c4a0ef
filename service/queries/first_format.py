"""Sentences from a build of format 1, which stored its terms' occurrences and examples, but no other word's."""

from collections.abc import Sequence

import numpy as np

from service.corpus.quoting import sentence_message
from service.loaded.snapshot import Snapshot
from termspace import pb
from termspace.build import Records
from termspace.errors import NotFoundError
from termspace.similarity import Ids


def resolve(snapshot: Snapshot, text: str) -> int:
    try:
        return snapshot.dictionary.resolve(text).term
    except NotFoundError as error:
        raise NotFoundError(" ".join(filter(None, [str(error), snapshot.notice]))) from None


def examples(snapshot: Snapshot, term: int, limit: int) -> list[pb.Sentence]:
    chosen = snapshot.stored.examples(term)[:limit]
    sentences = quote(snapshot, chosen["sentence"].tolist(), [chosen])
    for sentence, defining in zip(sentences, chosen["defining"].tolist(), strict=True):
        sentence.defining = defining
    return sentences


def sentences_with_all(places: Sequence[Records]) -> Ids:
    numbers = np.unique(places[0]["sentence"])
    return numbers[np.isin(numbers, places[-1]["sentence"])]


def quote(snapshot: Snapshot, numbers: Sequence[int], places: Sequence[Records]) -> list[pb.Sentence]:
    """The numbered sentences, with those of the OCCURRENCEs that are in them marked."""
    spans: dict[int, set[tuple[int, int]]] = {number: set() for number in numbers}
    for some in places:
        for number, start, end, *_ in some[np.isin(some["sentence"], numbers)].tolist():
            spans[number].add((start, end))
    sentences = snapshot.stored_corpus.sentences(numbers)
    return [sentence_message(sentence, spans[number]) for number, sentence in zip(numbers, sentences, strict=True)]
