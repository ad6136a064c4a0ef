"""What speaks for a candidate or against it, as numbers that the weights multiply."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from termspace.language.term import TAGS
from termspace.translations.brackets import as_written
from termspace.translations.evidence import Evidence
from termspace.translations.sides import Side

FOR, AGAINST, EITHER = (0, None), (None, 0), (None, None)

_RIVALS = 10
_NO_HEADS = [TAGS.index(tag) for tag in ("VERB", "ADJ", "ADV", "NUM")]


class Sign(NamedTuple):
    measure: Callable[[Evidence], Any]
    """Gives a number for each candidate."""
    bounds: tuple[float | None, float | None]
    """Of its weight. Features overlap, so a free fit gives some the wrong sign, which then fails on other texts."""


def _frequency_gap(evidence: Evidence) -> Any:
    """A term tends to be as common as its equivalent."""
    ours = evidence.query.frequency / evidence.bridge.source.tokens
    theirs = np.array([candidate.frequency for candidate in evidence.candidates]) / evidence.bridge.target.tokens
    return np.abs(np.log(theirs / ours)) if ours else np.zeros(len(theirs))


def _headless(evidence: Evidence) -> Any:
    """A phrase that has no noun where its language has the head."""
    target = evidence.bridge.target
    place = 0 if target.language.head == "first" else -1
    heads = [target.corpus.positions.forms_of(candidate.matches[:1])[0, place] for candidate in evidence.candidates]
    is_phrase = [candidate.matches.length > 1 for candidate in evidence.candidates]
    return np.isin(target.corpus.lexicon.forms["tag"][heads], _NO_HEADS) & is_phrase


def _beyond_the_query(evidence: Evidence, test: Callable[[Side, Sequence[str]], bool]) -> Any:
    """Whether the words of each candidate pass a test that those of the query do not."""
    source, target = evidence.bridge.source, evidence.bridge.target
    of_query = test(source, source.corpus.lexicon.split(evidence.query.text))
    return [not of_query and test(target, target.corpus.lexicon.split(c.text)) for c in evidence.candidates]


def _coordinates(side: Side, words: Sequence[str]) -> bool:
    return any(word in side.language.conjunctions for word in words)


def _has_later_capital(side: Side, words: Sequence[str]) -> bool:
    return not side.language.capital_nouns and any(word[0].isupper() for word in words[1:])


def _overlap(evidence: Evidence) -> Any:
    """Dice's coefficient, held back where the counts are small."""
    return 2 * evidence.together / (len(evidence.translated.pairs) + evidence.all_pairs + 2)


def _missed(evidence: Evidence) -> Any:
    """The more translations there are, the worse it is to be in few of them."""
    return np.log((len(evidence.translated.pairs) + 1) / (evidence.together + 1))


def _crowding(evidence: Evidence) -> Any:
    """Some texts lie near everything."""
    return np.sort(evidence.rival_cosines)[:, -_RIVALS:].mean(axis=1)


COUNTS: dict[str, Sign] = {
    "overlap": Sign(_overlap, FOR),
    "missed": Sign(_missed, AGAINST),
    "frequency": Sign(lambda e: np.log([c.frequency for c in e.candidates]), FOR),
    "frequency gap": Sign(_frequency_gap, AGAINST),
}
"""These favour the usual equivalent over a rare one."""

PLAIN: dict[str, Sign] = COUNTS | {
    "base": Sign(lambda e: np.ones(len(e.candidates)), EITHER),
    "spelling": Sign(lambda e: e.spelling, FOR),
    "close spelling": Sign(lambda e: np.maximum(e.spelling - 0.7, 0), FOR),
    "untranslated": Sign(lambda e: [c.letters == e.query.letters for c in e.candidates], AGAINST),
    "our words": Sign(lambda e: [likeness.max(axis=1).mean() for likeness in e.word_likeness], FOR),
    "our weakest word": Sign(lambda e: [likeness.max(axis=1).min() for likeness in e.word_likeness], FOR),
    "their words": Sign(lambda e: [likeness.max(axis=0).mean() for likeness in e.word_likeness], FOR),
    "their weakest word": Sign(lambda e: [likeness.max(axis=0).min() for likeness in e.word_likeness], FOR),
    "fewer words": Sign(lambda e: [len(c.words) < len(e.query.words) for c in e.candidates], AGAINST),
    "more words": Sign(lambda e: [max(len(c.words) - len(e.query.words), 0) for c in e.candidates], AGAINST),
    "contexts": Sign(lambda e: e.contexts, FOR),
    "other part of speech": Sign(
        lambda e: [bool(c.tag and e.query.tag) and c.tag != e.query.tag for c in e.candidates], AGAINST
    ),
    "headless": Sign(_headless, AGAINST),
    "coordination": Sign(lambda e: _beyond_the_query(e, _coordinates), AGAINST),
    "later capital": Sign(lambda e: _beyond_the_query(e, _has_later_capital), AGAINST),
    "in the source too": Sign(lambda e: [len(as_written(e.bridge.source, c.text)) > 0 for c in e.candidates], AGAINST),
    "unlisted": Sign(lambda e: [c.term is None for c in e.candidates], AGAINST),
    "bracketed": Sign(lambda e: e.bracketed, FOR),
    "translated": Sign(lambda e: np.full(len(e.candidates), len(e.translated.pairs) > 0), EITHER),
    "in a translation": Sign(lambda e: e.together > 0, FOR),
    "owed": Sign(lambda e: [fit.owed for fit in e.fits], FOR),
    "least owed": Sign(lambda e: [fit.least_owed for fit in e.fits], FOR),
    "covered": Sign(lambda e: [fit.covered for fit in e.fits], FOR),
    "least covered": Sign(lambda e: [fit.least_covered for fit in e.fits], FOR),
    "left out": Sign(lambda e: [fit.left_out for fit in e.fits], AGAINST),
    "touching": Sign(lambda e: [fit.touching for fit in e.fits], AGAINST),
    "distance": Sign(lambda e: [fit.distance for fit in e.fits], AGAINST),
}

WITH_ENCODER: dict[str, Sign] = PLAIN | {
    "meaning": Sign(lambda e: e.cosines, FOR),
    "behind the nearest": Sign(lambda e: e.cosines.max() - e.cosines, AGAINST),
    "rival": Sign(lambda e: e.rival_cosines.max(axis=1), AGAINST),
    "crowding": Sign(_crowding, AGAINST),
}

FEATURES = {"plain": PLAIN, "encoder": WITH_ENCODER}


def measure(evidence: Evidence) -> tuple[str, NDArray[np.float64]]:
    """The name of the features that apply, and a row of them for each candidate."""
    name = "encoder" if evidence.encoded else "plain"
    return name, np.array([sign.measure(evidence) for sign in FEATURES[name].values()], np.float64).T
