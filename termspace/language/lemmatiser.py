"""What simplemma's dictionaries say of a word."""

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from termspace.errors import InvalidInputError


def has_dictionary(code: str) -> bool:
    return code in SUPPORTED_LANGUAGES


def require_dictionary(code: str) -> None:
    if not has_dictionary(code):
        raise InvalidInputError(
            f"language: simplemma has no dictionary for '{code}'; "
            'correct the code, or set annotator = "none" under [annotation]'
        )


def is_listed(word: str, code: str) -> bool:
    return has_dictionary(code) and simplemma.is_known(word, code)


def listed_lemma(spelling: str, code: str) -> str:
    return simplemma.lemmatize(spelling, code) if has_dictionary(code) else spelling
