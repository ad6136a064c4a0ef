"""Score the shipped model on sentences that people marked."""

import csv
from collections import defaultdict
from pathlib import Path
from statistics import mean

from training.definitions.searching import SearchedCorpus

_FREQUENT = 5


def score(corpus: SearchedCorpus, gold: Path) -> dict[str, float]:
    """`gold` has a term and a sentence that defines it on each row, under a header."""
    defining = defaultdict(set)
    with gold.open(encoding="utf-8") as file:
        for term, sentence in list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]:
            defining[term].add(sentence)

    found, marked, firsts, first_mentions = [], [], [], []
    for term, sentences in defining.items():
        matches = corpus.matches(term)
        definitions = corpus.finder.find(corpus.positions, matches)
        right = [_is_among(corpus.sentences[definition.sentence], sentences) for definition in definitions]
        right_if_marked = [is_right for is_right, one in zip(right, definitions, strict=True) if one.defining]
        found.append(any(right_if_marked))
        marked += right_if_marked
        if len(matches) >= _FREQUENT:
            firsts.append(any(right[:1]))
            first_mentions.append(_is_among(corpus.sentences[matches.sentences[0]], sentences))
    return {
        "terms": len(found),
        "with their definition marked": mean(found),
        "marked ones that are right": mean(marked),
        f"right one first, of those with {_FREQUENT} occurrences": mean(firsts),
        "baseline: the first mention is right": mean(first_mentions),
    }


def _is_among(sentence: str, gold: set[str]) -> bool:
    """The gold splits a few sentences elsewhere."""
    return any(sentence in other or other in sentence for other in gold)
