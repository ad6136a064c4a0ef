"""What the model knows of a proposal. No feature names a word, so one model serves every field and language.

To add some, add a function to FEATURES and fit the model again.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from termspace.base.arrays import Ids, Scores
from termspace.corpus.sequences import NONE
from termspace.terms.extraction.pool import Pool

Features: TypeAlias = Mapping[str, NDArray[Any]]
"""By name, a value for each proposal. One that a corpus cannot give is left out."""

_FITTED_TOKENS = 60_000
_STEM = 5


def features_of(pool: Pool) -> Features:
    return {name: values for family in FEATURES for name, values in family(pool).items()}


def spread_over_words(pool: Pool, name: str, by_word: Scores) -> Features:
    """A value of single words, as features of the proposals that hold them."""
    head, far = pool.ends
    values = pool.over_words(by_word)
    return {
        f"{name}: head": by_word[head],
        f"{name}: far end": by_word[far],
        f"{name}: least": np.fmin.reduce(values),
        f"{name}: most": np.fmax.reduce(values),
    }


def greatest(size: int, groups: Ids, values: NDArray[Any]) -> Scores:
    """The greatest value of each group, or 0."""
    found = np.zeros(size, np.float32)
    np.maximum.at(found, groups, values.astype(np.float32))
    return found


def _damping(pool: Pool) -> float:
    """What one occurrence would weigh in a corpus of the size that the model was fitted on.

    A larger corpus has more terms, each with a smaller share, so counts shrink only by the root of its size.
    """
    return math.sqrt(min(1, _FITTED_TOKENS / pool.tokens))


def _damped(pool: Pool, counts: NDArray[Any]) -> Scores:
    damped: Scores = np.log1p(counts * _damping(pool))
    return damped


def _knowledge(pool: Pool) -> Features:
    language = pool.lexicon.language
    known = {
        "tagged": pool.lexicon.tagged,
        "general language": pool.general is not None,
        "function words": bool(language.function_words),
        "head first": language.head == "first",
    }
    return {f"known: {name}": np.full(len(pool), value) for name, value in known.items()}


def _usage(pool: Pool) -> Features:
    shares, frequencies = dict(pool.usage.shares), pool.usage.frequencies
    for name in ("before: the same", "after: the same", "same passage"):  # the first occurrence repeats nothing
        shares[name] = shares[name] * frequencies / np.maximum(frequencies - 0.5, 1)
    key_words = shares["sentence: key words"]
    shares["sentence: key words"] = key_words / max(float(np.median(key_words)), 0.01)
    return shares | {
        "frequency": _damped(pool, frequencies),
        "frequency: free": _damped(pool, frequencies * shares["free"]),
        "frequency: passages": _damped(pool, frequencies * (1 - pool.usage.shares["same passage"])),
    }


def _shape(pool: Pool) -> Features:
    roles, is_word = pool.roles, pool.words != NONE
    words, inside = is_word.sum(axis=1), ~is_word & (pool.rows != NONE)

    def joined_by(role: NDArray[np.bool_]) -> Ids:
        counts: Ids = (pool.usually(role)[pool.rows] & inside).sum(axis=1)
        return counts

    # A language's linkers are the function words that its noun phrases have most often.
    uses = np.bincount(pool.rows[inside], minlength=len(pool.lexicon.lemmas))
    rarity = np.log((uses.max() + 1) / (uses + 1))
    introduced = np.zeros(len(pool))
    for short, (long, count) in pool.acronyms.items():
        introduced[[short, long]] += count
    return {
        "one word": words == 1,
        "two words": words == 2,
        "words": words,
        "joint: words": inside.sum(axis=1),
        "joint: linkers": joined_by(roles.linker),
        "joint: conjunctions": joined_by(roles.conjunction),
        "joint: determiners": joined_by(roles.determiner),
        "joint: numbers": joined_by(roles.number),
        "joint: rarity": (rarity[pool.rows] * inside).max(axis=1),
        "repeats a word": (pool.ends[0] == pool.ends[1]) & (words > 1),
        "has an acronym": np.minimum(introduced * _damping(pool), 1),
    }


def _letters(pool: Pool) -> Features:
    texts = [pool.lexicon.lemmas[lemma] for lemma in pool.lemmas.tolist()]
    hyphens = np.array(["-" in text for text in texts], np.float32)
    odd = np.array([not text.replace("-", "").isalpha() for text in texts], np.float32)
    return {
        **spread_over_words(pool, "letters", np.log([len(text) for text in texts], dtype=np.float32)),
        "hyphen": np.fmax.reduce(pool.over_words(hyphens)),
        "digit or sign": np.fmax.reduce(pool.over_words(odd)),
    }


def _words(pool: Pool) -> Features:
    shares, count = pool.usage.shares, len(pool.lemmas)
    head, far = pool.ends
    frequencies = pool.usage.frequencies
    commonness = np.log10(np.maximum(frequencies[:count] / pool.tokens, 1 / _FITTED_TOKENS))
    found = {
        **spread_over_words(pool, "commonness", commonness),
        "share of head": np.log(frequencies / frequencies[head]),
        "share of far end": np.log(frequencies / frequencies[far]),
        "verb inside": np.fmax.reduce(pool.over_words((shares["first: verb"] + shares["first: adv"])[:count])),
        "name inside": np.fmax.reduce(pool.over_words(1 - shares["lower case"][:count])),
    }
    for name in ("first: noun", "first: adj", "free", "before: determiner", "lower case", "same passage"):
        found |= {f"head's {name}": shares[name][head], f"far end's {name}": shares[name][far]}
    return found


def _keyness(pool: Pool) -> Features:
    if pool.general is None or pool.keyness is None:
        return {}
    keyness = np.log10(pool.keyness)
    return {
        **spread_over_words(pool, "keyness", keyness),
        **spread_over_words(pool, "rarity", -3 - np.log10(pool.general[pool.lemmas])),
    }


def _nesting(pool: Pool) -> Features:
    inner, outer, opens, closes = pool.nesting
    frequencies, size = pool.usage.frequencies, len(pool)
    free = frequencies * pool.usage.shares["free"]
    share, phrase = frequencies[outer] / frequencies[inner], pool.lengths[inner] > 1
    found: dict[str, Scores] = {}
    for side, there in (("opens", opens), ("closes", closes)):
        part = there & phrase
        found |= {
            f"{side} a longer one: share": greatest(size, inner[there], share[there]),
            f"{side} a longer one: kinds": _damped(pool, np.bincount(inner[there], free[outer[there]] > 0, size)),
            f"phrase that {side} it: share": greatest(size, outer[part], share[part]),
            f"phrase that {side} it: free": _damped(pool, greatest(size, outer[part], free[inner[part]])),
        }
    return found


def families(pool: Pool, by_word: Scores) -> Scores:
    """For each word, the greatest value among the others that share a stem with it: `corrupt`, `anti-corruption`."""
    texts = [pool.lexicon.lemmas[lemma] for lemma in pool.lemmas.tolist()]
    by_stem: defaultdict[str, list[int]] = defaultdict(list)
    for word in np.argsort(-by_word, kind="stable").tolist():
        if len(best := by_stem[texts[word][:_STEM]]) < 2:
            best.append(word)
    values, found = by_word.tolist(), []
    for word, text in enumerate(texts):
        stems = (text[start : start + _STEM] for start in range(max(1, len(text) - _STEM + 1)))
        found.append(max((values[o] for stem in stems for o in by_stem.get(stem, ()) if o != word), default=0))
    return np.array(found, np.float32)


def _stems(pool: Pool) -> Features:
    weight = np.log1p(pool.usage.frequencies[: len(pool.lemmas)] * _FITTED_TOKENS / pool.tokens)
    if pool.keyness is not None:
        weight *= np.log10(pool.keyness).clip(0, 3) / 2
    return spread_over_words(pool, "family", families(pool, weight))


FEATURES: tuple[Callable[[Pool], Features], ...] = (
    _knowledge,
    _usage,
    _shape,
    _letters,
    _words,
    _keyness,
    _nesting,
    _stems,
)
