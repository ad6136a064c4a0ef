"""Choose sentences worth quoting: whole, of readable length, from varied documents, defining ones first."""

from collections.abc import Sequence

import numpy as np

from ingest.arrays import changes, pair_keys, places
from ingest.corpus.blocks import Block
from ingest.evidence.text import Text
from termspace.build import EXAMPLE, Records
from termspace.similarity import Ids, Mask, Scores

QUOTE = np.dtype([("term", "i4"), *EXAMPLE.descr, ("score", "f4"), ("document", "i4"), ("wording", "i8")])
SHAPE = np.dtype([("opens", "?"), ("closes", "?"), ("noise", "?"), ("verb", "?")])

EXAMPLES_PER_TERM = 20
_SHORTLIST = 5 * EXAMPLES_PER_TERM
_MOST_LOST_BY_WAITING = 3
_IDEAL_TOKENS = 22
_DEFINITION_BONUS = 2
_OPENING_WORDS = 8
_CHANCE = 0.5  # or ties would all go to the first files, and to one kind of sentence


def shapes_of(texts: Sequence[str], verbs: Mask) -> Records:
    """What each form says about a sentence that holds it."""
    return np.array(
        [
            (text[0].isalpha() and not text[0].islower(), text in ".!?", not text[0].isalpha(), verb)
            for text, verb in zip(texts, verbs.tolist(), strict=True)
        ],
        dtype=SHAPE,
    )


def sentence_quality(block: Block, shapes: Records) -> Scores:
    """0 is perfect. A fragment loses more than a definition gains."""
    tokens, starts, lengths = shapes[block.forms], block.sentence_starts, block.sentence_lengths
    noise, verbs = (np.bincount(block.sentences, tokens[field], len(lengths)) for field in ("noise", "verb"))
    whole = tokens["opens"][starts] & tokens["closes"][starts + lengths - 1] & (verbs > 0)
    unusual_length = np.maximum(np.abs(np.log2(lengths / _IDEAL_TOKENS)) - 0.4, 0)
    quality: Scores = (-3.0 * ~whole - 2 * unusual_length - 6 * (noise - 1).clip(0) / lengths).astype(np.float32)
    return quality


def find_quotes(block: Block, text: Text, spans: Records, quality: Scores, first_sentence: int) -> Records:
    sentences = block.sentences[spans["first"]]
    first, last = text.positions[spans["first"]], text.positions[spans["last"]]
    words_before = spans["first"] - block.sentence_starts[sentences]
    noun_phrase = text.noun_phrases["first"][first], text.noun_phrases["last"][last]
    alone = (noun_phrase[0] < 0) | (noun_phrase[0] == first) & (noun_phrase[1] == last)
    subject = (words_before == 0) | (words_before == 1) & text.has(text.grammar.classes.determiner)[first - 1]
    defined = np.zeros(len(text.forms), bool)
    for definition in text.grammar.language.definitions:
        defined[text.find(definition.split()) - 1] = True

    quotes = np.empty(len(spans), QUOTE)
    quotes["term"], quotes["sentence"] = spans["term"], first_sentence + sentences
    quotes["start"], quotes["end"] = block.tokens["start"][spans["first"]], block.tokens["end"][spans["last"]]
    quotes["defining"] = subject & defined[last] & (quality[sentences] > -_DEFINITION_BONUS)
    quotes["score"] = quality[sentences] + 2 * _DEFINITION_BONUS * quotes["defining"] + alone + 0.3 * subject
    quotes["document"], quotes["wording"] = block.sentence_documents[sentences], _wordings(block)[sentences]
    quotes["score"] += _CHANCE * (quotes["wording"] % 101) / 101
    return best_quotes(quotes)


def best_quotes(quotes: Records) -> Records:
    """By term, best first. A document's second sentence waits until the other documents have had a turn."""
    shortlist = _best_of_each_term(quotes, _SHORTLIST)
    is_copy = _turns(shortlist["wording"] + shortlist["term"]) > 0
    distinct = shortlist[~is_copy]
    earlier_in_document = _turns(pair_keys(distinct["term"], distinct["document"]))
    scores = distinct["score"] - np.minimum(earlier_in_document, _MOST_LOST_BY_WAITING)
    ranked = distinct[np.lexsort((-scores, ~distinct["defining"], distinct["term"]))]
    kept: Records = ranked[places(ranked["term"]) < EXAMPLES_PER_TERM]
    return kept


def _best_of_each_term(quotes: Records, count: int) -> Records:
    # One integer key sorts far faster than a term and a float do.
    thousandths_below_best = ((quotes["score"].max(initial=0) - quotes["score"]) * 1000).astype(np.int32)
    order = np.argsort(pair_keys(quotes["term"], thousandths_below_best), kind="stable")
    return quotes.take(order[places(quotes["term"][order]) < count])


def _turns(keys: Ids) -> Ids:
    """How many times each key has come before."""
    order = np.argsort(keys, kind="stable")
    turns = np.empty(len(keys), int)
    turns[order] = places(keys[order])
    return turns


def _wordings(block: Block) -> Ids:
    """Equal for sentences that open with the same words, which are mostly copies of one another."""
    place = places(block.sentences)
    mixed = (block.forms.astype(np.int64) * 31 + place) * np.int64(0x5851F42D4C957F2D)
    mixed ^= mixed >> 29
    return np.add.reduceat(mixed * (place < _OPENING_WORDS), np.flatnonzero(changes(block.sentences)))
