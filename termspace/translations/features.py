"""What speaks for a candidate or against it, as numbers that the weights multiply."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from termspace.translations.evidence import Evidence
from termspace.translations.memory import overlap

Feature: TypeAlias = Callable[[Evidence], Any]
"""Gives a number for each candidate."""

_RIVALS = 10


def _frequency_gap(evidence: Evidence) -> Any:
    """A term tends to be as common as its equivalent."""
    ours = evidence.query.frequency / evidence.bridge.source.tokens
    theirs = np.array([candidate.frequency for candidate in evidence.candidates]) / evidence.bridge.target.tokens
    return np.abs(np.log(theirs / ours)) if ours else np.zeros(len(theirs))


def _overlap(evidence: Evidence) -> Any:
    together, theirs = evidence.units
    return overlap(together, len(evidence.translations.units), theirs)


def _missed(evidence: Evidence) -> Any:
    """The more translations there are, the worse it is to be in few of them."""
    return np.log((len(evidence.translations.units) + 1) / (evidence.units[0] + 1))


def _crowding(evidence: Evidence) -> Any:
    """Some texts lie near everything."""
    return np.sort(evidence.rival_cosines)[:, -_RIVALS:].mean(axis=1)


PLAIN: dict[str, Feature] = {
    "base": lambda e: np.ones(len(e.candidates)),
    "spelling": lambda e: e.spelling,
    "close spelling": lambda e: np.maximum(e.spelling - 0.7, 0),
    "our words": lambda e: [likeness.max(axis=1).mean() for likeness in e.word_likeness],
    "our weakest word": lambda e: [likeness.max(axis=1).min() for likeness in e.word_likeness],
    "their words": lambda e: [likeness.max(axis=0).mean() for likeness in e.word_likeness],
    "their weakest word": lambda e: [likeness.max(axis=0).min() for likeness in e.word_likeness],
    "fewer words": lambda e: [len(c.words) < len(e.query.words) for c in e.candidates],
    "more words": lambda e: [max(len(c.words) - len(e.query.words), 0) for c in e.candidates],
    "contexts": lambda e: e.contexts,
    "frequency": lambda e: np.log([c.frequency for c in e.candidates]),
    "frequency gap": _frequency_gap,
    "other part of speech": lambda e: [bool(c.tag and e.query.tag) and c.tag != e.query.tag for c in e.candidates],
    "unlisted": lambda e: [c.term is None for c in e.candidates],
    "untranslated": lambda e: [c.letters == e.query.letters for c in e.candidates],
    "overlap": _overlap,
    "missed": _missed,
}

WITH_ENCODER: dict[str, Feature] = PLAIN | {
    "meaning": lambda e: e.cosines,
    "behind the nearest": lambda e: e.cosines.max() - e.cosines,
    "rival": lambda e: e.rival_cosines.max(axis=1),
    "crowding": _crowding,
}

FEATURES = {"plain": PLAIN, "encoder": WITH_ENCODER}


def measure(evidence: Evidence) -> tuple[str, NDArray[np.float64]]:
    """The name of the features that apply, and a row of them for each candidate."""
    name = "encoder" if evidence.encoded else "plain"
    return name, np.array([feature(evidence) for feature in FEATURES[name].values()], np.float64).T
