"""Where either language has no word list, as Welsh and Estonian have none, py3langid tells them by their letters."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from ingest.readers.foreign.stretches import MAIN_SHARE, Stretch, words_in
from termspace.language.codes import code_of
from termspace.language.identifying import commonness, listed_as, mean_commonness

_POOR_FIT = 1.5
"""A mean commonness of words. Prose in the language has about 3."""
_WORDS_OF_A_SENTENCE = 8
_SHARE_WORTH_ASKING = 0.1
_CONFIDENCE = 0.9
_SENTENCES_TO_BE_SURE = 2
_NO_OTHER_LANGUAGE = ("und", "zxx", "la")
"""Latin is mostly the names of species, which are terms."""


def with_unlisted_languages(stretches: Sequence[Stretch], paragraphs: Sequence[str], language: str) -> list[Stretch]:
    def fits_poorly(stretch: Stretch) -> bool:
        return not stretch.language and mean_commonness(stretch.words, language) < _POOR_FIT

    sentences = {place: s for place, s in enumerate(stretches) if len(s.words) >= _WORDS_OF_A_SENTENCE}
    doubtful = {place: sentence for place, sentence in sentences.items() if fits_poorly(sentence)}
    if words_in(doubtful.values()) <= _SHARE_WORTH_ASKING * words_in(stretches):
        return list(stretches)
    found = {
        place: _other_language(paragraphs[s.paragraph][s.start : s.end], language) for place, s in doubtful.items()
    }
    other, times = max(Counter(filter(None, found.values())).items(), key=lambda item: item[1], default=("", 0))
    if times < _SENTENCES_TO_BE_SURE:
        return list(stretches)
    is_main = times >= MAIN_SHARE * len(sentences)
    return [
        stretch._replace(language=other) if found.get(place) == other or (is_main and fits_poorly(stretch)) else stretch
        for place, stretch in enumerate(stretches)
    ]


def _other_language(text: str, language: str) -> str:
    found, _ = _identifier().classify(text)
    if found in _NO_OTHER_LANGUAGE or listed_as(found) == listed_as(language):
        return ""
    knows_ours = listed_as(language) in map(listed_as, _identifier().labels)
    both_listed = commonness(language) and commonness(found)
    return code_of(found) if knows_ours and not both_listed else ""


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True, min_confidence=_CONFIDENCE)
